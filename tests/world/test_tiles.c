#include "keel/autotile.h"
#include "keel/dungeon.h"
#include "support/grids.h"
#include "support/test.h"

#include <math.h>

enum { LAYOUTS = KEEL_AUTOTILE_47_GODOT + 1, PILLAR = 8 };

static keel_autotile *new_autotile(const keel_grid *grid, keel_autotile_desc desc)
{
    desc.width = keel_grid_describe(grid).width;
    desc.height = keel_grid_describe(grid).height;
    desc.terrain = TEST_WALL;
    return keel_autotile_init(test_memory(keel_autotile_size(&desc)), keel_autotile_size(&desc), &desc, grid);
}

TEST(a_grid_is_solid_outside_and_maps_points_to_tiles)
{
    keel_grid *grid = test_grid(3, 2);
    keel_grid_fill(grid, (keel_region){2, -5, INT32_MAX, 6}, TEST_TRENCH);
    assert_int_equal(keel_grid_get(grid, (keel_cell){2, 0}), TEST_TRENCH);
    assert_int_equal(keel_grid_get(grid, (keel_cell){2, 1}), 0);
    assert_int_equal(keel_grid_get(grid, (keel_cell){3, 0}), KEEL_GRID_OUTSIDE);
    assert_cell(keel_grid_tile_at(grid, (keel_vec2){-0.5f, 16}), -1, 1);
    assert_near(keel_grid_center(grid, (keel_cell){2, 0}).x, 40, 0);
    assert_int_equal(keel_grid_size(&(keel_grid_desc){3, 2, NAN}), 0);
    assert_int_equal(keel_grid_size(&(keel_grid_desc){KEEL_GRID_MAX_SIDE + 1, 2}), 0);
}

TEST(all_256_neighborhoods_map_to_47_tiles_or_to_16)
{
    for (keel_autotile_layout layout = 0; layout < (keel_autotile_layout)LAYOUTS; layout++) {
        bool has_corners = layout >= KEEL_AUTOTILE_47_COUNTING;
        int32_t shown[6][12] = {{0}}, count = 0;
        for (int32_t around = 0; around < 256; around++) {
            int32_t expected = around & 0x55;
            for (int32_t corner = 1; corner < 8 && has_corners; corner += 2) {
                expected |= (around >> corner & around >> (corner - 1) & around >> (corner + 1) % 8 & 1) << corner;
            }
            assert_int_equal(keel_autotile_simplify(layout, (uint8_t)around), expected);
            keel_cell place = keel_autotile_place(layout, (uint8_t)around);
            count += !shown[place.y][place.x];
            assert_true(!shown[place.y][place.x] || shown[place.y][place.x] == expected + 1);
            shown[place.y][place.x] = expected + 1;
        }
        assert_int_equal(count, has_corners ? 47 : 16);
    }
}

/* These sheets are drawn as one picture, so a slip in a table breaks a seam. */
TEST(pictures_side_by_side_in_a_drawn_sheet_meet_at_their_edges)
{
    const keel_autotile_layout drawn[] = {KEEL_AUTOTILE_16_BLOCK, KEEL_AUTOTILE_47_WANG, KEEL_AUTOTILE_47_GODOT};
    for (int32_t i = 0; i < 3 * 256 * 256; i++) {
        keel_autotile_layout layout = drawn[i >> 16];
        int32_t a = i & 255, b = i >> 8 & 255;
        if (keel_autotile_simplify(layout, (uint8_t)a) != a || keel_autotile_simplify(layout, (uint8_t)b) != b) {
            continue;
        }
        keel_cell first = keel_autotile_place(layout, (uint8_t)a), second = keel_autotile_place(layout, (uint8_t)b);
        if (layout == KEEL_AUTOTILE_47_GODOT && second.x >= 8) {
            continue; /* the last of its three blocks is only a store for what is left */
        }
        bool starts_block = layout == KEEL_AUTOTILE_47_GODOT && second.x == 4;
        if (second.x == first.x + 1 && second.y == first.y && !starts_block) {
            assert_int_equal(a & 14, (b >> 6 & 2) | (b >> 4 & 4) | (b >> 2 & 8));
        } else if (second.x == first.x && second.y == first.y + 1) {
            assert_int_equal(a & 56, (b << 2 & 8) | (b << 4 & 16) | (b >> 2 & 32));
        }
    }
}

