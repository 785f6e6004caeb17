/* A marble that rolls over hills, trading height for speed and back, and bounces. It never gains energy of itself.
 *
 *     keel_ball_tuning tuning = keel_ball_defaults();
 *     keel_ball marble = keel_ball_at(feet, 7);
 *     float impact = keel_ball_step(&marble, &tuning, &terrain, dt);
 *
 * It collides as the square round it. */
#ifndef KEEL_BALL_H
#define KEEL_BALL_H

#include "keel/mover.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_ball_tuning {
    float gravity;     /* world units a second squared */
    float friction;    /* the share of its speed that it loses in a second of rolling */
    float bounce;      /* the share of its speed into a floor or ceiling that comes back */
    float wall_bounce; /* the same for a wall */
    float cling_speed; /* slower than this it follows the ground over a crest, and faster it flies */
} keel_ball_tuning;

keel_ball_tuning keel_ball_defaults(void);
extern const keel_tunable keel_ball_tunables[];

typedef struct keel_ball {
    keel_mover mover;
    keel_vec2 velocity; /* yours to change between steps */
    float angle;        /* that it has turned through, for drawing */
} keel_ball;

/* At rest, with its lowest point at `feet`. */
keel_ball keel_ball_at(keel_vec2 feet, float radius);

/* Returns the speed with which it struck something, or 0. It does nothing unless `dt` is positive. */
float keel_ball_step(keel_ball *ball, const keel_ball_tuning *tuning, const keel_terrain *terrain, float dt);

KEEL_END_DECLS

#endif
