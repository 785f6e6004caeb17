/* The clock, the score, the combo, and the cards that open and close a level. */
#include "view.h"

#include "keel/ease.h"
#include "keel/format.h"

#include <math.h>

enum { AFLOAT = LAYER_FRONT | LAYER_BEHIND, MARGIN = 14, MIDDLE = PORPOISE_WIDTH / 2 };

static keel_text_style lettering(const porpoise_painter *painter, bool large, keel_color color, keel_align align)
{
    return (keel_text_style){.font = large ? painter->look->large : painter->look->body,
                             .color = painter->mono ? KEEL_WHITE : color,
                             .align = align};
}

static void plate(const porpoise_painter *painter, keel_rect rect, keel_color color)
{
    keel_outline_node nodes[KEEL_OUTLINE_SHAPE_NODES];
    keel_outline outline = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_rect(&outline, rect, (keel_vec2){keel_min((rect.max.y - rect.min.y) / 2, 22), 22});
    keel_painter_fill(painter->vectors, &outline, keel_transform_identity(), keel_paint_solid(color),
                      KEEL_FILL_NONZERO);
}

static void dark_plate(const porpoise_painter *painter, keel_rect rect)
{
    plate(painter, rect, painter->mono ? KEEL_BLACK : keel_color_fade(PORPOISE_INK, 0.78f));
}

static void icon(const porpoise_painter *painter, const char *name, keel_pose pose, float size, keel_color tint)
{
    porpoise_painter on_screen = *painter;
    on_screen.to_screen = keel_transform_identity();
    porpoise_stamp(&on_screen, ART_ICONS, name, pose, (keel_vec2){size, size}, tint);
}

static void gauge(const porpoise_painter *painter, keel_vec2 corner, float width, float share, keel_color color)
{
    plate(painter, (keel_rect){corner, {corner.x + width, corner.y + 8}}, keel_color_fade(KEEL_WHITE, 0.2f));
    plate(painter, (keel_rect){corner, {corner.x + width * keel_clamp(share, 0, 1), corner.y + 8}},
          painter->mono ? KEEL_WHITE : color);
}

static void draw_figures(const porpoise_painter *painter)
{
    const porpoise_hunt *hunt = painter->hunt;
    keel_text_style left = lettering(painter, true, KEEL_WHITE, KEEL_ALIGN_LEFT);
    keel_text_style right = lettering(painter, true, PORPOISE_GOLD, KEEL_ALIGN_RIGHT);
    char text[16];

    keel_format(text, sizeof text, "%d", (int)keel_max_int(painter->assets->quota - hunt->sunk, 0));
    dark_plate(painter, (keel_rect){{MARGIN, MARGIN}, {(float)(84 + keel_text_measure(&left, text).x), MARGIN + 46}});
    icon(painter, "boat", (keel_pose){{MARGIN + 30, MARGIN + 22}, 0}, 0.85f, 0);
    keel_text_draw(painter->canvas, &left, MARGIN + 52, MARGIN + 2, text);

    int32_t seconds = -keel_floor_to_int(-hunt->clock);
    float alarm = seconds <= 10 && hunt->end_tick == 0 ? hunt->clock - floorf(hunt->clock) : 0;
    left.color = seconds <= 10 && !painter->mono ? PORPOISE_CORAL : KEEL_WHITE;
    dark_plate(painter, (keel_rect){{MIDDLE - 74, MARGIN}, {MIDDLE + 74, MARGIN + 46}});
    icon(painter, "clock", (keel_pose){{MIDDLE - 48, MARGIN + 22}, 0}, 0.75f + 0.3f * alarm, left.color);
    keel_text_draw(painter->canvas, &left, MIDDLE - 26, MARGIN + 2, keel_label_of_time((float)seconds, 0).text);

    keel_format(text, sizeof text, "%d", (int)painter->view->shown_score);
    float edge = PORPOISE_WIDTH - MARGIN;
    dark_plate(painter,
               (keel_rect){{edge - 40 - (float)keel_text_measure(&right, text).x, MARGIN}, {edge, MARGIN + 46}});
    keel_text_draw(painter->canvas, &right, PORPOISE_WIDTH - MARGIN - 21, MARGIN + 2, text);

    dark_plate(painter, (keel_rect){{MARGIN, 66}, {MARGIN + 134, 92}});
    icon(painter, "bubble", (keel_pose){{MARGIN + 15, 79}, 0}, 0.55f, 0);
    gauge(painter, (keel_vec2){MARGIN + 31, 75}, 90, hunt->breath,
          hunt->breath > 0.2f ? PORPOISE_FOAM : PORPOISE_CORAL);
}

