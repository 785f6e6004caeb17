/* Shares out a painter's memory, and takes a figure through the kernels one window at a time. */
#include "draw/color.h"
#include "draw/tracer.h"

#include <string.h>

/* In pixels. At a sixteenth, a curve's edge is never 16 levels out. */
#define TOLERANCE 0.0625f

enum { CELL_ALIGNMENT = 64, MOST_MEMORY = 1 << 30 };

_Static_assert((KEEL_PAINTER_MIN_SIZE - sizeof(keel_painter) - CELL_ALIGNMENT) / 2 >=
                   sizeof(uint32_t[KEEL_WINDOW_ROWS + 1][KEEL_STRIP_COLUMNS]),
               "the least painter holds a strip of the tallest window");

keel_painter *keel_painter_init(void *memory, size_t size, keel_canvas *canvas)
{
    if (!memory || (uintptr_t)memory % _Alignof(keel_painter) || size < KEEL_PAINTER_MIN_SIZE || !canvas) {
        return NULL;
    }
    keel_painter *painter = memory;
    uint8_t *rest = (uint8_t *)(painter + 1);
    rest += (0 - (uintptr_t)rest) % CELL_ALIGNMENT;
    size_t usable = (size < MOST_MEMORY ? size : MOST_MEMORY) - sizeof *painter - CELL_ALIGNMENT;
    int32_t half = (int32_t)(usable / 2) & -CELL_ALIGNMENT;
    painter->canvas = canvas;
    painter->antialias = true;
    painter->cells = (uint32_t *)(void *)rest;
    painter->cell_capacity = half / (int32_t)sizeof *painter->cells;
    painter->cells_zeroed = 0;
    painter->layer_memory = rest + half;
    painter->layer_capacity = half;
    painter->edge_count = 0;
    painter->edges = (keel_edges){0}; /* the vector kernel reads past the last */
    for (int32_t i = 0; i < KEEL_WINDOW_STRIPS; i++) {
        painter->strips[i] = (keel_cell_strip){.top = KEEL_WINDOW_ROWS};
    }
    return painter;
}

void keel_painter_set_antialias(keel_painter *painter, bool antialias)
{
    if (painter) {
        painter->antialias = antialias;
    }
}

static void load_ramps(keel_brush *brush, const keel_gradient_stop *stops, int32_t count, keel_color tint)
{
    keel_color color = keel_modulate(stops[0].color, tint);
    float offset = keel_clamp(stops[0].offset, 0.0f, 1.0f);
    brush->ramps[0] = (keel_color_ramp){-2.0f, 0.0f, color, color};
    brush->ramp_count = 1;
    for (int32_t i = 1; i < count; i++) {
        keel_color next_color = keel_modulate(stops[i].color, tint);
        float next = keel_clamp(stops[i].offset, offset, 1.0f);
        if (next - offset > 1e-9f) {
            brush->ramps[brush->ramp_count++] = (keel_color_ramp){offset, 1.0f / (next - offset), color, next_color};
        }
        color = next_color;
        offset = next;
    }
    brush->ramps[brush->ramp_count++] = (keel_color_ramp){offset, 0.0f, color, color};
}

void keel_brush_load(keel_brush *brush, const keel_paint *paint, const keel_transform *transform)
{
    keel_brush_load_color(brush, paint->color);
    if (paint->kind != KEEL_PAINT_LINEAR && paint->kind != KEEL_PAINT_RADIAL) {
        return;
    }
    int32_t count = paint->stops ? keel_min_int(paint->stop_count, KEEL_GRADIENT_MAX_STOPS) : 0;
    if (count < 2 || !keel_transform_invert(keel_transform_then(paint->placement, *transform), &brush->to_gradient)) {
        brush->color = count > 0 ? keel_modulate(paint->stops[count - 1].color, paint->color) : 0;
        return;
    }
    bool has_focus = paint->kind == KEEL_PAINT_RADIAL && keel_point_is_finite(paint->focus);
    brush->focus = has_focus ? paint->focus : (keel_vec2){0.0f, 0.0f};
    brush->focus = keel_vec2_scale(brush->focus, 0.998f / keel_max(keel_vec2_length(brush->focus), 0.998f));
    brush->focus_room = 1.0f - keel_vec2_dot(brush->focus, brush->focus);
    keel_vec2 first_center = keel_affine_point(&brush->to_gradient, (keel_vec2){0.5f, 0.5f});
    brush->to_gradient.origin = keel_vec2_sub(first_center, brush->focus);
    brush->kind = paint->kind;
    brush->spread = paint->spread;
    load_ramps(brush, paint->stops, count, paint->color);
}

