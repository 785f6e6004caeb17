#include "runtime/reload.h"
#include "runtime/timeline_private.h"
#include "support/test.h"
#include "support/toy_game.h"

#include "base/bytes.h"
#include "runtime/history.h"

#include <string.h>

static keel_error error;
static keel_session *session;
static keel_timeline *timeline;

static void begin(size_t history_size, const char *ballast)
{
    session = toy_session(&toy_game);
    keel_tunables_set(keel_session_tunables(session), "ballast", ballast, NULL);
    keel_timeline_desc desc = {.session = session, .recording_size = 1 << 18, .history_size = history_size};
    timeline = keel_timeline_init(test_memory(keel_timeline_size(&desc)), keel_timeline_size(&desc), &desc);
    assert_int_equal(keel_timeline_start(timeline, &(keel_start){.seed = 4}, &error), KEEL_OK);
}

static void pilot(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(keel_timeline_tick(timeline, keel_session_autopilot(session), &error), KEEL_OK);
    }
}

static uint8_t *copy_replay(size_t *size)
{
    const void *bytes = keel_timeline_replay(timeline, size, &error);
    assert_non_null(bytes);
    return memcpy(test_memory(*size), bytes, *size);
}

static keel_status verify(const void *bytes, size_t size, keel_session *into)
{
    static keel_replay replay;
    keel_status status = keel_replay_open(&replay, bytes, size, &error);
    return status == KEEL_OK ? keel_replay_verify(&replay, into, &error) : status;
}

TEST(rewinding_lands_on_the_very_state_that_was_there)
{
    uint64_t hashes[400];
    begin(1 << 20, "0");
    for (int i = 0; i < KEEL_COUNT_OF(hashes); i++) {
        hashes[i] = keel_session_hash(session);
        pilot(1);
    }
    for (uint32_t step = 1; keel_session_ticks(session) > 0; step = step % 13 + 1) {
        uint32_t from = keel_session_ticks(session);
        assert_int_equal(keel_timeline_rewind(timeline, step, &error), KEEL_OK);
        assert_int_equal(keel_session_ticks(session), from > step ? from - step : 0);
        assert_int_equal(keel_session_hash(session), hashes[keel_session_ticks(session)]);
    }
}

static void do_something(keel_random *random, keel_input *input)
{
    int32_t choice = keel_random_below(random, 100);
    float amount = keel_random_unit(random);
    if (choice < 3) {
        assert_int_equal(keel_timeline_rewind(timeline, (uint32_t)(amount * 40), &error), KEEL_OK);
    } else if (choice < 6) {
        keel_tunable_put(keel_tunables_find(keel_session_tunables(session), "speed", NULL), amount * 600, NULL);
    } else if (choice < 8) {
        assert_int_equal(keel_timeline_command(timeline, amount < 0.2f ? "restart" : "push", amount * 30, &error),
                         KEEL_OK);
    } else if (choice < 30) {
        keel_input_set_axis(input, choice % KEEL_MAX_PLAYERS, TOY_WALK, amount);
        keel_input_hold(input, 0, TOY_HOP, amount < 0.5f);
        input->pointer.x = (int16_t)choice;
    } else {
        assert_int_equal(keel_timeline_tick(timeline, input, &error), KEEL_OK);
        keel_input_settle(input);
    }
}

TEST(any_mix_of_play_rewinds_commands_and_tuning_verifies)
{
    keel_session *fresh = toy_session(&toy_game);
    begin(1 << 13, "0");
    for (uint32_t seed = 0; seed < 150; seed++) {
        keel_random random = keel_random_stream(seed, 0);
        keel_input input = {0};
        keel_timeline_start(timeline, &(keel_start){.seed = seed}, &error);
        for (int i = 0; i < 900; i++) {
            do_something(&random, &input);
            if (i % 300 == 299) {
                size_t size;
                const void *bytes = keel_timeline_replay(timeline, &size, &error);
                assert_int_equal(verify(bytes, size, fresh), KEEL_OK);
                assert_int_equal(keel_session_hash(fresh), keel_session_hash(session));
            }
        }
    }
}

TEST(tunables_keep_their_present_values_through_a_rewind)
{
    begin(1 << 20, "0");
    pilot(50);
    keel_tunables_set(keel_session_tunables(session), "speed", "120", NULL);
    pilot(10);
    keel_timeline_rewind(timeline, 30, &error);
    assert_true(toy_state_of(session)->x == 30);
    pilot(5);
    assert_true(toy_state_of(session)->x == 40);
}

TEST(a_large_state_rewinds_thirty_seconds_in_64_megabytes_and_less_in_less)
{
    begin(64 << 20, "1024");
    pilot(3000);
    for (int i = 0; i < 200; i++) {
        pilot(1);
        assert_true(keel_timeline_reach(timeline) >= 30 * 60);
    }
    begin(8 << 20, "1024");
    pilot(1000);
    assert_in_range(keel_timeline_reach(timeline), 6 * 60, 7 * 60);
    begin(1 << 10, "1024");
    pilot(10);
    assert_int_equal(keel_timeline_reach(timeline), 0);
}

TEST(the_ring_never_overwrites_a_block_that_it_still_lists)
{
    static keel_history ring;
    ring = (keel_history){.memory = test_memory(5000), .capacity = 5000};
    keel_random random = keel_random_stream(1, 0);
    for (uint32_t serial = 0; serial < 20000; serial++) {
        uint32_t words = 2 + (uint32_t)keel_random_below(&random, serial % 500 < 250 ? 20 : 700);
        uint32_t *block = keel_history_push(&ring, words * sizeof *block);
        for (uint32_t i = 0; i < words; i++) {
            block[i] = i == 0 ? words : serial;
        }
        for (int32_t i = 0; i < ring.count; i++) {
            const uint32_t *kept = keel_history_at(&ring, i);
            assert_true(kept[1] == serial + 1 - (uint32_t)(ring.count - i) && kept[kept[0] - 1] == kept[1]);
        }
    }
}

