/* The clock, the compass and the small map. */
#include "view.h"

#include "keel/ease.h"

#include <math.h>

#define NEWS_SECONDS 1.8f

enum { MIDDLE = LABYRINTH_WIDTH / 2 };

void labyrinth_draw_plate(const labyrinth_painter *painter, keel_region region)
{
    keel_canvas_plate(painter->canvas, region, 4, keel_color_fade(LABYRINTH_INK, 0.85f), KEEL_RGB(0x44476B));
}

keel_text_style labyrinth_text(const labyrinth_painter *painter, keel_color color, keel_align align)
{
    return (keel_text_style){.color = labyrinth_bright(painter, color),
                             .outline = painter->mono ? KEEL_BLACK : LABYRINTH_INK,
                             .align = align};
}

/* Dither would swallow bare text, so in 1-bit it stands on black. */
static void back_text(const labyrinth_painter *painter, keel_region region)
{
    if (painter->mono) {
        keel_canvas_fill_panel(painter->canvas, region, 4, KEEL_BLACK);
    }
}

static void draw_clock(const labyrinth_painter *painter)
{
    const labyrinth_view *view = painter->view;
    keel_color color =
        keel_color_lerp(LABYRINTH_GOLD, LABYRINTH_CREAM, keel_min(view->since_spark * 4, view->since_beacon));
    keel_text_style style = labyrinth_text(painter, painter->run->clock < 5 ? LABYRINTH_RED : color, KEEL_ALIGN_RIGHT);
    int32_t tenths = keel_floor_to_int(painter->run->clock * 10), jump = view->since_warning < 0.12f ? 2 : 0;
    back_text(painter, (keel_region){MIDDLE - 36, 3, 72, 27});
    style.font = keel_font_bold();
    style.scale = 2;
    keel_text_print(painter->canvas, &style, MIDDLE + 10, 6 + jump, "%d", (int)(tenths / 10));
    style.scale = 1;
    style.align = KEEL_ALIGN_LEFT;
    keel_text_print(painter->canvas, &style, MIDDLE + 11, 16 + jump, ".%d", (int)(tenths % 10));
}

/* What the last beacon gave, and how it compares with the ghost's. */
static void draw_news(const labyrinth_painter *painter)
{
    const labyrinth_view *view = painter->view;
    const labyrinth_run *run = painter->run;
    if (view->since_beacon > NEWS_SECONDS || run->phase != PHASE_ROLLING) {
        return;
    }
    int32_t y = 46 - keel_round_to_int(13 * keel_ease_out(KEEL_EASE_BACK, view->since_beacon * 3));
    int32_t theirs = view->records.ghost.splits[run->lit - 1], mine = view->records.recording.splits[run->lit - 1];
    back_text(painter, (keel_region){MIDDLE - 36, y - 3, 72, theirs > 0 ? 27 : 16});
    keel_text_style style = labyrinth_text(painter, LABYRINTH_GOLD, KEEL_ALIGN_CENTER);
    style.font = keel_font_bold();
    keel_text_print(painter->canvas, &style, MIDDLE, y, "+%.1f", (double)view->gained);
    if (theirs > 0) {
        style = labyrinth_text(painter, mine <= theirs ? KEEL_RGB(0x7DF5A0) : LABYRINTH_RED, KEEL_ALIGN_CENTER);
        keel_text_print(painter->canvas, &style, MIDDLE, y + 13, "%.1f %s",
                        (double)fabsf((float)(mine - theirs) * painter->scene->dt),
                        mine <= theirs ? "ahead" : "behind");
    }
}

static void draw_progress(const labyrinth_painter *painter)
{
    const labyrinth_run *run = painter->run;
    keel_canvas *canvas = painter->canvas;
    labyrinth_draw_plate(painter, (keel_region){5, 5, 66, 30});
    keel_text_style style = {.font = keel_font_bold(), .color = labyrinth_bright(painter, LABYRINTH_CREAM)};
    keel_text_print(canvas, &style, 25, 10, "%d/%d", (int)run->lit, (int)painter->assets->beacons);
    keel_color flame = labyrinth_bright(painter, LABYRINTH_EMBER);
    keel_canvas_fill_circle(canvas, (keel_vec2){16, 17}, 4, flame);
    keel_canvas_fill_triangle(canvas, (keel_vec2){12, 16}, (keel_vec2){17, 7}, (keel_vec2){20, 16}, flame);
    keel_canvas_fill_circle(canvas, (keel_vec2){16, 18}, 2, painter->mono ? KEEL_BLACK : LABYRINTH_CREAM);

    float ready = 1 - keel_min(run->resting / ((const labyrinth_tuning *)painter->scene->tuning)->dash_rest, 1);
    keel_color faint = painter->mono ? KEEL_RGB(0x808080) : KEEL_RGB(0x5A5E86);
    keel_canvas_fill_rect(canvas, (keel_region){11, 26, keel_round_to_int(54 * ready), 3},
                          ready < 1 ? faint : labyrinth_bright(painter, LABYRINTH_GOLD));
}

