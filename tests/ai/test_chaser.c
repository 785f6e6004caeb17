#include "keel/camera.h"
#include "keel/chaser.h"
#include "keel/traffic_field.h"
#include "support/grids.h"
#include "support/test.h"

#include <math.h>

enum { BLOCKS = TEST_WALL | TEST_TRENCH, MOST = 160 };

#define DT (1.0f / 60)

typedef struct world {
    keel_chase chase;
    keel_path_field *paths;
    keel_vision_field *vision;
    keel_traffic_field *traffic;
    keel_chaser_tuning kinds[2];
    keel_blocker blockers[2]; /* the first is the target */
    keel_chaser chasers[MOST];
    int32_t count;
    uint32_t tick;
    keel_arena scratch;
} world;

static void broadcast(world *w)
{
    keel_cell tile = keel_grid_tile_at(w->chase.grid, w->blockers[0].position);
    keel_path_field_build(w->paths, w->chase.grid, &tile, 1, keel_traffic_field_costs(w->traffic));
    keel_vision_field_update(w->vision, w->chase.grid, &tile, 1);
}

static world *new_world(const keel_grid *grid, keel_cell target, int32_t sight)
{
    keel_grid_desc size = keel_grid_describe(grid);
    keel_path_field_desc paths = {size.width, size.height, BLOCKS, KEEL_PATH_EIGHT_WAY, true, true};
    keel_vision_field_desc vision = {size.width, size.height, BLOCKS, sight, 1};
    keel_traffic_field_desc traffic = {size.width, size.height};
    size_t sizes[] = {keel_path_field_size(&paths), keel_vision_field_size(&vision), keel_traffic_field_size(&traffic),
                      keel_chase_scratch_size(MOST)};
    world *w = test_memory(sizeof *w);
    *w = (world){.paths = keel_path_field_init(test_memory(sizes[0]), sizes[0], &paths),
                 .vision = keel_vision_field_init(test_memory(sizes[1]), sizes[1], &vision),
                 .traffic = keel_traffic_field_init(test_memory(sizes[2]), sizes[2], &traffic),
                 .scratch = keel_arena_over(test_memory(sizes[3]), sizes[3]),
                 .kinds = {{60, 4}, {40, 6}},
                 .blockers = {{keel_grid_center(grid, target), 5}}};
    w->chase = (keel_chase){grid, BLOCKS, w->paths, w->vision, w->kinds, 2, w->blockers, 2};
    broadcast(w);
    return w;
}

static keel_chaser *add(world *w, keel_cell tile, int32_t kind)
{
    w->chasers[w->count] = (keel_chaser){.position = keel_grid_center(w->chase.grid, tile), .kind = (uint8_t)kind};
    return &w->chasers[w->count++];
}

static void run(world *w, int32_t ticks)
{
    for (; ticks > 0; ticks--) {
        assert_int_equal(keel_chase_step(&w->chase, w->chasers, w->count, w->tick++, DT, &w->scratch), KEEL_OK);
    }
}

static float gap(const world *w, const keel_chaser *chaser, keel_blocker other)
{
    return keel_vec2_distance(chaser->position, other.position) - w->kinds[chaser->kind].radius - other.radius;
}

static void check_bodies(const world *w)
{
    for (const keel_chaser *a = w->chasers; a < w->chasers + w->count; a++) {
        float radius = w->kinds[a->kind].radius;
        for (int32_t i = 0; i < 4; i++) {
            keel_vec2 corner =
                keel_vec2_add_scaled(a->position, (keel_vec2){i & 1 ? 1 : -1, i & 2 ? 1 : -1}, radius - 0.001f);
            assert_int_equal(keel_grid_get(w->chase.grid, keel_grid_tile_at(w->chase.grid, corner)), 0);
        }
        float least = fminf(gap(w, a, w->blockers[0]), w->blockers[1].radius > 0 ? gap(w, a, w->blockers[1]) : 1);
        for (const keel_chaser *b = w->chasers; b < a; b++) {
            least = keel_min(least, gap(w, b, (keel_blocker){a->position, radius}));
        }
        assert_true(least > -0.001f);
    }
}

/* Takes away those that have reached the target. */
static void reap(world *w)
{
    for (int32_t i = w->count - 1; i >= 0; i--) {
        if (gap(w, &w->chasers[i], w->blockers[0]) < 4.1f) {
            w->chasers[i] = w->chasers[--w->count];
        }
    }
}

