/* A frame from back to front, and the things that move in it. The sectors say which of them are in view. */
#include "view.h"

#include "keel/profiler.h"

#include <math.h>

porpoise_painter porpoise_painter_for(const keel_scene *scene, const keel_frame *frame)
{
    const porpoise_view *view = frame->view;
    const porpoise_assets *assets = scene->assets;
    keel_camera camera = view->camera;
    camera.position = keel_vec2_lerp(view->previous_camera.position, camera.position, frame->fraction);
    camera.zoom = keel_lerp(view->previous_camera.zoom, camera.zoom, frame->fraction);
    return (porpoise_painter){
        .scene = scene,
        .assets = assets,
        .look = assets->look,
        .hunt = scene->state,
        .view = view,
        .canvas = frame->canvas,
        .controls = frame->controls,
        .camera = camera,
        .to_screen = keel_transform_from_camera(&camera),
        .visible = keel_camera_visible(&camera, (keel_region){0, 0, PORPOISE_WIDTH, PORPOISE_HEIGHT}),
        .fraction = frame->fraction,
        .seconds = ((float)(scene->tick % (3600 * PORPOISE_TICK_RATE)) + frame->fraction) * scene->dt,
        .mono = frame->canvas->format == KEEL_CANVAS_MONO};
}

static keel_transform placed(keel_transform view, keel_vec2 pivot, keel_pose pose, keel_vec2 scale)
{
    return keel_transform_then(keel_transform_place(pivot, pose.position, pose.angle, scale), view);
}

static keel_vec2 middle_of(const keel_drawing *drawing)
{
    int32_t body = keel_drawing_find(drawing, "body");
    return body >= 0 ? keel_drawing_part_at(drawing, body).pivot : (keel_vec2){drawing->width / 2, drawing->height / 2};
}

void porpoise_stamp(const porpoise_painter *painter, int32_t art, const char *part, keel_pose pose, keel_vec2 scale,
                    keel_color tint)
{
    const keel_drawing *drawing = painter->look->art[art];
    keel_drawing_style style = {.tint = tint};
    if (part) {
        keel_transform place = placed(painter->to_screen, porpoise_part(drawing, part).pivot, pose, scale);
        keel_drawing_draw_part(painter->vectors, drawing, keel_drawing_find(drawing, part), place, &style);
        return;
    }
    keel_drawing_draw(painter->vectors, drawing, placed(painter->to_screen, middle_of(drawing), pose, scale), &style);
}

/* Something that turns about is never drawn quite edge on. */
static float turning_width(float facing)
{
    return copysignf(keel_clamp(fabsf(facing), 0.35f, 1), facing);
}

/* What cannot be hit takes on the colour of the water. A crowd is many colours, which pale with distance. */
static keel_color boat_tint(const porpoise_painter *painter, int32_t index, float depth)
{
    static const keel_color sails[] = {KEEL_WHITE,         KEEL_RGB(0xFFF0D2), KEEL_RGB(0xFFB9A3), KEEL_WHITE,
                                       KEEL_RGB(0xFFE08A), KEEL_RGB(0xCDE9FF), KEEL_RGB(0xFFF0D2)};
    const porpoise_boat *boat = &painter->hunt->boats[index];
    const porpoise_look *look = painter->look;
    if (boat->health == 0) {
        return keel_color_lerp(KEEL_WHITE, look->shallow, 1.5f * depth / painter->assets->depth);
    }
    if (painter->assets->models[painter->assets->berths[index].kind].distant < 0) {
        return keel_color_lerp(KEEL_WHITE, keel_color_lerp(look->shallow, look->far, 0.3f),
                               0.5f * keel_min(boat->rank, 1));
    }
    return keel_color_lerp(sails[index * index / 97 % KEEL_COUNT_OF(sails)], look->far,
                           boat->rank / PORPOISE_MAX_RANKS);
}