TEST(a_solid_mass_has_no_divots_and_a_notch_has_one)
{
    keel_grid *grid = test_grid_from("###.\n####\n###~\n");
    keel_autotile *walls =
        new_autotile(grid, (keel_autotile_desc){.layout = KEEL_AUTOTILE_47_GODOT, .joins = TEST_TRENCH});
    assert_int_equal(keel_autotile_at(walls, (keel_cell){0, 0}).neighborhood, 255);
    assert_int_equal(keel_autotile_at(walls, (keel_cell){1, 1}).column, 9);
    assert_int_equal(keel_autotile_at(walls, (keel_cell){2, 1}).neighborhood, 255 - KEEL_AUTOTILE_NORTH_EAST);
    assert_int_equal(keel_autotile_at(walls, (keel_cell){3, 2}).column, -1);
    walls = new_autotile(grid, (keel_autotile_desc){.ends_at_edge = true});
    assert_int_equal(keel_autotile_at(walls, (keel_cell){0, 0}).neighborhood, KEEL_AUTOTILE_EAST | KEEL_AUTOTILE_SOUTH);
}

TEST(terrain_painted_in_any_order_blends_the_same)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t round = 0; round < 200; round++) {
        keel_grid *wanted = test_random_grid(&random, 12);
        keel_grid_desc size = keel_grid_describe(wanted);
        keel_grid *painted = test_grid(size.width, size.height);
        keel_autotile_desc desc = {.layout = (keel_autotile_layout)(round % LAYOUTS), .variant_weights = {3, 1, 1}};
        keel_autotile *updated = new_autotile(painted, desc);
        int32_t order[144], count = size.width * size.height;
        for (int32_t i = 0; i < count; i++) {
            order[i] = i;
        }
        for (int32_t coat = 0; coat < 2; coat++) {
            keel_random_shuffle(&random, order, count, sizeof *order);
            for (int32_t i = 0; i < count; i++) {
                keel_cell tile = {order[i] % size.width, order[i] / size.width};
                keel_grid_set(painted, tile, coat ? keel_grid_get(wanted, tile) : (uint8_t)(i % 2));
                keel_autotile_update(updated, painted, (keel_region){tile.x, tile.y, 1, 1});
            }
        }
        desc.width = size.width;
        desc.height = size.height;
        desc.terrain = TEST_WALL;
        assert_memory_equal(updated, new_autotile(wanted, desc), keel_autotile_size(&desc));
        assert_memory_equal(painted, wanted, keel_grid_size(&size));
    }
}

TEST(variants_follow_their_weights_and_the_seed)
{
    keel_grid *grid = test_grid(100, 100);
    keel_grid_fill(grid, (keel_region){0, 0, 100, 100}, TEST_WALL);
    keel_autotile *one = new_autotile(grid, (keel_autotile_desc){.seed = 1, .variant_weights = {6, 0, 3, 1}});
    keel_autotile *other = new_autotile(grid, (keel_autotile_desc){.seed = 2, .variant_weights = {6, 0, 3, 1}});
    int32_t counts[KEEL_AUTOTILE_MAX_VARIANTS] = {0}, same = 0;
    for (int32_t i = 0; i < 10000; i++) {
        keel_cell tile = {i % 100, i / 100};
        counts[keel_autotile_at(one, tile).variant]++;
        same += keel_autotile_at(one, tile).variant == keel_autotile_at(other, tile).variant;
    }
    assert_near(counts[0], 6000, 200);
    assert_int_equal(counts[1], 0);
    assert_near(counts[3], 1000, 120);
    assert_near(same, 3600 + 900 + 100, 200);
}