void keel_painter_flush(keel_painter *painter)
{
    void (*accumulate)(keel_painter *) = keel_accumulate_portable;
#if KEEL_HAS_AVX2
    accumulate = painter->canvas->simd ? keel_accumulate_avx2 : accumulate;
#endif
    accumulate(painter);
    painter->edge_count = 0;
}

static void sweep(keel_painter *painter)
{
    for (int32_t row = 0; keel_brush_is_level(&painter->brush) && row < painter->window.height; row++) {
        painter->row_colors[row] = keel_brush_gradient_at(&painter->brush, 0, painter->window.y + row);
    }
#if KEEL_HAS_AVX2
    if (painter->canvas->simd) {
        keel_sweep_avx2(painter);
        return;
    }
#endif
    keel_sweep_portable(painter);
}

static void trace(keel_tracer *tracer, const keel_figure *figure)
{
    if (figure->stroke) {
        keel_trace_stroke(tracer, figure->nodes, figure->count, figure->stroke);
    } else {
        keel_trace_fill(tracer, figure->nodes, figure->count);
    }
}

static int32_t strips_across(keel_region region)
{
    return (region.x + region.width - 1) / KEEL_STRIP_COLUMNS - region.x / KEEL_STRIP_COLUMNS + 1;
}

static int32_t cells_needed(keel_region window)
{
    return strips_across(window) * (window.height + 1) * KEEL_STRIP_COLUMNS;
}

static void paint_window(keel_painter *painter, const keel_figure *figure, keel_region window)
{
    int32_t needed = cells_needed(window);
    if (needed > painter->cells_zeroed) {
        memset(painter->cells + painter->cells_zeroed, 0, (size_t)(needed - painter->cells_zeroed) * sizeof(uint32_t));
        painter->cells_zeroed = needed;
    }
    painter->window = window;
    int32_t left = window.x & -KEEL_STRIP_COLUMNS;
    keel_rect view = {{(float)(window.x - left), 0.0f},
                      {(float)(window.x + window.width - left), (float)window.height}};
    keel_tracer tracer = {*figure->transform, view, TOLERANCE, painter};
    tracer.transform.origin = keel_vec2_sub(tracer.transform.origin, (keel_vec2){(float)left, (float)window.y});
    trace(&tracer, figure);
    keel_painter_flush(painter);
    for (int32_t i = 0; painter->brush.underlay && i < strips_across(window); i++) {
        painter->strips[i].top = 0;
        painter->strips[i].bottom = window.height;
    }
    sweep(painter);
}

void keel_painter_paint(keel_painter *painter, const keel_figure *figure, keel_region box)
{
    int32_t right = box.x + box.width, bottom = box.y + box.height;
    for (int32_t y = box.y; y < bottom; y += KEEL_WINDOW_ROWS) {
        int32_t rows = keel_min_int(bottom - y, KEEL_WINDOW_ROWS);
        int32_t strips = keel_min_int(strips_across(box), KEEL_WINDOW_STRIPS);
        if (strips * (rows + 1) * KEEL_STRIP_COLUMNS > painter->cell_capacity) {
            strips = painter->cell_capacity / ((rows + 1) * KEEL_STRIP_COLUMNS);
        }
        for (int32_t x = box.x, end; x < right; x = end) {
            end = keel_min_int((x & -KEEL_STRIP_COLUMNS) + strips * KEEL_STRIP_COLUMNS, right);
            paint_window(painter, figure, (keel_region){x, y, end - x, rows});
        }
    }
}

/* Past this, squares of lengths overflow. */
#define FARTHEST 1e15f

