/* Lays a course out in its block. */
#include "world/course_private.h"

#include <string.h>

#define DEFAULT_REACH 320.0f
#define GRID_ROW_SPACING 34.0f
#define GRID_LANE_SPACING 36.0f

static void *writable(keel_course *course, uint32_t offset)
{
    return (uint8_t *)course + offset;
}

static keel_rect grown(keel_rect rect, keel_vec2 point)
{
    return (keel_rect){course_box(rect.min, point, 0).min, course_box(rect.max, point, 0).max};
}

static keel_rect bounds_of(const keel_course_desc *desc)
{
    keel_rect bounds = course_box(desc->finish[0], desc->finish[1], 0);
    for (int32_t i = 0; i < desc->buoy_count; i++) {
        bounds = grown(bounds, desc->buoys[i].position);
    }
    for (int32_t i = 0; i < desc->ramp_count; i++) {
        keel_rect deck = course_box(desc->ramps[i].foot, desc->ramps[i].lip, desc->ramps[i].width / 2);
        bounds = grown(grown(bounds, deck.min), deck.max);
    }
    for (int32_t i = 0; i < desc->land_count; i++) {
        for (int32_t j = 0; j < desc->lands[i].count; j++) {
            bounds = grown(bounds, desc->lands[i].points[j]);
        }
    }
    return bounds;
}

