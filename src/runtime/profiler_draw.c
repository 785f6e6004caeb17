#include "keel/format.h"
#include "runtime/look.h"
#include "runtime/profiler_state.h"

/* In pixels, before scaling. The graph has a column for each frame, and so sets the width. */
enum { WIDTH = KEEL_PROFILER_GRAPH_FRAMES, PADDING = 4, ROW = 10, GRAPH_HEIGHT = 32, COLUMN = 44, GAP = 3 };

/* Where the next row goes. */
typedef struct pen {
    keel_canvas *canvas;
    int32_t scale, x, y;
} pen;

static void fill(const pen *at, keel_region part, keel_color color)
{
    keel_region scaled = {at->x + part.x * at->scale, at->y + part.y * at->scale, part.width * at->scale,
                          part.height * at->scale};
    keel_canvas_fill_rect(at->canvas, scaled, keel_look_color(at->canvas, color));
}

/* A name, then two figures in columns. */
static void draw_row(pen *at, keel_color color, int32_t indent, const char *name, const char *first, const char *second)
{
    keel_text_style style = {.color = keel_look_color(at->canvas, color), .scale = at->scale};
    int32_t right = at->x + WIDTH * at->scale, middle = right - COLUMN * at->scale;
    int32_t end = (*first ? middle : right) - keel_text_measure(&style, *first ? first : second).x - GAP * at->scale;
    keel_region room = {at->x, at->y, end - at->x, ROW * at->scale};
    keel_region clip = keel_canvas_set_clip(at->canvas, keel_region_intersect(room, at->canvas->clip));
    keel_text_draw(at->canvas, &style, at->x + indent * 6 * at->scale, at->y, name);
    keel_canvas_set_clip(at->canvas, clip);

    style.align = KEEL_ALIGN_RIGHT;
    keel_text_draw(at->canvas, &style, middle, at->y, first);
    keel_text_draw(at->canvas, &style, right, at->y, second);
    at->y += ROW * at->scale;
}

static void draw_rule(pen *at)
{
    fill(at, (keel_region){0, 0, WIDTH, 1}, KEEL_LOOK_RULE);
    at->y += GAP * at->scale;
}

/* Bars are time inside zones, dots whole frames, and the dashed line the budget. */
static void draw_graph(const keel_profiler *profiler, pen *at)
{
    const struct keel_profiler_record *record = &profiler->record;
    float budget = profiler->desc.budget, pixels_per_second = GRAPH_HEIGHT / (2 * budget);
    for (int32_t x = 0; x < WIDTH; x++) {
        uint64_t column = (record->frame_count + (uint64_t)x) % KEEL_PROFILER_GRAPH_FRAMES;
        float seconds = record->graph[column].seconds, busy = record->graph[column].busy_seconds;
        int32_t bar = keel_clamp_int(keel_round_to_int(busy * pixels_per_second), 1, GRAPH_HEIGHT);
        int32_t dot = keel_clamp_int(keel_round_to_int(seconds * pixels_per_second), 1, GRAPH_HEIGHT);
        if (x % 4 == 0) {
            fill(at, (keel_region){x, GRAPH_HEIGHT / 2, 2, 1}, KEEL_LOOK_RULE);
        }
        if (seconds > 0) {
            fill(at, (keel_region){x, GRAPH_HEIGHT - bar, 1, bar}, busy > budget ? KEEL_LOOK_ERROR : KEEL_LOOK_ACCENT);
            fill(at, (keel_region){x, GRAPH_HEIGHT - dot, 1, 1},
                 seconds > 1.25f * budget ? KEEL_LOOK_ERROR : KEEL_LOOK_FAINT);
        }
    }
    at->y += (GRAPH_HEIGHT + GAP) * at->scale;
}

static void draw_frame_rate(const keel_profiler *profiler, pen *at)
{
    float seconds = profiler->record.zones[0].mean_seconds, worst = 0;
    for (int32_t i = 0; i < KEEL_PROFILER_GRAPH_FRAMES; i++) {
        worst = keel_max(worst, profiler->record.graph[i].seconds);
    }
    char mean[48], peak[32];
    keel_format(mean, sizeof mean, "%.0f fps  %.1f ms", (double)(seconds > 0 ? 1 / seconds : 0),
                (double)(seconds * 1000));
    keel_format(peak, sizeof peak, "worst %.1f", (double)(worst * 1000));
    draw_row(at, KEEL_LOOK_TEXT, 0, mean, "", peak);
}

static void draw_zones(const keel_profiler *profiler, pen *at, int32_t rows, int32_t count)
{
    draw_row(at, KEEL_LOOK_FAINT, 0, "zone", "calls", "ms");
    keel_profiler_zone zone;
    for (int32_t i = 0; i < rows && keel_profiler_get_zone(profiler, i, &zone); i++) {
        char calls[24], time[24];
        if (i == rows - 1 && rows < count) {
            keel_format(calls, sizeof calls, "and %d more", (int)(count - i));
            draw_row(at, KEEL_LOOK_FAINT, 0, calls, "", "");
            return;
        }
        keel_format(calls, sizeof calls, "%.*f", zone.calls < 100, (double)zone.calls);
        keel_format(time, sizeof time, "%.*f", zone.seconds < 0.1f ? 3 : 0, (double)(zone.seconds * 1000));
        draw_row(at, KEEL_LOOK_TEXT, zone.depth, zone.name, calls, time);
    }
}