TEST(a_chaser_follows_the_path_until_it_is_seen_and_then_walks_straight)
{
    world *w = new_world(test_grid_from(".#.......\n.#.......\n.........\n.........\n"), (keel_cell){8, 0}, 6);
    keel_chaser *rat = add(w, (keel_cell){0, 0}, 0);
    run(w, 16);
    assert_int_equal(rat->mode, KEEL_CHASER_FOLLOWING);
    assert_near(rat->position.y, 8 + 16, 0.001);
    assert_near(keel_chaser_blend(rat, w->chase.grid, 0.25f).y, 8 + 15.25, 0.07);
    while (keel_vision_field_at(w->vision, keel_grid_tile_at(w->chase.grid, rat->position)).target < 0) {
        assert_int_equal(rat->mode, KEEL_CHASER_FOLLOWING);
        run(w, 1);
    }
    keel_vec2 from = rat->position, line = keel_vec2_normalize(keel_vec2_sub(w->blockers[0].position, from));
    run(w, 200);
    assert_int_equal(rat->mode, KEEL_CHASER_HUNTING);
    assert_near(keel_vec2_cross(line, keel_vec2_sub(rat->position, from)), 0, 0.01);
    assert_near(gap(w, rat, w->blockers[0]), 0.5, 0.5);
}

TEST(a_chaser_keeps_its_decision_until_it_changes_tile)
{
    world *w = new_world(test_grid(21, 1), (keel_cell){20, 0}, 2);
    keel_chaser *rat = add(w, (keel_cell){10, 0}, 0);
    run(w, 9);
    w->blockers[0].position.x = 8;
    broadcast(w);
    run(w, 15);
    assert_near(rat->position.x, 12 * 16, 0.001);
    run(w, 1);
    assert_near(rat->position.x, 12 * 16 - 1, 0.001);
}

TEST(chasers_cut_off_by_a_trench_wait_at_its_edge_and_wake_when_it_is_bridged)
{
    keel_grid *grid = test_grid_from("....~..\n....~..\n....~..\n");
    world *w = new_world(grid, (keel_cell){6, 2}, 8);
    keel_chaser *rat = add(w, (keel_cell){0, 0}, 0);
    run(w, 120);
    assert_int_equal(rat->mode, KEEL_CHASER_IDLE);
    assert_cell(keel_grid_tile_at(grid, rat->position), 3, 2);
    keel_grid_set(grid, (keel_cell){4, 0}, 0);
    broadcast(w);
    run(w, 180);
    assert_true(gap(w, rat, w->blockers[0]) < 1.01f);
}

TEST(bodies_never_overlap_and_all_that_can_arrive_do_on_random_maps)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t map = 0; map < 60; map++) {
        keel_grid *grid = test_random_grid(&random, 14);
        keel_cell target = test_random_tile(&random, grid);
        keel_grid_set(grid, target, 0);
        world *w = new_world(grid, target, 1 + map % 8);
        w->kinds[0] = (keel_chaser_tuning){keel_random_between(&random, 60, 400), 2 + (float)(map % 5)};
        w->kinds[1] = (keel_chaser_tuning){60, 7.5f - (float)(map % 3)};
        int32_t width = keel_grid_describe(grid).width;
        for (int32_t i = 0; i < width * keel_grid_describe(grid).height && w->count < 40; i++) {
            keel_cell tile = {i % width, i / width};
            if (keel_path_field_arrives(w->paths, tile) && keel_path_field_distance(w->paths, tile) > 0) {
                add(w, tile, i % 2);
            }
        }
        for (int32_t tick = 0; tick < 6000 && w->count > 0; tick++) {
            run(w, 1);
            check_bodies(w);
            if (tick > 100) {
                reap(w);
            }
        }
        assert_int_equal(w->count, 0);
    }
}

static world *new_siege(const char *picture, keel_cell target)
{
    world *w = new_world(test_grid_from(picture), target, 2);
    for (int32_t i = 0; i < 4 * 5 * 5; i++) {
        keel_chaser *rat = add(w, (keel_cell){i / 4 % 5, i / 20}, 0);
        rat->position = keel_vec2_add(rat->position, (keel_vec2){i & 1 ? 4 : -4, i & 2 ? 4 : -4});
    }
    w->kinds[0].radius = 3.9f;
    return w;
}

