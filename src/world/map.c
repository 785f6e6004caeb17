#include "keel/map.h"

#include "world/map_format.h"

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

const char *keel_map_string(const keel_map *map, keel_map_text text)
{
    const char *strings = keel_map_entries(map, map->strings);
    return text < (uint32_t)map->strings.count ? strings + text : "";
}

bool keel_map_is(const keel_map *map, keel_map_text text, const char *name)
{
    const char *stored = keel_map_string(map, text);
    while (*stored && lower(*stored) == lower(*name)) {
        stored++;
        name++;
    }
    return !*stored && !*name;
}

const keel_map_layer *keel_map_layer_at(const keel_map *map, int32_t index)
{
    return keel_map_entry(map, map->layers, sizeof(keel_map_layer), index);
}

const keel_map_layer *keel_map_find_layer(const keel_map *map, const char *name)
{
    for (int32_t i = 0; i < map->layers.count; i++) {
        const keel_map_layer *layer = keel_map_layer_at(map, i);
        if (keel_map_is(map, layer->name, name)) {
            return layer;
        }
    }
    return NULL;
}

/* The first run that holds `at` or lies after it. */
static const keel_map_run *find_run(const keel_map_run *runs, int32_t count, keel_cell at)
{
    /* With one run a row, as in any finite layer, there is no need to search. */
    int64_t row = count ? (int64_t)at.y - runs[0].at.y : -1;
    if (row >= 0 && row < count && runs[row].at.y == at.y && at.x >= runs[row].at.x &&
        at.x < runs[row].at.x + runs[row].count) {
        return runs + row;
    }
    while (count > 0) {
        const keel_map_run *middle = runs + count / 2;
        if (keel_map_is_before((keel_cell){middle->at.x + middle->count - 1, middle->at.y}, at)) {
            runs = middle + 1;
            count -= count / 2 + 1;
        } else {
            count /= 2;
        }
    }
    return runs;
}

static keel_map_row row_from(const keel_map *map, keel_map_span span, int32_t x, int32_t y)
{
    const keel_map_run *runs = (const keel_map_run *)keel_map_entries(map, map->runs) + span.first;
    const keel_map_run *run = find_run(runs, span.count, (keel_cell){x, y});
    if (run == runs + span.count || run->at.y != y) {
        return (keel_map_row){.x = x};
    }
    int32_t skipped = x > run->at.x ? x - run->at.x : 0;
    const keel_map_cell *cells = keel_map_entries(map, map->cells);
    return (keel_map_row){run->at.x + skipped, run->count - skipped, cells + run->first + skipped};
}

static uint32_t entry_at(const keel_map *map, keel_map_span runs, int32_t x, int32_t y)
{
    keel_map_row row = row_from(map, runs, x, y);
    return row.count && row.x == x ? row.cells[0] : 0;
}

keel_map_row keel_map_row_from(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y)
{
    return layer ? row_from(map, layer->cell_runs, x, y) : (keel_map_row){.x = x};
}

keel_map_cell keel_map_cell_at(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y)
{
    return layer ? entry_at(map, layer->cell_runs, x, y) : 0;
}

int32_t keel_map_value_at(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y)
{
    return layer ? (int32_t)entry_at(map, layer->value_runs, x, y) : 0;
}

