/* What a craft runs into or over, and the way round it. */
#include "world/course_private.h"

#include "base/within_world.h"

#include <float.h>
#include <math.h>

/* A wedge of land takes a push from each side, and sometimes again. */
enum { MOST_PUSHES = 4, MOST_DETOURS = 3 };

bool keel_course_polygon_holds(const keel_vec2 *points, int32_t count, keel_vec2 point)
{
    bool inside = false;
    for (int32_t i = 0, before = count - 1; i < count; before = i++) {
        bool downward = points[i].y > point.y;
        if (downward != (points[before].y > point.y)) {
            inside ^= (course_side(points[before], points[i], point) > 0.0f) == downward;
        }
    }
    return inside;
}

bool keel_course_is_land(const keel_course *course, keel_vec2 point)
{
    for (int32_t i = 0; i < course->land_count; i++) {
        keel_land land = keel_course_land(course, i);
        bool inside =
            keel_rect_contains(land.bounds, point) && keel_course_polygon_holds(land.points, land.count, point);
        if (inside != land.shore) {
            return true;
        }
    }
    return false;
}

typedef struct sweep {
    keel_vec2 from, to;
    float radius;
    bool over_posts;
    bool moved, hit_land;
} sweep;

static bool push_from_point(sweep *move, keel_vec2 point, float reach)
{
    keel_vec2 away = keel_vec2_sub(move->to, point);
    float distance_squared = keel_vec2_dot(away, away);
    /* The slack lets a circle that was just pushed out come to rest. */
    if (distance_squared >= reach * reach * 0.999f || distance_squared == 0.0f) {
        return false;
    }
    move->to = keel_vec2_add_scaled(point, away, reach / sqrtf(distance_squared));
    move->moved = true;
    return true;
}

static void push_from_edge(sweep *move, course_barrier edge)
{
    if (course_side(edge.from, edge.to, move->to) <= 0.0f) {
        move->hit_land |= push_from_point(move, course_nearest(edge.from, edge.to, move->to), move->radius);
        return;
    }
    float fraction = course_crossing(move->from, move->to, edge.from, edge.to);
    if (fraction >= 0.0f) {
        keel_vec2 landward = keel_vec2_right(keel_vec2_normalize(keel_vec2_sub(edge.to, edge.from)));
        move->to = keel_vec2_add_scaled(keel_vec2_lerp(move->from, move->to, fraction), landward, -move->radius);
        move->moved = move->hit_land = true;
    }
}

static void push_from_barriers(const keel_course *course, sweep *move)
{
    const course_barrier *barriers = COURSE_ARRAY(course, course_barrier, barriers);
    const uint16_t *entries = COURSE_ARRAY(course, uint16_t, cell_barriers);
    keel_rect area = course_box(move->from, move->to, move->radius + KEEL_BUOY_RADIUS);
    keel_region cells = course_cells(course->bounds.min, course->cells_per_unit, area);
    move->moved = false;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        const uint32_t *starts = &course->cell_starts[row * COURSE_GRID_SIDE + cells.x];
        for (uint32_t entry = starts[0]; entry < starts[cells.width]; entry++) {
            if (entries[entry] >= course->post_count) {
                push_from_edge(move, barriers[entries[entry]]);
            } else if (!move->over_posts) {
                push_from_point(move, barriers[entries[entry]].from, move->radius + KEEL_BUOY_RADIUS);
            }
        }
    }
}

bool keel_course_collide(const keel_course *course, keel_vec2 from, keel_vec2 to, float radius, float height,
                         keel_course_contact *contact)
{
    if (!keel_is_finite(from.x + from.y + to.x + to.y)) {
        return false;
    }
    sweep move = {from, to, keel_clamp(radius, 0.25f, KEEL_WORLD_LIMIT), .over_posts = height > KEEL_BUOY_HEIGHT};
    push_from_barriers(course, &move);
    if (!move.moved) {
        return false;
    }
    for (int32_t pushes = 1; pushes < MOST_PUSHES && move.moved; pushes++) {
        push_from_barriers(course, &move);
    }
    keel_vec2 normal = keel_vec2_normalize(keel_vec2_sub(move.to, to));
    if (move.moved && keel_course_is_land(course, move.to)) {
        move.to = from; /* squeezed in a crack narrower than the circle */
    }
    *contact = (keel_course_contact){move.to, normal, move.hit_land};
    return true;
}

float keel_course_ramp_height(const keel_course *course, keel_vec2 point, keel_vec2 *slope)
{
    const keel_ramp *ramps = COURSE_ARRAY(course, keel_ramp, ramps);
    for (const keel_ramp *ramp = ramps; ramp < ramps + course->ramp_count; ramp++) {
        keel_vec2 run = keel_vec2_sub(ramp->lip, ramp->foot);
        /* Along and across, both times the ramp's length. */
        keel_vec2 local = keel_vec2_unrotate(keel_vec2_sub(point, ramp->foot), run);
        float length_squared = keel_vec2_dot(run, run);
        if (local.x > 0.0f && local.x <= length_squared && fabsf(local.y) <= sqrtf(length_squared) * ramp->width / 2) {
            *slope = keel_vec2_scale(run, ramp->height / length_squared);
            return ramp->height * local.x / length_squared;
        }
    }
    *slope = (keel_vec2){0};
    return 0.0f;
}

