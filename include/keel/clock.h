/* Turns frames of any length into ticks of one length.
 *
 *     keel_clock clock = keel_clock_at(60);
 *     for (int32_t due = keel_clock_advance(&clock, nanoseconds); due > 0; due--) {
 *         tick();
 *     }
 *     draw(keel_clock_fraction(&clock)); */
#ifndef KEEL_CLOCK_H
#define KEEL_CLOCK_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

#define KEEL_NANOSECONDS_PER_SECOND 1000000000u

typedef struct keel_clock {
    int32_t tick_rate;
    int32_t catch_up;   /* the most ticks that one frame may run; past that, time is dropped and the game slows */
    uint32_t remainder; /* billionths of a tick; a whole number, so that no error builds up */
} keel_clock;

/* A clock that catches up on a quarter of a second. */
keel_clock keel_clock_at(int32_t tick_rate);

/* How many ticks are due now that `nanoseconds` more have passed. */
int32_t keel_clock_advance(keel_clock *clock, uint64_t nanoseconds);

/* How much of the next tick has passed, from 0 to 1: draw that far from the previous pose to the current one. */
float keel_clock_fraction(const keel_clock *clock);

KEEL_END_DECLS

#endif
