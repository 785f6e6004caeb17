#include "keel/format.h"
#include "runtime/console_state.h"
#include "runtime/look.h"

#include <string.h>

/* In pixels, before scaling. */
enum { PADDING = 4, ROW = 10, PROMPT_HEIGHT = 15 };

/* Steps `*start` back to the line before it that the level lets through. False if there is none. */
static bool previous_line(const keel_console *console, size_t *start)
{
    while (*start > 0) {
        do {
            (*start)--;
        } while (*start > 0 && console->log[*start - 1]);
        if (console->log[*start] - KEEL_CONSOLE_FIRST_MARK >= (int32_t)console->level) {
            return true;
        }
    }
    return false;
}

/* Draws a line so that it ends at `bottom`, and returns its height. The words mark the level where colour cannot. */
static int32_t draw_line(keel_canvas *canvas, keel_text_style style, const char *line, int32_t bottom)
{
    static const struct {
        const char *label;
        keel_color color;
    } levels[] = {
        [KEEL_LOG_DEBUG] = {"debug: ", KEEL_LOOK_FAINT},       [KEEL_LOG_INFO] = {"", KEEL_LOOK_TEXT},
        [KEEL_LOG_WARNING] = {"warning: ", KEEL_LOOK_WARNING}, [KEEL_LOG_ERROR] = {"error: ", KEEL_LOOK_ERROR},
        [KEEL_CONSOLE_ECHO] = {"", KEEL_LOOK_ACCENT},          [KEEL_CONSOLE_REPLY] = {"", KEEL_LOOK_TEXT},
    };
    int32_t level = line[0] - KEEL_CONSOLE_FIRST_MARK, row = ROW * style.scale;
    char text[544];
    keel_format(text, sizeof text, "%s%s", levels[level].label, line + 1);
    int32_t height = keel_max_int((keel_text_measure(&style, text).y + row - 1) / row, 1) * row;
    if (canvas) {
        style.color = keel_look_color(canvas, levels[level].color);
        keel_text_draw(canvas, &style, PADDING * style.scale, bottom - height, text);
    }
    return height;
}

static void draw_log(keel_console *console, keel_canvas *canvas, int32_t scale, int32_t rows)
{
    int32_t row = ROW * scale, top = PADDING * scale;
    keel_text_style style = {.scale = scale, .wrap_width = canvas->width - 3 * PADDING * scale, .line_gap = scale};
    int32_t known_rows = 0;
    for (size_t start = console->log_used; known_rows < rows + console->scroll && previous_line(console, &start);) {
        known_rows += draw_line(NULL, style, console->log + start, 0) / row;
    }
    console->scroll = keel_clamp_int(known_rows - rows, 0, console->scroll);
    console->page = keel_max_int(rows - 1, 1);

    keel_region room = {0, top, canvas->width, rows * row};
    keel_region clip = keel_canvas_set_clip(canvas, keel_region_intersect(room, canvas->clip));
    int32_t bottom = top + (rows + console->scroll) * row;
    for (size_t start = console->log_used; bottom > top && previous_line(console, &start);) {
        bottom -= draw_line(canvas, style, console->log + start, bottom);
    }
    keel_canvas_set_clip(canvas, clip);
}

static void draw_prompt(const keel_console *console, keel_canvas *canvas, int32_t scale, int32_t y)
{
    keel_color accent = keel_look_color(canvas, KEEL_LOOK_ACCENT);
    keel_text_style style = {.color = accent, .scale = scale};
    int32_t left = PADDING * scale + keel_text_draw(canvas, &style, PADDING * scale, y, "> ").x;
    int32_t right = canvas->width - PADDING * scale;
    if (console->scroll > 0) {
        keel_text_style note = {.color = accent, .scale = scale, .align = KEEL_ALIGN_RIGHT};
        right -= keel_text_print(canvas, &note, right, y, "  %d more " KEEL_TEXT_DOWN, (int)console->scroll).x;
    }
    char before[KEEL_CONSOLE_LINE_SIZE];
    keel_format(before, sizeof before, "%.*s", (int)console->cursor, console->line);
    int32_t cursor = left + keel_text_measure(&style, before).x;
    int32_t shift = keel_max_int(cursor - right, 0);

    keel_region room = {left, y - scale, right - left, PROMPT_HEIGHT * scale};
    keel_region clip = keel_canvas_set_clip(canvas, keel_region_intersect(room, canvas->clip));
    style.color = keel_look_color(canvas, KEEL_LOOK_TEXT);
    keel_text_draw(canvas, &style, left - shift, y, console->line);
    keel_canvas_set_clip(canvas, clip);
    bool at_end = console->line[console->cursor] == '\0';
    keel_canvas_fill_rect(canvas, (keel_region){cursor - shift - (at_end ? 0 : scale), y - scale, scale, ROW * scale},
                          accent);
}

void keel_console_draw(keel_canvas *canvas, keel_console *console)
{
    if (!console->open) {
        return;
    }
    int32_t scale = keel_look_scale(canvas);
    int32_t rows = keel_max_int((canvas->height * 2 / 3 / scale - PADDING - PROMPT_HEIGHT) / ROW, 1);
    int32_t rule = (PADDING + rows * ROW + 1) * scale, bottom = rule + PROMPT_HEIGHT * scale;
    int32_t width = canvas->width;
    keel_canvas_fill_rect(canvas, (keel_region){0, 0, width, bottom + 2 * scale},
                          keel_look_color(canvas, KEEL_LOOK_GROUND));
    keel_canvas_fill_rect(canvas, (keel_region){0, rule, width, scale}, keel_look_color(canvas, KEEL_LOOK_RULE));
    keel_canvas_fill_rect(canvas, (keel_region){0, bottom, width, scale}, keel_look_color(canvas, KEEL_LOOK_ACCENT));
    draw_log(console, canvas, scale, rows);
    draw_prompt(console, canvas, scale, rule + PADDING * scale);
}
