#include "keel/ease.h"

#include "support/test.h"

#include <math.h>

/* Robert Penner's "out" curves, in their usual form. */
static double penner_out(keel_ease curve, double t)
{
    double hop = t < 1 / 2.75 ? 0 : t < 2 / 2.75 ? 1.5 : t < 2.5 / 2.75 ? 2.25 : 2.625;
    double floor_height = t < 1 / 2.75 ? 0 : t < 2 / 2.75 ? 0.75 : t < 2.5 / 2.75 ? 0.9375 : 0.984375;
    const double values[] = {t,
                             sin(t * M_PI / 2),
                             1 - pow(1 - t, 2),
                             1 - pow(1 - t, 3),
                             1 + 2.70158 * pow(t - 1, 3) + 1.70158 * pow(t - 1, 2),
                             pow(2, -10 * t) * sin((t * 10 - 0.75) * 2 * M_PI / 3) + 1,
                             7.5625 * pow(t - hop / 2.75, 2) + floor_height};
    return values[curve];
}

TEST(curves_match_penners_and_end_exactly)
{
    for (keel_ease curve = KEEL_EASE_LINEAR; curve <= KEEL_EASE_BOUNCE; curve++) {
        for (int i = 1; i < 100; i++) {
            float t = (float)i / 100;
            assert_near(keel_ease_out(curve, t), penner_out(curve, t), 1e-5);
            assert_near(keel_ease_in(curve, t), 1 - penner_out(curve, 1.0 - t), 1e-5);
            assert_near(keel_ease_in_out(curve, 0.5f + t / 2), 0.5 + penner_out(curve, t) / 2, 1e-5);
            assert_near(keel_ease_in_out(curve, t) + keel_ease_in_out(curve, 1 - t), 1, 1e-5);
        }
        assert_near(keel_ease_out(curve, NAN), 0, 0);
        assert_near(keel_ease_in_out(curve, -1), 0, 0);
        assert_near(keel_ease_in_out(curve, 2), 1, 0);
    }
}

TEST(a_timer_of_whole_ticks_runs_out_once_on_the_last_of_them)
{
    for (int ticks = 1; ticks <= 600; ticks++) {
        keel_timer timer;
        keel_timer_start(&timer, (float)ticks / 60);
        for (int tick = 1; tick <= ticks + 2; tick++) {
            assert_int_equal(keel_timer_step(&timer, 1.0f / 60), tick == ticks);
            assert_int_equal(keel_timer_is_running(&timer), tick < ticks);
            assert_near(keel_timer_fraction(&timer), fmin((double)tick / ticks, 1), 1e-4);
        }
    }
}

TEST(a_repeating_timer_keeps_count_over_an_hour)
{
    const float periods[] = {0.004f, 0.37f, 2};
    for (int i = 0; i < KEEL_COUNT_OF(periods); i++) {
        keel_timer timer;
        keel_timer_start(&timer, periods[i]);
        int32_t laps = 0;
        for (int tick = 0; tick < 3600 * 60; tick++) {
            laps += keel_timer_repeat(&timer, 1.0f / 60);
        }
        assert_near(laps, 3600 / periods[i], 1);
    }
    assert_int_equal(keel_timer_repeat(&(keel_timer){0}, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_match_penners_and_end_exactly),
        cmocka_unit_test(a_timer_of_whole_ticks_runs_out_once_on_the_last_of_them),
        cmocka_unit_test(a_repeating_timer_keeps_count_over_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
