/* Hearts, wisps, the choice of ally, the map, and the words between fights. */
#include "view.h"

#include "keel/ease.h"
#include "keel/format.h"

enum { MARGIN = 4, CARD = 20, MAP_WIDTH = 64, MAP_HEIGHT = 44, CARD_TOP = SUMMONER_HEIGHT - MARGIN - CARD };

static keel_text_style lettering(const summoner_painter *painter, keel_color color, keel_align align)
{
    return (keel_text_style){.color = summoner_tone(painter, color, KEEL_WHITE),
                             .outline = summoner_tone(painter, SUMMONER_INK, KEEL_BLACK),
                             .align = align};
}

static void draw_panel(const summoner_painter *painter, keel_region region, keel_color border)
{
    keel_canvas_plate(painter->canvas, region, 2, keel_color_fade(SUMMONER_INK, 0.85f), border);
}

/* In 1-bit an outline is not enough to set small things apart from brickwork. */
static void clear_ground(const summoner_painter *painter, keel_region region)
{
    keel_canvas_plate(painter->canvas, region, 2, keel_color_fade(SUMMONER_INK, 0.55f), 0);
}

static void draw_icon(const summoner_painter *painter, int32_t frame, int32_t x, int32_t y, keel_color tint)
{
    keel_sprite sprite = summoner_sprite(painter->sprites, frame, (keel_vec2){(float)x, (float)y});
    sprite.tint = summoner_tone(painter, tint, KEEL_WHITE);
    keel_sprite_draw(painter->canvas, NULL, &sprite);
}

static void draw_meter(const summoner_painter *painter, keel_region region, float share, keel_color color)
{
    keel_canvas_fill_rect(painter->canvas,
                          (keel_region){region.x - 1, region.y - 1, region.width + 2, region.height + 2},
                          summoner_tone(painter, SUMMONER_INK, KEEL_BLACK));
    keel_canvas_fill_rect(painter->canvas, region, summoner_tone(painter, KEEL_RGB(0x3A3354), KEEL_RGB(0x404040)));
    region.width = keel_round_to_int(keel_clamp(share, 0, 1) * (float)region.width);
    keel_canvas_fill_rect(painter->canvas, region, summoner_tone(painter, color, KEEL_WHITE));
}

static void draw_hearts_and_embers(const summoner_painter *painter)
{
    const summoner_state *state = painter->siege.state;
    const summoner_tuning *tuning = painter->siege.tuning;
    clear_ground(painter, (keel_region){1, 1, 6 + 10 * keel_max_int(tuning->hearts, 5), 23});
    for (int32_t i = 0; i < tuning->hearts; i++) {
        int32_t jolt = state->hero.hearts == 1 && i == 0 && painter->siege.tick % 12 < 3;
        draw_icon(painter, i < state->hero.hearts ? FRAME_HEART : FRAME_NO_HEART, 9 + 10 * i, 9 - jolt, KEEL_WHITE);
    }
    bool surges = state->surge_ticks > 0;
    float share = surges ? (float)state->surge_ticks / (float)summoner_ticks(tuning->surge_seconds)
                         : (float)state->charge / (float)tuning->surge_embers;
    draw_meter(painter, (keel_region){MARGIN + 10, 17, 39, 3}, share,
               surges && painter->siege.tick % 4 < 2 ? KEEL_WHITE : SUMMONER_GOLD);
    draw_icon(painter, FRAME_EMBER, MARGIN + 4, 19, KEEL_WHITE);
    if (surges) {
        keel_text_style style = lettering(painter, SUMMONER_GOLD, KEEL_ALIGN_LEFT);
        keel_text_draw(painter->canvas, &style, MARGIN + 53, 15, "SURGE");
    }
}

static void draw_choice(const summoner_painter *painter)
{
    static const char *const names[ALLY_KINDS] = {[KNIGHT] = "Knight", [BOMBER] = "Bomber", [ARCHER] = "Archer"};
    const summoner_hero *hero = &painter->siege.state->hero;
    int32_t wisps = keel_max_int(painter->siege.floor->wisp_count, 3);
    clear_ground(painter, (keel_region){1, CARD_TOP - 5, 3 * CARD + 10 + 12 * wisps, CARD + 8});
    for (int32_t kind = 0; kind < ALLY_KINDS; kind++) {
        bool is_chosen = kind == hero->chosen;
        keel_region card = {MARGIN + kind * (CARD + 1), CARD_TOP - 3 * is_chosen, CARD, CARD};
        draw_panel(painter, card, is_chosen ? summoner_ally_color(kind) : 0);
        draw_icon(painter, FRAME_ALLIES + kind * FRAME_ROW, card.x + CARD / 2, card.y + 13,
                  is_chosen ? KEEL_WHITE : SUMMONER_DUSK);
    }
    bool recalls = hero->held_ticks > 3 && painter->siege.state->phase < PHASE_WON;
    keel_text_style style =
        lettering(painter, recalls ? SUMMONER_CREAM : summoner_ally_color(hero->chosen), KEEL_ALIGN_LEFT);
    keel_text_draw(painter->canvas, &style, MARGIN + 3 * CARD + 6, CARD_TOP - 2,
                   recalls ? "Recall" : names[hero->chosen]);
}

