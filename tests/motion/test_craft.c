#include "keel/craft.h"
#include "keel/random.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

#define DT (1.0f / 600)

static const keel_craft_surface calm = {0};

static void drive(keel_craft *craft, const keel_craft_tuning *tuning, float steer, float throttle, float seconds)
{
    for (int32_t i = 0; i < keel_round_to_int(seconds / DT); i++) {
        keel_craft_step(craft, tuning, (keel_craft_controls){steer, throttle}, &calm, DT);
    }
}

static keel_craft cruising(const keel_craft_tuning *tuning)
{
    keel_craft craft = keel_craft_at((keel_vec2){0, 0}, 0);
    craft.velocity.x = tuning->top_speed;
    return craft;
}

TEST(speed_rises_exponentially_to_top_speed)
{
    for (int profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        keel_craft_tuning tuning = keel_craft_defaults((keel_craft_profile)profile);
        keel_craft craft = keel_craft_at((keel_vec2){0, 0}, KEEL_PI / 2);
        drive(&craft, &tuning, 0, 1, 1);
        assert_near(craft.velocity.y, tuning.top_speed * (1 - exp(-(double)tuning.acceleration / tuning.top_speed)),
                    0.2);
        drive(&craft, &tuning, 0, 1, 20);
        assert_near(craft.velocity.y, tuning.top_speed, 0.05);
        assert_near(craft.velocity.x, 0, 1e-3);
    }
}

TEST(the_profiles_trade_speed_for_handling)
{
    keel_craft_tuning nimble = keel_craft_defaults(KEEL_CRAFT_NIMBLE), fast = keel_craft_defaults(KEEL_CRAFT_FAST);
    keel_craft_tuning balanced = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    assert_true(nimble.top_speed < balanced.top_speed && balanced.top_speed < fast.top_speed);
    assert_true(nimble.acceleration > balanced.acceleration && balanced.acceleration > fast.acceleration);
    assert_true(nimble.grip > balanced.grip && balanced.grip > fast.grip);
    assert_true(nimble.roll < balanced.roll && balanced.roll < fast.roll);
}

TEST(a_steady_turn_settles_where_thrust_meets_both_drags)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    tuning.grip = 60;
    keel_craft craft = cruising(&tuning);
    drive(&craft, &tuning, 1, 1, 15);
    double drag = tuning.acceleration / tuning.top_speed + tuning.turn_drag * tuning.turn_rate;
    assert_near(keel_vec2_length(craft.velocity), tuning.acceleration / drag, 0.3);
    assert_near(keel_craft_slip(&craft), -tuning.turn_rate / (tuning.grip + drag), 0.003);
}

TEST(zero_grip_slides_straight_on_while_spinning)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    tuning.grip = tuning.roll = 0;
    keel_craft craft = cruising(&tuning);
    drive(&craft, &tuning, 1, 0, 1);
    assert_near(craft.pose.heading, tuning.turn_rate, 1e-3);
    assert_near(craft.pose.position.y, 0, 0.01);
    assert_true(craft.pose.position.x > 50);
}

TEST(a_loose_roll_keeps_turning_right_after_steering_left_whatever_the_grip)
{
    for (int grip = 0; grip <= 20; grip += 10) {
        keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_FAST);
        tuning.grip = (float)grip;
        keel_craft craft = cruising(&tuning);
        drive(&craft, &tuning, 1, 1, 5);
        /* From full right to full left, the turn passes through zero after roll * ln 2. */
        drive(&craft, &tuning, -1, 1, tuning.roll * logf(2) - 0.01f);
        assert_true(craft.turn > 0);
        drive(&craft, &tuning, -1, 1, 0.02f);
        assert_true(craft.turn < 0);
    }
}

TEST(coasting_never_gains_speed_at_any_grip_or_step)
{
    keel_random random = keel_random_stream(1, 0);
    for (int i = 0; i < 20000; i++) {
        keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_NIMBLE);
        tuning.grip = keel_random_between(&random, 0, 60);
        keel_craft craft = keel_craft_at((keel_vec2){0, 0}, keel_random_between(&random, -3, 3));
        craft.velocity.x = 200;
        float steer = keel_random_between(&random, -1, 1);
        keel_craft_step(&craft, &tuning, (keel_craft_controls){steer, 0}, &calm,
                        keel_random_between(&random, 1e-3f, 2));
        assert_true(keel_vec2_length(craft.velocity) < 200);
    }
}

