/* Grids for the tests of paths, sight, chasers and blending. */
#ifndef KEEL_TEST_GRIDS_H
#define KEEL_TEST_GRIDS_H

#include "keel/grid.h"
#include "keel/random.h"

enum { TEST_WALL = 1, TEST_TRENCH = 4, TEST_TILE_SIZE = 16 };

keel_grid *test_grid(int32_t width, int32_t height);

/* Rows end with a newline; '#' is a wall and '~' a trench. */
keel_grid *test_grid_from(const char *picture);

/* 1 to `side` tiles each way, from empty to nearly half blocked. */
keel_grid *test_random_grid(keel_random *random, int32_t side);

keel_cell test_random_tile(keel_random *random, const keel_grid *grid);

#define assert_cell(actual, x, y) test_cell((actual), (keel_cell){(x), (y)}, __FILE__, __LINE__)
void test_cell(keel_cell actual, keel_cell expected, const char *file, int line);

#endif
