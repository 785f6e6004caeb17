/* The scan converter's kernels, a pixel at a time. */
#include "draw/affine.h"
#include "draw/ink.h"
#include "draw/painter.h"

/* An edge within one column, `width` wide in cells' units and running between the heights `high` and `low`. */
static void add_column(keel_painter *painter, int32_t column, int32_t width, float high, float low)
{
    int32_t first = keel_min_int((int32_t)high, painter->window.height - 1);
    int32_t last = keel_min_int((int32_t)low, painter->window.height - 1);
    int32_t strip = column / KEEL_STRIP_COLUMNS;
    keel_strip_touch(&painter->strips[strip], first, last + 1,
                     (2u << (last + 1) / KEEL_BAND_ROWS) - (1u << first / KEEL_BAND_ROWS));
    uint32_t *cell = painter->cells + (strip * (painter->window.height + 1) + first) * KEEL_STRIP_COLUMNS +
                     column % KEEL_STRIP_COLUMNS;
    float rise = low - high;
    float spread = first < last ? 0.5f / rise : 0.0f;
    float area_above = 0.0f; /* under the edge and above the row */
    int32_t cover = 0;
    for (int32_t row = first; row <= last; row++, cell += KEEL_STRIP_COLUMNS) {
        float depth = (float)(row + 1) - high;
        float area = row < last ? depth * depth * spread : depth - 0.5f * rise;
        int32_t next = (int32_t)((area - area_above) * (float)width);
        *cell += (uint32_t)(next - cover);
        cover = next;
        area_above = area;
    }
    *cell += (uint32_t)(width - cover);
}

static void add_edge(keel_painter *painter, keel_vec2 from, keel_vec2 to)
{
    bool rightward = from.x < to.x;
    keel_vec2 left = rightward ? from : to, right = rightward ? to : from;
    /* Whole units, so that the widths round a contour cancel exactly. */
    int32_t position = (int32_t)(left.x * KEEL_COVER_FULL), end = (int32_t)(right.x * KEEL_COVER_FULL);
    if (position == end) {
        return;
    }
    float slope = (right.y - left.y) / (right.x - left.x);
    float top = keel_min(left.y, right.y), bottom = keel_max(left.y, right.y);
    float y = left.y;
    for (int32_t column = position / KEEL_COVER_FULL; position < end; column++) {
        int32_t next = keel_min_int((column + 1) * KEEL_COVER_FULL, end);
        float next_y = keel_clamp(left.y + ((float)(column + 1) - left.x) * slope, top, bottom);
        add_column(painter, column, rightward ? next - position : position - next, keel_min(y, next_y),
                   keel_max(y, next_y));
        position = next;
        y = next_y;
    }
}

void keel_accumulate_portable(keel_painter *painter)
{
    const keel_edges *edges = &painter->edges;
    for (int32_t i = 0; i < painter->edge_count; i++) {
        add_edge(painter, (keel_vec2){edges->from_x[i], edges->from_y[i]}, (keel_vec2){edges->to_x[i], edges->to_y[i]});
    }
}

/* From 0 to KEEL_COVER_FULL. */
static inline uint32_t cover_of(uint32_t sum, bool even_odd)
{
    if (even_odd) {
        sum %= 2 * KEEL_COVER_FULL;
        return sum < KEEL_COVER_FULL ? sum : 2 * KEEL_COVER_FULL - sum;
    }
    sum = sum >> 31 ? 0 - sum : sum;
    return sum < KEEL_COVER_FULL ? sum : KEEL_COVER_FULL;
}

static inline uint32_t covered(uint32_t alpha, uint32_t cover)
{
    return (alpha * cover + KEEL_COVER_FULL / 2) / KEEL_COVER_FULL;
}

static float gradient_offset(const keel_brush *brush, int32_t x, int32_t y)
{
    keel_vec2 point = keel_affine_point(&brush->to_gradient, (keel_vec2){(float)x, (float)y});
    float offset = point.x;
    if (brush->kind == KEEL_PAINT_RADIAL) {
        float along = keel_vec2_dot(point, brush->focus);
        offset = (along + sqrtf(along * along + keel_vec2_dot(point, point) * brush->focus_room)) / brush->focus_room;
    }
    if (brush->spread == KEEL_SPREAD_REPEAT) {
        offset -= floorf(offset);
    } else if (brush->spread == KEEL_SPREAD_REFLECT) {
        offset = fabsf(offset - 2.0f * floorf(0.5f * offset + 0.5f));
    }
    return keel_clamp(offset, -1.0f, 2.0f);
}

