/* Small cases with known answers. Speeds are pixels a tick, and the body is 12x14 unless it says otherwise. */
#include "keel/mover.h"
#include "support/terrain.h"

#include <math.h>

enum { WALLS = KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT };

/* A mover and its world, in coordinates that hide the mirroring. */
typedef struct test_scene {
    keel_terrain terrain;
    keel_mover mover;
    float side;
} test_scene;

static test_scene sized(int side, const keel_nav *nav, float x, float y, keel_vec2 size)
{
    return (test_scene){{.nav = nav}, keel_mover_at((keel_vec2){(float)side * x, y}, size), (float)side};
}

static test_scene placed(int side, const keel_nav *nav, float x, float y)
{
    return sized(side, nav, x, y, (keel_vec2){12, 14});
}

static void move(test_scene *scene, float x, float y, uint32_t flags)
{
    keel_mover_move(&scene->mover, &scene->terrain, (keel_vec2){scene->side * x, y}, flags);
}

static float x_of(const test_scene *scene)
{
    return scene->side * keel_mover_feet(&scene->mover).x;
}

static float y_of(const test_scene *scene)
{
    return keel_mover_feet(&scene->mover).y;
}

static bool touches(const test_scene *scene, uint32_t contact)
{
    return (scene->mover.contacts & contact) != 0;
}

#define assert_at(scene, x, y) (assert_near(x_of(scene), x, 0), assert_near(y_of(scene), y, 0))

/* Every tick must end on the ground, and a whole `speed` further on. */
static void walk(test_scene *scene, float speed, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        float x = x_of(scene);
        move(scene, speed, 0.25f, KEEL_MOVE_CLING);
        assert_near(x_of(scene), x + speed, 0);
        assert_true(touches(scene, KEEL_CONTACT_FLOOR));
        assert_false(touches(scene, WALLS | KEEL_CONTACT_CRUSHED));
    }
}

static keel_rect box(int side, float left, float top, float width, float height)
{
    float x = side < 0 ? -left - width : left;
    return (keel_rect){{x, top}, {x + width, top + height}};
}

static void shift(keel_platform *platform, int side, float x, float y)
{
    keel_platform_move(platform, keel_vec2_add(keel_platform_blend(platform, 1).min, (keel_vec2){(float)side * x, y}));
}

BOTH_WAYS(a_body_drops_into_a_shaft_of_its_own_width)
{
    const keel_nav *nav = TEST_NAV(side, "    ", "    ", "#  #", "#  #", "#  #", "####");
    test_scene scene = sized(side, nav, 32, 32, (keel_vec2){32, 32});
    for (int tick = 1; tick <= 24; tick++) {
        move(&scene, 0, 2, KEEL_MOVE_CLING);
        assert_at(&scene, 32, 32 + 2 * tick);
    }
    assert_int_equal(scene.mover.contacts, KEEL_CONTACT_FLOOR);
}

BOTH_WAYS(a_flush_ceiling_does_not_snag)
{
    test_scene scene = placed(side, TEST_NAV(side, "  ##########  ", "              "), 8, 30);
    for (int tick = 1; tick <= 100; tick++) {
        move(&scene, 2, 0, 0);
        assert_at(&scene, 8 + 2 * tick, 30);
        assert_int_equal(scene.mover.contacts, 0);
    }
}

BOTH_WAYS(a_climb_on_to_a_plateau_stays_grounded)
{
    test_scene scene = placed(side, TEST_NAV(side, "        ", "    /###", "   /####", "  /#####", "########"), 8, 64);
    walk(&scene, 4, 12);
    assert_at(&scene, 56, 40);
    assert_near(keel_mover_normal(&scene.mover).x, -side * M_SQRT1_2, 1e-6);
    assert_near(keel_mover_normal(&scene.mover).y, -M_SQRT1_2, 1e-6);
    walk(&scene, 4, 14);
    assert_at(&scene, 112, 16);
}

