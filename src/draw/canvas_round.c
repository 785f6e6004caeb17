/* Rectangles, panels, circles and ellipses are all one shape: a box grown by an ellipse. */
#include "draw/ink.h"

#include <math.h>

typedef struct round_box {
    keel_rect core;
    keel_vec2 radii;
} round_box;

typedef struct span {
    int32_t left, right;
} span;

static const span no_span = {INT32_MAX - 1, INT32_MIN + 1};

static span span_of(const round_box *box, int32_t y)
{
    float middle = (float)y + 0.5f;
    float past = keel_max(keel_max(box->core.min.y - middle, middle - box->core.max.y), 0.0f);
    float reach = box->radii.x;
    if (past > 0.0f) {
        if (past >= box->radii.y) {
            return no_span;
        }
        float rise = past / box->radii.y;
        reach *= sqrtf((1.0f - rise) * (1.0f + rise));
    }
    return (span){keel_first_pixel(box->core.min.x - reach), keel_first_pixel(box->core.max.x + reach)};
}

static void paint_around(const keel_canvas *canvas, const keel_ink *ink, int32_t y, span whole, span hole)
{
    if (hole.left >= hole.right) {
        keel_ink_span(canvas, ink, y, whole.left, whole.right);
        return;
    }
    keel_ink_span(canvas, ink, y, whole.left, hole.left);
    keel_ink_span(canvas, ink, y, hole.right, whole.right);
}

/* The rows of the clip that the box may touch, as a span from top to bottom. */
static span rows_of(const keel_canvas *canvas, const round_box *box)
{
    keel_rect bounds = {keel_vec2_sub(box->core.min, box->radii), keel_vec2_add(box->core.max, box->radii)};
    bool sound = keel_is_finite(box->core.min.x) && keel_is_finite(box->core.min.y) && keel_is_finite(box->radii.x) &&
                 keel_is_finite(box->radii.y) && bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y;
    if (!sound || bounds.max.x < (float)canvas->clip.x || bounds.min.x > (float)keel_clip_right(canvas)) {
        return (span){0, 0};
    }
    return (span){keel_max_int(keel_first_pixel(bounds.min.y), canvas->clip.y),
                  keel_min_int(keel_first_pixel(bounds.max.y), keel_clip_bottom(canvas))};
}

static void fill(keel_canvas *canvas, round_box box, const round_box *hole, keel_color color)
{
    keel_ink ink = keel_ink_make(canvas, color);
    span rows = rows_of(canvas, &box);
    for (int32_t y = rows.left; y < rows.right; y++) {
        paint_around(canvas, &ink, y, span_of(&box, y), hole ? span_of(hole, y) : no_span);
    }
    canvas->counts.shapes++;
}

/* Leaves out each pixel whose four neighbours are all in the shape. */
static void outline(keel_canvas *canvas, round_box box, keel_color color)
{
    keel_ink ink = keel_ink_make(canvas, color);
    span rows = rows_of(canvas, &box);
    span above = span_of(&box, rows.left - 1);
    span here = span_of(&box, rows.left);
    for (int32_t y = rows.left; y < rows.right; y++) {
        span below = span_of(&box, y + 1);
        span inside = {keel_max_int(keel_max_int(above.left, below.left), here.left + 1),
                       keel_min_int(keel_min_int(above.right, below.right), here.right - 1)};
        paint_around(canvas, &ink, y, here, inside);
        above = here;
        here = below;
    }
    canvas->counts.shapes++;
}

static round_box ellipse(keel_vec2 center, keel_vec2 radii)
{
    return (round_box){{center, center}, radii};
}

static round_box panel(keel_region rect, int32_t radius)
{
    if (rect.width <= 0 || rect.height <= 0) {
        return (round_box){0};
    }
    float corner = keel_clamp((float)radius, 0.0f, (float)keel_min_int(rect.width, rect.height) / 2);
    /* Summed as integers, since a far corner and a great width may leave an edge on the canvas. */
    float right = rect.x < 0 ? (float)(rect.x + rect.width) : (float)rect.x + (float)rect.width;
    float bottom = rect.y < 0 ? (float)(rect.y + rect.height) : (float)rect.y + (float)rect.height;
    return (round_box){{{(float)rect.x + corner, (float)rect.y + corner}, {right - corner, bottom - corner}},
                       {corner, corner}};
}

void keel_canvas_outline_rect(keel_canvas *canvas, keel_region rect, keel_color color)
{
    outline(canvas, panel(rect, 0), color);
}

void keel_canvas_fill_panel(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color color)
{
    fill(canvas, panel(rect, radius), NULL, color);
}

void keel_canvas_outline_panel(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color color)
{
    outline(canvas, panel(rect, radius), color);
}

void keel_canvas_plate(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color ground, keel_color border)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_canvas_fill_panel(canvas, rect, radius, mono ? KEEL_BLACK : ground);
    if (border) {
        keel_canvas_outline_panel(canvas, rect, radius, mono ? KEEL_WHITE : border);
    }
}

void keel_canvas_fill_circle(keel_canvas *canvas, keel_vec2 center, float radius, keel_color color)
{
    keel_canvas_fill_ellipse(canvas, center, (keel_vec2){radius, radius}, color);
}

void keel_canvas_outline_circle(keel_canvas *canvas, keel_vec2 center, float radius, keel_color color)
{
    keel_canvas_outline_ellipse(canvas, center, (keel_vec2){radius, radius}, color);
}

void keel_canvas_fill_ellipse(keel_canvas *canvas, keel_vec2 center, keel_vec2 radii, keel_color color)
{
    fill(canvas, ellipse(center, radii), NULL, color);
}

void keel_canvas_outline_ellipse(keel_canvas *canvas, keel_vec2 center, keel_vec2 radii, keel_color color)
{
    outline(canvas, ellipse(center, radii), color);
}

void keel_canvas_fill_ring(keel_canvas *canvas, keel_vec2 center, float inner_radius, float outer_radius,
                           keel_color color)
{
    if (inner_radius < outer_radius && keel_is_finite(inner_radius)) {
        round_box hole = ellipse(center, (keel_vec2){inner_radius, inner_radius});
        fill(canvas, ellipse(center, (keel_vec2){outer_radius, outer_radius}), &hole, color);
    }
}
