/* Maps as tables, and what is built from one. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_MAPS_H
#define KEEL_LUA_MAPS_H

#include "lua/bind/bind.h"

/* The layer that the argument names or numbers. */
const keel_map_layer *keel_lua_layer(lua_State *lua, int index, const keel_map *map);

int keel_lua_push_properties(lua_State *lua, const keel_map *map, keel_map_span properties);
int keel_lua_push_objects(lua_State *lua, const keel_map *map, const char *class_name);
int keel_lua_push_layers(lua_State *lua, const keel_map *map);
int keel_lua_push_tile(lua_State *lua, const keel_map *map, int32_t index);

int keel_lua_grid(lua_State *lua, const keel_map *map, int layer, uint8_t flags);
int keel_lua_course(lua_State *lua, const keel_map *map);
/* Refuses a racer's progress that belongs to a longer course. */
void keel_lua_check_gate(lua_State *lua, const keel_course *course, int32_t gate);
/* Refuses a map that could not be drawn. */
void keel_lua_check_drawn(lua_State *lua, keel_status status);
int32_t keel_lua_gate_count(const keel_course *course);

#endif
