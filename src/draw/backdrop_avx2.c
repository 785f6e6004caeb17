#include "draw/backdrop_layout.h"

#if KEEL_HAS_AVX2

#include "draw/blend_avx2.h"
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

/* 16x16 texels, as the left and the right byte of each row. */
typedef struct window {
    __m256i left, right;
} window;

KEEL_AVX2 static inline window load_window(const uint8_t *runs, ptrdiff_t plane_rows)
{
    return (window){_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)runs)),
                    _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(runs + 8 * plane_rows)))};
}

/* 32 bits of a window: a shuffle picks each one's row, and a mask its column. */
KEEL_AVX2 static inline uint64_t read_window(window texels, __m256i columns, __m256i rows)
{
    const __m256i left_bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i right_bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, -128));
    __m256i left = _mm256_and_si256(_mm256_shuffle_epi8(texels.left, rows), _mm256_shuffle_epi8(left_bits, columns));
    __m256i right = _mm256_and_si256(_mm256_shuffle_epi8(texels.right, rows), _mm256_shuffle_epi8(right_bits, columns));
    /* At most one of the two has a bit, so they are equal only if neither has. */
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(left, right));
}

/* A byte for each row, the top one lowest. */
KEEL_AVX2 KEEL_SPECIALIZED void put_block(uint8_t *pixels, ptrdiff_t stride, uint64_t white, uint64_t shown)
{
    KEEL_UNROLLED
    for (int y = 0; y < BLOCK; y++, pixels += stride, white >>= 8, shown >>= 8) {
        KEEL_SETTLE(pixels);
        KEEL_SETTLE(white);
        *pixels = (uint8_t)((*pixels & ~shown) | white);
    }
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
    ptrdiff_t plane_rows = blocks->backdrop->rows;
    ptrdiff_t stride = blocks->stride;
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        uint8_t *block = blocks->pixels + y * BLOCK * stride;
        for (const uint8_t *end = block + blocks->across; block < end; block++, keel_walk_on(&walk)) {
            ptrdiff_t corner = (walk.at.u >> 16) * plane_rows + (walk.at.v >> 16);
            __m256i u_fraction = _mm256_set1_epi16((int16_t)(walk.at.u ^ 0x8000));
            __m256i v_fraction = _mm256_set1_epi16((int16_t)(walk.at.v ^ 0x8000));
            uint64_t white = 0, shown = layered ? 0 : UINT64_MAX;
            KEEL_UNROLLED
            for (int half = 0; half < 2; half++) {
                __m256i u = texels_along(&u_axes[half], u_fraction), v = texels_along(&v_axes[half], v_fraction);
                white |= read_window(load_window(white_runs + corner, plane_rows), u, v) << 32 * half;
                shown |= layered ? read_window(load_window(shown_runs + corner, plane_rows), u, v) << 32 * half : 0;
            }
            put_block(block, stride, white, shown);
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

/* Where a block's first row samples, from its corner, and how the rows follow. */
typedef struct color_steps {
    __m256i first_u, first_v, below_u, below_v;
    __m256i weights; /* of a column and a row, in an index */
} color_steps;

KEEL_AVX2 static inline void index_block(const color_steps *steps, keel_spot corner,
                                         uint64_t index_pairs[BLOCK][BLOCK / 2])
{
    __m256i u = _mm256_add_epi32(steps->first_u, _mm256_set1_epi32((int32_t)corner.u));
    __m256i v = _mm256_add_epi32(steps->first_v, _mm256_set1_epi32((int32_t)corner.v));
    KEEL_UNROLLED
    for (int32_t y = 0; y < BLOCK; y++) {
        __m256i texels = _mm256_blend_epi16(_mm256_srli_epi32(u, 16), v, 0xAA);
        _mm256_storeu_si256((__m256i *)index_pairs[y], _mm256_madd_epi16(texels, steps->weights));
        u = _mm256_add_epi32(u, steps->below_u);
        v = _mm256_add_epi32(v, steps->below_v);
    }
}

/* Eight loads and seven blends beat the gather instruction, which many processors run from microcode. */
KEEL_AVX2 static inline __m256i gather(const keel_color *plane, const uint64_t index_pairs[BLOCK / 2])
{
    __m256i pairs[BLOCK / 2];
    KEEL_UNROLLED
    for (int i = 0; i < BLOCK / 2; i++) {
        pairs[i] = _mm256_blend_epi32(_mm256_set1_epi32((int32_t)plane[(uint32_t)index_pairs[i]]),
                                      _mm256_set1_epi32((int32_t)plane[index_pairs[i] >> 32]), 0xAA);
    }
    return _mm256_blend_epi32(_mm256_blend_epi32(pairs[0], pairs[1], 0xCC),
                              _mm256_blend_epi32(pairs[2], pairs[3], 0xCC), 0xF0);
}

KEEL_AVX2 static inline void sample_block(const keel_color *plane, const color_steps *steps, keel_spot corner,
                                          uint8_t *pixels, ptrdiff_t stride)
{
    _Alignas(32) uint64_t index_pairs[BLOCK][BLOCK / 2];
    index_block(steps, corner, index_pairs);
    for (int32_t y = 0; y < BLOCK; y++) {
        _mm256_storeu_si256((__m256i *)(pixels + y * stride), gather(plane, index_pairs[y]));
    }
}

KEEL_AVX2 void keel_backdrop_draw_color_avx2(const keel_backdrop_blocks *blocks)
{
    const keel_color *plane = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->colors);
    const color_steps steps = {.first_u = along_row(blocks->first.u, blocks->right.u),
                               .first_v = along_row(blocks->first.v, blocks->right.v),
                               .below_u = _mm256_set1_epi32((int32_t)blocks->below.u),
                               .below_v = _mm256_set1_epi32((int32_t)blocks->below.v),
                               .weights = _mm256_set1_epi32(blocks->backdrop->stride << 16 | 1)};
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        uint8_t *pixels = blocks->pixels + y * BLOCK * blocks->stride;
        for (int32_t x = 0; x < blocks->across; x++, pixels += BLOCK * sizeof(keel_color), keel_walk_on(&walk)) {
            if (!blocks->backdrop->layered) {
                sample_block(plane, &steps, walk.at, pixels, blocks->stride);
            } else if (!keel_backdrop_is_clear(blocks, walk.at)) {
                keel_color colors[BLOCK * BLOCK];
                sample_block(plane, &steps, walk.at, (uint8_t *)colors, BLOCK * sizeof *colors);
                keel_blend_block_avx2(pixels, blocks->stride, colors);
            }
        }
    }
}

#endif
