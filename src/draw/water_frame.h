/* One frame of water in the screen's own terms, and the kernels that draw it.
 *
 * Both kernels rest on two ideas. First, sin(a + b) = sin a cos b + cos a sin b splits each wave into factors that
 * belong to a column and factors that belong to a row, so that a height is a few small integer multiplies. Second,
 * where the surface curves gently enough, only every second or fourth row is worked out, and the rest are averages. */
#ifndef KEEL_DRAW_WATER_FRAME_H
#define KEEL_DRAW_WATER_FRAME_H

#include "base/simd.h"
#include "keel/water_draw.h"

/* The order in which keel_bayer turns pixels white, one ROW(...) for each row. */
#define KEEL_BAYER_RANKS(ROW)                                                                                          \
    ROW(0, 32, 8, 40, 2, 34, 10, 42)                                                                                   \
    ROW(48, 16, 56, 24, 50, 18, 58, 26)                                                                                \
    ROW(12, 44, 4, 36, 14, 46, 6, 38)                                                                                  \
    ROW(60, 28, 52, 20, 62, 30, 54, 22)                                                                                \
    ROW(3, 35, 11, 43, 1, 33, 9, 41)                                                                                   \
    ROW(51, 19, 59, 27, 49, 17, 57, 25)                                                                                \
    ROW(15, 47, 7, 39, 13, 45, 5, 37)                                                                                  \
    ROW(63, 31, 55, 23, 61, 29, 53, 21)

enum { KEEL_WATER_LEVELS = 64, KEEL_WATER_FOAM_INDEX = KEEL_WATER_MAX_COLORS };

typedef struct keel_screen_wave {
    uint32_t phase;          /* at the centre of pixel (0, 0) */
    uint32_t step_x, step_y; /* from one pixel to the next */
    float share;             /* of the peak */
} keel_screen_wave;

/* How a shade, from 0 to 255, becomes a colour. The tables repeat across the canvas. */
typedef struct keel_water_colors {
    keel_color palette[KEEL_WATER_MAX_COLORS + 1];
    uint32_t last_index;
    uint8_t rounding[8][8];   /* the colour's index is (shade * last_index + rounding) / 256 */
    uint8_t foam_above[8][8]; /* unless the shade is above this */
} keel_water_colors;

typedef struct keel_water_frame {
    keel_screen_wave waves[KEEL_WATER_MAX_WAVES]; /* those past the count are zero */
    int32_t wave_count;
    float trough, crest; /* in levels */
    int32_t spacing;     /* pixels between exact heights: 1, 2 or 4 */
    keel_water_colors colors;
} keel_water_frame;

/* A pixel's level is `rest` plus `swing` times the sum of each wave's share times its sine. */
typedef struct keel_water_range {
    float rest, swing;
} keel_water_range;

/* The frame's range, kept `margin` levels from either end so that a kernel's rounding cannot overflow. */
static inline keel_water_range keel_water_range_within(const keel_water_frame *frame, float margin)
{
    float trough = keel_clamp(frame->trough, margin, KEEL_WATER_LEVELS - margin);
    float crest = keel_clamp(frame->crest, margin, KEEL_WATER_LEVELS - margin);
    return (keel_water_range){(trough + crest) / 2, (crest - trough) / 2};
}

/* Leaves the waves out if `water` is NULL, and the colours unset unless the canvas has colour. */
void keel_water_frame_init(keel_water_frame *frame, const keel_canvas *canvas, const keel_camera *camera,
                           const keel_water *water, const keel_water_style *style);

void keel_water_draw_portable(const keel_canvas *canvas, const keel_water_frame *frame);
#if KEEL_HAS_AVX2
void keel_water_draw_avx2(const keel_canvas *canvas, const keel_water_frame *frame);
#endif

#endif