BOTH_WAYS(a_descent_across_rows_stays_grounded_there_and_back)
{
    const keel_nav *nav = TEST_NAV(side, "##\\     ", "###\\    ", "####\\   ", "#####\\  ", "########");
    test_scene scene = placed(side, nav, 8, 0);
    walk(&scene, 3, 36);
    assert_at(&scene, 116, 64);
    walk(&scene, -3, 36);
    assert_at(&scene, 8, 0);
    walk(&scene, 108, 1);
    assert_at(&scene, 116, 64);
}

BOTH_WAYS(a_body_stands_on_a_peak_and_crosses_it)
{
    test_scene scene = placed(side, TEST_NAV(side, "    ", "    ", " /\\ ", "####"), 32, 2);
    for (int tick = 0; tick < 20; tick++) {
        move(&scene, 0, 4, KEEL_MOVE_CLING);
    }
    assert_at(&scene, 32, 32);
    assert_near(keel_mover_normal(&scene.mover).y, -1, 0);
    walk(&scene, -1, 5);
    walk(&scene, 1, 15);
    assert_at(&scene, 42, 42);
}

BOTH_WAYS(a_gentle_ramp_rises_one_in_two)
{
    const keel_nav *nav = TEST_NAV(side, "       ab#", "     ab###", "   ab#####", " ab#######", "##########");
    test_scene scene = placed(side, nav, 16, 64);
    for (int tick = 1; tick <= 64; tick++) {
        walk(&scene, 2, 1);
        assert_at(&scene, 16 + 2 * tick, 64 - tick);
    }
}

BOTH_WAYS(one_way_tiles_lead_into_a_solid_slope)
{
    test_scene scene = placed(side, TEST_NAV(side, "    /#", "   /##", "---###"), 8, 32);
    walk(&scene, 1.5f, 52);
    assert_at(&scene, 86, 0);
}

BOTH_WAYS(a_jump_that_peaks_inside_a_one_way_tile_falls_back)
{
    test_scene scene = placed(side, TEST_NAV(side, "   ", "---", "   ", "###"), 24, 48);
    float highest = 48;
    for (int speed = -7; speed < 12; speed++) {
        move(&scene, 0, (float)speed, KEEL_MOVE_CLING);
        highest = fminf(highest, y_of(&scene));
    }
    assert_near(highest, 20, 0);
    assert_at(&scene, 24, 48);
}

BOTH_WAYS(a_rising_one_way_platform_carries_an_idle_body)
{
    keel_platform lift = keel_platform_at(box(side, 0, 200, 48, 8), true);
    test_scene scene = placed(side, TEST_NAV(side, " "), 24, 200);
    scene.terrain = (keel_terrain){scene.terrain.nav, &lift, 1};
    for (int tick = 1; tick <= 60; tick++) {
        shift(&lift, side, 0, -2);
        walk(&scene, 0, 1);
        assert_at(&scene, 24, 200 - 2 * tick);
    }
}

BOTH_WAYS(a_fast_fall_lands_on_thin_floors_and_slopes)
{
    const keel_nav *nav = TEST_NAV(side, "# / - (");
    static const float landings[][2] = {{8, 0}, {36, 12}, {72, 0}, {108, 4}};
    for (int i = 0; i < KEEL_COUNT_OF(landings); i++) {
        for (int height = 100; height < 140; height++) {
            test_scene scene = placed(side, nav, landings[i][0], (float)-height);
            for (int tick = 0; tick < 6; tick++) {
                move(&scene, 0, 40, KEEL_MOVE_CLING);
            }
            assert_at(&scene, landings[i][0], landings[i][1]);
            assert_true(touches(&scene, KEEL_CONTACT_FLOOR));
        }
    }
}

