/* A run that is rewound and drawn at random must match, tick for tick, one that is neither. */
#include "support/test.h"

#include "keel/canvas.h"
#include "keel/random.h"
#include "keel/replay.h"
#include "keel/timeline.h"
#include "support/scripted.h"

#include <stdlib.h>

enum { SESSION_SIZE = 18 << 20, TICKS = 700 };

static keel_input inputs[TICKS];
static uint64_t hashes[TICKS + 1];
static keel_error error;

static void require(keel_status status)
{
    if (status != KEEL_OK) {
        fail_msg("%s", error.message);
    }
}

/* Each is at another address, so its strings hash, and its tables lie, differently. */
static keel_session *new_session(const keel_game *game)
{
    keel_session *session =
        keel_session_init(test_memory(SESSION_SIZE), SESSION_SIZE, &(keel_session_desc){.game = game}, &error);
    assert_non_null(session);
    return session;
}

static void play_straight(keel_session *session)
{
    require(keel_session_start(session, &(keel_start){.seed = 5}, &error));
    for (int tick = 0; tick < TICKS; tick++) {
        hashes[tick] = keel_session_hash(session);
        inputs[tick] = *keel_session_autopilot(session);
        require(keel_session_tick(session, &inputs[tick], &error));
    }
    hashes[TICKS] = keel_session_hash(session);
}

static void check_rewinds(const char *folder)
{
    const keel_game *game = test_script(folder);
    keel_session *straight = new_session(game), *session = new_session(game);
    play_straight(straight);

    keel_timeline_desc desc = {.session = session, .recording_size = 1 << 20, .history_size = 24 << 20};
    keel_timeline *timeline =
        keel_timeline_init(test_memory(keel_timeline_size(&desc)), keel_timeline_size(&desc), &desc);
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, test_memory(keel_canvas_size(KEEL_CANVAS_COLOR, 400, 240)), 400, 240,
                     0);
    keel_random random = keel_random_stream(1, 0);
    const char *asked = getenv("KEEL_REWINDS");
    for (long rewinds = asked ? strtol(asked, NULL, 10) : 150, done = 0; done < rewinds; done++) {
        if (done == 0 || keel_session_ticks(session) == TICKS) {
            require(keel_timeline_start(timeline, &(keel_start){.seed = 5}, &error));
        }
        for (int count = keel_random_below(&random, 40); count > 0 && keel_session_ticks(session) < TICKS; count--) {
            require(keel_timeline_tick(timeline, &inputs[keel_session_ticks(session)], &error));
            if (keel_random_chance(&random, 0.1f)) {
                keel_session_animate(session, &(keel_stage){0});
                keel_session_draw(session, (keel_frame){.canvas = &canvas}, UINT32_MAX);
            }
        }
        uint32_t before = keel_session_ticks(session);
        assert_int_equal(keel_session_hash(session), hashes[before]);
        uint32_t back = before < TICKS ? (uint32_t)keel_random_below(&random, keel_min_int(25, (int)before + 1)) : 0;
        require(keel_timeline_rewind(timeline, back, &error));
        assert_int_equal(keel_session_ticks(session), before - back);
        assert_int_equal(keel_session_hash(session), hashes[before - back]);
    }
    size_t size = 0;
    const void *bytes = keel_timeline_replay(timeline, &size, &error);
    keel_replay replay;
    require(keel_replay_open(&replay, bytes, size, &error));
    require(keel_replay_verify(&replay, straight, &error));
}

TEST(the_starter_survives_random_rewinds)
{
    check_rewinds("@src/starter/lua");
}

TEST(a_game_of_garbage_coroutines_and_levels_survives_random_rewinds)
{
    check_rewinds("@tests/script/churn");
}

#define WITH_STATE(body) "return { init = function(state) " body " end, tick = function() end, draw = function() end }"

static uint64_t hash_of(const char *source)
{
    static void *memory;
    memory = memory ? memory : test_memory(SESSION_SIZE);
    keel_session *session = keel_session_init(memory, SESSION_SIZE, &(keel_session_desc){test_script(source)}, &error);
    require(keel_session_start(session, &(keel_start){0}, &error));
    return keel_session_hash(session);
}

TEST(the_hash_is_of_what_state_holds_and_not_of_how_it_was_built)
{
    assert_int_equal(hash_of(WITH_STATE("state.a = {1, 2, x = 0/0}; state.b = 'hi'")),
                     hash_of(WITH_STATE("for i = 1, 99 do state[i] = {} end; for i = 1, 99 do state[i] = nil end; "
                                        "state.b = 'h' .. 'i'; state.a = {x = -(0/0), [2] = 2, [1] = 1}")));
    const char *const unlike[] = {
        WITH_STATE(""),
        WITH_STATE("math.random()"),
        WITH_STATE("state.a = 1"),
        WITH_STATE("state.a = 1.0"),
        WITH_STATE("state.a = '1'"),
        WITH_STATE("state.b = 1"),
        WITH_STATE("state.a = false"),
        WITH_STATE("state.a = {}; state.b = {}"),
        WITH_STATE("state.a = {}; state.b = state.a"),
        WITH_STATE("state.a = require('keel').jumper.at(0, 0, 8, 8)"),
        WITH_STATE("state.a = require('keel').jumper.at(1, 0, 8, 8)"),
        WITH_STATE("for i = 1, 50000 do state.a = {state.a} end"),
    };
    uint64_t seen[KEEL_COUNT_OF(unlike)];
    for (int i = 0; i < KEEL_COUNT_OF(unlike); i++) {
        seen[i] = hash_of(unlike[i]);
        for (int j = 0; j < i; j++) {
            assert_int_not_equal(seen[i], seen[j]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_starter_survives_random_rewinds),
        cmocka_unit_test(a_game_of_garbage_coroutines_and_levels_survives_random_rewinds),
        cmocka_unit_test(the_hash_is_of_what_state_holds_and_not_of_how_it_was_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
