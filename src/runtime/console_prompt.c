/* The console's keys: line editing, history and binds. */
#include "runtime/console_state.h"
#include "runtime/controls_kinds.h"
#include "runtime/utf8.h"

#include <string.h>

/* Bits of `modifiers`, for the left and the right key. */
enum { CTRL = 0x11, ALT = 0x44 };

enum { WHEEL_ROWS = 3, FURTHEST_SCROLL = 1 << 24 };

bool keel_console_is_open(const keel_console *console)
{
    return console->open;
}

void keel_console_set_open(keel_console *console, bool open)
{
    console->open = open;
    console->scroll = 0;
}

const char *keel_console_line(const keel_console *console)
{
    return console->line;
}

static keel_console_key *find_key(keel_console *console, keel_control control)
{
    for (int32_t i = 0; i < KEEL_CONSOLE_MAX_BINDS; i++) {
        if (console->keys[i].control == control) {
            return &console->keys[i];
        }
    }
    return NULL;
}

keel_status keel_console_bind(keel_console *console, keel_control control, const char *line)
{
    keel_console_key *key = find_key(console, control);
    if (!line) {
        if (key) {
            key->control = KEEL_NO_CONTROL;
        }
        return KEEL_OK;
    }
    if (!keel_control_is_button(control) || !keel_control_name(control) || control == KEEL_KEY_TILDE) {
        return KEEL_INVALID;
    }
    key = key ? key : find_key(console, KEEL_NO_CONTROL);
    if (!key || strlen(line) >= sizeof key->line) {
        return key ? KEEL_LIMIT : KEEL_FULL;
    }
    key->control = control;
    memcpy(key->line, line, strlen(line) + 1);
    return KEEL_OK;
}

void keel_console_replace(keel_console *console, size_t from, const char *text, size_t length)
{
    size_t tail = strlen(console->line + console->cursor) + 1;
    size_t room = sizeof console->line - from - tail;
    length = length > room ? keel_utf8_start(text, room) : length;
    memmove(console->line + from + length, console->line + console->cursor, tail);
    memcpy(console->line + from, text, length);
    console->cursor = from + length;
}

static void type(keel_console *console, const keel_control_event *event)
{
    char text[sizeof event->text];
    keel_utf8_copy_printable(text, event->text, sizeof text);
    const char *rest = text;
    keel_utf8_next(&rest);
    /* Whatever one character the tilde key types on this layout is not meant for the prompt. */
    if (!console->tilde_down || *rest) {
        keel_console_replace(console, console->cursor, text, strlen(text));
    }
}

static void erase(keel_console *console, size_t from, size_t to)
{
    console->cursor = to;
    keel_console_replace(console, from, "", 0);
}

static size_t place_before(const keel_console *console, bool by_word)
{
    size_t place = console->cursor;
    if (!by_word) {
        return place > 0 ? keel_utf8_start(console->line, place - 1) : 0;
    }
    while (place > 0 && console->line[place - 1] == ' ') {
        place--;
    }
    while (place > 0 && console->line[place - 1] != ' ') {
        place--;
    }
    return place;
}

static size_t place_after(const keel_console *console, bool by_word)
{
    const char *text = console->line + console->cursor;
    if (by_word) {
        text += strspn(text, " ");
        text += strcspn(text, " ");
    } else {
        keel_utf8_next(&text);
    }
    return (size_t)(text - console->line);
}

static void recall(keel_console *console, int32_t wanted)
{
    if (wanted < 0 || wanted > console->history_count) {
        return;
    }
    if (console->recalled == 0) {
        memcpy(console->history[0], console->line, sizeof console->line);
    }
    console->recalled = wanted;
    memcpy(console->line, console->history[wanted], sizeof console->line);
    console->cursor = strlen(console->line);
}

static void submit(keel_console *console)
{
    if (console->line[strspn(console->line, " ")]) {
        if (strcmp(console->line, console->history[1]) != 0) {
            memmove(&console->history[2], &console->history[1], (KEEL_CONSOLE_HISTORY - 1) * sizeof console->line);
            memcpy(console->history[1], console->line, sizeof console->line);
            console->history_count += console->history_count < KEEL_CONSOLE_HISTORY;
        }
        char echo[KEEL_CONSOLE_LINE_SIZE + 2];
        keel_format(echo, sizeof echo, "> %s", console->line);
        keel_console_print(console, KEEL_CONSOLE_ECHO, echo);
        keel_console_queue(console, console->line);
    }
    erase(console, 0, strlen(console->line));
    console->recalled = 0;
    console->scroll = 0;
}

