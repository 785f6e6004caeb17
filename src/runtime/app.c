/* Putting an app together, and what it does with each event and frame. */
#include "runtime/app_private.h"

#include "keel/format.h"
#include "runtime/reload.h"

#include <string.h>

#define SECONDS_BETWEEN_STORES 1.0f

static void mirror_log(void *user, keel_log_level level, const char *text)
{
    keel_app *app = user;
    if (level >= KEEL_LOG_INFO && !keel_console_is_open(app->console)) {
        keel_format(app->notice, sizeof app->notice, "%s", text);
        app->notice_seconds = level >= KEEL_LOG_WARNING ? 8.0f : 2.0f;
    }
    if (app->desc.log) {
        app->desc.log(app->desc.user, level, text);
    }
}

void keel_app_report(keel_app *app, keel_status status, const keel_error *error)
{
    const keel_error *fault = &app->session->fault; /* which is logged when it is first shown */
    if (status != KEEL_OK && (fault->status == KEEL_OK || strcmp(error->message, fault->message) != 0)) {
        keel_console_log(app->console, KEEL_LOG_ERROR, "%s", error->message);
    }
}

static uint64_t read_clock(void *user)
{
    const keel_app_desc *desc = &((keel_app *)user)->desc;
    return desc->clock(desc->user);
}

static size_t read_heap(void *user)
{
    const keel_app_desc *desc = &((keel_app *)user)->desc;
    return desc->heap(desc->user);
}

static void warn_of_heap(void *user, const char *text)
{
    keel_console_log(((keel_app *)user)->console, KEEL_LOG_WARNING, "%s", text);
}

static void take_tools(keel_app *app)
{
    keel_console_desc console = {.files = app->desc.files ? &app->files : NULL, .user = app, .mirror = mirror_log};
    size_t size = keel_console_size(&console);
    void *memory = keel_arena_reserve(&app->arena, size);
    app->console = memory ? keel_console_init(memory, size, &console) : NULL;

    keel_mixer_desc mixer = {0};
    size = keel_mixer_size(&mixer);
    memory = keel_arena_reserve(&app->arena, size);
    app->mixer = memory ? keel_mixer_init(memory, size, &mixer) : NULL;

    keel_profiler_desc profiler = {
        .user = app, .clock = read_clock, .heap = app->desc.heap ? read_heap : NULL, .warn = warn_of_heap};
    size = keel_profiler_size(&profiler);
    memory = app->desc.clock ? keel_arena_reserve(&app->arena, size) : NULL;
    app->profiler = memory ? keel_profiler_init(memory, size, &profiler) : NULL;
}

static void take_game_memory(keel_app *app)
{
    enum { PREFERENCES_SIZE = 32 << 10, USUAL_SAVE_SIZE = 256 << 10 };
    const keel_game *game = app->desc.game;
    size_t save_size = app->desc.save_size ? app->desc.save_size : USUAL_SAVE_SIZE;
    void *progress = keel_arena_reserve(&app->arena, save_size);
    void *preferences = keel_arena_reserve(&app->arena, PREFERENCES_SIZE);
    if (progress && preferences) {
        keel_save_init(&app->progress, progress, save_size);
        keel_save_init(&app->preferences, preferences, PREFERENCES_SIZE);
    }
    /* A 1-bit row is never longer than a colour one, so one block serves both. */
    keel_canvas_format largest = app->desc.handheld ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
    app->pixels = keel_arena_take(&app->arena, 1, keel_canvas_size(largest, game->width, game->height));
    app->front.memory = keel_arena_take(&app->arena, 1, game->menu_size);
    app->front.choices = keel_arena_take(&app->arena, 1, game->carry_size);
    app->ending_carry = keel_arena_take(&app->arena, 1, game->carry_size);
}

