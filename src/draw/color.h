/* Arithmetic on pixels, shared by everything that draws. */
#ifndef KEEL_DRAW_COLOR_H
#define KEEL_DRAW_COLOR_H

#include "keel/canvas.h"

/* Row y of the Bayer pattern with `level` bits set is keel_bayer[level].rows[y & 7]. */
extern const keel_pattern keel_bayer[65];

/* The same for alpha, in another even order: one that takes its share of the white pixels of every Bayer pattern and
 * of the black. In Bayer's own order, translucent white would land on the pixels of a grey that are white already. */
extern const keel_pattern keel_doors[65];

/* A brightness or alpha from 0 to 255 as an index into keel_bayer. */
static inline uint32_t keel_bayer_level(uint32_t value)
{
    return (value * 65) >> 8;
}

/* Rounds to nearest, for values up to 255 * 255. */
static inline uint32_t keel_divide_255(uint32_t value)
{
    return (value + 128 + ((value + 128) >> 8)) >> 8;
}

static inline uint32_t keel_brightness(keel_color color)
{
    return (77 * (color >> 16 & 0xFF) + 150 * (color >> 8 & 0xFF) + 29 * (color & 0xFF) + 128) >> 8;
}

/* `share` 255ths of the way from `a` to `b` in every channel, two channels to a multiply. */
static inline keel_color keel_mix(keel_color a, keel_color b, uint32_t share)
{
    uint32_t even = (b & 0xFF00FF) * share + (a & 0xFF00FF) * (255 - share) + 0x800080;
    uint32_t odd = (b >> 8 & 0xFF00FF) * share + (a >> 8 & 0xFF00FF) * (255 - share) + 0x800080;
    return ((even + (even >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) | ((odd + (odd >> 8 & 0xFF00FF)) & 0xFF00FF00);
}

static inline keel_color keel_modulate(keel_color color, keel_color tint)
{
    return keel_divide_255((color >> 24) * (tint >> 24)) << 24 |
           keel_divide_255((color >> 16 & 0xFF) * (tint >> 16 & 0xFF)) << 16 |
           keel_divide_255((color >> 8 & 0xFF) * (tint >> 8 & 0xFF)) << 8 |
           keel_divide_255((color & 0xFF) * (tint & 0xFF));
}

/* The general case of keel_blend. `color` must not be wholly transparent. */
keel_color keel_blend_translucent(keel_color ground, keel_color color);

/* `color` over `ground`, neither premultiplied. */
static inline keel_color keel_blend(keel_color ground, keel_color color)
{
    if (color >= KEEL_BLACK) {
        return color;
    }
    if (ground >= KEEL_BLACK) {
        return keel_mix(ground, color | KEEL_BLACK, color >> 24);
    }
    return color >> 24 ? keel_blend_translucent(ground, color) : ground;
}

/* keel_blend of one colour over a run of pixels. Neighbours are often alike, and then share one blend. */
static inline void keel_blend_run(keel_color *pixels, int32_t count, keel_color color)
{
    keel_color *end = pixels + count;
    if (color >= KEEL_BLACK) {
        for (; end - pixels >= 4; pixels += 4) {
            pixels[0] = pixels[1] = pixels[2] = pixels[3] = color;
        }
        for (; pixels < end; pixels++) {
            *pixels = color;
        }
    }
    while (pixels < end) {
        keel_color ground = *pixels, blended = keel_blend(ground, color);
        do {
            *pixels++ = blended;
        } while (pixels < end && *pixels == ground);
    }
}

#endif
