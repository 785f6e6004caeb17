/* Water in strips of 32 pixels. Factors are bytes, and one multiply-add takes a term from each of two waves. */
#include "draw/water_frame.h"

#if KEEL_HAS_AVX2

#include "draw/strip.h"
#include "world/water_phase.h"

#include <immintrin.h>
#include <string.h>

enum {
    STRIP_WIDTH = 32,
    MOST_PAIRS = KEEL_WATER_MAX_WAVES / 2,
    ROW_FACTORS = 256,
    LEVEL = 512 /* in a 16-bit sum of products; its top byte counts quarter levels, or shades */
};

/* Term 0 is sin(column) cos(row), and term 1 cos(column) sin(row). The multiply wants one side unsigned, so a row's
 * factor is raised by its wave's size, and `start` takes away what that adds. */
typedef struct factors {
    __m256i columns[MOST_PAIRS][2][2]; /* [pair][term][half of the strip] */
    __m256i start[2];
    uint32_t rows[ROW_FACTORS]; /* [pair][term][exact row]: two bytes twice, so that a plain load broadcasts them */
    int16_t column_quarters[KEEL_WATER_MAX_WAVES], row_sizes[KEEL_WATER_MAX_WAVES], rest;
    const keel_screen_wave *waves;
    int32_t pair_count;
} factors;

/* Exact rows that are planned at once. */
static inline int32_t band_rows(int32_t pair_count)
{
    return pair_count <= 2 ? ROW_FACTORS / 4 : ROW_FACTORS / (2 * MOST_PAIRS);
}

/* Half a level of margin keeps each factor within a byte, and each multiply-add from saturating. */
static void size_factors(factors *all, const keel_water_frame *frame)
{
    keel_water_range range = keel_water_range_within(frame, 0.5f);
    all->rest = (int16_t)(range.rest * LEVEL);
    all->pair_count = (frame->wave_count + 1) / 2;
    all->waves = frame->waves;
    for (int32_t i = 0; i < KEEL_WATER_MAX_WAVES; i++) {
        float product = range.swing * LEVEL * all->waves[i].share;
        all->row_sizes[i] = (int16_t)(sqrtf(fabsf(product)) + 1);
        all->column_quarters[i] = (int16_t)keel_round_to_int(4 * product / all->row_sizes[i]);
    }
}

/* Sixteen phases, cut to 16 bits: `steps` steps on from `phase`, then the same `further` steps on. */
KEEL_AVX2 static inline __m256i phases_at(uint32_t phase, uint32_t step, __m256i steps, uint32_t further)
{
    __m256i first = _mm256_mullo_epi32(steps, _mm256_set1_epi32((int32_t)step));
    first = _mm256_add_epi32(first, _mm256_set1_epi32((int32_t)phase));
    __m256i second = _mm256_add_epi32(first, _mm256_set1_epi32((int32_t)(step * further)));
    return _mm256_packs_epi32(_mm256_srai_epi32(first, 16), _mm256_srai_epi32(second, 16));
}

/* A parabola, bent towards a sine to within 0.0011. */
KEEL_AVX2 static inline __m256i sines(__m256i phases, int32_t quarter_turns, int16_t size_in_quarters)
{
    __m256i x = _mm256_add_epi16(phases, _mm256_set1_epi16((int16_t)(quarter_turns * 0x4000)));
    __m256i parabola = _mm256_mulhrs_epi16(x, _mm256_sub_epi16(_mm256_set1_epi16(INT16_MAX), _mm256_abs_epi16(x)));
    __m256i bend = _mm256_mulhrs_epi16(_mm256_abs_epi16(parabola), _mm256_set1_epi16(29491));
    __m256i sine = _mm256_mulhrs_epi16(parabola, _mm256_add_epi16(bend, _mm256_set1_epi16(25394)));
    return _mm256_mulhrs_epi16(sine, _mm256_set1_epi16(size_in_quarters));
}

KEEL_AVX2 static inline __m256i byte_pairs(__m256i low, __m256i high)
{
    return _mm256_or_si256(_mm256_and_si256(low, _mm256_set1_epi16(0xFF)), _mm256_slli_epi16(high, 8));
}

