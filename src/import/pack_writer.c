#include "import/pack_writer.h"

#include "base/bytes.h"
#include "runtime/pack_format.h"

#include <stdlib.h>
#include <string.h>

typedef struct item {
    char *path, *name;
    keel_asset_kind kind;
    uint8_t *block;
} item;

static keel_asset asset_of(const item *from)
{
    return (keel_asset){from->name, from->kind, from->block, keel_load_u32(from->block)};
}

static void free_item(item *freed)
{
    free(freed->path);
    free(freed->name);
    free(freed->block);
}

keel_status keel_pack_writer_add(keel_pack_writer *writer, const char *path, const char *name, keel_asset_kind kind,
                                 void *block, keel_error *error)
{
    item added = {strdup(path), strdup(name), kind, block};
    writer->size += keel_load_u32(block);
    bool fits = added.path && added.name && writer->size <= KEEL_BUFFER_LIMIT;
    item *slot = fits ? keel_buffer_grow(&writer->items, sizeof added) : NULL;
    if (!slot) {
        free_item(&added);
        if (writer->size > KEEL_BUFFER_LIMIT) {
            keel_fail(error, KEEL_LIMIT, "the pack grows past the limit of %d MiB; split it", KEEL_BUFFER_LIMIT >> 20);
        } else {
            keel_fail_memory(error);
        }
        keel_error_locate(error, path, 0);
        return KEEL_LIMIT;
    }
    *slot = added;
    return KEEL_OK;
}

static int compare_items(const void *first, const void *second)
{
    const item *a = first, *b = second;
    int order = keel_pack_compare(asset_of(a), asset_of(b));
    return order ? order : strcmp(a->path, b->path);
}

static void store(keel_buffer *bytes, size_t index, keel_asset asset)
{
    keel_pack_entry entry = {.name = (uint32_t)bytes->size, .kind = asset.kind, .size = (uint32_t)asset.size};
    keel_buffer_add(bytes, asset.name, strlen(asset.name) + 1);
    keel_buffer_align(bytes);
    entry.offset = (uint32_t)bytes->size;
    keel_buffer_add(bytes, asset.bytes, asset.size);
    keel_buffer_align(bytes);
    if (!bytes->failed) {
        memcpy(bytes->bytes + sizeof(keel_pack) + index * sizeof entry, &entry, sizeof entry);
    }
}

keel_pack *keel_pack_writer_finish(keel_pack_writer *writer, keel_error *error)
{
    item *items = (void *)writer->items.bytes;
    size_t count = writer->items.size / sizeof *items;
    if (count > 0) {
        qsort(items, count, sizeof *items, compare_items);
    }
    for (size_t i = 1; i < count; i++) {
        if (keel_pack_compare(asset_of(&items[i - 1]), asset_of(&items[i])) == 0) {
            keel_fail(error, KEEL_INVALID, "the %s \"%.100s\" also comes from %.200s; rename or remove one of them",
                      keel_asset_kind_name(items[i].kind), items[i].name, items[i - 1].path);
            keel_error_locate(error, items[i].path, 0);
            return NULL;
        }
    }
    keel_buffer bytes = {0};
    keel_buffer_grow(&bytes, sizeof(keel_pack) + count * sizeof(keel_pack_entry));
    for (size_t i = 0; i < count; i++) {
        store(&bytes, i, asset_of(&items[i]));
    }
    keel_pack header = {.version = KEEL_PACK_VERSION, .size = (uint32_t)bytes.size, .count = (int32_t)count};
    keel_pack *pack = keel_buffer_take(&bytes, error);
    if (pack) {
        *pack = header;
        memcpy(pack->magic, KEEL_PACK_MAGIC, sizeof pack->magic);
        keel_store_u64(pack->checksum, keel_pack_checksum(pack));
    }
    return pack;
}

void keel_pack_writer_free(keel_pack_writer *writer)
{
    item *items = (void *)writer->items.bytes;
    for (size_t i = 0; i < writer->items.size / sizeof *items; i++) {
        free_item(&items[i]);
    }
    keel_buffer_free(&writer->items);
}
