/* Water without vector instructions, several pixels to a machine word.
 *
 * A word's bytes hold pixels that are eight apart, so eight words hold a row of a strip and each byte lane fills one
 * byte of the 1-bit canvas: packing the bits is a mask and a shift. Lanes do not affect each other, so the picture is
 * the same whatever the size of a word. */
#include "base/bytes.h"
#include "draw/strip.h"
#include "draw/water_frame.h"
#include "world/water_phase.h"

#include <string.h>

typedef size_t lanes;

#define EACH_BYTE(value) ((lanes)-1 / 0xFF * (lanes)(value))
#define EACH_HALF(value) ((lanes)-1 / 0xFFFF * (lanes)(value))

enum {
    LANES = sizeof(lanes),
    STRIP_WIDTH = 8 * LANES,
    MOST_TERMS = 2 * KEEL_WATER_MAX_WAVES,
    ROW_FACTORS = 512,
    LEVEL = 1024 /* in a 16-bit sum of products; its top seven bits count half levels */
};

/* Term 2i is wave i's sin(column) cos(row), and term 2i + 1 its cos(column) sin(row). */
typedef struct factors {
    float column_sizes[KEEL_WATER_MAX_WAVES], row_sizes[KEEL_WATER_MAX_WAVES];
    int32_t term_count;
    lanes rest;
    lanes columns[MOST_TERMS * 16]; /* [term][point], with 16-bit lanes for columns that are sixteen apart */
    int8_t rows[ROW_FACTORS];       /* [exact row][term] */
} factors;

static void size_factors(factors *all, const keel_water_frame *frame)
{
    float worst_rounding = 0.01f;
    for (int32_t i = 0; i < frame->wave_count; i++) {
        worst_rounding += 0.27f * sqrtf(frame->waves[i].share);
    }
    keel_water_range range = keel_water_range_within(frame, worst_rounding);
    for (int32_t i = 0; i < frame->wave_count; i++) {
        float root = sqrtf(frame->waves[i].share);
        all->row_sizes[i] = INT8_MAX * root;
        all->column_sizes[i] = range.swing * LEVEL / INT8_MAX * root;
    }
    all->term_count = 2 * frame->wave_count;
    all->rest = EACH_HALF((int32_t)(range.rest * LEVEL));
}

static inline int32_t factor(float size, uint32_t phase)
{
    return (int32_t)(size * keel_phase_sine(phase) + 512.5f) - 512;
}

static void plan_rows(factors *all, const keel_water_frame *frame, int32_t top, int32_t bottom)
{
    int8_t *row = all->rows;
    for (int32_t y = top; y < bottom + frame->spacing; y += frame->spacing) {
        for (int32_t i = 0; i < frame->wave_count; i++) {
            uint32_t phase = frame->waves[i].step_y * (uint32_t)y;
            *row++ = (int8_t)factor(all->row_sizes[i], phase + KEEL_QUARTER_TURN);
            *row++ = (int8_t)factor(all->row_sizes[i], phase);
        }
    }
}

/* Exact columns in each run of sixteen. Averaging needs the one that closes the run too. */
static inline int32_t point_count(int32_t spacing)
{
    return spacing == 1 ? 16 : 16 / spacing + 1;
}

static void plan_columns(factors *all, const keel_water_frame *frame, int32_t x)
{
    lanes *column = all->columns;
    for (int32_t term = 0; term < all->term_count; term++) {
        const keel_screen_wave *wave = &frame->waves[term / 2];
        uint32_t phase = wave->phase + wave->step_x * (uint32_t)x + (term & 1 ? KEEL_QUARTER_TURN : 0);
        for (int32_t point = 0; point < point_count(frame->spacing); point++) {
            /* A negative factor borrows from the lane above, and the sum that it goes into pays that back. */
            lanes packed = 0;
            KEEL_UNROLLED
            for (uint32_t lane = 0; lane < LANES / 2; lane++) {
                packed += (lanes)factor(all->column_sizes[term / 2], phase + wave->step_x * 16 * lane) << 16 * lane;
            }
            *column++ = packed;
            phase += wave->step_x * (uint32_t)frame->spacing;
        }
    }
}

