/* Runs a session while keeping its past: as a replay to save, and as snapshots to rewind to.
 *
 *     keel_timeline_start(timeline, &(keel_start){.seed = 7}, &error);
 *     keel_timeline_tick(timeline, &input, &error);
 *     keel_timeline_rewind(timeline, 60, &error);
 *     const void *replay = keel_timeline_replay(timeline, &size, &error);
 *
 * Tunables may be changed between ticks by any means; the timeline notices. */
#ifndef KEEL_TIMELINE_H
#define KEEL_TIMELINE_H

#include "keel/session.h"

KEEL_BEGIN_DECLS

typedef struct keel_timeline keel_timeline;

typedef struct keel_timeline_desc {
    keel_session *session;
    size_t recording_size; /* bytes for the levels visited, and about 7 a tick of analogue play */
    size_t history_size;   /* bytes for snapshots; 0 for no rewinding */
} keel_timeline_desc;

/* 0 unless `recording_size` is from 24 bytes to under 1 GiB. */
size_t keel_timeline_size(const keel_timeline_desc *desc);
/* NULL if `desc` is invalid or has no session, or the memory is missing or too small. */
keel_timeline *keel_timeline_init(void *memory, size_t size, const keel_timeline_desc *desc);

/* As the session's calls of the same names, but recorded. */
keel_status keel_timeline_start(keel_timeline *timeline, const keel_start *start, keel_error *error);
keel_status keel_timeline_tick(keel_timeline *timeline, const keel_input *input, keel_error *error);
keel_status keel_timeline_command(keel_timeline *timeline, const char *name, float argument, keel_error *error);

/* How many ticks back a rewind can go. Snapshots are spaced to reach at least 30 seconds, but never more than a second
 * apart, so a small history reaches less far. */
uint32_t keel_timeline_reach(const keel_timeline *timeline);

/* Goes back `ticks`, or as far as it can, and forgets what came after. Tunables keep their present values, so that a
 * moment can be tried again under new ones. */
keel_status keel_timeline_rewind(keel_timeline *timeline, uint32_t ticks, keel_error *error);

/* The run so far as a replay file, valid until the next call here. NULL if it did not fit. */
const void *keel_timeline_replay(keel_timeline *timeline, size_t *size, keel_error *error);

KEEL_END_DECLS

#endif
