#include "keel/jumper.h"
#include "support/terrain.h"

#include <math.h>

#define DT (1.0f / 60)

static const keel_jumper_controls idle = {0}, press = {.jump_pressed = true, .jump_held = true},
                                  hold = {.jump_held = true};

typedef struct test_hero {
    keel_terrain terrain;
    keel_jumper_tuning tuning;
    keel_jumper jumper;
    float side, highest;
} test_hero;

/* Returns all that happened. */
static uint32_t play(test_hero *hero, keel_jumper_controls controls, int ticks)
{
    uint32_t events = 0;
    controls.x *= hero->side;
    for (int tick = 0; tick < ticks; tick++) {
        events |= keel_jumper_step(&hero->jumper, &hero->tuning, controls, &hero->terrain, DT);
        hero->highest = fminf(hero->highest, keel_mover_feet(&hero->jumper.mover).y);
    }
    return events;
}

static test_hero standing(int side, const keel_nav *nav, float x, float y)
{
    test_hero hero = {{nav},
                      keel_jumper_defaults(),
                      keel_jumper_at((keel_vec2){(float)side * x, y}, (keel_vec2){12, 14}),
                      (float)side,
                      y};
    play(&hero, idle, 1);
    return hero;
}

static keel_vec2 feet_of(const test_hero *hero)
{
    keel_vec2 feet = keel_mover_feet(&hero->jumper.mover);
    return (keel_vec2){feet.x * hero->side, feet.y};
}

TEST(a_jump_is_as_high_as_tuned_at_any_tick_rate)
{
    for (int rate = 30; rate <= 240; rate *= 2) {
        test_hero hero = standing(1, TEST_NAV(1, "#"), 8, 0);
        for (int tick = 0; tick < rate; tick++) {
            keel_jumper_step(&hero.jumper, &hero.tuning, tick == 0 ? press : hold, &hero.terrain, 1.0f / (float)rate);
            hero.highest = fminf(hero.highest, feet_of(&hero).y);
        }
        assert_near(hero.highest, -hero.tuning.jump_height, 0.2);
    }
}

TEST(the_longer_the_button_is_held_the_higher_the_jump)
{
    float last = 0;
    for (int held = 0; held < 16; held++) {
        test_hero hero = standing(1, TEST_NAV(1, "#"), 8, 0);
        assert_int_equal(play(&hero, (keel_jumper_controls){.jump_pressed = true}, 1), KEEL_JUMPER_JUMPED);
        play(&hero, hold, held);
        assert_int_equal(play(&hero, idle, 60), KEEL_JUMPER_LANDED);
        assert_true(held == 0 ? fabsf(hero.highest + hero.tuning.tap_height) < 0.5f : hero.highest < last);
        last = hero.highest;
    }
}

BOTH_WAYS(a_jump_counts_for_six_ticks_after_a_ledge)
{
    for (int late = 0; late < 10; late++) {
        test_hero hero = standing(side, TEST_NAV(side, "##"), 8, 0);
        while (hero.jumper.mover.contacts & KEEL_CONTACT_FLOOR) {
            play(&hero, (keel_jumper_controls){.x = 1}, 1);
        }
        play(&hero, idle, late);
        assert_int_equal(play(&hero, press, 1), late < 6 ? KEEL_JUMPER_JUMPED : 0);
        assert_int_equal(play(&hero, press, 3), 0);
    }
}

TEST(a_press_is_remembered_for_seven_ticks)
{
    test_hero timer = standing(1, TEST_NAV(1, "#"), 8, -60);
    int falling = 1;
    while (!play(&timer, idle, 1)) {
        falling++;
    }
    for (int early = 1; early < 12; early++) {
        test_hero hero = standing(1, TEST_NAV(1, "#"), 8, -60);
        play(&hero, idle, falling - early);
        play(&hero, press, 1);
        assert_int_equal((play(&hero, hold, 20) & KEEL_JUMPER_JUMPED) != 0, early <= 7);
    }
}

