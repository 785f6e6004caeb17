/* What shines by itself: lamps, sparks, beacons, the thread, the ghost and the orb. */
#include "view.h"

#define ORB_ART_RADIUS 6.0f
#define LEAP_HEIGHT 9.0f

enum { THREAD_CELLS = 5, MOTES_IN_CELL = 5 };

static keel_vec2 on_screen(const labyrinth_painter *painter, keel_vec2 position)
{
    return keel_vec2_add(position, painter->origin);
}

/* A soft halo would be only noise in 1-bit. */
static void draw_halo(const labyrinth_painter *painter, keel_vec2 position, float scale, keel_color color,
                      float opacity)
{
    if (!painter->mono) {
        labyrinth_draw_prop(painter, PROP_HALO, position, scale, keel_color_fade(color, opacity));
    }
}

static int32_t frame_at(const labyrinth_painter *painter, float rate, int32_t offset)
{
    return (keel_floor_to_int(painter->seconds * rate) + offset) & 3;
}

static void draw_furniture(const labyrinth_painter *painter, const labyrinth_segment *segment, int32_t offset)
{
    if (segment->has_lamp) {
        draw_halo(painter, segment->lamp, 1, painter->look->lamp, 0.55f);
        labyrinth_draw_prop(painter, PROP_LAMP, segment->lamp, 1,
                            keel_color_lerp(painter->look->lamp, KEEL_WHITE, 0.3f));
    }
    for (int32_t i = 0; i < MOST_SPARKS; i++) {
        if (segment->sparks_left >> i & 1) {
            labyrinth_draw_prop(painter, PROP_SPARK + frame_at(painter, 7, offset + i), segment->sparks[i], 1,
                                KEEL_WHITE);
        }
    }
}

static void draw_beacon(const labyrinth_painter *painter, keel_cell cell, bool lit)
{
    keel_vec2 position = labyrinth_middle_of(cell), flame = {position.x, position.y - 11};
    draw_halo(painter, position, 2, lit ? LABYRINTH_EMBER : LABYRINTH_BLUE, 0.6f);
    labyrinth_draw_prop(painter, PROP_BRAZIER, position, 1, lit ? KEEL_RGB(0xFFC9A0) : KEEL_RGB(0xB0EEFF));
    if (lit) {
        labyrinth_draw_prop(painter, PROP_FLAME + frame_at(painter, 11, 0), flame, 1, KEEL_WHITE);
        return;
    }
    for (int32_t ring = 0; ring < 2; ring++) {
        float age = painter->seconds * 0.8f + (float)ring / 2;
        age -= (float)keel_floor_to_int(age);
        keel_canvas_outline_circle(painter->canvas, on_screen(painter, position), 14 + 20 * age,
                                   keel_color_fade(labyrinth_bright(painter, LABYRINTH_BLUE), 1.2f - 1.2f * age));
    }
}

static void draw_mote(const labyrinth_painter *painter, keel_vec2 position, keel_vec2 direction, float strength)
{
    keel_vec2 tip = on_screen(painter, position), back = keel_vec2_add_scaled(tip, direction, -7.5f * strength);
    keel_vec2 side = keel_vec2_scale(keel_vec2_right(direction), 3.6f * strength);
    keel_color color = labyrinth_bright(painter, keel_color_fade(LABYRINTH_BLUE, 0.3f + 0.7f * strength));
    keel_canvas_fill_circle(painter->canvas, keel_vec2_lerp(tip, back, 0.6f), 5 * strength,
                            painter->mono ? KEEL_BLACK : keel_color_fade(KEEL_RGB(0x082848), 0.5f));
    const keel_vec2 corners[] = {tip, keel_vec2_add(back, side), keel_vec2_lerp(tip, back, 0.6f),
                                 keel_vec2_sub(back, side)};
    keel_canvas_fill_polygon(painter->canvas, corners, KEEL_COUNT_OF(corners), color);
}

/* Arrowheads stream along the route, on a curve through each cell from one doorway to the next. */
static void draw_thread(const labyrinth_painter *painter)
{
    const labyrinth_route *route = &painter->cache->route;
    keel_cell cell = labyrinth_cell_at(painter->orb), next = labyrinth_step_from(route, cell);
    keel_vec2 from = painter->orb;
    float drift = painter->seconds * 3 - (float)keel_floor_to_int(painter->seconds * 3);
    for (int32_t i = 0; i < THREAD_CELLS && !keel_cell_equal(cell, next); i++) {
        keel_vec2 middle = labyrinth_middle_of(cell), to = keel_vec2_lerp(middle, labyrinth_middle_of(next), 0.5f);
        keel_vec2 bend = i == 0 ? keel_vec2_lerp(from, to, 0.5f) : middle;
        int32_t motes = keel_min_int(keel_round_to_int(keel_vec2_distance(from, to) / 15), MOTES_IN_CELL);
        for (int32_t mote = 0; mote < motes; mote++) {
            float along = ((float)mote + drift) / (float)motes;
            keel_vec2 a = keel_vec2_lerp(from, bend, along), b = keel_vec2_lerp(bend, to, along);
            float strength = keel_min(painter->view->thread * THREAD_CELLS - (float)i - along, 1);
            if (strength > 0.2f) {
                draw_mote(painter, keel_vec2_lerp(a, b, along), keel_vec2_normalize(keel_vec2_sub(b, a)), strength);
            }
        }
        from = to;
        cell = next;
        next = labyrinth_step_from(route, cell);
    }
}

