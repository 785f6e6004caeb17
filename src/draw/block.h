/* The first check on every asset block. */
#ifndef KEEL_DRAW_BLOCK_H
#define KEEL_DRAW_BLOCK_H

#include "base/bytes.h"
#include "keel/status.h"

static inline bool keel_block_fits(const void *memory, size_t size, size_t needed)
{
    return memory && (uintptr_t)memory % 4 == 0 && needed > 0 && size >= needed;
}

/* Reports a fault in a block of this `kind`, and returns NULL. */
static inline const void *keel_block_refuse(keel_error *error, const char *kind, const char *fault)
{
    keel_fail(error, KEEL_MALFORMED, "damaged %s: %s; import or pack it again", kind, fault);
    return NULL;
}

/* `bytes`, if they are aligned and hold a header and all that it claims; otherwise NULL. */
static inline const void *keel_block_open(const void *bytes, size_t size, size_t header_size, const char *kind,
                                          keel_error *error)
{
    if (!keel_block_fits(bytes, size, header_size) || keel_load_u32(bytes) > size ||
        keel_load_u32(bytes) < header_size) {
        return keel_block_refuse(error, kind, "it is cut short, or not aligned to four bytes");
    }
    return bytes;
}

static inline bool keel_within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

#endif
