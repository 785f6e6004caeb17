/* At each call, return and new line, what was spent since the last such event is put down to the place that was
 * running. That keeps no stack, so errors, tail calls and coroutines cannot upset it. */
#include "lua/script/script_private.h"

#include "keel/clock.h"
#include "keel/format.h"
#include "keel/hash.h"

#include <string.h>

enum { PERIOD = KEEL_NANOSECONDS_PER_SECOND / 2, FUNCTIONS_SHOWN = 8, LINES_SHOWN = 4 };

static uint64_t read_clock(const keel_profiler *profiler)
{
    return profiler->desc.clock(profiler->desc.user);
}

/* NULL once the table is full. A new site has no label. */
static keel_site *find_site(keel_site *sites, const char *file, int line)
{
    uint64_t key = keel_hash(file, strlen(file), (uint64_t)line) | 1;
    for (uint64_t i = 0; i < KEEL_MONITOR_SITES; i++) {
        keel_site *site = &sites[(key / 2 + i) % KEEL_MONITOR_SITES];
        if (site->key == key || site->key == 0) {
            site->key = key;
            return site;
        }
    }
    return NULL;
}

static void charge_line(keel_monitor *monitor, const keel_vm *vm)
{
    uint64_t bytes = vm->allocated - monitor->allocated;
    monitor->allocated = vm->allocated;
    monitor->garbage += bytes;
    keel_site *site = bytes > 0 && monitor->line > 0 ? find_site(monitor->lines, monitor->file, monitor->line) : NULL;
    if (site && site->amount == 0) {
        keel_format(site->label, sizeof site->label, "%s:%d", monitor->file, monitor->line);
    }
    if (site) {
        site->amount += bytes;
    }
}

static void charge_function(keel_monitor *monitor, const keel_vm *vm, keel_site *next)
{
    uint64_t now = read_clock(vm->call->profiler);
    if (monitor->function) {
        monitor->function->amount += now - monitor->entered;
    }
    monitor->function = next;
    monitor->entered = now;
}

static keel_site *find_function(keel_monitor *monitor, lua_State *lua, lua_Debug *frame)
{
    keel_site *site = find_site(monitor->functions, frame->short_src, frame->linedefined);
    if (site && !site->label[0]) {
        lua_Debug beyond;
        bool called_by_keel = lua == keel_vm_of(lua)->worker && !monitor->function && !lua_getstack(lua, 2, &beyond);
        lua_getinfo(lua, "nt", frame);
        const char *name = called_by_keel && !frame->istailcall ? keel_vm_of(lua)->call->name : frame->name;
        keel_format(site->label, sizeof site->label, "%s%s%s:%d", name ? name : "", name ? " " : "", frame->short_src,
                    frame->linedefined);
    }
    return site;
}

void keel_monitor_hook(lua_State *lua, lua_Debug *event)
{
    const keel_vm *vm = keel_vm_of(lua);
    keel_monitor *monitor = &vm->script->monitor;
    if (!vm->call->profiler) {
        return;
    }
    charge_line(monitor, vm);
    if (event->event == LUA_HOOKLINE) {
        monitor->line = event->currentline;
        return;
    }
    /* What a function in C spends counts as its caller's. */
    bool returning = event->event == LUA_HOOKRET;
    lua_Debug frame;
    if (!lua_getstack(lua, returning, &frame) || !lua_getinfo(lua, "Sl", &frame) || frame.linedefined < 0) {
        return;
    }
    memcpy(monitor->file, frame.short_src, sizeof monitor->file);
    monitor->line = frame.currentline;
    keel_site *site = find_function(monitor, lua, &frame);
    if (site != monitor->function) {
        charge_function(monitor, vm, site);
    }
    if (site && !returning) {
        site->calls++;
    }
}

void keel_monitor_begin(keel_vm *vm)
{
    keel_monitor *monitor = &vm->script->monitor;
    monitor->allocated = vm->allocated;
    monitor->function = NULL;
    monitor->line = 0;
}

void keel_monitor_end(keel_vm *vm)
{
    keel_monitor *monitor = &vm->script->monitor;
    if (vm->call->profiler) {
        charge_line(monitor, vm);
        charge_function(monitor, vm, NULL);
        monitor->used = vm->heap.live;
        monitor->capacity = vm->heap.capacity;
        monitor->collections = vm->collections;
    }
}

static keel_profiler_row *add_row(keel_monitor *monitor, const char *name)
{
    keel_profiler_row *row = &monitor->rows[monitor->row_count++];
    *row = (keel_profiler_row){0};
    keel_format(row->name, sizeof row->name, "%s", name);
    return row;
}

static void format_rate(keel_profiler_row *row, uint64_t bytes, double seconds)
{
    keel_profiler_format_bytes(row->second, sizeof row->second, (size_t)((double)bytes / seconds));
    size_t length = strlen(row->second);
    keel_format(row->second + length, sizeof row->second - length, "/s");
}

/* NULL if none has any cost. */
static keel_site *find_costliest(keel_site *sites)
{
    keel_site *costliest = sites;
    for (int32_t i = 1; i < KEEL_MONITOR_SITES; i++) {
        costliest = sites[i].amount > costliest->amount ? &sites[i] : costliest;
    }
    return costliest->amount > 0 ? costliest : NULL;
}

static void list_memory(keel_monitor *monitor, double seconds)
{
    *add_row(monitor, "") = (keel_profiler_row){"Lua memory", "used", "limit", .heading = true};
    keel_profiler_row *row = add_row(monitor, "heap");
    keel_profiler_format_bytes(row->first, sizeof row->first, monitor->used);
    keel_profiler_format_bytes(row->second, sizeof row->second, monitor->capacity);
    row = add_row(monitor, "collections");
    keel_format(row->second, sizeof row->second, "%u", (unsigned)monitor->collections);
    format_rate(add_row(monitor, "garbage"), monitor->garbage, seconds);
    keel_site *site;
    for (int32_t i = 0; i < LINES_SHOWN && (site = find_costliest(monitor->lines)); i++) {
        row = add_row(monitor, site->label);
        row->indent = 1;
        format_rate(row, site->amount, seconds);
        site->amount = 0;
    }
}

static void list_functions(keel_monitor *monitor)
{
    *add_row(monitor, "") = (keel_profiler_row){"Lua function", "calls", "own ms", .heading = true};
    keel_site *site;
    for (int32_t i = 0; i < FUNCTIONS_SHOWN && (site = find_costliest(monitor->functions)); i++) {
        keel_profiler_row *row = add_row(monitor, site->label);
        double calls = (double)site->calls / monitor->frames;
        keel_format(row->first, sizeof row->first, "%.*f", calls < 100, calls);
        keel_format(row->second, sizeof row->second, "%.3f", (double)site->amount / 1e6 / monitor->frames);
        site->amount = 0;
    }
}

void keel_monitor_draw(keel_monitor *monitor, const keel_profiler *profiler, keel_canvas *canvas)
{
    uint64_t now = read_clock(profiler);
    bool just_shown = monitor->shown_at != profiler->record.origin || monitor->row_count == 0;
    monitor->frames++;
    if (just_shown || now - monitor->began >= PERIOD) {
        monitor->row_count = 0;
        list_memory(monitor, (double)(just_shown ? PERIOD : now - monitor->began) / KEEL_NANOSECONDS_PER_SECOND);
        list_functions(monitor);
        memset(monitor, 0, offsetof(keel_monitor, function));
        monitor->began = now;
        monitor->shown_at = profiler->record.origin;
    }
    keel_profiler_draw_rows(canvas, monitor->rows, monitor->row_count);
}
