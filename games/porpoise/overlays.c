/* Each overlay hands the hunt's camera to a module's own debug drawing. */
#include "view.h"

static keel_debug_draw through_camera(const keel_scene *scene, const keel_frame *frame, keel_debug_view *view)
{
    keel_camera camera = porpoise_painter_for(scene, frame).camera;
    return keel_debug_draw_on(frame->canvas, &camera, view);
}

static void draw_floaters(const keel_scene *scene, const keel_frame *frame)
{
    const porpoise_assets *assets = scene->assets;
    const porpoise_hunt *hunt = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = through_camera(scene, frame, &view);
    for (int32_t i = 0; i < assets->boat_count; i++) {
        const porpoise_boat *boat = &hunt->boats[i];
        const keel_shape *hull = &assets->models[assets->berths[i].kind].hull;
        if (boat->rank == 0 && !boat->gone) {
            keel_waterline line = porpoise_line_under(porpoise_water(scene), boat, hull);
            keel_floater_debug_draw(&boat->floater, &((const porpoise_tuning *)scene->tuning)->boat, hull, &line,
                                    &draw);
        }
    }
}

static void draw_swimmer(const keel_scene *scene, const keel_frame *frame)
{
    const porpoise_hunt *hunt = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = through_camera(scene, frame, &view);
    keel_pose pose = keel_body_pose(&hunt->swimmer.body);
    keel_shape body = keel_shape_circle(PORPOISE_RADIUS);
    keel_waterline line = keel_side_water_line(porpoise_water(scene), pose.position.x, 2 * PORPOISE_RADIUS);
    keel_shape_debug_draw(&body, pose, KEEL_DEBUG_GREEN, &draw);
    keel_swimmer_debug_draw(&hunt->swimmer, &((const porpoise_tuning *)scene->tuning)->swimmer, hunt->controls, &line,
                            &draw);
}

static void draw_springs(const keel_scene *scene, const keel_frame *frame)
{
    const porpoise_assets *assets = scene->assets;
    const porpoise_mooring *moorings = ((const porpoise_hunt *)scene->state)->moorings;
    keel_debug_view view;
    keel_debug_draw draw = through_camera(scene, frame, &view);
    keel_side_water_debug_draw(porpoise_water(scene), &draw);
    for (int32_t i = 0; i < assets->mooring_count; i++) {
        if (!moorings[i].gone) {
            keel_spring_tuning chain = porpoise_chain(scene->tuning, assets, i);
            keel_vec2 anchor = {assets->anchors[i].rest.x, assets->depth};
            keel_spring_debug_draw(&chain, anchor, moorings[i].floater.body.motion.position, &draw);
        }
    }
}

static void draw_sectors(const keel_scene *scene, const keel_frame *frame)
{
    keel_debug_view view;
    keel_debug_draw draw = through_camera(scene, frame, &view);
    keel_sectors_debug_draw(scene->cache, &draw);
}

const keel_overlay porpoise_overlays[] = {
    {"floaters", "Hulls, with their waterlines, weight and buoyancy", draw_floaters},
    {"swimmer", "The porpoise's hitbox, and where the next second leads", draw_swimmer},
    {"springs", "The ripples' springs, and the chains of buoys and mines", draw_springs},
    {"sectors", "The boxes by which things are culled, the sea's own among them", draw_sectors},
    {0}};
