/* From events to intents, and what they do to the selection and the view. */
#include "runtime/menu_state.h"
#include "runtime/utf8.h"

#include <math.h>
#include <string.h>

/* Keyboards repeat by themselves; these seconds are for pads. */
#define REPEAT_DELAY 0.35f
#define REPEAT_INTERVAL 0.08f

#define STICK_PUSHED 0.6f
#define STICK_CENTERED 0.35f

/* In half turns. More than a leap at once is the crank being folded away, or its first report. */
#define CRANK_NOTCH 0.2f
#define CRANK_LEAP 0.6f

/* How far out of sight the next row may be for the selection to jump to it. Farther, the view scrolls there. */
enum { LONGEST_JUMP = 3 };

static int32_t intent_of(keel_control control)
{
    static const struct {
        keel_control control;
        int32_t intent;
    } meanings[] = {
        {KEEL_KEY_UP, KEEL_INTENT_UP},           {KEEL_PAD_UP, KEEL_INTENT_UP},
        {KEEL_KEY_DOWN, KEEL_INTENT_DOWN},       {KEEL_PAD_DOWN, KEEL_INTENT_DOWN},
        {KEEL_KEY_LEFT, KEEL_INTENT_LEFT},       {KEEL_PAD_LEFT, KEEL_INTENT_LEFT},
        {KEEL_KEY_RIGHT, KEEL_INTENT_RIGHT},     {KEEL_PAD_RIGHT, KEEL_INTENT_RIGHT},
        {KEEL_KEY_PAGE_UP, KEEL_INTENT_PAGE_UP}, {KEEL_KEY_PAGE_DOWN, KEEL_INTENT_PAGE_DOWN},
        {KEEL_KEY_HOME, KEEL_INTENT_FIRST},      {KEEL_KEY_END, KEEL_INTENT_LAST},
        {KEEL_WHEEL_UP, KEEL_INTENT_SCROLL_UP},  {KEEL_WHEEL_DOWN, KEEL_INTENT_SCROLL_DOWN},
        {KEEL_KEY_ENTER, KEEL_INTENT_ENTER},     {KEEL_KEY_KEYPAD_ENTER, KEEL_INTENT_ENTER},
        {KEEL_KEY_SPACE, KEEL_INTENT_SPACE},     {KEEL_KEY_BACKSPACE, KEEL_INTENT_ERASE},
        {KEEL_KEY_ESCAPE, KEEL_INTENT_BACK},     {KEEL_MOUSE_RIGHT, KEEL_INTENT_BACK},
        {KEEL_PAD_A, KEEL_INTENT_ACCEPT},        {KEEL_PAD_B, KEEL_INTENT_PAD_B},
        {KEEL_PAD_START, KEEL_INTENT_PAD_START}, {KEEL_MOUSE_LEFT, KEEL_INTENT_PRESS},
        {KEEL_TOUCH, KEEL_INTENT_PRESS},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(meanings); i++) {
        if (meanings[i].control == control) {
            return meanings[i].intent;
        }
    }
    return KEEL_INTENT_NONE;
}

static void enqueue(keel_menu *menu, int32_t kind, uint32_t character, keel_cell position)
{
    menu->queued -= kind == KEEL_INTENT_POINT && menu->queued > 0 && menu->queue[menu->queued - 1].kind == kind;
    position =
        (keel_cell){keel_clamp_int(position.x, INT16_MIN, INT16_MAX), keel_clamp_int(position.y, INT16_MIN, INT16_MAX)};
    if (kind != KEEL_INTENT_NONE && menu->queued < KEEL_COUNT_OF(menu->queue)) {
        menu->queue[menu->queued++] = (keel_menu_intent){kind, character, position};
    }
}

static keel_menu_intent dequeue(keel_menu *menu)
{
    keel_menu_intent intent = menu->queue[0];
    memmove(menu->queue, menu->queue + 1, (size_t)--menu->queued * sizeof intent);
    return intent;
}

