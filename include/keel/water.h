/* A sea: the sum of up to eight sine waves that travel with time. keel/water_draw.h draws this same field.
 *
 *     keel_sea sea = keel_sea_defaults();
 *     keel_water water = keel_water_from_sea(&sea, seed);
 *
 *     keel_water_step(&water, dt);
 *     keel_vec2 uphill = keel_water_slope(&water, position);
 *
 * Phases are whole numbers that wrap, so the surface is as exact after ten hours, and at KEEL_WORLD_LIMIT, as it was
 * at the start. Points are taken to 1/256 of a world unit. */
#ifndef KEEL_WATER_H
#define KEEL_WATER_H

#include "keel/debug_draw.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

enum { KEEL_WATER_MAX_WAVES = 8 };

/* One wave: height * sin(2 pi * (distance along `direction` - speed * time) / length + phase). */
typedef struct keel_wave_desc {
    float length;    /* crest to crest: 4 to 10,000 world units */
    float height;    /* of a crest above rest level: 0 to 10,000 */
    float direction; /* the angle that it travels along */
    float speed;     /* of a crest: -10,000 to 10,000 world units a second */
    float phase;     /* radians */
} keel_wave_desc;

/* A wave as it is stored. */
typedef struct keel_wave {
    int32_t turns_x, turns_y; /* how fast the phase changes with place, in 2^-24 turns a world unit */
    uint32_t phase;           /* at the origin, in 2^-32 turns */
    float frequency;          /* crests that pass a point in a second */
    float height;
} keel_wave;

/* All zero is flat calm. */
typedef struct keel_water {
    keel_wave waves[KEEL_WATER_MAX_WAVES];
    int32_t wave_count;
    float last_step; /* seconds */
} keel_water;

/* A family of seas, from which a seed picks one. */
typedef struct keel_sea {
    int32_t wave_count;
    float length;    /* of the longest wave */
    float height;    /* of all the crests at once */
    float speed;     /* of the longest wave; shorter ones are slower, as on deep water */
    float direction; /* of the wind */
    float spread;    /* radians that a wave may stray to either side of the wind */
    float chop;      /* each wave's height over that of the one before */
} keel_sea;

extern const keel_tunable keel_sea_tunables[];

keel_sea keel_sea_defaults(void);

/* Fields outside the ranges in keel_sea_tunables are clamped. */
keel_water keel_water_from_sea(const keel_sea *sea, uint32_t seed);

/* KEEL_RANGE for a field that is out of range or not finite, KEEL_FULL for a ninth wave. */
keel_status keel_water_add_wave(keel_water *water, keel_wave_desc wave);

/* Moves the waves on. `dt` is clamped to 0..60. */
void keel_water_step(keel_water *water, float dt);

/* The water to draw: as it was before the last step at `fraction` 0, and as it is now at 1. */
keel_water keel_water_blend(const keel_water *water, float fraction);

/* The sum of the waves' heights. The surface stays within this of rest level. */
float keel_water_peak(const keel_water *water);

/* Height of the surface above rest level, within 1e-5 of the peak. */
float keel_water_height(const keel_water *water, keel_vec2 point);

/* Points uphill, and is as long as the rise in one world unit. */
keel_vec2 keel_water_slope(const keel_water *water, keel_vec2 point);

typedef struct keel_water_surface {
    float height;
    keel_vec2 slope;
    float rise_speed; /* how fast the surface at this spot is rising, in world units a second */
} keel_water_surface;

/* All three for about the price of one. */
keel_water_surface keel_water_surface_at(const keel_water *water, keel_vec2 point);

typedef struct keel_water_tilt {
    float height;      /* the mean of the four points */
    float slope_ahead; /* rise over run from stern to bow: positive with the bow up */
    float slope_right; /* rise over run from left to right: positive with the right side up */
} keel_water_tilt;

/* How a hull lies on the water under its bow, stern and two sides, so that a long hull rides out short waves.
 * `forward` is a unit vector. A `length` or `width` that is not positive gives no slope that way. */
keel_water_tilt keel_water_tilt_under(const keel_water *water, keel_vec2 center, keel_vec2 forward, float length,
                                      float width);

/* The `waves` overlay: arrows that point downhill, orange above rest level and blue below, over the part of `area`
 * that is in view. */
void keel_water_debug_draw(const keel_water *water, keel_rect area, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
