/* Lua's standard libraries, less whatever reaches outside the game or tells one run of it from another. */
#include "lua/script/script_private.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

void keel_sandbox_wrap(lua_State *lua, const char *name, lua_CFunction wrapper)
{
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

int keel_sandbox_call_wrapped(lua_State *lua)
{
    /* One of Lua's own runs in the wrapper's frame, so that its complaints name the function and the script's line. */
    lua_CFunction plain = lua_tocfunction(lua, lua_upvalueindex(1));
    if (plain && !lua_getupvalue(lua, lua_upvalueindex(1), 1)) {
        return plain(lua);
    }
    lua_pop(lua, plain != NULL);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/* Replaces a value whose text would hold an address, or the sign of a NaN. */
static void make_printable(lua_State *lua, int index)
{
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        lua_pushnumber(lua, NAN);
    } else if (type < LUA_TTABLE) {
        return;
    } else if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return;
    } else if (luaL_getmetafield(lua, index, "__name") == LUA_TNIL) {
        lua_pushstring(lua, lua_typename(lua, type));
    } else if (lua_type(lua, -1) != LUA_TSTRING) {
        lua_pop(lua, 1);
        lua_pushstring(lua, lua_typename(lua, type));
    }
    lua_replace(lua, index);
}

static int plain_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    make_printable(lua, 1);
    luaL_tolstring(lua, 1, NULL);
    return 1;
}

static int plain_format(lua_State *lua)
{
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length), *end = format + length;
    int argument = 1;
    for (const char *at = format; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #.0123456789");
        luaL_argcheck(lua, *at != 'p', 1, "%p would give an address, which differs from run to run");
        argument += *at != '%';
        if (*at == 's' || lua_type(lua, argument) == LUA_TNUMBER) {
            make_printable(lua, argument);
        }
    }
    return keel_sandbox_call_wrapped(lua);
}

void keel_sandbox_print(lua_State *lua, keel_log_level level, const char *line)
{
    enum { COST = 2000 }; /* so that an endless loop is stopped before it floods the terminal */
    const keel_vm *vm = keel_vm_of(lua);
    const keel_script_desc *host = &vm->script->desc;
    keel_guard_charge(lua, COST);
    keel_console_log(vm->call->console, level, "%s", line);
    /* An app reports warnings itself. */
    if (host->print && (level < KEEL_LOG_WARNING || !vm->call->console)) {
        host->print(host->user, line);
    }
}

static int print(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        make_printable(lua, i);
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    keel_sandbox_print(lua, KEEL_LOG_DEBUG, lua_tostring(lua, -1));
    return 0;
}

void keel_sandbox_check_metatable(lua_State *lua, int index)
{
    static const char *const refused[][2] = {{"__gc", "finalizers (__gc)"}, {"__mode", "weak tables (__mode)"}};
    index = lua_absindex(lua, index);
    for (int32_t i = 0; i < KEEL_COUNT_OF(refused); i++) {
        lua_pushstring(lua, refused[i][0]);
        if (lua_rawget(lua, index) != LUA_TNIL) {
            luaL_error(lua, "%s are not allowed: they depend on when garbage is collected, so replays would differ",
                       refused[i][1]);
        }
        lua_pop(lua, 1);
    }
}

static int checked_setmetatable(lua_State *lua)
{
    if (lua_istable(lua, 2)) {
        keel_sandbox_check_metatable(lua, 2);
    }
    return keel_sandbox_call_wrapped(lua);
}

/* Bytecode is not checked as it loads, so it could do anything. */
static int load_text(lua_State *lua)
{
    lua_settop(lua, lua_gettop(lua) < 3 ? 3 : lua_gettop(lua));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return keel_sandbox_call_wrapped(lua);
}

static int checked_collectgarbage(lua_State *lua)
{
    enum { COST = 100000 };
    if (luaL_checkoption(lua, 1, "collect", (const char *const[]){"collect", "count", NULL}) == 0) {
        keel_guard_charge(lua, COST);
    } else {
        keel_vm_require(lua, KEEL_PHASE_ANIMATE | KEEL_PHASE_DRAW | KEEL_PHASE_MENU,
                        "in animate, draw and menu when it counts, since the count differs from run to run");
    }
    return keel_sandbox_call_wrapped(lua);
}

static void remove_field(lua_State *lua, const char *name)
{
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

void keel_sandbox_open(lua_State *lua)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const luaL_Reg replacements[] = {
        {"print", print}, {"require", keel_modules_require}, {"tostring", plain_tostring}, {0}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    lua_pushglobaltable(lua);
    luaL_setfuncs(lua, replacements, 0);
    remove_field(lua, "dofile");
    remove_field(lua, "loadfile");
    remove_field(lua, "warn");
    keel_sandbox_wrap(lua, "collectgarbage", checked_collectgarbage);
    keel_sandbox_wrap(lua, "load", load_text);
    keel_sandbox_wrap(lua, "setmetatable", checked_setmetatable);
    lua_getglobal(lua, LUA_STRLIBNAME);
    remove_field(lua, "dump");
    keel_sandbox_wrap(lua, "format", plain_format);
    lua_pop(lua, 2);
}
