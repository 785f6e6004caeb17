#include "support/grids.h"

#include "support/test.h"

#include <string.h>

keel_grid *test_grid(int32_t width, int32_t height)
{
    keel_grid_desc desc = {width, height, TEST_TILE_SIZE};
    return keel_grid_init(test_memory(keel_grid_size(&desc)), keel_grid_size(&desc), &desc);
}

keel_grid *test_grid_from(const char *picture)
{
    int32_t stride = (int32_t)strcspn(picture, "\n") + 1;
    keel_grid *grid = test_grid(stride - 1, (int32_t)strlen(picture) / stride);
    for (int32_t i = 0; picture[i]; i++) {
        keel_grid_set(grid, (keel_cell){i % stride, i / stride},
                      picture[i] == '#'   ? TEST_WALL
                      : picture[i] == '~' ? TEST_TRENCH
                                          : 0);
    }
    return grid;
}

keel_grid *test_random_grid(keel_random *random, int32_t side)
{
    int32_t width = 1 + keel_random_below(random, side);
    int32_t height = 1 + keel_random_below(random, side);
    float root = keel_random_between(random, 0.0f, 0.7f);
    keel_grid *grid = test_grid(width, height);
    for (int32_t i = 0; i < width * height; i++) {
        if (keel_random_chance(random, root * root)) {
            keel_grid_set(grid, (keel_cell){i % width, i / width},
                          keel_random_chance(random, 0.7f) ? TEST_WALL : TEST_TRENCH);
        }
    }
    return grid;
}

keel_cell test_random_tile(keel_random *random, const keel_grid *grid)
{
    int32_t x = keel_random_below(random, keel_grid_describe(grid).width);
    return (keel_cell){x, keel_random_below(random, keel_grid_describe(grid).height)};
}

void test_cell(keel_cell actual, keel_cell expected, const char *file, int line)
{
    test_near(actual.x, expected.x, 0, file, line);
    test_near(actual.y, expected.y, 0, file, line);
}
