/* The table `keel`, and the objects through which scripts borrow the pack, the map and the canvas. */
#include "lua/script/script_private.h"

#include <string.h>

static keel_lua_object *borrow(lua_State *lua, const keel_lua_type *type, keel_slot slot)
{
    keel_lua_object *object = keel_lua_borrow(lua, type, NULL);
    keel_slot_set(lua, slot);
    return object;
}

void keel_script_open_keel(lua_State *lua)
{
    keel_lua_open(lua);
    keel_lua_add_modules(lua, keel_lua_script_modules);
    keel_slot_set(lua, KEEL_SLOT_KEEL);
    borrow(lua, &keel_lua_Pack, KEEL_SLOT_PACK);
    keel_vm_of(lua)->map = borrow(lua, &keel_lua_Map, KEEL_SLOT_MAP);
    keel_vm_of(lua)->canvas = borrow(lua, &keel_lua_Canvas, KEEL_SLOT_CANVAS);
}

void keel_script_run_files(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    const keel_call *call = vm->call;
    keel_lua_lend(vm->map, call->level ? call->level->map : NULL);
    keel_slot_push(lua, KEEL_SLOT_PACK);
    keel_lua_lend_pack(lua, lua_gettop(lua), call->pack);
    lua_pop(lua, 1);
    if (call->tuning) {
        memcpy(vm->tuning, call->tuning, sizeof vm->tuning);
    }
    keel_modules_run_main(lua);
    if (call->describing) {
        memcpy(vm->tuning, call->describing->defaults, sizeof vm->tuning);
    }
}