TEST(a_slope_pushes_downhill)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    keel_craft craft = keel_craft_at((keel_vec2){0, 0}, 0);
    keel_craft_step(&craft, &tuning, (keel_craft_controls){0}, &(keel_craft_surface){.slope = {0.25f, 0}}, DT);
    assert_near(craft.velocity.x, -tuning.wave_push * 0.25f * DT, 1e-3);
}

TEST(a_ramp_throws_the_craft_along_a_parabola)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    keel_craft craft = cruising(&tuning);
    keel_craft_step(&craft, &tuning, (keel_craft_controls){0, 1}, &(keel_craft_surface){.slope = {0.5f, 0}}, DT);
    double climb = tuning.top_speed * 0.5;
    drive(&craft, &tuning, 0, 1, (float)climb / tuning.gravity);
    assert_near(craft.pose.height, climb * climb / (2 * tuning.gravity), 0.1);
    assert_true(keel_craft_is_airborne(&craft));
    drive(&craft, &tuning, 0, 1, (float)climb / tuning.gravity + 0.01f);
    assert_false(keel_craft_is_airborne(&craft));
}

TEST(air_and_ice_each_leave_their_share_of_grip)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    tuning.acceleration = 0;
    keel_craft flying = keel_craft_at((keel_vec2){0, 0}, 0);
    flying.velocity.y = 100;
    keel_craft skating = flying;
    flying.pose.height = 1000;
    for (int i = 0; i < 300; i++) {
        keel_craft_step(&flying, &tuning, (keel_craft_controls){0}, &calm, DT);
        keel_craft_step(&skating, &tuning, (keel_craft_controls){0}, &(keel_craft_surface){.slickness = 0.9f}, DT);
    }
    assert_near(flying.velocity.y, 100 * exp(-(double)tuning.grip * tuning.air_grip / 2), 0.1);
    assert_near(skating.velocity.y, 100 * exp(-tuning.grip * 0.1 / 2), 0.1);
}

TEST(a_collision_keeps_momentum_and_gives_back_the_bounce)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    tuning.bounce = 0.5f;
    tuning.overhang = 0;
    keel_craft a = keel_craft_at((keel_vec2){0, 0}, 0), b = keel_craft_at((keel_vec2){tuning.radius, 0}, 0);
    a.velocity = (keel_vec2){100, 7};
    keel_craft above = a;
    above.pose.height = 3 * tuning.radius;
    assert_near(keel_craft_collide(&above, &tuning, &b, &tuning), 0, 0);

    assert_near(keel_craft_collide(&a, &tuning, &b, &tuning), 100, 1e-4);
    assert_near(a.velocity.x, 25, 1e-4);
    assert_near(b.velocity.x, 75, 1e-4);
    assert_near(a.velocity.y, 7, 0);
    assert_near(b.pose.position.x - a.pose.position.x, 2 * tuning.radius, 1e-4);

    keel_craft twin = a;
    keel_craft_collide(&a, &tuning, &twin, &tuning);
    assert_near(keel_vec2_distance(a.pose.position, twin.pose.position), 2 * tuning.radius, 1e-4);
}

TEST(hulls_are_longer_than_they_are_wide)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    tuning.radius = 10;
    tuning.overhang = 6;
    const struct {
        keel_vec2 position;
        float heading, parted;
    } cases[] = {{{25, 0}, 0, 32}, {{0, 15}, 0, 20}, {{22, 0}, KEEL_PI / 2, 26}, {{0, 21}, 0, 21}};
    for (int i = 0; i < KEEL_COUNT_OF(cases); i++) {
        keel_craft a = keel_craft_at((keel_vec2){0, 0}, 0), b = keel_craft_at(cases[i].position, cases[i].heading);
        keel_craft_collide(&a, &tuning, &b, &tuning);
        assert_near(keel_vec2_distance(a.pose.position, b.pose.position), cases[i].parted, 1e-4);
    }
}

