/* Integrators and springs against closed forms. The figures that this prints are those of docs/physics.md. */
#include "keel/spring.h"
#include "support/test.h"

#include <math.h>

#define TAU 6.283185307179586

/* The worst error over two seconds of a 2 Hz spring let go from 100. */
static double spring_error(keel_integrator method, float damping, int rate)
{
    keel_spring_tuning tuning = {.frequency = 2, .damping = damping, .integrator = (int32_t)method};
    keel_spring spring = {.value = 100};
    double decay = damping * 2 * TAU, swing = 2 * TAU * sqrt(1.0 - damping * damping), worst = 0;
    for (int tick = 1; tick <= 2 * rate; tick++) {
        keel_spring_follow(&spring, &tuning, 0, 1.0f / (float)rate);
        double time = (double)tick / rate;
        double exact = 100 * exp(-decay * time) * (cos(swing * time) + decay / swing * sin(swing * time));
        worst = fmax(worst, fabs(spring.value - exact));
    }
    return worst;
}

static keel_acceleration fall_with_drag(const void *drag, const keel_motion *motion, float time)
{
    (void)time;
    return (keel_acceleration){keel_vec2_add_scaled((keel_vec2){0, 800}, motion->velocity, -*(const float *)drag), 0};
}

/* The same for something thrown up at 800 units a second. */
static double throw_error(keel_integrator method, float drag, int rate)
{
    keel_motion motion = {.velocity.y = -800};
    double worst = 0;
    for (int tick = 1; tick <= 2 * rate; tick++) {
        assert_true(keel_integrate(&motion, method, &(keel_forces){fall_with_drag, &drag}, 1.0f / (float)rate));
        double time = (double)tick / rate;
        double exact = drag > 0 ? (800 * time - (800 + 800 / drag) * (1 - exp(-drag * time))) / drag
                                : 400 * time * time - 800 * time;
        worst = fmax(worst, fabs(motion.position.y - exact));
    }
    return worst;
}

TEST(halving_the_step_cuts_the_error_of_rk4_sixteen_times_and_that_of_euler_twice)
{
    for (int rate = 30; rate <= 120; rate *= 2) {
        for (keel_integrator method = 0; method <= KEEL_INTEGRATOR_RK4; method++) {
            print_message("%-5s %3d Hz: spring %.2g, damped %.2g, throw %.2g, with drag %.2g\n",
                          keel_integrator_names[method], rate, spring_error(method, 0, rate),
                          spring_error(method, 0.2f, rate), throw_error(method, 0, rate), throw_error(method, 2, rate));
        }
    }
    for (int rate = 30; rate <= 60; rate *= 2) {
        double finer = spring_error(KEEL_INTEGRATOR_RK4, 0, 2 * rate);
        assert_true(finer > 100 * 100 * 0x1p-24); /* a hundred times the rounding of a float near 100 */
        assert_near(spring_error(KEEL_INTEGRATOR_RK4, 0, rate) / finer, 16, 1);
        assert_near(spring_error(KEEL_INTEGRATOR_EULER, 0.2f, rate) /
                        spring_error(KEEL_INTEGRATOR_EULER, 0.2f, 2 * rate),
                    2, 0.2);
    }
}

TEST(rk4_throws_exactly_and_euler_falls_half_a_step_too_far)
{
    assert_near(throw_error(KEEL_INTEGRATOR_RK4, 0, 60), 0, 0.005);
    assert_near(throw_error(KEEL_INTEGRATOR_RK4, 2, 60), 0, 0.005);
    assert_near(throw_error(KEEL_INTEGRATOR_EULER, 0, 60), 800 * 2 / 60.0 / 2, 0.01);
}

static keel_acceleration wind_up(const void *user, const keel_motion *motion, float time)
{
    (void)user, (void)motion;
    return (keel_acceleration){.angular = 6 * time};
}

TEST(forces_are_told_the_time_across_substeps)
{
    keel_motion motion = {0};
    assert_true(keel_integrate(&motion, KEEL_INTEGRATOR_RK4, &(keel_forces){.accelerate = wind_up, .rate = 2.2f}, 2));
    assert_near(motion.angle, 8, 1e-5);
    assert_near(motion.spin, 12, 1e-5);
}

