#include "support/test.h"

#include "keel/random.h"
#include "lab/expression.h"
#include "lab/heat.h"
#include "lab/search.h"
#include "lab/statistics.h"
#include "lab/table.h"

#include <math.h>
#include <string.h>

/* The worked examples in Newcombe's comparison of seven methods (Statistics in Medicine 17, 1998). */
TEST(wilson_intervals_match_the_published_ones)
{
    const double cases[][4] = {
        {81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}};
    for (int i = 0; i < KEEL_COUNT_OF(cases); i++) {
        keel_estimate rate = keel_estimate_rate((int64_t)cases[i][0], (int64_t)cases[i][1]);
        assert_near(rate.low, cases[i][2], 5e-5);
        assert_near(rate.high, cases[i][3], 5e-5);
    }
    assert_true(isnan(keel_estimate_rate(0, 0).value));
}

TEST(the_interval_of_a_mean_uses_the_tabled_t)
{
    const double table[][2] = {{1, 12.706}, {3, 3.182}, {9, 2.262}, {19, 2.093}, {29, 2.045}, {99, 1.984}};
    float values[100];
    for (int i = 0; i < KEEL_COUNT_OF(values); i++) {
        values[i] = i % 2 ? 6 : 4;
    }
    for (int i = 0; i < KEEL_COUNT_OF(table); i++) {
        /* Of n values one either side of 5, the standard error is 1 / root(n - 1). */
        keel_estimate mean = keel_estimate_mean(values, (int64_t)table[i][0] + 1);
        assert_near(mean.value, 5, 1e-12);
        assert_near((mean.high - 5) * sqrt(table[i][0]), table[i][1], 1e-3);
    }
}

TEST(percentiles_interpolate_between_ranks)
{
    float values[] = {50, 15, 40, 20, 35};
    keel_sort_values(values, 5);
    assert_near(keel_estimate_percentile(values, 5, 0.4).value, 29, 1e-9);
    assert_near(keel_estimate_percentile(values, 5, 1).value, 50, 0);
    assert_near(keel_estimate_percentile(values, 1, 0.5).value, 15, 0);
}

/* Five values all fall below the 90th percentile 59% of the time, so the largest is no upper bound. */
TEST(too_few_values_give_a_percentile_no_interval)
{
    const float values[] = {1, 2, 3, 4, 5};
    assert_true(isnan(keel_estimate_percentile(values, 5, 0.9).high));
    assert_true(isnan(keel_estimate_percentile(values, 5, 1).high));
    assert_near(keel_estimate_percentile(values, 5, 0.5).high, 5, 0);
}

TEST(figures_of_any_size_are_short_and_keep_their_digits)
{
    static const struct {
        keel_estimate estimate;
        const char *text;
    } cases[] = {
        {{29.412, 29.351, 29.473}, "29.41 (29.35 to 29.47)"},
        {{4310.23, 4310.12, 4310.34}, "4310.2 (4310.1 to 4310.3)"},
        {{2e-9, 1e-9, 3e-9}, "2e-09 (1e-09 to 3e-09)"},
        {{-1.23456e30, NAN, NAN}, "-1.235e+30"},
        {{123456789, NAN, NAN}, "123456789"},
        {{NAN, NAN, NAN}, "-"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        keel_table table = {.columns = 1};
        keel_table_add_estimate(&table, cases[i].estimate);
        assert_string_equal((const char *)table.cells.bytes, cases[i].text);
        keel_buffer_free(&table.cells);
    }
}

static int covers(keel_estimate estimate, double truth)
{
    return estimate.low <= truth && truth <= estimate.high;
}

TEST(every_kind_of_interval_covers_the_truth_about_19_times_in_20)
{
    enum { STUDIES = 4000, RUNS = 150 };
    keel_random random = keel_random_stream(1, 0);
    int covered[4] = {0};
    for (int study = 0; study < STUDIES; study++) {
        float draws[RUNS];
        int hits = 0, gained = 0, lost = 0;
        for (int i = 0; i < RUNS; i++) {
            draws[i] = keel_random_unit(&random);
            hits += draws[i] < 0.3f;
            gained += draws[i] < 0.2f;
            lost += draws[i] > 0.9f;
        }
        keel_sort_values(draws, RUNS);
        covered[0] += covers(keel_estimate_rate(hits, RUNS), 0.3);
        covered[1] += covers(keel_estimate_mean(draws, RUNS), 0.5);
        covered[2] += covers(keel_estimate_percentile(draws, RUNS, 0.75), 0.75);
        covered[3] += covers(keel_estimate_paired_change(gained, lost, RUNS), 0.1);
    }
    for (int i = 0; i < 4; i++) {
        assert_near((double)covered[i] / STUDIES, 0.95, 0.015);
    }
}

static keel_status look_up(void *user, const char *name, double *value, keel_error *error)
{
    (void)user;
    *value = 7;
    return strcmp(name, "order.size") == 0 ? KEEL_OK : keel_fail(error, KEEL_NOT_FOUND, "no %s", name);
}

TEST(expressions_follow_the_usual_precedence)
{
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1+2*3", 7},        {"(1+2)*3", 9},
        {"8-3-2", 3},        {"-2*-order.size % 4", 2},
        {"8/4/2", 1},        {"0.1+0.2==0.3", 1},
        {"1 or 0 and 0", 1}, {"not 1 == 2", 1},
        {"!1 || 3 != 3", 0}, {"order.size>=7&&2<1", 0},
    };
    for (int i = 0; i < KEEL_COUNT_OF(cases); i++) {
        double value = NAN;
        assert_int_equal(keel_evaluate(cases[i].text, look_up, NULL, &value, NULL), KEEL_OK);
        assert_near(value, cases[i].value, 1e-12);
    }
}

