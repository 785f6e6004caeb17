/* Lines, and the shapes that are made of them. */
#include "draw/ink.h"

#include <math.h>

/* Beyond this, floats are too coarse to say where an edge crosses the canvas, and doubles take over. */
#define NEAR_LIMIT 65536.0f
/* Lines are cut to this before they become integers. */
#define LINE_LIMIT 4194304.0f

static bool all_finite(const keel_vec2 *points, int32_t count)
{
    float poison = 0.0f;
    for (int32_t i = 0; i < count; i++) {
        poison += points[i].x * 0.0f + points[i].y * 0.0f;
    }
    return poison == 0.0f;
}

static keel_vec2 transpose(keel_vec2 point)
{
    return (keel_vec2){point.y, point.x};
}

/* Where the line through `a` and `b` reaches `y`, which lies between them. Products of floats are exact as doubles, so
 * ends that are far away cancel cleanly. */
static float far_crossing(keel_vec2 a, keel_vec2 b, float y)
{
    double x = ((double)a.x * b.y - (double)b.x * a.y + y * ((double)b.x - a.x)) / ((double)b.y - a.y);
    return (float)(x < -1e30 ? -1e30 : x > 1e30 ? 1e30 : x);
}

/* The same whichever end comes first, so that neighbouring polygons agree. */
static float crossing(keel_vec2 a, keel_vec2 b, float y)
{
    keel_vec2 top = a.y < b.y ? a : b;
    keel_vec2 bottom = a.y < b.y ? b : a;
    if (fabsf(top.x) + fabsf(top.y) + fabsf(bottom.x) > NEAR_LIMIT) {
        return far_crossing(top, bottom, y);
    }
    return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
}

/* Cuts a line to LINE_LIMIT along y, its longer axis. False if none of it is left, or it passes far to the side. */
static bool cut_line(keel_vec2 *top, keel_vec2 *bottom)
{
    if (top->y >= LINE_LIMIT || bottom->y <= -LINE_LIMIT) {
        return false;
    }
    keel_vec2 a = *top;
    keel_vec2 b = *bottom;
    *top = a.y < -LINE_LIMIT ? (keel_vec2){far_crossing(a, b, -LINE_LIMIT), -LINE_LIMIT} : a;
    *bottom = b.y > LINE_LIMIT ? (keel_vec2){far_crossing(a, b, LINE_LIMIT), LINE_LIMIT} : b;
    return fabsf(top->x) < 4 * LINE_LIMIT && fabsf(bottom->x) < 4 * LINE_LIMIT;
}

/* Bresenham's walk down the rows from `first` to `last` of the line from `top` to `bottom`; `flat` swaps the axes. */
KEEL_SPECIALIZED void walk_line(const keel_canvas *canvas, const keel_ink *ink, keel_cell top, keel_cell bottom,
                                int32_t first, int32_t last, bool flat)
{
    int32_t sideways = bottom.x < top.x ? -1 : 1;
    int32_t gain = 2 * (bottom.x - top.x) * sideways;
    int32_t whole = keel_max_int(2 * (bottom.y - top.y), 1);
    int32_t error = whole / 2;
    int32_t x = top.x;
    if (first > top.y && first <= last) {
        int64_t skipped = (int64_t)(first - top.y) * gain + error;
        x += (int32_t)(skipped / whole) * sideways;
        error = (int32_t)(skipped % whole);
    }
    /* Kept in locals, as the compiler must assume that writing a pixel changes the canvas. */
    const uint32_t side = (uint32_t)(flat ? canvas->clip.y : canvas->clip.x);
    const uint32_t breadth = (uint32_t)(flat ? canvas->clip.height : canvas->clip.width);
    uint8_t *const bits = canvas->format == KEEL_CANVAS_MONO ? canvas->pixels : NULL;
    const ptrdiff_t stride = canvas->stride;
    for (int32_t y = first; y <= last; y++) {
        keel_cell pixel = flat ? (keel_cell){y, x} : (keel_cell){x, y};
        if ((uint32_t)x - side < breadth && bits) {
            keel_merge_byte(bits + pixel.y * stride + (pixel.x >> 3), ink->white.rows[pixel.y & 7],
                            ink->cover.rows[pixel.y & 7] & (0x80u >> (pixel.x & 7)));
        } else if ((uint32_t)x - side < breadth) {
            keel_ink_pixel(canvas, ink, pixel.x, pixel.y);
        }
        error += gain;
        if (error >= whole) {
            error -= whole;
            x += sideways;
        }
    }
}