keel_region keel_painter_box(const keel_painter *painter, keel_rect bounds)
{
    keel_region clip = painter->clip;
    int32_t clip_right = clip.x + clip.width, clip_bottom = clip.y + clip.height;
    if (!(keel_bounds_span(bounds) < FARTHEST && bounds.max.x > (float)clip.x && bounds.min.x < (float)clip_right &&
          bounds.max.y > (float)clip.y && bounds.min.y < (float)clip_bottom)) {
        return (keel_region){0};
    }
    int32_t left = (int32_t)keel_clamp(bounds.min.x, 0.0f, (float)clip_right) & -KEEL_STRIP_COLUMNS;
    int32_t right = ((int32_t)keel_min(bounds.max.x, (float)clip_right) | (KEEL_STRIP_COLUMNS - 1)) + 1;
    int32_t top = (int32_t)keel_max(bounds.min.y, (float)clip.y);
    int32_t bottom = (int32_t)keel_min(bounds.max.y + 1.0f, (float)clip_bottom);
    left = keel_max_int(left, clip.x);
    right = keel_min_int(right, clip_right);
    return left < right && top < bottom ? (keel_region){left, top, right - left, bottom - top} : (keel_region){0};
}

/* Loose, but quick. False if the path draws nothing. */
static bool hull_of(const keel_outline *path, const keel_transform *transform, const keel_stroke *stroke,
                    keel_rect *hull)
{
    if (!path || path->overflowed || path->count < 2 || !keel_affine_is_finite(transform)) {
        return false;
    }
    bool finite = true;
    *hull = keel_bounds_none();
    for (int32_t i = 0; i < path->count; i++) {
        finite &= keel_point_is_finite(path->nodes[i].point);
        *hull = keel_bounds_add(*hull, keel_affine_point(transform, path->nodes[i].point));
    }
    if (stroke) {
        float widths = keel_max(stroke->join == KEEL_JOIN_MITER ? keel_stroke_miter_limit(stroke) : 0.0f, 1.5f);
        *hull = keel_bounds_grow(*hull, 0.5f * widths * stroke->width * keel_affine_stretch(transform));
    }
    return finite && keel_bounds_span(*hull) < FARTHEST && (!stroke || stroke->width > 0.0f);
}

keel_rect keel_outline_bounds(const keel_outline *path, keel_transform transform, const keel_stroke *stroke)
{
    keel_rect hull;
    if (!hull_of(path, &transform, stroke, &hull)) {
        return (keel_rect){0};
    }
    keel_rect inner = hull;
    hull_of(path, &transform, NULL, &inner);
    float size = keel_bounds_span(inner) + (stroke ? stroke->width * keel_affine_stretch(&transform) : 0.0f);
    keel_tracer tracer = {transform, keel_bounds_grow(hull, size), 1e-4f * size, NULL, keel_bounds_none()};
    trace(&tracer, &(keel_figure){path->nodes, path->count, &transform, stroke});
    return keel_is_finite(keel_bounds_span(tracer.measured)) ? tracer.measured : (keel_rect){0};
}

static void paint_path(keel_painter *painter, const keel_outline *path, const keel_transform *transform,
                       const keel_paint *paint, const keel_stroke *stroke, keel_fill_rule rule)
{
    keel_rect hull;
    if (!painter || !hull_of(path, transform, stroke, &hull)) {
        return;
    }
    painter->clip = painter->canvas->clip;
    keel_region box = keel_painter_box(painter, hull);
    if (box.width > 0) {
        painter->canvas->counts.shapes++;
        keel_brush_load(&painter->brush, paint, transform);
        painter->brush.even_odd = rule == KEEL_FILL_EVEN_ODD;
        keel_painter_paint(painter, &(keel_figure){path->nodes, path->count, transform, stroke}, box);
    }
}

void keel_painter_fill(keel_painter *painter, const keel_outline *path, keel_transform transform, keel_paint paint,
                       keel_fill_rule rule)
{
    paint_path(painter, path, &transform, &paint, NULL, rule);
}

void keel_painter_stroke(keel_painter *painter, const keel_outline *path, keel_transform transform, keel_paint paint,
                         keel_stroke stroke)
{
    paint_path(painter, path, &transform, &paint, &stroke, KEEL_FILL_NONZERO);
}
