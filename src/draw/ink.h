/* A colour made ready for one canvas, and the spans and runs of bits that every shape comes down to. */
#ifndef KEEL_DRAW_INK_H
#define KEEL_DRAW_INK_H

#include "draw/color.h"
#include "draw/strip.h"

#include <math.h>
#include <string.h>

typedef struct keel_ink {
    keel_color color;
    keel_pattern white; /* on the 1-bit canvas */
    keel_pattern cover; /* the pixels that it touches */
} keel_ink;

keel_ink keel_ink_make(const keel_canvas *canvas, keel_color color);

/* Paints row `y` from `left` up to `right`. The row must be within the clip; the ends are clipped here. */
void keel_ink_span(const keel_canvas *canvas, const keel_ink *ink, int32_t y, int32_t left, int32_t right);

/* Paints a pixel for each set bit, the top bit at (x, y). It clips to the sides, but the row must be in the clip. */
void keel_ink_bits(const keel_canvas *canvas, const keel_ink *ink, int32_t x, int32_t y, uint32_t bits);

/* Clips on all sides. */
void keel_ink_rect(const keel_canvas *canvas, const keel_ink *ink, keel_region rect);

/* A share of the pixels, from 0 to 255, in the greys' own order. */
static inline const keel_pattern *keel_screen_door(uint32_t alpha)
{
    return &keel_bayer[keel_bayer_level(alpha)];
}

/* The pixels that a 1-bit canvas paints at this alpha. */
static inline const keel_pattern *keel_door_opening(uint32_t alpha)
{
    return &keel_doors[keel_bayer_level(alpha)];
}

/* Those of them that are white: the first in the door's order or, where it is wide open, a plain grey. */
static inline const keel_pattern *keel_door_white(uint32_t alpha, uint32_t brightness)
{
    return (keel_bayer_level(alpha) == 64 ? keel_bayer : keel_doors) +
           keel_bayer_level(keel_divide_255(brightness * alpha));
}

static inline uint8_t *keel_canvas_row(const keel_canvas *canvas, int32_t y)
{
    return canvas->pixels + (ptrdiff_t)y * canvas->stride;
}

static inline keel_color *keel_canvas_color_row(const keel_canvas *canvas, int32_t y)
{
    return (keel_color *)(void *)keel_canvas_row(canvas, y);
}

static inline int32_t keel_clip_right(const keel_canvas *canvas)
{
    return canvas->clip.x + canvas->clip.width;
}

static inline int32_t keel_clip_bottom(const keel_canvas *canvas)
{
    return canvas->clip.y + canvas->clip.height;
}

static inline bool keel_clip_holds(const keel_canvas *canvas, int32_t x, int32_t y)
{
    return (uint32_t)x - (uint32_t)canvas->clip.x < (uint32_t)canvas->clip.width &&
           (uint32_t)y - (uint32_t)canvas->clip.y < (uint32_t)canvas->clip.height;
}

/* The usual case on the 1-bit canvas, which has loops of its own. */
static inline bool keel_ink_is_solid_mono(const keel_canvas *canvas, const keel_ink *ink)
{
    uint64_t cover;
    memcpy(&cover, &ink->cover, sizeof cover);
    return canvas->format == KEEL_CANVAS_MONO && cover == UINT64_MAX;
}

/* Takes from `value` the bits that `mask` has set. */
static inline void keel_merge_byte(uint8_t *byte, uint32_t value, uint32_t mask)
{
    *byte = (uint8_t)(*byte ^ ((*byte ^ value) & mask));
}

/* Paints a row of the 1-bit canvas from `left` up to `right`, which differ and are within the clip. */
KEEL_SPECIALIZED void keel_mono_span(uint8_t *row, int32_t left, int32_t right, uint32_t white, uint32_t cover)
{
    uint8_t *byte = row + (left >> 3), *last = row + ((right - 1) >> 3);
    uint32_t head = 0xFFu >> (left & 7), tail = 0xFF80u >> ((right - 1) & 7);
    if (byte == last) {
        keel_merge_byte(byte, white, cover & head & tail);
        return;
    }
    keel_merge_byte(byte++, white, cover & head);
    keel_merge_byte(last, white, cover & tail);
    if (cover == 0xFF && last - byte >= 4) {
        uint32_t word = white * 0x01010101u;
        last -= 4;
        memcpy(last, &word, 4); /* it may overlap the word before it */
        for (; byte < last; byte += 4) {
            memcpy(byte, &word, 4);
            KEEL_SETTLE(byte);
        }
        return;
    }
    for (uint32_t word; last - byte >= 4; byte += 4) {
        memcpy(&word, byte, 4);
        word ^= (word ^ white * 0x01010101u) & cover * 0x01010101u;
        memcpy(byte, &word, 4);
        KEEL_SETTLE(byte);
    }
    for (; byte < last; byte++) {
        keel_merge_byte(byte, white, cover);
    }
}

/* The pixel must be within the clip. */
static inline void keel_ink_pixel(const keel_canvas *canvas, const keel_ink *ink, int32_t x, int32_t y)
{
    uint32_t bit = ink->cover.rows[y & 7] & (0x80u >> (x & 7));
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_merge_byte(keel_canvas_row(canvas, y) + (x >> 3), ink->white.rows[y & 7], bit);
    } else if (bit) {
        keel_color *pixel = keel_canvas_color_row(canvas, y) + x;
        *pixel = keel_blend(*pixel, ink->color);
    }
}

/* The first pixel whose centre lies at or past `edge`, which must fit an integer. */
static inline int32_t keel_first_near_pixel(float edge)
{
#ifdef __ARM_FP /* one instruction there, but a call on x86-64 */
    return -(int32_t)floorf(0.5f - edge);
#else
    int32_t whole = (int32_t)(0.5f - edge);
    return ((float)whole > 0.5f - edge) - whole;
#endif
}

/* The same for any `edge`. */
static inline int32_t keel_first_pixel(float edge)
{
    return fabsf(edge) < 0x1p30f ? keel_first_near_pixel(edge) : -keel_floor_to_int(0.5f - edge);
}

static inline keel_rect keel_bounds_of(const keel_vec2 *points, int32_t count)
{
    keel_rect bounds = {points[0], points[0]};
    for (int32_t i = 1; i < count; i++) {
        bounds.min = (keel_vec2){keel_min(bounds.min.x, points[i].x), keel_min(bounds.min.y, points[i].y)};
        bounds.max = (keel_vec2){keel_max(bounds.max.x, points[i].x), keel_max(bounds.max.y, points[i].y)};
    }
    return bounds;
}

#endif