/* `omitted` is 1 to leave out the pixel at `to`, or 0. */
static void line(const keel_canvas *canvas, const keel_ink *ink, keel_vec2 from, keel_vec2 to, int32_t omitted)
{
    from = (keel_vec2){floorf(from.x), floorf(from.y)};
    to = (keel_vec2){floorf(to.x), floorf(to.y)};
    bool flat = fabsf(to.x / 2 - from.x / 2) > fabsf(to.y / 2 - from.y / 2);
    from = flat ? transpose(from) : from;
    to = flat ? transpose(to) : to;
    bool reversed = to.y < from.y;
    keel_vec2 a = reversed ? to : from;
    keel_vec2 b = reversed ? from : to;
    if (!cut_line(&a, &b)) {
        return;
    }
    keel_cell top = {(int32_t)a.x, (int32_t)a.y};
    keel_cell bottom = {(int32_t)b.x, (int32_t)b.y};
    int32_t first = keel_max_int(top.y + (reversed ? omitted : 0), flat ? canvas->clip.x : canvas->clip.y);
    int32_t end = flat ? keel_clip_right(canvas) : keel_clip_bottom(canvas);
    int32_t last = keel_min_int(bottom.y - (reversed ? 0 : omitted), end - 1);
    if (flat && top.x == bottom.x) {
        keel_ink_rect(canvas, ink, (keel_region){first, top.x, last - first + 1, 1});
    } else if (flat) {
        walk_line(canvas, ink, top, bottom, first, last, true);
    } else {
        walk_line(canvas, ink, top, bottom, first, last, false);
    }
}

void keel_canvas_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, keel_color color)
{
    if (all_finite((keel_vec2[]){from, to}, 2)) {
        keel_ink ink = keel_ink_make(canvas, color);
        line(canvas, &ink, from, to, 0);
        canvas->counts.shapes++;
    }
}

void keel_canvas_thick_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, float width, keel_color color)
{
    if (!all_finite((keel_vec2[]){from, to, {width, 0}}, 3)) {
        return;
    }
    if (width <= 1.0f) {
        keel_canvas_line(canvas, from, to, color);
        return;
    }
    float radius = width / 2;
    keel_vec2 along = {to.x / 2 - from.x / 2, to.y / 2 - from.y / 2};
    along = keel_vec2_scale(along, 1.0f / keel_max(fabsf(along.x) + fabsf(along.y), 1e-9f)); /* so it can be squared */
    keel_vec2 side = keel_vec2_scale(keel_vec2_right(keel_vec2_normalize(along)), radius);
    keel_vec2 ends[2] = {from, to};
    keel_ink ink = keel_ink_make(canvas, color);
    int32_t top = keel_max_int(keel_first_pixel(keel_min(from.y, to.y) - radius), canvas->clip.y);
    int32_t bottom = keel_min_int(keel_first_pixel(keel_max(from.y, to.y) + radius), keel_clip_bottom(canvas));
    /* The shape is convex, so a row runs between the outermost crossings of its two caps and two sides. */
    for (int32_t y = top; y < bottom; y++) {
        float middle = (float)y + 0.5f;
        float left = INFINITY;
        float right = -INFINITY;
        for (int i = 0; i < 2; i++) {
            float rise = fabsf(middle - ends[i].y);
            if (rise <= radius) {
                float reach = sqrtf((radius - rise) * (radius + rise));
                left = keel_min(left, ends[i].x - reach);
                right = keel_max(right, ends[i].x + reach);
            }
            keel_vec2 shift = keel_vec2_scale(side, i ? -1.0f : 1.0f);
            if ((from.y <= middle - shift.y) != (to.y <= middle - shift.y)) {
                float x = crossing(from, to, middle - shift.y) + shift.x;
                left = keel_min(left, x);
                right = keel_max(right, x);
            }
        }
        keel_ink_span(canvas, &ink, y, keel_first_pixel(left), keel_first_pixel(right));
    }
    canvas->counts.shapes++;
}

