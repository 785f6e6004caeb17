/* Pages and their rows. */
#include "keel/hash.h"
#include "runtime/controls_kinds.h"
#include "runtime/menu_state.h"
#include "runtime/utf8.h"

#include <math.h>
#include <string.h>

/* Brings the page to the front, in place of the one longest unseen if it is new. */
static void turn_to(keel_menu *menu, uint32_t id)
{
    int32_t place = 0;
    while (place < KEEL_MENU_MAX_PAGES - 1 && menu->pages[place].id != id) {
        place++;
    }
    keel_menu_page page = menu->pages[place].id == id ? menu->pages[place] : (keel_menu_page){.id = id};
    memmove(menu->pages + 1, menu->pages, (size_t)place * sizeof page);
    menu->pages[0] = page;
    memset(&menu->layout, 0, sizeof menu->layout);
    menu->follow = menu->listening = menu->press.down = menu->entry.open = false;
}

static uint32_t id_of(const char *page)
{
    return (uint32_t)keel_hash(page, strlen(page), 0) | 1;
}

void keel_menu_forget(keel_menu *menu, const char *page)
{
    uint32_t id = id_of(page);
    for (int32_t i = 0; i < KEEL_MENU_MAX_PAGES; i++) {
        menu->pages[i].id = menu->pages[i].id == id ? 0 : menu->pages[i].id;
    }
}

void keel_menu_begin(keel_menu *menu, const char *page, float dt)
{
    uint32_t id = id_of(page);
    menu->intent.kind = KEEL_INTENT_NONE;
    menu->cue = KEEL_MENU_QUIET;
    /* Input waits a frame on a new page, until its rows are known. */
    if (id != menu->pages[0].id) {
        turn_to(menu, id);
    } else if (!menu->listening) {
        keel_menu_advance(menu, dt);
    }
    menu->count = menu->added = 0;
    menu->has_hints = false;
    menu->hint[0] = '\0';
}

keel_menu_cue keel_menu_end(keel_menu *menu)
{
    int32_t wanted = keel_clamp_int(menu->pages[0].selected, 0, keel_max_int(menu->count - 1, 0));
    int32_t row = keel_menu_selectable(menu, wanted, 1);
    row = row >= 0 ? row : keel_menu_selectable(menu, wanted, -1);
    /* A row that has gone takes what it was in the middle of with it. */
    bool on_field = row >= 0 && row == menu->pages[0].selected && menu->kinds[row] == KEEL_ROW_FIELD;
    menu->entry.open &= on_field;
    menu->listening &= on_field;
    menu->pages[0].selected = row;
    menu->intent.kind = KEEL_INTENT_NONE;
    return menu->cue;
}

/* Where the row just added is kept for drawing, or NULL if it is too far out of sight. */
static keel_menu_row *last_row(keel_menu *menu)
{
    int32_t index = menu->added - 1;
    int32_t middle = menu->follow ? menu->pages[0].selected : menu->pages[0].first_shown;
    if (index == 0 && keel_menu_pinned(menu)) {
        return &menu->title;
    }
    int32_t first = keel_max_int(middle - KEEL_MENU_MAX_SHOWN, 0);
    bool kept = index >= first && index < first + KEEL_COUNT_OF(menu->rows) && index < menu->count;
    return kept ? &menu->rows[index % KEEL_COUNT_OF(menu->rows)] : NULL;
}

/* Returns what the player wants of the row. */
static int32_t add_row(keel_menu *menu, int32_t kind, const char *label)
{
    menu->added += menu->added < INT32_MAX;
    if (menu->count < KEEL_MENU_MAX_ROWS) {
        menu->kinds[menu->count++] = (uint8_t)kind;
    }
    keel_menu_row *row = last_row(menu);
    if (row) {
        *row = (keel_menu_row){.index = menu->count - 1, .kind = kind};
        keel_format(row->label, sizeof row->label, "%s", label ? label : "");
    }
    /* On a new page the selection starts on a heading, and slides to the first row that can have it. */
    menu->pages[0].selected += kind < KEEL_ROW_BUTTON && menu->pages[0].selected == menu->added - 1;
    return keel_menu_is_selected(menu) ? menu->intent.kind : KEEL_INTENT_NONE;
}

static void show_value(keel_menu *menu, const char *text, float amount)
{
    keel_menu_row *row = last_row(menu);
    if (row) {
        keel_format(row->value, sizeof row->value, "%s", text ? text : "");
        row->amount = amount;
    }
}

