/* keel.menu, for a game's own title. */
#include "lua/script/script_private.h"

#include "runtime/app_private.h"

#include <math.h>

keel_front *keel_script_front(lua_State *lua)
{
    return keel_vm_require(lua, KEEL_PHASE_MENU, "in menu")->front;
}

keel_menu *keel_script_page(lua_State *lua)
{
    keel_menu *menu = keel_script_front(lua)->menu;
    keel_lua_require(lua, keel_vm_of(lua)->call->page_begun, "call keel.menu.begin before adding rows");
    return menu;
}

void keel_script_begin_page(lua_State *lua, const char *page)
{
    const keel_front *front = keel_script_front(lua);
    keel_call *call = keel_vm_of(lua)->call;
    keel_lua_require(lua, !call->page_begun, "a page is begun already; a frame shows one");
    call->page_begun = true;
    keel_menu_begin(front->menu, page, front->dt);
}

bool keel_script_menu_choice(lua_State *lua, const char *label, int32_t *index, int names)
{
    const char *words[KEEL_SCRIPT_LEVELS + 1] = {0};
    int32_t count = keel_lua_length(lua, names);
    keel_lua_require(lua, count >= 1 && count <= KEEL_SCRIPT_LEVELS, "a choice is among 1 to 256 names");
    keel_lua_require(lua, *index < count, "the index is past the last name");
    for (int32_t i = 0; i < count; i++) {
        keel_lua_require(lua, lua_rawgeti(lua, names, i + 1) == LUA_TSTRING, "a choice's names must be strings");
        words[i] = lua_tostring(lua, -1); /* the list keeps it */
        lua_pop(lua, 1);
    }
    return keel_menu_choice(keel_script_page(lua), label, index, words);
}

int keel_script_menu_text(lua_State *lua, const char *label, const char *text, int32_t longest)
{
    char edited[KEEL_MENU_TEXT_SIZE];
    keel_format(edited, (size_t)longest + 1, "%s", text);
    bool changed = keel_menu_text(keel_script_page(lua), label, edited, (size_t)longest + 1);
    lua_pushstring(lua, changed ? edited : text);
    lua_pushboolean(lua, changed);
    return 2;
}

bool keel_script_menu_tunable(lua_State *lua, const char *label, const char *name)
{
    keel_menu *menu = keel_script_page(lua);
    keel_error error;
    const keel_tunable_entry *entry = keel_tunables_find(&keel_script_front(lua)->app->session->tunables, name, &error);
    keel_lua_raise(lua, entry ? KEEL_OK : KEEL_NOT_FOUND, &error);
    return keel_menu_tunable(menu, label, entry);
}

void keel_script_choose(lua_State *lua, const char *name, const char *word)
{
    keel_script_carry *chosen = keel_script_front(lua)->choices;
    const keel_tunable *choices = keel_description_of(lua)->choices;
    const char *names[KEEL_SCRIPT_CHOICES + 1] = {0};
    for (int32_t i = 0; choices[i].name; i++) {
        names[i] = choices[i].name;
    }
    int32_t index = keel_script_find_name(lua, names, name, "choices");
    chosen->choices[index] =
        keel_script_find_name(lua, choices[index].choices, word, lua_pushfstring(lua, "choices.%s", name));
}

const char *keel_script_level(lua_State *lua, const char *level)
{
    if (level) {
        keel_script_find_name(lua, keel_description_of(lua)->levels, level, "levels");
    }
    return level;
}

int keel_script_push_ending(lua_State *lua)
{
    const keel_ending *ending = keel_script_front(lua)->ending;
    const keel_description *description = keel_description_of(lua);
    if (!ending) {
        return keel_lua_none(lua);
    }
    lua_newtable(lua);
    keel_lua_set_string(lua, "outcome", description->outcomes[ending->result.outcome]);
    keel_lua_set_string(lua, "level", ending->level);
    keel_lua_set_whole(lua, "seed", ending->seed);
    keel_lua_set_boolean(lua, "fair", ending->fair);
    lua_newtable(lua);
    for (int32_t i = 0; description->metrics[i]; i++) {
        if (!isnan(ending->result.metrics[i])) {
            keel_lua_set_number(lua, description->metrics[i], ending->result.metrics[i]);
        }
    }
    lua_setfield(lua, -2, "metrics");
    return 1;
}
