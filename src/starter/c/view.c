/* How the game looks and sounds. Nothing here changes the state: what the view keeps, it keeps in a block of its own.
 */
#include "game.h"

#include <math.h>

#define INK KEEL_RGB(0x1F1B33)
#define GOLD KEEL_RGB(0xFFD23F)

typedef struct game_view {
    keel_follow follow;
    keel_particles *particles; /* in the same block, after this struct */
    int32_t best;              /* the most coins that this player has won with */
} game_view;

static const keel_particles_desc pool = {.capacity = 200};

static const keel_burst dust = {.count = 6,
                                .shape = KEEL_PARTICLE_DISC,
                                .direction = -KEEL_PI / 2,
                                .spread = 3,
                                .speed = {20, 60},
                                .life = {0.25f, 0.5f},
                                .size = {4, 1},
                                .color = {KEEL_WHITE, KEEL_WHITE}};
static const keel_burst sparks = {.count = 12,
                                  .spread = KEEL_TAU,
                                  .speed = {20, 90},
                                  .life = {0.25f, 0.5f},
                                  .size = {3, 1},
                                  .color = {KEEL_WHITE, GOLD}};
static const keel_burst confetti = {.count = 90,
                                    .spread = KEEL_TAU,
                                    .speed = {20, 150},
                                    .life = {0.25f, 2},
                                    .size = {4, 1},
                                    .color = {GOLD, KEEL_RGB(0xE8473F)},
                                    .gravity = {0, 90}};
static const keel_burst *const bursts[EVENT_COUNT] = {
    [EVENT_JUMP] = &dust,    [EVENT_LAND] = &dust,   [EVENT_COIN] = &sparks,
    [EVENT_STOMP] = &sparks, [EVENT_HURT] = &sparks, [EVENT_GOAL] = &confetti};

keel_status view_load(keel_loader *loader, game_assets *assets, keel_error *error)
{
    const keel_pack *pack = loader->level->pack;
    loader->view_size = keel_arena_footprint(sizeof(game_view)) + keel_particles_size(&pool);
    assets->hero = keel_pack_sheet(pack, "art/hero", error);
    assets->crab = keel_pack_sheet(pack, "art/crab", error);
    assets->coin = keel_pack_sheet(pack, "art/coin", error);
    assets->lighthouse = keel_pack_image(pack, "art/lighthouse", error);
    return assets->hero && assets->crab && assets->coin && assets->lighthouse ? KEEL_OK : KEEL_NOT_FOUND;
}

/* Runs when the level begins, and again after a rewind or a reload. */
static void start(const keel_scene *scene, keel_stage *stage)
{
    const game_state *state = scene->state;
    const keel_map *map = scene->level->map;
    game_view *view = stage->view;
    keel_vec2 size = {(float)(map->bounds.width * map->tile_width), (float)(map->bounds.height * map->tile_height)};
    keel_follow_desc desc = {
        .width = WIDTH, .height = HEIGHT, .bounds = {.max = size}, .target = keel_mover_feet(&state->hero.mover)};
    keel_follow_init(&view->follow, &desc);
    view->particles =
        keel_particles_init((char *)view + keel_arena_footprint(sizeof *view), keel_particles_size(&pool), &pool);
    view->best = keel_save_get_int(stage->save, scene->level->save_name, 0);
    keel_mixer_play_tune(stage->mixer, &sound_music, (keel_playback){.volume = 1, .loop = true, .bus = KEEL_BUS_MUSIC});
}

static void on_event(const keel_scene *scene, keel_stage *stage, keel_event event)
{
    const game_state *state = scene->state;
    game_view *view = stage->view;
    keel_mixer_play_synth(stage->mixer, &sound_effects[event.kind], (keel_playback){.volume = 1});
    keel_particles_emit(view->particles, bursts[event.kind], event.position, (keel_vec2){0, 0});
    if (event.kind == EVENT_HURT) {
        keel_follow_shake(&view->follow, 0.6f);
        stage->rumble[0] = 0.6f;
    } else if (event.kind == EVENT_GOAL && stage->fair && state->found > view->best) {
        view->best = state->found;
        keel_save_set_int(stage->save, scene->level->save_name, view->best);
    }
}

void view_animate(const keel_scene *scene, keel_stage *stage)
{
    const game_state *state = scene->state;
    game_view *view = stage->view;
    if (stage->fresh) {
        start(scene, stage);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        on_event(scene, stage, stage->events[i]);
    }
    keel_follow_tuning camera = keel_follow_defaults();
    keel_follow_step(&view->follow, &camera, keel_mover_feet(&state->hero.mover), scene->dt);
    keel_particles_step(view->particles, scene->dt);
}

/* Frame 0 of art/hero.png stands, 1 to 4 run, and 5 flies. */
static int32_t hero_frame(const keel_jumper *hero, uint32_t tick)
{
    if (!(hero->mover.contacts & KEEL_CONTACT_FLOOR)) {
        return 5;
    }
    return fabsf(hero->velocity.x) < 10 ? 0 : 1 + (int32_t)(tick / 5 % 4);
}

