/* Calls that take or fill lists. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_QUERIES_H
#define KEEL_LUA_QUERIES_H

#include "lua/bind/bind.h"

void keel_lua_shuffle(lua_State *lua, keel_random *random, int list);
/* Of the Motion or Body that is the first argument. */
void keel_lua_integrate(lua_State *lua, keel_integrator method, int function, float dt, float rate);

int keel_lua_dungeon(lua_State *lua, keel_dungeon dungeon, keel_grid *grid, const keel_dungeon_tuning *tuning,
                     uint32_t seed);
void keel_lua_maze(lua_State *lua, keel_world_grid *world, keel_maze_desc desc, int variants);
int keel_lua_push_tiles(lua_State *lua, keel_cover_tiles tiles, int into);
int keel_lua_find_path(lua_State *lua, keel_path_finder *finder, const keel_grid *grid, keel_cell start, keel_cell goal,
                       int into);

#endif
