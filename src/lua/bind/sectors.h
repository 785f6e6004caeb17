/* The spatial index's lists. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_SECTORS_H
#define KEEL_LUA_SECTORS_H

#include "lua/bind/bind.h"

void keel_lua_build_sectors(lua_State *lua, keel_sectors *sectors, int list,
                            keel_status (*build)(keel_sectors *, const keel_thing *, int32_t));
int keel_lua_in_box(lua_State *lua, const keel_sectors *sectors, keel_rect box, uint32_t layers, int into);
int keel_lua_in_view(lua_State *lua, const keel_sectors *sectors, keel_pose pose, keel_vec2 size, uint32_t layers,
                     int into);
int keel_lua_on_ray(lua_State *lua, const keel_sectors *sectors, keel_vec2 from, keel_vec2 to, uint32_t layers,
                    int into);
int keel_lua_pairs(lua_State *lua, const keel_sectors *sectors, uint32_t a_layers, uint32_t b_layers, int into);

bool keel_lua_update_triggers(lua_State *lua, keel_triggers *triggers, int list);
int keel_lua_push_pairs(lua_State *lua, keel_pair_list pairs, int into);

#endif
