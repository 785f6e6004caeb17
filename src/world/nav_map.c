/* Reads a navigation layer from a map: from IntGrid values, or from each tile's property or collision shape. */
#include "keel/map.h"
#include "world/nav_private.h"

#include <math.h>

#define FORMS                                                                                                          \
    "open, solid, ladder, one_way, or floor, ceiling or one_way with the percentage filled at each side, such as "     \
    "floor_0_50"

/* The share of a tile by which a shape drawn by hand may miss. */
#define SLACK 0.07f

static const keel_nav_tile solid = {KEEL_NAV_SOLID, 1, 1};

/* What follows `word` at the start of `text`, or NULL. Case does not count, and a space or hyphen is an underscore. */
static const char *after_word(const char *text, const char *word)
{
    for (; *word; word++, text++) {
        int letter = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if ((letter == ' ' || letter == '-' ? '_' : letter) != *word) {
            return NULL;
        }
    }
    return text;
}

static const char *after_percentage(const char *text, float *share)
{
    text = text ? after_word(text, "_") : NULL;
    if (!text || *text < '0' || *text > '9') {
        return NULL;
    }
    int32_t percentage = 0;
    for (; *text >= '0' && *text <= '9' && percentage <= 100; text++) {
        percentage = percentage * 10 + (*text - '0');
    }
    *share = (float)percentage / 100;
    return percentage <= 100 && (!*text || after_word(text, "_")) ? text : NULL;
}

/* Reads a name such as "floor_0_50" or "open_water". KEEL_NOT_FOUND if it does not start with a kind. */
static keel_status parse_name(const char *name, keel_nav_tile *tile)
{
    static const char *const kinds[] = {"open", "solid", "floor", "ceiling", "one_way", "ladder"};
    for (int32_t kind = 0; kind < KEEL_COUNT_OF(kinds); kind++) {
        const char *rest = after_word(name, kinds[kind]), *next = rest ? after_word(rest, "_") : NULL;
        if (rest && (next || !*rest)) {
            *tile = (keel_nav_tile){(uint32_t)kind, 1, 1};
            bool has_numbers =
                next && *next >= '0' && *next <= '9' && kind >= KEEL_NAV_FLOOR && kind <= KEEL_NAV_ONE_WAY;
            bool fine = !has_numbers || after_percentage(after_percentage(rest, &tile->left), &tile->right);
            return fine ? KEEL_OK : KEEL_MALFORMED;
        }
    }
    return KEEL_NOT_FOUND;
}

static keel_status read_value(const keel_map *map, const keel_map_layer *layer, int32_t value, keel_nav_tile *tile,
                              keel_error *error)
{
    *tile = solid;
    for (int32_t i = 0; i < layer->properties.count; i++) {
        const keel_map_property *named = keel_map_property_at(map, layer->properties, i);
        const char *name = keel_map_string(map, named->name);
        if (named->type == KEEL_MAP_INT && named->integer == value && parse_name(name, tile) == KEEL_MALFORMED) {
            return keel_map_fail(map, named->source, error, "the value \"%s\" is no shape of tile; use " FORMS, name);
        }
    }
    tile->tag = keel_clamp_int(value, 0, KEEL_NAV_MAX_TAG);
    return KEEL_OK;
}

/* A corner of a collision shape, as a share of the tile. */
static keel_vec2 corner_of(const keel_map *map, const keel_map_object *shape, int32_t index, keel_vec2 size)
{
    keel_vec2 corner = {index == 1 || index == 2 ? shape->size.x : 0, index >= 2 ? shape->size.y : 0};
    corner = shape->points.count > 0
                 ? keel_map_object_point(map, shape, index)
                 : keel_vec2_add(shape->position, keel_vec2_rotate(corner, keel_vec2_from_angle(shape->angle)));
    return (keel_vec2){corner.x / size.x, corner.y / size.y};
}

/* Where a shape meets the left and right sides of its tile, to the nearest pixel. */
typedef struct outline {
    float top[2], bottom[2];
} outline;

