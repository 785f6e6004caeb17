/* The inside of an app, shared by its files. */
#ifndef KEEL_RUNTIME_APP_PRIVATE_H
#define KEEL_RUNTIME_APP_PRIVATE_H

#include "keel/app.h"
#include "keel/canvas.h"
#include "keel/clock.h"
#include "keel/front.h"
#include "keel/mixer.h"
#include "keel/profiler.h"
#include "keel/save.h"
#include "keel/timeline.h"
#include "runtime/session_private.h"

/* Who or what the session is running for. */
typedef enum keel_app_mode {
    KEEL_APP_TITLE, /* the autopilot, behind the game's menu */
    KEEL_APP_PLAY,
    KEEL_APP_WATCH /* a replay */
} keel_app_mode;

/* Keel's own page on top of that. */
typedef enum keel_app_page { KEEL_PAGE_NONE, KEEL_PAGE_PAUSE, KEEL_PAGE_OPTIONS, KEEL_PAGE_CONTROLS } keel_app_page;

typedef struct keel_app_settings {
    keel_display display;
    struct keel_sound_settings {
        float music, effects;
    } sound;
    struct keel_input_settings {
        float dead_zone;
        int32_t rumble;
    } input;
} keel_app_settings;

typedef struct keel_app_switches {
    int32_t sound, input, draw, autopilot;
    int32_t paused;
    float time_scale, rewind_speed, heap_limit;
} keel_app_switches;

enum { KEEL_APP_MAX_SETTINGS = 12, KEEL_APP_MESSAGE_SIZE = 512 };

struct keel_app {
    keel_app_desc desc;
    keel_files saves, files;
    keel_arena arena;
    keel_session *session;
    keel_timeline *timeline;
    keel_console *console;
    keel_mixer *mixer;
    keel_profiler *profiler; /* NULL without a clock */
    keel_controls controls;
    keel_clock clock;
    keel_canvas canvas;
    void *pixels;

    keel_app_settings settings;
    keel_app_switches switches;
    keel_tunable_entry setting_entries[KEEL_APP_MAX_SETTINGS], switch_entries[KEEL_APP_MAX_SETTINGS];
    keel_tunables setting_tunables, switch_tunables;
    keel_tunables *registries[4];
    double kept_settings[KEEL_APP_MAX_SETTINGS]; /* a setting that differs from this was changed by the player */
    uint32_t kept_bindings;
    keel_save progress, preferences;
    float until_store; /* seconds */
    bool store_failed; /* and was reported, so need not be again */

    keel_app_mode mode;
    keel_app_page page;
    keel_app_opening opening;
    uint32_t next_seed, previews;
    bool fair;
    bool carry_is_fair; /* what this level began with, and a restart goes back to, was fairly won */
    bool in_first_level;
    bool recording;         /* this run is yet to be written to `record_to` */
    uint32_t decided_ticks; /* for which the run has had a result */
    bool rewinding;
    float fraction;
    float rumble[KEEL_MAX_PLAYERS];
    uint32_t overlays;
    bool quitting;

    keel_menu menu;
    keel_menu_theme theme;
    keel_front front;
    const keel_tune *menu_tune;
    keel_voice menu_music;
    keel_ending ending;
    char ending_level[KEEL_LEVEL_NAME_SIZE];
    void *ending_carry;
    int32_t rebinding_player;
    struct {
        bool waiting, play;
        char level[KEEL_LEVEL_NAME_SIZE];
        uint32_t seed;
    } request; /* from the game's menu */

    bool show_fps;
    float frame_seconds; /* smoothed */
    float notice_seconds;
    bool fault_logged;
    int32_t game_commands; /* how many of the game's the console has taken */
    char notice[KEEL_APP_MESSAGE_SIZE], problem[KEEL_APP_MESSAGE_SIZE];
};

/* app.c */
void keel_app_report(keel_app *app, keel_status status, const keel_error *error);
void keel_app_go_to_page(keel_app *app, keel_app_page page);
void keel_app_apply_theme(keel_app *app);

/* app_run.c */
keel_status keel_app_play(keel_app *app, const char *level, uint32_t seed, keel_error *error);
keel_status keel_app_restart(keel_app *app, keel_error *error);
void keel_app_return_to_title(keel_app *app);
void keel_app_preview(keel_app *app, const char *level);
keel_status keel_app_command(keel_app *app, const char *name, float argument, keel_error *error);
keel_status keel_app_rewind(keel_app *app, uint32_t ticks, keel_error *error);
keel_status keel_app_write_replay(keel_app *app, const char *name, keel_error *error);
keel_status keel_app_end_recording(keel_app *app, keel_error *error);
void keel_app_animate_if_fresh(keel_app *app);

/* app_settings.c */
void keel_app_declare_settings(keel_app *app);
void keel_app_load_saves(keel_app *app);
void keel_app_keep_settings(keel_app *app);
/* Takes what has changed since then as the player's own, to be saved. */
void keel_app_note_changed_settings(keel_app *app);
void keel_app_load_bindings(keel_app *app);
void keel_app_apply_settings(keel_app *app);
keel_status keel_app_store_saves(keel_app *app, keel_error *error);

/* app_commands.c */
keel_status keel_app_add_commands(keel_app *app, keel_error *error);
/* The part of that which depends on the game's description. */
keel_status keel_app_add_game_commands(keel_app *app, keel_error *error);

/* app_guest.c */
keel_status keel_app_adopt(keel_app *app, const keel_pack *pack, keel_error *error);
/* Covers the canvas with the session's fault, if it has one. */
void keel_app_show_fault(keel_app *app);

/* app_pages.c, front.c, app_banners.c */
/* "move_left" as "Move left". Returns `label`. */
const char *keel_app_label(char label[KEEL_MENU_TEXT_SIZE], const char *name);
void keel_app_pause(keel_app *app);
void keel_app_play_cue(keel_app *app);
void keel_app_run_page(keel_app *app, float dt);
void keel_app_run_front(keel_app *app, float dt);
void keel_app_draw_banners(keel_app *app);

#endif
