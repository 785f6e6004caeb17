/* What `tune` aims at: "rate(fast)=0.33", "mean(lap_seconds)=29:31", "p90(deaths)<=3". */
#ifndef KEEL_LAB_TARGET_H
#define KEEL_LAB_TARGET_H

#include "lab/results.h"

typedef enum keel_statistic { KEEL_STATISTIC_RATE, KEEL_STATISTIC_MEAN, KEEL_STATISTIC_PERCENTILE } keel_statistic;

typedef struct keel_target {
    const char *text;
    keel_statistic statistic;
    int32_t subject;  /* an outcome or a metric */
    double fraction;  /* of a percentile */
    double low, high; /* it is met between these; one may be infinite */
    double tolerance; /* half of that width or, without one, what counts as comfortably inside */
} keel_target;

/* `text` must outlast the target. */
keel_status keel_target_parse(keel_target *target, const char *text, const keel_study *study, keel_error *error);

keel_estimate keel_target_measure(const keel_target *target, const keel_results *results, int32_t point);

/* How many tolerances `value` is from the ideal: 1 or less meets the target. Large, but finite, for NaN. */
double keel_target_miss(const keel_target *target, double value);

/* True if the estimate meets the target and has nowhere to stray to: a rate of 0 or 1, or an interval with no width. */
bool keel_target_is_settled(const keel_target *target, keel_estimate estimate);

#endif