BOTH_WAYS(a_long_move_follows_its_line_and_stops_at_the_first_wall)
{
    const keel_nav *nav = TEST_NAV(side, "    #   ", "        ", "        ", "        ", "#       ");
    test_scene scene = placed(side, nav, 8, 14);
    move(&scene, 100, 100, 0);
    assert_at(&scene, 108, 114);
    scene = placed(side, nav, -5000, 14);
    move(&scene, 90000, 0, 0);
    assert_at(&scene, 58, 14);
    assert_int_equal(scene.mover.contacts, side > 0 ? KEEL_CONTACT_RIGHT : KEEL_CONTACT_LEFT);
}

BOTH_WAYS(a_ledge_holds_the_box_until_all_of_it_is_off)
{
    const char *ledges[] = {"#  ", "-  ", "/  ", "H  "};
    for (int i = 0; i < KEEL_COUNT_OF(ledges); i++) {
        test_scene scene = placed(side, TEST_NAV(side, ledges[i]), 16, 0);
        walk(&scene, 0.25f, 23);
        move(&scene, 0.25f, 1, KEEL_MOVE_CLING);
        assert_at(&scene, 22, 1);
        assert_int_equal(scene.mover.contacts, 0);
    }
}

BOTH_WAYS(a_wide_body_climbs_a_one_way_stair_on_to_the_cliff_that_it_leans_on)
{
    const keel_nav *nav = TEST_NAV(side, "     (####", "    ( ####", "   (  ####", "##########");
    test_scene scene = sized(side, nav, 8, 48, (keel_vec2){56, 20});
    walk(&scene, 2, 56);
    assert_at(&scene, 120, 0);
    walk(&scene, -2, 56);
    assert_at(&scene, 8, 48);

    scene = placed(side, nav, 70, 48);
    move(&scene, 50, 0, 0);
    assert_at(&scene, 90, 48);
    move(&scene, 0, -33, 0);
    move(&scene, 5, 0, 0);
    assert_at(&scene, 90, 15);
}

BOTH_WAYS(dropping_passes_one_way_floors_and_no_others)
{
    test_scene scene = placed(side, TEST_NAV(side, "--", "( ", "##"), 8, 0);
    walk(&scene, 0, 1);
    assert_true(touches(&scene, KEEL_CONTACT_ONE_WAY));
    move(&scene, 0, 1, KEEL_MOVE_DROP);
    move(&scene, 0, 99, 0);
    assert_at(&scene, 8, 24);
    move(&scene, 0, 99, KEEL_MOVE_DROP);
    assert_at(&scene, 8, 32);
    assert_int_equal(scene.mover.contacts, KEEL_CONTACT_FLOOR);
}

BOTH_WAYS(a_sloping_ceiling_turns_a_body_down_until_it_is_wedged)
{
    test_scene scene = placed(side, TEST_NAV(side, "#####", " 7###", "  7##", "#####"), 8, 30);
    move(&scene, 18, 0, 0);
    assert_at(&scene, 26, 40);
    assert_int_equal(scene.mover.contacts, KEEL_CONTACT_CEILING);
    move(&scene, 30, 0, 0);
    assert_at(&scene, 34, 48);
    assert_true(touches(&scene, WALLS));
}

BOTH_WAYS(the_back_and_the_tip_of_a_slope_are_walls)
{
    const keel_nav *nav = TEST_NAV(side, "  A  /", "####  ");
    test_scene scene = placed(side, nav, 8, 16);
    move(&scene, 40, 0, KEEL_MOVE_CLING);
    assert_at(&scene, 26, 16);
    scene = placed(side, nav, 71, 22);
    move(&scene, 40, 0, 0);
    assert_at(&scene, 74, 22);
}

