/* What the player reads while racing. Words sit on dark plates or have a dark edge, to read over any water. None is
 * at the middle of the bottom edge, where Keel puts its own banners. */
#include "view.h"

#include "keel/format.h"

#include <math.h>

#define MIDDLE (RACER_WIDTH / 2)
/* A new message is a size larger for this long. */
#define POP_SECONDS 0.08f
#define WARNING_SECONDS 10.0f

keel_label racer_format_time(float seconds)
{
    return seconds > 0 ? keel_label_of_time(seconds, 2) : keel_label_of("-:--.--");
}

const char *racer_ordinal_suffix(int32_t number)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[number < KEEL_COUNT_OF(suffixes) ? number : 0];
}

/* Square on the 1-bit canvas, where round corners would cost a slow device more than they are worth. */
void racer_draw_plate(const racer_painter *painter, keel_region region)
{
    if (painter->mono) {
        keel_canvas_fill_rect(painter->canvas, region, KEEL_WHITE);
        keel_canvas_fill_rect(painter->canvas,
                              (keel_region){region.x + 1, region.y + 1, region.width - 2, region.height - 2},
                              KEEL_BLACK);
    } else {
        keel_canvas_fill_panel(painter->canvas, region, 5, keel_color_fade(RACER_INK, 0.85f));
    }
}

static void draw_place(const racer_painter *painter)
{
    int32_t order[RACER_MAX_RIDERS] = {0};
    racer_standings(painter->race, order);
    int32_t place = racer_place_of(order, RACER_PLAYER) + 1;
    keel_text_style style = {.font = keel_font_bold(),
                             .color = racer_tone(painter, place == 1 ? RACER_GOLD : KEEL_WHITE, KEEL_WHITE),
                             .scale = 2};
    racer_draw_plate(painter, (keel_region){4, 4, place < 10 ? 52 : 68, 30});
    int32_t x = 12 + keel_text_print(painter->canvas, &style, 10, 9, "%d", (int)place).x;
    style.scale = 1;
    keel_text_draw(painter->canvas, &style, x, 8, racer_ordinal_suffix(place));
    keel_text_print(painter->canvas, &(keel_text_style){.color = KEEL_WHITE}, x, 21, "of %d",
                    (int)painter->race->rider_count);
}

static void draw_times(const racer_painter *painter, const keel_course_progress *player)
{
    int32_t laps = painter->tuning->rules.laps, right = RACER_WIDTH - 10, left = RACER_WIDTH - 86;
    keel_text_style label = {.color = KEEL_WHITE}, figure = {.color = KEEL_WHITE, .align = KEEL_ALIGN_RIGHT};
    bool trial = ((const racer_carry *)painter->scene->carry)->mode == MODE_TRIAL;
    float best = trial ? painter->view->records.lap : player->best_lap;
    racer_draw_plate(painter, (keel_region){left - 6, 4, 88, best > 0 ? 32 : 21});
    if (best > 0) {
        keel_text_draw(painter->canvas, &label, left, 23, trial ? "record" : "best");
        keel_text_draw(painter->canvas, &figure, right, 23, racer_format_time(best).text);
    }
    label.color = racer_tone(painter, RACER_GOLD, KEEL_WHITE);
    keel_text_print(painter->canvas, &label, left, 11, "%d/%d", (int)keel_min_int(player->laps + 1, laps), (int)laps);
    figure.font = keel_font_bold();
    float shown = player->status == KEEL_COURSE_FINISHED ? player->last_lap : player->this_lap;
    keel_text_draw(painter->canvas, &figure, right, 9, racer_format_time(keel_max(shown, 0.001f)).text);
}

