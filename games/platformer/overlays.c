/* The level as collision sees it. */
#include "view.h"

static keel_debug_draw debug_draw_for(const keel_frame *frame, keel_debug_view *view)
{
    keel_camera camera = keel_follow_camera(&((const platformer_view *)frame->view)->follow, frame->fraction);
    return keel_debug_draw_on(frame->canvas, &camera, view);
}

static void show_nav(const keel_scene *scene, const keel_frame *frame)
{
    keel_debug_view view;
    keel_debug_draw draw = debug_draw_for(frame, &view);
    keel_nav_debug_draw(((const platformer_level *)scene->assets)->nav, &draw);
}

static void show_hitboxes(const keel_scene *scene, const keel_frame *frame)
{
    const platformer_level *level = scene->assets;
    const platformer_state *state = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = debug_draw_for(frame, &view);
    for (int32_t i = 0; i < level->track_count; i++) {
        keel_debug_box(&draw, keel_platform_blend(&state->platforms[FENCES + i], frame->fraction), KEEL_DEBUG_BLUE);
    }
    for (int32_t i = 0; i < level->prop_count; i++) {
        if (!state->used[i]) {
            keel_debug_box(&draw, platformer_prop_box(&level->props[i]), KEEL_DEBUG_PURPLE);
        }
    }
    for (keel_actor_cursor at = {0}; keel_actors_next(platformer_actors(level, state), &at);) {
        keel_debug_box(&draw, platformer_foe_box(at.item), KEEL_DEBUG_ORANGE);
    }
    keel_mover_debug_draw(&state->hero.jumper.mover, &draw);
}

static void show_sectors(const keel_scene *scene, const keel_frame *frame)
{
    keel_debug_view view;
    keel_debug_draw draw = debug_draw_for(frame, &view);
    keel_sectors_debug_draw(scene->cache, &draw);
}

const keel_overlay platformer_overlays[] = {
    {"nav", "Blocking sides, slopes, one-way floors and ladders", show_nav},
    {"hitboxes", "The hero's contacts and ground normal, and the boxes of foes, props and platforms", show_hitboxes},
    {"sectors", "The spatial index, with the things in each sector counted", show_sectors},
    {0}};
