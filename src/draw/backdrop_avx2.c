#include "draw/backdrop_layout.h"

#if KEEL_HAS_AVX2

#include "draw/color.h"
#include "draw/strip.h"

#include <immintrin.h>

enum { BLOCK = KEEL_BACKDROP_BLOCK, HALF_BLOCK_PIXELS = 32 };

/* How far along one of the strip's axes each pixel of half a block lies from the block's corner. */
typedef struct axis_offsets {
    __m256i wholes;     /* a byte a pixel, in the order of the canvas's bits */
    __m256i carries[2]; /* the largest fraction at the corner that does not add one more, less 0x8000 */
} axis_offsets;

KEEL_AVX2 static axis_offsets plan_axis(uint32_t first, uint32_t right, uint32_t below)
{
    uint8_t wholes[HALF_BLOCK_PIXELS];
    uint16_t carries[2][HALF_BLOCK_PIXELS / 2];
    for (uint32_t y = 0; y < BLOCK / 2; y++) {
        for (uint32_t bit = 0; bit < BLOCK; bit++) {
            uint32_t offset = first + (BLOCK - 1 - bit) * right + y * below;
            wholes[y * BLOCK + bit] = (uint8_t)(offset >> 16);
            carries[y & 1][y / 2 * BLOCK + bit] = (uint16_t)(offset ^ 0x7FFF); /* packing interleaves the rows */
        }
    }
    return (axis_offsets){
        _mm256_loadu_si256((const __m256i *)wholes),
        {_mm256_loadu_si256((const __m256i *)carries[0]), _mm256_loadu_si256((const __m256i *)carries[1])}};
}

/* Each pixel's texel along one axis, counted from the corner's. */
KEEL_AVX2 static inline __m256i texels_along(const axis_offsets *axis, __m256i fraction)
{
    return _mm256_sub_epi8(axis->wholes, _mm256_packs_epi16(_mm256_cmpgt_epi16(fraction, axis->carries[0]),
                                                            _mm256_cmpgt_epi16(fraction, axis->carries[1])));
}

/* Reads 32 bits from a window of 16x16 texels: a shuffle picks the row, and a mask the column. */
KEEL_AVX2 static inline uint32_t read_window(const uint8_t *runs, int32_t rows, __m256i columns, __m256i window_rows)
{
    const __m256i left_bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i right_bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, -128));
    __m256i left = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)runs));
    __m256i right = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(runs + 8 * rows)));
    left = _mm256_and_si256(_mm256_shuffle_epi8(left, window_rows), _mm256_shuffle_epi8(left_bits, columns));
    right = _mm256_and_si256(_mm256_shuffle_epi8(right, window_rows), _mm256_shuffle_epi8(right_bits, columns));
    /* At most one of the two has a bit, so they are equal only if neither has. */
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(left, right));
}

KEEL_AVX2 KEEL_SPECIALIZED void draw_mono(const keel_backdrop_blocks *restrict blocks, bool layered)
{
    axis_offsets u_axes[2], v_axes[2];
    for (uint32_t half = 0; half < 2; half++) {
        u_axes[half] = plan_axis(blocks->first.u + half * 4 * blocks->below.u, blocks->right.u, blocks->below.u);
        v_axes[half] = plan_axis(blocks->first.v + half * 4 * blocks->below.v, blocks->right.v, blocks->below.v);
    }
    const uint8_t *white_runs = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->white_runs);
    const uint8_t *shown_runs = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->shown_runs);
    int32_t plane_rows = blocks->backdrop->rows;
    ptrdiff_t stride = blocks->stride;
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        uint8_t *block = blocks->pixels + y * BLOCK * stride;
        for (const uint8_t *end = block + blocks->across; block < end; block++, keel_walk_on(&walk)) {
            uint32_t window = (walk.at.u >> 16) * (uint32_t)plane_rows + (walk.at.v >> 16);
            __m256i u_fraction = _mm256_set1_epi16((int16_t)(walk.at.u ^ 0x8000));
            __m256i v_fraction = _mm256_set1_epi16((int16_t)(walk.at.v ^ 0x8000));
            KEEL_UNROLLED
            for (int half = 0; half < 2; half++) {
                __m256i u = texels_along(&u_axes[half], u_fraction), v = texels_along(&v_axes[half], v_fraction);
                uint32_t white = read_window(white_runs + window, plane_rows, u, v);
                uint32_t shown = layered ? read_window(shown_runs + window, plane_rows, u, v) : UINT32_MAX;
                KEEL_UNROLLED
                for (int row = 0; row < 4; row++) {
                    uint8_t *pixels = block + (4 * half + row) * stride;
                    *pixels = (uint8_t)((*pixels & ~shown >> 8 * row) | white >> 8 * row);
                }
            }
        }
    }
}

