/* A progress bar with the time left, on standard error, and only if that is a terminal. */
#ifndef KEEL_LAB_PROGRESS_H
#define KEEL_LAB_PROGRESS_H

#include "keel/common.h"

typedef struct keel_progress {
    const char *activity; /* NULL shows nothing */
    int64_t total;
    double began, last_shown;
} keel_progress;

keel_progress keel_progress_begin(const char *activity, int64_t total);
void keel_progress_show(keel_progress *progress, int64_t done);

/* Wipes the bar. */
void keel_progress_end(const keel_progress *progress);

#endif
