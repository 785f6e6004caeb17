#include "import/map/tiled.h"

#include "import/map/base64.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define ZLIB_CONST
#include <zlib.h>

typedef enum compression { NONE, ZLIB, GZIP, ZSTD } compression;

/* Counts of cells that are not counts. */
static const size_t TOO_MANY = SIZE_MAX, DAMAGED = SIZE_MAX - 1, NO_MEMORY = SIZE_MAX - 2;

static void refuse_cell(keel_map_builder *builder, const json_t *node, const char *text, const char *bad)
{
    json_int_t line = json_integer_value(json_object_get(node, KEEL_TILED_DATA_LINE));
    line = line > 0 && line < INT32_MAX / 2 ? line : keel_json_line(node);
    for (; text < bad; text++) {
        line += *text == '\n';
    }
    keel_error error;
    keel_fail(&error, KEEL_MALFORMED, "a cell is \"%.*s\"; use a tile's id, from 0 to 4294967295",
              keel_min_int((int32_t)strcspn(bad, ",\r\n"), 20), bad);
    keel_error_locate(&error, builder->path, (int32_t)line);
    keel_builder_adopt(builder, &error);
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
        text++;
    }
    return text;
}

static size_t read_csv(keel_map_builder *builder, const json_t *node, const char *text, uint32_t *cells, size_t room)
{
    size_t count = 0;
    for (const char *next = skip_blanks(text); *next; count++) {
        const char *start = next;
        uint64_t id = 0;
        for (; *next >= '0' && *next <= '9' && id <= UINT32_MAX; next++) {
            id = id * 10 + (uint64_t)(*next - '0');
        }
        const char *end = next;
        next = skip_blanks(next);
        if (end == start || id > UINT32_MAX || (next == end && *next && *next != ',')) {
            refuse_cell(builder, node, text, start);
            break;
        }
        if (count < room) {
            cells[count] = (uint32_t)id;
        }
        next = skip_blanks(next + (*next == ','));
    }
    return count;
}

static size_t read_array(keel_map_builder *builder, const json_t *node, const json_t *array, uint32_t *cells,
                         size_t room)
{
    size_t count = json_array_size(array);
    for (size_t i = 0; i < count && i < room; i++) {
        cells[i] = (uint32_t)keel_value_whole(builder, node, "data", json_array_get(array, i), 0, UINT32_MAX);
    }
    return count;
}

/* Both of these stop when `room` is full, however much more the stream would give. */
static size_t expand_zlib(const uint8_t *packed, size_t size, uint8_t *bytes, size_t room)
{
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .next_out = bytes, .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) {
        return NO_MEMORY;
    }
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_STREAM_END) {
        return stream.total_out;
    }
    return result == Z_MEM_ERROR ? NO_MEMORY : result == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MANY : DAMAGED;
}

static size_t expand_zstd(const uint8_t *packed, size_t size, uint8_t *bytes, size_t room)
{
    size_t result = ZSTD_decompress(bytes, room, packed, size);
    if (!ZSTD_isError(result)) {
        return result;
    }
    ZSTD_ErrorCode code = ZSTD_getErrorCode(result);
    return code == ZSTD_error_memory_allocation ? NO_MEMORY : code == ZSTD_error_dstSize_tooSmall ? TOO_MANY : DAMAGED;
}

/* Tiled writes ids little-endian, as every asset block is. */
static size_t read_base64(const char *text, compression method, uint32_t *cells, size_t room)
{
    uint8_t *bytes = (uint8_t *)cells;
    size_t size;
    uint8_t *packed = malloc(keel_base64_room(text));
    if (!packed) {
        return NO_MEMORY;
    }
    if (!keel_base64_decode(text, packed, &size)) {
        size = DAMAGED;
    } else if (method == NONE) {
        memcpy(bytes, packed, size < room * 4 ? size : room * 4);
    } else {
        size = (method == ZSTD ? expand_zstd : expand_zlib)(packed, size, bytes, room * 4);
    }
    free(packed);
    return size >= NO_MEMORY ? size : size % 4 ? DAMAGED : size / 4;
}

static size_t read_ids(keel_map_builder *builder, const json_t *layer, const json_t *block, uint32_t *cells,
                       size_t room)
{
    static const char *const encodings[] = {"base64", "csv", NULL};
    static const char *const compressions[] = {[NONE] = "", [ZLIB] = "zlib", [GZIP] = "gzip", [ZSTD] = "zstd", NULL};
    const json_t *data = keel_field(block, "data");
    if (json_is_array(data)) {
        return read_array(builder, block, data, cells, room);
    }
    if (keel_field_choice(builder, layer, "encoding", encodings) == 1) {
        return read_csv(builder, block, keel_field_text(block, "data"), cells, room);
    }
    compression method = keel_field_choice(builder, layer, "compression", compressions);
    return read_base64(keel_field_text(block, "data"), method, cells, room);
}

