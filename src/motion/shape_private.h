/* What the files of keel/shape.h share. */
#ifndef KEEL_MOTION_SHAPE_PRIVATE_H
#define KEEL_MOTION_SHAPE_PRIVATE_H

#include "keel/shape.h"

static inline int32_t keel_shape_count(const keel_shape *shape)
{
    return keel_clamp_int(shape->count, 0, KEEL_SHAPE_MAX_POINTS);
}

static inline int32_t keel_shape_next(int32_t corner, int32_t count)
{
    return corner + 1 < count ? corner + 1 : 0;
}

#endif
