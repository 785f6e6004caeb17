#include "lua/bind/maps.h"

#include "lua/api.h"

#include <string.h>

const keel_map_layer *keel_lua_layer(lua_State *lua, int index, const keel_map *map)
{
    if (lua_type(lua, index) == LUA_TNUMBER) {
        return keel_map_layer_at(map, (int32_t)keel_lua_whole(lua, index, 1, map->layers.count) - 1);
    }
    keel_suggestion suggestion = {.typed = keel_lua_string(lua, index)};
    const keel_map_layer *layer = keel_map_find_layer(map, suggestion.typed);
    if (!layer) {
        for (int32_t i = 0; i < map->layers.count; i++) {
            keel_suggestion_offer(&suggestion, keel_map_string(map, keel_map_layer_at(map, i)->name));
        }
        keel_lua_refuse(lua, index, "%s has no layer '%s'; the nearest is '%s'", keel_map_string(map, map->source.file),
                        suggestion.typed, suggestion.nearest ? suggestion.nearest : "");
    }
    return layer;
}

static void set_text(lua_State *lua, const char *name, const keel_map *map, keel_map_text text)
{
    keel_lua_set_string(lua, name, keel_map_string(map, text));
}

static void set_index(lua_State *lua, const char *name, int32_t index)
{
    keel_lua_push_index(lua, index);
    lua_setfield(lua, -2, name);
}

static void set_point(lua_State *lua, const char *x, const char *y, keel_vec2 point)
{
    keel_lua_set_number(lua, x, point.x);
    keel_lua_set_number(lua, y, point.y);
}

/* A list is its count, until its items are gathered. */
static void push_value(lua_State *lua, const keel_map *map, const keel_map_property *property)
{
    switch (property->type) {
    case KEEL_MAP_INT:
    case KEEL_MAP_OBJECT:
    case KEEL_MAP_LIST:
        keel_lua_push_whole(lua, property->integer);
        break;
    case KEEL_MAP_FLOAT:
        lua_pushnumber(lua, property->number);
        break;
    case KEEL_MAP_BOOL:
        lua_pushboolean(lua, property->integer);
        break;
    case KEEL_MAP_COLOR:
        keel_lua_push_color(lua, (keel_color)property->integer);
        break;
    case KEEL_MAP_POINT:
        lua_newtable(lua);
        set_point(lua, "x", "y", property->point);
        break;
    default:
        lua_pushstring(lua, keel_map_string(map, property->text));
    }
}

/* Moves "NAME.0", "NAME.1" and so on, in the table at `properties`, into a list under "NAME". */
static void gather_list(lua_State *lua, int properties, const char *name, int32_t count)
{
    keel_lua_list list = keel_lua_list_begin(lua, 0);
    for (int32_t i = 0; i < count; i++) {
        const char *key = lua_pushfstring(lua, "%s.%d", name, (int)i);
        lua_getfield(lua, properties, key);
        keel_lua_list_add(&list);
        lua_pushnil(lua);
        lua_rawset(lua, properties);
    }
    lua_setfield(lua, properties, name);
}

int keel_lua_push_properties(lua_State *lua, const keel_map *map, keel_map_span properties)
{
    lua_newtable(lua);
    int table = lua_gettop(lua);
    for (int32_t i = 0; i < properties.count; i++) {
        const keel_map_property *property = keel_map_property_at(map, properties, i);
        push_value(lua, map, property);
        lua_setfield(lua, table, keel_map_string(map, property->name));
    }
    /* Backwards, so that a list within a list is whole before it is moved. */
    for (int32_t i = properties.count - 1; i >= 0; i--) {
        const keel_map_property *property = keel_map_property_at(map, properties, i);
        if (property->type == KEEL_MAP_LIST) {
            gather_list(lua, table, keel_map_string(map, property->name),
                        keel_min_int(property->integer, properties.count));
        }
    }
    return 1;
}

static void set_properties(lua_State *lua, const keel_map *map, keel_map_span properties)
{
    keel_lua_push_properties(lua, map, properties);
    lua_setfield(lua, -2, "properties");
}

static void push_object(lua_State *lua, const keel_map *map, const keel_map_object *object)
{
    static const char *const shapes[] = {"rectangle", "point", "ellipse", "polygon",
                                         "polyline",  "tile",  "text",    "capsule"};
    lua_newtable(lua);
    keel_lua_set_whole(lua, "id", object->id);
    set_text(lua, "name", map, object->name);
    set_text(lua, "class", map, object->class_name);
    set_text(lua, "text", map, object->text);
    keel_lua_set_string(lua, "shape", shapes[object->shape % (uint32_t)KEEL_COUNT_OF(shapes)]);
    set_point(lua, "x", "y", object->position);
    set_point(lua, "width", "height", object->size);
    set_point(lua, "center_x", "center_y", keel_map_object_center(object));
    keel_lua_set_number(lua, "angle", object->angle);
    keel_lua_set_boolean(lua, "visible", object->visible);
    set_index(lua, "layer", object->layer);
    set_index(lua, "tile", (int32_t)(object->cell & KEEL_MAP_TILE_MASK) - 1);
    set_properties(lua, map, object->properties);
    keel_lua_list points = keel_lua_list_begin(lua, 0);
    for (int32_t i = 0; i < object->points.count; i++) {
        keel_lua_list_add_point(&points, keel_map_object_point(map, object, i));
    }
    lua_setfield(lua, -2, "points");
    lua_pushfstring(lua, "%s:%d", keel_map_string(map, object->source.file), (int)object->source.line);
    lua_setfield(lua, -2, "source");
}

