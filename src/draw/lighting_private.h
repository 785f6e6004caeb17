/* The light map, which lighting.c fills and lighting_apply.c lays on a canvas. */
#ifndef KEEL_DRAW_LIGHTING_PRIVATE_H
#define KEEL_DRAW_LIGHTING_PRIVATE_H

#include "base/simd.h"
#include "keel/lighting.h"

enum {
    KEEL_LIGHT_STEP = 4,   /* pixels between samples */
    KEEL_LIGHT_FULL = 256, /* the level that leaves a pixel as it is */
    KEEL_LIGHT_MOST = 2 * KEEL_LIGHT_FULL,
    KEEL_LIGHT_REACH = KEEL_LIGHT_MAX_RADIUS / KEEL_LIGHT_STEP + 2
};

/* Samples are fixed in the world, not on the screen, so shadows and dither do not crawl as the camera moves. */
struct keel_lighting {
    keel_lighting_desc desc;
    int32_t columns, rows, channels;
    float zoom;
    keel_cell first; /* sample (0, 0), counted from the world's origin; both are even, to keep the dither's phase */
    keel_cell inset; /* pixels from that sample's corner to the canvas's: from 8 to 15 */

    /* One row of a light's quadrant, from the light outwards. */
    int32_t seen[KEEL_LIGHT_REACH];
    int32_t tile_columns[KEEL_LIGHT_REACH];
    uint8_t solid[KEEL_LIGHT_REACH];

    uint16_t levels[]; /* row by row: brightness, or red, green and blue */
};

static inline const uint16_t *keel_lighting_row(const keel_lighting *lighting, int32_t row)
{
    return &lighting->levels[(ptrdiff_t)row * lighting->columns * lighting->channels];
}

#if KEEL_HAS_AVX2
/* Lights `steps` times four pixels of row `y`, as the portable code would. `x` is the first pixel past a sample. */
void keel_lighting_multiply_avx2(const keel_lighting *lighting, const keel_canvas *canvas, int32_t y, int32_t x,
                                 int32_t steps);
#endif

#endif
