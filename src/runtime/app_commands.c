/* The console commands and keys that every game gets. */
#include "runtime/app_private.h"

#include "keel/format.h"
#include "keel/seed.h"

#include <string.h>

static const char *overlay_name(void *user, int32_t argument, int32_t index)
{
    const keel_overlay *overlay = argument == 0 ? ((keel_app *)user)->desc.game->overlays : NULL;
    for (; overlay && overlay->name && index > 0; index--) {
        overlay++;
    }
    return overlay ? overlay->name : NULL;
}

static const char *level_name(void *user, int32_t argument, int32_t index)
{
    const char *const *level = argument == 0 ? ((keel_app *)user)->desc.game->levels : NULL;
    for (; level && *level && index > 0; index--) {
        level++;
    }
    return level ? *level : NULL;
}

/* The overlay's bit, or 0 and an error. */
static uint32_t find_overlay(keel_app *app, const char *name, keel_error *error)
{
    keel_suggestion suggestion = {.typed = name};
    const char *known;
    for (int32_t i = 0; (known = overlay_name(app, 0, i)); i++) {
        if (strcmp(known, name) == 0) {
            return 1u << i;
        }
        keel_suggestion_offer(&suggestion, known);
    }
    keel_fail(error, KEEL_NOT_FOUND, "%s has no overlay '%s'", app->desc.game->name, name);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return 0;
}

keel_status keel_app_show_overlay(keel_app *app, const char *name, bool shown, keel_error *error)
{
    uint32_t bit = find_overlay(app, name, error);
    app->overlays = shown ? app->overlays | bit : app->overlays & ~bit;
    return bit ? KEEL_OK : KEEL_NOT_FOUND;
}

static keel_status toggle_overlay(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    if (call->count == 0) {
        for (int32_t i = 0; overlay_name(app, 0, i); i++) {
            const keel_overlay *overlay = &app->desc.game->overlays[i];
            keel_console_log(app->console, KEEL_LOG_INFO, "%s (%s): %s", overlay->name,
                             app->overlays >> i & 1 ? "on" : "off", overlay->help);
        }
        return KEEL_OK;
    }
    uint32_t bit = find_overlay(app, call->arguments[0], error);
    if (!bit) {
        return KEEL_NOT_FOUND;
    }
    app->overlays ^= bit;
    keel_console_log(app->console, KEEL_LOG_INFO, "overlay %s is %s", call->arguments[0],
                     app->overlays & bit ? "on" : "off");
    return KEEL_OK;
}

/* Leaves `*value` alone if there is no such argument. */
static keel_status read_number(const keel_console_call *call, int32_t index, double min, double max, double *value,
                               keel_error *error)
{
    if (index < call->count && !(keel_parse_number(call->arguments[index], value) && *value >= min && *value <= max)) {
        return keel_fail(error, KEEL_RANGE, "%s cannot take '%s'; it takes a number from %.0f to %.0f", call->name,
                         call->arguments[index], min, max);
    }
    return KEEL_OK;
}

static keel_status flip_switch(const keel_console_call *call, keel_error *error)
{
    (void)error;
    keel_app *app = call->user;
    if (strcmp(call->name, "fps") == 0) {
        app->show_fps = !app->show_fps;
    } else if (strcmp(call->name, "pause") == 0) {
        app->switches.paused = !app->switches.paused;
    } else if (strcmp(call->name, "slow") == 0) {
        app->switches.time_scale = app->switches.time_scale == 1 ? 0.25f : 1;
    } else {
        app->quitting = true;
    }
    return KEEL_OK;
}

static keel_status step_time(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    double ticks = 1;
    keel_status status = read_number(call, 0, 1, 10000, &ticks, error);
    app->switches.paused |= status == KEEL_OK;
    for (int32_t i = 0; status == KEEL_OK && i < (int32_t)ticks; i++) {
        status = keel_app_step(app, error);
    }
    return status;
}

static keel_status rewind_time(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    double seconds = 1;
    keel_status status = read_number(call, 0, 0, 3600, &seconds, error);
    return status == KEEL_OK
               ? keel_app_rewind(app, (uint32_t)keel_round_to_int((float)seconds * (float)app->desc.game->tick_rate),
                                 error)
               : status;
}

static keel_status restart_level(const keel_console_call *call, keel_error *error)
{
    return keel_app_restart(call->user, error);
}

static keel_status start_level(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    double seed = app->next_seed;
    if (app->mode == KEEL_APP_WATCH) {
        return keel_fail(error, KEEL_INVALID, "a replay cannot change level");
    }
    /* Checked first, so that a slip of the finger does not end the run. */
    keel_status status = keel_session_find_map(app->session, call->arguments[0], &(const keel_map *){NULL}, error);
    if (call->count > 1 && (unsigned char)call->arguments[1][0] >= 'A') {
        seed = keel_seed_from_text(call->arguments[1]);
    } else if (status == KEEL_OK) {
        status = read_number(call, 1, 0, UINT32_MAX, &seed, error);
    }
    return status == KEEL_OK ? keel_app_play(app, call->arguments[0], (uint32_t)seed, error) : status;
}

