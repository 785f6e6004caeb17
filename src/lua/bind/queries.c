#include "lua/bind/queries.h"

#include "lua/api.h"

#include <math.h>

void keel_lua_shuffle(lua_State *lua, keel_random *random, int list)
{
    for (int32_t last = keel_lua_length(lua, list); last > 1; last--) {
        int32_t other = 1 + keel_random_below(random, last);
        lua_rawgeti(lua, list, last);
        lua_rawgeti(lua, list, other);
        lua_rawseti(lua, list, last);
        lua_rawseti(lua, list, other);
    }
}

typedef struct script_forces {
    lua_State *lua;
    int function;
} script_forces;

static keel_acceleration ask_script(const void *user, const keel_motion *motion, float time)
{
    const script_forces *forces = user;
    lua_State *lua = forces->lua;
    lua_pushvalue(lua, forces->function);
    keel_lua_push_vec2(lua, motion->position);
    keel_lua_push_vec2(lua, motion->velocity);
    lua_pushnumber(lua, motion->angle);
    lua_pushnumber(lua, motion->spin);
    lua_pushnumber(lua, time);
    lua_call(lua, 7, 3);
    keel_acceleration result = {.linear = {(float)keel_lua_number(lua, -3), (float)keel_lua_number(lua, -2)}};
    result.angular = lua_isnil(lua, -1) ? 0 : (float)keel_lua_number(lua, -1);
    lua_pop(lua, 3);
    return result;
}

void keel_lua_integrate(lua_State *lua, keel_integrator method, int function, float dt, float rate)
{
    keel_forces forces = {ask_script, &(script_forces){lua, function}, rate};
    keel_body *body = keel_lua_test(lua, 1, &keel_lua_Body);
    if (body) {
        keel_body_integrate(body, method, &forces, dt);
    } else {
        keel_integrate(keel_lua_check(lua, 1, &keel_lua_Motion), method, &forces, dt);
    }
}

int keel_lua_dungeon(lua_State *lua, keel_dungeon dungeon, keel_grid *grid, const keel_dungeon_tuning *tuning,
                     uint32_t seed)
{
    keel_grid_desc size = keel_grid_describe(grid);
    dungeon.room_capacity = (size.width / tuning->plot + 1) * (size.height / tuning->plot + 1);
    dungeon.rooms = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)dungeon.room_capacity * sizeof *dungeon.rooms);
    keel_lua_require(lua, keel_dungeon_generate(&dungeon, grid, tuning, seed) == KEEL_OK, "the grid is under 5x5");
    keel_lua_list list = keel_lua_list_begin(lua, 0);
    for (int32_t i = 0; i < keel_min_int(dungeon.room_count, dungeon.room_capacity); i++) {
        keel_region room = dungeon.rooms[i];
        lua_newtable(lua);
        keel_lua_set_region(lua, room);
        keel_lua_set_whole(lua, "center_x", keel_dungeon_room_center(room).x);
        keel_lua_set_whole(lua, "center_y", keel_dungeon_room_center(room).y);
        keel_lua_list_add(&list);
    }
    return 1;
}

void keel_lua_maze(lua_State *lua, keel_world_grid *world, keel_maze_desc desc, int variants)
{
    keel_maze_variant read[KEEL_MAZE_MAX_VARIANTS];
    desc.variants = read;
    desc.variant_count = variants ? keel_lua_length(lua, variants) : 0;
    keel_lua_require(lua, desc.variant_count <= KEEL_MAZE_MAX_VARIANTS, "a maze may have at most 16 variants");
    for (int32_t i = 0; i < desc.variant_count; i++) {
        int item = keel_lua_item(lua, variants, i);
        keel_lua_require(lua, lua_istable(lua, item), "each variant must be a table");
        keel_lua_fields(lua, item, &keel_lua_MazeVariant, &read[i]);
        lua_pop(lua, 1);
    }
    keel_error error;
    keel_lua_raise(lua, keel_maze_build(world, &desc, &error), &error);
}

int keel_lua_push_tiles(lua_State *lua, keel_cover_tiles tiles, int into)
{
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < tiles.count; i++) {
        keel_lua_list_add_cell(&list, tiles.tiles[i].cell);
        keel_lua_list_add_whole(&list, tiles.tiles[i].slot + 1);
    }
    return keel_lua_list_end(&list);
}

int keel_lua_find_path(lua_State *lua, keel_path_finder *finder, const keel_grid *grid, keel_cell start, keel_cell goal,
                       int into)
{
    keel_path path = {0};
    int32_t steps = 0;
    /* A path that outgrows the scratch memory is found twice, but the memory is then large enough for the next. */
    do {
        path.tiles = keel_lua_scratch_items(lua, steps, sizeof *path.tiles, &path.capacity);
        keel_status status = keel_path_find(finder, grid, start, goal, &path);
        keel_lua_require(lua, status != KEEL_INVALID, "this finder is for a grid of another size");
        if (status != KEEL_OK) {
            return keel_lua_none(lua);
        }
        steps = path.straight_steps + path.diagonal_steps;
    } while (steps > path.capacity);
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < steps; i++) {
        keel_lua_list_add_cell(&list, path.tiles[i]);
    }
    keel_lua_list_end(&list);
    lua_pushnumber(lua, path.straight_steps + path.diagonal_steps * sqrt(2));
    return 2;
}