keel_color keel_brush_gradient_at(const keel_brush *brush, int32_t x, int32_t y)
{
    float offset = gradient_offset(brush, x, y);
    const keel_color_ramp *ramp = &brush->ramps[brush->ramp_count - 1];
    while (offset < ramp->start) {
        ramp--;
    }
    return keel_mix(ramp->from, ramp->to, (uint32_t)(keel_min((offset - ramp->start) * ramp->rate, 1.0f) * 255 + 0.5f));
}

static inline keel_color brush_color(const keel_painter *painter, int32_t x, int32_t y)
{
    const keel_brush *brush = &painter->brush;
    if (brush->kind == KEEL_PAINT_SOLID) {
        return brush->color;
    }
    return keel_brush_is_level(brush) ? painter->row_colors[y - painter->window.y]
                                      : keel_brush_gradient_at(brush, x, y);
}

static inline keel_color thinned(keel_color color, uint32_t cover)
{
    return covered(color >> 24, cover) << 24 | (color & 0xFFFFFF);
}

/* Paints the pixels whose bits are set, in the byte that holds pixel (x, y). */
static void paint_bits(const keel_canvas *canvas, int32_t x, int32_t y, keel_color color, uint32_t bits)
{
    uint32_t white = keel_door_white(color >> 24, keel_brightness(color))->rows[y & 7];
    keel_merge_byte(keel_canvas_row(canvas, y) + x / 8, white, keel_door_opening(color >> 24)->rows[y & 7] & bits);
}

static void paint_pixel(const keel_canvas *canvas, int32_t x, int32_t y, keel_color color)
{
    if (canvas->format == KEEL_CANVAS_MONO) {
        paint_bits(canvas, x, y, color, 0x80u >> x % 8);
    } else {
        keel_color *pixel = keel_canvas_color_row(canvas, y) + x;
        *pixel = keel_blend(*pixel, color);
    }
}

/* As keel_mix, with each colour weighed by its alpha. */
static keel_color mix_translucent(keel_color a, keel_color b, uint32_t share)
{
    uint32_t of_b = (b >> 24) * share, total = (a >> 24) * (255 - share) + of_b;
    keel_color mixed = keel_mix(a, b, total ? (of_b * 255 + total / 2) / total : 0);
    return keel_divide_255(total) << 24 | (mixed & 0xFFFFFF);
}

static void restore_pixel(const keel_painter *painter, int32_t x, int32_t y, uint32_t cover)
{
    const keel_canvas *canvas = painter->canvas;
    const keel_underlay *underlay = painter->brush.underlay;
    const uint8_t *saved = underlay->pixels + (ptrdiff_t)(y - underlay->box.y) * underlay->stride;
    int32_t column = x - (underlay->box.x & -KEEL_STRIP_COLUMNS);
    uint32_t kept = covered(painter->brush.color >> 24, cover);
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_merge_byte(keel_canvas_row(canvas, y) + x / 8, saved[column / 8], kept < 128 ? 0x80u >> x % 8 : 0);
    } else if (kept < 255) {
        keel_color *pixel = keel_canvas_color_row(canvas, y) + x;
        keel_color under = ((const keel_color *)(const void *)saved)[column];
        *pixel = (under & *pixel) >= KEEL_BLACK ? keel_mix(under, *pixel, kept) : mix_translucent(under, *pixel, kept);
    }
}

/* The common case, without the choices. */
static void paint_plain_row(keel_color *pixels, const uint32_t *sums, keel_color color, bool even_odd)
{
    for (int32_t i = 0; i < KEEL_STRIP_COLUMNS; i++) {
        if (sums[i]) {
            pixels[i] = keel_blend(pixels[i], thinned(color, cover_of(sums[i], even_odd)));
        }
    }
}

