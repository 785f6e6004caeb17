/* The summoner as a player meets it: from its title to its ending, and back the next day. */
#include "support/app_driver.h"
#include "support/memory_files.h"
#include "support/test.h"

#include "summoner/summoner.h"
#include "summoner/view.h"

static memory_files folder;

static summoner_state *state_of(keel_app *app)
{
    return (summoner_state *)keel_session_scene(keel_app_session(app))->state;
}

/* Opens the stairs by fiat, takes them, and answers the ending. */
static void win_floor(keel_app *app)
{
    const summoner_floor *floor = keel_session_scene(keel_app_session(app))->assets;
    state_of(app)->phase = PHASE_OPEN;
    state_of(app)->hero.position = summoner_center_of(floor->exit);
    test_app_leave_ending(app);
}

static int32_t depth_of(keel_app *app)
{
    return ((const summoner_carry *)keel_session_scene(keel_app_session(app))->carry)->depth;
}

TEST(each_win_leads_to_the_next_floor_the_last_to_the_dawn_and_that_to_the_depths)
{
    memory_files_init(&folder);
    keel_app *app = test_app_at_title(&summoner_game, &folder.callbacks);
    test_app_choose(app, "Begin");
    for (const char *const *level = summoner_levels; level[1]; level++) {
        assert_string_equal(test_app_level(app), *level);
        win_floor(app);
    }
    assert_string_equal(test_app_row(app, 0), "The night is over");
    assert_string_equal(test_app_detail(app, "Stars"), "15 of 15");
    test_app_choose(app, "Enter the Depths");
    for (int32_t depth = 0; depth < 2; depth++) {
        assert_string_equal(test_app_level(app), "depths");
        assert_int_equal(depth_of(app), depth);
        win_floor(app);
    }

    assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
    app = test_app_at_title(&summoner_game, &folder.callbacks);
    test_app_choose(app, "Continue");
    assert_string_equal(test_app_level(app), "depths");
    assert_int_equal(depth_of(app), 2);
}

TEST(a_loss_leads_to_the_list_with_the_same_floor_chosen)
{
    keel_app *app = test_app_at_title(&summoner_game, NULL);
    test_app_type(app, "level gallery; step 1500; pause");
    assert_int_equal(state_of(app)->phase, PHASE_LOST);
    test_app_leave_ending(app);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_string_equal(test_app_level(app), "gallery");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_win_leads_to_the_next_floor_the_last_to_the_dawn_and_that_to_the_depths),
        cmocka_unit_test(a_loss_leads_to_the_list_with_the_same_floor_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
