#include "keel/map.h"

#include "world/map_format.h"

#include <math.h>

/* Layers use up runs, cells and stacked tiles in order. Were they free to share, a small block could take hours. */
typedef struct cursor {
    int32_t runs, cells, stacked;
} cursor;

static bool is_within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static bool is_pixels(keel_vec2 v)
{
    return fabsf(v.x) <= (float)KEEL_MAP_MAX_POSITION && fabsf(v.y) <= (float)KEEL_MAP_MAX_POSITION;
}

static bool is_fraction(float value)
{
    return value >= 0 && value <= 1;
}

static bool is_tile_size(int32_t width, int32_t height)
{
    return is_within(width, 1, KEEL_MAP_MAX_TILE_SIZE) && is_within(height, 1, KEEL_MAP_MAX_TILE_SIZE);
}

static bool is_near(keel_cell cell, int32_t limit)
{
    return is_within(cell.x, -limit, limit) && is_within(cell.y, -limit, limit);
}

static bool is_region(keel_region region)
{
    return is_near((keel_cell){region.x, region.y}, KEEL_MAP_MAX_CELL) &&
           is_within(region.width, 0, KEEL_MAP_MAX_CELL - region.x) &&
           is_within(region.height, 0, KEEL_MAP_MAX_CELL - region.y);
}

static bool covers(keel_region bounds, keel_cell at, int32_t width)
{
    return is_within(at.y, bounds.y, bounds.y + bounds.height - 1) && at.x >= bounds.x &&
           is_within(width, 1, (int64_t)bounds.x + bounds.width - at.x);
}

static bool is_span(keel_map_span span, keel_map_table table)
{
    return span.first >= 0 && is_within(span.count, 0, (int64_t)table.count - span.first);
}

static bool is_table(const keel_map *map, keel_map_table table, size_t entry_size)
{
    return table.offset % 4 == 0 && is_within(table.offset, sizeof *map, map->size) &&
           is_within(table.count, 0, (int64_t)((map->size - table.offset) / entry_size));
}

static bool is_cell(const keel_map *map, keel_map_cell cell)
{
    return cell == 0 || is_within(cell & KEEL_MAP_TILE_MASK, 1, map->tiles.count);
}

static bool tables_fit(const keel_map *map)
{
    return is_table(map, map->layers, sizeof(keel_map_layer)) && is_table(map, map->objects, sizeof(keel_map_object)) &&
           is_table(map, map->tilesets, sizeof(keel_map_tileset)) && is_table(map, map->tiles, sizeof(keel_map_tile)) &&
           is_table(map, map->images, sizeof(keel_map_blob)) && is_table(map, map->shapes, sizeof(keel_map_object)) &&
           is_table(map, map->points, sizeof(keel_vec2)) && is_table(map, map->frames, sizeof(keel_map_frame)) &&
           is_table(map, map->stacked, sizeof(keel_map_stacked)) &&
           is_table(map, map->all_properties, sizeof(keel_map_property)) &&
           is_table(map, map->runs, sizeof(keel_map_run)) && is_table(map, map->cells, sizeof(keel_map_cell)) &&
           is_table(map, map->strings, 1);
}

/* A text needs no check of its own: keel_map_string bounds it, and this zero ends it. */
static bool header_is_sound(const keel_map *map)
{
    const char *strings = keel_map_entries(map, map->strings);
    return map->strings.count > 0 && !strings[0] && !strings[map->strings.count - 1] &&
           map->orientation <= KEEL_MAP_OBLIQUE && is_tile_size(map->tile_width, map->tile_height) &&
           is_region(map->bounds) && is_within(map->hex_side, 0, KEEL_MAP_MAX_TILE_SIZE) &&
           is_pixels(map->world_position) && is_pixels(map->parallax_origin) &&
           is_span(map->properties, map->all_properties);
}

