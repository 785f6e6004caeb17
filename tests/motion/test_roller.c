#include "support/test.h"

#include "keel/hash.h"
#include "keel/random.h"
#include "keel/roller.h"

#include <math.h>

#define DT (1.0f / 60)

static bool is_floor_line(const void *user, keel_cell tile)
{
    (void)user;
    return tile.y == 1;
}

/* A closed box, one tile thick, round a scatter of blocks. */
static bool is_box(const void *seed, keel_cell tile)
{
    int32_t ring = keel_max_int(tile.x < 0 ? -tile.x : tile.x, tile.y < 0 ? -tile.y : tile.y);
    return ring == 8 || (ring > 1 && ring < 8 && keel_hash_cell(*(const uint32_t *)seed, tile.x, tile.y) % 4 == 0);
}

static bool is_slit(const void *user, keel_cell tile)
{
    (void)user;
    return tile.y == 4 && tile.x != 0;
}

static const keel_walls line = {.is_solid = is_floor_line, .tile_size = 16};

static keel_roller_controls stick(float x, float y)
{
    return (keel_roller_controls){.steer = {x, y}};
}

static double gap_to_walls(const keel_walls *walls, keel_vec2 point)
{
    double least = 1000;
    for (int32_t y = -8; y <= 8; y++) {
        for (int32_t x = -8; x <= 8; x++) {
            double across = fabs((double)point.x - x * 16 - 8) - 8, down = fabs((double)point.y - y * 16 - 8) - 8;
            if (across < 20 && down < 20 && walls->is_solid(walls->user, (keel_cell){x, y})) {
                least = fmin(least, hypot(fmax(across, 0), fmax(down, 0)));
            }
        }
    }
    return least;
}

TEST(it_gains_speed_at_its_acceleration_and_coasts_by_its_friction)
{
    keel_roller_tuning tuning = keel_roller_defaults();
    keel_roller ball = keel_roller_at((keel_vec2){0, 0});
    for (int32_t tick = 1; tick <= 60; tick++) {
        keel_roller_step(&ball, &tuning, stick(-3, 0), NULL, DT);
        assert_near(ball.velocity.x, -fmin(520.0 * tick / 60, 210), 0.01);
    }
    for (int32_t tick = 0; tick < 60; tick++) {
        keel_roller_step(&ball, &tuning, stick(0, 0), NULL, DT);
    }
    assert_near(ball.velocity.x, -210 * exp(-1.6), 0.01);
    keel_vec2 before = ball.velocity;
    keel_roller_step(&ball, &tuning, (keel_roller_controls){{0, 1}, 1}, NULL, DT);
    assert_near(keel_vec2_distance(ball.velocity, before), 0, 1e-4);
}

TEST(a_bounce_returns_its_share_and_keeps_speed_along_the_wall)
{
    keel_roller_tuning tuning = keel_roller_defaults();
    keel_roller ball = {.position = {3, 9}, .velocity = {70, 200}};
    keel_roller_bump bump = keel_roller_step(&ball, &tuning, (keel_roller_controls){.slickness = 1}, &line, DT);
    assert_near(ball.velocity.x, 70, 0);
    assert_near(ball.velocity.y, -100, 1e-3);
    assert_near(bump.speed, 200, 1e-3);
    assert_near(bump.point.y, 16, 0);
    assert_near(bump.normal.y, -1, 0);
}

TEST(pressed_against_a_wall_it_feels_no_seam)
{
    keel_roller_tuning tuning = keel_roller_defaults();
    tuning.grip = 0;
    for (int32_t i = 0; i < 200; i++) {
        float speed = (float)(i - 100) * 13.7f, start = i % 2 ? 90000.0f : 0;
        keel_roller ball = {.position = {start, 10}};
        for (int32_t tick = 0; tick < 120; tick++) {
            ball.velocity = (keel_vec2){speed, 40};
            keel_roller_step(&ball, &tuning, (keel_roller_controls){.slickness = 1}, &line, DT);
            assert_near(ball.velocity.x, speed, 0);
            assert_near(ball.position.y, 10, 1e-4);
        }
    }
}

