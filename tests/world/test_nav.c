#include "keel/random.h"
#include "support/terrain.h"

#include <math.h>

enum { TOP = KEEL_SIDE_TOP, BOTTOM = KEEL_SIDE_BOTTOM, LEFT = KEEL_SIDE_LEFT, RIGHT = KEEL_SIDE_RIGHT };
enum { SIDE = 12, CELLS = SIDE * SIDE };

static const char symbols[] = "        ##/\\abBApQ_-()H7F";
static const keel_nav_desc square = {{-4, 3, SIDE, SIDE}, 16, 8};

static keel_nav *random_nav(keel_random *random, uint8_t cells[CELLS])
{
    keel_nav_tile legend[sizeof symbols - 1];
    for (int32_t i = 0; i < KEEL_COUNT_OF(legend); i++) {
        legend[i] = test_tile(symbols[i]);
    }
    for (int32_t i = 0; random && i < CELLS; i++) {
        cells[i] = (uint8_t)keel_random_below(random, keel_random_chance(random, 0.3f) ? KEEL_COUNT_OF(legend) : 1);
    }
    keel_nav *nav = keel_nav_init(test_memory(keel_nav_size(&square)), keel_nav_size(&square), &square);
    assert_int_equal(keel_nav_fill(nav, cells, legend, KEEL_COUNT_OF(legend)), KEEL_OK);
    return nav;
}

TEST(only_bare_sides_block)
{
    const keel_nav *nav = TEST_NAV(1, " /##a H", "#### -H");
    static const uint32_t sides[2][7] = {{0, TOP, TOP, TOP | RIGHT, TOP | BOTTOM | RIGHT, 0, TOP},
                                         {TOP | BOTTOM | LEFT, BOTTOM, BOTTOM, BOTTOM | RIGHT, 0, TOP, 0}};
    for (int32_t i = 0; i < 14; i++) {
        assert_int_equal(keel_nav_sides(nav, (keel_cell){i % 7, i / 7}), sides[i / 7][i % 7]);
    }
}

TEST(changing_tiles_one_by_one_gives_the_same_bytes_as_filling_afresh)
{
    keel_random random = keel_random_stream(1, 0);
    uint8_t cells[CELLS];
    keel_nav *nav = random_nav(&random, cells);
    for (int32_t change = 0; change < 2000; change++) {
        int32_t i = keel_random_below(&random, CELLS);
        cells[i] = (uint8_t)keel_random_below(&random, sizeof symbols - 1);
        keel_cell cell = {square.bounds.x + i % SIDE, square.bounds.y + i / SIDE};
        keel_nav_tile tile = test_tile(symbols[cells[i]]);
        assert_int_equal(keel_nav_set(nav, cell, tile), KEEL_OK);
        assert_memory_equal(nav, random_nav(NULL, cells), keel_nav_size(&square));
        assert_int_equal(keel_nav_get(nav, cell).kind, tile.kind);
        assert_near(keel_nav_get(nav, cell).left, tile.left, 0);
        assert_near(keel_nav_get(nav, cell).right, tile.right, 0);
    }
}

TEST(nonsense_is_refused)
{
    assert_int_equal(keel_nav_size(&(keel_nav_desc){{0, 0, 0, 1}, 16, 16}), 0);
    assert_int_equal(keel_nav_size(&(keel_nav_desc){{0, 0, 1, 1}, 256, 16}), 0);
    assert_int_equal(keel_nav_size(&(keel_nav_desc){{0, 0, 6251, 1}, 16, 16}), 0);
    assert_int_equal(keel_nav_size(&(keel_nav_desc){{0, 0, 1, 1}, 16, 16, {NAN, 0}}), 0);
    keel_nav *nav = TEST_NAV(1, "#");
    assert_int_equal(keel_nav_set(nav, (keel_cell){INT32_MIN, 0}, test_tile('#')), KEEL_RANGE);
    assert_int_equal(keel_nav_set(nav, (keel_cell){0, 0}, (keel_nav_tile){KEEL_NAV_FLOOR, NAN, 1}), KEEL_RANGE);
    assert_int_equal(keel_nav_fill(nav, (const uint8_t[]){1}, &(keel_nav_tile){0}, 1), KEEL_RANGE);
    assert_int_equal(keel_nav_get(nav, (keel_cell){0, 0}).kind, KEEL_NAV_SOLID);
    assert_false(keel_nav_ray(nav, (keel_vec2){NAN, 0}, (keel_vec2){8, 8}, false, NULL));
}

BOTH_WAYS(a_ray_stops_at_walls_slopes_and_one_way_floors_from_above)
{
    const keel_nav *nav = TEST_NAV(side, "-a #");
    float x = (float)side;
    keel_nav_hit hit;
    assert_true(keel_nav_ray(nav, (keel_vec2){-16 * x, 4}, (keel_vec2){112 * x, 4}, true, &hit));
    assert_near(hit.fraction, 0.5, 0);
    assert_near(hit.normal.x, -side, 0);
    assert_int_equal(hit.cell.x, side > 0 ? 3 : -4);
    assert_true(keel_nav_ray(nav, (keel_vec2){0, 12}, (keel_vec2){100 * x, 12}, false, &hit));
    assert_near(hit.point.x, 24 * side, 1e-4);
    assert_near(hit.normal.x, -side / sqrt(5), 1e-6);
    assert_near(hit.normal.y, -2 / sqrt(5), 1e-6);
    keel_vec2 above = {8 * x, -10}, below = {8 * x, 10};
    assert_true(keel_nav_ray(nav, above, below, true, NULL));
    assert_false(keel_nav_ray(nav, above, below, false, NULL));
    assert_false(keel_nav_ray(nav, below, above, true, NULL));
}

