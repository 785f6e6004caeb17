#include "lab/statistics.h"

#include <math.h>
#include <stdlib.h>

#define Z_95 1.959963984540054

static const keel_estimate unknown = {NAN, NAN, NAN};

keel_estimate keel_estimate_rate(int64_t hits, int64_t trials)
{
    if (trials <= 0) {
        return unknown;
    }
    double n = (double)trials, rate = (double)hits / n, pull = Z_95 * Z_95 / n;
    double center = (rate + pull / 2) / (1 + pull);
    double reach = Z_95 * sqrt((rate * (1 - rate) + pull / 4) / n) / (1 + pull);
    return (keel_estimate){rate, hits == 0 ? 0 : center - reach, hits == trials ? 1 : center + reach};
}

/* The 97.5th percentile of Student's t: tabled, then by Fisher's series, which is good to 0.001 from there on. */
static double student_t(int64_t freedom)
{
    static const double table[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646};
    if (freedom < KEEL_COUNT_OF(table)) {
        return table[freedom];
    }
    double v = (double)freedom;
    return Z_95 + (2.37227 + (2.82250 + 2.55585 / v) / v) / v;
}

static double mean_of(const float *values, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / (double)count;
}

double keel_spread(const float *values, int64_t count)
{
    if (count < 2) {
        return NAN;
    }
    double mean = mean_of(values, count), sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += (values[i] - mean) * (values[i] - mean);
    }
    return sqrt(sum / (double)(count - 1));
}

keel_estimate keel_estimate_mean(const float *values, int64_t count)
{
    if (count <= 0) {
        return unknown;
    }
    double mean = mean_of(values, count),
           reach = student_t(count - 1) * keel_spread(values, count) / sqrt((double)count);
    return (keel_estimate){mean, mean - reach, mean + reach};
}

static double at_rank(const float *sorted, int64_t count, double rank)
{
    rank = fmin(fmax(rank, 0), (double)(count - 1));
    int64_t below = (int64_t)rank;
    return below + 1 < count ? sorted[below] + ((double)sorted[below + 1] - sorted[below]) * (rank - (double)below)
                             : sorted[below];
}

keel_estimate keel_estimate_percentile(const float *sorted, int64_t count, double fraction)
{
    if (count <= 0) {
        return unknown;
    }
    /* How many values fall below the true percentile is binomial, which gives an interval of ranks. */
    double rank = fraction * (double)(count - 1), reach = Z_95 * sqrt((double)count * fraction * (1 - fraction));
    bool bounded = reach > 0 && rank - reach >= -0.5 && rank + reach <= (double)count - 0.5;
    return (keel_estimate){at_rank(sorted, count, rank), bounded ? at_rank(sorted, count, rank - reach) : NAN,
                           bounded ? at_rank(sorted, count, rank + reach) : NAN};
}

keel_estimate keel_estimate_paired_change(int64_t gained, int64_t lost, int64_t pairs)
{
    if (pairs <= 0) {
        return unknown;
    }
    /* Half a pair is added to each of the four kinds. */
    double n = (double)pairs + 2, net = (double)(gained - lost);
    double reach = Z_95 * sqrt((double)(gained + lost + 1) - net * net / n) / n;
    return (keel_estimate){net / (double)pairs, fmax(net / n - reach, -1), fmin(net / n + reach, 1)};
}

static int compare_values(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void keel_sort_values(float *values, int64_t count)
{
    qsort(values, (size_t)count, sizeof *values, compare_values);
}
