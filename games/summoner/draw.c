/* A frame: the ground, the figures from back to front, the light over them, and then whatever glows. */
#include "view.h"

#include "keel/draw_list.h"
#include "keel/ease.h"
#include "keel/profiler.h"

#include <math.h>

enum { MOST_FIGURES = 4096, ARRIVAL_TICKS = 7, STRIKE_TICKS = 6, BAR_WIDTH = 14 };

static keel_draw_list_desc figures_of(const summoner_floor *floor)
{
    return (keel_draw_list_desc){.capacity = keel_min_int(floor->monster_capacity + 600, MOST_FIGURES)};
}

size_t summoner_draw_scratch_size(const summoner_floor *floor)
{
    keel_draw_list_desc figures = figures_of(floor);
    return keel_arena_footprint(keel_draw_list_size(&figures));
}

summoner_painter summoner_painter_for(const keel_scene *scene, const keel_frame *frame)
{
    summoner_painter painter = {.siege = summoner_siege_in(scene),
                                .view = frame->view,
                                .canvas = frame->canvas,
                                .controls = frame->controls,
                                .fraction = frame->fraction,
                                .seconds = ((float)(scene->tick % 108000) + frame->fraction) / SUMMONER_TICK_RATE,
                                .mono = frame->canvas->format == KEEL_CANVAS_MONO};
    painter.camera = keel_follow_camera(&painter.view->follow, frame->fraction);
    painter.tiles = summoner_tiles_in_view(&painter.camera);
    painter.sprites = painter.siege.floor->look->sprites[frame->canvas->format];
    return painter;
}

keel_vec2 summoner_on_screen(const summoner_painter *painter, keel_vec2 world)
{
    keel_projection projection = keel_camera_projection(&painter->camera);
    return keel_project_to_pixel(&projection, world);
}

keel_color summoner_tone(const summoner_painter *painter, keel_color color, keel_color in_mono)
{
    return painter->mono ? in_mono : color;
}

static keel_rect visible_area(const summoner_painter *painter)
{
    keel_region tiles = painter->tiles;
    return (keel_rect){summoner_center_of((keel_cell){tiles.x, tiles.y}),
                       summoner_center_of((keel_cell){tiles.x + tiles.width - 1, tiles.y + tiles.height})};
}

static keel_vec2 hero_position(const summoner_painter *painter)
{
    const summoner_hero *hero = &painter->siege.state->hero;
    return keel_vec2_lerp(hero->previous, hero->position, painter->fraction);
}

static float ticks_since(const summoner_painter *painter, uint32_t tick)
{
    return tick == 0 ? 1e6f : (float)(painter->siege.tick - tick) - 1 + painter->fraction;
}

static void add_hero(const summoner_painter *painter, keel_draw_list *list)
{
    const summoner_view *view = painter->view;
    const summoner_state *state = painter->siege.state;
    int32_t frame = state->phase == PHASE_LOST ? FRAME_HERO_LIES
                    : view->cast_ticks > 0     ? FRAME_HERO_CASTS
                    : view->stride > 0         ? FRAME_HERO_WALKS + (int32_t)(view->stride / 7) % 4
                                               : FRAME_HERO + (int32_t)(painter->seconds * 2) % 2;
    keel_sprite sprite = summoner_sprite(painter->sprites, frame, hero_position(painter));
    sprite.flips = view->faces_left ? KEEL_FLIP_X : 0;
    sprite.flash = state->phase < PHASE_WON && state->hero.safe_ticks % 6 >= 3 ? 0xC0FFFFFFu : 0;
    if (state->phase == PHASE_WON) {
        sprite.tint = keel_color_fade(KEEL_WHITE, 1 - ticks_since(painter, state->ended_at) / 12);
    }
    keel_draw_list_add(list, 0, sprite.position.y + 1, &sprite);
}

