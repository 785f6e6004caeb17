#include "motion/shape_private.h"

#include <math.h>

#define LEAST_SIZE 0.001f

static bool is_size(float size)
{
    return size >= LEAST_SIZE && size <= KEEL_WORLD_LIMIT;
}

keel_shape keel_shape_circle(float radius)
{
    if (!is_size(radius)) {
        return (keel_shape){0};
    }
    return (keel_shape){.radius = radius, .area = KEEL_PI * radius * radius, .inertia = radius * radius / 2};
}

keel_shape keel_shape_box(keel_vec2 size)
{
    keel_shape shape = {0};
    float x = size.x / 2, y = size.y / 2;
    if (is_size(size.x) && is_size(size.y)) {
        keel_shape_polygon(&shape, (keel_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, NULL);
    }
    return shape;
}

/* A fan of triangles from the first corner, which keeps the sums small far from the origin. The area is negative if
 * the corners run anticlockwise. */
static keel_shape_slice measure(const keel_vec2 *points, int32_t count)
{
    float twice_area = 0;
    keel_vec2 moment = {0, 0};
    for (int32_t i = 2; i < count; i++) {
        keel_vec2 a = keel_vec2_sub(points[i - 1], points[0]), b = keel_vec2_sub(points[i], points[0]);
        float weight = keel_vec2_cross(a, b);
        twice_area += weight;
        moment = keel_vec2_add_scaled(moment, keel_vec2_add(a, b), weight);
    }
    if (!(fabsf(twice_area) > LEAST_SIZE * LEAST_SIZE)) {
        return (keel_shape_slice){0};
    }
    return (keel_shape_slice){twice_area / 2, keel_vec2_add_scaled(points[0], moment, 1 / (3 * twice_area))};
}

/* Every corner is held against every edge, since a star turns the same way at each corner too. */
static bool bounds_all_corners(const keel_shape *shape, int32_t edge)
{
    for (int32_t i = 0; i < shape->count; i++) {
        float outside = keel_vec2_dot(keel_vec2_sub(shape->points[i], shape->points[edge]), shape->normals[edge]);
        if (outside > 1e-5f * shape->radius) {
            return false;
        }
    }
    return true;
}

keel_status keel_shape_polygon(keel_shape *shape, const keel_vec2 *points, int32_t count, keel_error *error)
{
    *shape = (keel_shape){0};
    if (!points || count < 3 || count > KEEL_SHAPE_MAX_POINTS) {
        return keel_fail(error, KEEL_INVALID, "a polygon has %d corners; give it from 3 to %d", points ? (int)count : 0,
                         KEEL_SHAPE_MAX_POINTS);
    }
    keel_shape_slice whole = measure(points, count);
    keel_shape made = {.count = count, .area = fabsf(whole.area), .center = whole.center};
    for (int32_t i = 0; i < count; i++) {
        made.points[i] = keel_vec2_sub(points[whole.area > 0 ? i : count - 1 - i], whole.center);
        made.radius = keel_max(made.radius, keel_vec2_length(made.points[i]));
    }
    if (!(made.area > 0.0f && keel_is_finite(made.area) && made.radius <= KEEL_WORLD_LIMIT)) {
        return keel_fail(error, KEEL_INVALID, "a polygon is flat or too large; give it an area, within %d units",
                         (int)KEEL_WORLD_LIMIT);
    }
    for (int32_t i = 0; i < count; i++) {
        keel_vec2 a = made.points[i], b = made.points[keel_shape_next(i, count)];
        made.normals[i] = keel_vec2_normalize(keel_vec2_right(keel_vec2_sub(a, b)));
        if (keel_vec2_distance(a, b) < LEAST_SIZE / 2 || !bounds_all_corners(&made, i)) {
            return keel_fail(error, KEEL_INVALID,
                             "a polygon has a dent or a repeated corner beside corner %d; make it convex",
                             (int)(whole.area > 0 ? i + 1 : count - i));
        }
        made.inertia += keel_vec2_cross(a, b) * (keel_vec2_dot(a, a) + keel_vec2_dot(a, b) + keel_vec2_dot(b, b)) /
                        (12 * made.area);
    }
    *shape = made;
    return KEEL_OK;
}

keel_rect keel_shape_bounds(const keel_shape *shape, keel_pose pose)
{
    float reach = shape->count ? 0.0f : shape->radius;
    keel_vec2 turn = keel_vec2_from_angle(pose.angle), low = {-reach, -reach}, high = {reach, reach};
    for (int32_t i = 0, count = keel_shape_count(shape); i < count; i++) {
        keel_vec2 corner = keel_vec2_rotate(shape->points[i], turn);
        low = (keel_vec2){keel_min(low.x, corner.x), keel_min(low.y, corner.y)};
        high = (keel_vec2){keel_max(high.x, corner.x), keel_max(high.y, corner.y)};
    }
    return (keel_rect){keel_vec2_add(pose.position, low), keel_vec2_add(pose.position, high)};
}

/* In both of these the line lies `distance` along `normal` from the shape's origin. */

static keel_shape_slice cut_circle(float radius, keel_vec2 normal, float distance)
{
    float half_chord = sqrtf(radius * radius - distance * distance);
    float area = radius * radius * keel_atan2(half_chord, distance) - distance * half_chord;
    if (!(area > 0.0f)) {
        return (keel_shape_slice){0};
    }
    float reach = 2 * half_chord * half_chord * half_chord / (3 * area);
    return (keel_shape_slice){area, keel_vec2_scale(normal, keel_min(reach, radius))};
}

static keel_shape_slice cut_polygon(const keel_shape *shape, keel_vec2 normal, float distance)
{
    keel_vec2 kept[2 * KEEL_SHAPE_MAX_POINTS];
    int32_t count = keel_shape_count(shape), kept_count = 0;
    keel_vec2 from = shape->points[count - 1];
    float from_past = keel_vec2_dot(from, normal) - distance;
    for (int32_t i = 0; i < count; i++) {
        keel_vec2 to = shape->points[i];
        float to_past = keel_vec2_dot(to, normal) - distance;
        if ((from_past > 0.0f) != (to_past > 0.0f)) {
            kept[kept_count++] = keel_vec2_lerp(from, to, from_past / (from_past - to_past));
        }
        if (to_past > 0.0f) {
            kept[kept_count++] = to;
        }
        from = to;
        from_past = to_past;
    }
    return kept_count < 3 ? (keel_shape_slice){0} : measure(kept, kept_count);
}

keel_shape_slice keel_shape_cut(const keel_shape *shape, keel_pose pose, keel_vec2 point, keel_vec2 normal)
{
    float distance = keel_vec2_dot(keel_vec2_sub(point, pose.position), normal);
    if (!(fabsf(distance) < shape->radius)) {
        return (keel_shape_slice){.area = distance < 0.0f ? shape->area : 0.0f};
    }
    if (keel_shape_count(shape) == 0) {
        return cut_circle(shape->radius, normal, distance);
    }
    keel_vec2 turn = keel_vec2_from_angle(pose.angle);
    keel_shape_slice slice = cut_polygon(shape, keel_vec2_unrotate(normal, turn), distance);
    return (keel_shape_slice){slice.area, keel_vec2_rotate(slice.center, turn)};
}

void keel_shape_debug_draw(const keel_shape *shape, keel_pose pose, keel_color color, const keel_debug_draw *draw)
{
    if (!keel_debug_shows(draw, keel_shape_bounds(shape, pose))) {
        return;
    }
    keel_vec2 turn = keel_vec2_from_angle(pose.angle);
    int32_t count = keel_shape_count(shape);
    if (count == 0) {
        keel_debug_circle(draw, pose.position, shape->radius, color);
        keel_debug_line(draw, pose.position, keel_vec2_add_scaled(pose.position, turn, shape->radius), color);
    }
    for (int32_t i = 0; i < count; i++) {
        keel_vec2 from = keel_vec2_rotate(shape->points[i], turn);
        keel_vec2 to = keel_vec2_rotate(shape->points[keel_shape_next(i, count)], turn);
        keel_debug_line(draw, keel_vec2_add(pose.position, from), keel_vec2_add(pose.position, to), color);
    }
}

void keel_contact_debug_draw(const keel_contact *contact, const keel_debug_draw *draw)
{
    keel_vec2 tip = keel_vec2_add_scaled(contact->point, contact->normal, 16 + contact->depth);
    keel_debug_circle(draw, contact->point, 2, KEEL_DEBUG_RED);
    keel_debug_arrow(draw, contact->point, tip, KEEL_DEBUG_RED);
}
