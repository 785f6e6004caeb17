/* What the rules work with: the level, the tuning and the state. view.h has all that is only seen and heard. */
#ifndef PLATFORMER_WORLD_H
#define PLATFORMER_WORLD_H

#include "keel/actors.h"
#include "keel/ball.h"
#include "keel/follow.h"
#include "keel/game.h"
#include "keel/jumper.h"
#include "keel/map.h"
#include "keel/sectors.h"

enum { PLATFORMER_WIDTH = 400, PLATFORMER_HEIGHT = 240, PLATFORMER_TICK_RATE = 60, PLATFORMER_LEVELS = 6 };
enum { TILE = 16, MAX_PLATFORMS = 64, MAX_PROPS = 2048, MAX_STARS = 3, SWARM = 1000, MAX_TOUCHES = 64 };

enum { ACTION_JUMP, ACTION_DASH };
enum { AXIS_X, AXIS_Y };
enum { OUTCOME_WON, OUTCOME_LOST };
enum { METRIC_SECONDS, METRIC_DEATHS, METRIC_EMBERS, METRIC_STARS, METRIC_STOMPS };
enum { TAG_NONE, TAG_SPIKES, TAG_SPRING, TAG_HAVEN /* where the hero can rest: walkers keep out */ };
enum { LAYER_HERO = 1, LAYER_FOE = 2, LAYER_PROP = 4 };

enum {
    EVENT_JUMP,
    EVENT_LAND,
    EVENT_DASH,
    EVENT_SPRING,
    EVENT_BUMP,
    EVENT_EMBER,
    EVENT_STAR,
    EVENT_MATCH,
    EVENT_LANTERN,
    EVENT_STOMP,
    EVENT_DEATH,
    EVENT_RELIGHT,
    EVENT_GOAL,
    EVENT_OUT,
    EVENT_CLACK,
    EVENT_POP,
    EVENT_KINDS
};

/* The classes of map object, in the order of their names in level.c. Props keep still; foes are actors. */
enum {
    PROP_EMBER,
    PROP_STAR,
    PROP_LANTERN,
    PROP_SIGN,
    PROP_GOAL,
    FOE_SNAIL,
    FOE_BURR,
    FOE_MOTH,
    FOE_MARBLE,
    OBJECT_PLATFORM,
    OBJECT_START,
    OBJECT_KINDS
};

typedef struct platformer_tuning {
    keel_jumper_tuning hero;
    keel_ball_tuning marble;
    keel_follow_tuning camera;
    float slope_boost, dash_speed, dash_seconds;
    float spring_height, stomp_height;
    float walker_speed;
    int32_t matches, embers_a_match;
    float skill;
} platformer_tuning;

/* There and back again, for ever. */
typedef struct platformer_swing {
    keel_vec2 start, travel;
    int32_t period, phase; /* in ticks */
} platformer_swing;

typedef struct platformer_prop {
    int32_t kind;
    int32_t number; /* of a star, among the level's */
    keel_vec2 feet;
    const char *text;
} platformer_prop;

typedef struct platformer_track {
    platformer_swing swing;
    keel_vec2 size;
    bool solid;
} platformer_track;

typedef struct platformer_foe {
    keel_ball body; /* only a marble rolls it; the others use its mover */
    platformer_swing swing;
    int32_t kind;
    float facing;
} platformer_foe;

typedef struct platformer_art platformer_art;

typedef struct platformer_level {
    keel_nav *nav;
    keel_region cells;
    keel_rect bounds;
    keel_vec2 start;
    int32_t look;

    platformer_prop *props;
    platformer_foe *foes; /* as they begin */
    platformer_track tracks[MAX_PLATFORMS];
    int32_t prop_count, foe_count, track_count, ember_count, star_count, goal;

    keel_actors_desc actors;
    keel_sectors_desc sectors;
    size_t actors_offset, triggers_offset; /* within the state */
    const uint16_t *route;
    const platformer_art *art;
} platformer_level;

typedef struct platformer_hero {
    keel_jumper jumper;
    float facing;
    float dash; /* seconds left of one, and then below 0 until the next may start */
    uint32_t can_dash;
} platformer_hero;

typedef struct platformer_controls {
    keel_jumper_controls jumper;
    bool dash;
} platformer_controls;

enum { PHASE_PLAYING, PHASE_SNUFFED, PHASE_WON, PHASE_LOST };
enum { RELIGHT_TICKS = 48 };

/* The level's own platforms come after the two fences at its ends. */
enum { FENCES = 2 };

/* The actors and the triggers follow this in the same block. */
typedef struct platformer_state {
    platformer_hero hero;
    keel_platform platforms[FENCES + MAX_PLATFORMS];
    keel_vec2 checkpoint;
    int32_t phase;
    uint32_t phase_tick; /* when it began */
    int32_t shield;      /* ticks for which foes cannot harm the hero */
    int32_t matches, embers, deaths, stomps;
    uint32_t stars; /* a bit each */
    int32_t sign;   /* the prop being read, or -1 */
    uint8_t used[MAX_PROPS];
} platformer_state;

extern const char *const platformer_levels[];
extern const char *const platformer_looks[];

/* level.c */
keel_status platformer_load(keel_loader *loader, keel_error *error);
keel_actors *platformer_actors(const platformer_level *level, const platformer_state *state);
keel_rect platformer_prop_box(const platformer_prop *prop);
void platformer_raise_fences(keel_platform fences[FENCES], const platformer_level *level);

/* hero.c: beside the jumper's own bits, a step can return these. */
enum { HERO_DASHED = 1 << 8, HERO_SPRUNG = 1 << 9, HERO_KILLED = 1 << 10 };
platformer_hero platformer_hero_at(keel_vec2 feet);
uint32_t platformer_step_hero(platformer_hero *hero, const platformer_tuning *tuning, const platformer_level *level,
                              const keel_platform *platforms, platformer_controls controls, float dt);
bool platformer_stomps(const platformer_hero *hero, int32_t kind, keel_rect foe);

/* foes.c */
keel_vec2 platformer_swing_at(const platformer_swing *swing, uint32_t tick);
void platformer_move_platforms(keel_platform *platforms, const platformer_level *level, uint32_t tick);
platformer_foe platformer_foe_at(int32_t kind, platformer_swing swing, float facing);
/* Returns the speed with which a marble struck something, or -1 if it has just started over. */
float platformer_step_foe(platformer_foe *foe, const platformer_tuning *tuning, const platformer_level *level,
                          uint32_t tick, float dt);
keel_rect platformer_foe_box(const platformer_foe *foe);

/* rules.c */
void platformer_init(keel_step *step);
void platformer_rebuild(keel_step *step);
void platformer_inherit(keel_step *step, const void *old_state);
void platformer_tick(keel_step *step, const keel_input *input);
void platformer_swarm(keel_step *step, float count);
bool platformer_result(const keel_scene *scene, keel_result *result);
int32_t platformer_count_stars(uint32_t stars);

/* route.c: how far the goal is, for a hero who cannot fly. */
enum { ROUTE_NONE = 0xFFFF };
bool platformer_find_route(platformer_level *level, keel_arena *arena);
/* In tiles, or ROUTE_NONE if there is no way on. */
float platformer_route_distance(const platformer_level *level, const platformer_tuning *tuning,
                                const platformer_hero *hero);

/* autopilot.c and plan.c */
size_t platformer_pilot_size(void);
size_t platformer_plan_scratch_size(const platformer_level *level);
void platformer_autopilot(const keel_scene *scene, void *memory, keel_input *input);

#endif
