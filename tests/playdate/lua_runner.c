/* Both APIs have a lua_State, so the stand-in's goes by another name here. */
#define lua_State device_lua_State
#include "lua_runner.h"
#undef lua_State

#include "keel/font.h"
#include "keel/format.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#define IMAGE_CLASS "playdate.graphics.image"

uint8_t lua_runner_screen[LCD_ROWS][LCD_ROWSIZE];

static lua_State *lua;
static void (*observer)(const char *name, const device_values *arguments);
static bool drawing_image;

static device_value value_at(lua_State *state, int place)
{
    switch (lua_type(state, place)) {
    case LUA_TNIL:
        return (device_value){kTypeNil};
    case LUA_TBOOLEAN:
        return (device_value){kTypeBool, .integer = lua_toboolean(state, place)};
    case LUA_TNUMBER:
        return lua_isinteger(state, place) ? (device_value){kTypeInt, .integer = (int32_t)lua_tointeger(state, place)}
                                           : (device_value){kTypeFloat, .number = (float)lua_tonumber(state, place)};
    case LUA_TSTRING:
        return (device_value){kTypeString, .text = lua_tostring(state, place)};
    case LUA_TUSERDATA:
        return (device_value){kTypeObject, .integer = *(int32_t *)lua_touserdata(state, place)};
    default:
        return (device_value){kTypeTable};
    }
}

static void push_value(lua_State *state, device_value value)
{
    if (value.type == kTypeObject) {
        *(int32_t *)lua_newuserdatauv(state, sizeof(int32_t), 0) = value.integer;
        luaL_setmetatable(state, value.text);
    } else if (value.type == kTypeBool) {
        lua_pushboolean(state, value.integer);
    } else if (value.type == kTypeInt) {
        lua_pushinteger(state, value.integer);
    } else if (value.type == kTypeFloat) {
        lua_pushnumber(state, value.number);
    } else {
        lua_pushstring(state, value.text);
    }
}

static int call_c(lua_State *state)
{
    device_values arguments = {.count = keel_min_int(lua_gettop(state), DEVICE_MOST_VALUES)};
    const char *name = lua_tostring(state, lua_upvalueindex(1));
    for (int32_t i = 0; i < arguments.count; i++) {
        arguments.items[i] = value_at(state, i + 1);
    }
    if (observer) {
        observer(name, &arguments);
    }
    device_values results = *device_call(name, &arguments); /* a copy, as a push may collect garbage */
    if (device.error[0]) {
        return luaL_error(state, "%s", device.error);
    }
    if (strstr(name, ".draw")) {
        memcpy(lua_runner_screen, device.frame, sizeof lua_runner_screen);
    }
    for (int32_t i = 0; i < results.count; i++) {
        push_value(state, results.items[i]);
    }
    return results.count;
}

static void open_classes(void)
{
    lua_newtable(lua);
    for (const device_class *class = device_classes; class->name; class ++) {
        luaL_newmetatable(lua, class->name);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -2, "__index");
        for (const lua_reg *function = class->functions; function->name; function++) {
            lua_pushfstring(lua, "%s.%s", class->name, function->name);
            lua_pushcclosure(lua, call_c, 1);
            lua_setfield(lua, -2, function->name);
        }
        lua_setfield(lua, -2, class->name + strlen("keel."));
    }
    lua_setglobal(lua, "keel");
}

static int new_image(lua_State *state)
{
    memset(&device_image, 0, sizeof device_image);
    device_image.width = keel_min_int((int32_t)luaL_checkinteger(state, 1), DEVICE_IMAGE_SIDE);
    device_image.height = keel_min_int((int32_t)luaL_checkinteger(state, 2), DEVICE_IMAGE_SIDE);
    push_value(state, (device_value){kTypeObject, .text = IMAGE_CLASS});
    return 1;
}

static int set_context(lua_State *state)
{
    drawing_image = lua_gettop(state) > 0;
    return 0;
}

static keel_vec2 point_at(lua_State *state, int place)
{
    return (keel_vec2){(float)luaL_checknumber(state, place), (float)luaL_checknumber(state, place + 1)};
}

static void paint_on(lua_State *state, keel_canvas *canvas, keel_color color)
{
    const char *shape = luaL_checkstring(state, 1);
    keel_vec2 points[16] = {point_at(state, 3)};
    int32_t count = keel_min_int((lua_gettop(state) - 2) / 2, KEEL_COUNT_OF(points));
    for (int32_t i = 1; i < count; i++) {
        points[i] = point_at(state, 3 + 2 * i);
    }
    if (strcmp(shape, "text") == 0) {
        keel_text_draw(canvas, &(keel_text_style){.font = keel_font_bold(), .color = color}, (int32_t)points[0].x,
                       (int32_t)points[0].y, luaL_checkstring(state, 5));
    } else if (strcmp(shape, "disc") == 0) {
        keel_canvas_fill_circle(canvas, points[0], (float)luaL_checknumber(state, 5), color);
    } else {
        (strcmp(shape, "fill") == 0 ? keel_canvas_fill_polygon : keel_canvas_outline_polygon)(canvas, points, count,
                                                                                              color);
    }
}

/* paint(shape, white, x, y, ...) */
static int paint(lua_State *state)
{
    keel_canvas canvas;
    if (drawing_image) {
        keel_canvas_init(&canvas, KEEL_CANVAS_MONO, device_image.mask, device_image.width, device_image.height,
                         DEVICE_IMAGE_SIDE / 8);
        paint_on(state, &canvas, KEEL_WHITE);
        canvas.pixels = (uint8_t *)device_image.bits;
    } else {
        keel_canvas_init(&canvas, KEEL_CANVAS_MONO, lua_runner_screen, LCD_COLUMNS, LCD_ROWS, LCD_ROWSIZE);
    }
    paint_on(state, &canvas, lua_toboolean(state, 2) ? KEEL_WHITE : KEEL_BLACK);
    return 0;
}

const char *lua_runner_do(const char *code)
{
    lua_settop(lua, 0);
    return luaL_dostring(lua, code) == LUA_OK ? NULL : lua_tostring(lua, -1);
}

void lua_runner_open(void (*observe)(const char *name, const device_values *arguments))
{
    static const luaL_Reg natives[] = {{"new_image", new_image}, {"set_context", set_context}, {"paint", paint}, {0}};
    observer = observe;
    lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_newmetatable(lua, IMAGE_CLASS);
    open_classes();
    luaL_newlib(lua, natives);
    lua_setglobal(lua, "stand_in");
    device_require(luaL_dofile(lua, KEEL_PLAYDATE_TESTS "/playdate.lua") == LUA_OK, "playdate.lua does not load");
}

void lua_runner_close(void)
{
    lua_close(lua);
}
