/* Each overlay hands the race's camera to a module's own debug drawing. */
#include "view.h"

static keel_debug_draw debug_draw(const keel_scene *scene, const keel_frame *frame, keel_debug_view *view)
{
    racer_painter painter = racer_painter_for(scene, frame);
    return keel_camera_debug_draw(&painter.camera, frame->canvas, view);
}

/* The craft where it is drawn, part of the way through a tick. */
static keel_craft shown_craft(const racer_rider *rider, const keel_frame *frame)
{
    keel_craft craft = rider->craft;
    craft.pose = keel_craft_blend(&craft, frame->fraction);
    return craft;
}

static void draw_gates(const keel_scene *scene, const keel_frame *frame)
{
    const racer_assets *assets = scene->assets;
    const racer_tuning *tuning = scene->tuning;
    const racer_race *race = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_course_debug_gates(assets->course, &draw);
    keel_rival_debug_offsets(&tuning->rival[race->riders[race->rider_count - 1].profile], assets->course, &draw);
    for (int32_t i = RACER_PLAYER + 1; i < race->rider_count && scene->tick > RACER_COUNTDOWN_TICKS; i++) {
        keel_craft craft = shown_craft(&race->riders[i], frame);
        keel_rival_debug_target(&race->riders[i].driver, &craft, &draw);
    }
}

static void draw_handling(const keel_scene *scene, const keel_frame *frame)
{
    const racer_tuning *tuning = scene->tuning;
    const racer_rider *player = &((const racer_race *)scene->state)->riders[RACER_PLAYER];
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_craft craft = shown_craft(player, frame);
    keel_craft_debug_handling(&craft, &tuning->craft[player->profile], &draw);
}

static void draw_waves(const keel_scene *scene, const keel_frame *frame)
{
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_water_debug_draw(&((const racer_race *)scene->state)->water, draw.visible, &draw);
}

static void draw_hitboxes(const keel_scene *scene, const keel_frame *frame)
{
    const racer_tuning *tuning = scene->tuning;
    const racer_race *race = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_course_debug_hitboxes(((const racer_assets *)scene->assets)->course, &draw);
    for (int32_t i = 0; i < race->rider_count; i++) {
        keel_craft craft = shown_craft(&race->riders[i], frame);
        keel_craft_debug_hitbox(&craft, &tuning->craft[race->riders[i].profile], &draw);
    }
}

static void draw_cover(const keel_scene *scene, const keel_frame *frame)
{
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    keel_view_cover_debug_draw(((const racer_view *)frame->view)->cover, &draw);
}

const keel_overlay racer_overlays[] = {
    {"gates", "Solid success lines, dotted fail lines, the seven offsets and each rival's target", draw_gates},
    {"handling", "Crank, slip, desired turn and actual turn", draw_handling},
    {"waves", "Which way the water pushes", draw_waves},
    {"hitboxes", "Craft, buoys, land and ramps as the physics sees them", draw_hitboxes},
    {"cover", "The tiles that hold the scenery, and their slots", draw_cover},
    {0}};
