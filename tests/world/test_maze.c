#include "support/instructions.h"
#include "support/test.h"

#include "keel/hash.h"
#include "keel/maze.h"
#include "keel/random.h"
#include "keel/seed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LIMIT = 250, MOST_CELLS = 501 * 501, MEMORY_SIZE = 253000 };

static const keel_maze_tuning perfect = {.room_size = 2};

static keel_world_grid *empty_world(int32_t limit, keel_world_grid_form form)
{
    static _Alignas(16) uint8_t memory[MEMORY_SIZE];
    return keel_world_grid_init(memory, sizeof memory, &(keel_world_grid_desc){limit, form}, NULL);
}

static keel_world_grid *build(int32_t limit, keel_maze_desc desc)
{
    keel_world_grid *world = empty_world(limit, KEEL_WORLD_GRID_WIDE);
    assert_int_equal(keel_maze_build(world, &desc, NULL), KEEL_OK);
    return world;
}

/* Walks through doors from the origin, checking each from both sides. Returns the cells that it reached. */
static int32_t flood(const keel_world_grid *world, int32_t limit)
{
    static const struct {
        int32_t x, y, door, back;
    } ways[] = {{0, -1, KEEL_DOOR_NORTH, KEEL_DOOR_SOUTH},
                {1, 0, KEEL_DOOR_EAST, KEEL_DOOR_WEST},
                {0, 1, KEEL_DOOR_SOUTH, KEEL_DOOR_NORTH},
                {-1, 0, KEEL_DOOR_WEST, KEEL_DOOR_EAST}};
    static keel_cell queue[MOST_CELLS];
    static bool reached[MOST_CELLS];
    int32_t side = 2 * limit + 1, count = 1;
    memset(reached, 0, (size_t)side * (size_t)side);
    queue[0] = (keel_cell){0, 0};
    reached[limit * side + limit] = true;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t way = 0; way < 4; way++) {
            keel_cell next = {queue[i].x + ways[way].x, queue[i].y + ways[way].y};
            bool open = keel_world_grid_id(world, queue[i]) & ways[way].door;
            if (open != (bool)(keel_world_grid_id(world, next) & ways[way].back)) {
                fail_msg("doors disagree at %d,%d", next.x, next.y);
            }
            if (open && !reached[(next.y + limit) * side + next.x + limit]) {
                reached[(next.y + limit) * side + next.x + limit] = true;
                queue[count++] = next;
            }
        }
    }
    return count;
}

typedef struct census {
    int32_t ids[256];
    int32_t doors, open_corners;
    uint64_t hash, hash_of_doors;
} census;

static census count_cells(const keel_world_grid *world, int32_t limit)
{
    census found = {0};
    for (int32_t y = -limit; y <= limit; y++) {
        for (int32_t x = -limit; x <= limit; x++) {
            uint8_t id = keel_world_grid_id(world, (keel_cell){x, y}), doors = id & KEEL_DOOR_ALL;
            uint8_t diagonal = keel_world_grid_id(world, (keel_cell){x + 1, y + 1});
            found.ids[id]++;
            found.doors += !!(id & KEEL_DOOR_EAST) + !!(id & KEEL_DOOR_SOUTH);
            found.open_corners += (id & 6) == 6 && (diagonal & 9) == 9;
            found.hash = keel_hash(&id, 1, found.hash);
            found.hash_of_doors = keel_hash(&doors, 1, found.hash_of_doors);
        }
    }
    return found;
}

static int32_t count_shapes(const census *found, uint32_t shapes, int32_t variant)
{
    int32_t count = 0;
    for (int32_t doors = 0; doors < 16; doors++) {
        count += shapes >> doors & 1 ? found->ids[variant * 16 + doors] : 0;
    }
    return count;
}

