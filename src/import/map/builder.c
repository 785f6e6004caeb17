#include "import/map/builder.h"

#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

void keel_builder_fail(keel_map_builder *builder, const json_t *node, keel_status status, const char *format, ...)
{
    if (keel_builder_ok(builder)) {
        va_list arguments;
        va_start(arguments, format);
        builder->error.status = status;
        keel_format_list(builder->error.message, sizeof builder->error.message, format, arguments);
        va_end(arguments);
        keel_error_locate(&builder->error, builder->path, keel_json_line(node));
    }
}

void keel_builder_adopt(keel_map_builder *builder, const keel_error *error)
{
    if (keel_builder_ok(builder)) {
        builder->error = *error;
    }
}

void keel_builder_check_memory(keel_map_builder *builder, bool failed)
{
    if (failed && keel_builder_ok(builder)) {
        keel_fail_memory(&builder->error);
        keel_error_locate(&builder->error, builder->path, 0);
    }
}

void keel_builder_note(keel_map_builder *builder, json_t *table, const char *key, json_int_t number)
{
    keel_builder_check_memory(builder, !keel_json_note(table, key, number));
}

char *keel_builder_resolve(keel_map_builder *builder, const json_t *node, const char *reference)
{
    if (!keel_builder_ok(builder)) {
        return NULL;
    }
    char *path = keel_import_resolve(builder->importer, builder->path, reference, &builder->error);
    if (!path) {
        keel_error_locate(&builder->error, builder->path, keel_json_line(node));
    }
    return path;
}

int32_t keel_builder_add(keel_map_builder *builder, keel_buffer *table, const void *entry, size_t size)
{
    keel_buffer_add(table, entry, size);
    keel_builder_check_memory(builder, table->failed);
    return keel_builder_ok(builder) ? (int32_t)(table->size / size) - 1 : -1;
}

keel_map_text keel_builder_text(keel_map_builder *builder, const char *text)
{
    keel_map_tables *tables = &builder->tables;
    if (!tables->text_offsets) {
        tables->text_offsets = json_object();
        keel_builder_add(builder, &tables->strings, "", 1);
    }
    json_int_t offset = json_integer_value(json_object_get(tables->text_offsets, text));
    if (*text && !offset) {
        offset = (json_int_t)tables->strings.size;
        keel_builder_note(builder, tables->text_offsets, text, offset);
        keel_builder_add(builder, &tables->strings, text, strlen(text) + 1);
    }
    return keel_builder_ok(builder) ? (keel_map_text)offset : 0;
}

keel_map_source keel_builder_source(keel_map_builder *builder, const json_t *node)
{
    return (keel_map_source){keel_builder_text(builder, keel_path_name(builder->path)), keel_json_line(node)};
}

keel_map_layer keel_builder_plain_layer(const keel_map_builder *builder)
{
    return (keel_map_layer){.visible = true,
                            .opacity = 1,
                            .tint = KEEL_WHITE,
                            .parallax = {1, 1},
                            .cell_width = builder->map.tile_width,
                            .cell_height = builder->map.tile_height,
                            .image = -1,
                            .image_scale = {1, 1}};
}

bool keel_builder_allow_tiles(keel_map_builder *builder, const json_t *node, int64_t count)
{
    if (count > KEEL_MAP_TILE_LIMIT - KEEL_TABLE_COUNT(builder->tables.tiles, keel_map_tile)) {
        keel_builder_fail(builder, node, KEEL_LIMIT, "the tilesets are past the limit of %d tiles; check the tile size",
                          KEEL_MAP_TILE_LIMIT);
    }
    return keel_builder_ok(builder);
}

bool keel_builder_allow_cells(keel_map_builder *builder, const json_t *node, keel_region region)
{
    if ((int64_t)region.width * region.height >
        KEEL_MAP_CELL_LIMIT - KEEL_TABLE_COUNT(builder->tables.cells, uint32_t)) {
        keel_builder_fail(builder, node, KEEL_LIMIT,
                          "%dx%d cells take the layers past the limit of %d cells in all; split the map",
                          (int)region.width, (int)region.height, KEEL_MAP_CELL_LIMIT);
    } else if (region.x + region.width > KEEL_MAP_MAX_CELL || region.y + region.height > KEEL_MAP_MAX_CELL) {
        keel_builder_fail(builder, node, KEEL_LIMIT, "cells lie past the limit of %d from the origin; move them",
                          KEEL_MAP_MAX_CELL);
    }
    return keel_builder_ok(builder);
}

uint32_t *keel_builder_add_cells(keel_map_builder *builder, const json_t *node, keel_region region)
{
    int32_t first = KEEL_TABLE_COUNT(builder->tables.cells, uint32_t);
    keel_builder_allow_cells(builder, node, region);
    for (int32_t row = 0; row < region.height && region.width > 0 && keel_builder_ok(builder); row++) {
        keel_map_run run = {{region.x, region.y + row}, region.width, first + row * region.width};
        keel_builder_add(builder, &builder->tables.runs, &run, sizeof run);
    }
    if (!keel_builder_ok(builder)) {
        return NULL;
    }
    size_t count = (size_t)region.width * (size_t)region.height;
    uint32_t *cells = keel_buffer_grow(&builder->tables.cells, count * sizeof *cells);
    keel_builder_check_memory(builder, !cells);
    return cells;
}

keel_region keel_region_union(keel_region a, keel_region b)
{
    if (a.width == 0 || a.height == 0) {
        return b;
    }
    int32_t x = keel_min_int(a.x, b.x), y = keel_min_int(a.y, b.y);
    return (keel_region){x, y, keel_max_int(a.x + a.width, b.x + b.width) - x,
                         keel_max_int(a.y + a.height, b.y + b.height) - y};
}

