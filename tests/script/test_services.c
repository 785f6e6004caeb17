/* The modules that exist only inside the engine, and the monitor, as a player's app shows them. */
#include "support/test.h"

#include "lua/script/script_private.h"
#include "runtime/session_private.h"
#include "support/app_driver.h"
#include "support/listen.h"
#include "support/memory_files.h"
#include "support/scripted.h"

#include <stdlib.h>
#include <string.h>

#define GAME(body)                                                                                                     \
    "local keel = require 'keel'; local game = { tick = function() end, draw = function() end }\n" body "\nreturn "    \
    "game"

TEST(keys_and_the_pointer_reach_a_tick_by_name)
{
    keel_app *app =
        test_script_app(GAME("game.actions = { jump = 'space', duck = 'down' }; game.axes = { move = 'left/right' }\n"
                             "function game.tick() local input = keel.input\n"
                             "  print(input.pressed('jump'), input.held('jump'), input.held('duck'), "
                             "input.axis('move'), input.pointer())\n"
                             "end"),
                        "shore", (keel_app_desc){0});
    test_app_key(app, KEEL_KEY_SPACE, true);
    test_app_key(app, KEEL_KEY_LEFT, true);
    test_app_frames(app, 2);
    assert_string_equal(test_script_printed(), "true\ttrue\tfalse\t-1.0\t0\t0\tfalse\tfalse\n"
                                               "false\ttrue\tfalse\t-1.0\t0\t0\tfalse\tfalse\n");
}

static double pitch_in(keel_app *app)
{
    test_app_frames(app, 5);
    test_tape tape = test_tape_new(1);
    tape.mixer = keel_app_mixer(app);
    test_record(&tape, 0.3);
    return test_frequency(&tape, 0.05, 0.25);
}

static double pitch_of(const char *source)
{
    return pitch_in(test_script_app(source, "shore", (keel_app_desc){0}));
}

/* Each leaves what it plays to be collected, and its memory to be used again. */
#define SOUNDING(play)                                                                                                 \
    GAME("game.events = { 'beep' }\n"                                                                                  \
         "function game.tick() if keel.game.ticks() == 1 then keel.game.emit('beep', 0, 0, 660) end\n"                 \
         "  collectgarbage(); for i = 1, 200 do local _ = ('z'):rep(i) end end\n"                                      \
         "function game.on_event(_, _, _, _, strength) " play " end")

TEST(an_event_becomes_a_sound_of_the_pitch_asked_for)
{
    assert_near(
        pitch_of(SOUNDING("keel.mixer.play_synth { volume = 0.5, frequency = strength, sustain = 1, hold = 1 }")), 660,
        2);
    assert_near(pitch_of(SOUNDING("keel.mixer.play_tune({ tempo = 30, tracks = { { notes = ('A4 '):rep(20),"
                                  "instrument = keel.mixer.synth { volume = 0.5, sustain = 1 } } } }, { pitch = 2 })")),
                880, 2);
}

TEST(a_save_keeps_any_plain_value_for_the_next_start)
{
    const char *source =
        GAME("function game.start_view()\n"
             "  local old = keel.save.get('all', { runs = 0, list = {} })\n"
             "  print(old.runs, old.list[1], old.list[2], old.exact == 0.1, table.unpack(keel.save.names()))\n"
             "  keel.save.set('all', { runs = old.runs + 1, list = { 'a', false }, exact = 0.1 })\n"
             "  keel.save.set('gone', 1); keel.save.set('gone', nil)\n"
             "end");
    const char *const expected[] = {"0\tnil\tnil\tfalse\n", "1\ta\tfalse\ttrue\tall\n"};
    static memory_files folder;
    memory_files_init(&folder);
    for (int i = 0; i < KEEL_COUNT_OF(expected); i++) {
        keel_app *app = test_script_app(source, "shore", (keel_app_desc){.saves = &folder.callbacks});
        test_app_frames(app, 1);
        assert_string_equal(test_script_printed(), expected[i]);
        assert_int_equal(keel_app_close(app, NULL), KEEL_OK);
    }
}

TEST(a_menus_choice_reaches_the_level_and_the_ending_comes_back)
{
    keel_app *app = test_script_app(
        GAME("game.choices = { hero = { 'knight', 'thief' } }; game.metrics = { 'gold' }; local index = 1\n"
             "function game.menu(_, _, fresh)\n"
             "  local ending = keel.menu.ending()\n"
             "  if fresh and ending then print(ending.outcome, ending.metrics.gold, ending.seed) end\n"
             "  keel.menu.begin('title')\n"
             "  index = keel.menu.choice('Hero', index, game.choices.hero)\n"
             "  keel.menu.choose('hero', game.choices.hero[index])\n"
             "  if keel.menu.button('Go') then keel.menu.play(nil, 9) end\n"
             "end\n"
             "function game.init(s, level) s.thief = level.choices.hero == 'thief' end\n"
             "function game.result(s) return s.thief and 'lost', { gold = 4 } end"),
        NULL, (keel_app_desc){0});
    test_app_frames(app, 2);
    test_app_tap(app, KEEL_KEY_RIGHT);
    test_app_tap(app, KEEL_KEY_DOWN);
    test_app_tap(app, KEEL_KEY_ENTER);
    test_app_frames(app, 70);
    test_app_tap(app, KEEL_KEY_ENTER);
    assert_string_equal(test_script_printed(), "lost\t4.0\t9\n");
}

