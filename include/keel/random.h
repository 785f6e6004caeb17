/* Seeded random streams (xoshiro128**). Give each concern a stream of its own, so that a draw added to one leaves
 * the others as they were. Draw once a statement: compilers evaluate arguments in different orders.
 *
 *     keel_random weather = keel_random_stream(seed, 1);
 *     float wind = keel_random_between(&weather, -1.0f, 1.0f); */
#ifndef KEEL_RANDOM_H
#define KEEL_RANDOM_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

typedef struct keel_random {
    uint32_t words[4];
} keel_random;

keel_random keel_random_stream(uint32_t seed, uint32_t stream);

uint32_t keel_random_bits(keel_random *random);

/* From 0 to `count` - 1, each equally likely. 0 if `count` is not positive. */
int32_t keel_random_below(keel_random *random, int32_t count);

/* From 0 up to, but never, 1. */
float keel_random_unit(keel_random *random);
float keel_random_between(keel_random *random, float low, float high);
bool keel_random_chance(keel_random *random, float probability);

/* Puts `count` items of `item_size` bytes in an order that is as likely as any other. */
void keel_random_shuffle(keel_random *random, void *items, int32_t count, size_t item_size);

KEEL_END_DECLS

#endif
