/* Walks a binary file. It reads zeros once it has run out, so that a run of reads needs one check. */
#ifndef KEEL_IMPORT_CURSOR_H
#define KEEL_IMPORT_CURSOR_H

#include "keel/common.h"

typedef struct keel_cursor {
    const uint8_t *bytes;
    size_t size; /* that are left */
    bool ran_out;
} keel_cursor;

/* Steps over `size` bytes, and returns them. */
static inline keel_cursor keel_cursor_take(keel_cursor *from, size_t size)
{
    from->ran_out = from->ran_out || size > from->size;
    keel_cursor part = {from->bytes, from->ran_out ? 0 : size, from->ran_out};
    from->bytes += part.size;
    from->size -= part.size;
    return part;
}

/* Up to four bytes, little-endian. */
static inline uint32_t keel_cursor_number(keel_cursor *from, size_t size)
{
    keel_cursor part = keel_cursor_take(from, size);
    uint32_t value = 0;
    while (part.size > 0) {
        value = value << 8 | part.bytes[--part.size];
    }
    return value;
}

static inline uint32_t keel_cursor_big_endian(keel_cursor *from, size_t size)
{
    return __builtin_bswap32(keel_cursor_number(from, size)) >> 8 * (4 - size);
}

static inline int32_t keel_cursor_byte(keel_cursor *from)
{
    return (int32_t)keel_cursor_number(from, 1);
}

static inline int32_t keel_cursor_word(keel_cursor *from)
{
    return (int32_t)keel_cursor_number(from, 2);
}

#endif
