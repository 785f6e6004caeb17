/* Draws a frame, back to front. The sectors say what is in view. */
#include "view.h"

#include "keel/profiler.h"
#include "keel/tile_draw.h"

#include <math.h>

/* Pixels by which a sprite or its glow may reach outside its box. */
#define OVERHANG 48.0f
#define IRIS_TICKS 18.0f

platformer_painter platformer_painter_for(const keel_scene *scene, const keel_frame *frame)
{
    const platformer_view *view = frame->view;
    return (platformer_painter){.canvas = frame->canvas,
                                .controls = frame->controls,
                                .camera = keel_follow_camera(&view->follow, frame->fraction),
                                .scene = scene,
                                .level = scene->assets,
                                .state = scene->state,
                                .view = view,
                                .fraction = frame->fraction,
                                .seconds = ((float)(scene->tick % (3600 * PLATFORMER_TICK_RATE)) + frame->fraction) *
                                           scene->dt,
                                .mono = frame->canvas->format == KEEL_CANVAS_MONO};
}

keel_sprite platformer_sprite(const platformer_art *art, int32_t name, float seconds, keel_vec2 position)
{
    keel_sprite sprite =
        keel_sprite_of_frame(art->sprites, keel_sheet_frame_at(art->sprites, art->tags[name], seconds));
    sprite.position = position;
    return sprite;
}

/* In 1-bit a white rim parts it from what is behind. */
static void draw_sprite(const platformer_painter *painter, keel_sprite sprite, float facing)
{
    sprite.flips = facing < 0 ? KEEL_FLIP_X : 0;
    sprite.outline = painter->mono && !sprite.outline ? KEEL_WHITE : sprite.outline;
    keel_sprite_draw(painter->canvas, &painter->camera, &sprite);
}

static void put(const platformer_painter *painter, int32_t name, float seconds, keel_vec2 position, float facing)
{
    draw_sprite(painter, platformer_sprite(painter->level->art, name, seconds, position), facing);
}

static keel_vec2 above(keel_vec2 point, float height)
{
    return (keel_vec2){point.x, point.y - height};
}

static void draw_glow(const platformer_painter *painter, keel_vec2 center, float radius)
{
    keel_projection projection = keel_camera_projection(&painter->camera);
    float glow = painter->level->art->look->glow,
          flicker = keel_sin(painter->seconds * 9) + keel_sin(painter->seconds * 23);
    for (int32_t ring = 1; ring <= 3 && !painter->mono; ring++) {
        keel_canvas_fill_circle(painter->canvas, keel_project_to_pixel(&projection, center),
                                radius * glow * (float)ring / 3 + flicker / 2,
                                keel_color_fade(KEEL_RGB(0xFFC060), 0.075f));
    }
}

static void draw_prop(const platformer_painter *painter, int32_t index)
{
    const platformer_prop *prop = &painter->level->props[index];
    bool used = painter->state->used[index];
    float seconds = painter->seconds + (float)index * 0.07f,
          bob = 1.5f * keel_sin(painter->seconds * 3 + prop->feet.x / 20);
    if (prop->kind == PROP_EMBER && !used) {
        put(painter, ART_EMBER, seconds, above(prop->feet, 8 + bob), 1);
    } else if (prop->kind == PROP_STAR && !used) {
        draw_glow(painter, above(prop->feet, 9 + bob), 24);
        put(painter, ART_STAR, seconds, above(prop->feet, 9 + bob), 1);
    } else if (prop->kind == PROP_LANTERN) {
        if (used) {
            draw_glow(painter, above(prop->feet, 24), 34);
        }
        put(painter, used ? ART_LIT_LANTERN : ART_LANTERN, seconds, prop->feet, 1);
    } else if (prop->kind == PROP_SIGN) {
        put(painter, ART_SIGN, 0, prop->feet, 1);
    } else if (prop->kind == PROP_GOAL) {
        if (used) {
            draw_glow(painter, above(prop->feet, 48), 80);
            put(painter, ART_BLAZE, seconds, above(prop->feet, 38), 1);
        }
        put(painter, ART_BEACON, seconds, prop->feet, 1);
    }
}

