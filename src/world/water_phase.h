/* The arithmetic of a wave's phase, shared by the water that is felt and the water that is drawn.
 * A phase counts 2^-32 turns, so overflow is the wrap that a sine wants. */
#ifndef KEEL_WORLD_WATER_PHASE_H
#define KEEL_WORLD_WATER_PHASE_H

#include "keel/water.h"

#define KEEL_QUARTER_TURN 0x40000000u

/* A point or an offset in 1/256 world units. Times a wave's turns, that makes a phase. */
typedef struct keel_water_place {
    uint32_t x, y;
} keel_water_place;

/* NaN, and anything eighty times past KEEL_WORLD_LIMIT, count as 0. */
static inline uint32_t keel_water_fixed(float coordinate)
{
    return fabsf(coordinate) < 0x1p23f ? (uint32_t)(int32_t)(coordinate * 256.0f) : 0;
}

static inline keel_water_place keel_water_place_of(keel_vec2 point)
{
    return (keel_water_place){keel_water_fixed(point.x), keel_water_fixed(point.y)};
}

static inline uint32_t keel_wave_phase_across(const keel_wave *wave, keel_water_place offset)
{
    return (uint32_t)wave->turns_x * offset.x + (uint32_t)wave->turns_y * offset.y;
}

static inline uint32_t keel_wave_phase_at(const keel_wave *wave, keel_water_place place)
{
    return wave->phase + keel_wave_phase_across(wave, place);
}

/* Keeps the part of `turns` that is not whole. */
static inline uint32_t keel_phase_from_turns(float turns)
{
    return fabsf(turns) < 0x1p23f ? (uint32_t)(int32_t)((turns - (float)(int32_t)turns) * 0x1p31f) * 2 : 0;
}

/* A minimax fit, within 7e-6. It spans the whole turn, so it has no branch and compilers vectorise it. */
static inline float keel_phase_sine(uint32_t phase)
{
    float x = (float)(int32_t)phase * 0x1p-31f, xx = x * x;
    return x * (1.0f - xx) * (3.14152116f + xx * (-2.02477341f + xx * (0.517492198f + xx * -0.0636905592f)));
}

static inline int32_t keel_water_wave_count(const keel_water *water)
{
    return keel_clamp_int(water->wave_count, 0, KEEL_WATER_MAX_WAVES);
}

#endif
