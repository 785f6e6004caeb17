#include "keel/controls.h"

#include "keel/format.h"

/* clang-format off */
static const char *const names[KEEL_CONTROL_LIMIT] = {
    [KEEL_KEY_A] = "a", [KEEL_KEY_B] = "b", [KEEL_KEY_C] = "c", [KEEL_KEY_D] = "d", [KEEL_KEY_E] = "e",
    [KEEL_KEY_F] = "f", [KEEL_KEY_G] = "g", [KEEL_KEY_H] = "h", [KEEL_KEY_I] = "i", [KEEL_KEY_J] = "j",
    [KEEL_KEY_K] = "k", [KEEL_KEY_L] = "l", [KEEL_KEY_M] = "m", [KEEL_KEY_N] = "n", [KEEL_KEY_O] = "o",
    [KEEL_KEY_P] = "p", [KEEL_KEY_Q] = "q", [KEEL_KEY_R] = "r", [KEEL_KEY_S] = "s", [KEEL_KEY_T] = "t",
    [KEEL_KEY_U] = "u", [KEEL_KEY_V] = "v", [KEEL_KEY_W] = "w", [KEEL_KEY_X] = "x", [KEEL_KEY_Y] = "y",
    [KEEL_KEY_Z] = "z",
    [KEEL_KEY_1] = "1", [KEEL_KEY_2] = "2", [KEEL_KEY_3] = "3", [KEEL_KEY_4] = "4", [KEEL_KEY_5] = "5",
    [KEEL_KEY_6] = "6", [KEEL_KEY_7] = "7", [KEEL_KEY_8] = "8", [KEEL_KEY_9] = "9", [KEEL_KEY_0] = "0",
    [KEEL_KEY_ENTER] = "enter", [KEEL_KEY_ESCAPE] = "escape", [KEEL_KEY_BACKSPACE] = "backspace",
    [KEEL_KEY_TAB] = "tab", [KEEL_KEY_SPACE] = "space", [KEEL_KEY_MINUS] = "minus", [KEEL_KEY_EQUALS] = "equals",
    [KEEL_KEY_LEFT_BRACKET] = "left_bracket", [KEEL_KEY_RIGHT_BRACKET] = "right_bracket",
    [KEEL_KEY_BACKSLASH] = "backslash", [KEEL_KEY_SEMICOLON] = "semicolon", [KEEL_KEY_QUOTE] = "quote",
    [KEEL_KEY_TILDE] = "tilde", [KEEL_KEY_COMMA] = "comma", [KEEL_KEY_PERIOD] = "period", [KEEL_KEY_SLASH] = "slash",
    [KEEL_KEY_CAPS_LOCK] = "caps_lock",
    [KEEL_KEY_F1] = "f1", [KEEL_KEY_F2] = "f2", [KEEL_KEY_F3] = "f3", [KEEL_KEY_F4] = "f4", [KEEL_KEY_F5] = "f5",
    [KEEL_KEY_F6] = "f6", [KEEL_KEY_F7] = "f7", [KEEL_KEY_F8] = "f8", [KEEL_KEY_F9] = "f9", [KEEL_KEY_F10] = "f10",
    [KEEL_KEY_F11] = "f11", [KEEL_KEY_F12] = "f12",
    [KEEL_KEY_PAUSE] = "pause", [KEEL_KEY_INSERT] = "insert", [KEEL_KEY_HOME] = "home", [KEEL_KEY_PAGE_UP] = "page_up",
    [KEEL_KEY_DELETE] = "delete", [KEEL_KEY_END] = "end", [KEEL_KEY_PAGE_DOWN] = "page_down",
    [KEEL_KEY_RIGHT] = "right", [KEEL_KEY_LEFT] = "left", [KEEL_KEY_DOWN] = "down", [KEEL_KEY_UP] = "up",
    [KEEL_KEY_KEYPAD_DIVIDE] = "keypad_divide", [KEEL_KEY_KEYPAD_MULTIPLY] = "keypad_multiply",
    [KEEL_KEY_KEYPAD_MINUS] = "keypad_minus", [KEEL_KEY_KEYPAD_PLUS] = "keypad_plus",
    [KEEL_KEY_KEYPAD_ENTER] = "keypad_enter", [KEEL_KEY_KEYPAD_1] = "keypad_1", [KEEL_KEY_KEYPAD_2] = "keypad_2",
    [KEEL_KEY_KEYPAD_3] = "keypad_3", [KEEL_KEY_KEYPAD_4] = "keypad_4", [KEEL_KEY_KEYPAD_5] = "keypad_5",
    [KEEL_KEY_KEYPAD_6] = "keypad_6", [KEEL_KEY_KEYPAD_7] = "keypad_7", [KEEL_KEY_KEYPAD_8] = "keypad_8",
    [KEEL_KEY_KEYPAD_9] = "keypad_9", [KEEL_KEY_KEYPAD_0] = "keypad_0", [KEEL_KEY_KEYPAD_PERIOD] = "keypad_period",
    [KEEL_KEY_LEFT_CTRL] = "left_ctrl", [KEEL_KEY_LEFT_SHIFT] = "left_shift", [KEEL_KEY_LEFT_ALT] = "left_alt",
    [KEEL_KEY_LEFT_META] = "left_meta", [KEEL_KEY_RIGHT_CTRL] = "right_ctrl", [KEEL_KEY_RIGHT_SHIFT] = "right_shift",
    [KEEL_KEY_RIGHT_ALT] = "right_alt", [KEEL_KEY_RIGHT_META] = "right_meta",
    [KEEL_MOUSE_LEFT] = "mouse_left", [KEEL_MOUSE_RIGHT] = "mouse_right", [KEEL_MOUSE_MIDDLE] = "mouse_middle",
    [KEEL_WHEEL_UP] = "wheel_up", [KEEL_WHEEL_DOWN] = "wheel_down", [KEEL_TOUCH] = "touch", [KEEL_MOUSE_X] = "mouse_x",
    [KEEL_MOUSE_Y] = "mouse_y", [KEEL_CRANK] = "crank", [KEEL_CRANK_LEVER] = "crank_lever",
    [KEEL_PAD_A] = "pad_a", [KEEL_PAD_B] = "pad_b", [KEEL_PAD_X] = "pad_x", [KEEL_PAD_Y] = "pad_y",
    [KEEL_PAD_BACK] = "pad_back", [KEEL_PAD_GUIDE] = "pad_guide", [KEEL_PAD_START] = "pad_start",
    [KEEL_PAD_LEFT_STICK] = "pad_left_stick", [KEEL_PAD_RIGHT_STICK] = "pad_right_stick",
    [KEEL_PAD_LEFT_SHOULDER] = "pad_left_shoulder", [KEEL_PAD_RIGHT_SHOULDER] = "pad_right_shoulder",
    [KEEL_PAD_UP] = "pad_up", [KEEL_PAD_DOWN] = "pad_down", [KEEL_PAD_LEFT] = "pad_left",
    [KEEL_PAD_RIGHT] = "pad_right", [KEEL_PAD_LEFT_X] = "pad_left_x", [KEEL_PAD_LEFT_Y] = "pad_left_y",
    [KEEL_PAD_RIGHT_X] = "pad_right_x", [KEEL_PAD_RIGHT_Y] = "pad_right_y",
    [KEEL_PAD_LEFT_TRIGGER] = "pad_left_trigger", [KEEL_PAD_RIGHT_TRIGGER] = "pad_right_trigger",
};
/* clang-format on */

const char *keel_control_name(keel_control control)
{
    return (uint32_t)control < KEEL_CONTROL_LIMIT ? names[control] : NULL;
}

keel_control keel_control_find(const char *name, keel_error *error)
{
    keel_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < KEEL_CONTROL_LIMIT; i++) {
        if (names[i]) {
            keel_suggestion_offer(&suggestion, names[i]);
            if (suggestion.distance == 0) {
                return (keel_control)i;
            }
        }
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no control '%.40s'; did you mean '%s'?", name, suggestion.nearest);
    return KEEL_NO_CONTROL;
}
