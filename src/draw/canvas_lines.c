/* Lines, and the outlines that are made of them. */
#include "draw/edge.h"
#include "draw/ink.h"

/* Lines are cut to this before they become integers. */
#define LINE_LIMIT 4194304.0f

static keel_vec2 transpose(keel_vec2 point)
{
    return (keel_vec2){point.y, point.x};
}

/* Cuts a line to LINE_LIMIT along y, its longer axis. False if none of it is left, or it passes far to the side. */
static bool cut_line(keel_vec2 *top, keel_vec2 *bottom)
{
    if (top->y >= LINE_LIMIT || bottom->y <= -LINE_LIMIT) {
        return false;
    }
    keel_vec2 a = *top;
    keel_vec2 b = *bottom;
    *top = a.y < -LINE_LIMIT ? (keel_vec2){keel_far_crossing(a, b, -LINE_LIMIT), -LINE_LIMIT} : a;
    *bottom = b.y > LINE_LIMIT ? (keel_vec2){keel_far_crossing(a, b, LINE_LIMIT), LINE_LIMIT} : b;
    return fabsf(top->x) < 4 * LINE_LIMIT && fabsf(bottom->x) < 4 * LINE_LIMIT;
}

/* Bresenham's walk down the rows of a line. */
typedef struct walk {
    int32_t x, sideways;
    int32_t error, gain, whole;
} walk;

static walk start_walk(keel_cell top, keel_cell bottom, int32_t first)
{
    walk at = {.x = top.x, .sideways = bottom.x < top.x ? -1 : 1, .whole = keel_max_int(2 * (bottom.y - top.y), 1)};
    at.gain = 2 * (bottom.x - top.x) * at.sideways;
    at.error = at.whole / 2;
    if (first > top.y) {
        int64_t skipped = (int64_t)(first - top.y) * at.gain + at.error;
        at.x += (int32_t)(skipped / at.whole) * at.sideways;
        at.error = (int32_t)(skipped % at.whole);
    }
    at.error -= at.whole;
    return at;
}

static inline void walk_on(walk *at)
{
    at->error += at->gain;
    if (at->error >= 0) {
        at->error -= at->whole;
        at->x += at->sideways;
    }
}

/* Paints the rows from `first` to `last`; `flat` swaps the axes. */
KEEL_OUT_OF_LINE void paint_walk(const keel_canvas *canvas, const keel_ink *ink, walk at, int32_t first, int32_t last,
                                 bool flat)
{
    for (int32_t y = first; y <= last; y++, walk_on(&at)) {
        keel_cell pixel = flat ? (keel_cell){y, at.x} : (keel_cell){at.x, y};
        if (keel_clip_holds(canvas, pixel.x, pixel.y)) {
            keel_ink_pixel(canvas, ink, pixel.x, pixel.y);
        }
    }
}

/* The same in solid black on the 1-bit canvas, as most lines there are. */
KEEL_SPECIALIZED void paint_black_walk(const keel_canvas *canvas, walk at, int32_t first, int32_t last, bool flat)
{
    const uint32_t side = (uint32_t)(flat ? canvas->clip.y : canvas->clip.x);
    const uint32_t breadth = (uint32_t)(flat ? canvas->clip.height : canvas->clip.width);
    uint8_t *const pixels = canvas->pixels;
    for (int32_t y = first, stride = canvas->stride; y <= last; y++, walk_on(&at)) {
        keel_cell pixel = flat ? (keel_cell){y, at.x} : (keel_cell){at.x, y};
        if ((uint32_t)at.x - side < breadth) {
            keel_merge_byte(pixels + pixel.y * stride + (pixel.x >> 3), 0, 0x80u >> (pixel.x & 7));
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
    if (first > last) {
        return;
    }
    walk at = start_walk(top, bottom, first);
    if (flat && top.x == bottom.x) {
        keel_ink_rect(canvas, ink, (keel_region){first, top.x, last - first + 1, 1});
    } else if (ink->color != KEEL_BLACK || !keel_ink_is_solid_mono(canvas, ink)) {
        paint_walk(canvas, ink, at, first, last, flat);
    } else if (flat) {
        paint_black_walk(canvas, at, first, last, true);
    } else {
        paint_black_walk(canvas, at, first, last, false);
    }
}

void keel_canvas_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, keel_color color)
{
    if (keel_all_finite((keel_vec2[]){from, to}, 2)) {
        keel_ink ink = keel_ink_make(canvas, color);
        line(canvas, &ink, from, to, 0);
        canvas->counts.shapes++;
    }
}

void keel_canvas_thick_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, float width, keel_color color)
{
    if (!keel_all_finite((keel_vec2[]){from, to, {width, 0}}, 3)) {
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
                float x = keel_crossing(from, to, middle - shift.y) + shift.x;
                left = keel_min(left, x);
                right = keel_max(right, x);
            }
        }
        keel_ink_span(canvas, &ink, y, keel_first_pixel(left), keel_first_pixel(right));
    }
    canvas->counts.shapes++;
}

void keel_canvas_outline_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color)
{
    if (count < 1 || !keel_all_finite(points, count)) {
        return;
    }
    keel_ink ink = keel_ink_make(canvas, color);
    for (int32_t i = 0; i < count; i++) {
        line(canvas, &ink, points[i], points[i + 1 < count ? i + 1 : 0], 1);
    }
    canvas->counts.shapes++;
}

void keel_canvas_outline_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color)
{
    keel_canvas_outline_polygon(canvas, (keel_vec2[]){a, b, c}, 3, color);
}
