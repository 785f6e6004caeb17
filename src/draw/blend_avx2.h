/* keel_blend, eight pixels at a time and with the same results. */
#ifndef KEEL_DRAW_BLEND_AVX2_H
#define KEEL_DRAW_BLEND_AVX2_H

#include "base/simd.h"
#include "draw/blit.h"

#if KEEL_HAS_AVX2

/* Blends `color` over `count` pixels, 8 or more. */
void keel_fill_avx2(keel_color *pixels, int32_t count, keel_color color);

/* Blends 8x8 colours, given row after row, over the pixels. */
void keel_blend_block_avx2(uint8_t *pixels, int32_t stride, const keel_color colors[64]);

/* Twins of keel_blit_straight_color and keel_blit_warped_color, for an image that has colours. */
void keel_blit_straight_avx2(const keel_canvas *canvas, const keel_blit *blit, keel_region box, keel_cell from);
void keel_blit_warped_avx2(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp);

#endif

#endif