static void draw_trail(const labyrinth_painter *painter, float radius)
{
    keel_vec2 head = on_screen(painter, painter->orb), head_side = {0, 0};
    bool fast = keel_vec2_length(painter->run->orb.velocity) > 270;
    for (int32_t i = 0; i < TRAIL_POINTS; i++) {
        float age = (float)(i + 1) / TRAIL_POINTS;
        keel_vec2 tail = on_screen(painter, painter->view->trail[i]);
        keel_vec2 across = keel_vec2_right(keel_vec2_normalize(keel_vec2_sub(head, tail)));
        keel_vec2 tail_side = keel_vec2_scale(across, 0.8f * radius * (1 - age));
        head_side = i == 0 ? tail_side : head_side;
        const keel_vec2 corners[] = {keel_vec2_add(head, head_side), keel_vec2_add(tail, tail_side),
                                     keel_vec2_sub(tail, tail_side), keel_vec2_sub(head, head_side)};
        keel_color color =
            keel_color_lerp(fast ? KEEL_WHITE : LABYRINTH_GOLD, fast ? LABYRINTH_BLUE : LABYRINTH_EMBER, age * 1.5f);
        keel_canvas_fill_polygon(painter->canvas, corners, 4,
                                 labyrinth_bright(painter, keel_color_fade(color, 1 - 0.6f * age)));
        head = tail;
        head_side = tail_side;
    }
}

/* Two spots cross the orb the way that it is going, which is enough to make it roll. */
static void draw_spots(const labyrinth_painter *painter, keel_vec2 position, float radius)
{
    keel_vec2 forward = keel_vec2_normalize(painter->run->orb.velocity);
    for (int32_t spot = 0; spot < 2; spot++) {
        keel_vec2 turn = keel_vec2_from_angle(painter->view->spin + (float)spot * KEEL_PI);
        keel_vec2 offset = keel_vec2_rotate((keel_vec2){turn.x * 0.65f, spot ? 0.3f : -0.3f}, forward);
        if (turn.y > 0 && keel_vec2_length(forward) > 0) {
            keel_canvas_fill_circle(painter->canvas, keel_vec2_add_scaled(on_screen(painter, position), offset, radius),
                                    radius * 0.25f, painter->mono ? KEEL_BLACK : KEEL_RGB(0xFFB648));
        }
    }
}

static void draw_orb(const labyrinth_painter *painter)
{
    const labyrinth_tuning *tuning = painter->scene->tuning;
    const labyrinth_run *run = painter->run;
    float leap = run->leaping > 0 ? keel_sin(KEEL_PI * keel_min(run->leaping / tuning->dash_seconds, 1)) : 0;
    float shrink = run->falling > 0 ? keel_min(run->falling / tuning->fall_seconds, 1) : 1;
    float radius = tuning->orb.radius * shrink * (1 + leap / 4);
    keel_vec2 position = {painter->orb.x, painter->orb.y - leap * LEAP_HEIGHT};
    bool out = run->phase == PHASE_LOST;

    draw_trail(painter, radius);
    keel_particles_draw(painter->canvas, &painter->camera, painter->view->particles, NULL, painter->fraction);
    draw_halo(painter, position, (1.4f + painter->view->flare) * painter->view->glow, LABYRINTH_GOLD, out ? 0 : 0.9f);
    labyrinth_draw_prop(painter, PROP_ORB, position, radius / ORB_ART_RADIUS, out ? KEEL_RGB(0x606078) : KEEL_WHITE);
    draw_spots(painter, position, radius);
}

static void draw_ghost(const labyrinth_painter *painter)
{
    keel_vec2 position;
    if (labyrinth_ghost_position(painter, &position)) {
        keel_color color = KEEL_RGB(0xB8C8FF);
        draw_halo(painter, position, 1, color, 0.6f);
        keel_canvas_fill_circle(painter->canvas, on_screen(painter, position), 7, painter->mono ? KEEL_BLACK : 0);
        keel_canvas_fill_ring(painter->canvas, on_screen(painter, position), 4.2f, 6, labyrinth_bright(painter, color));
    }
}

void labyrinth_draw_glowing(const labyrinth_painter *painter)
{
    const labyrinth_run *run = painter->run;
    keel_region cells = labyrinth_cells_shown(painter, TILE);
    for (int32_t i = 0; i < cells.width * cells.height; i++) {
        keel_cell cell = {cells.x + i % cells.width, cells.y + i / cells.width};
        const labyrinth_segment *segment = labyrinth_segment_at(painter->cache, cell);
        if (segment) {
            draw_furniture(painter, segment, cell.x + cell.y);
        }
    }
    draw_thread(painter);
    for (int32_t i = 1; i <= keel_min_int(run->lit + 1, painter->assets->beacons); i++) {
        keel_cell cell = run->beacons[i];
        if (keel_region_intersect(cells, (keel_region){cell.x, cell.y, 1, 1}).width > 0) {
            draw_beacon(painter, cell, i <= run->lit);
        }
    }
    draw_orb(painter);
    draw_ghost(painter); /* last, or one that is close behind would be lost in the trail */
}
