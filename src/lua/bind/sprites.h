/* Sprites, singly and in lists. A function that returns an int has pushed that many values. */
#ifndef KEEL_LUA_SPRITES_H
#define KEEL_LUA_SPRITES_H

#include "lua/bind/bind.h"

/* The tag that the argument names or numbers; -1 if `index` is 0. */
int32_t keel_lua_tag(lua_State *lua, int index, const keel_sheet *sheet);
/* Refuses a frame that the sheet lacks. */
keel_sprite keel_lua_frame(lua_State *lua, const keel_sheet *sheet, int32_t frame);

/* The picture of `sprite`, placed and given a look. */
keel_sprite keel_lua_dress(keel_sprite sprite, keel_vec2 position, const keel_sprite *look);
void keel_lua_draw_sprite(keel_canvas *canvas, const keel_camera *camera, keel_sprite sprite, keel_vec2 position,
                          const keel_sprite *look);
void keel_lua_draw_sprites(lua_State *lua, keel_canvas *canvas, const keel_camera *camera, const keel_sheet *sheet,
                           int list, int32_t frame, const keel_sprite *look);

typedef struct keel_lua_draw_list keel_lua_draw_list;

int keel_lua_new_draw_list(lua_State *lua, int32_t capacity);
/* The list is the first argument, and the sprites' Sheet the second. */
bool keel_lua_draw_list_add(lua_State *lua, keel_lua_draw_list *list, int32_t layer, keel_sprite sprite);
bool keel_lua_draw_list_add_all(lua_State *lua, keel_lua_draw_list *list, int32_t layer, const keel_sheet *sheet,
                                int sprites, int32_t frame, const keel_sprite *look);
void keel_lua_draw_list_flush(keel_lua_draw_list *list, keel_canvas *canvas, const keel_camera *camera);

#endif
