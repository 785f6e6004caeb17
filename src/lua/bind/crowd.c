#include "lua/bind/crowd.h"

#include "lua/api.h"

#include <math.h>

int keel_lua_new_crowd(lua_State *lua, int32_t capacity, uint8_t blocked_by)
{
    keel_lua_crowd *crowd = keel_lua_new(lua, &keel_lua_Crowd, sizeof *crowd + (size_t)capacity * sizeof(keel_chaser));
    crowd->capacity = capacity;
    crowd->blocked_by = blocked_by;
    crowd->kind_count = 1;
    for (int32_t i = 0; i < KEEL_LUA_CROWD_KINDS; i++) {
        crowd->kinds[i] = keel_chaser_defaults();
    }
    return 1;
}

int32_t keel_lua_crowd_add(keel_lua_crowd *crowd, keel_vec2 position, int32_t kind)
{
    if (crowd->count == crowd->capacity) {
        return -1;
    }
    crowd->kind_count = keel_max_int(crowd->kind_count, kind + 1);
    crowd->chasers[crowd->count] = (keel_chaser){.position = position, .kind = (uint8_t)kind};
    return crowd->count++;
}

void keel_lua_crowd_remove(keel_lua_crowd *crowd, keel_chaser *chaser)
{
    *chaser = crowd->chasers[--crowd->count];
    crowd->chasers[crowd->count] = (keel_chaser){0};
}

keel_chaser *keel_lua_chaser(lua_State *lua, keel_lua_crowd *crowd, int32_t index)
{
    if (index >= crowd->count) {
        keel_lua_refuse(lua, 0, "there is no chaser %d in a crowd of %d", (int)index + 1, (int)crowd->count);
    }
    return &crowd->chasers[index];
}

keel_chase keel_lua_chase(const keel_lua_crowd *crowd, const keel_grid *grid)
{
    return (keel_chase){.grid = grid,
                        .blocked_by = (uint8_t)crowd->blocked_by,
                        .kinds = crowd->kinds,
                        .kind_count = crowd->kind_count,
                        .blockers = crowd->blockers,
                        .blocker_count = crowd->blocker_count};
}

static void read_blockers(lua_State *lua, keel_lua_crowd *crowd, int list)
{
    int32_t count = keel_lua_length(lua, list);
    keel_lua_require(lua, count <= KEEL_LUA_CROWD_BLOCKERS, "a crowd may have at most 16 blockers");
    for (int32_t i = 0; i < count; i++) {
        int thing = keel_lua_thing(lua, list, i);
        crowd->blockers[i].position = keel_lua_get_point(lua, thing);
        crowd->blockers[i].radius = (float)keel_lua_get_number(lua, thing, "radius", NAN);
        lua_pop(lua, 1);
    }
    crowd->blocker_count = count;
}

void keel_lua_crowd_step(lua_State *lua, keel_lua_crowd *crowd, keel_chase fields, int blockers, float dt)
{
    read_blockers(lua, crowd, blockers);
    size_t size = keel_chase_scratch_size(crowd->count);
    keel_arena scratch = keel_arena_over(keel_lua_scratch(lua, KEEL_LUA_FOR_WORK, size), size);
    keel_chase chase = keel_lua_chase(crowd, fields.grid);
    chase.paths = fields.paths;
    chase.vision = fields.vision;
    keel_status status = keel_chase_step(&chase, crowd->chasers, crowd->count, crowd->steps++, dt, &scratch);
    keel_lua_require(lua, status == KEEL_OK, "these fields are for a grid of another size");
}

int keel_lua_crowd_near(lua_State *lua, const keel_lua_crowd *crowd, keel_vec2 center, float radius, int into)
{
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = crowd->count - 1; i >= 0; i--) {
        if (keel_vec2_distance(crowd->chasers[i].position, center) <= radius) {
            keel_lua_list_add_whole(&list, i + 1);
        }
    }
    return keel_lua_list_end(&list);
}

void keel_lua_crowd_draw(lua_State *lua, const keel_lua_crowd *crowd, keel_canvas *canvas, const keel_camera *camera,
                         const keel_grid *grid, const keel_sheet *sheet, int frames, float fraction)
{
    keel_sprite sprites[KEEL_LUA_CROWD_KINDS];
    for (int32_t i = 0; i < crowd->kind_count; i++) {
        sprites[i] =
            keel_sprite_of_frame(sheet, (int32_t)keel_lua_item_number(lua, frames, i, 1, sheet->frame_count) - 1);
    }
    for (int32_t i = 0; i < crowd->count; i++) {
        keel_sprite *sprite = &sprites[crowd->chasers[i].kind];
        sprite->position = keel_chaser_blend(&crowd->chasers[i], grid, fraction);
        keel_sprite_draw(canvas, camera, sprite);
    }
}

int keel_lua_foes(lua_State *lua, const keel_vision_field *field, const keel_grid *grid, int32_t target,
                  const keel_lua_crowd *crowd, int into)
{
    int32_t room = crowd->count;
    int32_t *found = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)room * sizeof *found);
    keel_positions foes = {&crowd->chasers[0].position, sizeof crowd->chasers[0], room};
    int32_t count = keel_vision_field_foes(field, grid, target, foes, found, room);
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < count; i++) {
        keel_lua_list_add_whole(&list, (int64_t)found[i] + 1);
    }
    return keel_lua_list_end(&list);
}

const uint8_t *keel_lua_costs(lua_State *lua, int index, const keel_grid *grid)
{
    keel_traffic_field_desc desc;
    KEEL_LUA_FIT(&desc, grid);
    const keel_lua_object *traffic = keel_lua_object_at(lua, index);
    keel_lua_require(lua, traffic->size == keel_traffic_field_size(&desc),
                     "this traffic is for a grid of another size");
    return keel_traffic_field_costs(traffic->data);
}
