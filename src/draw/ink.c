#include "draw/ink.h"

#include "base/simd.h"
#include "draw/blend_avx2.h"

keel_ink keel_ink_make(const keel_canvas *canvas, keel_color color)
{
    keel_ink ink = {.color = color};
    uint32_t alpha = color >> 24;
    if (canvas->format == KEEL_CANVAS_MONO) {
        ink.white = *keel_door_white(alpha, keel_brightness(color));
    } else if (alpha > 0) {
        alpha = 255;
    }
    uint64_t door, holes;
    memcpy(&door, keel_door_opening(alpha), sizeof door);
    memcpy(&holes, &canvas->holes, sizeof holes);
    door &= ~holes;
    memcpy(&ink.cover, &door, sizeof door);
    return ink;
}

static void color_span(const keel_canvas *canvas, keel_color *pixels, int32_t count, keel_color color)
{
#if KEEL_HAS_AVX2
    if (canvas->simd && count >= 8) {
        keel_fill_avx2(pixels, count, color);
        return;
    }
#else
    (void)canvas;
#endif
    keel_blend_run(pixels, count, color);
}

/* A pattern repeats every eight pixels, so each of its set bits is one stride along the row. */
static void patterned_span(keel_color *row, int32_t left, int32_t right, keel_color color, uint32_t cover)
{
    for (int32_t first = left; first < keel_min_int(left + 8, right); first++) {
        for (int32_t x = first; cover & 0x80u >> (first & 7) && x < right; x += 8) {
            row[x] = keel_blend(row[x], color);
        }
    }
}

void keel_ink_span(const keel_canvas *canvas, const keel_ink *ink, int32_t y, int32_t left, int32_t right)
{
    left = keel_max_int(left, canvas->clip.x);
    right = keel_min_int(right, keel_clip_right(canvas));
    uint32_t cover = ink->cover.rows[y & 7];
    if (left >= right || cover == 0) {
        return;
    }
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_mono_span(keel_canvas_row(canvas, y), left, right, ink->white.rows[y & 7], cover);
    } else if (cover == 0xFF) {
        color_span(canvas, keel_canvas_color_row(canvas, y) + left, right - left, ink->color);
    } else {
        patterned_span(keel_canvas_color_row(canvas, y), left, right, ink->color, cover);
    }
}

void keel_ink_bits(const keel_canvas *canvas, const keel_ink *ink, int32_t x, int32_t y, uint32_t bits)
{
    if (x <= canvas->clip.x - 32 || x >= keel_clip_right(canvas)) {
        return;
    }
    if (x < canvas->clip.x) {
        bits <<= canvas->clip.x - x;
        x = canvas->clip.x;
    }
    if (keel_clip_right(canvas) - x < 32) {
        bits &= ~(0xFFFFFFFFu >> (keel_clip_right(canvas) - x));
    }
    if (canvas->format == KEEL_CANVAS_MONO) {
        uint8_t *byte = keel_canvas_row(canvas, y) + (x >> 3);
        uint32_t white = ink->white.rows[y & 7];
        uint32_t cover = ink->cover.rows[y & 7];
        keel_merge_byte(byte, white, cover & bits >> (24 + (x & 7)));
        for (bits <<= 8 - (x & 7); bits; bits <<= 8) {
            keel_merge_byte(++byte, white, cover & bits >> 24);
        }
        return;
    }
    for (; bits; bits <<= 1, x++) {
        if (bits >> 31) {
            keel_ink_pixel(canvas, ink, x, y);
        }
    }
}

void keel_ink_rect(const keel_canvas *canvas, const keel_ink *ink, keel_region rect)
{
    rect = keel_region_intersect(rect, canvas->clip);
    if (keel_ink_is_solid_mono(canvas, ink) && rect.width > 0) {
        for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
            keel_mono_span(keel_canvas_row(canvas, y), rect.x, rect.x + rect.width, ink->white.rows[y & 7], 0xFF);
        }
        return;
    }
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        keel_ink_span(canvas, ink, y, rect.x, rect.x + rect.width);
    }
}
