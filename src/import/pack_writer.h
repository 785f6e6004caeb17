/* Gathers asset blocks into a pack. Start with {0}. */
#ifndef KEEL_IMPORT_PACK_WRITER_H
#define KEEL_IMPORT_PACK_WRITER_H

#include "import/buffer.h"
#include "keel/import.h"

typedef struct keel_pack_writer {
    keel_buffer items;
    size_t size; /* of the blocks so far */
} keel_pack_writer;

/* Takes over `block`, which is from malloc. `path` is the file that it came from. */
keel_status keel_pack_writer_add(keel_pack_writer *writer, const char *path, const char *name, keel_asset_kind kind,
                                 void *block, keel_error *error);

/* NULL if two assets of a kind share a name. */
keel_pack *keel_pack_writer_finish(keel_pack_writer *writer, keel_error *error);
void keel_pack_writer_free(keel_pack_writer *writer);

#endif
