/* Reads back what `sim --json` wrote, from any number of files in any order. Start zeroed. */
#ifndef KEEL_LAB_MERGE_H
#define KEEL_LAB_MERGE_H

#include "lab/results.h"

typedef struct keel_merge {
    keel_study study;
    keel_results results;
    const char *first_file; /* whose settings the rest must share */
    uint8_t *repeated;      /* for each job */
} keel_merge;

/* "-" is standard input. KEEL_MISMATCH for runs made under other settings. */
keel_status keel_merge_file(keel_merge *merge, const char *path, keel_error *error);

/* Lists the missing and the repeated seeds, and returns whether there were any. */
bool keel_merge_print_faults(const keel_merge *merge, const char *program, FILE *out);

void keel_merge_free(keel_merge *merge);

#endif