/* A flame for each wisp in hand, and under it its health, or how near it is to coming back. */
static void draw_wisps(const summoner_painter *painter)
{
    int32_t shake = painter->view->refusal_ticks == 0 ? 0 : painter->view->refusal_ticks % 2 * 2 - 1;
    for (int32_t i = 0; i < painter->siege.floor->wisp_count; i++) {
        const summoner_wisp *wisp = &painter->siege.state->wisps[i];
        int32_t x = MARGIN + 3 * CARD + 6 + 12 * i + shake;
        bool is_away = wisp->status == WISP_SNUFFED || wisp->status == WISP_RETURNING;
        keel_color color = is_away                       ? SUMMONER_DUSK
                           : wisp->status == WISP_PLACED ? summoner_ally_color(wisp->kind)
                                                         : SUMMONER_CREAM;
        if (wisp->status == WISP_READY) {
            draw_icon(painter, FRAME_WISP + ((int32_t)(painter->seconds * 8) + i) % 3, x + 5, CARD_TOP + 13,
                      SUMMONER_GOLD);
        }
        draw_meter(painter, (keel_region){x, CARD_TOP + 17, 9, 2},
                   is_away ? 1 - (float)wisp->wait / (float)wisp->wait_from : wisp->vigor, color);
    }
}

typedef struct chart {
    const summoner_painter *painter;
    keel_region region;
    float scale; /* pixels a tile */
} chart;

static void plot(const chart *map, keel_vec2 position, int32_t size, keel_color color)
{
    keel_vec2 at = keel_vec2_scale(position, map->scale / SUMMONER_TILE);
    keel_region dot = {map->region.x + (int32_t)at.x - size / 2, map->region.y + (int32_t)at.y - size / 2, size, size};
    keel_canvas_fill_rect(map->painter->canvas, dot, summoner_tone(map->painter, color, KEEL_WHITE));
}

/* The crowd comes from the traffic field, so ten thousand cost no more to chart than ten. */
static void chart_tiles(const chart *map)
{
    const summoner_painter *painter = map->painter;
    const summoner_floor *floor = painter->siege.floor;
    const uint8_t *traffic = keel_traffic_field_costs(painter->siege.traffic);
    for (int32_t i = 0; i < map->region.width * map->region.height; i++) {
        keel_cell pixel = {i % map->region.width, i / map->region.width};
        keel_cell tile = {(int32_t)((float)pixel.x / map->scale), (int32_t)((float)pixel.y / map->scale)};
        uint8_t flags = keel_grid_get(floor->grid, tile);
        if (!(flags & STOPS_SHOTS)) {
            float crowd = (float)traffic[tile.y * floor->width + tile.x] / 20;
            keel_color ground = summoner_tone(painter, flags ? KEEL_RGB(0x23466B) : KEEL_RGB(0x4A4368),
                                              flags ? KEEL_BLACK : KEEL_RGB(0x404040));
            keel_canvas_set_pixel(painter->canvas, map->region.x + pixel.x, map->region.y + pixel.y,
                                  keel_color_lerp(ground, summoner_tone(painter, SUMMONER_BLOOD, KEEL_WHITE), crowd));
        }
    }
}

