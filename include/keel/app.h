/* A whole game as a player meets it, less the machine: menus, clock, input, console, rewind, saves and sound. A host
 * feeds it events and time, and shows the canvas and samples that it gives back.
 *
 *     keel_app *app = keel_app_init(memory, size, &(keel_app_desc){.game = &game}, &error);
 *     keel_app_open(app, &(keel_app_opening){0}, &error);
 *     while (!keel_app_wants_to_quit(app)) {
 *         keel_app_feed(app, &event); // for each event
 *         show(keel_app_frame(app, nanoseconds));
 *     }
 *     keel_app_close(app, &error); */
#ifndef KEEL_APP_H
#define KEEL_APP_H

#include "keel/console.h"
#include "keel/pack.h"
#include "keel/replay.h"

KEEL_BEGIN_DECLS

typedef struct keel_app keel_app;

/* Only `game` is required. */
typedef struct keel_app_desc {
    const keel_game *game;
    const keel_pack *pack; /* NULL for the game's own */
    keel_level_source levels;

    const keel_files *saves; /* the player's data folder for this game; without it nothing is loaded or kept */
    const keel_files *files; /* what the console and `record_to` name */
    const char *record_to;   /* each run is written there as it ends */

    size_t history_size;   /* bytes for rewinding; 0 for none */
    size_t recording_size; /* 0 means 1 MB */
    size_t save_size;      /* 0 means 256 KB */

    void *user;
    uint64_t (*clock)(void *user); /* nanoseconds; without it there is no profiler */
    size_t (*heap)(void *user);    /* bytes in use */
    void (*log)(void *user, keel_log_level level, const char *text);

    bool no_quit;  /* the host has its own way out, so menus offer none */
    bool handheld; /* always 1-bit and KEEL_SCHEME_HANDHELD, with no options for a window or a gamepad */
} keel_app_desc;

typedef struct keel_app_opening {
    const char *level;   /* go straight into this level, rather than to the title */
    uint32_t seed;       /* of the first run; each later one takes the next number */
    bool fixed_seed;     /* every run takes that same one */
    bool autopilot;      /* it plays, from `level` or the first, and the save is left alone */
    keel_replay *replay; /* watch this instead; it must outlast the app */
} keel_app_opening;

/* What a host needs to know of the player's settings. */
typedef struct keel_display {
    int32_t mono;
    int32_t fullscreen;
    int32_t scale; /* of the window; 0 suits the screen */
} keel_display;

/* Loads the player's settings and save. Levels get whatever of `memory` is left over. NULL on failure. */
keel_app *keel_app_init(void *memory, size_t size, const keel_app_desc *desc, keel_error *error);

/* The game's tunables, the player's settings and the debugging switches, then NULL. Settings changed before
 * keel_app_open hold for this time only; those changed after it are saved. */
keel_tunables *const *keel_app_tunables(keel_app *app);

keel_status keel_app_open(keel_app *app, const keel_app_opening *opening, keel_error *error);

/* Writes the save, the settings and the recording. The app holds nothing else, so its memory can then be freed. */
keel_status keel_app_close(keel_app *app, keel_error *error);

void keel_app_feed(keel_app *app, const keel_control_event *event);

/* Runs the ticks that are due `nanoseconds` after the last frame, then draws. */
const keel_canvas *keel_app_frame(keel_app *app, uint64_t nanoseconds);

/* For hosts without a clock: one tick, and a picture of the state as it stands. */
keel_status keel_app_step(keel_app *app, keel_error *error);
const keel_canvas *keel_app_draw(keel_app *app);

/* Shows or hides one of the game's overlays, by name. */
keel_status keel_app_show_overlay(keel_app *app, const char *name, bool shown, keel_error *error);

/* How hard a gamepad should start to shake after this frame, from 0 to 1. */
float keel_app_rumble(const keel_app *app, int32_t device);

bool keel_app_wants_to_quit(const keel_app *app);
const keel_display *keel_app_display(const keel_app *app);
keel_session *keel_app_session(keel_app *app);
keel_console *keel_app_console(keel_app *app);
keel_mixer *keel_app_mixer(keel_app *app);

KEEL_END_DECLS

#endif