static inline lanes average(lanes a, lanes b)
{
    return (a + b) >> 1 & EACH_BYTE(0x7F);
}

/* Fills words[0 .. spacing - 1] from words[0] and words[spacing]. */
KEEL_SPECIALIZED void fill_between(lanes *words, int32_t spacing, lanes rounding)
{
    KEEL_UNROLLED
    for (int32_t half = spacing / 2; half > 0; half /= 2) {
        KEEL_UNROLLED
        for (int32_t i = half; i < spacing; i += 2 * half) {
            words[i] = average(words[i - half] + rounding, words[i + half]);
        }
    }
}

/* One exact row of the strip, in half levels. It rounds its averages up, since those between rows round down. */
KEEL_SPECIALIZED void sample_row(const factors *all, const int8_t *row, int32_t spacing, lanes words[9])
{
    lanes sums[16];
    KEEL_UNROLLED
    for (int32_t point = 0; point < point_count(spacing); point++) {
        sums[point] = all->rest;
    }
    const lanes *column = all->columns;
    for (const int8_t *end = row + all->term_count; row < end; row += 2, column += 2 * point_count(spacing)) {
        KEEL_UNROLLED
        for (int32_t point = 0; point < point_count(spacing); point++) {
            sums[point] += column[point] * (lanes)row[0] + column[point_count(spacing) + point] * (lanes)row[1];
        }
    }
    KEEL_UNROLLED
    for (int32_t point = 0; point < point_count(spacing) - 8 / spacing; point++) {
        words[point * spacing] =
            (sums[point] >> 9 & EACH_HALF(0x007F)) | (sums[point + 8 / spacing] >> 1 & EACH_HALF(0x7F00));
    }
    KEEL_UNROLLED
    for (int32_t x = 0; x < 8; x += spacing) {
        fill_between(words + x, spacing, EACH_BYTE(1));
    }
}

static inline void store_lanes(uint8_t *bytes, lanes word)
{
    if (LANES == 8) {
        keel_store_u64(bytes, word);
    } else {
        keel_store_u32(bytes, (uint32_t)word);
    }
}

/* What carries a pixel that is bright enough to be white into its lane's top bit. */
#define LIFT(rank) EACH_BYTE(127 - 2 * (rank))
#define LIFT_ROW(a, b, c, d, e, f, g, h) {LIFT(a), LIFT(b), LIFT(c), LIFT(d), LIFT(e), LIFT(f), LIFT(g), LIFT(h)},
static const lanes lifts[8][8] = {KEEL_BAYER_RANKS(LIFT_ROW)};

KEEL_SPECIALIZED void dither_rows(const lanes *above, const lanes *below, int32_t y, int32_t spacing, lanes bits[4])
{
    const lanes(*lift)[8] = lifts + (y & 7);
    KEEL_UNROLLED
    for (int32_t x = 0; x < 8; x++) {
        lanes column[5] = {above[x]};
        column[spacing] = below[x];
        fill_between(column, spacing, 0);
        KEEL_UNROLLED
        for (int32_t row = 0; row < spacing; row++) {
            bits[row] |= ((column[row] + lift[row][x]) & EACH_BYTE(0x80)) >> x;
        }
    }
}

KEEL_SPECIALIZED void paint_mono(const keel_canvas *canvas, keel_cell at, bool inside, const lanes *above,
                                 const lanes *below, int32_t spacing)
{
    lanes bits[4] = {0};
    dither_rows(above, below, at.y, spacing, bits);
    if (inside) {
        int32_t stride = canvas->stride;
        uint8_t *pixels = canvas->pixels + at.y * stride + (at.x >> 3);
        KEEL_UNROLLED
        for (int32_t row = 0; row < spacing; row++) {
            store_lanes(pixels + row * stride, bits[row]);
        }
        return;
    }
    KEEL_UNROLLED
    for (int32_t row = 0; row < spacing; row++) {
        uint8_t bytes[LANES];
        store_lanes(bytes, bits[row]);
        keel_strip_put_bits(canvas, at.x, at.y + row, bytes, STRIP_WIDTH);
    }
}

