/* An endless tiled background under any turn and zoom, sampled from one upright tile. It drifts, and shimmers through
 * frames. Where the tile is transparent the canvas shows through, so it can lie over keel/water_draw.h's shading.
 *
 *     keel_backdrop_desc desc = {.image = ripples, .frame_count = 3};
 *     size_t size = keel_backdrop_size(&desc);
 *     const keel_backdrop *backdrop = keel_backdrop_init(malloc(size), size, &desc);
 *
 *     keel_backdrop_motion motion = {.drift = {6, 0}, .frame_rate = 4};
 *     keel_backdrop_draw(&canvas, &camera, backdrop, &motion, seconds); */
#ifndef KEEL_BACKDROP_H
#define KEEL_BACKDROP_H

#include "keel/camera.h"
#include "keel/image.h"

KEEL_BEGIN_DECLS

enum { KEEL_BACKDROP_MAX_SIDE = 4096 };

/* The tile laid out for drawing. It has no pointers, and no longer needs its image. Its layout depends on the target,
 * so make it at load, and do not store it. */
typedef struct keel_backdrop keel_backdrop;

typedef struct keel_backdrop_desc {
    const keel_image *image; /* the frames side by side; at most KEEL_BACKDROP_MAX_SIDE pixels each way */
    int32_t frame_count;     /* it divides the image's width; 0 means 1 */
} keel_backdrop_desc;

typedef struct keel_backdrop_motion {
    keel_vec2 drift;  /* world units a second */
    float frame_rate; /* frames a second */
} keel_backdrop_motion;

/* 0 if `desc` is invalid. */
size_t keel_backdrop_size(const keel_backdrop_desc *desc);

/* NULL if `desc` is invalid or the memory is missing or too small. */
const keel_backdrop *keel_backdrop_init(void *memory, size_t size, const keel_backdrop_desc *desc);

/* Blends into each pixel of the clip the texel under its centre. A texel is one world unit, and at 0 `seconds` frame 0
 * has its top left corner at the origin. Tiles that share an edge are never on the same frame, unless there is only
 * one. `seconds` is any clock that you like, and a double so that it stays smooth for days.
 *
 * A NULL backdrop draws nothing, a NULL motion holds still, and a NULL camera makes the canvas the world. Wide
 * transparent areas cost next to nothing, as do wide plain ones in 1-bit. Below a zoom of 1/3 drawing is several times
 * slower. */
void keel_backdrop_draw(keel_canvas *canvas, const keel_camera *camera, const keel_backdrop *backdrop,
                        const keel_backdrop_motion *motion, double seconds);

KEEL_END_DECLS

#endif
