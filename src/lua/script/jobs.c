#include "lua/script/jobs.h"

#include "keel/front.h"
#include "lua/script/script_private.h"

#include <float.h>
#include <math.h>

/* Pushes one of the game's functions; or nothing, and false, if it has none of that name. */
static bool push_function(lua_State *lua, const char *name)
{
    keel_script_follow_tuning(lua);
    keel_vm_of(lua)->call->name = name;
    keel_slot_push(lua, KEEL_SLOT_GAME);
    bool present = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_replace(lua, -2);
    lua_pop(lua, !present);
    return present;
}

static bool push_with_state(lua_State *lua, const char *name)
{
    return push_function(lua, name) && keel_slot_push(lua, KEEL_SLOT_STATE);
}

/* Pushes game[table][name][function], and `state`. */
static void push_member_with_state(lua_State *lua, const char *table, const char *name, const char *function)
{
    if (!push_function(lua, table)) {
        luaL_error(lua, "game.%s has been removed", table);
    }
    keel_vm_of(lua)->call->name = name;
    lua_getfield(lua, -1, name);
    lua_getfield(lua, -1, function);
    keel_slot_push(lua, KEEL_SLOT_STATE);
}

static void push_choices(lua_State *lua, const keel_script_carry *carry)
{
    const keel_tunable *choices = keel_description_of(lua)->choices;
    lua_newtable(lua);
    for (int32_t i = 0; choices[i].name; i++) {
        const char *const *word = choices[i].choices;
        for (int32_t passed = 0; passed < carry->choices[i] && word[1]; passed++) {
            word++;
        }
        lua_pushstring(lua, *word);
        lua_setfield(lua, -2, choices[i].name);
    }
}

static void load_level(lua_State *lua)
{
    keel_call *call = keel_vm_of(lua)->call;
    const keel_script_carry *carry = call->step->carry;
    call->phase = KEEL_PHASE_START;
    lua_newtable(lua);
    lua_pushstring(lua, call->level->name);
    lua_setfield(lua, -2, "name");
    lua_pushinteger(lua, call->level->index + 1);
    lua_setfield(lua, -2, "number");
    lua_pushinteger(lua, call->level->seed);
    lua_setfield(lua, -2, "seed");
    keel_lua_set_string(lua, "save_name", call->level->save_name);
    if (call->level->map) {
        keel_slot_push(lua, KEEL_SLOT_MAP);
        lua_setfield(lua, -2, "map");
    }
    if (carry->table_size > 0) {
        keel_value_push(lua, carry->table, carry->table_size);
    } else {
        lua_newtable(lua);
    }
    lua_setfield(lua, -2, "carry");
    push_choices(lua, carry);
    lua_setfield(lua, -2, "choices");
    keel_slot_set(lua, KEEL_SLOT_LEVEL);
    if (push_function(lua, "load")) {
        keel_slot_push(lua, KEEL_SLOT_LEVEL);
        lua_call(lua, 1, 0);
    }
}

static void init_state(lua_State *lua)
{
    lua_newtable(lua);
    keel_slot_set(lua, KEEL_SLOT_STATE);
    if (push_with_state(lua, "init")) {
        keel_slot_push(lua, KEEL_SLOT_LEVEL);
        lua_call(lua, 2, 0);
    }
    keel_vm_of(lua)->begun = true;
}

int keel_job_begin(lua_State *lua)
{
    keel_script_run_files(lua);
    load_level(lua);
    init_state(lua);
    return 0;
}

int keel_job_reload(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    bool same_map = vm->call->answer;
    vm->begun = same_map;
    keel_reload_push_definitions(lua);
    keel_script_run_files(lua);
    keel_reload_patch_state(lua);
    load_level(lua);
    if (!same_map) {
        keel_slot_push(lua, KEEL_SLOT_STATE);
        init_state(lua);
        if (push_with_state(lua, "inherit")) {
            lua_pushvalue(lua, -3);
            lua_call(lua, 2, 0);
        }
    }
    return 0;
}

static void push_tick_length(lua_State *lua)
{
    lua_pushnumber(lua, 1.0 / keel_vm_of(lua)->script->game.tick_rate);
}

int keel_job_tick(lua_State *lua)
{
    if (push_with_state(lua, "tick")) {
        push_tick_length(lua);
        lua_call(lua, 2, 0);
    }
    return 0;
}

