/* The promises of keel_game, held against every level of every built-in game. */
#include "support/test.h"

#include "cli/builtin_games.h"
#include "keel/keel.h"

#include <string.h>

enum { SESSION_SIZE = 40 << 20, TIMELINE_SIZE = 48 << 20, WORK = 6 << 20 };

static keel_error error;
static void *memories[2], *timeline_memory, *pixels;

static keel_session *new_session(const keel_game *game, int which)
{
    keel_session *session =
        keel_session_init(memories[which], SESSION_SIZE, &(keel_session_desc){.game = game}, &error);
    assert_non_null(session);
    return session;
}

static keel_session *started(const keel_game *game, const char *level, int which)
{
    keel_session *session = new_session(game, which);
    if (keel_session_start(session, &(keel_start){level, 11}, &error) != KEEL_OK) {
        fail_msg("%s: %s", game->name, error.message);
    }
    return session;
}

/* Fewer for a level with a crowd in it, to keep the test quick. */
static int32_t ticks_for(const keel_session *session)
{
    return keel_clamp_int((int32_t)(WORK / keel_session_snapshot_size(session)), 40, 900);
}

static void for_every_level(void (*check)(const keel_game *game, const char *level))
{
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        for (const char *const *level = (*game)->levels; *level; level++) {
            check(*game, *level);
        }
    }
}

static void assert_same_state(keel_session *a, keel_session *b)
{
    if (keel_session_hash(a) != keel_session_hash(b)) {
        const keel_level *level = keel_session_scene(a)->level;
        fail_msg("%s on %s differs at tick %u", level->game->name, level->name, keel_session_ticks(a));
    }
}

/* One session is wiped again and again, and made anew from a snapshot of the other. So state cannot lean on its
 * address, nor on what the cache or the scratch held before. */
static void check_moving(const keel_game *game, const char *level)
{
    keel_session *steady = started(game, level, 0), *moved = started(game, level, 1);
    for (int32_t tick = 0, ticks = ticks_for(steady); tick < ticks; tick++) {
        if (tick % (ticks / 3) == ticks / 6) {
            size_t size = keel_session_snapshot_size(steady);
            keel_session_snapshot(steady, timeline_memory);
            memset(memories[1], 0xDB, WORK);
            moved = new_session(game, 1);
            assert_int_equal(keel_session_restore(moved, timeline_memory, size, &error), KEEL_OK);
            memset(timeline_memory, 0xDB, size);
        }
        keel_arena *scratch = keel_session_scene(moved)->scratch;
        memset(scratch->memory, tick, scratch->capacity);
        const keel_input *input = keel_session_autopilot(steady);
        assert_int_equal(keel_session_tick(moved, input, &error), KEEL_OK);
        assert_int_equal(keel_session_tick(steady, input, &error), KEEL_OK);
        assert_same_state(steady, moved);
    }
}

TEST(state_moved_to_a_new_address_with_its_cache_rebuilt_plays_on_the_same)
{
    for_every_level(check_moving);
}

static void check_drawing(const keel_game *game, const char *level)
{
    keel_session *blind = started(game, level, 0), *watched = started(game, level, 1);
    for (int32_t tick = 0, ticks = ticks_for(blind) / 2; tick < ticks; tick++) {
        const keel_input *input = keel_session_autopilot(watched);
        keel_session_tick(blind, input, &error);
        keel_session_tick(watched, input, &error);
        keel_session_animate(watched, &(keel_stage){0});
        if (tick % (ticks / 4) == 0) {
            keel_canvas canvas;
            keel_canvas_init(&canvas, tick / (ticks / 4) % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR, pixels,
                             game->width, game->height, 0);
            keel_session_draw(watched, (keel_frame){.canvas = &canvas, .fraction = 0.5f}, UINT32_MAX);
        }
    }
    assert_same_state(blind, watched);
}

TEST(drawing_overlays_and_the_autopilot_leave_state_alone)
{
    for_every_level(check_drawing);
}

static void check_replay(const keel_game *game, const char *level)
{
    keel_session *live = new_session(game, 0), *again = new_session(game, 1);
    keel_timeline_desc desc = {.session = live, .recording_size = 8 << 20, .history_size = 32 << 20};
    keel_timeline *timeline = keel_timeline_init(timeline_memory, TIMELINE_SIZE, &desc);
    assert_int_equal(keel_timeline_start(timeline, &(keel_start){level, 5}, &error), KEEL_OK);
    for (int32_t tick = 1, ticks = ticks_for(live); tick <= ticks; tick++) {
        assert_int_equal(keel_timeline_tick(timeline, keel_session_autopilot(live), &error), KEEL_OK);
        if (tick % (ticks / 3) == 0) {
            assert_int_equal(keel_timeline_rewind(timeline, (uint32_t)ticks / 9, &error), KEEL_OK);
        }
        for (const keel_game_command *command = game->commands; tick == ticks * 3 / 4 && command && command->name;
             command++) {
            assert_int_equal(keel_timeline_command(timeline, command->name, 3, &error), KEEL_OK);
        }
    }
    size_t size = 0;
    const void *bytes = keel_timeline_replay(timeline, &size, &error);
    keel_replay replay;
    if (!bytes || keel_replay_open(&replay, bytes, size, &error) != KEEL_OK ||
        keel_replay_verify(&replay, again, &error) != KEEL_OK) {
        fail_msg("%s on %s: %s", game->name, level, error.message);
    }
    assert_same_state(live, again);
}

TEST(a_run_recorded_across_rewinds_and_commands_verifies)
{
    for_every_level(check_replay);
}

static int take_memory(void **state)
{
    (void)state;
    memories[0] = test_memory(SESSION_SIZE);
    memories[1] = test_memory(SESSION_SIZE);
    timeline_memory = test_memory(TIMELINE_SIZE);
    pixels = test_memory(keel_canvas_size(KEEL_CANVAS_COLOR, 1920, 1080));
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_moved_to_a_new_address_with_its_cache_rebuilt_plays_on_the_same),
        cmocka_unit_test(drawing_overlays_and_the_autopilot_leave_state_alone),
        cmocka_unit_test(a_run_recorded_across_rewinds_and_commands_verifies),
    };
    return cmocka_run_group_tests(tests, take_memory, NULL);
}
