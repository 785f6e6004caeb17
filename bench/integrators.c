/* The cost of one step of a damped spring under each integrator. */
#include "bench.h"

#include "keel/spring.h"

#include <math.h>

enum { STEPS = 6000 };

typedef struct spring_scene {
    keel_spring_tuning tuning;
    keel_motion weight;
} spring_scene;

static void swing(void *memory)
{
    spring_scene *scene = memory;
    scene->weight = (keel_motion){.position = {100, 50}};
    for (int32_t step = 0; step < STEPS; step++) {
        keel_spring_tether(&scene->weight, &scene->tuning, (keel_vec2){0, 0}, (keel_vec2){0, 800}, 1.0f / 60);
    }
}

static bench_result measure(keel_integrator method)
{
    spring_scene scene = {.tuning = {.frequency = 2, .damping = 0.01f, .integrator = (int32_t)method}};
    swing(&scene);
    bench_require(fabsf(scene.weight.position.y - 800 / (4 * KEEL_TAU * KEEL_TAU)) < 0.01f,
                  "the weight does not settle where Hooke's law has it");
    return bench_instructions(swing, &scene, STEPS);
}

bench_result bench_spring_euler(void)
{
    return measure(KEEL_INTEGRATOR_EULER);
}

bench_result bench_spring_rk4(void)
{
    return measure(KEEL_INTEGRATOR_RK4);
}
