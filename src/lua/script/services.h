/* What lies behind the modules of `keel` that exist only inside the engine. src/lua/api/script_*.lua describes them.
 * Each raises an error in a phase that may not use it. */
#ifndef KEEL_LUA_SCRIPT_SERVICES_H
#define KEEL_LUA_SCRIPT_SERVICES_H

#include "lua/api.h"
#include "lua/script/vm.h"

/* services.c */
/* The place of `name` in game[field], which `names` holds. */
int32_t keel_script_find_name(lua_State *lua, const char *const *names, const char *name, const char *field);
int keel_script_assets(lua_State *lua);
void keel_script_emit(lua_State *lua, const char *name, keel_event event);
void keel_script_go_to(lua_State *lua, const char *level, int carry);
keel_stage *keel_script_stage(lua_State *lua);
const keel_frame *keel_script_frame(lua_State *lua);
const keel_input *keel_script_input(lua_State *lua);
const keel_controls *keel_script_controls(lua_State *lua);
keel_input *keel_script_steered(lua_State *lua);
int32_t keel_script_action(lua_State *lua, const char *name);
int32_t keel_script_axis(lua_State *lua, const char *name);
void keel_script_point(lua_State *lua, keel_cell position, bool held);
/* Both are NULL unless a person is playing. */
const keel_save *keel_script_save_to_read(lua_State *lua);
keel_save *keel_script_save_to_write(lua_State *lua, const char *name);
int keel_script_save_get(lua_State *lua, const char *name, int fallback);
void keel_script_save_set(lua_State *lua, const char *name, int value);
int keel_script_save_names(lua_State *lua);

/* tunables.c */
int keel_script_declare_group(lua_State *lua, const char *group, int fields);

/* sound.c */
enum { KEEL_SCRIPT_SYNTHS = 128, KEEL_SCRIPT_TUNES = 16, KEEL_SCRIPT_NOTES_SIZE = 4096 };

/* The mixer reads what it plays where it lies, and Lua's heap may be collected, rewound or begun again meanwhile. So
 * it plays copies. */
typedef struct keel_sounding {
    keel_synth synths[KEEL_SCRIPT_SYNTHS];
    struct keel_kept_tune {
        keel_tune tune;
        keel_synth instruments[KEEL_TUNE_TRACKS];
        char notes[KEEL_TUNE_TRACKS][KEEL_SCRIPT_NOTES_SIZE];
    } tunes[KEEL_SCRIPT_TUNES];
    keel_voice synth_voices[KEEL_SCRIPT_SYNTHS], tune_voices[KEEL_SCRIPT_TUNES];
    uint32_t last_synth, last_tune;
} keel_sounding;

/* NULL while the game is silent. */
keel_mixer *keel_script_mixer(lua_State *lua);
keel_voice keel_script_play(lua_State *lua, const keel_sound *sound, keel_playback playback);
keel_voice keel_script_play_synth(lua_State *lua, const keel_synth *synth, keel_playback playback);
keel_voice keel_script_play_tune(lua_State *lua, int tune, keel_playback playback);

/* menu.c */
keel_front *keel_script_front(lua_State *lua);
/* The menu, once a page is begun. */
keel_menu *keel_script_page(lua_State *lua);
void keel_script_begin_page(lua_State *lua, const char *page);
bool keel_script_menu_choice(lua_State *lua, const char *label, int32_t *index, int names);
int keel_script_menu_text(lua_State *lua, const char *label, const char *text, int32_t longest);
bool keel_script_menu_tunable(lua_State *lua, const char *label, const char *name);
void keel_script_choose(lua_State *lua, const char *name, const char *word);
/* Checks the name of a level, which may be NULL for the first. */
const char *keel_script_level(lua_State *lua, const char *level);
int keel_script_push_ending(lua_State *lua);

#endif
