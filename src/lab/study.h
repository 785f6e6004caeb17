/* What a set of runs is of: the game, level, tunables, seeds and sweep. It is read from the "settings" object that
 * every line of `sim --json` carries, so a report over saved runs needs nothing else. */
#ifndef KEEL_LAB_STUDY_H
#define KEEL_LAB_STUDY_H

#include "keel/game.h"

#include <jansson.h>

enum {
    KEEL_LAB_MAX_AXES = 8,
    KEEL_LAB_MAX_STEPS = 1000, /* along one axis */
    KEEL_LAB_MAX_NAMES = 32,   /* of outcomes, and of kinds of event */
    KEEL_LAB_MAX_POINTS = 100000,
    KEEL_LAB_MAX_JOBS = 100000000
};

typedef struct keel_names {
    int32_t count;
    const char *items[KEEL_LAB_MAX_NAMES + 2];
} keel_names;

/* -1 if it is not there. */
int32_t keel_names_find(const keel_names *names, const char *name);

/* The same, and the error names the nearest `kind` of thing. */
int32_t keel_names_require(const keel_names *names, const char *kind, const char *name, keel_error *error);

/* One swept tunable. */
typedef struct keel_axis {
    const char *name;
    int32_t count;
    char (*labels)[KEEL_TUNABLE_TEXT_SIZE]; /* each value, as --set would take it */
} keel_axis;

/* The one spelling that a number has as a label. */
void keel_axis_label_number(char label[KEEL_TUNABLE_TEXT_SIZE], double number);

/* The step with that label; -1 if there is none, or for NULL. */
int32_t keel_axis_find(const keel_axis *axis, const char *label);

typedef struct keel_study {
    json_t *settings;
    const char *game, *level;
    uint32_t first_seed, tick_limit;
    int64_t runs;        /* at each point */
    keel_names outcomes; /* the game's, then "timeout" and "crashed" */
    keel_names metrics;  /* the game's, then "ticks" */
    keel_names events;
    int32_t axis_count, point_count;
    keel_axis axes[KEEL_LAB_MAX_AXES];
    int32_t *cells; /* each point's place in the whole grid, rising; the last axis moves fastest */
} keel_study;

/* Takes a reference to `settings`. Close the study whether or not this succeeds. */
keel_status keel_study_open(keel_study *study, json_t *settings, keel_error *error);
void keel_study_close(keel_study *study);

/* A job is one seed at one point. Jobs go seed by seed, so stopping early leaves every point the same seeds. */
int64_t keel_study_jobs(const keel_study *study);
uint32_t keel_study_seed(const keel_study *study, int64_t job);
int32_t keel_study_point(const keel_study *study, int64_t job);

int32_t keel_study_timeout(const keel_study *study);
int32_t keel_study_crashed(const keel_study *study);

/* Which of the axis's values the point has, and that value. */
int32_t keel_study_step(const keel_study *study, int32_t point, int32_t axis);
const char *keel_study_label(const keel_study *study, int32_t point, int32_t axis);

/* The point with these steps along the axes; -1 if --where left it out. */
int32_t keel_study_find_point(const keel_study *study, const int32_t *steps);

/* "a=1 b=2", or "" without a sweep. */
void keel_study_name_point(const keel_study *study, int32_t point, char *buffer, size_t size);

#endif