static bool runs_are_sound(const keel_map *map, keel_map_span span, keel_region bounds, bool hold_tiles, cursor *used)
{
    if (!is_span(span, map->runs) || (span.count && span.first < used->runs)) {
        return false;
    }
    const keel_map_run *runs = (const keel_map_run *)keel_map_entries(map, map->runs) + span.first;
    const keel_map_cell *cells = keel_map_entries(map, map->cells);
    keel_cell free_from = {INT32_MIN, INT32_MIN};
    for (int32_t i = 0; i < span.count; i++) {
        keel_map_run run = runs[i];
        if (!covers(bounds, run.at, run.count) || keel_map_is_before(run.at, free_from) || run.first < used->cells ||
            !is_span((keel_map_span){run.first, run.count}, map->cells)) {
            return false;
        }
        for (int32_t j = 0; hold_tiles && j < run.count; j++) {
            if (!is_cell(map, cells[run.first + j])) {
                return false;
            }
        }
        free_from = (keel_cell){run.at.x + run.count, run.at.y};
        used->cells = run.first + run.count;
        used->runs = span.first + i + 1;
    }
    return true;
}

static bool stacks_are_sound(const keel_map *map, const keel_map_layer *layer, cursor *used)
{
    keel_map_span span = layer->stacked;
    if (!is_span(span, map->stacked) || (span.count && span.first < used->stacked)) {
        return false;
    }
    const keel_map_stacked *stacked = (const keel_map_stacked *)keel_map_entries(map, map->stacked) + span.first;
    for (int32_t i = 0; i < span.count; i++) {
        if (!covers(layer->bounds, stacked[i].at, 1) || (i && keel_map_is_before(stacked[i].at, stacked[i - 1].at)) ||
            !stacked[i].cell || !is_cell(map, stacked[i].cell) || !is_near(stacked[i].offset, KEEL_MAP_MAX_TILE_SIZE) ||
            !is_fraction(stacked[i].opacity)) {
            return false;
        }
        used->stacked = span.first + i + 1;
    }
    return true;
}

static bool layers_are_sound(const keel_map *map)
{
    cursor used = {0};
    for (int32_t i = 0; i < map->layers.count; i++) {
        const keel_map_layer *layer = keel_map_layer_at(map, i);
        if (layer->kind > KEEL_LAYER_IMAGE || !is_fraction(layer->opacity) || !is_pixels(layer->offset) ||
            !is_pixels(layer->parallax) || !is_tile_size(layer->cell_width, layer->cell_height) ||
            !is_region(layer->bounds) || !is_span(layer->objects, map->objects) ||
            !is_within(layer->image, -1, map->images.count - 1) || !is_region(layer->image_region) ||
            !is_pixels(layer->image_scale) || !is_span(layer->properties, map->all_properties) ||
            !runs_are_sound(map, layer->cell_runs, layer->bounds, true, &used) ||
            !runs_are_sound(map, layer->value_runs, layer->bounds, false, &used) ||
            !stacks_are_sound(map, layer, &used)) {
            return false;
        }
    }
    return true;
}

static bool objects_are_sound(const keel_map *map, keel_map_table table, int32_t lowest_layer)
{
    const keel_map_object *objects = keel_map_entries(map, table);
    for (const keel_map_object *object = objects; object < objects + table.count; object++) {
        if (object->shape > KEEL_OBJECT_CAPSULE || !is_pixels(object->position) || !is_pixels(object->size) ||
            !is_pixels((keel_vec2){object->angle, 0}) || !is_fraction(object->opacity) || !is_cell(map, object->cell) ||
            !is_within(object->layer, lowest_layer, map->layers.count - 1) || !is_span(object->points, map->points) ||
            !is_span(object->properties, map->all_properties)) {
            return false;
        }
    }
    return true;
}

