/* A Lua value as bytes that are the same on every target, to carry to the next level or to keep in a save. */
#include "lua/script/script_private.h"

#include "base/bytes.h"
#include "lua/script/exact_math.h"

#include <string.h>

/* A value is one of these, then what it needs. A table's keys and values follow it in turn, up to END.
 * Saves hold these numbers. */
enum { TABLE, END, INTEGER, NUMBER, STRING, NO, YES };
enum { DEEPEST = 16 };

typedef struct writer {
    uint8_t *bytes;
    size_t size, capacity;
} writer;

static void put(lua_State *lua, writer *out, const void *bytes, size_t size)
{
    if (size > out->capacity - out->size) {
        luaL_error(lua, "the value is past the limit of %d KB; store less", (int)(out->capacity >> 10));
    }
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_kind(lua_State *lua, writer *out, uint8_t kind, uint64_t word, size_t size)
{
    uint8_t bytes[9] = {kind};
    keel_store_u64(bytes + 1, word);
    put(lua, out, bytes, 1 + size);
}

static void put_value(lua_State *lua, writer *out, int32_t depth);

static void put_table(lua_State *lua, writer *out, int32_t depth)
{
    if (depth == DEEPEST) {
        luaL_error(lua, "the table to store is more than %d deep, or holds itself", DEEPEST);
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    put_kind(lua, out, TABLE, 0, 0);
    int32_t count = keel_order_push_keys(lua, -1);
    for (int32_t i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        put_value(lua, out, depth + 1);
        lua_rawget(lua, -3);
        put_value(lua, out, depth + 1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    put_kind(lua, out, END, 0, 0);
}

static void put_value(lua_State *lua, writer *out, int32_t depth)
{
    int type = lua_type(lua, -1);
    if (lua_isinteger(lua, -1)) {
        put_kind(lua, out, INTEGER, (uint64_t)lua_tointeger(lua, -1), 8);
    } else if (type == LUA_TNUMBER) {
        put_kind(lua, out, NUMBER, keel_portable_bits(lua_tonumber(lua, -1)), 8);
    } else if (type == LUA_TSTRING) {
        put_kind(lua, out, STRING, lua_rawlen(lua, -1), 4);
        put(lua, out, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    } else if (type == LUA_TBOOLEAN) {
        put_kind(lua, out, lua_toboolean(lua, -1) ? YES : NO, 0, 0);
    } else if (type == LUA_TTABLE) {
        put_table(lua, out, depth);
    } else {
        luaL_error(lua, "a %s cannot be stored; numbers, strings, booleans and tables of them can",
                   lua_typename(lua, type));
    }
}

const void *keel_value_store(lua_State *lua, int index, size_t capacity, size_t *size)
{
    writer out = {keel_vm_of(lua)->script->stored_value, 0, capacity};
    lua_pushvalue(lua, index);
    put_value(lua, &out, 0);
    lua_pop(lua, 1);
    *size = out.size;
    return out.bytes;
}

typedef struct reader {
    const uint8_t *bytes;
    size_t left;
} reader;

static void refuse_unless(lua_State *lua, bool sound)
{
    keel_lua_require(lua, sound, "the saved value is damaged; remove it with keel.save.set(name, nil)");
}

static const uint8_t *take(lua_State *lua, reader *in, size_t size)
{
    refuse_unless(lua, size <= in->left);
    in->left -= size;
    in->bytes += size;
    return in->bytes - size;
}

static void push_value(lua_State *lua, reader *in, int32_t depth)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int kind = *take(lua, in, 1);
    if (kind == INTEGER) {
        lua_pushinteger(lua, (lua_Integer)keel_load_u64(take(lua, in, 8)));
    } else if (kind == NUMBER) {
        uint64_t bits = keel_load_u64(take(lua, in, 8));
        double number;
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(lua, number);
    } else if (kind == STRING) {
        size_t length = keel_load_u32(take(lua, in, 4));
        lua_pushlstring(lua, (const char *)take(lua, in, length), length);
    } else if (kind == NO || kind == YES) {
        lua_pushboolean(lua, kind == YES);
    } else {
        refuse_unless(lua, kind == TABLE && depth < DEEPEST);
        for (lua_newtable(lua); in->left == 0 || in->bytes[0] != END; lua_rawset(lua, -3)) {
            push_value(lua, in, depth + 1);
            push_value(lua, in, depth + 1);
        }
        take(lua, in, 1);
    }
}

void keel_value_push(lua_State *lua, const void *bytes, size_t size)
{
    push_value(lua, &(reader){bytes, size}, 0);
}