KEEL_AVX2 static void plan_rows(factors *all, int32_t top, int32_t bottom, int32_t spacing)
{
    const __m256i in_order = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    for (int32_t pair = 0; pair < all->pair_count; pair++) {
        for (int32_t row = 0; top + (row - 1) * spacing < bottom; row += 16) {
            __m256i raised[2][2];
            KEEL_UNROLLED
            for (int32_t i = 0; i < 2; i++) {
                uint32_t step = all->waves[2 * pair + i].step_y;
                int16_t size = all->row_sizes[2 * pair + i];
                __m256i phases =
                    phases_at(step * (uint32_t)(top + row * spacing), step * (uint32_t)spacing, in_order, 8);
                raised[0][i] = _mm256_add_epi16(sines(phases, 1, (int16_t)(4 * size)), _mm256_set1_epi16(size));
                raised[1][i] = _mm256_add_epi16(sines(phases, 0, (int16_t)(4 * size)), _mm256_set1_epi16(size));
            }
            KEEL_UNROLLED
            for (int32_t term = 0; term < 2; term++) {
                __m256i bytes = byte_pairs(raised[term][0], raised[term][1]);
                __m256i *rows = (__m256i *)&all->rows[(2 * pair + term) * band_rows(all->pair_count) + row];
                _mm256_storeu_si256(rows, _mm256_unpacklo_epi16(bytes, bytes));
                _mm256_storeu_si256(rows + 1, _mm256_unpackhi_epi16(bytes, bytes));
            }
        }
    }
}

/* Columns go in the order that the packing further on undoes: for 1-bit the order of the canvas's bits, and for
 * colour the order that widening to four bytes puts straight. */
KEEL_AVX2 KEEL_SPECIALIZED void plan_columns(factors *all, int32_t x, bool mono)
{
    const __m256i order =
        mono ? _mm256_setr_epi32(7, 6, 5, 4, 23, 22, 21, 20) : _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    KEEL_UNROLLED
    for (int32_t half = 0; half < 2; half++) {
        __m256i start = _mm256_set1_epi16(all->rest);
        uint32_t first = (uint32_t)(x + half * (mono ? 8 : 16));
        for (int32_t pair = 0; pair < all->pair_count; pair++) {
            __m256i phases[2];
            KEEL_UNROLLED
            for (int32_t i = 0; i < 2; i++) {
                const keel_screen_wave *wave = &all->waves[2 * pair + i];
                phases[i] = phases_at(wave->phase + wave->step_x * first, wave->step_x, order, mono ? -4u : 8);
            }
            __m256i raise = _mm256_set1_epi16((int16_t)(all->row_sizes[2 * pair] | all->row_sizes[2 * pair + 1] << 8));
            KEEL_UNROLLED
            for (int32_t term = 0; term < 2; term++) {
                __m256i bytes = byte_pairs(sines(phases[0], term, all->column_quarters[2 * pair]),
                                           sines(phases[1], term, all->column_quarters[2 * pair + 1]));
                all->columns[pair][term][half] = bytes;
                start = _mm256_sub_epi16(start, _mm256_maddubs_epi16(raise, bytes));
            }
        }
        all->start[half] = start;
    }
}

KEEL_AVX2 KEEL_SPECIALIZED __m256i sample_row(const factors *all, int32_t row, int32_t pair_count)
{
    __m256i left = all->start[0], right = all->start[1];
    KEEL_UNROLLED
    for (int32_t pair = 0; pair < pair_count; pair++) {
        KEEL_UNROLLED
        for (int32_t term = 0; term < 2; term++) {
            __m256i row_factors =
                _mm256_set1_epi32((int32_t)all->rows[(2 * pair + term) * band_rows(pair_count) + row]);
            left = _mm256_add_epi16(left, _mm256_maddubs_epi16(row_factors, all->columns[pair][term][0]));
            right = _mm256_add_epi16(right, _mm256_maddubs_epi16(row_factors, all->columns[pair][term][1]));
        }
    }
    return _mm256_packus_epi16(_mm256_srli_epi16(left, 7), _mm256_srli_epi16(right, 7));
}

/* What, averaged with a pixel that is bright enough to be white, sets the top bit. */
#define LIFT(rank) (253 - 4 * (rank))
#define LIFT_BYTE(a, b, c, d, e, f, g, h) LIFT(h), LIFT(g), LIFT(f), LIFT(e), LIFT(d), LIFT(c), LIFT(b), LIFT(a)
#define LIFT_ROW(...) LIFT_BYTE(__VA_ARGS__), LIFT_BYTE(__VA_ARGS__), LIFT_BYTE(__VA_ARGS__), LIFT_BYTE(__VA_ARGS__),
static _Alignas(32) const uint8_t lifts[8 * STRIP_WIDTH] = {KEEL_BAYER_RANKS(LIFT_ROW)};

