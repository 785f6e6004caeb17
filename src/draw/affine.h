/* The arithmetic of keel/transform.h, inline for inner loops. */
#ifndef KEEL_DRAW_AFFINE_H
#define KEEL_DRAW_AFFINE_H

#include "keel/transform.h"

#include <math.h>

static inline keel_vec2 keel_affine_vector(const keel_transform *transform, keel_vec2 v)
{
    return keel_vec2_add_scaled(keel_vec2_scale(transform->x_axis, v.x), transform->y_axis, v.y);
}

static inline keel_vec2 keel_affine_point(const keel_transform *transform, keel_vec2 point)
{
    return keel_vec2_add(keel_affine_vector(transform, point), transform->origin);
}

static inline keel_rect keel_affine_rect(const keel_transform *transform, keel_rect rect)
{
    keel_vec2 half = keel_vec2_scale(keel_vec2_sub(rect.max, rect.min), 0.5f);
    keel_vec2 middle = keel_affine_point(transform, keel_vec2_add(rect.min, half));
    keel_vec2 reach = {fabsf(transform->x_axis.x * half.x) + fabsf(transform->y_axis.x * half.y),
                       fabsf(transform->x_axis.y * half.x) + fabsf(transform->y_axis.y * half.y)};
    return (keel_rect){keel_vec2_sub(middle, reach), keel_vec2_add(middle, reach)};
}

static inline bool keel_point_is_finite(keel_vec2 point)
{
    return point.x * 0.0f + point.y * 0.0f == 0.0f;
}

static inline bool keel_affine_is_finite(const keel_transform *transform)
{
    return keel_point_is_finite(transform->x_axis) && keel_point_is_finite(transform->y_axis) &&
           keel_point_is_finite(transform->origin);
}

/* The most that it lengthens any line. */
static inline float keel_affine_stretch(const keel_transform *transform)
{
    keel_vec2 turned = keel_vec2_right(transform->x_axis);
    return 0.5f * (keel_vec2_length(keel_vec2_add(transform->y_axis, turned)) +
                   keel_vec2_length(keel_vec2_sub(transform->y_axis, turned)));
}

/* Inside out, so that its union with anything is that thing. */
static inline keel_rect keel_bounds_none(void)
{
    return (keel_rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline keel_rect keel_bounds_union(keel_rect a, keel_rect b)
{
    return (keel_rect){{keel_min(a.min.x, b.min.x), keel_min(a.min.y, b.min.y)},
                       {keel_max(a.max.x, b.max.x), keel_max(a.max.y, b.max.y)}};
}

static inline keel_rect keel_bounds_add(keel_rect bounds, keel_vec2 point)
{
    return keel_bounds_union(bounds, (keel_rect){point, point});
}

static inline keel_rect keel_bounds_grow(keel_rect bounds, float margin)
{
    return (keel_rect){{bounds.min.x - margin, bounds.min.y - margin}, {bounds.max.x + margin, bounds.max.y + margin}};
}

/* Its width plus its height. */
static inline float keel_bounds_span(keel_rect bounds)
{
    return (bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y);
}

#endif
