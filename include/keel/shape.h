/* Circles and convex polygons, and where two of them touch, by separating axes. keel/body.h makes them bounce.
 *
 *     keel_shape crate = keel_shape_box((keel_vec2){32, 16}), ball = keel_shape_circle(6);
 *     keel_contact contact;
 *     if (keel_shape_collide(&crate, crate_pose, &ball, ball_pose, &contact)) {
 *         ball_pose.position = keel_vec2_add_scaled(ball_pose.position, contact.normal, contact.depth);
 *     } */
#ifndef KEEL_SHAPE_H
#define KEEL_SHAPE_H

#include "keel/debug_draw.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

enum { KEEL_SHAPE_MAX_POINTS = 8 };

typedef struct keel_pose {
    keel_vec2 position;
    float angle;
} keel_pose;

/* Its origin is its centre of area. Make one with the calls below. All zero is nothing, and touches nothing. */
typedef struct keel_shape {
    keel_vec2 points[KEEL_SHAPE_MAX_POINTS];  /* clockwise on screen */
    keel_vec2 normals[KEEL_SHAPE_MAX_POINTS]; /* outwards from the edge that begins at each point */
    int32_t count;                            /* 0 for a circle */
    float radius;                             /* of a circle, or to a polygon's farthest point */
    float area;
    float inertia;    /* for a mass of 1 */
    keel_vec2 center; /* where the origin lay among the points that were given */
} keel_shape;

/* Each gives nothing unless its sizes are from 0.001 to KEEL_WORLD_LIMIT. */
keel_shape keel_shape_circle(float radius);
keel_shape keel_shape_box(keel_vec2 size);

/* From 3 to KEEL_SHAPE_MAX_POINTS corners, either way round. KEEL_INVALID, and nothing, unless they make a convex
 * polygon; the error names the corner. */
keel_status keel_shape_polygon(keel_shape *shape, const keel_vec2 *points, int32_t count, keel_error *error);

/* The least upright rectangle around it. */
keel_rect keel_shape_bounds(const keel_shape *shape, keel_pose pose);

typedef struct keel_contact {
    keel_vec2 normal; /* a unit vector from the first shape towards the second */
    float depth;      /* the least distance that parts them, which is along `normal` */
    keel_vec2 point;  /* in the midst of the overlap; where two edges meet, nearer their deeper end */
} keel_contact;

/* True, and `contact` is filled, if they overlap. Shapes that only touch do not, nor does one whose position is not
 * finite. */
bool keel_shape_collide(const keel_shape *a, keel_pose a_pose, const keel_shape *b, keel_pose b_pose,
                        keel_contact *contact);

/* A piece of a shape. */
typedef struct keel_shape_slice {
    float area;
    keel_vec2 center; /* of that area, from the pose's position, along the world's axes */
} keel_shape_slice;

/* The piece that lies past a line through `point`, on the side that the unit vector `normal` points to. */
keel_shape_slice keel_shape_cut(const keel_shape *shape, keel_pose pose, keel_vec2 point, keel_vec2 normal);

void keel_shape_debug_draw(const keel_shape *shape, keel_pose pose, keel_color color, const keel_debug_draw *draw);
void keel_contact_debug_draw(const keel_contact *contact, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