TEST(a_thousand_seeds_are_connected_and_their_doors_agree)
{
    keel_random random = keel_random_stream(9, 0);
    for (uint32_t seed = 0; seed < 1000; seed++) {
        keel_maze_tuning tuning = {.room_size = 2 + keel_random_below(&random, 15)};
        tuning.loops = keel_clamp(keel_random_between(&random, -0.3f, 0.6f), 0, 0.5f);
        tuning.straightness = keel_clamp(keel_random_between(&random, -0.2f, 1.2f), 0, 1);
        tuning.rooms = keel_clamp(keel_random_between(&random, -0.8f, 1.1f), 0, 1);
        int32_t limit = seed % 200 == 199 ? MOST_LIMIT : (int32_t)seed % 40, side = 2 * limit + 1;
        assert_int_equal(flood(build(limit, (keel_maze_desc){.seed = seed, .tuning = &tuning}), limit), side * side);
    }
}

TEST(loops_open_exactly_their_share_of_a_perfect_mazes_walls)
{
    keel_maze_tuning tuning = perfect;
    for (int32_t eighths = 0; eighths <= 4; eighths++) {
        tuning.loops = (float)eighths / 8;
        census found = count_cells(build(20, (keel_maze_desc){.seed = 3, .tuning = &tuning}), 20);
        assert_int_equal(found.doors, 41 * 41 - 1 + 40 * 40 * eighths / 8);
    }
}

TEST(straightness_makes_more_straights)
{
    keel_maze_tuning tuning = perfect;
    int32_t before = 0;
    for (int32_t quarters = 0; quarters <= 4; quarters++) {
        tuning.straightness = (float)quarters / 4;
        census found = count_cells(build(50, (keel_maze_desc){.seed = 3, .tuning = &tuning}), 50);
        int32_t straights = count_shapes(&found, KEEL_MAZE_STRAIGHTS, 0);
        assert_true(straights > before + 500);
        before = straights;
    }
}

TEST(no_direction_is_favoured)
{
    census found = count_cells(build(MOST_LIMIT, (keel_maze_desc){.seed = 8}), MOST_LIMIT);
    for (int32_t doors = 1; doors < 15; doors++) {
        int32_t turned = (doors << 1 | doors >> 3) & 15;
        assert_near(found.ids[turned], found.ids[doors], 6 * sqrt(found.ids[doors]));
    }
}

TEST(rooms_cover_their_share_and_have_their_own_variants)
{
    keel_maze_tuning tuning = {.rooms = 0.1f, .room_size = 2};
    keel_maze_variant variants[] = {{1, 0, KEEL_MAZE_IN_CORRIDORS}, {1, 0, KEEL_MAZE_IN_ROOMS}};
    census found = count_cells(build(100, (keel_maze_desc){&tuning, variants, 2, 5}), 100);
    double covered = 201 * 201 * (1 - exp(-0.1)); /* rooms fall independently */
    assert_near(count_shapes(&found, 0xFFFF, 1), covered, covered * 0.03);
    assert_near(found.open_corners, 201 * 201 * 0.1 / 4, 300);
    assert_int_equal(count_shapes(&found, KEEL_MAZE_DEAD_ENDS | KEEL_MAZE_STRAIGHTS, 1), 0);
    assert_int_equal(count_cells(build(100, (keel_maze_desc){.tuning = &perfect}), 100).open_corners, 0);
}

TEST(variants_follow_their_weights_and_shapes_and_leave_doors_alone)
{
    keel_maze_variant variants[16] = {[1] = {.weight = 3, .shapes = KEEL_MAZE_BENDS},
                                      [15] = {.weight = 1, .shapes = KEEL_MAZE_BENDS | KEEL_MAZE_FORKS}};
    census found = count_cells(build(100, (keel_maze_desc){NULL, variants, 16, 5}), 100);
    int32_t common = count_shapes(&found, KEEL_MAZE_BENDS, 1), rare = count_shapes(&found, KEEL_MAZE_BENDS, 15);
    assert_near((double)common / rare, 3, 0.2);
    assert_int_equal(count_shapes(&found, 0xFFFF, 1), common);
    assert_int_equal(count_shapes(&found, KEEL_MAZE_BENDS | KEEL_MAZE_FORKS, 0), 0);
    int32_t unfitted = count_shapes(&found, KEEL_MAZE_DEAD_ENDS | KEEL_MAZE_STRAIGHTS | KEEL_MAZE_CROSSINGS, 0);
    assert_int_equal(common + rare + count_shapes(&found, KEEL_MAZE_FORKS, 15) + unfitted, 201 * 201);
    assert_int_equal(found.hash_of_doors, count_cells(build(100, (keel_maze_desc){.seed = 5}), 100).hash);
}

