/* `pairs` and `next`, in an order that depends only on the keys: numbers, strings, booleans, then the rest by age.
 * Each table's sorted keys are kept and checked against it, so going through it again allocates nothing. */
#include "lua/script/vm.h"

#include <string.h>

/* A userdata, whose user value is the list of keys. */
typedef struct order {
    int32_t count;
    int32_t cursor; /* the key that `next` gave last */
    uint32_t call;  /* in which it did; between calls, drawing may or may not have moved the cursor */
} order;

static int rank_of(lua_State *lua, int key)
{
    int type = lua_type(lua, key);
    if (type == LUA_TFUNCTION && keel_birth_at(lua, key) == 0) {
        luaL_error(lua, "a table has a built-in function as a key, and those have no order that holds from run to run; "
                        "wrap it in a function of your own");
    }
    return type == LUA_TNUMBER ? 0 : type == LUA_TSTRING ? 1 : type == LUA_TBOOLEAN ? 2 : 3;
}

static bool key_is_before(lua_State *lua, int a, int b)
{
    int type = lua_type(lua, a);
    if (type >= LUA_TTABLE && lua_type(lua, b) >= LUA_TTABLE) {
        return keel_birth_at(lua, a) < keel_birth_at(lua, b);
    }
    if (type != lua_type(lua, b)) {
        return rank_of(lua, a) < rank_of(lua, b);
    }
    if (type == LUA_TSTRING) {
        size_t a_length, b_length;
        const char *a_text = lua_tolstring(lua, a, &a_length), *b_text = lua_tolstring(lua, b, &b_length);
        int difference = memcmp(a_text, b_text, a_length < b_length ? a_length : b_length);
        return difference != 0 ? difference < 0 : a_length < b_length;
    }
    return type == LUA_TNUMBER ? lua_compare(lua, a, b, LUA_OPLT) : lua_toboolean(lua, a) < lua_toboolean(lua, b);
}

static int32_t count_keys(lua_State *lua, int table)
{
    int32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    return count;
}

/* Pushes the table's list of keys, as it was last left. */
static order *push_order(lua_State *lua, int table)
{
    keel_slot_push(lua, KEEL_SLOT_ORDERS);
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(order *)lua_newuserdatauv(lua, sizeof(order), 1) = (order){0};
        lua_createtable(lua, count_keys(lua, table), 0);
        lua_setiuservalue(lua, -2, 1);
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    order *kept = lua_touserdata(lua, -1);
    lua_getiuservalue(lua, -1, 1);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return kept;
}

/* Closes up the list over the keys that the table has lost. */
static void drop_lost_keys(lua_State *lua, int table, int keys, order *kept)
{
    int32_t count = 0;
    for (int32_t i = 1; i <= kept->count; i++) {
        lua_rawgeti(lua, keys, i);
        bool present = lua_rawget(lua, table) != LUA_TNIL;
        lua_pop(lua, 1);
        count += present;
        if (present && count < i) {
            lua_rawgeti(lua, keys, i);
            lua_rawseti(lua, keys, count);
        }
    }
    for (; kept->count > count; kept->count--) {
        lua_pushnil(lua);
        lua_rawseti(lua, keys, kept->count);
    }
}

static void bring_up_to_date(lua_State *lua, int table, int keys, order *kept)
{
    int32_t count = count_keys(lua, table);
    keel_guard_charge(lua, count);
    drop_lost_keys(lua, table, keys, kept);
    if (kept->count == count) {
        return;
    }
    kept->count = kept->cursor = count = 0; /* until it is sorted, in case that fails */
    for (lua_pushnil(lua); lua_next(lua, table);) {
        rank_of(lua, -2);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, keys, ++count);
    }
    keel_sort(lua, keys, count, key_is_before);
    kept->count = count;
}

int32_t keel_order_push_keys(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    order *kept = push_order(lua, index);
    bring_up_to_date(lua, index, lua_gettop(lua), kept);
    kept->cursor = 0;
    return kept->count;
}

enum { TABLE = 1, KEY, KEYS }; /* the stack of `next` */

static bool follows_on(lua_State *lua, const order *kept)
{
    if (kept->call != keel_vm_of(lua)->calls || kept->cursor == 0 || lua_isnil(lua, KEY)) {
        return false;
    }
    lua_rawgeti(lua, KEYS, kept->cursor);
    bool same = lua_rawequal(lua, KEY, -1);
    lua_pop(lua, 1);
    return same;
}

/* How many keys are not after the given one, which need no longer be in the table. */
static int32_t find_place(lua_State *lua, const order *kept)
{
    int32_t low = 0;
    for (int32_t high = lua_isnil(lua, KEY) ? 0 : kept->count; low < high; lua_pop(lua, 1)) {
        int32_t middle = low + (high - low) / 2;
        lua_rawgeti(lua, KEYS, middle + 1);
        if (key_is_before(lua, KEY, KEYS + 1)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static bool is_empty(lua_State *lua)
{
    lua_pushnil(lua);
    bool empty = !lua_next(lua, TABLE);
    lua_settop(lua, KEY);
    return empty;
}

static int ordered_next(lua_State *lua)
{
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    if (lua_isnil(lua, KEY) && is_empty(lua)) {
        return 1;
    }
    order *kept = push_order(lua, TABLE);
    if (!follows_on(lua, kept)) {
        bring_up_to_date(lua, TABLE, KEYS, kept);
        kept->cursor = find_place(lua, kept);
        kept->call = keel_vm_of(lua)->calls;
    }
    for (; kept->cursor < kept->count; lua_pop(lua, 2)) {
        lua_rawgeti(lua, KEYS, ++kept->cursor);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, TABLE) != LUA_TNIL) {
            return 2;
        }
    }
    kept->cursor = 0;
    lua_pushnil(lua);
    return 1;
}

static int ordered_pairs(lua_State *lua)
{
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushcfunction(lua, ordered_next);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void keel_order_open(lua_State *lua)
{
    lua_register(lua, "next", ordered_next);
    lua_register(lua, "pairs", ordered_pairs);
    keel_slot_push(lua, KEEL_SLOT_ORDERS);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
