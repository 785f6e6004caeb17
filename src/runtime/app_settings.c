/* The player's settings and the debugging switches: what they are, their effect, and their place on disk. */
#include "runtime/app_private.h"

#include "keel/format.h"

#define PROGRESS_FILE "progress.sav"
#define PREFERENCES_FILE "settings.sav"

static const keel_tunable display_tunables[] = {
    KEEL_FLAG(keel_display, mono, "Draw on the 1-bit canvas"),
    KEEL_FLAG(keel_display, fullscreen, "Fill the screen"),
    KEEL_INTEGER(keel_display, scale, 0, 8, "Screen pixels to a game pixel in a window; 0 suits the screen"),
    {0},
};

static const keel_tunable sound_tunables[] = {
    KEEL_NUMBER(struct keel_sound_settings, music, 0, 1, "Volume of music"),
    KEEL_NUMBER(struct keel_sound_settings, effects, 0, 1, "Volume of everything else"),
    {0},
};

static const keel_tunable input_tunables[] = {
    KEEL_NUMBER(struct keel_input_settings, dead_zone, 0, 0.8, "How far a stick may lean and still be at rest"),
    KEEL_FLAG(struct keel_input_settings, rumble, "Let the game shake gamepads"),
    {0},
};

#define SWITCH(name, kind, field, min, max, help)                                                                      \
    {                                                                                                                  \
        name, help, kind, offsetof(keel_app_switches, field), min, max                                                 \
    }

static const keel_tunable switch_tunables[] = {
    SWITCH("sound.enabled", KEEL_TUNABLE_FLAG, sound, 0, 1, "Off: the game gets no mixer"),
    SWITCH("input.enabled", KEEL_TUNABLE_FLAG, input, 0, 1, "Off: the game gets no input"),
    SWITCH("draw.enabled", KEEL_TUNABLE_FLAG, draw, 0, 1, "Off: the game is not drawn"),
    SWITCH("input.autopilot", KEEL_TUNABLE_FLAG, autopilot, 0, 1, "Let the autopilot play"),
    SWITCH("time.paused", KEEL_TUNABLE_FLAG, paused, 0, 1, "Stop time, with no menu in the way"),
    SWITCH("time.scale", KEEL_TUNABLE_NUMBER, time_scale, 0.01, 8, "Speed of time: under 1 is slow motion"),
    SWITCH("time.rewind_speed", KEEL_TUNABLE_NUMBER, rewind_speed, 0.1, 8, "Speed of time while rewinding"),
    SWITCH("profiler.heap_limit", KEEL_TUNABLE_NUMBER, heap_limit, 0, 1e6, "Warn when the heap grows faster, in KB/s"),
    {0},
};

void keel_app_declare_settings(keel_app *app)
{
    app->settings = (keel_app_settings){
        .display = {.mono = app->desc.game->mono || app->desc.handheld},
        .sound = {.music = 0.7f, .effects = 1},
        .input = {.dead_zone = app->controls.dead_zone, .rumble = 1},
    };
    app->switches =
        (keel_app_switches){.sound = 1, .input = 1, .draw = 1, .time_scale = 1, .rewind_speed = 2, .heap_limit = 50};
    app->setting_tunables = (keel_tunables){.entries = app->setting_entries, .capacity = KEEL_APP_MAX_SETTINGS};
    app->switch_tunables = (keel_tunables){.entries = app->switch_entries, .capacity = KEEL_APP_MAX_SETTINGS};
    keel_tunables_add(&app->setting_tunables, "display", &app->settings.display, display_tunables);
    keel_tunables_add(&app->setting_tunables, "sound", &app->settings.sound, sound_tunables);
    keel_tunables_add(&app->setting_tunables, "input", &app->settings.input, input_tunables);
    keel_tunables_add(&app->switch_tunables, NULL, &app->switches, switch_tunables);
    app->registries[0] = &app->session->tunables;
    app->registries[1] = &app->setting_tunables;
    app->registries[2] = &app->switch_tunables;
}

static const char *binding_key(char key[KEEL_SAVE_NAME_SIZE], const char *name)
{
    keel_format(key, KEEL_SAVE_NAME_SIZE, "controls.%s", name);
    return key;
}

