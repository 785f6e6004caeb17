/* The parts of a pack that only its reader and its writer see. */
#ifndef KEEL_RUNTIME_PACK_FORMAT_H
#define KEEL_RUNTIME_PACK_FORMAT_H

#include "keel/pack.h"

#define KEEL_PACK_MAGIC "KEELPACK"

/* These follow the header, in order of name and then of kind. Then comes each name with its asset. */
typedef struct keel_pack_entry {
    uint32_t name; /* the offset, from the start of the pack, of a string that ends with a zero */
    uint32_t kind;
    uint32_t offset, size;
} keel_pack_entry;

/* The order of entries, as strcmp gives it. */
int keel_pack_compare(keel_asset a, keel_asset b);

/* What `checksum` should hold, as a little-endian number. */
uint64_t keel_pack_checksum(const keel_pack *pack);

#endif
