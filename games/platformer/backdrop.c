/* The sky, the hills behind the level, and what drifts in the air. The hills are grey pictures that each look tints. */
#include "view.h"

#include "keel/hash.h"

#include <math.h>

enum { SKY_STRIPES = 12, MOTES = 28, DEPTH_BANDS = 9, DEPTH_BAND_HEIGHT = 8 };

const platformer_look platformer_look_table[] = {
    {.sky = {KEEL_RGB(0x4FA4E8), KEEL_RGB(0xA5DDF0), KEEL_RGB(0xFFF0C4)},
     .sun = KEEL_RGB(0xFFFBE0),
     .cloud = KEEL_WHITE,
     .sun_position = {310, 52},
     .layers = {{"art/peaks", KEEL_RGB(0xB8E4FF), 52},
                {"art/hills", KEEL_RGB(0xA0E6C8), 104},
                {"art/woods", KEEL_RGB(0x6CC49C), 116}},
     .mote = KEEL_RGB(0xFFFBE0),
     .wind = {-14, 5},
     .dust = KEEL_RGB(0xFFF3D0),
     .glow = 0.5f},
    {.sky = {KEEL_RGB(0x4B3A8C), KEEL_RGB(0xE86F86), KEEL_RGB(0xFFD27E)},
     .sun = KEEL_RGB(0xFFF2B8),
     .cloud = KEEL_RGB(0xFFB9A0),
     .sun_position = {120, 104},
     .stars = 12,
     .layers = {{"art/peaks", KEEL_RGB(0xE88C8E), 92},
                {"art/arches", KEEL_RGB(0xB4618A), 100},
                {"art/woods", KEEL_RGB(0x6F4278), 140}},
     .mote = KEEL_RGB(0xFFC46A),
     .wind = {-26, 14},
     .dust = KEEL_RGB(0xFFDDB8),
     .glow = 0.8f,
     .tune = 1},
    {.sky = {KEEL_RGB(0x101A38), KEEL_RGB(0x1B4A66), KEEL_RGB(0x142C4C)},
     .layers = {{"art/pillars", KEEL_RGB(0x1B3E5E), -10},
                {"art/pillars", KEEL_RGB(0x172E50), -30},
                {"art/peaks", KEEL_RGB(0x141F40), 150}},
     .mote = KEEL_RGB(0x7CF5DC),
     .wind = {3, -7},
     .dust = KEEL_RGB(0xA8C8E8),
     .glow = 1.3f,
     .tune = 2},
    {.sky = {KEEL_RGB(0x0E0F2E), KEEL_RGB(0x2A2F6E), KEEL_RGB(0x6A62A8)},
     .sun = KEEL_RGB(0xEEF2FF),
     .cloud = KEEL_RGB(0x565A9C),
     .sun_position = {318, 46},
     .stars = 70,
     .layers = {{"art/peaks", KEEL_RGB(0x8088CC), 66},
                {"art/hills", KEEL_RGB(0x4A5096), 122},
                {"art/pines", KEEL_RGB(0x2C3268), 128}},
     .mote = KEEL_WHITE,
     .wind = {-38, 30},
     .dust = KEEL_WHITE,
     .glow = 1.2f,
     .tune = 3},
    {.sky = {KEEL_RGB(0x7FC4C9), KEEL_RGB(0xFBE7A6), KEEL_RGB(0xFFC98A)},
     .sun = KEEL_RGB(0xFFFDF0),
     .cloud = KEEL_RGB(0xFFF1D6),
     .sun_position = {84, 70},
     .layers = {{"art/hills", KEEL_RGB(0xF2D9A0), 78},
                {"art/woods", KEEL_RGB(0xF7B9B0), 96},
                {"art/woods", KEEL_RGB(0xC98496), 128}},
     .mote = KEEL_RGB(0xFFD0E0),
     .wind = {-30, 16},
     .dust = KEEL_RGB(0xFFF3D0),
     .glow = 0.6f},
    {.sky = {KEEL_RGB(0x16284F), KEEL_RGB(0x2F7590), KEEL_RGB(0xB5D8B0)},
     .sun = KEEL_RGB(0xF2FAE4),
     .cloud = KEEL_RGB(0x4C86A0),
     .sun_position = {300, 84},
     .stars = 36,
     .layers = {{"art/peaks", KEEL_RGB(0x62A2AC), 100},
                {"art/arches", KEEL_RGB(0x3A6A86), 112},
                {"art/pines", KEEL_RGB(0x24405E), 146}},
     .mote = KEEL_RGB(0xE4F7A0),
     .wind = {10, -9},
     .dust = KEEL_RGB(0xFFDDB8),
     .glow = 1,
     .tune = 1},
};

static keel_color sky_at(const platformer_look *look, int32_t stripe)
{
    float down = keel_min((float)stripe / (SKY_STRIPES - 3), 1) * (SKY_BANDS - 1);
    int32_t band = keel_min_int((int32_t)down, SKY_BANDS - 2);
    return keel_color_lerp(look->sky[band], look->sky[band + 1], down - (float)band);
}

