#include "keel/random.h"
#include "keel/swimmer.h"
#include "support/test.h"

#include <math.h>

#define DT (1.0f / 60)

static const keel_waterline still = {0};

static keel_swimmer moving(float y, float angle, float speed)
{
    keel_swimmer swimmer = keel_swimmer_at((keel_pose){{0, y}, angle}, 1);
    swimmer.body.motion.velocity = keel_vec2_scale(keel_vec2_from_angle(angle), speed);
    swimmer.airborne = y < 0;
    return swimmer;
}

/* From rest in the deep, curving upwards. */
static double leap_height(keel_integrator method, int rate, float pull)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    tuning.integrator = (int32_t)method;
    keel_swimmer swimmer = moving(200, -0.5f, 0);
    keel_swimmer_controls controls = {.turn = -0.2f, .thrust = 1, .pull = pull};
    double height = 0;
    while (keel_swimmer_step(&swimmer, &tuning, controls, &still, 1.0f / (float)rate) != KEEL_SWIMMER_DIVED) {
        height = fmax(height, -swimmer.body.motion.position.y);
    }
    return height;
}

TEST(under_rk4_a_leap_peaks_at_the_same_height_at_any_tick_rate)
{
    for (keel_integrator method = 0; method <= KEEL_INTEGRATOR_RK4; method++) {
        print_message("%-5s %.1f %.1f %.1f\n", keel_integrator_names[method], leap_height(method, 30, 0),
                      leap_height(method, 60, 0), leap_height(method, 120, 0));
    }
    for (int pull = -1; pull <= 1; pull++) {
        double finest = leap_height(KEEL_INTEGRATOR_RK4, 120, (float)pull);
        assert_true(finest > 50);
        assert_near(leap_height(KEEL_INTEGRATOR_RK4, 30, (float)pull) / finest, 1, 0.005);
        assert_near(leap_height(KEEL_INTEGRATOR_RK4, 60, (float)pull) / finest, 1, 0.005);
    }
}

TEST(a_free_leap_is_a_parabola)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    tuning.air_drag = tuning.drag = 0;
    keel_swimmer swimmer = moving(33, -KEEL_PI / 2, 600);
    double height = 0;
    while (keel_swimmer_step(&swimmer, &tuning, (keel_swimmer_controls){0}, &still, DT) != KEEL_SWIMMER_DIVED) {
        height = fmax(height, -swimmer.body.motion.position.y);
    }
    assert_near(height, 600.0 * 600 / (2 * tuning.gravity), 0.05);
    assert_near(swimmer.body.motion.velocity.y, 600, 0.1);
}

TEST(in_water_it_circles_at_its_turn_rate_without_changing_speed)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    for (tuning.integrator = 0; tuning.integrator <= KEEL_INTEGRATOR_RK4; tuning.integrator++) {
        keel_swimmer swimmer = moving(1000, 0, tuning.top_speed);
        swimmer.body.motion.spin = tuning.turn_rate;
        keel_vec2 center = {0, 1000 + tuning.top_speed / tuning.turn_rate};
        for (int tick = 0; tick < 300; tick++) {
            keel_swimmer_step(&swimmer, &tuning, (keel_swimmer_controls){.turn = 1, .thrust = 1}, &still, DT);
            assert_near(keel_vec2_distance(swimmer.body.motion.position, center), center.y - 1000, 0.2);
            assert_near(keel_vec2_length(swimmer.body.motion.velocity), tuning.top_speed, 0.01);
        }
    }
}

TEST(pulling_up_never_beats_gravity_and_pushing_down_adds_to_it)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    tuning.air_drag = 0;
    tuning.lift = 50;
    for (int degrees = -180; degrees < 180; degrees += 5) {
        keel_swimmer start = moving(-900, (float)degrees * KEEL_PI / 180, 500), pulled = start, pushed = start;
        keel_swimmer_step(&pulled, &tuning, (keel_swimmer_controls){.pull = 9}, &still, DT);
        keel_swimmer_step(&pushed, &tuning, (keel_swimmer_controls){.pull = -1}, &still, DT);
        double fall = (pulled.body.motion.velocity.y - start.body.motion.velocity.y) / DT / tuning.gravity;
        assert_near(fall, 1 - 0.95 * pow(cosf(start.body.motion.angle), 2), 0.02);
        assert_near((pushed.body.motion.velocity.y - start.body.motion.velocity.y) / DT,
                    tuning.gravity * (1 + tuning.dive), 0.1);
    }
}