TEST(a_carried_table_reaches_the_next_level_and_a_restart)
{
    keel_app *app =
        test_script_app(GAME("function game.init(s, level) s.bag = level.carry.bag or { 0 }; print(s.bag[1]) end\n"
                             "function game.tick(s) s.bag[1] = s.bag[1] + 1\n"
                             "  if keel.game.ticks() == 2 then keel.game.go_to('shore', s) end end"),
                        "shore", (keel_app_desc){0});
    test_app_frames(app, 7);
    test_app_type(app, "restart");
    assert_string_equal(test_script_printed(), "0\n3\n6\n6\n");
}

TEST(a_recording_plays_from_the_games_folder)
{
    keel_app *app = test_script_app(GAME(""), "shore", (keel_app_desc){0});
    test_script_write("", "@tests/script/jumble");
    test_script_write(
        "main.lua",
        GAME("function game.start_view() keel.mixer.play(keel.game.assets():sound('beep'), { loop = true }) end"));
    assert_int_equal(test_script_reload(app, &(keel_error){0}), KEEL_OK);
    assert_near(pitch_in(app), 500, 2);
}

TEST(no_argument_crashes_a_function_of_the_engines_modules)
{
    char modules[256] = "return {";
    for (const keel_lua_module *module = keel_lua_script_modules; module->name; module++) {
        size_t length = strlen(modules);
        keel_format(modules + length, sizeof modules - length, "'%s'%s", module->name, module[1].name ? "," : "}");
    }
    keel_error error = {0};
    keel_app *app = test_script_app(GAME(""), NULL, (keel_app_desc){0});
    test_script_write("", "@tests/script/jumble");
    test_script_write("modules.lua", modules);
    assert_int_equal(test_script_reload(app, &error), KEEL_OK);
    test_app_type(app, "input.autopilot 1");
    for (int frame = 0; frame < 12; frame++) {
        test_app_frames(app, 1);
        keel_mixer_render(keel_app_mixer(app), (int16_t[2 * 256]){0}, 256);
    }
    keel_session_check(keel_app_session(app), &error);
    assert_string_equal(error.message, "");
    const char *succeeded = test_script_printed();
    for (const keel_lua_module *module = keel_lua_script_modules; module->name; module++) {
        for (const luaL_Reg *function = module->functions; function->name; function++) {
            char line[64];
            keel_format(line, sizeof line, "%s.%s\n", module->name, function->name);
            assert_contains(succeeded, line);
        }
    }
}

static uint64_t now;

static uint64_t read_clock(void *user)
{
    (void)user;
    return now++;
}

static const keel_profiler_row *find_row(keel_app *app, const char *name)
{
    const keel_monitor *monitor = &keel_script_of(keel_session_scene(keel_app_session(app))->level->game)->monitor;
    for (int i = 0; i < monitor->row_count; i++) {
        if (strcmp(monitor->rows[i].name, name) == 0) {
            return &monitor->rows[i];
        }
    }
    fail_msg("the monitor has no row '%s'", name);
    return NULL;
}

TEST(the_monitor_names_the_lines_that_allocate_and_counts_calls)
{
    keel_app *app = test_script_app(GAME("local function helper(n) return n end\n"
                                         "function game.tick(s)\n"
                                         "  for i = 1, 7 do helper(i) end\n"
                                         "  s.small = ('x'):rep(475)\n"
                                         "  s.big = ('y'):rep(975)\n"
                                         "end"),
                                    "shore", (keel_app_desc){.clock = read_clock});
    test_app_type(app, "profiler");
    for (int frame = 0; frame < 200; frame++) {
        now += 1000000000 / 60;
        test_app_frames(app, 1);
    }
    /* A long string takes 25 bytes besides its text, and there are 60 ticks a second. */
    assert_near(strtod(find_row(app, "main.lua:6")->second, NULL), 60, 0.5);
    assert_contains(find_row(app, "main.lua:6")->second, " KB/s");
    assert_ptr_equal(find_row(app, "main.lua:5"), find_row(app, "main.lua:6") + 1);
    assert_near(strtod(find_row(app, "garbage")->second, NULL), 90, 1);
    assert_true(strtol(find_row(app, "collections")->second, NULL, 10) > 0);
    assert_string_equal(find_row(app, "helper main.lua:2")->first, "7.0");
    assert_string_equal(find_row(app, "tick main.lua:3")->first, "1.0");
}

TEST(pairs_sort_and_the_hash_allocate_nothing_once_warm)
{
    keel_app *app = test_script_app(GAME("function game.init(s) s.set, s.list = {}, {}\n"
                                         "  for i = 1, 50 do s.set['k' .. i] = { i }; s.list[i] = i end end\n"
                                         "function game.tick(s) for k, v in pairs(s.set) do s.list[v[1]] = "
                                         "math.random(#k) end; table.sort(s.list) end"),
                                    "shore", (keel_app_desc){0});
    test_app_frames(app, 40);
    uint64_t before = keel_script_allocated(keel_session_scene(keel_app_session(app)));
    test_app_frames(app, 100);
    assert_int_equal(keel_script_allocated(keel_session_scene(keel_app_session(app))), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_the_pointer_reach_a_tick_by_name),
        cmocka_unit_test(an_event_becomes_a_sound_of_the_pitch_asked_for),
        cmocka_unit_test(a_save_keeps_any_plain_value_for_the_next_start),
        cmocka_unit_test(a_menus_choice_reaches_the_level_and_the_ending_comes_back),
        cmocka_unit_test(a_carried_table_reaches_the_next_level_and_a_restart),
        cmocka_unit_test(a_recording_plays_from_the_games_folder),
        cmocka_unit_test(no_argument_crashes_a_function_of_the_engines_modules),
        cmocka_unit_test(the_monitor_names_the_lines_that_allocate_and_counts_calls),
        cmocka_unit_test(pairs_sort_and_the_hash_allocate_nothing_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