static void hold(keel_menu *menu, int32_t intent, int32_t device)
{
    menu->held = intent;
    menu->held_device = device;
    menu->repeat_in = REPEAT_DELAY;
}

static void feed_stick(keel_menu *menu, const keel_control_event *event)
{
    bool vertical = event->control == KEEL_PAD_LEFT_Y;
    int32_t *pushed = &menu->stick[vertical];
    int32_t intent = (vertical ? KEEL_INTENT_UP : KEEL_INTENT_LEFT) + (event->value > 0);
    /* Another pad's resting stick says nothing about the one that is pushed. */
    if (*pushed && fabsf(event->value) < STICK_CENTERED && (!menu->held || event->device == menu->held_device)) {
        menu->held = menu->held == *pushed ? KEEL_INTENT_NONE : menu->held;
        *pushed = KEEL_INTENT_NONE;
    } else if (fabsf(event->value) > STICK_PUSHED && *pushed != intent && *pushed >= 0) {
        *pushed = intent;
        hold(menu, intent, event->device);
        enqueue(menu, intent, 0, event->position);
    }
}

static void feed_crank(keel_menu *menu, const keel_control_event *event)
{
    float turned = keel_wrap_angle((event->value - menu->crank) * KEEL_PI) / KEEL_PI;
    if (fabsf(turned) >= CRANK_NOTCH) {
        menu->crank = event->value;
        int32_t intent = turned > 0 ? KEEL_INTENT_DOWN : KEEL_INTENT_UP;
        enqueue(menu, fabsf(turned) < CRANK_LEAP ? intent : KEEL_INTENT_NONE, 0, event->position);
    }
}

static void feed_text(keel_menu *menu, const keel_control_event *event)
{
    char text[sizeof event->text];
    keel_utf8_copy_printable(text, event->text, sizeof text);
    for (const char *next = text; *next;) {
        enqueue(menu, KEEL_INTENT_TYPE, keel_utf8_next(&next), event->position);
    }
}

void keel_menu_feed(keel_menu *menu, const keel_control_event *event)
{
    int32_t intent = intent_of(event->control);
    switch (event->kind) {
    case KEEL_CONTROL_DOWN:
        enqueue(menu, intent, 0, event->position);
        if (event->control >= KEEL_PAD_UP && event->control <= KEEL_PAD_RIGHT) {
            hold(menu, intent, event->device);
        }
        break;
    case KEEL_CONTROL_REPEAT:
        enqueue(menu, intent <= KEEL_INTENT_ERASE && !menu->held ? intent : KEEL_INTENT_NONE, 0, event->position);
        break;
    case KEEL_CONTROL_UP:
        enqueue(menu, intent == KEEL_INTENT_PRESS ? KEEL_INTENT_RELEASE : KEEL_INTENT_NONE, 0, event->position);
        menu->held = menu->held == intent ? KEEL_INTENT_NONE : menu->held;
        break;
    case KEEL_CONTROL_ANALOG:
        if (event->control == KEEL_PAD_LEFT_X || event->control == KEEL_PAD_LEFT_Y) {
            feed_stick(menu, event);
        } else if (event->control == KEEL_CRANK) {
            feed_crank(menu, event);
        }
        break;
    case KEEL_CONTROL_POINTER:
        enqueue(menu, KEEL_INTENT_POINT, 0, event->position);
        break;
    case KEEL_CONTROL_TEXT:
        feed_text(menu, event);
        break;
    case KEEL_CONTROL_UNPLUGGED:
    case KEEL_CONTROL_FOCUS_LOST:
        menu->held = menu->stick[0] = menu->stick[1] = KEEL_INTENT_NONE;
        menu->press.down = false;
        break;
    default:
        break;
    }
}

void keel_menu_release(keel_menu *menu)
{
    menu->queued = 0;
    menu->held = menu->stick[0] = menu->stick[1] = KEEL_INTENT_NONE;
    menu->press.down = false;
    menu->entry.open = false;
    menu->listening = false;
}

