/* keel.game, keel.input and keel.save. */
#include "lua/script/script_private.h"

#include <string.h>

static _Noreturn void refuse_name(lua_State *lua, const keel_suggestion *name, const char *field)
{
    if (name->nearest) {
        keel_lua_refuse(lua, 0, "game.%s has no '%.60s'; did you mean '%s'?", field, name->typed, name->nearest);
    }
    keel_lua_refuse(lua, 0, "game.%s has no '%.60s'; add it there", field, name->typed);
}

int32_t keel_script_find_name(lua_State *lua, const char *const *names, const char *name, const char *field)
{
    for (int32_t i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    keel_suggestion suggestion = {.typed = name};
    for (; *names; names++) {
        keel_suggestion_offer(&suggestion, *names);
    }
    refuse_name(lua, &suggestion, field);
}

static int32_t find_binding(lua_State *lua, const keel_binding *bindings, const char *name, const char *field)
{
    const char *names[KEEL_MAX_ACTIONS + 1] = {0};
    for (int32_t i = 0; bindings[i].name; i++) {
        names[i] = bindings[i].name;
    }
    return keel_script_find_name(lua, names, name, field);
}

int keel_script_assets(lua_State *lua)
{
    keel_slot_push(lua, KEEL_SLOT_PACK);
    return 1;
}

void keel_script_emit(lua_State *lua, const char *name, keel_event event)
{
    keel_step *step = keel_vm_require(lua, KEEL_PHASE_TICK, "in tick and commands")->step;
    event.kind = keel_script_find_name(lua, keel_description_of(lua)->events, name, "events");
    keel_step_emit(step, event);
}

void keel_script_go_to(lua_State *lua, const char *level, int carry)
{
    keel_step *step = keel_vm_require(lua, KEEL_PHASE_TICK, "in tick and commands")->step;
    if (strcmp(level, step->level->name) != 0) {
        keel_script_level(lua, level);
    }
    if (carry) {
        keel_script_carry *carried = step->carry;
        size_t size;
        const void *bytes = keel_value_store(lua, carry, sizeof carried->table, &size);
        memset(carried->table, 0, sizeof carried->table);
        memcpy(carried->table, bytes, size);
        carried->table_size = (uint32_t)size;
    }
    keel_step_go_to(step, level);
}

keel_stage *keel_script_stage(lua_State *lua)
{
    return keel_vm_require(lua, KEEL_PHASE_ANIMATE, "in start_view, on_event and animate")->stage;
}

const keel_frame *keel_script_frame(lua_State *lua)
{
    return keel_vm_require(lua, KEEL_PHASE_DRAW, "in draw and overlays")->frame;
}

const keel_input *keel_script_input(lua_State *lua)
{
    static const keel_input at_rest; /* for commands, which run between ticks */
    const keel_call *call = keel_vm_require(lua, KEEL_PHASE_TICK | KEEL_PHASE_AUTOPILOT,
                                            "in tick and autopilot; keep in `state` what the others need to know");
    return call->input ? call->input : &at_rest;
}

const keel_controls *keel_script_controls(lua_State *lua)
{
    const keel_call *call = keel_vm_require(lua, KEEL_PHASE_DRAW | KEEL_PHASE_MENU, "in draw and menu");
    return call->frame ? call->frame->controls : call->front->controls;
}

keel_input *keel_script_steered(lua_State *lua)
{
    return keel_vm_require(lua, KEEL_PHASE_AUTOPILOT, "in autopilot")->steered;
}

int32_t keel_script_action(lua_State *lua, const char *name)
{
    return find_binding(lua, keel_description_of(lua)->actions, name, "actions");
}

int32_t keel_script_axis(lua_State *lua, const char *name)
{
    return find_binding(lua, keel_description_of(lua)->axes, name, "axes");
}

void keel_script_point(lua_State *lua, keel_cell position, bool held)
{
    keel_pointer *pointer = &keel_script_steered(lua)->pointer;
    pointer->x = (int16_t)keel_clamp_int(position.x, INT16_MIN, INT16_MAX);
    pointer->y = (int16_t)keel_clamp_int(position.y, INT16_MIN, INT16_MAX);
    pointer->pressed |= held && !pointer->held;
    pointer->held = held;
}

const keel_save *keel_script_save_to_read(lua_State *lua)
{
    const keel_call *call =
        keel_vm_require(lua, KEEL_PHASE_ANIMATE | KEEL_PHASE_DRAW | KEEL_PHASE_MENU,
                        "in start_view, on_event, animate, draw and menu: a replay must play the same with any save");
    return call->stage ? call->stage->save : call->frame ? call->frame->save : call->front->save;
}

int keel_script_save_get(lua_State *lua, const char *name, int fallback)
{
    size_t size;
    const void *bytes = keel_save_get_bytes(keel_script_save_to_read(lua), name, &size);
    if (bytes) {
        keel_value_push(lua, bytes, size);
    } else if (fallback) {
        lua_pushvalue(lua, fallback);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

keel_save *keel_script_save_to_write(lua_State *lua, const char *name)
{
    const keel_call *call = keel_vm_require(lua, KEEL_PHASE_ANIMATE | KEEL_PHASE_MENU,
                                            "in start_view, on_event, animate and menu, since a tick may be rewound");
    keel_lua_require(lua, name[0] && strlen(name) < KEEL_SAVE_NAME_SIZE, "a saved value's name has 1 to 127 bytes");
    return call->stage ? call->stage->save : call->front->save;
}

void keel_script_save_set(lua_State *lua, const char *name, int value)
{
    keel_save *save = keel_script_save_to_write(lua, name);
    if (!value) {
        keel_save_remove(save, name);
        return;
    }
    size_t size;
    const void *bytes = keel_value_store(lua, value, KEEL_LARGEST_VALUE, &size);
    keel_lua_require(lua, keel_save_set_bytes(save, name, bytes, size) == KEEL_OK, "the save is full; store less");
}

int keel_script_save_names(lua_State *lua)
{
    const keel_save *save = keel_script_save_to_read(lua);
    lua_newtable(lua);
    const char *name;
    for (int32_t i = 0; save && (name = keel_save_name(save, i)); i++) {
        lua_pushstring(lua, name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}
