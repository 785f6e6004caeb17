/* Where straight edges cross rows of pixels: what lines and polygons share. */
#ifndef KEEL_DRAW_EDGE_H
#define KEEL_DRAW_EDGE_H

#include "keel/math.h"

#include <math.h>

static inline bool keel_all_finite(const keel_vec2 *points, int32_t count)
{
    float poison = 0.0f;
    for (int32_t i = 0; i < count; i++) {
        poison += points[i].x * 0.0f + points[i].y * 0.0f;
    }
    return poison == 0.0f;
}

/* Beyond this, floats are too coarse to say where an edge crosses the canvas, and doubles take over. */
static inline bool keel_edge_is_near(keel_vec2 top, keel_vec2 bottom)
{
    return fabsf(top.x) + fabsf(top.y) + fabsf(bottom.x) <= 65536.0f;
}

static inline float keel_near_crossing(keel_vec2 top, keel_vec2 bottom, float y)
{
    return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
}

/* Where the line through `a` and `b` reaches `y`, which lies between them. Products of floats are exact as doubles, so
 * ends that are far away cancel cleanly. */
static inline float keel_far_crossing(keel_vec2 a, keel_vec2 b, float y)
{
    double x = ((double)a.x * b.y - (double)b.x * a.y + y * ((double)b.x - a.x)) / ((double)b.y - a.y);
    return (float)(x < -1e30 ? -1e30 : x > 1e30 ? 1e30 : x);
}

/* The same whichever end comes first, so that neighbouring polygons agree. */
static inline float keel_crossing(keel_vec2 a, keel_vec2 b, float y)
{
    keel_vec2 top = a.y < b.y ? a : b;
    keel_vec2 bottom = a.y < b.y ? b : a;
    return keel_edge_is_near(top, bottom) ? keel_near_crossing(top, bottom, y) : keel_far_crossing(top, bottom, y);
}

#endif