static void draw_combo(const porpoise_painter *painter)
{
    const porpoise_hunt *hunt = painter->hunt;
    if (hunt->combo < 2) {
        return;
    }
    float edge = PORPOISE_WIDTH - MARGIN, swell = 10 * painter->view->pop.value;
    keel_color color = hunt->combo >= PORPOISE_MAX_MULTIPLIER ? PORPOISE_GOLD : KEEL_WHITE;
    keel_text_style style = lettering(painter, false, color, KEEL_ALIGN_CENTER);
    dark_plate(painter, (keel_rect){{edge - 134 - swell, 66 - swell / 2}, {edge + swell, 110 + swell / 2}});
    keel_text_print(painter->canvas, &style, (int32_t)edge - 67, 70, "Combo " KEEL_TEXT_TIMES "%d",
                    (int)porpoise_multiplier(hunt));
    float share = hunt->combo_left / ((const porpoise_tuning *)painter->scene->tuning)->combo_seconds;
    gauge(painter, (keel_vec2){edge - 114, 95}, 94, share, PORPOISE_GOLD);
}

/* With no boat in view, arrows point to those that are left. */
static void draw_arrows(const porpoise_painter *painter)
{
    keel_rect view = painter->visible;
    const keel_sectors *sectors = painter->scene->cache;
    if (keel_sectors_in_box(sectors, (keel_rect){{view.min.x, -1000}, {view.max.x, 1000}}, AFLOAT, NULL, 0) > 0) {
        return;
    }
    float y = keel_clamp(painter->to_screen.origin.y, 140, PORPOISE_HEIGHT - 40),
          inset = 34 + 6 * keel_sin(7 * painter->seconds);
    if (keel_sectors_in_box(sectors, (keel_rect){{-KEEL_WORLD_LIMIT, -1000}, {view.min.x, 1000}}, AFLOAT, NULL, 0) >
        0) {
        icon(painter, "arrow", (keel_pose){{inset, y}, KEEL_PI}, 1, PORPOISE_GOLD);
    }
    if (keel_sectors_in_box(sectors, (keel_rect){{view.max.x, -1000}, {KEEL_WORLD_LIMIT, 1000}}, AFLOAT, NULL, 0) > 0) {
        icon(painter, "arrow", (keel_pose){{PORPOISE_WIDTH - inset, y}, 0}, 1, PORPOISE_GOLD);
    }
}

static void draw_opening(const porpoise_painter *painter)
{
    int32_t gone = painter->view->card_gone_ticks;
    if (gone == PORPOISE_CARD_SLIDE) {
        return;
    }
    float away = gone > 0 ? keel_ease_in(KEEL_EASE_BACK, ((float)gone + painter->fraction) / PORPOISE_CARD_SLIDE) : 0;
    int32_t y = PORPOISE_HEIGHT - 118 + keel_round_to_int(130 * away);
    keel_text_style title = lettering(painter, true, PORPOISE_GOLD, KEEL_ALIGN_CENTER);
    keel_text_style body = lettering(painter, false, KEEL_WHITE, KEEL_ALIGN_CENTER);
    dark_plate(painter, (keel_rect){{MIDDLE - 260, (float)y}, {MIDDLE + 260, (float)y + 104}});
    keel_text_draw(painter->canvas, &title, MIDDLE, y + 6, painter->look->title);
    keel_text_draw(painter->canvas, &body, MIDDLE, y + 48, painter->look->about);
    body.color = painter->mono ? KEEL_WHITE : PORPOISE_FOAM;
    keel_text_print(
        painter->canvas, &body, MIDDLE, y + 73, "Sink %d " KEEL_TEXT_BULLET " %s", (int)painter->assets->quota,
        keel_controls_hint(painter->controls, "{across}: swim and glide " KEEL_TEXT_BULLET " {dash}: dash").text);
}