/* The session comes last and gets all that is left. */
static keel_status take_session(keel_app *app, keel_error *error)
{
    enum { USUAL_RECORDING_SIZE = 1 << 20 };
    const keel_app_desc *desc = &app->desc;
    keel_timeline_desc timeline = {.recording_size = desc->recording_size ? desc->recording_size : USUAL_RECORDING_SIZE,
                                   .history_size = desc->history_size};
    size_t timeline_size = keel_timeline_size(&timeline);
    void *timeline_memory = keel_arena_reserve(&app->arena, timeline_size);
    void *rest = keel_arena_reserve(&app->arena, 0);
    if (app->arena.wanted > 0) {
        return keel_fail(error, KEEL_FULL, "the app needs more than %zu KB of memory, and has %zu KB",
                         app->arena.wanted / 1024, app->arena.capacity / 1024);
    }
    keel_session_desc session = {.game = desc->game, .pack = desc->pack, .levels = desc->levels};
    app->session = timeline.session = keel_session_init(rest, app->arena.capacity - app->arena.used, &session, error);
    if (!app->session) {
        return KEEL_INVALID;
    }
    app->session->console = app->console;
    app->arena.capacity = app->arena.used;
    app->timeline = keel_timeline_init(timeline_memory, timeline_size, &timeline);
    return app->timeline ? KEEL_OK
                         : keel_fail(error, KEEL_RANGE, "the size for recording or rewinding is out of range");
}

void keel_app_apply_theme(keel_app *app)
{
    app->theme = keel_menu_theme_defaults();
    if (app->desc.game->guest) {
        app->desc.game->guest->theme(app->desc.game, &app->theme);
    } else if (app->desc.game->theme) {
        app->desc.game->theme(&app->theme, app->session->pack);
    }
}

keel_app *keel_app_init(void *memory, size_t size, const keel_app_desc *desc, keel_error *error)
{
    keel_arena arena = keel_arena_over(memory, size);
    keel_app *app = KEEL_ARENA_NEW(&arena, keel_app, 1);
    const keel_game *game = desc->game;
    if (!app || !game) {
        keel_fail(error, app ? KEEL_INVALID : KEEL_FULL, "an app needs a game, and more than %zu bytes", sizeof *app);
        return NULL;
    }
    app->desc = *desc;
    app->arena = arena;
    app->saves = desc->saves ? *desc->saves : (keel_files){0};
    app->files = desc->files ? *desc->files : (keel_files){0};
    take_tools(app);
    take_game_memory(app);
    keel_controls_desc controls = {game->actions, game->axes, game->players, game->width, game->height};
    if (take_session(app, error) != KEEL_OK || keel_controls_init(&app->controls, &controls, error) != KEEL_OK) {
        return NULL;
    }
    app->controls.scheme = desc->handheld ? KEEL_SCHEME_HANDHELD : KEEL_SCHEME_KEYS;
    app->clock = keel_clock_at(game->tick_rate);
    keel_profiler_watch(app->profiler, "app", &app->arena);
    keel_profiler_watch(app->profiler, "level", &app->session->arena);
    keel_profiler_watch(app->profiler, "scratch", &app->session->scratch);
    keel_app_apply_theme(app);
    keel_app_declare_settings(app);
    keel_app_load_saves(app);
    return keel_app_add_commands(app, error) == KEEL_OK ? app : NULL;
}

keel_status keel_app_open(keel_app *app, const keel_app_opening *opening, keel_error *error)
{
    app->opening = *opening;
    app->next_seed = opening->seed;
    app->switches.autopilot |= opening->autopilot;
    keel_app_keep_settings(app);
    keel_app_apply_settings(app);
    memcpy(app->front.choices, app->session->run + app->session->layout.choices, app->desc.game->carry_size);
    if (opening->replay) {
        app->mode = KEEL_APP_WATCH;
        return keel_app_restart(app, error);
    }
    if (opening->level || opening->autopilot) {
        return keel_app_play(app, opening->level, opening->seed, error);
    }
    keel_app_return_to_title(app);
    return KEEL_OK;
}

keel_status keel_app_close(keel_app *app, keel_error *error)
{
    keel_status stored = keel_app_store_saves(app, error);
    keel_status recorded = keel_app_end_recording(app, error);
    return recorded != KEEL_OK ? recorded : stored;
}

void keel_app_go_to_page(keel_app *app, keel_app_page page)
{
    app->page = page;
    app->rewinding = false;
    keel_menu_release(&app->menu);
    keel_controls_release(&app->controls);
}

static bool is_accept(keel_control control)
{
    return control == KEEL_KEY_ENTER || control == KEEL_KEY_KEYPAD_ENTER || control == KEEL_KEY_SPACE ||
           control == KEEL_PAD_A || control == KEEL_MOUSE_LEFT || control == KEEL_TOUCH;
}