static void color_row(const keel_water_colors *colors, const lanes words[8], int32_t y, keel_color *pixels)
{
    lanes doubled_last = 2 * colors->last_index;
    for (int32_t x = 0; x < 8; x++) {
        lanes rounding = EACH_HALF(colors->rounding[y & 7][x] + colors->last_index);
        lanes even = (words[x] & EACH_HALF(0xFF)) * doubled_last + rounding;
        lanes odd = (words[x] >> 8 & EACH_HALF(0xFF)) * doubled_last + rounding;
        lanes foam = (words[x] + EACH_BYTE(127 - colors->foam_above[y & 7][x] / 2)) >> 7 & EACH_BYTE(1);
        lanes indices = (even >> 8 & EACH_HALF(0x000F)) | (odd & EACH_HALF(0x0F00)) | foam * KEEL_WATER_FOAM_INDEX;
        KEEL_UNROLLED
        for (int32_t lane = 0; lane < LANES; lane++) {
            pixels[x + 8 * lane] = colors->palette[indices >> 8 * lane & 0xFF];
        }
    }
}

KEEL_SPECIALIZED void paint_color(const keel_canvas *canvas, const keel_water_colors *colors, keel_cell at, bool inside,
                                  const lanes *above, const lanes *below, int32_t spacing)
{
    for (int32_t row = 0; row < spacing; row++) {
        lanes words[8];
        for (int32_t x = 0; x < 8; x++) {
            lanes middle = average(above[x], below[x]);
            words[x] = row == 0             ? above[x]
                       : 2 * row == spacing ? middle
                                            : average(middle, row == 1 ? above[x] : below[x]);
        }
        if (inside) {
            color_row(colors, words, at.y + row, (keel_color *)(canvas->pixels + (at.y + row) * canvas->stride) + at.x);
        } else {
            keel_color pixels[STRIP_WIDTH];
            color_row(colors, words, at.y + row, pixels);
            keel_strip_put_colors(canvas, at.x, at.y + row, pixels, STRIP_WIDTH);
        }
    }
}

KEEL_SPECIALIZED void draw_strip(const keel_canvas *canvas, const keel_water_frame *frame, const factors *all,
                                 keel_cell at, int32_t bottom, int32_t spacing)
{
    int32_t first_inside = keel_strip_fits(canvas->clip, at.x, STRIP_WIDTH) ? canvas->clip.y : bottom;
    lanes exact_rows[2][9], *above = exact_rows[0], *below = exact_rows[1];
    const int8_t *row = all->rows;
    sample_row(all, row, spacing, above);
    for (; at.y < bottom; at.y += spacing) {
        row += all->term_count;
        sample_row(all, row, spacing, below);
        bool inside = at.y >= first_inside && at.y + spacing <= bottom;
        if (canvas->format == KEEL_CANVAS_MONO) {
            paint_mono(canvas, at, inside, above, below, spacing);
        } else {
            paint_color(canvas, &frame->colors, at, inside, above, below, spacing);
        }
        lanes *spare = above;
        above = below;
        below = spare;
    }
}

void keel_water_draw_portable(const keel_canvas *canvas, const keel_water_frame *frame)
{
    factors all;
    size_factors(&all, frame);
    keel_region clip = canvas->clip;
    int32_t band_height = (ROW_FACTORS / keel_max_int(all.term_count, 2) - 1) * frame->spacing;
    for (int32_t top = clip.y & -frame->spacing; top < clip.y + clip.height; top += band_height) {
        int32_t bottom = keel_min_int(top + band_height, clip.y + clip.height);
        plan_rows(&all, frame, top, bottom);
        for (int32_t x = keel_strip_first(clip); x < clip.x + clip.width; x += STRIP_WIDTH) {
            keel_cell at = {keel_strip_pull_in(clip, x, STRIP_WIDTH), top};
            plan_columns(&all, frame, at.x);
            if (frame->spacing == 4) {
                draw_strip(canvas, frame, &all, at, bottom, 4);
            } else if (frame->spacing == 2) {
                draw_strip(canvas, frame, &all, at, bottom, 2);
            } else {
                draw_strip(canvas, frame, &all, at, bottom, 1);
            }
        }
    }
}
