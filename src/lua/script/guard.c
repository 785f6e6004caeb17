/* Stops a call that runs too long or fills the heap, in a way that no script can catch. */
#include "lua/script/script_private.h"

#include "keel/format.h"

enum {
    USUAL_MILLIONS = 20, /* of instructions: a dozen frames' worth */
    STARTING_MILLIONS = 200,
    MOST_SECONDS = 10,
    TOO_DEEP = 2000, /* calls */
    HOOK_PERIOD = 1000,
    CHECKS_TO_A_READING = 16 /* of the clock */
};

static int millions_allowed(const keel_call *call)
{
    return call->phase & (KEEL_PHASE_SCRIPTS | KEEL_PHASE_START) ? STARTING_MILLIONS : USUAL_MILLIONS;
}

static void stop(keel_call *call, lua_State *thread, keel_status status, const char *cause)
{
    keel_traceback_write(call, thread, status, cause);
    call->stopped = true;
}

void keel_guard_note_memory(keel_vm *vm, lua_State *thread)
{
    if (lua_getstack(thread, TOO_DEEP, &(lua_Debug){0})) {
        stop(vm->call, thread, KEEL_LIMIT,
             "out of memory, thousands of calls deep; does a function call itself without end?");
        return;
    }
    char cause[160];
    keel_format(cause, sizeof cause,
                "out of memory: the scripts filled their %u MB; look for a table or string that grows without end, or "
                "raise game.memory",
                (unsigned)((vm->heap.capacity + sizeof *vm) >> 20));
    stop(vm->call, thread, KEEL_FULL, cause);
}

/* Lua lets its heap double between collections, and its string buffers give up at the first refusal, without one. So
 * garbage may take only half of the room that is left. */
static void keep_room(keel_vm *vm, lua_State *thread)
{
    uint32_t used = vm->heap.live, capacity = vm->heap.capacity;
    vm->lowest_use = used < vm->lowest_use ? used : vm->lowest_use;
    if (used - vm->lowest_use > (capacity - vm->lowest_use) / 2 + capacity / 256) {
        lua_gc(thread, LUA_GCCOLLECT);
        vm->lowest_use = vm->heap.live;
    }
}

static bool is_overdue(const keel_script_desc *host, keel_call *call)
{
    if (!host->clock || ++call->checks % CHECKS_TO_A_READING != 0) {
        return false;
    }
    double now = host->clock(host->user);
    call->began = call->checks == CHECKS_TO_A_READING ? now : call->began;
    return now - call->began > MOST_SECONDS;
}

static void stop_loop(lua_State *lua, int amount, const char *unit)
{
    char cause[96];
    keel_format(cause, sizeof cause, "stopped after %d %s in one call; is this an endless loop?", amount, unit);
    stop(keel_vm_of(lua)->call, lua, KEEL_LIMIT, cause);
}

void keel_guard_charge(lua_State *lua, int64_t instructions)
{
    keel_vm *vm = keel_vm_of(lua);
    keel_call *call = vm->call;
    if (!call->stopped && call->refused) {
        keel_guard_note_memory(vm, lua);
    } else if (!call->stopped && instructions > call->instructions_left) {
        stop_loop(lua, millions_allowed(call), "million instructions");
    }
    if (call->stopped) {
        lua_pushboolean(lua, false); /* the message is in the call */
        lua_error(lua);
    }
    call->instructions_left -= instructions;
}

static void hook(lua_State *lua, lua_Debug *event)
{
    keel_vm *vm = keel_vm_of(lua);
    if (event->event != LUA_HOOKCOUNT) {
        keel_monitor_hook(lua, event);
        return;
    }
    if (!vm->call->stopped && is_overdue(&vm->script->desc, vm->call)) {
        stop_loop(lua, MOST_SECONDS, "seconds");
    }
    keel_guard_charge(lua, HOOK_PERIOD);
    keep_room(vm, lua);
}

/* Setting a hook starts its count again, so what one call is charged does not depend on those before it. */
static void set_hook(const keel_call *call, lua_State *thread)
{
    int watched = call->profiler ? LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE : 0;
    lua_sethook(thread, hook, LUA_MASKCOUNT | watched, HOOK_PERIOD);
}

void keel_guard_begin(keel_vm *vm)
{
    vm->call->instructions_left = millions_allowed(vm->call) * 1000000ll;
    set_hook(vm->call, vm->worker);
    keep_room(vm, vm->lua);
}

static int pass_on_any_stop(lua_State *lua, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    keel_guard_charge(lua, 0);
    return lua_gettop(lua);
}

/* Wraps a function that catches errors. A coroutine may yield through it. */
static int guarded(lua_State *lua)
{
    keel_guard_charge(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, pass_on_any_stop);
    return pass_on_any_stop(lua, LUA_OK, 0);
}

/* A stop is raised inside the hook, where a handler would run with nothing counting it. */
static int handle_unless_stopped(lua_State *lua)
{
    return keel_vm_of(lua)->call->stopped ? 1 : keel_sandbox_call_wrapped(lua);
}

static int guarded_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopped, 1);
    lua_replace(lua, 2);
    return guarded(lua);
}

static int guarded_resume(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(lua, 1);
    keel_guard_charge(lua, HOOK_PERIOD / 10); /* towards what it may run before its own count comes due */
    set_hook(keel_vm_of(lua)->call, thread);
    return guarded(lua);
}

/* Its upvalues are the coroutine, and the guarded `resume` and `close`. */
static int resume_wrapped(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_rotate(lua, 1, 2);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    if (lua_toboolean(lua, 1)) {
        return lua_gettop(lua) - 1;
    }
    if (lua_status(lua_tothread(lua, lua_upvalueindex(1))) > LUA_YIELD) {
        lua_pushvalue(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_call(lua, 1, 2);
    }
    return lua_error(lua);
}

/* Lua's own would go on to close a stopped coroutine's variables, again with nothing counting. */
static int guarded_wrap(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, thread, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushcclosure(lua, resume_wrapped, 3);
    return 1;
}

/* These two can loop for years in C, without filling memory. */
static int guarded_rep(lua_State *lua)
{
    lua_Integer count = luaL_checkinteger(lua, 2);
    bool empty = !luaL_checkstring(lua, 1)[0] && !luaL_optstring(lua, 3, "")[0];
    keel_guard_charge(lua, empty && count > 0 ? count : 0);
    return keel_sandbox_call_wrapped(lua);
}

static int guarded_move(lua_State *lua)
{
    double count = (double)luaL_checkinteger(lua, 3) - (double)luaL_checkinteger(lua, 2);
    keel_guard_charge(lua, count < 0 ? 0 : count < INT32_MAX ? (int64_t)count : INT32_MAX);
    return keel_sandbox_call_wrapped(lua);
}

void keel_guard_open(lua_State *lua)
{
    lua_pushglobaltable(lua);
    keel_sandbox_wrap(lua, "pcall", guarded);
    keel_sandbox_wrap(lua, "xpcall", guarded_xpcall);
    keel_sandbox_wrap(lua, "load", guarded);
    lua_getglobal(lua, "string");
    keel_sandbox_wrap(lua, "rep", guarded_rep);
    lua_getglobal(lua, "table");
    keel_sandbox_wrap(lua, "move", guarded_move);
    lua_getglobal(lua, "coroutine");
    keel_sandbox_wrap(lua, "resume", guarded_resume);
    keel_sandbox_wrap(lua, "close", guarded);
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, guarded_wrap, 2);
    lua_setfield(lua, -2, "wrap");
    lua_pop(lua, 4);
}