/* Speed as a row of rising bars, and under it a pip for each miss that is allowed. */
static void draw_gauges(const racer_painter *painter, const racer_rider *player)
{
    enum { BARS = 12, MOST_PIPS = 7, LEFT = RACER_WIDTH - 62, BOTTOM = RACER_HEIGHT - 19 };
    int32_t limit = racer_rules(painter->tuning, painter->scene->carry).miss_limit;
    float speed = keel_vec2_length(player->craft.velocity) / painter->tuning->craft[player->profile].top_speed;
    racer_draw_plate(painter, (keel_region){LEFT - 5, BOTTOM - 17, 63, 32});
    for (int32_t i = 0; i < BARS; i++) {
        bool lit = speed * (BARS - 2) > (float)i + 0.5f;
        int32_t height = lit || !painter->mono ? 3 + i : 1;
        keel_color color = lit ? (i >= BARS - 2 ? RACER_GOLD : KEEL_WHITE) : keel_color_fade(KEEL_WHITE, 0.2f);
        keel_canvas_fill_rect(painter->canvas, (keel_region){LEFT + 3 + 4 * i, BOTTOM + 1 - height, 3, height},
                              racer_tone(painter, color, KEEL_WHITE));
    }
    keel_text_style style = {.color = KEEL_WHITE, .align = KEEL_ALIGN_CENTER};
    if (limit == 0 || limit > MOST_PIPS) {
        keel_text_print(painter->canvas, &style, LEFT + 27, BOTTOM + 4, limit ? "miss %d/%d" : "miss %d",
                        (int)player->progress.misses, (int)limit);
        return;
    }
    for (int32_t i = 0; i < limit; i++) {
        bool missed = i < player->progress.misses;
        style.color = racer_tone(painter, missed ? RACER_RED : KEEL_WHITE, KEEL_WHITE);
        keel_text_draw(painter->canvas, &style, LEFT + 31 + 8 * i - 4 * limit, BOTTOM + 4,
                       missed ? KEEL_TEXT_TIMES : KEEL_TEXT_HEART);
    }
}

/* Shows where the handlebars are, which a mouse or a crank does not tell the hand. */
static void draw_crank(const racer_painter *painter, const racer_rider *player)
{
    enum { CENTER = RACER_WIDTH - 36, TOP = RACER_HEIGHT - 46, TRAVEL = 25 };
    int32_t knob = CENTER + keel_round_to_int(player->craft.steer * TRAVEL);
    racer_draw_plate(painter, (keel_region){CENTER - 31, TOP, 63, 9});
    keel_canvas_fill_rect(painter->canvas, (keel_region){CENTER, TOP + 2, 1, 5}, KEEL_WHITE);
    keel_canvas_fill_rect(
        painter->canvas,
        (keel_region){keel_min_int(knob, CENTER) - 1, TOP + 3, keel_max_int(knob - CENTER, CENTER - knob) + 3, 3},
        racer_tone(painter, RACER_GOLD, KEEL_WHITE));
}

static void draw_minimap(const racer_painter *painter)
{
    const keel_image *chart = painter->look->chart;
    keel_camera camera = painter->look->chart_camera;
    keel_cell corner = {4, RACER_HEIGHT - chart->height - 4};
    racer_draw_plate(painter, (keel_region){corner.x, corner.y, chart->width, chart->height});
    keel_image_draw(painter->canvas, chart, corner.x, corner.y);
    camera.anchor = keel_vec2_add(camera.anchor, (keel_vec2){(float)corner.x, (float)corner.y});
    keel_projection projection = keel_camera_projection(&camera);
    for (int32_t i = painter->race->rider_count - 1; i >= 0; i--) {
        const racer_rider *rider = &painter->race->riders[i];
        keel_vec2 dot = keel_project(&projection, rider->craft.pose.position);
        dot = (keel_vec2){keel_clamp(dot.x, 4, (float)chart->width),
                          keel_clamp(dot.y, (float)corner.y, RACER_HEIGHT - 4)};
        keel_color color = racer_profile_color(rider->profile), edge = racer_tone(painter, RACER_INK, KEEL_BLACK);
        if (i == RACER_PLAYER) {
            racer_draw_arrow(painter->canvas, dot, rider->craft.forward, 3.5f, racer_tone(painter, color, KEEL_WHITE),
                             edge);
        } else {
            keel_canvas_fill_circle(painter->canvas, dot, 3.5f, racer_tone(painter, RACER_INK, KEEL_WHITE));
            keel_canvas_fill_circle(painter->canvas, dot, 2.5f, racer_tone(painter, color, KEEL_BLACK));
        }
    }
}

