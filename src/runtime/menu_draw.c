#include "runtime/look.h"
#include "runtime/menu_state.h"
#include "runtime/utf8.h"

#include <string.h>

/* In pixels, before scaling. */
enum { PADDING = 7, INSET = 7, GAP = 8, RADIUS = 3, HINT_LINES = 2 };

/* The share of a row, in hundredths, that a slider or a choice takes. */
enum { CONTROL_SHARE = 38 };

typedef struct painter {
    keel_menu *menu;
    keel_canvas *canvas;
    keel_menu_theme theme;
    keel_text_style body, heading, small;
    int32_t scale; /* of margins, switches and arrows; the text has its own */
    int32_t row_height;
    keel_region area;
} painter;

keel_menu_theme keel_menu_theme_defaults(void)
{
    return (keel_menu_theme){
        .font = keel_font_bold(),
        .area = {{0.03f, 0.03f}, {0.97f, 0.97f}},
        .anchor = {0.5f, 0.5f},
        .width = 200,
        .spacing = 5,
        .centered = true,
        .panel = KEEL_LOOK_GROUND,
        .border = KEEL_LOOK_RULE,
        .heading = KEEL_LOOK_ACCENT,
        .text = KEEL_LOOK_TEXT,
        .faint = KEEL_LOOK_FAINT,
        .highlight = KEEL_LOOK_WARNING,
        .highlighted_text = KEEL_RGB(0x101724),
    };
}

/* Two tones only, since dithered text cannot be read. */
static void reduce_to_one_bit(keel_menu_theme *theme)
{
    bool dark = theme->panel ? keel_color_brightness(theme->panel) < 128 : keel_color_brightness(theme->text) >= 128;
    keel_color ground = dark ? KEEL_BLACK : KEEL_WHITE, ink = dark ? KEEL_WHITE : KEEL_BLACK;
    theme->panel = theme->panel ? ground : 0;
    theme->border = theme->border ? ink : 0;
    theme->heading = theme->text = theme->faint = ink;
    /* An arrow alone would be lost against a dithered game. */
    bool bar = theme->highlight || !theme->panel;
    theme->highlighted_text = bar ? ground : ink;
    theme->highlight = bar ? ink : 0;
}

static int32_t line_height(const keel_text_style *style)
{
    return (style->font ? style->font : keel_font_regular())->line_height * style->scale;
}

static int32_t part_of(int32_t length, float fraction)
{
    return keel_round_to_int((float)length * keel_clamp(fraction, 0, 1));
}

static painter prepare(keel_menu *menu, keel_canvas *canvas, keel_menu_theme theme)
{
    if (canvas->format == KEEL_CANVAS_MONO) {
        reduce_to_one_bit(&theme);
    }
    int32_t scale = theme.scale > 0 ? keel_min_int(theme.scale, 32) : keel_look_scale(canvas);
    painter paint = {.menu = menu, .canvas = canvas, .theme = theme};
    paint.body = (keel_text_style){.font = theme.font, .scale = scale};
    /* They were drawn to suit the built-in font, and grow with a larger one. */
    int32_t usual = keel_font_bold()->line_height;
    paint.scale = keel_clamp_int((line_height(&paint.body) + usual / 4) / usual, scale, 32);
    paint.heading = (keel_text_style){.font = theme.heading_font ? theme.heading_font : theme.font,
                                      .scale = theme.heading_font ? scale : 2 * scale};
    paint.small = (keel_text_style){.font = theme.font == keel_font_bold() ? NULL : theme.font, .scale = scale};
    paint.row_height = line_height(&paint.body) + keel_clamp_int(theme.spacing, 0, 256) * scale;

    int32_t left = part_of(canvas->width, theme.area.min.x), top = part_of(canvas->height, theme.area.min.y);
    paint.area = (keel_region){left, top, part_of(canvas->width, theme.area.max.x) - left,
                               part_of(canvas->height, theme.area.max.y) - top};
    if (paint.area.width <= 0 || paint.area.height <= 0) {
        paint.area = (keel_region){0, 0, canvas->width, canvas->height};
    }
    return paint;
}