TEST(no_press_of_bodies_gets_one_past_a_blocker_in_a_doorway)
{
    world *w = new_siege("......#...\n......#...\n..........\n......#...\n......#...\n", (keel_cell){9, 2});
    w->blockers[1] = (keel_blocker){keel_grid_center(w->chase.grid, (keel_cell){6, 2}), 6};
    w->kinds[0].speed = 1000;
    run(w, 600);
    check_bodies(w);
    for (int32_t i = 0; i < w->count; i++) {
        assert_true(w->chasers[i].position.x < w->blockers[1].position.x);
    }
}

TEST(a_packed_crowd_of_mixed_sizes_never_wedges_in_a_doorway)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        keel_grid *grid = test_grid(14, 13);
        keel_grid_fill(grid, (keel_region){10, 0, 2, 13}, TEST_WALL);
        keel_grid_fill(grid, (keel_region){10, 6, 2, 1}, 0);
        world *w = new_world(grid, (keel_cell){13, 6}, 2);
        w->kinds[0] = (keel_chaser_tuning){100, 3.75f};
        w->kinds[1] = (keel_chaser_tuning){50, seed % 2 ? 5 : 6.5f};
        w->tick = seed * 1000;
        for (int32_t i = 0; i < 130; i++) {
            add(w, (keel_cell){i % 10, i / 10}, i % 7 == 0);
        }
        int32_t ticks = 0;
        for (; ticks < 9000 && w->count > 0; ticks++) {
            run(w, 1);
            reap(w);
        }
        assert_int_equal(w->count, 0);
    }
}

TEST(chasers_placed_in_a_pile_spread_out)
{
    world *w = new_world(test_grid(64, 64), (keel_cell){0, 0}, 2);
    for (int32_t i = 0; i < 60; i++) {
        add(w, (keel_cell){56, 56}, i % 2);
    }
    run(w, 600);
    check_bodies(w);
}

/* How many take the far door, and how long all take to arrive. */
static int32_t storm_two_doors(float body_cost, int32_t *ticks)
{
    world *w = new_siege("..............\n......###.....\n......###.....\n......###.....\n......###.....\n"
                         "......###.....\n......###.....\n..............\n",
                         (keel_cell){13, 0});
    keel_traffic_tuning tuning = {body_cost, keel_traffic_defaults().memory};
    int32_t detours = 0;
    for (*ticks = 0; w->count > 0 && *ticks < 10000; ++*ticks) {
        for (int32_t i = 0; i < w->count; i++) {
            keel_chaser *rat = &w->chasers[i];
            float before = keel_chaser_blend(rat, w->chase.grid, 0).x;
            detours += rat->position.y > 64 ? (rat->position.x > 120) - (before > 120) : 0;
            if (*ticks % 15 == 0) {
                keel_traffic_field_add(w->traffic, keel_grid_tile_at(w->chase.grid, rat->position));
            }
        }
        if (*ticks % 15 == 0) {
            keel_traffic_field_settle(w->traffic, &tuning);
            broadcast(w);
        }
        run(w, 1);
        reap(w);
    }
    return detours;
}

TEST(traffic_splits_a_horde_over_a_longer_route_and_it_arrives_sooner)
{
    int32_t queueing, splitting;
    int32_t strays = storm_two_doors(0, &queueing); /* jostled to where the far door is the nearer */
    assert_in_range(storm_two_doors(keel_traffic_defaults().body_cost, &splitting), 2 * strays + 10, 60);
    assert_true(splitting < queueing && queueing < 10000);
}

TEST(traffic_costs_approach_the_count_saturate_and_fade_to_nothing)
{
    world *w = new_world(test_grid(2, 1), (keel_cell){0, 0}, 1);
    const uint8_t *costs = keel_traffic_field_costs(w->traffic);
    for (int32_t round = 0; round < 20; round++) {
        for (int32_t i = 0; i < 1000 && round < 10; i++) {
            keel_traffic_field_add(w->traffic, (keel_cell){i < 4 ? 0 : i < 900 ? 1 : 2, 0});
        }
        keel_traffic_field_settle(w->traffic, &(keel_traffic_tuning){.body_cost = 10, .memory = 0.5f});
        assert_true(round != 0 || costs[0] == 20);
        assert_true(round != 9 || (costs[0] == 40 && costs[1] == 255));
    }
    assert_int_equal(costs[0] + costs[1], 0);
}

