#include "keel/menu.h"

#include "keel/format.h"
#include "support/events.h"
#include "support/hero.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { PLAY = 1, SOUND = 3, SIZE, VOLUME, NAME, JUMP };

static keel_menu menu;
static keel_canvas canvas;
static keel_controls controls;
static test_hero hero;
static void (*page)(void);

static struct {
    int plays, backs, names, rebinds, level;
    bool sound;
    int32_t size;
    float volume;
    char name[6];
    keel_menu_cue cue;
} seen;

static void options(void)
{
    keel_menu_begin(&menu, "options", 0.02f);
    keel_menu_heading(&menu, "Options");
    seen.plays += keel_menu_button(&menu, "Play");
    keel_menu_label(&menu, "Settings");
    keel_menu_toggle(&menu, "Sound", &seen.sound);
    keel_menu_choice(&menu, "Size", &seen.size, (const char *[]){"small", "medium", "large", NULL});
    keel_menu_slider(&menu, "Volume", &seen.volume, 0, 1, 0.1f);
    seen.names += keel_menu_text(&menu, "Name", seen.name, sizeof seen.name);
    seen.rebinds += keel_menu_binding(&menu, NULL, &controls, "jump", 0);
    seen.backs += keel_menu_back(&menu);
}

static void levels(void)
{
    keel_menu_begin(&menu, "levels", 0.02f);
    keel_menu_heading(&menu, "Levels");
    for (int i = 1; i < 600; i++) {
        char label[16];
        keel_format(label, sizeof label, "Level %d", i);
        seen.level = keel_menu_button(&menu, label) ? i : seen.level;
    }
}

static void credits(void)
{
    keel_menu_begin(&menu, "credits", 0.02f);
    for (int i = 0; i < 60; i++) {
        keel_menu_label(&menu, "Thanks");
    }
    seen.backs += keel_menu_back_button(&menu);
}

static void tuning(void)
{
    keel_menu_begin(&menu, "tuning", 0.02f);
    for (int32_t i = 0; i < hero.tunables.count; i++) {
        keel_menu_tunable(&menu, NULL, &hero.entries[i]);
    }
}

static void frames(int count)
{
    for (int i = 0; i < count; i++) {
        page();
        seen.cue = keel_menu_end(&menu);
        keel_canvas_clear(&canvas, KEEL_BLACK);
        keel_menu_draw(&canvas, &menu, NULL);
    }
}

static void start(void (*first_page)(void), int32_t row)
{
    static const keel_binding actions[] = {{"jump", "space pad_a"}, {0}};
    keel_controls_init(&controls, &(keel_controls_desc){.actions = actions}, NULL);
    test_hero_init(&hero, NULL);
    memset(&menu, 0, sizeof menu);
    memset(&seen, 0, sizeof seen);
    canvas = blank_canvas(KEEL_CANVAS_MONO, 400, 240);
    page = first_page;
    frames(1);
    if (row > 0) {
        keel_menu_select(&menu, row);
        frames(1);
    }
}

static void feed(const keel_control_event *event)
{
    if (!keel_controls_feed(&controls, event)) {
        keel_menu_feed(&menu, event);
    }
}

static void tap_at(keel_control control, keel_cell position)
{
    feed(EVENT(DOWN, control, .position = position));
    feed(EVENT(UP, control, .position = position));
    frames(1);
}

static void tap(keel_control control, int times)
{
    for (int i = 0; i < times; i++) {
        tap_at(control, (keel_cell){0});
    }
}

static keel_cell on_row(int32_t row, int32_t percent)
{
    keel_region region = keel_menu_row_region(&menu, row);
    assert_true(region.width > 0);
    return (keel_cell){region.x + region.width * percent / 100, region.y + region.height / 2};
}

TEST(the_selection_skips_headings_and_labels_and_wraps)
{
    start(options, 0);
    assert_int_equal(keel_menu_selected(&menu), PLAY);
    tap(KEEL_KEY_DOWN, 1);
    assert_int_equal(keel_menu_selected(&menu), SOUND);
    assert_int_equal(seen.cue, KEEL_MENU_MOVED);
    tap(KEEL_PAD_UP, 2);
    assert_int_equal(keel_menu_selected(&menu), JUMP);
    frames(1);
    assert_int_equal(seen.cue, KEEL_MENU_QUIET);
}