/* Whether a point is at least `margin` inside something solid. */
static bool is_solid(const uint8_t *cells, double x, double y, double margin)
{
    double across = x / square.tile_width - square.bounds.x, down = y / square.tile_height - square.bounds.y;
    if (across < 0 || across >= SIDE || down < 0 || down >= SIDE) {
        return false;
    }
    keel_nav_tile tile = test_tile(symbols[cells[(int)down * SIDE + (int)across]]);
    double u = across - floor(across), v = down - floor(down), thickness = tile.left + (tile.right - tile.left) * u;
    double depth = tile.kind == KEEL_NAV_CEILING ? thickness - v : v - 1 + thickness;
    return tile.kind >= KEEL_NAV_SOLID && tile.kind <= KEEL_NAV_CEILING &&
           fmin(fmin(depth, fmin(u, 1 - u)), fmin(v, 1 - v)) >= margin;
}

TEST(a_ray_is_clear_up_to_its_hit_and_solid_there)
{
    keel_random random = keel_random_stream(2, 0);
    int32_t hits = 0;
    for (int32_t map = 0; map < 40; map++) {
        uint8_t cells[CELLS];
        const keel_nav *nav = random_nav(&random, cells);
        for (int32_t ray = 0; ray < 60; ray++) {
            keel_vec2 ends[2];
            for (int32_t i = 0; i < 2; i++) {
                ends[i].x = keel_random_between(&random, -100, 160);
                ends[i].y = keel_random_between(&random, 0, 140);
            }
            keel_nav_hit hit = {.fraction = 1};
            if (keel_nav_ray(nav, ends[0], ends[1], false, &hit)) {
                hits++;
                keel_vec2 inside = keel_vec2_add_scaled(hit.point, hit.normal, -1e-3f);
                keel_rect tile = keel_nav_cell_rect(nav, hit.cell);
                inside = (keel_vec2){keel_clamp(inside.x, tile.min.x + 1e-4f, tile.max.x - 1e-4f),
                                     keel_clamp(inside.y, tile.min.y + 1e-4f, tile.max.y - 1e-4f)};
                assert_near(keel_vec2_distance(inside, hit.point), 0, 2e-3);
                assert_true(is_solid(cells, inside.x, inside.y, 0));
            }
            for (int32_t i = 0; i < 300 && hit.fraction > 0; i++) {
                keel_vec2 point = keel_vec2_lerp(ends[0], ends[1], hit.fraction * (float)i / 300);
                assert_false(is_solid(cells, point.x, point.y, 1e-4));
            }
        }
    }
    assert_in_range(hits, 600, 2000);
}

static bool sees(const keel_nav *nav, keel_vec2 from, keel_vec2 to)
{
    return !keel_nav_ray(nav, from, to, true, NULL);
}

BOTH_WAYS(a_ray_grazes_one_corner_but_does_not_slip_between_two)
{
    keel_vec2 high = {8 * (float)side, 8}, low = {24 * (float)side, 24};
    const keel_nav *open[] = {TEST_NAV(side, " #", "  "), TEST_NAV(side, "  ", "# ")};
    const keel_nav *shut[] = {TEST_NAV(side, " #", "# "), TEST_NAV(side, " /", "# "), TEST_NAV(side, " F", "F ")};
    for (int32_t i = 0; i < KEEL_COUNT_OF(open); i++) {
        assert_true(sees(open[i], high, low) && sees(open[i], low, high));
    }
    for (int32_t i = 0; i < KEEL_COUNT_OF(shut); i++) {
        assert_false(sees(shut[i], high, low) || sees(shut[i], low, high));
    }
    assert_false(sees(TEST_NAV(side, " (", "( "), high, low));
    assert_true(sees(TEST_NAV(side, " (", "( "), low, high));

    keel_nav_hit hit;
    assert_true(keel_nav_ray(TEST_NAV(side, " #", " #"), high, low, false, &hit));
    assert_near(hit.normal.x, -side, 0);
    assert_true(keel_nav_ray(TEST_NAV(side, "  ", "##"), high, low, false, &hit));
    assert_near(hit.normal.y, -1, 0);
}

TEST(two_open_cells_see_each_other_or_neither_does)
{
    keel_random random = keel_random_stream(3, 0);
    for (int32_t map = 0; map < 20; map++) {
        uint8_t cells[CELLS];
        keel_vec2 middles[CELLS];
        const keel_nav *nav = random_nav(&random, cells);
        for (int32_t i = 0; i < CELLS; i++) {
            keel_rect cell =
                keel_nav_cell_rect(nav, (keel_cell){square.bounds.x + i % SIDE, square.bounds.y + i / SIDE});
            middles[i] = keel_vec2_lerp(cell.min, cell.max, 0.5f);
            for (int32_t j = 0; j < i; j++) {
                if (symbols[cells[i]] == ' ' && symbols[cells[j]] == ' ') {
                    assert_int_equal(keel_nav_ray(nav, middles[i], middles[j], false, NULL),
                                     keel_nav_ray(nav, middles[j], middles[i], false, NULL));
                }
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_bare_sides_block),
        cmocka_unit_test(changing_tiles_one_by_one_gives_the_same_bytes_as_filling_afresh),
        cmocka_unit_test(nonsense_is_refused),
        cmocka_unit_test(a_ray_stops_at_walls_slopes_and_one_way_floors_from_above),
        cmocka_unit_test(a_ray_is_clear_up_to_its_hit_and_solid_there),
        cmocka_unit_test(a_ray_grazes_one_corner_but_does_not_slip_between_two),
        cmocka_unit_test(two_open_cells_see_each_other_or_neither_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
