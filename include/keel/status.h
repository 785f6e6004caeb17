/* How Keel reports failure: a status to branch on, and a sentence for a person.
 *
 *     keel_error error;
 *     if (keel_tunables_set(&tunables, "grip", "99", &error) != KEEL_OK) {
 *         puts(error.message);
 *     } */
#ifndef KEEL_STATUS_H
#define KEEL_STATUS_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

typedef enum keel_status {
    KEEL_OK,
    KEEL_INVALID,     /* an argument makes no sense */
    KEEL_RANGE,       /* a value lies outside its range */
    KEEL_FULL,        /* a pool or buffer has no room */
    KEEL_NOT_FOUND,   /* no such name, handle or file */
    KEEL_MALFORMED,   /* data is truncated, corrupt or breaks its format */
    KEEL_UNSUPPORTED, /* data is of a newer version, or uses a feature that Keel lacks */
    KEEL_LIMIT,       /* data is past a stated limit */
    KEEL_IO,          /* the host could not read or write */
    KEEL_MISMATCH     /* a check failed */
} keel_status;

typedef struct keel_error {
    keel_status status;
    char message[508]; /* "FILE:LINE: cause; mend", as far as each is known */
} keel_error;

/* A few words, such as "out of range". */
const char *keel_status_name(keel_status status);

/* Fills `error` and returns `status`. The format is keel_format's. */
keel_status keel_fail(keel_error *error, keel_status status, const char *format, ...) KEEL_PRINTF(3);

/* Adds to the end of the message. */
void keel_error_append(keel_error *error, const char *format, ...) KEEL_PRINTF(2);

/* Puts "FILE:LINE: " before the message, or "FILE: " if `line` is 0. */
void keel_error_locate(keel_error *error, const char *file, int32_t line);

KEEL_END_DECLS

#endif