static void fill_polygon_row(const keel_canvas *canvas, const keel_ink *ink, const keel_vec2 *points, int32_t count,
                             int32_t y)
{
    int32_t columns[KEEL_POLYGON_MAX_POINTS];
    int32_t found = 0;
    float middle = (float)y + 0.5f;
    keel_vec2 previous = points[count - 1];
    for (int32_t i = 0; i < count; previous = points[i++]) {
        if ((previous.y <= middle) == (points[i].y <= middle)) {
            continue;
        }
        int32_t column = keel_first_pixel(crossing(previous, points[i], middle));
        int32_t slot = found++;
        for (; slot > 0 && columns[slot - 1] > column; slot--) {
            columns[slot] = columns[slot - 1];
        }
        columns[slot] = column;
    }
    for (int32_t i = 1; i < found; i += 2) {
        keel_ink_span(canvas, ink, y, columns[i - 1], columns[i]);
    }
}

/* The edges that cross a run of rows in which no edge begins or ends, less those that are beside the clip. */
enum { BAND_EDGES = 12 };

typedef struct band {
    struct {
        keel_vec2 top, extent;
    } edges[BAND_EDGES];
    int32_t count;       /* past BAND_EDGES if there are too many to keep */
    int32_t starts_full; /* 1 if an odd number lie left of the clip */
    int32_t end;         /* the first row after it */
} band;

static void add_to_band(band *found, const keel_canvas *canvas, keel_vec2 top, keel_vec2 bottom)
{
    if (top.x < (float)canvas->clip.x && bottom.x < (float)canvas->clip.x) {
        found->starts_full ^= 1;
    } else if (keel_min(top.x, bottom.x) < (float)keel_clip_right(canvas) && found->count++ < BAND_EDGES) {
        found->edges[found->count - 1].top = top;
        found->edges[found->count - 1].extent = keel_vec2_sub(bottom, top);
    }
}

static void find_band(band *found, const keel_canvas *canvas, const keel_vec2 *points, int32_t count, int32_t y)
{
    float middle = (float)y + 0.5f;
    float next_corner = NEAR_LIMIT;
    const keel_vec2 *previous = &points[count - 1];
    bool was_above = previous->y <= middle;
    found->count = found->starts_full = 0;
    for (const keel_vec2 *point = points; point < points + count; previous = point++) {
        bool above = point->y <= middle;
        if (above != was_above) {
            add_to_band(found, canvas, above ? *point : *previous, above ? *previous : *point);
            next_corner = keel_min(next_corner, above ? previous->y : point->y);
            was_above = above;
        } else if (!above && point->y < next_corner) {
            next_corner = point->y;
        }
    }
    found->end = keel_max_int(keel_first_pixel(next_corner), y + 1);
}

/* The same arithmetic as fill_polygon_row, for edges that are known to be near. */
static inline int32_t band_column(const band *rows, int32_t edge, float middle)
{
    keel_vec2 top = rows->edges[edge].top;
    float mirrored = 0.5f - (top.x + (middle - top.y) * rows->edges[edge].extent.x / rows->edges[edge].extent.y);
    int32_t whole = (int32_t)mirrored;
    return ((float)whole > mirrored) - whole;
}