static void place(keel_canvas *canvas, const keel_camera *camera, keel_sprite sprite, float x, float y)
{
    sprite.position = (keel_vec2){x, y};
    keel_sprite_draw(canvas, camera, &sprite);
}

static void draw_hud(const keel_scene *scene, const keel_frame *frame)
{
    const game_state *state = scene->state;
    const game_assets *assets = scene->assets;
    const game_view *view = frame->view;
    keel_canvas *canvas = frame->canvas;
    keel_text_style figures = {keel_font_bold(), .color = KEEL_WHITE, .outline = INK};
    keel_text_style headline = {keel_font_bold(), .color = GOLD, .outline = INK, .scale = 2,
                                .align = KEEL_ALIGN_CENTER};
    keel_text_style caption = {.color = KEEL_WHITE, .outline = INK, .align = KEEL_ALIGN_CENTER};

    place(canvas, NULL, keel_sprite_of_frame(assets->coin, 0), 14, 14);
    keel_text_print(canvas, &figures, 24, 9, "%d", (int)state->found);
    for (int32_t life = 1; life <= state->lives; life++) {
        place(canvas, NULL, keel_sprite_of_frame(assets->hero, 0), (float)(WIDTH + 2 - 17 * life), 14);
    }
    if (state->outcome != PLAYING) {
        keel_text_draw(canvas, &headline, WIDTH / 2, 56, state->outcome == WON ? "Home and dry!" : "Washed up!");
        keel_label best = keel_label_of("    Best: %d", (int)view->best);
        keel_text_print(canvas, &caption, WIDTH / 2, 86, "%d coins in %.1f seconds%s", (int)state->found,
                        (double)state->seconds, view->best > 0 ? best.text : "");
    } else if (state->seconds < 3) {
        keel_text_draw(canvas, &caption, WIDTH / 2, 86,
                       keel_controls_hint(frame->controls, "{move}: run    {jump}: jump").text);
    }
}

/* Frames need not fall on ticks, so what moves is drawn `fraction` of the way through its last move. */
void view_draw(const keel_scene *scene, const keel_frame *frame)
{
    const game_state *state = scene->state;
    const game_assets *assets = scene->assets;
    const game_view *view = frame->view;
    const keel_map *map = scene->level->map;
    keel_canvas *canvas = frame->canvas;
    keel_camera camera = keel_follow_camera(&view->follow, frame->fraction);
    double seconds = scene->tick / 60.0;
    keel_canvas_clear(canvas, map->background);
    keel_tile_draw_map(canvas, map, &(keel_tile_view){.camera = &camera, .seconds = seconds});

    /* A picture is placed by its middle, and a body by its feet. */
    keel_sprite lighthouse = keel_sprite_of_image(assets->lighthouse);
    keel_sprite coin = keel_sprite_of_frame(assets->coin, keel_sheet_frame_at(assets->coin, -1, (float)seconds));
    keel_sprite crab = keel_sprite_of_frame(assets->crab, keel_sheet_frame_at(assets->crab, -1, (float)seconds / 2));
    keel_sprite hero = keel_sprite_of_frame(assets->hero, hero_frame(&state->hero, scene->tick));
    hero.flips = state->facing < 0 ? KEEL_FLIP_X : 0;
    place(canvas, &camera, lighthouse, assets->goal.x, assets->goal.y - lighthouse.pivot.y);
    for (int32_t i = 0; i < state->coin_count; i++) {
        place(canvas, &camera, coin, state->coins[i].x, state->coins[i].y);
    }
    for (int32_t i = 0; i < state->crab_count; i++) {
        keel_vec2 feet = keel_mover_blend(&state->crabs[i].body, frame->fraction);
        place(canvas, &camera, crab, feet.x, feet.y - 7);
    }
    keel_vec2 feet = keel_mover_blend(&state->hero.mover, frame->fraction);
    place(canvas, &camera, hero, feet.x, feet.y - 7);
    keel_particles_draw(canvas, &camera, view->particles, NULL, frame->fraction);

    if (!frame->behind_menu) {
        draw_hud(scene, frame);
    }
}

void view_draw_collision(const keel_scene *scene, const keel_frame *frame)
{
    const game_state *state = scene->state;
    const game_assets *assets = scene->assets;
    const game_view *view = frame->view;
    keel_camera camera = keel_follow_camera(&view->follow, frame->fraction);
    keel_debug_view target;
    keel_debug_draw draw = keel_debug_draw_on(frame->canvas, &camera, &target);
    keel_nav_debug_draw(assets->terrain.nav, &draw);
    keel_mover_debug_draw(&state->hero.mover, &draw);
    for (int32_t i = 0; i < state->crab_count; i++) {
        keel_mover_debug_draw(&state->crabs[i].body, &draw);
    }
}