TEST(a_post_turns_back_only_what_runs_into_it)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    keel_craft craft = cruising(&tuning);
    assert_near(keel_craft_collide_post(&craft, &tuning, (keel_vec2){50, 0}, 5), 0, 0);
    assert_near(keel_craft_collide_post(&craft, &tuning, (keel_vec2){10, 0}, 5), tuning.top_speed, 1e-4);
    assert_near(craft.pose.position.x, 10 - 5 - tuning.radius, 1e-5);
    assert_near(craft.velocity.x, -tuning.top_speed * tuning.bounce, 1e-3);
    assert_near(keel_craft_bounce(&craft, &tuning, (keel_vec2){-1, 0}), 0, 0);
}

TEST(nonsense_leaves_the_craft_as_it_was)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_BALANCED), zeroed = {0};
    keel_craft craft = cruising(&tuning), before = craft;
    keel_craft_controls ahead = {0, 1};
    keel_craft_step(&craft, &tuning, ahead, &calm, NAN);
    keel_craft_step(&craft, &tuning, ahead, &calm, -1);
    keel_craft_step(&craft, &tuning, ahead, &calm, INFINITY);
    keel_craft_step(&craft, &zeroed, ahead, &calm, DT);
    keel_craft_step(&craft, &tuning, ahead, &(keel_craft_surface){.height = NAN}, DT);
    keel_craft_collide_post(&craft, &tuning, (keel_vec2){NAN, 0}, 5);
    keel_craft_collide_post(&craft, &tuning, (keel_vec2){0, 0}, INFINITY);
    assert_memory_equal(&craft, &before, sizeof craft);

    keel_craft_step(&craft, &tuning, (keel_craft_controls){NAN, NAN}, &calm, DT);
    keel_craft_step(&before, &tuning, (keel_craft_controls){0, 0}, &calm, DT);
    assert_memory_equal(&craft, &before, sizeof craft);
}

TEST(blending_turns_the_short_way_round)
{
    keel_craft craft = {.previous = {{0, 0}, 3.0f, 0}, .pose = {{10, 0}, -3.0f, 4}};
    keel_craft_pose pose = keel_craft_blend(&craft, 0.25f);
    assert_near(pose.position.x, 2.5, 0);
    assert_near(pose.height, 1, 0);
    assert_near(pose.heading, 3 + (2 * M_PI - 6) / 4, 1e-6);
}

typedef struct needles {
    float angles[4];
    int count;
} needles;

static void note_needle(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    (void)color;
    needles *seen = user;
    seen->angles[seen->count++ % 4] = atan2f(to.y - from.y, to.x - from.x);
}

TEST(the_handling_lines_show_the_turn_lagging_the_crank)
{
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_FAST);
    keel_craft craft = keel_craft_at((keel_vec2){0, 0}, 0);
    craft.steer = -1;
    craft.turn = tuning.turn_rate;
    craft.velocity = (keel_vec2){50, -50};
    needles seen = {0};
    keel_craft_debug_handling(&craft, &tuning, &(keel_debug_draw){.user = &seen, .line = note_needle});
    assert_int_equal(seen.count, 4);
    assert_near(seen.angles[0], -M_PI / 2, 1e-5);
    assert_near(seen.angles[1], -M_PI / 4, 1e-5);
    assert_true(seen.angles[2] < 0);
    assert_near(seen.angles[3], -seen.angles[2], 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_rises_exponentially_to_top_speed),
        cmocka_unit_test(the_profiles_trade_speed_for_handling),
        cmocka_unit_test(a_steady_turn_settles_where_thrust_meets_both_drags),
        cmocka_unit_test(zero_grip_slides_straight_on_while_spinning),
        cmocka_unit_test(a_loose_roll_keeps_turning_right_after_steering_left_whatever_the_grip),
        cmocka_unit_test(coasting_never_gains_speed_at_any_grip_or_step),
        cmocka_unit_test(a_slope_pushes_downhill),
        cmocka_unit_test(a_ramp_throws_the_craft_along_a_parabola),
        cmocka_unit_test(air_and_ice_each_leave_their_share_of_grip),
        cmocka_unit_test(a_collision_keeps_momentum_and_gives_back_the_bounce),
        cmocka_unit_test(hulls_are_longer_than_they_are_wide),
        cmocka_unit_test(a_post_turns_back_only_what_runs_into_it),
        cmocka_unit_test(nonsense_leaves_the_craft_as_it_was),
        cmocka_unit_test(blending_turns_the_short_way_round),
        cmocka_unit_test(the_handling_lines_show_the_turn_lagging_the_crank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
