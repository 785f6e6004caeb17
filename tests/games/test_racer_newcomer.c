/* A model of someone new at the keyboard. Unlike the autopilot it knows no physics: it holds the throttle down, looks
 * at the arrows beside the next buoy, and presses left or right on what it saw a moment ago. */
#include "racer/racer.h"
#include "support/app_driver.h"
#include "support/racing.h"
#include "support/test.h"

#include <math.h>

enum { REMEMBERED = 64, GLANCE_TICKS = 6, SETTLE_TICKS = 12 };

typedef struct newcomer {
    int reaction_ticks;
    float aim_error;  /* units either way */
    float feel_error; /* the share by which it misjudges how far a key turns the craft */
} newcomer;

typedef struct senses {
    float bearings[REMEMBERED], keys[REMEMBERED]; /* by tick */
    float stray, feel;                            /* drawn afresh for each buoy */
} senses;

/* The eye moves on just before the craft gets there. */
static const keel_gate *gate_in_mind(const racer_rider *me, const racer_assets *assets)
{
    const keel_gate *gate = &assets->gates[me->progress.gate];
    keel_vec2 offset = keel_vec2_sub(me->craft.pose.position, gate->position);
    float short_by = -keel_vec2_dot(offset, gate->forward);
    bool as_good_as_past = short_by > 0 && short_by < 40 && keel_vec2_dot(offset, gate->outward) > 20;
    return &assets->gates[(me->progress.gate + as_good_as_past) % assets->gate_count];
}

static float bearing_of_arrows(const racer_rider *me, const racer_assets *assets, float stray)
{
    const float middle_arrow = 37, berth = 30;
    const keel_gate *gate = gate_in_mind(me, assets);
    keel_vec2 aim = keel_vec2_add_scaled(gate->position, gate->outward, middle_arrow + stray);
    aim = keel_course_way_round(assets->course, me->craft.pose.position, aim, berth); /* anyone can see an island */
    keel_vec2 ahead = keel_vec2_unrotate(keel_vec2_sub(aim, me->craft.pose.position), me->craft.forward);
    return atan2f(ahead.y, ahead.x);
}

/* What it saw is stale, so it allows for the keys that it has pressed since. */
static float choose_key(newcomer person, const senses *sensed, int tick)
{
    const float radians_a_tick = 0.035f, near_enough = 0.12f;
    float error = sensed->bearings[(tick - person.reaction_ticks) % REMEMBERED];
    for (int ago = 1; ago <= person.reaction_ticks + SETTLE_TICKS; ago++) {
        error -= sensed->keys[(tick - ago) % REMEMBERED] * radians_a_tick * sensed->feel;
    }
    return fabsf(error) < near_enough ? 0 : copysignf(1, error);
}

static keel_result race_as(newcomer person, keel_session *session, const char *level, uint32_t seed)
{
    const racer_rider *me = &racing_start(session, level, seed)->riders[RACER_PLAYER];
    const racer_assets *assets = keel_session_scene(session)->assets;
    keel_random random = keel_random_stream(seed, 0);
    senses sensed = {0};
    int32_t gate = -1;
    float key = 0;
    keel_result result;
    for (int tick = REMEMBERED; !keel_session_result(session, &result); tick++) {
        assert_true(tick < 400 * RACER_TICK_RATE);
        if (gate != me->progress.gate) {
            gate = me->progress.gate;
            sensed.stray = keel_random_between(&random, -person.aim_error, person.aim_error);
            sensed.feel = 1 + keel_random_between(&random, -person.feel_error, person.feel_error);
        }
        sensed.bearings[tick % REMEMBERED] = bearing_of_arrows(me, assets, sensed.stray);
        key = tick % GLANCE_TICKS == 0 ? choose_key(person, &sensed, tick) : key;
        sensed.keys[tick % REMEMBERED] = key;

        keel_input input = {0};
        keel_input_hold(&input, 0, ACTION_THROTTLE, true);
        keel_input_set_axis(&input, 0, AXIS_STEER, key);
        keel_session_tick(session, &input, NULL);
    }
    return result;
}

enum { RACES = 20 };

static racing_tally tally_of(newcomer person, keel_session *session, const char *level)
{
    racing_tally tally = {0};
    for (uint32_t seed = 1; seed <= RACES; seed++) {
        keel_result result = race_as(person, session, level, seed);
        tally.wins[result.outcome] += 1.0 / RACES;
        for (int i = 0; i <= METRIC_PROFILE; i++) {
            tally.means[i] += (double)result.metrics[i] / RACES; /* NaN if any race went unfinished */
        }
    }
    return tally;
}

static const newcomer first_timer = {.reaction_ticks = 18, .aim_error = 20, .feel_error = 0.5f};
static const newcomer practised = {.reaction_ticks = 12, .aim_error = 10, .feel_error = 0.2f};

TEST(among_relaxed_rivals_a_first_timer_finishes_every_course_in_company)
{
    for (int course = 0; course < RACER_COURSES; course++) {
        racing_tally tally =
            tally_of(first_timer, RACING("start.rivals=relaxed", "start.profile=balanced"), racer_levels[course]);
        assert_true(tally.means[METRIC_GAP_SECONDS] < 3);
    }
}

TEST(a_first_timer_sometimes_wins_the_first_race_and_practice_pays)
{
    keel_session *session = RACING("start.rivals=relaxed", "start.profile=balanced");
    double first = tally_of(first_timer, session, "bay").wins[KEEL_CRAFT_BALANCED];
    double later = tally_of(practised, session, "bay").wins[KEEL_CRAFT_BALANCED];
    assert_true(first >= 0.1 && later > first && later < 1);
}

static const racer_carry *press_enter_three_times(keel_app *app)
{
    for (int page = 0; page < 3; page++) {
        test_app_frames(app, 2);
        test_app_tap(app, KEEL_KEY_ENTER);
    }
    return keel_session_scene(keel_app_session(app))->carry;
}

static keel_app *open_title(void)
{
    keel_app *app = test_app((keel_app_desc){.game = &racer_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    return app;
}

TEST(enter_alone_leads_from_the_title_to_a_relaxed_race_and_leaving_it_leads_back)
{
    keel_app *app = open_title();
    const racer_carry *carry = press_enter_three_times(app);
    assert_int_equal(carry->mode, MODE_RACE);
    assert_int_equal(carry->rivals, RIVALS_RELAXED);
    assert_int_equal(carry->profile, KEEL_CRAFT_BALANCED + 1);

    /* Pause, "Back to title", then "Cup", which only the title has there. */
    const keel_control keys[] = {KEEL_KEY_ESCAPE, KEEL_KEY_DOWN,  KEEL_KEY_DOWN,
                                 KEEL_KEY_DOWN,   KEEL_KEY_ENTER, KEEL_KEY_DOWN};
    for (int i = 0; i < KEEL_COUNT_OF(keys); i++) {
        test_app_frames(app, 2);
        test_app_tap(app, keys[i]);
    }
    assert_int_equal(press_enter_three_times(app)->mode, MODE_CUP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_relaxed_rivals_a_first_timer_finishes_every_course_in_company),
        cmocka_unit_test(a_first_timer_sometimes_wins_the_first_race_and_practice_pays),
        cmocka_unit_test(enter_alone_leads_from_the_title_to_a_relaxed_race_and_leaving_it_leads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
