#include "lua/script/script_private.h"

#include "keel/format.h"

/* Lua tells an allocator what kind of object it is making, in place of the old size. */
static void *allocate(void *user, void *memory, size_t old_size, size_t size)
{
    keel_vm *vm = user;
    bool is_table = !memory && old_size == LUA_TTABLE;
    void *block = keel_heap_resize(&vm->heap, memory, is_table ? size + sizeof(keel_table_tag) : size);
    if (size == 0) {
        return NULL;
    }
    /* After a refusal Lua collects its garbage and asks again, so only one that is left standing counts. */
    if (vm->call && (!block || size == vm->call->refused)) {
        vm->call->refused = block ? 0 : size;
    }
    if (block && is_table) {
        *(keel_table_tag *)keel_heap_tail(block, sizeof(keel_table_tag)) = (keel_table_tag){.birth = vm->tables_made++};
    }
    size_t kept = memory ? old_size : 0;
    vm->allocated += block && size > kept ? size - kept : 0;
    return block;
}

/* The finaliser of a piece of garbage that leaves another like it, and so runs once in each collection. */
static int count_collection(lua_State *lua)
{
    keel_vm_of(lua)->collections++;
    lua_newuserdatauv(lua, 0, 0);
    lua_getmetatable(lua, 1);
    lua_setmetatable(lua, -2);
    return 0;
}

static int open_libraries(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    for (int32_t slot = 0; slot < KEEL_SLOT_COUNT; slot++) {
        lua_newtable(lua);
        vm->slots[slot] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    keel_sandbox_open(lua);
    keel_guard_open(lua);
    keel_order_open(lua);
    keel_sort_open(lua);
    keel_math_open(lua);
    keel_script_open_keel(lua);

    lua_newuserdatauv(lua, 0, 0);
    lua_newtable(lua);
    lua_pushcfunction(lua, count_collection);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    return 0;
}

keel_vm *keel_vm_init(void *memory, size_t size, keel_script *script)
{
    keel_vm *vm = memory;
    *vm = (keel_vm){.script = script, .look_random = keel_random_stream(0, 1)};
    keel_heap_init(&vm->heap, size - offsetof(keel_vm, heap));
    /* Neither step can fail, since the least memory that a game may have is many times what they take. */
    vm->lua = lua_newstate(allocate, vm);
    *(keel_vm **)lua_getextraspace(vm->lua) = vm;
    lua_pushcfunction(vm->lua, open_libraries);
    lua_call(vm->lua, 0, 0);
    return vm;
}

static int make_worker(lua_State *lua)
{
    lua_pushboolean(lua, false); /* the last one may hold all the memory */
    keel_slot_set(lua, KEEL_SLOT_WORKER);
    lua_State *worker = lua_newthread(lua);
    keel_slot_set(lua, KEEL_SLOT_WORKER);
    keel_vm_of(lua)->worker = worker;
    return 0;
}

static bool have_worker(keel_vm *vm)
{
    if (!vm->worker) {
        lua_pushcfunction(vm->lua, make_worker);
        lua_pcall(vm->lua, 0, 0, 0);
        lua_settop(vm->lua, 0);
    }
    return vm->worker;
}

static void explain_error(keel_call *call, lua_State *thread)
{
    char cause[64];
    if (lua_type(thread, -1) == LUA_TNUMBER) {
        keel_format(cause, sizeof cause, "error %g", lua_tonumber(thread, -1));
    } else {
        keel_format(cause, sizeof cause, "an error was raised with a %s value", luaL_typename(thread, -1));
    }
    keel_traceback_write(call, thread, KEEL_INVALID,
                         lua_type(thread, -1) == LUA_TSTRING ? lua_tostring(thread, -1) : cause);
}

keel_status keel_vm_run(keel_vm *vm, keel_call *call, lua_CFunction job, keel_error *error)
{
    call->error = error;
    vm->call = call;
    vm->calls++;
    int status = LUA_ERRMEM, results;
    if (have_worker(vm)) {
        keel_guard_begin(vm);
        keel_monitor_begin(vm);
        lua_settop(vm->worker, 0);
        lua_pushcfunction(vm->worker, job);
        status = lua_resume(vm->worker, NULL, 0, &results);
        keel_monitor_end(vm);
    }
    if (!call->stopped && (call->refused || !vm->worker)) {
        keel_guard_note_memory(vm, vm->worker ? vm->worker : vm->lua);
    } else if (!call->stopped && status != LUA_OK) {
        explain_error(call, vm->worker);
    }
    vm->worker = status == LUA_OK ? vm->worker : NULL;
    vm->call = NULL;
    return status == LUA_OK && !call->stopped ? KEEL_OK : error->status;
}

keel_call *keel_vm_require(lua_State *lua, unsigned phases, const char *where)
{
    keel_call *call = keel_vm_of(lua)->call;
    if (!(call->phase & phases)) {
        lua_Debug self = {0};
        lua_getstack(lua, 0, &self);
        lua_getinfo(lua, "n", &self);
        luaL_error(lua, "'%s' works only %s", self.name ? self.name : "this function", where);
    }
    return call;
}