static keel_region inset(keel_region region, int32_t x, int32_t y)
{
    return (keel_region){region.x + x, region.y + y, keel_max_int(region.width - 2 * x, 0),
                         keel_max_int(region.height - 2 * y, 0)};
}

/* With no panel behind it, text is outlined to stand out from the game. */
static keel_text_style inked(const painter *paint, keel_text_style style, keel_color color, keel_align align)
{
    bool on_ground = paint->theme.panel || (paint->theme.highlight && color == paint->theme.highlighted_text);
    style.color = color;
    style.outline = on_ground ? 0 : keel_color_brightness(color) < 96 ? KEEL_WHITE : KEEL_BLACK;
    style.align = align;
    return style;
}

/* Draws one line within `box`, ending in dots if it is too long. Returns its width. */
static int32_t write_in(const painter *paint, keel_text_style style, keel_region box, const char *text)
{
    char line[KEEL_MENU_TEXT_SIZE + 3];
    keel_utf8_copy_printable(line, text, KEEL_MENU_TEXT_SIZE);
    for (size_t length = strlen(line); length > 0 && keel_text_measure(&style, line).x > box.width;) {
        length = keel_utf8_start(line, length - 1);
        keel_format(line + length, sizeof line - length, "%s", length ? "..." : "");
    }
    int32_t x = box.x + (style.align == KEEL_ALIGN_LEFT ? 0 : box.width / (style.align == KEEL_ALIGN_CENTER ? 2 : 1));
    /* Few letters use the room below the baseline, so only half of it counts in centring. */
    const keel_font *font = style.font ? style.font : keel_font_regular();
    int32_t height = (font->line_height + font->ascent) / 2 * style.scale;
    return keel_text_draw(paint->canvas, &style, x, box.y + (box.height - height + 1) / 2, line).x;
}

static const keel_menu_row *find_row(const keel_menu *menu, int32_t index)
{
    const keel_menu_row *row = &menu->rows[index % KEEL_COUNT_OF(menu->rows)];
    return row->index == index ? row : NULL;
}

/* Values that the player changes are left out, so that the panel holds still. */
static int32_t row_width(const painter *paint, const keel_menu_row *row)
{
    int32_t label = keel_text_measure(row->kind == KEEL_ROW_LABEL ? &paint->small : &paint->body, row->label).x;
    if (row->kind <= KEEL_ROW_BUTTON) {
        return label + (row->value[0] ? 2 * GAP * paint->scale + keel_text_measure(&paint->body, row->value).x : 0);
    }
    if (row->kind == KEEL_ROW_FIELD) {
        return label + 160 * paint->scale;
    }
    int32_t figure = row->kind == KEEL_ROW_SLIDER ? keel_text_measure(&paint->small, " 00000").x : 0;
    return (label + figure + GAP * paint->scale) * 100 / (100 - CONTROL_SHARE);
}

static int32_t panel_width(const painter *paint)
{
    const keel_menu *menu = paint->menu;
    int32_t width = keel_menu_pinned(menu) ? keel_text_measure(&paint->heading, menu->title.label).x : 0;
    for (int32_t i = keel_menu_pinned(menu); i < menu->count; i++) {
        width = find_row(menu, i) ? keel_max_int(width, row_width(paint, find_row(menu, i))) : width;
    }
    return width + 2 * (PADDING + INSET) * paint->scale;
}

/* Places and draws a panel that holds `height`, and returns its inside. */
static keel_region draw_panel(const painter *paint, int32_t width, int32_t height)
{
    keel_region area = paint->area;
    int32_t scale = paint->scale;
    width =
        keel_min_int(keel_max_int(width, keel_clamp_int(paint->theme.width, 0, 32768) * paint->body.scale), area.width);
    height += 2 * PADDING * scale;
    keel_region panel = {area.x + part_of(area.width - width, paint->theme.anchor.x),
                         area.y + part_of(area.height - height, paint->theme.anchor.y), width, height};
    int32_t radius = 2 * RADIUS * scale;
    /* In 1-bit, a rim of the ground keeps the border apart from whatever is behind it. */
    int32_t rim = paint->canvas->format == KEEL_CANVAS_MONO && paint->theme.border ? 2 * scale : 0;
    keel_canvas_fill_panel(paint->canvas, inset(panel, -rim, -rim), radius + rim, paint->theme.panel);
    for (int32_t i = 0; i < scale; i++) {
        keel_canvas_outline_panel(paint->canvas, inset(panel, i, i), radius - i, paint->theme.border);
    }
    paint->menu->layout.panel = panel;
    return inset(panel, PADDING * scale, PADDING * scale);
}

