/* The inside of a script, for the files that run it. */
#ifndef KEEL_LUA_SCRIPT_SCRIPT_PRIVATE_H
#define KEEL_LUA_SCRIPT_SCRIPT_PRIVATE_H

#include "keel/pack.h"
#include "lua/script/description.h"
#include "lua/script/monitor.h"
#include "lua/script/services.h"
#include "runtime/guest.h"

enum { KEEL_LARGEST_VALUE = 128 << 10 };

struct keel_script {
    keel_game game; /* first, so that a game leads to its script */
    keel_guest guest;
    keel_script_desc desc;
    keel_pack_data pack;
    int32_t megabytes;

    /* A reload fills the one that is not in use, so that a failure changes nothing. */
    keel_description descriptions[2];
    const keel_description *description;
    keel_tunable_entry old_entries[KEEL_SCRIPT_TUNABLES]; /* while they are declared again */

    keel_monitor monitor;
    keel_sounding sounding;
    uint8_t stored_value[KEEL_LARGEST_VALUE];

    /* The interpreter that describes the game goes on to run its menus, which outlast levels. */
    keel_vm *front; /* NULL until it is next needed */
    _Alignas(max_align_t) uint8_t front_memory[KEEL_SCRIPT_MEGABYTES << 20];
};

static inline keel_script *keel_script_of(const keel_game *game)
{
    return (keel_script *)game;
}

static inline const keel_description *keel_description_of(lua_State *lua)
{
    const keel_vm *vm = keel_vm_of(lua);
    return vm->call->describing ? vm->call->describing : vm->script->description;
}

/* callbacks.c */
/* Gives the script's game and guest the functions that call into a level's interpreter, and the menus'. */
void keel_script_connect(keel_script *script);

/* library.c */
/* Makes the table that `require "keel"` gives. */
void keel_script_open_keel(lua_State *lua);
/* Lends the call's pack and map, in place of any earlier ones, and runs the pack's scripts. */
void keel_script_run_files(lua_State *lua);

/* tunables.c */
/* Brings the scripts' tables level with the call's tuning. */
void keel_script_follow_tuning(lua_State *lua);
void keel_script_declare(const keel_game *game, void *tuning, keel_tunables *tunables);

/* stored_value.c */
/* The value at `index` as at most `capacity` bytes, which last until the next is stored. */
const void *keel_value_store(lua_State *lua, int index, size_t capacity, size_t *size);
void keel_value_push(lua_State *lua, const void *bytes, size_t size);

#endif
