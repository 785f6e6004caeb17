#include "support/test.h"

#include "keel/math.h"
#include "keel/random.h"

#include <math.h>

TEST(sine_and_cosine_match_double_precision)
{
    keel_random random = keel_random_stream(1, 0);
    for (int i = 0; i < 200000; i++) {
        float reach = i % 2 ? 7.0f : 6000.0f;
        float angle = keel_random_between(&random, -reach, reach);
        assert_near(keel_sin(angle), sin((double)angle), 2e-7);
        assert_near(keel_cos(angle), cos((double)angle), 2e-7);
        keel_vec2 direction = keel_vec2_from_angle(angle);
        assert_true(direction.x == keel_cos(angle) && direction.y == keel_sin(angle));
        assert_true(keel_sin(-angle) == -keel_sin(angle) && keel_cos(-angle) == keel_cos(angle));
    }
}

TEST(atan2_matches_double_precision_in_every_octant)
{
    keel_random random = keel_random_stream(2, 0);
    for (int i = 0; i < 200000; i++) {
        float x = keel_random_between(&random, -100, 100);
        float y = keel_random_between(&random, -100, 100);
        assert_near(keel_atan2(y, x), atan2((double)y, (double)x), 4e-7);
    }
    assert_near(keel_atan2(0, -1), M_PI, 2e-7);
    assert_near(keel_atan2(INFINITY, INFINITY), M_PI / 4, 2e-7);
}

TEST(exp_matches_double_precision)
{
    for (int i = -87000; i <= 88000; i++) {
        float power = (float)i / 1000;
        assert_near(keel_exp(power) / exp((double)power), 1, 3e-7);
    }
}

TEST(wrapping_keeps_the_direction)
{
    for (int i = -5000; i <= 5000; i++) {
        float angle = (float)i * 0.37f, wrapped = keel_wrap_angle(angle);
        assert_true(fabsf(wrapped) <= KEEL_PI);
        assert_near(remainder((double)wrapped - angle, 2 * M_PI), 0, 2e-4);
    }
    assert_near(fabsf(keel_lerp_angle(3.0f, -3.0f, 0.5f)), M_PI, 1e-6);
}

TEST(bad_numbers_give_defined_results)
{
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38f};
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_true(keel_sin(bad[i]) == 0 && keel_cos(bad[i]) == 1 && keel_wrap_angle(bad[i]) == 0);
        assert_true(isfinite(keel_exp(bad[i])) && isfinite(keel_atan2(bad[i], 1)));
        assert_int_equal(keel_is_finite(bad[i]), i == 3);
    }
    assert_int_equal(keel_floor_to_int(NAN), -(1 << 30));
    assert_int_equal(keel_floor_to_int(3e9f), 1 << 30);
    assert_true(keel_clamp(NAN, 2, 3) == 2);
    assert_true(keel_vec2_length(keel_vec2_normalize((keel_vec2){0, 0})) == 0);
}

TEST(floor_agrees_with_libm)
{
    for (int i = -400; i <= 400; i++) {
        assert_int_equal(keel_floor_to_int((float)i / 8), (int32_t)floor(i / 8.0));
    }
}

TEST(a_quarter_turn_takes_right_to_down)
{
    keel_vec2 turn = keel_vec2_from_angle(KEEL_PI / 2), turned = keel_vec2_rotate((keel_vec2){3, 0}, turn);
    assert_near(turned.x, 0, 1e-6);
    assert_near(turned.y, 3, 1e-6);
    assert_near(keel_vec2_unrotate(turned, turn).x, 3, 1e-6);
    assert_true(keel_vec2_cross((keel_vec2){1, 0}, keel_vec2_right((keel_vec2){1, 0})) == 1);
    assert_true(keel_vec2_distance((keel_vec2){1, 1}, (keel_vec2){4, 5}) == 5);
}

TEST(regions_intersect_without_overflow)
{
    keel_region shared = keel_region_intersect((keel_region){-5, 2, 10, 10}, (keel_region){3, 4, INT32_MAX, INT32_MAX});
    assert_memory_equal(&shared, (&(keel_region){3, 4, 2, 8}), sizeof shared);
    assert_int_equal(keel_region_intersect((keel_region){0, 0, 4, 4}, (keel_region){4, 0, 4, 4}).width, 0);
}

TEST(a_wrapped_value_stays_below_its_period)
{
    assert_near(keel_wrap(23, 10), 3, 0);
    assert_near(keel_wrap(-23, 10), 7, 0);
    assert_near(keel_wrap(-1e-9f, 10), 0, 0); /* 10 - 1e-9 rounds to 10 */
    assert_near(keel_wrap(5, 0), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_double_precision),
        cmocka_unit_test(atan2_matches_double_precision_in_every_octant),
        cmocka_unit_test(exp_matches_double_precision),
        cmocka_unit_test(wrapping_keeps_the_direction),
        cmocka_unit_test(bad_numbers_give_defined_results),
        cmocka_unit_test(floor_agrees_with_libm),
        cmocka_unit_test(a_quarter_turn_takes_right_to_down),
        cmocka_unit_test(regions_intersect_without_overflow),
        cmocka_unit_test(a_wrapped_value_stays_below_its_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
