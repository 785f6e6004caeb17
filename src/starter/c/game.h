/* What the game's files share. */
#ifndef GAME_H
#define GAME_H

#include "keel/keel.h"

enum { WIDTH = 400, HEIGHT = 240, MAX_COINS = 256, MAX_CRABS = 64 };

/* Each follows the order of its table in main.c. */
enum { ACTION_JUMP };
enum { AXIS_MOVE };
enum { EVENT_JUMP, EVENT_LAND, EVENT_COIN, EVENT_STOMP, EVENT_HURT, EVENT_GOAL, EVENT_COUNT };
enum { PLAYING = -1, WON, LOST };

typedef struct game_crab {
    keel_mover body;
    float direction; /* -1 for left, 1 for right */
} game_crab;

/* All that changes during play. Keel copies and hashes it, so it holds only floats and fixed-width integers. */
typedef struct game_state {
    keel_jumper hero;
    float facing; /* -1 for left, 1 for right */
    int32_t found, lives, outcome;
    float seconds;
    int32_t coin_count, crab_count;
    keel_vec2 coins[MAX_COINS]; /* those still to be found */
    game_crab crabs[MAX_CRABS];
} game_state;

/* What follows from the level, and holds still while it is played. It may hold pointers. */
typedef struct game_assets {
    keel_terrain terrain; /* the ground, as collision sees it */
    keel_vec2 start, goal;
    const keel_sheet *hero, *crab, *coin;
    const keel_image *lighthouse;
} game_assets;

/* What the console and --set can change. */
typedef struct game_tuning {
    keel_jumper_tuning hero;
    float speed, bounce; /* of crabs */
} game_tuning;

void rules_declare(void *memory, keel_tunables *tunables);
keel_status rules_load(keel_loader *loader, game_assets *assets, keel_error *error);
void rules_init(keel_step *step);
void rules_inherit(keel_step *step, const void *old_state);
void rules_tick(keel_step *step, const keel_input *input);
bool rules_result(const keel_scene *scene, keel_result *result);
/* Whether there is something to stand on, at most `depth` below a point. */
bool rules_has_ground(const game_assets *assets, float x, float y, float depth);

void autopilot(const keel_scene *scene, void *pilot, keel_input *input);

keel_status view_load(keel_loader *loader, game_assets *assets, keel_error *error);
void view_animate(const keel_scene *scene, keel_stage *stage);
void view_draw(const keel_scene *scene, const keel_frame *frame);
void view_draw_collision(const keel_scene *scene, const keel_frame *frame);

extern const keel_synth sound_effects[EVENT_COUNT];
extern const keel_tune sound_music;

#endif
