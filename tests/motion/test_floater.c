#include "keel/floater.h"
#include "support/test.h"

#include <math.h>

#define DT (1.0f / 60)

static const keel_waterline still = {0};

static keel_floater settled(const keel_floater_tuning *tuning, const keel_shape *hull, const keel_waterline *line,
                            float angle)
{
    keel_floater floater = keel_floater_at((keel_pose){{0, -30}, angle}, hull, 1);
    for (int tick = 0; tick < 30 * 60; tick++) {
        keel_floater_step(&floater, tuning, hull, line, DT);
    }
    return floater;
}

TEST(a_box_of_density_d_settles_with_that_fraction_under)
{
    keel_shape box = keel_shape_box((keel_vec2){80, 20}), disc = keel_shape_circle(10);
    keel_floater_tuning tuning = keel_floater_defaults();
    for (int i = 0; i < 20; i++) {
        tuning.integrator = i / 10;
        tuning.density = 0.05f + 0.1f * (float)(i % 10);
        keel_floater floater = settled(&tuning, &box, &still, 0);
        assert_near((floater.body.motion.position.y + 10) / 20 / tuning.density, 1, 0.001);
        assert_near(floater.submerged, tuning.density, 0.001);
        double height = -settled(&tuning, &disc, &still, 0).body.motion.position.y / 10;
        assert_near((acos(height) - height * sqrt(1 - height * height)) / KEEL_PI, tuning.density, 0.001);
    }
}

TEST(with_little_drag_a_box_bobs_at_the_analytic_period)
{
    keel_shape box = keel_shape_box((keel_vec2){80, 20});
    for (int i = 0; i < 6; i++) {
        keel_floater_tuning tuning = {
            .gravity = 800, .density = 0.25f * (float)(1 + i % 3), .drag = 0.05f, .integrator = i / 3};
        float rest = 20 * tuning.density - 10;
        keel_floater floater = keel_floater_at((keel_pose){{0, rest + 3}, 0}, &box, 1);
        int rises = 0, first = 0, last = 0;
        for (int tick = 0; tick < 1200; tick++) {
            keel_floater_step(&floater, &tuning, &box, &still, DT);
            if (floater.body.previous.position.y > rest && floater.body.motion.position.y <= rest) {
                first = rises++ ? first : tick;
                last = tick;
            }
        }
        double period = (last - first) / 60.0 / (rises - 1);
        assert_near(period / (KEEL_TAU * sqrt(tuning.density * 20 / 800.0)), 1, 0.01);
    }
}

TEST(a_tilted_wide_hull_rights_itself_and_a_tall_one_falls_over)
{
    keel_shape wide = keel_shape_box((keel_vec2){80, 20}), tall = keel_shape_box((keel_vec2){20, 80});
    keel_floater_tuning tuning = keel_floater_defaults();
    assert_near(settled(&tuning, &wide, &still, 1.1f).body.motion.angle, 0, 0.001);
    assert_near(settled(&tuning, &wide, &still, -0.7f).body.motion.angle, 0, 0.001);
    assert_near(settled(&tuning, &tall, &still, 0.1f).body.motion.angle, KEEL_PI / 2, 0.001);
    tuning.ballast = 0.8f;
    assert_near(settled(&tuning, &tall, &still, 3).body.motion.angle, 0, 0.001);
}

TEST(a_raft_lies_along_a_slope_and_drifts_with_a_current)
{
    keel_shape raft = keel_shape_box((keel_vec2){200, 6});
    keel_floater_tuning tuning = keel_floater_defaults();
    assert_near(settled(&tuning, &raft, &(keel_waterline){.slope = 0.2f}, 0).body.motion.angle, atan(0.2), 0.002);
    assert_near(settled(&tuning, &raft, &(keel_waterline){.velocity.x = 30}, 0).body.motion.velocity.x, 30, 0.01);
}

TEST(a_holed_hull_fills_on_time_and_sinks_at_its_terminal_speed)
{
    keel_shape box = keel_shape_box((keel_vec2){80, 20});
    keel_floater_tuning tuning = keel_floater_defaults();
    keel_floater floater = settled(&tuning, &box, &still, 0);
    keel_floater_hole(&floater, 8);
    keel_floater_hole(&floater, 8);
    int afloat = 0;
    for (int tick = 0; tick < 900; tick++) {
        keel_floater_step(&floater, &tuning, &box, &still, DT);
        afloat += !keel_floater_is_sinking(&floater, &tuning);
    }
    assert_near(afloat / 60.0, 4 * (1 - tuning.density) / (tuning.flooded_density - tuning.density), 0.02);
    assert_near(floater.body.motion.velocity.y, tuning.gravity * (tuning.flooded_density - 1) / tuning.drag, 0.1);
}

TEST(a_thin_light_hull_is_stable_at_long_steps_and_bad_water_changes_nothing)
{
    keel_shape plank = keel_shape_box((keel_vec2){40, 2});
    keel_floater_tuning tuning = {.gravity = 4000, .density = 0.02f, .drag = 20, .spin_drag = 20, .ballast = 1};
    keel_floater floater = keel_floater_at((keel_pose){{0, 50}, 1}, &plank, 1);
    for (int tick = 0; tick < 200; tick++) {
        keel_floater_step(&floater, &tuning, &plank, &still, 0.5f);
    }
    assert_near(floater.submerged, 0.02, 0.001);
    keel_floater_hole(&floater, NAN);
    keel_floater_step(&floater, &tuning, &plank, &(keel_waterline){.velocity.y = NAN}, DT);
    keel_floater_step(&floater, &tuning, &(keel_shape){0}, &still, DT);
    assert_near(floater.body.motion.position.y + floater.flooded, 0.04 - 1, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_density_d_settles_with_that_fraction_under),
        cmocka_unit_test(with_little_drag_a_box_bobs_at_the_analytic_period),
        cmocka_unit_test(a_tilted_wide_hull_rights_itself_and_a_tall_one_falls_over),
        cmocka_unit_test(a_raft_lies_along_a_slope_and_drifts_with_a_current),
        cmocka_unit_test(a_holed_hull_fills_on_time_and_sinks_at_its_terminal_speed),
        cmocka_unit_test(a_thin_light_hull_is_stable_at_long_steps_and_bad_water_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