/* Eight pixels of one colour, wholly covered. */
static void paint_full_row(const keel_canvas *canvas, int32_t x, int32_t y, keel_color color)
{
    if (canvas->format == KEEL_CANVAS_MONO) {
        paint_bits(canvas, x, y, color, 0xFF);
    } else {
        keel_blend_run(keel_canvas_color_row(canvas, y) + x, KEEL_STRIP_COLUMNS, color);
    }
}

static void paint_row(const keel_painter *painter, int32_t left, int32_t y, const uint32_t *sums)
{
    const keel_brush *brush = &painter->brush;
    uint32_t holes = painter->canvas->holes.rows[y & 7];
    int32_t first = keel_max_int(painter->window.x - left, 0);
    int32_t end = keel_min_int(painter->window.x + painter->window.width - left, KEEL_STRIP_COLUMNS);
    for (int32_t i = first; i < end; i++) {
        uint32_t cover = cover_of(sums[i], brush->even_odd);
        if (!painter->antialias) {
            cover = cover < KEEL_COVER_FULL / 2 ? 0 : KEEL_COVER_FULL;
        }
        if (brush->underlay) {
            restore_pixel(painter, left + i, y, cover);
        } else if (cover && !(holes & 0x80u >> i)) {
            paint_pixel(painter->canvas, left + i, y, thinned(brush_color(painter, left + i, y), cover));
        }
    }
}

typedef enum row_cover { ROW_EMPTY, ROW_PARTIAL, ROW_FULL } row_cover;

static row_cover row_cover_of(const uint32_t *sums, bool even_odd)
{
    uint32_t differing = 0;
    for (int32_t i = 0; i < KEEL_STRIP_COLUMNS; i++) {
        differing |= sums[i] ^ sums[0];
    }
    uint32_t cover = cover_of(sums[0], even_odd);
    return differing || cover % KEEL_COVER_FULL ? ROW_PARTIAL : cover ? ROW_FULL : ROW_EMPTY;
}

/* Moves a row of cells into the sums. False if no edge touches it, as is so of most rows. */
static inline bool take_cells(uint32_t *restrict sums, uint32_t *restrict cells)
{
    uint32_t any = 0;
    for (int32_t i = 0; i < KEEL_STRIP_COLUMNS; i++) {
        any |= cells[i];
    }
    for (int32_t i = 0; any && i < KEEL_STRIP_COLUMNS; i++) {
        sums[i] += cells[i];
        cells[i] = 0;
    }
    return any != 0;
}

void keel_paint_tile_portable(const keel_painter *painter, keel_cell_tile tile)
{
    const keel_canvas canvas = *painter->canvas; /* or each pixel written would oblige the compiler to read it again */
    const keel_brush *brush = &painter->brush;
    const bool one_color_a_row = (brush->kind == KEEL_PAINT_SOLID || keel_brush_is_level(brush)) && !brush->underlay &&
                                 keel_tile_is_whole(painter, tile);
    const bool plain = canvas.format == KEEL_CANVAS_COLOR && painter->antialias;
    row_cover cover = row_cover_of(tile.sums, brush->even_odd);
    if (cover == ROW_EMPTY && !tile.cells && !brush->underlay) {
        return;
    }
    for (int32_t row = 0, y = tile.y; row < tile.rows; row++, y++) {
        if (tile.cells && take_cells(tile.sums, tile.cells + row * KEEL_STRIP_COLUMNS)) {
            cover = row_cover_of(tile.sums, brush->even_odd);
        }
        if (cover == ROW_EMPTY && !brush->underlay) {
            continue;
        }
        if (!one_color_a_row || canvas.holes.rows[y & 7] || (cover == ROW_PARTIAL && !plain)) {
            paint_row(painter, tile.x, y, tile.sums);
        } else if (cover == ROW_FULL) {
            paint_full_row(&canvas, tile.x, y, brush_color(painter, tile.x, y));
        } else {
            paint_plain_row(keel_canvas_color_row(&canvas, y) + tile.x, tile.sums, brush_color(painter, tile.x, y),
                            brush->even_odd);
        }
    }
}

void keel_sweep_portable(keel_painter *painter)
{
    keel_painter_each_tile(painter, keel_paint_tile_portable);
}
