/* Saving scripts and levels under a running app. */
#include "support/test.h"

#include "keel/canvas.h"
#include "keel/format.h"
#include "runtime/session_private.h"
#include "support/app_driver.h"
#include "support/memory_files.h"
#include "support/scripted.h"

#define GAME(body) "local keel = require 'keel'; local game = { draw = function() end }\n" body "\nreturn game"

static keel_error error;

static void reload(keel_app *app, const char *name, const char *text)
{
    test_script_write(name, text);
    assert_int_equal(test_script_reload(app, &error), KEEL_OK);
}

static const char *after_ticks(keel_app *app, int count)
{
    test_script_printed();
    test_app_frames(app, count);
    return test_script_printed();
}

static const char *fault_of(keel_app *app)
{
    return keel_session_check(keel_app_session(app), &error) == KEEL_OK ? "" : error.message;
}

#define COUNTING(step)                                                                                                 \
    GAME("function game.init(s) s.n = 0 end\nfunction game.tick(s) s.n = s.n + " step "; print(s.n) end")

TEST(new_code_goes_on_with_the_old_state)
{
    keel_app *app = test_script_app(COUNTING("1"), "shore", (keel_app_desc){0});
    assert_string_equal(after_ticks(app, 3), "1\n2\n3\n");
    reload(app, "main.lua", COUNTING("10"));
    assert_string_equal(after_ticks(app, 2), "13\n23\n");
    test_app_type(app, "rewind 5");
    assert_string_equal(after_ticks(app, 1), "13\n");
}

TEST(an_error_waits_on_screen_for_its_fix)
{
    keel_app *app = test_script_app(COUNTING("(s.n < 2 and 1 or nil)"), "shore", (keel_app_desc){0});
    assert_string_equal(after_ticks(app, 10), "1\n2\n");
    assert_contains(fault_of(app), "main.lua:3: attempt to perform arithmetic on a nil value");
    const keel_canvas *canvas = test_app_frames(app, 1);
    int red = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        red += ((const keel_color *)canvas->pixels)[i] == KEEL_RGB(0xFF7D73);
    }
    assert_true(red > 100);

    test_script_write("main.lua", COUNTING("+"));
    assert_int_not_equal(test_script_reload(app, &error), KEEL_OK);
    assert_contains(fault_of(app), "main.lua:3: unexpected symbol");
    assert_string_equal(after_ticks(app, 2), "");
    reload(app, "main.lua", COUNTING("5"));
    assert_string_equal(after_ticks(app, 1), "7\n");
}

TEST(a_rewind_or_a_restart_leaves_an_error_behind)
{
    keel_app *app = test_script_app(COUNTING("(s.n < 40 and 1 or nil)"), "shore", (keel_app_desc){0});
    test_app_frames(app, 50);
    test_app_type(app, "rewind 0.5");
    assert_string_equal(after_ticks(app, 1), "12\n");
    test_app_frames(app, 50);
    assert_string_not_equal(fault_of(app), "");
    test_app_type(app, "restart");
    assert_string_equal(after_ticks(app, 1), "1\n");
}

TEST(a_level_that_never_began_or_filled_its_memory_begins_again)
{
    keel_app *app =
        test_script_app(GAME("game.memory = 1; function game.tick(s) s.n = 50; while true do s[#s + 1] = {} end end"),
                        "shore", (keel_app_desc){0});
    test_app_frames(app, 1);
    assert_contains(fault_of(app), "out of memory");
    reload(app, "main.lua", GAME("function game.init(s) s.n = 70; error('half done') end; game.tick = print"));
    assert_contains(fault_of(app), "half done");
    reload(app, "main.lua", COUNTING("1"));
    assert_string_equal(after_ticks(app, 1), "1\n");
}

TEST(the_run_behind_the_title_begins_again)
{
    keel_app *app = test_script_app(GAME("function game.tick() end"), NULL, (keel_app_desc){0});
    test_app_frames(app, 3);
    reload(app, "main.lua", COUNTING("1"));
    assert_string_equal(after_ticks(app, 1), "1\n");
}

TEST(a_loop_round_slow_calls_is_stopped_by_the_clock)
{
    keel_app *app = test_script_app(GAME("function game.tick() while true do end end"), "shore", (keel_app_desc){0});
    test_script_clock_step = 1;
    test_app_frames(app, 1);
    test_script_clock_step = 0;
    assert_contains(fault_of(app), "main.lua:2: stopped after 10 seconds");
}

TEST(a_game_that_gains_its_first_level_goes_to_the_title)
{
    keel_app *app = test_script_app(GAME("game.levels = {}; function game.tick() end"), "", (keel_app_desc){0});
    reload(app, "main.lua", GAME("function game.tick() end; function game.load(level) print(level.name) end"));
    assert_string_equal(test_script_printed(), "shore\n");
}

/* The recording's last hash is the first to go through these tables, so it keeps the order of each one's keys. */
TEST(a_heap_may_grow_as_a_reload_ends_its_recording)
{
    static memory_files folder;
    memory_files_init(&folder);
    const char *source = GAME("game.levels = {}\n"
                              "function game.tick(s) print(#s); for i = #s + 1, 9000 do s[i] = { i } end end");
    keel_app *app = test_script_app(source, "", (keel_app_desc){.files = &folder.callbacks, .record_to = "run"});
    test_app_frames(app, 2);
    reload(app, "unused.lua", "");
    assert_non_null(memory_files_find(&folder, "run"));
    assert_string_equal(after_ticks(app, 1), "9000\n");
}

