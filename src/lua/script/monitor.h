/* Lua's side of the profiler: its heap, its garbage, and the functions and lines that cost most. */
#ifndef KEEL_LUA_SCRIPT_MONITOR_H
#define KEEL_LUA_SCRIPT_MONITOR_H

#include "keel/profiler.h"
#include "lua/script/vm.h"
#include "runtime/profiler_state.h"

enum { KEEL_MONITOR_SITES = 512, KEEL_MONITOR_ROWS = 18 };

/* A function and the nanoseconds spent in it, or a line and the bytes that it allocated. */
typedef struct keel_site {
    uint64_t key; /* 0 while the place is free */
    uint64_t amount;
    uint32_t calls;
    char label[KEEL_PROFILER_NAME_SIZE];
} keel_site;

typedef struct keel_monitor {
    /* Over the present period */
    keel_site functions[KEEL_MONITOR_SITES], lines[KEEL_MONITOR_SITES];
    uint64_t began, shown_at, garbage;
    uint32_t frames;

    /* Since the last event of the present call */
    keel_site *function;
    uint64_t entered, allocated;
    char file[LUA_IDSIZE];
    int line;

    size_t used, capacity;
    uint32_t collections;
    keel_profiler_row rows[KEEL_MONITOR_ROWS]; /* of the last whole period */
    int32_t row_count;
} keel_monitor;

/* Each does nothing unless the call has a profiler. */
void keel_monitor_begin(keel_vm *vm);
void keel_monitor_hook(lua_State *lua, lua_Debug *event);
void keel_monitor_end(keel_vm *vm);

/* Call it once a frame while the profiler is shown. */
void keel_monitor_draw(keel_monitor *monitor, const keel_profiler *profiler, keel_canvas *canvas);

#endif
