/* A query that outgrows the scratch memory is asked twice, but the memory is then large enough for the next. */
#include "lua/bind/sectors.h"

#include "lua/api.h"

#include <math.h>

static keel_rect box_of(lua_State *lua, int thing)
{
    const keel_mover *mover = keel_lua_test(lua, thing, &keel_lua_Mover);
    if (mover) {
        return keel_mover_rect(mover);
    }
    keel_rect box = {.min = keel_lua_get_point(lua, thing)};
    box.max.x = box.min.x + (float)keel_lua_get_number(lua, thing, "width", NAN);
    box.max.y = box.min.y + (float)keel_lua_get_number(lua, thing, "height", NAN);
    return box;
}

void keel_lua_build_sectors(lua_State *lua, keel_sectors *sectors, int list,
                            keel_status (*build)(keel_sectors *, const keel_thing *, int32_t))
{
    int32_t count = keel_lua_length(lua, list);
    keel_thing *things = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *things);
    for (int32_t i = 0; i < count; i++) {
        int thing = keel_lua_thing(lua, list, i);
        things[i].box = box_of(lua, thing);
        things[i].id = keel_lua_get_bits(lua, thing, "id", (uint32_t)i + 1);
        things[i].layers = keel_lua_get_bits(lua, thing, "layers", 1);
        lua_pop(lua, 1);
    }
    keel_lua_require(lua, build(sectors, things, count) == KEEL_OK, "there are more things than the capacity");
}

static int push_ids(lua_State *lua, const uint32_t *ids, int32_t count, int into)
{
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < count; i++) {
        keel_lua_list_add_whole(&list, ids[i]);
    }
    return keel_lua_list_end(&list);
}

int keel_lua_in_box(lua_State *lua, const keel_sectors *sectors, keel_rect box, uint32_t layers, int into)
{
    uint32_t *ids = NULL;
    int32_t count = 0, room = 0;
    do {
        ids = keel_lua_scratch_items(lua, count, sizeof *ids, &room);
        count = keel_sectors_in_box(sectors, box, layers, ids, room);
    } while (count > room);
    return push_ids(lua, ids, count, into);
}

int keel_lua_in_view(lua_State *lua, const keel_sectors *sectors, keel_pose pose, keel_vec2 size, uint32_t layers,
                     int into)
{
    uint32_t *ids = NULL;
    int32_t count = 0, room = 0;
    do {
        ids = keel_lua_scratch_items(lua, count, sizeof *ids, &room);
        count = keel_sectors_in_view(sectors, pose.position, size, pose.angle, layers, ids, room);
    } while (count > room);
    return push_ids(lua, ids, count, into);
}

int keel_lua_on_ray(lua_State *lua, const keel_sectors *sectors, keel_vec2 from, keel_vec2 to, uint32_t layers,
                    int into)
{
    keel_thing_hit *hits = NULL;
    int32_t count = 0, room = 0;
    do {
        hits = keel_lua_scratch_items(lua, count, sizeof *hits, &room);
        count = keel_sectors_on_ray(sectors, from, to, layers, hits, room);
    } while (count > room);
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < count; i++) {
        keel_lua_list_add_whole(&list, hits[i].id);
        lua_pushnumber(lua, hits[i].fraction);
        keel_lua_list_add(&list);
    }
    return keel_lua_list_end(&list);
}

int keel_lua_pairs(lua_State *lua, const keel_sectors *sectors, uint32_t a_layers, uint32_t b_layers, int into)
{
    keel_pair *pairs = NULL;
    int32_t count = 0, room = 0;
    do {
        pairs = keel_lua_scratch_items(lua, count, sizeof *pairs, &room);
        count = keel_sectors_pairs(sectors, a_layers, b_layers, pairs, room);
    } while (count > room);
    return keel_lua_push_pairs(lua, (keel_pair_list){pairs, count}, into);
}

bool keel_lua_update_triggers(lua_State *lua, keel_triggers *triggers, int list)
{
    int32_t count = keel_lua_count_pairs(lua, list);
    keel_pair *pairs = keel_lua_scratch(lua, KEEL_LUA_FOR_LIST, (size_t)count * sizeof *pairs);
    for (int32_t i = 0; i < count; i++) {
        pairs[i].a = (uint32_t)keel_lua_item_number(lua, list, 2 * i, 0, UINT32_MAX);
        pairs[i].b = (uint32_t)keel_lua_item_number(lua, list, 2 * i + 1, 0, UINT32_MAX);
    }
    return keel_triggers_update(triggers, pairs, count) == KEEL_OK;
}

int keel_lua_push_pairs(lua_State *lua, keel_pair_list pairs, int into)
{
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < pairs.count; i++) {
        keel_lua_list_add_whole(&list, pairs.pairs[i].a);
        keel_lua_list_add_whole(&list, pairs.pairs[i].b);
    }
    return keel_lua_list_end(&list);
}
