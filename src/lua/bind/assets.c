#include "lua/bind/assets.h"

#include "lua/api.h"

#include <string.h>

static const keel_lua_type *const asset_types[] = {
    [KEEL_ASSET_MAP] = &keel_lua_Map,   [KEEL_ASSET_IMAGE] = &keel_lua_Image, [KEEL_ASSET_SHEET] = &keel_lua_Sheet,
    [KEEL_ASSET_FONT] = &keel_lua_Font, [KEEL_ASSET_SOUND] = &keel_lua_Sound, [KEEL_ASSET_DRAWING] = &keel_lua_Drawing};

int keel_lua_pack_from_bytes(lua_State *lua, int bytes)
{
    size_t size = 0;
    const char *text = lua_tolstring(lua, bytes, &size);
    keel_error error;
    if (keel_pack_check(memcpy(keel_lua_new(lua, &keel_lua_Pack, size + 1), text, size), size, &error)) {
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, error.message);
    return 2;
}

/* A pack anchors a table for each kind, from names to the objects that it has given out. */
static int push_given(lua_State *lua, int pack, keel_asset_kind kind)
{
    keel_lua_push_anchors(lua, pack);
    lua_rawgeti(lua, -1, (int)kind);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (int)kind);
    }
    lua_remove(lua, -2);
    return lua_gettop(lua);
}

int keel_lua_push_asset(lua_State *lua, int pack, int name, keel_asset_kind kind)
{
    int given = push_given(lua, pack, kind);
    lua_pushvalue(lua, name);
    lua_rawget(lua, given);
    if (keel_lua_test(lua, -1, asset_types[kind])) {
        return 1;
    }
    keel_error error;
    const void *asset =
        keel_pack_find(keel_lua_check(lua, pack, &keel_lua_Pack), kind, lua_tostring(lua, name), &error);
    keel_lua_require(lua, asset, error.message);
    keel_lua_borrow(lua, asset_types[kind], asset);
    keel_lua_anchor(lua, pack);
    lua_pushvalue(lua, name);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, given);
    return 1;
}

void keel_lua_lend_pack(lua_State *lua, int index, const keel_pack *pack)
{
    keel_lua_object *object = lua_touserdata(lua, index);
    keel_lua_lend(object, pack);
    if (!object->has_anchors) {
        return;
    }
    /* Nothing here allocates, so a host need not protect the call. */
    keel_lua_push_anchors(lua, index);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        keel_asset_kind kind = (keel_asset_kind)lua_tointeger(lua, -2);
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            keel_lua_lend(lua_touserdata(lua, -1), keel_pack_find(pack, kind, lua_tostring(lua, -2), NULL));
        }
    }
    lua_pop(lua, 1);
}
