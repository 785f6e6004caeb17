#include "support/events.h"
#include "support/test.h"

#include <string.h>

enum { JUMP, FIRE, DUCK };
enum { STEER, THROTTLE };

static const keel_binding actions[] = {
    {"jump", "space z p2:enter pad_a"}, {"fire", "mouse_left pad_right_trigger"}, {"duck", "-pad_left_y"}, {0}};
static const keel_binding axes[] = {{"steer", "left/right p2:a/d pad_left_x mouse_x crank"},
                                    {"throttle", "pad_left_trigger/pad_right_trigger up"},
                                    {0}};

static keel_controls controls;

static void start(int32_t players)
{
    assert_int_equal(keel_controls_init(&controls, &(keel_controls_desc){actions, axes, players, 401, 241}, NULL),
                     KEEL_OK);
}

#define FEED(...) keel_controls_feed(&controls, EVENT(__VA_ARGS__))

static float steering(int32_t player)
{
    keel_input input = keel_controls_take(&controls);
    return keel_input_axis(&input, player, STEER);
}

/* A bit for each player who holds the action. */
static int holders(int32_t action)
{
    keel_input input = keel_controls_take(&controls);
    int bits = 0;
    for (int32_t player = 0; player < KEEL_MAX_PLAYERS; player++) {
        bits |= keel_input_held(&input, player, action) << player;
    }
    return bits;
}

static const char *binding(const char *name)
{
    static char text[KEEL_BINDING_TEXT_SIZE];
    keel_controls_format(&controls, name, text, sizeof text);
    return text;
}

TEST(every_name_finds_its_own_control_and_keys_are_usb_usages)
{
    for (int32_t code = 0; code < KEEL_CONTROL_LIMIT; code++) {
        const char *name = keel_control_name((keel_control)code);
        assert_true(name ? keel_control_find(name, NULL) == (keel_control)code : code < KEEL_KEY_LEFT_CTRL);
    }
    const char *names[] = {"a", "Z", "0", "enter", "tilde", "f1", "f12", "delete", "up", "keypad_0", "right_meta"};
    const int usages[] = {0x04, 0x1D, 0x27, 0x28, 0x35, 0x3A, 0x45, 0x4C, 0x52, 0x62, 0xE7};
    for (int32_t i = 0; i < KEEL_COUNT_OF(names); i++) {
        assert_int_equal(keel_control_find(names[i], NULL), usages[i]);
    }
}

TEST(a_tap_between_ticks_reaches_exactly_one_tick)
{
    start(1);
    const keel_control taps[] = {KEEL_KEY_SPACE, KEEL_KEY_LEFT, KEEL_TOUCH};
    for (int32_t i = 0; i < KEEL_COUNT_OF(taps); i++) {
        FEED(DOWN, taps[i], .position = {200, 7});
        FEED(UP, taps[i], .position = {200, 7});
    }
    for (int fresh = 1; fresh >= 0; fresh--) {
        keel_input input = keel_controls_take(&controls);
        assert_int_equal(keel_input_pressed(&input, 0, JUMP), fresh);
        assert_false(keel_input_held(&input, 0, JUMP));
        assert_near(keel_input_axis(&input, 0, STEER), -fresh, 0);
        assert_int_equal(input.pointer.pressed, fresh * KEEL_POINTER_PRIMARY);
        assert_int_equal(input.pointer.y, 7);
    }
}

TEST(an_action_is_held_until_its_last_control_is_let_go_and_repeats_do_not_press_it)
{
    start(1);
    FEED(DOWN, KEEL_KEY_SPACE);
    FEED(DOWN, KEEL_KEY_Z);
    FEED(UP, KEEL_KEY_SPACE);
    assert_int_equal(holders(JUMP), 1);
    FEED(REPEAT, KEEL_KEY_Z);
    assert_int_equal(keel_controls_take(&controls).players[0].pressed, 0);
    FEED(UP, KEEL_KEY_Z);
    assert_int_equal(holders(JUMP), 0);
}

TEST(a_stick_rests_in_its_dead_zone_and_spans_the_rest)
{
    start(1);
    const float raw[] = {0.19f, 0.6f, 1, -0.4f, -7}, expected[] = {0, 0.5f, 1, -0.25f, -1};
    for (int32_t i = 0; i < KEEL_COUNT_OF(raw); i++) {
        FEED(ANALOG, KEEL_PAD_LEFT_X, .value = raw[i]);
        assert_near(steering(0), expected[i], 1e-4);
    }
}

