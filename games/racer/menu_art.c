/* The pictures around the menu. */
#include "view.h"

enum { LOGO_SCALE = 5, LOGO_TOP = 14, LOGO_BAND = 2, LOGO_HEIGHT = 60 };
enum { CARD_LEFT = 176, CARD_WIDTH = 214, CARD_HEIGHT = 70, CARD_GAP = 5, BAR_WIDTH = 70 };

/* The name is drawn a band at a time, so that it can lean forward and its lower half can ripple. */
void racer_draw_logo(const keel_front *front)
{
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_color ink = mono ? KEEL_BLACK : RACER_INK;
    keel_text_style style = {
        .font = keel_font_bold(), .outline = ink, .shadow = ink, .scale = LOGO_SCALE, .align = KEEL_ALIGN_CENTER};
    keel_region clip = canvas->clip;
    int32_t band = front->controls->scheme == KEEL_SCHEME_HANDHELD ? 2 * LOGO_SCALE : LOGO_BAND; /* each is dear */
    for (int32_t y = 0; y < LOGO_HEIGHT; y += band) {
        float depth = (float)y / LOGO_HEIGHT, under = keel_max(depth - 0.55f, 0);
        float shift = 7 - 14 * depth + 8 * under * keel_sin(front->seconds * 4 + 22 * depth);
        keel_color color = under > 0 ? keel_color_lerp(KEEL_RGB(0x9BF5F0), KEEL_RGB(0x2F9BE8), 3 * under)
                                     : keel_color_lerp(KEEL_WHITE, RACER_GOLD, 2 * depth);
        style.color = mono ? (under > 0 && band == LOGO_BAND && y % 4 == 0 ? KEEL_RGB(0x808080) : KEEL_WHITE) : color;
        keel_canvas_set_clip(canvas, (keel_region){0, LOGO_TOP + y, canvas->width, band});
        keel_text_draw(canvas, &style, RACER_WIDTH / 2 + keel_round_to_int(shift), LOGO_TOP + 2, "SLIPWAKE");
    }
    keel_canvas_set_clip(canvas, clip);
}

static void draw_bars(keel_canvas *canvas, const keel_craft_tuning *craft, int32_t top, keel_color text,
                      keel_color fill)
{
    const struct {
        const char *name;
        float share;
    } bars[] = {{"speed", (craft->top_speed - 120) / 58},
                {"pick-up", craft->acceleration / 220},
                {"grip", craft->grip / 9.5f},
                {"response", 1 - craft->roll / 0.38f}};
    int32_t left = CARD_LEFT + CARD_WIDTH - BAR_WIDTH - 9;
    for (int32_t i = 0; i < KEEL_COUNT_OF(bars); i++) {
        int32_t y = top + 21 + 11 * i,
                length = keel_round_to_int(keel_clamp(bars[i].share, 0.05f, 1) * (BAR_WIDTH - 4));
        keel_text_draw(canvas, &(keel_text_style){.color = text, .align = KEEL_ALIGN_RIGHT}, left - 4, y, bars[i].name);
        keel_canvas_outline_rect(canvas, (keel_region){left, y, BAR_WIDTH, 8}, text);
        keel_canvas_fill_rect(canvas, (keel_region){left + 2, y + 2, length, 4}, fill);
    }
}

static void draw_card(const keel_front *front, int32_t profile, bool chosen)
{
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_color ink = mono ? KEEL_BLACK : RACER_INK, text = chosen ? ink : KEEL_WHITE;
    keel_region card = {CARD_LEFT, 10 + profile * (CARD_HEIGHT + CARD_GAP), CARD_WIDTH, CARD_HEIGHT};
    keel_canvas_fill_panel(canvas, card, 6, chosen ? KEEL_WHITE : ink);
    keel_canvas_outline_panel(canvas, card, 6, text);
    keel_text_draw(canvas, &(keel_text_style){.font = keel_font_bold(), .color = text, .align = KEEL_ALIGN_RIGHT},
                   CARD_LEFT + CARD_WIDTH - 8, card.y + 6, keel_craft_profile_names[profile]);
    draw_bars(canvas, &((const racer_tuning *)front->tuning)->craft[profile], card.y, text,
              mono ? text : racer_profile_color(profile));

    keel_stack stack = racer_find_craft(front->pack, (int32_t)canvas->format, profile, NULL);
    stack.position = (keel_vec2){CARD_LEFT + 44, (float)card.y + 42};
    stack.heading = chosen ? keel_wrap_angle(front->seconds * 1.6f) : 0.35f;
    stack.scale = 1.6f;
    stack.outline = mono ? text : ink;
    keel_stack_draw(canvas, NULL, &stack);
}

void racer_draw_riders(const keel_front *front, int32_t chosen)
{
    for (int32_t profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        draw_card(front, profile, profile == chosen);
    }
}
