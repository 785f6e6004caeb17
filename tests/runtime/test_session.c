#include "support/test.h"
#include "support/toy_game.h"

static keel_error error;

static void pilot(keel_session *session, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(keel_session_tick(session, keel_session_autopilot(session), &error), KEEL_OK);
    }
}

static keel_session *started(uint32_t seed)
{
    keel_session *session = toy_session(&toy_game);
    assert_int_equal(keel_session_start(session, &(keel_start){.seed = seed}, &error), KEEL_OK);
    return session;
}

TEST(the_carried_block_goes_with_a_change_of_level)
{
    keel_session *session = started(1);
    pilot(session, 99);
    assert_string_equal(keel_session_scene(session)->level->name, "near");
    pilot(session, 1); /* one unit a tick, and the goal is at 100 */
    assert_string_equal(keel_session_scene(session)->level->name, "far");
    assert_int_equal(keel_session_scene(session)->tick, 0);
    assert_true(toy_state_of(session)->x == 0);
    assert_int_equal(toy_carry_of(session)->hops, 2);

    keel_result result;
    pilot(session, 399);
    assert_false(keel_session_result(session, &result));
    pilot(session, 1);
    assert_true(keel_session_result(session, &result) && result.metrics[0] == 10);
}

TEST(restarting_a_level_puts_the_carried_block_back)
{
    keel_session *session = started(1);
    pilot(session, 300);
    assert_int_equal(keel_session_command(session, "restart", 0, &error), KEEL_OK);
    assert_string_equal(keel_session_scene(session)->level->name, "far");
    assert_int_equal(toy_carry_of(session)->hops, 2);
}

TEST(a_menu_choice_is_a_tunable)
{
    keel_session *session = toy_session(&toy_game);
    assert_int_equal(keel_tunables_set(keel_session_tunables(session), "start.handicap", "7", &error), KEEL_OK);
    keel_session_start(session, &(keel_start){0}, &error);
    assert_true(toy_state_of(session)->x == -7);
}

TEST(a_snapshot_brings_back_a_level_as_it_was_loaded)
{
    keel_session *first = started(3), *second = started(9);
    pilot(first, 150);
    /* Changed after the load, so a second load that looked at it would size the state differently. */
    keel_tunables_set(keel_session_tunables(first), "ballast", "4", NULL);
    size_t size = keel_session_snapshot_size(first);
    void *snapshot = test_memory(size);
    keel_session_snapshot(first, snapshot);
    assert_int_equal(keel_session_restore(second, snapshot, size, &error), KEEL_OK);
    pilot(first, 50);
    pilot(second, 50);
    assert_int_equal(keel_session_hash(first), keel_session_hash(second));
    assert_int_not_equal(keel_session_restore(second, snapshot, size - 1, &error), KEEL_OK);
}

static const keel_map *same_map(void *map, const char *name)
{
    (void)name;
    return map;
}

static keel_session *started_in_file(const char *level, int goal)
{
    enum { SIZE = 1 << 20 };
    keel_session_desc desc = {&toy_game, toy_pack(), {.user = (void *)toy_map_with_goal(goal), .find = same_map}};
    keel_session *session = keel_session_init(test_memory(SIZE), SIZE, &desc, NULL);
    assert_int_equal(keel_session_start(session, &(keel_start){.level = level}, &error), KEEL_OK);
    return session;
}

static uint64_t hash_of_run(const char *level, const char *tunable)
{
    keel_session *session = started_in_file(level, 300);
    pilot(session, 20);
    assert_true(!tunable || keel_tunables_set(keel_session_tunables(session), tunable, "2", &error) == KEEL_OK);
    return keel_session_hash(session);
}

TEST(the_hash_takes_in_tunables_but_not_looks_or_a_levels_name)
{
    assert_int_equal(hash_of_run("mine.tmx", NULL), hash_of_run("a copy.tmx", NULL));
    assert_int_equal(hash_of_run("mine.tmx", NULL), hash_of_run("mine.tmx", "view.zoom"));
    assert_int_not_equal(hash_of_run("mine.tmx", NULL), hash_of_run("mine.tmx", "speed"));
}