static void scroll(keel_console *console, int32_t rows)
{
    console->scroll = keel_clamp_int(console->scroll + rows, 0, FURTHEST_SCROLL);
}

static void press_shortcut(keel_console *console, keel_control key)
{
    size_t end = strlen(console->line);
    if (key == KEEL_KEY_A || key == KEEL_KEY_E) {
        console->cursor = key == KEEL_KEY_A ? 0 : end;
    } else if (key == KEEL_KEY_U || key == KEEL_KEY_W) {
        erase(console, key == KEEL_KEY_U ? 0 : place_before(console, true), console->cursor);
    } else if (key == KEEL_KEY_K) {
        erase(console, console->cursor, end);
    }
}

static void press(keel_console *console, keel_control key)
{
    /* Windows reports AltGr as Ctrl and Alt together. */
    bool ctrl = (console->modifiers & CTRL) && !(console->modifiers & ALT);
    switch (key) {
    case KEEL_KEY_ENTER:
    case KEEL_KEY_KEYPAD_ENTER:
        submit(console);
        break;
    case KEEL_KEY_ESCAPE:
        keel_console_set_open(console, false);
        break;
    case KEEL_KEY_TAB:
        keel_console_complete(console);
        break;
    case KEEL_KEY_LEFT:
        console->cursor = place_before(console, ctrl);
        break;
    case KEEL_KEY_RIGHT:
        console->cursor = place_after(console, ctrl);
        break;
    case KEEL_KEY_HOME:
    case KEEL_KEY_END:
        console->cursor = key == KEEL_KEY_HOME ? 0 : strlen(console->line);
        break;
    case KEEL_KEY_BACKSPACE:
        erase(console, place_before(console, ctrl), console->cursor);
        break;
    case KEEL_KEY_DELETE:
        erase(console, console->cursor, place_after(console, ctrl));
        break;
    case KEEL_KEY_UP:
    case KEEL_KEY_DOWN:
        recall(console, console->recalled + (key == KEEL_KEY_UP ? 1 : -1));
        break;
    case KEEL_KEY_PAGE_UP:
    case KEEL_KEY_PAGE_DOWN:
        scroll(console, key == KEEL_KEY_PAGE_UP ? console->page : -console->page);
        break;
    case KEEL_WHEEL_UP:
    case KEEL_WHEEL_DOWN:
        scroll(console, key == KEEL_WHEEL_UP ? WHEEL_ROWS : -WHEEL_ROWS);
        break;
    default:
        press_shortcut(console, ctrl ? key : KEEL_NO_CONTROL);
    }
}

/* Function keys, clicks and pads keep their jobs while the console is open. */
static bool is_for_prompt(keel_control control)
{
    bool function_key = control >= KEEL_KEY_F1 && control <= KEEL_KEY_F12;
    return (control < KEEL_KEY_LIMIT && !function_key) || control == KEEL_WHEEL_UP || control == KEEL_WHEEL_DOWN;
}

static bool feed_press(keel_console *console, keel_control control, bool repeat)
{
    console->tilde_down = control == KEEL_KEY_TILDE;
    if (control == KEEL_KEY_TILDE) {
        keel_console_set_open(console, repeat ? console->open : !console->open);
        return true;
    }
    if (console->open && is_for_prompt(control)) {
        press(console, control);
        return true;
    }
    const keel_console_key *key = control ? find_key(console, control) : NULL;
    if (key && !repeat) {
        keel_console_queue(console, key->line);
    }
    return key != NULL;
}

bool keel_console_feed(keel_console *console, const keel_control_event *event)
{
    bool is_modifier = event->control >= KEEL_KEY_LEFT_CTRL && event->control < KEEL_KEY_LIMIT;
    uint32_t modifier = is_modifier ? 1u << (event->control - KEEL_KEY_LEFT_CTRL) : 0;
    switch (event->kind) {
    case KEEL_CONTROL_DOWN:
    case KEEL_CONTROL_REPEAT:
        console->modifiers |= modifier;
        return feed_press(console, event->control, event->kind == KEEL_CONTROL_REPEAT);
    case KEEL_CONTROL_UP:
        console->modifiers &= ~modifier;
        console->tilde_down &= event->control != KEEL_KEY_TILDE;
        return false;
    case KEEL_CONTROL_TEXT: {
        bool taken = console->open || console->tilde_down;
        if (console->open) {
            type(console, event);
        }
        console->tilde_down = false;
        return taken;
    }
    case KEEL_CONTROL_FOCUS_LOST:
        console->modifiers = 0;
        console->tilde_down = false;
        return false;
    default:
        return false;
    }
}
