/* The layout of a course's block, and the geometry that its files share. */
#ifndef KEEL_COURSE_PRIVATE_H
#define KEEL_COURSE_PRIVATE_H

#include "keel/course.h"

enum { COURSE_GRID_SIDE = 32, COURSE_GRID_CELLS = COURSE_GRID_SIDE * COURSE_GRID_SIDE };

typedef struct course_land {
    int32_t first, count; /* in both the points and the corners */
    int32_t shore;
    keel_rect bounds;
} course_land;

/* What steering needs to know about a point of land. */
typedef struct course_corner {
    keel_vec2 seaward; /* a unit vector */
    uint16_t juts;     /* the corner points into the water */
    uint16_t closed;   /* the edge to the next corner runs into other land, so there is no way along it */
} course_corner;

/* An edge with land on its right, or a post if both ends are the same. */
typedef struct course_barrier {
    keel_vec2 from, to;
} course_barrier;

/* Each array is at a byte offset from the start of the block. */
struct keel_course {
    int32_t gate_count, ramp_count, land_count, point_count;
    int32_t post_count; /* the barriers that come before the edges */
    uint32_t gates, ramps, lands, points, corners, barriers, cell_barriers;
    keel_rect bounds;
    float cells_per_unit;
    uint32_t cell_starts[COURSE_GRID_CELLS + 1]; /* into `cell_barriers`, which holds uint16_t indices */
};

#define COURSE_ARRAY(course, type, name) ((const type *)(const void *)((const uint8_t *)(course) + (course)->name))

static inline keel_rect course_box(keel_vec2 a, keel_vec2 b, float margin)
{
    return (keel_rect){{keel_min(a.x, b.x) - margin, keel_min(a.y, b.y) - margin},
                       {keel_max(a.x, b.x) + margin, keel_max(a.y, b.y) + margin}};
}

/* Positive where `point` is on the right of the line from `a` to `b`. */
static inline float course_side(keel_vec2 a, keel_vec2 b, keel_vec2 point)
{
    return keel_vec2_cross(keel_vec2_sub(b, a), keel_vec2_sub(point, a));
}

/* How far along the move from `from` to `to` it crosses the segment from `a` to `b`, or -1. A point on a line counts
 * as on its left, so a move through a corner crosses exactly one of its two edges. */
static inline float course_crossing(keel_vec2 from, keel_vec2 to, keel_vec2 a, keel_vec2 b)
{
    if ((course_side(from, to, a) > 0.0f) == (course_side(from, to, b) > 0.0f)) {
        return -1.0f;
    }
    float before = course_side(a, b, from), after = course_side(a, b, to);
    return (before > 0.0f) != (after > 0.0f) ? before / (before - after) : -1.0f;
}

static inline keel_vec2 course_nearest(keel_vec2 a, keel_vec2 b, keel_vec2 point)
{
    keel_vec2 edge = keel_vec2_sub(b, a);
    float length_squared = keel_vec2_dot(edge, edge);
    float along = length_squared > 0.0f ? keel_vec2_dot(keel_vec2_sub(point, a), edge) / length_squared : 0.0f;
    return keel_vec2_add_scaled(a, edge, keel_clamp(along, 0, 1));
}

/* The cells that `area` touches. Those on the grid's border stand for all that lies beyond it. */
static inline keel_region course_cells(keel_vec2 origin, float cells_per_unit, keel_rect area)
{
    const float last = COURSE_GRID_SIDE - 1;
    int32_t left = (int32_t)keel_clamp((area.min.x - origin.x) * cells_per_unit, 0, last);
    int32_t top = (int32_t)keel_clamp((area.min.y - origin.y) * cells_per_unit, 0, last);
    int32_t right = (int32_t)keel_clamp((area.max.x - origin.x) * cells_per_unit, 0, last);
    int32_t bottom = (int32_t)keel_clamp((area.max.y - origin.y) * cells_per_unit, 0, last);
    return (keel_region){left, top, right - left + 1, bottom - top + 1};
}

bool keel_course_polygon_holds(const keel_vec2 *points, int32_t count, keel_vec2 point);
keel_status keel_course_validate(const keel_course_desc *desc, keel_error *error);

#endif