TEST(analogue_controls_work_actions_without_chatter)
{
    start(1);
    const float pulls[] = {0.55f, 0.65f, 0.55f, 0.4f};
    for (int32_t i = 0; i < KEEL_COUNT_OF(pulls); i++) {
        FEED(ANALOG, KEEL_PAD_RIGHT_TRIGGER, .value = pulls[i]);
        assert_int_equal(holders(FIRE), i == 1 || i == 2);
    }
    FEED(ANALOG, KEEL_PAD_LEFT_Y, .value = 1);
    assert_int_equal(holders(DUCK), 0);
    FEED(ANALOG, KEEL_PAD_LEFT_Y, .value = -1);
    assert_int_equal(holders(DUCK), 1);
}

TEST(the_source_moved_last_has_the_axis)
{
    start(1);
    FEED(POINTER, .position = {300, 0});
    assert_near(steering(0), 0.5, 1e-4);
    FEED(DOWN, KEEL_KEY_LEFT);
    FEED(POINTER, .position = {302, 0});
    assert_near(steering(0), -1, 0);
    FEED(UP, KEEL_KEY_LEFT);
    assert_near(steering(0), 0, 0);
    FEED(POINTER, .position = {100, 0});
    FEED(ANALOG, KEEL_PAD_LEFT_X, .value = 0.1f);
    assert_near(steering(0), -0.5, 1e-4);

    FEED(DOWN, KEEL_KEY_RIGHT);
    FEED(ANALOG, KEEL_PAD_LEFT_X, .value = -0.6f);
    assert_near(steering(0), -0.5, 1e-4);
    FEED(ANALOG, KEEL_PAD_LEFT_X, .value = 0);
    assert_near(steering(0), 1, 0);
}

TEST(after_a_menu_the_mouse_must_move_to_steer_but_the_crank_need_not)
{
    start(1);
    FEED(DOWN, KEEL_MOUSE_LEFT, .position = {0, 0});
    keel_controls_release(&controls);
    assert_int_equal(keel_controls_take(&controls).players[0].pressed, 0);
    assert_near(steering(0), 0, 0);
    FEED(ANALOG, KEEL_CRANK, .value = 0.25f);
    keel_controls_release(&controls);
    assert_near(steering(0), 0.25, 1e-4);
}

TEST(pads_take_the_first_free_seat_and_unplugging_lets_go)
{
    start(3);
    for (int32_t device = 10; device < 14; device++) {
        FEED(PLUGGED, .device = device);
        assert_int_equal(keel_controls_pad_player(&controls, device), device < 13 ? device - 10 : -1);
    }
    FEED(DOWN, KEEL_PAD_A, .device = 11);
    FEED(DOWN, KEEL_PAD_A, .device = 13);
    FEED(ANALOG, KEEL_PAD_LEFT_X, .device = 11, .value = 0.6f);
    assert_int_equal(holders(JUMP), 2);
    FEED(UNPLUGGED, .device = 11);
    FEED(UP, KEEL_PAD_A, .device = 13);
    assert_int_equal(holders(JUMP), 0);
    assert_near(steering(1), 0, 0);
    FEED(DOWN, KEEL_PAD_A, .device = 13);
    assert_int_equal(holders(JUMP), 2);

    assert_int_equal(keel_controls_seat(&controls, 13, 2), KEEL_OK);
    assert_int_equal(holders(JUMP), 4);
    assert_int_equal(keel_controls_pad_player(&controls, 12), 1);
    assert_int_equal(keel_controls_seat(&controls, 13, 3), KEEL_RANGE);
}

TEST(a_key_drives_the_player_it_is_bound_for_unless_only_one_plays)
{
    start(2);
    FEED(DOWN, KEEL_KEY_ENTER);
    FEED(DOWN, KEEL_KEY_D);
    assert_int_equal(holders(JUMP), 2);
    assert_near(steering(0), 0, 0);
    assert_near(steering(1), 1, 0);

    keel_controls_set_players(&controls, 1);
    FEED(DOWN, KEEL_KEY_D);
    FEED(PLUGGED, .device = 1);
    FEED(DOWN, KEEL_PAD_A, .device = 2);
    assert_int_equal(holders(JUMP), 1);
    assert_near(steering(0), 1, 0);
}

