#include "import/map/builder.h"

#include "import/picture.h"
#include "import/source.h"
#include "keel/format.h"
#include "keel/image.h"

#include <stdlib.h>
#include <string.h>

static keel_image *decode(const keel_importer *importer, const char *path, keel_color key, keel_error *error)
{
    keel_picture picture;
    if (keel_picture_load(importer, path, &picture, error) != KEEL_OK) {
        return NULL;
    }
    if (key) {
        keel_picture_key_out(&picture, key);
    }
    keel_image_desc desc = {.pixels = picture.colors, .width = picture.width, .height = picture.height};
    size_t size = keel_image_size(&desc);
    keel_image *image = malloc(size);
    if (image) {
        keel_image_init(image, size, &desc);
    } else {
        keel_fail_memory(error);
    }
    keel_picture_free(&picture);
    return image;
}

static void report(keel_map_builder *builder, const json_t *node, const keel_error *cause)
{
    if (builder->importer && builder->importer->images_optional) {
        keel_import_warn(builder->importer, builder->path, keel_json_line(node), "%s", cause->message);
    } else {
        keel_builder_fail(builder, node, cause->status, "%s", cause->message);
    }
}

/* The image's place in `decoded`. Each file is decoded, or reported, once. */
static int32_t find_place(keel_map_builder *builder, const json_t *node, const char *reference, keel_color key)
{
    keel_error cause = {0};
    char *path = keel_import_resolve(builder->importer, builder->path, reference, &cause);
    char identity[KEEL_IDENTITY_SIZE], name[256];
    if (path) {
        keel_path_identity(path, identity);
    }
    keel_format(name, sizeof name, "%x %s", (unsigned)key, path ? identity : reference);
    const json_t *known = json_object_get(builder->decoded_places, name);
    int32_t place = (int32_t)json_integer_value(known);
    if (!known) {
        keel_image *image = path ? decode(builder->importer, path, key, &cause) : NULL;
        if (!image) {
            report(builder, node, &cause);
        }
        builder->decoded_size += image ? image->size : 0;
        if (builder->decoded_size > KEEL_BUFFER_LIMIT) {
            keel_builder_fail(builder, node, KEEL_LIMIT, "the images are past the limit of %d MiB in all, decoded",
                              KEEL_BUFFER_LIMIT >> 20);
        }
        place = keel_builder_ok(builder) ? keel_builder_add(builder, &builder->decoded, &image, sizeof(void *)) : -1;
        if (place < 0) {
            free(image);
        }
        json_object_set_new_nocheck(builder->decoded_places, name, json_integer(place));
    }
    free(path);
    return place;
}

int32_t keel_builder_image(keel_map_builder *builder, const json_t *node, const char *reference, keel_color key,
                           keel_cell *size)
{
    keel_map_tables *tables = &builder->tables;
    builder->decoded_places = builder->decoded_places ? builder->decoded_places : json_object();
    tables->image_indices = tables->image_indices ? tables->image_indices : json_object();
    int32_t place = keel_builder_ok(builder) ? find_place(builder, node, reference, key) : -1;
    const keel_image *image = place >= 0 ? KEEL_TABLE_ENTRIES(builder->decoded, keel_image *)[place] : NULL;
    if (!image) {
        return -1;
    }
    *size = (keel_cell){image->width, image->height};
    char name[16];
    keel_format(name, sizeof name, "%d", (int)place);
    const json_t *known = json_object_get(tables->image_indices, name);
    if (known) {
        return (int32_t)json_integer_value(known);
    }
    int32_t index = keel_builder_add(builder, &tables->images, &place, sizeof place);
    json_object_set_new(tables->image_indices, name, json_integer(index));
    return index;
}

void keel_builder_store_images(keel_map_builder *builder, keel_buffer *block, keel_map_table *table)
{
    *table = (keel_map_table){(uint32_t)block->size, KEEL_TABLE_COUNT(builder->tables.images, int32_t)};
    keel_buffer_grow(block, (size_t)table->count * sizeof(keel_map_blob));
    for (int32_t i = 0; i < table->count && !block->failed; i++) {
        int32_t place = KEEL_TABLE_ENTRIES(builder->tables.images, int32_t)[i];
        const keel_image *image = KEEL_TABLE_ENTRIES(builder->decoded, keel_image *)[place];
        keel_map_blob blob = {(uint32_t)block->size, (int32_t)image->size};
        memcpy(block->bytes + table->offset + (size_t)i * sizeof blob, &blob, sizeof blob);
        keel_buffer_add(block, image, image->size);
    }
}
