/* Multiplies a row of the colour canvas by the light, the four pixels between two samples at a time. */
#include "draw/lighting_private.h"

#if KEEL_HAS_AVX2

#include "draw/ink.h"

#include <immintrin.h>

/* Reads from the word before a sample's three, since the map's last sample has none after it. */
KEEL_AVX2 static inline __m256i sample_four_times(const uint16_t *levels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(levels - 1)));
}

/* Eight times the light between two rows of samples, in a pixel's order: blue, green, red, and 0 for alpha. */
KEEL_AVX2 static inline __m256i light_between(const uint16_t *above, const uint16_t *below, __m256i lower)
{
    const __m256i as_pixel = _mm256_set1_epi64x((int64_t)0xFFFF030205040706);
    __m256i upper = _mm256_sub_epi16(_mm256_set1_epi16(8), lower);
    return _mm256_shuffle_epi8(_mm256_add_epi16(_mm256_mullo_epi16(sample_four_times(above), upper),
                                                _mm256_mullo_epi16(sample_four_times(below), lower)),
                               as_pixel);
}

KEEL_AVX2 void keel_lighting_multiply_avx2(const keel_lighting *lighting, const keel_canvas *canvas, int32_t y,
                                           int32_t x, int32_t steps)
{
    const __m256i eighths = _mm256_setr_epi16(1, 1, 1, 1, 3, 3, 3, 3, 5, 5, 5, 5, 7, 7, 7, 7);
    const __m256i rest = _mm256_sub_epi16(_mm256_set1_epi16(8), eighths);
    const __m256i keep_alpha = _mm256_set1_epi64x((int64_t)64 * KEEL_LIGHT_FULL << 48);
    int32_t down = y + lighting->inset.y - KEEL_LIGHT_STEP / 2, at = (x + lighting->inset.x) / KEEL_LIGHT_STEP * 3;
    const uint16_t *above = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP) + at;
    const uint16_t *below = keel_lighting_row(lighting, down / KEEL_LIGHT_STEP + 1) + at;
    const __m256i lower = _mm256_set1_epi16((int16_t)(2 * (down % KEEL_LIGHT_STEP) + 1));
    __m256i left = light_between(above, below, lower);
    for (__m128i *pixels = (__m128i *)(keel_canvas_color_row(canvas, y) + x), *end = pixels + steps; pixels < end;
         pixels++) {
        above += 3;
        below += 3;
        __m256i right = light_between(above, below, lower);
        __m256i light = _mm256_add_epi16(_mm256_mullo_epi16(left, rest), _mm256_mullo_epi16(right, eighths));
        __m256i lit = _mm256_mulhi_epu16(_mm256_slli_epi16(_mm256_cvtepu8_epi16(_mm_loadu_si128(pixels)), 2),
                                         _mm256_or_si256(light, keep_alpha));
        _mm_storeu_si128(pixels, _mm_packus_epi16(_mm256_castsi256_si128(lit), _mm256_extracti128_si256(lit, 1)));
        left = right;
    }
}

#endif