TEST(bindings_read_back_as_written_and_reset)
{
    start(2);
    assert_string_equal(binding("steer"), axes[STEER].controls);
    assert_int_equal(keel_controls_bind(&controls, "steer", " Q/E,\t-pad_right_y  +x P4:mouse_y", NULL), KEEL_OK);
    assert_string_equal(binding("steer"), "q/e -pad_right_y x p4:mouse_y");
    assert_int_equal(keel_controls_bind(&controls, "jump", "", NULL), KEEL_OK);
    assert_int_equal(controls.revision, 2);
    FEED(DOWN, KEEL_KEY_Q);
    assert_near(steering(0), -1, 0);

    keel_controls_reset(&controls, "steer");
    assert_true(keel_controls_is_default(&controls, "steer"));
    assert_false(keel_controls_is_default(&controls, "jump"));
    keel_controls_reset(&controls, NULL);
    assert_string_equal(binding("jump"), actions[JUMP].controls);
}

TEST(a_bad_binding_is_explained_and_changes_nothing)
{
    const char *cases[][3] = {
        {"jump", "x spcae", "jump: there is no control 'spcae'; did you mean 'space'?"},
        {"jump", "a/d", "only an axis"},
        {"jump", "p5:x", "names no player"},
        {"jump", "p2:pad_a", "whose seat"},
        {"jump", "a b c d e f g h i j k l m", "at most 12"},
        {"steer", "a/", "no control ''"},
        {"jmup", "x", "did you mean 'jump'?"},
    };
    start(1);
    keel_error error;
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        assert_int_not_equal(keel_controls_bind(&controls, cases[i][0], cases[i][1], &error), KEEL_OK);
        assert_contains(error.message, cases[i][2]);
    }
    assert_int_equal(controls.revision, 0);
    assert_int_equal(keel_controls_init(&controls, &(keel_controls_desc){actions, actions}, &error), KEEL_INVALID);
    assert_contains(error.message, "named 'jump'");
}

TEST(the_next_control_replaces_only_its_own_device_and_player)
{
    start(2);
    keel_controls_listen(&controls, "jump", 0);
    assert_true(FEED(DOWN, KEEL_KEY_K));
    assert_int_equal(holders(JUMP), 0);
    keel_controls_listen(&controls, "jump", 1);
    FEED(ANALOG, KEEL_PAD_RIGHT_Y, .value = -0.3f);
    FEED(ANALOG, KEEL_PAD_RIGHT_Y, .value = -0.9f);
    assert_string_equal(binding("jump"), "-pad_right_y k p2:enter");

    keel_controls_listen(&controls, "steer", 1);
    FEED(DOWN, KEEL_KEY_J);
    assert_int_equal(keel_controls_listening(&controls), KEEL_LISTENING_FOR_POSITIVE);
    FEED(DOWN, KEEL_KEY_L);
    assert_string_equal(binding("steer"), "p2:j/l left/right pad_left_x mouse_x crank");

    keel_controls_listen(&controls, "fire", 0);
    assert_true(FEED(DOWN, KEEL_KEY_ESCAPE));
    assert_false(FEED(DOWN, KEEL_KEY_X));
    assert_true(keel_controls_is_default(&controls, "fire"));
}

TEST(whatever_came_before_losing_focus_leaves_nothing_held)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        start((int32_t)seed % 5);
        keel_controls_bind(&controls, "steer", "left/right pad_left_x mouse_x", NULL);
        for (int32_t i = 0; i < 1000; i++) {
            keel_control_event event = random_event(seed, i, 40);
            event.control = (keel_control)(event.control + KEEL_KEY_LIMIT - 5);
            keel_controls_feed(&controls, &event);
            if (i % 100 == 0) {
                keel_controls_listen(&controls, keel_controls_name(&controls, i / 100 % 6), 0);
            }
        }
        FEED(FOCUS_LOST, 0);
        keel_controls_take(&controls);
        keel_input input = keel_controls_take(&controls), rest = {0};
        assert_memory_equal(input.players, rest.players, sizeof rest.players);
        assert_int_equal(input.pointer.held, 0);
    }
}

