/* Easing curves and timers. Both give the same bits on every target, so a tick may use them.
 *
 *     keel_timer_start(&door, 0.4f);
 *     ...
 *     if (keel_timer_step(&door, dt)) {
 *         clang();
 *     }
 *     float y = keel_lerp(top, bottom, keel_ease_out(KEEL_EASE_BOUNCE, keel_timer_fraction(&door))); */
#ifndef KEEL_EASE_H
#define KEEL_EASE_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

typedef enum keel_ease {
    KEEL_EASE_LINEAR,
    KEEL_EASE_SINE,
    KEEL_EASE_QUADRATIC,
    KEEL_EASE_CUBIC,
    KEEL_EASE_BACK,    /* overshoots by a tenth */
    KEEL_EASE_ELASTIC, /* overshoots and rings */
    KEEL_EASE_BOUNCE
} keel_ease;

/* Each runs from exactly 0 to exactly 1 as `fraction` does, which is clamped. The curve shapes the start, the end, or
 * both. */
float keel_ease_in(keel_ease curve, float fraction);
float keel_ease_out(keel_ease curve, float fraction);
float keel_ease_in_out(keel_ease curve, float fraction);

/* A zeroed timer has run out. */
typedef struct keel_timer {
    float left, duration; /* seconds */
} keel_timer;

void keel_timer_start(keel_timer *timer, float seconds);

/* True in the one step in which it runs out. A time within a hundredth of a step counts as reached, so rounding does
 * not add a tick: 0.5 s is 30 steps of 1/60. */
bool keel_timer_step(keel_timer *timer, float dt);

/* Steps a timer that starts over by itself, without drift. Returns how many times it ran out. */
int32_t keel_timer_repeat(keel_timer *timer, float dt);

bool keel_timer_is_running(const keel_timer *timer);

/* From 0 at the start to 1 once it has run out. */
float keel_timer_fraction(const keel_timer *timer);

KEEL_END_DECLS

#endif