/* False unless the shape runs from side to side with a straight top and bottom. */
static bool trace_outline(const keel_map *map, const keel_map_object *shape, keel_vec2 size, outline *found)
{
    int32_t count = shape->points.count > 0 ? shape->points.count : 4;
    *found = (outline){{2, 2}, {-1, -1}};
    float area = 0;
    for (int32_t i = 0; i < count; i++) {
        keel_vec2 corner = corner_of(map, shape, i, size);
        area += keel_vec2_cross(corner, corner_of(map, shape, (i + 1) % count, size)) / 2;
        if (corner.x < SLACK || corner.x > 1 - SLACK) {
            float y = floorf(keel_clamp(corner.y, 0, 1) * size.y + 0.5f) / size.y;
            int32_t side = corner.x > SLACK;
            found->top[side] = keel_min(found->top[side], y);
            found->bottom[side] = keel_max(found->bottom[side], y);
        }
    }
    float left = found->bottom[NAV_LEFT] - found->top[NAV_LEFT],
          right = found->bottom[NAV_RIGHT] - found->top[NAV_RIGHT];
    bool straight = shape->shape == KEEL_OBJECT_RECTANGLE || shape->points.count > 0;
    return straight && left >= 0 && right >= 0 && fabsf(fabsf(area) - (left + right) / 2) < 2 * SLACK;
}

/* Takes the thicknesses from the tile's collision shape, and the kind too unless it is one-way. */
static keel_status read_shape(const keel_map *map, const keel_map_tile *source, keel_nav_tile *tile, keel_error *error)
{
    const keel_map_object *shape = keel_map_shape_at(map, source, 0);
    keel_vec2 size = {(float)source->region.width, (float)source->region.height};
    size = size.x > 0 && size.y > 0 ? size : (keel_vec2){(float)map->tile_width, (float)map->tile_height};
    outline found;
    if (source->shapes.count == 1 && trace_outline(map, shape, size, &found)) {
        bool is_line = shape->shape == KEEL_OBJECT_POLYLINE && shape->points.count == 2;
        bool one_way = tile->kind == KEEL_NAV_ONE_WAY || is_line;
        if (one_way || keel_min(found.bottom[NAV_LEFT], found.bottom[NAV_RIGHT]) > 1 - SLACK) {
            *tile = (keel_nav_tile){one_way ? KEEL_NAV_ONE_WAY : KEEL_NAV_FLOOR, 1 - found.top[NAV_LEFT],
                                    1 - found.top[NAV_RIGHT]};
            return KEEL_OK;
        }
        if (keel_max(found.top[NAV_LEFT], found.top[NAV_RIGHT]) < SLACK) {
            *tile = (keel_nav_tile){KEEL_NAV_CEILING, found.bottom[NAV_LEFT], found.bottom[NAV_RIGHT]};
            return KEEL_OK;
        }
    }
    return keel_map_fail(map, shape->source, error,
                         "the collision shape of tile %d is no block, slab or slope; draw one shape from side to side "
                         "along the tile's top or bottom, or give the tile a \"nav\" property such as solid",
                         (int)source->id);
}

/* False if the flips would stand a slab or a gentle slope on end. */
static bool flip(keel_nav_tile *tile, keel_map_cell cell)
{
    bool level = tile->left == tile->right, one_way = tile->kind == KEEL_NAV_ONE_WAY;
    if (tile->kind < KEEL_NAV_FLOOR || tile->kind > KEEL_NAV_ONE_WAY || (level && (one_way || tile->left == 1))) {
        return true;
    }
    bool mirrored = (cell & KEEL_MAP_FLIP_X) != 0, upended = (cell & KEEL_MAP_FLIP_Y) != 0;
    if (cell & KEEL_MAP_FLIP_DIAGONAL) {
        if (fabsf(tile->left - tile->right) != 1) {
            return false;
        }
        bool turns_over = (tile->left == 1) != (tile->kind == KEEL_NAV_CEILING);
        mirrored ^= turns_over;
        upended ^= turns_over;
    }
    if (mirrored) {
        *tile = (keel_nav_tile){tile->kind, tile->right, tile->left, tile->tag};
    }
    if (upended && one_way) {
        *tile = (keel_nav_tile){tile->kind, 1 - tile->left, 1 - tile->right, tile->tag};
    } else if (upended) {
        tile->kind = tile->kind == KEEL_NAV_FLOOR ? KEEL_NAV_CEILING : KEEL_NAV_FLOOR;
    }
    return true;
}

