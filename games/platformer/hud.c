/* Counters, signs, the level's name, and the card at its end. */
#include "view.h"

#include "keel/ease.h"
#include "keel/font.h"
#include "keel/format.h"

enum { MIDDLE = PLATFORMER_WIDTH / 2 };

static keel_text_style lettering(const platformer_painter *painter, const keel_font *font, keel_color color,
                                 keel_align align)
{
    bool on_panel = painter->state->phase >= PHASE_WON;
    return (keel_text_style){.font = font,
                             .color = painter->mono ? (on_panel ? KEEL_WHITE : KEEL_BLACK) : color,
                             .outline = on_panel || painter->mono ? 0 : PLATFORMER_INK,
                             .align = align};
}

static void draw_icon(const platformer_painter *painter, int32_t name, int32_t x, int32_t y, bool dimmed)
{
    keel_sprite icon = platformer_sprite(painter->level->art, name, 0, (keel_vec2){(float)x, (float)y});
    icon.flash = dimmed ? KEEL_RGB(0x453A58) : 0;
    icon.outline = dimmed ? keel_color_fade(KEEL_WHITE, 0.4f) : 0;
    if (dimmed && painter->mono) {
        keel_canvas_fill_circle(painter->canvas, icon.position, 3, KEEL_WHITE);
        keel_canvas_fill_circle(painter->canvas, icon.position, 2, KEEL_BLACK);
    } else {
        keel_sprite_draw(painter->canvas, NULL, &icon);
    }
}

static void draw_stars(const platformer_painter *painter, int32_t y, int32_t spacing)
{
    int32_t count = painter->level->star_count;
    for (int32_t i = 0; i < count; i++) {
        draw_icon(painter, ART_STAR, MIDDLE + (2 * i + 1 - count) * spacing / 2, y, !(painter->state->stars >> i & 1));
    }
}

/* In 1-bit the lettering is black, as the rock is, so it needs a white ground. */
static void clear_ground(const platformer_painter *painter, keel_region rect)
{
    if (painter->mono) {
        keel_canvas_fill_panel(painter->canvas, rect, 4, KEEL_WHITE);
    }
}

static void draw_counter(const platformer_painter *painter, int32_t icon, int32_t x, int32_t count, bool flashing)
{
    keel_text_style style =
        lettering(painter, keel_font_bold(), flashing ? PLATFORMER_GOLD : PLATFORMER_CREAM, KEEL_ALIGN_LEFT);
    draw_icon(painter, icon, x, 13, false);
    keel_text_print(painter->canvas, &style, x + 9, flashing ? 7 : 8, "%d", (int)count);
}

static void draw_panel(const platformer_painter *painter, keel_region rect)
{
    keel_canvas_plate(painter->canvas, rect, 5, keel_color_fade(PLATFORMER_INK, 0.88f), PLATFORMER_GOLD);
}

/* At the foot of the screen, where it hides nothing that matters. */
static void draw_sign(const platformer_painter *painter, const platformer_prop *sign)
{
    keel_text_style style = {.color = painter->mono ? KEEL_WHITE : PLATFORMER_CREAM,
                             .align = KEEL_ALIGN_CENTER,
                             .wrap_width = PLATFORMER_WIDTH - 60,
                             .line_gap = 1};
    keel_hint words = keel_controls_hint(painter->controls, sign->text);
    keel_cell size = keel_text_measure(&style, words.text);
    int32_t y = PLATFORMER_HEIGHT - 22 - size.y;
    draw_panel(painter, (keel_region){MIDDLE - size.x / 2 - 9, y - 7, size.x + 18, size.y + 12});
    keel_text_draw(painter->canvas, &style, MIDDLE, y, words.text);
}

