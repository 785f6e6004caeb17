/* From a launch and the lab's options to a study, and a batch that plays all of it. */
#ifndef KEEL_CLI_STUDY_OPTIONS_H
#define KEEL_CLI_STUDY_OPTIONS_H

#include "cli/launch.h"
#include "lab/pool.h"

/* clang-format off */
#define KEEL_STUDY_OPTIONS \
    {"jobs", "N", "Runs to play at once (default: one for each core)"}, \
    {"max-ticks", "N", "End a run as a timeout after this many (default: 30 minutes of play)"}
/* clang-format on */

/* Returns an exit status. Close the study either way. */
int keel_cli_open_study(keel_launch *launch, int64_t runs, keel_study *study, keel_batch *batch);

/* Tells one version of a level or a pack from another. */
void keel_cli_fingerprint(char text[17], const void *bytes, size_t size);

#endif
