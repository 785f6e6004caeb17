/* sight_near.c with an eighth of the circle in each lane: the four quarters' left halves, then their right halves. */
#include "ai/sight_private.h"

#if KEEL_HAS_AVX2

#include <immintrin.h>

/* What keel_grid_read_run needs, for four quarters at once. */
typedef struct reader {
    keel_grid_lanes lanes; /* of the first quarter */
    __m128i planes;        /* bytes from those to each quarter's */
    __m128i bit, step,
        room; /* the left end of the origin's row, the bits to the next row, and how many rows there are */
} reader;

KEEL_AVX2 static inline reader reader_of(const keel_sight_quarter *in, int32_t reach)
{
    int32_t to_columns = (int32_t)(in[2].lanes.planes - in[0].lanes.planes);
    __m128i bits = _mm_setr_epi32(in[0].grid_bit, in[1].grid_bit, in[2].grid_bit, in[3].grid_bit);
    __m128i strides = _mm_setr_epi32(in[0].grid_stride, in[1].grid_stride, in[2].grid_stride, in[3].grid_stride);
    return (reader){in[0].lanes, _mm_setr_epi32(0, 0, to_columns, to_columns),
                    _mm_sub_epi32(bits, _mm_set1_epi32(reach)), _mm_add_epi32(strides, _mm_set1_epi32(1)),
                    _mm_setr_epi32(in[0].room, in[1].room, in[2].room, in[3].room)};
}

KEEL_AVX2 static inline __m256i read_walls(const reader *from, int32_t depth)
{
    __m128i rows = _mm_min_epi32(_mm_set1_epi32(depth), from->room);
    __m128i bits = _mm_add_epi32(from->bit, _mm_mullo_epi32(rows, from->step));
    __m128i bytes = _mm_add_epi32(from->planes, _mm_srai_epi32(bits, 3)), run = _mm_setzero_si128();
    for (uint32_t flags = from->lanes.mask; flags; flags &= flags - 1) {
        const void *plane = from->lanes.planes + __builtin_ctz(flags) * from->lanes.plane_size;
        run = _mm_or_si128(run, _mm_i32gather_epi32(plane, bytes, 1));
    }
    return _mm256_broadcastsi128_si256(_mm_srlv_epi32(run, _mm_and_si128(bits, _mm_set1_epi32(7))));
}

KEEL_AVX2 void keel_sight_cast_near_avx2(keel_sight *sight, const keel_sight_quarter *quarters,
                                         const keel_sight_row *rows, const keel_sight_tile *tiles)
{
    const __m256i none = _mm256_setzero_si256(), outward = _mm256_setr_epi32(-1, -1, -1, -1, 1, 1, 1, 1);
    int32_t reach = sight->reach;
    reader from = reader_of(quarters, reach);
    __m256i light = _mm256_set1_epi32(-1);
    for (int32_t depth = 1; depth <= reach; tiles += ++depth) {
        __m256i walls = read_walls(&from, depth), place = _mm256_set1_epi32(reach), shown = none, shadow = none;
        int32_t half_width = keel_min_int(rows[depth - 1].last - depth, depth);
        for (int32_t across = 0; across <= half_width; across++, place = _mm256_add_epi32(place, outward)) {
            __m256i bit = _mm256_sllv_epi32(_mm256_set1_epi32(1), place);
            __m256i is_open = _mm256_cmpeq_epi32(_mm256_and_si256(walls, bit), none);
            __m256i stopped = _mm256_andnot_si256(is_open, _mm256_set1_epi32((int32_t)tiles[across].span));
            __m256i showing = _mm256_or_si256(stopped, _mm256_set1_epi32((int32_t)tiles[across].center));
            __m256i is_dark = _mm256_cmpeq_epi32(_mm256_and_si256(light, showing), none);
            shown = _mm256_or_si256(shown, _mm256_andnot_si256(is_dark, bit));
            shadow = _mm256_or_si256(shadow, stopped);
        }
        light = _mm256_andnot_si256(shadow, light);
        uint32_t seen[4];
        _mm_storeu_si128((__m128i *)seen,
                         _mm_or_si128(_mm256_castsi256_si128(shown), _mm256_extracti128_si256(shown, 1)));
#pragma GCC unroll 4
        for (int32_t i = 0; i < 4; i++) {
            sight->seen[quarters[i].seen_word + depth * quarters[i].seen_stride] = seen[i];
        }
    }
}

#endif
