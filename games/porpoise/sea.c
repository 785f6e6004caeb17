/* The sea in perspective: bands of swell back to the horizon, the boats that wait among them, and the water in front.
 */
#include "view.h"

#include <math.h>

enum { STEP = 6, STEPS = PORPOISE_WIDTH / STEP, EMPTY_BANDS = 5 };

/* The first rank stands well back from the front, so that nobody takes its boats for ones in reach. */
static float scale_at(const porpoise_look *look, float rank)
{
    return 1 / (1 + 56 / look->horizon * keel_min(rank, 1) + look->rank_gap * keel_max(rank - 1, 0));
}

keel_transform porpoise_perspective(const porpoise_painter *painter, float rank)
{
    keel_vec2 vanishing = {painter->camera.position.x, -painter->look->horizon};
    float scale = scale_at(painter->look, rank), zoom = painter->camera.zoom * scale;
    keel_vec2 origin = keel_vec2_add_scaled(keel_transform_point(painter->to_screen, vanishing), vanishing, -zoom);
    return (keel_transform){{zoom, 0}, {0, zoom}, origin};
}

/* The line of the surface across the screen, with room to close it. */
static keel_outline trace_surface(const porpoise_painter *painter, keel_outline_node *nodes, float rank)
{
    const keel_side_water *water = porpoise_water(painter->scene);
    keel_water waves = keel_water_blend(keel_side_water_waves(water), painter->fraction);
    keel_transform view = porpoise_perspective(painter, rank);
    keel_outline line = keel_outline_over(nodes, STEPS + 3);
    for (int32_t i = 0; i <= STEPS; i += rank > 0 ? 2 : 1) {
        float across = (float)(i * STEP), x = (across - view.origin.x) / view.x_axis.x;
        float y = rank > 0 ? -porpoise_rank_height(&waves, x, rank) : keel_side_water_y(water, x, painter->fraction);
        keel_outline_line(&line, (keel_vec2){across, view.origin.y + y * view.y_axis.y});
    }
    return line;
}

static void fill_below(const porpoise_painter *painter, keel_outline line, float bottom, keel_paint paint)
{
    keel_outline_line(&line, (keel_vec2){PORPOISE_WIDTH, bottom});
    keel_outline_line(&line, (keel_vec2){0, bottom});
    keel_painter_fill(painter->vectors, &line, keel_transform_identity(), paint, KEEL_FILL_NONZERO);
}

static void stroke_line(const porpoise_painter *painter, const keel_outline *line, keel_color color, float width)
{
    keel_painter_stroke(painter->vectors, line, keel_transform_identity(), keel_paint_solid(color),
                        (keel_stroke){.width = width, .join = KEEL_JOIN_BEVEL});
}

static keel_outline_node *borrow_nodes(const porpoise_painter *painter)
{
    return keel_arena_reserve(painter->scene->scratch, (STEPS + 3) * sizeof(keel_outline_node));
}

/* Each band reaches down to the deepest trough of the next one in front, which covers the rest. */
static void draw_band(const porpoise_painter *painter, keel_outline_node *nodes, float rank, float rank_in_front)
{
    const porpoise_look *look = painter->look;
    float trough = -keel_side_water_bounds(porpoise_water(painter->scene)).min.y;
    float bottom = keel_transform_point(porpoise_perspective(painter, rank_in_front), (keel_vec2){0, trough}).y + 2;
    float top = keel_transform_point(porpoise_perspective(painter, rank), (keel_vec2){0, -trough}).y;
    if (top > PORPOISE_HEIGHT || bottom < 0) {
        return;
    }
    keel_outline line = trace_surface(painter, nodes, rank);
    float near = scale_at(look, rank);
    keel_color color = keel_color_lerp(look->far, keel_color_lerp(look->shallow, look->deep, 0.3f), 1.25f * near);
    fill_below(painter, line, bottom, keel_paint_solid(painter->mono ? KEEL_WHITE : color));
    if (rank <= 4 || painter->mono) {
        stroke_line(painter, &line, painter->mono ? KEEL_BLACK : keel_color_lerp(color, look->far, 0.6f),
                    painter->mono ? 1 : 3 * near * painter->camera.zoom);
    }
}