static bool cue_if(keel_menu *menu, bool happened, keel_menu_cue cue)
{
    menu->cue = happened ? cue : menu->cue;
    return happened;
}

static bool accepts(int32_t intent)
{
    return intent == KEEL_INTENT_ACCEPT || intent == KEEL_INTENT_ENTER;
}

static int32_t direction_of(int32_t intent)
{
    return (intent == KEEL_INTENT_RIGHT) - (intent == KEEL_INTENT_LEFT);
}

void keel_menu_heading(keel_menu *menu, const char *text)
{
    add_row(menu, KEEL_ROW_HEADING, text);
}

void keel_menu_label(keel_menu *menu, const char *text)
{
    add_row(menu, KEEL_ROW_LABEL, text);
}

bool keel_menu_button(keel_menu *menu, const char *label)
{
    return cue_if(menu, accepts(add_row(menu, KEEL_ROW_BUTTON, label)), KEEL_MENU_ACCEPTED);
}

bool keel_menu_toggle(keel_menu *menu, const char *label, bool *value)
{
    int32_t intent = add_row(menu, KEEL_ROW_TOGGLE, label);
    bool flips = accepts(intent) || direction_of(intent) != 0;
    *value = *value != flips;
    show_value(menu, *value ? "On" : "Off", (float)*value);
    return cue_if(menu, flips, KEEL_MENU_CHANGED);
}

bool keel_menu_choice(keel_menu *menu, const char *label, int32_t *value, const char *const *choices)
{
    int32_t intent = add_row(menu, KEEL_ROW_CHOICE, label), count = 0, before = *value;
    while (choices && choices[count]) {
        count++;
    }
    int32_t direction = accepts(intent) ? 1 : direction_of(intent);
    if (count > 0 && direction != 0) {
        *value = (keel_clamp_int(*value, 0, count - 1) + direction + count) % count;
    }
    show_value(menu, *value >= 0 && *value < count ? choices[*value] : "", 0);
    return cue_if(menu, *value != before, KEEL_MENU_CHANGED);
}

/* A slider stops at `origin` plus whole steps, and at its ends. */
typedef struct track {
    float min, max, step, origin;
} track;

/* How many digits after the point `number` needs, up to six. */
static int count_decimals(float number)
{
    int decimals = 0;
    for (number = fabsf(number); decimals < 6 && fabsf(number - floorf(number + 0.5f)) > number * 1e-5f; decimals++) {
        number *= 10;
    }
    return decimals;
}

static int track_decimals(track along)
{
    return (int)keel_max_int(count_decimals(along.step), count_decimals(along.origin));
}

static float fraction_of(track along, float value)
{
    return along.max > along.min ? keel_clamp((value - along.min) / (along.max - along.min), 0, 1) : 0;
}

static float slide(const keel_menu *menu, int32_t intent, track along, float value)
{
    float direction = (float)direction_of(intent), steps = 0;
    if (intent == KEEL_INTENT_SLIDE) {
        keel_region control = menu->layout.control;
        float fraction = (float)(menu->intent.position.x - control.x) / (float)keel_max_int(control.width - 1, 1);
        if (fraction <= 0 || fraction >= 1) {
            return fraction <= 0 ? along.min : along.max;
        }
        steps = floorf((keel_lerp(along.min, along.max, fraction) - along.origin) / along.step + 0.5f);
    } else if (direction != 0) {
        float from = (keel_clamp(value, along.min, along.max) - along.origin) / along.step;
        steps = direction * (floorf(direction * from + 0.01f) + 1);
    } else {
        return value;
    }
    /* Rounded in decimal, so that three steps of 0.1 make 0.3 and not 0.30000001. */
    float power = 1;
    for (int i = track_decimals(along); i > 0; i--) {
        power *= 10;
    }
    float stop = along.origin + steps * along.step;
    return keel_clamp(along.step * power >= 0.5f ? floorf(stop * power + 0.5f) / power : stop, along.min, along.max);
}

/* 1, 2 or 5 times a power of ten that crosses `span` in 20 to 50 steps. */
static float round_step(float span)
{
    float power = 1e-6f;
    while (power < 1e30f && span > 250.5f * power) {
        power *= 10;
    }
    return power * (span > 100.5f * power ? 5.0f : span > 50.5f * power ? 2.0f : 1.0f);
}