TEST(the_lever_reaches_its_end_at_a_quarter_turn_and_stays_there)
{
    start(1);
    keel_controls_bind(&controls, "steer", "crank_lever", NULL);
    const float turns[][2] = {{0.125f, 0.25f}, {0.5f, 1}, {0.9f, 1}, {-0.25f, -0.5f}, {-0.9f, -1}};
    for (int i = 0; i < KEEL_COUNT_OF(turns); i++) {
        FEED(ANALOG, KEEL_CRANK, .value = turns[i][0]);
        assert_float_equal(steering(0), turns[i][1], 1e-4f);
    }
}

TEST(a_handhelds_d_pad_works_the_left_stick)
{
    start(1);
    FEED(DOWN, KEEL_PAD_LEFT);
    assert_float_equal(steering(0), 0, 0);
    controls.scheme = KEEL_SCHEME_HANDHELD;
    FEED(DOWN, KEEL_PAD_UP);
    assert_float_equal(steering(0), -1, 1e-4f);
    assert_int_equal(holders(DUCK), 1);
}

static const char *hint(const char *text)
{
    static keel_hint words;
    words = keel_controls_hint(&controls, text);
    return words.text;
}

TEST(hints_follow_the_bindings_and_the_device_last_pressed)
{
    const char *text = "{jump}, {steer}, {fire}, {accept}";
    start(1);
    assert_string_equal(hint(text), "Space, Arrows, Click, Enter");
    keel_controls_bind(&controls, "jump", "p2:k left_shift pad_x pad_b", NULL);
    keel_controls_bind(&controls, "steer", "crank a/d pad_left_x pad_left/pad_right", NULL);
    FEED(ANALOG, KEEL_PAD_LEFT_X, .value = 0.1f);
    assert_string_equal(hint(text), "Left shift, A/D, Click, Enter");
    FEED(ANALOG, KEEL_PAD_LEFT_X, .value = 0.9f);
    assert_string_equal(hint(text), "X, Stick, Right trigger, A");
    FEED(DOWN, KEEL_TOUCH);
    assert_string_equal(hint(text), "Jump button, Stick, Fire button, Tap");
    controls.scheme = KEEL_SCHEME_HANDHELD;
    FEED(DOWN, KEEL_PAD_A);
    assert_string_equal(hint(text), "B, D-pad or crank, Fire, A");
}

TEST(a_hint_leaves_other_text_alone_and_is_cut_between_characters)
{
    start(1);
    assert_string_equal(hint("100%s } {{jump}} {no_such} {jump"), "100%s } {Space} No such {jump");
    assert_string_equal(keel_controls_hint(NULL, "{jump} {restart}").text, "Jump R");
    assert_string_equal(hint(NULL), "");
    char text[400];
    memset(text, 'x', 254);
    memcpy(text + 254, "\xC3\xA9{jump}", sizeof "\xC3\xA9{jump}");
    assert_int_equal(strlen(hint(text)), 254);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_name_finds_its_own_control_and_keys_are_usb_usages),
        cmocka_unit_test(a_tap_between_ticks_reaches_exactly_one_tick),
        cmocka_unit_test(an_action_is_held_until_its_last_control_is_let_go_and_repeats_do_not_press_it),
        cmocka_unit_test(a_stick_rests_in_its_dead_zone_and_spans_the_rest),
        cmocka_unit_test(analogue_controls_work_actions_without_chatter),
        cmocka_unit_test(the_source_moved_last_has_the_axis),
        cmocka_unit_test(the_lever_reaches_its_end_at_a_quarter_turn_and_stays_there),
        cmocka_unit_test(a_handhelds_d_pad_works_the_left_stick),
        cmocka_unit_test(hints_follow_the_bindings_and_the_device_last_pressed),
        cmocka_unit_test(a_hint_leaves_other_text_alone_and_is_cut_between_characters),
        cmocka_unit_test(after_a_menu_the_mouse_must_move_to_steer_but_the_crank_need_not),
        cmocka_unit_test(pads_take_the_first_free_seat_and_unplugging_lets_go),
        cmocka_unit_test(a_key_drives_the_player_it_is_bound_for_unless_only_one_plays),
        cmocka_unit_test(bindings_read_back_as_written_and_reset),
        cmocka_unit_test(a_bad_binding_is_explained_and_changes_nothing),
        cmocka_unit_test(the_next_control_replaces_only_its_own_device_and_player),
        cmocka_unit_test(whatever_came_before_losing_focus_leaves_nothing_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