static void draw_title(const platformer_painter *painter)
{
    const keel_level *level = painter->scene->level;
    float seconds = (float)painter->scene->tick * painter->scene->dt;
    float shown = keel_ease_out(KEEL_EASE_BACK, keel_min(seconds * 2, (3.2f - seconds) * 3));
    keel_text_style style = lettering(painter, keel_font_bold(), PLATFORMER_CREAM, KEEL_ALIGN_CENTER);
    style.scale = 2;
    if (shown > 0) {
        const char *title = keel_map_get_string(level->map, level->map->properties, "title", level->name);
        int32_t y = keel_round_to_int(keel_lerp(-42, 36, shown)), width = keel_text_measure(&style, title).x + 12;
        clear_ground(painter, (keel_region){MIDDLE - width / 2, y - 4, width, 28});
        keel_text_draw(painter->canvas, &style, MIDDLE, y, title);
        style = lettering(painter, keel_font_bold(), PLATFORMER_GOLD, KEEL_ALIGN_CENTER);
        clear_ground(painter, (keel_region){MIDDLE - 64, y + 22, 128, 17});
        keel_text_print(painter->canvas, &style, MIDDLE, y + 25,
                        level->index < 0 ? "Light the beacon" : "Light beacon %d of %d", (int)level->index + 1,
                        PLATFORMER_LEVELS);
    }
}

static void draw_ending(const platformer_painter *painter)
{
    const platformer_state *state = painter->state;
    bool won = state->phase == PHASE_WON;
    float since = (float)(painter->scene->tick - state->phase_tick) * painter->scene->dt;
    float seconds = (float)state->phase_tick * painter->scene->dt, best = painter->view->best.seconds;
    int32_t top = keel_round_to_int(keel_lerp(-120, 10, keel_ease_out(KEEL_EASE_BACK, (since - 0.5f) * 2)));
    keel_text_style heading = lettering(painter, keel_font_bold(), PLATFORMER_GOLD, KEEL_ALIGN_CENTER);
    keel_text_style plain = lettering(painter, NULL, PLATFORMER_CREAM, KEEL_ALIGN_CENTER);
    draw_panel(painter, (keel_region){MIDDLE - 104, top, 208, 80});
    keel_text_draw(painter->canvas, &heading, MIDDLE, top + 8, won ? "The beacon is lit!" : "Out of matches");
    draw_stars(painter, top + 33, 22);
    keel_text_print(painter->canvas, &plain, MIDDLE, top + 48, "%s%s   %d of %d embers",
                    keel_label_of_time(seconds, 1).text, won && seconds < best ? ", a record!" : "", (int)state->embers,
                    (int)painter->level->ember_count);
    plain.color = heading.color;
    keel_text_draw(
        painter->canvas, &plain, MIDDLE, top + 64,
        keel_controls_hint(painter->controls, won ? "{accept}: go on" : "{accept}: menu    {restart}: try again").text);
}

void platformer_draw_hud(const platformer_painter *painter)
{
    const platformer_state *state = painter->state;
    if (state->phase == PHASE_WON || state->phase == PHASE_LOST) {
        draw_ending(painter);
        return;
    }
    keel_text_style clock = lettering(painter, keel_font_bold(), PLATFORMER_CREAM, KEEL_ALIGN_RIGHT);
    clear_ground(painter, (keel_region){3, 3, 88, 20});
    clear_ground(painter, (keel_region){PLATFORMER_WIDTH - 58, 3, 55, 20});
    int32_t stars = painter->level->star_count;
    clear_ground(painter, (keel_region){MIDDLE - 10 * stars, 3, 20 * stars, 20});
    draw_counter(painter, ART_MATCH, 13, state->matches, painter->view->match_flash > 0);
    draw_counter(painter, ART_EMBER, 54, state->embers, painter->view->ember_flash > 0.45f);
    draw_stars(painter, 13, 18);
    keel_text_draw(painter->canvas, &clock, PLATFORMER_WIDTH - 8, 8,
                   keel_label_of_time((float)painter->scene->tick * painter->scene->dt, 1).text);
    draw_title(painter);
    if (state->sign >= 0 && *painter->level->props[state->sign].text) {
        draw_sign(painter, &painter->level->props[state->sign]);
    }
}