/* Walls up every open tile that can be walked to. */
static void flood(keel_grid *grid, keel_cell tile)
{
    static keel_cell stack[4 * 70 * 70];
    stack[0] = tile;
    for (int32_t count = 1; count > 0;) {
        tile = stack[--count];
        if (keel_grid_get(grid, tile) == 0) {
            keel_grid_set(grid, tile, TEST_WALL);
            for (int32_t i = 0; i < 4; i++) {
                stack[count++] = (keel_cell){tile.x + (i == 0) - (i == 1), tile.y + (i == 2) - (i == 3)};
            }
        }
    }
}

TEST(dungeons_of_every_size_and_tuning_are_connected_and_walled_in)
{
    keel_random random = keel_random_stream(2, 0);
    int32_t totals[256] = {0};
    for (uint32_t seed = 0; seed < 1500; seed++) {
        int32_t width = 5 + keel_random_below(&random, 60), height = 5 + (int32_t)seed % 60;
        keel_dungeon_tuning tuning = {.plot = keel_random_below(&random, 30)};
        float *chances[] = {&tuning.fill, &tuning.loops, &tuning.wide, &tuning.pillars, &tuning.trenches};
        for (int32_t i = 0; i < KEEL_COUNT_OF(chances); i++) {
            *chances[i] = seed == 7 ? NAN : keel_random_between(&random, -0.3f, 1.3f);
        }
        keel_grid *grid = test_grid(width, height);
        keel_region rooms[100];
        keel_dungeon dungeon = {TEST_WALL, PILLAR, TEST_TRENCH, rooms, KEEL_COUNT_OF(rooms)};
        assert_int_equal(keel_dungeon_generate(&dungeon, grid, &tuning, seed), KEEL_OK);
        for (int32_t i = 0; i < dungeon.room_count; i++) {
            assert_int_equal(keel_grid_get(grid, keel_dungeon_room_center(rooms[i])), 0);
        }
        for (int32_t i = 0; i < width * height; i++) {
            keel_cell tile = {i % width, i / width};
            bool is_edge = tile.x == 0 || tile.y == 0 || tile.x == width - 1 || tile.y == height - 1;
            assert_true(!is_edge || keel_grid_get(grid, tile) == TEST_WALL);
            totals[keel_grid_get(grid, tile)]++;
        }
        flood(grid, keel_dungeon_room_center(rooms[0]));
        for (int32_t i = 0; i < width * height; i++) {
            assert_int_not_equal(keel_grid_get(grid, (keel_cell){i % width, i / width}), 0);
        }
    }
    assert_true(totals[PILLAR] > 0 && totals[TEST_TRENCH] > 0);
}

TEST(a_dungeon_depends_on_its_seed_alone)
{
    keel_grid *grid = test_grid(48, 36);
    keel_dungeon_tuning tuning = keel_dungeon_defaults();
    keel_dungeon dungeon = {TEST_WALL, TEST_WALL, TEST_TRENCH};
    uint64_t prints[3];
    for (uint32_t i = 0; i < 3; i++) {
        keel_dungeon_generate(&dungeon, grid, &tuning, i % 2);
        prints[i] = keel_grid_fingerprint(grid);
    }
    assert_true(prints[0] == prints[2] && prints[0] != prints[1]);
    assert_int_equal(dungeon.room_count, 4 * 3);
    assert_int_equal(keel_dungeon_generate(&dungeon, test_grid(4, 9), &tuning, 0), KEEL_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_solid_outside_and_maps_points_to_tiles),
        cmocka_unit_test(all_256_neighborhoods_map_to_47_tiles_or_to_16),
        cmocka_unit_test(pictures_side_by_side_in_a_drawn_sheet_meet_at_their_edges),
        cmocka_unit_test(a_solid_mass_has_no_divots_and_a_notch_has_one),
        cmocka_unit_test(terrain_painted_in_any_order_blends_the_same),
        cmocka_unit_test(variants_follow_their_weights_and_the_seed),
        cmocka_unit_test(dungeons_of_every_size_and_tuning_are_connected_and_walled_in),
        cmocka_unit_test(a_dungeon_depends_on_its_seed_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
