#include "lua/bind/pictures.h"

#include "lua/api.h"

#include <math.h>

int keel_lua_new_canvas(lua_State *lua, keel_canvas_format format, int32_t width, int32_t height)
{
    size_t header = keel_arena_footprint(sizeof(keel_canvas));
    keel_canvas *canvas = keel_lua_new(lua, &keel_lua_Canvas, header + keel_canvas_size(format, width, height));
    keel_canvas_init(canvas, format, (uint8_t *)canvas + header, width, height, 0);
    return 1;
}

/* These two take memory of their own, which can be collected, since scratch memory is kept for good. */
int keel_lua_canvas_to_image(lua_State *lua, const keel_canvas *canvas)
{
    keel_color *colors = lua_newuserdata(lua, (size_t)canvas->width * (size_t)canvas->height * sizeof *colors);
    keel_canvas_to_colors(canvas, colors, KEEL_BLACK, KEEL_WHITE);
    keel_image_desc desc = {.pixels = colors, .width = canvas->width, .height = canvas->height};
    return KEEL_LUA_BLOCK(Image, keel_image, &desc);
}

int keel_lua_image_bytes(lua_State *lua, const keel_image *image)
{
    size_t size = (size_t)image->width * (size_t)image->height * 4;
    uint8_t *bytes = lua_newuserdata(lua, size), *next = bytes;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            keel_color color = keel_image_get_pixel(image, KEEL_CANVAS_COLOR, x, y);
            *next++ = (uint8_t)(color >> 16);
            *next++ = (uint8_t)(color >> 8);
            *next++ = (uint8_t)color;
            *next++ = (uint8_t)(color >> 24);
        }
    }
    lua_pushlstring(lua, (const char *)bytes, size);
    return 1;
}

keel_color keel_lua_color_of(const float channels[4])
{
    keel_color color = 0;
    for (int32_t i = 0; i < 4; i++) {
        color = color << 8 | (keel_color)keel_round_to_int(channels[i] * 255);
    }
    return color;
}

const char *keel_lua_text(lua_State *lua, int index, keel_label *spare)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return keel_lua_string(lua, index);
    }
    double number = lua_tonumber(lua, index);
    *spare = number == floor(number) ? keel_label_of("%.0f", number) : keel_label_of("%g", number);
    return spare->text;
}