static void draw_foe(const platformer_painter *painter, const platformer_foe *foe, float seconds)
{
    const keel_mover *mover = &foe->body.mover;
    keel_vec2 feet = keel_mover_blend(mover, painter->fraction);
    if (foe->kind == FOE_MARBLE) {
        /* Its frames are one turn; on a slope it is lifted so that it rests on its rim. */
        const platformer_art *art = painter->level->art;
        keel_vec2 center = above(feet, 7 * sqrtf(1 + mover->slope * mover->slope));
        put(painter, ART_MARBLE,
            (foe->body.angle / KEEL_TAU + 1) * keel_sheet_duration(art->sprites, art->tags[ART_MARBLE]), center, 1);
        put(painter, ART_SHINE, 0, center, 1);
        return;
    }
    keel_sprite sprite = platformer_sprite(painter->level->art, ART_SNAIL + foe->kind - FOE_SNAIL, seconds, feet);
    sprite.angle = foe->kind == FOE_SNAIL ? keel_atan2(mover->slope, 1) : 0;
    draw_sprite(painter, sprite, foe->facing);
}

static void draw_things(const platformer_painter *painter, uint32_t layer)
{
    const platformer_level *level = painter->level;
    keel_rect visible = keel_camera_visible(&painter->camera, painter->canvas->clip);
    visible = (keel_rect){{visible.min.x - OVERHANG, visible.min.y - OVERHANG},
                          {visible.max.x + OVERHANG, visible.max.y + OVERHANG}};
    int32_t capacity = layer == LAYER_PROP ? level->prop_count : level->actors.capacity;
    uint32_t *ids = KEEL_ARENA_NEW(painter->scene->scratch, uint32_t, capacity);
    int32_t count = keel_sectors_in_box(painter->scene->cache, visible, layer, ids, capacity);
    for (int32_t i = 0; i < count; i++) {
        if (layer == LAYER_PROP) {
            draw_prop(painter, (int32_t)ids[i]);
        } else {
            const platformer_foe *foe =
                keel_actors_item(platformer_actors(level, painter->state), (keel_actor){ids[i]});
            draw_foe(painter, foe, painter->seconds + (float)(ids[i] % 16) * 0.05f);
        }
    }
}

static void draw_chutes(const platformer_painter *painter)
{
    for (const platformer_foe *foe = painter->level->foes; foe < painter->level->foes + painter->level->foe_count;
         foe++) {
        if (foe->kind == FOE_MARBLE && foe->swing.period > 0) {
            put(painter, ART_CHUTE, 0, foe->swing.start, foe->swing.travel.x);
        }
    }
}

/* A plank's frames are its left end, its middle and its right end. */
static void draw_platform(const platformer_painter *painter, const platformer_track *track, keel_rect rect)
{
    const platformer_art *art = painter->level->art;
    keel_projection projection = keel_camera_projection(&painter->camera);
    int32_t links = keel_floor_to_int(keel_vec2_length(track->swing.travel) / 6);
    for (int32_t i = 0; i <= links && links > 0; i++) {
        keel_vec2 start = {track->swing.start.x + track->size.x / 2, track->swing.start.y + 3};
        keel_vec2 link = keel_project_to_pixel(
            &projection, keel_vec2_add_scaled(start, track->swing.travel, (float)i / (float)links));
        keel_canvas_fill_circle(painter->canvas, link, i % links ? 1 : 2.5f,
                                painter->mono ? KEEL_BLACK : keel_color_fade(art->look->dust, 0.5f));
    }
    int32_t columns = keel_round_to_int(track->size.x / TILE),
            rows = track->solid ? keel_max_int(keel_round_to_int(track->size.y / TILE), 1) : 1;
    for (int32_t i = 0; i < columns * rows; i++) {
        int32_t column = i % columns, row = i / columns,
                piece = track->solid ? 0 : (column > 0) + (column == columns - 1);
        const keel_sheet_tag *tag = &keel_sheet_tags(art->sprites)[art->tags[track->solid ? ART_BLOCK : ART_PLANK]];
        keel_sprite sprite = keel_sprite_of_frame(art->sprites, tag->first + (track->solid ? row == rows - 1 : piece));
        sprite.position = (keel_vec2){rect.min.x + (float)(column * TILE), rect.min.y + (float)(row * TILE)};
        keel_sprite_draw(painter->canvas, &painter->camera, &sprite);
    }
}

static int32_t pose_of(const platformer_state *state)
{
    const keel_jumper *jumper = &state->hero.jumper;
    if (state->phase == PHASE_SNUFFED || state->phase == PHASE_LOST) {
        return ART_SNUFFED;
    }
    if (state->hero.dash > 0 || jumper->climbing) {
        return jumper->climbing ? ART_CLIMB : ART_DASH;
    }
    if (!(jumper->mover.contacts & KEEL_CONTACT_FLOOR)) {
        return jumper->velocity.y < 0 ? ART_JUMP : ART_FALL;
    }
    return fabsf(jumper->velocity.x) > 8 ? ART_RUN : (state->phase == PHASE_WON ? ART_CHEER : ART_IDLE);
}

