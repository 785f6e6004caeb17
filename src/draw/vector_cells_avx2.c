/* Turns edges into cells. A small shape's time goes on branches that cannot be foreseen, so the rows that eight edges
 * cross in four strips are all worked out first, without any; then each crossing is filled in, eight columns at once.
 */
#include "draw/lanes_avx2.h"

#if KEEL_HAS_AVX2

enum { LANES = 8, ROUNDS = 4, UNIT_BITS = 15, STRIP_BITS = 3, BAND_BITS = 5 };

_Static_assert(1 << UNIT_BITS == KEEL_COVER_FULL && 1 << STRIP_BITS == KEEL_STRIP_COLUMNS &&
                   1 << BAND_BITS == KEEL_BAND_ROWS,
               "shifts stand for these");

typedef struct edge_group {
    int32_t from[LANES], to[LANES]; /* x in whole units, so that the widths round a contour cancel exactly */
    float from_y[LANES], slope[LANES], top[LANES], bottom[LANES];
} edge_group;

/* Where edge `i % LANES` of a group passes through one strip. */
typedef struct crossings {
    int32_t strip[ROUNDS * LANES], first_row[ROUNDS * LANES], end_row[ROUNDS * LANES], cell[ROUNDS * LANES];
    uint32_t bands[ROUNDS * LANES];
    float run[ROUNDS * LANES]; /* from the start of the edge to the left of the strip */
} crossings;

/* In each column the edge is `width` wide, and `depth` is from its highest point to the foot of the first row. The
 * area under it grows as the square of the depth until its lowest point, and evenly from there. */
KERNEL void add_rows(uint32_t *cells, int32_t rows, __m256i width, __m256 depth, __m256 rise)
{
    const __m256 scale = _mm256_cvtepi32_ps(width);
    const __m256 spread = _mm256_div_ps(_mm256_set1_ps(0.5f), _mm256_max_ps(rise, _mm256_set1_ps(1e-6f)));
    __m256i area_above = _mm256_setzero_si256(), cover = area_above;
    do {
        __m256 under = _mm256_max_ps(depth, _mm256_setzero_ps());
        __m256 beside = _mm256_min_ps(under, rise);
        __m256 area = multiply_add(_mm256_mul_ps(beside, beside), spread, _mm256_sub_ps(under, beside));
        __m256i whole_area = _mm256_cvtps_epi32(_mm256_mul_ps(area, scale));
        __m256i next = _mm256_sub_epi32(whole_area, area_above);
        store(cells, _mm256_add_epi32(load(cells), _mm256_sub_epi32(next, cover)));
        area_above = whole_area;
        cover = next;
        depth = _mm256_add_ps(depth, _mm256_set1_ps(1.0f));
        cells += KEEL_STRIP_COLUMNS;
    } while (--rows);
    store(cells, _mm256_add_epi32(load(cells), _mm256_sub_epi32(width, cover)));
}

KERNEL __m256 height_at(__m256 run, __m256 slope, __m256 from_y, __m256 top, __m256 bottom)
{
    return clamp(multiply_add(run, slope, from_y), top, bottom);
}

KERNEL __m256i within(int32_t x, __m256i left, __m256i right)
{
    return _mm256_min_epi32(_mm256_max_epi32(_mm256_set1_epi32(x), left), right);
}

KERNEL void add_crossing(keel_painter *painter, const edge_group *edges, const crossings *found, uint32_t index)
{
    const uint32_t edge = index % LANES;
    keel_strip_touch(&painter->strips[found->strip[index]], found->first_row[index], found->end_row[index],
                     found->bands[index]);
    const __m256i columns = _mm256_slli_epi32(_mm256_cvttps_epi32(lane_numbers()), UNIT_BITS);
    __m256i left =
        _mm256_add_epi32(_mm256_slli_epi32(_mm256_set1_epi32(found->strip[index]), UNIT_BITS + STRIP_BITS), columns);
    __m256i right = _mm256_add_epi32(left, _mm256_set1_epi32(KEEL_COVER_FULL));
    __m256i width = _mm256_sub_epi32(within(edges->to[edge], left, right), within(edges->from[edge], left, right));
    __m256 slope = _mm256_set1_ps(edges->slope[edge]), from_y = _mm256_set1_ps(edges->from_y[edge]);
    __m256 top = _mm256_set1_ps(edges->top[edge]), bottom = _mm256_set1_ps(edges->bottom[edge]);
    __m256 run = _mm256_set1_ps(found->run[index]);
    __m256 left_y = height_at(_mm256_add_ps(run, lane_numbers()), slope, from_y, top, bottom);
    __m256 right_y = height_at(_mm256_add_ps(run, _mm256_setr_ps(1, 2, 3, 4, 5, 6, 7, 8)), slope, from_y, top, bottom);
    __m256 high = _mm256_min_ps(left_y, right_y);
    __m256 foot = _mm256_add_ps(_mm256_cvtepi32_ps(_mm256_set1_epi32(found->first_row[index])), _mm256_set1_ps(1.0f));
    add_rows(painter->cells + found->cell[index], found->end_row[index] - found->first_row[index], width,
             _mm256_sub_ps(foot, high), _mm256_sub_ps(_mm256_max_ps(left_y, right_y), high));
}