int keel_lua_push_objects(lua_State *lua, const keel_map *map, const char *class_name)
{
    keel_lua_list list = keel_lua_list_begin(lua, 0);
    for (const keel_map_object *object = NULL; (object = keel_map_next_object(map, class_name, object));) {
        push_object(lua, map, object);
        keel_lua_list_add(&list);
    }
    return 1;
}

int keel_lua_push_layers(lua_State *lua, const keel_map *map)
{
    static const char *const kinds[] = {"tiles", "objects", "image"};
    keel_lua_list list = keel_lua_list_begin(lua, 0);
    for (int32_t i = 0; i < map->layers.count; i++) {
        const keel_map_layer *layer = keel_map_layer_at(map, i);
        lua_newtable(lua);
        set_text(lua, "name", map, layer->name);
        set_text(lua, "class", map, layer->class_name);
        keel_lua_set_string(lua, "kind", kinds[layer->kind % (uint32_t)KEEL_COUNT_OF(kinds)]);
        keel_lua_set_boolean(lua, "visible", layer->visible);
        keel_lua_set_number(lua, "opacity", layer->opacity);
        keel_lua_push_color(lua, layer->tint);
        lua_setfield(lua, -2, "tint");
        keel_lua_set_region(lua, layer->bounds);
        keel_lua_set_whole(lua, "cell_width", layer->cell_width);
        keel_lua_set_whole(lua, "cell_height", layer->cell_height);
        set_point(lua, "offset_x", "offset_y", layer->offset);
        set_point(lua, "parallax_x", "parallax_y", layer->parallax);
        set_index(lua, "image", layer->image);
        set_properties(lua, map, layer->properties);
        keel_lua_list_add(&list);
    }
    return 1;
}

int keel_lua_push_tile(lua_State *lua, const keel_map *map, int32_t index)
{
    const keel_map_tile *tile = keel_map_tile_at(map, index);
    if (!tile) {
        return keel_lua_none(lua);
    }
    const keel_map_tileset *tileset = keel_map_tileset_at(map, tile->tileset);
    lua_newtable(lua);
    set_text(lua, "tileset", map, tileset ? tileset->name : 0);
    keel_lua_set_whole(lua, "id", tile->id);
    set_text(lua, "class", map, tile->class_name);
    set_index(lua, "image", tile->image);
    keel_lua_set_region(lua, tile->region);
    set_properties(lua, map, tile->properties);
    return 1;
}

int keel_lua_grid(lua_State *lua, const keel_map *map, int layer, uint8_t flags)
{
    const keel_map_layer *source = keel_lua_layer(lua, layer, map);
    keel_region bounds = source->bounds;
    keel_lua_require(lua, source->kind == KEEL_LAYER_TILES, "a grid needs a layer of tiles");
    keel_lua_require(lua, source->cell_width == source->cell_height, "a grid needs square cells");
    keel_lua_require(lua, bounds.x >= 0 && bounds.y >= 0, "a grid has no cells left of the origin or above it");
    keel_grid_desc desc = {bounds.x + bounds.width, bounds.y + bounds.height, (float)source->cell_width};
    size_t size = keel_grid_size(&desc);
    keel_grid *grid = keel_grid_init(keel_lua_new(lua, &keel_lua_Grid, size), size, &desc);
    /* The tiles on an IntGrid are its looks, and may cover the floor too. */
    bool has_values = source->value_runs.count > 0;
    for (int32_t y = 0; y < desc.height; y++) {
        for (int32_t x = 0; x < desc.width; x++) {
            if (has_values ? keel_map_value_at(map, source, x, y) != 0 : keel_map_cell_at(map, source, x, y) != 0) {
                keel_grid_set(grid, (keel_cell){x, y}, flags);
            }
        }
    }
    return 1;
}

int keel_lua_course(lua_State *lua, const keel_map *map)
{
    keel_error error;
    keel_arena arena = {.wanted = 16 << 10};
    const keel_course *course = NULL;
    while (!course && arena.wanted > 0) {
        size_t size = 2 * arena.wanted;
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        arena = keel_arena_over(keel_lua_scratch(lua, KEEL_LUA_FOR_WORK, size), size);
        course = keel_course_from_map(map, &arena, &error);
    }
    if (!course) {
        keel_lua_refuse(lua, 0, "%s", error.message);
    }
    size_t size = (size_t)(arena.memory + arena.used - (const uint8_t *)course);
    memcpy(keel_lua_new(lua, &keel_lua_Course, size), course, size);
    return 1;
}

void keel_lua_check_gate(lua_State *lua, const keel_course *course, int32_t gate)
{
    int32_t count = 0;
    keel_course_gates(course, &count);
    keel_lua_require(lua, gate < count, "this progress belongs to another course");
}

void keel_lua_check_drawn(lua_State *lua, keel_status status)
{
    keel_lua_require(lua, status == KEEL_OK, "only orthogonal maps can be drawn");
}

int32_t keel_lua_gate_count(const keel_course *course)
{
    int32_t count;
    keel_course_gates(course, &count);
    return count;
}
