/* Keeps a moving thing where floats are still fine enough for it. */
#ifndef KEEL_MOTION_WITHIN_WORLD_H
#define KEEL_MOTION_WITHIN_WORLD_H

#include "keel/math.h"

static inline keel_vec2 keel_within_world(keel_vec2 point)
{
    return (keel_vec2){keel_clamp(point.x, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT),
                       keel_clamp(point.y, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT)};
}

#endif
