/* Turns cells into pixels, a row of a strip at a time. */
#include "draw/painter.h"

#if KEEL_HAS_AVX2

#include "draw/ink.h"
#include "draw/lanes_avx2.h"

#include <string.h>

/* Eight colours, with a word for each channel. */
typedef struct channels {
    __m256i blue_red, green_alpha;
} channels;

KERNEL channels split(__m256i colors)
{
    return (channels){_mm256_and_si256(colors, _mm256_set1_epi16(0xFF)), _mm256_srli_epi16(colors, 8)};
}

KERNEL __m256i join(channels colors)
{
    return _mm256_or_si256(colors.blue_red, _mm256_slli_epi16(colors.green_alpha, 8));
}

/* A share is from 0 to 32767, in the low word of its lane. */
KERNEL channels mix(channels a, channels b, __m256i shares)
{
    shares = _mm256_shuffle_epi8(
        shares, _mm256_broadcastsi128_si256(_mm_set_epi32(0x0D0C0D0C, 0x09080908, 0x05040504, 0x01000100)));
    __m256i blue_red = _mm256_mulhrs_epi16(_mm256_sub_epi16(b.blue_red, a.blue_red), shares);
    __m256i green_alpha = _mm256_mulhrs_epi16(_mm256_sub_epi16(b.green_alpha, a.green_alpha), shares);
    return (channels){_mm256_add_epi16(a.blue_red, blue_red), _mm256_add_epi16(a.green_alpha, green_alpha)};
}

KERNEL __m256i full_share(void)
{
    return _mm256_set1_epi32(KEEL_COVER_FULL - 1);
}

KERNEL __m256i cover_of(__m256i sums, bool even_odd)
{
    if (even_odd) {
        sums = _mm256_srai_epi32(_mm256_slli_epi32(sums, 16), 16);
    }
    return _mm256_min_epu32(_mm256_abs_epi32(sums), full_share());
}

KERNEL __m256i alpha_share(channels colors)
{
    __m256i alpha = _mm256_srli_epi32(colors.green_alpha, 16);
    return _mm256_or_si256(_mm256_slli_epi32(alpha, 7), _mm256_srli_epi32(alpha, 1));
}

KERNEL channels made_opaque(channels colors)
{
    return (channels){colors.blue_red, _mm256_or_si256(colors.green_alpha, _mm256_set1_epi32(0xFF0000))};
}

KERNEL bool is_opaque(__m256i colors)
{
    return _mm256_testc_si256(colors, _mm256_set1_epi32((int)KEEL_BLACK));
}

KERNEL __m256i take_cells(uint32_t *cells)
{
    __m256i taken = load(cells);
    store(cells, _mm256_setzero_si256());
    return taken;
}

/* Leaves a tile, from row `done` on, to the portable kernel. */
KERNEL void hand_over(const keel_painter *painter, keel_cell_tile tile, int32_t done)
{
    tile.cells = tile.cells ? tile.cells + done * KEEL_STRIP_COLUMNS : NULL;
    tile.y += done;
    tile.rows -= done;
    if (tile.rows > 0) {
        keel_paint_tile_portable(painter, tile);
    }
}

/* Between the edges of a shape of one colour. Returns the rows done. */
KERNEL int32_t paint_quiet_rows(const keel_painter *painter, keel_cell_tile tile, uint8_t *pixels, int32_t stride)
{
    __m256i sums = load(tile.sums);
    if (_mm256_testz_si256(sums, sums)) {
        return tile.rows;
    }
    __m256i colors = _mm256_set1_epi32((int)painter->brush.color);
    __m256i cover = cover_of(sums, painter->brush.even_odd);
    __m256i shares = _mm256_mulhrs_epi16(cover, alpha_share(split(colors)));
    int32_t row = 0;
    if (is_opaque(colors) && _mm256_testc_si256(cover, full_share())) {
        for (; row < tile.rows; row++, pixels += stride) {
            store(pixels, colors);
        }
    }
    for (; row < tile.rows && is_opaque(load(pixels)); row++, pixels += stride) {
        store(pixels, join(mix(split(load(pixels)), made_opaque(split(colors)), shares)));
    }
    return row;
}

KERNEL int32_t paint_busy_rows(const keel_painter *painter, keel_cell_tile tile, uint8_t *pixels, int32_t stride)
{
    const channels color = split(_mm256_set1_epi32((int)painter->brush.color));
    const __m256i alpha = alpha_share(color);
    const bool even_odd = painter->brush.even_odd;
    __m256i sums = load(tile.sums);
    int32_t row = 0;
    for (; row < tile.rows && is_opaque(load(pixels)); row++, pixels += stride) {
        sums = _mm256_add_epi32(sums, take_cells(tile.cells + row * KEEL_STRIP_COLUMNS));
        __m256i shares = _mm256_mulhrs_epi16(cover_of(sums, even_odd), alpha);
        store(pixels, join(mix(split(load(pixels)), made_opaque(color), shares)));
    }
    store(tile.sums, sums);
    return row;
}