static bool points_are_sound(const keel_map *map)
{
    const keel_vec2 *points = keel_map_entries(map, map->points);
    for (int32_t i = 0; i < map->points.count; i++) {
        if (!is_pixels(points[i])) {
            return false;
        }
    }
    return true;
}

static bool tilesets_are_sound(const keel_map *map)
{
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        const keel_map_tileset *set = keel_map_tileset_at(map, i);
        if (!is_tile_size(set->tile_width, set->tile_height) || set->columns < 0 ||
            !is_near(set->offset, KEEL_MAP_MAX_TILE_SIZE) || set->fit > KEEL_MAP_KEEP_ASPECT ||
            !is_span(set->tiles, map->tiles) || !is_span(set->properties, map->all_properties)) {
            return false;
        }
    }
    return true;
}

static bool tiles_are_sound(const keel_map *map)
{
    for (int32_t i = 0; i < map->tiles.count; i++) {
        const keel_map_tile *tile = keel_map_tile_at(map, i);
        const keel_map_tileset *set = keel_map_tileset_at(map, tile->tileset);
        if (!set || !is_within(tile->image, -1, map->images.count - 1) || !is_region(tile->region) ||
            tile->region.width > set->tile_width || tile->region.height > set->tile_height ||
            !is_span(tile->properties, map->all_properties) || !is_span(tile->frames, map->frames) ||
            !is_span(tile->shapes, map->shapes)) {
            return false;
        }
    }
    const keel_map_frame *frames = keel_map_entries(map, map->frames);
    for (int32_t i = 0; i < map->frames.count; i++) {
        if (!keel_map_tile_at(map, frames[i].tile) || frames[i].milliseconds < 0) {
            return false;
        }
    }
    return true;
}

static bool properties_are_sound(const keel_map *map)
{
    const keel_map_property *properties = keel_map_entries(map, map->all_properties);
    for (int32_t i = 0; i < map->all_properties.count; i++) {
        if (properties[i].type > KEEL_MAP_LIST || !keel_is_finite(properties[i].number) ||
            !is_pixels(properties[i].point)) {
            return false;
        }
    }
    return true;
}

static bool images_fit(const keel_map *map)
{
    const keel_map_blob *images = keel_map_entries(map, map->images);
    for (int32_t i = 0; i < map->images.count; i++) {
        if (!is_table(map, images[i], 1) ||
            (i && images[i].offset < images[i - 1].offset + (uint32_t)images[i - 1].count)) {
            return false;
        }
    }
    return true;
}

static const char *find_damage(const keel_map *map)
{
    if (!tables_fit(map) || !header_is_sound(map)) {
        return "header";
    }
    if (!tilesets_are_sound(map) || !tiles_are_sound(map) || !images_fit(map)) {
        return "tiles";
    }
    if (!objects_are_sound(map, map->objects, 0) || !objects_are_sound(map, map->shapes, -1) ||
        !points_are_sound(map)) {
        return "objects";
    }
    if (!properties_are_sound(map)) {
        return "properties";
    }
    return layers_are_sound(map) ? NULL : "layers";
}

const keel_map *keel_map_check(const void *bytes, size_t size, keel_error *error)
{
    const keel_map *map = (uintptr_t)bytes % 4 == 0 ? bytes : NULL;
    if (!map || size < sizeof *map || !is_within(map->size, sizeof *map, INT32_MAX) || map->size > size) {
        keel_fail(error, KEEL_MALFORMED, "the map is cut short, or not aligned to 4 bytes");
        return NULL;
    }
    if (map->version != KEEL_MAP_VERSION) {
        keel_fail(error, KEEL_UNSUPPORTED, "the map is stored in format %u, and this Keel reads %d; import it again",
                  (unsigned)map->version, KEEL_MAP_VERSION);
        return NULL;
    }
    const char *part = find_damage(map);
    if (part) {
        keel_fail(error, KEEL_MALFORMED, "the stored map is damaged in its %s; import it again", part);
        return NULL;
    }
    return map;
}
