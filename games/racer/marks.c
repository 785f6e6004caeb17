/* What lies flat on the water: wakes, the finish line, ramps, and the arrows that show the way. */
#include "view.h"

/* A dart that points along the unit vector `direction`. */
static void fill_dart(keel_canvas *canvas, keel_vec2 center, keel_vec2 direction, float size, keel_color color)
{
    keel_vec2 corners[] = {{1.1f, 0}, {-0.75f, 0.95f}, {-0.4f, 0}, {-0.75f, -0.95f}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(corners); i++) {
        corners[i] = keel_vec2_add_scaled(center, keel_vec2_rotate(corners[i], direction), size);
    }
    keel_canvas_fill_polygon(canvas, corners, KEEL_COUNT_OF(corners), color);
}

void racer_draw_arrow(keel_canvas *canvas, keel_vec2 center, keel_vec2 direction, float size, keel_color fill,
                      keel_color edge)
{
    fill_dart(canvas, center, direction, size + 3.5f, edge);
    fill_dart(canvas, center, direction, size, fill);
}

/* A cut across a wake, on screen. */
typedef struct wake_cut {
    keel_vec2 center, side; /* `side` reaches the outer edge of the right arm */
    float hollow;           /* the share of that which is clear water */
    float fresh;            /* from 1 at the stern to 0 where it fades out */
    float strength;
} wake_cut;

static wake_cut cut_wake(const racer_painter *painter, const racer_rider_view *view, int32_t index)
{
    const racer_wake_point *point = &view->wake[index];
    float since_newest = ((float)(painter->scene->tick % WAKE_TICKS) + painter->fraction) / WAKE_TICKS;
    float fresh = keel_max(1 - ((float)index + since_newest) / (WAKE_POINTS - 1), 0);
    float half_width = (25 - 19 * fresh * fresh) * point->strength;
    return (wake_cut){keel_project(&painter->projection, point->position),
                      keel_vec2_scale(keel_vec2_rotate(point->right, painter->projection.turn), half_width),
                      1 - 0.65f * fresh * fresh, fresh, point->strength};
}

static keel_vec2 wake_edge(wake_cut cut, float side)
{
    return keel_vec2_add_scaled(cut.center, cut.side, side);
}

/* Two arms of foam that spread and thin as they age, with churned water between them. */
static void draw_foam(const racer_painter *painter, wake_cut near, wake_cut far)
{
    for (int32_t arm = 0; arm < 2; arm++) {
        float side = arm ? 1.0f : -1.0f;
        keel_vec2 quad[] = {wake_edge(near, side), wake_edge(far, side), wake_edge(far, side * far.hollow),
                            wake_edge(near, side * near.hollow)};
        keel_canvas_fill_polygon(painter->canvas, quad, KEEL_COUNT_OF(quad),
                                 keel_color_fade(KEEL_WHITE, 0.25f + 0.65f * far.fresh));
    }
    keel_canvas_fill_circle(painter->canvas, far.center, (far.fresh - 0.35f) * 10 * painter->camera.zoom * far.strength,
                            keel_color_fade(KEEL_WHITE, far.fresh * 0.7f));
}

/* In 1-bit, the arms are lines, and the water between them is paler. */
static void draw_inked_foam(const racer_painter *painter, wake_cut near, wake_cut far)
{
    keel_vec2 quad[] = {wake_edge(near, -1), wake_edge(far, -1), wake_edge(far, 1), wake_edge(near, 1)};
    keel_canvas_fill_polygon(painter->canvas, quad, KEEL_COUNT_OF(quad),
                             keel_color_fade(KEEL_WHITE, near.fresh + 0.15f));
    keel_canvas_line(painter->canvas, quad[0], quad[1], KEEL_BLACK);
    keel_canvas_line(painter->canvas, quad[2], quad[3], KEEL_BLACK);
}

void racer_draw_wakes(const racer_painter *painter)
{
    int32_t stride = painter->mono ? 2 : 1, length = painter->mono ? WAKE_POINTS * 2 / 3 : WAKE_POINTS;
    for (int32_t rider = 0; rider < painter->race->rider_count; rider++) {
        wake_cut near = cut_wake(painter, &painter->view->riders[rider], 0);
        for (int32_t i = stride; i < length; i += stride) {
            wake_cut far = cut_wake(painter, &painter->view->riders[rider], i);
            if (near.strength > 0 && far.strength > 0 && racer_on_screen(far.center, 30)) {
                (painter->mono ? draw_inked_foam : draw_foam)(painter, near, far);
            }
            near = far;
        }
    }
}