bool keel_menu_slider(keel_menu *menu, const char *label, float *value, float min, float max, float step)
{
    int32_t intent = add_row(menu, KEEL_ROW_SLIDER, label);
    track along = {min, max, step > 0 && keel_is_finite(step) ? step : round_step(max - min), min};
    bool usable = max >= min && keel_is_finite(max - min) && (intent == KEEL_INTENT_SLIDE || direction_of(intent));
    float before = *value;
    *value = usable ? slide(menu, intent, along, *value) : *value;

    char text[KEEL_MENU_TEXT_SIZE];
    if (min == 0 && max == 1) {
        keel_format(text, sizeof text, "%.0f%%", (double)(*value * 100));
    } else {
        keel_format(text, sizeof text, "%.*f", track_decimals(along), (double)*value);
    }
    show_value(menu, text, fraction_of(along, *value));
    return cue_if(menu, usable && *value != before, KEEL_MENU_CHANGED);
}

static double tunable_slider(keel_menu *menu, const char *label, const keel_tunable_entry *entry)
{
    const keel_tunable *tunable = entry->tunable;
    track along = {(float)tunable->min, (float)tunable->max, round_step((float)(tunable->max - tunable->min)), 0};
    along.step = tunable->kind == KEEL_TUNABLE_INTEGER ? keel_max(floorf(along.step + 0.5f), 1) : along.step;

    double value = keel_tunable_get(entry);
    float moved = slide(menu, add_row(menu, KEEL_ROW_SLIDER, label), along, (float)value);
    /* The ends come from the table, as a float cannot hold every integer. */
    if (moved != (float)value) {
        value = moved == along.min ? tunable->min : moved == along.max ? tunable->max : moved;
    }
    char text[KEEL_TUNABLE_TEXT_SIZE];
    keel_tunable_format(entry, value, text, sizeof text);
    show_value(menu, text, fraction_of(along, moved));
    return value;
}

bool keel_menu_tunable(keel_menu *menu, const char *label, const keel_tunable_entry *entry)
{
    if (!entry) {
        return false;
    }
    label = label ? label : entry->name;
    double before = keel_tunable_get(entry), value = 0;
    if (entry->tunable->kind == KEEL_TUNABLE_FLAG) {
        bool flag = before != 0;
        keel_menu_toggle(menu, label, &flag);
        value = flag;
    } else if (entry->tunable->kind == KEEL_TUNABLE_CHOICE) {
        int32_t choice = (int32_t)before;
        keel_menu_choice(menu, label, &choice, entry->tunable->choices);
        value = choice;
    } else {
        value = tunable_slider(menu, label, entry);
    }
    keel_menu_hint(menu, entry->tunable->help);
    return cue_if(menu, value != before && keel_tunable_put(entry, value, NULL) == KEEL_OK, KEEL_MENU_CHANGED);
}

