/* The platformer as a player meets it: from its title to its ending, and back the next day. */
#include "support/app_driver.h"
#include "support/memory_files.h"
#include "support/test.h"

#include "platformer/platformer.h"
#include "platformer/view.h"

static memory_files folder;

static void reach_beacon(keel_app *app)
{
    const keel_scene *scene = keel_session_scene(keel_app_session(app));
    const platformer_level *level = scene->assets;
    platformer_state *state = (platformer_state *)scene->state;
    state->hero = platformer_hero_at(level->props[level->goal].feet);
    state->stars = 5;
    test_app_leave_ending(app);
}

TEST(enter_leads_through_every_level_to_the_finale_and_progress_is_kept)
{
    memory_files_init(&folder);
    keel_app *app = test_app_at_title(&platformer_game, &folder.callbacks);
    for (int32_t level = 0; level < PLATFORMER_LEVELS; level++) {
        test_app_tap(app, KEEL_KEY_ENTER);
        assert_string_equal(test_app_level(app), platformer_levels[level]);
        reach_beacon(app);
    }
    assert_string_equal(test_app_row(app, 0), "Every beacon is lit");
    assert_string_equal(test_app_detail(app, "Stars"), "12 of 18");

    assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
    app = test_app_at_title(&platformer_game, &folder.callbacks);
    test_app_choose(app, "Levels");
    assert_string_equal(test_app_detail(app, "Last Light"), "★★•");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_leads_through_every_level_to_the_finale_and_progress_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