static void add_ally(const summoner_painter *painter, const summoner_wisp *wisp, keel_draw_list *list)
{
    float striking = ticks_since(painter, wisp->struck_at) / STRIKE_TICKS;
    float arriving = keel_min(ticks_since(painter, wisp->placed_at) / ARRIVAL_TICKS, 1);
    int32_t pose = striking < 1 ? 2 + (striking > 0.5f) : ((int32_t)(painter->seconds * 2.5f) + wisp->kind) % 2;
    float lunge = keel_max(1 - striking, 0) * (wisp->kind == KNIGHT ? 3.0f : -1.5f);
    keel_sprite sprite = summoner_sprite(painter->sprites, FRAME_ALLIES + wisp->kind * FRAME_ROW + pose,
                                         keel_vec2_add_scaled(wisp->position, wisp->aim, lunge));
    float grown = keel_ease_out(KEEL_EASE_BACK, arriving);
    sprite.scale = (keel_vec2){0.3f + 0.7f * grown, 1.7f - 0.7f * grown};
    sprite.flips = wisp->aim.x < 0 ? KEEL_FLIP_X : 0;
    sprite.flash = keel_color_fade(KEEL_WHITE, ticks_since(painter, wisp->hurt_at) < 2 ? 0.6f : 1 - arriving);
    keel_draw_list_add(list, 0, wisp->position.y, &sprite);
}

/* A monster keeps no clock of its own: where it stands picks its step. */
static void add_monsters(const summoner_painter *painter, keel_draw_list *list)
{
    const summoner_siege *siege = &painter->siege;
    keel_rect area = visible_area(painter);
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        const keel_chaser *monster = &siege->monsters[i];
        if (!keel_rect_contains(area, monster->position)) {
            continue;
        }
        summoner_vitals vitals = siege->vitals[i];
        keel_vec2 position = keel_chaser_blend(monster, siege->floor->grid, painter->fraction);
        bool rears = 2 * vitals.windup > summoner_ticks(siege->tuning->monsters[monster->kind].seconds);
        int32_t pose = rears ? 4 : (int32_t)((position.x + 0.6f * position.y) / 3) & 3;
        keel_sprite sprite =
            summoner_sprite(painter->sprites, FRAME_MONSTERS + monster->kind * FRAME_ROW + pose, position);
        sprite.flips = vitals.facing < 0 ? KEEL_FLIP_X : 0;
        sprite.flash = vitals.flash > 0 ? KEEL_WHITE : 0;
        keel_draw_list_add(list, 0, position.y, &sprite);
    }
}

static void add_furniture(const summoner_painter *painter, keel_draw_list *list)
{
    const summoner_floor *floor = painter->siege.floor;
    for (int32_t i = 0; i < painter->tiles.width * painter->tiles.height; i++) {
        keel_cell tile = {painter->tiles.x + i % painter->tiles.width, painter->tiles.y + i / painter->tiles.width};
        bool is_pillar = keel_grid_get(floor->grid, tile) == TILE_PILLAR;
        if (is_pillar || summoner_has_torch(floor, tile)) {
            int32_t flame = FRAME_TORCH + ((int32_t)(painter->seconds * 9) + tile.x) % 3;
            keel_sprite sprite =
                summoner_sprite(painter->sprites, is_pillar ? FRAME_PILLAR : flame, summoner_center_of(tile));
            keel_draw_list_add(list, 0, sprite.position.y, &sprite);
        }
    }
    for (int32_t i = 0; i < floor->potion_count; i++) {
        keel_sprite sprite = summoner_sprite(painter->sprites, FRAME_POTION, summoner_center_of(floor->potions[i]));
        sprite.position.y += keel_sin(painter->seconds * 1.5f);
        if (!(painter->siege.state->potions_taken >> i & 1)) {
            keel_draw_list_add(list, 0, sprite.position.y, &sprite);
        }
    }
}

static void draw_figures(const summoner_painter *painter, keel_arena *scratch)
{
    const summoner_floor *floor = painter->siege.floor;
    keel_draw_list_desc figures = figures_of(floor);
    size_t size = keel_draw_list_size(&figures);
    keel_draw_list *list = keel_draw_list_init(keel_arena_reserve(scratch, size), size, &figures);
    add_hero(painter, list);
    for (int32_t i = 0; i < floor->wisp_count; i++) {
        if (painter->siege.state->wisps[i].status == WISP_PLACED) {
            add_ally(painter, &painter->siege.state->wisps[i], list);
        }
    }
    add_furniture(painter, list);
    add_monsters(painter, list);
    keel_draw_list_flush(list, painter->canvas, &painter->camera);
}

