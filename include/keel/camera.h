/* A view of the world that moves, turns and zooms.
 *
 *     keel_camera camera = keel_camera_centered(400, 240);
 *     camera.position = boat.position;
 *     camera.angle = boat.heading + KEEL_PI / 2;   // the boat points up the screen
 *     keel_canvas_fill_circle(&canvas, keel_camera_to_screen(&camera, buoy), 6 * camera.zoom, KEEL_BLACK); */
#ifndef KEEL_CAMERA_H
#define KEEL_CAMERA_H

#include "keel/canvas.h"
#include "keel/debug_draw.h"

KEEL_BEGIN_DECLS

typedef struct keel_camera {
    keel_vec2 position; /* the point of the world that shows at `anchor` */
    keel_vec2 anchor;   /* on screen, in pixels; the view turns and zooms about it */
    float angle;        /* the direction in the world that points right on screen */
    float zoom;         /* pixels a world unit; anything but a positive, finite number counts as 1 */
} keel_camera;

/* Unturned, at zoom 1, with the world's origin in the middle of a screen of this size. */
keel_camera keel_camera_centered(int32_t width, int32_t height);

keel_vec2 keel_camera_to_screen(const keel_camera *camera, keel_vec2 world);
keel_vec2 keel_camera_to_world(const keel_camera *camera, keel_vec2 screen);

/* The least rectangle of the world that holds all that shows in `screen`, which is usually the canvas's clip. */
keel_rect keel_camera_visible(const keel_camera *camera, keel_region screen);

/* A camera with its sine and cosine worked out once, for many points. */
typedef struct keel_projection {
    keel_vec2 position, anchor;
    keel_vec2 turn; /* keel_vec2_rotate by this takes an offset in the world to one on screen, zoom included */
} keel_projection;

/* A NULL camera leaves points as they are. */
keel_projection keel_camera_projection(const keel_camera *camera);
keel_vec2 keel_project(const keel_projection *projection, keel_vec2 world);
keel_vec2 keel_unproject(const keel_projection *projection, keel_vec2 screen);
/* To a whole pixel, as sprites and tiles are placed. Unless the camera is turned, the point and the camera are rounded
 * apart, so things that stand still never shift against each other. */
keel_vec2 keel_project_to_pixel(const keel_projection *projection, keel_vec2 world);

/* What the callbacks of keel_debug_draw_on work with. */
typedef struct keel_debug_view {
    keel_canvas *canvas;
    keel_projection projection;
} keel_debug_view;

/* Fills `view`, and returns callbacks that draw on `canvas` through `camera` for as long as `view` lasts. Lines get
 * a dark edge and text a dark plate, so that they read over any picture.
 *
 *     keel_debug_view view;
 *     keel_debug_draw draw = keel_debug_draw_on(&canvas, &camera, &view); */
keel_debug_draw keel_debug_draw_on(keel_canvas *canvas, const keel_camera *camera, keel_debug_view *view);

KEEL_END_DECLS

#endif