/* The boats behind the front that may be in view, as one list for each rank. */
typedef struct ranked {
    int32_t first[PORPOISE_MAX_RANKS]; /* 1 more than a boat's index, or 0 */
    int32_t *next;                     /* the same, by index */
} ranked;

static void sort_by_rank(const porpoise_painter *painter, ranked *boats)
{
    int32_t capacity = painter->assets->boat_count;
    uint32_t *ids = keel_arena_reserve(painter->scene->scratch, (size_t)capacity * sizeof *ids);
    boats->next = keel_arena_reserve(painter->scene->scratch, (size_t)capacity * sizeof *boats->next);
    float half = PORPOISE_WIDTH / (2 * porpoise_perspective(painter, (float)painter->assets->ranks).x_axis.x);
    keel_rect wedge = {{painter->camera.position.x - half, -1000}, {painter->camera.position.x + half, 1000}};
    int32_t count = keel_sectors_in_box(painter->scene->cache, wedge, LAYER_BEHIND, ids, capacity);
    for (int32_t i = 0; i < count; i++) {
        int32_t *first = &boats->first[(int32_t)painter->hunt->boats[ids[i]].rank];
        boats->next[ids[i]] = *first;
        *first = (int32_t)ids[i] + 1;
    }
}

void porpoise_draw_far_sea(const porpoise_painter *painter)
{
    size_t mark = painter->scene->scratch->used;
    keel_outline_node *nodes = borrow_nodes(painter);
    ranked boats = {0};
    sort_by_rank(painter, &boats);

    int32_t ranks = keel_max_int(painter->assets->ranks, 3);
    float beyond = (float)(ranks << EMPTY_BANDS);
    draw_band(painter, nodes, 10000, beyond / 2);
    for (int32_t band = EMPTY_BANDS - 1; band >= 0; band--) {
        draw_band(painter, nodes, (float)(ranks << band), band ? (float)(ranks << (band - 1)) : (float)(ranks - 1));
    }
    for (int32_t rank = ranks - 1; rank >= 0; rank--) {
        for (int32_t boat = boats.first[rank]; boat; boat = boats.next[boat - 1]) {
            porpoise_draw_boat(painter, boat - 1);
        }
        if (rank > 0) {
            draw_band(painter, nodes, (float)rank, (float)(rank - 1));
        }
    }
    keel_arena_release(painter->scene->scratch, mark);
}

static keel_paint downwards(const porpoise_painter *painter, float depth, const keel_gradient_stop *stops,
                            int32_t count)
{
    float top = painter->to_screen.origin.y;
    return keel_paint_linear((keel_vec2){0, top}, (keel_vec2){0, top + depth * painter->camera.zoom}, stops, count);
}

void porpoise_draw_water(const porpoise_painter *painter)
{
    const porpoise_look *look = painter->look;
    keel_gradient_stop colors[] = {
        {0, look->shallow}, {0.4f, keel_color_lerp(look->shallow, look->deep, 0.62f)}, {1, look->deep}};
    keel_gradient_stop greys[] = {{0, KEEL_RGB(0xE0E0E0)}, {1, KEEL_RGB(0xB8B8B8)}};
    float depth = painter->assets->depth;
    fill_below(painter, trace_surface(painter, borrow_nodes(painter), 0), PORPOISE_HEIGHT + 1000,
               painter->mono ? downwards(painter, depth, greys, 2) : downwards(painter, depth, colors, 3));
}

/* A veil over what has dipped under, and a line of foam. */
void porpoise_draw_surface(const porpoise_painter *painter)
{
    enum { VEIL = 130 };
    keel_color shallow = painter->look->shallow;
    keel_outline line = trace_surface(painter, borrow_nodes(painter), 0);
    if (!painter->mono) {
        keel_gradient_stop veil[] = {{0, keel_color_fade(keel_color_lerp(shallow, KEEL_WHITE, 0.15f), 0.5f)},
                                     {1, keel_color_fade(shallow, 0)}};
        fill_below(painter, line, painter->to_screen.origin.y + VEIL * painter->camera.zoom,
                   downwards(painter, VEIL, veil, 2));
    }
    stroke_line(painter, &line, painter->mono ? KEEL_BLACK : keel_color_lerp(painter->look->far, KEEL_WHITE, 0.75f),
                1 + 3 * painter->camera.zoom);
}
