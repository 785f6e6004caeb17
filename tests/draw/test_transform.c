#include "keel/transform.h"
#include "support/kernel.h"
#include "support/test.h"

#include <math.h>

static void assert_at(keel_vec2 point, double x, double y)
{
    assert_near(point.x, x, 2e-3);
    assert_near(point.y, y, 2e-3);
}

TEST(placing_scales_then_turns_about_the_pivot)
{
    keel_transform place =
        keel_transform_place((keel_vec2){1, 2}, (keel_vec2){10, 20}, KEEL_PI / 2, (keel_vec2){3, -2});
    assert_at(keel_transform_point(place, (keel_vec2){1, 2}), 10, 20);
    assert_at(keel_transform_point(place, (keel_vec2){2, 2}), 10, 23);
    assert_at(keel_transform_point(place, (keel_vec2){1, 3}), 12, 20);
    keel_rect bounds = keel_transform_rect(place, (keel_rect){{1, 2}, {2, 3}});
    assert_at(bounds.min, 10, 20);
    assert_at(bounds.max, 12, 23);
}

TEST(then_does_the_first_transform_first)
{
    keel_transform move = keel_transform_move((keel_vec2){1, 0}), grow = keel_transform_scale((keel_vec2){5, 5});
    assert_at(keel_transform_point(keel_transform_then(move, grow), (keel_vec2){1, 1}), 10, 5);
    assert_at(keel_transform_point(keel_transform_then(grow, move), (keel_vec2){1, 1}), 6, 5);
}

TEST(a_cameras_transform_inverts_to_the_world_that_it_shows)
{
    keel_random random = keel_random_stream(1, 0);
    for (int round = 0; round < 100; round++) {
        keel_camera camera = test_random_camera(&random, 500);
        keel_transform to_world;
        assert_true(keel_transform_invert(keel_transform_from_camera(&camera), &to_world));
        double world[2];
        test_screen_to_world(&camera, 30, 70, world);
        assert_at(keel_transform_point(to_world, (keel_vec2){30, 70}), world[0], world[1]);
    }
}

TEST(a_flat_or_broken_transform_has_no_inverse)
{
    keel_transform inverse = keel_transform_move((keel_vec2){7, 8});
    assert_false(keel_transform_invert((keel_transform){{1, 2}, {2, 4}}, &inverse));
    assert_false(keel_transform_invert(keel_transform_move((keel_vec2){NAN, 0}), &inverse));
    assert_at(inverse.origin, 7, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placing_scales_then_turns_about_the_pivot),
        cmocka_unit_test(then_does_the_first_transform_first),
        cmocka_unit_test(a_cameras_transform_inverts_to_the_world_that_it_shows),
        cmocka_unit_test(a_flat_or_broken_transform_has_no_inverse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
