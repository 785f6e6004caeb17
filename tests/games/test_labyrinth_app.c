/* The labyrinth as a player meets it: through its menus, with a save, and on a small device. */
#include "support/app_driver.h"
#include "support/look.h"
#include "support/memory_files.h"
#include "support/rolling.h"
#include "support/test.h"

#include "labyrinth/labyrinth.h"
#include "labyrinth/view.h"
#include "runtime/app_private.h"

#include <stdlib.h>
#include <string.h>

static void tap(keel_app *app, keel_control key, int32_t times)
{
    for (int32_t i = 0; i < times; i++) {
        test_app_tap(app, key);
        test_app_frames(app, 2);
    }
}

static void enter_seed(keel_app *app, const char *text)
{
    tap(app, KEEL_KEY_ENTER, 1);
    for (; *text; text++) {
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_TEXT, .text = {*text}});
        test_app_frames(app, 1);
    }
    tap(app, KEEL_KEY_ENTER, 1);
}

static void light_every_beacon(keel_app *app)
{
    keel_session *session = keel_app_session(app);
    for (const labyrinth_run *run = test_labyrinth_run(session); run->phase != PHASE_WON;) {
        test_labyrinth_place(session, labyrinth_middle_of(labyrinth_goal(run, keel_session_scene(session)->assets)));
        assert_int_equal(keel_app_step(app, NULL), KEEL_OK);
    }
    test_app_leave_ending(app);
}

TEST(a_typed_seed_replaces_the_old_one_and_an_empty_one_keeps_it)
{
    keel_app *app = test_app((keel_app_desc){.game = &labyrinth_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    test_app_frames(app, 2);
    tap(app, KEEL_KEY_ENTER, 1);
    tap(app, KEEL_KEY_DOWN, LABYRINTH_LEVELS);
    enter_seed(app, "77");
    enter_seed(app, "ab");
    enter_seed(app, "");
    tap(app, KEEL_KEY_UP, 3);
    tap(app, KEEL_KEY_ENTER, 1);
    const keel_level *level = keel_session_scene(keel_app_session(app))->level;
    assert_string_equal(level->name, "forge");
    assert_int_equal(level->seed, 3000000000u + 26 + 2);
}

TEST(switching_the_sound_midway_cannot_leave_a_record_of_no_time)
{
    keel_app *app = test_app((keel_app_desc){.game = &labyrinth_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){.level = "hollow"}, NULL), KEEL_OK);
    keel_session *session = keel_app_session(app);
    labyrinth_run *run = test_labyrinth_run(session);
    test_labyrinth_place(session, labyrinth_middle_of(run->beacons[1]));
    test_app_frames(app, 3);
    test_app_type(app, "sound.enabled 0");
    test_app_frames(app, 3);
    run->clock = 0;
    test_app_frames(app, 3);
    assert_int_equal(run->phase, PHASE_LOST);
    labyrinth_record record = labyrinth_saved_record(&app->progress, "hollow", NULL);
    assert_int_equal(record.lit, 1);
    assert_in_range(record.ticks, 1, run->ticks);
}

TEST(a_level_too_large_for_memory_is_refused_with_the_size_it_would_need)
{
    enum { SIZE = 200 << 10 };
    keel_error error = {0};
    keel_session_desc desc = {.game = &labyrinth_game};
    keel_session *session = keel_session_init(test_memory(SIZE), SIZE, &desc, &error);
    assert_non_null(session);
    assert_int_equal(keel_session_start(session, &(keel_start){"deep", 1}, &error), KEEL_FULL);
    assert_contains(error.message, "needs at least ");
    size_t needed = 1024 * (size_t)strtol(strpbrk(error.message, "0123456789"), NULL, 10);
    assert_true(needed > 501 * 501 * 3 / 2);

    /* It ran out before its state was taken, yet the figure is all that it needs. */
    size_t enough = SIZE - session->arena.capacity + needed;
    session = keel_session_init(test_memory(enough), enough, &desc, &error);
    assert_int_equal(keel_session_start(session, &(keel_start){"deep", 1}, &error), KEEL_OK);
}

TEST(the_large_map_has_a_button_and_a_touch_on_it_closes_the_map)
{
    keel_app *app = test_app((keel_app_desc){.game = &labyrinth_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){.level = "hollow"}, NULL), KEEL_OK);
    const labyrinth_run *run = test_labyrinth_run(keel_app_session(app));
    tap(app, KEEL_KEY_X, 1);
    assert_true(run->map_open);

    const keel_canvas *canvas = test_app_frames(app, 1);
    test_look(canvas, 2, "large-map");
    keel_region corner = LABYRINTH_CHART;
    keel_input touch = {.pointer.pressed = KEEL_POINTER_PRIMARY};
    int32_t gold = 0;
    for (int32_t y = corner.y; y < corner.y + corner.height; y++) {
        for (int32_t x = corner.x; x < corner.x + corner.width; x++) {
            if (keel_canvas_get_pixel(canvas, x, y) == LABYRINTH_GOLD) {
                gold++;
                touch.pointer.x = (int16_t)x;
                touch.pointer.y = (int16_t)y;
            }
        }
    }
    assert_true(gold > 500);
    assert_int_equal(keel_session_tick(keel_app_session(app), &touch, NULL), KEEL_OK);
    assert_false(run->map_open);
}

TEST(enter_leads_through_every_level_to_the_finale_and_the_next_day_has_the_same_seed)
{
    static memory_files folder;
    memory_files_init(&folder);
    keel_app *app = test_app_at_title(&labyrinth_game, &folder.callbacks);
    test_app_choose(app, "Play");
    keel_label seed = keel_label_of("%s", test_app_detail(app, "Seed"));
    for (int32_t level = 0; level < LABYRINTH_LEVELS; level++) {
        test_app_tap(app, KEEL_KEY_ENTER);
        assert_string_equal(test_app_level(app), labyrinth_levels[level]);
        light_every_beacon(app);
        assert_int_equal(strcmp(test_app_row(app, 0), "The way is lit") == 0, level >= LABYRINTH_LEVELS - 2);
    }
    assert_string_equal(test_app_detail(app, "Levels"), "★★★★★");

    for (int32_t fixed = 0; fixed <= 1; fixed++) {
        assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
        app = test_app((keel_app_desc){.game = &labyrinth_game, .saves = &folder.callbacks});
        assert_int_equal(keel_app_open(app, &(keel_app_opening){.seed = 77, .fixed_seed = fixed}, NULL), KEEL_OK);
        test_app_frames(app, 2);
        test_app_choose(app, "Play");
        assert_string_equal(test_app_detail(app, "Seed"), fixed ? "77" : seed.text);
        assert_contains(test_app_detail(app, "The Forge"), "★");
    }
}

TEST(a_win_after_a_rewind_still_leads_deeper)
{
    keel_app *app = test_app_at_title(&labyrinth_game, NULL);
    test_app_type(app, "level hollow; rewind");
    light_every_beacon(app);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_string_equal(test_app_level(app), "glacier");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_seed_replaces_the_old_one_and_an_empty_one_keeps_it),
        cmocka_unit_test(switching_the_sound_midway_cannot_leave_a_record_of_no_time),
        cmocka_unit_test(a_level_too_large_for_memory_is_refused_with_the_size_it_would_need),
        cmocka_unit_test(the_large_map_has_a_button_and_a_touch_on_it_closes_the_map),
        cmocka_unit_test(enter_leads_through_every_level_to_the_finale_and_the_next_day_has_the_same_seed),
        cmocka_unit_test(a_win_after_a_rewind_still_leads_deeper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
