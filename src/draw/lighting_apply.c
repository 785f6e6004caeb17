/* Lays the light map on a canvas. */
#include "draw/lighting_private.h"

#include "draw/ink.h"

#define EVERY_BYTE 0x01010101u

enum { SHADES = KEEL_LIGHT_MOST / 4 + 1, BATCH = 64 };

/* For each four levels, four rows of the Bayer pattern, the top one in the lowest byte. */
static void tabulate(uint32_t shades[SHADES], int32_t first_row)
{
    for (int32_t shade = 0; shade < SHADES; shade++) {
        const uint8_t *rows = &keel_bayer[keel_min_int(shade, 64)].rows[first_row];
        shades[shade] = (uint32_t)rows[0] | (uint32_t)rows[1] << 8 | (uint32_t)rows[2] << 16 | (uint32_t)rows[3] << 24;
    }
}

/* The 8x4 pixels that two samples let through. */
static inline uint32_t block_of(const uint16_t *pair, const uint32_t *shades)
{
    return (shades[pair[0] / 4] & 0xF0 * EVERY_BYTE) | (shades[pair[1] / 4] & 0x0F * EVERY_BYTE);
}

/* Fills `masks` with the blocks that `count` bytes of the canvas lie under, a byte of each of four rows to a word. */
static void make_masks(uint32_t *masks, int32_t count, const uint16_t *pair, const uint32_t *shades, uint32_t shift)
{
    uint32_t from_left = (0xFFu << shift & 0xFF) * EVERY_BYTE, left = block_of(pair, shades);
    for (int32_t i = 0; i < count; i++) {
        pair += 2;
        uint32_t right = block_of(pair, shades);
        masks[i] = (left << shift & from_left) | (right >> (8 - shift) & ~from_left);
        left = right;
    }
}

static void mask_line(uint8_t *bytes, const uint32_t *masks, int32_t count, uint32_t lane)
{
    for (int32_t i = 0; i < count; i++) {
        bytes[i] &= (uint8_t)(masks[i] >> 8 * lane);
    }
}

static void mask_four_lines(uint8_t *bytes, ptrdiff_t stride, const uint32_t *masks, int32_t count)
{
    for (uint8_t *lower = bytes + 2 * stride, *end = bytes + count; bytes < end; bytes++, lower++) {
        uint32_t mask = *masks++;
        bytes[0] &= (uint8_t)mask;
        bytes[stride] &= (uint8_t)(mask >> 8);
        lower[0] &= (uint8_t)(mask >> 16);
        lower[stride] &= (uint8_t)(mask >> 24);
    }
}

/* One row of samples is four of pixels. */
static void dither_band(const keel_lighting *lighting, const keel_canvas *canvas, int32_t row, const uint32_t *shades,
                        uint32_t masks[BATCH])
{
    int32_t top = row * KEEL_LIGHT_STEP - lighting->inset.y, right = keel_clip_right(canvas) - 1;
    int32_t first_y = keel_max_int(top, canvas->clip.y);
    int32_t end_y = keel_min_int(top + KEEL_LIGHT_STEP, keel_clip_bottom(canvas));
    for (int32_t x = canvas->clip.x / 8; x <= right / 8; x += BATCH) {
        int32_t count = keel_min_int(right / 8 + 1 - x, BATCH);
        make_masks(masks, count, keel_lighting_row(lighting, row) + (ptrdiff_t)2 * (x + 1), shades,
                   (uint32_t)lighting->inset.x % 8);
        masks[0] |= x == canvas->clip.x / 8 ? (0xFF00u >> canvas->clip.x % 8 & 0xFF) * EVERY_BYTE : 0;
        masks[count - 1] |= x + count > right / 8 ? (0x7Fu >> right % 8) * EVERY_BYTE : 0;
        if (end_y - first_y == KEEL_LIGHT_STEP) {
            mask_four_lines(keel_canvas_row(canvas, top) + x, canvas->stride, masks, count);
            continue;
        }
        for (int32_t y = first_y; y < end_y; y++) {
            mask_line(keel_canvas_row(canvas, y) + x, masks, count, (uint32_t)(y - top));
        }
    }
}

/* Even rows of samples take the pattern's upper half, and odd ones its lower. */
static void dither(const keel_lighting *lighting, const keel_canvas *canvas)
{
    int32_t first_row = (canvas->clip.y + lighting->inset.y) / KEEL_LIGHT_STEP;
    int32_t last_row = (keel_clip_bottom(canvas) - 1 + lighting->inset.y) / KEEL_LIGHT_STEP;
    uint32_t shades[SHADES], masks[BATCH] = {0};
    for (int32_t start = first_row; start <= first_row + 1; start++) {
        tabulate(shades, start % 2 * KEEL_LIGHT_STEP);
        for (int32_t row = start; row <= last_row; row += 2) {
            dither_band(lighting, canvas, row, shades, masks);
        }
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
static void multiply_span(const keel_lighting *lighting, const keel_canvas *canvas, int32_t y, int32_t x, int32_t count)
{
    if (count == 0) {
        return;
    }
    int32_t down = y + lighting->inset.y - KEEL_LIGHT_STEP / 2;
    int32_t across = x + lighting->inset.x - KEEL_LIGHT_STEP / 2;
    const uint16_t *above = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP);
    const uint16_t *below = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP + 1);
    uint32_t lower = 2 * ((uint32_t)down % KEEL_LIGHT_STEP) + 1, skipped = (uint32_t)across % KEEL_LIGHT_STEP;
    int32_t at = across / KEEL_LIGHT_STEP * 3;
    uint64_t left = pack(above + at) * (8 - lower) + pack(below + at) * lower;
    keel_color *pixel = keel_canvas_color_row(canvas, y) + x;
    for (int32_t remaining = count; remaining > 0; skipped = 0) {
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

static void multiply_row(const keel_lighting *lighting, const keel_canvas *canvas, int32_t y)
{
    int32_t x = canvas->clip.x;
#if KEEL_HAS_AVX2
    int32_t lead = (KEEL_LIGHT_STEP / 2 - x - lighting->inset.x) & (KEEL_LIGHT_STEP - 1);
    int32_t steps = (canvas->clip.width - lead) / KEEL_LIGHT_STEP;
    if (canvas->simd && steps > 0) {
        multiply_span(lighting, canvas, y, x, lead);
        keel_lighting_multiply_avx2(lighting, canvas, y, x + lead, steps);
        x += lead + steps * KEEL_LIGHT_STEP;
    }
#endif
    multiply_span(lighting, canvas, y, x, keel_clip_right(canvas) - x);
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
        dither(lighting, canvas);
    } else {
        for (int32_t y = top; y < bottom; y++) {
            multiply_row(lighting, canvas, y);
        }
    }
    return KEEL_OK;
}
