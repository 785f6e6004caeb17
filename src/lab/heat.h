/* Counts of events over the world, in a fixed amount of memory. Start zeroed. */
#ifndef KEEL_LAB_HEAT_H
#define KEEL_LAB_HEAT_H

#include "keel/math.h"

enum { KEEL_HEAT_REACH = 256 };

/* A grid centred on the origin, whose cells double in size whenever an event falls outside. The result is the same in
 * whatever order the events come. */
typedef struct keel_heat {
    int32_t doublings; /* a cell is 2 to this power wide */
    int64_t total;
    uint32_t counts[2 * KEEL_HEAT_REACH][2 * KEEL_HEAT_REACH]; /* by row; the origin's is [REACH][REACH] */
} keel_heat;

void keel_heat_add(keel_heat *heat, keel_cell position);

/* The part of the world that a cell covers. */
keel_rect keel_heat_cell(const keel_heat *heat, int32_t column, int32_t row);

#endif
