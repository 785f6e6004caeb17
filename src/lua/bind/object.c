/* Objects: making them, lending them, and telling whether a value is one. */
#include "lua/api.h"

#include <string.h>

void keel_lua_add_modules(lua_State *lua, const keel_lua_module *modules)
{
    for (const keel_lua_module *module = modules; module->name; module++) {
        lua_newtable(lua);
        for (const luaL_Reg *function = module->functions; function->name; function++) {
            lua_pushcfunction(lua, function->func);
            lua_setfield(lua, -2, function->name);
        }
        lua_setfield(lua, -2, module->name);
    }
}

void keel_lua_open(lua_State *lua)
{
    lua_newtable(lua);
    keel_lua_set_string(lua, "version", KEEL_VERSION_STRING);
    keel_lua_add_modules(lua, keel_lua_core_modules);
}

static keel_lua_object *push_object(lua_State *lua, const keel_lua_type *type, size_t room)
{
    keel_lua_object *object = lua_newuserdata(lua, sizeof *object + room);
    *object = (keel_lua_object){.type = type, .self = object, .size = type->size};
    keel_lua_push_metatable(lua, type);
    lua_setmetatable(lua, -2);
    return object;
}

void *keel_lua_new(lua_State *lua, const keel_lua_type *type, size_t size)
{
    if (size == 0) {
        luaL_error(lua, "cannot make a %s: a size is missing or out of range", type->name);
    } else if (size > KEEL_LUA_MAX_BYTES) {
        luaL_error(lua, "cannot make a %s: it would take more than %d MB", type->name, KEEL_LUA_MAX_BYTES >> 20);
    }
    /* Lua's own alignment will do for a struct, but a block is promised malloc's. */
    size_t slack = type->size > 0 ? 0 : KEEL_ARENA_ALIGNMENT - 1;
    keel_lua_object *object = push_object(lua, type, size + slack);
    uint8_t *data = (uint8_t *)(object + 1);
    object->data = data + (-(uintptr_t)data & slack);
    object->size = size;
    return memset(object->data, 0, size);
}

void keel_lua_push(lua_State *lua, const keel_lua_type *type, const void *value, int into)
{
    if (into == 0 || lua_isnil(lua, into)) {
        memcpy(keel_lua_new(lua, type, type->size), value, type->size);
    } else {
        memcpy(keel_lua_check(lua, into, type), value, type->size);
        lua_pushvalue(lua, into);
    }
}

keel_lua_object *keel_lua_borrow(lua_State *lua, const keel_lua_type *type, const void *data)
{
    keel_lua_object *object = push_object(lua, type, 0);
    object->data = (void *)data;
    return object;
}

void keel_lua_lend(keel_lua_object *object, const void *data)
{
    object->data = (void *)data;
    object->generation++;
}

void keel_lua_push_anchors(lua_State *lua, int index)
{
    keel_lua_object *object = lua_touserdata(lua, index);
    if (!object->has_anchors) {
        lua_newtable(lua);
        lua_setuservalue(lua, index);
        object->has_anchors = true;
    }
    lua_getuservalue(lua, index);
}

void keel_lua_anchor(lua_State *lua, int index)
{
    keel_lua_push_anchors(lua, lua_gettop(lua));
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, 1);
    lua_pop(lua, 1);
}

int keel_lua_push_part(lua_State *lua, const keel_lua_type *type, const void *data, int owner)
{
    if (!data) {
        return keel_lua_none(lua);
    }
    keel_lua_object *part = keel_lua_borrow(lua, type, data);
    part->owner = lua_touserdata(lua, owner);
    part->generation = part->owner->generation;
    keel_lua_anchor(lua, owner);
    return 1;
}

keel_lua_object *keel_lua_object_at(lua_State *lua, int index)
{
    keel_lua_object *object = lua_touserdata(lua, index);
    return object && lua_rawlen(lua, index) >= sizeof *object && object->self == object ? object : NULL;
}

void *keel_lua_data(const keel_lua_object *object)
{
    const keel_lua_object *owner = object->owner;
    return !owner || (owner->data && owner->generation == object->generation) ? object->data : NULL;
}

static bool is_a(const keel_lua_object *object, const keel_lua_type *type)
{
    const keel_lua_type *own = object ? object->type : NULL;
    while (own && own != type) {
        own = own->base;
    }
    return own != NULL;
}

void *keel_lua_test(lua_State *lua, int index, const keel_lua_type *type)
{
    const keel_lua_object *object = keel_lua_object_at(lua, index);
    return is_a(object, type) ? keel_lua_data(object) : NULL;
}

void *keel_lua_check(lua_State *lua, int index, const keel_lua_type *type)
{
    void *data = keel_lua_test(lua, index, type);
    if (!data) {
        keel_lua_refuse_type(lua, index, type->name);
    }
    return data;
}

void *keel_lua_self(lua_State *lua, const keel_lua_type *type)
{
    const keel_lua_object *object = keel_lua_object_at(lua, 1);
    if (!is_a(object, type)) {
        keel_lua_refuse(lua, 1, "%s expected, got %s; call a method with ':', not '.'", type->name,
                        object ? object->type->name : luaL_typename(lua, 1));
    }
    void *data = keel_lua_data(object);
    return data ? data : keel_lua_check(lua, 1, type);
}

uint64_t keel_lua_hash(const keel_lua_object *object, uint64_t seed)
{
    const keel_lua_type *type = object->type;
    const void *data = keel_lua_data(object);
    uint64_t hash = keel_hash(type->name, strlen(type->name), seed);
    return type->hashed && data ? keel_hash(data, object->size, hash) : hash;
}
