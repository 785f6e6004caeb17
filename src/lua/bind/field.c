/* An object's fields: `hero.velocity_x`, and a table of them in place of an object. */
#include "lua/bind/bind.h"

#include <math.h>
#include <string.h>

/* A member is 1, 2 or 4 bytes wide. */
static uint32_t load_bits(const keel_lua_field *field, const uint8_t *member)
{
    uint32_t wide = 0;
    uint16_t narrow = 0;
    if (field->size == sizeof wide) {
        memcpy(&wide, member, sizeof wide);
        return wide;
    }
    if (field->size == sizeof narrow) {
        memcpy(&narrow, member, sizeof narrow);
        return narrow;
    }
    return *member;
}

static void store_bits(const keel_lua_field *field, uint8_t *member, uint32_t bits)
{
    uint16_t narrow = (uint16_t)bits;
    if (field->size == sizeof bits) {
        memcpy(member, &bits, sizeof bits);
    } else if (field->size == sizeof narrow) {
        memcpy(member, &narrow, sizeof narrow);
    } else {
        *member = (uint8_t)bits;
    }
}

static void push_field(lua_State *lua, const keel_lua_field *field, const uint8_t *data)
{
    if (field->push) {
        field->push(lua, data);
        return;
    }
    uint32_t bits = load_bits(field, data + field->offset);
    float number = 0;
    switch (field->kind) {
    case KEEL_LUA_NUMBER:
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(lua, number);
        break;
    case KEEL_LUA_INT:
        keel_lua_push_whole(lua, (int32_t)bits);
        break;
    case KEEL_LUA_UNSIGNED:
        keel_lua_push_whole(lua, bits);
        break;
    case KEEL_LUA_INDEX:
        keel_lua_push_index(lua, (int32_t)bits);
        break;
    case KEEL_LUA_SUBPIXELS:
        lua_pushnumber(lua, (lua_Number)(int32_t)bits / KEEL_SUBPIXELS);
        break;
    case KEEL_LUA_BOOLEAN:
        lua_pushboolean(lua, (field->mask ? bits & field->mask : bits) != 0);
        break;
    case KEEL_LUA_CHOICE:
        lua_pushstring(lua, field->choices[bits]);
        break;
    case KEEL_LUA_COLOR:
        keel_lua_push_color(lua, bits);
        break;
    }
}

/* The value on top of the stack, as a number that the field allows. */
static double read_number(lua_State *lua, const keel_lua_type *type, const keel_lua_field *field)
{
    double min = field->min, max = field->max;
    for (const keel_tunable *tunable = type->tunables; tunable && tunable->name; tunable++) {
        if (tunable->offset == field->offset) {
            min = tunable->min;
            max = tunable->max;
        }
    }
    double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (field->kind != KEEL_LUA_NUMBER) {
        value = floor(value);
    } else if (fabs(value) <= KEEL_LUA_LIMIT) {
        /* As floats, so that a value read from the field can always be put back. */
        value = (float)value;
        min = (float)min;
        max = (float)max;
    }
    if (!(value >= min && value <= max)) {
        char message[160];
        keel_format(message, sizeof message, "%s.%s must be a number from %g to %g", type->name, field->name, min, max);
        keel_lua_require(lua, false, message);
    }
    return value;
}

/* Sets a field to the value on top of the stack. */
static void set_field(lua_State *lua, const keel_lua_type *type, const keel_lua_field *field, uint8_t *data)
{
    if (field->constant) {
        luaL_error(lua, "%s.%s is read-only", type->name, field->name);
    }
    uint32_t bits = 0;
    if (field->kind == KEEL_LUA_BOOLEAN) {
        if (!lua_isboolean(lua, -1)) {
            luaL_error(lua, "%s.%s must be true or false", type->name, field->name);
        }
        uint32_t others = field->mask ? load_bits(field, data + field->offset) & ~field->mask : 0;
        bits = others | (!lua_toboolean(lua, -1) ? 0 : field->mask ? field->mask : 1);
    } else if (field->kind == KEEL_LUA_CHOICE) {
        bits = (uint32_t)keel_lua_choice(lua, -1, field->choices);
    } else if (field->kind == KEEL_LUA_NUMBER) {
        float number = (float)read_number(lua, type, field);
        memcpy(&bits, &number, sizeof bits);
    } else {
        bits = (uint32_t)(int64_t)read_number(lua, type, field);
        bits = field->kind == KEEL_LUA_COLOR ? bits ^ KEEL_BLACK : field->kind == KEEL_LUA_INDEX ? bits - 1 : bits;
    }
    store_bits(field, data + field->offset, bits);
}