static bool is_rewind(keel_control control)
{
    return control == KEEL_KEY_BACKSPACE || control == KEEL_PAD_BACK;
}

static bool game_uses(const keel_controls *controls, keel_control control)
{
    bool used = false;
    for (int32_t i = 0; i < KEEL_COUNT_OF(controls->bindings); i++) {
        for (int32_t j = 0; j < controls->bindings[i].count; j++) {
            const keel_control_source *source = &controls->bindings[i].items[j];
            used |= source->negative == control || source->positive == control;
        }
    }
    return used;
}

static void press_during_play(keel_app *app, keel_control control)
{
    /* A second's grace, so that a button still being hammered at the finish does not skip the results. */
    bool ending_seen = app->mode == KEEL_APP_PLAY && app->decided_ticks > (uint32_t)app->desc.game->tick_rate;
    if (control == KEEL_KEY_ESCAPE || control == KEEL_PAD_START) {
        keel_app_pause(app);
    } else if (is_rewind(control) && !game_uses(&app->controls, control)) {
        app->rewinding = app->mode == KEEL_APP_PLAY;
    } else if ((control == KEEL_KEY_R && !game_uses(&app->controls, control)) ||
               (ending_seen && control == KEEL_PAD_B)) {
        keel_console_queue(app->console, "restart");
    } else if (ending_seen && is_accept(control)) {
        keel_app_return_to_title(app);
    }
}

/* These are acted on before the game sees them, so an action bound to one could never be used. */
static bool is_reserved(keel_control control)
{
    return control == KEEL_KEY_TILDE || control == KEEL_PAD_START ||
           (control >= KEEL_KEY_F1 && control <= KEEL_KEY_F11);
}

void keel_app_feed(keel_app *app, const keel_control_event *event)
{
    if (event->kind == KEEL_CONTROL_FOCUS_LOST || (event->kind == KEEL_CONTROL_UP && is_rewind(event->control))) {
        app->rewinding = false;
    }
    bool rebinding = keel_controls_listening(&app->controls) != KEEL_NOT_LISTENING;
    if (rebinding && event->kind == KEEL_CONTROL_DOWN && is_reserved(event->control)) {
        keel_console_log(app->console, KEEL_LOG_INFO, "that control is taken; press another");
        return;
    }
    bool console_was_open = keel_console_is_open(app->console);
    bool taken = (!rebinding && keel_console_feed(app->console, event)) || keel_controls_feed(&app->controls, event);
    if (console_was_open != keel_console_is_open(app->console)) {
        keel_app_go_to_page(app, app->page);
    }
    if (taken || console_was_open) {
        return;
    }
    bool pressed = event->kind == KEEL_CONTROL_DOWN;
    if (app->page == KEEL_PAGE_PAUSE && pressed && event->control == KEEL_PAD_START) {
        keel_app_go_to_page(app, KEEL_PAGE_NONE);
    } else if (app->page != KEEL_PAGE_NONE || app->mode == KEEL_APP_TITLE) {
        keel_menu_feed(&app->menu, event);
    } else if (pressed) {
        press_during_play(app, event->control);
    } else if (event->control == KEEL_CRANK) {
        app->menu.crank = event->value; /* so that steering is not taken for a turn when a menu next opens */
    }
}

/* A person's run waits for them while they type; the autopilot's goes on, to show what a tunable does. */
static bool time_stands_still(const keel_app *app)
{
    bool typing = keel_console_is_open(app->console) && app->mode == KEEL_APP_PLAY && !app->switches.autopilot;
    bool faulty = app->session->fault.status != KEEL_OK;
    return app->switches.paused || typing || faulty || (app->page != KEEL_PAGE_NONE && app->mode != KEEL_APP_TITLE);
}

