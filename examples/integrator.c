/* One orbit by two methods, in long steps. Euler drifts round, and Runge-Kutta holds. */
#include "keel/integrator.h"

#include "support/paint.h"
#include "support/window.h"

static const keel_vec2 sun = {130, 150};

static keel_acceleration gravity(const void *user, const keel_motion *motion, float time)
{
    (void)user;
    (void)time;
    keel_vec2 towards = keel_vec2_sub(sun, motion->position);
    float distance = keel_vec2_length(towards);
    return (keel_acceleration){keel_vec2_scale(towards, 2.2e7f / (distance * distance * distance))};
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Integrator", 7);
    const keel_debug_draw *draw = &window->draw;
    keel_motion moons[2];
    moons[0] = moons[1] = (keel_motion){.position = {sun.x + 170, sun.y}, .velocity = {0, 215}};
    paint_trail orbits[2] = {0};
    float farthest = 0;

    while (example_frame(window)) {
        for (keel_integrator method = KEEL_INTEGRATOR_EULER; method <= KEEL_INTEGRATOR_RK4; method++) {
            keel_integrate(&moons[method], method, &(keel_forces){.accelerate = gravity}, DT);
            paint_trail_to(draw, &orbits[method], moons[method].position, paint_hue((int32_t)method));
            paint_disc(draw, moons[method].position, 4, paint_hue((int32_t)method));
            keel_debug_text(draw, (keel_vec2){30, 15 + 12 * (float)method}, paint_hue((int32_t)method), "%s",
                            keel_integrator_names[method]);
        }
        paint_disc(draw, sun, 9, KEEL_DEBUG_YELLOW);
        farthest = keel_max(farthest, window->time > 4 ? moons[KEEL_INTEGRATOR_RK4].position.x - sun.x : 0);
    }
    example_check(window, farthest > 167 && farthest < 171, "Runge-Kutta still comes back to where it began");
    return example_close(window);
}
