/* Bytes that grow. Start with {0}, add without checking, and look at `failed` once at the end. */
#ifndef KEEL_IMPORT_BUFFER_H
#define KEEL_IMPORT_BUFFER_H

#include "keel/status.h"

/* Offsets within a block must fit an int32_t. */
enum { KEEL_BUFFER_LIMIT = 1 << 30 };

typedef struct keel_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; /* memory ran out or the limit was passed; nothing more is added */
} keel_buffer;

/* Adds `size` zeros and returns them, or NULL. The pointer lasts until the next addition. */
void *keel_buffer_grow(keel_buffer *buffer, size_t size);
void keel_buffer_add(keel_buffer *buffer, const void *bytes, size_t size);
/* Without its terminator. */
void keel_buffer_add_text(keel_buffer *buffer, const char *text);
/* Adds zeros up to a multiple of 4. */
void keel_buffer_align(keel_buffer *buffer);

/* Hands over the bytes, followed by a zero, and empties the buffer. If it had failed, gives NULL and an error. */
void *keel_buffer_take(keel_buffer *buffer, keel_error *error);
void keel_buffer_free(keel_buffer *buffer);

/* The error for a failed buffer or allocation. */
keel_status keel_fail_memory(keel_error *error);

#endif