BOTH_WAYS(a_platform_carries_its_rider_down_and_along_until_a_wall_wipes_it_off)
{
    keel_platform raft = keel_platform_at(box(side, 0, 16, 32, 8), false);
    test_scene scene = placed(side, TEST_NAV(side, "      ", "      ", "     #"), 24, 16);
    scene.terrain = (keel_terrain){scene.terrain.nav, &raft, 1};
    walk(&scene, 0, 1);
    for (int tick = 1; tick <= 30; tick++) {
        shift(&raft, side, 2, tick <= 8 ? 4 : 0);
        move(&scene, 0, 0.25f, KEEL_MOVE_CLING);
        assert_at(&scene, fmin(24 + 2 * tick, 74), fmin(16 + 4 * tick, 48));
        assert_int_equal(scene.mover.contacts, KEEL_CONTACT_FLOOR);
        assert_int_equal(scene.mover.platform, 0);
    }
}

BOTH_WAYS(a_platform_pushes_at_any_speed_and_crushes_against_a_wall)
{
    keel_platform ram = keel_platform_at(box(side, 0, 0, 4, 16), false);
    test_scene scene = placed(side, TEST_NAV(side, "       #", "########"), 24, 16);
    scene.terrain = (keel_terrain){scene.terrain.nav, &ram, 1};
    move(&scene, -50, 0, 0);
    assert_at(&scene, 10, 16);
    shift(&ram, side, 96, 0);
    move(&scene, 0, 0, 0);
    assert_at(&scene, 106, 16);
    assert_false(touches(&scene, KEEL_CONTACT_CRUSHED));
    shift(&ram, side, 0.5f, 0);
    move(&scene, 0, 0, 0);
    assert_at(&scene, 106, 16);
    assert_true(touches(&scene, KEEL_CONTACT_CRUSHED));
}

BOTH_WAYS(only_a_solid_lift_crushes_against_a_ceiling)
{
    for (int one_way = 0; one_way <= 1; one_way++) {
        keel_platform lift = keel_platform_at(box(side, 0, 32, 32, 8), one_way);
        test_scene scene = placed(side, TEST_NAV(side, "##"), 16, 32);
        scene.terrain = (keel_terrain){scene.terrain.nav, &lift, 1};
        shift(&lift, side, 0, -3);
        move(&scene, 0, 0, 0);
        assert_at(&scene, 16, 30);
        assert_int_equal(touches(&scene, KEEL_CONTACT_CRUSHED), !one_way);
    }
}

static void slide(test_scene *scene, float x, float y, float nudge, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        keel_mover_slide(&scene->mover, &scene->terrain, (keel_vec2){scene->side * x, y}, nudge);
    }
}

BOTH_WAYS(from_above_a_body_slides_along_walls_and_over_one_way_tiles)
{
    test_scene scene = placed(side, TEST_NAV(side, "  #", "--#", "  #", "  #"), 20, 14);
    slide(&scene, 1, 1, 4, 40);
    assert_at(&scene, 26, 54);
}

BOTH_WAYS(from_above_a_body_is_nudged_into_a_door_of_its_own_size)
{
    const keel_nav *nav = TEST_NAV(side, "     ", "     ", "## ##", "## ##", "##  #");
    test_scene near = sized(side, nav, 36.5f, 30, (keel_vec2){16, 16}),
               far = sized(side, nav, 35.5f, 30, (keel_vec2){16, 16});
    slide(&near, 0, 1, 4, 20);
    assert_near(x_of(&near), 40, 0);
    assert_true(y_of(&near) > 45);
    slide(&far, 0, 1, 4, 20);
    assert_at(&far, 35.5, 32);

    test_scene beside = sized(side, nav, 40, 77, (keel_vec2){16, 16});
    slide(&beside, 2, 0, 4, 20);
    assert_at(&beside, 56, 80);
}

BOTH_WAYS(from_above_a_slanted_wall_steers_a_body_aside)
{
    test_scene scene = placed(side, TEST_NAV(side, "   /", "  /#", " /##"), 56, 0);
    slide(&scene, 0, 1, 4, 30);
    assert_at(&scene, 34, 30);
}