static void draw_row(const porpoise_painter *painter, int32_t y, const char *label, int32_t number)
{
    keel_text_style left = lettering(painter, false, PORPOISE_FOAM, KEEL_ALIGN_LEFT);
    keel_text_style right = lettering(painter, false, KEEL_WHITE, KEEL_ALIGN_RIGHT);
    keel_text_draw(painter->canvas, &left, MIDDLE - 140, y, label);
    keel_text_print(painter->canvas, &right, MIDDLE + 140, y, "%d", (int)number);
}

static void draw_ending(const porpoise_painter *painter, const keel_save *save)
{
    const porpoise_hunt *hunt = painter->hunt;
    float seconds = ((float)(painter->scene->tick - hunt->end_tick) + painter->fraction) * painter->scene->dt - 0.6f;
    int32_t stars = porpoise_stars(hunt, painter->assets);
    int32_t y = 92 + keel_round_to_int(460 * (1 - keel_ease_out(KEEL_EASE_BACK, seconds / 0.4f)));
    keel_text_style title = lettering(painter, true, PORPOISE_GOLD, KEEL_ALIGN_CENTER);
    keel_text_style body = lettering(painter, false, KEEL_WHITE, KEEL_ALIGN_CENTER);
    dark_plate(painter, (keel_rect){{MIDDLE - 190, (float)y}, {MIDDLE + 190, (float)y + 350}});
    keel_text_draw(painter->canvas, &title, MIDDLE, y + 18, stars > 0 ? "Sea cleared!" : "Out of time");
    for (int32_t star = 0; star < 3; star++) {
        keel_pose pose = {{(float)(MIDDLE + 80 * (star - 1)), (float)(y + (star == 1 ? 102 : 110))},
                          0.2f * (float)(star - 1)};
        float grown = star < stars ? keel_ease_out(KEEL_EASE_ELASTIC, seconds - 0.4f - 0.3f * (float)star) : 0;
        icon(painter, "star", pose, 1.3f, KEEL_RGB(0x46587C));
        icon(painter, "star", pose, 1.6f * grown, painter->mono ? 0 : PORPOISE_GOLD);
    }
    draw_row(painter, y + 160, "Boats sunk", hunt->sunk);
    draw_row(painter, y + 186, "Longest combo", hunt->best_combo);
    draw_row(painter, y + 212, "Score", hunt->score);
    if (stars == 1 || stars == 2) {
        draw_row(painter, y + 238, "Next star at", stars == 1 ? painter->assets->par : painter->assets->par / 4 * 5);
    } else if (stars == 0) {
        draw_row(painter, y + 238, "Boats short", painter->assets->quota - hunt->sunk);
    }
    int32_t best = porpoise_saved_scores(save, painter->scene->level->save_name).best[0];
    if (painter->view->place == 1) {
        body.color = title.color;
        keel_text_draw(painter->canvas, &body, MIDDLE, y + 270, "A new high score!");
    } else if (best > 0) {
        draw_row(painter, y + 264, "High score", best);
    }
    body.color = KEEL_WHITE;
    keel_text_draw(
        painter->canvas, &body, MIDDLE, y + 310,
        keel_controls_hint(painter->controls, stars > 0 ? "{accept}: go on " KEEL_TEXT_BULLET " {restart}: try again"
                                                        : "{accept}: menu " KEEL_TEXT_BULLET " {restart}: try again")
            .text);
}

void porpoise_draw_hud(const porpoise_painter *painter, const keel_save *save)
{
    if (painter->view->flash > 0 && !painter->mono) {
        keel_canvas_fill_rect(painter->canvas, painter->canvas->clip,
                              keel_color_fade(PORPOISE_CORAL, 0.3f * painter->view->flash));
    }
    draw_figures(painter);
    if (painter->hunt->end_tick) {
        draw_ending(painter, save);
        return;
    }
    draw_combo(painter);
    draw_arrows(painter);
    draw_opening(painter);
}
