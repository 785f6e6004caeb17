/* Estimates with 95% intervals. With no data, every field is NaN. */
#ifndef KEEL_LAB_STATISTICS_H
#define KEEL_LAB_STATISTICS_H

#include "keel/common.h"

typedef struct keel_estimate {
    double value, low, high;
} keel_estimate;

/* Wilson's score interval, which unlike the usual one holds near 0 and 1 and for few trials. */
keel_estimate keel_estimate_rate(int64_t hits, int64_t trials);

/* Student's interval; its ends are NaN for one value. */
keel_estimate keel_estimate_mean(const float *values, int64_t count);

/* The sample standard deviation. */
double keel_spread(const float *values, int64_t count);

/* `fraction` is from 0 to 1. The value is interpolated between ranks; the interval assumes no distribution, and
 * its ends are NaN if the values are too few to bound it. */
keel_estimate keel_estimate_percentile(const float *sorted, int64_t count, double fraction);

/* The change in a rate over paired trials, of which `gained` became hits and `lost` ceased to be. Agresti and Min's
 * interval. */
keel_estimate keel_estimate_paired_change(int64_t gained, int64_t lost, int64_t pairs);

void keel_sort_values(float *values, int64_t count);

#endif