static void pass_time(keel_app *app, uint64_t nanoseconds)
{
    keel_error error;
    bool still = time_stands_still(app);
    keel_mixer_pause(app->mixer, still && app->mode != KEEL_APP_TITLE);
    if (app->rewinding) {
        int32_t due = keel_clock_advance(&app->clock, (uint64_t)((double)nanoseconds * app->switches.rewind_speed));
        keel_app_report(app, keel_app_rewind(app, (uint32_t)due, &error), &error);
        return;
    }
    int32_t due =
        still ? 0 : keel_clock_advance(&app->clock, (uint64_t)((double)nanoseconds * app->switches.time_scale));
    keel_status status = KEEL_OK;
    for (; due > 0 && status == KEEL_OK; due--) {
        status = keel_app_step(app, &error);
    }
    if (!still && !(app->mode == KEEL_APP_WATCH && app->opening.replay->ended)) {
        app->fraction = keel_clock_fraction(&app->clock);
        keel_app_animate_if_fresh(app);
    }
    keel_app_report(app, status, &error);
    if (!app->session->running && app->mode == KEEL_APP_PLAY) {
        keel_app_return_to_title(app);
    }
}

static void store_when_due(keel_app *app, float dt)
{
    app->until_store -= dt;
    if (app->until_store <= 0) {
        keel_error error;
        keel_status status = keel_app_store_saves(app, &error);
        keel_app_report(app, app->store_failed ? KEEL_OK : status, &error);
        app->store_failed = status != KEEL_OK;
        app->until_store = SECONDS_BETWEEN_STORES;
    }
}

const keel_canvas *keel_app_draw(keel_app *app)
{
    keel_app_apply_settings(app);
    app->canvas.counts = (keel_draw_counts){0};
    keel_profiler_begin(app->session->profiler, "draw");
    if (app->switches.draw && app->session->running) {
        bool personal = app->mode == KEEL_APP_PLAY && !app->opening.autopilot;
        keel_frame frame = {.canvas = &app->canvas,
                            .save = personal ? &app->progress : NULL,
                            .fraction = app->fraction,
                            .behind_menu = app->mode == KEEL_APP_TITLE,
                            .controls = &app->controls};
        keel_session_draw(app->session, frame, app->overlays);
    } else {
        keel_canvas_clear(&app->canvas, KEEL_BLACK);
    }
    keel_profiler_end(app->session->profiler);
    return &app->canvas;
}

const keel_canvas *keel_app_frame(keel_app *app, uint64_t nanoseconds)
{
    nanoseconds = nanoseconds < KEEL_NANOSECONDS_PER_SECOND ? nanoseconds : KEEL_NANOSECONDS_PER_SECOND;
    float dt = (float)nanoseconds / (float)KEEL_NANOSECONDS_PER_SECOND;
    app->frame_seconds = keel_lerp(app->frame_seconds, dt, keel_clamp(4 * dt, 0.01f, 1));
    app->notice_seconds = keel_max(app->notice_seconds - dt, 0);
    memset(app->rumble, 0, sizeof app->rumble);

    keel_console_run(app->console);
    app->session->profiler = keel_profiler_is_shown(app->profiler) ? app->profiler : NULL;
    keel_profiler_frame(app->session->profiler);
    pass_time(app, nanoseconds);
    keel_app_draw(app);
    if (app->page == KEEL_PAGE_NONE && app->mode == KEEL_APP_TITLE) {
        keel_app_run_front(app, dt);
        keel_app_show_fault(app);
    } else {
        keel_app_show_fault(app);
        keel_app_run_page(app, dt);
    }
    keel_profiler_draw(&app->canvas, app->session->profiler);
    if (app->session->profiler && app->desc.game->guest) {
        app->desc.game->guest->draw_monitor(app->desc.game, app->profiler, &app->canvas);
    }
    keel_app_draw_banners(app);
    keel_console_draw(&app->canvas, app->console);
    store_when_due(app, dt);
    return &app->canvas;
}

void keel_app_show_problem(keel_app *app, const char *message)
{
    keel_format(app->problem, sizeof app->problem, "%s", message ? message : "");
}

float keel_app_rumble(const keel_app *app, int32_t device)
{
    int32_t player = keel_controls_pad_player(&app->controls, device);
    return player >= 0 && app->settings.input.rumble ? app->rumble[player] : 0;
}

bool keel_app_wants_to_quit(const keel_app *app)
{
    return app->quitting;
}

keel_tunables *const *keel_app_tunables(keel_app *app)
{
    return app->registries;
}

const keel_display *keel_app_display(const keel_app *app)
{
    return &app->settings.display;
}

keel_session *keel_app_session(keel_app *app)
{
    return app->session;
}

keel_console *keel_app_console(keel_app *app)
{
    return app->console;
}

keel_mixer *keel_app_mixer(keel_app *app)
{
    return app->mixer;
}
