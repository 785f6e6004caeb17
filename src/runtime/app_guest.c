/* What an app does for a game that an interpreter runs: it follows a changed description, and shows a fault. */
#include "runtime/app_private.h"

#include "runtime/look.h"

#include <string.h>

static void remove_game_commands(keel_app *app)
{
    while (app->game_commands > 0) {
        keel_console_remove_command(app->console, app->desc.game->commands[--app->game_commands].name);
    }
}

/* The app holds names and tables of the description, so it takes them all again. */
static void follow_description(keel_app *app)
{
    const keel_game *game = app->desc.game;
    keel_session *session = app->session;
    memset(session->run + session->layout.choices, 0, game->carry_size); /* an old choice may be out of range */
    memset(app->front.choices, 0, game->carry_size);
    keel_session_declare(session, NULL);
    keel_app_note_changed_settings(app);
    keel_controls_desc controls = {game->actions, game->axes, game->players, game->width, game->height};
    keel_controls_init(&app->controls, &controls, NULL);
    keel_app_load_bindings(app);
    keel_app_apply_theme(app);
}

keel_status keel_app_adopt(keel_app *app, const keel_pack *pack, keel_error *error)
{
    const keel_game *game = app->desc.game;
    if (!game->guest) {
        return KEEL_OK;
    }
    keel_error problem;
    remove_game_commands(app);
    keel_status status = game->guest->adopt(game, pack, app->console, &problem);
    app->fault_logged = status != KEEL_OK; /* whoever reloads reports a failure */
    if (status == KEEL_OK) {
        follow_description(app);
    } else {
        app->session->fault = problem;
        keel_session_check(app->session, error);
    }
    keel_app_report(app, keel_app_add_game_commands(app, &problem), &problem);
    return status;
}

void keel_app_show_fault(keel_app *app)
{
    const keel_error *fault = &app->session->fault;
    bool is_new = !app->fault_logged;
    app->fault_logged = fault->status != KEEL_OK;
    if (fault->status == KEEL_OK) {
        return;
    }
    if (is_new) {
        keel_console_log(app->console, KEEL_LOG_ERROR, "%s", fault->message);
        app->notice_seconds = 0;
    }
    keel_fault_draw(&app->canvas, fault->message,
                    app->mode == KEEL_APP_PLAY ? "Save a fix to go on    Backspace rewinds    R restarts"
                                               : "Save a fix to go on");
}

void keel_fault_draw(keel_canvas *canvas, const char *message, const char *advice)
{
    int32_t scale = keel_look_scale(canvas), margin = canvas->width < 240 ? 2 : 10 * scale;
    keel_text_style style = {.scale = scale, .wrap_width = canvas->width - 2 * margin, .line_gap = 2 * scale};
    keel_canvas_set_clip(canvas, (keel_region){0, 0, canvas->width, canvas->height});
    keel_canvas_clear(canvas, keel_look_color(canvas, KEEL_LOOK_GROUND) | KEEL_BLACK);

    style.color = keel_look_color(canvas, KEEL_LOOK_FAINT);
    int32_t foot = canvas->height - margin - keel_text_measure(&style, advice).y;
    keel_text_draw(canvas, &style, margin, foot, advice);

    keel_region whole = keel_canvas_set_clip(canvas, (keel_region){0, 0, canvas->width, foot - scale});
    style.font = keel_font_bold();
    style.color = keel_look_color(canvas, KEEL_LOOK_ERROR);
    int32_t top = margin + keel_text_draw(canvas, &style, margin, margin, "Script error").y + margin / 2;
    style.font = NULL;
    style.color = keel_look_color(canvas, KEEL_LOOK_TEXT);
    keel_text_draw(canvas, &style, margin, top, message);
    keel_canvas_set_clip(canvas, whole);
}
