/* The hash of `state`: of what it holds, and not of where or how the heap holds it. Stored replays hold these
 * hashes, so what goes into one must never change. */
#include "lua/script/script_private.h"

#include "base/bytes.h"
#include "keel/hash.h"
#include "lua/script/exact_math.h"

static void add_word(keel_call *call, char kind, uint64_t word)
{
    uint8_t bytes[9] = {(uint8_t)kind};
    keel_store_u64(bytes + 1, word);
    call->hash = keel_hash(bytes, sizeof bytes, call->hash);
}

/* A table counts by its place in the walk, so sharing and cycles are part of the hash. */
static void add_value(lua_State *lua, keel_walk *walk)
{
    keel_call *call = keel_vm_of(lua)->call;
    int type = lua_type(lua, -1);
    const keel_lua_object *object = type == LUA_TUSERDATA ? keel_lua_object_at(lua, -1) : NULL;
    if (lua_isinteger(lua, -1)) {
        add_word(call, 'i', (uint64_t)lua_tointeger(lua, -1));
    } else if (type == LUA_TNUMBER) {
        add_word(call, 'n', keel_portable_bits(lua_tonumber(lua, -1)));
    } else if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, -1, &length);
        add_word(call, 's', keel_hash(text, length, 0));
    } else if (type == LUA_TBOOLEAN) {
        add_word(call, 'b', (uint64_t)lua_toboolean(lua, -1));
    } else if (type == LUA_TTABLE) {
        add_word(call, 't', keel_walk_reach(lua, walk, -1));
    } else if (object) {
        add_word(call, 'o', keel_lua_hash(object, 0));
    } else {
        add_word(call, '?', (uint64_t)type);
    }
}

static void add_table(lua_State *lua, keel_walk *walk)
{
    int table = lua_gettop(lua);
    if (lua_getmetatable(lua, table)) { /* which may have been made weak since it was set */
        keel_sandbox_check_metatable(lua, -1);
    }
    int32_t count = keel_order_push_keys(lua, table);
    add_word(keel_vm_of(lua)->call, '{', (uint64_t)count);
    for (int32_t i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        add_value(lua, walk);
        lua_rawget(lua, table);
        add_value(lua, walk);
        lua_pop(lua, 1);
    }
}

int keel_state_hash(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    for (int32_t i = 0; i < KEEL_COUNT_OF(vm->play_random.words); i++) {
        add_word(vm->call, 'r', vm->play_random.words[i]);
    }
    keel_script_follow_tuning(lua); /* `state` may hold a tuning */
    keel_slot_push(lua, KEEL_SLOT_STATE);
    keel_walk_tables(lua, add_table);
    return 0;
}
