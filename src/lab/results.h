/* The outcome and metrics of every run of a study, and the statistics of them. Each run has its own slot, so nothing
 * here depends on the order in which runs arrive. */
#ifndef KEEL_LAB_RESULTS_H
#define KEEL_LAB_RESULTS_H

#include "lab/heat.h"
#include "lab/run.h"
#include "lab/statistics.h"

/* In place of a point: all of them together. */
enum { KEEL_ALL_POINTS = -1 };

typedef struct keel_results {
    const keel_study *study;
    int64_t count;
    uint8_t *outcomes; /* for each job: 0 if it has not been run, else its outcome plus one */
    float *metrics;
    float *sample;
    keel_heat *heat; /* for each of the study's events */
} keel_results;

/* Free them whether or not this succeeds. */
keel_status keel_results_init(keel_results *results, const keel_study *study, keel_error *error);
void keel_results_free(keel_results *results);

/* False, adding nothing, if that job is already there. */
bool keel_results_add(keel_results *results, const keel_run *run);

/* -1 and NaN for a job that has not been run. */
int32_t keel_results_outcome(const keel_results *results, int64_t job);
float keel_results_metric(const keel_results *results, int64_t job, int32_t metric);

/* How many runs had the outcome, or how many there were if it is -1. */
int64_t keel_results_tally(const keel_results *results, int32_t point, int32_t outcome);
keel_estimate keel_results_rate(const keel_results *results, int32_t point, int32_t outcome);

/* From the first point's rate to this one's, over the seeds that both have. */
keel_estimate keel_results_change(const keel_results *results, int32_t point, int32_t outcome);

/* The metric's values, sorted, from the runs that have one. Valid until the next call here. */
const float *keel_results_sample(const keel_results *results, int32_t point, int32_t metric, int64_t *count);
keel_estimate keel_results_mean(const keel_results *results, int32_t point, int32_t metric);

#endif
