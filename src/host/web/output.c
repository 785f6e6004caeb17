/* What the page shows and plays. */
#include "host/web/web.h"

#include "host/paper.h"
#include "runtime/app_private.h"

static uint32_t to_rgba(keel_color color)
{
    return 0xFF000000u | (color & 0xFF) << 16 | (color & 0xFF00) | (color >> 16 & 0xFF);
}

const uint32_t *keel_web_frame(double milliseconds)
{
    static uint32_t *picture;
    const keel_canvas *canvas = keel_app_frame(keel_web_app, milliseconds > 0 ? (uint64_t)(milliseconds * 1e6) : 0);
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    uint32_t *restrict to = picture = picture ? picture : keel_web_allocate(count * sizeof *picture);
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_canvas_to_colors(canvas, to, to_rgba(KEEL_INK), to_rgba(KEEL_PAPER));
    } else {
        const keel_color *from = (const keel_color *)canvas->pixels; /* an app's rows have no padding */
        for (size_t i = 0; i < count; i++) {
            to[i] = to_rgba(from[i]);
        }
    }
    return picture;
}

const int16_t *keel_web_sound(int32_t frames)
{
    static int16_t samples[2 * KEEL_WEB_MAX_FRAMES];
    keel_mixer_render(keel_app_mixer(keel_web_app), samples, keel_clamp_int(frames, 0, KEEL_WEB_MAX_FRAMES));
    return samples;
}

const char *keel_web_mode(void)
{
    const keel_app *app = keel_web_app;
    return keel_app_wants_to_quit(app)          ? "quit"
           : keel_console_is_open(app->console) ? "console"
           : app->page != KEEL_PAGE_NONE        ? "menu"
           : app->mode == KEEL_APP_TITLE        ? "title"
           : app->mode == KEEL_APP_WATCH        ? "replay"
                                                : "play";
}

bool keel_web_fullscreen(void)
{
    return keel_app_display(keel_web_app)->fullscreen;
}

float keel_web_rumble(int32_t device)
{
    return keel_app_rumble(keel_web_app, device);
}