/* Returns the row below it. A floor that fits the screen needs none. */
static int32_t draw_chart(const summoner_painter *painter)
{
    const summoner_floor *floor = painter->siege.floor;
    const summoner_state *state = painter->siege.state;
    if (floor->width * SUMMONER_TILE <= SUMMONER_WIDTH && floor->height * SUMMONER_TILE <= SUMMONER_HEIGHT) {
        return MARGIN;
    }
    chart map = {painter,
                 .scale = keel_min(keel_min(MAP_WIDTH / (float)floor->width, MAP_HEIGHT / (float)floor->height), 1)};
    map.region = (keel_region){0, MARGIN + 2, (int32_t)((float)floor->width * map.scale),
                               (int32_t)((float)floor->height * map.scale)};
    map.region.x = SUMMONER_WIDTH - MARGIN - 2 - map.region.width;
    draw_panel(painter, (keel_region){map.region.x - 2, MARGIN, map.region.width + 4, map.region.height + 4},
               KEEL_RGB(0x4A4368));
    chart_tiles(&map);
    bool blinks = painter->siege.tick % 16 < 10;
    for (int32_t i = 0; i < floor->nest_count; i++) {
        if (state->nests[i].left > 0 && (blinks || !state->nests[i].awake)) {
            plot(&map, summoner_center_of(floor->nests[i].tile), 2, SUMMONER_BLOOD);
        }
    }
    if (state->phase == PHASE_OPEN && blinks) {
        plot(&map, summoner_center_of(floor->exit), 3, SUMMONER_GOLD);
    }
    plot(&map, state->hero.position, blinks ? 3 : 2, KEEL_WHITE);
    return map.region.y + map.region.height + 2 + MARGIN;
}

static void draw_tally(const summoner_painter *painter, int32_t y)
{
    const summoner_siege *siege = &painter->siege;
    int32_t foes = summoner_foes_left(siege);
    keel_text_style style = lettering(painter, SUMMONER_CREAM, KEEL_ALIGN_RIGHT);
    if (foes > 0) {
        clear_ground(painter, (keel_region){SUMMONER_WIDTH - 55, y - 1, 54, 12});
        keel_text_print(painter->canvas, &style, SUMMONER_WIDTH - MARGIN, y + 1, "%d left", (int)foes);
    }
    if (painter->view->streak >= 8) {
        style = lettering(painter, SUMMONER_GOLD, KEEL_ALIGN_RIGHT);
        style.font = keel_font_bold();
        keel_text_print(painter->canvas, &style, SUMMONER_WIDTH - MARGIN, y + 12 + painter->view->streak_ticks / 5,
                        KEEL_TEXT_TIMES "%d", (int)painter->view->streak);
    }
    int32_t seconds =
        (summoner_ticks(siege->floor->dawn) - (int32_t)siege->tick + SUMMONER_TICK_RATE - 1) / SUMMONER_TICK_RATE;
    if (siege->floor->dawn > 0 && seconds > 0 && siege->state->phase == PHASE_FIGHT) {
        style = lettering(painter, SUMMONER_GOLD, KEEL_ALIGN_CENTER);
        style.font = keel_font_bold();
        clear_ground(painter, (keel_region){SUMMONER_WIDTH / 2 - 46, 1, 92, 16});
        keel_text_print(painter->canvas, &style, SUMMONER_WIDTH / 2, MARGIN, "Dawn in %s",
                        keel_label_of_time((float)seconds, 0).text);
    }
}

/* Of the signs that the summoner stands in, the last. */
static void draw_sign(const summoner_painter *painter)
{
    const summoner_floor *floor = painter->siege.floor;
    for (int32_t i = floor->sign_count - 1; i >= 0 && painter->siege.state->phase == PHASE_FIGHT; i--) {
        if (keel_rect_contains(floor->signs[i].area, painter->siege.state->hero.position)) {
            keel_text_style style = {
                .color = summoner_tone(painter, SUMMONER_CREAM, KEEL_WHITE), .wrap_width = 236, .line_gap = 1};
            keel_hint words = keel_controls_hint(painter->controls, floor->signs[i].text);
            keel_cell size = keel_text_measure(&style, words.text);
            keel_region box = {SUMMONER_WIDTH - MARGIN - size.x - 12, SUMMONER_HEIGHT - MARGIN - size.y - 8,
                               size.x + 12, size.y + 8};
            draw_panel(painter, box, SUMMONER_DUSK);
            keel_text_draw(painter->canvas, &style, box.x + 6, box.y + 5, words.text);
            return;
        }
    }
}

/* What to do on this floor, to go under its name. */
static keel_label describe_task(const summoner_painter *painter, const keel_scene *scene)
{
    const summoner_floor *floor = painter->siege.floor;
    if (floor->generated) {
        return keel_label_of("Depth %d", (int)((const summoner_carry *)scene->carry)->depth + 1);
    }
    return keel_label_of(floor->dawn > 0 ? "Last until dawn" : "Clear it to open the stairs");
}