KEEL_AVX2 static inline uint32_t dither_row(__m256i shades, const uint8_t *lift)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_avg_epu8(shades, _mm256_load_si256((const __m256i *)lift)));
}

/* The palette by channel, for byte shuffles to look up. */
typedef struct color_vectors {
    __m256i channels[4], weights;
    const keel_water_colors *tables;
} color_vectors;

KEEL_AVX2 static color_vectors plan_colors(const keel_water_colors *colors)
{
    color_vectors vectors = {.weights = _mm256_set1_epi16((int16_t)(colors->last_index | 0x100)), .tables = colors};
    for (int channel = 0; channel < 4; channel++) {
        uint8_t bytes[KEEL_COUNT_OF(colors->palette)];
        for (int i = 0; i < KEEL_COUNT_OF(bytes); i++) {
            bytes[i] = (uint8_t)(colors->palette[i] >> 8 * channel);
        }
        vectors.channels[channel] = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
    }
    return vectors;
}

/* A row of an 8x8 table, in the order of the strip's columns. */
KEEL_AVX2 static inline __m256i table_row(const uint8_t row[8])
{
    __m256i eight = _mm256_castsi128_si256(_mm_loadl_epi64((const __m128i *)row));
    return _mm256_permutevar8x32_epi32(eight, _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1));
}

KEEL_AVX2 static inline void color_row(const color_vectors *colors, __m256i shades, int32_t y, void *pixels)
{
    __m256i rounding = table_row(colors->tables->rounding[y & 7]);
    __m256i low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(shades, rounding), colors->weights);
    __m256i high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(shades, rounding), colors->weights);
    __m256i indices = _mm256_packus_epi16(_mm256_srli_epi16(low, 8), _mm256_srli_epi16(high, 8));
    __m256i foam_depth = _mm256_subs_epu8(shades, table_row(colors->tables->foam_above[y & 7]));
    __m256i clear = _mm256_cmpeq_epi8(foam_depth, _mm256_setzero_si256());
    indices = _mm256_or_si256(indices, _mm256_andnot_si256(clear, _mm256_set1_epi8(KEEL_WATER_FOAM_INDEX)));

    __m256i blue = _mm256_shuffle_epi8(colors->channels[0], indices);
    __m256i green = _mm256_shuffle_epi8(colors->channels[1], indices);
    __m256i red = _mm256_shuffle_epi8(colors->channels[2], indices);
    __m256i alpha = _mm256_shuffle_epi8(colors->channels[3], indices);
    __m256i blue_green[2] = {_mm256_unpacklo_epi8(blue, green), _mm256_unpackhi_epi8(blue, green)};
    __m256i red_alpha[2] = {_mm256_unpacklo_epi8(red, alpha), _mm256_unpackhi_epi8(red, alpha)};
    KEEL_UNROLLED
    for (int half = 0; half < 2; half++) {
        _mm256_storeu_si256((__m256i *)pixels + 2 * half, _mm256_unpacklo_epi16(blue_green[half], red_alpha[half]));
        _mm256_storeu_si256((__m256i *)pixels + 2 * half + 1, _mm256_unpackhi_epi16(blue_green[half], red_alpha[half]));
    }
}

KEEL_AVX2 KEEL_SPECIALIZED void shade_between(__m256i above, __m256i below, int32_t spacing, __m256i shades[4])
{
    __m256i middle = _mm256_avg_epu8(above, below);
    shades[0] = above;
    shades[1] = spacing == 2 ? middle : _mm256_avg_epu8(above, middle);
    shades[2] = middle;
    shades[3] = _mm256_avg_epu8(middle, below);
}