/* An arrow round the middle of the screen points to the beacon, as the crow flies, until that is in view. */
static void draw_compass(const labyrinth_painter *painter)
{
    keel_vec2 beacon =
        keel_vec2_add(labyrinth_middle_of(labyrinth_goal(painter->run, painter->assets)), painter->origin);
    if (keel_rect_contains((keel_rect){{0, 0}, {LABYRINTH_WIDTH, LABYRINTH_HEIGHT}}, beacon)) {
        return;
    }
    keel_vec2 middle = {MIDDLE, LABYRINTH_HEIGHT / 2.0f + 10}, way = keel_vec2_normalize(keel_vec2_sub(beacon, middle));
    float reach = 1 / keel_vec2_length((keel_vec2){way.x / 172, way.y / 84}) + 2 * keel_sin(6 * painter->seconds);
    keel_vec2 center = keel_vec2_add_scaled(middle, way, reach);
    for (int32_t inner = 0; inner <= 1; inner++) {
        float size = inner ? 7 : 11;
        keel_vec2 points[] = {{1.1f, 0}, {-0.7f, 0.8f}, {inner ? -0.25f : -0.5f, 0}, {-0.7f, -0.8f}};
        for (int32_t i = 0; i < KEEL_COUNT_OF(points); i++) {
            points[i] = keel_vec2_add_scaled(center, keel_vec2_rotate(points[i], way), size);
        }
        keel_canvas_fill_polygon(painter->canvas, points, KEEL_COUNT_OF(points),
                                 inner ? labyrinth_bright(painter, LABYRINTH_BLUE) : KEEL_BLACK);
    }
}

static void draw_briefing(const labyrinth_painter *painter)
{
    enum { TOP = 168 };
    labyrinth_draw_plate(painter, (keel_region){MIDDLE - 138, TOP, 276, 52});
    keel_text_style style = labyrinth_text(painter, LABYRINTH_GOLD, KEEL_ALIGN_CENTER);
    style.font = keel_font_bold();
    keel_text_print(painter->canvas, &style, MIDDLE, TOP + 6, "%.20s: light %d beacon%s", painter->look->title,
                    (int)painter->assets->beacons, painter->assets->beacons == 1 ? "" : "s");
    style = labyrinth_text(painter, LABYRINTH_CREAM, KEEL_ALIGN_CENTER);
    keel_text_draw(painter->canvas, &style, MIDDLE, TOP + 21, "Beacons add time. Sparks keep the way lit.");
    bool touch = painter->controls && painter->controls->scheme == KEEL_SCHEME_TOUCH;
    const char *hint =
        touch ? "Hold: roll   Tap twice: dash   Tap the map" : "{across}: roll    {dash}: dash    {map}: map";
    style.color = labyrinth_bright(painter, LABYRINTH_GOLD);
    keel_text_draw(painter->canvas, &style, MIDDLE, TOP + 36, keel_controls_hint(painter->controls, hint).text);
}

/* A touch closes it where the small map was, so that corner has a button. */
static void draw_large_chart(const labyrinth_painter *painter)
{
    keel_region corner = LABYRINTH_CHART, button = {corner.x + 4, corner.y + 4, corner.width - 8, 17};
    labyrinth_draw_chart(painter, (keel_region){LABYRINTH_WIDTH - 165, 5, 160, LABYRINTH_HEIGHT - 10}, painter->orb, 6);
    keel_canvas_fill_panel(painter->canvas, button, 4, labyrinth_bright(painter, LABYRINTH_GOLD));
    keel_text_style style = {.color = painter->mono ? KEEL_BLACK : LABYRINTH_INK, .align = KEEL_ALIGN_CENTER};
    keel_text_draw(painter->canvas, &style, button.x + button.width / 2, button.y + 5, KEEL_TEXT_TIMES " Close");
}

static void draw_seed(const labyrinth_painter *painter)
{
    keel_text_style style = labyrinth_text(painter, LABYRINTH_ASH, KEEL_ALIGN_LEFT);
    keel_seed_text seed = keel_seed_to_text(painter->assets->seed);
    back_text(painter, (keel_region){2, LABYRINTH_HEIGHT - 15, keel_text_measure(&style, seed.text).x + 34, 13});
    keel_text_print(painter->canvas, &style, 6, LABYRINTH_HEIGHT - 12, "Seed %s", seed.text);
}

void labyrinth_draw_hud(const labyrinth_painter *painter)
{
    const labyrinth_run *run = painter->run;
    if (run->phase > PHASE_ROLLING) {
        labyrinth_draw_results(painter);
        return;
    }
    draw_compass(painter);
    draw_progress(painter);
    draw_seed(painter);
    if (run->map_open) {
        draw_large_chart(painter);
    } else {
        labyrinth_draw_chart(painter, LABYRINTH_CHART, painter->orb, 5);
    }
    draw_clock(painter);
    draw_news(painter);
    if (run->phase == PHASE_READY) {
        draw_briefing(painter);
    }
}
