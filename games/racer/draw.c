/* Draws a frame from the water up. */
#include "view.h"

#include "keel/profiler.h"

enum { MOST_FIGURES = 1024 };

/* Something that stands up from the water, and so hides what is behind it. */
typedef struct figure {
    int16_t x, y, lift; /* pixels: its foot at rest level, and how far above that it is now */
    int8_t prop, rider; /* a rider only if `prop` is PROP_NONE */
} figure;

typedef struct crowd {
    figure figures[MOST_FIGURES]; /* from the top of the screen down */
    int32_t count;
} crowd;

keel_color racer_profile_color(int32_t profile)
{
    static const keel_color colors[KEEL_CRAFT_PROFILE_COUNT] = {KEEL_RGB(0xFF7A2E), KEEL_RGB(0x9BF03A),
                                                                KEEL_RGB(0xF04BC8)};
    return colors[profile];
}

static void add_figure(const racer_painter *painter, crowd *all, keel_vec2 position, racer_prop prop, int32_t rider,
                       bool afloat)
{
    keel_vec2 screen = keel_project(&painter->projection, position);
    if (all->count == MOST_FIGURES || !racer_on_screen((keel_vec2){screen.x, screen.y - 20},
                                                       24 * keel_max(painter->camera.zoom / RACER_ART_ZOOM, 1))) {
        return;
    }
    float lift = afloat ? keel_water_height(&painter->water, position) * painter->camera.zoom : 0;
    figure added = {(int16_t)keel_round_to_int(screen.x), (int16_t)keel_round_to_int(screen.y),
                    (int16_t)keel_round_to_int(lift), (int8_t)prop, (int8_t)rider};
    int32_t place = all->count++;
    for (; place > 0 && all->figures[place - 1].y > added.y; place--) {
        all->figures[place] = all->figures[place - 1];
    }
    all->figures[place] = added;
}

static void draw_prop(const racer_painter *painter, figure standing)
{
    const keel_image *image = painter->look->props[painter->canvas->format][standing.prop];
    bool buoy = standing.prop <= PROP_POST;
    if (!painter->mono && standing.prop != PROP_REEDS && standing.prop != PROP_TUFTS) {
        float radius = keel_min((float)image->width * 0.45f, 13);
        keel_vec2 foot = {(float)standing.x + (buoy ? 0 : 2), (float)(standing.y - standing.lift) + (buoy ? 2 : 1)};
        keel_canvas_fill_ellipse(painter->canvas, foot, (keel_vec2){radius + (buoy ? 2 : 0), radius * 0.55f},
                                 buoy ? keel_color_fade(KEEL_WHITE, 0.55f) : keel_color_fade(RACER_INK, 0.22f));
    }
    keel_image_draw(painter->canvas, image, standing.x - image->width / 2,
                    standing.y - standing.lift - image->height + (buoy ? 7 : 4));
}

static bool lies_flat(racer_prop prop)
{
    return prop == PROP_LILY_PAD || prop == PROP_LILY || prop == PROP_FLOE || prop == PROP_TUFTS;
}

static void add_decorations(const racer_painter *painter, crowd *all, bool flat)
{
    keel_cover_tiles tiles = keel_view_cover_tiles(painter->view->cover);
    for (int32_t i = 0; i < tiles.count; i++) {
        const racer_decoration *decoration = &painter->view->decorations[tiles.tiles[i].slot];
        if (decoration->prop != PROP_NONE && lies_flat(decoration->prop) == flat) {
            add_figure(painter, all, decoration->position, decoration->prop, 0, decoration->afloat);
        }
    }
}

static void add_racing_figures(const racer_painter *painter, crowd *all)
{
    for (int32_t i = 0; i < painter->assets->gate_count; i++) {
        const keel_gate *gate = &painter->assets->gates[i];
        if (gate->kind == KEEL_GATE_FINISH) {
            add_figure(painter, all, gate->success.left, PROP_POST, 0, true);
            add_figure(painter, all, gate->success.right, PROP_POST, 0, true);
        } else {
            add_figure(painter, all, gate->position, gate->kind == KEEL_GATE_DARK ? PROP_DARK_BUOY : PROP_WHITE_BUOY, 0,
                       true);
        }
    }
    for (int32_t i = 0; i < painter->race->rider_count; i++) {
        add_figure(painter, all, keel_craft_blend(&painter->race->riders[i].craft, painter->fraction).position,
                   PROP_NONE, i, false);
    }
}

static keel_stack stack_at(const racer_painter *painter, int32_t profile, bool players, keel_craft_pose pose)
{
    keel_stack stack = painter->mono && !players ? painter->look->pale_craft[profile]
                                                 : painter->look->craft[painter->canvas->format][profile];
    stack.position = pose.position;
    stack.heading = pose.heading;
    stack.height = pose.height;
    stack.scale = 1 / RACER_ART_ZOOM;
    stack.outline = racer_tone(painter, RACER_INK, KEEL_BLACK);
    return stack;
}

