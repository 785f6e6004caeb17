/* This file holds the one linkable copy of each inline function. */
#define KEEL_MATH extern inline
#include "keel/math.h"

#include "base/exact_float.h"

#include <string.h>

/* Past this a float is too coarse to name a direction. */
#define LARGEST_ANGLE 1.0e6f

static float bounded_angle(float angle)
{
    return fabsf(angle) <= LARGEST_ANGLE ? angle : 0.0f;
}

/* Subtracts `quarters` quarter turns. The turn is split into parts so short that their products are exact. */
static float less_quarter_turns(float angle, int32_t quarters)
{
    float count = (float)quarters;
    return angle - count * 1.5703125f - count * 4.837512969970703125e-4f - count * 7.549789954891882e-8f;
}

/* Taylor series, which within an eighth of a turn are as good as a float. */
static float sine_near_zero(float x)
{
    float xx = x * x;
    return x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
}

static float cosine_near_zero(float x)
{
    float xx = x * x;
    return 1.0f + xx * (-1.0f / 2 + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
}

/* Halves round away from zero, so that a mirrored angle gives an exactly mirrored result. */
static int32_t nearest_int(float value)
{
    return (int32_t)(value + copysignf(0.5f, value));
}

static float sine_ahead(float angle, int32_t quarters_ahead)
{
    angle = bounded_angle(angle);
    int32_t quarters = nearest_int(angle * (2 / KEEL_PI));
    float rest = less_quarter_turns(angle, quarters);
    uint32_t quadrant = (uint32_t)(quarters + quarters_ahead);
    float value = quadrant & 1 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return quadrant & 2 ? -value : value;
}

float keel_sin(float angle)
{
    return sine_ahead(angle, 0);
}

float keel_cos(float angle)
{
    return sine_ahead(angle, 1);
}

keel_vec2 keel_vec2_from_angle(float angle)
{
    angle = bounded_angle(angle);
    int32_t quarters = nearest_int(angle * (2 / KEEL_PI));
    float rest = less_quarter_turns(angle, quarters);
    keel_vec2 direction = {cosine_near_zero(rest), sine_near_zero(rest)};
    direction = (uint32_t)quarters & 1 ? keel_vec2_right(direction) : direction;
    return (uint32_t)quarters & 2 ? keel_vec2_scale(direction, -1.0f) : direction;
}

/* For `ratio` from 0 to 1. The upper part is measured from the diagonal, where the series converges as quickly. */
static float arctangent(float ratio)
{
    bool upper = ratio > 0.41421356f;
    float x = upper ? (ratio - 1.0f) / (ratio + 1.0f) : ratio;
    float xx = x * x;
    float tail = 1.0f / 9 + xx * (-1.0f / 11 + xx * (1.0f / 13 + xx * (-1.0f / 15)));
    float angle = x + x * xx * (-1.0f / 3 + xx * (1.0f / 5 + xx * (-1.0f / 7 + xx * tail)));
    return upper ? KEEL_PI / 4 + angle : angle;
}

float keel_atan2(float y, float x)
{
    float across = fabsf(x), up = fabsf(y);
    if (!(across + up > 0.0f)) {
        return 0.0f;
    }
    float angle = up < across   ? arctangent(up / across)
                  : up > across ? KEEL_PI / 2 - arctangent(across / up)
                                : KEEL_PI / 4;
    angle = x < 0.0f ? KEEL_PI - angle : angle;
    return y < 0.0f ? -angle : angle;
}

float keel_exp(float power)
{
    power = keel_clamp(power, -87.0f, 88.0f);
    int32_t doublings = nearest_int(power * 1.44269504f);
    float x = power - (float)doublings * 0.693359375f + (float)doublings * 2.12194440e-4f;
    float tail = 1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720 + x * (1.0f / 5040)));
    float near_one = 1.0f + (x + x * x * (1.0f / 2 + x * (1.0f / 6 + x * tail)));
    uint32_t bits = (uint32_t)(doublings + 127) << 23;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return near_one * scale;
}

float keel_wrap_angle(float angle)
{
    if (fabsf(angle) <= KEEL_PI) {
        return angle;
    }
    angle = bounded_angle(angle);
    return keel_clamp(less_quarter_turns(angle, 4 * nearest_int(angle * (1 / KEEL_TAU))), -KEEL_PI, KEEL_PI);
}

float keel_lerp_angle(float a, float b, float fraction)
{
    return keel_wrap_angle(a + keel_wrap_angle(b - a) * fraction);
}

float keel_wrap(float value, float period)
{
    float rest = period > 0 ? value - period * floorf(value / period) : 0;
    return rest >= 0 && rest < period ? rest : 0;
}

bool keel_cell_equal(keel_cell a, keel_cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* In 64 bits, since a start plus a length may not fit in 32. */
static int64_t shared_length(int32_t a_start, int32_t a_length, int32_t b_start, int32_t b_length)
{
    int64_t a_end = (int64_t)a_start + a_length, b_end = (int64_t)b_start + b_length;
    return (a_end < b_end ? a_end : b_end) - keel_max_int(a_start, b_start);
}

keel_region keel_region_intersect(keel_region a, keel_region b)
{
    int64_t width = shared_length(a.x, a.width, b.x, b.width), height = shared_length(a.y, a.height, b.y, b.height);
    if (width <= 0 || height <= 0) {
        return (keel_region){0};
    }
    return (keel_region){keel_max_int(a.x, b.x), keel_max_int(a.y, b.y), (int32_t)width, (int32_t)height};
}
