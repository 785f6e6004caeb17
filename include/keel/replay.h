/* Reads a recorded run and plays it back. keel/timeline.h records one; docs/formats.md gives the format.
 *
 *     keel_replay replay;
 *     keel_replay_open(&replay, bytes, size, &error);
 *     keel_replay_verify(&replay, session, &error); */
#ifndef KEEL_REPLAY_H
#define KEEL_REPLAY_H

#include "keel/session.h"

KEEL_BEGIN_DECLS

enum { KEEL_REPLAY_NAME_SIZE = 64 };

/* Private. */
typedef struct keel_replay_cursor {
    size_t offset;
    uint32_t repeats; /* ticks still to run with `input` */
    keel_input input;
} keel_replay_cursor;

typedef struct keel_replay {
    const uint8_t *bytes;
    size_t size;
    bool intact; /* its checksum holds */

    char game[KEEL_REPLAY_NAME_SIZE];
    uint32_t rules;
    char level[KEEL_LEVEL_NAME_SIZE];
    uint32_t seed;
    uint32_t ticks;
    char outcome[KEEL_REPLAY_NAME_SIZE]; /* empty if the run was not decided */
    const char *folder;                  /* where a game in Lua was when this was recorded, or NULL */

    /* Playback */
    keel_replay_cursor cursor; /* private */
    bool ended;
    bool differs;         /* some hash, or the result, was not the recorded one */
    uint32_t differs_at;  /* the first checked tick where it was not */
    uint32_t agrees_till; /* the last checked tick before that */
} keel_replay;

/* Checks the whole of `bytes`, which must be 4-byte aligned and outlast the replay. A replay that is well formed but
 * fails its checksum opens, so that verifying can tell where it was changed; refuse it for any other use. */
keel_status keel_replay_open(keel_replay *replay, const void *bytes, size_t size, keel_error *error);

/* Starts `session` as the recording did. From here on its tunables and levels are the replay's. */
keel_status keel_replay_start(keel_replay *replay, keel_session *session, keel_error *error);

/* Runs the next tick, or sets `ended` if there is none. A difference is noted, and is no failure. */
keel_status keel_replay_tick(keel_replay *replay, keel_session *session, keel_error *error);

/* Plays it from start to end. KEEL_MISMATCH, naming the tick, if it differs, if it was recorded under other rules,
 * or if it is not intact. */
keel_status keel_replay_verify(keel_replay *replay, keel_session *session, keel_error *error);

KEEL_END_DECLS

#endif
