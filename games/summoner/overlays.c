/* Each overlay hands the camera to a module's own debug drawing. */
#include "view.h"

static keel_debug_draw debug_draw(const keel_scene *scene, const keel_frame *frame, keel_debug_view *view)
{
    keel_camera camera = summoner_painter_for(scene, frame).camera;
    return keel_debug_draw_on(frame->canvas, &camera, view);
}

static void draw_hitboxes(const keel_scene *scene, const keel_frame *frame)
{
    const summoner_siege siege = summoner_siege_in(scene);
    keel_chase chase = summoner_chase(&siege);
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_grid_debug_draw(siege.floor->grid, STOPS_SHOTS, KEEL_DEBUG_RED, &draw);
    keel_grid_debug_draw(siege.floor->grid, TILE_TRENCH, KEEL_DEBUG_YELLOW, &draw);
    keel_chase_debug_draw(&chase, siege.monsters, siege.state->monster_count, &draw);
}

static void draw_path(const keel_scene *scene, const keel_frame *frame)
{
    const summoner_siege siege = summoner_siege_in(scene);
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_path_field_debug_draw(siege.fields->paths, siege.floor->grid, &draw);
}

static void draw_vision(const keel_scene *scene, const keel_frame *frame)
{
    const summoner_siege siege = summoner_siege_in(scene);
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_vision_field_debug_draw(siege.fields->vision, siege.floor->grid, &draw);
}

static void draw_targeting(const keel_scene *scene, const keel_frame *frame)
{
    const summoner_siege siege = summoner_siege_in(scene);
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_vision_field_debug_draw(siege.fields->targeting, siege.floor->grid, &draw);
}

static void draw_traffic(const keel_scene *scene, const keel_frame *frame)
{
    const summoner_siege siege = summoner_siege_in(scene);
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_traffic_field_debug_draw(siege.traffic, siege.floor->grid, &draw);
}

const keel_overlay summoner_overlays[] = {
    {"hitboxes", "Walls red, trenches yellow; monsters square if idle, rings on a path, solid if hunting",
     draw_hitboxes},
    {"path", "Steps to the nearest hero, traffic included, in that hero's colour", draw_path},
    {"vision", "Where monsters walk straight at a hero, and with what priority", draw_vision},
    {"targeting", "What the heroes see, over trenches too", draw_targeting},
    {"traffic", "What crowding adds to the cost of each tile", draw_traffic},
    {0}};