static int compare_runs(const void *first, const void *second)
{
    const keel_map_run *a = first, *b = second;
    return keel_map_is_before(b->at, a->at) - keel_map_is_before(a->at, b->at);
}

/* Chunks arrive block by block. Laying their cells out row by row lets neighbours join into one run. */
static int32_t join_runs(keel_map_builder *builder, const json_t *node, keel_map_run *runs, int32_t count)
{
    int32_t first = runs[0].first, next = first, joined = 0;
    uint32_t *cells = KEEL_TABLE_ENTRIES(builder->tables.cells, uint32_t);
    size_t size = builder->tables.cells.size - (size_t)first * sizeof *cells;
    uint32_t *before = malloc(size);
    keel_builder_check_memory(builder, !before);
    if (!before) {
        return count;
    }
    memcpy(before, cells + first, size);
    qsort(runs, (size_t)count, sizeof *runs, compare_runs);
    for (int32_t i = 0; i < count; i++) {
        keel_map_run run = runs[i], *last = joined ? &runs[joined - 1] : NULL;
        int32_t gap = last && last->at.y == run.at.y ? run.at.x - (last->at.x + last->count) : 1;
        memcpy(cells + next, before + (run.first - first), (size_t)run.count * sizeof *cells);
        if (gap < 0) {
            keel_builder_fail(builder, node, KEEL_MALFORMED, "two chunks overlap at cell (%d, %d); remove one",
                              (int)run.at.x, (int)run.at.y);
        } else if (gap == 0) {
            last->count += run.count;
        } else {
            runs[joined++] = (keel_map_run){run.at, run.count, next};
        }
        next += run.count;
    }
    free(before);
    return joined;
}

keel_map_span keel_builder_end_runs(keel_map_builder *builder, const json_t *node, int32_t first, keel_region *bounds)
{
    int32_t count = KEEL_TABLE_COUNT(builder->tables.runs, keel_map_run) - first;
    if (count == 0 || !keel_builder_ok(builder)) {
        return (keel_map_span){0};
    }
    keel_map_run *runs = KEEL_TABLE_ENTRIES(builder->tables.runs, keel_map_run) + first;
    bool one_a_row = true;
    for (int32_t i = 0; i < count; i++) {
        one_a_row &= i == 0 || runs[i].at.y > runs[i - 1].at.y;
        *bounds = keel_region_union(*bounds, (keel_region){runs[i].at.x, runs[i].at.y, runs[i].count, 1});
    }
    if (!one_a_row) {
        count = join_runs(builder, node, runs, count);
        builder->tables.runs.size = (size_t)(first + count) * sizeof *runs;
    }
    return (keel_map_span){first, count};
}

/* Frees the table as it goes, to keep the peak low. */
static keel_map_table store(keel_buffer *block, keel_buffer *table, size_t entry_size)
{
    keel_map_table stored = {(uint32_t)block->size, (int32_t)(table->size / entry_size)};
    keel_buffer_add(block, table->bytes, table->size);
    keel_buffer_align(block);
    keel_buffer_free(table);
    return stored;
}

static void store_tables(keel_map_builder *builder, keel_buffer *block)
{
    keel_map *map = &builder->map;
    keel_map_tables *tables = &builder->tables;
    keel_buffer_grow(block, sizeof *map);
    map->layers = store(block, &tables->layers, sizeof(keel_map_layer));
    map->objects = store(block, &tables->objects, sizeof(keel_map_object));
    map->tilesets = store(block, &tables->tilesets, sizeof(keel_map_tileset));
    map->tiles = store(block, &tables->tiles, sizeof(keel_map_tile));
    map->shapes = store(block, &tables->shapes, sizeof(keel_map_object));
    map->points = store(block, &tables->points, sizeof(keel_vec2));
    map->frames = store(block, &tables->frames, sizeof(keel_map_frame));
    map->stacked = store(block, &tables->stacked, sizeof(keel_map_stacked));
    map->all_properties = store(block, &tables->properties, sizeof(keel_map_property));
    map->runs = store(block, &tables->runs, sizeof(keel_map_run));
    map->strings = store(block, &tables->strings, 1);
    map->cells = store(block, &tables->cells, sizeof(keel_map_cell));
    keel_builder_store_images(builder, block, &map->images);
    keel_buffer_free(&tables->images);
    keel_buffer_free(&tables->marks);
    json_decref(tables->text_offsets);
    json_decref(tables->image_indices);
    *tables = (keel_map_tables){0};
    map->size = (uint32_t)block->size;
    map->version = KEEL_MAP_VERSION;
}

keel_map *keel_builder_finish(keel_map_builder *builder)
{
    keel_builder_text(builder, "");
    keel_buffer block = {.failed = !keel_builder_ok(builder)};
    store_tables(builder, &block);
    keel_map *map = keel_buffer_take(&block, NULL);
    keel_builder_check_memory(builder, !map);
    if (map) {
        *map = builder->map;
        /* Each number was in range by itself, but a sum of offsets may not be. */
        if (!keel_map_check(map, map->size, NULL)) {
            keel_builder_fail(builder, NULL, KEEL_LIMIT, "something lies past the limit of %d pixels from the origin",
                              KEEL_MAP_MAX_POSITION);
            free(map);
            map = NULL;
        }
    }
    builder->map = (keel_map){0};
    return map;
}

void keel_builder_free(keel_map_builder *builder)
{
    for (int32_t i = 0; i < KEEL_TABLE_COUNT(builder->decoded, void *); i++) {
        free(KEEL_TABLE_ENTRIES(builder->decoded, void *)[i]);
    }
    keel_buffer_free(&builder->decoded);
    json_decref(builder->decoded_places);
    json_decref(builder->level_files);
}
