/* Chasers, with all that a step needs of them in one block. A function that returns an int has pushed that many. */
#ifndef KEEL_LUA_CROWD_H
#define KEEL_LUA_CROWD_H

#include "lua/bind/bind.h"

enum { KEEL_LUA_CROWD_KINDS = 16, KEEL_LUA_CROWD_BLOCKERS = 16 };

typedef struct keel_lua_crowd {
    int32_t count, capacity;
    uint32_t blocked_by;
    uint32_t steps;     /* seeds the jostling */
    int32_t kind_count; /* up to the highest that was ever added */
    int32_t blocker_count;
    keel_chaser_tuning kinds[KEEL_LUA_CROWD_KINDS];
    keel_blocker blockers[KEEL_LUA_CROWD_BLOCKERS]; /* of the last step */
    keel_chaser chasers[];
} keel_lua_crowd;

int keel_lua_new_crowd(lua_State *lua, int32_t capacity, uint8_t blocked_by);
/* The new chaser's index, or -1. */
int32_t keel_lua_crowd_add(keel_lua_crowd *crowd, keel_vec2 position, int32_t kind);
void keel_lua_crowd_remove(keel_lua_crowd *crowd, keel_chaser *chaser);
keel_chaser *keel_lua_chaser(lua_State *lua, keel_lua_crowd *crowd, int32_t index);

/* Without fields. */
keel_chase keel_lua_chase(const keel_lua_crowd *crowd, const keel_grid *grid);
/* `fields` has the grid and the fields. */
void keel_lua_crowd_step(lua_State *lua, keel_lua_crowd *crowd, keel_chase fields, int blockers, float dt);
int keel_lua_crowd_near(lua_State *lua, const keel_lua_crowd *crowd, keel_vec2 center, float radius, int into);
void keel_lua_crowd_draw(lua_State *lua, const keel_lua_crowd *crowd, keel_canvas *canvas, const keel_camera *camera,
                         const keel_grid *grid, const keel_sheet *sheet, int frames, float fraction);

int keel_lua_foes(lua_State *lua, const keel_vision_field *field, const keel_grid *grid, int32_t target,
                  const keel_lua_crowd *crowd, int into);
/* The costs of the TrafficField at `index`, if there is one for each tile of the grid. */
const uint8_t *keel_lua_costs(lua_State *lua, int index, const keel_grid *grid);

#endif