static keel_region centered_in(keel_region box, int32_t height)
{
    return (keel_region){box.x, box.y + (box.height - height) / 2, box.width, height};
}

static void draw_switch(const painter *paint, keel_region box, bool on, keel_color ink)
{
    int32_t scale = paint->scale;
    keel_region body = centered_in(box, 11 * scale);
    body.x += body.width - 20 * scale;
    body.width = 20 * scale;
    for (int32_t i = 0; i < scale; i++) {
        keel_canvas_outline_panel(paint->canvas, inset(body, i, i), 5 * scale - i, ink);
    }
    keel_region knob = inset(body, 2 * scale, 2 * scale);
    knob.width = on ? knob.width : knob.height;
    keel_canvas_fill_panel(paint->canvas, knob, 3 * scale, ink);
}

static void draw_slider(const painter *paint, keel_region box, float amount, keel_color ink)
{
    int32_t scale = paint->scale;
    keel_region filled = centered_in(box, 3 * scale), knob = centered_in(box, 9 * scale);
    knob.width = 4 * scale;
    filled.width = part_of(box.width - knob.width, amount);
    knob.x += filled.width;
    keel_canvas_fill_rect(paint->canvas, centered_in(box, scale), ink);
    keel_canvas_fill_rect(paint->canvas, filled, ink);
    keel_canvas_fill_panel(paint->canvas, knob, scale, ink);
}

/* Points right, or left if `direction` is -1. Drawn rather than typed, as a game's font may have no arrows. */
static void draw_arrow(const painter *paint, int32_t tip, keel_region box, int32_t direction, keel_color ink)
{
    for (int32_t i = 0; i < 4; i++) {
        keel_region column = centered_in(box, (2 * i + 1) * paint->scale);
        column.x = tip - (direction > 0 ? i + 1 : -i) * paint->scale;
        column.width = paint->scale;
        keel_canvas_fill_rect(paint->canvas, column, ink);
    }
}

/* Draws what stands at the right of a row, and returns where that begins. */
static int32_t draw_value(const painter *paint, const keel_menu_row *row, keel_region box, keel_color ink)
{
    int32_t scale = paint->scale, right = box.x + box.width;
    keel_region control = {paint->menu->layout.control.x, box.y, paint->menu->layout.control.width, box.height};
    keel_text_style small = inked(paint, paint->small, ink, KEEL_ALIGN_RIGHT);
    if (row->kind == KEEL_ROW_TOGGLE) {
        draw_switch(paint, box, row->amount > 0, ink);
        box.width -= 25 * scale;
        return box.x + box.width - write_in(paint, small, box, row->value);
    }
    if (row->kind == KEEL_ROW_SLIDER) {
        draw_slider(paint, control, row->amount, ink);
        box.width = control.x - box.x - 5 * scale;
        return box.x + box.width - write_in(paint, small, box, row->value);
    }
    /* A long value may have what the label leaves, and half of the row in any case. */
    int32_t room = keel_max_int(box.width - keel_text_measure(&paint->body, row->label).x - GAP * scale, box.width / 2);
    if (row->kind == KEEL_ROW_CHOICE) {
        int32_t wanted = keel_text_measure(&paint->body, row->value).x + 2 * INSET * scale;
        control.width = keel_clamp_int(wanted, control.width, room);
        control.x = right - control.width;
        draw_arrow(paint, control.x, box, -1, ink);
        draw_arrow(paint, right, box, 1, ink);
        write_in(paint, inked(paint, paint->body, ink, KEEL_ALIGN_CENTER), inset(control, INSET * scale, 0),
                 row->value);
        return control.x;
    }
    keel_region rest = {right - room, box.y, room, box.height};
    bool is_small = row->kind == KEEL_ROW_FIELD || row->kind == KEEL_ROW_LABEL;
    return right -
           write_in(paint, is_small ? small : inked(paint, paint->body, ink, KEEL_ALIGN_RIGHT), rest, row->value);
}

