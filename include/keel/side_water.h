/* Water seen from the side: the waves of keel/water.h, and on top of them ripples that spread from a splash and die.
 *
 *     keel_side_water_desc desc = {.bounds = {{0, 0}, {12000, 600}}, .spacing = 8, .waves = waves};
 *     size_t size = keel_side_water_size(&desc);
 *     keel_side_water *sea = keel_side_water_init(malloc(size), size, &desc);
 *
 *     keel_side_water_splash(sea, diver.x, 40, diver_speed);
 *     keel_side_water_step(sea, &ripples, dt);
 *     keel_waterline line = keel_side_water_line(sea, boat.x, boat_length);
 *
 * It is one object however wide it is, and calm stretches at either end cost nothing. The block has no pointers. */
#ifndef KEEL_SIDE_WATER_H
#define KEEL_SIDE_WATER_H

#include "keel/water.h"

KEEL_BEGIN_DECLS

typedef struct keel_side_water keel_side_water;

/* The surface near one place, as a straight line. All zero is still water below y = 0. */
typedef struct keel_waterline {
    keel_vec2 point;    /* on the surface */
    float slope;        /* y gained for each unit of x */
    keel_vec2 velocity; /* of the water there */
} keel_waterline;

/* How far `point` is below the line; negative above it. */
float keel_waterline_depth(const keel_waterline *line, keel_vec2 point);

typedef struct keel_side_water_desc {
    keel_rect bounds; /* the top is the rest level; all within KEEL_WORLD_LIMIT */
    float spacing;    /* between the springs that carry ripples: 1 world unit or more */
    keel_water waves; /* the surface is their height along y = 0; all zero for none */
} keel_side_water_desc;

typedef struct keel_ripple_tuning {
    float speed;     /* units a second at which a ripple spreads */
    float frequency; /* swings a second of each spring by itself */
    float fade;      /* a ripple falls to 1/e of its height in 1 / fade seconds */
    float highest;   /* no ripple is higher or deeper than this */
} keel_ripple_tuning;

extern const keel_tunable keel_ripple_tunables[];

keel_ripple_tuning keel_ripple_defaults(void);

/* 0 if `desc` is invalid. */
size_t keel_side_water_size(const keel_side_water_desc *desc);
/* NULL if `desc` is invalid or the memory is missing or too small. */
keel_side_water *keel_side_water_init(void *memory, size_t size, const keel_side_water_desc *desc);

/* Stable for any `dt`. Ripples come back from the two ends. */
void keel_side_water_step(keel_side_water *water, const keel_ripple_tuning *tuning, float dt);

/* Pushes the surface at `x` down at `speed`, or up if that is negative, and the water to each side the other way, so
 * that next to none is made or lost. `width` is that of the middle part. A value that is not finite does nothing. */
void keel_side_water_splash(keel_side_water *water, float x, float width, float speed);

/* The y of the surface, `fraction` of the way through the last step: 1 is now. Past the ends there are only waves. */
float keel_side_water_y(const keel_side_water *water, float x, float fraction);

/* The line that best fits the surface over `width` about `x`, so that a long hull rides out short ripples. */
keel_waterline keel_side_water_line(const keel_side_water *water, float x, float width);

/* Around all the water, crests included: its box for keel/sectors.h. */
keel_rect keel_side_water_bounds(const keel_side_water *water);

const keel_water *keel_side_water_waves(const keel_side_water *water);

/* The surface in view, and each spring that is moving. */
void keel_side_water_debug_draw(const keel_side_water *water, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