TEST(every_device_accepts_and_goes_back_once_a_press)
{
    start(options, 0);
    tap(KEEL_KEY_ENTER, 1);
    feed(EVENT(REPEAT, KEEL_KEY_ENTER));
    tap(KEEL_KEY_SPACE, 1);
    tap(KEEL_PAD_A, 1);
    tap_at(KEEL_MOUSE_LEFT, on_row(PLAY, 50));
    tap_at(KEEL_TOUCH, (keel_cell){0, 0});
    tap_at(KEEL_TOUCH, on_row(PLAY, 5));
    assert_int_equal(seen.cue, KEEL_MENU_ACCEPTED);
    tap(KEEL_KEY_ESCAPE, 1);
    tap(KEEL_PAD_B, 1);
    assert_int_equal(seen.cue, KEEL_MENU_WENT_BACK);
    frames(3);
    assert_true(seen.plays == 5 && seen.backs == 2);
}

TEST(presses_within_one_frame_all_count_in_order)
{
    start(options, 0);
    const keel_control keys[] = {KEEL_KEY_DOWN, KEEL_KEY_ENTER, KEEL_KEY_DOWN, KEEL_KEY_LEFT, KEEL_KEY_LEFT};
    for (int32_t i = 0; i < KEEL_COUNT_OF(keys); i++) {
        feed(EVENT(DOWN, keys[i]));
    }
    frames(3);
    assert_true(seen.sound && seen.size == 1);
    assert_int_equal(seen.cue, KEEL_MENU_CHANGED);
}

TEST(a_slider_stops_at_round_values_and_follows_a_drag)
{
    start(options, VOLUME);
    const float stops[] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f, 0.9f, 1, 1};
    for (int32_t i = 0; i < KEEL_COUNT_OF(stops); i++) {
        tap(KEEL_KEY_RIGHT, 1);
        assert_near(seen.volume, stops[i], 0);
    }
    assert_int_equal(seen.cue, KEEL_MENU_QUIET);
    seen.volume = 0.47f;
    tap(KEEL_KEY_LEFT, 1);
    assert_near(seen.volume, 0.4f, 0);
    seen.volume = NAN;
    tap(KEEL_KEY_LEFT, 1);
    assert_near(seen.volume, 0, 0);

    feed(EVENT(DOWN, KEEL_TOUCH, .position = on_row(VOLUME, 80)));
    frames(1);
    assert_near(seen.volume, 0.5, 0.11);
    feed(EVENT(POINTER, .position = {999, 0}));
    frames(1);
    assert_near(seen.volume, 1, 0);
}

TEST(a_held_pad_or_stick_repeats_after_a_delay)
{
    start(levels, 0);
    feed(EVENT(ANALOG, KEEL_PAD_LEFT_Y, .value = 0.7f));
    feed(EVENT(ANALOG, KEEL_PAD_LEFT_Y, .value = 0.9f));
    frames(15);
    assert_int_equal(keel_menu_selected(&menu), 2);
    frames(35);
    int32_t reached = keel_menu_selected(&menu);
    assert_in_range(reached, 8, 11);
    feed(EVENT(ANALOG, KEEL_PAD_LEFT_Y, .value = 0.1f));
    frames(30);
    assert_int_equal(keel_menu_selected(&menu), reached);
}

TEST(a_long_list_keeps_its_selection_in_view_and_each_page_remembers_it)
{
    start(levels, 0);
    for (int32_t row = 2; row < 70; row++) {
        tap(KEEL_KEY_DOWN, 1);
        assert_in_range(on_row(row, 50).y, 0, 239);
    }
    uint64_t picture = hash_canvas(&canvas);
    page = options;
    frames(1);
    assert_int_equal(keel_menu_selected(&menu), PLAY);
    page = levels;
    frames(1);
    assert_true(hash_canvas(&canvas) == picture);
    tap(KEEL_KEY_END, 1);
    tap_at(KEEL_MOUSE_LEFT, on_row(KEEL_MENU_MAX_ROWS - 1, 50));
    assert_int_equal(seen.level, KEEL_MENU_MAX_ROWS - 1);
}

