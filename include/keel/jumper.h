/* Running, jumping and climbing on top of a mover, with the forgiveness that makes a platformer feel fair.
 *
 *     keel_jumper_tuning tuning = keel_jumper_defaults();
 *     keel_jumper hero = keel_jumper_at(feet, (keel_vec2){12, 14});
 *     keel_jumper_controls controls = {.x = stick.x, .y = stick.y, .jump_pressed = pressed, .jump_held = held};
 *     if (keel_jumper_step(&hero, &tuning, controls, &terrain, dt) & KEEL_JUMPER_LANDED) {
 *         puff_dust(keel_mover_feet(&hero.mover), hero.impact);
 *     } */
#ifndef KEEL_JUMPER_H
#define KEEL_JUMPER_H

#include "keel/mover.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

/* World units and seconds. */
typedef struct keel_jumper_tuning {
    float run_speed;
    float run_seconds;  /* to reach that from rest */
    float stop_seconds; /* to lose it again; turning round has both */
    float air_control;  /* the share of those two that is left in the air */
    float jump_height;  /* with the button held */
    float tap_height;   /* with it let go at once */
    float jump_seconds; /* to the top of a full jump */
    float fall_gravity; /* how many times stronger gravity is on the way down */
    float fall_speed;
    float grace_seconds;  /* after leaving a ledge, in which a jump still counts */
    float buffer_seconds; /* before landing, in which a press is remembered */
    float corner;         /* how far a jump is moved sideways to miss the corner of a ceiling, or up to clear a ledge */
    float climb_speed;
} keel_jumper_tuning;

keel_jumper_tuning keel_jumper_defaults(void);
extern const keel_tunable keel_jumper_tunables[];

/* Axes run from -1 to 1, and NaN counts as 0. Up or down takes a ladder; down and jump drops through a one-way floor.
 */
typedef struct keel_jumper_controls {
    float x, y;
    bool jump_pressed, jump_held;
} keel_jumper_controls;

typedef struct keel_jumper {
    keel_mover mover;
    keel_vec2 velocity; /* yours to change between steps, for a dash or a knock */
    float impact;       /* the speed of its last landing */
    float grace, buffer;
    uint32_t climbing;
    uint32_t rising; /* in a jump that letting go would cut short */
} keel_jumper;

keel_jumper keel_jumper_at(keel_vec2 feet, keel_vec2 size);

enum {
    KEEL_JUMPER_JUMPED = 1,
    KEEL_JUMPER_LANDED = 2,
    KEEL_JUMPER_BUMPED = 4, /* its head */
    KEEL_JUMPER_DROPPED = 8,
    KEEL_JUMPER_GRABBED = 16 /* a ladder */
};

/* Returns the KEEL_JUMPER_ bits of what happened. It does nothing unless `dt` is positive. */
uint32_t keel_jumper_step(keel_jumper *jumper, const keel_jumper_tuning *tuning, keel_jumper_controls controls,
                          const keel_terrain *terrain, float dt);

/* Throws it up by `height`, as off a spring or an enemy. If `variable`, letting go of jump cuts that short. */
void keel_jumper_launch(keel_jumper *jumper, const keel_jumper_tuning *tuning, float height, bool variable);

KEEL_END_DECLS

#endif