void porpoise_draw_boat(const porpoise_painter *painter, int32_t index)
{
    const porpoise_boat *boat = &painter->hunt->boats[index];
    int32_t kind = painter->assets->berths[index].kind;
    const porpoise_model *model = &painter->assets->models[kind];
    keel_pose pose = keel_body_blend(&boat->floater.body, painter->fraction);
    keel_transform view = porpoise_perspective(painter, boat->rank);
    keel_drawing_style style = {0};
    keel_drawing_pose gun;
    if (model->gun >= 0) {
        float aim = boat->facing > 0 ? boat->aim - pose.angle : KEEL_PI - boat->aim + pose.angle;
        gun = (keel_drawing_pose){model->gun, keel_transform_turn(keel_vec2_add(model->hinge, model->hull.center), aim),
                                  0};
        style = (keel_drawing_style){.poses = &gun, .pose_count = 1};
    }
    style.tint = painter->mono ? 0 : boat_tint(painter, index, pose.position.y);
    keel_transform place = placed(view, model->hull.center, pose, (keel_vec2){turning_width(boat->facing), 1});
    if (model->distant >= 0 && boat->rank > 0.5f && !painter->mono) {
        keel_drawing_draw_part(painter->vectors, model->drawing, model->distant, place, &style);
    } else {
        keel_drawing_draw(painter->vectors, model->drawing, place, &style);
    }
    for (int32_t hole = 0; hole < porpoise_kinds[kind].health - boat->health; hole++) {
        keel_vec2 offset = {(hole == 0 ? 0.1f : (hole == 1 ? -0.45f : 0.5f)) * model->hull.radius * boat->facing, 2};
        keel_vec2 at = keel_vec2_add(pose.position, keel_vec2_rotate(offset, keel_vec2_from_angle(pose.angle)));
        float size = model->hull.radius / 110;
        porpoise_stamp(painter, ART_CRACK, NULL, (keel_pose){at, pose.angle + (float)hole}, (keel_vec2){size, size}, 0);
    }
}

static void draw_mooring(const porpoise_painter *painter, int32_t index)
{
    keel_pose pose = keel_body_blend(&painter->hunt->moorings[index].floater.body, painter->fraction);
    keel_vec2 anchor = {painter->assets->anchors[index].rest.x, painter->assets->depth + 10};
    keel_vec2 sag = keel_vec2_lerp(anchor, pose.position, 0.5f);
    sag.x += 10 * keel_sin(painter->seconds + anchor.x);
    keel_outline_node nodes[4];
    keel_outline chain = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_move(&chain, anchor);
    keel_outline_quadratic(&chain, sag, pose.position);
    keel_painter_stroke(painter->vectors, &chain, painter->to_screen,
                        keel_paint_solid(keel_color_fade(PORPOISE_INK, painter->mono ? 1 : 0.6f)),
                        (keel_stroke){.width = 2.5f});
    porpoise_stamp(painter, painter->assets->anchors[index].mine ? ART_MINE : ART_BUOY, NULL, pose, (keel_vec2){1, 1},
                   0);
}

static void draw_ring(const porpoise_painter *painter, int32_t index)
{
    float pulse = 1.1f + 0.07f * keel_sin(5 * painter->seconds + (float)index);
    keel_pose pose = {painter->assets->rings[index], 0.25f * keel_sin(2 * painter->seconds + (float)index)};
    porpoise_stamp(painter, ART_RING, NULL, pose, (keel_vec2){pulse, pulse}, 0);
}

static void draw_in_view(const porpoise_painter *painter, uint32_t layer,
                         void (*draw)(const porpoise_painter *, int32_t))
{
    keel_arena *scratch = painter->scene->scratch;
    size_t mark = scratch->used;
    int32_t capacity = porpoise_sectors_desc(painter->assets).capacity;
    uint32_t *ids = keel_arena_reserve(scratch, (size_t)capacity * sizeof *ids);
    int32_t count = keel_sectors_in_box(painter->scene->cache, painter->visible, layer, ids, capacity);
    for (int32_t i = 0; i < count; i++) {
        draw(painter, (int32_t)ids[i]);
    }
    keel_arena_release(scratch, mark);
}

/* A ribbon that tapers away behind it, and is wider the faster it goes. */
static void draw_trail(const porpoise_painter *painter, keel_vec2 head)
{
    const keel_vec2 *trail = painter->view->trail;
    keel_outline_node nodes[2 * PORPOISE_TRAIL];
    keel_outline ribbon = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_move(&ribbon, head);
    for (int32_t step = 1; step < 2 * PORPOISE_TRAIL - 2; step++) {
        int32_t i = step < PORPOISE_TRAIL ? step : 2 * PORPOISE_TRAIL - 2 - step;
        keel_vec2 side = keel_vec2_right(keel_vec2_sub(trail[i - 1], trail[i]));
        float width = 0.9f * (float)(PORPOISE_TRAIL - 1 - i) / PORPOISE_TRAIL;
        keel_outline_line(&ribbon, keel_vec2_add_scaled(trail[i], side, step == i ? width : -width));
    }
    keel_color color = painter->hunt->combo >= PORPOISE_MAX_MULTIPLIER ? PORPOISE_GOLD : KEEL_WHITE;
    keel_painter_fill(painter->vectors, &ribbon, painter->to_screen,
                      keel_paint_solid(painter->mono ? KEEL_WHITE : keel_color_fade(color, 0.38f)), KEEL_FILL_NONZERO);
}

