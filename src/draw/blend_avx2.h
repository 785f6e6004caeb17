/* keel_blend, eight pixels at a time and with the same results. */
#ifndef KEEL_DRAW_BLEND_AVX2_H
#define KEEL_DRAW_BLEND_AVX2_H

#include "base/simd.h"

#if KEEL_HAS_AVX2

/* Blends `color` over `count` pixels. */
void keel_fill_avx2(keel_color *pixels, int32_t count, keel_color color);

#endif

#endif