TEST(a_level_too_large_is_refused_with_its_size)
{
    keel_session *session = toy_session(&toy_game);
    keel_tunables_set(keel_session_tunables(session), "ballast", "5000", NULL);
    assert_int_equal(keel_session_start(session, &(keel_start){0}, &error), KEEL_FULL);
    assert_contains(error.message, "level 'near' needs at least 5001 KB");
    assert_false(keel_session_is_running(session));
    assert_int_equal(keel_session_tick(session, &(keel_input){0}, &error), KEEL_INVALID);
}

TEST(a_mistyped_level_gets_the_nearest)
{
    assert_int_equal(keel_session_start(toy_session(&toy_game), &(keel_start){.level = "fra"}, &error), KEEL_NOT_FOUND);
    assert_contains(error.message, "did you mean 'far'?");
}

TEST(an_ill_formed_game_is_told_what_it_lacks)
{
    keel_game game = toy_game;
    game.tick_rate = 0;
    assert_null(keel_session_init(test_memory(1 << 16), 1 << 16, &(keel_session_desc){.game = &game}, &error));
    assert_contains(error.message, "tick_rate");
    assert_null(keel_session_init(test_memory(64), 64, &(keel_session_desc){.game = &toy_game}, &error));
    assert_int_equal(error.status, KEEL_FULL);
    assert_null(
        keel_session_init((char *)test_memory(1 << 16) + 1, 60000, &(keel_session_desc){.game = &toy_game}, &error));
    assert_contains(error.message, "aligned");
}

TEST(the_clock_loses_no_time_at_any_frame_rate)
{
    const uint64_t rates[] = {7, 30, 60, 144}, hour = 3600;
    for (int i = 0; i < KEEL_COUNT_OF(rates); i++) {
        keel_clock clock = keel_clock_at(60);
        int64_t ticks = 0;
        for (uint64_t frame = 0; frame < hour * rates[i]; frame++) {
            ticks += keel_clock_advance(&clock, (frame + 1) * KEEL_NANOSECONDS_PER_SECOND / rates[i] -
                                                    frame * KEEL_NANOSECONDS_PER_SECOND / rates[i]);
        }
        assert_int_equal(ticks, 60 * hour);
    }
}

TEST(the_clock_drops_time_past_its_cap)
{
    keel_clock clock = keel_clock_at(60);
    assert_int_equal(keel_clock_advance(&clock, UINT64_MAX), 15);
    assert_int_equal(keel_clock_advance(&clock, KEEL_NANOSECONDS_PER_SECOND / 40), 1);
    assert_near(keel_clock_fraction(&clock), 0.5, 1e-6);
}

TEST(records_of_a_players_own_level_go_by_its_version)
{
    assert_string_equal(keel_session_scene(started(1))->level->save_name, "near");
    const char *names[3];
    for (int i = 0; i < 3; i++) {
        names[i] = keel_session_scene(started_in_file("mine.tmx", i < 2 ? 300 : 301))->level->save_name;
    }
    assert_string_equal(names[0], names[1]);
    assert_string_not_equal(names[0], names[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_carried_block_goes_with_a_change_of_level),
        cmocka_unit_test(restarting_a_level_puts_the_carried_block_back),
        cmocka_unit_test(a_menu_choice_is_a_tunable),
        cmocka_unit_test(a_snapshot_brings_back_a_level_as_it_was_loaded),
        cmocka_unit_test(the_hash_takes_in_tunables_but_not_looks_or_a_levels_name),
        cmocka_unit_test(a_level_too_large_is_refused_with_its_size),
        cmocka_unit_test(a_mistyped_level_gets_the_nearest),
        cmocka_unit_test(an_ill_formed_game_is_told_what_it_lacks),
        cmocka_unit_test(the_clock_loses_no_time_at_any_frame_rate),
        cmocka_unit_test(the_clock_drops_time_past_its_cap),
        cmocka_unit_test(records_of_a_players_own_level_go_by_its_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