static keel_drawing_pose swung(const keel_drawing *drawing, const char *part, const char *hinge, float angle)
{
    return (keel_drawing_pose){keel_drawing_find(drawing, part),
                               keel_transform_turn(porpoise_part(drawing, hinge).pivot, angle), 0};
}

static void draw_porpoise(const porpoise_painter *painter)
{
    const porpoise_view *view = painter->view;
    const porpoise_hunt *hunt = painter->hunt;
    const keel_drawing *drawing = painter->look->art[ART_PORPOISE];
    keel_pose pose = keel_body_blend(&hunt->swimmer.body, painter->fraction);
    draw_trail(painter, pose.position);

    float roll = turning_width(view->roll.value), bend = view->bend.value * roll;
    float effort = hunt->swimmer.airborne ? 0.08f : 0.2f;
    keel_drawing_pose poses[] = {
        swung(drawing, "tail", "tail-hinge", 0.7f * bend + effort * keel_sin(view->stroke)),
        swung(drawing, "fluke", "fluke-hinge", bend + 2 * effort * keel_sin(view->stroke - 1.1f)),
        swung(drawing, "flipper", "flipper-hinge",
              hunt->swimmer.airborne ? -0.6f * hunt->controls.pull : effort * keel_cos(view->stroke))};
    pose.angle -= keel_lerp_angle(view->previous_lag, view->lag, painter->fraction) +
                  0.2f * effort * roll * keel_sin(view->stroke);
    float stretch = 1 + keel_min(keel_vec2_length(hunt->swimmer.body.motion.velocity) / 9000, 0.15f);
    bool blinking = hunt->dazed > 0 && painter->scene->tick / 4 % 2;
    keel_transform place = placed(painter->to_screen, middle_of(drawing), pose, (keel_vec2){stretch, roll / stretch});
    for (int32_t side = 0; painter->mono && side < 4; side++) { /* a heavy edge lifts it off the dither */
        keel_vec2 shift = keel_vec2_scale(keel_vec2_from_angle(KEEL_PI / 2 * (float)side), 2);
        keel_drawing_draw(painter->vectors, drawing, keel_transform_then(place, keel_transform_move(shift)),
                          &(keel_drawing_style){KEEL_BLACK, poses, KEEL_COUNT_OF(poses)});
    }
    keel_drawing_draw(painter->vectors, drawing, place,
                      &(keel_drawing_style){blinking ? PORPOISE_CORAL : 0, poses, KEEL_COUNT_OF(poses)});
}

static void draw_shells(const porpoise_painter *painter)
{
    for (int32_t i = 0; i < PORPOISE_MAX_SHELLS; i++) {
        const porpoise_shell *shell = &painter->hunt->shells[i];
        if (shell->live) {
            float size = 1.25f + 0.15f * keel_sin(25 * keel_wrap_angle(painter->seconds));
            porpoise_stamp(painter, ART_SHELL, NULL, keel_body_blend(&shell->body, painter->fraction),
                           (keel_vec2){size, size}, 0);
        }
    }
}

void porpoise_draw(const keel_scene *scene, const keel_frame *frame)
{
    porpoise_painter painter = porpoise_painter_for(scene, frame);
    painter.vectors =
        keel_painter_init(keel_arena_reserve(scene->scratch, KEEL_PAINTER_SIZE), KEEL_PAINTER_SIZE, frame->canvas);
    keel_painter_set_antialias(painter.vectors, !painter.mono);
    bool water_in_view = keel_sectors_in_box(scene->cache, painter.visible, LAYER_WATER, NULL, 0) > 0;

    keel_profiler_begin(scene->profiler, "sky");
    porpoise_draw_sky(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "far sea");
    porpoise_draw_far_sea(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "near sea");
    if (water_in_view) {
        porpoise_draw_water(&painter);
        porpoise_draw_deep(&painter);
    }
    draw_in_view(&painter, LAYER_WRECK, porpoise_draw_boat);
    draw_in_view(&painter, LAYER_MOORING, draw_mooring);
    draw_in_view(&painter, LAYER_FRONT, porpoise_draw_boat);
    porpoise_draw_debris(&painter);
    if (water_in_view) {
        porpoise_draw_surface(&painter);
        porpoise_draw_bed(&painter);
    }
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "effects");
    draw_in_view(&painter, LAYER_RING, draw_ring);
    draw_shells(&painter);
    porpoise_draw_effects(&painter);
    draw_porpoise(&painter);
    porpoise_draw_rain(&painter);
    if (!frame->behind_menu) {
        porpoise_draw_hud(&painter, frame->save);
    }
    keel_profiler_end(scene->profiler);
}