/* Nearly every band is one span, which needs no sorting. */
static void fill_simple_band(const keel_canvas *canvas, const keel_ink *ink, const band *rows, int32_t y, int32_t end)
{
    const int32_t clip_left = canvas->clip.x, clip_right = keel_clip_right(canvas), count = rows->count;
    const int32_t open_end = rows->starts_full ? clip_left : clip_right;
    const ptrdiff_t stride = canvas->stride;
    uint8_t *const bits = canvas->format == KEEL_CANVAS_MONO ? canvas->pixels : NULL;
    for (; y < end; y++) {
        int32_t a = count > 0 ? band_column(rows, 0, (float)y + 0.5f) : clip_right;
        int32_t b = count > 1 ? band_column(rows, 1, (float)y + 0.5f) : open_end;
        int32_t left = keel_max_int(keel_min_int(a, b), clip_left);
        int32_t right = keel_min_int(keel_max_int(a, b), clip_right);
        if (left < right && bits) {
            keel_mono_span(bits + y * stride, left, right, ink->white.rows[y & 7], ink->cover.rows[y & 7]);
        } else if (left < right) {
            keel_ink_span(canvas, ink, y, left, right);
        }
    }
}

static void fill_band(const keel_canvas *canvas, const keel_ink *ink, const band *rows, int32_t y, int32_t end)
{
    if (rows->count + rows->starts_full <= 2) {
        fill_simple_band(canvas, ink, rows, rows->count + rows->starts_full > 0 ? y : end, end);
        return;
    }
    for (; y < end; y++) {
        int32_t columns[BAND_EDGES + 2];
        int32_t found = rows->starts_full;
        columns[0] = INT32_MIN;
        for (int32_t i = 0; i < rows->count; i++) {
            int32_t column = band_column(rows, i, (float)y + 0.5f);
            int32_t slot = found++;
            for (; slot > 0 && columns[slot - 1] > column; slot--) {
                columns[slot] = columns[slot - 1];
            }
            columns[slot] = column;
        }
        columns[found] = INT32_MAX;
        for (int32_t i = 0; i < found; i += 2) {
            keel_ink_span(canvas, ink, y, columns[i], columns[i + 1]);
        }
    }
}

void keel_canvas_fill_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color)
{
    if (count < 3 || count > KEEL_POLYGON_MAX_POINTS || !all_finite(points, count)) {
        return;
    }
    keel_rect bounds = keel_bounds_of(points, count);
    keel_region touched = keel_clip_pixels(canvas, bounds);
    keel_ink ink = keel_ink_make(canvas, color);
    bool near = fabsf(bounds.min.x) + fabsf(bounds.max.x) + fabsf(bounds.min.y) + fabsf(bounds.max.y) < NEAR_LIMIT / 4;
    for (int32_t y = touched.y, bottom = touched.y + touched.height; y < bottom;) {
        band rows;
        if (near) {
            find_band(&rows, canvas, points, count, y);
        }
        if (near && rows.count <= BAND_EDGES) {
            fill_band(canvas, &ink, &rows, y, keel_min_int(rows.end, bottom));
            y = rows.end;
        } else {
            fill_polygon_row(canvas, &ink, points, count, y++);
        }
    }
    canvas->counts.shapes++;
}

void keel_canvas_outline_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color)
{
    if (count < 1 || !all_finite(points, count)) {
        return;
    }
    keel_ink ink = keel_ink_make(canvas, color);
    for (int32_t i = 0; i < count; i++) {
        line(canvas, &ink, points[i], points[i + 1 < count ? i + 1 : 0], 1);
    }
    canvas->counts.shapes++;
}

void keel_canvas_fill_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color)
{
    keel_canvas_fill_polygon(canvas, (keel_vec2[]){a, b, c}, 3, color);
}

void keel_canvas_outline_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color)
{
    keel_canvas_outline_polygon(canvas, (keel_vec2[]){a, b, c}, 3, color);
}