int keel_job_command(lua_State *lua)
{
    const keel_call *call = keel_vm_of(lua)->call;
    push_member_with_state(lua, "commands", keel_description_of(lua)->commands[call->index].name, "run");
    lua_pushnumber(lua, call->argument);
    lua_call(lua, 2, 0);
    return 0;
}

int keel_job_autopilot(lua_State *lua)
{
    if (push_with_state(lua, "autopilot")) {
        lua_call(lua, 1, 0);
    }
    return 0;
}

static void read_metrics(lua_State *lua, int table, float *metrics)
{
    const char *const *names = keel_description_of(lua)->metrics;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || lua_type(lua, -1) != LUA_TNUMBER) {
            luaL_error(lua, "game.result must give its metrics as numbers by name, such as { coins = 3 }");
        }
        double value = lua_tonumber(lua, -1);
        metrics[keel_script_find_name(lua, names, lua_tostring(lua, -2), "metrics")] =
            fabs(value) <= FLT_MAX ? (float)value : NAN;
    }
}

int keel_job_result(lua_State *lua)
{
    enum { OUTCOME = 1, METRICS };
    keel_call *call = keel_vm_of(lua)->call;
    if (push_with_state(lua, "result")) {
        lua_call(lua, 1, 2);
    }
    if (!lua_toboolean(lua, OUTCOME)) {
        return 0;
    }
    if (lua_type(lua, OUTCOME) != LUA_TSTRING || !(lua_isnil(lua, METRICS) || lua_istable(lua, METRICS))) {
        return luaL_error(lua, "game.result must return nothing, or an outcome such as \"won\" and a table of metrics");
    }
    const char *const *outcomes = keel_description_of(lua)->outcomes;
    call->result->outcome = keel_script_find_name(lua, outcomes, lua_tostring(lua, OUTCOME), "outcomes");
    for (int32_t i = 0; i < KEEL_MAX_METRICS; i++) {
        call->result->metrics[i] = NAN;
    }
    if (lua_istable(lua, METRICS)) {
        read_metrics(lua, METRICS, call->result->metrics);
    }
    call->answer = true;
    return 0;
}

int keel_job_animate(lua_State *lua)
{
    const keel_stage *stage = keel_vm_of(lua)->call->stage;
    if (stage->fresh && push_with_state(lua, "start_view")) {
        lua_call(lua, 1, 0);
    }
    for (int32_t i = 0; i < stage->event_count && push_with_state(lua, "on_event"); i++) {
        const keel_event *event = &stage->events[i];
        lua_pushstring(lua, keel_description_of(lua)->events[event->kind]);
        lua_pushnumber(lua, event->position.x);
        lua_pushnumber(lua, event->position.y);
        lua_pushnumber(lua, event->strength);
        lua_pushinteger(lua, event->subject);
        lua_call(lua, 6, 0);
    }
    if (push_with_state(lua, "animate")) {
        push_tick_length(lua);
        lua_call(lua, 2, 0);
    }
    return 0;
}

static int finish_drawing_call(lua_State *lua)
{
    keel_slot_push(lua, KEEL_SLOT_CANVAS);
    lua_pushnumber(lua, keel_vm_of(lua)->call->frame->fraction);
    lua_call(lua, 3, 0);
    return 0;
}

int keel_job_draw(lua_State *lua)
{
    return push_with_state(lua, "draw") ? finish_drawing_call(lua) : 0;
}

int keel_job_overlay(lua_State *lua)
{
    int32_t index = keel_vm_of(lua)->call->index;
    push_member_with_state(lua, "overlays", keel_description_of(lua)->overlays[index].name, "draw");
    return finish_drawing_call(lua);
}

int keel_job_begin_menu(lua_State *lua)
{
    keel_script_run_files(lua);
    return 0;
}

int keel_job_menu(lua_State *lua)
{
    const keel_front *front = keel_vm_of(lua)->call->front;
    if (push_function(lua, "menu")) {
        keel_slot_push(lua, KEEL_SLOT_CANVAS);
        lua_pushnumber(lua, front->seconds);
        lua_pushboolean(lua, front->fresh);
        lua_call(lua, 3, 0);
    }
    return 0;
}
