/* Symmetric shadowcasting the slow way, a tile at a time with exact fractions, for tests and benchmarks to check by. */
#ifndef KEEL_TEST_REFERENCE_SIGHT_H
#define KEEL_TEST_REFERENCE_SIGHT_H

#include "keel/grid.h"

#include <string.h>

typedef struct test_fraction {
    int32_t above, below;
} test_fraction;

typedef struct test_quarter {
    const keel_grid *grid;
    uint8_t blocked_by;
    keel_cell origin, ahead;
    int32_t radius;
    bool *seen;
} test_quarter;

static inline void test_scan_row(const test_quarter *in, int32_t depth, test_fraction start, test_fraction end)
{
    const test_fraction first = start;
    keel_grid_desc size = keel_grid_describe(in->grid);
    enum { NOTHING, OPEN, WALL } before = NOTHING;
    for (int32_t column = -depth; column <= depth; column++) {
        test_fraction near_edge = {2 * column - 1, 2 * depth};
        if ((2 * column + 1) * first.below <= 2 * depth * first.above ||
            near_edge.above * end.below >= near_edge.below * end.above) {
            continue;
        }
        keel_cell tile = {in->origin.x + in->ahead.x * depth + in->ahead.y * column,
                          in->origin.y + in->ahead.y * depth + in->ahead.x * column};
        bool is_wall = keel_grid_get(in->grid, tile) & in->blocked_by;
        bool is_centered = column * start.below >= depth * start.above && column * end.below <= depth * end.above;
        if ((is_wall || is_centered) && tile.x >= 0 && tile.x < size.width && tile.y >= 0 && tile.y < size.height &&
            (in->radius == 0 || depth * depth + column * column <= in->radius * in->radius)) {
            in->seen[tile.y * size.width + tile.x] = true;
        }
        if (before == WALL && !is_wall) {
            start = near_edge;
        } else if (before == OPEN && is_wall) {
            test_scan_row(in, depth + 1, start, near_edge);
        }
        before = is_wall ? WALL : OPEN;
    }
    if (before == OPEN) {
        test_scan_row(in, depth + 1, start, end);
    }
}

/* Fills `seen`, row by row. A radius of 0 has no limit. */
static inline void test_reference_sight(const keel_grid *grid, uint8_t blocked_by, keel_cell origin, int32_t radius,
                                        bool *seen)
{
    keel_grid_desc size = keel_grid_describe(grid);
    memset(seen, 0, (size_t)size.width * (size_t)size.height);
    for (int32_t i = 0; i < 4 && origin.x >= 0; i++) {
        test_quarter quarter = {grid, blocked_by, origin, {(i == 0) - (i == 1), (i == 2) - (i == 3)}, radius, seen};
        seen[origin.y * size.width + origin.x] = true;
        test_scan_row(&quarter, 1, (test_fraction){-1, 1}, (test_fraction){1, 1});
    }
}

#endif