static void draw_counts(pen *at, keel_draw_counts counts)
{
    char left[32], right[32];
    keel_format(left, sizeof left, "%u shapes", (unsigned)counts.shapes);
    keel_format(right, sizeof right, "%u sprites", (unsigned)counts.sprites);
    draw_row(at, KEEL_LOOK_TEXT, 0, left, "", right);
    keel_format(left, sizeof left, "%u tiles", (unsigned)counts.tiles);
    keel_format(right, sizeof right, "%u glyphs", (unsigned)counts.glyphs);
    draw_row(at, KEEL_LOOK_TEXT, 0, left, "", right);
}

void keel_profiler_format_bytes(char *text, size_t size, size_t bytes)
{
    static const char *const units[] = {"B", "KB", "MB", "GB"};
    float amount = (float)bytes;
    int32_t unit = 0;
    for (; amount >= 999.5f && unit < KEEL_COUNT_OF(units) - 1; unit++) {
        amount /= 1000;
    }
    keel_format(text, size, "%.*f %s", unit > 0 && amount < 99.95f, (double)amount, units[unit]);
}

static void draw_memory(const keel_profiler *profiler, pen *at)
{
    char used[24], peak[32];
    draw_row(at, KEEL_LOOK_FAINT, 0, "memory", "used", "peak");
    for (int32_t i = 0; i < KEEL_PROFILER_MAX_ARENAS; i++) {
        const keel_arena *arena = profiler->arenas[i].arena;
        if (arena) {
            keel_profiler_format_bytes(used, sizeof used, arena->used);
            keel_profiler_format_bytes(peak, sizeof peak, arena->high_water);
            draw_row(at, arena->wanted ? KEEL_LOOK_ERROR : KEEL_LOOK_TEXT, 0, profiler->arenas[i].name, used,
                     arena->wanted ? "FULL" : peak);
        }
    }
    const struct keel_profiler_record *record = &profiler->record;
    if (profiler->desc.heap) {
        keel_profiler_format_bytes(used, sizeof used, record->heap[0].bytes);
        draw_row(at, KEEL_LOOK_TEXT, 0, "heap", used, "");
    }
    if (record->heap_warning) {
        keel_format(peak, sizeof peak, "+%.0f KB/s ", (double)(record->heap_rate / 1000));
        fill(at, (keel_region){0, -1, WIDTH, ROW}, KEEL_LOOK_WARNING);
        draw_row(at, KEEL_LOOK_GROUND, 0, " The heap is growing", "", peak);
    }
}

static int32_t count_memory_rows(const keel_profiler *profiler)
{
    int32_t rows = 1 + (profiler->desc.heap != NULL) + profiler->record.heap_warning;
    for (int32_t i = 0; i < KEEL_PROFILER_MAX_ARENAS; i++) {
        rows += profiler->arenas[i].arena != NULL;
    }
    return rows;
}

/* Returns a pen at its first row. */
static pen draw_panel(keel_canvas *canvas, int32_t x, int32_t height)
{
    int32_t scale = keel_look_scale(canvas);
    keel_region panel = {x, GAP * scale, (WIDTH + 2 * PADDING) * scale, height * scale};
    keel_canvas_fill_panel(canvas, panel, 2 * scale, keel_look_color(canvas, KEEL_LOOK_GROUND));
    keel_canvas_outline_panel(canvas, panel, 2 * scale, keel_look_color(canvas, KEEL_LOOK_RULE));
    return (pen){canvas, scale, panel.x + PADDING * scale, panel.y + PADDING * scale};
}

void keel_profiler_draw_rows(keel_canvas *canvas, const keel_profiler_row *rows, int32_t count)
{
    int32_t height = 2 * PADDING + count * ROW - 1;
    for (int32_t i = 1; i < count; i++) {
        height += rows[i].heading ? GAP : 0;
    }
    pen at = draw_panel(canvas, GAP * keel_look_scale(canvas), height);
    for (const keel_profiler_row *row = rows; row < rows + count; row++) {
        if (row->heading && row > rows) {
            draw_rule(&at);
        }
        draw_row(&at, row->heading ? KEEL_LOOK_FAINT : KEEL_LOOK_TEXT, row->indent, row->name, row->first, row->second);
    }
}

void keel_profiler_draw(keel_canvas *canvas, const keel_profiler *profiler)
{
    if (!keel_profiler_is_shown(profiler)) {
        return;
    }
    enum { FIXED_ROWS = 4 }; /* the frame rate, the zones' heading, and two of draw counts */
    keel_draw_counts counts = canvas->counts;
    int32_t scale = keel_look_scale(canvas), zones = profiler->record.zone_count - 1;
    int32_t height = 2 * PADDING + GRAPH_HEIGHT + 3 * GAP + (FIXED_ROWS + count_memory_rows(profiler)) * ROW - 1;
    int32_t rows = keel_min_int(zones, keel_max_int((canvas->height / scale - height - 2 * GAP) / ROW, 1));

    pen at = draw_panel(canvas, canvas->width - (WIDTH + 2 * PADDING + GAP) * scale, height + rows * ROW);
    draw_frame_rate(profiler, &at);
    draw_graph(profiler, &at);
    draw_zones(profiler, &at, rows, zones);
    draw_rule(&at);
    draw_counts(&at, counts);
    draw_rule(&at);
    draw_memory(profiler, &at);
    canvas->counts = counts;
}