KERNEL void find_crossings(const edge_group *edges, __m256 from_x, __m256i strip, int32_t height, crossings *found,
                           int32_t at)
{
    const __m256i one = _mm256_set1_epi32(1), last_row = _mm256_set1_epi32(height - 1);
    __m256 slope = _mm256_loadu_ps(edges->slope), from_y = _mm256_loadu_ps(edges->from_y);
    __m256 top = _mm256_loadu_ps(edges->top), bottom = _mm256_loadu_ps(edges->bottom);
    __m256 run = _mm256_sub_ps(_mm256_cvtepi32_ps(_mm256_slli_epi32(strip, STRIP_BITS)), from_x);
    __m256 enters = height_at(run, slope, from_y, top, bottom);
    __m256 leaves = height_at(_mm256_add_ps(run, _mm256_set1_ps(KEEL_STRIP_COLUMNS)), slope, from_y, top, bottom);
    __m256i first = _mm256_min_epi32(_mm256_cvttps_epi32(_mm256_min_ps(enters, leaves)), last_row);
    __m256i end = _mm256_add_epi32(_mm256_min_epi32(_mm256_cvttps_epi32(_mm256_max_ps(enters, leaves)), last_row), one);
    __m256i row = _mm256_add_epi32(_mm256_madd_epi16(strip, _mm256_set1_epi32(height + 1)), first);
    store(found->strip + at, strip);
    store(found->first_row + at, first);
    store(found->end_row + at, end);
    store(found->cell + at, _mm256_slli_epi32(row, STRIP_BITS));
    store(found->bands + at,
          _mm256_sub_epi32(_mm256_sllv_epi32(_mm256_add_epi32(one, one), _mm256_srli_epi32(end, BAND_BITS)),
                           _mm256_sllv_epi32(one, _mm256_srli_epi32(first, BAND_BITS))));
    _mm256_storeu_ps(found->run + at, run);
}

KERNEL void add_edges(keel_painter *painter, int32_t first)
{
    const keel_edges *all = &painter->edges;
    __m256 from_x = _mm256_loadu_ps(all->from_x + first), from_y = _mm256_loadu_ps(all->from_y + first);
    __m256 to_x = _mm256_loadu_ps(all->to_x + first), to_y = _mm256_loadu_ps(all->to_y + first);
    __m256i from = _mm256_cvttps_epi32(_mm256_mul_ps(from_x, _mm256_set1_ps(KEEL_COVER_FULL)));
    __m256i to = _mm256_cvttps_epi32(_mm256_mul_ps(to_x, _mm256_set1_ps(KEEL_COVER_FULL)));
    edge_group edges;
    store(edges.from, from);
    store(edges.to, to);
    _mm256_storeu_ps(edges.from_y, from_y);
    _mm256_storeu_ps(edges.slope, _mm256_div_ps(_mm256_sub_ps(to_y, from_y), _mm256_sub_ps(to_x, from_x)));
    _mm256_storeu_ps(edges.top, _mm256_min_ps(from_y, to_y));
    _mm256_storeu_ps(edges.bottom, _mm256_max_ps(from_y, to_y));

    __m256i is_queued =
        _mm256_cmpgt_epi32(_mm256_set1_epi32(painter->edge_count - first), _mm256_cvttps_epi32(lane_numbers()));
    __m256i end =
        _mm256_and_si256(_mm256_max_epi32(from, to), _mm256_andnot_si256(_mm256_cmpeq_epi32(from, to), is_queued));
    __m256i strip = _mm256_srli_epi32(_mm256_min_epi32(from, to), UNIT_BITS + STRIP_BITS);
    for (uint32_t pending = ~0u; pending >> (ROUNDS - 1) * LANES;) {
        crossings found;
        pending = 0;
        for (int32_t at = 0; at < ROUNDS * LANES; at += LANES) {
            __m256i reached = _mm256_cmpgt_epi32(end, _mm256_slli_epi32(strip, UNIT_BITS + STRIP_BITS));
            pending |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(reached)) << at;
            find_crossings(&edges, from_x, strip, painter->window.height, &found, at);
            strip = _mm256_add_epi32(strip, _mm256_set1_epi32(1));
        }
        for (uint32_t left = pending; left; left &= left - 1) {
            add_crossing(painter, &edges, &found, (uint32_t)__builtin_ctz(left));
        }
    }
}

KEEL_AVX2 void keel_accumulate_avx2(keel_painter *painter)
{
    for (int32_t first = 0; first < painter->edge_count; first += LANES) {
        add_edges(painter, first);
    }
}

#endif
