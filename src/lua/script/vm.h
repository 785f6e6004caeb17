/* One Lua interpreter, with all its memory in one block. A level's is its session's state; the menus have another. */
#ifndef KEEL_LUA_SCRIPT_VM_H
#define KEEL_LUA_SCRIPT_VM_H

#include "keel/console.h"
#include "keel/random.h"
#include "lua/script/heap.h"
#include "lua/script/script.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct keel_description keel_description;
typedef struct keel_vm keel_vm;

/* What a script is being run for, which decides what it may do. */
typedef enum keel_phase {
    KEEL_PHASE_SCRIPTS = 1, /* the top level of its files */
    KEEL_PHASE_START = 2,   /* load, init, inherit */
    KEEL_PHASE_TICK = 4,    /* tick, commands */
    KEEL_PHASE_AUTOPILOT = 8,
    KEEL_PHASE_ANIMATE = 16, /* start_view, on_event, animate */
    KEEL_PHASE_DRAW = 32,    /* draw, overlays */
    KEEL_PHASE_MENU = 64,
    KEEL_PHASE_LOOK = 128 /* result, and the hash */
} keel_phase;

/* One call into Lua, and what it may reach while it lasts. What its phase does not have is NULL. */
typedef struct keel_call {
    keel_phase phase;
    const char *name; /* of the game's function, for tracebacks */
    const keel_level *level;
    const keel_pack *pack;
    const void *tuning;
    keel_console *console;
    keel_profiler *profiler;
    uint32_t tick;
    bool plays; /* it is part of the run, so it draws on the run's own random numbers */

    keel_description *describing; /* while the scripts are run to learn what the game is */
    keel_step *step;
    const keel_input *input;
    keel_input *steered; /* by the autopilot */
    keel_stage *stage;
    const keel_frame *frame;
    keel_front *front;
    keel_result *result;
    int32_t index; /* of the command or overlay */
    float argument;
    uint64_t hash;
    bool answer;
    bool page_begun; /* of the menu */

    int64_t instructions_left;
    uint32_t checks;
    double began;   /* by the host's clock; 0 until the call has run for a while */
    size_t refused; /* the size that the heap has just failed to give */
    keel_error *error;
    bool stopped; /* for good: `error` says why */
} keel_call;

/* Places in the registry. Each is the value of a reference, taken in this order when the interpreter is made. */
typedef enum keel_slot {
    KEEL_SLOT_WORKER,
    KEEL_SLOT_GAME,
    KEEL_SLOT_STATE,
    KEEL_SLOT_LEVEL,
    KEEL_SLOT_MODULES,
    KEEL_SLOT_KEEL,
    KEEL_SLOT_PACK,
    KEEL_SLOT_MAP,
    KEEL_SLOT_CANVAS,
    KEEL_SLOT_TUNABLES,
    KEEL_SLOT_ORDERS,
    KEEL_SLOT_SORTING,
    KEEL_SLOT_WALKING,
    KEEL_SLOT_COUNT
} keel_slot;

enum { KEEL_SCRIPT_TUNABLES = 240 };

struct keel_vm {
    keel_script *script;
    lua_State *lua;
    lua_State *worker; /* the coroutine that calls run in: when one fails, its stack is left to be read */
    keel_call *call;   /* NULL between calls */
    int slots[KEEL_SLOT_COUNT];
    struct keel_lua_object *map, *canvas; /* those in the slots */
    bool begun;                           /* `state` has been set up, so it is worth keeping through a reload */
    uint32_t calls;

    /* Apart, so that a run is the same whether or not it is watched, and whoever makes its input. */
    keel_random play_random, pilot_random, look_random;
    uint32_t tuning[KEEL_SCRIPT_TUNABLES]; /* as the scripts' tables show it */

    uint64_t births, allocated;
    uint32_t collections;
    uint32_t lowest_use; /* of the heap, since it was last collected for want of room */
    keel_heap heap;      /* last, since its blocks follow */
};

/* Kept behind each table, where Lua does not see it. */
typedef struct keel_table_tag {
    uint64_t birth;
    uint32_t place; /* in the walk that last came by */
} keel_table_tag;

static inline keel_vm *keel_vm_of(lua_State *lua)
{
    return *(keel_vm **)lua_getextraspace(lua);
}

static inline keel_table_tag *keel_table_tag_at(lua_State *lua, int index)
{
    return keel_heap_tail(lua_topointer(lua, index), sizeof(keel_table_tag));
}