TEST(dragging_scrolls_without_choosing)
{
    start(levels, 0);
    keel_cell from = on_row(8, 50), to = on_row(3, 50);
    feed(EVENT(DOWN, KEEL_TOUCH, .position = from));
    feed(EVENT(POINTER, .position = to));
    frames(1);
    feed(EVENT(UP, KEEL_TOUCH, .position = to));
    frames(1);
    assert_int_equal(seen.level, 0);
    tap_at(KEEL_TOUCH, to);
    assert_int_equal(seen.level, 8);
}

TEST(a_page_of_labels_opens_at_the_top_and_scrolls_through_them_all)
{
    start(credits, 0);
    for (int32_t row = 0; row <= 60; row++) {
        assert_in_range(on_row(row, 50).y, 0, 239);
        tap(KEEL_PAD_DOWN, 1);
    }
}

TEST(a_pad_alone_enters_text)
{
    /* Open, A, K twice, erase one, lower case, b, Done. */
    const keel_control presses[] = {KEEL_PAD_A, KEEL_PAD_A,  KEEL_PAD_DOWN, KEEL_PAD_A, KEEL_PAD_A,
                                    KEEL_PAD_B, KEEL_PAD_UP, KEEL_PAD_UP,   KEEL_PAD_A, KEEL_PAD_DOWN,
                                    KEEL_PAD_A, KEEL_PAD_UP, KEEL_PAD_LEFT, KEEL_PAD_A};
    start(options, NAME);
    for (int32_t i = 0; i < KEEL_COUNT_OF(presses); i++) {
        assert_string_equal(seen.name, "");
        tap(presses[i], 1);
    }
    assert_string_equal(seen.name, "AKb");
    assert_true(seen.names == 1 && seen.backs == 0);
}

TEST(typed_text_fits_by_whole_characters_and_escape_discards_it)
{
    start(options, NAME);
    feed(EVENT(DOWN, KEEL_KEY_SPACE));
    feed(EVENT(TEXT, .text = " "));
    frames(1);
    feed(EVENT(TEXT, .text = "Zoë"));
    tap(KEEL_KEY_BACKSPACE, 1);
    feed(EVENT(TEXT, .text = "é日"));
    tap(KEEL_KEY_ENTER, 1);
    assert_string_equal(seen.name, "Zoé");
    tap(KEEL_KEY_ENTER, 1);
    tap(KEEL_KEY_BACKSPACE, 2);
    tap(KEEL_KEY_ESCAPE, 1);
    assert_string_equal(seen.name, "Zoé");
    assert_true(seen.names == 1 && seen.backs == 0);
}

TEST(a_binding_row_takes_the_next_key_even_one_that_works_menus)
{
    start(options, JUMP);
    tap(KEEL_KEY_ENTER, 1);
    tap(KEEL_KEY_UP, 1);
    char text[64];
    keel_controls_format(&controls, "jump", text, sizeof text);
    assert_string_equal(text, "up pad_a");
    assert_true(seen.rebinds == 1 && keel_menu_selected(&menu) == JUMP);
    tap(KEEL_KEY_ENTER, 1);
    tap(KEEL_KEY_ESCAPE, 1);
    assert_int_equal(seen.backs, 0);
}

TEST(every_kind_of_tunable_has_a_row)
{
    start(tuning, 0);
    for (int i = 0; i < 5; i++) {
        tap(KEEL_KEY_LEFT, 1);
        tap(KEEL_KEY_DOWN, 1);
    }
    assert_near(hero.speed, 80, 0);
    assert_near(hero.spring, 0.48f, 0);
    assert_true(hero.lives == 2 && hero.ghost == 1 && hero.mode == 2);
}