TEST(it_faces_its_velocity_and_crosses_the_surface_with_no_jump)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    keel_random random = keel_random_stream(4, 1);
    keel_swimmer swimmer = moving(50, 0, 400);
    const keel_motion *now = &swimmer.body.motion;
    const float dt = 1.0f / 1000; /* so short that only a jump would show */
    keel_vec2 stick = {0, 0};
    int crossings = 0;
    for (int tick = 0; tick < 600000; tick++) {
        if (tick % 300 == 0) {
            stick = keel_vec2_from_angle(now->position.y > 100 ? -1.5f : keel_random_between(&random, -3, 3));
        }
        keel_motion before = *now;
        if (keel_swimmer_step(&swimmer, &tuning, keel_swimmer_aim(&swimmer, stick), &still, dt)) {
            crossings++;
            assert_near(keel_vec2_length(now->velocity), keel_vec2_length(before.velocity), 2600 * dt);
            assert_near(keel_wrap_angle(now->angle - before.angle), 0, 8 * dt);
            assert_int_equal(swimmer.airborne, now->position.y < 0);
        }
        assert_near(keel_vec2_dot(keel_vec2_normalize(now->velocity), keel_vec2_from_angle(now->angle)), 1, 1e-5);
    }
    assert_in_range(crossings, 100, 2000);
}

TEST(an_aimed_swimmer_turns_about_through_the_deep_and_holds_its_course)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    for (int side = -1; side <= 1; side += 2) {
        keel_swimmer swimmer = moving(5, side > 0 ? 0 : KEEL_PI, 400);
        for (int tick = 0; tick < 120; tick++) {
            keel_swimmer_controls controls = keel_swimmer_aim(&swimmer, (keel_vec2){(float)-side, 0});
            assert_int_equal(keel_swimmer_step(&swimmer, &tuning, controls, &still, DT), KEEL_SWIMMER_STAYED);
        }
        assert_near(keel_cos(swimmer.body.motion.angle), -side, 1e-4);
    }
}

TEST(bad_controls_count_as_none_and_a_bad_step_changes_nothing)
{
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    keel_swimmer swimmer = moving(50, 0, 100), idle = swimmer;
    keel_swimmer_step(&swimmer, &tuning, (keel_swimmer_controls){0}, &still, NAN);
    keel_swimmer_step(&swimmer, &tuning, (keel_swimmer_controls){0}, &(keel_waterline){.slope = NAN}, DT);
    keel_swimmer_step(&swimmer, &tuning, (keel_swimmer_controls){NAN, NAN, NAN, NAN}, &still, DT);
    keel_swimmer_step(&idle, &tuning, keel_swimmer_aim(&idle, (keel_vec2){NAN, INFINITY}), &still, DT);
    assert_memory_equal(&swimmer, &idle, sizeof idle);
    assert_near(idle.body.motion.velocity.x, 100 * expf(-tuning.drag * DT), 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_rk4_a_leap_peaks_at_the_same_height_at_any_tick_rate),
        cmocka_unit_test(a_free_leap_is_a_parabola),
        cmocka_unit_test(in_water_it_circles_at_its_turn_rate_without_changing_speed),
        cmocka_unit_test(pulling_up_never_beats_gravity_and_pushing_down_adds_to_it),
        cmocka_unit_test(it_faces_its_velocity_and_crosses_the_surface_with_no_jump),
        cmocka_unit_test(an_aimed_swimmer_turns_about_through_the_deep_and_holds_its_course),
        cmocka_unit_test(bad_controls_count_as_none_and_a_bad_step_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