TEST(a_bad_expression_says_where)
{
    char deep[300] = {0};
    memset(deep, '(', sizeof deep - 1);
    const char *cases[][2] = {
        {"1 +", "at the end"}, {"(1", "')'"}, {"1 2", "operator at '2'"}, {"size", "no size"}, {deep, "nesting"}};
    for (int i = 0; i < KEEL_COUNT_OF(cases); i++) {
        keel_error error;
        assert_int_not_equal(keel_evaluate(cases[i][0], look_up, NULL, &(double){0}, &error), KEEL_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_heat_map_equals_counting_into_its_final_cells)
{
    static keel_heat heat;
    static uint32_t expected[2 * KEEL_HEAT_REACH][2 * KEEL_HEAT_REACH];
    keel_random random = keel_random_stream(2, 0);
    for (int32_t reach = 1; reach <= 4096; reach++) {
        keel_cell position;
        position.x = keel_random_below(&random, 2 * reach) - reach;
        position.y = keel_random_below(&random, 2 * reach) - reach;
        keel_heat_add(&heat, position);
        expected[(position.y + 4096) / 16][(position.x + 4096) / 16]++;
    }
    assert_int_equal(heat.doublings, 4);
    assert_memory_equal(heat.counts, expected, sizeof expected);
}

static void descend_slanted_valley(double narrowness, float noise_share)
{
    static keel_search search;
    keel_random noise = keel_random_stream(3, 0);
    for (uint32_t seed = 0; seed < 10; seed++) {
        keel_search_begin(&search, 4, 0.3, seed);
        for (int generation = 0; generation < 150; generation++) {
            double losses[KEEL_SEARCH_MAX_POPULATION];
            keel_search_propose(&search);
            for (int i = 0; i < search.population; i++) {
                const double *x = search.candidates[i];
                losses[i] =
                    narrowness * pow(x[0] - x[1], 2) + pow(x[0] + x[1] - 6, 2) + 30 * pow(x[2] + 1, 2) + pow(x[3], 2);
                losses[i] *= keel_random_between(&noise, 1 - noise_share, 1 + noise_share);
            }
            keel_search_learn(&search, losses);
        }
        const double floor[] = {3, 3, -1, 0};
        for (int i = 0; i < 4; i++) {
            assert_near(search.mean[i], floor[i], 0.01);
        }
    }
}

TEST(the_search_learns_the_shape_of_a_narrow_valley)
{
    descend_slanted_valley(1000, 0);
}

TEST(the_search_is_not_misled_by_noise_of_a_third)
{
    descend_slanted_valley(30, 0.33f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_intervals_match_the_published_ones),
        cmocka_unit_test(the_interval_of_a_mean_uses_the_tabled_t),
        cmocka_unit_test(percentiles_interpolate_between_ranks),
        cmocka_unit_test(too_few_values_give_a_percentile_no_interval),
        cmocka_unit_test(figures_of_any_size_are_short_and_keep_their_digits),
        cmocka_unit_test(every_kind_of_interval_covers_the_truth_about_19_times_in_20),
        cmocka_unit_test(expressions_follow_the_usual_precedence),
        cmocka_unit_test(a_bad_expression_says_where),
        cmocka_unit_test(a_heat_map_equals_counting_into_its_final_cells),
        cmocka_unit_test(the_search_learns_the_shape_of_a_narrow_valley),
        cmocka_unit_test(the_search_is_not_misled_by_noise_of_a_third),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
