#include "lua/script/script_private.h"

#include "keel/pack.h"

#include <string.h>

enum { GAME = 1, FIELDS_READ }; /* on the stack */

static keel_description *in_hand(lua_State *lua)
{
    return keel_vm_of(lua)->call->describing;
}

static void *take(lua_State *lua, size_t count, size_t size)
{
    void *memory = keel_arena_take(&in_hand(lua)->store, count, size);
    if (!memory) {
        luaL_error(lua, "the game's names and help are past the limit of 64 KB; shorten them");
    }
    return memory;
}

static const char *keep(lua_State *lua, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(take(lua, size, 1), text, size);
}

static void expect(lua_State *lua, int type, const char *what)
{
    if (lua_type(lua, -1) != type) {
        luaL_error(lua, "%s must be a %s, and is %s%s", what, lua_typename(lua, type), lua_isnil(lua, -1) ? "" : "a ",
                   luaL_typename(lua, -1));
    }
}

const char *keel_describe_text(lua_State *lua, const char *what)
{
    expect(lua, LUA_TSTRING, what);
    return keep(lua, lua_tostring(lua, -1));
}

/* Replays store names, and the console and the lab's expressions take them as words. */
static const char *read_name(lua_State *lua, const char *what, const char *forbidden)
{
    if (lua_type(lua, -1) != LUA_TSTRING) {
        luaL_error(lua, "%s has a %s where a name should be", what, luaL_typename(lua, -1));
    }
    const char *name = lua_tostring(lua, -1);
    if (!name[0] || strlen(name) >= KEEL_LEVEL_NAME_SIZE || strpbrk(name, forbidden)) {
        luaL_error(lua, "%s cannot have the name '%s'; a name is %s of 1 to 63 bytes", what, name,
                   forbidden[0] ? "one word" : "text");
    }
    return keep(lua, name);
}

#define NOT_IN_A_WORD " \t\n\",;="

const char *keel_describe_word(lua_State *lua, const char *what)
{
    return read_name(lua, what, NOT_IN_A_WORD);
}

static void read_names(lua_State *lua, const char *what, const char **names, int32_t most, const char *forbidden)
{
    expect(lua, LUA_TTABLE, what);
    int32_t count = keel_order_push_keys(lua, -1);
    lua_pop(lua, 1);
    if (count > most) {
        luaL_error(lua, "%s has %d names; the most is %d", what, (int)count, (int)most);
    }
    for (int32_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, -1, i + 1) == LUA_TNIL) {
            luaL_error(lua, "%s must be a list of names, such as { \"a\", \"b\" }", what);
        }
        names[i] = read_name(lua, what, forbidden);
        lua_pop(lua, 1);
        for (int32_t j = 0; j < i; j++) {
            if (strcmp(names[i], names[j]) == 0) {
                luaL_error(lua, "%s has '%s' twice", what, names[i]);
            }
        }
    }
    names[count] = NULL;
}

const char *const *keel_describe_words(lua_State *lua, const char *what)
{
    const char **words = take(lua, KEEL_SCRIPT_NAMES + 1, sizeof *words);
    read_names(lua, what, words, KEEL_SCRIPT_NAMES, NOT_IN_A_WORD);
    if (!words[0]) {
        luaL_error(lua, "%s has nothing to choose from", what);
    }
    return words;
}

/* Leaves the field on top, and gives its name for errors. NULL if the game has no such field. */
static const char *push_field(lua_State *lua, const char *field)
{
    lua_settop(lua, FIELDS_READ);
    keel_lua_set_boolean(lua, field, true);
    const char *what = lua_pushfstring(lua, "game.%s", field);
    return lua_getfield(lua, GAME, field) == LUA_TNIL ? NULL : what;
}

static int32_t integer_field(lua_State *lua, const char *field, int32_t min, int32_t max, int32_t usual)
{
    const char *what = push_field(lua, field);
    int whole = 0;
    lua_Integer value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointegerx(lua, -1, &whole) : 0;
    if (what && (!whole || value < min || value > max)) {
        luaL_error(lua, "%s must be a whole number from %d to %d", what, (int)min, (int)max);
    }
    return what ? (int32_t)value : usual;
}

static const char *text_field(lua_State *lua, const char *field)
{
    const char *what = push_field(lua, field);
    return what ? keel_describe_text(lua, what) : NULL;
}

static void names_field(lua_State *lua, const char *field, const char **names, int32_t most)
{
    const char *what = push_field(lua, field);
    if (what) {
        read_names(lua, what, names, most, NOT_IN_A_WORD);
    }
}

static bool function_field(lua_State *lua, const char *field, bool required)
{
    bool present = push_field(lua, field);
    if (present || required) {
        expect(lua, LUA_TFUNCTION, lua_tostring(lua, -2));
    }
    return present;
}

