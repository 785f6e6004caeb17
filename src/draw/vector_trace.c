/* Cuts curves into edges, and edges to the window. */
#include "draw/tracer.h"

enum { WALK_END = 1 << 16, MOST_STEPS_A_PIECE = 16 };

static inline bool holds(const keel_rect *view, keel_vec2 point)
{
    return point.x >= view->min.x && point.x <= view->max.x && point.y >= view->min.y && point.y <= view->max.y;
}

static inline void queue(keel_painter *painter, keel_vec2 from, keel_vec2 to)
{
    int32_t index = painter->edge_count++;
    painter->edges.from_x[index] = from.x;
    painter->edges.from_y[index] = from.y;
    painter->edges.to_x[index] = to.x;
    painter->edges.to_y[index] = to.y;
    if (painter->edge_count == KEEL_EDGE_BATCH) {
        keel_painter_flush(painter);
    }
}

/* Works from the nearer end, which matters when the other is millions of pixels away. */
static float height_at(keel_vec2 from, keel_vec2 to, float x)
{
    keel_vec2 nearer = fabsf(x - from.x) < fabsf(x - to.x) ? from : to;
    return nearer.y + (to.y - from.y) * ((x - nearer.x) / (to.x - from.x));
}

static keel_vec2 transposed(keel_vec2 point)
{
    return (keel_vec2){point.y, point.x};
}

/* What lies to either side of the view changes no column in it. What lies above or below is pressed flat onto its top
 * or bottom, where it still counts towards the winding. The clamps also tame any NaN. */
static void queue_clipped(keel_painter *painter, keel_rect view, keel_vec2 from, keel_vec2 to)
{
    keel_vec2 first = {keel_clamp(from.x, view.min.x, view.max.x)};
    keel_vec2 last = {keel_clamp(to.x, view.min.x, view.max.x)};
    if (first.x == last.x) {
        return;
    }
    float first_y = height_at(from, to, first.x), last_y = height_at(from, to, last.x);
    first.y = keel_clamp(first_y, view.min.y, view.max.y);
    last.y = keel_clamp(last_y, view.min.y, view.max.y);
    float low = keel_min(first.x, last.x), high = keel_max(first.x, last.x);
    keel_vec2 enter = first, leave = last;
    if (first.y != last.y && first.y != first_y) {
        enter.x = keel_clamp(height_at(transposed(from), transposed(to), first.y), low, high);
        queue(painter, first, enter);
    }
    if (first.y != last.y && last.y != last_y) {
        leave.x = keel_clamp(height_at(transposed(from), transposed(to), last.y), low, high);
        queue(painter, leave, last);
    }
    queue(painter, enter, leave);
}

KEEL_ALWAYS_INLINE void trace_edge(keel_tracer *tracer, keel_vec2 from, keel_vec2 to)
{
    if (!tracer->painter) {
        tracer->measured = keel_bounds_add(keel_bounds_add(tracer->measured, from), to);
    } else if (holds(&tracer->view, from) && holds(&tracer->view, to)) {
        queue(tracer->painter, from, to);
    } else {
        queue_clipped(tracer->painter, tracer->view, from, to);
    }
}

void keel_trace_edge(keel_tracer *tracer, keel_vec2 from, keel_vec2 to)
{
    trace_edge(tracer, from, to);
}

/* The count of steps is Wang's bound. */
keel_cubic_walk keel_cubic_walk_begin(const keel_vec2 points[4], keel_rect view, float tolerance, float bend)
{
    bend += sqrtf(keel_cubic_bend_squared(points));
    float steps = keel_clamp(sqrtf(0.75f * bend / tolerance), 0.0f, (float)WALK_END);
    return (keel_cubic_walk){points, view, steps};
}

static bool is_in_view(const keel_cubic_walk *walk, float start, float end)
{
    keel_vec2 first = keel_cubic_point(walk->points, start), last = keel_cubic_point(walk->points, end);
    keel_rect hull = keel_bounds_add((keel_rect){first, first}, last);
    hull = keel_bounds_add(hull, keel_vec2_add_scaled(first, keel_cubic_tangent(walk->points, start), end - start));
    hull = keel_bounds_add(hull, keel_vec2_add_scaled(last, keel_cubic_tangent(walk->points, end), start - end));
    return keel_rect_overlaps(hull, walk->view);
}

bool keel_cubic_walk_next(keel_cubic_walk *walk, keel_cubic_piece *piece)
{
    if (walk->position == WALK_END) {
        return false;
    }
    piece->start = (float)walk->position / WALK_END;
    for (uint32_t length = walk->position ? walk->position & (0u - walk->position) : WALK_END;; length /= 2) {
        piece->end = (float)(walk->position + length) / WALK_END;
        piece->steps = (int32_t)(walk->steps * (piece->end - piece->start)) + 1;
        if (piece->steps > MOST_STEPS_A_PIECE / 2 && !is_in_view(walk, piece->start, piece->end)) {
            piece->steps = 1;
        }
        if (piece->steps <= MOST_STEPS_A_PIECE) {
            walk->position += length;
            return true;
        }
    }
}

void keel_trace_cubic(keel_tracer *tracer, const keel_vec2 points[4])
{
    if (keel_cubic_is_flat(points, tracer->tolerance)) {
        trace_edge(tracer, points[0], points[3]);
        return;
    }
    keel_cubic_walk walk = keel_cubic_walk_begin(points, tracer->view, tracer->tolerance, 0.0f);
    keel_vec2 from = points[0];
    for (keel_cubic_piece piece; keel_cubic_walk_next(&walk, &piece);) {
        for (int32_t step = 1; step <= piece.steps; step++) {
            keel_vec2 to = keel_cubic_point(points, keel_cubic_piece_at(&piece, step));
            trace_edge(tracer, from, to);
            from = to;
        }
    }
}

void keel_trace_fill(keel_tracer *tracer, const keel_outline_node *nodes, int32_t count)
{
    const keel_transform transform = tracer->transform;
    for (int32_t i = 0; i < count;) {
        keel_vec2 start = keel_affine_point(&transform, nodes[i++].point);
        keel_vec2 from = start;
        for (; i < count && nodes[i].verb != KEEL_OUTLINE_MOVE; i++) {
            keel_vec2 to = keel_affine_point(&transform, nodes[i].point);
            if (nodes[i].verb == KEEL_OUTLINE_CUBIC && i + 2 < count) {
                const keel_vec2 points[] = {from, to, keel_affine_point(&transform, nodes[i + 1].point),
                                            keel_affine_point(&transform, nodes[i + 2].point)};
                keel_trace_cubic(tracer, points);
                to = points[3];
                i += 2;
            } else {
                trace_edge(tracer, from, to);
            }
            from = to;
        }
        if (from.x != start.x) {
            trace_edge(tracer, from, start);
        }
    }
}
