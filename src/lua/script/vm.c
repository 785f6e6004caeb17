#include "lua/script/script_private.h"

#include <string.h>

/* Behind each table, function, coroutine and userdata, where Lua does not see it, is the number of its birth. */
static size_t tag_size(size_t type)
{
    bool has_birth = type == LUA_TFUNCTION || type == LUA_TTHREAD || type == LUA_TUSERDATA;
    return type == LUA_TTABLE ? sizeof(keel_table_tag) : has_birth ? sizeof(uint64_t) : 0;
}

static void write_tag(keel_vm *vm, uint8_t *block, size_t type, size_t size)
{
    /* Only of a userdata does Lua tell where it ends, and not where it begins. */
    void *tag = type == LUA_TUSERDATA ? block + size : keel_heap_tail(block, tag_size(type));
    memcpy(tag, &(keel_table_tag){.birth = ++vm->births}, tag_size(type));
}

uint64_t keel_birth_at(lua_State *lua, int index)
{
    const uint8_t *pointer = lua_topointer(lua, index);
    int type = lua_type(lua, index);
    if (lua_iscfunction(lua, index)) {
        if (!lua_getupvalue(lua, index, 1)) {
            return 0; /* it is not in the heap */
        }
        lua_pop(lua, 1);
    }
    const void *block = type == LUA_TTHREAD ? lua_getextraspace(lua_tothread(lua, index)) : pointer;
    uint64_t birth;
    memcpy(&birth,
           type == LUA_TUSERDATA ? pointer + lua_rawlen(lua, index) : keel_heap_tail(block, tag_size((size_t)type)),
           sizeof birth);
    return birth;
}

/* Lua tells an allocator what kind of object it is making, in place of the old size. */
static void *allocate(void *user, void *memory, size_t old_size, size_t size)
{
    keel_vm *vm = user;
    size_t tag = memory || size == 0 ? 0 : tag_size(old_size);
    void *block = keel_heap_resize(&vm->heap, memory, size + tag);
    if (size == 0) {
        return NULL;
    }
    /* After a refusal Lua collects its garbage and asks again, so only one that is left standing counts. */
    if (vm->call && (!block || size == vm->call->refused)) {
        vm->call->refused = block ? 0 : size;
    }
    if (block && tag) {
        write_tag(vm, block, old_size, size);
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
        keel_traceback_explain(call, vm->worker);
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
