#include "keel/ball.h"
#include "keel/random.h"
#include "support/terrain.h"

#include <math.h>

#define DT (1.0f / 60)

static const keel_ball_tuning lossless = {.gravity = 500, .bounce = 0, .wall_bounce = 1, .cling_speed = 1000};

/* The height, as a y, to which its energy could lift it. */
static double reach_of(const keel_ball *ball, double gravity)
{
    double x = ball->velocity.x, y = ball->velocity.y;
    return keel_mover_feet(&ball->mover).y - (x * x + y * y) / (2 * gravity);
}

BOTH_WAYS(a_marble_has_the_speed_of_its_fall_and_climbs_as_high_again)
{
    keel_terrain valley = {TEST_NAV(side, "\\         ab", "#\\      ab##", "##BA  ab####", "############")};
    keel_ball ball = keel_ball_at((keel_vec2){8.0f * (float)side, 8}, 7);
    float highest_beyond = 48;
    for (int tick = 0; tick < 600; tick++) {
        keel_ball_step(&ball, &lossless, &valley, DT);
        keel_vec2 feet = keel_mover_feet(&ball.mover);
        assert_true(ball.mover.contacts & KEEL_CONTACT_FLOOR);
        if (feet.y == 48) {
            assert_near(fabsf(ball.velocity.x), sqrt(2 * 500 * 40), 0.5);
        }
        highest_beyond = fabsf(feet.x) > 96 ? fminf(highest_beyond, feet.y) : highest_beyond;
    }
    assert_near(highest_beyond, 8, 0.1);
}

TEST(a_bounce_comes_back_to_the_square_of_its_share)
{
    keel_terrain floor = {TEST_NAV(1, "#")};
    keel_ball_tuning tuning = {.gravity = 500, .bounce = 0.5f};
    keel_ball ball = keel_ball_at((keel_vec2){8, -100}, 4);
    float impact = 0, highest = 0;
    while (impact == 0) {
        impact = keel_ball_step(&ball, &tuning, &floor, DT / 4);
    }
    for (int tick = 0; tick < 2000; tick++) {
        keel_ball_step(&ball, &tuning, &floor, DT / 4);
        highest = fminf(highest, keel_mover_feet(&ball.mover).y);
    }
    assert_near(impact, sqrt(2 * 500 * 100), 3);
    assert_near(highest, -25, 0.6);
    assert_near(keel_vec2_length(ball.velocity), 0, 0);
}

BOTH_WAYS(a_fast_marble_flies_off_a_crest_that_a_slow_one_follows)
{
    keel_terrain hill = {TEST_NAV(side, "##\\    ", "###\\   ", "#######")};
    keel_ball_tuning tuning = keel_ball_defaults();
    for (int speed = 40; speed <= 240; speed += 200) {
        keel_ball ball = keel_ball_at((keel_vec2){8.0f * (float)side, 0}, 7);
        ball.velocity.x = (float)(speed * side);
        bool flew = false;
        while (fabsf(keel_mover_feet(&ball.mover).x) < 48) {
            keel_ball_step(&ball, &tuning, &hill, DT);
            flew |= !(ball.mover.contacts & KEEL_CONTACT_FLOOR);
        }
        assert_int_equal(flew, speed > 200);
    }
}

TEST(no_step_gains_energy_whatever_the_ground_speed_or_tuning)
{
    keel_terrain cave = {TEST_NAV(1, "################", "#F     7F     7#", "#   --     (   #", "#\\     _  (   /#",
                                  "##BA /\\  pqrs###", "################")};
    keel_random random = keel_random_stream(3, 0);
    for (int run = 0; run < 300; run++) {
        keel_ball_tuning tuning = {.gravity = keel_random_between(&random, 50, 2000),
                                   .bounce = (float)(run % 3) / 2,
                                   .wall_bounce = 1,
                                   .cling_speed = run % 2 ? 0 : 300};
        keel_ball ball = keel_ball_at((keel_vec2){keel_random_between(&random, 40, 100), 30}, 1 + (float)(run % 6));
        ball.velocity.x = keel_random_between(&random, -600, 600);
        for (int tick = 0; tick < 400; tick++) {
            double before = reach_of(&ball, tuning.gravity);
            keel_ball_step(&ball, &tuning, &cave, run % 5 ? DT : 4 * DT);
            assert_true(reach_of(&ball, tuning.gravity) >= before - 1e-6 * (100 + fabs(before)));
            assert_true(keel_mover_fits(&ball.mover, &cave));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marble_has_the_speed_of_its_fall_and_climbs_as_high_again),
        cmocka_unit_test(a_bounce_comes_back_to_the_square_of_its_share),
        cmocka_unit_test(a_fast_marble_flies_off_a_crest_that_a_slow_one_follows),
        cmocka_unit_test(no_step_gains_energy_whatever_the_ground_speed_or_tuning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
