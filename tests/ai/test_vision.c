#include "keel/vision_field.h"
#include "support/grids.h"
#include "support/reference_sight.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { WALKING = TEST_WALL | TEST_TRENCH, SIDE = 150 };

static keel_sight *new_sight(const keel_grid *grid, uint8_t blocked_by, int32_t radius)
{
    keel_sight_desc desc = {keel_grid_describe(grid).width, keel_grid_describe(grid).height, blocked_by, radius};
    return keel_sight_init(test_memory(keel_sight_size(&desc)), keel_sight_size(&desc), &desc);
}

static keel_vision_field *new_field(const keel_grid *grid, uint8_t blocked_by, int32_t radius)
{
    keel_grid_desc size = keel_grid_describe(grid);
    keel_vision_field_desc desc = {size.width, size.height, blocked_by, radius, 4};
    return keel_vision_field_init(test_memory(keel_vision_field_size(&desc)), keel_vision_field_size(&desc), &desc);
}

static int32_t gap(keel_cell a, keel_cell b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void check_sight(const keel_grid *grid, keel_sight *sight, uint8_t blocked_by, keel_cell origin, int32_t radius)
{
    static bool expected[SIDE * SIDE];
    keel_grid_desc size = keel_grid_describe(grid);
    test_reference_sight(grid, blocked_by, origin, radius, expected);
    keel_sight_cast(sight, grid, origin);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        if (keel_sight_sees(sight, (keel_cell){i % size.width, i / size.width}) != expected[i]) {
            fail_msg("(%d, %d) from (%d, %d)", i % size.width, i / size.width, origin.x, origin.y);
        }
    }
}

TEST(sight_equals_an_exact_fraction_reference_on_random_maps)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < 600; i++) {
        keel_grid *grid = test_random_grid(&random, i % 5 ? 24 : SIDE);
        int32_t radius = i % 2 ? keel_random_below(&random, i % 5 ? 12 : 100) : 0;
        uint8_t blocked_by = i % 3 == 0 ? WALKING : i % 3 == 1 ? TEST_WALL : TEST_TRENCH;
        keel_sight *sight = new_sight(grid, blocked_by, radius);
        for (int32_t j = 0; j < 6; j++) {
            check_sight(grid, sight, blocked_by, test_random_tile(&random, grid), radius);
        }
    }
}

static void check_symmetry(const keel_grid *grid, int32_t radius)
{
    static bool sees[144][144];
    int32_t width = keel_grid_describe(grid).width, count = width * keel_grid_describe(grid).height;
    keel_sight *sight = new_sight(grid, WALKING, radius);
    for (int32_t a = 0; a < count; a++) {
        keel_cell from = {a % width, a / width};
        keel_sight_cast(sight, grid, from);
        for (int32_t b = 0; b < count; b++) {
            keel_cell to = {b % width, b / width};
            sees[a][b] = keel_sight_sees(sight, to);
            assert_true(b > a || keel_grid_get(grid, from) || keel_grid_get(grid, to) || sees[a][b] == sees[b][a]);
        }
    }
}

TEST(one_up_a_side_passage_and_one_along_the_corridor_see_each_other_or_neither_does)
{
    check_symmetry(test_grid_from("#.######\n#.######\n........\n########\n"), 0);
    check_symmetry(test_grid_from("######.#\n######.#\n........\n########\n"), 0);
    keel_random random = keel_random_stream(2, 0);
    for (int32_t i = 0; i < 300; i++) {
        check_symmetry(test_random_grid(&random, 12), i % 9);
    }
}

TEST(tiny_maps_stay_inside_the_stated_size)
{
    enum { GUARD = 64 };
    keel_random random = keel_random_stream(3, 0);
    for (int32_t shape = 0; shape < 64; shape++) {
        int32_t narrow = 1 + shape % 4, tall = 1 + shape / 4 % 8;
        keel_sight_desc desc = {shape < 32 ? narrow : tall, shape < 32 ? tall : narrow, TEST_WALL, 0};
        size_t size = keel_sight_size(&desc);
        uint8_t *memory = test_memory(size + GUARD), guard[GUARD];
        memcpy(guard, memory + size, GUARD);
        keel_sight *sight = keel_sight_init(memory, size, &desc);
        keel_grid *grid = test_grid(desc.width, desc.height);
        int32_t count = narrow * tall;
        for (uint32_t map = 0; map < (count < 8 ? 1u << count : 256u); map++) {
            uint32_t walls = count <= 8 ? map : keel_random_bits(&random);
            for (int32_t i = 0; i < count; i++) {
                keel_grid_set(grid, (keel_cell){i % desc.width, i / desc.width}, walls >> i & 1);
            }
            for (int32_t i = 0; i < count; i++) {
                check_sight(grid, sight, TEST_WALL, (keel_cell){i % desc.width, i / desc.width}, 0);
            }
        }
        assert_memory_equal(memory + size, guard, GUARD);
    }
}

TEST(an_unlimited_radius_is_bounded_by_the_map_and_equals_a_radius_of_100)
{
    keel_grid *grid = test_grid(60, 40);
    const int32_t radii[] = {0, 100, INT32_MAX};
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(keel_sight_size(&(keel_sight_desc){60, 40, TEST_WALL, radii[i / 2]}),
                         keel_sight_size(&(keel_sight_desc){60, 40, TEST_WALL, 60}));
        keel_sight *sight = new_sight(grid, TEST_WALL, radii[i / 2]);
        keel_sight_cast(sight, grid, (keel_cell){i % 2 * 59, 0});
        for (int32_t tile = 0; tile < 60 * 40; tile++) {
            assert_true(keel_sight_sees(sight, (keel_cell){tile % 60, tile / 60}));
        }
        assert_false(keel_sight_sees(sight, (keel_cell){-1, 0}));
    }
}

