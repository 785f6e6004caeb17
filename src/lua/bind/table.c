/* Reading and filling Lua's tables without making garbage. */
#include "lua/bind/bind.h"

#include <math.h>

enum { MOST_POINTS = 1 << 14 }; /* filling one costs its points times its rows */

void *keel_lua_scratch(lua_State *lua, keel_lua_scratch_use use, size_t size)
{
    static const char keys[KEEL_LUA_FOR_WORK + 1];
    keel_lua_require(lua, size <= KEEL_LUA_MAX_BYTES, "this would take too much memory");
    size_t room = size + KEEL_ARENA_ALIGNMENT;
    lua_pushlightuserdata(lua, (void *)&keys[use]);
    lua_rawget(lua, LUA_REGISTRYINDEX);
    size_t kept = lua_rawlen(lua, -1);
    if (kept < room) {
        lua_pop(lua, 1);
        lua_newuserdata(lua, room > 2 * kept ? room : 2 * kept);
        lua_pushlightuserdata(lua, (void *)&keys[use]);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, LUA_REGISTRYINDEX);
    }
    uint8_t *memory = lua_touserdata(lua, -1);
    return memory + (-(uintptr_t)memory & (KEEL_ARENA_ALIGNMENT - 1));
}

void *keel_lua_scratch_items(lua_State *lua, int32_t count, size_t item_size, int32_t *room)
{
    keel_lua_require(lua, count <= KEEL_LUA_MAX_ITEMS, "the answer would be too long a list");
    void *items = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * item_size);
    *room = (int32_t)((lua_rawlen(lua, -1) - KEEL_ARENA_ALIGNMENT) / item_size);
    return items;
}

int32_t keel_lua_length(lua_State *lua, int index)
{
    size_t length = lua_rawlen(lua, keel_lua_expect(lua, index, LUA_TTABLE));
    if (length > KEEL_LUA_MAX_ITEMS) {
        keel_lua_refuse(lua, 0, "a list may have at most %d items", KEEL_LUA_MAX_ITEMS);
    }
    return (int32_t)length;
}

int keel_lua_item(lua_State *lua, int list, int32_t i)
{
    lua_rawgeti(lua, list, i + 1);
    return lua_gettop(lua);
}

int keel_lua_thing(lua_State *lua, int list, int32_t i)
{
    int item = keel_lua_item(lua, list, i);
    if (!lua_istable(lua, item) && !keel_lua_object_at(lua, item)) {
        keel_lua_refuse(lua, 0, "item %d must be a table, not a %s", (int)i + 1, luaL_typename(lua, item));
    }
    return item;
}

/* NaN if it is not a number within bounds. */
static double pop_number(lua_State *lua, double limit)
{
    double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    lua_pop(lua, 1);
    return fabs(value) <= limit ? value : NAN;
}

double keel_lua_get_number(lua_State *lua, int index, const char *name, double fallback)
{
    keel_lua_get(lua, index, name);
    bool absent = lua_isnil(lua, -1);
    double value = pop_number(lua, KEEL_LUA_LIMIT);
    value = absent ? fallback : value;
    if (isnan(value)) {
        keel_lua_refuse(lua, 0, "'%s' must be a number from %g to %g", name, -KEEL_LUA_LIMIT, KEEL_LUA_LIMIT);
    }
    return value;
}

uint32_t keel_lua_get_bits(lua_State *lua, int index, const char *name, uint32_t fallback)
{
    keel_lua_get(lua, index, name);
    bool absent = lua_isnil(lua, -1);
    double value = pop_number(lua, UINT32_MAX);
    if (!absent && !(value >= 0)) {
        keel_lua_refuse(lua, 0, "'%s' must be a number from 0 to 0xFFFFFFFF", name);
    }
    return absent ? fallback : (uint32_t)value;
}

