#include "keel/body.h"
#include "keel/random.h"
#include "support/test.h"

#include <math.h>

static keel_pose at(float x, float y, float angle)
{
    return (keel_pose){{x, y}, angle};
}

/* Corners on an ellipse are always convex. */
static keel_shape any_shape(keel_random *random)
{
    float wide = keel_random_between(random, 4, 30), tall = keel_random_between(random, 4, 30);
    int32_t count = 2 + keel_random_below(random, 7);
    keel_vec2 points[KEEL_SHAPE_MAX_POINTS];
    for (int32_t i = 0; i < count; i++) {
        float angle = KEEL_TAU * ((float)i + keel_random_between(random, 0, 0.8f)) / (float)count;
        points[i] = (keel_vec2){wide * cosf(angle), -tall * sinf(angle)};
    }
    keel_shape shape = keel_shape_circle(wide);
    assert_true(count == 2 || keel_shape_polygon(&shape, points, count, NULL) == KEEL_OK);
    return shape;
}

static keel_pose any_pose(keel_random *random)
{
    float x = keel_random_between(random, -25, 25), y = keel_random_between(random, -25, 25);
    return at(x, y, keel_random_between(random, -3, 3));
}

/* How far the shape reaches along an angle. */
static double reach(const keel_shape *shape, keel_pose pose, double angle)
{
    double most = shape->count ? -INFINITY : shape->radius, x = cos(angle - pose.angle), y = sin(angle - pose.angle);
    for (int32_t i = 0; i < shape->count; i++) {
        most = fmax(most, shape->points[i].x * x + shape->points[i].y * y);
    }
    return most + pose.position.x * cos(angle) + pose.position.y * sin(angle);
}

static bool is_near(const keel_shape *shape, keel_pose pose, keel_vec2 point, float distance)
{
    keel_shape dot = keel_shape_circle(distance + 0.01f);
    return keel_shape_collide(shape, pose, &dot, (keel_pose){point, 0}, &(keel_contact){0});
}

TEST(depth_and_normal_match_a_search_of_every_direction)
{
    keel_random random = keel_random_stream(1, 1);
    int overlaps = 0;
    for (int trial = 0; trial < 600; trial++) {
        keel_shape a = any_shape(&random), b = any_shape(&random);
        keel_pose a_pose = any_pose(&random), b_pose = any_pose(&random);
        double least = INFINITY;
        for (int i = 0; i < 2000; i++) {
            least = fmin(least,
                         reach(&a, a_pose, i / 2000.0 * KEEL_TAU) + reach(&b, b_pose, i / 2000.0 * KEEL_TAU + KEEL_PI));
        }
        keel_contact contact = {0};
        overlaps += keel_shape_collide(&a, a_pose, &b, b_pose, &contact);
        assert_near(contact.depth, fmax(least, 0), 0.1);
        if (contact.depth > 0) {
            double angle = atan2f(contact.normal.y, contact.normal.x);
            assert_near(keel_vec2_length(contact.normal), 1, 1e-5);
            assert_near(reach(&a, a_pose, angle) + reach(&b, b_pose, angle + KEEL_PI), contact.depth, 1e-3);
            assert_true(is_near(&a, a_pose, contact.point, contact.depth / 2));
            assert_true(is_near(&b, b_pose, contact.point, contact.depth / 2));
        }
    }
    assert_in_range(overlaps, 200, 500);
}

TEST(a_corner_touches_at_itself_and_an_edge_in_the_middle_of_what_it_shares)
{
    keel_shape floor = keel_shape_box((keel_vec2){100, 20}), crate = keel_shape_box((keel_vec2){20, 20});
    keel_contact contact;
    assert_true(keel_shape_collide(&floor, at(0, 10, 0), &crate, at(7, -13, KEEL_PI / 4), &contact));
    assert_near(contact.depth, sqrt(200) - 13, 1e-4);
    assert_near(contact.normal.y, -1, 1e-6);
    assert_near(contact.point.x, 7, 1e-4);
    assert_true(keel_shape_collide(&crate, at(90048, -9, 0), &floor, at(90000, 10, 0), &contact));
    assert_near(contact.point.x, 90044, 0.01);
    assert_near(contact.point.y, 0.5, 1e-4);
    assert_false(keel_shape_collide(&floor, at(0, 10, 0), &crate, at(0, -10, 0), &contact));
}

TEST(area_centre_inertia_and_bounds_match_the_textbook)
{
    keel_shape box = keel_shape_box((keel_vec2){6, 4}), triangle;
    assert_near(box.area, 24, 1e-5);
    assert_near(box.inertia, (36 + 16) / 12.0, 1e-5);
    assert_near(keel_shape_bounds(&box, at(10, 0, KEEL_PI / 2)).max.x, 12, 1e-5);
    assert_int_equal(keel_shape_polygon(&triangle, (keel_vec2[]){{0, 0}, {0, 4}, {3, 0}}, 3, NULL), KEEL_OK);
    assert_near(triangle.center.y, 4 / 3.0, 1e-5);
    assert_near(triangle.inertia, (9 + 16 + 25) / 36.0, 1e-5);
}

TEST(the_two_sides_of_a_cut_make_the_whole_and_balance)
{
    keel_shape disc = keel_shape_circle(3);
    keel_shape_slice half = keel_shape_cut(&disc, at(5, 5, 1), (keel_vec2){0, 5}, (keel_vec2){0, 1});
    assert_near(half.area, 4.5 * KEEL_PI, 1e-4);
    assert_near(half.center.y, 4 / KEEL_PI, 1e-5);
    keel_random random = keel_random_stream(2, 1);
    for (int trial = 0; trial < 1000; trial++) {
        keel_shape shape = any_shape(&random);
        keel_pose pose = any_pose(&random), line = any_pose(&random);
        keel_vec2 normal = keel_vec2_from_angle(line.angle);
        keel_shape_slice a = keel_shape_cut(&shape, pose, line.position, normal);
        keel_shape_slice b = keel_shape_cut(&shape, pose, line.position, keel_vec2_scale(normal, -1));
        assert_near(a.area + b.area, shape.area, 0.01);
        assert_near(a.area * a.center.x + b.area * b.center.x, 0, 0.1);
        assert_true(keel_vec2_dot(a.center, normal) >= -1e-3f);
    }
}

