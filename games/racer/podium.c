/* The picture at the end of a cup: the first three on their blocks. */
#include "view.h"

#include "keel/ease.h"
#include "keel/front.h"
#include "keel/hash.h"

enum { BLOCKS = 3, BLOCK_WIDTH = 76, MIDDLE = 272, FLOOR = 214, CONFETTI = 90 };

/* The result has the player's place and the winner's profile. The rest follows from the points. */
static void rank_riders(const keel_front *front, int32_t count, int32_t order[RACER_MAX_RIDERS])
{
    const keel_ending *ending = front->ending;
    const racer_carry *carry = ending->carry;
    int32_t merits[RACER_MAX_RIDERS] = {0};
    for (int32_t rider = RACER_PLAYER + 1; rider < count; rider++) {
        bool won = racer_profile_of(carry, ending->seed, rider) == ending->result.outcome;
        merits[rider] = 1 + 2 * carry->points[rider] + won;
    }
    for (int32_t place = 0; place < count; place++) {
        int32_t best = RACER_PLAYER;
        for (int32_t rider = 0; rider < count && place + 1 != racer_final_place(ending); rider++) {
            best = merits[rider] > merits[best] ? rider : best;
        }
        order[place] = best;
        merits[best] = 0;
    }
}

int32_t racer_final_place(const keel_ending *ending)
{
    return keel_round_to_int(ending->result.metrics[METRIC_PLACE]);
}

static void draw_trophy(keel_canvas *canvas, keel_vec2 foot, float seconds)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_vec2 shape[] = {{-13, -34}, {13, -34}, {12, -22}, {8, -15}, {2, -12},  {2, -6},   {9, -3},
                         {9, 0},     {-9, 0},   {-9, -3},  {-2, -6}, {-2, -12}, {-8, -15}, {-12, -22}};
    keel_color gold = mono ? KEEL_WHITE : RACER_GOLD;
    foot.y += 2 * keel_sin(3 * seconds);
    for (int32_t i = 0; i < KEEL_COUNT_OF(shape); i++) {
        shape[i] = keel_vec2_add(shape[i], foot);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        keel_canvas_fill_ring(canvas, (keel_vec2){foot.x + 13 * (float)side, foot.y - 25}, 4, 7, gold);
    }
    keel_canvas_fill_polygon(canvas, shape, KEEL_COUNT_OF(shape), gold);
    keel_text_style mark = {keel_font_bold(), mono ? KEEL_BLACK : KEEL_RGB(0xD98A1F), .align = KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &mark, keel_round_to_int(foot.x), keel_round_to_int(foot.y) - 30, KEEL_TEXT_STAR);
}

/* They rise from the last to the first. */
static void draw_block(const keel_front *front, int32_t place, int32_t rider)
{
    static const int32_t columns[BLOCKS] = {0, -1, 1};
    static const keel_color metals[BLOCKS] = {RACER_GOLD, KEEL_RGB(0xD5DEEE), KEEL_RGB(0xE0935A)};
    keel_canvas *canvas = front->canvas;
    const racer_carry *carry = front->ending->carry;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    float risen = keel_ease_out(KEEL_EASE_BACK, 2 * front->seconds - 0.6f * (float)(BLOCKS - 1 - place));
    int32_t x = MIDDLE + columns[place] * (BLOCK_WIDTH + 2);
    int32_t top = FLOOR - 4 - keel_round_to_int(risen * (float)(76 - 16 * place));
    keel_region block = {x - BLOCK_WIDTH / 2, top, BLOCK_WIDTH, FLOOR - top};
    keel_canvas_fill_panel(canvas, block, 3, mono ? KEEL_WHITE : metals[place]);

    keel_region clip = keel_canvas_set_clip(canvas, block);
    keel_text_style style = {keel_font_bold(), mono ? KEEL_BLACK : RACER_INK, .scale = 2, .align = KEEL_ALIGN_CENTER};
    keel_text_print(canvas, &style, x + 1, top + 10, "%d", (int)place + 1);
    style = (keel_text_style){.color = style.color, .align = KEEL_ALIGN_CENTER};
    keel_text_print(canvas, &style, x, top + 33, "%d points", (int)carry->points[rider]);
    keel_canvas_set_clip(canvas, clip);

    int32_t profile = racer_profile_of(carry, front->ending->seed, rider);
    style = (keel_text_style){keel_font_bold(), KEEL_WHITE, .align = KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &style, x, FLOOR + 6, rider == RACER_PLAYER ? "YOU" : keel_craft_profile_names[profile]);
    keel_stack stack = racer_find_craft(front->pack, (int32_t)canvas->format, profile, NULL);
    stack.position = (keel_vec2){(float)x, (float)top - (place == 0 ? 20.0f : 14.0f)};
    stack.heading = place == 0 ? keel_wrap_angle(front->seconds * 1.6f) : KEEL_PI / 2 + 1.2f * (float)columns[place];
    stack.scale = 1.6f;
    stack.outline = mono ? KEEL_WHITE : RACER_INK;
    keel_stack_draw(canvas, NULL, &stack);
    if (place == 0) {
        draw_trophy(canvas, (keel_vec2){(float)x, (float)top - 62}, front->seconds);
    }
}

static void draw_confetti(keel_canvas *canvas, float seconds)
{
    for (int32_t i = 0; i < CONFETTI; i++) {
        uint32_t hash = keel_hash_cell(0, i, 0);
        float fallen = seconds * (float)(36 + hash % 32) - (float)(hash >> 8 & 255),
              sway = keel_sin(3 * seconds + (float)i);
        keel_region scrap = {(int32_t)((hash >> 16) % RACER_WIDTH) + keel_round_to_int(7 * sway),
                             (int32_t)keel_wrap(keel_max(fallen, 0), FLOOR) - 4, sway > 0 ? 3 : 2, sway > 0 ? 2 : 3};
        keel_color color = i % 4 < KEEL_CRAFT_PROFILE_COUNT ? racer_profile_color(i % 4) : RACER_GOLD;
        keel_canvas_fill_rect(canvas, scrap, canvas->format == KEEL_CANVAS_MONO ? KEEL_WHITE : color);
    }
}

void racer_draw_podium(const keel_front *front)
{
    int32_t order[RACER_MAX_RIDERS] = {0}, count = racer_rider_count(front->tuning, front->ending->carry);
    rank_riders(front, count, order);
    keel_canvas_plate(front->canvas, front->canvas->clip, 0, keel_color_fade(RACER_INK, 0.8f), 0);
    if (front->canvas->format == KEEL_CANVAS_COLOR) {
        keel_canvas_fill_triangle(front->canvas, (keel_vec2){MIDDLE, -90}, (keel_vec2){MIDDLE - 84, FLOOR},
                                  (keel_vec2){MIDDLE + 84, FLOOR}, keel_color_fade(KEEL_WHITE, 0.14f));
    }
    if (racer_final_place(front->ending) == 1) {
        draw_confetti(front->canvas, front->seconds);
    }
    for (int32_t place = BLOCKS - 1; place >= 0; place--) {
        if (place < count) {
            draw_block(front, place, order[place]);
        }
    }
}
