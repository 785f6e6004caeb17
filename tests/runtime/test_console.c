#include "keel/console.h"

#include "keel/config.h"
#include "keel/format.h"
#include "runtime/console_state.h"
#include "support/events.h"
#include "support/hero.h"
#include "support/memory_files.h"
#include "support/test.h"

#include <string.h>

static keel_console *console;
static test_hero hero, rival;
static memory_files folder;
static char said[4096];

static void mirror(void *user, keel_log_level level, const char *text)
{
    (void)user;
    keel_format(said + strlen(said), sizeof said - strlen(said), "%s%s\n", level == KEEL_LOG_ERROR ? "!" : "", text);
}

static void start(void)
{
    memory_files_init(&folder);
    keel_console_desc desc = {.files = &folder.callbacks, .mirror = mirror, .log_size = 2048, .file_size = 1024};
    console = keel_console_init(test_memory(keel_console_size(&desc)), keel_console_size(&desc), &desc);
    test_hero_init(&hero, "hero");
    test_hero_init(&rival, "rival");
    keel_console_add_tunables(console, &(keel_console_tunables){.tunables = &hero.tunables});
    keel_console_add_tunables(console, &(keel_console_tunables){.tunables = &rival.tunables, .unsaved = true});
}

static const char *run(const char *line)
{
    said[0] = '\0';
    keel_console_queue(console, line);
    keel_console_run(console);
    return said;
}

#define FEED(...) keel_console_feed(console, EVENT(__VA_ARGS__))

/* Types text, in which these stand for keys: \n Enter, \t Tab, \b Backspace, ~ Delete, < > ^ _ arrows, [ ] Home and
 * End, { } Ctrl down and up. Returns the prompt. */
static const char *type(const char *text)
{
    static const char marks[] = "\n\t\b~<>^_[]{}";
    static const keel_control keys[] = {KEEL_KEY_ENTER, KEEL_KEY_TAB,   KEEL_KEY_BACKSPACE, KEEL_KEY_DELETE,
                                        KEEL_KEY_LEFT,  KEEL_KEY_RIGHT, KEEL_KEY_UP,        KEEL_KEY_DOWN,
                                        KEEL_KEY_HOME,  KEEL_KEY_END,   KEEL_KEY_LEFT_CTRL, KEEL_KEY_LEFT_CTRL};
    keel_console_set_open(console, true);
    while (*text) {
        const char *first = text, *mark = strchr(marks, *text);
        keel_utf8_next(&text);
        keel_control_event event = {.kind = *first == '}' ? KEEL_CONTROL_UP
                                            : mark        ? KEEL_CONTROL_DOWN
                                                          : KEEL_CONTROL_TEXT,
                                    .control = mark ? keys[mark - marks] : KEEL_NO_CONTROL};
        memcpy(event.text, first, (size_t)(text - first));
        keel_console_feed(console, &event);
    }
    return keel_console_line(console);
}

static void put(const char *name, const char *text)
{
    memory_files_put(&folder, name, text, strlen(text));
}

static keel_status give_once(const keel_console_call *call, keel_error *error)
{
    (void)error;
    keel_console_log(call->console, KEEL_LOG_INFO, "%s gets %s", (char *)call->user, call->arguments[call->count - 1]);
    keel_console_remove_command(call->console, call->name);
    return keel_console_queue(call->console, "echo later");
}

static const char *complete_gift(void *user, int32_t argument, int32_t index)
{
    (void)user;
    return argument == 1 ? (const char *[]){"rope", "iron key", NULL}[index] : NULL;
}

static const keel_console_command give = {"give", "COUNT THING", "Hand over", 2, 2, give_once, complete_gift, "Ann"};

TEST(a_command_runs_only_between_its_adding_and_its_removal)
{
    start();
    assert_int_equal(keel_console_add_command(console, &give), KEEL_OK);
    assert_int_equal(keel_console_add_command(console, &give), KEEL_INVALID);
    assert_contains(run("help"), "give COUNT THING - Hand over\n");
    assert_string_equal(run("give 1"), "!usage: give COUNT THING\n");
    assert_contains(run("gvie"), "did you mean 'give'?");
    assert_string_equal(run("give 1 'a; b'"), "Ann gets a; b\n");
    assert_contains(run("give 1 rope"), "later\n!there is no command or tunable 'give'");
}

