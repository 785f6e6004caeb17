/* The life of a run within an app: its start, ticks, rewinds, reloads and recording. */
#include "runtime/app_private.h"

#include "keel/format.h"
#include "runtime/reload.h"
#include "runtime/timeline_private.h"

#include <string.h>

keel_status keel_app_write_replay(keel_app *app, const char *name, keel_error *error)
{
    if (app->mode != KEEL_APP_PLAY || !app->files.write) {
        return keel_fail(error, KEEL_INVALID,
                         app->files.write ? "there is no run to record" : "this host has no files");
    }
    size_t size = 0;
    const void *bytes = keel_timeline_replay(app->timeline, &size, error);
    return bytes ? app->files.write(app->files.user, name, bytes, size, error) : KEEL_INVALID;
}

keel_status keel_app_end_recording(keel_app *app, keel_error *error)
{
    bool wanted = app->recording;
    app->recording = false;
    return wanted ? keel_app_write_replay(app, app->desc.record_to, error) : KEEL_OK;
}

static void end_recording_and_report(keel_app *app)
{
    keel_error error;
    keel_app_report(app, keel_app_end_recording(app, &error), &error);
}

static bool tunables_are_standard(const keel_app *app)
{
    const keel_tunables *tunables = &app->session->tunables;
    for (int32_t i = 0; i < tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i];
        if (keel_tunable_get(entry) != entry->initial && !keel_session_is_choice(app->session, entry) &&
            !keel_session_is_look(entry)) {
            return false;
        }
    }
    return true;
}

static void reset_for_run(keel_app *app)
{
    /* Judged now as well as at each tick, since a level is built from the tunables as they stand. */
    app->fair = app->carry_is_fair && tunables_are_standard(app);
    app->decided_ticks = 0;
    app->fraction = 1;
    app->rewinding = false;
}

keel_status keel_app_play(keel_app *app, const char *level, uint32_t seed, keel_error *error)
{
    end_recording_and_report(app);
    app->mode = KEEL_APP_PLAY;
    app->carry_is_fair = app->in_first_level = true;
    app->next_seed += app->opening.fixed_seed ? 0 : 1;
    reset_for_run(app);
    keel_app_go_to_page(app, KEEL_PAGE_NONE);
    keel_status status = keel_timeline_start(app->timeline, &(keel_start){.level = level, .seed = seed}, error);
    app->recording = app->desc.record_to && status == KEEL_OK;
    return status;
}

keel_status keel_app_restart(keel_app *app, keel_error *error)
{
    keel_session *session = app->session;
    if (app->mode == KEEL_APP_TITLE) {
        return KEEL_OK;
    }
    reset_for_run(app);
    /* Leaving a page lets go of every key, and one held through an instant restart should still count. */
    if (app->page != KEEL_PAGE_NONE) {
        keel_app_go_to_page(app, KEEL_PAGE_NONE);
    }
    if (app->mode == KEEL_APP_WATCH) {
        return keel_replay_start(app->opening.replay, session, error);
    }
    /* A new run makes the neatest replay, but would lose the levels before this one, and the attempts being recorded.
     */
    if (app->in_first_level && !app->recording) {
        return keel_timeline_start(app->timeline,
                                   &(keel_start){.level = session->level.name, .seed = session->level.seed}, error);
    }
    return keel_timeline_command(app->timeline, "restart", 0, error);
}

void keel_app_preview(keel_app *app, const char *level)
{
    keel_error error;
    memset(app->session->run + app->session->layout.choices, 0, app->desc.game->carry_size);
    app->decided_ticks = 0;
    keel_app_report(app,
                    keel_session_start(app->session,
                                       &(keel_start){.level = level, .seed = app->next_seed + app->previews++}, &error),
                    &error);
}

static void note_ending(keel_app *app)
{
    const keel_session *session = app->session;
    bool decided = app->mode == KEEL_APP_PLAY && keel_session_result(app->session, &app->ending.result);
    app->front.ending = decided ? &app->ending : NULL;
    if (decided) {
        keel_format(app->ending_level, sizeof app->ending_level, "%s", session->level.name);
        app->ending.level = app->ending_level;
        app->ending.index = session->level.index;
        app->ending.seed = session->level.seed;
        app->ending.carry = memcpy(app->ending_carry, session->scene.carry, app->desc.game->carry_size);
        app->ending.fair = app->fair;
    }
}

void keel_app_return_to_title(keel_app *app)
{
    note_ending(app);
    end_recording_and_report(app);
    keel_mixer_stop_all(app->mixer);
    app->mode = KEEL_APP_TITLE;
    app->front.fresh = true;
    app->switches.paused = 0;
    keel_app_go_to_page(app, KEEL_PAGE_NONE);
    keel_app_preview(app, app->session->running ? app->session->level.name : NULL);
}

static bool rules_are_standard(const keel_app *app)
{
    return tunables_are_standard(app) && app->switches.time_scale == 1 && !app->switches.paused &&
           !app->switches.autopilot;
}

static void animate(keel_app *app)
{
    bool heard = app->mode != KEEL_APP_TITLE, personal = app->mode == KEEL_APP_PLAY && !app->opening.autopilot;
    if (heard && app->session->view_is_fresh) {
        keel_mixer_stop_all(app->mixer);
    }
    keel_stage stage = {.mixer = heard ? app->front.mixer : NULL,
                        .save = personal ? &app->progress : NULL,
                        .fair = personal && app->fair,
                        .mono = app->desc.handheld};
    keel_profiler_begin(app->session->profiler, "animate");
    keel_session_animate(app->session, &stage);
    keel_profiler_end(app->session->profiler);
    for (int32_t i = 0; personal && i < KEEL_MAX_PLAYERS; i++) {
        app->rumble[i] = keel_max(app->rumble[i], keel_clamp(stage.rumble[i], 0, 1));
    }
}