/* Foam round the hull, which also sets the craft off from the water. */
static void draw_bow_wave(const racer_painter *painter, keel_craft_pose pose)
{
    keel_vec2 foam[] = {{23, 0}, {15, 8}, {2, 12}, {-17, 11}, {-17, -11}, {2, -12}, {15, -8}};
    keel_vec2 center = racer_to_screen(painter, pose.position, pose.height + 1);
    keel_vec2 turn = keel_vec2_rotate(keel_vec2_from_angle(pose.heading), painter->projection.turn);
    for (int32_t i = 0; i < KEEL_COUNT_OF(foam); i++) {
        foam[i] = keel_vec2_add(center, keel_vec2_rotate(foam[i], turn));
    }
    keel_canvas_fill_polygon(painter->canvas, foam, KEEL_COUNT_OF(foam),
                             racer_tone(painter, keel_color_fade(KEEL_WHITE, 0.6f), KEEL_WHITE));
}

/* The jet's plume, while a boost lasts. */
static void draw_plume(const racer_painter *painter, keel_craft_pose pose, float seconds_left)
{
    keel_vec2 forward = keel_vec2_from_angle(pose.heading),
              side = keel_vec2_rotate(keel_vec2_right(forward), painter->projection.turn);
    keel_vec2 stern = racer_to_screen(painter, keel_vec2_add_scaled(pose.position, forward, -13), pose.height + 2);
    float length = 12 + 44 * seconds_left + 3 * (float)(painter->scene->tick % 3);
    for (int32_t layer = 0; layer < 2; layer++) {
        float width = layer == 0 ? 6 : 3.5f;
        keel_vec2 tip = keel_vec2_add_scaled(stern, keel_vec2_right(side), layer == 0 ? length : length * 0.65f);
        keel_canvas_fill_triangle(painter->canvas, keel_vec2_add_scaled(stern, side, width),
                                  keel_vec2_add_scaled(stern, side, -width), tip,
                                  layer == 0 ? racer_tone(painter, RACER_GOLD, KEEL_BLACK) : KEEL_WHITE);
    }
}

static void draw_rider(const racer_painter *painter, int32_t index)
{
    const racer_rider *rider = &painter->race->riders[index];
    const racer_rider_view *view = &painter->view->riders[index];
    keel_craft_pose pose = keel_craft_blend(&rider->craft, painter->fraction);
    keel_stack stack = stack_at(painter, rider->profile, index == RACER_PLAYER, pose);
    stack.roll = view->lean;
    stack.pitch = view->pitch;

    /* The shadow stays on the water, and slips out from under a craft that leaves it. */
    float air = rider->craft.clearance;
    if (!painter->mono || keel_craft_is_airborne(&rider->craft)) {
        stack.shadow = racer_tone(painter, keel_color_fade(RACER_INK, 0.35f), keel_color_fade(KEEL_BLACK, 0.45f));
        stack.shadow_offset = (keel_vec2){2 + air / 2, 2 + air - pose.height};
    }
    if (!keel_craft_is_airborne(&rider->craft) && !rider->on_ramp) {
        draw_bow_wave(painter, pose);
    }
    if (view->boost > 0) {
        draw_plume(painter, pose, view->boost);
    }
    keel_stack_draw(painter->canvas, &painter->camera, &stack);
}

static void draw_ghost(const racer_painter *painter)
{
    keel_craft_pose pose;
    if (racer_ghost_pose(painter, &pose)) {
        keel_stack stack = stack_at(painter, painter->race->riders[RACER_PLAYER].profile, false, pose);
        stack.flash = racer_tone(painter, keel_color_fade(KEEL_RGB(0xB8E8FF), 0.8f), 0);
        stack.outline = racer_tone(painter, KEEL_WHITE, KEEL_BLACK);
        keel_stack_draw(painter->canvas, &painter->camera, &stack);
    }
}

static void draw_crowd(const racer_painter *painter, crowd *all)
{
    for (int32_t i = 0; i < all->count; i++) {
        if (all->figures[i].prop == PROP_NONE) {
            draw_rider(painter, all->figures[i].rider);
        } else {
            draw_prop(painter, all->figures[i]);
        }
    }
    all->count = 0;
}

void racer_draw(const keel_scene *scene, const keel_frame *frame)
{
    racer_painter painter = racer_painter_for(scene, frame);
    crowd *all = keel_arena_reserve(scene->scratch, sizeof *all);
    all->count = 0;

    keel_profiler_begin(scene->profiler, "sea");
    racer_draw_sea(&painter);
    racer_draw_wakes(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "land");
    racer_draw_land(&painter);
    add_decorations(&painter, all, true);
    draw_crowd(&painter, all);
    racer_draw_marks(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "figures");
    keel_particles_draw(painter.canvas, &painter.camera, painter.view->spray, NULL, painter.fraction);
    draw_ghost(&painter);
    add_decorations(&painter, all, false);
    add_racing_figures(&painter, all);
    draw_crowd(&painter, all);
    racer_draw_rain(&painter);
    keel_profiler_end(scene->profiler);

    if (!frame->behind_menu) {
        keel_profiler_begin(scene->profiler, "hud");
        racer_draw_hud(&painter);
        keel_profiler_end(scene->profiler);
    }
}