KEEL_AVX2 void keel_backdrop_draw_mono_avx2(const keel_backdrop_blocks *blocks)
{
    if (blocks->backdrop->layered) {
        draw_mono(blocks, true);
    } else {
        draw_mono(blocks, false);
    }
}

KEEL_AVX2 static inline __m256i along_row(uint32_t first, uint32_t right)
{
    __m256i steps = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int32_t)right));
    return _mm256_add_epi32(steps, _mm256_set1_epi32((int32_t)first));
}

KEEL_AVX2 static inline __m256i gather(const keel_color *plane, __m256i indices)
{
    return _mm256_i32gather_epi32((const int *)plane, indices, 4);
}

KEEL_AVX2 KEEL_SPECIALIZED void put_colors(keel_color *pixels, __m256i colors, bool layered)
{
    if (!layered) {
        _mm256_storeu_si256((__m256i *)pixels, colors);
    } else if (!_mm256_testz_si256(colors, colors)) {
        keel_color over[BLOCK];
        _mm256_storeu_si256((__m256i *)over, colors);
        for (int x = 0; x < BLOCK; x++) {
            pixels[x] = keel_blend(pixels[x], over[x]);
        }
    }
}

KEEL_AVX2 KEEL_SPECIALIZED void draw_color(const keel_backdrop_blocks *restrict blocks, bool layered)
{
    const keel_color *plane = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->colors);
    __m256i first_u = along_row(blocks->first.u, blocks->right.u),
            first_v = along_row(blocks->first.v, blocks->right.v);
    __m256i below_u = _mm256_set1_epi32((int32_t)blocks->below.u),
            below_v = _mm256_set1_epi32((int32_t)blocks->below.v);
    __m256i weights = _mm256_set1_epi32(blocks->backdrop->stride << 16 | 1);
    ptrdiff_t stride = blocks->stride;
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        for (int32_t x = 0; x < blocks->across; x++, keel_walk_on(&walk)) {
            if (layered && keel_backdrop_is_clear(blocks, walk.at)) {
                continue;
            }
            __m256i u = _mm256_add_epi32(first_u, _mm256_set1_epi32((int32_t)walk.at.u));
            __m256i v = _mm256_add_epi32(first_v, _mm256_set1_epi32((int32_t)walk.at.v));
            KEEL_UNROLLED
            for (int32_t row = 0; row < BLOCK; row++) {
                __m256i indices = _mm256_madd_epi16(_mm256_blend_epi16(_mm256_srli_epi32(u, 16), v, 0xAA), weights);
                put_colors((keel_color *)(blocks->pixels + (y * BLOCK + row) * stride) + x * BLOCK,
                           gather(plane, indices), layered);
                u = _mm256_add_epi32(u, below_u);
                v = _mm256_add_epi32(v, below_v);
            }
        }
    }
}

KEEL_AVX2 void keel_backdrop_draw_color_avx2(const keel_backdrop_blocks *blocks)
{
    if (blocks->backdrop->layered) {
        draw_color(blocks, true);
    } else {
        draw_color(blocks, false);
    }
}

#endif