/* Returns the type of what it pushed. */
static inline int keel_slot_push(lua_State *lua, keel_slot slot)
{
    return lua_rawgeti(lua, LUA_REGISTRYINDEX, keel_vm_of(lua)->slots[slot]);
}

/* Pops a value into the slot. */
static inline void keel_slot_set(lua_State *lua, keel_slot slot)
{
    lua_rawseti(lua, LUA_REGISTRYINDEX, keel_vm_of(lua)->slots[slot]);
}

/* vm.c */
/* Makes an interpreter with Keel's libraries in `size` bytes, whatever they held. */
keel_vm *keel_vm_init(void *memory, size_t size, keel_script *script);
/* Of a table, function, coroutine or userdata: an order that, unlike their addresses, is the same in every run. 0 for
 * a bare C function, which has none. */
uint64_t keel_birth_at(lua_State *lua, int index);
/* Runs `job`, which may raise errors. A failure's message has the file, the line and a traceback. */
keel_status keel_vm_run(keel_vm *vm, keel_call *call, lua_CFunction job, keel_error *error);
/* The present call. Raises an error unless its phase is one of `phases`, which `where` puts in words. */
keel_call *keel_vm_require(lua_State *lua, unsigned phases, const char *where);

/* traceback.c */
/* Fills the call's error with `cause`, its place if it names none, and the stack of `thread`. */
void keel_traceback_write(keel_call *call, lua_State *thread, keel_status status, const char *cause);
/* The same for the value that `thread` has raised. */
void keel_traceback_explain(keel_call *call, lua_State *thread);

/* guard.c */
void keel_guard_open(lua_State *lua);
/* Starts counting the worker's instructions. */
void keel_guard_begin(keel_vm *vm);
/* Counts work done in C as so many instructions. Raises an error that nothing can catch once they run out. */
void keel_guard_charge(lua_State *lua, int64_t instructions);
/* Ends the call for want of memory. */
void keel_guard_note_memory(keel_vm *vm, lua_State *thread);

/* sandbox.c */
void keel_sandbox_open(lua_State *lua);
/* Raises an error if the table at `index` is unfit to be a metatable. */
void keel_sandbox_check_metatable(lua_State *lua, int index);
/* Replaces a function of the table on top with `wrapper`, which gets the old one as its first upvalue. */
void keel_sandbox_wrap(lua_State *lua, const char *name, lua_CFunction wrapper);
/* Calls that old function with the wrapper's arguments, and returns the count of its results. */
int keel_sandbox_call_wrapped(lua_State *lua);
/* Logs a line, and hands it to the host to print. */
void keel_sandbox_print(lua_State *lua, keel_log_level level, const char *line);

/* modules.c */
int keel_modules_require(lua_State *lua);
/* Forgets every module, runs main.lua from the call's pack, and keeps the game that it returns. */
void keel_modules_run_main(lua_State *lua);

/* order.c */
void keel_order_open(lua_State *lua);
/* Pushes a list of the keys of the table at `index`, in the order of `pairs`, and returns how many there are. The list
 * is good until that table is next gone through. */
int32_t keel_order_push_keys(lua_State *lua, int index);

/* sort.c */
typedef bool (*keel_sort_before)(lua_State *lua, int a, int b);
/* Sorts items 1 to `count` of the list at `index`, leaving equals in their order. */
void keel_sort(lua_State *lua, int index, int32_t count, keel_sort_before before);
void keel_sort_open(lua_State *lua);

/* math_library.c */
void keel_math_open(lua_State *lua);

/* walk.c */
/* Hands `visit` each table that can be reached from the one on top, which it pops, once each and in an order that
 * depends only on their contents. `visit` finds its table on top, and calls keel_walk_reach for those in it. */
typedef struct keel_walk {
    int queue;
    uint32_t count;
} keel_walk;
void keel_walk_tables(lua_State *lua, void (*visit)(lua_State *lua, keel_walk *walk));
/* Returns the place in the walk of the table at `index`. */
uint32_t keel_walk_reach(lua_State *lua, keel_walk *walk, int index);

/* state_hash.c: a job that folds `state` into the call's `hash`. */
int keel_state_hash(lua_State *lua);

/* reload.c */
void keel_reload_push_definitions(lua_State *lua);
/* With only the definitions from before a reload on the stack, points `state` at the new functions and classes. */
void keel_reload_patch_state(lua_State *lua);

#endif