TEST(a_hero_slides_along_a_wall_and_stops_at_a_chaser)
{
    world *w = new_world(test_grid(6, 1), (keel_cell){0, 0}, 1);
    keel_chaser *skeleton = add(w, (keel_cell){4, 0}, 1);
    for (int32_t i = 0; i < 200; i++) {
        w->blockers[0].position = keel_chase_slide(&w->chase, w->chasers, 1, w->blockers[0], (keel_vec2){1, -1});
        check_bodies(w);
    }
    assert_near(gap(w, skeleton, w->blockers[0]), 0.75, 0.75);
}

TEST(nonsense_leaves_chasers_where_they_were)
{
    world *w = new_world(test_grid(4, 4), (keel_cell){0, 0}, 8);
    add(w, (keel_cell){3, 3}, 0);
    add(w, (keel_cell){2, 2}, 9);
    add(w, (keel_cell){-5, 2}, 0);
    add(w, (keel_cell){1, 2}, 0)->position.x = NAN;
    w->kinds[0] = (keel_chaser_tuning){NAN, INFINITY};
    run(w, 20);
    assert_near(w->chasers[0].position.x, 56, 0);
    assert_near(w->chasers[1].position.x, 40, 0);
    assert_near(w->chasers[2].position.x, -72, 0);
    assert_near(keel_chase_slide(&w->chase, w->chasers, 4, w->blockers[0], (keel_vec2){NAN, INFINITY}).x, 8, 0);
    assert_int_equal(keel_chase_step(&w->chase, w->chasers, 4, 0, DT, &(keel_arena){0}), KEEL_FULL);
    assert_int_equal(keel_chase_step(&w->chase, w->chasers, -1, 0, DT, &w->scratch), KEEL_INVALID);
}

TEST(on_a_1_bit_canvas_an_idle_chaser_is_a_square_a_follower_a_ring_and_a_hunter_solid)
{
    world *w = new_world(test_grid(8, 8), (keel_cell){7, 7}, 4);
    keel_chaser *chaser = add(w, (keel_cell){0, 0}, 1);
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, test_memory(64), 16, 16, 4);
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(&canvas, &(keel_camera){.zoom = 1}, &view);
    for (int32_t mode = KEEL_CHASER_IDLE; mode <= KEEL_CHASER_HUNTING; mode++) {
        chaser->mode = (uint8_t)mode;
        keel_canvas_clear(&canvas, KEEL_BLACK);
        keel_chase_debug_draw(&w->chase, chaser, 1, &draw);
        int32_t core = 0, rim = 0, corners = 0; /* white pixels, by distance from the middle; the radius is 6 */
        for (int32_t y = 0; y < 16; y++) {
            for (int32_t x = 0; x < 16; x++) {
                double distance = hypot(x - 7.5, y - 7.5);
                bool white = keel_canvas_get_pixel(&canvas, x, y) == KEEL_WHITE;
                core += white && distance < 2;
                rim += white && distance > 5 && distance < 7;
                corners += white && distance > 7.5;
            }
        }
        assert_int_equal(core, mode == KEEL_CHASER_HUNTING ? 12 : 0);
        assert_true(rim > 12);
        assert_int_equal(corners > 0, mode == KEEL_CHASER_IDLE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chaser_follows_the_path_until_it_is_seen_and_then_walks_straight),
        cmocka_unit_test(a_chaser_keeps_its_decision_until_it_changes_tile),
        cmocka_unit_test(chasers_cut_off_by_a_trench_wait_at_its_edge_and_wake_when_it_is_bridged),
        cmocka_unit_test(bodies_never_overlap_and_all_that_can_arrive_do_on_random_maps),
        cmocka_unit_test(no_press_of_bodies_gets_one_past_a_blocker_in_a_doorway),
        cmocka_unit_test(a_packed_crowd_of_mixed_sizes_never_wedges_in_a_doorway),
        cmocka_unit_test(chasers_placed_in_a_pile_spread_out),
        cmocka_unit_test(traffic_splits_a_horde_over_a_longer_route_and_it_arrives_sooner),
        cmocka_unit_test(traffic_costs_approach_the_count_saturate_and_fade_to_nothing),
        cmocka_unit_test(a_hero_slides_along_a_wall_and_stops_at_a_chaser),
        cmocka_unit_test(nonsense_leaves_chasers_where_they_were),
        cmocka_unit_test(on_a_1_bit_canvas_an_idle_chaser_is_a_square_a_follower_a_ring_and_a_hunter_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