static void draw_glowing(const summoner_painter *painter, int32_t frame, keel_vec2 position, keel_color tint)
{
    keel_sprite sprite = summoner_sprite(painter->sprites, frame, position);
    sprite.tint = summoner_tone(painter, tint, KEEL_WHITE);
    keel_sprite_draw(painter->canvas, &painter->camera, &sprite);
}

/* Four corners on the tile where the next ally will stand. */
static void draw_cursor(const summoner_painter *painter)
{
    const summoner_siege *siege = &painter->siege;
    bool is_ready = summoner_count_wisps(siege, WISP_READY) > 0;
    keel_color color = is_ready ? summoner_ally_color(siege->state->hero.chosen) : keel_color_fade(SUMMONER_DUSK, 0.6f);
    keel_vec2 center = summoner_on_screen(painter, summoner_center_of(summoner_cursor(siege)));
    float reach = is_ready && keel_sin(painter->seconds * 1.5f * KEEL_TAU) > 0 ? 5.5f : 6.5f;
    for (int32_t i = 0; i < 4 && siege->state->phase == PHASE_FIGHT; i++) {
        keel_vec2 out = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f}, tip = keel_vec2_add_scaled(center, out, reach);
        keel_canvas_line(painter->canvas, tip, (keel_vec2){tip.x - 2 * out.x, tip.y},
                         summoner_tone(painter, color, KEEL_WHITE));
        keel_canvas_line(painter->canvas, tip, (keel_vec2){tip.x, tip.y - 2 * out.y},
                         summoner_tone(painter, color, KEEL_WHITE));
    }
}

static void draw_shot(const summoner_painter *painter, const summoner_shot *shot)
{
    keel_vec2 ground = keel_vec2_add_scaled(shot->position, shot->velocity, painter->fraction - 1);
    if (shot->kind == BOMBER) {
        float through = keel_clamp(((float)shot->age - 1 + painter->fraction) / (float)shot->flight, 0, 1);
        keel_canvas_fill_ellipse(painter->canvas, summoner_on_screen(painter, ground), (keel_vec2){3, 1.5f},
                                 0x70000000u);
        draw_glowing(painter, FRAME_BOMB, (keel_vec2){ground.x, ground.y - 4 - 130 * through * (1 - through)},
                     KEEL_WHITE);
        return;
    }
    keel_vec2 tip = summoner_on_screen(painter, (keel_vec2){ground.x, ground.y - 3});
    keel_color trail = summoner_tone(painter, keel_color_fade(summoner_ally_color(ARCHER), 0.6f), 0);
    keel_canvas_thick_line(painter->canvas, tip, keel_vec2_add_scaled(tip, shot->velocity, shot->age > 1 ? -1.3f : 0),
                           2, trail);
    keel_canvas_line(painter->canvas, tip, keel_vec2_add_scaled(tip, shot->velocity, -0.7f), KEEL_WHITE);
}

/* Ready wisps circle the summoner, and recalled ones fly to join them. */
static void draw_wisp(const summoner_painter *painter, const summoner_wisp *wisp, int32_t index)
{
    float turn = painter->seconds / 3 + (float)index / (float)painter->siege.floor->wisp_count;
    keel_vec2 orbit = keel_vec2_from_angle((turn - floorf(turn)) * KEEL_TAU);
    keel_vec2 position = keel_vec2_add(hero_position(painter), (keel_vec2){orbit.x * 12, orbit.y * 5 - 9});
    keel_color tint = summoner_ally_color(painter->siege.state->hero.chosen);
    if (wisp->status == WISP_RETURNING) {
        float way = 1 - ((float)wisp->wait - painter->fraction) / (float)wisp->wait_from;
        position = keel_vec2_lerp(wisp->position, position, keel_ease_in_out(KEEL_EASE_QUADRATIC, way));
        tint = summoner_ally_color(wisp->kind);
    }
    draw_glowing(painter, FRAME_WISP + ((int32_t)(painter->seconds * 10) + index) % 3, position, tint);
}

