/* Text entry, by a real keyboard or the one on screen. */
#include "runtime/menu_state.h"
#include "runtime/utf8.h"

#include <string.h>

enum { WIDE_KEYS = KEEL_KEYS_COUNT - KEEL_KEYS_CASE };

char keel_menu_key_character(const keel_menu *menu, int32_t key)
{
    static const char upper[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.!?0123456789";
    static const char lower[] = "abcdefghijklmnopqrstuvwxyz_,'&0123456789";
    return (menu->entry.lower_case ? lower : upper)[key];
}

keel_region keel_menu_key_region(const keel_menu *menu, int32_t key)
{
    keel_region all = menu->layout.keys;
    bool wide = key >= KEEL_KEYS_CASE;
    int32_t across = wide ? WIDE_KEYS : KEEL_KEYS_ACROSS, column = key % KEEL_KEYS_ACROSS;
    int32_t left = all.width * column / across, height = all.height / KEEL_KEYS_DOWN;
    return (keel_region){all.x + left, all.y + key / KEEL_KEYS_ACROSS * height,
                         all.width * (column + 1) / across - left, height};
}

static int32_t keys_in_row(int32_t row)
{
    return row == KEEL_KEYS_DOWN - 1 ? WIDE_KEYS : KEEL_KEYS_ACROSS;
}

static void move_to_key(keel_menu *menu, int32_t key)
{
    menu->cue = key != menu->entry.key ? KEEL_MENU_MOVED : menu->cue;
    menu->entry.key = key;
}

static void move_by(keel_menu *menu, int32_t right, int32_t down)
{
    int32_t row = menu->entry.key / KEEL_KEYS_ACROSS, across = keys_in_row(row);
    int32_t column = (menu->entry.key % KEEL_KEYS_ACROSS + right + across) % across;
    int32_t new_row = (row + down + KEEL_KEYS_DOWN) % KEEL_KEYS_DOWN;
    /* To the key that lies under the middle of this one. */
    move_to_key(menu, new_row * KEEL_KEYS_ACROSS + (2 * column + 1) * keys_in_row(new_row) / (2 * across));
}

static int32_t key_at(const keel_menu *menu, keel_cell point)
{
    for (int32_t key = 0; key < KEEL_KEYS_COUNT; key++) {
        if (keel_menu_region_holds(keel_menu_key_region(menu, key), point)) {
            return key;
        }
    }
    return -1;
}

static void type(keel_menu *menu, uint32_t character)
{
    menu->cue = keel_utf8_append(menu->entry.text, strlen(menu->entry.text), menu->entry.size, character)
                    ? KEEL_MENU_CHANGED
                    : menu->cue;
}

static void erase(keel_menu *menu)
{
    size_t length = strlen(menu->entry.text);
    if (length > 0) {
        menu->entry.text[keel_utf8_start(menu->entry.text, length - 1)] = '\0';
        menu->cue = KEEL_MENU_CHANGED;
    }
}

static void cancel(keel_menu *menu)
{
    menu->entry.open = false;
    menu->cue = KEEL_MENU_WENT_BACK;
}

static void strike(keel_menu *menu, int32_t key)
{
    if (key == KEEL_KEYS_DONE) {
        menu->entry.open = false;
        menu->intent.kind = KEEL_INTENT_COMMIT;
    } else if (key == KEEL_KEYS_ERASE) {
        erase(menu);
    } else if (key == KEEL_KEYS_CASE) {
        menu->entry.lower_case = !menu->entry.lower_case;
        menu->cue = KEEL_MENU_CHANGED;
    } else {
        type(menu, key == KEEL_KEYS_SPACE ? ' ' : (uint8_t)keel_menu_key_character(menu, key));
    }
}

static void point(keel_menu *menu, keel_menu_intent intent)
{
    int32_t key = key_at(menu, intent.position);
    if (key >= 0) {
        move_to_key(menu, key);
    }
    if (intent.kind == KEEL_INTENT_PRESS && key >= 0) {
        strike(menu, key);
    } else if (intent.kind == KEEL_INTENT_PRESS && !keel_menu_region_holds(menu->layout.panel, intent.position)) {
        cancel(menu);
    }
}

void keel_menu_edit(keel_menu *menu, keel_menu_intent intent)
{
    switch (intent.kind) {
    case KEEL_INTENT_UP:
    case KEEL_INTENT_DOWN:
        move_by(menu, 0, intent.kind == KEEL_INTENT_UP ? -1 : 1);
        break;
    case KEEL_INTENT_LEFT:
    case KEEL_INTENT_RIGHT:
        move_by(menu, intent.kind == KEEL_INTENT_LEFT ? -1 : 1, 0);
        break;
    case KEEL_INTENT_ACCEPT:
    case KEEL_INTENT_ENTER:
        strike(menu, menu->entry.key);
        break;
    case KEEL_INTENT_PAD_START:
        strike(menu, KEEL_KEYS_DONE);
        break;
    case KEEL_INTENT_TYPE:
        /* Someone who types expects Enter to finish. */
        menu->entry.key = KEEL_KEYS_DONE;
        type(menu, intent.character);
        break;
    case KEEL_INTENT_ERASE:
        menu->entry.key = KEEL_KEYS_DONE;
        erase(menu);
        break;
    case KEEL_INTENT_PAD_B:
        (menu->entry.text[0] ? erase : cancel)(menu);
        break;
    case KEEL_INTENT_BACK:
        cancel(menu);
        break;
    case KEEL_INTENT_POINT:
    case KEEL_INTENT_PRESS:
        point(menu, intent);
        break;
    default:
        break;
    }
}
