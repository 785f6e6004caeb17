/* Antialiased paths, filled and stroked under any transform, on either canvas.
 *
 *     keel_painter *painter = keel_painter_init(scratch, KEEL_PAINTER_SIZE, &canvas);
 *     keel_outline_node nodes[16];
 *     keel_outline sail = keel_outline_over(nodes, 16);
 *     keel_outline_move(&sail, (keel_vec2){0, 0});
 *     keel_outline_quadratic(&sail, (keel_vec2){30, 20}, (keel_vec2){20, 50});
 *     keel_outline_line(&sail, (keel_vec2){0, 50});
 *     keel_painter_fill(painter, &sail, to_screen, keel_paint_solid(KEEL_WHITE), KEEL_FILL_NONZERO);
 *
 * Curves are cut into lines as they are drawn, so they stay smooth at any zoom, and what lies outside the clip costs
 * next to nothing. A path or transform with a NaN or infinity in it draws nothing. keel/drawing.h draws SVG files. */
#ifndef KEEL_VECTOR_H
#define KEEL_VECTOR_H

#include "keel/transform.h"

KEEL_BEGIN_DECLS

/* Drawings store the numbers of this header's enums. */
typedef enum keel_outline_verb {
    KEEL_OUTLINE_MOVE,
    KEEL_OUTLINE_LINE,
    KEEL_OUTLINE_CUBIC, /* three in a row: two control points, then the end */
    KEEL_OUTLINE_CLOSE  /* its point is that of the last move */
} keel_outline_verb;

typedef struct keel_outline_node {
    keel_vec2 point;
    uint32_t verb; /* a keel_outline_verb */
} keel_outline_node;

/* A path. Set `count` to 0 and clear `overflowed` to use it again. */
typedef struct keel_outline {
    keel_outline_node *nodes;
    int32_t count, capacity;
    bool overflowed; /* something did not fit, so the path draws nothing */
} keel_outline;

/* The most nodes that an arc, an ellipse or a rectangle takes. A move, line or close takes 1, and a Bézier curve 3. */
enum { KEEL_OUTLINE_SHAPE_NODES = 32 };

keel_outline keel_outline_over(keel_outline_node *nodes, int32_t capacity);

/* A move begins a contour. In an empty path, a line or curve begins one at its own first point. */
void keel_outline_move(keel_outline *path, keel_vec2 to);
void keel_outline_line(keel_outline *path, keel_vec2 to);
void keel_outline_quadratic(keel_outline *path, keel_vec2 control, keel_vec2 to);
void keel_outline_cubic(keel_outline *path, keel_vec2 first_control, keel_vec2 second_control, keel_vec2 to);
/* Part of an upright ellipse, from the angle `start` through `sweep`, which is clamped to a turn either way. A line
 * joins it to the contour in hand, if one is open. */
void keel_outline_arc(keel_outline *path, keel_vec2 center, keel_vec2 radii, float start, float sweep);
/* SVG's arc: to `to` along an ellipse turned by `angle`, which grows if it is too small to reach. */
void keel_outline_arc_to(keel_outline *path, keel_vec2 radii, float angle, bool long_way, bool clockwise, keel_vec2 to);
/* A fill closes every contour anyway; a stroke gets a join here instead of two caps. */
void keel_outline_close(keel_outline *path);

/* Each adds one closed, clockwise contour. Radii of 0 give square corners. */
void keel_outline_rect(keel_outline *path, keel_rect rect, keel_vec2 corner_radii);
void keel_outline_ellipse(keel_outline *path, keel_vec2 center, keel_vec2 radii);

typedef enum keel_fill_rule { KEEL_FILL_NONZERO, KEEL_FILL_EVEN_ODD } keel_fill_rule;
typedef enum keel_stroke_join { KEEL_JOIN_MITER, KEEL_JOIN_ROUND, KEEL_JOIN_BEVEL } keel_stroke_join;
typedef enum keel_stroke_cap { KEEL_CAP_BUTT, KEEL_CAP_ROUND, KEEL_CAP_SQUARE } keel_stroke_cap;

typedef struct keel_stroke {
    float width; /* in the path's units; nothing is drawn unless it is positive */
    keel_stroke_join join;
    keel_stroke_cap cap;
    float miter_limit; /* a miter longer than this many widths is bevelled; under 1 means 4 */
} keel_stroke;

/* Around what the path covers once transformed: its stroke, or its fill if `stroke` is NULL. Good to a thousandth of
 * its size; all zero if the path draws nothing. */
keel_rect keel_outline_bounds(const keel_outline *path, keel_transform transform, const keel_stroke *stroke);

enum { KEEL_GRADIENT_MAX_STOPS = 64 };

typedef struct keel_gradient_stop {
    float offset; /* clamped to between the one before and 1 */
    keel_color color;
} keel_gradient_stop;

typedef enum keel_paint_kind { KEEL_PAINT_SOLID, KEEL_PAINT_LINEAR, KEEL_PAINT_RADIAL } keel_paint_kind;
/* What a gradient does past its ends. */
typedef enum keel_paint_spread { KEEL_SPREAD_PAD, KEEL_SPREAD_REPEAT, KEEL_SPREAD_REFLECT } keel_paint_spread;

/* In its own space a linear gradient runs from x = 0 to x = 1, and a radial one from `focus` to the unit circle. */
typedef struct keel_paint {
    keel_paint_kind kind;
    keel_color color; /* multiplies a gradient's stops, so its alpha is the opacity of any paint */
    const keel_gradient_stop *stops;
    int32_t stop_count; /* those past KEEL_GRADIENT_MAX_STOPS are ignored */
    keel_paint_spread spread;
    keel_vec2 focus;          /* moved to just inside the circle if it is not there */
    keel_transform placement; /* from the gradient's space to the path's; if it is flat, the last stop is used */
} keel_paint;

/* Points are in the path's units. The stops are not copied. */
keel_paint keel_paint_solid(keel_color color);
keel_paint keel_paint_linear(keel_vec2 from, keel_vec2 to, const keel_gradient_stop *stops, int32_t stop_count);
keel_paint keel_paint_radial(keel_vec2 center, float radius, const keel_gradient_stop *stops, int32_t stop_count);

/* Scratch memory for drawing on one canvas. It holds pointers, so make it anew each frame; that costs nothing. */
typedef struct keel_painter keel_painter;

/* Any size from the least draws anything on any canvas; with less memory a large shape takes more passes. */
enum { KEEL_PAINTER_MIN_SIZE = 96 << 10, KEEL_PAINTER_SIZE = 1 << 20 };

/* NULL if `memory` or `canvas` is, or `size` is too small. A NULL painter draws nothing. The canvas's clip, holes and
 * `simd` are read at each call. */
keel_painter *keel_painter_init(void *memory, size_t size, keel_canvas *canvas);

/* On at first. Without it a pixel is painted in full if half of it is covered, and otherwise not at all: a cleaner
 * look on the 1-bit canvas, where part cover is a screen door. */
void keel_painter_set_antialias(keel_painter *painter, bool antialias);

/* `transform` takes the path to the canvas's pixels. Each pixel is painted once, so translucent paint is even. */
void keel_painter_fill(keel_painter *painter, const keel_outline *path, keel_transform transform, keel_paint paint,
                       keel_fill_rule rule);
void keel_painter_stroke(keel_painter *painter, const keel_outline *path, keel_transform transform, keel_paint paint,
                         keel_stroke stroke);

KEEL_END_DECLS

#endif