#define CLASSES(word)                                                                                                  \
    GAME("local Local, Lent = {}, {}; Local.__index = Local; Global = {}; Global.__index = Global\n"                   \
         "for _, class in ipairs { Local, Lent, Global } do function class.say() return '" word "' end end\n"          \
         "local function mood() return '" word "' end\n"                                                               \
         "function game.init(s)\n"                                                                                     \
         "  s.a, s.b, s.c = setmetatable({}, Local), setmetatable({}, { __index = Lent }), setmetatable({}, Global)\n" \
         "  s.deep = { { mood = mood } }; s.sheet = keel.game.assets():sheet('art/coin')\n"                            \
         "end\n"                                                                                                       \
         "function game.tick(s) print(s.a.say(), s.b.say(), s.c.say(), s.deep[1].mood()) end\n"                        \
         "function game.draw(s, canvas) s.sheet:draw(canvas, nil, 1, 20, 20) end")

TEST(classes_functions_and_assets_in_state_follow_the_new_files)
{
    keel_app *app = test_script_app(CLASSES("old"), "shore", (keel_app_desc){0});
    assert_string_equal(after_ticks(app, 1), "old\told\told\told\n");
    reload(app, "main.lua", CLASSES("new"));
    reload(app, "main.lua", CLASSES("last"));
    assert_string_equal(after_ticks(app, 1), "last\tlast\tlast\tlast\n");
    assert_string_equal(fault_of(app), "");
}

#define TUNED(fields)                                                                                                  \
    GAME("local t = keel.tunables.declare('t', {" fields "})\nfunction game.tick() print(t.a, t.b, t.c) end")

TEST(a_changed_default_takes_effect_and_the_consoles_other_values_stay)
{
    keel_app *app = test_script_app(TUNED("b = {0.1, min = 0, max = 9}, c = {2, min = 0, max = 9, integer = true}"),
                                    "shore", (keel_app_desc){0});
    assert_string_equal(after_ticks(app, 1), "nil\t0.1\t2\n");
    test_app_type(app, "t.b 0.7");
    test_app_type(app, "t.c 5");
    reload(app, "main.lua",
           TUNED("a = {true}, b = {0.1, min = 0, max = 9}, c = {3, min = 0, max = 9, integer = true}"));
    assert_string_equal(after_ticks(app, 1), "true\t0.7\t3\n");
    test_app_type(app, "t.a off");
    assert_string_equal(after_ticks(app, 1), "false\t0.7\t3\n");
}

TEST(new_actions_and_commands_work_at_once)
{
    keel_app *app = test_script_app(GAME("game.commands = { old = { run = print } }; function game.tick() end"),
                                    "shore", (keel_app_desc){0});
    reload(app, "main.lua",
           GAME("game.actions = { hop = 'h' }; game.commands = { give = { run = function(_, n) print(n) end } }\n"
                "function game.tick() if keel.input.pressed('hop') then print('hop') end end"));
    test_app_tap(app, KEEL_KEY_H);
    test_app_type(app, "give 3");
    assert_string_equal(test_script_printed(), "hop\n3.0\n");
    keel_console_queue(keel_app_console(app), "old");
    assert_int_not_equal(keel_console_run(keel_app_console(app)), KEEL_OK);
}

TEST(load_builds_the_same_again_and_play_draws_on_as_if_nothing_had_happened)
{
    const char *source = GAME("local built; function game.load() built = math.random(1e6) end\n"
                              "function game.tick() print(built, math.random(1e6)) end");
    char expected[256];
    keel_app *app = test_script_app(source, "shore", (keel_app_desc){0});
    test_app_frames(app, 3);
    keel_format(expected, sizeof expected, "%s", after_ticks(app, 3));
    app = test_script_app(source, "shore", (keel_app_desc){0});
    test_app_frames(app, 3);
    reload(app, "unused.lua", "");
    assert_string_equal(after_ticks(app, 3), expected);
}

TEST(a_saved_map_begins_the_level_afresh_through_inherit)
{
    keel_app *app =
        test_script_app(GAME("function game.init(s, level) s.n, s.coins = 0, #level.map:objects('coin') end\n"
                             "function game.inherit(s, old) s.was = old.n end\n"
                             "function game.tick(s) s.n = s.n + 1; print(s.n, s.was, s.coins > 0) end"),
                        "shore", (keel_app_desc){0});
    assert_string_equal(after_ticks(app, 2), "1\tnil\ttrue\n2\tnil\ttrue\n");
    reload(app, "levels/shore.tmx",
           "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'></map>");
    assert_string_equal(after_ticks(app, 1), "1\t2\tfalse\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_code_goes_on_with_the_old_state),
        cmocka_unit_test(an_error_waits_on_screen_for_its_fix),
        cmocka_unit_test(a_rewind_or_a_restart_leaves_an_error_behind),
        cmocka_unit_test(a_level_that_never_began_or_filled_its_memory_begins_again),
        cmocka_unit_test(the_run_behind_the_title_begins_again),
        cmocka_unit_test(a_loop_round_slow_calls_is_stopped_by_the_clock),
        cmocka_unit_test(a_game_that_gains_its_first_level_goes_to_the_title),
        cmocka_unit_test(a_heap_may_grow_as_a_reload_ends_its_recording),
        cmocka_unit_test(classes_functions_and_assets_in_state_follow_the_new_files),
        cmocka_unit_test(a_changed_default_takes_effect_and_the_consoles_other_values_stay),
        cmocka_unit_test(new_actions_and_commands_work_at_once),
        cmocka_unit_test(load_builds_the_same_again_and_play_draws_on_as_if_nothing_had_happened),
        cmocka_unit_test(a_saved_map_begins_the_level_afresh_through_inherit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
