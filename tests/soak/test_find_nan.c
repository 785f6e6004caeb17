#include "support/test.h"

#include "soak/find_nan.h"

#include <fenv.h>
#include <math.h>

static volatile float zero = 0, endless = INFINITY;

TEST(every_way_of_making_a_nan_is_found_in_a_float_and_in_a_double)
{
    const float nans[] = {zero / zero,    endless - endless,  zero * endless,     sqrtf(zero - 1),
                          fmodf(1, zero), -(zero / zero) * 3, fabsf(zero / zero), NAN + zero};
    assert_true(fetestexcept(FE_INVALID));
    for (size_t i = 0; i < sizeof nans / sizeof nans[0]; i++) {
        const float floats[] = {1, 0, nans[i]};
        const double doubles[] = {1, nans[i]};
        assert_int_equal(find_nan(floats, sizeof floats), 8);
        assert_int_equal(find_nan(doubles, sizeof doubles), 8);
    }
}

TEST(infinities_and_negative_integers_are_not_nan)
{
    const struct {
        float floats[3];
        int32_t integers[3];
    } state = {{endless, -endless, -zero}, {-1, -1000, INT32_MAX}};
    assert_int_equal(find_nan(&state, sizeof state), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_making_a_nan_is_found_in_a_float_and_in_a_double),
        cmocka_unit_test(infinities_and_negative_integers_are_not_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