static void check_count(keel_map_builder *builder, const json_t *block, keel_region region, size_t count)
{
    int width = (int)region.width, height = (int)region.height;
    if (count == NO_MEMORY) {
        keel_builder_check_memory(builder, true);
    } else if (count == DAMAGED) {
        keel_builder_fail(builder, block, KEEL_MALFORMED, "the encoded cells are damaged; save the map again");
    } else if (count == TOO_MANY) {
        keel_builder_fail(builder, block, KEEL_LIMIT,
                          "the cells decompress past the limit of their stated %dx%d; save the map again", width,
                          height);
    } else if (count != (size_t)width * (size_t)height) {
        keel_builder_fail(builder, block, KEEL_MALFORMED, "there are %zu cells, but %dx%d needs %d; mend one of them",
                          count, width, height, width * height);
    }
}

/* Tiled sizes an infinite map by the aligned blocks of 16x16 cells that hold a tile. */
static void widen_map(keel_map *map, const uint32_t *cells, keel_region region)
{
    for (int32_t y = 0; y < region.height; y++, cells += region.width) {
        int32_t left = 0, right = region.width - 1;
        while (left <= right && !cells[left]) {
            left++;
        }
        while (left <= right && !cells[right]) {
            right--;
        }
        if (left <= right) {
            int32_t top = (region.y + y) & ~15;
            map->bounds = keel_region_union(map->bounds, (keel_region){(region.x + left) & ~15, top, 16, 16});
            map->bounds = keel_region_union(map->bounds, (keel_region){(region.x + right) & ~15, top, 16, 16});
        }
    }
}

static keel_region read_region(keel_map_builder *builder, const json_t *block)
{
    keel_region region;
    region.x = keel_field_int(builder, block, "x", 0, -KEEL_MAP_MAX_CELL, KEEL_MAP_MAX_CELL);
    region.y = keel_field_int(builder, block, "y", 0, -KEEL_MAP_MAX_CELL, KEEL_MAP_MAX_CELL);
    region.width = keel_field_int(builder, block, "width", builder->map.bounds.width, 0, KEEL_MAP_MAX_CELL);
    region.height = keel_field_int(builder, block, "height", builder->map.bounds.height, 0, KEEL_MAP_MAX_CELL);
    return region;
}

/* So that a wrong size is refused before memory is spent on it. */
static bool is_too_short(const json_t *layer, const json_t *block, size_t count)
{
    const json_t *data = keel_field(block, "data");
    return !*keel_field_text(layer, "compression") && json_array_size(data) + json_string_length(data) < count;
}

/* `block` is a chunk, or the layer itself. */
static void read_block(keel_tiled *tiled, const json_t *layer, const json_t *block)
{
    keel_map_builder *builder = tiled->builder;
    keel_region region = read_region(builder, block);
    size_t count = (size_t)region.width * (size_t)region.height;
    if (keel_builder_allow_cells(builder, block, region) && is_too_short(layer, block, count)) {
        check_count(builder, block, region, read_ids(builder, layer, block, &(uint32_t){0}, 0));
    }
    uint32_t *cells = keel_builder_add_cells(builder, block, region);
    if (!cells) {
        return;
    }
    check_count(builder, block, region, read_ids(builder, layer, block, cells, count));
    uint32_t last_id = 0, last_cell = 0;
    for (size_t i = 0; i < count && keel_builder_ok(builder); i++) {
        if (cells[i] != last_id) {
            last_id = cells[i];
            last_cell = keel_tiled_cell(tiled, block, last_id);
        }
        cells[i] = last_cell;
    }
    if (builder->map.infinite && keel_builder_ok(builder)) {
        widen_map(&builder->map, cells, region);
    }
}

void keel_tiled_read_cells(keel_tiled *tiled, const json_t *node, keel_map_layer *layer)
{
    keel_map_builder *builder = tiled->builder;
    int32_t first = KEEL_TABLE_COUNT(builder->tables.runs, keel_map_run);
    const json_t *chunks = keel_field_nodes(builder, node, "chunks");
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        read_block(tiled, node, json_array_get(chunks, i));
    }
    const json_t *data = keel_field(node, "data");
    bool has_cells = json_array_size(data) > 0 || *skip_blanks(keel_field_text(node, "data"));
    /* In XML, a layer with no <data> is an empty one. */
    bool needs_cells = !builder->map.infinite && (keel_field(node, "encoding") || !keel_field(node, KEEL_TILED_XML));
    if (!chunks && (has_cells || needs_cells)) {
        read_block(tiled, node, node);
    }
    layer->cell_runs = keel_builder_end_runs(builder, node, first, &layer->bounds);
}