static const keel_map *edited_level(void *map, const char *name)
{
    (void)name;
    return map;
}

static void declare_retuned(void *tuning, keel_tunables *tunables)
{
    toy_game.declare(tuning, tunables);
    tunables->entries[0].initial = ((toy_tuning *)tuning)->speed = 99;
}

TEST(retuning_the_game_or_editing_a_level_does_not_spoil_a_replay)
{
    size_t size;
    begin(0, "0");
    pilot(520);
    const uint8_t *bytes = copy_replay(&size);
    keel_game retuned = toy_game;
    retuned.declare = declare_retuned;
    keel_session *other = toy_session(&retuned);
    keel_session_set_assets(other, NULL, (keel_level_source){(void *)toy_map_with_goal(5), edited_level});
    assert_int_equal(verify(bytes, size, other), KEEL_OK);
    assert_int_equal(toy_carry_of(other)->hops, toy_carry_of(session)->hops);
}

TEST(a_replay_of_older_rules_plays_but_says_that_they_differ)
{
    size_t size;
    begin(0, "0");
    pilot(520);
    const uint8_t *bytes = copy_replay(&size);
    keel_game newer = toy_game;
    newer.rules = 2;
    keel_session *other = toy_session(&newer);
    assert_int_equal(verify(bytes, size, other), KEEL_MISMATCH);
    assert_contains(error.message, "the rules differ");

    keel_replay replay;
    keel_replay_open(&replay, bytes, size, &error);
    assert_string_equal(replay.outcome, "won");
    assert_int_equal(keel_replay_start(&replay, other, &error), KEEL_OK);
    while (!replay.ended) {
        assert_int_equal(keel_replay_tick(&replay, other, &error), KEEL_OK);
    }
    assert_int_equal(keel_session_ticks(other), 520);
}

TEST(a_tampered_input_is_named_by_the_first_checked_tick_after_it)
{
    size_t size, at = 0;
    begin(0, "0");
    pilot(70);
    keel_timeline_tick(timeline, &(keel_input){.pointer.x = 0x5A5B}, &error);
    pilot(100);
    uint8_t *bytes = copy_replay(&size);
    while (keel_load_u16(bytes + at) != 0x5A5B) {
        at++;
    }
    bytes[at]++;
    assert_int_equal(verify(bytes, size, session), KEEL_MISMATCH);
    assert_contains(error.message, "differs at tick 90 (it agrees up to tick 60); its checksum is wrong");

    keel_store_u64(bytes + 16, keel_hash(bytes + 24, size - 24, 0));
    assert_int_equal(verify(bytes, size, session), KEEL_MISMATCH);
    assert_string_equal(error.message, "the replay differs at tick 90 (it agrees up to tick 60)");
}

TEST(no_truncated_or_corrupt_replay_verifies_or_crashes)
{
    size_t size;
    begin(0, "0");
    pilot(130);
    keel_timeline_command(timeline, "push", 2, &error);
    uint8_t *bytes = copy_replay(&size);
    for (size_t at = 0; at < size; at++) {
        assert_int_equal(verify(memcpy(test_memory(at), bytes, at), at, session), KEEL_MALFORMED);
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] ^= (uint8_t)(1 << bit);
            assert_int_not_equal(verify(bytes, size, session), KEEL_OK);
            bytes[at] ^= (uint8_t)(1 << bit);
        }
    }
    assert_int_equal(verify(bytes, size, session), KEEL_OK);
    bytes[8] = 2;
    assert_int_equal(verify(bytes, size, session), KEEL_UNSUPPORTED);
    assert_contains(error.message, "newer");
}

TEST(a_full_recording_is_refused_and_rewinding_goes_on_after_a_cut)
{
    size_t size;
    begin(1 << 16, "0");
    bool warned = false;
    for (int16_t i = 0; keel_timeline_replay(timeline, &size, &error); i++) {
        warned = keel_timeline_nearly_full(timeline);
        for (int16_t j = 0; j < 500; j++) {
            keel_timeline_tick(timeline, &(keel_input){.pointer = {i, j}}, &error);
        }
    }
    assert_true(warned && error.status == KEEL_FULL);
    keel_timeline_cut(timeline);
    uint64_t hash = keel_session_hash(session);
    pilot(20);
    keel_timeline_rewind(timeline, 100, &error);
    assert_int_equal(keel_session_hash(session), hash);
    assert_null(keel_timeline_replay(timeline, &size, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_lands_on_the_very_state_that_was_there),
        cmocka_unit_test(any_mix_of_play_rewinds_commands_and_tuning_verifies),
        cmocka_unit_test(tunables_keep_their_present_values_through_a_rewind),
        cmocka_unit_test(a_large_state_rewinds_thirty_seconds_in_64_megabytes_and_less_in_less),
        cmocka_unit_test(the_ring_never_overwrites_a_block_that_it_still_lists),
        cmocka_unit_test(retuning_the_game_or_editing_a_level_does_not_spoil_a_replay),
        cmocka_unit_test(a_replay_of_older_rules_plays_but_says_that_they_differ),
        cmocka_unit_test(a_tampered_input_is_named_by_the_first_checked_tick_after_it),
        cmocka_unit_test(no_truncated_or_corrupt_replay_verifies_or_crashes),
        cmocka_unit_test(a_full_recording_is_refused_and_rewinding_goes_on_after_a_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