TEST(a_theme_places_the_panel_and_nothing_is_drawn_beyond_it)
{
    start(options, 0);
    keel_menu_theme theme = keel_menu_theme_defaults();
    theme.area = (keel_rect){{0.5f, 0.5f}, {1, 1}};
    theme.anchor = (keel_vec2){1, 1};
    canvas = blank_canvas(KEEL_CANVAS_COLOR, 960, 540);
    keel_menu_draw(&canvas, &menu, &theme);
    keel_region panel = keel_menu_panel_region(&menu);
    assert_true(panel.x >= 480 && panel.y >= 270 && panel.x + panel.width == 960 && panel.y + panel.height == 540);
    keel_canvas blank = blank_canvas(KEEL_CANVAS_COLOR, 960, 540);
    assert_true(hash_canvas(&canvas) != hash_canvas(&blank));
    keel_canvas_fill_rect(&canvas, panel, KEEL_BLACK);
    assert_true(hash_canvas(&canvas) == hash_canvas(&blank));
}

TEST(random_input_keeps_every_value_in_range)
{
    const keel_control used[] = {KEEL_KEY_UP,   KEEL_KEY_DOWN,  KEEL_KEY_RIGHT,  KEEL_KEY_ENTER,  KEEL_PAD_B,
                                 KEEL_PAD_LEFT, KEEL_TOUCH,     KEEL_KEY_END,    KEEL_PAD_LEFT_Y, KEEL_WHEEL_UP,
                                 KEEL_PAD_A,    KEEL_KEY_SPACE, KEEL_KEY_PAGE_UP};
    void (*const pages[])(void) = {options, tuning, options, credits, options};
    start(options, 0);
    for (int32_t i = 0; i < 20000; i++) {
        keel_control_event event = random_event(5, i, KEEL_COUNT_OF(used));
        event.control = used[event.control];
        feed(&event);
        page = pages[i / 500 % KEEL_COUNT_OF(pages)];
        frames(i % 8 == 0);
        assert_true(seen.volume >= 0 && seen.volume <= 1 && seen.size >= 0 && seen.size < 3);
        assert_true(strlen(seen.name) < sizeof seen.name && hero.lives >= 1 && hero.lives <= 9);
    }
    assert_true(seen.plays > 0 && seen.names > 0 && seen.rebinds > 0);
}

TEST(a_binding_row_lists_the_controls_of_the_device_in_use_or_else_the_others)
{
    start(options, JUMP);
    assert_string_equal(menu.rows[JUMP].value, "space");
    tap(KEEL_PAD_X, 1);
    assert_string_equal(menu.rows[JUMP].value, "pad a");
    assert_int_equal(keel_controls_bind(&controls, "jump", "z left_shift", NULL), KEEL_OK);
    frames(1);
    assert_string_equal(menu.rows[JUMP].value, "z, left shift");
}

TEST(a_back_button_answers_to_its_row_and_to_escape)
{
    start(credits, 0);
    tap(KEEL_KEY_ENTER, 1);
    assert_int_equal(seen.backs, 1);
    tap(KEEL_KEY_ESCAPE, 1);
    assert_int_equal(seen.backs, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_selection_skips_headings_and_labels_and_wraps),
        cmocka_unit_test(every_device_accepts_and_goes_back_once_a_press),
        cmocka_unit_test(presses_within_one_frame_all_count_in_order),
        cmocka_unit_test(a_slider_stops_at_round_values_and_follows_a_drag),
        cmocka_unit_test(a_held_pad_or_stick_repeats_after_a_delay),
        cmocka_unit_test(a_long_list_keeps_its_selection_in_view_and_each_page_remembers_it),
        cmocka_unit_test(dragging_scrolls_without_choosing),
        cmocka_unit_test(a_page_of_labels_opens_at_the_top_and_scrolls_through_them_all),
        cmocka_unit_test(a_pad_alone_enters_text),
        cmocka_unit_test(typed_text_fits_by_whole_characters_and_escape_discards_it),
        cmocka_unit_test(a_binding_row_takes_the_next_key_even_one_that_works_menus),
        cmocka_unit_test(every_kind_of_tunable_has_a_row),
        cmocka_unit_test(a_theme_places_the_panel_and_nothing_is_drawn_beyond_it),
        cmocka_unit_test(random_input_keeps_every_value_in_range),
        cmocka_unit_test(a_binding_row_lists_the_controls_of_the_device_in_use_or_else_the_others),
        cmocka_unit_test(a_back_button_answers_to_its_row_and_to_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