static void draw_banner_line(const summoner_painter *painter, int32_t y, int32_t scale, keel_color color,
                             const char *text)
{
    keel_text_style style = lettering(painter, color, KEEL_ALIGN_CENTER);
    style.font = keel_font_bold();
    style.scale = scale;
    if (painter->mono) {
        int32_t width = keel_text_measure(&style, text).x + 12;
        clear_ground(painter, (keel_region){(SUMMONER_WIDTH - width) / 2, y - 4, width, 11 * scale + 6});
    }
    keel_text_draw(painter->canvas, &style, SUMMONER_WIDTH / 2, y, text);
}

static void draw_banner(const summoner_painter *painter, const keel_scene *scene)
{
    float left = (float)painter->view->banner_ticks - painter->fraction;
    if (left <= 0 || painter->siege.state->phase >= PHASE_WON) {
        return;
    }
    int32_t y = 26 - keel_round_to_int(68 * keel_ease_in(KEEL_EASE_BACK, 1 - left / 10));
    draw_banner_line(painter, y, 2, SUMMONER_GOLD, painter->view->banner);
    if (painter->view->banner == painter->siege.floor->look->title) {
        draw_banner_line(painter, y + 26, 1, SUMMONER_CREAM, describe_task(painter, scene).text);
    }
}

static void draw_ending(const summoner_painter *painter)
{
    static const char *const feats[] = {"Reached the stairs", "Never hurt", "Lost no ally"};
    const summoner_state *state = painter->siege.state;
    keel_canvas *canvas = painter->canvas;
    float since = (float)(painter->siege.tick - state->ended_at) + painter->fraction;
    bool won = state->phase == PHASE_WON;
    const bool earned[] = {true, state->wounds == 0, state->allies_lost == 0};
    int32_t height = won ? 104 : 94;
    int32_t top = keel_round_to_int(keel_lerp(-120, 60, keel_ease_out(KEEL_EASE_BACK, (since - 10) / 14)));
    draw_panel(painter, (keel_region){100, top, 200, height}, won ? SUMMONER_GOLD : SUMMONER_BLOOD);
    keel_text_style style = lettering(painter, won ? SUMMONER_GOLD : SUMMONER_BLOOD, KEEL_ALIGN_CENTER);
    style.font = keel_font_bold();
    keel_text_draw(canvas, &style, SUMMONER_WIDTH / 2, top + 10, won ? "The light holds" : "The lantern goes out");
    style = lettering(painter, SUMMONER_CREAM, KEEL_ALIGN_CENTER);
    int32_t seconds = (int32_t)(state->ended_at / SUMMONER_TICK_RATE);
    keel_text_print(canvas, &style, SUMMONER_WIDTH / 2, top + 27, "%d slain in %s", (int)state->kills,
                    keel_label_of_time((float)seconds, 0).text);
    for (int32_t i = 0; won && i < KEEL_COUNT_OF(feats) && since > 26 + 8 * (float)i; i++) {
        style = lettering(painter, earned[i] ? SUMMONER_GOLD : SUMMONER_DUSK, KEEL_ALIGN_LEFT);
        keel_text_draw(canvas, &style, 146, top + 44 + 12 * i, earned[i] ? KEEL_TEXT_STAR : KEEL_TEXT_TIMES);
        keel_text_draw(canvas, &style, 159, top + 44 + 12 * i, feats[i]);
    }
    if (!won) {
        style = lettering(painter, SUMMONER_GOLD, KEEL_ALIGN_CENTER);
        style.wrap_width = 150;
        keel_text_print(canvas, &style, SUMMONER_WIDTH / 2, top + 46, "%.90s", painter->siege.floor->look->tip);
    }
    style = lettering(painter, SUMMONER_DUSK, KEEL_ALIGN_CENTER);
    keel_text_draw(
        canvas, &style, SUMMONER_WIDTH / 2, top + height - 16,
        keel_controls_hint(painter->controls, won ? "{accept}: go on" : "{accept}: menu    {restart}: try again").text);
}

void summoner_draw_hud(const summoner_painter *painter, const keel_scene *scene)
{
    if (painter->view->hurt_ticks > 0 && !painter->mono) {
        keel_canvas_fill_rect(painter->canvas, painter->canvas->clip,
                              keel_color_fade(SUMMONER_BLOOD, (float)painter->view->hurt_ticks / 36));
    }
    draw_hearts_and_embers(painter);
    draw_choice(painter);
    draw_wisps(painter);
    draw_tally(painter, draw_chart(painter));
    draw_sign(painter);
    draw_banner(painter, scene);
    if (painter->siege.state->phase >= PHASE_WON) {
        draw_ending(painter);
    }
}
