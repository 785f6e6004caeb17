/* One run under the autopilot. */
#ifndef KEEL_LAB_RUN_H
#define KEEL_LAB_RUN_H

#include "keel/session.h"
#include "lab/study.h"

#include <stdio.h>

/* Game time after which a run counts as never finishing, unless --max-ticks says otherwise. */
enum { KEEL_RUN_LIMIT_SECONDS = 30 * 60 };

/* Later events of a run are left off the heat maps. */
enum { KEEL_RUN_MAX_PLACES = 2048 };

typedef struct keel_place {
    int32_t event; /* among the study's */
    keel_cell position;
} keel_place;

typedef struct keel_run {
    int64_t job;
    uint64_t hash;
    uint32_t ticks;
    int32_t outcome;                 /* among the study's */
    int32_t signal;                  /* that ended a crashed run, or 0 */
    float metrics[KEEL_MAX_METRICS]; /* NaN where there is none */
    int32_t place_count;
    keel_place places[KEEL_RUN_MAX_PLACES];
} keel_run;

/* A run with no result, as a crash leaves it. */
void keel_run_begin(keel_run *run, const keel_study *study, int64_t job);

/* Notes where the last tick's events happened. Then, if the session is decided or out of time, fills in the rest and
 * returns true. */
bool keel_run_follow(keel_run *run, const keel_study *study, keel_session *session);

/* For a person; as one line of JSON; as a row of CSV, or its header if `run` is NULL. */
void keel_run_print(FILE *out, const keel_run *run, const keel_study *study);
void keel_run_print_json(FILE *out, const keel_run *run, const keel_study *study);
void keel_run_print_csv(FILE *out, const keel_run *run, const keel_study *study);

/* Reads what keel_run_print_json wrote. */
keel_status keel_run_read_json(keel_run *run, const keel_study *study, json_t *line, keel_error *error);

#endif
