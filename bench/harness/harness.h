/* What the harness's own files share. */
#ifndef KEEL_BENCH_HARNESS_H
#define KEEL_BENCH_HARNESS_H

#include "bench.h"

enum { BENCH_FAILED = 1, BENCH_USAGE = 2, BENCH_SKIPPED = 77 };

/* Starts the run that callgrind watches: `keel_bench --counted NAME`. */
#define BENCH_COUNTED_OPTION "--counted"

/* What this process was started to do. */
typedef struct bench_job {
    const char *program, *row;
    bool counted;
} bench_job;

extern bench_job bench_this_job;

/* Runs a script as rows.h describes. */
bench_result bench_script(const char *path);

#endif
