/* Fake lighting: coloured point lights with soft falloff and soft shadows, over an ambient level. Draw the scene as if
 * fully lit, then darken it.
 *
 *     keel_lighting_desc desc = {.width = 400, .height = 240, .format = canvas.format};
 *     size_t size = keel_lighting_size(&desc);
 *     keel_lighting *lighting = keel_lighting_init(malloc(size), size, &desc);
 *
 *     keel_lighting_begin(lighting, &camera, KEEL_RGB(0x101828));                      // each frame
 *     keel_lighting_add(lighting, &(keel_light){torch, 120, KEEL_RGB(0xFFC080), 1}, &walls);
 *     keel_lighting_apply(lighting, &canvas);
 *
 * Light is worked out once for every 4x4 pixels. Nothing is kept from one frame to the next, so scratch memory will do.
 */
#ifndef KEEL_LIGHTING_H
#define KEEL_LIGHTING_H

#include "keel/camera.h"
#include "keel/walls.h"

KEEL_BEGIN_DECLS

enum { KEEL_LIGHT_MAX_RADIUS = 1024 }; /* pixels on screen; a larger one is cut down */

typedef struct keel_lighting keel_lighting;

typedef struct keel_lighting_desc {
    int32_t width, height;     /* of the canvas, from 1 to 8,192 */
    keel_canvas_format format; /* 1-bit keeps only brightness */
} keel_lighting_desc;

/* At distance d it gives color * strength * (1 - (d / radius)^2)^2. Lights add up, to at most twice full brightness. */
typedef struct keel_light {
    keel_vec2 position; /* keep it 4 pixels or more from any wall, or part of it is shut in */
    float radius;       /* world units; under two pixels it gives nothing */
    keel_color color;
    float strength; /* from 0 to 4 */
} keel_light;

/* 0 if `desc` is invalid. */
size_t keel_lighting_size(const keel_lighting_desc *desc);
/* Starts dark. NULL if `desc` is invalid or the memory is missing or too small. */
keel_lighting *keel_lighting_init(void *memory, size_t size, const keel_lighting_desc *desc);

/* Sets all to `ambient`; white leaves a scene as it is. A NULL camera means that positions are on the screen. A camera
 * may move and zoom, but a turned one gives KEEL_UNSUPPORTED, and lights are then placed as if it were not turned. */
keel_status keel_lighting_begin(keel_lighting *lighting, const keel_camera *camera, keel_color ambient);

/* Light reaches a few pixels into a wall, to show its face, but never through it. `walls` may be NULL. A light outside
 * the view costs next to nothing, and one with a NaN in it is left out. */
void keel_lighting_add(keel_lighting *lighting, const keel_light *light, const keel_walls *walls);

/* The light at a point of the world, up to white, for tinting or hiding what is drawn later. Black outside the view. */
keel_color keel_lighting_at(const keel_lighting *lighting, keel_vec2 point);

/* Multiplies the canvas by the light, within its clip. On the 1-bit canvas that blacks out pixels in a Bayer pattern
 * which moves with the world. KEEL_INVALID for a canvas of another format or a larger size. */
keel_status keel_lighting_apply(const keel_lighting *lighting, keel_canvas *canvas);

/* Marks a light's place and reach. */
void keel_light_debug_draw(const keel_light *light, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