TEST(a_word_gives_the_same_world_in_either_form_whatever_was_there)
{
    keel_maze_variant variants[] = {{.weight = 1}, [7] = {.weight = 1}};
    keel_maze_desc desc = {NULL, variants, 8, keel_seed_from_text("ember")};
    uint64_t wide = count_cells(build(30, desc), 30).hash;
    assert_int_equal(wide, 0x6C6A67B0633CE5B3u); /* shared seeds depend on this never changing */

    keel_world_grid *packed = empty_world(30, KEEL_WORLD_GRID_PACKED);
    keel_maze_build(packed, &(keel_maze_desc){.seed = 1}, NULL);
    assert_int_not_equal(count_cells(packed, 30).hash, wide);
    keel_world_grid_set_spawned(packed, (keel_cell){-4, 7}, true);
    assert_int_equal(keel_maze_build(packed, &desc, NULL), KEEL_OK);
    assert_int_equal(count_cells(packed, 30).hash, wide);
    assert_false(keel_world_grid_is_spawned(packed, (keel_cell){-4, 7}));
}

TEST(numbers_out_of_range_are_refused_and_the_world_stays)
{
    keel_world_grid *world = empty_world(5, KEEL_WORLD_GRID_PACKED);
    const keel_maze_variant nine[9] = {{0}}, heavy = {.weight = 1001};
    const keel_maze_desc bad[] = {{.tuning = &(keel_maze_tuning){.loops = NAN, .room_size = 2}},
                                  {.tuning = &(keel_maze_tuning){.loops = 0.6f, .room_size = 2}},
                                  {.tuning = &(keel_maze_tuning){.rooms = INFINITY, .room_size = 2}},
                                  {.tuning = &(keel_maze_tuning){0}},
                                  {.variants = nine, .variant_count = 9},
                                  {.variant_count = 1},
                                  {.variants = &heavy, .variant_count = 1}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_maze_build(world, &bad[i], NULL), KEEL_RANGE);
    }
    assert_int_equal(count_cells(world, 5).doors, 0);
}

static void build_counted(void *world)
{
    keel_maze_build(world, &(keel_maze_desc){.seed = 1}, NULL);
}

TEST(ten_times_the_cells_cost_at_most_twelve_times_the_instructions)
{
    double few = test_instructions("78"), many = test_instructions("250"); /* 24,649 cells, and 251,001 */
    print_message("%.0f and %.0f instructions: %.2f times\n", few, many, many / few);
    assert_true(many > 5 * few && many <= 12 * few);
    assert_true(many <= 200.0 * MOST_CELLS);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        test_count(build_counted, empty_world((int32_t)strtol(argv[1], NULL, 10), KEEL_WORLD_GRID_WIDE));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_seeds_are_connected_and_their_doors_agree),
        cmocka_unit_test(loops_open_exactly_their_share_of_a_perfect_mazes_walls),
        cmocka_unit_test(straightness_makes_more_straights),
        cmocka_unit_test(no_direction_is_favoured),
        cmocka_unit_test(rooms_cover_their_share_and_have_their_own_variants),
        cmocka_unit_test(variants_follow_their_weights_and_shapes_and_leave_doors_alone),
        cmocka_unit_test(a_word_gives_the_same_world_in_either_form_whatever_was_there),
        cmocka_unit_test(numbers_out_of_range_are_refused_and_the_world_stays),
        cmocka_unit_test(ten_times_the_cells_cost_at_most_twelve_times_the_instructions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