void keel_app_load_saves(keel_app *app)
{
    keel_error error;
    if (app->saves.read) {
        keel_app_report(app, keel_save_load(&app->preferences, &app->saves, PREFERENCES_FILE, &error), &error);
        keel_app_report(app, keel_save_load(&app->progress, &app->saves, PROGRESS_FILE, &error), &error);
    }
    for (int32_t i = 0; i < app->setting_tunables.count; i++) {
        const char *name = app->setting_entries[i].name, *text = keel_save_get_text(&app->preferences, name, NULL);
        keel_app_report(app, text ? keel_tunables_set(&app->setting_tunables, name, text, &error) : KEEL_OK, &error);
    }
    keel_app_load_bindings(app);
}

void keel_app_load_bindings(keel_app *app)
{
    keel_error error;
    const char *name;
    for (int32_t i = 0; (name = keel_controls_name(&app->controls, i)); i++) {
        char key[KEEL_SAVE_NAME_SIZE];
        const char *text = keel_save_get_text(&app->preferences, binding_key(key, name), NULL);
        keel_app_report(app, text ? keel_controls_bind(&app->controls, name, text, &error) : KEEL_OK, &error);
    }
    keel_app_keep_settings(app);
}

void keel_app_keep_settings(keel_app *app)
{
    for (int32_t i = 0; i < app->setting_tunables.count; i++) {
        app->kept_settings[i] = keel_tunable_get(&app->setting_entries[i]);
    }
    app->kept_bindings = app->controls.revision;
}

/* Only what the player changed is kept, so that a better default in a later version reaches them. */
void keel_app_note_changed_settings(keel_app *app)
{
    char key[KEEL_SAVE_NAME_SIZE], text[KEEL_BINDING_TEXT_SIZE];
    for (int32_t i = 0; i < app->setting_tunables.count; i++) {
        const keel_tunable_entry *entry = &app->setting_entries[i];
        if (keel_tunable_get(entry) != app->kept_settings[i]) {
            keel_tunable_format(entry, keel_tunable_get(entry), text, sizeof text);
            keel_save_set_text(&app->preferences, entry->name, text);
        }
    }
    const char *name;
    for (int32_t i = 0; app->kept_bindings != app->controls.revision && (name = keel_controls_name(&app->controls, i));
         i++) {
        if (keel_controls_is_default(&app->controls, name)) {
            keel_save_remove(&app->preferences, binding_key(key, name));
        } else {
            keel_controls_format(&app->controls, name, text, sizeof text);
            keel_save_set_text(&app->preferences, binding_key(key, name), text);
        }
    }
    keel_app_keep_settings(app);
}

keel_status keel_app_store_saves(keel_app *app, keel_error *error)
{
    if (!app->saves.write) {
        return KEEL_OK;
    }
    keel_app_note_changed_settings(app);
    keel_status preferences = keel_save_store(&app->preferences, &app->saves, PREFERENCES_FILE, error);
    keel_status progress = keel_save_store(&app->progress, &app->saves, PROGRESS_FILE, error);
    return progress != KEEL_OK ? progress : preferences;
}

void keel_app_apply_settings(keel_app *app)
{
    const keel_game *game = app->desc.game;
    app->settings.display.mono |= app->desc.handheld;
    keel_canvas_format format = app->settings.display.mono ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
    if (!app->canvas.pixels || app->canvas.format != format) {
        keel_canvas_init(&app->canvas, format, app->pixels, game->width, game->height, 0);
    }
    keel_mixer *mixer = app->switches.sound ? app->mixer : NULL;
    if (mixer != app->front.mixer) {
        /* Starting the view and the menu afresh lets their loops begin again. */
        keel_mixer_stop_all(app->mixer);
        app->front.mixer = mixer;
        app->front.fresh = app->session->view_is_silent = true;
    }
    keel_mixer_set_bus_volume(app->mixer, KEEL_BUS_MUSIC, app->settings.sound.music);
    keel_mixer_set_bus_volume(app->mixer, KEEL_BUS_EFFECTS, app->settings.sound.effects);
    keel_profiler_set_heap_limit(app->profiler, app->switches.heap_limit * 1000);
    app->controls.dead_zone = app->settings.input.dead_zone;
}
