/* Canvases, images and colours. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_PICTURES_H
#define KEEL_LUA_PICTURES_H

#include "lua/bind/bind.h"

int keel_lua_new_canvas(lua_State *lua, keel_canvas_format format, int32_t width, int32_t height);
int keel_lua_canvas_to_image(lua_State *lua, const keel_canvas *canvas);
int keel_lua_image_bytes(lua_State *lua, const keel_image *image);

/* From opacity, red, green and blue, each from 0 to 1. */
keel_color keel_lua_color_of(const float channels[4]);
/* A string, or a number written into `spare`. */
const char *keel_lua_text(lua_State *lua, int index, keel_label *spare);

#endif