/* Calls `read` with each value of the field on top, in order of name. */
static void each_named(lua_State *lua, const char *field, int32_t most,
                       void (*read)(lua_State *lua, int32_t index, const char *name, const char *what))
{
    const char *what = push_field(lua, field);
    if (!what) {
        return;
    }
    expect(lua, LUA_TTABLE, what);
    int32_t count = keel_order_push_keys(lua, -1);
    int keys = lua_gettop(lua);
    if (count > most) {
        luaL_error(lua, "%s has %d names; the most is %d", what, (int)count, (int)most);
    }
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, keys, i + 1);
        const char *name = read_name(lua, what, NOT_IN_A_WORD), *whole = lua_pushfstring(lua, "%s.%s", what, name);
        lua_getfield(lua, keys - 1, name);
        read(lua, i, name, whole);
        lua_settop(lua, keys);
    }
}

static void read_action(lua_State *lua, int32_t index, const char *name, const char *what)
{
    in_hand(lua)->actions[index] = (keel_binding){name, keel_describe_text(lua, what)};
}

static void read_axis(lua_State *lua, int32_t index, const char *name, const char *what)
{
    in_hand(lua)->axes[index] = (keel_binding){name, keel_describe_text(lua, what)};
}

/* Checks a table such as { help = "...", run = function }. */
static const char *read_help(lua_State *lua, const char *what, const char *function)
{
    int table = lua_gettop(lua);
    if (!lua_istable(lua, table) || lua_getfield(lua, table, function) != LUA_TFUNCTION) {
        luaL_error(lua, "%s must be a table such as { help = \"...\", %s = function ... end }", what, function);
    }
    const char *help = lua_pushfstring(lua, "%s.help", what);
    return lua_getfield(lua, table, "help") == LUA_TNIL ? "" : keel_describe_text(lua, help);
}

static void read_overlay(lua_State *lua, int32_t index, const char *name, const char *what)
{
    in_hand(lua)->overlays[index] = (keel_overlay){name, read_help(lua, what, "draw")};
}

static void read_command(lua_State *lua, int32_t index, const char *name, const char *what)
{
    in_hand(lua)->commands[index] = (keel_game_command){name, read_help(lua, what, "run")};
}

static void read_choice(lua_State *lua, int32_t index, const char *name, const char *what)
{
    if (strlen(name) >= KEEL_TUNABLE_NAME_SIZE - strlen("start.")) {
        luaL_error(lua, "%s has too long a name; shorten it", what);
    }
    in_hand(lua)->choices[index] = (keel_tunable){.name = name,
                                                  .help = "Chosen before a run",
                                                  .kind = KEEL_TUNABLE_CHOICE,
                                                  .offset = (size_t)index * sizeof(int32_t),
                                                  .choices = keel_describe_words(lua, what)};
}

/* Of two numbers the shorter is first, so "cave2" is before "cave10". */
static bool is_earlier_level(lua_State *lua, int first, int second)
{
    const char *a = lua_tostring(lua, first), *b = lua_tostring(lua, second), *digits = "0123456789";
    while (*a) {
        size_t a_length = strspn(a, digits), b_length = strspn(b, digits);
        if (a_length > 0 && b_length > 0 && a_length != b_length) {
            return a_length < b_length;
        }
        if (*a != *b) {
            break;
        }
        a++;
        b++;
    }
    return (uint8_t)*a < (uint8_t)*b;
}

static void list_levels_in_pack(lua_State *lua, const keel_pack *pack)
{
    const size_t skipped = strlen("levels/");
    lua_newtable(lua);
    keel_asset asset;
    int32_t count = 0;
    for (int32_t i = 0; (asset = keel_pack_asset_at(pack, i)).name; i++) {
        if (asset.kind == KEEL_ASSET_MAP && strncmp(asset.name, "levels/", skipped) == 0) {
            lua_pushstring(lua, asset.name + skipped);
            lua_rawseti(lua, -2, ++count);
        }
    }
    keel_sort(lua, lua_gettop(lua), count, is_earlier_level);
}

static void read_levels(lua_State *lua, keel_description *description)
{
    const keel_pack *pack = keel_vm_of(lua)->call->pack;
    const char *what = push_field(lua, "levels");
    if (!what) {
        list_levels_in_pack(lua, pack);
    }
    read_names(lua, what ? what : "the folder levels/", description->levels, KEEL_SCRIPT_LEVELS, "");
    for (const char **level = description->levels; *level; level++) {
        keel_error error;
        if (!keel_pack_map(pack, lua_pushfstring(lua, "levels/%s", *level), &error)) {
            luaL_error(lua, "game.levels: %s", error.message);
        }
        lua_pop(lua, 1);
    }
}

static void read_controls(lua_State *lua, keel_description *description)
{
    each_named(lua, "actions", KEEL_MAX_ACTIONS, read_action);
    each_named(lua, "axes", KEEL_MAX_AXES, read_axis);
    keel_controls *trial = lua_newuserdatauv(lua, sizeof *trial, 0);
    keel_controls_desc desc = {description->actions, description->axes, description->game.players, 1, 1};
    keel_error error;
    if (keel_controls_init(trial, &desc, &error) != KEEL_OK) {
        luaL_error(lua, "game.actions and game.axes: %s", error.message);
    }
}

