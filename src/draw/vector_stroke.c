/* Traces both sides of a stroke at once. Edges may come in any order, so those of the right side are simply given
 * backwards, and nothing is stored. Sums of area are exact only where a shape does not overlap itself, so the inside
 * of a corner is trimmed wherever the segments are long enough. */
#include "draw/tracer.h"

/* Each is also the sign of its offset along keel_vec2_right. */
enum { LEFT = -1, RIGHT = 1 };
enum { MOST_LINES_A_JOIN = 12 };

/* Where a segment starts or ends, in the path's units. */
typedef struct heading {
    keel_vec2 direction;
    float room; /* how far it runs straight */
} heading;

typedef struct pen {
    keel_tracer *tracer;
    const keel_stroke *stroke;
    float radius;
    float tolerance; /* in the path's units, like the radius */
    float reach;     /* the radius in the window's units, at most */
    keel_vec2 position, start;
    heading last, first;
    bool started;       /* the contour has had a segment of some length */
    keel_vec2 sides[2]; /* where the left and right outlines have got to, in the window's units */
} pen;

static inline keel_vec2 offset_point(const pen *nib, keel_vec2 offset)
{
    return keel_affine_point(&nib->tracer->transform, keel_vec2_add_scaled(nib->position, offset, nib->radius));
}

static keel_vec2 normal(keel_vec2 direction, int side)
{
    return keel_vec2_scale(keel_vec2_right(direction), (float)side);
}

/* Extends one side to `offset` radii from the pen. */
static void extend(pen *nib, int side, keel_vec2 offset)
{
    keel_vec2 *from = &nib->sides[side == RIGHT];
    keel_vec2 to = offset_point(nib, offset);
    keel_trace_edge(nib->tracer, side == LEFT ? *from : to, side == LEFT ? to : *from);
    *from = to;
}

static void extend_both(pen *nib, keel_vec2 direction)
{
    extend(nib, LEFT, normal(direction, LEFT));
    extend(nib, RIGHT, normal(direction, RIGHT));
}

/* A quarter turn of cubic strays by 3 parts in 10,000, and each halving cuts that 64 times. */
static void extend_by_cubics(pen *nib, int side, keel_vec2 from, float angle)
{
    float pieces_a_turn = nib->tolerance > 3e-4f * nib->radius ? 4.0f : 16.0f;
    int32_t count = keel_clamp_int(keel_floor_to_int(fabsf(angle) * pieces_a_turn / KEEL_TAU + 0.999f), 1, 8);
    keel_vec2 turn = keel_vec2_from_angle(angle / (float)count);
    keel_vec2 quarter = keel_vec2_from_angle(angle / (float)count / 4);
    float handle = 4.0f / 3 * quarter.y / quarter.x;
    for (int32_t i = 0; i < count; i++) {
        keel_vec2 to = keel_vec2_rotate(from, turn);
        keel_vec2 along[] = {
            nib->sides[side == RIGHT], offset_point(nib, keel_vec2_add_scaled(from, keel_vec2_right(from), handle)),
            offset_point(nib, keel_vec2_add_scaled(to, keel_vec2_right(to), -handle)), offset_point(nib, to)};
        keel_vec2 back[] = {along[3], along[2], along[1], along[0]};
        keel_trace_cubic(nib->tracer, side == LEFT ? along : back);
        nib->sides[side == RIGHT] = along[3];
        from = to;
    }
}

/* Carries one side round the pen from the unit offset `from`. A large arc goes as curves, which are followed only
 * where they are in view. */
static void extend_round(pen *nib, int side, keel_vec2 from, float angle)
{
    float lines = fabsf(angle) * sqrtf(nib->radius / (4.0f * nib->tolerance)); /* for half the tolerance */
    if (lines < MOST_LINES_A_JOIN) {
        int32_t count = (int32_t)lines + 1;
        keel_vec2 turn = keel_vec2_from_angle(angle / (float)count);
        for (int32_t i = 0; i < count; i++) {
            from = keel_vec2_rotate(from, turn);
            extend(nib, side, from);
        }
        return;
    }
    extend_by_cubics(nib, side, from, angle);
}