/* Any part of any strip. `colors` is NULL for 1-bit. */
KEEL_AVX2 static void draw_clipped(const keel_canvas *canvas, const factors *all, const color_vectors *colors,
                                   keel_cell corner, int32_t first_row, int32_t end_row, int32_t spacing)
{
    for (int32_t row = first_row; row < end_row; row++) {
        __m256i shades[4];
        shade_between(sample_row(all, row, all->pair_count), sample_row(all, row + 1, all->pair_count), spacing,
                      shades);
        for (int32_t i = 0, y = corner.y + row * spacing; i < spacing; i++, y++) {
            if (colors) {
                keel_color pixels[STRIP_WIDTH];
                color_row(colors, shades[i], y, pixels);
                keel_strip_put_colors(canvas, corner.x, y, pixels, STRIP_WIDTH);
            } else {
                uint32_t bits = dither_row(shades[i], lifts + (y & 7) * STRIP_WIDTH);
                keel_strip_put_bits(canvas, corner.x, y, (const uint8_t *)&bits, STRIP_WIDTH);
            }
        }
    }
}

/* The same, for a part that is wholly inside the clip. */
KEEL_AVX2 KEEL_SPECIALIZED void draw_inside(const keel_canvas *canvas, const factors *restrict all,
                                            const color_vectors *colors, keel_cell corner, int32_t first_row,
                                            int32_t end_row, int32_t spacing, int32_t pair_count)
{
    ptrdiff_t stride = canvas->stride;
    uint8_t *strip = canvas->pixels + (colors ? corner.x * 4 : corner.x >> 3);
    __m256i above = sample_row(all, first_row, pair_count);
    for (int32_t row = first_row, y = corner.y + row * spacing; row < end_row; row++, y += spacing) {
        __m256i below = sample_row(all, row + 1, pair_count), shades[4];
        shade_between(above, below, spacing, shades);
        uint8_t *pixels = strip + y * stride;
        const uint8_t *lift = lifts + (y & 7) * STRIP_WIDTH;
        KEEL_SETTLE(lift);
        KEEL_UNROLLED
        for (int32_t i = 0; i < spacing; i++) {
            if (colors) {
                color_row(colors, shades[i], y + i, pixels + i * stride);
            } else {
                uint32_t bits = dither_row(shades[i], lift + i * STRIP_WIDTH);
                memcpy(pixels + i * stride, &bits, sizeof bits);
            }
        }
        above = below;
    }
}

KEEL_AVX2 static void draw_strip(const keel_canvas *canvas, factors *all, const color_vectors *colors, keel_cell corner,
                                 int32_t bottom, int32_t spacing)
{
    int32_t rows = (bottom - corner.y + spacing - 1) / spacing;
    int32_t first = keel_strip_fits(canvas->clip, corner.x, STRIP_WIDTH) ? corner.y < canvas->clip.y : rows;
    int32_t end = keel_max_int((bottom - corner.y) / spacing, first);
    if (colors) {
        plan_columns(all, corner.x, false);
        draw_inside(canvas, all, colors, corner, first, end, spacing, all->pair_count);
    } else {
        plan_columns(all, corner.x, true);
        if (spacing == 4 && all->pair_count == 2) { /* the usual sea, whose columns all fit in registers */
            draw_inside(canvas, all, NULL, corner, first, end, 4, 2);
        } else {
            draw_inside(canvas, all, NULL, corner, first, end, spacing, all->pair_count);
        }
    }
    if (end - first < rows) {
        draw_clipped(canvas, all, colors, corner, 0, first, spacing);
        draw_clipped(canvas, all, colors, corner, end, rows, spacing);
    }
}

KEEL_AVX2 void keel_water_draw_avx2(const keel_canvas *canvas, const keel_water_frame *frame)
{
    factors all;
    size_factors(&all, frame);
    color_vectors colors;
    bool has_color = canvas->format == KEEL_CANVAS_COLOR;
    if (has_color) {
        colors = plan_colors(&frame->colors);
    }
    keel_region clip = canvas->clip;
    int32_t band_height = (band_rows(all.pair_count) - 1) * frame->spacing;
    for (int32_t top = clip.y & -frame->spacing; top < clip.y + clip.height; top += band_height) {
        int32_t bottom = keel_min_int(top + band_height, clip.y + clip.height);
        plan_rows(&all, top, bottom, frame->spacing);
        for (int32_t x = keel_strip_first(clip); x < clip.x + clip.width; x += STRIP_WIDTH) {
            keel_cell corner = {keel_strip_pull_in(clip, x, STRIP_WIDTH), top};
            draw_strip(canvas, &all, has_color ? &colors : NULL, corner, bottom, frame->spacing);
        }
    }
}

#endif
