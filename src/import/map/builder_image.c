#include "import/map/builder.h"

#include "import/map/base64.h"
#include "import/picture.h"
#include "import/source.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "keel/image.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 64 };

/* The base64 of an image that the map holds itself, or NULL. */
static const char *find_embedded(const json_t *node, const char *reference)
{
    const char *comma = strncmp(reference, "data:", 5) == 0 ? strchr(reference, ',') : NULL;
    return comma ? comma + 1 : json_string_value(json_object_get(node, "data"));
}

static keel_status decode_embedded(const keel_map_builder *builder, const char *text, keel_picture *picture,
                                   keel_error *error)
{
    size_t size;
    uint8_t *bytes = malloc(keel_base64_room(text));
    if (!bytes) {
        return keel_fail_memory(error);
    }
    keel_status status = keel_base64_decode(text, bytes, &size)
                             ? keel_picture_decode(builder->importer, builder->path, bytes, size, picture, error)
                             : keel_fail(error, KEEL_MALFORMED, "the embedded image is damaged; save it as a file");
    free(bytes);
    return status;
}

/* From `embedded` if there is that, and else from `path`. */
static keel_image *decode(const keel_map_builder *builder, const char *path, const char *embedded, keel_color key,
                          keel_error *error)
{
    keel_picture picture = {0};
    keel_status status = embedded ? decode_embedded(builder, embedded, &picture, error)
                                  : keel_picture_load(builder->importer, path, &picture, error);
    if (status != KEEL_OK) {
        keel_picture_free(&picture);
        return NULL;
    }
    if (key) {
        keel_picture_key_out(&picture, key);
    }
    keel_image *image =
        keel_picture_to_image(builder->importer, embedded ? builder->path : path, &picture, NULL, error);
    keel_picture_free(&picture);
    return image;
}

/* Writes a word that is the same for the same pixels. */
static void identify(const char *path, const char *text, keel_color key, char name[static NAME_SIZE])
{
    char identity[KEEL_IDENTITY_SIZE];
    if (path) {
        keel_path_identity(path, identity);
    } else {
        keel_format(identity, sizeof identity, "%llx", (unsigned long long)keel_hash(text, strlen(text), 0));
    }
    keel_format(name, NAME_SIZE, "%x %s", (unsigned)key, identity);
}

static void report(keel_map_builder *builder, const json_t *node, const keel_error *cause)
{
    if (builder->importer && builder->importer->images_optional && cause->status != KEEL_LIMIT) {
        keel_import_warn(builder->importer, builder->path, keel_json_line(node), "%s", cause->message);
    } else {
        keel_builder_fail(builder, node, cause->status, "%s", cause->message);
    }
}

/* The image's place in `decoded`. Each file is decoded, or reported, once. */
static int32_t find_place(keel_map_builder *builder, const json_t *node, const char *reference, keel_color key)
{
    keel_error cause = {0};
    const char *embedded = find_embedded(node, reference);
    char *path = embedded ? NULL : keel_import_resolve(builder->importer, builder->path, reference, &cause);
    char name[NAME_SIZE];
    identify(path, embedded ? embedded : reference, key, name);
    const json_t *known = json_object_get(builder->decoded_places, name);
    int32_t place = (int32_t)json_integer_value(known);
    if (!known) {
        keel_image *image = path || embedded ? decode(builder, path, embedded, key, &cause) : NULL;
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
        keel_builder_note(builder, builder->decoded_places, name, place);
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
    keel_builder_note(builder, tables->image_indices, name, index);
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