/* One colour on the colour canvas: most shapes are this. */
KERNEL void paint_plain_tile(const keel_painter *painter, keel_cell_tile tile)
{
    int32_t done = 0, stride = painter->canvas->stride;
    if (keel_tile_is_whole(painter, tile)) {
        uint8_t *pixels = (uint8_t *)(keel_canvas_color_row(painter->canvas, tile.y) + tile.x);
        done = tile.cells ? paint_busy_rows(painter, tile, pixels, stride)
                          : paint_quiet_rows(painter, tile, pixels, stride);
    }
    hand_over(painter, tile, done);
}

/* The same with a colour for each row. */
KERNEL void paint_level_tile(const keel_painter *painter, keel_cell_tile tile)
{
    __m256i sums = load(tile.sums);
    if (!tile.cells && _mm256_testz_si256(sums, sums)) {
        return;
    }
    const keel_color *row_colors = &painter->row_colors[tile.y - painter->window.y];
    const bool even_odd = painter->brush.even_odd;
    const int32_t stride = painter->canvas->stride, rows = keel_tile_is_whole(painter, tile) ? tile.rows : 0;
    uint8_t *pixels = (uint8_t *)(keel_canvas_color_row(painter->canvas, tile.y) + tile.x);
    __m256i cover = cover_of(sums, even_odd);
    int32_t row = 0;
    if (!tile.cells && _mm256_testc_si256(cover, full_share())) {
        for (; row < rows && row_colors[row] >= KEEL_BLACK; row++, pixels += stride) {
            store(pixels, _mm256_set1_epi32((int)row_colors[row]));
        }
    }
    for (; row < rows && is_opaque(load(pixels)); row++, pixels += stride) {
        if (tile.cells) {
            sums = _mm256_add_epi32(sums, take_cells(tile.cells + row * KEEL_STRIP_COLUMNS));
            cover = cover_of(sums, even_odd);
        }
        channels color = split(_mm256_set1_epi32((int)row_colors[row]));
        __m256i shares = _mm256_mulhrs_epi16(cover, alpha_share(color));
        store(pixels, join(mix(split(load(pixels)), made_opaque(color), shares)));
    }
    store(tile.sums, sums);
    hand_over(painter, tile, row);
}

KERNEL __m256 gradient_offsets(const keel_brush *brush, __m256 columns, float row)
{
    const keel_transform *to = &brush->to_gradient;
    __m256 offsets = multiply_add(columns, _mm256_set1_ps(to->x_axis.x), _mm256_set1_ps(to->y_axis.x * row));
    offsets = _mm256_add_ps(offsets, _mm256_set1_ps(to->origin.x));
    if (brush->kind == KEEL_PAINT_RADIAL) {
        __m256 x = offsets, room = _mm256_set1_ps(brush->focus_room);
        __m256 y = multiply_add(columns, _mm256_set1_ps(to->x_axis.y), _mm256_set1_ps(to->y_axis.y * row));
        y = _mm256_add_ps(y, _mm256_set1_ps(to->origin.y));
        __m256 along =
            multiply_add(x, _mm256_set1_ps(brush->focus.x), _mm256_mul_ps(y, _mm256_set1_ps(brush->focus.y)));
        __m256 square = multiply_add(along, along, _mm256_mul_ps(multiply_add(x, x, _mm256_mul_ps(y, y)), room));
        offsets = _mm256_div_ps(_mm256_add_ps(along, _mm256_sqrt_ps(square)), room);
    }
    if (brush->spread == KEEL_SPREAD_REPEAT) {
        offsets = _mm256_sub_ps(offsets, _mm256_floor_ps(offsets));
    } else if (brush->spread == KEEL_SPREAD_REFLECT) {
        __m256 periods = _mm256_floor_ps(multiply_add(offsets, _mm256_set1_ps(0.5f), _mm256_set1_ps(0.5f)));
        offsets = _mm256_andnot_ps(_mm256_set1_ps(-0.0f), multiply_add(periods, _mm256_set1_ps(-2.0f), offsets));
    }
    return clamp(offsets, _mm256_set1_ps(-1.0f), _mm256_set1_ps(2.0f));
}

