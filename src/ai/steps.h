/* What the modules that walk a grid share. */
#ifndef KEEL_AI_STEPS_H
#define KEEL_AI_STEPS_H

#include "keel/debug_draw.h"

/* The four straight steps, then the four diagonal ones. */
static const keel_cell keel_steps[8] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static inline keel_cell keel_cell_add(keel_cell a, keel_cell b)
{
    return (keel_cell){a.x + b.x, a.y + b.y};
}

static inline bool keel_cell_equals(keel_cell a, keel_cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* Of two tiles on one grid. */
static inline int32_t keel_cell_distance_squared(keel_cell a, keel_cell b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* A target has the same colour in every overlay. */
static inline keel_color keel_target_color(int32_t target)
{
    static const keel_color colors[] = {KEEL_DEBUG_BLUE, KEEL_DEBUG_GREEN, KEEL_DEBUG_PURPLE, KEEL_DEBUG_ORANGE,
                                        KEEL_DEBUG_YELLOW};
    return colors[target % KEEL_COUNT_OF(colors)];
}

#endif
