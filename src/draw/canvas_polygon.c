/* Filled polygons, a band of rows at a time. Each edge notes where it crosses the band's rows, and then each row is
 * painted between its crossings. An edge that passes beside the clip costs the same however long it is. */
#include "draw/edge.h"
#include "draw/ink.h"

enum { BAND_ROWS = 32, MOST_CROSSINGS = 11, MOST_QUICK_POINTS = 128, STRETCH_COLUMNS = 2048 };

typedef struct polygon {
    const keel_vec2 *points;
    int32_t count;
    uint16_t rows[MOST_QUICK_POINTS]; /* the first at or below each point, kept to the clip */
} polygon;

/* The crossings of one row that are within the clip, from left to right. */
typedef struct crossings {
    int16_t count; /* past MOST_CROSSINGS if there are too many to keep */
    int16_t columns[MOST_CROSSINGS];
} crossings;

typedef struct band {
    int32_t top, bottom, left, right;
    uint32_t begins_inside; /* a bit a row: an odd number of edges cross it to the left of the clip */
    crossings rows[BAND_ROWS];
} band;

KEEL_SPECIALIZED void add_crossing(crossings *row, int32_t column)
{
    int32_t count = row->count++;
    if (count == 0) {
        row->columns[0] = (int16_t)column;
    } else if (count < MOST_CROSSINGS) {
        int16_t *slot = row->columns + count;
        for (; slot > row->columns && slot[-1] > column; slot--) {
            slot[0] = slot[-1];
        }
        *slot = (int16_t)column;
    }
}

/* `first` and `end` count rows from the top of the band. */
KEEL_SPECIALIZED void walk_edge(band *rows, keel_vec2 top, keel_vec2 bottom, int32_t first, int32_t end, bool near)
{
    const int32_t left = rows->left, right = rows->right;
    float middle = (float)(rows->top + first) + 0.5f;
    for (crossings *row = rows->rows + first, *last = rows->rows + end; row < last; row++) {
        KEEL_SETTLE(row);
        int32_t column = near ? keel_first_near_pixel(keel_near_crossing(top, bottom, middle))
                              : keel_first_pixel(keel_far_crossing(top, bottom, middle));
        if (column <= left) {
            rows->begins_inside ^= 1u << (row - rows->rows);
        } else if (column < right) {
            add_crossing(row, column);
        }
        middle += 1.0f;
    }
}

KEEL_OUT_OF_LINE void walk_far_edge(band *rows, const keel_vec2 *top, const keel_vec2 *bottom, int32_t first,
                                    int32_t end)
{
    walk_edge(rows, *top, *bottom, first, end, false);
}

KEEL_OUT_OF_LINE void add_edge(band *rows, const keel_vec2 *top, const keel_vec2 *bottom, int32_t first, int32_t end)
{
    if (top->x < (float)rows->left && bottom->x < (float)rows->left) {
        rows->begins_inside ^= UINT32_MAX >> (BAND_ROWS - (end - first)) << first;
    } else if (top->x > (float)rows->right && bottom->x > (float)rows->right) {
        return;
    } else if (keel_edge_is_near(*top, *bottom)) {
        walk_edge(rows, *top, *bottom, first, end, true);
    } else {
        walk_far_edge(rows, top, bottom, first, end);
    }
}

KEEL_OUT_OF_LINE void find_crossings(band *rows, const polygon *shape)
{
    const int32_t top = rows->top, bottom = rows->bottom;
    rows->begins_inside = 0;
    for (int32_t row = 0; row < bottom - top; row++) {
        rows->rows[row].count = 0;
    }
    for (int32_t i = 0, from = shape->rows[shape->count - 1]; i < shape->count; from = shape->rows[i++]) {
        int32_t to = shape->rows[i];
        if (from < to ? to > top && from < bottom : to < from && from > top && to < bottom) {
            const keel_vec2 *point = &shape->points[i], *previous = i ? point - 1 : point + shape->count - 1;
            add_edge(rows, from < to ? previous : point, from < to ? point : previous,
                     keel_max_int(keel_min_int(from, to), top) - top,
                     keel_min_int(keel_max_int(from, to), bottom) - top);
        }
    }
}

