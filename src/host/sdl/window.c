#include "host/sdl/sdl.h"

#include "host/headless/desktop.h"
#include "host/paper.h"
#include "keel/canvas.h"
#include "keel/clock.h"

#include <stdlib.h>
#include <string.h>

bool keel_window_available(void)
{
    bool driver_chosen = SDL_GetHint(SDL_HINT_VIDEODRIVER);
#ifdef __linux__
    /* Wayland cannot work without these, and its library would print an error to say so. */
    if (!driver_chosen && !getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY") && !getenv("WAYLAND_SOCKET")) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    /* With no display SDL falls back on drivers that show nothing. They count only if they were asked for. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    bool available = !blind || driver_chosen;
    SDL_Quit();
    return available;
}

static int32_t window_scale(const keel_sdl *sdl, int32_t wanted)
{
    SDL_Rect screen;
    if (wanted > 0 || SDL_GetDisplayUsableBounds(0, &screen) != 0) {
        return keel_max_int(wanted, 1);
    }
    return keel_max_int(keel_min_int(screen.w * 9 / 10 / sdl->width, screen.h * 9 / 10 / sdl->height), 1);
}

static bool open_window(keel_sdl *sdl, const char *title)
{
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* keys still work without it */
    sdl->display.scale = keel_app_display(sdl->app)->scale;
    int32_t scale = window_scale(sdl, sdl->display.scale);
    sdl->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, sdl->width * scale,
                                   sdl->height * scale, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    sdl->renderer = sdl->window ? SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (sdl->window && !sdl->renderer) {
        sdl->renderer = SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_SOFTWARE);
    }
    if (!sdl->renderer) {
        return false;
    }
    SDL_SetWindowMinimumSize(sdl->window, sdl->width, sdl->height);
    SDL_StartTextInput();
    sdl->texture =
        SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, sdl->width, sdl->height);
    sdl->colors = malloc((size_t)sdl->width * (size_t)sdl->height * sizeof *sdl->colors);
    return sdl->texture && sdl->colors;
}

static void follow_settings(keel_sdl *sdl)
{
    const keel_display *wanted = keel_app_display(sdl->app);
    if (wanted->fullscreen != sdl->display.fullscreen) {
        SDL_SetWindowFullscreen(sdl->window, wanted->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (wanted->scale != sdl->display.scale) {
        int32_t scale = window_scale(sdl, wanted->scale);
        SDL_SetWindowSize(sdl->window, sdl->width * scale, sdl->height * scale);
    }
    sdl->display = *wanted;
}

/* The largest whole number of screen pixels to a game pixel, in the middle of the window. */
static void place_picture(keel_sdl *sdl)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(sdl->renderer, &width, &height);
    int scale = keel_max_int(keel_min_int(width / sdl->width, height / sdl->height), 1);
    sdl->picture = (SDL_Rect){(width - sdl->width * scale) / 2, (height - sdl->height * scale) / 2, sdl->width * scale,
                              sdl->height * scale};
}

static void present(keel_sdl *sdl, const keel_canvas *canvas)
{
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_canvas_to_colors(canvas, sdl->colors, KEEL_INK, KEEL_PAPER);
        SDL_UpdateTexture(sdl->texture, NULL, sdl->colors, sdl->width * (int)sizeof *sdl->colors);
    } else {
        SDL_UpdateTexture(sdl->texture, NULL, canvas->pixels, canvas->stride);
    }
    SDL_SetRenderDrawColor(sdl->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(sdl->renderer);
    SDL_RenderCopy(sdl->renderer, sdl->texture, NULL, &sdl->picture);
    SDL_RenderPresent(sdl->renderer);
}

/* Where presenting does not wait for the screen, as when minimised, this keeps the loop from spinning. It stops a
 * little short of a refresh, so that it never delays a present that does wait. */
static void wait_out_frame(const keel_sdl *sdl, uint64_t began)
{
    enum { MILLISECOND = KEEL_NANOSECONDS_PER_SECOND / 1000 };
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(sdl->window), &mode);
    uint64_t period = KEEL_NANOSECONDS_PER_SECOND / (uint64_t)(mode.refresh_rate > 0 ? mode.refresh_rate : 60);
    uint64_t spent = keel_desktop_clock(NULL) - began + 2 * MILLISECOND;
    if (spent < period) {
        SDL_Delay((Uint32)((period - spent) / MILLISECOND));
    }
}

static void play(keel_sdl *sdl, keel_window_hooks hooks)
{
    for (uint64_t last = keel_desktop_clock(NULL); !sdl->closed && !keel_app_wants_to_quit(sdl->app);) {
        if (hooks.before_frame) {
            hooks.before_frame(hooks.user);
        }
        follow_settings(sdl);
        place_picture(sdl);
        keel_sdl_pump_events(sdl);
        uint64_t now = keel_desktop_clock(NULL);
        const keel_canvas *canvas = keel_app_frame(sdl->app, now - last);
        keel_sdl_queue_audio(sdl, now - last);
        keel_sdl_rumble(sdl);
        present(sdl, canvas);
        wait_out_frame(sdl, now);
        last = now;
    }
}

keel_status keel_window_run(keel_app *app, const keel_game *game, keel_window_hooks hooks, keel_error *error)
{
    keel_sdl sdl = {.app = app, .width = game->width, .height = game->height};
    keel_status status = KEEL_OK;
    if (open_window(&sdl, game->title ? game->title : game->name)) {
        keel_sdl_open_audio(&sdl);
        play(&sdl, hooks);
    } else {
        status = keel_fail(error, KEEL_IO, "cannot open a window: %s", SDL_GetError());
    }
    if (sdl.renderer) {
        SDL_DestroyRenderer(sdl.renderer);
    }
    free(sdl.colors);
    SDL_Quit();
    return status;
}
