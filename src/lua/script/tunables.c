/* keel.tunables. A script declares a group and reads it as a plain table, or as an object such as a jumper's tuning;
 * the values live in the session's tuning block, and are copied to the group whenever that changes. */
#include "lua/script/script_private.h"

#include <string.h>

/* The float nearest 0.1 is shown as 0.1, so that a script reads what it declared. */
static double as_declared(float value)
{
    char text[KEEL_TUNABLE_TEXT_SIZE];
    double number = value;
    keel_format(text, sizeof text, "%g", number);
    keel_parse_number(text, &number);
    return number;
}

static void push_value(lua_State *lua, const keel_tunable *tunable, const uint32_t *word)
{
    float number;
    memcpy(&number, word, sizeof number);
    if (tunable->kind == KEEL_TUNABLE_NUMBER) {
        lua_pushnumber(lua, as_declared(number));
    } else if (tunable->kind == KEEL_TUNABLE_INTEGER) {
        lua_pushinteger(lua, (int32_t)*word);
    } else if (tunable->kind == KEEL_TUNABLE_FLAG) {
        lua_pushboolean(lua, *word != 0);
    } else {
        lua_pushstring(lua, tunable->choices[*word]);
    }
}

/* Writes the values of `group`, or of every group if that is NULL. */
static void show_values(lua_State *lua, const char *group, const uint32_t *values)
{
    const keel_description *description = keel_description_of(lua);
    keel_slot_push(lua, KEEL_SLOT_TUNABLES);
    for (int32_t i = 0; i < description->registry.count; i++) {
        const keel_tunable_home *home = &description->homes[i];
        if (group && strcmp(group, home->group) != 0) {
            continue;
        }
        bool is_table = lua_getfield(lua, -1, home->group) == LUA_TTABLE;
        const keel_lua_object *object = keel_lua_object_at(lua, -1);
        if (is_table) {
            lua_pushstring(lua, description->tunables[i].name);
            push_value(lua, &description->tunables[i], &values[i]);
            lua_rawset(lua, -3);
        } else if (object && object->type->tunables == home->object_fields && keel_lua_data(object)) {
            memcpy((uint8_t *)keel_lua_data(object) + home->object_offset, &values[i], sizeof *values);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void keel_script_follow_tuning(lua_State *lua)
{
    keel_vm *vm = keel_vm_of(lua);
    if (memcmp(vm->tuning, vm->call->tuning, sizeof vm->tuning) != 0) {
        show_values(lua, NULL, vm->call->tuning);
        memcpy(vm->tuning, vm->call->tuning, sizeof vm->tuning);
    }
}

static void add(lua_State *lua, keel_tunable_home home, keel_tunable tunable, const void *initial)
{
    keel_description *description = keel_vm_of(lua)->call->describing;
    int32_t index = description->registry.count;
    if (index == KEEL_SCRIPT_TUNABLES) {
        luaL_error(lua, "a game can have at most %d tunables", KEEL_SCRIPT_TUNABLES);
    }
    tunable.offset = (size_t)index * sizeof *description->defaults;
    description->tunables[index] = tunable;
    description->homes[index] = home;
    memcpy(&description->defaults[index], initial, sizeof *description->defaults);
    keel_status status =
        keel_tunables_add(&description->registry, home.group, description->defaults, &description->tunables[index]);
    if (status != KEEL_OK) {
        luaL_error(lua, "the tunable %s.%s %s", home.group, tunable.name,
                   status == KEEL_RANGE ? "starts outside its range" : "has too long a name; the most is 47 bytes");
    }
}

static _Noreturn void refuse_spec(lua_State *lua, const char *name)
{
    keel_lua_refuse(lua, 0,
                    "the tunable %.60s must be like { 5, min = 0, max = 10 }, { true } or "
                    "{ \"easy\", choices = { \"easy\", \"hard\" } }",
                    name);
}

static double read_bound(lua_State *lua, int spec, const char *bound, const char *name)
{
    if (lua_getfield(lua, spec, bound) != LUA_TNUMBER) {
        refuse_spec(lua, name);
    }
    return keel_lua_number(lua, lua_gettop(lua));
}

/* -1 if the word is not among the choices. */
static int32_t place_among(const char *const *choices, const char *word)
{
    int32_t place = 0;
    while (choices[place] && strcmp(choices[place], word) != 0) {
        place++;
    }
    return choices[place] ? place : -1;
}

static void check_spec_keys(lua_State *lua, int spec, const char *name)
{
    static const char *const known[] = {"min", "max", "integer", "choices", "help", NULL};
    for (lua_pushnil(lua); lua_next(lua, spec); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && place_among(known, lua_tostring(lua, -2)) < 0) {
            luaL_error(lua, "the tunable %s has '%s', which is not min, max, integer, choices or help", name,
                       lua_tostring(lua, -2));
        }
    }
}

/* Reads the table on top. `name` is the tunable's in full. */
static void add_from_spec(lua_State *lua, const char *group, const char *field, const char *name)
{
    int spec = lua_gettop(lua), value = spec + 1, type = lua_istable(lua, spec) ? lua_rawgeti(lua, spec, 1) : LUA_TNIL;
    keel_tunable tunable = {.name = field, .help = ""};
    union {
        float number;
        int32_t whole;
    } initial;
    if (type == LUA_TNUMBER) {
        bool whole = keel_lua_get_boolean(lua, spec, "integer");
        tunable.kind = whole ? KEEL_TUNABLE_INTEGER : KEEL_TUNABLE_NUMBER;
        tunable.min = read_bound(lua, spec, "min", name);
        tunable.max = read_bound(lua, spec, "max", name);
        if (whole) {
            initial.whole = keel_lua_integer(lua, value);
        } else {
            initial.number = (float)keel_lua_number(lua, value);
        }
    } else if (type == LUA_TBOOLEAN) {
        tunable.kind = KEEL_TUNABLE_FLAG;
        tunable.max = 1;
        initial.whole = lua_toboolean(lua, value);
    } else if (type == LUA_TSTRING && lua_getfield(lua, spec, "choices") == LUA_TTABLE) {
        tunable.kind = KEEL_TUNABLE_CHOICE;
        tunable.choices = keel_describe_words(lua, name);
        initial.whole = place_among(tunable.choices, lua_tostring(lua, value));
    } else {
        refuse_spec(lua, name);
    }
    check_spec_keys(lua, spec, name);
    if (lua_getfield(lua, spec, "help") != LUA_TNIL) {
        tunable.help = keel_describe_text(lua, "a tunable's help");
    }
    add(lua, (keel_tunable_home){.group = group}, tunable, &initial);
}

static void describe_group(lua_State *lua, const char *typed, int fields)
{
    static const char *const keels_own[] = {"start", "display", "sound", "input", "draw", "time", "profiler", NULL};
    if (place_among(keels_own, typed) >= 0) {
        luaL_error(lua, "the tunables '%s.*' are Keel's own; give the group another name", typed);
    }
    lua_pushstring(lua, typed);
    const char *group = keel_describe_word(lua, "a group of tunables");
    const keel_lua_object *object = keel_lua_object_at(lua, fields);
    if (object) {
        const uint8_t *data = keel_lua_check(lua, fields, object->type);
        for (const keel_tunable *field = object->type->tunables; field->name; field++) {
            add(lua, (keel_tunable_home){group, object->type->tunables, field->offset}, *field, data + field->offset);
        }
        return;
    }
    int32_t count = keel_order_push_keys(lua, fields);
    for (int keys = lua_gettop(lua), i = 1; i <= count; lua_settop(lua, keys), i++) {
        lua_rawgeti(lua, keys, i);
        const char *field = keel_describe_word(lua, "a group of tunables");
        const char *name = lua_pushfstring(lua, "%s.%s", group, field);
        lua_getfield(lua, fields, field);
        add_from_spec(lua, group, field, name);
    }
}

int keel_script_declare_group(lua_State *lua, const char *group, int fields)
{
    const keel_call *call =
        keel_vm_require(lua, KEEL_PHASE_SCRIPTS, "at the top level of a script that loads at the start");
    const keel_lua_object *object = keel_lua_object_at(lua, fields);
    if (object ? !object->type->tunables : !lua_istable(lua, fields)) {
        keel_lua_refuse_type(lua, fields, "table or tuning");
    }
    keel_slot_push(lua, KEEL_SLOT_TUNABLES);
    int groups = lua_gettop(lua);
    if (lua_getfield(lua, groups, group) != LUA_TNIL) {
        luaL_error(lua, "the tunables '%s' are declared twice", group);
    }
    if (call->describing) {
        describe_group(lua, group, fields);
    }
    if (object) {
        lua_pushvalue(lua, fields);
    } else {
        lua_newtable(lua);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, groups, group);
    show_values(lua, group, call->describing ? call->describing->defaults : call->tuning);
    return 1;
}

/* A value set at the console outlasts a reload, unless the script has just changed its default. */
void keel_script_declare(const keel_game *game, void *tuning, keel_tunables *tunables)
{
    keel_script *script = keel_script_of(game);
    const keel_description *description = script->description;
    uint32_t old_values[KEEL_SCRIPT_TUNABLES];
    memcpy(old_values, tuning, sizeof old_values);
    keel_tunables old = {.entries = script->old_entries};
    for (int32_t i = 0; i < tunables->count; i++) {
        if ((uintptr_t)tunables->entries[i].field - (uintptr_t)tuning < sizeof old_values) {
            old.entries[old.count] = tunables->entries[i];
            old.entries[old.count++].field = &old_values[i];
        }
    }
    memcpy(tuning, description->defaults, sizeof description->defaults);
    tunables->count = description->registry.count;
    for (int32_t i = 0; i < tunables->count; i++) {
        keel_tunable_entry *entry = &tunables->entries[i];
        *entry = description->entries[i];
        entry->field = (uint32_t *)tuning + i;
        const keel_tunable_entry *before = keel_tunables_find(&old, entry->name, NULL);
        if (before && before->initial == entry->initial) {
            keel_tunable_put(entry, keel_tunable_get(before), NULL);
        }
    }
}
