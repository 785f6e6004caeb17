#include "keel/integrator.h"

const char *const keel_integrator_names[] = {"euler", "rk4", NULL};

/* Where `start` gets to in `dt`, moving as `mover` does and speeding up by `acceleration`. */
static inline keel_motion advanced(const keel_motion *start, const keel_motion *mover, keel_acceleration acceleration,
                                   float dt)
{
    return (keel_motion){.position = keel_vec2_add_scaled(start->position, mover->velocity, dt),
                         .velocity = keel_vec2_add_scaled(start->velocity, acceleration.linear, dt),
                         .angle = start->angle + mover->spin * dt,
                         .spin = start->spin + acceleration.angular * dt};
}

/* Moving at the new velocity, and not the old, is what stops a spring from gaining energy. */
static void step_euler(keel_motion *motion, const keel_forces *forces, float time, float dt)
{
    keel_acceleration acceleration = forces->accelerate(forces->user, motion, time);
    keel_motion sped_up = advanced(motion, motion, acceleration, dt);
    *motion = advanced(motion, &sped_up, acceleration, dt);
}

static void step_rk4(keel_motion *motion, const keel_forces *forces, float time, float dt)
{
    static const float reach[] = {0, 0.5f, 0.5f, 1, 0}, weight[] = {1, 2, 2, 1};
    keel_motion trial = *motion, total = {0};
    for (int32_t stage = 0; stage < KEEL_COUNT_OF(weight); stage++) {
        keel_acceleration acceleration = forces->accelerate(forces->user, &trial, time + reach[stage] * dt);
        total = advanced(&total, &trial, acceleration, weight[stage]);
        trial = advanced(motion, &trial, acceleration, reach[stage + 1] * dt);
    }
    keel_motion mover = {.velocity = total.position, .spin = total.angle};
    *motion = advanced(motion, &mover, (keel_acceleration){total.velocity, total.spin}, dt / 6);
}

bool keel_integrate(keel_motion *motion, keel_integrator method, const keel_forces *forces, float dt)
{
    if (!(dt > 0.0f) || !forces->accelerate) {
        return false;
    }
    int32_t steps = 1;
    if (forces->rate * dt > 1.0f) {
        steps = keel_clamp_int(-keel_floor_to_int(-forces->rate * dt), 1, KEEL_INTEGRATOR_MAX_SUBSTEPS);
        dt = keel_min(dt / (float)steps, 1.0f / forces->rate);
    }
    keel_motion next = *motion;
    for (int32_t step = 0; step < steps; step++) {
        (method == KEEL_INTEGRATOR_RK4 ? step_rk4 : step_euler)(&next, forces, (float)step * dt, dt);
    }
    if (!keel_is_finite(next.position.x + next.position.y + next.velocity.x + next.velocity.y + next.angle +
                        next.spin)) {
        return false;
    }
    *motion = next;
    return true;
}
