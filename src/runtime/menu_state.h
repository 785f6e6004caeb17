/* What the files of the menu kit share. */
#ifndef KEEL_RUNTIME_MENU_STATE_H
#define KEEL_RUNTIME_MENU_STATE_H

#include "keel/menu.h"

/* Those from KEEL_ROW_BUTTON on can be selected. A field shows a binding or text. */
enum {
    KEEL_ROW_HEADING,
    KEEL_ROW_LABEL,
    KEEL_ROW_BUTTON,
    KEEL_ROW_FIELD,
    KEEL_ROW_TOGGLE,
    KEEL_ROW_CHOICE,
    KEEL_ROW_SLIDER
};

/* What an event means, whichever device it came from. */
enum {
    KEEL_INTENT_NONE,
    KEEL_INTENT_UP,
    KEEL_INTENT_DOWN,
    KEEL_INTENT_LEFT,
    KEEL_INTENT_RIGHT,
    KEEL_INTENT_PAGE_UP,
    KEEL_INTENT_PAGE_DOWN,
    KEEL_INTENT_FIRST,
    KEEL_INTENT_LAST,
    KEEL_INTENT_SCROLL_UP,
    KEEL_INTENT_SCROLL_DOWN,
    KEEL_INTENT_ERASE,
    KEEL_INTENT_ACCEPT,
    KEEL_INTENT_BACK,
    KEEL_INTENT_TYPE,
    KEEL_INTENT_POINT,
    KEEL_INTENT_PRESS,
    KEEL_INTENT_RELEASE,
    /* These mean one thing on a page and another in text entry. */
    KEEL_INTENT_ENTER,
    KEEL_INTENT_SPACE,
    KEEL_INTENT_PAD_B,
    KEEL_INTENT_PAD_START,
    /* These only reach rows. */
    KEEL_INTENT_SLIDE,
    KEEL_INTENT_COMMIT
};

/* The on-screen keyboard: rows of characters, then one row of wide keys. */
enum { KEEL_KEYS_ACROSS = 10, KEEL_KEYS_DOWN = 5 };
enum { KEEL_KEYS_CASE = 40, KEEL_KEYS_SPACE, KEEL_KEYS_ERASE, KEEL_KEYS_DONE, KEEL_KEYS_COUNT };

static inline bool keel_menu_region_holds(keel_region region, keel_cell point)
{
    return point.x >= region.x && point.x < region.x + region.width && point.y >= region.y &&
           point.y < region.y + region.height;
}

/* 1 if a heading is pinned above the rows that scroll. */
static inline int32_t keel_menu_pinned(const keel_menu *menu)
{
    return menu->count > 0 && menu->kinds[0] == KEEL_ROW_HEADING;
}

/* The page will next open as it first did, on its first row. */
void keel_menu_forget(keel_menu *menu, const char *page);

/* Keeps the view within the page and, while it follows the selection, on that. */
void keel_menu_settle_view(keel_menu *menu);

/* The nearest row that can be selected, from `row` on in `direction`; -1 if there is none. */
int32_t keel_menu_selectable(const keel_menu *menu, int32_t row, int32_t direction);

/* Acts on queued intents, up to the first that is for a row or the caller, which it leaves in `intent`. */
void keel_menu_advance(keel_menu *menu, float dt);

/* Acts on one intent while text is being entered. */
void keel_menu_edit(keel_menu *menu, keel_menu_intent intent);

char keel_menu_key_character(const keel_menu *menu, int32_t key);
keel_region keel_menu_key_region(const keel_menu *menu, int32_t key);

#endif
