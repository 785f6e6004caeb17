/* What every game's menus owe a player, held against each built-in game. */
#include "support/app_driver.h"
#include "support/look.h"
#include "support/test.h"

#include "cli/builtin_games.h"
#include "porpoise/porpoise.h"
#include "racer/racer.h"
#include "runtime/app_private.h"

static keel_app *open_title(const keel_game *game, bool handheld)
{
    keel_app *app = test_app((keel_app_desc){.game = game, .handheld = handheld});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    test_app_frames(app, 2);
    return app;
}

static void touch_row(keel_app *app, int32_t row)
{
    keel_region box = keel_menu_row_region(&app->menu, row);
    keel_control_event event = {.control = KEEL_TOUCH, .position = {box.x + 8, box.y + box.height / 2}};
    assert_true(box.width > 0);
    event.kind = KEEL_CONTROL_DOWN;
    keel_app_feed(app, &event);
    event.kind = KEEL_CONTROL_UP;
    keel_app_feed(app, &event);
    test_app_frames(app, 3);
}

/* Opens what a row of the title leads to, and leaves it again. False if that is no page, but a run. */
static bool visit_page(const keel_game *game, int32_t row)
{
    keel_app *app = open_title(game, false);
    uint32_t title = app->menu.pages[0].id;
    touch_row(app, row);
    if (app->mode != KEEL_APP_TITLE) {
        return false;
    }
    assert_string_equal(test_app_row(app, app->menu.count - 1), "Back");
    touch_row(app, app->menu.count - 1);
    assert_int_equal(app->menu.pages[0].id, title);
    return true;
}

TEST(every_page_under_a_title_can_be_left_by_touch)
{
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        int32_t pages = 0, options = test_app_find_row(open_title(*game, false), "Options");
        for (int32_t row = 0; row <= options; row++) {
            pages += visit_page(*game, row);
        }
        assert_true(pages >= 2);
    }
}

TEST(every_title_has_one_tune_that_comes_back_after_a_run)
{
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        keel_app *app = open_title(*game, false);
        keel_voice first = app->menu_music;
        test_app_frames(app, 2);
        assert_true(keel_mixer_is_playing(app->mixer, first) && app->menu_music.id == first.id);
        assert_int_equal(keel_app_play(app, NULL, 1, NULL), KEEL_OK);
        test_app_frames(app, 2);
        assert_false(keel_mixer_is_playing(app->mixer, first));
        keel_app_return_to_title(app);
        test_app_frames(app, 1);
        assert_true(keel_mixer_is_playing(app->mixer, app->menu_music));
    }
}

TEST(nothing_of_a_game_shows_through_the_pause_menu)
{
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        keel_app *app = open_title(*game, false);
        test_app_type(app, "display.mono 0");
        assert_int_equal(keel_app_play(app, NULL, 1, NULL), KEEL_OK);
        test_app_tap(app, KEEL_KEY_ESCAPE);
        const keel_canvas *canvas = test_app_frames(app, 1);
        keel_region row = keel_menu_row_region(&app->menu, test_app_find_row(app, "Quit"));
        for (int32_t x = row.x; x < row.x + row.width; x++) {
            assert_int_equal(keel_canvas_get_pixel(canvas, x, row.y), app->theme.panel | KEEL_BLACK);
        }
    }
}

TEST(a_game_that_starts_in_one_bit_offers_colour_on_its_title_unless_the_device_has_none)
{
    assert_int_equal(test_app_find_row(open_title(&racer_game, true), "Colour"), -1);
    keel_app *app = open_title(&racer_game, false);
    assert_int_equal(test_app_choose(app, "Colour")->format, KEEL_CANVAS_COLOR);
    assert_int_equal(test_app_choose(app, "1-bit")->format, KEEL_CANVAS_MONO);
}

TEST(a_run_that_sets_no_record_says_so_as_it_ends)
{
    int32_t ink[2];
    for (int32_t rewound = 0; rewound <= 1; rewound++) {
        keel_app *app = test_app_at_title(&porpoise_game, NULL);
        test_app_type(app, rewound ? "level cove; rewind" : "level cove");
        while (app->decided_ticks == 0) {
            assert_int_equal(keel_app_step(app, NULL), KEEL_OK);
        }
        keel_canvas_clear(&app->canvas, KEEL_BLACK);
        keel_app_draw_banners(app);
        ink[rewound] = test_count_pixels(&app->canvas, KEEL_WHITE);
    }
    assert_true(ink[0] == 0 && ink[1] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_page_under_a_title_can_be_left_by_touch),
        cmocka_unit_test(every_title_has_one_tune_that_comes_back_after_a_run),
        cmocka_unit_test(nothing_of_a_game_shows_through_the_pause_menu),
        cmocka_unit_test(a_game_that_starts_in_one_bit_offers_colour_on_its_title_unless_the_device_has_none),
        cmocka_unit_test(a_run_that_sets_no_record_says_so_as_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