static void fill_quad(keel_canvas *canvas, keel_vec2 corner, keel_vec2 along, keel_vec2 across, keel_color color)
{
    keel_vec2 far = keel_vec2_add(corner, along);
    keel_canvas_fill_polygon(
        canvas, (keel_vec2[]){corner, far, keel_vec2_add(far, across), keel_vec2_add(corner, across)}, 4, color);
}

static void draw_finish_line(const racer_painter *painter)
{
    enum { SQUARES = 14 };
    const keel_gate *finish = &painter->assets->gates[painter->assets->gate_count - 1];
    if (!racer_on_screen(racer_to_screen(painter, finish->position, 0), finish->reach * painter->camera.zoom + 10)) {
        return;
    }
    keel_vec2 left = racer_to_screen(painter, finish->success.left, 0);
    keel_vec2 across = keel_vec2_sub(racer_to_screen(painter, finish->success.right, 0), left);
    keel_vec2 ahead = keel_vec2_scale(keel_vec2_rotate(finish->forward, painter->projection.turn), 8);
    keel_vec2 square = keel_vec2_scale(across, 1.0f / SQUARES), near = keel_vec2_sub(left, ahead);
    fill_quad(painter->canvas, near, across, keel_vec2_scale(ahead, 2),
              racer_tone(painter, keel_color_fade(KEEL_WHITE, 0.85f), KEEL_WHITE));
    for (int32_t i = 0; i < SQUARES; i++) {
        fill_quad(painter->canvas, keel_vec2_add_scaled(i % 2 ? left : near, square, (float)i), square, ahead,
                  racer_tone(painter, keel_color_fade(RACER_INK, 0.85f), KEEL_BLACK));
    }
}

static void draw_ramp(const racer_painter *painter, const keel_ramp *ramp)
{
    keel_canvas *canvas = painter->canvas;
    keel_vec2 run = keel_vec2_sub(ramp->lip, ramp->foot),
              half = keel_vec2_scale(keel_vec2_right(keel_vec2_normalize(run)), ramp->width / 2);
    if (!racer_on_screen(racer_to_screen(painter, ramp->foot, 0),
                         (keel_vec2_length(run) + ramp->width + ramp->height) * painter->camera.zoom)) {
        return;
    }
    float water = keel_water_height(&painter->water, ramp->lip);
    keel_vec2 foot = racer_to_screen(painter, keel_vec2_sub(ramp->foot, half), water);
    keel_vec2 across = keel_vec2_scale(keel_vec2_rotate(half, painter->projection.turn), 2);
    keel_vec2 flat = keel_vec2_rotate(run, painter->projection.turn), up = {0, -ramp->height * painter->camera.zoom};
    keel_vec2 deck = keel_vec2_add(flat, up), end = keel_vec2_add(foot, flat);

    keel_color wall = racer_tone(painter, KEEL_RGB(0x7A2E2E), KEEL_BLACK);
    keel_vec2 rail = keel_vec2_scale(across, 0.09f), wide = keel_vec2_add_scaled(across, rail, 2);
    if (!painter->mono) {
        fill_quad(canvas, keel_vec2_add_scaled(keel_vec2_add_scaled(foot, rail, -2), flat, -0.08f),
                  keel_vec2_scale(flat, 1.1f), keel_vec2_add_scaled(wide, rail, 2), keel_color_fade(KEEL_WHITE, 0.5f));
        fill_quad(canvas, foot, keel_vec2_add(deck, (keel_vec2){-up.y, -up.y / 2}), across,
                  keel_color_fade(RACER_INK, 0.3f));
    }
    fill_quad(canvas, keel_vec2_sub(foot, rail), flat, wide, wall); /* the floats */
    fill_quad(canvas, end, up, across, wall);
    keel_canvas_fill_triangle(canvas, foot, end, keel_vec2_add(end, up), wall);
    keel_canvas_fill_triangle(canvas, keel_vec2_add(foot, across), keel_vec2_add(end, across),
                              keel_vec2_add(keel_vec2_add(end, across), up), wall);
    fill_quad(canvas, foot, deck, across, racer_tone(painter, RACER_GOLD, KEEL_WHITE));

    if (!painter->mono) { /* the foot is awash */
        fill_quad(canvas, foot, keel_vec2_scale(deck, 0.3f), across,
                  keel_color_fade(painter->look->water.palette[4], 0.25f));
        fill_quad(canvas, foot, keel_vec2_scale(deck, 0.12f), across,
                  keel_color_fade(painter->look->water.palette[4], 0.5f));
    }

    static const keel_vec2 chevron[] = {{0, 0.08f},     {0.2f, 0.5f},  {0, 0.92f},
                                        {0.13f, 0.92f}, {0.33f, 0.5f}, {0.13f, 0.08f}};
    for (int32_t stripe = 0; stripe < 3; stripe++) {
        keel_vec2 points[KEEL_COUNT_OF(chevron)];
        for (int32_t i = 0; i < KEEL_COUNT_OF(chevron); i++) {
            points[i] = keel_vec2_add_scaled(
                keel_vec2_add_scaled(foot, deck, chevron[i].x + 0.06f + 0.28f * (float)stripe), across, chevron[i].y);
        }
        keel_canvas_fill_polygon(canvas, points, KEEL_COUNT_OF(points), racer_tone(painter, RACER_RED, KEEL_BLACK));
    }
    keel_vec2 lip = keel_vec2_add(foot, deck);
    keel_canvas_outline_polygon(canvas,
                                (keel_vec2[]){foot, lip, keel_vec2_add(lip, across), keel_vec2_add(foot, across)}, 4,
                                racer_tone(painter, RACER_INK, KEEL_BLACK));
}