static const keel_lua_field *find_field(const keel_lua_type *type, const char *name)
{
    for (; type; type = type->base) {
        for (const keel_lua_field *field = type->fields; field->name; field++) {
            if (field->name[0] == name[0] && strcmp(field->name, name) == 0) {
                return field;
            }
        }
    }
    return NULL;
}

static int refuse_key(lua_State *lua, const keel_lua_type *type, int key)
{
    const char *name = type->name;
    if (lua_type(lua, key) != LUA_TSTRING) {
        return luaL_error(lua, "a %s has named fields only, but was given a %s", name, luaL_typename(lua, key));
    }
    keel_suggestion suggestion = {.typed = lua_tostring(lua, key)};
    for (const keel_lua_type *own = type; own; own = own->base) {
        for (const keel_lua_field *field = own->fields; field->name; field++) {
            keel_suggestion_offer(&suggestion, field->name);
        }
        for (const luaL_Reg *method = own->methods; method->name; method++) {
            keel_suggestion_offer(&suggestion, method->name);
        }
    }
    return luaL_error(lua, "a %s has no field '%s'; the nearest is '%s'", name, suggestion.typed,
                      suggestion.nearest ? suggestion.nearest : "");
}

void *keel_lua_fields(lua_State *lua, int index, const keel_lua_type *type, void *spare)
{
    if (!lua_isnil(lua, index) && !lua_istable(lua, index)) {
        return keel_lua_check(lua, index, type);
    }
    type->reset(spare);
    if (lua_istable(lua, index)) {
        for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
            bool named = lua_type(lua, -2) == LUA_TSTRING;
            const keel_lua_field *field = named ? find_field(type, lua_tostring(lua, -2)) : NULL;
            if (field) {
                set_field(lua, type, field, spare);
            } else {
                refuse_key(lua, type, -2);
            }
        }
    }
    return spare;
}

void keel_lua_get(lua_State *lua, int index, const char *name)
{
    if (lua_istable(lua, index)) {
        lua_getfield(lua, index, name);
        return;
    }
    const keel_lua_object *object = keel_lua_object_at(lua, index);
    const keel_lua_field *field = object ? find_field(object->type, name) : NULL;
    if (field) {
        push_field(lua, field, keel_lua_check(lua, index, object->type));
    } else {
        lua_pushnil(lua);
    }
}

/* The metamethods' upvalues are the type, and a table from each name to its method or its keel_lua_field. */
static const keel_lua_type *own_type(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int push_member(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(2));
    int kind = lua_type(lua, -1);
    return kind == LUA_TNIL ? refuse_key(lua, own_type(lua), 2) : kind;
}

static int get_member(lua_State *lua)
{
    if (push_member(lua) == LUA_TLIGHTUSERDATA) {
        push_field(lua, lua_touserdata(lua, -1), keel_lua_check(lua, 1, own_type(lua)));
    }
    return 1;
}

static int set_member(lua_State *lua)
{
    lua_settop(lua, 3);
    keel_lua_require(lua, push_member(lua) == LUA_TLIGHTUSERDATA, "a method cannot be replaced");
    const keel_lua_field *field = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    set_field(lua, own_type(lua), field, keel_lua_check(lua, 1, own_type(lua)));
    return 0;
}

/* Without the address that Lua would add, which differs from run to run. */
static int to_string(lua_State *lua)
{
    lua_pushfstring(lua, "keel.%s", own_type(lua)->name);
    return 1;
}

static void push_members(lua_State *lua, const keel_lua_type *type)
{
    if (type->base) {
        push_members(lua, type->base);
    } else {
        lua_newtable(lua);
    }
    for (const keel_lua_field *field = type->fields; field->name; field++) {
        lua_pushlightuserdata(lua, (void *)field);
        lua_setfield(lua, -2, field->name);
    }
    for (const luaL_Reg *method = type->methods; method->name; method++) {
        lua_pushcfunction(lua, method->func);
        lua_setfield(lua, -2, method->name);
    }
}

void keel_lua_push_metatable(lua_State *lua, const keel_lua_type *type)
{
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__tostring", to_string}};

    lua_pushlightuserdata(lua, (void *)type);
    lua_rawget(lua, LUA_REGISTRYINDEX);
    if (!lua_isnil(lua, -1)) {
        return;
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    keel_lua_set_string(lua, "__name", type->name);
    keel_lua_set_string(lua, "__metatable", type->name);
    push_members(lua, type);
    for (int32_t i = 0; i < KEEL_COUNT_OF(metamethods); i++) {
        lua_pushlightuserdata(lua, (void *)type);
        lua_pushvalue(lua, -2);
        lua_pushcclosure(lua, metamethods[i].func, 2);
        lua_setfield(lua, -3, metamethods[i].name);
    }
    lua_pop(lua, 1);
    lua_pushlightuserdata(lua, (void *)type);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, LUA_REGISTRYINDEX);
}
