/* `require "keel"` in a plain Lua, LuaJIT or LÖVE. */
#include "lua/api.h"

__attribute__((visibility("default"))) int luaopen_keel(lua_State *lua);

int luaopen_keel(lua_State *lua)
{
    keel_lua_open(lua);
    keel_lua_add_modules(lua, keel_lua_import_modules);
    return 1;
}
