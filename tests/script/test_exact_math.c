#include "support/test.h"

#include "keel/random.h"
#include "lua/script/exact_math.h"

#include <float.h>
#include <math.h>

static void assert_agrees(double actual, double expected, double least_scale)
{
    if (isfinite(expected)) {
        assert_near(actual, expected, 4 * DBL_EPSILON * fmax(fabs(expected), least_scale));
    } else {
        assert_true(isnan(expected) ? isnan(actual) : actual == expected);
    }
}

static void check_all(double x, double y)
{
    if (!(fabs(x) > 1e8 && isfinite(x))) {
        assert_agrees(keel_exact_sin(x), sin(x), 1e-6);
        assert_agrees(keel_exact_cos(x), cos(x), 1e-6);
        assert_agrees(keel_exact_tan(x), tan(x), 1e-6);
    }
    assert_agrees(keel_exact_asin(x), asin(x), 0);
    assert_agrees(keel_exact_acos(x), acos(x), 0);
    assert_agrees(keel_exact_atan2(y, x), atan2(y, x), DBL_MIN);
    assert_agrees(keel_exact_exp(x), exp(x), DBL_MIN);
    assert_agrees(keel_exact_log(x), log(x), 0);
}

TEST(each_function_is_within_a_few_units_of_libm)
{
    keel_random random = keel_random_stream(1, 0);
    for (int i = 0; i < 200000; i++) {
        double scale = pow(10, keel_random_between(&random, -6, 8));
        double x = scale * keel_random_between(&random, -1, 1);
        check_all(x, scale * keel_random_between(&random, -3, 3));
    }
}

TEST(zeroes_infinities_and_nan_give_what_libm_gives)
{
    const double edges[] = {0, -0.0, 1, -1, 709.7, 710, -745, DBL_MAX, DBL_TRUE_MIN, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < KEEL_COUNT_OF(edges); i++) {
        for (int j = 0; j < KEEL_COUNT_OF(edges); j++) {
            check_all(edges[i], edges[j]);
        }
    }
    assert_true(fabs(keel_exact_sin(DBL_MAX)) <= 1);
}

TEST(the_logarithm_of_a_whole_power_is_whole)
{
    for (int n = -22; n <= 22; n++) {
        assert_near(keel_exact_log_to_base(pow(10, n), 10), n, 0);
        assert_near(keel_exact_log_to_base(ldexp(1, 40 * n), 2), 40 * n, 0);
    }
    assert_near(keel_exact_log_to_base(5, 3), log(5) / log(3), 1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_is_within_a_few_units_of_libm),
        cmocka_unit_test(zeroes_infinities_and_nan_give_what_libm_gives),
        cmocka_unit_test(the_logarithm_of_a_whole_power_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
