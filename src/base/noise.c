#include "keel/noise.h"

#include "keel/hash.h"

static float corner_slope(uint32_t seed, int32_t x, int32_t y, keel_vec2 offset)
{
    /* Of length root 2, which is what makes the extremes -1 and 1. */
    static const keel_vec2 gradients[8] = {{1, 1},          {-1, 1},          {1, -1},         {-1, -1},
                                           {1.4142135f, 0}, {-1.4142135f, 0}, {0, 1.4142135f}, {0, -1.4142135f}};
    return keel_vec2_dot(gradients[keel_hash_cell(seed, x, y) >> 29], offset);
}

/* Flat in slope and curvature at both ends, so that cell edges do not show. */
static float fade(float t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float keel_noise(uint32_t seed, keel_vec2 point)
{
    int32_t x = keel_floor_to_int(point.x), y = keel_floor_to_int(point.y);
    float u = keel_clamp(point.x - (float)x, 0, 1), v = keel_clamp(point.y - (float)y, 0, 1);
    float top = keel_lerp(corner_slope(seed, x, y, (keel_vec2){u, v}),
                          corner_slope(seed, x + 1, y, (keel_vec2){u - 1, v}), fade(u));
    float bottom = keel_lerp(corner_slope(seed, x, y + 1, (keel_vec2){u, v - 1}),
                             corner_slope(seed, x + 1, y + 1, (keel_vec2){u - 1, v - 1}), fade(u));
    return keel_lerp(top, bottom, fade(v));
}

float keel_noise_layered(uint32_t seed, keel_vec2 point, int32_t layers)
{
    float sum = 0, total = 0, strength = 1;
    for (int32_t layer = 0; layer < keel_clamp_int(layers, 1, 16); layer++) {
        sum += strength * keel_noise(seed + (uint32_t)layer * 0x9E3779B9u, point);
        total += strength;
        strength *= 0.5f;
        point = keel_vec2_scale(point, 2);
    }
    return sum / total;
}
