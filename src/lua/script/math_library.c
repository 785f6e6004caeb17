/* The parts of `math` that would differ from one run, or one C library, to the next. */
#include "lua/script/vm.h"

#include "lua/script/exact_math.h"

static const struct {
    const char *name;
    double (*function)(double);
} unary[] = {
    {"sin", keel_exact_sin},   {"cos", keel_exact_cos},   {"tan", keel_exact_tan},
    {"asin", keel_exact_asin}, {"acos", keel_exact_acos}, {"exp", keel_exact_exp},
};

static int math_unary(lua_State *lua)
{
    lua_pushnumber(lua, unary[lua_tointeger(lua, lua_upvalueindex(1))].function(luaL_checknumber(lua, 1)));
    return 1;
}

static int math_atan(lua_State *lua)
{
    double y = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, keel_exact_atan2(y, luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int math_log(lua_State *lua)
{
    double value = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, lua_isnoneornil(lua, 2) ? keel_exact_log(value)
                                                : keel_exact_log_to_base(value, luaL_checknumber(lua, 2)));
    return 1;
}

static keel_random *stream_in_use(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    const keel_call *call = keel_vm_require(lua, ~(unsigned)KEEL_PHASE_LOOK, "outside result; draw the number in tick");
    return call->plays ? &vm->play_random : call->phase == KEEL_PHASE_AUTOPILOT ? &vm->pilot_random : &vm->look_random;
}

static uint64_t draw_bits(keel_random *stream)
{
    uint64_t high = keel_random_bits(stream);
    return high << 32 | keel_random_bits(stream);
}

/* From 0 to `most`, each equally likely. */
static uint64_t draw_up_to(keel_random *stream, uint64_t most)
{
    uint64_t mask = most == 0 ? 0 : UINT64_MAX >> __builtin_clzll(most), drawn;
    do {
        drawn = draw_bits(stream) & mask;
    } while (drawn > most);
    return drawn;
}

static int math_random(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (double)(draw_bits(stream_in_use(lua)) >> 11) * 0x1p-53);
        return 1;
    }
    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1, high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) { /* asks for any integer at all */
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    uint64_t drawn = (uint64_t)low + draw_up_to(stream_in_use(lua), (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

/* With no seed it does nothing, since every run already has its own. */
static int math_randomseed(lua_State *lua)
{
    if (!lua_isnoneornil(lua, 1)) {
        uint64_t seed = (uint64_t)luaL_checkinteger(lua, 1), stream = (uint64_t)luaL_optinteger(lua, 2, 0);
        *stream_in_use(lua) = keel_random_stream((uint32_t)seed, (uint32_t)(seed >> 32 ^ stream));
    }
    return 0;
}

void keel_math_open(lua_State *lua)
{
    static const luaL_Reg others[] = {
        {"atan", math_atan}, {"log", math_log}, {"random", math_random}, {"randomseed", math_randomseed}, {0}};
    /* Left over from Lua 5.2, in some builds. */
    static const char *const withdrawn[] = {"atan2", "cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"};
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, others, 0);
    for (int32_t i = 0; i < KEEL_COUNT_OF(unary); i++) {
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, math_unary, 1);
        lua_setfield(lua, -2, unary[i].name);
    }
    for (int32_t i = 0; i < KEEL_COUNT_OF(withdrawn); i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, withdrawn[i]);
    }
    lua_pop(lua, 1);
}
