#include "lua/bind/sprites.h"

#include "lua/api.h"

int32_t keel_lua_tag(lua_State *lua, int index, const keel_sheet *sheet)
{
    if (index == 0) {
        return -1;
    }
    if (lua_type(lua, index) == LUA_TNUMBER) {
        return (int32_t)keel_lua_whole(lua, index, 1, sheet->tag_count) - 1;
    }
    keel_suggestion suggestion = {.typed = keel_lua_string(lua, index)};
    int32_t tag = keel_sheet_find_tag(sheet, suggestion.typed);
    if (tag < 0) {
        for (int32_t i = 0; i < sheet->tag_count; i++) {
            keel_suggestion_offer(&suggestion, keel_sheet_tags(sheet)[i].name);
        }
        keel_lua_refuse(lua, index, "the sheet has no tag '%s'; the nearest is '%s'", suggestion.typed,
                        suggestion.nearest ? suggestion.nearest : "");
    }
    return tag;
}

keel_sprite keel_lua_frame(lua_State *lua, const keel_sheet *sheet, int32_t frame)
{
    if (frame < 0 || frame >= sheet->frame_count) {
        keel_lua_refuse(lua, 0, "there is no frame %d in a sheet of %d", (int)frame + 1, (int)sheet->frame_count);
    }
    return keel_sprite_of_frame(sheet, frame);
}

keel_sprite keel_lua_dress(keel_sprite sprite, keel_vec2 position, const keel_sprite *look)
{
    keel_sprite dressed = *look;
    dressed.image = sprite.image;
    dressed.part = sprite.part;
    dressed.pivot = keel_vec2_add(sprite.pivot, look->pivot);
    dressed.flips ^= sprite.flips;
    dressed.position = position;
    return dressed;
}

void keel_lua_draw_sprite(keel_canvas *canvas, const keel_camera *camera, keel_sprite sprite, keel_vec2 position,
                          const keel_sprite *look)
{
    sprite = keel_lua_dress(sprite, position, look);
    keel_sprite_draw(canvas, camera, &sprite);
}

static keel_sprite read_sprite(lua_State *lua, int list, int32_t i, const keel_sheet *sheet, int32_t frame,
                               const keel_sprite *look)
{
    int thing = keel_lua_thing(lua, list, i);
    frame = (int32_t)keel_lua_get_number(lua, thing, "frame", frame + 1) - 1;
    keel_vec2 position = keel_lua_get_point(lua, thing);
    keel_sprite sprite = keel_lua_dress(keel_lua_frame(lua, sheet, frame), position, look);
    sprite.angle = (float)keel_lua_get_number(lua, thing, "angle", look->angle);
    sprite.flips |= keel_lua_get_boolean(lua, thing, "flip_x") ? KEEL_FLIP_X : 0;
    sprite.flips |= keel_lua_get_boolean(lua, thing, "flip_y") ? KEEL_FLIP_Y : 0;
    lua_pop(lua, 1);
    return sprite;
}

void keel_lua_draw_sprites(lua_State *lua, keel_canvas *canvas, const keel_camera *camera, const keel_sheet *sheet,
                           int list, int32_t frame, const keel_sprite *look)
{
    int32_t count = keel_lua_length(lua, list);
    for (int32_t i = 0; i < count; i++) {
        keel_sprite sprite = read_sprite(lua, list, i, sheet, frame, look);
        keel_sprite_draw(canvas, camera, &sprite);
    }
}

enum { MOST_SHEETS = 64 };

/* Its sprites point into sheets, so it anchors those, and checks that they are still the same before it draws. */
struct keel_lua_draw_list {
    keel_draw_list *sprites;
    keel_draw_list_desc desc;
    int32_t sheet_count;
    struct {
        const keel_lua_object *object;
        uint32_t generation;
    } sheets[MOST_SHEETS];
};

static void empty(keel_lua_draw_list *list)
{
    void *memory = (uint8_t *)list + keel_arena_footprint(sizeof *list);
    list->sprites = keel_draw_list_init(memory, keel_draw_list_size(&list->desc), &list->desc);
    list->sheet_count = 0;
}

int keel_lua_new_draw_list(lua_State *lua, int32_t capacity)
{
    keel_draw_list_desc desc = {capacity};
    size_t size = keel_arena_footprint(sizeof(keel_lua_draw_list)) + keel_draw_list_size(&desc);
    keel_lua_draw_list *list = keel_lua_new(lua, &keel_lua_DrawList, size);
    list->desc = desc;
    empty(list);
    return 1;
}

static void hold_sheet(lua_State *lua, keel_lua_draw_list *list)
{
    const keel_lua_object *sheet = lua_touserdata(lua, 2);
    for (int32_t i = 0; i < list->sheet_count; i++) {
        if (list->sheets[i].object == sheet) {
            return;
        }
    }
    keel_lua_push_anchors(lua, 1);
    keel_lua_require(lua, list->sheet_count < MOST_SHEETS, "a draw list may have sprites from at most 64 sheets");
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, list->sheet_count + 1);
    lua_pop(lua, 1);
    list->sheets[list->sheet_count].object = sheet;
    list->sheets[list->sheet_count++].generation = sheet->generation;
}

bool keel_lua_draw_list_add(lua_State *lua, keel_lua_draw_list *list, int32_t layer, keel_sprite sprite)
{
    hold_sheet(lua, list);
    return keel_draw_list_add(list->sprites, layer, sprite.position.y, &sprite) == KEEL_OK;
}

bool keel_lua_draw_list_add_all(lua_State *lua, keel_lua_draw_list *list, int32_t layer, const keel_sheet *sheet,
                                int sprites, int32_t frame, const keel_sprite *look)
{
    int32_t count = keel_lua_length(lua, sprites);
    for (int32_t i = 0; i < count; i++) {
        if (!keel_lua_draw_list_add(lua, list, layer, read_sprite(lua, sprites, i, sheet, frame, look))) {
            return false;
        }
    }
    return true;
}

void keel_lua_draw_list_flush(keel_lua_draw_list *list, keel_canvas *canvas, const keel_camera *camera)
{
    bool current = true;
    for (int32_t i = 0; i < list->sheet_count; i++) {
        current = current && list->sheets[i].object->generation == list->sheets[i].generation;
    }
    if (current) {
        keel_draw_list_flush(list->sprites, canvas, camera);
    }
    empty(list);
}