KERNEL __m256 before(__m256 offsets, const keel_color_ramp *ramp)
{
    return _mm256_cmp_ps(offsets, _mm256_set1_ps(ramp->start), _CMP_LT_OQ);
}

KERNEL channels along_ramp(const keel_color_ramp *ramp, __m256 offsets)
{
    __m256 way = _mm256_mul_ps(_mm256_sub_ps(offsets, _mm256_set1_ps(ramp->start)), _mm256_set1_ps(ramp->rate));
    __m256i shares = _mm256_cvtps_epi32(
        _mm256_mul_ps(_mm256_min_ps(way, _mm256_set1_ps(1.0f)), _mm256_set1_ps(KEEL_COVER_FULL - 1)));
    return mix(split(_mm256_set1_epi32((int)ramp->from)), split(_mm256_set1_epi32((int)ramp->to)), shares);
}

/* Eight pixels seldom span a stop, and seldom leave the ramp of the eight above, so the search starts at `*ramp`. */
KERNEL channels gradient_colors(const keel_brush *brush, __m256 offsets, const keel_color_ramp **ramp)
{
    while (_mm256_movemask_ps(before(offsets, *ramp))) {
        --*ramp;
    }
    channels colors = along_ramp(*ramp, offsets);
    for (const keel_color_ramp *next = *ramp + 1; next < brush->ramps + brush->ramp_count; next++) {
        __m256 earlier = before(offsets, next);
        if (_mm256_movemask_ps(earlier) == 0xFF) {
            break;
        }
        *ramp = _mm256_movemask_ps(earlier) ? *ramp : next;
        colors = split(_mm256_blendv_epi8(join(along_ramp(next, offsets)), join(colors), _mm256_castps_si256(earlier)));
    }
    return colors;
}

/* The level past which each pixel is set in keel_bayer, and in keel_doors. */
static const uint8_t grey_order[8][8] = {
    {0, 32, 8, 40, 2, 34, 10, 42},    {48, 16, 56, 24, 50, 18, 58, 26}, {12, 44, 4, 36, 14, 46, 6, 38},
    {60, 28, 52, 20, 62, 30, 54, 22}, {3, 35, 11, 43, 1, 33, 9, 41},    {51, 19, 59, 27, 49, 17, 57, 25},
    {15, 47, 7, 39, 13, 45, 5, 37},   {63, 31, 55, 23, 61, 29, 53, 21},
};
static const uint8_t door_order[8][8] = {
    {0, 32, 20, 52, 2, 34, 22, 54},  {24, 56, 12, 44, 26, 58, 14, 46}, {36, 4, 48, 16, 38, 6, 50, 18},
    {60, 28, 40, 8, 62, 30, 42, 10}, {1, 33, 21, 53, 3, 35, 23, 55},   {25, 57, 13, 45, 27, 59, 15, 47},
    {37, 5, 49, 17, 39, 7, 51, 19},  {61, 29, 41, 9, 63, 31, 43, 11},
};

KERNEL __m256i order_row(const uint8_t order[8][8], int32_t y)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)order[y & 7]));
}

KERNEL __m256i bayer_levels(__m256i values)
{
    return _mm256_srli_epi32(_mm256_mullo_epi16(values, _mm256_set1_epi32(65)), 8);
}

/* The leftmost pixel is the top bit. */
KERNEL uint32_t dither(__m256i levels, __m256i order)
{
    __m256i set =
        _mm256_permutevar8x32_epi32(_mm256_cmpgt_epi32(levels, order), _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(set));
}

/* As keel_door_opening and keel_door_white. */
KERNEL void paint_mono_row(const keel_canvas *canvas, int32_t x, int32_t y, channels colors, __m256i cover)
{
    __m256i weighed = _mm256_add_epi32(_mm256_madd_epi16(colors.blue_red, _mm256_set1_epi32(77 << 16 | 29)),
                                       _mm256_madd_epi16(colors.green_alpha, _mm256_set1_epi32(150)));
    __m256i brightness = _mm256_srli_epi32(_mm256_add_epi32(weighed, _mm256_set1_epi32(128)), 8);
    __m256i alpha = _mm256_mulhrs_epi16(_mm256_srli_epi32(colors.green_alpha, 16), cover);
    __m256i white = _mm256_mulhi_epu16(_mm256_add_epi32(_mm256_mullo_epi16(brightness, alpha), _mm256_set1_epi32(128)),
                                       _mm256_set1_epi32(257));
    __m256i opening = bayer_levels(alpha), door = order_row(door_order, y);
    __m256i white_order =
        _mm256_blendv_epi8(door, order_row(grey_order, y), _mm256_cmpeq_epi32(opening, _mm256_set1_epi32(64)));
    keel_merge_byte(keel_canvas_row(canvas, y) + x / 8, dither(bayer_levels(white), white_order),
                    dither(opening, door) & ~(uint32_t)canvas->holes.rows[y & 7]);
}

