/* Vectors, rectangles and trigonometry that give the same bits on every target.
 *
 *     keel_vec2 forward = keel_vec2_from_angle(heading);
 *     position = keel_vec2_add_scaled(position, forward, speed * dt); */
#ifndef KEEL_MATH_H
#define KEEL_MATH_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

#define KEEL_PI 3.14159265358979323846f
#define KEEL_TAU 6.28318530717958647692f

typedef struct keel_vec2 {
    float x, y;
} keel_vec2;

typedef struct keel_rect {
    keel_vec2 min, max;
} keel_rect;

/* A pixel or a tile. */
typedef struct keel_cell {
    int32_t x, y;
} keel_cell;

/* A block of pixels or tiles. */
typedef struct keel_region {
    int32_t x, y, width, height;
} keel_region;

/* Within 2e-7 of the true value for angles up to 6,000 radians; keep phases wrapped. NaN counts as 0. */
float keel_sin(float angle);
float keel_cos(float angle);
keel_vec2 keel_vec2_from_angle(float angle);

/* From -pi to pi, within 4e-7. 0 for (0, 0) and for NaN. */
float keel_atan2(float y, float x);

/* Within 3e-7 of the true value, relatively. `power` is clamped to -87..88. */
float keel_exp(float power);

/* The same direction, from -pi to pi. */
float keel_wrap_angle(float angle);

/* Blends from angle `a` to `b` the short way round. */
float keel_lerp_angle(float a, float b, float fraction);

/* `value` less a whole number of periods: from 0 up to, but never, `period`. 0 unless both are finite and `period` is
 * positive. */
float keel_wrap(float value, float period);

bool keel_cell_equal(keel_cell a, keel_cell b);

/* The pixels or tiles that both cover; 0 by 0 if there are none. */
keel_region keel_region_intersect(keel_region a, keel_region b);

/* Code in a header compiles under its user's flags, so the rest is inlined only where the build vouches, by defining
 * KEEL_EXACT_FLOAT, that those flags keep floats exact. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__cplusplus)
#undef KEEL_EXACT_FLOAT
#endif
#ifndef KEEL_MATH
#ifdef KEEL_EXACT_FLOAT
#define KEEL_MATH inline
#else
#define KEEL_MATH
#endif
#endif

KEEL_MATH float keel_min(float a, float b);
KEEL_MATH float keel_max(float a, float b);
/* NaN gives `low`. */
KEEL_MATH float keel_clamp(float value, float low, float high);
KEEL_MATH float keel_lerp(float a, float b, float fraction);
/* Moves `value` towards `target` by at most `step`. */
KEEL_MATH float keel_approach(float value, float target, float step);
KEEL_MATH bool keel_is_finite(float value);

/* Both stop at -2^30 and 2^30, and NaN gives the lower. Halves round up. */
KEEL_MATH int32_t keel_floor_to_int(float value);
KEEL_MATH int32_t keel_round_to_int(float value);
KEEL_MATH int32_t keel_min_int(int32_t a, int32_t b);
KEEL_MATH int32_t keel_max_int(int32_t a, int32_t b);
KEEL_MATH int32_t keel_clamp_int(int32_t value, int32_t low, int32_t high);

KEEL_MATH keel_vec2 keel_vec2_add(keel_vec2 a, keel_vec2 b);
KEEL_MATH keel_vec2 keel_vec2_sub(keel_vec2 a, keel_vec2 b);
KEEL_MATH keel_vec2 keel_vec2_scale(keel_vec2 v, float factor);
/* a + b * factor */
KEEL_MATH keel_vec2 keel_vec2_add_scaled(keel_vec2 a, keel_vec2 b, float factor);
KEEL_MATH keel_vec2 keel_vec2_lerp(keel_vec2 a, keel_vec2 b, float fraction);
KEEL_MATH float keel_vec2_dot(keel_vec2 a, keel_vec2 b);
/* Positive when `b` points to the right of `a`. */
KEEL_MATH float keel_vec2_cross(keel_vec2 a, keel_vec2 b);
KEEL_MATH float keel_vec2_length(keel_vec2 v);
KEEL_MATH float keel_vec2_distance(keel_vec2 a, keel_vec2 b);
/* Zero stays zero. */
KEEL_MATH keel_vec2 keel_vec2_normalize(keel_vec2 v);
/* A quarter turn clockwise: the right-hand side of someone facing along `v`. */
KEEL_MATH keel_vec2 keel_vec2_right(keel_vec2 v);
/* Turns `v` by the angle of the unit vector `turn`, and back. */
KEEL_MATH keel_vec2 keel_vec2_rotate(keel_vec2 v, keel_vec2 turn);
KEEL_MATH keel_vec2 keel_vec2_unrotate(keel_vec2 v, keel_vec2 turn);

/* Rectangles that only touch do not overlap, and a rectangle holds its `min` edges but not its `max` ones. */
KEEL_MATH bool keel_rect_overlaps(keel_rect a, keel_rect b);
KEEL_MATH bool keel_rect_contains(keel_rect rect, keel_vec2 point);

#ifdef KEEL_EXACT_FLOAT
#include "keel/math.inl"
#endif

KEEL_END_DECLS

#endif
