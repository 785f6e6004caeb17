#include "window.h"

#include "keel/canvas.h"
#include "keel/font.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <png.h>

static SDL_Renderer *pen(void *user, keel_color color)
{
    SDL_Renderer *renderer = ((example *)user)->renderer;
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, (Uint8)(color >> 24));
    return renderer;
}

static void draw_line(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    SDL_RenderDrawLineF(pen(user, color), from.x, from.y, to.x, to.y);
}

static void draw_circle(void *user, keel_vec2 center, float radius, keel_color color)
{
    enum { SIDES = 32 };
    SDL_FPoint points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        keel_vec2 point = keel_vec2_add_scaled(center, keel_vec2_from_angle(KEEL_TAU * (float)i / SIDES), radius);
        points[i] = (SDL_FPoint){point.x, point.y};
    }
    SDL_RenderDrawLinesF(pen(user, color), points, SIDES + 1);
}

static void draw_fill(void *user, keel_rect rect, keel_color color)
{
    int x = keel_round_to_int(rect.min.x), y = keel_round_to_int(rect.min.y);
    SDL_Rect pixels = {x, y, keel_round_to_int(rect.max.x) - x, keel_round_to_int(rect.max.y) - y};
    if (!SDL_RectEmpty(&pixels)) {
        SDL_RenderFillRect(pen(user, color), &pixels);
    }
}

/* SDL has no font, so this borrows Keel's. */
static void draw_text(void *user, keel_vec2 center, const char *text, keel_color color)
{
    enum { LINE = 10 };
    static keel_color pixels[WIDTH * LINE];
    int32_t width = keel_clamp_int(keel_text_measure(NULL, text).x, 1, WIDTH);
    keel_canvas strip;
    keel_canvas_init(&strip, KEEL_CANVAS_COLOR, pixels, width, LINE, 0);
    keel_canvas_clear(&strip, KEEL_BLACK);
    keel_text_draw(&strip, NULL, 0, 0, text);
    SDL_Renderer *renderer = pen(user, color);
    for (int32_t i = 0; i < width * LINE; i++) {
        if (keel_canvas_get_pixel(&strip, i % width, i / width) == KEEL_WHITE) {
            SDL_RenderDrawPoint(renderer, keel_round_to_int(center.x) - width / 2 + i % width,
                                keel_round_to_int(center.y) - 4 + i / width);
        }
    }
}

example *example_open(int argc, char **argv, const char *title, float seconds)
{
    static example window;
    window = (example){.tick = -1, .title = title, .last_tick = keel_round_to_int(seconds / DT)};
    if (argc == 3 && SDL_strcmp(argv[1], "--picture") == 0) {
        window.picture = argv[2];
        window.surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
        window.renderer = SDL_CreateSoftwareRenderer(window.surface);
    } else if (argc != 1) {
        fprintf(stderr, "usage: %s [--picture FILE.png]\n", argv[0]);
        exit(2);
    } else if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        window.window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 3 * WIDTH, 3 * HEIGHT,
                                         SDL_WINDOW_RESIZABLE);
        window.renderer = SDL_CreateRenderer(window.window, -1, 0);
        SDL_RenderSetLogicalSize(window.renderer, WIDTH, HEIGHT);
    }
    if (!window.renderer) {
        fprintf(stderr, "%s: SDL cannot draw here: %s\n", title, SDL_GetError());
        exit(1);
    }
    SDL_SetRenderDrawBlendMode(window.renderer, SDL_BLENDMODE_BLEND);
    window.started = SDL_GetTicks64();
    return &window;
}

/* False if the person has had enough. */
static bool show_and_wait(example *window)
{
    SDL_RenderPresent(window->renderer);
    uint64_t due = window->started + (uint64_t)(window->time * 1000), now = SDL_GetTicks64();
    SDL_Delay(due > now ? (Uint32)(due - now) : 0);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        window->has_keys |= event.type == SDL_KEYDOWN;
        window->has_mouse |= event.type == SDL_MOUSEMOTION;
    }
    return true;
}

bool example_frame(example *window)
{
    window->time = (float)++window->tick * DT;
    if (window->picture ? window->tick > window->last_tick : !show_and_wait(window)) {
        return false;
    }
    /* Without callbacks nothing is drawn, which suits the frames that nobody will see. */
    if (!window->picture || window->tick == window->last_tick) {
        window->draw = (keel_debug_draw){window, draw_line, draw_circle, draw_fill, draw_text, {{0}, {WIDTH, HEIGHT}}};
        SDL_RenderClear(pen(window, KEEL_RGB(0x10182A)));
    }
    return true;
}

static float key(SDL_Scancode code)
{
    return SDL_GetKeyboardState(NULL)[code];
}

keel_vec2 example_stick(const example *window, keel_vec2 scripted)
{
    if (!window->has_keys) {
        return scripted;
    }
    return (keel_vec2){key(SDL_SCANCODE_RIGHT) - key(SDL_SCANCODE_LEFT), key(SDL_SCANCODE_DOWN) - key(SDL_SCANCODE_UP)};
}

bool example_button(const example *window, bool scripted)
{
    return window->has_keys ? key(SDL_SCANCODE_SPACE) > 0 : scripted;
}

keel_vec2 example_pointer(const example *window, keel_vec2 scripted)
{
    keel_vec2 point = scripted;
    if (window->has_mouse) {
        int x, y;
        SDL_GetMouseState(&x, &y);
        SDL_RenderWindowToLogical(window->renderer, x, y, &point.x, &point.y);
    }
    return point;
}

void example_check(example *window, bool holds, const char *claim)
{
    if (window->picture && !holds && !window->failed) {
        fprintf(stderr, "%s: at tick %d it is not true that %s\n", window->title, window->tick, claim);
        window->failed = true;
    }
}

int example_close(example *window)
{
    if (window->picture) {
        SDL_RenderFlush(window->renderer);
        png_image image = {.version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA};
        if (!png_image_write_to_file(&image, window->picture, 0, window->surface->pixels, 0, NULL)) {
            fprintf(stderr, "%s: %s\n", window->picture, image.message);
            window->failed = true;
        }
    }
    SDL_DestroyRenderer(window->renderer);
    SDL_FreeSurface(window->surface);
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_Quit();
    return window->failed;
}
