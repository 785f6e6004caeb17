#include "lua/bind/vector.h"

#include "lua/api.h"

int keel_lua_outline(lua_State *lua, int32_t capacity)
{
    keel_outline *path = keel_lua_new(lua, &keel_lua_Outline, sizeof *path + (size_t)capacity * sizeof *path->nodes);
    *path = keel_outline_over((keel_outline_node *)(path + 1), capacity);
    return 1;
}

keel_paint *keel_lua_gradient(lua_State *lua, int stops)
{
    int32_t count = keel_lua_count_pairs(lua, stops);
    keel_lua_require(lua, count >= 1 && count <= KEEL_GRADIENT_MAX_STOPS, "a gradient must have from 1 to 64 stops");
    keel_paint *paint = keel_lua_new(lua, &keel_lua_Gradient, sizeof *paint + (size_t)count * sizeof *paint->stops);
    keel_gradient_stop *own = (keel_gradient_stop *)(paint + 1);
    for (int32_t i = 0; i < count; i++) {
        own[i].offset = (float)keel_lua_item_number(lua, stops, 2 * i, 0, 1);
        own[i].color = (keel_color)keel_lua_item_number(lua, stops, 2 * i + 1, 0, UINT32_MAX) ^ KEEL_BLACK;
    }
    paint->stops = own;
    paint->stop_count = count;
    return paint;
}

keel_paint keel_lua_paint(lua_State *lua, int index)
{
    const keel_paint *gradient = keel_lua_test(lua, index, &keel_lua_Gradient);
    return gradient ? *gradient : keel_paint_solid(keel_lua_color(lua, index));
}

/* The least that draws anything, since in a game it is part of every snapshot. */
keel_painter *keel_lua_painter(lua_State *lua, keel_canvas *canvas, bool crisp)
{
    void *memory = keel_lua_scratch(lua, KEEL_LUA_FOR_WORK, KEEL_PAINTER_MIN_SIZE);
    keel_painter *painter = keel_painter_init(memory, KEEL_PAINTER_MIN_SIZE, canvas);
    keel_painter_set_antialias(painter, !crisp);
    return painter;
}

keel_transform keel_lua_view(const keel_camera *camera, const keel_transform *transform)
{
    return keel_transform_then(*transform, keel_transform_from_camera(camera));
}

int32_t keel_lua_drawing_part(lua_State *lua, const keel_drawing *drawing, const char *name)
{
    int32_t part = keel_drawing_find(drawing, name);
    if (part < 0) {
        keel_lua_refuse(lua, 0, "the drawing has no part '%s'", name);
    }
    return part;
}

/* To a drawing a tint of 0 means none, but to a script it is one that hides. */
static keel_color as_tint(keel_color color)
{
    return color == 0 ? KEEL_WHITE ^ KEEL_BLACK : color;
}

keel_drawing_style keel_lua_drawing_style(lua_State *lua, const keel_drawing *drawing, keel_color tint, int poses)
{
    int32_t count = poses ? keel_lua_length(lua, poses) : 0;
    keel_drawing_pose *read = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *read);
    for (int32_t i = 0; i < count; i++) {
        int pose = keel_lua_thing(lua, poses, i);
        keel_lua_get(lua, pose, "part");
        keel_lua_get(lua, pose, "transform");
        const keel_transform *transform = keel_lua_test(lua, -1, &keel_lua_Transform);
        keel_lua_require(lua, transform || lua_isnil(lua, -1), "a pose's transform must be a Transform");
        read[i].transform = transform ? *transform : keel_transform_identity();
        read[i].part = keel_lua_drawing_part(lua, drawing, keel_lua_string(lua, -2));
        read[i].tint = as_tint(keel_lua_get_bits(lua, pose, "tint", KEEL_WHITE ^ KEEL_BLACK) ^ KEEL_BLACK);
        lua_pop(lua, 3);
    }
    return (keel_drawing_style){as_tint(tint), read, count};
}