static void draw_bar(const summoner_painter *painter, keel_vec2 position, int32_t width, float share, keel_color color)
{
    keel_vec2 at = summoner_on_screen(painter, position);
    keel_region bar = {keel_round_to_int(at.x) - width / 2, keel_round_to_int(at.y), width, 2};
    keel_canvas_fill_rect(painter->canvas, (keel_region){bar.x - 1, bar.y - 1, width + 2, 4},
                          summoner_tone(painter, SUMMONER_INK, KEEL_BLACK));
    bar.width = keel_clamp_int(keel_round_to_int(share * (float)width), 1, width);
    keel_canvas_fill_rect(painter->canvas, bar, summoner_tone(painter, color, KEEL_WHITE));
}

static void draw_health(const summoner_painter *painter)
{
    const summoner_siege *siege = &painter->siege;
    keel_rect area = visible_area(painter);
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        const keel_chaser *monster = &siege->monsters[i];
        int32_t full = siege->tuning->monsters[monster->kind].health;
        if (monster->kind != RAT && siege->vitals[i].health < full && keel_rect_contains(area, monster->position)) {
            keel_vec2 at = keel_chaser_blend(monster, siege->floor->grid, painter->fraction);
            draw_bar(painter, (keel_vec2){at.x, at.y - (monster->kind == BRUTE ? 18.0f : 14.0f)}, 4 + 4 * monster->kind,
                     (float)siege->vitals[i].health / (float)full, SUMMONER_BLOOD);
        }
    }
    for (const summoner_wisp *wisp = siege->state->wisps; wisp < siege->state->wisps + siege->floor->wisp_count;
         wisp++) {
        bool is_failing = wisp->vigor < 0.3f && siege->tick % 8 < 4;
        if (wisp->status == WISP_PLACED && wisp->vigor < 1) {
            draw_bar(painter, (keel_vec2){wisp->position.x, wisp->position.y - 16}, BAR_WIDTH, wisp->vigor,
                     is_failing ? KEEL_WHITE : summoner_ally_color(wisp->kind));
        }
    }
}

static void draw_effects(const summoner_painter *painter)
{
    const summoner_state *state = painter->siege.state;
    for (int32_t i = 0; i < MAX_EMBERS; i++) {
        const summoner_ember *ember = &state->embers[i];
        if (ember->life > 2 * SUMMONER_TICK_RATE || ember->life % 6 > 2) {
            draw_glowing(painter, FRAME_EMBER + ember->life / 5 % 2,
                         keel_vec2_lerp(ember->previous, ember->position, painter->fraction), KEEL_WHITE);
        }
    }
    for (int32_t i = 0; i < painter->siege.floor->wisp_count && state->phase < PHASE_WON; i++) {
        if (state->wisps[i].status == WISP_READY || state->wisps[i].status == WISP_RETURNING) {
            draw_wisp(painter, &state->wisps[i], i);
        }
    }
    for (int32_t i = 0; i < MAX_SHOTS; i++) {
        if (state->shots[i].flight > 0) {
            draw_shot(painter, &state->shots[i]);
        }
    }
    keel_particles_draw(painter->canvas, &painter->camera, painter->view->particles, NULL, painter->fraction);
}

void summoner_draw(const keel_scene *scene, const keel_frame *frame)
{
    summoner_painter painter = summoner_painter_for(scene, frame);
    keel_profiler_begin(scene->profiler, "terrain");
    summoner_draw_terrain(&painter);
    draw_cursor(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "figures");
    draw_figures(&painter, scene->scratch);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "light");
    summoner_draw_light(&painter);
    keel_profiler_end(scene->profiler);

    draw_effects(&painter);
    draw_health(&painter);
    if (!frame->behind_menu) {
        summoner_draw_hud(&painter, scene);
    }
}
