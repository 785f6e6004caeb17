/* Gathers a map's tables while an editor's file is read. The first failure sticks and later calls give harmless
 * results, so a reader checks only where it would otherwise do much work in vain. */
#ifndef KEEL_IMPORT_MAP_BUILDER_H
#define KEEL_IMPORT_MAP_BUILDER_H

#include "import/buffer.h"
#include "import/json.h"
#include "world/map_format.h"

enum {
    KEEL_MAP_CELL_LIMIT = 1 << 26,    /* over all layers */
    KEEL_MAP_TILE_LIMIT = 1 << 20,    /* over all tilesets */
    KEEL_MAP_PROPERTY_LIMIT = 1 << 20 /* inherited ones included */
};

typedef struct keel_map_tables {
    keel_buffer layers, objects, tilesets, tiles, images, shapes, points, frames, stacked, properties, runs, cells;
    keel_buffer strings;
    keel_buffer marks;     /* a byte for each one of `strings`, zero between calls */
    json_t *text_offsets;  /* by text */
    json_t *image_indices; /* by place in `decoded` */
} keel_map_tables;

typedef struct keel_map_builder {
    const keel_importer *importer;
    const char *path; /* of the file being read now */
    keel_error error;
    keel_map map;
    keel_map_tables tables;
    json_t *classes; /* the members of each class of a Tiled project, by name; NULL without one */
    char *project_path;
    /* These outlast a map, so the levels of one project decode an image once. */
    keel_buffer decoded; /* pointers to images; NULL for one that is missing */
    json_t *decoded_places;
    size_t decoded_size;
    json_t *level_files; /* of an LDtk project, by keel_path_identity */
} keel_map_builder;

#define KEEL_TABLE_COUNT(buffer, type) ((int32_t)((buffer).size / sizeof(type)))
#define KEEL_TABLE_ENTRIES(buffer, type) ((type *)(void *)(buffer).bytes)

static inline bool keel_builder_ok(const keel_map_builder *builder)
{
    return builder->error.status == KEEL_OK;
}

/* Fails at the line of `node`, in the current file. */
void keel_builder_fail(keel_map_builder *builder, const json_t *node, keel_status status, const char *format, ...)
    KEEL_PRINTF(4);
/* Fails with an error that already has its place. */
void keel_builder_adopt(keel_map_builder *builder, const keel_error *error);
/* Fails for want of memory if `failed`. */
void keel_builder_check_memory(keel_map_builder *builder, bool failed);
/* keel_json_note, which fails the same way. */
void keel_builder_note(keel_map_builder *builder, json_t *table, const char *key, json_int_t number);
/* The path, from malloc, of a file that `node` refers to. */
char *keel_builder_resolve(keel_map_builder *builder, const json_t *node, const char *reference);

/* Adds an entry to one of the tables and gives its index, or -1 after a failure. */
int32_t keel_builder_add(keel_map_builder *builder, keel_buffer *table, const void *entry, size_t size);
keel_map_text keel_builder_text(keel_map_builder *builder, const char *text);
keel_map_source keel_builder_source(keel_map_builder *builder, const json_t *node);
/* A visible, empty tile layer on the map's grid. */
keel_map_layer keel_builder_plain_layer(const keel_map_builder *builder);
/* Whether that many more are within the limits. */
bool keel_builder_allow_cells(keel_map_builder *builder, const json_t *node, keel_region region);
bool keel_builder_allow_tiles(keel_map_builder *builder, const json_t *node, int64_t count);

/* Adds a block of empty cells, with a run for each row, and gives the cells. They last until the next call. */
uint32_t *keel_builder_add_cells(keel_map_builder *builder, const json_t *node, keel_region region);
/* Closes the runs added since `first`: puts them in reading order and widens `bounds` to hold them. */
keel_map_span keel_builder_end_runs(keel_map_builder *builder, const json_t *node, int32_t first, keel_region *bounds);
keel_region keel_region_union(keel_region a, keel_region b);

/* The index of the image in the file `reference`, or in the base64 of `node`'s "data", or -1. Pixels of the colour
 * `key`, unless it is 0, become clear. Sets `*size` only if the image loads. */
int32_t keel_builder_image(keel_map_builder *builder, const json_t *node, const char *reference, keel_color key,
                           keel_cell *size);
/* Copies the map's images to the end of `block`, and says where in `table`. */
void keel_builder_store_images(keel_map_builder *builder, keel_buffer *block, keel_map_table *table);

/* Adds a property whose value is a JSON scalar, or the text that stands for one. */
void keel_builder_add_property(keel_map_builder *builder, const json_t *node, const char *name, keel_map_type type,
                               const json_t *value);
void keel_builder_add_list(keel_map_builder *builder, const json_t *node, const char *name, size_t count);
void keel_builder_add_point(keel_map_builder *builder, const json_t *node, const char *name, keel_vec2 point);
/* The type that a JSON scalar has of itself. */
keel_map_type keel_map_type_of(const json_t *value);
/* Brackets the properties of one owner: pass the result of the first call to the second. */
int32_t keel_builder_begin_properties(const keel_map_builder *builder);
keel_map_span keel_builder_end_properties(const keel_map_builder *builder, int32_t first);
/* `own`, with those of `inherited` that it lacks. */
keel_map_span keel_builder_inherit(keel_map_builder *builder, keel_map_span own, keel_map_span inherited);

/* Gives the map as one block, or NULL after a failure, and leaves the builder ready for another. */
keel_map *keel_builder_finish(keel_map_builder *builder);
void keel_builder_free(keel_map_builder *builder);

#endif
