#include "draw/blend_avx2.h"

#if KEEL_HAS_AVX2

#include "draw/color.h"

#include <immintrin.h>

KEEL_AVX2 static inline __m256i divide_255(__m256i words)
{
    return _mm256_mulhi_epu16(_mm256_add_epi16(words, _mm256_set1_epi16(128)), _mm256_set1_epi16(257));
}

KEEL_AVX2 static inline __m256i low_words(__m256i pixels)
{
    return _mm256_unpacklo_epi8(pixels, _mm256_setzero_si256());
}

KEEL_AVX2 static inline __m256i high_words(__m256i pixels)
{
    return _mm256_unpackhi_epi8(pixels, _mm256_setzero_si256());
}

/* Each byte goes its own byte of `shares`, in 255ths, of the way from `a` to `b`. */
KEEL_AVX2 static inline __m256i mix(__m256i a, __m256i b, __m256i shares)
{
    __m256i rest = _mm256_xor_si256(shares, _mm256_set1_epi8(-1));
    __m256i low = _mm256_add_epi16(_mm256_mullo_epi16(low_words(a), low_words(rest)),
                                   _mm256_mullo_epi16(low_words(b), low_words(shares)));
    __m256i high = _mm256_add_epi16(_mm256_mullo_epi16(high_words(a), high_words(rest)),
                                    _mm256_mullo_epi16(high_words(b), high_words(shares)));
    return _mm256_packus_epi16(divide_255(low), divide_255(high));
}

KEEL_AVX2 static inline __m256i blend_one_by_one(__m256i ground, __m256i colors)
{
    keel_color under[8];
    keel_color over[8];
    _mm256_storeu_si256((__m256i *)under, ground);
    _mm256_storeu_si256((__m256i *)over, colors);
    for (int i = 0; i < 8; i++) {
        under[i] = keel_blend(under[i], over[i]);
    }
    return _mm256_loadu_si256((const __m256i *)under);
}

/* Only the lanes set in `wanted` need come out right. */
KEEL_AVX2 static inline __m256i blend(__m256i ground, __m256i colors, __m256i wanted)
{
    const __m256i opaque = _mm256_set1_epi32((int)KEEL_BLACK);
    if (!_mm256_testc_si256(ground, _mm256_and_si256(opaque, wanted))) {
        return blend_one_by_one(ground, colors);
    }
    const __m256i alphas = _mm256_broadcastsi128_si256(_mm_set_epi32(0x0F0F0F0F, 0x0B0B0B0B, 0x07070707, 0x03030303));
    return mix(ground, _mm256_or_si256(colors, opaque), _mm256_shuffle_epi8(colors, alphas));
}

KEEL_AVX2 static inline __m256i first_lanes(int32_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

KEEL_AVX2 void keel_fill_avx2(keel_color *pixels, int32_t count, keel_color color)
{
    __m256i colors = _mm256_set1_epi32((int)color);
    bool opaque = color >= KEEL_BLACK;
    for (; count >= 8; count -= 8, pixels += 8) {
        __m256i *at = (__m256i *)pixels;
        _mm256_storeu_si256(at, opaque ? colors : blend(_mm256_loadu_si256(at), colors, first_lanes(8)));
    }
    if (count > 0) {
        __m256i lanes = first_lanes(count);
        colors = opaque ? colors : blend(_mm256_maskload_epi32((const int *)pixels, lanes), colors, lanes);
        _mm256_maskstore_epi32((int *)pixels, lanes, colors);
    }
}

#endif
