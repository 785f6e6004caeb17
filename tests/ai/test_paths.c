#include "keel/path.h"
#include "support/grids.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCKS = TEST_WALL | TEST_TRENCH, SIDE = 20, LONG_SIDE = 130 };

static keel_path_field *new_field(const keel_grid *grid, keel_path_field_desc desc)
{
    desc.width = keel_grid_describe(grid).width;
    desc.height = keel_grid_describe(grid).height;
    desc.blocked_by = BLOCKS;
    return keel_path_field_init(test_memory(keel_path_field_size(&desc)), keel_path_field_size(&desc), &desc);
}

static keel_path_finder *new_finder(const keel_grid *grid, keel_path_moves moves, bool nearest_approach)
{
    keel_grid_desc size = keel_grid_describe(grid);
    keel_path_finder_desc desc = {size.width, size.height, BLOCKS, moves, nearest_approach};
    return keel_path_finder_init(test_memory(keel_path_finder_size(&desc)), keel_path_finder_size(&desc), &desc);
}

static bool is_open(const keel_grid *grid, int32_t x, int32_t y)
{
    return !(keel_grid_get(grid, (keel_cell){x, y}) & BLOCKS);
}

/* 1 for a straight step, 2 for a diagonal one, and 0 for one that the rules forbid. */
static int32_t step_kind(const keel_grid *grid, keel_path_moves moves, keel_cell from, keel_cell to)
{
    int32_t across = abs(to.x - from.x), down = abs(to.y - from.y);
    if (across > 1 || down > 1 || !is_open(grid, from.x, from.y) || !is_open(grid, to.x, to.y)) {
        return 0;
    }
    bool clear = is_open(grid, to.x, from.y) && is_open(grid, from.x, to.y);
    bool allowed = across + down < 2 || moves == KEEL_PATH_CUTTING_CORNERS || (moves == KEEL_PATH_EIGHT_WAY && clear);
    return allowed ? across + down : 0;
}

/* The slow reference: relaxes every step, forwards and backwards, until nothing changes. */
static void relax(const keel_grid *grid, keel_path_moves moves, keel_cell target, const double step_costs[3],
                  const uint8_t *costs, double *distances)
{
    int32_t width = keel_grid_describe(grid).width, count = width * keel_grid_describe(grid).height;
    for (int32_t i = 0; i < count; i++) {
        distances[i] = i == target.y * width + target.x && is_open(grid, target.x, target.y) ? 0 : INFINITY;
    }
    for (int32_t pass = 0, changed = 1; changed; pass++) {
        changed = 0;
        for (int32_t j = 0; j < count * 9; j++) {
            int32_t i = pass % 2 ? j / 9 : count - 1 - j / 9;
            keel_cell from = {i % width, i / width}, to = {from.x + j % 3 - 1, from.y + j / 3 % 3 - 1};
            int32_t kind = step_kind(grid, moves, from, to);
            double length =
                kind ? distances[to.y * width + to.x] + step_costs[kind] + (costs ? costs[i] : 0) : INFINITY;
            if (length < distances[i] - 1e-9) {
                distances[i] = length;
                changed = 1;
            }
        }
    }
}

static int32_t gap(keel_cell a, keel_cell b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Of the tiles that have a distance, one that is nearest to `goal`, and of those the least distant. */
static int32_t nearest_approach(const keel_grid *grid, const double *distances, keel_cell goal)
{
    int32_t width = keel_grid_describe(grid).width, best = -1;
    double least = INFINITY;
    for (int32_t i = 0; i < width * keel_grid_describe(grid).height; i++) {
        double rank = gap((keel_cell){i % width, i / width}, goal) * 1e5 + distances[i];
        best = rank < least ? i : best;
        least = fmin(least, rank);
    }
    return best;
}

static keel_cell follow(const keel_path_field *field, keel_cell tile, int32_t *steps)
{
    for (*steps = 0; keel_path_field_distance(field, tile) + 1 > 1; ++*steps) {
        tile = keel_path_field_next(field, tile);
    }
    return tile;
}

TEST(a_follower_behind_one_wall_is_four_steps_from_the_source)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        keel_grid *grid = test_grid(5, 5);
        keel_grid_set(grid, (keel_cell){2 + side, 2}, TEST_WALL);
        keel_path_field *field = new_field(grid, (keel_path_field_desc){0});
        assert_int_equal(keel_path_field_build(field, grid, &(keel_cell){2, 2}, 1, NULL), KEEL_OK);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2, 2}), 0);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2, 1}), 1);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2, 3}), 1);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2 - side, 2}), 1);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2 + side, 2}), KEEL_PATH_UNREACHED);
        assert_int_equal(keel_path_field_distance(field, (keel_cell){2 + 2 * side, 2}), 4);
    }
}