/* Returns the colour for what goes on top. */
static keel_color draw_selection(const painter *paint, keel_region box)
{
    keel_canvas_fill_panel(paint->canvas, box, RADIUS * paint->scale, paint->theme.highlight);
    if (!paint->theme.highlight) {
        draw_arrow(paint, box.x + 4 * paint->scale, box, 1, paint->theme.highlighted_text);
    }
    return paint->theme.highlighted_text;
}

static void draw_row(const painter *paint, const keel_menu_row *row, keel_region box, bool centered)
{
    const keel_menu_theme *theme = &paint->theme;
    keel_color ink = row->kind == KEEL_ROW_HEADING ? theme->heading
                     : row->kind == KEEL_ROW_LABEL ? theme->faint
                                                   : theme->text;
    ink = row->index == paint->menu->pages[0].selected ? draw_selection(paint, box) : ink;
    box = inset(box, INSET * paint->scale, 0);
    if (row->kind > KEEL_ROW_BUTTON || row->value[0]) {
        box.width = draw_value(paint, row, box, ink) - box.x - GAP / 2 * paint->scale;
        centered = false;
    }
    keel_text_style style = row->kind == KEEL_ROW_LABEL ? paint->small : paint->body;
    write_in(paint, inked(paint, style, ink, centered ? KEEL_ALIGN_CENTER : KEEL_ALIGN_LEFT), box, row->label);
}

static void draw_scroll_bar(const painter *paint, keel_region list)
{
    const keel_menu *menu = paint->menu;
    int32_t scale = paint->scale, total = menu->count - keel_menu_pinned(menu), shown = menu->layout.count;
    if (shown < total) {
        int32_t height = keel_max_int(list.height * shown / total, 6 * scale), x = list.x + list.width + 2 * scale;
        int32_t y = list.y + (list.height - height) * (menu->layout.first - keel_menu_pinned(menu)) / (total - shown);
        keel_canvas_fill_panel(paint->canvas, (keel_region){x, y, 3 * scale, height}, scale, paint->theme.faint);
    }
}

static void draw_hint(const painter *paint, keel_region box)
{
    keel_canvas_fill_rect(paint->canvas, (keel_region){box.x, box.y + 3 * paint->scale, box.width, paint->scale},
                          paint->theme.border);
    keel_text_style style = inked(paint, paint->small, paint->theme.faint, KEEL_ALIGN_LEFT);
    style.wrap_width = box.width - 2 * INSET * paint->scale;
    keel_region clip = keel_canvas_set_clip(paint->canvas, keel_region_intersect(box, paint->canvas->clip));
    keel_text_draw(paint->canvas, &style, box.x + INSET * paint->scale, box.y + GAP * paint->scale, paint->menu->hint);
    keel_canvas_set_clip(paint->canvas, clip);
}