/* Darts run out from the next buoy on the side to pass it. The first marks how close earns a boost. */
static void draw_side_to_pass(const racer_painter *painter, const keel_gate *gate, int32_t darts)
{
    if (gate->kind == KEEL_GATE_FINISH || !racer_on_screen(racer_to_screen(painter, gate->position, 0), 60)) {
        return;
    }
    keel_vec2 direction = keel_vec2_normalize(keel_vec2_rotate(gate->outward, painter->projection.turn));
    int32_t lit = keel_floor_to_int(painter->seconds * 8) % 4;
    for (int32_t i = 0; i < darts; i++) {
        keel_vec2 center =
            racer_to_screen(painter, keel_vec2_add_scaled(gate->position, gate->outward, 21 + 16 * (float)i), 0);
        keel_color fill = darts > 1 && i != lit ? racer_tone(painter, RACER_GOLD, KEEL_BLACK) : KEEL_WHITE;
        keel_color edge = racer_tone(painter, RACER_INK, fill == KEEL_WHITE ? KEEL_BLACK : KEEL_WHITE);
        racer_draw_arrow(painter->canvas, center, direction, (darts > 1 ? 5 : 3.5f) + (fill == KEEL_BLACK ? 1.5f : 0),
                         fill, edge);
    }
}

void racer_draw_marks(const racer_painter *painter)
{
    const racer_assets *assets = painter->assets;
    const keel_course_progress *player = &painter->race->riders[RACER_PLAYER].progress;
    draw_finish_line(painter);
    int32_t count;
    const keel_ramp *ramps = keel_course_ramps(assets->course, &count);
    for (int32_t i = 0; i < count; i++) {
        draw_ramp(painter, &ramps[i]);
    }
    if (player->status == KEEL_COURSE_RACING) {
        draw_side_to_pass(painter, &assets->gates[player->gate], 3);
        draw_side_to_pass(painter, &assets->gates[(player->gate + 1) % assets->gate_count], 1);
    }
    const racer_notice *gate = &painter->view->gate;
    if (gate->age < 0.4f && gate->kind != EVENT_MISS) {
        float radius = (10 + 90 * gate->age) * painter->camera.zoom;
        keel_canvas_fill_ring(painter->canvas, racer_to_screen(painter, gate->position, 0), radius - 5 + 12 * gate->age,
                              radius,
                              racer_tone(painter, gate->kind == EVENT_SHAVE ? RACER_GOLD : KEEL_WHITE, KEEL_BLACK));
    }
}