static float cells_per_unit(keel_rect bounds)
{
    return COURSE_GRID_SIDE / keel_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

/* Where each array starts, and the size of the whole. */
typedef struct layout {
    uint32_t gates, ramps, lands, points, corners, barriers, cell_barriers, size;
    int32_t point_count;
} layout;

static layout plan(const keel_course_desc *desc)
{
    keel_rect bounds = bounds_of(desc);
    int32_t posts = desc->buoy_count + 2, entries = posts;
    layout at = {0};
    for (int32_t i = 0; i < desc->land_count; i++) {
        const keel_land_desc *land = &desc->lands[i];
        at.point_count += land->count;
        for (int32_t j = 0, before = land->count - 1; j < land->count; before = j++) {
            keel_rect edge = course_box(land->points[before], land->points[j], 0);
            keel_region cells = course_cells(bounds.min, cells_per_unit(bounds), edge);
            entries += cells.width * cells.height;
        }
    }
    at.gates = sizeof(keel_course);
    at.ramps = at.gates + (uint32_t)(desc->buoy_count + 1) * (uint32_t)sizeof(keel_gate);
    at.lands = at.ramps + (uint32_t)desc->ramp_count * (uint32_t)sizeof(keel_ramp);
    at.points = at.lands + (uint32_t)desc->land_count * (uint32_t)sizeof(course_land);
    at.corners = at.points + (uint32_t)at.point_count * (uint32_t)sizeof(keel_vec2);
    at.barriers = at.corners + (uint32_t)at.point_count * (uint32_t)sizeof(course_corner);
    at.cell_barriers = at.barriers + (uint32_t)(posts + at.point_count) * (uint32_t)sizeof(course_barrier);
    at.size = at.cell_barriers + (uint32_t)entries * (uint32_t)sizeof(uint16_t);
    return at;
}

size_t keel_course_size(const keel_course_desc *desc)
{
    return keel_course_validate(desc, NULL) == KEEL_OK ? plan(desc).size : 0;
}

static keel_vec2 gate_position(const keel_course_desc *desc, int32_t index)
{
    index = (index + desc->buoy_count + 1) % (desc->buoy_count + 1);
    return index < desc->buoy_count ? desc->buoys[index].position
                                    : keel_vec2_lerp(desc->finish[0], desc->finish[1], 0.5f);
}

static keel_vec2 direction_or(keel_vec2 direction, keel_vec2 fallback)
{
    return keel_vec2_length(direction) > 0.0f ? keel_vec2_normalize(direction) : fallback;
}

/* Halfway between the way in and the way out. Where the course doubles back, `side` says which way round it goes:
 * 1 with the gate on the racer's left. */
static keel_vec2 racing_direction(const keel_course_desc *desc, int32_t index, float side)
{
    keel_vec2 here = gate_position(desc, index);
    keel_vec2 in = keel_vec2_normalize(keel_vec2_sub(here, gate_position(desc, index - 1)));
    keel_vec2 out = keel_vec2_normalize(keel_vec2_sub(gate_position(desc, index + 1), here));
    keel_vec2 both = keel_vec2_add_scaled(keel_vec2_add(in, out), keel_vec2_right(keel_vec2_sub(out, in)), side / 64);
    return direction_or(both, (keel_vec2){1, 0});
}

static float length_or_default(float length)
{
    return length > 0.0f ? length : DEFAULT_REACH;
}

static keel_gate buoy_gate(const keel_course_desc *desc, int32_t index)
{
    const keel_buoy_desc *buoy = &desc->buoys[index];
    bool dark = buoy->kind == KEEL_GATE_DARK;
    float side = dark ? 1.0f : -1.0f;
    keel_vec2 square = keel_vec2_scale(keel_vec2_right(racing_direction(desc, index, side)), side);
    keel_vec2 outward = direction_or(buoy->success, square),
              inward = direction_or(buoy->fail, keel_vec2_scale(square, -1));
    keel_vec2 success_end = keel_vec2_add_scaled(buoy->position, outward, length_or_default(buoy->success_length));
    keel_vec2 fail_end = keel_vec2_add_scaled(buoy->position, inward, length_or_default(buoy->fail_length));
    return (keel_gate){
        .kind = (int32_t)buoy->kind,
        .position = buoy->position,
        .outward = outward,
        .forward = keel_vec2_scale(keel_vec2_right(outward), -side),
        .reach = length_or_default(buoy->success_length),
        .success = {dark ? buoy->position : success_end, dark ? success_end : buoy->position},
        .fail = {dark ? fail_end : buoy->position, dark ? buoy->position : fail_end},
    };
}

static keel_gate finish_gate(const keel_course_desc *desc)
{
    keel_vec2 across = keel_vec2_sub(desc->finish[1], desc->finish[0]);
    bool swapped = keel_vec2_cross(racing_direction(desc, desc->buoy_count, 0), across) < 0.0f;
    keel_vec2 left = desc->finish[swapped], right = desc->finish[!swapped];
    keel_vec2 outward = keel_vec2_normalize(keel_vec2_sub(right, left));
    return (keel_gate){
        .kind = KEEL_GATE_FINISH,
        .position = gate_position(desc, desc->buoy_count),
        .outward = outward,
        .forward = keel_vec2_scale(keel_vec2_right(outward), -1),
        .reach = keel_vec2_length(across) / 2,
        .success = {left, right},
        .fail = {keel_vec2_add_scaled(left, outward, -DEFAULT_REACH / 2),
                 keel_vec2_add_scaled(right, outward, DEFAULT_REACH / 2)},
    };
}

static void place_gates(keel_course *course, const keel_course_desc *desc)
{
    keel_gate *gates = writable(course, course->gates);
    course_barrier *posts = writable(course, course->barriers);
    for (int32_t i = 0; i < desc->buoy_count; i++) {
        gates[i] = buoy_gate(desc, i);
        posts[i] = (course_barrier){gates[i].position, gates[i].position};
    }
    gates[desc->buoy_count] = finish_gate(desc);
    for (int32_t end = 0; end < 2; end++) {
        posts[desc->buoy_count + end] = (course_barrier){desc->finish[end], desc->finish[end]};
    }
}

static bool winds_clockwise(const keel_land_desc *land)
{
    float area = 0.0f;
    for (int32_t i = 1; i + 1 < land->count; i++) {
        area += course_side(land->points[0], land->points[i], land->points[i + 1]);
    }
    return area > 0.0f;
}

static course_land place_land(keel_course *course, const keel_land_desc *desc, int32_t first)
{
    keel_vec2 *points = (keel_vec2 *)writable(course, course->points) + first;
    course_corner *corners = (course_corner *)writable(course, course->corners) + first;
    course_barrier *edges = (course_barrier *)writable(course, course->barriers) + course->post_count + first;
    course_land land = {first, desc->count, desc->shore, course_box(desc->points[0], desc->points[0], 0)};

    bool reversed = winds_clockwise(desc) == desc->shore;
    for (int32_t i = 0; i < land.count; i++) {
        points[i] = desc->points[reversed ? land.count - 1 - i : i];
        land.bounds = grown(land.bounds, points[i]);
    }
    for (int32_t i = 0, before = land.count - 1; i < land.count; before = i++) {
        edges[i] = (course_barrier){points[i], points[(i + 1) % land.count]};
        keel_vec2 in = keel_vec2_normalize(keel_vec2_sub(points[i], points[before]));
        keel_vec2 out = keel_vec2_normalize(keel_vec2_sub(edges[i].to, points[i]));
        corners[i].seaward = keel_vec2_scale(keel_vec2_right(keel_vec2_normalize(keel_vec2_add(in, out))), -1);
        corners[i].juts = keel_vec2_cross(in, out) > 0.0f;
    }
    return land;
}

static keel_region barrier_cells(const keel_course *course, int32_t index)
{
    course_barrier barrier = COURSE_ARRAY(course, course_barrier, barriers)[index];
    return course_cells(course->bounds.min, course->cells_per_unit, course_box(barrier.from, barrier.to, 0));
}

/* A counting sort: the starts first count, then mark each cell's end, then step back as the cell is filled. */
static void sort_barriers_into_cells(keel_course *course)
{
    uint16_t *entries = writable(course, course->cell_barriers);
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < course->post_count + course->point_count; i++) {
            keel_region cells = barrier_cells(course, i);
            for (int32_t n = 0; n < cells.width * cells.height; n++) {
                int32_t cell = (cells.y + n / cells.width) * COURSE_GRID_SIDE + cells.x + n % cells.width;
                if (pass == 0) {
                    course->cell_starts[cell]++;
                } else {
                    entries[--course->cell_starts[cell]] = (uint16_t)i;
                }
            }
        }
        for (int32_t cell = 1; pass == 0 && cell <= COURSE_GRID_CELLS; cell++) {
            course->cell_starts[cell] += course->cell_starts[cell - 1];
        }
    }
}

