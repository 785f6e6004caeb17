/* Seeded gradient noise: smooth, with features about one unit across.
 *
 *     float gust = keel_noise(seed, keel_vec2_scale(position, 1.0f / 200)); */
#ifndef KEEL_NOISE_H
#define KEEL_NOISE_H

#include "keel/math.h"

KEEL_BEGIN_DECLS

/* From -1 to 1, and 0 where both coordinates are whole. */
float keel_noise(uint32_t seed, keel_vec2 point);

/* 1 to 16 layers of noise, each twice as fine and half as strong as the last. From -1 to 1. */
float keel_noise_layered(uint32_t seed, keel_vec2 point, int32_t layers);

KEEL_END_DECLS

#endif