TEST(tunables_change_only_when_the_queue_runs)
{
    start();
    type("hero.speed 5; rival.mode=hard;hero.lives = 4\n");
    assert_near(hero.speed, 100, 0);
    assert_int_equal(keel_console_run(console), KEEL_OK);
    assert_true(hero.speed == 5 && rival.mode == 1 && hero.lives == 4);
    assert_string_equal(run("hero.speed"), "hero.speed = 5  (-400 to 400; default 100)\n  Pixels a second\n");
    assert_contains(run("hero.lives 10; hero.speed 6"), "from 1 to 9");
    run("reset hero.lives; toggle rival.mode; toggle rival.mode; toggle hero.ghost");
    assert_string_equal(run("list changed"),
                        "hero.speed = 5  (-400 to 400; default 100)\nhero.ghost = 1  (0 or 1; default 0)\n");
    assert_string_equal(run("reset all; list changed"), "No tunable matches.\n");
    keel_console_remove_tunables(console, &hero.tunables);
    assert_string_equal(run("list lives"), "rival.lives = 3  (1 to 9)\n");
}

static keel_status note_change(void *user, const keel_tunable_entry *entry, double value, keel_error *error)
{
    keel_console_log(user, KEEL_LOG_INFO, "%s:%g", entry->name, value);
    return value == 13 ? keel_fail(error, KEEL_INVALID, "not now") : keel_tunable_put(entry, value, error);
}

TEST(an_owner_sees_every_change_to_its_tunables_and_may_refuse_one)
{
    start();
    keel_console_add_tunables(console, &(keel_console_tunables){&rival.tunables, console, note_change});
    put("a", "rival.speed 7");
    assert_string_equal(run("hero.speed 1; exec a; toggle rival.ghost; reset all; rival.speed 13"),
                        "rival.speed:7\nrival.ghost:1\nrival.speed:100\nrival.ghost:0\nrival.speed:13\n!not now\n");
    assert_near(rival.speed, 100, 0);
}

TEST(what_save_writes_loads_as_a_config_and_as_a_script)
{
    start();
    run("hero.mode 'very hard'; rival.lives 1; save \"my file.cfg\"; reset all");
    const memory_file *file = &folder.files[0];
    assert_int_equal(keel_config_read((keel_tunables *[]){&hero.tunables, NULL}, "", file->bytes, file->size, NULL),
                     KEEL_OK);
    assert_int_equal(hero.mode, 2);
    assert_string_equal(run("reset all; exec 'my file.cfg'"), "");
    assert_true(hero.mode == 2 && rival.lives == 3);
    folder.files[0].size -= 9;
    assert_contains(run("reset all; exec 'my file.cfg'"), "cut short");
    assert_int_equal(hero.mode, 0);
    folder.refuse_writes = true;
    assert_string_equal(run("save x"), "!x: the disk is full\n");
}

TEST(scripts_nest_in_order_and_stop_at_the_first_error)
{
    start();
    put("outer", "echo 1; exec inner; echo 3\r\necho 4");
    put("inner", "# note\necho 2\n");
    assert_string_equal(run("exec outer; echo 5"), "1\n2\n3\n4\n5\n");
    put("inner", "\nexec gone\necho 2");
    assert_string_equal(run("exec outer; echo 5"), "1\n!inner:2: gone: no such file\n");
    put("loop", "exec loop; exec loop");
    assert_string_equal(run("exec loop"), "!loop:1: files are nested more than 8 deep; does loop run itself?\n");
    folder.files[0].size = 1025;
    assert_contains(run("exec outer"), "over the 1024 bytes");
}

TEST(files_that_each_run_the_next_many_times_come_to_an_end)
{
    char lines[15 * sizeof "exec 1"] = "";
    start();
    put("3", "");
    for (int file = 1; file <= 2; file++) {
        for (size_t i = 0, length = 0; i < 15; i++) {
            length += keel_format(lines + length, sizeof lines - length, "%sexec %d", i ? "\n" : "", file + 1);
        }
        put(file == 1 ? "1" : "2", lines);
    }
    assert_string_equal(run("exec 1; exec 1"), ""); /* 1 + 15 + 225 files each */
    put("0", "exec 1; exec 1");
    assert_contains(run("exec 0"), "past the limit of 256 files");
}

