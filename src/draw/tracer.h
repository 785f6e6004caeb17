/* Turns paths into edges for a painter, or measures them. */
#ifndef KEEL_DRAW_TRACER_H
#define KEEL_DRAW_TRACER_H

#include "draw/affine.h"
#include "draw/painter.h"

typedef struct keel_tracer {
    keel_transform transform; /* from the path to the window */
    keel_rect view;           /* edges are cut to this, and curves outside it are not followed */
    float tolerance;          /* how far a line may stray from its curve, in the window's units */
    keel_painter *painter;    /* NULL to measure */
    keel_rect measured;
} keel_tracer;

void keel_trace_fill(keel_tracer *tracer, const keel_outline_node *nodes, int32_t count);
void keel_trace_stroke(keel_tracer *tracer, const keel_outline_node *nodes, int32_t count, const keel_stroke *stroke);

/* These two take points in the window's units. */
void keel_trace_edge(keel_tracer *tracer, keel_vec2 from, keel_vec2 to);
void keel_trace_cubic(keel_tracer *tracer, const keel_vec2 points[4]);

static inline float keel_stroke_miter_limit(const keel_stroke *stroke)
{
    return stroke->miter_limit >= 1.0f ? keel_min(stroke->miter_limit, 1000.0f) : 4.0f;
}

static inline keel_vec2 keel_cubic_point(const keel_vec2 points[4], float t)
{
    float rest = 1.0f - t;
    keel_vec2 sum = keel_vec2_scale(points[0], rest * rest * rest);
    sum = keel_vec2_add_scaled(sum, points[1], 3.0f * rest * rest * t);
    sum = keel_vec2_add_scaled(sum, points[2], 3.0f * rest * t * t);
    return keel_vec2_add_scaled(sum, points[3], t * t * t);
}

/* A third of the derivative. */
static inline keel_vec2 keel_cubic_tangent(const keel_vec2 points[4], float t)
{
    float rest = 1.0f - t;
    keel_vec2 sum = keel_vec2_scale(keel_vec2_sub(points[1], points[0]), rest * rest);
    sum = keel_vec2_add_scaled(sum, keel_vec2_sub(points[2], points[1]), 2.0f * rest * t);
    return keel_vec2_add_scaled(sum, keel_vec2_sub(points[3], points[2]), t * t);
}

static inline float keel_cubic_bend_squared(const keel_vec2 points[4])
{
    keel_vec2 middle = keel_vec2_sub(points[2], points[1]);
    keel_vec2 first = keel_vec2_sub(keel_vec2_sub(points[1], points[0]), middle);
    keel_vec2 second = keel_vec2_sub(keel_vec2_sub(points[3], points[2]), middle);
    return keel_max(keel_vec2_dot(first, first), keel_vec2_dot(second, second));
}

/* Whether one line will do, as it does for most curves of a drawing seen from afar. */
static inline bool keel_cubic_is_flat(const keel_vec2 points[4], float tolerance)
{
    return 0.75f * 0.75f * keel_cubic_bend_squared(points) < tolerance * tolerance;
}

/* Steps along a cubic closely where it is in view, and leaps over the rest. It halves the curve as a recursion would,
 * but needs no stack: the piece in hand is always one of a power of two. */
typedef struct keel_cubic_walk {
    const keel_vec2 *points;
    keel_rect view;
    float steps;       /* that the whole would need */
    uint32_t position; /* where the next piece starts */
} keel_cubic_walk;

typedef struct keel_cubic_piece {
    float start, end;
    int32_t steps;
} keel_cubic_piece;

/* `bend` is extra curvature to allow for, in the units of the points. */
keel_cubic_walk keel_cubic_walk_begin(const keel_vec2 points[4], keel_rect view, float tolerance, float bend);
bool keel_cubic_walk_next(keel_cubic_walk *walk, keel_cubic_piece *piece);

/* Where step `step`, counted from 1, ends. The last ends exactly at the piece's end. */
static inline float keel_cubic_piece_at(const keel_cubic_piece *piece, int32_t step)
{
    return keel_lerp(piece->start, piece->end, (float)step / (float)piece->steps);
}

#endif
