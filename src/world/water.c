#include "keel/water.h"

#include "keel/random.h"
#include "world/water_phase.h"

#define SHORTEST_WAVE 4.0f
#define LARGEST_VALUE 10000.0f

const keel_tunable keel_sea_tunables[] = {
    KEEL_INTEGER(keel_sea, wave_count, 0, KEEL_WATER_MAX_WAVES, "Waves that make up the sea"),
    KEEL_NUMBER(keel_sea, length, 16, LARGEST_VALUE, "Distance between the longest wave's crests"),
    KEEL_NUMBER(keel_sea, height, 0, LARGEST_VALUE, "Height of the highest possible crest"),
    KEEL_NUMBER(keel_sea, speed, 0, LARGEST_VALUE, "Speed of the longest wave"),
    KEEL_NUMBER(keel_sea, direction, -7, 7, "Angle that the wind blows along, in radians"),
    KEEL_NUMBER(keel_sea, spread, 0, 4, "Radians that a wave may stray from the wind"),
    KEEL_NUMBER(keel_sea, chop, 0, 1, "Each wave's height over that of the next longer one"),
    {0}};

keel_sea keel_sea_defaults(void)
{
    return (keel_sea){
        .wave_count = 4, .length = 200, .height = 6, .speed = 36, .direction = 0.6f, .spread = 0.55f, .chop = 0.6f};
}

static keel_sea clamped_sea(const keel_sea *sea)
{
    return (keel_sea){.wave_count = keel_clamp_int(sea->wave_count, 0, KEEL_WATER_MAX_WAVES),
                      .length = keel_clamp(sea->length, 16, LARGEST_VALUE),
                      .height = keel_clamp(sea->height, 0, LARGEST_VALUE),
                      .speed = keel_clamp(sea->speed, 0, LARGEST_VALUE),
                      .direction = keel_clamp(sea->direction, -7, 7),
                      .spread = keel_clamp(sea->spread, 0, 4),
                      .chop = keel_clamp(sea->chop, 0, 1)};
}

static float longest_wave_height(const keel_sea *sea)
{
    float shares = 1.0f;
    for (int32_t i = 1; i < sea->wave_count; i++) {
        shares = 1.0f + shares * sea->chop;
    }
    return sea->height / shares;
}

keel_water keel_water_from_sea(const keel_sea *sea, uint32_t seed)
{
    keel_sea family = clamped_sea(sea);
    keel_random random = keel_random_stream(seed, 0x5EA);
    keel_water water = {0};
    keel_wave_desc wave = {.length = family.length, .height = longest_wave_height(&family)};
    float side = keel_random_chance(&random, 0.5f) ? 1.0f : -1.0f;
    for (int32_t i = 0; i < family.wave_count; i++) {
        /* The swell follows the wind. The rest cross it from alternate sides, so that no seed gives plain stripes. */
        float stray = i == 0 ? keel_random_between(&random, 0.0f, 0.2f) : keel_random_between(&random, 0.4f, 1.0f);
        wave.direction = family.direction + side * stray * family.spread;
        wave.speed = family.speed * sqrtf(wave.length / family.length);
        wave.phase = keel_random_between(&random, 0.0f, KEEL_TAU);
        keel_water_add_wave(&water, wave);
        wave.length = keel_max(wave.length * keel_random_between(&random, 0.6f, 0.72f), SHORTEST_WAVE);
        wave.height *= family.chop;
        side = -side;
    }
    return water;
}

static bool is_between(float value, float low, float high)
{
    return value >= low && value <= high;
}

keel_status keel_water_add_wave(keel_water *water, keel_wave_desc wave)
{
    if (!is_between(wave.length, SHORTEST_WAVE, LARGEST_VALUE) || !is_between(wave.height, 0, LARGEST_VALUE) ||
        !is_between(wave.speed, -LARGEST_VALUE, LARGEST_VALUE) || !keel_is_finite(wave.direction) ||
        !keel_is_finite(wave.phase)) {
        return KEEL_RANGE;
    }
    int32_t count = keel_water_wave_count(water);
    if (count == KEEL_WATER_MAX_WAVES) {
        return KEEL_FULL;
    }
    keel_vec2 turns = keel_vec2_scale(keel_vec2_from_angle(wave.direction), 0x1p24f / wave.length);
    water->waves[count] = (keel_wave){.turns_x = keel_round_to_int(turns.x),
                                      .turns_y = keel_round_to_int(turns.y),
                                      .phase = keel_phase_from_turns(wave.phase / KEEL_TAU),
                                      .frequency = wave.speed / wave.length,
                                      .height = wave.height};
    water->wave_count = count + 1;
    return KEEL_OK;
}