TEST(a_bound_key_runs_its_line_unless_it_is_being_typed)
{
    start();
    run("bind k hero.mode 'very hard'; bind F5 \"echo a; echo b\"");
    assert_true(FEED(DOWN, KEEL_KEY_K));
    assert_false(FEED(DOWN, KEEL_KEY_J));
    assert_contains(run("bind"), "f5: echo a; echo b");
    assert_int_equal(hero.mode, 2);
    run("reset all");
    type("");
    FEED(DOWN, KEEL_KEY_K);
    FEED(DOWN, KEEL_KEY_F5);
    FEED(REPEAT, KEEL_KEY_F5);
    assert_string_equal(run("unbind f5"), "a\nb\n");
    assert_false(FEED(DOWN, KEEL_KEY_F5));
    assert_int_equal(hero.mode, 0);
    assert_contains(run("bind tilde help"), "cannot be bound");
    assert_contains(run("bind spcae help"), "did you mean 'space'?");
}

TEST(tilde_opens_and_closes_without_typing_itself)
{
    start();
    assert_false(FEED(TEXT, .text = "x"));
    assert_true(FEED(DOWN, KEEL_KEY_TILDE));
    FEED(TEXT, .text = "²");
    FEED(REPEAT, KEEL_KEY_TILDE);
    FEED(TEXT, .text = "²");
    assert_false(FEED(UP, KEEL_KEY_TILDE));
    FEED(TEXT, .text = "a\n\xFF");
    assert_string_equal(keel_console_line(console), "a");
    assert_true(keel_console_is_open(console));
    FEED(DOWN, KEEL_KEY_TILDE);
    assert_false(keel_console_is_open(console));
}

TEST(the_line_is_edited_by_whole_characters_and_words)
{
    start();
    assert_string_equal(type("né日x<<\b>~y[\bo"), "on日y");
    assert_string_equal(type("] two three{<<}z{>>\b}"), "on日y ztwo ");
    for (int i = 0; i < 100; i++) {
        type("日");
    }
    assert_int_equal(strlen(type("")), 12 + 81 * 3);
}

TEST(history_skips_repeats_and_keeps_the_unfinished_line)
{
    start();
    assert_string_equal(type("one\ntwo\ntwo\n\ndraft^"), "two");
    assert_string_equal(type("^^^"), "one");
    assert_string_equal(type("___"), "draft");
}