static void draw_page(const painter *paint)
{
    keel_menu *menu = paint->menu;
    int32_t scale = paint->scale, pinned = keel_menu_pinned(menu);
    int32_t title_height = pinned ? line_height(&paint->heading) + 6 * scale : 0;
    int32_t hint_height = menu->has_hints ? HINT_LINES * line_height(&paint->small) + GAP * scale : 0;
    int32_t room = paint->area.height - 2 * PADDING * scale - title_height - hint_height;
    menu->layout.capacity = keel_clamp_int(room / keel_max_int(paint->row_height, 1), 1, KEEL_MENU_MAX_SHOWN);
    keel_menu_settle_view(menu);
    menu->layout.first = menu->pages[0].first_shown;
    menu->layout.count = keel_min_int(menu->layout.capacity, menu->count - pinned);

    int32_t list_height = menu->layout.count * paint->row_height;
    keel_region inside = draw_panel(paint, panel_width(paint), title_height + list_height + hint_height);
    keel_region list = {inside.x, inside.y + title_height, inside.width, list_height};
    keel_region text = inset(list, INSET * scale, 0);
    int32_t control_width = text.width * CONTROL_SHARE / 100;
    menu->layout.control = (keel_region){text.x + text.width - control_width, list.y, control_width, list.height};

    if (pinned) {
        keel_align align = paint->theme.centered ? KEEL_ALIGN_CENTER : KEEL_ALIGN_LEFT;
        write_in(paint, inked(paint, paint->heading, paint->theme.heading, align),
                 (keel_region){text.x, inside.y, text.width, title_height - 4 * scale}, menu->title.label);
    }
    for (int32_t i = 0; i < menu->layout.count; i++) {
        const keel_menu_row *row = find_row(menu, menu->layout.first + i);
        menu->layout.rows[i] = (keel_region){list.x, list.y + i * paint->row_height, list.width, paint->row_height};
        if (row) {
            draw_row(paint, row, menu->layout.rows[i], paint->theme.centered);
        }
    }
    draw_scroll_bar(paint, list);
    if (menu->has_hints) {
        draw_hint(paint, (keel_region){list.x, list.y + list.height, list.width, hint_height});
    }
}

/* Text too long for its box loses its start, since the end is where the player is working. */
static void draw_entered_text(const painter *paint, keel_region box)
{
    keel_text_style style = inked(paint, paint->body, paint->theme.text, KEEL_ALIGN_LEFT);
    keel_canvas_outline_panel(paint->canvas, box, RADIUS * paint->scale, paint->theme.faint);
    box = inset(box, INSET * paint->scale, 0);
    const char *text = paint->menu->entry.text;
    while (*text && keel_text_measure(&style, text).x > box.width) {
        keel_utf8_next(&text);
    }
    keel_region caret = centered_in(box, line_height(&style));
    caret.x += write_in(paint, style, box, text);
    caret.width = paint->scale;
    keel_canvas_fill_rect(paint->canvas, caret, paint->theme.heading);
}

static void draw_entry(const painter *paint)
{
    keel_menu *menu = paint->menu;
    int32_t scale = paint->scale, row = paint->row_height, field = row + 4 * scale;
    int32_t width = 4 * keel_text_measure(&paint->body, " Space ").x + 2 * PADDING * scale;
    keel_region inside = draw_panel(paint, width, row + field + GAP * scale + KEEL_KEYS_DOWN * row);
    write_in(paint, inked(paint, paint->body, paint->theme.heading, KEEL_ALIGN_CENTER),
             (keel_region){inside.x, inside.y - 2 * scale, inside.width, row}, menu->entry.label);
    draw_entered_text(paint, (keel_region){inside.x, inside.y + row, inside.width, field});

    menu->layout.count = 0;
    menu->layout.keys =
        (keel_region){inside.x, inside.y + row + field + GAP * scale, inside.width, KEEL_KEYS_DOWN * row};
    const char *const wide_keys[] = {menu->entry.lower_case ? "ABC" : "abc", "Space", "Erase", "Done"};
    for (int32_t key = 0; key < KEEL_KEYS_COUNT; key++) {
        keel_region box = keel_menu_key_region(menu, key);
        keel_color ink = key == menu->entry.key ? draw_selection(paint, box) : paint->theme.text;
        bool wide = key >= KEEL_KEYS_CASE;
        char character[] = {keel_menu_key_character(menu, wide ? 0 : key), '\0'};
        write_in(paint, inked(paint, paint->body, ink, KEEL_ALIGN_CENTER), box,
                 wide ? wide_keys[key - KEEL_KEYS_CASE] : character);
    }
}

void keel_menu_draw(keel_canvas *canvas, keel_menu *menu, const keel_menu_theme *theme)
{
    painter paint = prepare(menu, canvas, theme ? *theme : keel_menu_theme_defaults());
    if (menu->entry.open) {
        draw_entry(&paint);
    } else if (menu->count > 0) {
        draw_page(&paint);
    } else {
        memset(&menu->layout, 0, sizeof menu->layout);
    }
}
