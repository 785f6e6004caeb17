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
    for (int32_t i = 0; i < KEEL_WATER_MAX_WAVES; i++) {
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

/* Held in a register, a mask shares its instruction with a shift. */
static inline lanes in_register(lanes mask)
{
    KEEL_SETTLE(mask);
    return mask;
}

/* Fills words[1 .. spacing - 1] with averages, from words[0] and words[spacing]. */
KEEL_SPECIALIZED void fill_between(lanes *words, int32_t spacing, lanes rounding, lanes low_bits)
{
    if (spacing >= 2) {
        words[spacing / 2] = (words[0] + words[spacing] + rounding) >> 1 & low_bits;
    }
    if (spacing == 4) {
        words[1] = (words[0] + words[2] + rounding) >> 1 & low_bits;
        words[3] = (words[2] + words[4] + rounding) >> 1 & low_bits;
    }
}

/* One exact row of the strip, in half levels. It rounds its averages up, since those between rows round down. */
KEEL_SPECIALIZED void sample_row(const factors *all, const int8_t *row, int32_t spacing, lanes *out)
{
    lanes sums[16], words[9];
    KEEL_UNROLLED
    for (int32_t point = 0; point < point_count(spacing); point++) {
        sums[point] = all->rest;
    }
    const lanes *column = all->columns;
    for (const int8_t *end = row + all->term_count; row < end; row += 2) {
        KEEL_UNROLLED
        for (int32_t term = 0; term < 2; term++) {
            KEEL_UNROLLED
            for (int32_t point = 0; point < point_count(spacing); point++) {
                lanes row_factor = (lanes)row[term];
                sums[point] += *column++ * row_factor;
                KEEL_SETTLE(sums[point]);
            }
        }
    }
    lanes high_bytes = in_register(EACH_HALF(0xFE00)), low_bits = in_register(EACH_BYTE(0x7F));
    KEEL_UNROLLED
    for (int32_t point = 0; point < point_count(spacing) - 8 / spacing; point++) {
        words[point * spacing] = (sums[point] & high_bytes) >> 9 | (sums[point + 8 / spacing] & high_bytes) >> 1;
    }
    KEEL_UNROLLED
    for (int32_t x = 0; x < 8; x++) {
        if (x % spacing == 0) {
            fill_between(words + x, spacing, EACH_BYTE(1), low_bits);
        }
        out[x] = words[x];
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
#define LIFT_ROW(a, b, c, d, e, f, g, h) LIFT(a), LIFT(b), LIFT(c), LIFT(d), LIFT(e), LIFT(f), LIFT(g), LIFT(h),
static const lanes lifts[8 * 8] = {KEEL_BAYER_RANKS(LIFT_ROW)};

/* Turns the rows from `above` down to, but not including, `below` into bits. */
KEEL_SPECIALIZED void dither_rows(const lanes *above, const lanes *below, int32_t y, int32_t spacing, uint8_t *pixels,
                                  int32_t stride)
{
    const lanes *lift = lifts + 8 * (y & 7);
    KEEL_SETTLE(lift);
    lanes bits[4] = {0}, low_bits = in_register(EACH_BYTE(0x7F));
    KEEL_UNROLLED
    for (int32_t x = 7; x >= 0; x--) {
        lanes column[5] = {above[x]};
        column[spacing] = below[x];
        fill_between(column, spacing, 0, low_bits);
        KEEL_UNROLLED
        for (int32_t row = 0; row < spacing; row++) {
            bits[row] = ((column[row] + lift[8 * row + x]) & EACH_BYTE(0x80)) | bits[row] >> 1;
            KEEL_SETTLE(bits[row]);
        }
    }
    KEEL_UNROLLED
    for (int32_t row = 0; row < spacing; row++) {
        store_lanes(pixels + row * stride, bits[row]);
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

/* The steps that run for every exact row, each compiled for one spacing. */
typedef struct kernel {
    void (*sample_row)(const factors *all, const int8_t *row, lanes *words);
    void (*dither_rows)(const lanes *above, const lanes *below, int32_t y, uint8_t *pixels, int32_t stride);
} kernel;

#define DEFINE_KERNEL(spacing)                                                                                         \
    static void sample_row_##spacing(const factors *all, const int8_t *row, lanes *words)                              \
    {                                                                                                                  \
        sample_row(all, row, spacing, words);                                                                          \
    }                                                                                                                  \
    static void dither_rows_##spacing(const lanes *above, const lanes *below, int32_t y, uint8_t *pixels,              \
                                      int32_t stride)                                                                  \
    {                                                                                                                  \
        dither_rows(above, below, y, spacing, pixels, stride);                                                         \
    }
DEFINE_KERNEL(1)
DEFINE_KERNEL(2)
DEFINE_KERNEL(4)

static const kernel kernels[] = {
    [1] = {sample_row_1, dither_rows_1}, [2] = {sample_row_2, dither_rows_2}, [4] = {sample_row_4, dither_rows_4}};

KEEL_OUT_OF_LINE void paint_clipped_mono(const keel_canvas *canvas, int32_t spacing, keel_cell at, const lanes *above,
                                         const lanes *below)
{
    uint8_t bits[4 * LANES];
    kernels[spacing].dither_rows(above, below, at.y, bits, LANES);
    for (int32_t row = 0; row < spacing; row++) {
        keel_strip_put_bits(canvas, at.x, at.y + row, bits + row * LANES, STRIP_WIDTH);
    }
}

KEEL_OUT_OF_LINE void paint_color(const keel_canvas *canvas, const keel_water_frame *frame, keel_cell at, bool inside,
                                  const lanes *above, const lanes *below)
{
    for (int32_t row = 0, y = at.y; row < frame->spacing; row++, y++) {
        lanes words[8];
        for (int32_t x = 0, quarter = 4 * row / frame->spacing; x < 8; x++) {
            lanes column[5] = {[0] = above[x], [4] = below[x]};
            fill_between(column, 4, 0, EACH_BYTE(0x7F));
            words[x] = column[quarter];
        }
        if (inside) {
            color_row(&frame->colors, words, y, (keel_color *)(canvas->pixels + y * canvas->stride) + at.x);
        } else {
            keel_color pixels[STRIP_WIDTH];
            color_row(&frame->colors, words, y, pixels);
            keel_strip_put_colors(canvas, at.x, y, pixels, STRIP_WIDTH);
        }
    }
}

KEEL_OUT_OF_LINE void draw_strip(const keel_canvas *canvas, const keel_water_frame *frame, const factors *all,
                                 keel_cell at, int32_t bottom)
{
    int32_t spacing = frame->spacing;
    int32_t first_inside = keel_strip_fits(canvas->clip, at.x, STRIP_WIDTH) ? canvas->clip.y : bottom;
    const kernel *steps = &kernels[spacing];
    lanes exact_rows[2][8], *above = exact_rows[0], *below = exact_rows[1];
    const int8_t *row = all->rows;
    steps->sample_row(all, row, above);
    for (int32_t y = at.y; y < bottom; y += spacing) {
        row += all->term_count;
        steps->sample_row(all, row, below);
        bool inside = y >= first_inside && y + spacing <= bottom;
        if (canvas->format == KEEL_CANVAS_COLOR) {
            paint_color(canvas, frame, (keel_cell){at.x, y}, inside, above, below);
        } else if (inside) {
            steps->dither_rows(above, below, y, canvas->pixels + y * canvas->stride + (at.x >> 3), canvas->stride);
        } else {
            paint_clipped_mono(canvas, spacing, (keel_cell){at.x, y}, above, below);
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
            draw_strip(canvas, frame, &all, at, bottom);
        }
    }
}
