/* The picture at the end of the drawn floors: the party comes up into the dawn. */
#include "view.h"

#include "keel/ease.h"
#include "keel/front.h"
#include "keel/hash.h"

#define SUNRISE_SECONDS 5.0f

enum { STRIPES = 16, STRIPE_HEIGHT = 12, HILL_STEP = 8, EMBERS = 40 };

/* In 1-bit it stays white, so that the figures stand out. */
static void draw_sky(keel_canvas *canvas, float risen)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_color high = keel_color_lerp(SUMMONER_INK, KEEL_RGB(0x4A3F8F), risen);
    keel_color middle = keel_color_lerp(KEEL_RGB(0x2A2050), KEEL_RGB(0xE8707A), risen);
    keel_color low = keel_color_lerp(KEEL_RGB(0x7A3350), KEEL_RGB(0xFFDF8A), risen), above = high;
    keel_canvas_clear(canvas, KEEL_WHITE);
    for (int32_t i = 0; i < STRIPES && !mono; i++) {
        float down = 2 * (float)i / (STRIPES - 3);
        keel_color color = down < 1 ? keel_color_lerp(high, middle, down) : keel_color_lerp(middle, low, down - 1);
        keel_canvas_fill_rect(canvas, (keel_region){0, i * STRIPE_HEIGHT, SUMMONER_WIDTH, STRIPE_HEIGHT}, color);
        keel_canvas_fill_pattern(canvas, (keel_region){0, i * STRIPE_HEIGHT, SUMMONER_WIDTH, 3}, keel_pattern_bayer(32),
                                 above, color);
        above = color;
    }
    keel_vec2 sun = {300, keel_lerp(200, 112, risen)};
    for (int32_t halo = 3; halo >= 0; halo--) {
        float radius = (float)(26 + 13 * halo);
        if (mono) {
            keel_canvas_outline_circle(canvas, sun, radius, keel_color_fade(KEEL_BLACK, 1 - 0.25f * (float)halo));
        } else {
            keel_canvas_fill_circle(canvas, sun, radius, keel_color_fade(KEEL_RGB(0xFFF6D0), halo ? 0.14f : 1));
        }
    }
}

static void draw_hills(keel_canvas *canvas, float top, float height, keel_color color)
{
    keel_vec2 points[SUMMONER_WIDTH / HILL_STEP + 3] = {{SUMMONER_WIDTH, SUMMONER_HEIGHT}, {0, SUMMONER_HEIGHT}};
    for (int32_t i = 2; i < KEEL_COUNT_OF(points); i++) {
        float x = (float)((i - 2) * HILL_STEP);
        points[i] = (keel_vec2){x, top + height * (keel_sin(x / 47 + top) + 0.4f * keel_sin(x / 17))};
    }
    keel_canvas_fill_polygon(canvas, points, KEEL_COUNT_OF(points), color);
}

/* All that is left of the horde. */
static void draw_embers(keel_canvas *canvas, float seconds)
{
    for (int32_t i = 0; i < EMBERS; i++) {
        uint32_t hash = keel_hash_cell(0, i, 0);
        float age = keel_wrap(seconds / 6 + (float)(hash & 255) / 256, 1);
        float x = (float)((hash >> 8) % SUMMONER_WIDTH) + 6 * keel_sin(2 * seconds + (float)i);
        keel_canvas_fill_rect(canvas, (keel_region){(int32_t)x, (int32_t)keel_lerp(210, 60, age), 2, 2},
                              keel_color_fade(SUMMONER_GOLD, 1 - age));
    }
}

void summoner_draw_finale(const keel_front *front)
{
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    float risen = keel_ease_out(KEEL_EASE_SINE, front->seconds / SUNRISE_SECONDS);
    draw_sky(canvas, risen);
    draw_hills(canvas, 150, 12,
               mono ? KEEL_RGB(0xC0C0C0) : keel_color_lerp(KEEL_RGB(0x3A2450), KEEL_RGB(0xB8607E), risen));
    draw_hills(canvas, 168, 7, mono ? KEEL_BLACK : keel_color_lerp(KEEL_RGB(0x241A3C), KEEL_RGB(0x66406E), risen));
    draw_hills(canvas, 214, 1, mono ? KEEL_BLACK : SUMMONER_INK);
    draw_embers(canvas, front->seconds);
    int32_t breath = (int32_t)(front->seconds * 2);
    for (int32_t kind = 0; kind < ALLY_KINDS; kind++) {
        summoner_draw_figure(front, FRAME_ALLIES + kind * FRAME_ROW + (breath + kind) % 2,
                             (keel_vec2){(float)(186 - 46 * kind), 208}, 2);
    }
    summoner_draw_figure(front, FRAME_HERO + breath % 2, (keel_vec2){240, 208}, 2);
}
