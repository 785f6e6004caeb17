/* What an app writes over the game: the state of time, the frame rate, notices and problems. */
#include "runtime/app_private.h"

#include "keel/font.h"
#include "keel/format.h"

enum { MARGIN = 4, PADDING = 3 };

static int32_t text_scale(const keel_canvas *canvas)
{
    return keel_max_int(canvas->height / 240, 1);
}

/* A centred box of text whose bottom edge is at `bottom`. Returns where the next one up should end. */
static int32_t draw_banner(keel_canvas *canvas, int32_t bottom, const char *text, keel_color ground)
{
    int32_t scale = text_scale(canvas), padding = PADDING * scale;
    keel_text_style style = {
        .color = KEEL_WHITE, .scale = scale, .wrap_width = canvas->width - 2 * (MARGIN + 2 * padding)};
    keel_cell size = keel_text_measure(&style, text);
    keel_region box = {.width = size.x + 4 * padding, .height = size.y + 2 * padding};
    box.x = (canvas->width - box.width) / 2;
    box.y = bottom - box.height;
    keel_canvas_plate(canvas, box, padding, ground, KEEL_WHITE);
    keel_text_draw(canvas, &style, box.x + 2 * padding, box.y + padding + scale, text);
    return box.y - MARGIN;
}

/* Or the player would wonder where their record went. */
static bool just_ended_in_practice(const keel_app *app)
{
    enum { SECONDS_SHOWN = 5 };
    return app->mode == KEEL_APP_PLAY && !app->fair && !app->opening.autopilot && app->decided_ticks > 0 &&
           app->decided_ticks < SECONDS_SHOWN * (uint32_t)app->desc.game->tick_rate;
}

/* Empty while time runs as usual. */
static void describe_time(const keel_app *app, char *text, size_t size)
{
    const keel_replay *replay = app->mode == KEEL_APP_WATCH ? app->opening.replay : NULL;
    float rate = (float)app->desc.game->tick_rate;
    unsigned ticks = keel_session_ticks(app->session);
    text[0] = '\0';
    if (app->rewinding) {
        keel_format(text, size, KEEL_TEXT_LEFT " Rewind  %.1f s left",
                    (double)((float)keel_timeline_reach(app->timeline) / rate));
    } else if (app->switches.paused) {
        keel_format(text, size, "Stopped at tick %u   F2 go on   F3 step", ticks);
    } else if (app->switches.time_scale != 1) {
        keel_format(text, size, "Time " KEEL_TEXT_TIMES "%g", (double)app->switches.time_scale);
    } else if (just_ended_in_practice(app)) {
        keel_format(text, size, "Rewind or tuning made this a practice run");
    } else if (replay && replay->ended) {
        keel_format(text, size, "End of the replay   R again");
    } else if (replay) {
        keel_format(text, size, KEEL_TEXT_POINTER " Replay  %.0f of %.0f s", (double)((float)ticks / rate),
                    (double)((float)replay->ticks / rate));
    }
}

void keel_app_draw_banners(keel_app *app)
{
    const keel_color slate = KEEL_RGB(0x1B2233), alarm = KEEL_RGB(0x8C1D28);
    keel_canvas *canvas = &app->canvas;
    int32_t bottom = canvas->height - MARGIN;
    char line[80];
    if (app->show_fps) {
        keel_format(line, sizeof line, "%.0f fps  %.1f ms", 1 / (double)keel_max(app->frame_seconds, 1e-6f),
                    (double)app->frame_seconds * 1000);
        bottom = draw_banner(canvas, bottom, line, slate);
    }
    describe_time(app, line, sizeof line);
    if (line[0] && app->page == KEEL_PAGE_NONE) {
        bottom = draw_banner(canvas, bottom, line, slate);
    }
    if (app->session->fault.status != KEEL_OK) {
        return;
    }
    if (app->notice_seconds > 0) {
        bottom = draw_banner(canvas, bottom, app->notice, slate);
    }
    if (app->problem[0]) {
        draw_banner(canvas, bottom, app->problem, alarm);
    }
}
