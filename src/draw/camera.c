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

/* NaN stays NaN, so that what is drawn there is left out. */
static keel_vec2 round_point(keel_vec2 point)
{
    return (keel_vec2){(float)keel_round_to_int(point.x) + point.x * 0.0f,
                       (float)keel_round_to_int(point.y) + point.y * 0.0f};
}

keel_vec2 keel_project_to_pixel(const keel_projection *projection, keel_vec2 world)
{
    if (projection->turn.y != 0.0f) {
        return round_point(keel_project(projection, world));
    }
    /* The anchor too is rounded by itself, as the middle of an odd width would leave every sum on a tie. */
    keel_vec2 scroll = round_point(keel_vec2_scale(projection->position, projection->turn.x));
    keel_vec2 point = round_point(keel_vec2_scale(world, projection->turn.x));
    return keel_vec2_add(keel_vec2_sub(point, scroll), round_point(projection->anchor));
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