TEST(tab_completes_names_values_and_arguments)
{
    const char *cases[][2] = {
        {"tog\t", "toggle "},
        {"hero.s\t", "hero.sp"},
        {"o.gh\t\t", "hero.ghost o"},
        {"hero.mode=v\t", "hero.mode=\"very hard\" "},
        {"echo a; ri\tl\t", "echo a; rival.lives "},
        {"give 2 r\t", "give 2 rope "},
        {"give r\t", "give r"},
        {"bind f11\tcle\t", "bind f11 clear "},
        {"log w\t", "log warning "},
        {"res hero[>>>\t", "reset hero"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        start();
        keel_console_add_command(console, &give);
        assert_string_equal(type(cases[i][0]), cases[i][1]);
    }
}

static uint64_t look(void)
{
    keel_canvas canvas = blank_canvas(KEEL_CANVAS_MONO, 400, 240);
    keel_console_draw(&canvas, console);
    return hash_canvas(&canvas);
}

TEST(the_level_hides_messages_without_losing_them)
{
    start();
    type("");
    run("log warning");
    uint64_t before = look();
    keel_console_log(console, KEEL_LOG_INFO, "hidden");
    assert_true(look() == before);
    assert_contains(said, "hidden");
    keel_console_log(console, KEEL_LOG_WARNING, "shown");
    assert_true(look() != before);
    assert_contains(run("log loud"), "debug, info, warning or error");
}

TEST(the_scrollback_keeps_the_newest_lines_and_scrolls_back_to_them)
{
    uint64_t pictures[2];
    for (int i = 0; i < 2; i++) {
        start();
        type("");
        for (int line = i ? 970 : 0; line < 1000; line++) {
            keel_console_log(console, KEEL_LOG_INFO, "line %d", line);
        }
        pictures[i] = look();
    }
    assert_true(pictures[0] == pictures[1]);
    for (int i = 0; i < 50; i++) {
        FEED(DOWN, KEEL_KEY_PAGE_UP);
    }
    assert_true(look() != pictures[0]);
    FEED(DOWN, KEEL_KEY_PAGE_DOWN);
    FEED(DOWN, KEEL_KEY_PAGE_DOWN);
    assert_true(look() == pictures[0]);
}

TEST(each_capacity_refuses_one_more)
{
    start();
    static char names[KEEL_CONSOLE_MAX_COMMANDS][8];
    for (int i = 0; i < KEEL_CONSOLE_MAX_COMMANDS; i++) {
        keel_format(names[i], sizeof names[i], "c%d", i);
        assert_int_equal(keel_console_add_command(console, &(keel_console_command){names[i], .run = give_once}),
                         i < KEEL_CONSOLE_MAX_COMMANDS - 11 ? KEEL_OK : KEEL_FULL);
    }
    for (int i = 0; i <= KEEL_CONSOLE_MAX_BINDS; i++) {
        assert_int_equal(keel_console_bind(console, (keel_control)(KEEL_KEY_A + i), "help"),
                         i < KEEL_CONSOLE_MAX_BINDS ? KEEL_OK : KEEL_FULL);
    }
    static keel_tunables empty[KEEL_CONSOLE_MAX_REGISTRIES];
    for (int i = 2; i <= KEEL_CONSOLE_MAX_REGISTRIES; i++) {
        assert_int_equal(keel_console_add_tunables(console, &(keel_console_tunables){&empty[i - 2]}),
                         i < KEEL_CONSOLE_MAX_REGISTRIES ? KEEL_OK : KEEL_FULL);
    }
    assert_contains(run("echo 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17"), "more than 16 arguments");
    for (int i = 0; i <= 512; i++) {
        assert_int_equal(keel_console_queue(console, "echo hi"), i < 512 ? KEEL_OK : KEEL_FULL);
    }
}

TEST(random_typing_leaves_a_valid_line_and_a_working_console)
{
    start();
    keel_canvas canvas = blank_canvas(KEEL_CANVAS_MONO, 64, 40);
    for (int32_t i = 0; i < 30000; i++) {
        keel_control_event event = random_event(4, i, KEEL_KEY_UP - KEEL_KEY_ENTER + 1);
        event.control = (keel_control)(event.control + KEEL_KEY_ENTER);
        keel_console_set_open(console, true);
        keel_console_feed(console, &event);
        keel_console_run(console);
        if (i % 100 == 0) {
            keel_console_draw(&canvas, console);
        }
        for (const char *text = keel_console_line(console); *text;) {
            assert_int_not_equal(keel_utf8_next(&text), 0xFFFD);
        }
    }
    assert_string_equal(run("echo alive"), "alive\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_runs_only_between_its_adding_and_its_removal),
        cmocka_unit_test(tunables_change_only_when_the_queue_runs),
        cmocka_unit_test(an_owner_sees_every_change_to_its_tunables_and_may_refuse_one),
        cmocka_unit_test(what_save_writes_loads_as_a_config_and_as_a_script),
        cmocka_unit_test(scripts_nest_in_order_and_stop_at_the_first_error),
        cmocka_unit_test(files_that_each_run_the_next_many_times_come_to_an_end),
        cmocka_unit_test(a_bound_key_runs_its_line_unless_it_is_being_typed),
        cmocka_unit_test(tilde_opens_and_closes_without_typing_itself),
        cmocka_unit_test(the_line_is_edited_by_whole_characters_and_words),
        cmocka_unit_test(history_skips_repeats_and_keeps_the_unfinished_line),
        cmocka_unit_test(tab_completes_names_values_and_arguments),
        cmocka_unit_test(the_level_hides_messages_without_losing_them),
        cmocka_unit_test(the_scrollback_keeps_the_newest_lines_and_scrolls_back_to_them),
        cmocka_unit_test(each_capacity_refuses_one_more),
        cmocka_unit_test(random_typing_leaves_a_valid_line_and_a_working_console),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