/* Where a straight run first meets one piece of land, and the edge by which it leaves for the last time. */
typedef struct blockage {
    float first; /* a fraction of the run; above 1 if the run is clear */
    int32_t last_edge;
} blockage;

static blockage find_blockage(const keel_course *course, const course_land *land, keel_vec2 from, keel_vec2 to)
{
    const course_barrier *edges = COURSE_ARRAY(course, course_barrier, barriers) + course->post_count + land->first;
    blockage found = {.first = 2.0f};
    float last = -1.0f;
    for (int32_t i = 0; i < land->count; i++) {
        float fraction = course_crossing(from, to, edges[i].from, edges[i].to);
        if (fraction >= 0.0f) {
            found.first = keel_min(found.first, fraction);
            found.last_edge = fraction > last ? i : found.last_edge;
            last = keel_max(last, fraction);
        }
    }
    return found;
}

/* Walks the coast both ways from where the run leaves it. Of the corners in sight, the best is the one with the least
 * distance to it and on along the coast; that sum only falls as a craft follows it, so it cannot be led in circles. */
static keel_vec2 best_corner(const keel_course *course, const course_land *land, int32_t last_edge, keel_vec2 from,
                             keel_vec2 to, float clearance)
{
    const keel_vec2 *points = COURSE_ARRAY(course, keel_vec2, points) + land->first;
    const course_corner *corners = COURSE_ARRAY(course, course_corner, corners) + land->first;
    keel_vec2 best = to;
    float least = FLT_MAX;
    for (int32_t onward = 0; onward < 2; onward++) {
        keel_vec2 behind = to;
        float walked = 0.0f;
        for (int32_t n = 0, i = (last_edge + onward) % land->count; n < land->count && walked < least; n++) {
            keel_vec2 off = keel_vec2_add_scaled(points[i], corners[i].seaward, clearance);
            walked += keel_vec2_distance(behind, off);
            behind = off;
            float away = keel_vec2_distance(from, off);
            if (walked + away < least && away > clearance / 2 && find_blockage(course, land, from, off).first > 1.0f &&
                !keel_course_is_land(course, off)) {
                least = walked + away;
                best = off;
            }
            int32_t next = (i + (onward ? 1 : land->count - 1)) % land->count;
            if (corners[onward ? i : next].closed) {
                break;
            }
            i = next;
        }
    }
    return best;
}

/* What lies close to a run: the land that first blocks it, and the nearest corner that it would graze. */
typedef struct lookout {
    int32_t blocking_edge, grazed_corner; /* -1 for none */
    float blocked_at, grazed_at;
} lookout;

static lookout look_along(const keel_course *course, keel_vec2 from, keel_vec2 to, float clearance)
{
    const course_barrier *edges = COURSE_ARRAY(course, course_barrier, barriers) + course->post_count;
    const course_corner *corners = COURSE_ARRAY(course, course_corner, corners);
    const uint16_t *entries = COURSE_ARRAY(course, uint16_t, cell_barriers);
    keel_vec2 direction = keel_vec2_normalize(keel_vec2_sub(to, from));
    lookout seen = {-1, -1, 2.0f, keel_vec2_distance(from, to) - clearance};

    keel_region cells = course_cells(course->bounds.min, course->cells_per_unit, course_box(from, to, clearance));
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        const uint32_t *starts = &course->cell_starts[row * COURSE_GRID_SIDE + cells.x];
        for (uint32_t entry = starts[0]; entry < starts[cells.width]; entry++) {
            int32_t i = entries[entry] - course->post_count;
            if (i < 0) {
                continue;
            }
            float fraction = course_crossing(from, to, edges[i].from, edges[i].to);
            if (fraction >= 0.0f && fraction < seen.blocked_at) {
                seen.blocked_at = fraction;
                seen.blocking_edge = i;
            }
            keel_vec2 local = keel_vec2_unrotate(keel_vec2_sub(edges[i].from, from), direction);
            bool faces_run = keel_vec2_cross(direction, corners[i].seaward) * local.y < 0.0f;
            if (corners[i].juts && faces_run && fabsf(local.y) < clearance * 0.7f && local.x > clearance &&
                local.x < seen.grazed_at) {
                seen.grazed_at = local.x;
                seen.grazed_corner = i;
            }
        }
    }
    return seen;
}

keel_vec2 keel_course_way_round(const keel_course *course, keel_vec2 from, keel_vec2 to, float clearance)
{
    clearance = keel_clamp(clearance, 1, 1000);
    lookout seen = look_along(course, from, to, clearance);
    /* The way round one piece of land may be blocked by another. */
    for (int32_t detours = 0; detours < MOST_DETOURS && seen.blocking_edge >= 0; detours++) {
        const course_land *land = COURSE_ARRAY(course, course_land, lands);
        while (seen.blocking_edge >= land->first + land->count) {
            land++;
        }
        to = best_corner(course, land, find_blockage(course, land, from, to).last_edge, from, to, clearance);
        seen = look_along(course, from, to, clearance);
    }
    if (seen.grazed_corner < 0) {
        return keel_vec2_finite_or_zero(to);
    }
    return keel_vec2_add_scaled(COURSE_ARRAY(course, keel_vec2, points)[seen.grazed_corner],
                                COURSE_ARRAY(course, course_corner, corners)[seen.grazed_corner].seaward, clearance);
}
