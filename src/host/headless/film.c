#include "host/headless/film.h"

#include "host/headless/gif.h"
#include "import/source.h"
#include "keel/import_media.h"
#include "runtime/session_private.h"

/* Browsers slow down a GIF that is any faster than 50 frames a second, and 30 halves its size. */
enum { FRAMES_A_SECOND = 30 };

static keel_status step(keel_app *app, uint32_t ticks, keel_error *error)
{
    keel_status status = KEEL_OK;
    for (; ticks > 0 && status == KEEL_OK; ticks--) {
        status = keel_app_step(app, error);
    }
    return status;
}

/* NULL if a script failed, in drawing or before. */
static const keel_canvas *draw(keel_app *app, keel_error *error)
{
    const keel_canvas *canvas = keel_app_draw(app);
    return keel_session_check(keel_app_session(app), error) == KEEL_OK ? canvas : NULL;
}

static keel_status write_gif(keel_app *app, const keel_film *film, keel_error *error)
{
    const keel_game *game = keel_session_scene(keel_app_session(app))->level->game;
    keel_gif *gif = keel_gif_begin(game->width, game->height, film->scale, error);
    if (!gif) {
        return KEEL_LIMIT;
    }
    uint64_t rate = (uint64_t)game->tick_rate, stride = (rate + FRAMES_A_SECOND - 1) / FRAMES_A_SECOND;
    /* Counted back from the last tick, so that the film ends on it. */
    uint64_t tick = film->first_tick + (film->last_tick - film->first_tick) % stride;
    keel_status status = step(app, (uint32_t)tick, error);
    for (; status == KEEL_OK && tick <= film->last_tick; tick += stride) {
        /* Rounding each frame's end, not its length, keeps the whole to time. */
        int32_t hundredths = (int32_t)((tick + stride) * 100 / rate - tick * 100 / rate);
        const keel_canvas *canvas = draw(app, error);
        status = canvas ? keel_gif_add(gif, canvas, hundredths, error) : KEEL_INVALID;
        status = status == KEEL_OK && tick < film->last_tick ? step(app, (uint32_t)stride, error) : status;
    }
    keel_status written = keel_gif_end(gif, status == KEEL_OK ? film->path : NULL, error);
    return status == KEEL_OK ? written : status;
}

keel_status keel_film_write(keel_app *app, const keel_film *film, keel_error *error)
{
    if (keel_path_has_extension(film->path, ".gif")) {
        return write_gif(app, film, error);
    }
    keel_status status = step(app, film->last_tick, error);
    if (status != KEEL_OK) {
        return status;
    }
    const keel_canvas *canvas = draw(app, error);
    return canvas ? keel_png_write(film->path, canvas, film->scale, error) : KEEL_INVALID;
}