/* Marks the edges of `land` that cross other land. Crossing edges always share a cell. */
static void close_buried_edges(keel_course *course, const course_land *land)
{
    const course_barrier *edges = COURSE_ARRAY(course, course_barrier, barriers) + course->post_count;
    const uint16_t *entries = COURSE_ARRAY(course, uint16_t, cell_barriers);
    course_corner *corners = writable(course, course->corners);
    for (int32_t i = land->first; i < land->first + land->count; i++) {
        keel_region cells = barrier_cells(course, course->post_count + i);
        for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
            const uint32_t *starts = &course->cell_starts[row * COURSE_GRID_SIDE + cells.x];
            for (uint32_t entry = starts[0]; entry < starts[cells.width]; entry++) {
                int32_t other = entries[entry] - course->post_count;
                if (other >= 0 && (other < land->first || other >= land->first + land->count) &&
                    course_crossing(edges[i].from, edges[i].to, edges[other].from, edges[other].to) >= 0.0f) {
                    corners[i].closed = 1;
                }
            }
        }
    }
}

static void measure_room(const keel_course *course, keel_gate *gate)
{
    keel_vec2 end = keel_vec2_add_scaled(gate->position, gate->outward, gate->reach);
    const course_barrier *edges = COURSE_ARRAY(course, course_barrier, barriers) + course->post_count;
    gate->room = gate->reach;
    for (int32_t i = 0; i < course->point_count; i++) {
        float fraction = course_crossing(gate->position, end, edges[i].from, edges[i].to);
        gate->room = fraction >= 0.0f ? keel_min(gate->room, fraction * gate->reach) : gate->room;
    }
}

keel_course *keel_course_init(void *memory, size_t size, const keel_course_desc *desc, keel_error *error)
{
    if (keel_course_validate(desc, error) != KEEL_OK) {
        return NULL;
    }
    layout at = plan(desc);
    if (!memory || size < at.size) {
        keel_fail(error, KEEL_FULL, "the course needs %zu bytes of memory", (size_t)at.size);
        return NULL;
    }
    keel_course *course = memset(memory, 0, at.size);
    course->gate_count = desc->buoy_count + 1;
    course->post_count = desc->buoy_count + 2;
    course->ramp_count = desc->ramp_count;
    course->land_count = desc->land_count;
    course->point_count = at.point_count;
    course->gates = at.gates;
    course->ramps = at.ramps;
    course->lands = at.lands;
    course->points = at.points;
    course->corners = at.corners;
    course->barriers = at.barriers;
    course->cell_barriers = at.cell_barriers;
    course->bounds = bounds_of(desc);
    course->cells_per_unit = cells_per_unit(course->bounds);

    place_gates(course, desc);
    if (desc->ramp_count > 0) {
        memcpy(writable(course, at.ramps), desc->ramps, (size_t)desc->ramp_count * sizeof(keel_ramp));
    }
    course_land *lands = writable(course, at.lands);
    for (int32_t i = 0, first = 0; i < desc->land_count; first += lands[i++].count) {
        lands[i] = place_land(course, &desc->lands[i], first);
    }
    sort_barriers_into_cells(course);
    for (int32_t i = 0; i < desc->land_count; i++) {
        close_buried_edges(course, &lands[i]);
    }
    for (int32_t i = 0; i < course->gate_count; i++) {
        measure_room(course, (keel_gate *)writable(course, at.gates) + i);
    }
    return course;
}

const keel_gate *keel_course_gates(const keel_course *course, int32_t *count)
{
    *count = course->gate_count;
    return COURSE_ARRAY(course, keel_gate, gates);
}

const keel_ramp *keel_course_ramps(const keel_course *course, int32_t *count)
{
    *count = course->ramp_count;
    return COURSE_ARRAY(course, keel_ramp, ramps);
}

int32_t keel_course_land_count(const keel_course *course)
{
    return course->land_count;
}

keel_land keel_course_land(const keel_course *course, int32_t index)
{
    if (index < 0 || index >= course->land_count) {
        return (keel_land){0};
    }
    const course_land *land = &COURSE_ARRAY(course, course_land, lands)[index];
    return (keel_land){COURSE_ARRAY(course, keel_vec2, points) + land->first, land->count, land->shore, land->bounds};
}

keel_rect keel_course_bounds(const keel_course *course)
{
    return course->bounds;
}

keel_vec2 keel_course_grid_position(const keel_course *course, int32_t slot)
{
    const keel_gate *finish = &COURSE_ARRAY(course, keel_gate, gates)[course->gate_count - 1];
    int32_t row = keel_max_int(slot, 0) / 3, lane = keel_max_int(slot, 0) % 3 - 1;
    float lane_spacing = keel_min(GRID_LANE_SPACING, finish->reach * 0.55f);
    keel_vec2 middle = keel_vec2_add_scaled(finish->position, finish->forward, -GRID_ROW_SPACING * (float)(row + 1));
    return keel_vec2_add_scaled(middle, finish->outward, lane_spacing * (float)lane);
}