BOTH_WAYS(a_jump_slips_past_a_corner_that_it_barely_clips)
{
    const keel_nav *nav = TEST_NAV(side, "#  ", "   ", "   ", "###");
    test_hero clipping = standing(side, nav, 18.5f, 48), squarely = standing(side, nav, 17.5f, 48);
    assert_int_equal(play(&clipping, press, 1) | play(&clipping, hold, 22), KEEL_JUMPER_JUMPED);
    assert_near(feet_of(&clipping).x, 22, 0);
    assert_near(clipping.highest, 48 - clipping.tuning.jump_height, 0.2);
    assert_true((play(&squarely, press, 1) | play(&squarely, hold, 22)) & KEEL_JUMPER_BUMPED);
    assert_near(squarely.highest, 30, 0);
}

BOTH_WAYS(a_jump_that_falls_just_short_of_a_ledge_is_lifted_on_to_it)
{
    for (int short_by = 3; short_by <= 5; short_by += 2) {
        test_hero hero = standing(side, TEST_NAV(side, " ###"), 10, (float)short_by);
        play(&hero, (keel_jumper_controls){.x = 1}, 15);
        assert_int_equal(feet_of(&hero).y == 0, short_by == 3);
    }
}

BOTH_WAYS(a_ladder_leads_through_a_floor_and_back_down)
{
    test_hero hero = standing(side, TEST_NAV(side, "#H#", "#H#", " H ", "###"), 17, 48);
    assert_true(play(&hero, (keel_jumper_controls){.y = -1}, 20) & KEEL_JUMPER_GRABBED);
    keel_vec2 held = feet_of(&hero);
    play(&hero, idle, 30);
    assert_near(held.x, 24, 0);
    assert_near(feet_of(&hero).y, held.y, 0);
    play(&hero, (keel_jumper_controls){.y = -1}, 60);
    assert_near(hero.highest, 0, 0);
    assert_false(hero.jumper.climbing);
    assert_true(hero.jumper.mover.contacts & KEEL_CONTACT_FLOOR);
    play(&hero, (keel_jumper_controls){.y = 1}, 60);
    assert_near(feet_of(&hero).y, 48, 0);
    assert_false(hero.jumper.climbing);
}

BOTH_WAYS(down_and_jump_drops_through_one_floor)
{
    test_hero hero = standing(side, TEST_NAV(side, "-", "-", " ", "#"), 8, 0);
    assert_int_equal(play(&hero, (keel_jumper_controls){.y = 1, .jump_pressed = true}, 1), KEEL_JUMPER_DROPPED);
    assert_int_equal(play(&hero, (keel_jumper_controls){.y = 1}, 40), KEEL_JUMPER_LANDED);
    assert_near(feet_of(&hero).y, 16, 0);
}

TEST(nonsense_leaves_it_finite)
{
    test_hero hero = standing(1, TEST_NAV(1, "#"), 8, 0);
    play(&hero, (keel_jumper_controls){NAN, INFINITY}, 5);
    keel_jumper_step(&hero.jumper, &hero.tuning, press, &hero.terrain, NAN);
    assert_near(feet_of(&hero).x, 8, 0);
    hero.tuning = (keel_jumper_tuning){0};
    play(&hero, press, 5);
    assert_true(isfinite(hero.jumper.velocity.x + hero.jumper.velocity.y));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_as_high_as_tuned_at_any_tick_rate),
        cmocka_unit_test(the_longer_the_button_is_held_the_higher_the_jump),
        cmocka_unit_test(a_jump_counts_for_six_ticks_after_a_ledge),
        cmocka_unit_test(a_press_is_remembered_for_seven_ticks),
        cmocka_unit_test(a_jump_slips_past_a_corner_that_it_barely_clips),
        cmocka_unit_test(a_jump_that_falls_just_short_of_a_ledge_is_lifted_on_to_it),
        cmocka_unit_test(a_ladder_leads_through_a_floor_and_back_down),
        cmocka_unit_test(down_and_jump_drops_through_one_floor),
        cmocka_unit_test(nonsense_leaves_it_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
