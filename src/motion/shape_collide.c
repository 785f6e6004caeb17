/* Separating axes. All is worked out relative to the first shape's position, so it is as exact far from the origin. */
#include "motion/shape_private.h"

#include <math.h>

typedef struct placed {
    keel_vec2 points[KEEL_SHAPE_MAX_POINTS], normals[KEEL_SHAPE_MAX_POINTS];
    int32_t count;
} placed;

/* How far something lies outside an edge; negative for inside. */
typedef struct gap {
    float width;
    int32_t edge;
} gap;

static void place(placed *polygon, const keel_shape *shape, keel_vec2 position, float angle)
{
    keel_vec2 turn = keel_vec2_from_angle(angle);
    *polygon = (placed){.count = keel_shape_count(shape)};
    for (int32_t i = 0; i < polygon->count; i++) {
        polygon->points[i] = keel_vec2_add(position, keel_vec2_rotate(shape->points[i], turn));
        polygon->normals[i] = keel_vec2_rotate(shape->normals[i], turn);
    }
}

static gap widest_gap(const placed *polygon, const keel_vec2 *points, int32_t count)
{
    gap widest = {-INFINITY, 0};
    for (int32_t edge = 0; edge < polygon->count; edge++) {
        float width = INFINITY;
        for (int32_t i = 0; i < count; i++) {
            width =
                keel_min(width, keel_vec2_dot(keel_vec2_sub(points[i], polygon->points[edge]), polygon->normals[edge]));
        }
        widest = width > widest.width ? (gap){width, edge} : widest;
    }
    return widest;
}

static keel_contact touch_circle(keel_vec2 normal, float depth, keel_vec2 center, float radius)
{
    return (keel_contact){normal, depth, keel_vec2_add_scaled(center, normal, keel_min(depth / 2 - radius, 0))};
}

static keel_contact circle_on_circle(float first_radius, keel_vec2 center, float radius)
{
    float distance = keel_vec2_length(center), depth = first_radius + radius - distance;
    keel_vec2 normal = distance > 1e-6f ? keel_vec2_scale(center, 1 / distance) : (keel_vec2){1, 0};
    /* The overlap runs along the line of centres, from one circle's near side to the other's far side. */
    float from = keel_max(distance - radius, -first_radius), to = keel_min(first_radius, distance + radius);
    return (keel_contact){normal, depth, keel_vec2_scale(normal, (from + to) / 2)};
}

static keel_contact circle_on_polygon(const placed *polygon, keel_vec2 center, float radius)
{
    gap widest = widest_gap(polygon, &center, 1);
    keel_vec2 from = polygon->points[widest.edge];
    keel_vec2 edge = keel_vec2_sub(polygon->points[keel_shape_next(widest.edge, polygon->count)], from);
    float along = keel_vec2_dot(keel_vec2_sub(center, from), edge) / keel_vec2_dot(edge, edge);
    if (widest.width <= 1e-6f || (along >= 0.0f && along <= 1.0f)) {
        return touch_circle(polygon->normals[widest.edge], radius - widest.width, center, radius);
    }
    keel_vec2 from_corner = keel_vec2_sub(center, keel_vec2_add_scaled(from, edge, keel_clamp(along, 0, 1)));
    return touch_circle(keel_vec2_normalize(from_corner), radius - keel_vec2_length(from_corner), center, radius);
}

static int32_t edge_facing(const placed *polygon, keel_vec2 normal)
{
    int32_t best = 0;
    for (int32_t edge = 1; edge < polygon->count; edge++) {
        best =
            keel_vec2_dot(polygon->normals[edge], normal) < keel_vec2_dot(polygon->normals[best], normal) ? edge : best;
    }
    return best;
}

/* Trims the other polygon's facing edge to the length of the one that was struck, and weighs its ends by depth. So a
 * corner gives itself, and the point slides smoothly to the middle as two edges come to lie flat. */
static keel_contact polygon_on_edge(const placed *struck, gap least, const placed *other)
{
    keel_vec2 normal = struck->normals[least.edge], tangent = keel_vec2_right(normal);
    keel_vec2 start = struck->points[least.edge];
    float length = keel_vec2_distance(start, struck->points[keel_shape_next(least.edge, struck->count)]);
    int32_t facing = edge_facing(other, normal);
    /* In the struck edge's frame: x along it, and y into its polygon. */
    keel_vec2 a = keel_vec2_unrotate(keel_vec2_sub(other->points[facing], start), tangent);
    keel_vec2 b =
        keel_vec2_unrotate(keel_vec2_sub(other->points[keel_shape_next(facing, other->count)], start), tangent);

    keel_vec2 ends[2] = {a, b}, sum = {0, 0};
    float weights = 0;
    for (int32_t i = 0; i < 2; i++) {
        float x = keel_clamp(ends[i].x, 0, length);
        float depth = x == ends[i].x ? ends[i].y : keel_lerp(a.y, b.y, keel_clamp((x - a.x) / (b.x - a.x), 0, 1));
        float weight = keel_max(depth, 1e-12f);
        sum = keel_vec2_add_scaled(sum, (keel_vec2){x, depth / 2}, weight);
        weights += weight;
    }
    keel_vec2 point = keel_vec2_rotate(keel_vec2_scale(sum, 1 / weights), tangent);
    return (keel_contact){normal, -least.width, keel_vec2_add(start, point)};
}

static keel_contact reversed(keel_contact contact)
{
    contact.normal = keel_vec2_scale(contact.normal, -1);
    return contact;
}

static keel_contact polygon_on_polygon(const placed *a, const placed *b)
{
    gap past_a = widest_gap(a, b->points, b->count), past_b = widest_gap(b, a->points, a->count);
    if (past_a.width >= 0.0f || past_b.width >= 0.0f) {
        return (keel_contact){0};
    }
    return past_a.width >= past_b.width ? polygon_on_edge(a, past_a, b) : reversed(polygon_on_edge(b, past_b, a));
}

bool keel_shape_collide(const keel_shape *a, keel_pose a_pose, const keel_shape *b, keel_pose b_pose,
                        keel_contact *contact)
{
    keel_vec2 origin = {0, 0}, offset = keel_vec2_sub(b_pose.position, a_pose.position);
    float reach = a->radius + b->radius;
    if (!(keel_vec2_dot(offset, offset) < reach * reach && a->area > 0.0f && b->area > 0.0f)) {
        return false;
    }
    placed first, second;
    place(&first, a, origin, a_pose.angle);
    place(&second, b, offset, b_pose.angle);
    keel_contact found;
    if (first.count > 0) {
        found = second.count > 0 ? polygon_on_polygon(&first, &second) : circle_on_polygon(&first, offset, b->radius);
    } else {
        found = second.count > 0 ? reversed(circle_on_polygon(&second, origin, a->radius))
                                 : circle_on_circle(a->radius, offset, b->radius);
    }
    if (!(found.depth > 0.0f)) {
        return false;
    }
    *contact = (keel_contact){found.normal, found.depth, keel_vec2_add(a_pose.position, found.point)};
    return true;
}
