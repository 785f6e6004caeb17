/* Searches for values of some tunables that meet some targets, preferring small changes. */
#ifndef KEEL_LAB_TUNER_H
#define KEEL_LAB_TUNER_H

#include "lab/pool.h"
#include "lab/search.h"
#include "lab/target.h"

enum { KEEL_TUNER_MAX_TARGETS = 16 };

typedef struct keel_varied {
    double start, min, max;
    double scale; /* a change of this much counts as large */
} keel_varied;

typedef struct keel_tuner {
    keel_batch batch; /* its study's seeds are kept for confirming; its tunables are the ones to vary */
    keel_varied varied[KEEL_SEARCH_MAX_DIMENSIONS];
    keel_target targets[KEEL_TUNER_MAX_TARGETS];
    int32_t target_count;
    int64_t trial_runs; /* for each candidate */
    int32_t generations;
} keel_tuner;

typedef struct keel_trial {
    keel_search_point values;
    keel_estimate estimates[KEEL_TUNER_MAX_TARGETS];
    uint32_t first_seed; /* of the runs that those are from */
    double worst_miss, loss;
    int64_t unfinished; /* runs that timed out or crashed */
} keel_trial;

typedef struct keel_tuning_outcome {
    keel_trial before, after; /* on the study's own seeds, which the search never saw */
    int64_t runs;             /* that the search took */
    int32_t generations;
    bool interrupted;
    int64_t crashes;
    uint32_t crashed_seed; /* of the first, with the values that it had */
    keel_search_point crashed_values;
} keel_tuning_outcome;

keel_status keel_tuner_run(const keel_tuner *tuner, keel_tuning_outcome *outcome, keel_error *error);

#endif
