#include "support/allocations.h"
#include "support/app_driver.h"
#include "support/test.h"

#include "host/headless/desktop.h"
#include "keel/keel.h"
#include "racer/racer.h"
#include "runtime/session_private.h"

static keel_app *open_race(void)
{
    keel_app *app =
        test_app((keel_app_desc){.game = &racer_game, .clock = keel_desktop_clock, .heap = keel_desktop_heap});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){.autopilot = true}, NULL), KEEL_OK);
    return app;
}

TEST(the_counter_sees_an_allocation)
{
    size_t before = allocations;
    test_memory(1);
    assert_int_equal(allocations, before + 1);
}

TEST(ten_thousand_ticks_and_draws_allocate_nothing)
{
    static const char *const lines[] = {"overlay gates", "profiler", "fps",     "restart", "overlay gates",
                                        "profiler",      "help",     "restart", "fps",     "rewind 2"};
    keel_app *app = open_race();
    size_t before = allocations;
    for (int frame = 0; frame < 10000; frame++) {
        int16_t samples[2 * 64];
        test_app_frames(app, 1);
        keel_mixer_render(keel_app_mixer(app), samples, 64);
        if (frame % 1000 == 999) {
            test_app_type(app, lines[frame / 1000]);
        }
    }
    assert_int_equal(allocations, before);
    assert_int_equal(keel_session_ticks(keel_app_session(app)), 2000 - 2 * racer_game.tick_rate);
}

TEST(a_thousand_restarts_grow_no_memory)
{
    keel_app *app = open_race();
    keel_session *session = keel_app_session(app);
    test_app_frames(app, 1);
    size_t before = allocations, high_water = session->arena.high_water;
    uint64_t hash = keel_session_hash(session);
    for (int restart = 0; restart < 1000; restart++) {
        test_app_tap(app, KEEL_KEY_R);
        assert_int_equal(keel_session_hash(session), hash);
        keel_app_step(app, NULL);
    }
    assert_int_equal(allocations, before);
    assert_int_equal(session->arena.high_water, high_water);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counter_sees_an_allocation),
        cmocka_unit_test(ten_thousand_ticks_and_draws_allocate_nothing),
        cmocka_unit_test(a_thousand_restarts_grow_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