TEST(at_any_speed_it_stays_out_of_walls_and_inside_a_thin_box)
{
    keel_random random = keel_random_stream(2, 0);
    for (uint32_t seed = 0; seed < 150; seed++) {
        keel_walls walls = {&seed, is_box, 16};
        keel_roller_tuning tuning = keel_roller_defaults();
        tuning.radius = keel_random_between(&random, 1, 15);
        tuning.bounce = keel_random_unit(&random);
        keel_roller ball = keel_roller_at((keel_vec2){8, 8});
        keel_vec2 way = {0, 0};
        for (int32_t tick = 0; tick < 300; tick++) {
            if (tick % 20 == 0) {
                way = keel_vec2_from_angle(keel_random_between(&random, 0, KEEL_TAU));
                ball.velocity = keel_vec2_scale(way, keel_exp(keel_random_between(&random, 3, 13)));
            }
            keel_roller_step(&ball, &tuning, stick(way.x, way.y), &walls, DT);
            assert_true(gap_to_walls(&walls, ball.position) >= (double)tuning.radius * 0.98);
            assert_true(fabsf(ball.position.x - 8) < 120 && fabsf(ball.position.y - 8) < 120);
        }
    }
}

TEST(it_rolls_off_a_corner_into_a_gap_that_fits_and_not_into_one_that_does_not)
{
    keel_walls slit = {.is_solid = is_slit, .tile_size = 16};
    keel_roller_tuning tuning = keel_roller_defaults();
    for (int32_t x = 1; x < 16; x++) {
        for (int32_t fits = 0; fits <= 1; fits++) {
            tuning.radius = fits ? 7.5f : 8.5f;
            keel_roller ball = keel_roller_at((keel_vec2){(float)x, 0});
            for (int32_t tick = 0; tick < 240; tick++) {
                keel_roller_step(&ball, &tuning, stick(0, 1), &slit, DT);
            }
            assert_int_equal(ball.position.y > 80, fits);
            for (int32_t tick = 0; !fits && tick < 60; tick++) {
                keel_roller_step(&ball, &tuning, stick(0, -1), &slit, DT);
            }
            assert_true(fits || ball.position.y < 0);
        }
    }
}

TEST(it_turns_a_corner_and_recovers_from_a_bump_within_a_third_of_a_second)
{
    keel_roller_tuning tuning = keel_roller_defaults();
    keel_roller turning = {.velocity = {210, 0}}, bumped = {.velocity = {0, -105}};
    for (int32_t tick = 0; tick < 20; tick++) {
        keel_roller_step(&turning, &tuning, stick(0, 1), NULL, DT);
        keel_roller_step(&bumped, &tuning, stick(0, 1), NULL, DT);
    }
    assert_true(turning.velocity.y > 200 && turning.velocity.x < 25 && turning.position.x < 30);
    assert_true(bumped.velocity.y > 120);
}

TEST(bad_numbers_and_a_start_inside_a_wall_are_survived)
{
    keel_roller_tuning tuning = keel_roller_defaults();
    keel_roller ball = {.position = {5, 29}, .velocity = {NAN, INFINITY}};
    keel_roller_step(&ball, &tuning, (keel_roller_controls){{NAN, 1}, NAN}, &line, NAN);
    assert_near(ball.position.x, 5, 0);
    assert_near(ball.position.y, 38, 0);
    assert_near(keel_vec2_length(ball.velocity), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gains_speed_at_its_acceleration_and_coasts_by_its_friction),
        cmocka_unit_test(a_bounce_returns_its_share_and_keeps_speed_along_the_wall),
        cmocka_unit_test(pressed_against_a_wall_it_feels_no_seam),
        cmocka_unit_test(at_any_speed_it_stays_out_of_walls_and_inside_a_thin_box),
        cmocka_unit_test(it_rolls_off_a_corner_into_a_gap_that_fits_and_not_into_one_that_does_not),
        cmocka_unit_test(it_turns_a_corner_and_recovers_from_a_bump_within_a_third_of_a_second),
        cmocka_unit_test(bad_numbers_and_a_start_inside_a_wall_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
