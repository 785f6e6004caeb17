/* Affine transforms: any mix of moving, turning, scaling, mirroring and shearing.
 *
 *     keel_transform view = keel_transform_from_camera(&camera);
 *     keel_transform place = keel_transform_place(hull_center, boat.position, boat.angle, (keel_vec2){1, 1});
 *     keel_transform to_screen = keel_transform_then(place, view); */
#ifndef KEEL_TRANSFORM_H
#define KEEL_TRANSFORM_H

#include "keel/camera.h"

KEEL_BEGIN_DECLS

/* Takes (x, y) to origin + x * x_axis + y * y_axis. The six numbers are in the order of SVG's matrix(). */
typedef struct keel_transform {
    keel_vec2 x_axis, y_axis, origin;
} keel_transform;

keel_transform keel_transform_identity(void);
keel_transform keel_transform_move(keel_vec2 offset);
/* About the origin. A negative factor mirrors. */
keel_transform keel_transform_scale(keel_vec2 factors);
/* About `pivot`, which stays where it is. */
keel_transform keel_transform_turn(keel_vec2 pivot, float angle);
/* Scales and then turns about `pivot`, and puts that point at `position`. */
keel_transform keel_transform_place(keel_vec2 pivot, keel_vec2 position, float angle, keel_vec2 scale);
/* From the world to the screen. A NULL camera gives the identity. */
keel_transform keel_transform_from_camera(const keel_camera *camera);

/* Does `first`, and then `second`. */
keel_transform keel_transform_then(keel_transform first, keel_transform second);
/* False, with `*inverse` untouched, if the transform flattens the plane or is not finite. */
bool keel_transform_invert(keel_transform transform, keel_transform *inverse);

keel_vec2 keel_transform_point(keel_transform transform, keel_vec2 point);
/* The least upright rectangle that holds the transformed one. */
keel_rect keel_transform_rect(keel_transform transform, keel_rect rect);

KEEL_END_DECLS

#endif
