/* A ball seen from above, steered with a stick. It has momentum and bounces, and at any speed it neither passes through
 * a wall nor catches on the seam between two tiles.
 *
 *     keel_roller ball = keel_roller_at(start);
 *     keel_roller_controls controls = {.steer = stick, .slickness = on_ice ? 0.85f : 0};
 *     keel_roller_bump bump = keel_roller_step(&ball, &tuning, controls, &walls, dt);
 *     if (bump.speed > 60) {
 *         thud(bump.point);
 *     } */
#ifndef KEEL_ROLLER_H
#define KEEL_ROLLER_H

#include "keel/debug_draw.h"
#include "keel/tunable.h"
#include "keel/walls.h"

KEEL_BEGIN_DECLS

/* World units and seconds. */
typedef struct keel_roller_tuning {
    float radius; /* counts as 1/16 of a tile to 8 tiles */
    float top_speed;
    float acceleration;
    float recovery; /* multiplies acceleration while the ball moves against the stick, as after a bump */
    float grip;     /* the rate at which speed across the stick is lost */
    float carry;    /* the share of that speed which goes the way of the stick instead */
    float friction; /* the rate at which speed is lost with the stick at rest, or above top speed */
    float bounce;   /* the share of its speed into a wall that comes back */
    float settle;   /* at less than this speed into a wall, none does */
} keel_roller_tuning;

keel_roller_tuning keel_roller_defaults(void);
extern const keel_tunable keel_roller_tunables[];

/* Add to `velocity` for a kick or a boost. */
typedef struct keel_roller {
    keel_vec2 position, previous;
    keel_vec2 velocity;
} keel_roller;

typedef struct keel_roller_controls {
    keel_vec2 steer; /* up to 1 long */
    float slickness; /* of the floor: from 0, firm, to 1, where steering and friction do nothing */
} keel_roller_controls;

/* The hardest contact of a step; all zero if there was none. */
typedef struct keel_roller_bump {
    float speed; /* into the wall */
    keel_vec2 point, normal;
} keel_roller_bump;

/* At rest. */
keel_roller keel_roller_at(keel_vec2 position);

/* A step covers at most 128 radii, and the ball stays within KEEL_WORLD_LIMIT. One whose centre was put inside a wall
 * leaves by the nearest open side of that tile, if it has one. A velocity or a stick that is not finite counts as 0. */
keel_roller_bump keel_roller_step(keel_roller *ball, const keel_roller_tuning *tuning, keel_roller_controls controls,
                                  const keel_walls *walls, float dt);

/* Its outline, and where a quarter of a second would take it. */
void keel_roller_debug_draw(const keel_roller *ball, const keel_roller_tuning *tuning, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