/* While the next gate is out of sight, a badge with its picture waits on the way there. */
static void draw_pointer(const racer_painter *painter, const racer_rider *player)
{
    static const racer_prop props[] = {PROP_DARK_BUOY, PROP_WHITE_BUOY, PROP_POST};
    const keel_gate *gate = &painter->assets->gates[player->progress.gate];
    keel_vec2 target = racer_to_screen(painter, gate->position, 0), from = painter->camera.anchor;
    if (racer_on_screen((keel_vec2){target.x, target.y - 6}, 0)) {
        return;
    }
    keel_vec2 direction = keel_vec2_normalize(keel_vec2_sub(target, from));
    float room_x = direction.x > 0 ? RACER_WIDTH - 30 - from.x : from.x - 30;
    float room_y = direction.y > 0 ? RACER_HEIGHT - 26 - from.y : from.y - 30;
    float reach = keel_min(room_x / keel_max(fabsf(direction.x), 1e-3f), room_y / keel_max(fabsf(direction.y), 1e-3f));
    keel_vec2 badge = keel_vec2_add_scaled(from, direction, keel_min(reach, 150));

    keel_color edge = racer_tone(painter, RACER_INK, KEEL_BLACK), face = racer_tone(painter, RACER_GOLD, KEEL_WHITE);
    racer_draw_arrow(painter->canvas, keel_vec2_add_scaled(badge, direction, 18), direction, 6, face, edge);
    keel_canvas_fill_circle(painter->canvas, badge, 15, edge);
    keel_canvas_fill_circle(painter->canvas, badge, 13, face);
    const keel_image *image = painter->look->props[painter->canvas->format][props[gate->kind]];
    int32_t height = gate->kind == KEEL_GATE_FINISH ? 18 : image->height;
    keel_image_draw_part(painter->canvas, image, (keel_region){0, 0, image->width, height},
                         keel_round_to_int(badge.x) - image->width / 2, keel_round_to_int(badge.y) - height / 2);
}

/* Centred on `y`. In 1-bit it is on a plate, which reads better over dither than an outline, and costs less. */
static void shout(const racer_painter *painter, int32_t y, int32_t scale, keel_color color, const char *text)
{
    keel_text_style style = {.font = keel_font_bold(),
                             .color = racer_tone(painter, color, KEEL_WHITE),
                             .outline = racer_tone(painter, RACER_INK, 0),
                             .scale = scale,
                             .align = KEEL_ALIGN_CENTER};
    if (painter->mono) {
        int32_t width = keel_text_measure(&style, text).x + 4 * scale + 6, height = 11 * scale + 6;
        racer_draw_plate(painter, (keel_region){MIDDLE - width / 2, y - height / 2, width, height});
    }
    keel_text_draw(painter->canvas, &style, MIDDLE + scale / 2, y - 9 * scale / 2, text);
}

static bool going_astray(const racer_painter *painter, const racer_rider *player)
{
    keel_vec2 to_next =
        keel_vec2_sub(painter->assets->gates[player->progress.gate].position, player->craft.pose.position);
    return player->progress.distance > 150 && keel_vec2_dot(keel_vec2_normalize(to_next), player->craft.velocity) < -70;
}

static void draw_gate_notice(const racer_painter *painter, const racer_rider *player)
{
    const racer_notice *gate = &painter->view->gate;
    if (gate->kind == EVENT_MISS && player->progress.penalty > 0) {
        shout(painter, 108, gate->age < POP_SECONDS ? 3 : 2, RACER_RED, "MISS");
    } else if (gate->kind == EVENT_SHAVE && gate->age < 0.6f) {
        char text[24];
        keel_format(text, sizeof text, painter->view->streak > 1 ? "BOOST " KEEL_TEXT_TIMES "%d" : "BOOST",
                    (int)painter->view->streak);
        shout(painter, RACER_HEIGHT - 29, 1, RACER_GOLD, text);
    } else if (gate->age > 2 && going_astray(painter, player)) {
        shout(painter, 108, 2, RACER_RED, "TURN BACK");
    }
}

/* Once the winner is in, the others have only so long. */
static void draw_time_left(const racer_painter *painter)
{
    float waited = (float)(painter->scene->tick - painter->race->winner_tick) * painter->scene->dt;
    float left = painter->tuning->wait_seconds - waited;
    if (left <= WARNING_SECONDS) {
        char text[24];
        keel_format(text, sizeof text, "TIME LEFT %d", (int)keel_max(ceilf(left), 1));
        shout(painter, 68, 2, RACER_RED, text);
    }
}