/* Words for one player's controls on a pad, or for those off it: "left/right, a/d". False if there are none. */
static bool list_controls(char text[KEEL_MENU_TEXT_SIZE], const keel_control_sources *sources, int32_t player,
                          bool on_pad)
{
    size_t length = 0;
    for (int32_t i = 0; i < sources->count; i++) {
        keel_control_source source = sources->items[i];
        if (keel_control_is_on_pad(keel_control_of_source(source)) == on_pad && (on_pad || source.player == player)) {
            source.player = 0;
            length += keel_format(text + length, KEEL_MENU_TEXT_SIZE - length, "%s", length ? ", " : "");
            length += keel_control_format_source(source, text + length, KEEL_MENU_TEXT_SIZE - length);
        }
    }
    for (char *gap = strchr(text, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    return length > 0;
}

/* Those in the player's hands, if it has any there: every device's would not fit a row. */
static void show_controls(keel_menu *menu, const keel_controls *controls, const char *name, int32_t player)
{
    char text[KEEL_MENU_TEXT_SIZE] = "none";
    int32_t index = keel_controls_index(controls, name);
    bool on_pad = controls->scheme == KEEL_SCHEME_PAD;
    if (index >= 0 && controls->scheme == KEEL_SCHEME_HANDHELD) {
        keel_controls_spell(text, controls, index);
    } else if (index >= 0 && !list_controls(text, &controls->bindings[index], player, on_pad)) {
        list_controls(text, &controls->bindings[index], player, !on_pad);
    }
    show_value(menu, text, 0);
}

bool keel_menu_binding(keel_menu *menu, const char *label, keel_controls *controls, const char *name, int32_t player)
{
    static const char *const prompts[] = {
        [KEEL_LISTENING_FOR_ACTION] = "Press a control...",
        [KEEL_LISTENING_FOR_NEGATIVE] = "Press left or up...",
        [KEEL_LISTENING_FOR_POSITIVE] = "Now right or down...",
    };
    if (accepts(add_row(menu, KEEL_ROW_FIELD, label ? label : name))) {
        keel_menu_release(menu);
        menu->listening = cue_if(menu, keel_controls_listen(controls, name, player) == KEEL_OK, KEEL_MENU_ACCEPTED);
    }
    bool mine = menu->listening && keel_menu_is_selected(menu);
    if (mine && keel_controls_listening(controls)) {
        show_value(menu, prompts[keel_controls_listening(controls)], 0);
        return false;
    }
    if (mine) {
        /* A stick that was just bound is still pushed, and has to come back before it moves the selection. */
        keel_menu_release(menu);
        menu->stick[0] = menu->stick[1] = -1;
    }
    show_controls(menu, controls, name, player);
    return cue_if(menu, mine, KEEL_MENU_CHANGED);
}

bool keel_menu_text(keel_menu *menu, const char *label, char *text, size_t size)
{
    int32_t intent = add_row(menu, KEEL_ROW_FIELD, label);
    size = size < KEEL_MENU_TEXT_SIZE ? size : KEEL_MENU_TEXT_SIZE;
    if (size == 0) {
        return false;
    }
    if (intent == KEEL_INTENT_COMMIT) {
        keel_format(text, size, "%s", menu->entry.text);
    }
    char shown[KEEL_MENU_TEXT_SIZE];
    keel_utf8_copy_printable(shown, text, size);
    show_value(menu, shown, 0);
    if (cue_if(menu, accepts(intent), KEEL_MENU_ACCEPTED)) {
        keel_format(menu->entry.text, size, "%s", shown);
        keel_format(menu->entry.label, sizeof menu->entry.label, "%s", label ? label : "");
        menu->entry.open = true;
        menu->entry.lower_case = false;
        menu->entry.size = size;
        menu->entry.key = intent == KEEL_INTENT_ENTER ? KEEL_KEYS_DONE : 0;
    }
    return cue_if(menu, intent == KEEL_INTENT_COMMIT, KEEL_MENU_ACCEPTED);
}

bool keel_menu_back(keel_menu *menu)
{
    return cue_if(menu, menu->intent.kind == KEEL_INTENT_BACK, KEEL_MENU_WENT_BACK);
}

bool keel_menu_back_button(keel_menu *menu)
{
    return cue_if(menu, keel_menu_button(menu, "Back"), KEEL_MENU_WENT_BACK) || keel_menu_back(menu);
}

void keel_menu_detail(keel_menu *menu, const char *text)
{
    const keel_menu_row *row = last_row(menu);
    show_value(menu, text, row ? row->amount : 0);
}

void keel_menu_hint(keel_menu *menu, const char *text)
{
    menu->has_hints |= text && text[0];
    if (text && keel_menu_is_selected(menu)) {
        keel_format(menu->hint, sizeof menu->hint, "%s", text);
    }
}

bool keel_menu_is_selected(const keel_menu *menu)
{
    return menu->count > 0 && menu->added == menu->count && menu->pages[0].selected == menu->count - 1;
}

int32_t keel_menu_selected(const keel_menu *menu)
{
    return menu->pages[0].id ? menu->pages[0].selected : -1;
}

void keel_menu_select(keel_menu *menu, int32_t row)
{
    row = keel_clamp_int(row, 0, KEEL_MENU_MAX_ROWS - 1);
    /* What the player asked of one row must not fall to another. */
    if (row != menu->pages[0].selected && menu->intent.kind != KEEL_INTENT_BACK) {
        menu->intent.kind = KEEL_INTENT_NONE;
    }
    menu->pages[0].selected = row;
    menu->follow = true;
}

keel_region keel_menu_panel_region(const keel_menu *menu)
{
    return menu->layout.panel;
}

keel_region keel_menu_row_region(const keel_menu *menu, int32_t row)
{
    bool shown = row >= menu->layout.first && row < menu->layout.first + menu->layout.count;
    return shown ? menu->layout.rows[row - menu->layout.first] : (keel_region){0};
}