/* Stripes of colour, each dithered into the next. */
static void draw_sky(keel_canvas *canvas, const platformer_look *look, float seconds)
{
    int32_t height = PLATFORMER_HEIGHT / SKY_STRIPES;
    for (int32_t stripe = 0; stripe < SKY_STRIPES; stripe++) {
        keel_region rect = {0, stripe * height, PLATFORMER_WIDTH, height};
        keel_canvas_fill_rect(canvas, rect, sky_at(look, stripe));
        rect.height = 4;
        keel_canvas_fill_pattern(canvas, rect, keel_pattern_bayer(32), sky_at(look, keel_max_int(stripe - 1, 0)),
                                 sky_at(look, stripe));
    }
    for (int32_t i = 0; i < look->stars; i++) {
        uint32_t hash = keel_hash_cell(1, i, 0);
        float twinkle = 0.65f + 0.35f * keel_sin(seconds * 1.5f + (float)i);
        keel_canvas_set_pixel(canvas, (int32_t)(hash % PLATFORMER_WIDTH),
                              (int32_t)((hash >> 12) % (uint32_t)(50 + look->stars)),
                              keel_color_fade(KEEL_WHITE, twinkle));
    }
    for (int32_t halo = 2; look->sun && halo >= 0; halo--) {
        keel_canvas_fill_circle(canvas, look->sun_position, (float)(17 + halo * halo * 5 + halo * 3),
                                keel_color_fade(look->sun, halo ? 0.13f : 1));
    }
}

/* Side by side across the screen. Returns the row below them. */
static int32_t draw_strip(keel_canvas *canvas, keel_sprite sprite, float scroll, float top)
{
    sprite.pivot = (keel_vec2){0, 0};
    sprite.position = (keel_vec2){-floorf(keel_wrap(scroll, (float)sprite.part.width)), floorf(top)};
    for (; sprite.position.x < PLATFORMER_WIDTH; sprite.position.x += (float)sprite.part.width) {
        keel_sprite_draw(canvas, NULL, &sprite);
    }
    return (int32_t)sprite.position.y + sprite.part.height;
}

void platformer_draw_horizon(keel_canvas *canvas, const platformer_art *art, keel_vec2 scroll, float seconds)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    if (mono) {
        keel_canvas_clear(canvas, KEEL_WHITE);
    } else {
        draw_sky(canvas, art->look, seconds);
    }
    if (art->look->cloud && !mono) {
        keel_sprite clouds = keel_sprite_of_image(art->clouds);
        clouds.tint = art->look->cloud;
        draw_strip(canvas, clouds, scroll.x * 0.04f + seconds * 3, 14 + scroll.y * 8);
    }
    /* In 1-bit one faint layer is all that the eye can tell from the level. */
    for (int32_t i = 0; i < (mono ? 1 : BACKDROP_LAYERS); i++) {
        const platformer_backdrop *layer = &art->look->layers[i];
        keel_sprite hills = keel_sprite_of_image(art->layers[i]);
        keel_color color = mono ? KEEL_RGB(0xF0F0F0) : layer->tint;
        float depth = (float)(1 << i);
        *(mono ? &hills.flash : &hills.tint) = color;
        int32_t below = draw_strip(canvas, hills, scroll.x * 0.09f * depth + 150 * (float)i,
                                   (float)layer->top + scroll.y * 12 * depth);
        /* Each picture ends in one grey, 0xD0. */
        color = mono ? color : keel_color_lerp(KEEL_BLACK, color, 0xD0 / 255.0f);
        keel_canvas_fill_rect(canvas, (keel_region){0, below, PLATFORMER_WIDTH, PLATFORMER_HEIGHT - below}, color);
    }
}

void platformer_draw_backdrop(const platformer_painter *painter)
{
    keel_vec2 corner = keel_camera_to_world(&painter->camera, (keel_vec2){0, 0});
    keel_rect bounds = painter->level->bounds;
    float raised =
        (bounds.max.y - PLATFORMER_HEIGHT - corner.y) / keel_max(bounds.max.y - bounds.min.y, PLATFORMER_HEIGHT);
    platformer_draw_horizon(painter->canvas, painter->level->art, (keel_vec2){corner.x, raised}, painter->seconds);
}

/* Darkness gathers below the middle of the screen, so that a pit is not taken for ground. */
void platformer_draw_depths(const platformer_painter *painter)
{
    for (int32_t band = 1; band <= DEPTH_BANDS && !painter->mono; band++) {
        keel_region rect = {0, PLATFORMER_HEIGHT - (DEPTH_BANDS + 1 - band) * DEPTH_BAND_HEIGHT, PLATFORMER_WIDTH,
                            DEPTH_BAND_HEIGHT};
        keel_canvas_fill_rect(painter->canvas, rect, keel_color_fade(PLATFORMER_INK, 0.07f * (float)band));
    }
}

void platformer_draw_motes(const platformer_painter *painter)
{
    const platformer_look *look = painter->level->art->look;
    for (int32_t i = 0; i < MOTES && !painter->mono; i++) {
        uint32_t hash = keel_hash_cell(2, i, 0);
        float nearness = 0.6f + (float)(i % 4) * 0.25f;
        keel_vec2 drift = keel_vec2_sub(keel_vec2_scale(look->wind, painter->seconds), painter->camera.position);
        float x = keel_wrap((float)(hash & 511) + drift.x * nearness + 8 * keel_sin(painter->seconds + (float)i),
                            PLATFORMER_WIDTH);
        float y = keel_wrap((float)(hash >> 9 & 255) + drift.y * nearness, PLATFORMER_HEIGHT);
        int32_t size = nearness > 1.2f ? 2 : 1;
        keel_canvas_fill_rect(painter->canvas, (keel_region){(int32_t)x, (int32_t)y, size, size},
                              keel_color_fade(look->mote, 0.7f));
    }
}
