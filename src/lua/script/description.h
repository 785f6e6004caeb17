/* What main.lua says the game is, copied out of Lua so that it outlasts any interpreter. */
#ifndef KEEL_LUA_SCRIPT_DESCRIPTION_H
#define KEEL_LUA_SCRIPT_DESCRIPTION_H

#include "keel/menu.h"
#include "lua/script/vm.h"

enum { KEEL_SCRIPT_LEVELS = 256, KEEL_SCRIPT_NAMES = 32, KEEL_SCRIPT_CHOICES = 16, KEEL_SCRIPT_MEGABYTES = 16 };

/* The carried block of every game in Lua. Stored replays hold hashes of all its bytes, so it cannot change. */
typedef struct keel_script_carry {
    int32_t choices[KEEL_SCRIPT_CHOICES];
    uint32_t table_size; /* 0 for none */
    uint8_t table[8 << 10];
} keel_script_carry;

/* Where a script reads a tunable: a field of its group's table, or of an object such as a jumper's tuning. */
typedef struct keel_tunable_home {
    const char *group;
    const keel_tunable *object_fields; /* NULL for a table */
    size_t object_offset;
} keel_tunable_home;

/* Each list has room for the zero that ends it. */
struct keel_description {
    keel_game game; /* less its functions */
    int32_t megabytes;
    bool has_menu, has_autopilot, has_result;
    keel_menu_theme theme;

    const char *levels[KEEL_SCRIPT_LEVELS + 1];
    const char *events[KEEL_SCRIPT_NAMES + 1], *outcomes[KEEL_SCRIPT_CHOICES + 1], *metrics[KEEL_MAX_METRICS + 1];
    keel_binding actions[KEEL_MAX_ACTIONS + 1], axes[KEEL_MAX_AXES + 1];
    keel_overlay overlays[KEEL_SCRIPT_NAMES + 1];
    keel_game_command commands[KEEL_SCRIPT_NAMES + 1];
    keel_tunable choices[KEEL_SCRIPT_CHOICES + 1];

    /* Tunable number i is word i of the tuning block. */
    keel_tunable tunables[KEEL_SCRIPT_TUNABLES + 1];
    keel_tunable_home homes[KEEL_SCRIPT_TUNABLES];
    keel_tunable_entry entries[KEEL_SCRIPT_TUNABLES];
    keel_tunables registry; /* over `defaults` */
    uint32_t defaults[KEEL_SCRIPT_TUNABLES];

    keel_arena store; /* of text, and lists of it */
    _Alignas(max_align_t) uint8_t stored[64 << 10];
};

/* A job that runs the scripts and fills the call's `describing`. */
int keel_describe(lua_State *lua);

/* Each copies the value on top into the description, or raises an error that names it as `what`. */
const char *keel_describe_text(lua_State *lua, const char *what);
const char *keel_describe_word(lua_State *lua, const char *what);
const char *const *keel_describe_words(lua_State *lua, const char *what);

#endif
