/* A stable merge sort, and `table.sort` on it. Lua's own picks pivots by the clock. */
#include "lua/script/vm.h"

#include "keel/math.h"

enum { LONGEST_LIST = 1 << 26 };

/* Pushes a list with `room` places. The last one is used again, unless a sort further out is still at work in it. */
static void take_workspace(lua_State *lua, int32_t room)
{
    if (keel_slot_push(lua, KEEL_SLOT_SORTING) != LUA_TTABLE || lua_rawlen(lua, -1) < (lua_Unsigned)room) {
        lua_pop(lua, 1);
        room += room / 2;
        lua_createtable(lua, room, 0);
        for (int32_t i = 1; i <= room; i++) {
            lua_pushboolean(lua, false);
            lua_rawseti(lua, -2, i);
        }
    }
    lua_pushboolean(lua, false);
    keel_slot_set(lua, KEEL_SLOT_SORTING);
}

static void return_workspace(lua_State *lua, int32_t used)
{
    for (int32_t i = 1; i <= used; i++) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, -2, i);
    }
    keel_slot_set(lua, KEEL_SLOT_SORTING);
}

/* Merges the runs [left, middle) and [middle, end) of the workspace, which is on top, to the places from `to`. */
static void merge(lua_State *lua, int32_t left, int32_t middle, int32_t end, int32_t to, keel_sort_before before)
{
    int work = lua_gettop(lua);
    for (int32_t right = middle; left < middle || right < end; to++) {
        bool take_right = left == middle;
        if (left < middle && right < end) {
            lua_rawgeti(lua, work, right);
            lua_rawgeti(lua, work, left);
            take_right = before(lua, work + 1, work + 2);
            lua_settop(lua, work);
        }
        lua_rawgeti(lua, work, take_right ? right++ : left++);
        lua_rawseti(lua, work, to);
    }
}

void keel_sort(lua_State *lua, int index, int32_t count, keel_sort_before before)
{
    take_workspace(lua, 2 * count);
    for (int32_t i = 1; i <= count; i++) {
        lua_geti(lua, index, i);
        lua_rawseti(lua, -2, i);
    }
    int32_t from = 1; /* runs go back and forth between the halves of the workspace */
    for (int32_t width = 1; width < count; width *= 2) {
        int32_t to = from == 1 ? count + 1 : 1;
        for (int32_t start = 0; start < count; start += 2 * width) {
            merge(lua, from + start, from + keel_min_int(start + width, count),
                  from + keel_min_int(start + 2 * width, count), to + start, before);
        }
        from = to;
    }
    for (int32_t i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, from + i - 1);
        lua_seti(lua, index, i);
    }
    return_workspace(lua, 2 * count);
}

static bool is_less(lua_State *lua, int a, int b)
{
    return lua_compare(lua, a, b, LUA_OPLT);
}

static bool is_before_by_function(lua_State *lua, int a, int b)
{
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, a);
    lua_pushvalue(lua, b);
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1);
}

static int stable_sort(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_isfunction(lua, 2), 2, "function");
    lua_Integer count = luaL_len(lua, 1);
    luaL_argcheck(lua, count < LONGEST_LIST, 1, "array too big");
    if (count > 1) {
        keel_guard_charge(lua, count);
        keel_sort(lua, 1, (int32_t)count, lua_isnil(lua, 2) ? is_less : is_before_by_function);
    }
    return 0;
}

void keel_sort_open(lua_State *lua)
{
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, stable_sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}
