/* Immediate-mode menus for keyboard, gamepad, mouse and touch. Each frame, say what the page holds; a row's function
 * returns true when the player used it.
 *
 *     keel_menu_feed(&menu, &event); // for each event
 *
 *     keel_menu_begin(&menu, "pause", dt);
 *     keel_menu_heading(&menu, "Paused");
 *     if (keel_menu_button(&menu, "Resume") || keel_menu_back(&menu)) { ... }
 *     keel_menu_slider(&menu, "Volume", &volume, 0, 1, 0.1f);
 *     keel_menu_cue cue = keel_menu_end(&menu);
 *
 *     keel_menu_draw(canvas, &menu, &theme);
 *
 * A zeroed keel_menu is ready for use. Text is copied, so it may come from the stack. See docs/menus.md. */
#ifndef KEEL_MENU_H
#define KEEL_MENU_H

#include "keel/controls.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_canvas keel_canvas;
typedef struct keel_font keel_font;

enum {
    KEEL_MENU_MAX_ROWS = 512, /* on a page; later ones are left out */
    KEEL_MENU_MAX_SHOWN = 24, /* at once; the rest scroll */
    KEEL_MENU_MAX_PAGES = 16, /* that remember their selection */
    KEEL_MENU_TEXT_SIZE = 80
};

/* What the player did this frame, for sounds. */
typedef enum keel_menu_cue {
    KEEL_MENU_QUIET,
    KEEL_MENU_MOVED,
    KEEL_MENU_CHANGED,
    KEEL_MENU_ACCEPTED,
    KEEL_MENU_WENT_BACK
} keel_menu_cue;

/* On a 1-bit canvas the panel becomes black or white, whichever is nearer, and all that is on it the other. */
typedef struct keel_menu_theme {
    const keel_font *font;         /* NULL for the small built-in one */
    const keel_font *heading_font; /* NULL for `font`, enlarged */
    int32_t scale;                 /* of text and spacing; 0 suits the canvas */
    keel_rect area;                /* that the panel stays within, as fractions of the canvas */
    keel_vec2 anchor;              /* where in that area: (0, 0) is top left and (0.5, 0.5) the middle */
    int32_t width;                 /* of the panel, before scaling */
    int32_t spacing;               /* added to each row's height, before scaling */
    bool centered;                 /* headings, labels and plain buttons */
    keel_color panel, border;      /* 0 draws none */
    keel_color heading, text, faint;
    keel_color highlight, highlighted_text; /* without a highlight, an arrow marks the selection */
} keel_menu_theme;

keel_menu_theme keel_menu_theme_defaults(void);

/* Private. */
typedef struct keel_menu_row {
    int32_t index, kind;
    float amount;
    char label[KEEL_MENU_TEXT_SIZE], value[KEEL_MENU_TEXT_SIZE];
} keel_menu_row;

/* Private. */
typedef struct keel_menu_intent {
    int32_t kind;
    uint32_t character;
    keel_cell position;
} keel_menu_intent;

/* Private. */
typedef struct keel_menu_page {
    uint32_t id;
    int32_t selected, first_shown;
} keel_menu_page;

/* Its fields are private. */
typedef struct keel_menu {
    keel_menu_page pages[KEEL_MENU_MAX_PAGES]; /* the current one, then the most recent */
    int32_t count, added;
    uint8_t kinds[KEEL_MENU_MAX_ROWS];
    keel_menu_row title, rows[2 * KEEL_MENU_MAX_SHOWN];
    char hint[2 * KEEL_MENU_TEXT_SIZE];
    bool has_hints, listening, follow;

    keel_menu_intent queue[64], intent;
    int32_t queued;
    keel_menu_cue cue;
    int32_t held, held_device, stick[2];
    float repeat_in;
    float crank; /* where it stood when it last moved the selection */

    struct {
        bool down, dragged, on_slider;
        int32_t target, first_shown;
        keel_cell start;
    } press;
    struct {
        bool open, lower_case;
        int32_t key;
        size_t size;
        char label[KEEL_MENU_TEXT_SIZE], text[KEEL_MENU_TEXT_SIZE];
    } entry;
    struct {
        int32_t first, count, capacity;
        keel_region panel, rows[KEEL_MENU_MAX_SHOWN], control, keys;
    } layout;
} keel_menu;

/* Give it events only while it is on screen. */
void keel_menu_feed(keel_menu *menu, const keel_control_event *event);

/* Forgets what was fed or held, and any text being entered. Call it when the menu opens. Selections stay. */
void keel_menu_release(keel_menu *menu);

/* Begins the rows of a page, which is known by its name. `dt` is the seconds since the last frame. */
void keel_menu_begin(keel_menu *menu, const char *page, float dt);
keel_menu_cue keel_menu_end(keel_menu *menu);

/* Rows that cannot be selected. A heading that comes first stays put while the rest scroll. */
void keel_menu_heading(keel_menu *menu, const char *text);
void keel_menu_label(keel_menu *menu, const char *text);

bool keel_menu_button(keel_menu *menu, const char *label);

/* These return true when they change the value. `choices` ends with NULL. */
bool keel_menu_toggle(keel_menu *menu, const char *label, bool *value);
bool keel_menu_choice(keel_menu *menu, const char *label, int32_t *value, const char *const *choices);
bool keel_menu_slider(keel_menu *menu, const char *label, float *value, float min, float max, float step);
/* Whichever of those suits the tunable, with its help as the hint. A NULL `label` shows its name. */
bool keel_menu_tunable(keel_menu *menu, const char *label, const keel_tunable_entry *entry);

/* Shows the controls of the named action or axis, and rebinds it for `player` when accepted; true once that is over.
 * Events must reach keel_controls_feed first, and the menu only if that returns false. A NULL `label` shows `name`. */
bool keel_menu_binding(keel_menu *menu, const char *label, keel_controls *controls, const char *name, int32_t player);

/* Opens an on-screen keyboard when accepted; a real one types too. `text` changes, and the result is true, only when
 * the player confirms. It takes up to `size` - 1 bytes of UTF-8, and at most KEEL_MENU_TEXT_SIZE - 1. */
bool keel_menu_text(keel_menu *menu, const char *label, char *text, size_t size);

/* True if the player asked to leave the page: Escape, the pad's B or the right mouse button. */
bool keel_menu_back(keel_menu *menu);
/* The same, with a row "Back" as well, which is the only way out by touch. */
bool keel_menu_back_button(keel_menu *menu);

/* These three concern the row just added. A detail stands at its right, such as a level's best time, and a hint at the
 * foot of the panel while it is selected. */
void keel_menu_detail(keel_menu *menu, const char *text);
void keel_menu_hint(keel_menu *menu, const char *text);
bool keel_menu_is_selected(const keel_menu *menu);

/* The selected row of the current page, counting every row from 0; -1 if none can be selected. */
int32_t keel_menu_selected(const keel_menu *menu);
void keel_menu_select(keel_menu *menu, int32_t row);

/* Draws the page last ended, and notes where its rows are for the pointer. A NULL theme is the default one. */
void keel_menu_draw(keel_canvas *canvas, keel_menu *menu, const keel_menu_theme *theme);

/* Where the panel and a row were last drawn, for art around them; 0 by 0 for a row out of sight. */
keel_region keel_menu_panel_region(const keel_menu *menu);
keel_region keel_menu_row_region(const keel_menu *menu, int32_t row);

KEEL_END_DECLS

#endif