TEST(a_solid_target_is_approached_to_the_tile_before_it)
{
    keel_grid *grid = test_grid(9, 9);
    keel_cell target = {4, 4};
    keel_grid_set(grid, target, TEST_WALL);
    for (int32_t i = 0; i < 6; i++) {
        keel_path_moves moves = (keel_path_moves)(i / 2);
        keel_cell start = {i % 2 ? 8 : 0, 4};
        keel_path_field *field = new_field(grid, (keel_path_field_desc){.moves = moves, .nearest_approach = true});
        keel_path_field_build(field, grid, &target, 1, NULL);
        int32_t steps;
        assert_cell(follow(field, start, &steps), i % 2 ? 5 : 3, 4);
        assert_int_equal(steps, 3);
        assert_int_equal(keel_path_field_target(field, start), 0);
        assert_false(keel_path_field_arrives(field, start));

        keel_path path = {0};
        assert_int_equal(keel_path_find(new_finder(grid, moves, false), grid, start, target, &path), KEEL_NOT_FOUND);
        assert_int_equal(keel_path_find(new_finder(grid, moves, true), grid, start, target, &path), KEEL_OK);
        assert_cell(path.end, i % 2 ? 5 : 3, 4);
        assert_int_equal(path.straight_steps, 3);
        assert_int_equal(path.diagonal_steps, 0);
    }
}

static void check_field(keel_random *random, keel_path_moves moves, bool has_costs, int32_t target_count)
{
    static double expected[4][SIDE * SIDE];
    static uint8_t all_costs[SIDE * SIDE];
    const double step_costs[3] = {0, moves == KEEL_PATH_FOUR_WAY ? 1 : 5, 7};
    const uint8_t *costs = has_costs ? all_costs : NULL;
    keel_grid *grid = test_random_grid(random, SIDE);
    int32_t width = keel_grid_describe(grid).width, dearest = keel_random_chance(random, 0.5f) ? 4 : 256;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        all_costs[i] = (uint8_t)keel_random_below(random, dearest);
    }
    keel_cell targets[4];
    keel_path_field *field = new_field(grid, (keel_path_field_desc){.moves = moves, .has_costs = has_costs});
    keel_path_field_build(field, grid, (keel_cell[]){{0, 0}, {1, 1}}, 2, costs); /* nothing of this may linger */
    for (int32_t i = 0; i < target_count; i++) {
        targets[i] = test_random_tile(random, grid);
        relax(grid, moves, targets[i], step_costs, costs, expected[i]);
    }
    keel_path_field_build(field, grid, targets, target_count, costs);
    for (int32_t i = 0; i < width * keel_grid_describe(grid).height; i++) {
        keel_cell tile = {i % width, i / width}, next = keel_path_field_next(field, tile);
        int32_t nearest = 0;
        for (int32_t target = 1; target < target_count; target++) {
            nearest = expected[target][i] < expected[nearest][i] ? target : nearest;
        }
        double distance = expected[nearest][i];
        assert_near(keel_path_field_distance(field, tile), isinf(distance) ? KEEL_PATH_UNREACHED : distance, 0);
        assert_int_equal(keel_path_field_target(field, tile), isinf(distance) ? -1 : nearest);
        assert_int_equal(keel_path_field_arrives(field, tile), !isinf(distance));
        if (isinf(distance) || distance == 0) {
            assert_cell(next, tile.x, tile.y);
        } else {
            double step = step_costs[step_kind(grid, moves, tile, next)] + (costs ? costs[i] : 0);
            assert_near(expected[nearest][next.y * width + next.x] + step, distance, 0);
        }
    }
}

TEST(fields_equal_a_slow_reference_on_random_maps)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < 720; i++) {
        check_field(&random, (keel_path_moves)(i % 3), i / 3 % 2, 1 + i / 6 % 4);
    }
}

static void check_path(const keel_grid *grid, keel_path_moves moves, keel_cell start, const keel_path *path)
{
    int32_t counts[3] = {0};
    for (int32_t i = 0; i < path->straight_steps + path->diagonal_steps; i++) {
        counts[step_kind(grid, moves, start, path->tiles[i])]++;
        start = path->tiles[i];
    }
    assert_int_equal(counts[1], path->straight_steps);
    assert_int_equal(counts[2], path->diagonal_steps);
    assert_cell(start, path->end.x, path->end.y);
}

TEST(paths_and_nearest_approaches_equal_a_slow_reference_on_random_maps)
{
    static double expected[LONG_SIDE * LONG_SIDE];
    static keel_cell tiles[LONG_SIDE * LONG_SIDE];
    keel_random random = keel_random_stream(2, 0);
    for (int32_t i = 0; i < 600; i++) {
        keel_path_moves moves = i % 2 ? KEEL_PATH_EIGHT_WAY : (keel_path_moves)(i % 3);
        keel_grid *grid = test_random_grid(&random, i % 40 == 1 ? LONG_SIDE : SIDE);
        keel_path_finder *finder = new_finder(grid, moves, true);
        keel_path_field *field = new_field(grid, (keel_path_field_desc){.moves = moves, .nearest_approach = true});
        keel_cell start = test_random_tile(&random, grid);
        int32_t width = keel_grid_describe(grid).width, steps;
        keel_grid_set(grid, start, 0);
        relax(grid, moves, start, (double[]){0, 1, sqrt(2)}, NULL, expected);
        for (int32_t j = 0; j < 12; j++) {
            keel_cell goal = test_random_tile(&random, grid);
            int32_t end = nearest_approach(grid, expected, goal);
            int32_t least_gap = gap((keel_cell){end % width, end / width}, goal);
            keel_path path = {tiles, KEEL_COUNT_OF(tiles)};
            assert_int_equal(keel_path_find(finder, grid, start, goal, &path), KEEL_OK);
            assert_int_equal(gap(path.end, goal), least_gap);
            assert_near(path.straight_steps + path.diagonal_steps * sqrt(2), expected[end], 1e-7);
            check_path(grid, moves, start, &path);

            keel_path_field_build(field, grid, &goal, 1, NULL);
            assert_int_equal(gap(follow(field, start, &steps), goal), least_gap);
            assert_int_equal(keel_path_field_arrives(field, start), least_gap == 0);
        }
    }
}

