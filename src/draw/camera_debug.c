#include "keel/camera.h"

#include "keel/font.h"

#include <math.h>

/* A thin line in a dither pattern would fall apart, so the 1-bit canvas gets white on black. */
static keel_color stroke_color(const keel_canvas *canvas, keel_color color)
{
    return canvas->format == KEEL_CANVAS_MONO ? KEEL_WHITE : color;
}

static keel_color edge_color(const keel_canvas *canvas, keel_color color)
{
    return canvas->format == KEEL_CANVAS_MONO ? KEEL_BLACK : keel_color_fade(color & KEEL_BLACK, 0.7f);
}

/* Black on both sides of a line. A dot gets it at its ends too, or it would pass for part of a dither. */
static void draw_ground(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, keel_vec2 side)
{
    const float longest_dot = 4;
    keel_vec2 along = {side.y, side.x};
    float length = keel_vec2_dot(keel_vec2_sub(to, from), along);
    keel_vec2 cap = keel_vec2_scale(along, fabsf(length) <= longest_dot ? copysignf(1, length) : 0);
    for (int offset = -1; offset <= 1; offset++) {
        keel_vec2 shift = keel_vec2_scale(side, (float)offset);
        keel_canvas_line(canvas, keel_vec2_add(keel_vec2_sub(from, cap), shift),
                         keel_vec2_add(keel_vec2_add(to, cap), shift), KEEL_BLACK);
    }
}

static void draw_line(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    const keel_debug_view *view = user;
    keel_canvas *canvas = view->canvas;
    from = keel_project(&view->projection, from);
    to = keel_project(&view->projection, to);
    keel_vec2 side = fabsf(to.x - from.x) > fabsf(to.y - from.y) ? (keel_vec2){0, 1} : (keel_vec2){1, 0};
    if (canvas->format == KEEL_CANVAS_MONO) {
        draw_ground(canvas, from, to, side);
    } else {
        keel_canvas_line(canvas, keel_vec2_add(from, side), keel_vec2_add(to, side), edge_color(canvas, color));
    }
    keel_canvas_line(canvas, from, to, stroke_color(canvas, color));
}

static void draw_circle(void *user, keel_vec2 center, float radius, keel_color color)
{
    const keel_debug_view *view = user;
    center = keel_project(&view->projection, center);
    radius = keel_max(1.0f, radius * keel_vec2_length(view->projection.turn));
    float inward = view->canvas->format == KEEL_CANVAS_MONO ? 2.0f : 0.0f;
    keel_canvas_fill_ring(view->canvas, center, radius - inward, radius + 1, edge_color(view->canvas, color));
    keel_canvas_outline_circle(view->canvas, center, radius, stroke_color(view->canvas, color));
}

static void draw_fill(void *user, keel_rect rect, keel_color color)
{
    const keel_debug_view *view = user;
    keel_vec2 corners[4] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
    for (int i = 0; i < 4; i++) {
        corners[i] = keel_project(&view->projection, corners[i]);
    }
    keel_canvas_fill_polygon(view->canvas, corners, 4, color);
}

static void draw_text(void *user, keel_vec2 center, const char *text, keel_color color)
{
    const keel_debug_view *view = user;
    center = keel_project(&view->projection, center);
    keel_text_style style = {.color = stroke_color(view->canvas, color), .align = KEEL_ALIGN_CENTER};
    keel_cell size = keel_text_measure(&style, text);
    keel_cell at = {keel_round_to_int(center.x), keel_round_to_int(center.y) - (size.y - 1) / 2};
    if (size.x > 0) {
        keel_region plate = {at.x - size.x / 2 - 1, at.y - 1, size.x + 1, size.y};
        keel_canvas_fill_rect(view->canvas, plate, edge_color(view->canvas, color));
    }
    keel_text_draw(view->canvas, &style, at.x, at.y, text);
}

keel_debug_draw keel_debug_draw_on(keel_canvas *canvas, const keel_camera *camera, keel_debug_view *view)
{
    *view = (keel_debug_view){canvas, keel_camera_projection(camera)};
    return (keel_debug_draw){.user = view,
                             .line = draw_line,
                             .circle = draw_circle,
                             .fill = draw_fill,
                             .text = draw_text,
                             .visible = keel_camera_visible(camera, canvas->clip)};
}
