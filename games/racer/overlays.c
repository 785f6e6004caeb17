/* Each overlay hands a camera to a module's own debug drawing. */
#include "view.h"

static keel_debug_draw debug_draw(const keel_scene *scene, const keel_frame *frame, keel_debug_view *view)
{
    racer_painter painter = racer_painter_for(scene, frame);
    return keel_debug_draw_on(frame->canvas, &painter.camera, view);
}

/* The craft where it is drawn, part of the way through a tick. */
static keel_craft shown_craft(const racer_rider *rider, const keel_frame *frame)
{
    keel_craft craft = rider->craft;
    craft.pose = keel_craft_blend(&craft, frame->fraction);
    return craft;
}

/* A dark strip for the offsets to stand on, or the arrows beside a buoy would hide them. */
static void draw_ground_for_offsets(const racer_painter *painter, const keel_rival_tuning *tuning)
{
    for (int32_t i = 0; i < painter->assets->gate_count; i++) {
        const keel_gate *gate = &painter->assets->gates[i];
        keel_vec2 first = keel_vec2_add_scaled(keel_rival_offset_point(tuning, gate, 0), gate->outward, -9);
        keel_vec2 last =
            keel_vec2_add_scaled(keel_rival_offset_point(tuning, gate, KEEL_RIVAL_OFFSETS - 1), gate->outward, 6);
        keel_canvas_thick_line(painter->canvas, racer_to_screen(painter, first, 0), racer_to_screen(painter, last, 0),
                               13, racer_tone(painter, RACER_INK, KEEL_BLACK));
    }
}

static void draw_gates(const keel_scene *scene, const keel_frame *frame)
{
    const racer_assets *assets = scene->assets;
    const racer_tuning *tuning = scene->tuning;
    const racer_race *race = scene->state;
    keel_debug_view view;
    keel_debug_draw draw = debug_draw(scene, frame, &view);
    const keel_rival_tuning *style = &tuning->rival[race->riders[race->rider_count - 1].profile];
    racer_painter painter = racer_painter_for(scene, frame);
    draw_ground_for_offsets(&painter, style);
    keel_course_debug_gates(assets->course, &draw);
    keel_rival_debug_offsets(style, assets->course, &draw);
    for (int32_t i = RACER_PLAYER + 1; i < race->rider_count && scene->tick > RACER_COUNTDOWN_TICKS; i++) {
        keel_craft craft = shown_craft(&race->riders[i], frame);
        keel_rival_debug_target(&race->riders[i].driver, &craft, &draw);
    }
}

/* Thin needles are lost on the water, so these stand on a plate, seen by a camera of their own that looks along the
 * craft. */
static void draw_handling(const keel_scene *scene, const keel_frame *frame)
{
    const keel_region plate = {4, 38, 110, 144};
    const racer_tuning *tuning = scene->tuning;
    const racer_rider *player = &((const racer_race *)scene->state)->riders[RACER_PLAYER];
    racer_painter painter = racer_painter_for(scene, frame);
    racer_draw_plate(&painter, plate);

    keel_camera camera = painter.camera;
    camera.position = player->craft.pose.position;
    camera.angle = player->craft.pose.heading + KEEL_PI / 2;
    camera.anchor = (keel_vec2){(float)plate.x + 82, (float)(plate.y + plate.height) + 18};
    camera.zoom = 1.1f;
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(frame->canvas, &camera, &view);
    keel_craft_debug_handling(&player->craft, &tuning->craft[player->profile], &draw);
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