static void travel(keel_water *water, float seconds)
{
    for (int32_t i = 0, count = keel_water_wave_count(water); i < count; i++) {
        water->waves[i].phase -= keel_phase_from_turns(water->waves[i].frequency * seconds);
    }
}

void keel_water_step(keel_water *water, float dt)
{
    water->last_step = keel_clamp(dt, 0.0f, 60.0f);
    travel(water, water->last_step);
}

keel_water keel_water_blend(const keel_water *water, float fraction)
{
    keel_water earlier = *water;
    travel(&earlier, (keel_clamp(fraction, 0.0f, 1.0f) - 1.0f) * water->last_step);
    return earlier;
}

float keel_water_peak(const keel_water *water)
{
    float peak = 0.0f;
    for (int32_t i = 0, count = keel_water_wave_count(water); i < count; i++) {
        peak += water->waves[i].height;
    }
    return peak;
}

float keel_water_height(const keel_water *water, keel_vec2 point)
{
    keel_water_place place = keel_water_place_of(point);
    float height = 0.0f;
    for (int32_t i = 0, count = keel_water_wave_count(water); i < count; i++) {
        height += water->waves[i].height * keel_phase_sine(keel_wave_phase_at(&water->waves[i], place));
    }
    return height;
}

keel_water_surface keel_water_surface_at(const keel_water *water, keel_vec2 point)
{
    enum { HEIGHT, SLOPE_X, SLOPE_Y, RISE, PARTS };
    static const uint32_t lead[PARTS] = {0, KEEL_QUARTER_TURN, KEEL_QUARTER_TURN, KEEL_QUARTER_TURN};
    keel_water_place place = keel_water_place_of(point);
    float sums[PARTS] = {0};
    for (int32_t i = 0, count = keel_water_wave_count(water); i < count; i++) {
        const keel_wave *wave = &water->waves[i];
        uint32_t phase = keel_wave_phase_at(wave, place);
        const float weights[PARTS] = {1.0f, (float)wave->turns_x, (float)wave->turns_y, wave->frequency};
        for (int part = 0; part < PARTS; part++) {
            sums[part] += wave->height * weights[part] * keel_phase_sine(phase + lead[part]);
        }
    }
    return (keel_water_surface){.height = sums[HEIGHT],
                                .slope = {sums[SLOPE_X] * (KEEL_TAU * 0x1p-24f), sums[SLOPE_Y] * (KEEL_TAU * 0x1p-24f)},
                                .rise_speed = sums[RISE] * -KEEL_TAU};
}

keel_vec2 keel_water_slope(const keel_water *water, keel_vec2 point)
{
    return keel_water_surface_at(water, point).slope;
}

/* A run too short to move a point gives no rise either. */
static float rise_over_run(float rise, float run)
{
    return run >= 1.0f / 256 ? rise / run : 0.0f;
}

keel_water_tilt keel_water_tilt_under(const keel_water *water, keel_vec2 center, keel_vec2 forward, float length,
                                      float width)
{
    enum { BOW, STERN, RIGHT, LEFT, POINTS };
    keel_water_place place = keel_water_place_of(center);
    keel_water_place to_bow = keel_water_place_of(keel_vec2_scale(forward, keel_max(length, 0) / 2));
    keel_water_place to_right = keel_water_place_of(keel_vec2_scale(keel_vec2_right(forward), keel_max(width, 0) / 2));
    float heights[POINTS] = {0};
    for (int32_t i = 0, count = keel_water_wave_count(water); i < count; i++) {
        const keel_wave *wave = &water->waves[i];
        uint32_t phase = keel_wave_phase_at(wave, place);
        uint32_t along = keel_wave_phase_across(wave, to_bow), across = keel_wave_phase_across(wave, to_right);
        const uint32_t phases[POINTS] = {phase + along, phase - along, phase + across, phase - across};
        for (int point = 0; point < POINTS; point++) {
            heights[point] += wave->height * keel_phase_sine(phases[point]);
        }
    }
    return (keel_water_tilt){.height = (heights[BOW] + heights[STERN] + heights[RIGHT] + heights[LEFT]) / POINTS,
                             .slope_ahead = rise_over_run(heights[BOW] - heights[STERN], length),
                             .slope_right = rise_over_run(heights[RIGHT] - heights[LEFT], width)};
}