bool keel_lua_get_boolean(lua_State *lua, int index, const char *name)
{
    keel_lua_get(lua, index, name);
    bool value = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

keel_vec2 keel_lua_get_point(lua_State *lua, int index)
{
    float x = (float)keel_lua_get_number(lua, index, "x", NAN);
    return (keel_vec2){x, (float)keel_lua_get_number(lua, index, "y", NAN)};
}

double keel_lua_item_number(lua_State *lua, int list, int32_t i, double min, double max)
{
    lua_rawgeti(lua, list, i + 1);
    double value = pop_number(lua, UINT32_MAX);
    if (!(value >= min && value <= max)) {
        keel_lua_refuse(lua, 0, "item %d must be a number from %g to %g", (int)i + 1, min, max);
    }
    return value;
}

int32_t keel_lua_count_pairs(lua_State *lua, int index)
{
    int32_t length = keel_lua_length(lua, index);
    keel_lua_require(lua, length % 2 == 0, "a list of pairs, such as {x, y, x, y}, must have an even length");
    return length / 2;
}

static double coordinate(lua_State *lua, int list, int32_t i)
{
    return keel_lua_item_number(lua, list, i, -KEEL_LUA_LIMIT, KEEL_LUA_LIMIT);
}

keel_lua_points keel_lua_read_points(lua_State *lua, int index)
{
    int32_t count = keel_lua_count_pairs(lua, index);
    keel_lua_require(lua, count <= MOST_POINTS, "a polygon may have at most 16,384 points");
    keel_vec2 *points = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *points);
    for (int32_t i = 0; i < count; i++) {
        points[i].x = (float)coordinate(lua, index, 2 * i);
        points[i].y = (float)coordinate(lua, index, 2 * i + 1);
    }
    return (keel_lua_points){points, count};
}

keel_lua_cells keel_lua_read_cells(lua_State *lua, int index)
{
    int32_t count = keel_lua_count_pairs(lua, index);
    keel_cell *cells = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *cells);
    for (int32_t i = 0; i < count; i++) {
        cells[i].x = (int32_t)floor(coordinate(lua, index, 2 * i));
        cells[i].y = (int32_t)floor(coordinate(lua, index, 2 * i + 1));
    }
    return (keel_lua_cells){cells, count};
}

void *keel_lua_item_data(lua_State *lua, int list, int32_t i, const keel_lua_type *type)
{
    lua_rawgeti(lua, list, i + 1);
    void *data = keel_lua_test(lua, -1, type);
    if (!data) {
        keel_lua_refuse(lua, list, "item %d must be a %s", (int)i + 1, type->name);
    }
    lua_pop(lua, 1);
    return data;
}

keel_lua_items keel_lua_read_items(lua_State *lua, int index, const keel_lua_type *type)
{
    int32_t count = keel_lua_length(lua, index);
    void **items = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *items);
    for (int32_t i = 0; i < count; i++) {
        items[i] = keel_lua_item_data(lua, index, i, type);
    }
    return (keel_lua_items){items, count};
}

keel_lua_list keel_lua_list_begin(lua_State *lua, int into)
{
    if (into == 0) {
        lua_newtable(lua);
    } else {
        lua_pushvalue(lua, into);
    }
    return (keel_lua_list){lua, lua_gettop(lua), 0};
}

void keel_lua_list_add(keel_lua_list *list)
{
    lua_rawseti(list->lua, list->index, ++list->count);
}

void keel_lua_list_add_whole(keel_lua_list *list, int64_t value)
{
    keel_lua_push_whole(list->lua, value);
    keel_lua_list_add(list);
}

void keel_lua_list_add_point(keel_lua_list *list, keel_vec2 point)
{
    lua_pushnumber(list->lua, point.x);
    keel_lua_list_add(list);
    lua_pushnumber(list->lua, point.y);
    keel_lua_list_add(list);
}

void keel_lua_list_add_cell(keel_lua_list *list, keel_cell cell)
{
    keel_lua_list_add_whole(list, cell.x);
    keel_lua_list_add_whole(list, cell.y);
}

int keel_lua_list_end(keel_lua_list *list)
{
    lua_State *lua = list->lua;
    while (!lua_isnil(lua, keel_lua_item(lua, list->index, list->count))) {
        lua_pop(lua, 1);
        lua_pushnil(lua);
        keel_lua_list_add(list);
    }
    lua_settop(lua, list->index);
    return 1;
}

void keel_lua_set_number(lua_State *lua, const char *name, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, name);
}

void keel_lua_set_whole(lua_State *lua, const char *name, int64_t value)
{
    keel_lua_push_whole(lua, value);
    lua_setfield(lua, -2, name);
}

void keel_lua_set_boolean(lua_State *lua, const char *name, bool value)
{
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, name);
}

void keel_lua_set_string(lua_State *lua, const char *name, const char *value)
{
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, name);
}

void keel_lua_set_region(lua_State *lua, keel_region region)
{
    keel_lua_set_whole(lua, "x", region.x);
    keel_lua_set_whole(lua, "y", region.y);
    keel_lua_set_whole(lua, "width", region.width);
    keel_lua_set_whole(lua, "height", region.height);
}
