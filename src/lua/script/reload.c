/* After a reload `state` still holds the old code's functions and classes. Each is matched with the one that has the
 * same name in the new code, as a global, a module's field or a local that one of its functions uses, and replaced. */
#include "lua/script/script_private.h"

#include <string.h>

/* The stack while matching. PAIRS is a queue of old and new by turns; SUCCESSORS is also the way back. */
enum { OLD_DEFINITIONS = 1, NEW_DEFINITIONS, SUCCESSORS, PAIRS, OLD, NEW };

void keel_reload_push_definitions(lua_State *lua)
{
    lua_newtable(lua);
    keel_slot_push(lua, KEEL_SLOT_MODULES);
    lua_rawseti(lua, -2, 1);
    lua_newtable(lua); /* a copy of the globals, since the new code sets them in place */
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, -5)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);
    lua_rawseti(lua, -2, 2);
}

static bool is_matched(lua_State *lua, int index)
{
    lua_pushvalue(lua, index);
    bool matched = lua_rawget(lua, SUCCESSORS) != LUA_TNIL;
    lua_pop(lua, 1);
    return matched;
}

/* Pops an old value and a new one. */
static void match(lua_State *lua)
{
    int old = lua_gettop(lua) - 1, fresh = old + 1, type = lua_type(lua, old);
    if (type >= LUA_TTABLE && type == lua_type(lua, fresh) && !lua_rawequal(lua, old, fresh) && !is_matched(lua, old) &&
        !is_matched(lua, fresh)) {
        for (int each = old; each <= fresh; each++) {
            lua_pushvalue(lua, each);
            lua_pushvalue(lua, fresh);
            lua_rawset(lua, SUCCESSORS);
            lua_pushvalue(lua, each);
            lua_rawseti(lua, PAIRS, (lua_Integer)lua_rawlen(lua, PAIRS) + 1);
        }
    }
    lua_pop(lua, 2);
}

static void match_fields(lua_State *lua)
{
    for (lua_pushnil(lua); lua_next(lua, OLD); match(lua)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, NEW);
    }
    if (lua_getmetatable(lua, OLD) && lua_getmetatable(lua, NEW)) {
        match(lua);
    }
}

static void match_upvalues(lua_State *lua)
{
    const char *old_name, *new_name;
    for (int i = 1; (old_name = lua_getupvalue(lua, OLD, i)); i++) {
        for (int j = 1; (new_name = lua_getupvalue(lua, NEW, j)); j++) {
            if (old_name[0] && strcmp(old_name, new_name) == 0) {
                match(lua);
                break;
            }
            lua_pop(lua, 1);
        }
        lua_settop(lua, NEW);
    }
}

static void match_definitions(lua_State *lua)
{
    lua_pushvalue(lua, OLD_DEFINITIONS);
    lua_pushvalue(lua, NEW_DEFINITIONS);
    match(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, PAIRS, i) != LUA_TNIL; i += 2) {
        int type = lua_rawgeti(lua, PAIRS, i + 1);
        if (type == LUA_TTABLE) {
            match_fields(lua);
        } else if (type == LUA_TFUNCTION) {
            match_upvalues(lua);
        }
        lua_settop(lua, PAIRS);
    }
}

/* Replaces the value on top with its successor, if it has one. */
static bool succeed(lua_State *lua)
{
    lua_pushvalue(lua, -1);
    bool found = lua_rawget(lua, SUCCESSORS) != LUA_TNIL;
    lua_remove(lua, found ? -2 : -1);
    return found;
}

static void patch_class(lua_State *lua, int table)
{
    if (!lua_getmetatable(lua, table)) {
        return;
    }
    if (succeed(lua)) {
        lua_setmetatable(lua, table);
        return;
    }
    lua_pushliteral(lua, "__index"); /* as in setmetatable(thing, { __index = Class }) */
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -3);
    if (succeed(lua)) {
        lua_rawset(lua, -3);
    }
}

/* Tables and Keel's objects hold play, so they stay; but not a stale one, nor a tuning, which follows its tunables. */
static bool is_replaceable(lua_State *lua)
{
    const keel_lua_object *object = keel_lua_object_at(lua, -1);
    return lua_isfunction(lua, -1) || (object && (!keel_lua_data(object) || object->type->tunables));
}

static void patch_table(lua_State *lua, keel_walk *walk)
{
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        if (lua_istable(lua, -2)) {
            keel_walk_reach(lua, walk, -2);
        }
        if (lua_istable(lua, -1)) {
            keel_walk_reach(lua, walk, -1);
        } else if (is_replaceable(lua) && succeed(lua)) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, table);
        }
    }
    patch_class(lua, table);
}

void keel_reload_patch_state(lua_State *lua)
{
    keel_reload_push_definitions(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    match_definitions(lua);
    keel_slot_push(lua, KEEL_SLOT_STATE);
    keel_walk_tables(lua, patch_table);
    lua_settop(lua, 0);
}
