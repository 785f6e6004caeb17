#include "support/test.h"

#include "keel/hash.h"
#include "keel/noise.h"
#include "keel/random.h"

#include <math.h>
#include <string.h>

/* With `count` - 1 degrees of freedom. */
static double chi_squared(const int *observed, int count, double expected)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (observed[i] - expected) * (observed[i] - expected) / expected;
    }
    return sum;
}

TEST(bits_are_the_published_xoshiro128_star_star)
{
    keel_random random = {{1, 2, 3, 4}};
    const uint32_t published[] = {11520, 0, 5927040, 70819200, 2031721883, 1637235492};
    for (int i = 0; i < KEEL_COUNT_OF(published); i++) {
        assert_int_equal(keel_random_bits(&random), published[i]);
    }
}

TEST(first_draws_of_neighbouring_seeds_and_streams_are_even)
{
    int by_seed[10] = {0}, by_stream[10] = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        keel_random seeded = keel_random_stream(i, 0), streamed = keel_random_stream(0, i);
        by_seed[keel_random_below(&seeded, 10)]++;
        by_stream[(int)(keel_random_unit(&streamed) * 10)]++;
    }
    /* The 99.9th percentile for nine degrees of freedom. */
    assert_true(chi_squared(by_seed, 10, 2000) < 27.88);
    assert_true(chi_squared(by_stream, 10, 2000) < 27.88);
}

TEST(every_order_of_a_shuffle_is_as_likely)
{
    keel_random random = keel_random_stream(5, 0);
    int orders[6] = {0};
    for (int i = 0; i < 12000; i++) {
        int32_t items[3] = {0, 1, 2};
        keel_random_shuffle(&random, items, 3, sizeof items[0]);
        assert_int_equal(1 << items[0] | 1 << items[1] | 1 << items[2], 7);
        orders[items[0] * 2 + (items[1] > items[2])]++;
    }
    assert_true(chi_squared(orders, 6, 2000) < 20.52);
}

TEST(a_zeroed_stream_and_an_empty_range_give_zero)
{
    keel_random random = {{0}};
    assert_int_equal(keel_random_below(&random, 7), 0);
    random = keel_random_stream(1, 1);
    assert_int_equal(keel_random_below(&random, -3), 0);
}

TEST(the_hash_is_the_published_xxh64)
{
    const char *long_text = "Nobody inspects the spammish repetition";
    assert_int_equal(keel_hash("", 0, 0), 0xEF46DB3751D8E999u);
    assert_int_equal(keel_hash("abc", 3, 0), 0x44BC2CF5AD770999u);
    assert_int_equal(keel_hash(long_text, strlen(long_text), 0), 0xFBCEA83C8A378BF1u);
}

TEST(neighbouring_cells_differ_in_half_their_bits)
{
    double across = 0, down = 0;
    for (int32_t i = 0; i < 10000; i++) {
        int32_t x = i % 100 - 50, y = i / 100 - 50;
        across += __builtin_popcount(keel_hash_cell(3, x, y) ^ keel_hash_cell(3, x + 1, y));
        down += __builtin_popcount(keel_hash_cell(3, x, y) ^ keel_hash_cell(3, x, y + 1));
    }
    assert_near(across / 10000, 16, 0.1);
    assert_near(down / 10000, 16, 0.1);
}

TEST(noise_is_bounded_smooth_and_zero_on_the_lattice)
{
    keel_random random = keel_random_stream(6, 0);
    double sum = 0, largest = 0;
    for (int i = 0; i < 50000; i++) {
        keel_vec2 point;
        point.x = keel_random_between(&random, -200, 200);
        point.y = keel_random_between(&random, -200, 200);
        float value = keel_noise(9, point);
        assert_near(keel_noise(9, (keel_vec2){point.x + 0.01f, point.y}), value, 0.04);
        assert_near(keel_noise(9, (keel_vec2){point.x, point.y + 0.01f}), value, 0.04);
        assert_true(keel_noise(9, (keel_vec2){floorf(point.x), floorf(point.y)}) == 0);
        assert_near(keel_noise_layered(9, point, 4), 0, 1);
        sum += value;
        largest = fmax(largest, fabs((double)value));
    }
    assert_near(sum / 50000, 0, 0.01);
    assert_near(largest, 0.9, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_are_the_published_xoshiro128_star_star),
        cmocka_unit_test(first_draws_of_neighbouring_seeds_and_streams_are_even),
        cmocka_unit_test(every_order_of_a_shuffle_is_as_likely),
        cmocka_unit_test(a_zeroed_stream_and_an_empty_range_give_zero),
        cmocka_unit_test(the_hash_is_the_published_xxh64),
        cmocka_unit_test(neighbouring_cells_differ_in_half_their_bits),
        cmocka_unit_test(noise_is_bounded_smooth_and_zero_on_the_lattice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