static void check_field(const keel_vision_field *field, const keel_grid *grid, const keel_cell *heroes, int32_t count,
                        int32_t radius)
{
    static bool seen[4][SIDE * SIDE];
    int32_t width = keel_grid_describe(grid).width;
    for (int32_t hero = 0; hero < count; hero++) {
        test_reference_sight(grid, WALKING, heroes[hero], radius, seen[hero]);
    }
    for (int32_t i = 0; i < width * keel_grid_describe(grid).height; i++) {
        keel_cell tile = {i % width, i / width};
        int32_t nearest = -1;
        for (int32_t hero = 0; hero < count; hero++) {
            assert_int_equal(keel_vision_field_sees(field, hero, tile), seen[hero][i]);
            if (seen[hero][i] && (nearest < 0 || gap(heroes[hero], tile) < gap(heroes[nearest], tile))) {
                nearest = hero;
            }
        }
        assert_int_equal(keel_vision_field_at(field, tile).target, nearest);
        assert_int_equal(keel_vision_field_tiles(field)[i].priority,
                         nearest < 0 ? 0 : 1 + radius * radius - gap(heroes[nearest], tile));
    }
}

TEST(a_field_equals_the_reference_as_heroes_come_go_and_move_and_the_map_changes)
{
    keel_random random = keel_random_stream(4, 0);
    for (int32_t i = 0; i < 100; i++) {
        keel_grid *grid = test_random_grid(&random, i % 20 ? 24 : 80);
        int32_t radius = 1 + keel_random_below(&random, i % 20 ? 9 : KEEL_VISION_MAX_RADIUS);
        keel_vision_field *field = new_field(grid, WALKING, radius);
        keel_cell heroes[4] = {{0}};
        for (int32_t turn = 0; turn < 24; turn++) {
            keel_cell tile = test_random_tile(&random, grid);
            if (turn % 7 == 6) {
                keel_grid_set(grid, tile, !keel_grid_get(grid, tile));
            } else {
                heroes[turn % 4] = turn % 5 == 4 ? (keel_cell){-1, -1} : tile;
            }
            int32_t count = turn % 9 == 8 ? 2 : 4;
            keel_vision_field_update(field, grid, heroes, count);
            check_field(field, grid, heroes, count, radius);
        }
    }
}

TEST(sight_is_cast_again_only_for_a_hero_who_changed_tile_or_a_map_that_changed)
{
    keel_grid *grid = test_grid(20, 20);
    keel_vision_field *field = new_field(grid, WALKING, 8);
    keel_cell heroes[5] = {{3, 3}, {5, 5}, {9, 9}};
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 3), 3);
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 3), 0);
    heroes[1].x++;
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 3), 1);
    keel_grid_set(grid, (keel_cell){7, 7}, 0);
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 3), 0);
    keel_grid_set(grid, (keel_cell){7, 7}, TEST_WALL);
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 3), 3);
    assert_int_equal(keel_vision_field_update(field, grid, heroes, 5), -1);
    assert_int_equal(keel_vision_field_update(field, test_grid(2, 2), heroes, 3), -1);
}

TEST(an_archer_finds_foes_past_a_knight_and_over_a_trench_but_not_through_a_wall)
{
    keel_grid *grid = test_grid_from("....~.#.\n");
    keel_vision_field *walking = new_field(grid, WALKING, 8), *targeting = new_field(grid, TEST_WALL, 8);
    enum { ARCHER, KNIGHT };
    const keel_cell heroes[] = {[ARCHER] = {0, 0}, [KNIGHT] = {2, 0}};
    const keel_vec2 rats[] = {{7.5f * 16, 8}, {3.5f * 16, 8}, {5.5f * 16, 8}};
    keel_positions foes = {rats, sizeof rats[0], 3};
    keel_vision_field_update(walking, grid, heroes, 2);
    keel_vision_field_update(targeting, grid, heroes, 2);
    int32_t found[3];
    assert_int_equal(keel_vision_field_at(targeting, (keel_cell){5, 0}).target, KNIGHT);
    assert_int_equal(keel_vision_field_foes(targeting, grid, ARCHER, foes, found, 3), 2);
    assert_int_equal(found[0], 1);
    assert_int_equal(found[1], 2);
    found[1] = -1;
    assert_int_equal(keel_vision_field_foes(targeting, grid, ARCHER, foes, found, 1), 2);
    assert_int_equal(found[1], -1);
    assert_int_equal(keel_vision_field_foes(walking, grid, ARCHER, foes, found, 3), 1);
    assert_int_equal(keel_vision_field_foes(walking, grid, 2, foes, found, 3), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_equals_an_exact_fraction_reference_on_random_maps),
        cmocka_unit_test(one_up_a_side_passage_and_one_along_the_corridor_see_each_other_or_neither_does),
        cmocka_unit_test(tiny_maps_stay_inside_the_stated_size),
        cmocka_unit_test(an_unlimited_radius_is_bounded_by_the_map_and_equals_a_radius_of_100),
        cmocka_unit_test(a_field_equals_the_reference_as_heroes_come_go_and_move_and_the_map_changes),
        cmocka_unit_test(sight_is_cast_again_only_for_a_hero_who_changed_tile_or_a_map_that_changed),
        cmocka_unit_test(an_archer_finds_foes_past_a_knight_and_over_a_trench_but_not_through_a_wall),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    setenv("KEEL_SIMD", "off", 1);
    return failures + cmocka_run_group_tests_name("portable", tests, NULL, NULL);
}
