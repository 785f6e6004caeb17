#include "keel/camera.h"

#include "draw/ink.h"

keel_camera keel_camera_centered(int32_t width, int32_t height)
{
    return (keel_camera){.anchor = {(float)width / 2, (float)height / 2}, .zoom = 1.0f};
}

keel_projection keel_camera_projection(const keel_camera *camera)
{
    if (!camera) {
        return (keel_projection){.turn = {1.0f, 0.0f}};
    }
    float zoom = camera->zoom > 0.0f && keel_is_finite(camera->zoom) ? camera->zoom : 1.0f;
    keel_vec2 turn = camera->angle == 0.0f ? (keel_vec2){1.0f, 0.0f} : keel_vec2_from_angle(-camera->angle);
    return (keel_projection){camera->position, camera->anchor, keel_vec2_scale(turn, zoom)};
}

keel_vec2 keel_project(const keel_projection *projection, keel_vec2 world)
{
    keel_vec2 offset = keel_vec2_sub(world, projection->position);
    return keel_vec2_add(projection->anchor, keel_vec2_rotate(offset, projection->turn));
}

keel_vec2 keel_unproject(const keel_projection *projection, keel_vec2 screen)
{
    keel_vec2 offset = keel_vec2_unrotate(keel_vec2_sub(screen, projection->anchor), projection->turn);
    return keel_vec2_add_scaled(projection->position, offset, 1.0f / keel_vec2_dot(projection->turn, projection->turn));
}

keel_vec2 keel_camera_to_screen(const keel_camera *camera, keel_vec2 world)
{
    keel_projection projection = keel_camera_projection(camera);
    return keel_project(&projection, world);
}

keel_vec2 keel_camera_to_world(const keel_camera *camera, keel_vec2 screen)
{
    keel_projection projection = keel_camera_projection(camera);
    return keel_unproject(&projection, screen);
}

keel_rect keel_camera_visible(const keel_camera *camera, keel_region screen)
{
    keel_projection projection = keel_camera_projection(camera);
    keel_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        keel_vec2 corner = {(float)screen.x + (i & 1 ? (float)screen.width : 0.0f),
                            (float)screen.y + (i & 2 ? (float)screen.height : 0.0f)};
        corners[i] = keel_unproject(&projection, corner);
    }
    return keel_bounds_of(corners, 4);
}
