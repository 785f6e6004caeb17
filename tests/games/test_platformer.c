#include "keel/random.h"
#include "keel/save.h"
#include "keel/session.h"
#include "platformer/platformer.h"
#include "platformer/view.h"
#include "support/test.h"

#include <math.h>

enum { MEMORY_SIZE = 16 << 20, TICK_LIMIT = 120 * PLATFORMER_TICK_RATE };

static keel_session *new_session(void)
{
    static void *memory;
    memory = memory ? memory : test_memory(MEMORY_SIZE);
    return keel_session_init(memory, MEMORY_SIZE, &(keel_session_desc){.game = &platformer_game}, NULL);
}

static platformer_state *start(keel_session *session, const char *level, uint32_t seed)
{
    assert_int_equal(keel_session_start(session, &(keel_start){level, seed}, NULL), KEEL_OK);
    return (platformer_state *)keel_session_scene(session)->state;
}

static const platformer_level *level_of(keel_session *session)
{
    return keel_session_scene(session)->assets;
}

static keel_result finish(keel_session *session)
{
    keel_result result;
    while (!keel_session_result(session, &result)) {
        assert_true(keel_session_ticks(session) < TICK_LIMIT);
        keel_session_tick(session, keel_session_autopilot(session), NULL);
    }
    return result;
}

static void idle(keel_session *session, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        keel_session_tick(session, &(keel_input){0}, NULL);
    }
}

static const platformer_prop *first_prop(keel_session *session, int32_t kind)
{
    const platformer_prop *prop = level_of(session)->props;
    while (prop->kind != kind) {
        prop++;
    }
    return prop;
}

static keel_vec2 first_foe(keel_session *session, int32_t kind)
{
    keel_actor_cursor at = {0};
    while (keel_actors_next(platformer_actors(level_of(session), keel_session_scene(session)->state), &at) &&
           ((const platformer_foe *)at.item)->kind != kind) {
    }
    return keel_mover_feet(&((const platformer_foe *)at.item)->body.mover);
}

TEST(the_autopilot_finishes_every_level_and_at_full_skill_never_dies)
{
    for (uint32_t i = 0; i < 2 * PLATFORMER_LEVELS; i++) {
        keel_session *session = new_session();
        bool perfect = i >= PLATFORMER_LEVELS;
        if (perfect) {
            keel_tunables_set(keel_session_tunables(session), "autopilot.skill", "1", NULL);
        }
        start(session, platformer_levels[i % PLATFORMER_LEVELS], i);
        keel_result result = finish(session);
        assert_int_equal(result.outcome, OUTCOME_WON);
        assert_true(!perfect || result.metrics[METRIC_DEATHS] == 0);
    }
}

TEST(idle_random_or_headlong_input_does_not_win)
{
    keel_session *session = new_session();
    for (uint32_t seed = 0; seed < 3 * PLATFORMER_LEVELS; seed++) {
        const platformer_state *state = start(session, platformer_levels[seed / 3], seed);
        keel_random random = keel_random_stream(seed, 0);
        keel_input input = {0};
        for (int tick = 0; tick < TICK_LIMIT / 2 && state->phase != PHASE_LOST; tick++) {
            keel_input_settle(&input);
            if (seed % 3 != 0 && tick % 12 == 0) {
                keel_input_set_axis(&input, 0, AXIS_X, seed % 3 == 1 ? keel_random_between(&random, -1, 1) : 1);
                keel_input_hold(&input, 0, ACTION_JUMP, keel_random_chance(&random, 0.5f));
                keel_input_hold(&input, 0, ACTION_DASH, keel_random_chance(&random, 0.2f));
            }
            keel_session_tick(session, &input, NULL);
            assert_int_not_equal(state->phase, PHASE_WON);
        }
        assert_true(seed % 3 != 0 || state->deaths == 0);
    }
}

TEST(no_lantern_relights_the_hero_in_harms_way)
{
    keel_session *session = new_session();
    for (int32_t level = 0; level < PLATFORMER_LEVELS; level++) {
        platformer_state *state = start(session, platformer_levels[level], 1);
        for (int32_t i = 0; i < level_of(session)->prop_count; i++) {
            const platformer_prop *prop = &level_of(session)->props[i];
            if (prop->kind == PROP_LANTERN) {
                state->hero = platformer_hero_at(prop->feet);
                idle(session, 1);
                state->hero = platformer_hero_at((keel_vec2){prop->feet.x, 10000});
                int32_t deaths = state->deaths, matches = state->matches;
                idle(session, 10 * PLATFORMER_TICK_RATE);
                assert_int_equal(state->deaths, deaths + 1);
                assert_int_equal(state->matches++, matches - 1);
                assert_near(keel_vec2_distance(keel_mover_feet(&state->hero.jumper.mover), prop->feet), 0, 0);
            }
        }
    }
}

TEST(a_snail_can_be_landed_on_but_not_walked_into_and_a_burr_neither)
{
    keel_session *session = new_session();
    keel_tunables_set(keel_session_tunables(session), "rules.matches", "0", NULL);
    for (int i = 0; i < 3; i++) {
        platformer_state *state = start(session, "ruins", 1);
        keel_vec2 foe = first_foe(session, i < 2 ? FOE_SNAIL : FOE_BURR);
        state->hero = platformer_hero_at((keel_vec2){foe.x - (i == 1 ? 14 : 4), foe.y - (i == 1 ? 0 : 20)});
        idle(session, RELIGHT_TICKS + 20);
        assert_int_equal(state->stomps, i == 0);
        assert_int_equal(state->phase, i == 0 ? PHASE_PLAYING : PHASE_LOST);
    }
}

