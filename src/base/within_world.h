/* Keeps a moving thing where floats are still fine enough for it, and NaN out of its state. */
#ifndef KEEL_BASE_WITHIN_WORLD_H
#define KEEL_BASE_WITHIN_WORLD_H

#include "keel/math.h"

static inline keel_vec2 keel_within_world(keel_vec2 point)
{
    return (keel_vec2){keel_clamp(point.x, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT),
                       keel_clamp(point.y, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT)};
}

static inline float keel_finite_or_zero(float value)
{
    return keel_is_finite(value) ? value : 0.0f;
}

static inline keel_vec2 keel_vec2_finite_or_zero(keel_vec2 v)
{
    return keel_is_finite(v.x + v.y) ? v : (keel_vec2){0.0f, 0.0f};
}

#endif
