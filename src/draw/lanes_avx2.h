/* Shorthand for the scan converter's vector kernels. */
#ifndef KEEL_DRAW_LANES_AVX2_H
#define KEEL_DRAW_LANES_AVX2_H

#include "draw/painter.h"

#if KEEL_HAS_AVX2

#include <immintrin.h>

#define KERNEL KEEL_AVX2 KEEL_ALWAYS_INLINE

KERNEL __m256 lane_numbers(void)
{
    return _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
}

/* NaN gives `low`. */
KERNEL __m256 clamp(__m256 value, __m256 low, __m256 high)
{
    return _mm256_min_ps(_mm256_max_ps(value, low), high);
}

KERNEL __m256 multiply_add(__m256 a, __m256 b, __m256 c)
{
    return _mm256_add_ps(_mm256_mul_ps(a, b), c);
}

KERNEL __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

KERNEL void store(void *to, __m256i value)
{
    _mm256_storeu_si256(to, value);
}

#endif

#endif