int32_t keel_menu_selectable(const keel_menu *menu, int32_t row, int32_t direction)
{
    for (; row >= 0 && row < menu->count; row += direction) {
        if (menu->kinds[row] >= KEEL_ROW_BUTTON) {
            return row;
        }
    }
    return -1;
}

void keel_menu_settle_view(keel_menu *menu)
{
    keel_menu_page *page = menu->pages;
    int32_t capacity = menu->layout.capacity, pinned = keel_menu_pinned(menu);
    if (capacity == 0) {
        return;
    }
    if (menu->follow && page->selected >= 0) {
        int32_t margin = capacity > 2; /* a row beyond the selection shows that the list goes on */
        page->first_shown =
            keel_clamp_int(page->first_shown, page->selected + margin + 1 - capacity, page->selected - margin);
    }
    page->first_shown = keel_clamp_int(page->first_shown, pinned, keel_max_int(menu->count - capacity, pinned));
}

static void scroll_to(keel_menu *menu, int32_t first_shown)
{
    menu->pages[0].first_shown = keel_max_int(first_shown, 0);
    menu->follow = false;
    keel_menu_settle_view(menu);
}

static void move_to(keel_menu *menu, int32_t row, bool follow)
{
    if (row >= 0) {
        menu->cue = row != menu->pages[0].selected ? KEEL_MENU_MOVED : menu->cue;
        menu->pages[0].selected = row;
        menu->follow = follow;
        keel_menu_settle_view(menu);
    }
}

static void step(keel_menu *menu, int32_t direction)
{
    const keel_menu_page *page = menu->pages;
    int32_t next = keel_menu_selectable(menu, page->selected + direction, direction);
    int32_t edge = direction > 0 ? page->first_shown + menu->layout.capacity - 1 : page->first_shown;
    bool more = menu->layout.capacity > 0 && (direction > 0 ? edge < menu->count - 1 : edge > keel_menu_pinned(menu));
    if (more && (next < 0 || (next - edge) * direction > LONGEST_JUMP)) {
        scroll_to(menu, page->first_shown + direction);
    } else {
        move_to(menu, next >= 0 ? next : keel_menu_selectable(menu, direction > 0 ? 0 : menu->count - 1, direction),
                true);
    }
}

static void leap(keel_menu *menu, int32_t rows)
{
    int32_t target = keel_clamp_int(menu->pages[0].selected + rows, 0, menu->count - 1), direction = rows > 0 ? 1 : -1;
    int32_t row = keel_menu_selectable(menu, target, direction);
    move_to(menu, row >= 0 ? row : keel_menu_selectable(menu, target, -direction), true);
}

/* The row under `point` that can be selected, or -1. */
static int32_t row_at(const keel_menu *menu, keel_cell point)
{
    for (int32_t i = 0; i < menu->layout.count; i++) {
        int32_t row = menu->layout.first + i;
        if (keel_menu_region_holds(menu->layout.rows[i], point) && keel_menu_selectable(menu, row, 1) == row) {
            return row;
        }
    }
    return -1;
}

static int32_t press(keel_menu *menu, keel_cell point)
{
    int32_t row = row_at(menu, point);
    move_to(menu, row, false);
    menu->press.down = true;
    menu->press.dragged = false;
    menu->press.on_slider = row >= 0 && menu->kinds[row] == KEEL_ROW_SLIDER && point.x >= menu->layout.control.x - 4;
    menu->press.target = row;
    menu->press.first_shown = menu->pages[0].first_shown;
    menu->press.start = point;
    return menu->press.on_slider ? KEEL_INTENT_SLIDE : KEEL_INTENT_NONE;
}