KERNEL __m256i next_cover(const keel_painter *painter, keel_cell_tile tile, int32_t row, __m256i *sums)
{
    if (tile.cells) {
        *sums = _mm256_add_epi32(*sums, take_cells(tile.cells + row * KEEL_STRIP_COLUMNS));
    }
    __m256i cover = cover_of(*sums, painter->brush.even_odd);
    if (!painter->antialias) {
        cover = _mm256_and_si256(_mm256_cmpgt_epi32(cover, _mm256_set1_epi32(KEEL_COVER_FULL / 2 - 1)), full_share());
    }
    return cover;
}

/* Any paint on either canvas. */
KERNEL void paint_any_tile(const keel_painter *painter, keel_cell_tile tile)
{
    const keel_canvas canvas = *painter->canvas;
    const keel_brush *brush = &painter->brush;
    const keel_color_ramp *ramp = brush->ramps;
    const __m256 columns = _mm256_add_ps(lane_numbers(), _mm256_set1_ps((float)tile.x));
    __m256i sums = load(tile.sums);
    if (!tile.cells && _mm256_testz_si256(sums, sums)) {
        return;
    }
    int32_t row = 0;
    for (int32_t rows = keel_tile_is_whole(painter, tile) ? tile.rows : 0; row < rows; row++) {
        int32_t y = tile.y + row;
        keel_color *pixels = canvas.format == KEEL_CANVAS_COLOR ? keel_canvas_color_row(&canvas, y) + tile.x : NULL;
        if (pixels && (!is_opaque(load(pixels)) || canvas.holes.rows[y & 7])) {
            break;
        }
        __m256i cover = next_cover(painter, tile, row, &sums);
        channels colors = brush->kind == KEEL_PAINT_SOLID
                              ? split(_mm256_set1_epi32((int)brush->color))
                              : gradient_colors(brush, gradient_offsets(brush, columns, (float)y), &ramp);
        if (pixels) {
            __m256i shares = _mm256_mulhrs_epi16(cover, alpha_share(colors));
            store(pixels, join(mix(split(load(pixels)), made_opaque(colors), shares)));
        } else {
            paint_mono_row(&canvas, tile.x, y, colors, cover);
        }
    }
    store(tile.sums, sums);
    hand_over(painter, tile, row);
}

KERNEL void restore_tile(const keel_painter *painter, keel_cell_tile tile)
{
    const keel_underlay *underlay = painter->brush.underlay;
    const __m256i opacity = alpha_share(split(_mm256_set1_epi32((int)painter->brush.color)));
    bool is_simple = keel_tile_is_whole(painter, tile) && painter->canvas->format == KEEL_CANVAS_COLOR;
    __m256i sums = load(tile.sums);
    int32_t row = 0;
    for (; is_simple && row < tile.rows; row++) {
        keel_color *pixels = keel_canvas_color_row(painter->canvas, tile.y + row) + tile.x;
        __m256i under = load(underlay->pixels + (ptrdiff_t)(tile.y + row - underlay->box.y) * underlay->stride +
                             (tile.x - (underlay->box.x & -KEEL_STRIP_COLUMNS)) * (ptrdiff_t)sizeof *pixels);
        if (!is_opaque(under)) {
            break;
        }
        __m256i kept = _mm256_mulhrs_epi16(next_cover(painter, tile, row, &sums), opacity);
        store(pixels, join(mix(split(under), split(load(pixels)), kept)));
    }
    store(tile.sums, sums);
    hand_over(painter, tile, row);
}

KEEL_AVX2 void keel_sweep_avx2(keel_painter *painter)
{
    const keel_canvas *canvas = painter->canvas;
    uint64_t holes;
    memcpy(&holes, canvas->holes.rows, sizeof holes);
    bool plain = canvas->format == KEEL_CANVAS_COLOR && painter->antialias && !holes;
    if (painter->brush.underlay) {
        keel_painter_each_tile(painter, restore_tile);
    } else if (plain && painter->brush.kind == KEEL_PAINT_SOLID) {
        keel_painter_each_tile(painter, paint_plain_tile);
    } else if (plain && keel_brush_is_level(&painter->brush)) {
        keel_painter_each_tile(painter, paint_level_tile);
    } else {
        keel_painter_each_tile(painter, paint_any_tile);
    }
}

#endif
