/* The records of a replay, written and read in one place. docs/formats.md describes the format. */
#ifndef KEEL_RUNTIME_REPLAY_FORMAT_H
#define KEEL_RUNTIME_REPLAY_FORMAT_H

#include "keel/replay.h"

#define KEEL_REPLAY_MAGIC "KEELPLAY"

enum {
    KEEL_REPLAY_VERSION = 1,
    KEEL_REPLAY_VERSION_AT = 8,
    KEEL_REPLAY_SIZE_AT = 12,
    KEEL_REPLAY_CHECKSUM_AT = 16,
    KEEL_REPLAY_HEADER_SIZE = 24,
    KEEL_REPLAY_LONGEST_RUN = 255
};

typedef enum keel_record_kind {
    KEEL_RECORD_GAME = 'G',    /* name, number: rules */
    KEEL_RECORD_FOLDER = 'F',  /* number: size, block: a path and its zero */
    KEEL_RECORD_TUNABLE = 'V', /* name, text: value */
    KEEL_RECORD_LEVEL = 'L',   /* name, number: size, block */
    KEEL_RECORD_START = 'S',   /* name: level, number: seed */
    KEEL_RECORD_INPUT = 'I',   /* input */
    KEEL_RECORD_TICKS = 'T',   /* number: count */
    KEEL_RECORD_COMMAND = 'C', /* name, number: the argument's bits */
    KEEL_RECORD_HASH = 'H',    /* hash */
    KEEL_RECORD_METRIC = 'M',  /* name, text: value */
    KEEL_RECORD_END = 'E'      /* name: outcome, number: ticks */
} keel_record_kind;

typedef struct keel_record {
    keel_record_kind kind;
    const char *name, *text;
    uint32_t number;
    uint64_t hash;
    const void *block;
    const keel_input *input;
} keel_record;

typedef struct keel_record_writer {
    uint8_t *bytes;
    size_t capacity, size;
    keel_input input; /* the last one written; only changes are stored */
    bool overflowed;
} keel_record_writer;

void keel_record_write(keel_record_writer *writer, keel_record record);

/* Reads the record at the cursor and steps past it, following any change of input. False if it is malformed. */
bool keel_record_read(const uint8_t *bytes, size_t size, keel_replay_cursor *cursor, keel_record *record);

/* The name of the session's outcome, or "" while undecided. */
const char *keel_replay_outcome(keel_session *session, keel_result *result);

/* What every host says of a replay that `session` has just verified. */
void keel_replay_summarize(const keel_replay *replay, const keel_session *session, char *text, size_t size);

#endif
