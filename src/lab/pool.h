/* Plays runs in worker processes, so that they use every core and a crash costs one run. */
#ifndef KEEL_LAB_POOL_H
#define KEEL_LAB_POOL_H

#include "lab/run.h"

enum { KEEL_POOL_MAX_WORKERS = 256 };

typedef struct keel_batch {
    keel_session *session; /* each worker plays its own copy */
    const keel_study *study;
    const char *level;
    int64_t first_job, end_job;
    int32_t workers;
    const char *activity; /* for the progress bar */

    /* Each point's value for each of these tunables, point after point. */
    const keel_tunable_entry *const *tunables;
    int32_t tunable_count;
    const double *values;

    void *user;
    /* Called in order of job, whatever order they end in. False stops the batch. */
    bool (*finished)(void *user, const keel_run *run);
} keel_batch;

/* Fails if a level does not load. Once keel_interrupt_seen, it hands over the runs that had finished, and sets
 * `*interrupted` unless that was all of them. */
keel_status keel_pool_run(const keel_batch *batch, bool *interrupted, keel_error *error);

int32_t keel_pool_cores(void);

#endif
