/* Lays the light map on a canvas. */
#include "draw/lighting_private.h"

#include "draw/ink.h"

#define EVERY_BYTE 0x01010101u

/* Four rows of a level's Bayer pattern, the top one in the lowest byte. */
static uint32_t dither_of(uint32_t level, int32_t first_row)
{
    const uint8_t *rows = &keel_bayer[level < KEEL_LIGHT_FULL ? level / 4 : 64].rows[first_row];
    return (uint32_t)rows[0] | (uint32_t)rows[1] << 8 | (uint32_t)rows[2] << 16 | (uint32_t)rows[3] << 24;
}

/* The 8x4 pixels that two samples let through. */
static uint32_t block_of(const uint16_t *pair, int32_t first_row)
{
    return (dither_of(pair[0], first_row) & 0xF0 * EVERY_BYTE) | (dither_of(pair[1], first_row) & 0x0F * EVERY_BYTE);
}

/* One row of samples is four of pixels, which are masked together, a byte of each to a word. */
static void dither_band(const keel_lighting *lighting, const keel_canvas *canvas, int32_t row)
{
    int32_t top = row * KEEL_LIGHT_STEP - lighting->inset.y, first_row = row % 2 * KEEL_LIGHT_STEP;
    int32_t first_byte = canvas->clip.x / 8, last_byte = (keel_clip_right(canvas) - 1) / 8;
    uint8_t *lines[KEEL_LIGHT_STEP];
    uint32_t clipped_rows = 0;
    for (int32_t i = 0; i < KEEL_LIGHT_STEP; i++) {
        int32_t y = keel_clamp_int(top + i, canvas->clip.y, keel_clip_bottom(canvas) - 1);
        lines[i] = keel_canvas_row(canvas, y);
        clipped_rows |= y == top + i ? 0 : 0xFFu << 8 * i;
    }
    uint32_t shift = (uint32_t)lighting->inset.x % 8, from_left = (0xFFu << shift & 0xFF) * EVERY_BYTE;
    const uint16_t *pair = keel_lighting_row(lighting, row) + (ptrdiff_t)2 * (first_byte + 1);
    uint32_t left = block_of(pair, first_row), spared = (0xFF00u >> canvas->clip.x % 8 & 0xFF) * EVERY_BYTE;
    for (int32_t x = first_byte; x <= last_byte; x++) {
        pair += 2;
        uint32_t right = block_of(pair, first_row);
        if (x == last_byte) {
            spared |= (0x7Fu >> (keel_clip_right(canvas) - 1) % 8) * EVERY_BYTE;
        }
        uint32_t kept = (left << shift & from_left) | (right >> (8 - shift) & ~from_left) | spared | clipped_rows;
        lines[0][x] &= (uint8_t)kept;
        lines[1][x] &= (uint8_t)(kept >> 8);
        lines[2][x] &= (uint8_t)(kept >> 16);
        lines[3][x] &= (uint8_t)(kept >> 24);
        left = right;
        spared = 0;
    }
}

/* Three levels side by side, 20 bits each, so that one multiply or add blends them all. */
static uint64_t pack(const uint16_t *levels)
{
    return (uint64_t)levels[0] << 40 | (uint64_t)levels[1] << 20 | levels[2];
}

/* `light` holds 64 times each level. */
static keel_color multiply(keel_color color, uint64_t light)
{
    uint32_t red = (color >> 16 & 0xFF) * (uint32_t)(light >> 40) >> 14;
    uint32_t green = (color >> 8 & 0xFF) * (uint32_t)(light >> 20 & 0xFFFFF) >> 14;
    uint32_t blue = (color & 0xFF) * (uint32_t)(light & 0xFFFFF) >> 14;
    if ((red | green | blue) > 0xFF) {
        red = red > 0xFF ? 0xFF : red;
        green = green > 0xFF ? 0xFF : green;
        blue = blue > 0xFF ? 0xFF : blue;
    }
    return (color & KEEL_BLACK) | red << 16 | green << 8 | blue;
}

/* A sample lies between the middle two of its four pixels, so a pixel is an odd number of eighths past one. */
static void multiply_row(const keel_lighting *lighting, const keel_canvas *canvas, int32_t y)
{
    int32_t down = y + lighting->inset.y - KEEL_LIGHT_STEP / 2;
    int32_t across = canvas->clip.x + lighting->inset.x - KEEL_LIGHT_STEP / 2;
    const uint16_t *above = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP);
    const uint16_t *below = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP + 1);
    uint32_t lower = 2 * ((uint32_t)down % KEEL_LIGHT_STEP) + 1, skipped = (uint32_t)across % KEEL_LIGHT_STEP;
    int32_t at = across / KEEL_LIGHT_STEP * 3;
    uint64_t left = pack(above + at) * (8 - lower) + pack(below + at) * lower;
    keel_color *pixel = keel_canvas_color_row(canvas, y) + canvas->clip.x;
    for (int32_t remaining = canvas->clip.width; remaining > 0; skipped = 0) {
        at += 3;
        uint64_t right = pack(above + at) * (8 - lower) + pack(below + at) * lower;
        uint64_t eighth = right - left, light = 8 * left + (2 * skipped + 1) * eighth;
        int32_t run = keel_min_int(KEEL_LIGHT_STEP - (int32_t)skipped, remaining);
        for (const keel_color *end = pixel + run; pixel < end; pixel++, light += 2 * eighth) {
            *pixel = multiply(*pixel, light);
        }
        remaining -= run;
        left = right;
    }
}

keel_status keel_lighting_apply(const keel_lighting *lighting, keel_canvas *canvas)
{
    if (canvas->format != lighting->desc.format || canvas->width > lighting->desc.width ||
        canvas->height > lighting->desc.height) {
        return KEEL_INVALID;
    }
    int32_t top = canvas->clip.y, bottom = keel_clip_bottom(canvas);
    if (canvas->clip.width <= 0 || top >= bottom) {
        return KEEL_OK;
    }
    if (canvas->format == KEEL_CANVAS_MONO) {
        int32_t last_row = (bottom - 1 + lighting->inset.y) / KEEL_LIGHT_STEP;
        for (int32_t row = (top + lighting->inset.y) / KEEL_LIGHT_STEP; row <= last_row; row++) {
            dither_band(lighting, canvas, row);
        }
    } else {
        for (int32_t y = top; y < bottom; y++) {
            multiply_row(lighting, canvas, y);
        }
    }
    return KEEL_OK;
}
