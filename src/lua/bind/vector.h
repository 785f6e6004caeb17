/* Paths, paints and drawings. */
#ifndef KEEL_LUA_VECTOR_H
#define KEEL_LUA_VECTOR_H

#include "lua/bind/bind.h"

/* Each pushes a new object. A gradient has only its stops so far. */
int keel_lua_outline(lua_State *lua, int32_t capacity);
keel_paint *keel_lua_gradient(lua_State *lua, int stops);

/* A colour or a Gradient. */
keel_paint keel_lua_paint(lua_State *lua, int index);
keel_painter *keel_lua_painter(lua_State *lua, keel_canvas *canvas, bool crisp);
/* Through `transform` to the world, and on to the screen. */
keel_transform keel_lua_view(const keel_camera *camera, const keel_transform *transform);

int32_t keel_lua_drawing_part(lua_State *lua, const keel_drawing *drawing, const char *name);
/* `poses` is the stack index of a list, or 0. */
keel_drawing_style keel_lua_drawing_style(lua_State *lua, const keel_drawing *drawing, keel_color tint, int poses);

#endif
