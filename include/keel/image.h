/* A picture that draws fast on either canvas: colours, and beside them a 1-bit form with its mask.
 *
 *     keel_image_desc desc = {.pixels = colors, .width = 16, .height = 16};
 *     size_t size = keel_image_size(&desc);
 *     const keel_image *image = keel_image_init(malloc(size), size, &desc);
 *     keel_image_draw(&canvas, image, 10, 20);
 *
 * keel/sprite.h flips, turns, scales and tints. */
#ifndef KEEL_IMAGE_H
#define KEEL_IMAGE_H

#include "keel/canvas.h"

KEEL_BEGIN_DECLS

enum { KEEL_IMAGE_MAX_SIDE = 16384 };

enum {
    KEEL_IMAGE_HAS_COLOR = 1,
    KEEL_IMAGE_OPAQUE = 2 /* every pixel is */
};

/* An asset block: this header, then the pixels. */
typedef struct keel_image {
    uint32_t size;
    int32_t width, height;
    uint32_t flags;
} keel_image;

/* How colours become the 1-bit form. Pure black and white come through either way as they are. */
typedef enum keel_image_mono {
    KEEL_IMAGE_DITHER,   /* brightness and alpha become Bayer patterns */
    KEEL_IMAGE_THRESHOLD /* white from a brightness of 128, and shown from an alpha of 128 */
} keel_image_mono;

typedef struct keel_image_desc {
    const keel_color *pixels; /* width * height, row after row */
    int32_t width, height;    /* from 1 to KEEL_IMAGE_MAX_SIDE */
    keel_image_mono mono;
    int32_t brighten; /* from -255 to 255: added to each brightness on the way to 1-bit, so it moves the threshold */
    bool mono_only;   /* leaves the colours out, for a sixteenth of the bytes; it is black and white on any canvas */
} keel_image_desc;

/* A multiple of four; 0 if `desc` is invalid. It does not read the pixels. */
size_t keel_image_size(const keel_image_desc *desc);
/* NULL if `desc` is invalid or `size` too small. */
const keel_image *keel_image_init(void *memory, size_t size, const keel_image_desc *desc);
/* Validates untrusted bytes, which are aligned to four. NULL if they are no image. */
const keel_image *keel_image_check(const void *bytes, size_t size, keel_error *error);

/* Row after row; NULL in an image without colours. */
const keel_color *keel_image_colors(const keel_image *image);

/* The pixel that a canvas of this format is given. 0 outside the image, and wherever it is wholly transparent. */
keel_color keel_image_get_pixel(const keel_image *image, keel_canvas_format format, int32_t x, int32_t y);

/* Puts the top left corner of the image, or of a part of it, at (x, y). A NULL image draws nothing. */
void keel_image_draw(keel_canvas *canvas, const keel_image *image, int32_t x, int32_t y);
void keel_image_draw_part(keel_canvas *canvas, const keel_image *image, keel_region part, int32_t x, int32_t y);

KEEL_END_DECLS

#endif