/* Paints a stretch of row `y` from `left` on. A crossing only flips its column's bit, so there may be any number. */
static void paint_stretch(const keel_canvas *canvas, const keel_ink *ink, const polygon *shape, int32_t left, int32_t y)
{
    uint32_t flips[STRETCH_COLUMNS / 32] = {0};
    int32_t width = keel_min_int(keel_clip_right(canvas) - left, STRETCH_COLUMNS);
    float middle = (float)y + 0.5f;
    keel_vec2 previous = shape->points[shape->count - 1];
    for (int32_t i = 0; i < shape->count; previous = shape->points[i++]) {
        if ((previous.y <= middle) != (shape->points[i].y <= middle)) {
            int32_t column =
                keel_max_int(keel_first_pixel(keel_crossing(previous, shape->points[i], middle)), left) - left;
            if (column < width) {
                flips[column / 32] ^= 1u << column % 32;
            }
        }
    }
    int32_t entered = -1;
    for (int32_t word = 0; word * 32 < width; word++) {
        int32_t column = word * 32;
        for (uint32_t bits = flips[word]; bits; bits >>= 1, column++) {
            if (bits & 1 && entered >= 0) {
                keel_ink_span(canvas, ink, y, left + entered, left + column);
                entered = -1;
            } else if (bits & 1) {
                entered = column;
            }
        }
    }
    if (entered >= 0) {
        keel_ink_span(canvas, ink, y, left + entered, left + width);
    }
}

/* For a row with any number of crossings. It does not read the polygon's `rows`. */
KEEL_OUT_OF_LINE void paint_busy_row(const keel_canvas *canvas, const keel_ink *ink, const polygon *shape, int32_t y)
{
    for (int32_t left = canvas->clip.x; left < keel_clip_right(canvas); left += STRETCH_COLUMNS) {
        paint_stretch(canvas, ink, shape, left, y);
    }
}

KEEL_OUT_OF_LINE void paint_long_polygon(const keel_canvas *canvas, const polygon *shape, keel_color color)
{
    keel_ink ink = keel_ink_make(canvas, color);
    keel_rect bounds = keel_bounds_of(shape->points, shape->count);
    int32_t bottom = keel_min_int(keel_first_pixel(bounds.max.y), keel_clip_bottom(canvas));
    for (int32_t y = keel_max_int(keel_first_pixel(bounds.min.y), canvas->clip.y); y < bottom; y++) {
        paint_busy_row(canvas, &ink, shape, y);
    }
}

KEEL_SPECIALIZED void paint_band(const keel_canvas *canvas, const keel_ink *ink, const polygon *shape, const band *rows,
                                 bool solid_mono)
{
    const crossings *row = rows->rows;
    const int32_t stride = canvas->stride;
    uint8_t *pixels = keel_canvas_row(canvas, rows->top);
    uint32_t begins_inside = rows->begins_inside;
    for (int32_t y = rows->top; y < rows->bottom; y++, row++, pixels += stride, begins_inside >>= 1) {
        if (row->count > MOST_CROSSINGS) {
            paint_busy_row(canvas, ink, shape, y);
            continue;
        }
        for (int32_t i = -(int32_t)(begins_inside & 1); i < row->count; i += 2) {
            int32_t left = i < 0 ? rows->left : row->columns[i];
            int32_t right = i + 1 < row->count ? row->columns[i + 1] : rows->right;
            if (!solid_mono) {
                keel_ink_span(canvas, ink, y, left, right);
            } else if (left < right) {
                keel_mono_span(pixels, left, right, ink->white.rows[y & 7], 0xFF);
            }
        }
    }
}

void keel_canvas_fill_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color)
{
    if (count < 3 || !keel_all_finite(points, count)) {
        return;
    }
    canvas->counts.shapes++;
    polygon shape;
    shape.points = points;
    shape.count = count;
    if (count > MOST_QUICK_POINTS) {
        paint_long_polygon(canvas, &shape, color);
        return;
    }
    int32_t top = INT32_MAX, bottom = 0;
    bool some_left = false, some_right = false;
    for (int32_t i = 0; i < count; i++) {
        int32_t row =
            keel_first_near_pixel(keel_clamp(points[i].y, (float)canvas->clip.y, (float)keel_clip_bottom(canvas)));
        shape.rows[i] = (uint16_t)row;
        top = keel_min_int(top, row);
        bottom = keel_max_int(bottom, row);
        some_left = some_left || points[i].x < (float)keel_clip_right(canvas);
        some_right = some_right || points[i].x > (float)canvas->clip.x;
    }
    if (top == bottom || !some_left || !some_right) {
        return;
    }
    keel_ink ink = keel_ink_make(canvas, color);
    band rows;
    rows.left = canvas->clip.x;
    rows.right = keel_clip_right(canvas);
    for (rows.top = top; rows.top < bottom; rows.top = rows.bottom) {
        rows.bottom = keel_min_int(rows.top + BAND_ROWS, bottom);
        find_crossings(&rows, &shape);
        if (keel_ink_is_solid_mono(canvas, &ink)) {
            paint_band(canvas, &ink, &shape, &rows, true);
        } else {
            paint_band(canvas, &ink, &shape, &rows, false);
        }
    }
}

void keel_canvas_fill_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color)
{
    keel_canvas_fill_polygon(canvas, (keel_vec2[]){a, b, c}, 3, color);
}
