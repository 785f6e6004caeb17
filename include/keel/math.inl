/* The bodies of keel/math.h's small functions. Include that header, not this file. */
#include <math.h>

KEEL_MATH float keel_min(float a, float b)
{
    return a < b ? a : b;
}

KEEL_MATH float keel_max(float a, float b)
{
    return a > b ? a : b;
}

KEEL_MATH float keel_clamp(float value, float low, float high)
{
    return keel_min(keel_max(value, low), high);
}

KEEL_MATH float keel_lerp(float a, float b, float fraction)
{
    return a + (b - a) * fraction;
}

KEEL_MATH float keel_approach(float value, float target, float step)
{
    return keel_clamp(target, value - step, value + step);
}

KEEL_MATH bool keel_is_finite(float value)
{
    return value * 0.0f == 0.0f;
}

KEEL_MATH int32_t keel_floor_to_int(float value)
{
    float bounded = keel_clamp(value, -1073741824.0f, 1073741824.0f);
    int32_t whole = (int32_t)bounded;
    return whole - ((float)whole > bounded);
}

KEEL_MATH int32_t keel_round_to_int(float value)
{
    return keel_floor_to_int(value + 0.5f);
}

KEEL_MATH int32_t keel_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

KEEL_MATH int32_t keel_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

KEEL_MATH int32_t keel_clamp_int(int32_t value, int32_t low, int32_t high)
{
    return keel_min_int(keel_max_int(value, low), high);
}

KEEL_MATH keel_vec2 keel_vec2_add(keel_vec2 a, keel_vec2 b)
{
    keel_vec2 sum = {a.x + b.x, a.y + b.y};
    return sum;
}

KEEL_MATH keel_vec2 keel_vec2_sub(keel_vec2 a, keel_vec2 b)
{
    keel_vec2 difference = {a.x - b.x, a.y - b.y};
    return difference;
}

KEEL_MATH keel_vec2 keel_vec2_scale(keel_vec2 v, float factor)
{
    keel_vec2 scaled = {v.x * factor, v.y * factor};
    return scaled;
}

KEEL_MATH keel_vec2 keel_vec2_add_scaled(keel_vec2 a, keel_vec2 b, float factor)
{
    return keel_vec2_add(a, keel_vec2_scale(b, factor));
}

KEEL_MATH keel_vec2 keel_vec2_lerp(keel_vec2 a, keel_vec2 b, float fraction)
{
    return keel_vec2_add_scaled(a, keel_vec2_sub(b, a), fraction);
}

KEEL_MATH float keel_vec2_dot(keel_vec2 a, keel_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

KEEL_MATH float keel_vec2_cross(keel_vec2 a, keel_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

KEEL_MATH float keel_vec2_length(keel_vec2 v)
{
    return sqrtf(keel_vec2_dot(v, v));
}

KEEL_MATH float keel_vec2_distance(keel_vec2 a, keel_vec2 b)
{
    return keel_vec2_length(keel_vec2_sub(b, a));
}

KEEL_MATH keel_vec2 keel_vec2_normalize(keel_vec2 v)
{
    float length = keel_vec2_length(v);
    return keel_vec2_scale(v, length > 0.0f ? 1.0f / length : 0.0f);
}

KEEL_MATH keel_vec2 keel_vec2_right(keel_vec2 v)
{
    keel_vec2 right = {-v.y, v.x};
    return right;
}

KEEL_MATH keel_vec2 keel_vec2_rotate(keel_vec2 v, keel_vec2 turn)
{
    keel_vec2 turned = {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
    return turned;
}

KEEL_MATH keel_vec2 keel_vec2_unrotate(keel_vec2 v, keel_vec2 turn)
{
    keel_vec2 turned = {keel_vec2_dot(turn, v), keel_vec2_cross(turn, v)};
    return turned;
}

KEEL_MATH bool keel_rect_overlaps(keel_rect a, keel_rect b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

KEEL_MATH bool keel_rect_contains(keel_rect rect, keel_vec2 point)
{
    return point.x >= rect.min.x && point.x < rect.max.x && point.y >= rect.min.y && point.y < rect.max.y;
}