void keel_app_animate_if_fresh(keel_app *app)
{
    if (app->session->running && (app->session->view_is_fresh || app->session->view_is_silent)) {
        keel_session_clear_view(app->session);
        animate(app);
    }
}

/* `loads` is the session's count from before a tick or command. */
static void note_any_new_level(keel_app *app, uint32_t loads)
{
    if (app->session->loads != loads) {
        app->carry_is_fair = app->fair;
        app->in_first_level = false;
    }
}

static keel_status tick_for_player(keel_app *app, keel_error *error)
{
    if (keel_timeline_nearly_full(app->timeline)) {
        if (app->recording) {
            keel_console_log(app->console, KEEL_LOG_WARNING, "the recording is full, and ends here");
        }
        end_recording_and_report(app);
        keel_timeline_cut(app->timeline);
    }
    keel_input input = keel_controls_take(&app->controls);
    if (app->switches.autopilot) {
        input = *keel_session_autopilot(app->session);
    } else if (!app->switches.input) {
        input = (keel_input){0};
    }
    app->fair = app->fair && rules_are_standard(app);
    uint32_t loads = app->session->loads;
    keel_status status = keel_timeline_tick(app->timeline, &input, error);
    note_any_new_level(app, loads);
    return status;
}

keel_status keel_app_command(keel_app *app, const char *name, float argument, keel_error *error)
{
    uint32_t loads = app->session->loads;
    keel_status status = keel_timeline_command(app->timeline, name, argument, error);
    app->fair = false;
    note_any_new_level(app, loads);
    return status;
}

static keel_status tick(keel_app *app, keel_error *error)
{
    switch (app->mode) {
    case KEEL_APP_PLAY:
        return tick_for_player(app, error);
    case KEEL_APP_WATCH:
        return keel_replay_tick(app->opening.replay, app->session, error);
    default:
        return keel_session_tick(app->session, keel_session_autopilot(app->session), error);
    }
}

keel_status keel_app_step(keel_app *app, keel_error *error)
{
    keel_session *session = app->session;
    if (!session->running) {
        return KEEL_OK;
    }
    keel_app_animate_if_fresh(app);
    uint32_t ticks_before = keel_session_ticks(session);
    keel_profiler_begin(session->profiler, "tick");
    keel_status status = tick(app, error);
    keel_profiler_end(session->profiler);
    app->fraction = 1;
    if (status != KEEL_OK || keel_session_ticks(session) == ticks_before) {
        return status;
    }
    animate(app);
    keel_result result;
    app->decided_ticks = keel_session_result(session, &result) ? app->decided_ticks + 1 : 0;
    if (app->mode == KEEL_APP_TITLE && app->decided_ticks > 2 * (uint32_t)app->desc.game->tick_rate) {
        keel_app_preview(app, session->level.name);
    }
    return keel_session_check(session, error);
}

keel_status keel_app_rewind(keel_app *app, uint32_t ticks, keel_error *error)
{
    if (app->mode != KEEL_APP_PLAY) {
        return keel_fail(error, KEEL_INVALID, "there is no run to rewind");
    }
    keel_mixer_stop_all(app->mixer);
    app->session->view_is_silent = true;
    app->fair = false;
    app->decided_ticks = 0;
    app->fraction = 1;
    keel_controls_take(&app->controls); /* presses made on the way back are not for the tick that it lands on */
    keel_profiler_begin(app->session->profiler, "rewind");
    keel_status status = keel_timeline_rewind(app->timeline, ticks, error);
    keel_profiler_end(app->session->profiler);
    return status;
}

keel_status keel_app_reload(keel_app *app, const keel_pack *pack, keel_level_source levels, void *scratch,
                            keel_error *error)
{
    keel_session *session = app->session;
    if (app->mode == KEEL_APP_WATCH) {
        return keel_fail(error, KEEL_INVALID, "a replay keeps the levels that it was recorded in");
    }
    /* Written now, while its last hash can still be taken; if the reload fails, recording simply goes on. */
    keel_status recorded = app->recording ? keel_app_write_replay(app, app->desc.record_to, error) : KEEL_OK;
    if (error) {
        keel_app_report(app, recorded, error);
    }
    keel_session_desc old = {.pack = session->pack, .levels = session->source};
    size_t size = keel_session_snapshot_size(session);
    bool was_running = session->running;
    keel_mixer_stop_all(app->mixer);
    app->front.fresh = true;
    pack = pack ? pack : old.pack;
    keel_status status = keel_app_adopt(app, pack, error);
    if (status != KEEL_OK) {
        return status;
    }
    keel_session_snapshot(session, scratch);

    keel_session_set_assets(session, pack, levels);
    status = was_running ? keel_session_reload(session, scratch, size, error) : KEEL_OK;
    if (status == KEEL_NOT_FOUND && app->desc.game->guest) { /* the scripts no longer have this level */
        was_running = false;
    } else if (status != KEEL_OK) {
        keel_app_adopt(app, old.pack, NULL);
        keel_session_set_assets(session, old.pack, old.levels);
        keel_session_restore(session, scratch, size, NULL);
        return status;
    }
    keel_console_log(app->console, KEEL_LOG_INFO, app->recording ? "reloaded, so the recording ends here" : "reloaded");
    app->recording = app->fair = false;
    keel_timeline_cut(app->timeline);
    keel_app_apply_theme(app);
    /* Behind the title there is no R to press, should a script's old state not suit its new code. */
    if (!was_running || (app->desc.game->guest && app->mode == KEEL_APP_TITLE)) {
        keel_app_return_to_title(app);
    }
    return KEEL_OK;
}