/* Brings both sides up to the pen, and round the corner there. */
static void turn_to(pen *nib, heading next, keel_stroke_join join)
{
    keel_vec2 before = nib->last.direction, after = next.direction;
    float sine = keel_vec2_cross(before, after), cosine = keel_vec2_dot(before, after);
    int inner = sine > 0.0f ? RIGHT : LEFT, outer = -inner;
    keel_vec2 miter = keel_vec2_scale(keel_vec2_add(before, after), 1.0f / keel_max(1.0f + cosine, 1e-12f));
    float room = 0.5f * keel_min(nib->last.room, next.room);
    bool slight = cosine > 0.9f && nib->radius * (1.0f - cosine) < nib->tolerance;
    nib->last = next;

    if (nib->radius * fabsf(sine) < (room + nib->tolerance) * (1.0f + cosine)) {
        extend(nib, inner, normal(miter, inner));
    } else {
        extend(nib, inner, normal(before, inner));
        extend(nib, inner, (keel_vec2){0.0f, 0.0f});
        extend(nib, inner, normal(after, inner));
    }

    float limit = keel_stroke_miter_limit(nib->stroke);
    if (slight || (join == KEEL_JOIN_MITER && limit * limit * (1.0f + cosine) >= 2.0f)) {
        extend(nib, outer, normal(miter, outer));
        return;
    }
    extend(nib, outer, normal(before, outer));
    if (join == KEEL_JOIN_ROUND) {
        extend_round(nib, outer, normal(before, outer), (float)inner * keel_atan2(fabsf(sine), cosine));
    } else {
        extend(nib, outer, normal(after, outer));
    }
}

static void begin_segment(pen *nib, heading next)
{
    if (nib->started) {
        turn_to(nib, next, nib->stroke->join);
        return;
    }
    nib->started = true;
    nib->first = nib->last = next;
    nib->sides[0] = offset_point(nib, normal(next.direction, LEFT));
    nib->sides[1] = offset_point(nib, normal(next.direction, RIGHT));
}

/* Its room is 0 if there is no way to tell. */
static heading heading_along(keel_vec2 chord)
{
    float length = keel_vec2_length(chord);
    return length > 1e-18f ? (heading){keel_vec2_scale(chord, 1.0f / length), length} : (heading){0};
}

static void line_to(pen *nib, keel_vec2 to)
{
    heading next = heading_along(keel_vec2_sub(to, nib->position));
    if (next.room > 0.0f) {
        begin_segment(nib, next);
        nib->position = to;
    }
}

/* A gentle step offsets the curve's own normal. Where the curve turns tighter than the pen is wide, that would fold
 * the inner side over, so the step is a line with round joins instead. */
static void step_along_curve(pen *nib, keel_vec2 to, keel_vec2 tangent, bool is_first, bool is_last)
{
    heading chord = heading_along(keel_vec2_sub(to, nib->position));
    heading next = {heading_along(tangent).direction, chord.room};
    if (chord.room == 0.0f) {
        return;
    }
    float turn =
        keel_vec2_distance(nib->last.direction, chord.direction) + keel_vec2_distance(chord.direction, next.direction);
    if (turn < 0.9f && turn * nib->radius < chord.room) {
        if (!is_first) {
            extend_both(nib, nib->last.direction);
        }
        nib->position = to;
        nib->last = next;
        return;
    }
    turn_to(nib, chord, KEEL_JOIN_ROUND);
    nib->position = to;
    if (is_last) {
        turn_to(nib, (heading){next.direction, 0.0f}, KEEL_JOIN_ROUND);
    }
}

/* Towards the nearest control point that is somewhere else. */
static keel_vec2 end_tangent(keel_vec2 end, keel_vec2 nearest, keel_vec2 farther, keel_vec2 farthest)
{
    float least = 1e-4f * (keel_vec2_distance(end, farther) + keel_vec2_distance(end, farthest));
    keel_vec2 other = keel_vec2_distance(end, nearest) > least ? nearest : farther;
    return keel_vec2_sub(keel_vec2_distance(end, other) > least ? other : farthest, end);
}

