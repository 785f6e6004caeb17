/* The porpoise game as a player meets it: from its title to its ending, and back the next day. */
#include "support/app_driver.h"
#include "support/memory_files.h"
#include "support/test.h"

#include "porpoise/porpoise.h"
#include "porpoise/view.h"
#include "runtime/app_private.h"
#include "support/look.h"

static memory_files folder;

static void sink_quota(keel_app *app)
{
    const keel_scene *scene = keel_session_scene(keel_app_session(app));
    const porpoise_assets *assets = scene->assets;
    porpoise_hunt *hunt = (porpoise_hunt *)scene->state;
    hunt->sunk = assets->quota;
    hunt->score = 2 * assets->par;
}

TEST(enter_leads_through_every_sea_to_the_finale_and_progress_is_kept)
{
    memory_files_init(&folder);
    keel_app *app = test_app_at_title(&porpoise_game, &folder.callbacks);
    test_app_choose(app, "Play");
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        test_app_tap(app, KEEL_KEY_ENTER);
        assert_string_equal(test_app_level(app), porpoise_levels[level]);
        sink_quota(app);
        test_app_leave_ending(app);
        assert_string_equal(test_app_row(app, 0), level < PORPOISE_LEVELS - 2 ? "Choose a sea" : "The sea is yours");
    }
    assert_string_equal(test_app_detail(app, "Stars"), "18 of 18");
    test_look(test_app_frames(app, 1), 1, "porpoise-finale");

    assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
    app = test_app_at_title(&porpoise_game, &folder.callbacks);
    test_app_choose(app, "Play");
    assert_string_equal(test_app_detail(app, "Ember Blockade"), "★★★");
}

TEST(a_win_after_a_rewind_opens_the_next_sea_but_earns_one_star_and_no_score)
{
    keel_app *app = test_app_at_title(&porpoise_game, NULL);
    test_app_type(app, "level cove");
    test_app_frames(app, 3);
    test_app_type(app, "rewind");
    sink_quota(app);
    test_app_leave_ending(app);
    assert_string_equal(test_app_detail(app, "Palm Cove"), "★••");
    assert_int_equal(porpoise_saved_scores(&app->progress, "cove").best[0], 0);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_string_equal(test_app_level(app), "regatta");
}

TEST(the_fleet_is_open_to_all_but_does_not_end_the_game)
{
    keel_app *app = test_app_at_title(&porpoise_game, NULL);
    test_app_type(app, "level fleet");
    sink_quota(app);
    test_app_leave_ending(app);
    assert_string_equal(test_app_row(app, 0), "Choose a sea");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_leads_through_every_sea_to_the_finale_and_progress_is_kept),
        cmocka_unit_test(a_win_after_a_rewind_opens_the_next_sea_but_earns_one_star_and_no_score),
        cmocka_unit_test(the_fleet_is_open_to_all_but_does_not_end_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