const keel_map_stacked *keel_map_stacked_in(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y,
                                            int32_t width, int32_t *count)
{
    const keel_map_stacked *stacked = keel_map_entries(map, map->stacked);
    int32_t first = layer ? layer->stacked.first : 0;
    int32_t end = layer ? first + layer->stacked.count : 0;
    for (int32_t last = end; first < last;) {
        int32_t middle = first + (last - first) / 2;
        if (keel_map_is_before(stacked[middle].at, (keel_cell){x, y})) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    int32_t past = first;
    while (past < end && stacked[past].at.y == y && stacked[past].at.x < (int64_t)x + width) {
        past++;
    }
    *count = past - first;
    return stacked + first;
}

const keel_map_tileset *keel_map_tileset_at(const keel_map *map, int32_t index)
{
    return keel_map_entry(map, map->tilesets, sizeof(keel_map_tileset), index);
}

const keel_map_tile *keel_map_tile_at(const keel_map *map, int32_t index)
{
    return keel_map_entry(map, map->tiles, sizeof(keel_map_tile), index);
}

const keel_map_tile *keel_map_tile_of(const keel_map *map, keel_map_cell cell)
{
    return keel_map_tile_at(map, (int32_t)(cell & KEEL_MAP_TILE_MASK) - 1);
}

int32_t keel_map_search_tiles(const keel_map_tile *tiles, keel_map_span span, int32_t id)
{
    if (id >= 0 && id < span.count && tiles[span.first + id].id == id) {
        return span.first + id;
    }
    for (int32_t low = span.first, high = low + span.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (tiles[middle].id == id) {
            return middle;
        }
        if (tiles[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return -1;
}

keel_map_cell keel_map_find_tile(const keel_map *map, int32_t tileset, int32_t id)
{
    const keel_map_tileset *set = keel_map_tileset_at(map, tileset);
    return set ? (keel_map_cell)(keel_map_search_tiles(keel_map_entries(map, map->tiles), set->tiles, id) + 1) : 0;
}

const keel_map_frame *keel_map_frame_at(const keel_map *map, const keel_map_tile *tile, int32_t index)
{
    return keel_map_entry(map, map->frames, sizeof(keel_map_frame), keel_map_span_index(tile->frames, index));
}

const keel_map_tile *keel_map_tile_frame(const keel_map *map, const keel_map_tile *tile, double seconds)
{
    if (!tile || tile->frames.count == 0) {
        return tile;
    }
    const keel_map_frame *frame = keel_map_frame_at(map, tile, 0);
    uint64_t length = 0;
    for (int32_t i = 0; i < tile->frames.count; i++) {
        length += (uint32_t)frame[i].milliseconds;
    }
    if (length > 0) {
        /* The nudge keeps a time such as 0.57 s, which a double holds a shade short, from showing the frame before. */
        uint64_t left = (seconds > 0 && seconds < 1e12 ? (uint64_t)(seconds * 1000 + 0.001) : 0) % length;
        for (; left >= (uint32_t)frame->milliseconds; frame++) {
            left -= (uint32_t)frame->milliseconds;
        }
    }
    return keel_map_tile_at(map, frame->tile);
}

const keel_map_object *keel_map_shape_at(const keel_map *map, const keel_map_tile *tile, int32_t index)
{
    return keel_map_entry(map, map->shapes, sizeof(keel_map_object), keel_map_span_index(tile->shapes, index));
}

const keel_image *keel_map_image_at(const keel_map *map, int32_t index)
{
    const keel_map_blob *blob = keel_map_entry(map, map->images, sizeof *blob, index);
    return blob ? keel_map_entries(map, *blob) : NULL;
}

const keel_map_object *keel_map_object_at(const keel_map *map, int32_t index)
{
    return keel_map_entry(map, map->objects, sizeof(keel_map_object), index);
}

const keel_map_object *keel_map_next_object(const keel_map *map, const char *class_name,
                                            const keel_map_object *previous)
{
    const keel_map_object *objects = keel_map_entries(map, map->objects);
    for (const keel_map_object *next = previous ? previous + 1 : objects; next < objects + map->objects.count; next++) {
        if (!class_name || keel_map_is(map, next->class_name, class_name)) {
            return next;
        }
    }
    return NULL;
}

int32_t keel_map_count_objects(const keel_map *map, const char *class_name)
{
    int32_t count = 0;
    for (const keel_map_object *object = NULL; (object = keel_map_next_object(map, class_name, object));) {
        count++;
    }
    return count;
}

const keel_map_object *keel_map_find_object(const keel_map *map, int32_t id)
{
    const keel_map_object *object = keel_map_next_object(map, NULL, NULL);
    while (object && object->id != id) {
        object = keel_map_next_object(map, NULL, object);
    }
    return object;
}

static keel_vec2 place(const keel_map_object *object, keel_vec2 local)
{
    if (object->angle != 0) {
        local = keel_vec2_rotate(local, keel_vec2_from_angle(object->angle));
    }
    return keel_vec2_add(object->position, local);
}

keel_vec2 keel_map_object_center(const keel_map_object *object)
{
    return place(object, keel_vec2_scale(object->size, 0.5f));
}

keel_vec2 keel_map_object_point(const keel_map *map, const keel_map_object *object, int32_t index)
{
    const keel_vec2 *point =
        keel_map_entry(map, map->points, sizeof *point, keel_map_span_index(object->points, index));
    return point ? place(object, *point) : object->position;
}