static void cubic_to(pen *nib, const keel_outline_node nodes[3])
{
    const keel_vec2 points[] = {nib->position, nodes[0].point, nodes[1].point, nodes[2].point};
    keel_vec2 placed[4];
    for (int i = 0; i < 4; i++) {
        placed[i] = keel_affine_point(&nib->tracer->transform, points[i]);
    }
    if (nib->radius < 8.0f * nib->tolerance && keel_cubic_is_flat(placed, nib->tracer->tolerance)) {
        line_to(nib, points[3]); /* in a line under a pixel wide, the slant of its ends does not show */
        return;
    }
    heading first = heading_along(end_tangent(points[0], points[1], points[2], points[3]));
    keel_vec2 last = keel_vec2_scale(end_tangent(points[3], points[2], points[1], points[0]), -1.0f);
    if (first.room == 0.0f) {
        return;
    }
    /* The outer side of a bend is longer than the curve, and needs more steps. */
    float widening = 0.5f * nib->reach * keel_vec2_distance(first.direction, heading_along(last).direction);
    keel_rect view = keel_bounds_grow(nib->tracer->view, nib->reach + 1.0f);
    keel_cubic_walk walk = keel_cubic_walk_begin(placed, view, nib->tracer->tolerance, widening);
    first.room = keel_vec2_distance(points[0], keel_cubic_point(points, 1.0f / (walk.steps + 1.0f)));
    begin_segment(nib, first);
    for (keel_cubic_piece piece; keel_cubic_walk_next(&walk, &piece);) {
        for (int32_t step = 1; step <= piece.steps; step++) {
            float t = keel_cubic_piece_at(&piece, step);
            step_along_curve(nib, keel_cubic_point(points, t), t < 1.0f ? keel_cubic_tangent(points, t) : last,
                             piece.start == 0.0f && step == 1, t == 1.0f);
        }
    }
}

/* Takes the left side across to the right, round the end that faces `direction`. */
static void cap(pen *nib, keel_vec2 direction)
{
    if (nib->stroke->cap == KEEL_CAP_ROUND) {
        extend_round(nib, LEFT, normal(direction, LEFT), KEEL_PI);
    } else if (nib->stroke->cap == KEEL_CAP_SQUARE) {
        extend(nib, LEFT, keel_vec2_add(direction, normal(direction, LEFT)));
        extend(nib, LEFT, keel_vec2_add(direction, normal(direction, RIGHT)));
    }
    extend(nib, LEFT, normal(direction, RIGHT));
}

static void end_contour(pen *nib, bool closed)
{
    if (!nib->started && nib->stroke->cap == KEEL_CAP_BUTT) {
        return;
    }
    if (nib->started && closed) {
        nib->position = nib->start;
        turn_to(nib, nib->first, nib->stroke->join);
        extend_both(nib, nib->first.direction);
    } else {
        if (!nib->started) {
            begin_segment(nib, (heading){{1.0f, 0.0f}}); /* a dot: two caps and nothing between */
        }
        extend_both(nib, nib->last.direction);
        cap(nib, nib->last.direction);
        nib->position = nib->start;
        nib->sides[0] = offset_point(nib, normal(nib->first.direction, RIGHT));
        cap(nib, keel_vec2_scale(nib->first.direction, -1.0f));
    }
    nib->started = false;
}

void keel_trace_stroke(keel_tracer *tracer, const keel_outline_node *nodes, int32_t count, const keel_stroke *stroke)
{
    float stretch = keel_affine_stretch(&tracer->transform);
    pen nib = {tracer, stroke, stroke->width / 2, tracer->tolerance / stretch, stroke->width / 2 * stretch};
    bool is_open = false;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || nodes[i].verb == KEEL_OUTLINE_MOVE) {
            if (is_open) {
                end_contour(&nib, false);
            }
            nib.position = nib.start = nodes[i].point;
            is_open = false;
        } else if (nodes[i].verb == KEEL_OUTLINE_CLOSE) {
            /* Relative coordinates often come back to a hair from the start, and that hair must not get a miter. */
            if (keel_vec2_distance(nib.position, nib.start) > 1e-3f * nib.radius) {
                line_to(&nib, nib.start);
            }
            end_contour(&nib, true);
            is_open = false;
        } else if (nodes[i].verb == KEEL_OUTLINE_CUBIC && i + 2 < count) {
            cubic_to(&nib, nodes + i);
            is_open = true;
            i += 2;
        } else {
            line_to(&nib, nodes[i].point);
            is_open = true;
        }
    }
    if (is_open) {
        end_contour(&nib, false);
    }
}
