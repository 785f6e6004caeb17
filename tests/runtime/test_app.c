#include "runtime/reload.h"
#include "support/app_driver.h"
#include "support/test.h"
#include "support/toy_game.h"

#include "host/headless/desktop.h"
#include "keel/import.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static keel_error error;
static keel_app *app;
static keel_session *session;
static char folder[] = "/tmp/keel-app-XXXXXX";
static char last_warning[512];

static void note_warning(void *user, keel_log_level level, const char *text)
{
    (void)user;
    if (level >= KEEL_LOG_WARNING) {
        keel_format(last_warning, sizeof last_warning, "%s", text);
    }
}

static const char *in_folder(const char *name)
{
    static char path[128];
    keel_format(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static int empty_folder(void **state)
{
    (void)state;
    const char *names[] = {"progress.sav", "progress.sav.damaged-1", "settings.sav", "run.replay", "trace.json"};
    for (int i = 0; i < KEEL_COUNT_OF(names); i++) {
        unlink(in_folder(names[i]));
    }
    last_warning[0] = '\0';
    return 0;
}

static void make_app(const char *record_to)
{
    keel_files files = keel_desktop_files(folder);
    app = test_app((keel_app_desc){.game = &toy_game,
                                   .pack = toy_pack(),
                                   .saves = &files,
                                   .files = &files,
                                   .record_to = record_to,
                                   .clock = keel_desktop_clock,
                                   .log = note_warning});
    session = keel_app_session(app);
}

static void open_level(const char *level, const char *record_to)
{
    make_app(record_to);
    assert_int_equal(keel_app_open(app, &(keel_app_opening){.level = level}, &error), KEEL_OK);
}

static void walk(int ticks)
{
    test_app_key(app, KEEL_KEY_RIGHT, true);
    test_app_frames(app, ticks);
    test_app_key(app, KEEL_KEY_RIGHT, false);
}

static float position(void)
{
    return toy_state_of(session)->x;
}

static int loudness(void)
{
    int16_t samples[2 * 8820];
    keel_mixer_render(keel_app_mixer(app), samples, 8820);
    int peak = 0;
    for (int i = 0; i < KEEL_COUNT_OF(samples); i++) {
        peak = keel_max_int(peak, abs(samples[i]));
    }
    return peak;
}

static int32_t saved(const char *name)
{
    static uint8_t memory[4096];
    keel_save save;
    keel_files files = keel_desktop_files(folder);
    keel_save_init(&save, memory, sizeof memory);
    assert_int_equal(keel_save_load(&save, &files, "progress.sav", &error), KEEL_OK);
    return keel_save_get_int(&save, name, -1);
}

static uint32_t verified_ticks(void)
{
    size_t size;
    void *bytes = keel_file_read(in_folder("run.replay"), 1 << 20, &size, &error);
    keel_replay replay;
    assert_non_null(bytes);
    assert_int_equal(keel_replay_open(&replay, bytes, size, &error), KEEL_OK);
    assert_int_equal(keel_replay_verify(&replay, toy_session(&toy_game), &error), KEEL_OK);
    free(bytes);
    return replay.ticks;
}

TEST(the_same_keys_give_the_same_state_at_any_frame_rate)
{
    const uint64_t rates[] = {7, 30, 60, 144};
    uint64_t hashes[4];
    for (int i = 0; i < 4; i++) {
        open_level("near", NULL);
        for (uint64_t frame = 0; frame < 5 * rates[i]; frame++) {
            if (frame % rates[i] == 0) {
                test_app_key(app, KEEL_KEY_RIGHT, frame / rates[i] != 2);
                test_app_key(app, KEEL_KEY_SPACE, true);
                test_app_key(app, KEEL_KEY_SPACE, false);
            }
            keel_app_frame(app, (frame + 1) * KEEL_NANOSECONDS_PER_SECOND / rates[i] -
                                    frame * KEEL_NANOSECONDS_PER_SECOND / rates[i]);
        }
        assert_int_equal(keel_session_ticks(session), 300);
        assert_int_equal(toy_carry_of(session)->hops, 5);
        assert_true(position() == 4 * 60 - 100);
        hashes[i] = keel_session_hash(session);
        assert_int_equal(hashes[i], hashes[0]);
    }
}

TEST(a_frame_between_ticks_is_drawn_between_poses)
{
    open_level("near", NULL);
    walk(5);
    const keel_canvas *canvas = keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 200); /* 0.3 of a tick */
    assert_int_equal(keel_canvas_get_pixel(canvas, 43, 0), KEEL_WHITE);
}

TEST(time_can_be_stopped_stepped_and_slowed)
{
    open_level("near", NULL);
    test_app_tap(app, KEEL_KEY_F2);
    test_app_frames(app, 10);
    assert_int_equal(keel_session_ticks(session), 0);
    test_app_tap(app, KEEL_KEY_F3);
    test_app_type(app, "step 4");
    test_app_frames(app, 10);
    assert_int_equal(keel_session_ticks(session), 5);
    test_app_type(app, "pause");
    test_app_type(app, "slow");
    test_app_frames(app, 41);
    assert_int_equal(keel_session_ticks(session), 15);
}

TEST(holding_backspace_rewinds_in_silence)
{
    open_level("near", NULL);
    for (int i = 0; i < 6; i++) {
        test_app_tap(app, KEEL_KEY_SPACE);
        walk(9);
    }
    assert_true(loudness() > 1000);
    test_app_key(app, KEEL_KEY_BACKSPACE, true);
    for (int i = 0; i < 20; i++) {
        test_app_frames(app, 1);
        assert_int_equal(loudness(), 0);
    }
    test_app_key(app, KEEL_KEY_BACKSPACE, false);
    assert_int_equal(keel_session_ticks(session), 20);
    assert_int_equal(toy_carry_of(session)->hops, 2);
    test_app_frames(app, 1);
    assert_int_equal(loudness(), 0);
}

TEST(sound_input_and_drawing_switch_off_one_by_one)
{
    open_level("near", NULL);
    test_app_type(app, "sound.enabled 0");
    test_app_frames(app, 1);
    test_app_tap(app, KEEL_KEY_SPACE);
    assert_true(loudness() == 0 && toy_carry_of(session)->hops == 1);
    test_app_type(app, "input.enabled=off");
    walk(5);
    assert_true(position() == 0);
    assert_int_equal(keel_canvas_get_pixel(test_app_frames(app, 1), 0, 0), KEEL_WHITE);
    test_app_type(app, "draw.enabled 0");
    assert_int_equal(keel_canvas_get_pixel(test_app_frames(app, 1), 0, 0), KEEL_BLACK);
}

TEST(an_overlay_comes_from_a_function_key_or_the_console)
{
    open_level("near", NULL);
    test_app_tap(app, KEEL_KEY_F5);
    assert_int_equal(keel_canvas_get_pixel(test_app_frames(app, 1), 0, 1), KEEL_WHITE);
    test_app_type(app, "overlay corner");
    assert_int_equal(keel_canvas_get_pixel(test_app_frames(app, 1), 0, 1), KEEL_BLACK);
    assert_int_equal(keel_app_show_overlay(app, "comer", true, &error), KEEL_NOT_FOUND);
    assert_contains(error.message, "did you mean 'corner'?");
}

TEST(a_recording_spans_rewinds_console_changes_levels_and_restarts)
{
    open_level("near", "run.replay");
    walk(80);
    test_app_type(app, "speed 90");
    test_app_type(app, "push 5");
    walk(40);
    test_app_type(app, "rewind 0.5");
    walk(30);
    test_app_tap(app, KEEL_KEY_R);
    assert_true(position() == 0 && keel_session_scene(session)->level->index == 1);
    assert_int_equal(keel_app_close(app, &error), KEEL_OK);
    assert_int_equal(verified_ticks(), 121);
}

TEST(the_title_leads_into_play_and_the_ending_back)
{
    open_level(NULL, NULL);
    test_app_frames(app, 30);
    assert_true(position() > 0 && loudness() == 0); /* the autopilot, unheard */
    test_app_tap(app, KEEL_KEY_DOWN);
    test_app_tap(app, KEEL_KEY_ENTER);
    test_app_frames(app, 5);
    assert_true(position() == 0 && keel_session_scene(session)->level->index == 1);

    test_app_tap(app, KEEL_KEY_ESCAPE);
    walk(5);
    test_app_tap(app, KEEL_KEY_ESCAPE);
    assert_true(position() == 0);

    walk(400);
    test_app_tap(app, KEEL_KEY_ENTER); /* too soon to count */
    test_app_frames(app, 60);
    assert_true(position() == 400);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_true(position() < 10);
    keel_app_close(app, &error);
    assert_int_equal(saved("hops"), -1);
}

TEST(records_count_only_until_the_rules_are_bent)
{
    open_level("near", NULL);
    test_app_tap(app, KEEL_KEY_SPACE);
    test_app_type(app, "speed 61");
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_true(saved("hops") == 1 && saved("unfair_hops") == 2);
}

TEST(the_players_settings_last_but_the_command_lines_do_not)
{
    make_app(NULL);
    keel_tunables_set(keel_app_tunables(app)[1], "display.scale", "3", NULL);
    keel_app_open(app, &(keel_app_opening){.level = "near"}, &error);
    test_app_type(app, "display.mono 1");
    /* Pause, Options, Controls, and the first row there. */
    const keel_control keys[] = {KEEL_KEY_ESCAPE, KEEL_KEY_DOWN,  KEEL_KEY_DOWN, KEEL_KEY_ENTER,
                                 KEEL_KEY_F12,    KEEL_KEY_UP,    KEEL_KEY_UP,   KEEL_KEY_ENTER,
                                 KEEL_KEY_F12,    KEEL_KEY_ENTER, KEEL_KEY_R};
    for (int i = 0; i < KEEL_COUNT_OF(keys); i++) {
        test_app_tap(app, keys[i]);
    }
    assert_int_equal(keel_app_close(app, &error), KEEL_OK);

    open_level("near", NULL);
    assert_true(keel_app_display(app)->mono == 1 && keel_app_display(app)->scale == 0);
    walk(3);
    test_app_tap(app, KEEL_KEY_SPACE);
    test_app_tap(app, KEEL_KEY_R); /* the game's now, so no restart */
    assert_true(toy_carry_of(session)->hops == 1 && position() == 3);
}

TEST(a_damaged_save_is_reported_and_kept)
{
    open_level("near", NULL);
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_int_equal(truncate(in_folder("progress.sav"), 30), 0);
    open_level("near", NULL);
    assert_contains(last_warning, "progress.sav");
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_int_equal(access(in_folder("progress.sav.damaged-1"), F_OK), 0);
    assert_int_equal(saved("hops"), 1);
}

static const keel_map *any_level(void *map, const char *name)
{
    (void)name;
    return map;
}

TEST(a_reload_keeps_the_place_and_a_bad_one_keeps_everything)
{
    void *scratch = test_memory(4096);
    open_level("near", "run.replay");
    walk(30);
    uint64_t hash = keel_session_hash(session);
    assert_int_not_equal(
        keel_app_reload(app, NULL, (keel_level_source){(void *)toy_map_with_goal(0), any_level}, scratch, &error),
        KEEL_OK);
    assert_contains(error.message, ".tmx:2: ");
    assert_int_equal(keel_session_hash(session), hash);

    walk(10);
    assert_int_equal(
        keel_app_reload(app, NULL, (keel_level_source){(void *)toy_map_with_goal(50), any_level}, scratch, &error),
        KEEL_OK);
    walk(5);
    test_app_type(app, "rewind 10");
    assert_true(position() == 40);
    walk(10);
    assert_string_equal(keel_session_scene(session)->level->name, "far");
    keel_app_close(app, &error);
    assert_int_equal(verified_ticks(), 40);
}

TEST(a_mistyped_level_at_the_console_does_not_end_the_run)
{
    open_level("near", NULL);
    walk(10);
    keel_console_queue(keel_app_console(app), "level fra");
    test_app_frames(app, 1);
    assert_contains(last_warning, "did you mean 'far'?");
    assert_true(position() == 10);
}

TEST(the_console_takes_a_word_or_a_number_as_a_seed_but_not_a_slip)
{
    open_level("near", NULL);
    test_app_type(app, "level far ab");
    assert_int_equal(keel_session_scene(session)->level->seed, 3000000000u + 26 + 2);
    test_app_type(app, "level far 12");
    keel_console_queue(keel_app_console(app), "level near 13x");
    test_app_frames(app, 1);
    assert_contains(last_warning, "13x");
    assert_int_equal(keel_session_scene(session)->level->seed, 12);
}

TEST(the_profiler_times_ticks_and_draws)
{
    open_level("near", NULL);
    test_app_tap(app, KEEL_KEY_F1);
    test_app_frames(app, 5);
    test_app_type(app, "trace trace.json");
    size_t size;
    char *text = keel_file_read(in_folder("trace.json"), 1 << 20, &size, &error);
    assert_contains(text, "\"tick\"");
    assert_contains(text, "\"draw\"");
    free(text);
}

TEST(a_restart_forgives_this_level_but_not_what_was_carried_into_it)
{
    open_level("near", NULL);
    test_app_type(app, "push 1");
    test_app_tap(app, KEEL_KEY_R);
    test_app_tap(app, KEEL_KEY_SPACE);
    test_app_type(app, "push 100");
    test_app_frames(app, 1);
    assert_string_equal(keel_session_scene(session)->level->name, "far");
    test_app_tap(app, KEEL_KEY_R);
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_true(saved("hops") == 1 && saved("unfair_hops") == 2);
}

TEST(a_change_to_the_view_leaves_a_run_fair)
{
    open_level("near", NULL);
    test_app_type(app, "view.zoom 2");
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_true(saved("hops") == 1 && saved("unfair_hops") == -1);
}

TEST(a_level_built_from_changed_tunables_is_unfair_though_they_are_put_back)
{
    open_level("near", NULL);
    test_app_type(app, "ballast 1; restart; reset all");
    test_app_tap(app, KEEL_KEY_SPACE);
    keel_app_close(app, &error);
    assert_true(saved("hops") == -1 && saved("unfair_hops") == 1);
}

static void tap_each(const keel_control *keys)
{
    for (; *keys; keys++) {
        test_app_tap(app, *keys);
        test_app_frames(app, 1);
    }
}

TEST(pausing_always_offers_resume_first)
{
    open_level("near", NULL);
    walk(5);
    tap_each((const keel_control[]){KEEL_KEY_ESCAPE, KEEL_KEY_DOWN, KEEL_KEY_ENTER, 0});
    assert_true(position() == 0);
    walk(7);
    tap_each((const keel_control[]){KEEL_KEY_ESCAPE, KEEL_KEY_ENTER, 0});
    walk(1);
    assert_true(position() == 8);
}

TEST(rebinding_passes_over_the_keys_that_never_reach_a_game)
{
    open_level("near", NULL);
    /* Pause, Options, Controls, and the first row there. */
    tap_each((const keel_control[]){KEEL_KEY_ESCAPE, KEEL_KEY_DOWN, KEEL_KEY_DOWN, KEEL_KEY_ENTER, KEEL_KEY_UP,
                                    KEEL_KEY_UP, KEEL_KEY_ENTER, KEEL_KEY_ENTER, 0});
    tap_each((const keel_control[]){KEEL_KEY_TILDE, KEEL_KEY_F2, KEEL_KEY_J, 0});
    tap_each((const keel_control[]){KEEL_KEY_ESCAPE, KEEL_KEY_ESCAPE, KEEL_KEY_ESCAPE, KEEL_KEY_J, 0});
    assert_int_equal(toy_carry_of(session)->hops, 1);
}

TEST(after_a_reload_a_restart_can_be_recorded_again)
{
    open_level("near", NULL);
    walk(30);
    keel_level_source edited = {(void *)toy_map_with_goal(50), any_level};
    assert_int_equal(keel_app_reload(app, NULL, edited, test_memory(4096), &error), KEEL_OK);
    test_app_type(app, "restart");
    walk(12);
    test_app_type(app, "record run.replay");
    assert_int_equal(verified_ticks(), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_same_keys_give_the_same_state_at_any_frame_rate, empty_folder),
        cmocka_unit_test_teardown(a_frame_between_ticks_is_drawn_between_poses, empty_folder),
        cmocka_unit_test_teardown(time_can_be_stopped_stepped_and_slowed, empty_folder),
        cmocka_unit_test_teardown(holding_backspace_rewinds_in_silence, empty_folder),
        cmocka_unit_test_teardown(sound_input_and_drawing_switch_off_one_by_one, empty_folder),
        cmocka_unit_test_teardown(an_overlay_comes_from_a_function_key_or_the_console, empty_folder),
        cmocka_unit_test_teardown(a_recording_spans_rewinds_console_changes_levels_and_restarts, empty_folder),
        cmocka_unit_test_teardown(the_title_leads_into_play_and_the_ending_back, empty_folder),
        cmocka_unit_test_teardown(records_count_only_until_the_rules_are_bent, empty_folder),
        cmocka_unit_test_teardown(the_players_settings_last_but_the_command_lines_do_not, empty_folder),
        cmocka_unit_test_teardown(a_damaged_save_is_reported_and_kept, empty_folder),
        cmocka_unit_test_teardown(a_reload_keeps_the_place_and_a_bad_one_keeps_everything, empty_folder),
        cmocka_unit_test_teardown(a_mistyped_level_at_the_console_does_not_end_the_run, empty_folder),
        cmocka_unit_test_teardown(the_console_takes_a_word_or_a_number_as_a_seed_but_not_a_slip, empty_folder),
        cmocka_unit_test_teardown(the_profiler_times_ticks_and_draws, empty_folder),
        cmocka_unit_test_teardown(a_restart_forgives_this_level_but_not_what_was_carried_into_it, empty_folder),
        cmocka_unit_test_teardown(a_change_to_the_view_leaves_a_run_fair, empty_folder),
        cmocka_unit_test_teardown(a_level_built_from_changed_tunables_is_unfair_though_they_are_put_back, empty_folder),
        cmocka_unit_test_teardown(pausing_always_offers_resume_first, empty_folder),
        cmocka_unit_test_teardown(rebinding_passes_over_the_keys_that_never_reach_a_game, empty_folder),
        cmocka_unit_test_teardown(after_a_reload_a_restart_can_be_recorded_again, empty_folder),
    };
    int failures = mkdtemp(folder) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    rmdir(folder);
    return failures;
}