static void read_functions(lua_State *lua, keel_description *description)
{
    static const char *const optional[] = {"load", "init", "inherit", "start_view", "on_event", "animate"};
    function_field(lua, "tick", true);
    function_field(lua, "draw", true);
    for (int32_t i = 0; i < KEEL_COUNT_OF(optional); i++) {
        function_field(lua, optional[i], false);
    }
    description->has_menu = function_field(lua, "menu", false);
    description->has_autopilot = function_field(lua, "autopilot", false);
    description->has_result = function_field(lua, "result", false);
    each_named(lua, "overlays", KEEL_SCRIPT_NAMES, read_overlay);
    each_named(lua, "commands", KEEL_SCRIPT_NAMES, read_command);
}

static void read_game(lua_State *lua, keel_description *description)
{
    keel_game *game = &description->game;
    game->title = text_field(lua, "title");
    game->summary = text_field(lua, "summary");
    game->rules = (uint32_t)integer_field(lua, "rules", 0, INT32_MAX, 0);
    game->width = integer_field(lua, "width", 1, 4096, 400);
    game->height = integer_field(lua, "height", 1, 4096, 240);
    game->tick_rate = integer_field(lua, "tick_rate", 1, 1000, 60);
    game->players = integer_field(lua, "players", 1, KEEL_MAX_PLAYERS, 1);
    description->megabytes = integer_field(lua, "memory", 1, 128, KEEL_SCRIPT_MEGABYTES);
    if (push_field(lua, "mono")) {
        expect(lua, LUA_TBOOLEAN, "game.mono");
        game->mono = lua_toboolean(lua, -1);
    }
    description->outcomes[0] = "won";
    description->outcomes[1] = "lost";
    names_field(lua, "outcomes", description->outcomes, KEEL_SCRIPT_CHOICES);
    if (!description->outcomes[0]) {
        luaL_error(lua, "game.outcomes is empty; leave it out for \"won\" and \"lost\"");
    }
    names_field(lua, "metrics", description->metrics, KEEL_MAX_METRICS);
    names_field(lua, "events", description->events, KEEL_SCRIPT_NAMES);
    each_named(lua, "choices", KEEL_SCRIPT_CHOICES, read_choice);
}

/* By name, since a font in Lua's heap would not outlast the interpreter. */
static const keel_font *font_field(lua_State *lua, const char *field)
{
    const char *name = text_field(lua, field);
    keel_error error;
    const keel_font *font = name ? keel_pack_font(keel_vm_of(lua)->call->pack, name, &error) : NULL;
    if (name && !font) {
        luaL_error(lua, "game.%s: %s", field, error.message);
    }
    return font;
}

static void read_theme(lua_State *lua, keel_menu_theme *theme)
{
    if (push_field(lua, "theme")) {
        expect(lua, LUA_TTABLE, "game.theme");
    }
    keel_lua_fields(lua, lua_gettop(lua), &keel_lua_MenuTheme, theme);
    theme->font = font_field(lua, "menu_font");
    theme->heading_font = font_field(lua, "menu_heading_font");
}

/* Such a field is misspelt, or else a later release may give its name a meaning. */
static void warn_of_unread_fields(lua_State *lua)
{
    lua_settop(lua, FIELDS_READ);
    int32_t count = keel_order_push_keys(lua, GAME);
    for (int keys = lua_gettop(lua), i = 1; i <= count; lua_settop(lua, keys), i++) {
        const char *name = lua_rawgeti(lua, keys, i) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
        if (!name || lua_getfield(lua, FIELDS_READ, name) != LUA_TNIL) {
            continue;
        }
        keel_suggestion suggestion = {.typed = name};
        for (lua_pushnil(lua); lua_next(lua, FIELDS_READ); lua_pop(lua, 1)) {
            keel_suggestion_offer(&suggestion, lua_tostring(lua, -2));
        }
        const char *mend = suggestion.distance <= 2 ? lua_pushfstring(lua, "did you mean '%s'?", suggestion.nearest)
                                                    : "keep what is your own in another table";
        keel_sandbox_print(lua, KEEL_LOG_WARNING,
                           lua_pushfstring(lua, "main.lua: Keel does not use game.%s; %s", name, mend));
    }
}

int keel_describe(lua_State *lua)
{
    keel_description *description = memset(in_hand(lua), 0, offsetof(keel_description, stored));
    description->store = keel_arena_over(description->stored, sizeof description->stored);
    description->registry = (keel_tunables){.entries = description->entries, .capacity = KEEL_SCRIPT_TUNABLES};
    keel_script_run_files(lua);
    keel_slot_push(lua, KEEL_SLOT_GAME);
    lua_newtable(lua);
    read_game(lua, description);
    read_theme(lua, &description->theme);
    read_levels(lua, description);
    read_controls(lua, description);
    read_functions(lua, description);
    warn_of_unread_fields(lua);

    keel_game *game = &description->game;
    game->levels = description->levels[0] ? description->levels : NULL;
    game->actions = description->actions;
    game->axes = description->axes;
    game->events = description->events;
    game->outcomes = description->outcomes;
    game->metrics = description->metrics;
    game->overlays = description->overlays;
    game->commands = description->commands;
    game->choices = description->choices;
    return 0;
}