TEST(a_maze_of_half_a_million_steps_overflows_nothing)
{
    enum { WIDE = 1001, STEPS = WIDE * (WIDE / 2 + 1) + WIDE / 2 - 1 };
    keel_grid *grid = test_grid(WIDE, WIDE);
    for (int32_t y = 1; y < WIDE; y += 2) {
        keel_grid_fill(grid, (keel_region){y / 2 % 2, y, WIDE - 1, 1}, TEST_WALL);
    }
    keel_cell start = {0, 0}, goal = {WIDE - 1, WIDE - 1}, first[2];
    uint8_t *costs = test_memory((size_t)WIDE * WIDE);
    for (int32_t i = 0; i < WIDE * WIDE; i++) {
        costs[i] = 15;
    }
    keel_path_field *field = new_field(grid, (keel_path_field_desc){.has_costs = true});
    keel_path_field_build(field, grid, &goal, 1, NULL);
    assert_int_equal(keel_path_field_distance(field, start), STEPS);
    keel_path_field_build(field, grid, &goal, 1, costs);
    assert_int_equal(keel_path_field_distance(field, start), STEPS * 16);

    keel_path path = {first, KEEL_COUNT_OF(first)};
    assert_int_equal(keel_path_find(new_finder(grid, KEEL_PATH_EIGHT_WAY, false), grid, start, goal, &path), KEEL_OK);
    assert_int_equal(path.straight_steps, STEPS);
    assert_cell(first[1], 2, 0);
}

TEST(an_absent_target_keeps_its_index)
{
    keel_grid *grid = test_grid(4, 1);
    keel_path_field *field = new_field(grid, (keel_path_field_desc){.nearest_approach = true});
    keel_path_field_build(field, grid, (keel_cell[]){{INT32_MIN, INT32_MAX}, {3, 0}}, 2, NULL);
    assert_int_equal(keel_path_field_target(field, (keel_cell){0, 0}), 1);
    keel_path_field_build(field, grid, &(keel_cell){-1, 0}, 1, NULL);
    assert_int_equal(keel_path_field_target(field, (keel_cell){0, 0}), -1);
}

TEST(bad_arguments_get_a_status)
{
    keel_grid *grid = test_grid_from("#..\n"), *other = test_grid(2, 2);
    keel_path_field *field = new_field(grid, (keel_path_field_desc){0});
    keel_path_finder *finder = new_finder(grid, KEEL_PATH_FOUR_WAY, true);
    keel_cell wall = {0, 0}, floor = {1, 0};
    keel_path path = {0};
    assert_int_equal(keel_path_field_distance(field, floor), KEEL_PATH_UNREACHED);
    assert_int_equal(keel_path_field_build(field, other, &floor, 1, NULL), KEEL_INVALID);
    assert_int_equal(keel_path_field_build(field, grid, &floor, -1, NULL), KEEL_INVALID);
    assert_int_equal(keel_path_field_build(field, grid, &floor, 1, (uint8_t[3]){0}), KEEL_INVALID);
    assert_int_equal(keel_path_find(finder, other, floor, floor, &path), KEEL_INVALID);
    assert_int_equal(keel_path_find(finder, grid, floor, (keel_cell){3, 0}, &path), KEEL_RANGE);
    assert_int_equal(keel_path_find(finder, grid, wall, floor, &path), KEEL_NOT_FOUND);
    assert_int_equal(keel_path_field_size(&(keel_path_field_desc){.width = 3, .height = 1}), 0);
    assert_int_equal(keel_path_finder_size(&(keel_path_finder_desc){-3, 1, BLOCKS}), 0);
    assert_null(keel_path_field_init(field, 8, &(keel_path_field_desc){3, 1, BLOCKS}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_follower_behind_one_wall_is_four_steps_from_the_source),
        cmocka_unit_test(a_solid_target_is_approached_to_the_tile_before_it),
        cmocka_unit_test(fields_equal_a_slow_reference_on_random_maps),
        cmocka_unit_test(paths_and_nearest_approaches_equal_a_slow_reference_on_random_maps),
        cmocka_unit_test(a_maze_of_half_a_million_steps_overflows_nothing),
        cmocka_unit_test(an_absent_target_keeps_its_index),
        cmocka_unit_test(bad_arguments_get_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
