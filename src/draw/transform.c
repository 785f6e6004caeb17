#include "keel/transform.h"

#include "draw/affine.h"

keel_transform keel_transform_identity(void)
{
    return keel_transform_move((keel_vec2){0.0f, 0.0f});
}

keel_transform keel_transform_move(keel_vec2 offset)
{
    return (keel_transform){{1.0f, 0.0f}, {0.0f, 1.0f}, offset};
}

keel_transform keel_transform_scale(keel_vec2 factors)
{
    return (keel_transform){{factors.x, 0.0f}, {0.0f, factors.y}, {0.0f, 0.0f}};
}

static keel_transform pinned(keel_vec2 x_axis, keel_vec2 y_axis, keel_vec2 pivot, keel_vec2 position)
{
    keel_transform transform = {x_axis, y_axis};
    transform.origin = keel_vec2_sub(position, keel_affine_vector(&transform, pivot));
    return transform;
}

keel_transform keel_transform_place(keel_vec2 pivot, keel_vec2 position, float angle, keel_vec2 scale)
{
    keel_vec2 turn = keel_vec2_from_angle(angle);
    return pinned(keel_vec2_scale(turn, scale.x), keel_vec2_scale(keel_vec2_right(turn), scale.y), pivot, position);
}

keel_transform keel_transform_turn(keel_vec2 pivot, float angle)
{
    return keel_transform_place(pivot, pivot, angle, (keel_vec2){1.0f, 1.0f});
}

keel_transform keel_transform_from_camera(const keel_camera *camera)
{
    keel_projection view = keel_camera_projection(camera);
    return pinned(view.turn, keel_vec2_right(view.turn), view.position, view.anchor);
}

keel_transform keel_transform_then(keel_transform first, keel_transform second)
{
    return (keel_transform){keel_affine_vector(&second, first.x_axis), keel_affine_vector(&second, first.y_axis),
                            keel_affine_point(&second, first.origin)};
}

bool keel_transform_invert(keel_transform transform, keel_transform *inverse)
{
    float area = keel_vec2_cross(transform.x_axis, transform.y_axis);
    if (area == 0.0f || !keel_is_finite(area)) {
        return false;
    }
    keel_transform result = pinned((keel_vec2){transform.y_axis.y / area, -transform.x_axis.y / area},
                                   (keel_vec2){-transform.y_axis.x / area, transform.x_axis.x / area}, transform.origin,
                                   (keel_vec2){0.0f, 0.0f});
    if (!keel_affine_is_finite(&result)) {
        return false;
    }
    *inverse = result;
    return true;
}

keel_vec2 keel_transform_point(keel_transform transform, keel_vec2 point)
{
    return keel_affine_point(&transform, point);
}

keel_rect keel_transform_rect(keel_transform transform, keel_rect rect)
{
    return keel_affine_rect(&transform, rect);
}