TEST(a_press_crushes_and_a_sign_speaks_only_while_the_hero_is_near)
{
    keel_session *session = new_session();
    platformer_state *state = start(session, "caves", 1);
    state->hero = platformer_hero_at(first_prop(session, PROP_SIGN)->feet);
    idle(session, 1);
    assert_int_equal(level_of(session)->props[state->sign].kind, PROP_SIGN);
    const platformer_track *press = level_of(session)->tracks;
    state->hero =
        platformer_hero_at(keel_vec2_add(keel_vec2_add(press->swing.start, press->swing.travel), press->size));
    idle(session, 1);
    assert_int_equal(state->sign, -1);
    idle(session, press->swing.period / 2);
    assert_int_equal(state->deaths, 1);
}

TEST(the_swarm_command_adds_a_thousand_walkers_who_all_stay_out_of_the_ground)
{
    keel_session *session = new_session();
    platformer_state *state = start(session, "downs", 1);
    state->hero = platformer_hero_at(first_foe(session, FOE_SNAIL));
    const keel_actors *actors = platformer_actors(level_of(session), state);
    int32_t before = keel_actors_count(actors);
    assert_int_equal(keel_session_command(session, "swarm", 0, NULL), KEEL_OK);
    assert_int_equal(keel_actors_count(actors), before + 1000);
    assert_int_equal(keel_session_command(session, "swarm", 1e30f, NULL), KEEL_OK);
    idle(session, 200);
    int32_t grounded = 0;
    for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
        const keel_mover *mover = &((const platformer_foe *)at.item)->body.mover;
        assert_false(mover->contacts & KEEL_CONTACT_CRUSHED);
        grounded += (mover->contacts & KEEL_CONTACT_FLOOR) != 0;
    }
    assert_true(grounded > 800);
}

TEST(every_tunable_runs_at_both_ends_of_its_range)
{
    keel_session *session = new_session();
    const keel_tunables *tunables = keel_session_tunables(session);
    for (int32_t i = 0; i < 2 * tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i / 2];
        const platformer_state *state = start(session, "downs", 1);
        assert_int_equal(keel_tunable_put(entry, i % 2 ? entry->tunable->max : entry->tunable->min, NULL), KEEL_OK);
        for (int tick = 0; tick < 60; tick++) {
            keel_input input = {0};
            keel_input_set_axis(&input, 0, AXIS_X, 1);
            keel_input_hold(&input, 0, tick == 10 ? ACTION_JUMP : ACTION_DASH, tick % 10 == 0);
            keel_session_tick(session, tick == 0 ? keel_session_autopilot(session) : &input, NULL);
            keel_session_animate(session, &(keel_stage){0});
        }
        assert_true(isfinite(state->hero.jumper.velocity.x + state->hero.jumper.velocity.y + state->hero.dash));
        keel_tunable_put(entry, entry->initial, NULL);
    }
}

static void win_at_once(keel_session *session, keel_stage stage, int32_t ticks, uint32_t stars)
{
    platformer_state *state = start(session, "downs", 1);
    idle(session, ticks);
    state->stars = stars;
    state->hero = platformer_hero_at(first_prop(session, PROP_GOAL)->feet);
    idle(session, 1);
    keel_session_animate(session, &stage);
}

TEST(the_save_keeps_the_best_fair_time_and_every_star_ever_brought_home)
{
    keel_session *session = new_session();
    keel_save save;
    keel_save_init(&save, test_memory(1024), 1024);
    win_at_once(session, (keel_stage){.save = &save, .fair = true}, 120, 1);
    win_at_once(session, (keel_stage){.save = &save, .fair = true}, 180, 4);
    win_at_once(session, (keel_stage){.save = &save, .fair = false}, 60, 2);
    assert_near(platformer_saved_record(&save, "downs").seconds, 2, 1e-5);
    assert_int_equal(platformer_saved_record(&save, "downs").stars, 5);
}

TEST(every_look_has_music_that_the_mixer_accepts)
{
    keel_session *session = new_session();
    size_t size = keel_mixer_size(&(keel_mixer_desc){0});
    keel_mixer *mixer = keel_mixer_init(test_memory(size), size, &(keel_mixer_desc){0});
    assert_near(keel_tune_duration(&platformer_title_tune), 8 * 3 * 60.0 / 104, 0.01);
    for (int32_t level = 0; level < PLATFORMER_LEVELS; level++) {
        start(session, platformer_levels[level], 1);
        keel_mixer_stop_all(mixer);
        keel_session_animate(session, &(keel_stage){.mixer = mixer});
        int16_t samples[2 * 4096];
        int32_t peak = 0;
        keel_mixer_render(mixer, samples, 4096);
        for (int32_t i = 0; i < KEEL_COUNT_OF(samples); i++) {
            peak = keel_max_int(peak, samples[i]);
        }
        assert_in_range(peak, 2000, 30000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilot_finishes_every_level_and_at_full_skill_never_dies),
        cmocka_unit_test(idle_random_or_headlong_input_does_not_win),
        cmocka_unit_test(no_lantern_relights_the_hero_in_harms_way),
        cmocka_unit_test(a_snail_can_be_landed_on_but_not_walked_into_and_a_burr_neither),
        cmocka_unit_test(a_press_crushes_and_a_sign_speaks_only_while_the_hero_is_near),
        cmocka_unit_test(the_swarm_command_adds_a_thousand_walkers_who_all_stay_out_of_the_ground),
        cmocka_unit_test(every_tunable_runs_at_both_ends_of_its_range),
        cmocka_unit_test(the_save_keeps_the_best_fair_time_and_every_star_ever_brought_home),
        cmocka_unit_test(every_look_has_music_that_the_mixer_accepts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
