/* For kernels that fill the clip in strips of a fixed width. A strip starts on a multiple of eight pixels, so only
 * those at the clip's edges need care. */
#ifndef KEEL_DRAW_STRIP_H
#define KEEL_DRAW_STRIP_H

#include "base/inline.h"
#include "keel/canvas.h"

/* A kernel is written once and SPECIALIZED for each constant that it is called with, its short loops UNROLLED.
 * KEEL_SETTLE emits nothing, but makes the compiler finish a value there and then. Without it gcc reorders an unrolled
 * loop until a Cortex-M7 runs out of registers, and takes half as many instructions again. */
#ifdef __GNUC__
#define KEEL_UNROLLED _Pragma("GCC unroll 16")
#define KEEL_SETTLE(value) __asm__ volatile("" : "+r"(value))
#else
#define KEEL_UNROLLED
#define KEEL_SETTLE(value) (void)(value)
#endif

static inline int32_t keel_strip_first(keel_region clip)
{
    return clip.x & ~7;
}

/* Where to draw the strip that is due at `x`. The last one overlaps its neighbour rather than the clip's edge. */
static inline int32_t keel_strip_pull_in(keel_region clip, int32_t x, int32_t width)
{
    return keel_clamp_int(((clip.x + clip.width + 7) & ~7) - width, keel_strip_first(clip), x);
}

static inline bool keel_strip_fits(keel_region clip, int32_t x, int32_t width)
{
    return x >= clip.x && x + width <= clip.x + clip.width;
}

/* Copy the part of one row of a strip that is inside the clip, if any. */
void keel_strip_put_bits(const keel_canvas *canvas, int32_t x, int32_t y, const uint8_t *bits, int32_t width);
void keel_strip_put_colors(const keel_canvas *canvas, int32_t x, int32_t y, const keel_color *colors, int32_t width);

#endif
