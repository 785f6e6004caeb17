/* Moves a thing through time under any forces, by semi-implicit Euler or fourth-order Runge-Kutta.
 *
 *     static keel_acceleration orbit(const void *user, const keel_motion *motion, float time)
 *     {
 *         float distance = keel_vec2_length(motion->position);
 *         return (keel_acceleration){keel_vec2_scale(motion->position, -MASS / (distance * distance * distance))};
 *     }
 *     keel_integrate(&moon, KEEL_INTEGRATOR_RK4, &(keel_forces){.accelerate = orbit}, dt);
 *
 * docs/physics.md has each method's error and cost. */
#ifndef KEEL_INTEGRATOR_H
#define KEEL_INTEGRATOR_H

#include "keel/math.h"

KEEL_BEGIN_DECLS

typedef enum keel_integrator {
    KEEL_INTEGRATOR_EULER, /* asks for the forces once a step; half the step gives half the error */
    KEEL_INTEGRATOR_RK4    /* asks four times; half the step gives a sixteenth */
} keel_integrator;

/* "euler" and "rk4", then NULL: the choices of a tunable. */
extern const char *const keel_integrator_names[];

enum { KEEL_INTEGRATOR_MAX_SUBSTEPS = 64 };

typedef struct keel_motion {
    keel_vec2 position, velocity;
    float angle, spin;
} keel_motion;

typedef struct keel_acceleration {
    keel_vec2 linear;
    float angular;
} keel_acceleration;

typedef struct keel_forces {
    /* `time` is in seconds from the start of the call to keel_integrate. */
    keel_acceleration (*accelerate)(const void *user, const keel_motion *motion, float time);
    const void *user;
    /* How quickly the forces act, a second: a spring's angular frequency, a drag's rate, or their sum. A step longer
     * than 1 / rate is split, which keeps it stable; past KEEL_INTEGRATOR_MAX_SUBSTEPS the rest of it is dropped.
     * 0 never splits. */
    float rate;
} keel_forces;

/* An unknown method is Euler. The angle is not wrapped. False, with no change, unless `dt` is positive and the
 * result finite. */
bool keel_integrate(keel_motion *motion, keel_integrator method, const keel_forces *forces, float dt);

KEEL_END_DECLS

#endif