static void draw_briefing(const racer_painter *painter)
{
    keel_text_style style = {.font = keel_font_bold(), .color = KEEL_WHITE, .align = KEEL_ALIGN_CENTER};
    racer_draw_plate(painter, (keel_region){MIDDLE - 100, 4, 200, 21});
    keel_text_print(painter->canvas, &style, MIDDLE, 9, "%.22s", painter->look->title);
    style.font = NULL;
    keel_hint hint = keel_controls_hint(painter->controls, "Right of dark buoys, left of white; close for a boost\n"
                                                           "{throttle}: throttle    {steer}: steer");
    int32_t width = keel_text_measure(&style, hint.text).x + 16;
    racer_draw_plate(painter, (keel_region){MIDDLE - width / 2, 44, width, 25});
    keel_text_draw(painter->canvas, &style, MIDDLE, 48, hint.text);
}

/* Nothing else on the grid tells a newcomer which craft is theirs. */
static void draw_name_tag(const racer_painter *painter, const racer_rider *player)
{
    keel_vec2 craft = racer_to_screen(painter, player->craft.pose.position, 0);
    int32_t x = keel_round_to_int(craft.x), y = keel_min_int(keel_round_to_int(craft.y) + 24, RACER_HEIGHT - 16);
    keel_text_style style = {.color = racer_tone(painter, RACER_GOLD, KEEL_WHITE), .align = KEEL_ALIGN_CENTER};
    racer_draw_plate(painter, (keel_region){x - 18, y, 37, 13});
    keel_text_draw(painter->canvas, &style, x + 1, y + 3, KEEL_TEXT_UP " you");
}

/* Three seconds are not long to read the keys in. */
static bool has_yet_to_set_off(const racer_rider *player)
{
    return player->progress.laps == 0 && player->progress.gate == 0 && player->throttle == 0 &&
           keel_vec2_length(player->craft.velocity) < 30;
}

/* It keeps to the top of the screen, clear of the next buoy. */
static void draw_lap_banner(const racer_painter *painter, const keel_course_progress *player)
{
    const racer_records *records = &painter->view->records;
    bool last = player->laps + 1 == painter->tuning->rules.laps;
    char text[32];
    keel_format(text, sizeof text, last ? "FINAL LAP" : "LAP %d", (int)player->laps + 1);
    shout(painter, 18, 2, last ? RACER_GOLD : KEEL_WHITE, text);
    keel_format(text, sizeof text, "%s%s", racer_format_time(player->last_lap).text,
                records->new_lap && player->last_lap == records->lap ? "  RECORD" : "");
    shout(painter, 41, 1, KEEL_WHITE, text);
}

static void draw_banner(const racer_painter *painter, const keel_course_progress *player)
{
    static const char *const counts[] = {"GO!", "1", "2", "3"};
    const racer_notice *banner = &painter->view->banner;
    int32_t pop = banner->age < POP_SECONDS;
    if (player->status != KEEL_COURSE_RACING) {
        bool out = player->status == KEEL_COURSE_OUT;
        shout(painter, 80, 3, out ? RACER_RED : RACER_GOLD, out ? "OUT" : "FINISH");
    } else if (banner->kind == EVENT_COUNTDOWN && banner->age < 0.8f) {
        shout(painter, 98, 4 + pop, banner->figure > 0 ? KEEL_WHITE : RACER_GOLD,
              counts[keel_round_to_int(banner->figure)]);
    } else if (banner->kind == EVENT_LAP && banner->age < 1.8f) {
        draw_lap_banner(painter, player);
    }
}

void racer_draw_hud(const racer_painter *painter)
{
    const racer_race *race = painter->race;
    const racer_rider *player = &race->riders[RACER_PLAYER];
    if (race->over || (race->player_tick > 0 && painter->scene->tick - race->player_tick > RACER_FINISH_TICKS)) {
        racer_draw_results(painter);
        return;
    }
    if (race->rider_count > 1) {
        draw_place(painter);
    }
    draw_times(painter, &player->progress);
    draw_gauges(painter, player);
    draw_crank(painter, player);
    draw_minimap(painter);
    if (painter->scene->tick <= RACER_COUNTDOWN_TICKS || (race->winner_tick == 0 && has_yet_to_set_off(player))) {
        draw_briefing(painter);
        draw_name_tag(painter, player);
    } else if (player->progress.status == KEEL_COURSE_RACING) {
        draw_pointer(painter, player);
        draw_gate_notice(painter, player);
        if (race->winner_tick > 0) {
            draw_time_left(painter);
        }
    }
    draw_banner(painter, &player->progress);
}
