/* Numbers, strings and small structs, from the stack and onto it. */
#include "lua/bind/bind.h"

#include <math.h>
#include <string.h>

void keel_lua_refuse(lua_State *lua, int index, const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    for (;;) { /* Lua does not declare that these never return */
        if (index > 0) {
            luaL_argerror(lua, index, message);
        }
        luaL_error(lua, "%s", message);
    }
}

void keel_lua_refuse_type(lua_State *lua, int index, const char *expected)
{
    const keel_lua_object *object = keel_lua_object_at(lua, index);
    if (object && !keel_lua_data(object)) {
        keel_lua_refuse(lua, index, "this %s is stale: what it stood for is gone", object->type->name);
    }
    keel_lua_refuse(lua, index, "%s expected, got %s", expected,
                    object ? object->type->name : luaL_typename(lua, index));
}

void keel_lua_raise(lua_State *lua, keel_status status, const keel_error *error)
{
    keel_lua_require(lua, status == KEEL_OK, error->message);
}

void keel_lua_require(lua_State *lua, bool holds, const char *message)
{
    if (!holds) {
        luaL_error(lua, "%s", message);
    }
}

int keel_lua_expect(lua_State *lua, int index, int type)
{
    if (lua_type(lua, index) != type) {
        keel_lua_refuse_type(lua, index, lua_typename(lua, type));
    }
    return index;
}

void keel_lua_expect_any(lua_State *lua, int index, const char *expected)
{
    if (lua_isnil(lua, index)) {
        keel_lua_refuse_type(lua, index, expected);
    }
}

static double within(lua_State *lua, int index, double value, double min, double max)
{
    if (!(value >= min && value <= max)) {
        keel_lua_refuse(lua, index, "a number from %g to %g expected, got %g", min, max, value);
    }
    return value;
}

double keel_lua_between(lua_State *lua, int index, double min, double max)
{
    return within(lua, index, lua_tonumber(lua, keel_lua_expect(lua, index, LUA_TNUMBER)), min, max);
}

double keel_lua_number(lua_State *lua, int index)
{
    return keel_lua_between(lua, index, -KEEL_LUA_LIMIT, KEEL_LUA_LIMIT);
}

int64_t keel_lua_whole(lua_State *lua, int index, double min, double max)
{
    return (int64_t)within(lua, index, floor(lua_tonumber(lua, keel_lua_expect(lua, index, LUA_TNUMBER))), min, max);
}

int32_t keel_lua_integer(lua_State *lua, int index)
{
    return (int32_t)keel_lua_whole(lua, index, -KEEL_LUA_LIMIT, KEEL_LUA_LIMIT);
}

bool keel_lua_boolean(lua_State *lua, int index)
{
    return !lua_isnoneornil(lua, index) && lua_toboolean(lua, keel_lua_expect(lua, index, LUA_TBOOLEAN));
}

const char *keel_lua_string(lua_State *lua, int index)
{
    return lua_tostring(lua, keel_lua_expect(lua, index, LUA_TSTRING));
}

int32_t keel_lua_choice(lua_State *lua, int index, const char *const *names)
{
    const char *given = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    for (int32_t i = 0; given && names[i]; i++) {
        if (strcmp(given, names[i]) == 0) {
            return i;
        }
    }
    keel_error allowed = {0};
    for (int32_t i = 0; names[i]; i++) {
        keel_error_append(&allowed, "%s'%s'", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    const char *quote = given ? "'" : "";
    keel_lua_refuse(lua, index, "%s expected, got %s%s%s", allowed.message, quote,
                    given ? given : luaL_typename(lua, index), quote);
}

/* In Lua the top byte is transparency, so that 0xRRGGBB is opaque. */
keel_color keel_lua_color(lua_State *lua, int index)
{
    return (keel_color)keel_lua_whole(lua, index, 0, UINT32_MAX) ^ KEEL_BLACK;
}

keel_vec2 keel_lua_vec2(lua_State *lua, int index)
{
    float x = (float)keel_lua_number(lua, index);
    return (keel_vec2){x, (float)keel_lua_number(lua, index + 1)};
}

keel_cell keel_lua_cell(lua_State *lua, int index)
{
    int32_t x = keel_lua_integer(lua, index);
    return (keel_cell){x, keel_lua_integer(lua, index + 1)};
}

keel_pose keel_lua_pose(lua_State *lua, int index)
{
    keel_vec2 position = keel_lua_vec2(lua, index);
    return (keel_pose){position, (float)keel_lua_number(lua, index + 2)};
}

keel_rect keel_lua_rect(lua_State *lua, int index)
{
    keel_vec2 corner = keel_lua_vec2(lua, index);
    return (keel_rect){corner, keel_vec2_add(corner, keel_lua_vec2(lua, index + 2))};
}

keel_region keel_lua_region(lua_State *lua, int index)
{
    keel_cell corner = keel_lua_cell(lua, index);
    keel_cell size = keel_lua_cell(lua, index + 2);
    return (keel_region){corner.x, corner.y, size.x, size.y};
}

void keel_lua_push_whole(lua_State *lua, int64_t value)
{
#if LUA_VERSION_NUM < 503
    lua_pushnumber(lua, (lua_Number)value); /* its lua_Integer may have only 32 bits */
#else
    lua_pushinteger(lua, value);
#endif
}

void keel_lua_push_index(lua_State *lua, int32_t index)
{
    if (index < 0) {
        lua_pushnil(lua);
    } else {
        keel_lua_push_whole(lua, (int64_t)index + 1);
    }
}

void keel_lua_push_color(lua_State *lua, keel_color color)
{
    keel_lua_push_whole(lua, color ^ KEEL_BLACK);
}

void keel_lua_push_vec2(lua_State *lua, keel_vec2 value)
{
    lua_pushnumber(lua, value.x);
    lua_pushnumber(lua, value.y);
}

void keel_lua_push_cell(lua_State *lua, keel_cell value)
{
    keel_lua_push_whole(lua, value.x);
    keel_lua_push_whole(lua, value.y);
}

void keel_lua_push_pose(lua_State *lua, keel_pose value)
{
    keel_lua_push_vec2(lua, value.position);
    lua_pushnumber(lua, value.angle);
}

void keel_lua_push_rect(lua_State *lua, keel_rect value)
{
    keel_lua_push_vec2(lua, value.min);
    keel_lua_push_vec2(lua, keel_vec2_sub(value.max, value.min));
}

void keel_lua_push_region(lua_State *lua, keel_region value)
{
    keel_lua_push_cell(lua, (keel_cell){value.x, value.y});
    keel_lua_push_cell(lua, (keel_cell){value.width, value.height});
}

int keel_lua_none(lua_State *lua)
{
    lua_pushnil(lua);
    return 1;
}
