/* Runs a Lua file with the binding linked in, so that the sanitizers see it, and lets the file act as a host. */
#include "lua/api.h"

#include <lualib.h>
#include <stdio.h>

int luaopen_keel(lua_State *lua);

/* host.borrow(object): another object for the same data. */
static int borrow(lua_State *lua)
{
    const keel_lua_object *object = keel_lua_object_at(lua, 1);
    keel_lua_borrow(lua, object->type, object->data)->size = object->size;
    return 1;
}

/* host.lend(borrowed, object or nil) */
static int lend(lua_State *lua)
{
    const keel_lua_object *source = keel_lua_object_at(lua, 2);
    const void *data = source ? source->data : NULL;
    if (keel_lua_object_at(lua, 1)->type == &keel_lua_Pack) {
        keel_lua_lend_pack(lua, 1, data);
    } else {
        keel_lua_lend(keel_lua_object_at(lua, 1), data);
    }
    return 0;
}

static int hash(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)keel_lua_hash(keel_lua_object_at(lua, 1), 0));
    return 1;
}

static int traceback(lua_State *lua)
{
    luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
    return 1;
}

int main(int argc, char **argv)
{
    static const luaL_Reg host[] = {{"borrow", borrow}, {"lend", lend}, {"hash", hash}, {0}};
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_requiref(lua, "keel", luaopen_keel, false);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_newtable(lua);
    luaL_setfuncs(lua, host, 0);
    lua_setfield(lua, -2, "host");

    lua_pushcfunction(lua, traceback);
    bool failed = argc != 2 || luaL_loadfile(lua, argv[1]) != LUA_OK || lua_pcall(lua, 0, 0, -2) != LUA_OK;
    if (failed) {
        fprintf(stderr, "%s\n", argc == 2 ? lua_tostring(lua, -1) : "usage: interpreter FILE.lua");
    }
    lua_close(lua);
    return failed;
}