TEST(euler_neither_feeds_nor_drains_an_undamped_spring_in_an_hour)
{
    keel_spring_tuning tuning = {.frequency = 2, .integrator = KEEL_INTEGRATOR_EULER};
    keel_spring spring = {.value = 100};
    for (int tick = 0; tick < 3600 * 60; tick++) {
        keel_spring_follow(&spring, &tuning, 0, 1.0f / 60);
    }
    assert_near(hypot(spring.value, spring.speed / (2 * TAU)), 100, 6);
}

TEST(a_critically_damped_spring_never_overshoots)
{
    keel_spring_tuning tuning = keel_spring_defaults();
    tuning.damping = 1;
    keel_spring spring = {0};
    for (int tick = 1; tick <= 120; tick++) {
        keel_spring_follow(&spring, &tuning, 1, 1.0f / 60);
        double turned = 2 * TAU * tick / 60;
        assert_near(spring.value, 1 - (1 + turned) * exp(-turned), 1e-4);
    }
}

TEST(the_stiffest_spring_settles_at_any_step)
{
    for (int i = 0; i < 32; i++) {
        keel_spring_tuning tuning = {.frequency = 30, .damping = i & 1 ? 4 : 0.5f, .integrator = i >> 1 & 1};
        keel_spring spring = {0};
        for (int tick = 0; tick < 400; tick++) {
            keel_spring_follow(&spring, &tuning, 5, ldexpf(0.002f, i / 4 * 2));
        }
        assert_near(spring.value, 5, 1e-3);
    }
}

TEST(a_weight_hangs_at_the_stretch_that_hooke_gives_and_a_rope_never_pushes)
{
    keel_spring_tuning tuning = {.frequency = 1, .damping = 0.7f, .length = 50, .rope = 1};
    keel_motion weight = {.position = {10, 30}};
    assert_near(keel_spring_pull(&tuning, (keel_vec2){10, 0}, &weight).y, 0, 0);
    tuning.rope = 0;
    assert_near(keel_spring_pull(&tuning, (keel_vec2){10, 0}, &weight).y, TAU * TAU * 20, 0.01);
    for (int tick = 0; tick < 600; tick++) {
        keel_spring_tether(&weight, &tuning, (keel_vec2){10, 0}, (keel_vec2){0, 800}, 1.0f / 60);
    }
    assert_near(weight.position.y, 50 + 800 / (TAU * TAU), 0.01);
}

TEST(a_step_that_is_not_finite_or_not_forwards_changes_nothing)
{
    keel_spring_tuning tuning = keel_spring_defaults();
    keel_spring spring = {1, 2};
    keel_spring_follow(&spring, &tuning, NAN, 0.1f);
    keel_spring_follow(&spring, &tuning, INFINITY, 0.1f);
    keel_spring_follow(&spring, &tuning, 5, NAN);
    keel_spring_follow(&spring, &tuning, 5, -1);
    assert_true(spring.value == 1 && spring.speed == 2);
    assert_false(keel_integrate(&(keel_motion){0}, KEEL_INTEGRATOR_RK4, &(keel_forces){0}, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halving_the_step_cuts_the_error_of_rk4_sixteen_times_and_that_of_euler_twice),
        cmocka_unit_test(rk4_throws_exactly_and_euler_falls_half_a_step_too_far),
        cmocka_unit_test(forces_are_told_the_time_across_substeps),
        cmocka_unit_test(euler_neither_feeds_nor_drains_an_undamped_spring_in_an_hour),
        cmocka_unit_test(a_critically_damped_spring_never_overshoots),
        cmocka_unit_test(the_stiffest_spring_settles_at_any_step),
        cmocka_unit_test(a_weight_hangs_at_the_stretch_that_hooke_gives_and_a_rope_never_pushes),
        cmocka_unit_test(a_step_that_is_not_finite_or_not_forwards_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
