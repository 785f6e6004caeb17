#include "lab/heat.h"

#include <math.h>

static double index_of(const keel_heat *heat, int32_t coordinate)
{
    return floor(ldexp(coordinate, -heat->doublings)) + KEEL_HEAT_REACH;
}

/* The nth row or column, counting outwards from the middle on alternate sides. */
static int32_t outwards(int32_t n)
{
    return KEEL_HEAT_REACH + (n % 2 ? -1 - n / 2 : n / 2);
}

/* Every count moves towards the middle, so working outwards never moves one twice. */
static void double_cells(keel_heat *heat)
{
    for (int32_t i = 0; i < 2 * KEEL_HEAT_REACH; i++) {
        for (int32_t j = 0; j < 2 * KEEL_HEAT_REACH; j++) {
            int32_t row = outwards(i), column = outwards(j);
            uint32_t count = heat->counts[row][column];
            if (count > 0) {
                heat->counts[row][column] = 0;
                heat->counts[(row + KEEL_HEAT_REACH) / 2][(column + KEEL_HEAT_REACH) / 2] += count;
            }
        }
    }
    heat->doublings++;
}

void keel_heat_add(keel_heat *heat, keel_cell position)
{
    while (fmin(index_of(heat, position.x), index_of(heat, position.y)) < 0 ||
           fmax(index_of(heat, position.x), index_of(heat, position.y)) >= 2 * KEEL_HEAT_REACH) {
        double_cells(heat);
    }
    heat->counts[(int32_t)index_of(heat, position.y)][(int32_t)index_of(heat, position.x)]++;
    heat->total++;
}

keel_rect keel_heat_cell(const keel_heat *heat, int32_t column, int32_t row)
{
    float size = ldexpf(1, heat->doublings);
    keel_vec2 corner = {(float)(column - KEEL_HEAT_REACH) * size, (float)(row - KEEL_HEAT_REACH) * size};
    return (keel_rect){corner, {corner.x + size, corner.y + size}};
}