static keel_status announce_file(const keel_console_call *call, keel_status status)
{
    if (status == KEEL_OK) {
        keel_console_log(call->console, KEEL_LOG_INFO, "wrote %s", call->arguments[0]);
    }
    return status;
}

static keel_status record_run(const keel_console_call *call, keel_error *error)
{
    return announce_file(call, keel_app_write_replay(call->user, call->arguments[0], error));
}

static keel_status toggle_profiler(const keel_console_call *call, keel_error *error)
{
    keel_profiler *profiler = ((keel_app *)call->user)->profiler;
    keel_profiler_show(profiler, !keel_profiler_is_shown(profiler));
    return profiler ? KEEL_OK : keel_fail(error, KEEL_UNSUPPORTED, "this host has no clock to profile with");
}

static bool append_text(void *user, const char *text, size_t size)
{
    keel_arena *spare = user;
    if (size > spare->capacity - spare->used) {
        return false;
    }
    memcpy(spare->memory + spare->used, text, size);
    spare->used += size;
    return true;
}

static keel_status export_trace(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    if (!app->files.write) {
        return keel_fail(error, KEEL_UNSUPPORTED, "this host has no files");
    }
    const keel_arena *level = &app->session->arena; /* the memory that the level left over holds the text */
    keel_arena spare = keel_arena_over(level->memory + level->used, level->capacity - level->used);
    keel_status status = keel_profiler_export(app->profiler, append_text, &spare, error);
    if (status == KEEL_OK) {
        status = app->files.write(app->files.user, call->arguments[0], spare.memory, spare.used, error);
    }
    return announce_file(call, status);
}

static keel_status run_game_command(const keel_console_call *call, keel_error *error)
{
    keel_app *app = call->user;
    double argument = 0;
    if (app->mode != KEEL_APP_PLAY) {
        return keel_fail(error, KEEL_INVALID, "%s works only during play", call->name);
    }
    keel_status status = read_number(call, 0, -1e9, 1e9, &argument, error);
    return status == KEEL_OK ? keel_app_command(app, call->name, (float)argument, error) : status;
}

static const keel_console_command standard_commands[] = {
    {"fps", NULL, "Show or hide the frame rate", 0, 0, flip_switch},
    {"overlay", "[NAME]", "Show or hide an overlay, or list them", 0, 1, toggle_overlay, overlay_name},
    {"profiler", NULL, "Show or hide the profiler and memory monitor", 0, 0, toggle_profiler},
    {"trace", "FILE", "Write the profiler's latest frames for Perfetto", 1, 1, export_trace},
    {"pause", NULL, "Stop or start time", 0, 0, flip_switch},
    {"step", "[TICKS]", "Stop time and run one tick, or more", 0, 1, step_time},
    {"slow", NULL, "Switch slow motion on or off", 0, 0, flip_switch},
    {"rewind", "[SECONDS]", "Go back one second, or more", 0, 1, rewind_time},
    {"restart", NULL, "Begin the level again", 0, 0, restart_level},
    {"level", "NAME [SEED]", "Start a run in a level", 1, 2, start_level, level_name},
    {"record", "FILE", "Write the run so far as a replay", 1, 1, record_run},
    {"quit", NULL, "Leave the game", 0, 0, flip_switch},
};

static void bind_keys(keel_app *app)
{
    keel_console_bind(app->console, KEEL_KEY_F1, "profiler");
    keel_console_bind(app->console, KEEL_KEY_F2, "pause");
    keel_console_bind(app->console, KEEL_KEY_F3, "step");
    keel_console_bind(app->console, KEEL_KEY_F4, "slow");
    keel_console_bind(app->console, KEEL_KEY_F11, "toggle display.fullscreen");
    for (int32_t i = 0; i <= KEEL_KEY_F10 - KEEL_KEY_F5 && overlay_name(app, 0, i); i++) {
        char line[80];
        keel_format(line, sizeof line, "overlay %s", overlay_name(app, 0, i));
        keel_console_bind(app->console, (keel_control)(KEEL_KEY_F5 + i), line);
    }
}

keel_status keel_app_add_commands(keel_app *app, keel_error *error)
{
    for (int32_t i = 0; app->registries[i]; i++) {
        keel_console_tunables tunables = {.tunables = app->registries[i],
                                          .unsaved = app->registries[i] != &app->session->tunables};
        keel_console_add_tunables(app->console, &tunables);
    }
    for (int32_t i = 0; i < KEEL_COUNT_OF(standard_commands); i++) {
        keel_console_command command = standard_commands[i];
        command.user = app;
        keel_console_add_command(app->console, &command);
    }
    return keel_app_add_game_commands(app, error);
}

keel_status keel_app_add_game_commands(keel_app *app, keel_error *error)
{
    for (const keel_game_command *own = app->desc.game->commands; own && own->name; own++) {
        keel_console_command command = {own->name, "[NUMBER]", own->help, 0, 1, run_game_command, NULL, app};
        if (keel_console_add_command(app->console, &command) != KEEL_OK) {
            return keel_fail(error, KEEL_INVALID, "the game's command '%s' is taken, or is not one word", own->name);
        }
        app->game_commands++;
    }
    bind_keys(app);
    return KEEL_OK;
}
