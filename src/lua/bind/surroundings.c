/* The arguments that C takes as structs of pointers: terrain, walls and debug drawing. */
#include "lua/api.h"

keel_terrain *keel_lua_terrain(lua_State *lua, int index, keel_terrain *terrain)
{
    if (!lua_istable(lua, index)) {
        terrain->nav = keel_lua_check(lua, index, &keel_lua_Nav);
        return terrain;
    }
    int32_t count = keel_max_int(keel_lua_length(lua, index) - 1, 0);
    keel_platform *platforms = keel_lua_scratch(lua, KEEL_LUA_FOR_TERRAIN, (size_t)count * sizeof *platforms);
    terrain->nav = keel_lua_item_data(lua, index, 0, &keel_lua_Nav);
    for (int32_t i = 0; i < count; i++) {
        platforms[i] = *(const keel_platform *)keel_lua_item_data(lua, index, i + 1, &keel_lua_Platform);
    }
    terrain->platforms = platforms;
    terrain->platform_count = count;
    return terrain;
}

static bool grid_is_solid(const void *user, keel_cell tile)
{
    const keel_lua_wall_source *source = user;
    return keel_grid_get(source->grid, tile) & source->mask;
}

static bool script_says_solid(const void *user, keel_cell tile)
{
    const keel_lua_wall_source *source = user;
    lua_pushvalue(source->lua, source->function);
    keel_lua_push_cell(source->lua, tile);
    lua_call(source->lua, 2, 1);
    bool solid = lua_toboolean(source->lua, -1);
    lua_pop(source->lua, 1);
    return solid;
}

keel_walls *keel_lua_walls(lua_State *lua, int index, keel_lua_wall_source *source)
{
    if (lua_isnil(lua, index)) {
        return NULL;
    }
    if (lua_isfunction(lua, index)) {
        source->lua = lua;
        source->function = index;
        source->walls.is_solid = script_says_solid;
        source->walls.tile_size = (float)keel_lua_between(lua, index + 1, 1.0 / 1024, 1024);
    } else {
        source->grid = keel_lua_check(lua, index, &keel_lua_Grid);
        source->mask = (uint8_t)keel_lua_whole(lua, index + 1, 0, UINT8_MAX);
        source->walls.is_solid = grid_is_solid;
        source->walls.tile_size = keel_grid_describe(source->grid).tile_size;
    }
    source->walls.user = source;
    return &source->walls;
}

/* Pushes one of the pen's functions, or returns NULL if it has none of that name. */
static lua_State *begin_stroke(const keel_lua_pen_source *source, const char *name)
{
    lua_getfield(source->lua, source->table, name);
    if (lua_isnil(source->lua, -1)) {
        lua_pop(source->lua, 1);
        return NULL;
    }
    return source->lua;
}

static void end_stroke(lua_State *lua, int arguments, keel_color color)
{
    keel_lua_push_color(lua, color);
    lua_call(lua, arguments + 1, 0);
}

static void pen_line(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    lua_State *lua = begin_stroke(user, "line");
    if (lua) {
        keel_lua_push_vec2(lua, from);
        keel_lua_push_vec2(lua, to);
        end_stroke(lua, 4, color);
    }
}

static void pen_circle(void *user, keel_vec2 center, float radius, keel_color color)
{
    lua_State *lua = begin_stroke(user, "circle");
    if (lua) {
        keel_lua_push_vec2(lua, center);
        lua_pushnumber(lua, radius);
        end_stroke(lua, 3, color);
    }
}

static void pen_fill(void *user, keel_rect rect, keel_color color)
{
    lua_State *lua = begin_stroke(user, "fill");
    if (lua) {
        keel_lua_push_rect(lua, rect);
        end_stroke(lua, 4, color);
    }
}

static void pen_text(void *user, keel_vec2 center, const char *text, keel_color color)
{
    lua_State *lua = begin_stroke(user, "text");
    if (lua) {
        lua_pushstring(lua, text);
        keel_lua_push_vec2(lua, center);
        end_stroke(lua, 3, color);
    }
}

keel_debug_draw *keel_lua_pen(lua_State *lua, int index, keel_lua_pen_source *source)
{
    const keel_camera *camera = lua_isnil(lua, index + 1) ? NULL : keel_lua_check(lua, index + 1, &keel_lua_Camera);
    if (!lua_istable(lua, index)) {
        source->draw = keel_debug_draw_on(keel_lua_check(lua, index, &keel_lua_Canvas), camera, &source->view);
        return &source->draw;
    }
    source->lua = lua;
    source->table = index;
    source->draw = (keel_debug_draw){source, pen_line, pen_circle, pen_fill, pen_text};
    keel_rect *visible = &source->draw.visible;
    visible->min.x = (float)keel_lua_get_number(lua, index, "x", 0);
    visible->min.y = (float)keel_lua_get_number(lua, index, "y", 0);
    visible->max.x = visible->min.x + (float)keel_lua_get_number(lua, index, "width", 0);
    visible->max.y = visible->min.y + (float)keel_lua_get_number(lua, index, "height", 0);
    return &source->draw;
}