TEST(a_polygon_that_is_not_convex_is_refused_and_touches_nothing)
{
    static const keel_vec2 bad[][5] = {
        {{0, 0}, {4, 0}, {2, 1}, {4, 4}, {0, 4}},   {{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}},
        {{0, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}},   {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}},
        {{0, 0}, {4, 0}, {NAN, 2}, {4, 4}, {0, 4}}, {{0, 0}, {4, 0}, {INFINITY, 2}, {4, 4}, {0, 4}}};
    keel_shape shape, disc = keel_shape_circle(9);
    keel_error error;
    for (int32_t i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_shape_polygon(&shape, bad[i], 5, &error), KEEL_INVALID);
        assert_false(is_near(&shape, at(0, 0, 0), (keel_vec2){1, 1}, 5));
    }
    assert_int_equal(keel_shape_polygon(&shape, bad[0], 9, &error), KEEL_INVALID);
    assert_contains(error.message, "from 3 to 8");
    assert_true(keel_shape_circle(NAN).area == 0 && keel_shape_box((keel_vec2){-1, -1}).area == 0);
    assert_false(is_near(&disc, at(NAN, 0, 0), (keel_vec2){0, 0}, 5));
}

typedef struct totals {
    double x, y, turning, energy;
} totals;

/* Momentum, angular momentum about the origin, and energy, with each body where it was before they were parted. */
static totals add_up(const keel_body bodies[2])
{
    totals sum = {0};
    for (const keel_body *body = bodies; body < bodies + 2; body++) {
        keel_vec2 velocity = body->motion.velocity, momentum = keel_vec2_scale(velocity, 1 / body->inverse_mass);
        double turning = body->motion.spin / body->inverse_inertia;
        sum = (totals){sum.x + momentum.x, sum.y + momentum.y,
                       sum.turning + turning + keel_vec2_cross(body->previous.position, momentum),
                       sum.energy + (keel_vec2_dot(momentum, velocity) + turning * body->motion.spin) / 2};
    }
    return sum;
}

TEST(a_bounce_keeps_momentum_and_spin_and_never_makes_energy)
{
    keel_random random = keel_random_stream(3, 1);
    for (int trial = 0; trial < 3000; trial++) {
        keel_shape shapes[2];
        keel_body bodies[2];
        for (int i = 0; i < 2; i++) {
            shapes[i] = any_shape(&random);
            bodies[i] = keel_body_at(any_pose(&random), &shapes[i], (float)(1 + 4 * i));
            keel_pose speeds = any_pose(&random);
            bodies[i].motion.velocity = speeds.position;
            bodies[i].motion.spin = speeds.angle;
        }
        keel_contact contact;
        keel_material material = trial % 2 ? (keel_material){1, 0} : (keel_material){0.4f, 0.8f};
        if (keel_shape_collide(&shapes[0], bodies[0].previous, &shapes[1], bodies[1].previous, &contact)) {
            totals before = add_up(bodies);
            keel_body_bounce(&bodies[0], &bodies[1], &contact, &material);
            totals after = add_up(bodies);
            assert_near(hypot(after.x - before.x, after.y - before.y), 0, 1e-3);
            assert_near(after.turning, before.turning, 0.05);
            assert_true(after.energy <= before.energy * 1.0001);
            assert_true(material.bounce < 1 || after.energy >= before.energy * 0.9999);
            assert_false(keel_shape_collide(&shapes[0], keel_body_pose(&bodies[0]), &shapes[1],
                                            keel_body_pose(&bodies[1]), &contact) &&
                         contact.depth > 1e-3f);
        }
    }
}

TEST(a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed)
{
    keel_shape ground = keel_shape_box((keel_vec2){4000, 20}), disc = keel_shape_circle(10);
    keel_body floor = keel_body_at(at(0, 10, 0), &ground, 0), wheel = keel_body_at(at(0, -10, 0), &disc, 2);
    wheel.motion.velocity.x = 90;
    for (int tick = 0; tick < 600; tick++) {
        keel_contact contact;
        keel_body_step(&wheel, (keel_vec2){0, 800}, 1.0f / 240);
        if (keel_shape_collide(&ground, keel_body_pose(&floor), &disc, keel_body_pose(&wheel), &contact)) {
            keel_body_bounce(&floor, &wheel, &contact, &(keel_material){.friction = 0.3f});
        }
    }
    assert_near(wheel.motion.velocity.x, 60, 0.2);
    assert_near(wheel.motion.spin, 6, 0.02);
    assert_true(floor.motion.position.y == 10 && floor.motion.spin == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_and_normal_match_a_search_of_every_direction),
        cmocka_unit_test(a_corner_touches_at_itself_and_an_edge_in_the_middle_of_what_it_shares),
        cmocka_unit_test(area_centre_inertia_and_bounds_match_the_textbook),
        cmocka_unit_test(the_two_sides_of_a_cut_make_the_whole_and_balance),
        cmocka_unit_test(a_polygon_that_is_not_convex_is_refused_and_touches_nothing),
        cmocka_unit_test(a_bounce_keeps_momentum_and_spin_and_never_makes_energy),
        cmocka_unit_test(a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
