/* `require`, which knows only Keel and the scripts in the game's pack. */
#include "lua/script/vm.h"

#include "keel/format.h"
#include "keel/pack.h"
#include "runtime/script_asset.h"

#include <string.h>

static const keel_script_asset *find_script(lua_State *lua, const char *path)
{
    return keel_pack_find(keel_vm_of(lua)->call->pack, KEEL_ASSET_SCRIPT, path, NULL);
}

static int refuse_module(lua_State *lua, const char *name, const char *path)
{
    const char *bare = luaL_gsub(lua, luaL_gsub(lua, path, "/lua", ""), "//", ""); /* from "./file.lua" */
    keel_suggestion suggestion = {.typed = bare};
    keel_asset asset;
    for (int32_t i = 0; (asset = keel_pack_asset_at(keel_vm_of(lua)->call->pack, i)).name; i++) {
        if (asset.kind == KEEL_ASSET_SCRIPT) {
            keel_suggestion_offer(&suggestion, asset.name);
        }
    }
    bool is_near = suggestion.nearest && suggestion.distance <= 2;
    return luaL_error(lua, "module '%s' not found: the game's folder has no %s.lua%s", name, path,
                      is_near ? lua_pushfstring(lua, "; did you mean '%s'?", suggestion.nearest)
                              : ", and a script can reach nothing outside it");
}

static void push_chunk(lua_State *lua, const char *name, const char *path)
{
    const keel_script_asset *script = find_script(lua, path);
    const char *found = script ? path : lua_pushfstring(lua, "%s/init", path);
    script = script ? script : find_script(lua, found);
    if (!script) {
        refuse_module(lua, name, path);
        return;
    }
    size_t size = script->size - sizeof *script, skipped = 0;
    while (skipped < size && script->text[0] == '#' && script->text[skipped] != '\n') { /* as the lua command does */
        skipped++;
    }
    const char *label = lua_pushfstring(lua, "@%s.lua", found);
    if (luaL_loadbufferx(lua, script->text + skipped, size - skipped, label, "t") != LUA_OK) {
        lua_error(lua);
    }
}

/* Runs as `require` is left. A module that failed is forgotten, so that it can be tried again. */
static int forget_if_failed(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(2));
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TLIGHTUSERDATA) {
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_pushnil(lua);
        lua_rawset(lua, lua_upvalueindex(1));
    }
    return 0;
}

static void mark_as_loading(lua_State *lua, int modules, int path)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, modules);
    lua_pushvalue(lua, path);
    lua_pushcclosure(lua, forget_if_failed, 2);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, modules, lua_tostring(lua, path));
}

int keel_modules_require(lua_State *lua)
{
    enum { NAME = 1, MODULES, PATH };
    const char *name = luaL_checkstring(lua, NAME);
    lua_settop(lua, NAME);
    if (strcmp(name, "keel") == 0) {
        keel_slot_push(lua, KEEL_SLOT_KEEL);
        return 1;
    }
    keel_slot_push(lua, KEEL_SLOT_MODULES);
    const char *path = luaL_gsub(lua, name, ".", "/");
    int type = lua_getfield(lua, MODULES, path);
    if (type == LUA_TLIGHTUSERDATA) {
        return luaL_error(lua, "module '%s' is required while it is still loading; two modules may require each other",
                          name);
    }
    if (type != LUA_TNIL) {
        return 1;
    }
    mark_as_loading(lua, MODULES, PATH);
    push_chunk(lua, name, path);
    lua_pushvalue(lua, NAME);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, MODULES, path);
    return 1;
}

void keel_modules_run_main(lua_State *lua)
{
    lua_newtable(lua);
    keel_slot_set(lua, KEEL_SLOT_MODULES);
    lua_newtable(lua);
    keel_slot_set(lua, KEEL_SLOT_TUNABLES);
    lua_pushcfunction(lua, keel_modules_require);
    lua_pushliteral(lua, "main");
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1)) {
        luaL_error(lua, "main.lua: it must end with `return game`, where game is a table with `tick` and `draw`");
    }
    keel_slot_set(lua, KEEL_SLOT_GAME);
}