static int32_t point_at(keel_menu *menu, keel_cell point)
{
    if (!menu->press.down) {
        move_to(menu, row_at(menu, point), false);
    } else if (menu->press.on_slider) {
        return KEEL_INTENT_SLIDE;
    } else {
        int32_t rows = (menu->press.start.y - point.y) / keel_max_int(menu->layout.rows[0].height, 1);
        menu->press.dragged |= rows != 0;
        scroll_to(menu, menu->press.first_shown + rows);
    }
    return KEEL_INTENT_NONE;
}

/* A click counts when it is let go, so that a finger can drag the list instead. */
static int32_t release(keel_menu *menu, keel_cell point)
{
    int32_t row = row_at(menu, point);
    bool clicked = menu->press.down && !menu->press.dragged && !menu->press.on_slider && row >= 0 &&
                   row == menu->press.target && row == menu->pages[0].selected;
    menu->press.down = false;
    keel_region control = menu->layout.control;
    bool on_left_arrow = point.x >= control.x - 4 && point.x < control.x + control.width / 3;
    if (clicked && menu->kinds[row] == KEEL_ROW_CHOICE && on_left_arrow) {
        return KEEL_INTENT_LEFT;
    }
    return clicked ? KEEL_INTENT_ACCEPT : KEEL_INTENT_NONE;
}

/* Returns what is left for a row or the caller to do. */
static int32_t navigate(keel_menu *menu, keel_menu_intent intent)
{
    int32_t page = keel_max_int(menu->layout.capacity - 1, 1);
    switch (intent.kind) {
    case KEEL_INTENT_UP:
    case KEEL_INTENT_DOWN:
        step(menu, intent.kind == KEEL_INTENT_UP ? -1 : 1);
        return KEEL_INTENT_NONE;
    case KEEL_INTENT_PAGE_UP:
    case KEEL_INTENT_PAGE_DOWN:
        leap(menu, intent.kind == KEEL_INTENT_PAGE_UP ? -page : page);
        return KEEL_INTENT_NONE;
    case KEEL_INTENT_FIRST:
    case KEEL_INTENT_LAST:
        leap(menu, intent.kind == KEEL_INTENT_FIRST ? -KEEL_MENU_MAX_ROWS : KEEL_MENU_MAX_ROWS);
        return KEEL_INTENT_NONE;
    case KEEL_INTENT_SCROLL_UP:
    case KEEL_INTENT_SCROLL_DOWN:
        scroll_to(menu, menu->pages[0].first_shown + (intent.kind == KEEL_INTENT_SCROLL_UP ? -1 : 1));
        return KEEL_INTENT_NONE;
    case KEEL_INTENT_POINT:
        return point_at(menu, intent.position);
    case KEEL_INTENT_PRESS:
        return press(menu, intent.position);
    case KEEL_INTENT_RELEASE:
        return release(menu, intent.position);
    case KEEL_INTENT_SPACE:
        /* The space that the key typed must not land in a text row that the key opens. */
        if (menu->queued > 0 && menu->queue[0].character == ' ') {
            dequeue(menu);
        }
        return KEEL_INTENT_ENTER;
    case KEEL_INTENT_PAD_B:
        return KEEL_INTENT_BACK;
    case KEEL_INTENT_TYPE:
    case KEEL_INTENT_ERASE:
    case KEEL_INTENT_PAD_START:
        return KEEL_INTENT_NONE;
    default:
        return intent.kind;
    }
}

void keel_menu_advance(keel_menu *menu, float dt)
{
    menu->repeat_in -= menu->held ? keel_clamp(dt, 0, 0.1f) : 0;
    if (menu->held && menu->repeat_in <= 0) {
        menu->repeat_in = REPEAT_INTERVAL;
        enqueue(menu, menu->held, 0, (keel_cell){0});
    }
    while (menu->queued > 0 && menu->intent.kind == KEEL_INTENT_NONE) {
        keel_menu_intent intent = dequeue(menu);
        if (menu->entry.open) {
            keel_menu_edit(menu, intent);
        } else {
            intent.kind = navigate(menu, intent);
            menu->intent = intent;
        }
    }
}
