/* A pack's assets as objects. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_ASSETS_H
#define KEEL_LUA_ASSETS_H

#include "lua/bind/bind.h"

int keel_lua_pack_from_bytes(lua_State *lua, int bytes);
/* The asset of the Pack at `pack` that the string at `name` names. */
int keel_lua_push_asset(lua_State *lua, int pack, int name, keel_asset_kind kind);

#endif
