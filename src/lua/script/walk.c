/* Goes through a graph of tables breadth first: without recursion, and once its queue has grown, without garbage. */
#include "lua/script/vm.h"

/* A table's tag may be left from another walk, so it counts only if the queue bears it out. */
uint32_t keel_walk_reach(lua_State *lua, keel_walk *walk, int index)
{
    index = lua_absindex(lua, index);
    keel_table_tag *tag = keel_table_tag_at(lua, index);
    lua_rawgeti(lua, walk->queue, tag->place);
    if (tag->place > walk->count || !lua_rawequal(lua, -1, index)) {
        tag->place = ++walk->count;
        lua_pushvalue(lua, index);
        lua_rawseti(lua, walk->queue, tag->place);
    }
    lua_pop(lua, 1);
    return tag->place;
}

void keel_walk_tables(lua_State *lua, void (*visit)(lua_State *lua, keel_walk *walk))
{
    keel_slot_push(lua, KEEL_SLOT_WALKING);
    keel_walk walk = {.queue = lua_gettop(lua)};
    keel_walk_reach(lua, &walk, -2);
    for (uint32_t place = 1; place <= walk.count; place++) {
        lua_rawgeti(lua, walk.queue, place);
        visit(lua, &walk);
        lua_settop(lua, walk.queue);
    }
    for (uint32_t place = 1; place <= walk.count; place++) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, walk.queue, place);
    }
    lua_pop(lua, 2);
}