static keel_status read_tile(const keel_map *map, const keel_map_tile *source, keel_nav_tile *tile, keel_error *error)
{
    *tile = solid;
    const keel_map_property *named = keel_map_find_property(map, source->properties, "nav");
    if (named && parse_name(keel_map_string(map, named->text), tile) != KEEL_OK) {
        return keel_map_fail(map, named->source, error, "\"nav\" is \"%s\"; use " FORMS,
                             keel_map_string(map, named->text));
    }
    bool needs_shape = !named || (tile->kind >= KEEL_NAV_FLOOR && tile->kind <= KEEL_NAV_ONE_WAY && tile->left == 1 &&
                                  tile->right == 1);
    keel_status status = needs_shape && source->shapes.count > 0 ? read_shape(map, source, tile, error) : KEEL_OK;
    return status != KEEL_OK ? status
                             : keel_map_get_int(map, source->properties, "tag", 0, KEEL_NAV_MAX_TAG, &tile->tag, error);
}

static keel_status read_cell(const keel_map *map, const keel_map_layer *layer, keel_cell at, keel_nav_tile *tile,
                             keel_error *error)
{
    *tile = (keel_nav_tile){KEEL_NAV_OPEN};
    if (layer->value_runs.count > 0) {
        int32_t value = keel_map_value_at(map, layer, at.x, at.y);
        return value == 0 ? KEEL_OK : read_value(map, layer, value, tile, error);
    }
    keel_map_cell cell = keel_map_cell_at(map, layer, at.x, at.y);
    const keel_map_tile *source = keel_map_tile_of(map, cell);
    keel_status status = source ? read_tile(map, source, tile, error) : KEEL_OK;
    if (status == KEEL_OK && !flip(tile, cell)) {
        return keel_map_fail(map, layer->source, error,
                             "the tile at (%d, %d) is turned on end, steeper than its diagonal; flip it instead",
                             (int)at.x, (int)at.y);
    }
    return status;
}

keel_status keel_nav_desc_from_map(const keel_map *map, const keel_map_layer *layer, keel_nav_desc *desc,
                                   keel_error *error)
{
    if (!layer || layer->kind != KEEL_LAYER_TILES) {
        return keel_map_fail(map, layer ? layer->source : map->source, error,
                             "there is no layer of tiles to collide with; add one");
    }
    if (map->orientation != KEEL_MAP_ORTHOGONAL) {
        return keel_map_fail(map, map->source, error, "collision needs square cells; make the map orthogonal");
    }
    *desc = (keel_nav_desc){layer->bounds, layer->cell_width, layer->cell_height, layer->offset};
    desc->bounds.width = keel_max_int(desc->bounds.width, 1);
    desc->bounds.height = keel_max_int(desc->bounds.height, 1);
    if (keel_nav_size(desc) == 0) {
        return keel_map_fail(map, layer->source, error,
                             "layer \"%s\" is too large to collide with; keep to %d cells of up to %d pixels, within "
                             "%d pixels of the origin",
                             keel_map_string(map, layer->name), KEEL_NAV_MAX_CELLS, KEEL_NAV_MAX_TILE_SIZE,
                             (int)KEEL_WORLD_LIMIT);
    }
    return KEEL_OK;
}

keel_status keel_nav_load(keel_nav *nav, const keel_map *map, const keel_map_layer *layer, keel_error *error)
{
    keel_nav_desc desc;
    keel_status status = keel_nav_desc_from_map(map, layer, &desc, error);
    for (int32_t i = 0; status == KEEL_OK && i < nav->bounds.width * nav->bounds.height; i++) {
        int32_t column = i % nav->bounds.width, row = i / nav->bounds.width;
        keel_nav_tile tile;
        status = read_cell(map, layer, (keel_cell){nav->bounds.x + column, nav->bounds.y + row}, &tile, error);
        keel_nav_store(nav, column, row, status == KEEL_OK ? tile : solid);
    }
    keel_nav_derive(nav, (keel_region){0, 0, nav->bounds.width, nav->bounds.height});
    return status;
}
