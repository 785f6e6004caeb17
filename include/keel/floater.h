/* A body that floats by the area of its hull that is under water, so it bobs, leans with the waves, rights itself or
 * capsizes, and sinks if it is holed.
 *
 *     keel_floater boat = keel_floater_at(pose, &hull, 20);
 *     keel_waterline line = keel_side_water_line(sea, boat.body.motion.position.x, 2 * hull.radius);
 *     keel_floater_step(&boat, &tuning, &hull, &line, dt);
 *
 * Any keel_waterline will do, so the water may be your own. */
#ifndef KEEL_FLOATER_H
#define KEEL_FLOATER_H

#include "keel/body.h"
#include "keel/side_water.h"

KEEL_BEGIN_DECLS

typedef struct keel_floater_tuning {
    float gravity;
    float density;         /* beside water's 1: the share of the hull that is under at rest */
    float flooded_density; /* once it is full; over 1 sinks */
    float drag;            /* the rate at which speed through the water is lost, a second, at its resting depth */
    float spin_drag;       /* the same for spin */
    float ballast;         /* how far below the hull's middle its weight hangs, in hull radii; this rights it */
    int32_t integrator;    /* a keel_integrator */
} keel_floater_tuning;

extern const keel_tunable keel_floater_tunables[];

keel_floater_tuning keel_floater_defaults(void);

typedef struct keel_floater {
    keel_body body;
    float submerged; /* the share of the hull that was under when the last step began */
    float flooded;   /* from 0, dry, to 1 */
    float leak;      /* what `flooded` gains in a second while the hull is wet */
} keel_floater;

/* `mass` counts only in collisions. */
keel_floater keel_floater_at(keel_pose pose, const keel_shape *hull, float mass);

/* `line` is the water at the start of the step. Stable for any `dt`; a step that would leave NaN does nothing. */
void keel_floater_step(keel_floater *floater, const keel_floater_tuning *tuning, const keel_shape *hull,
                       const keel_waterline *line, float dt);

/* Adds a hole that by itself would fill the hull in `seconds`. Does nothing unless that is positive. */
void keel_floater_hole(keel_floater *floater, float seconds);

/* True once it has taken on too much to float. */
bool keel_floater_is_sinking(const keel_floater *floater, const keel_floater_tuning *tuning);

/* The hull, its waterline, and arrows for weight and buoyancy where each acts. */
void keel_floater_debug_draw(const keel_floater *floater, const keel_floater_tuning *tuning, const keel_shape *hull,
                             const keel_waterline *line, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
