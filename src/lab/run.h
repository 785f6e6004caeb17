/* One run under the autopilot, and how it is printed. */
#ifndef KEEL_LAB_RUN_H
#define KEEL_LAB_RUN_H

#include "keel/session.h"

#include <stdio.h>

/* Game time after which a run counts as never finishing. */
enum { KEEL_RUN_LIMIT_SECONDS = 30 * 60 };

typedef struct keel_run {
    uint32_t seed, ticks;
    uint64_t hash;
    bool decided;
    keel_result result;
} keel_run;

/* The session's run as it stands. */
keel_run keel_run_of(keel_session *session);

/* True once it is decided or out of time. */
bool keel_run_is_over(keel_session *session, const keel_game *game);

/* One of the game's outcomes, or "timeout". */
const char *keel_run_outcome(const keel_run *run, const keel_game *game);

void keel_run_print(FILE *out, const keel_run *run, const keel_game *game);
void keel_run_print_json(FILE *out, const keel_run *run, const keel_game *game);

#endif