static keel_vec2 hero_feet(const platformer_painter *painter)
{
    bool still = pose_of(painter->state) == ART_SNUFFED;
    return keel_mover_blend(&painter->state->hero.jumper.mover, still ? 1 : painter->fraction);
}

/* The flame turns blue while the dash is spent. */
static void draw_hero(const platformer_painter *painter)
{
    const platformer_hero *hero = &painter->state->hero;
    const platformer_view *view = painter->view;
    int32_t pose = pose_of(painter->state);
    float squash = pose == ART_SNUFFED || fabsf(view->squash) < 0.05f ? 0 : view->squash;
    keel_vec2 feet = hero_feet(painter), wick = above(feet, floorf(15 * (1 - squash) + 0.5f));
    if (pose != ART_SNUFFED) {
        keel_sprite flame =
            platformer_sprite(painter->level->art, hero->can_dash || hero->dash > 0 ? ART_FLAME : ART_SPENT_FLAME,
                              painter->seconds, wick);
        flame.angle = fabsf(view->lean) < 0.1f ? 0 : view->lean;
        draw_glow(painter, above(wick, 4), 36);
        keel_sprite_draw(painter->canvas, &painter->camera, &flame);
    }
    keel_sprite body = platformer_sprite(painter->level->art, pose,
                                         pose == ART_RUN || pose == ART_CLIMB ? view->stride : painter->seconds, feet);
    body.scale = (keel_vec2){1 + squash, 1 - squash};
    body.outline = painter->state->shield / 4 % 2 ? PLATFORMER_GOLD : (painter->mono ? KEEL_BLACK : 0);
    draw_sprite(painter, body, hero->facing);
}

/* Darkness closes on the snuffed hero, and opens on the relit one. */
static void draw_iris(const platformer_painter *painter)
{
    const platformer_state *state = painter->state;
    float ticks = (float)(painter->scene->tick - state->phase_tick) + painter->fraction, open = 1;
    if (state->phase == PHASE_SNUFFED && state->matches > 0) {
        open = (RELIGHT_TICKS - ticks) / IRIS_TICKS;
    } else if (state->phase == PHASE_PLAYING && state->deaths > 0) {
        open = ticks / IRIS_TICKS;
    }
    if (open < 1) {
        keel_vec2 center = keel_camera_to_screen(&painter->camera, above(hero_feet(painter), 10));
        keel_canvas_fill_ring(painter->canvas, center, keel_max(open, 0) * open * 320, 2 * PLATFORMER_WIDTH,
                              painter->mono ? KEEL_BLACK : PLATFORMER_INK);
    }
}

/* A level that has no pictures yet is drawn as its collision sees it. */
static void draw_tiles(const platformer_painter *painter)
{
    const keel_map *map = painter->scene->level->map;
    if (map->images.count > 0) {
        keel_tile_draw_map(painter->canvas, map,
                           &(keel_tile_view){.camera = &painter->camera, .seconds = painter->seconds});
    } else {
        keel_debug_view view;
        keel_debug_draw draw = keel_debug_draw_on(painter->canvas, &painter->camera, &view);
        keel_nav_debug_draw(painter->level->nav, &draw);
    }
}

void platformer_draw(const keel_scene *scene, const keel_frame *frame)
{
    platformer_painter painter = platformer_painter_for(scene, frame);
    keel_profiler_begin(scene->profiler, "backdrop");
    platformer_draw_backdrop(&painter);
    platformer_draw_depths(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "tiles");
    for (int32_t i = 0; i < painter.level->track_count; i++) {
        draw_platform(&painter, &painter.level->tracks[i],
                      keel_platform_blend(&painter.state->platforms[FENCES + i], frame->fraction));
    }
    draw_tiles(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "sprites");
    draw_things(&painter, LAYER_PROP);
    draw_things(&painter, LAYER_FOE);
    draw_chutes(&painter);
    keel_particles_draw(frame->canvas, &painter.camera, platformer_particles(painter.view), painter.level->art->sprites,
                        frame->fraction);
    draw_hero(&painter);
    platformer_draw_motes(&painter);
    keel_profiler_end(scene->profiler);

    draw_iris(&painter);
    if (!frame->behind_menu) {
        platformer_draw_hud(&painter);
    }
}
