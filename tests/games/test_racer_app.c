/* The racer as a player meets it: wins, stars and the podium. */
#include "support/app_driver.h"
#include "support/memory_files.h"
#include "support/test.h"

#include "racer/racer.h"
#include "racer/view.h"
#include "runtime/app_private.h"
#include "support/look.h"

static memory_files folder;

/* The autopilot drives, but to the app these are a player's own ticks, so records count. */
static void race_to_the_end(keel_app *app)
{
    keel_result result;
    while (!keel_session_result(app->session, &result)) {
        assert_int_equal(keel_session_tick(app->session, keel_session_autopilot(app->session), NULL), KEEL_OK);
        keel_session_animate(app->session, &(keel_stage){.save = &app->progress, .fair = true});
    }
    test_app_leave_ending(app);
}

TEST(a_win_earns_a_star_and_offers_the_next_course)
{
    memory_files_init(&folder);
    keel_app *app = test_app_at_title(&racer_game, &folder.callbacks);
    test_app_choose(app, "Race");
    test_app_choose(app, "Balanced");
    test_app_choose(app, "Palm Bay");
    race_to_the_end(app);
    assert_int_equal(racer_final_place(&app->ending), 1);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_string_equal(test_app_level(app), "open-sea");

    assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
    app = test_app_at_title(&racer_game, &folder.callbacks);
    test_app_choose(app, "Records");
    assert_contains(test_app_detail(app, "Palm Bay"), "★••");
    assert_contains(test_app_detail(app, "Open Sea"), "•••");
}

TEST(a_time_trial_earns_no_star_nor_does_a_race_that_is_lost)
{
    keel_app *app = test_app_at_title(&racer_game, NULL);
    test_app_type(app, "start.mode trial; race.laps 1; level bay");
    race_to_the_end(app);
    test_app_type(app, "start.mode race; start.rivals ruthless; autopilot.skill 0; level bay");
    race_to_the_end(app);
    assert_true(racer_final_place(&app->ending) > 1 && app->ending.result.metrics[METRIC_RACE_SECONDS] > 0);
    assert_int_equal(racer_saved_stars(&app->progress, "bay"), 0);
}

TEST(a_cup_ends_on_the_podium_with_any_number_of_rivals)
{
    static const int rivals[] = {2, 0, RACER_MAX_RIVALS};
    for (int32_t i = 0; i < KEEL_COUNT_OF(rivals); i++) {
        keel_app *app = test_app_at_title(&racer_game, NULL);
        test_app_type(app, keel_label_of("race.laps 1; race.rivals %d; display.mono 0", rivals[i]).text);
        test_app_choose(app, "Cup");
        test_app_choose(app, "Nimble");
        race_to_the_end(app);
        bool won = racer_final_place(&app->ending) == 1;
        assert_true(won || i > 0);
        assert_string_equal(test_app_detail(app, "Best cup"), won ? "★••" : "•••");
        test_look(test_app_frames(app, 70), 1, keel_label_of("podium-%d", rivals[i]).text);
        test_app_choose(app, "Another cup");
        assert_string_equal(test_app_row(app, 0), "Rider");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_earns_a_star_and_offers_the_next_course),
        cmocka_unit_test(a_time_trial_earns_no_star_nor_does_a_race_that_is_lost),
        cmocka_unit_test(a_cup_ends_on_the_podium_with_any_number_of_rivals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