BOTH_WAYS(a_body_in_a_wall_is_crushed_until_it_is_freed)
{
    test_scene scene = placed(side, TEST_NAV(side, "   ", "###"), 24, 19);
    assert_false(keel_mover_fits(&scene.mover, &scene.terrain));
    move(&scene, 1, 1, 0);
    assert_at(&scene, 24, 19);
    assert_true(touches(&scene, KEEL_CONTACT_CRUSHED));
    assert_false(keel_mover_unstick(&scene.mover, &scene.terrain, 2));
    assert_true(keel_mover_unstick(&scene.mover, &scene.terrain, 8));
    assert_at(&scene, 24, 16);
}

BOTH_WAYS(nonsense_has_a_defined_result)
{
    test_scene scene = sized(side, TEST_NAV(side, "#"), NAN, -1, (keel_vec2){-3, NAN});
    assert_near(keel_mover_rect(&scene.mover).min.y, -1.0625, 0);
    move(&scene, NAN, NAN, ~0u);
    assert_at(&scene, 0, -1);
    move(&scene, INFINITY, -INFINITY, 0);
    assert_at(&scene, KEEL_WORLD_LIMIT, -KEEL_WORLD_LIMIT);
}

TEST(slopes_are_as_exact_at_the_edge_of_the_world)
{
    keel_nav_desc desc = {{-6200, 6000, 2, 1}, 16, 16, {0.5f, 0}};
    keel_nav *nav = keel_nav_init(test_memory(keel_nav_size(&desc)), keel_nav_size(&desc), &desc);
    const keel_nav_tile legend[] = {test_tile('a'), test_tile('b')};
    assert_int_equal(keel_nav_fill(nav, (const uint8_t[]){0, 1}, legend, 2), KEEL_OK);
    test_scene scene = placed(1, nav, -99199.5f, 96016);
    walk(&scene, 0.125f, 200);
    assert_at(&scene, -99174.5, 96003.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_drops_into_a_shaft_of_its_own_width),
        cmocka_unit_test(a_flush_ceiling_does_not_snag),
        cmocka_unit_test(a_climb_on_to_a_plateau_stays_grounded),
        cmocka_unit_test(a_descent_across_rows_stays_grounded_there_and_back),
        cmocka_unit_test(a_body_stands_on_a_peak_and_crosses_it),
        cmocka_unit_test(a_gentle_ramp_rises_one_in_two),
        cmocka_unit_test(one_way_tiles_lead_into_a_solid_slope),
        cmocka_unit_test(a_jump_that_peaks_inside_a_one_way_tile_falls_back),
        cmocka_unit_test(a_rising_one_way_platform_carries_an_idle_body),
        cmocka_unit_test(a_fast_fall_lands_on_thin_floors_and_slopes),
        cmocka_unit_test(a_long_move_follows_its_line_and_stops_at_the_first_wall),
        cmocka_unit_test(a_ledge_holds_the_box_until_all_of_it_is_off),
        cmocka_unit_test(a_wide_body_climbs_a_one_way_stair_on_to_the_cliff_that_it_leans_on),
        cmocka_unit_test(dropping_passes_one_way_floors_and_no_others),
        cmocka_unit_test(a_sloping_ceiling_turns_a_body_down_until_it_is_wedged),
        cmocka_unit_test(the_back_and_the_tip_of_a_slope_are_walls),
        cmocka_unit_test(a_platform_carries_its_rider_down_and_along_until_a_wall_wipes_it_off),
        cmocka_unit_test(a_platform_pushes_at_any_speed_and_crushes_against_a_wall),
        cmocka_unit_test(only_a_solid_lift_crushes_against_a_ceiling),
        cmocka_unit_test(from_above_a_body_slides_along_walls_and_over_one_way_tiles),
        cmocka_unit_test(from_above_a_body_is_nudged_into_a_door_of_its_own_size),
        cmocka_unit_test(from_above_a_slanted_wall_steers_a_body_aside),
        cmocka_unit_test(a_body_in_a_wall_is_crushed_until_it_is_freed),
        cmocka_unit_test(nonsense_has_a_defined_result),
        cmocka_unit_test(slopes_are_as_exact_at_the_edge_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
