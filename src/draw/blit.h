/* Copies part of an image to a canvas: what sprites, stacks and tiles all come down to. */
#ifndef KEEL_DRAW_BLIT_H
#define KEEL_DRAW_BLIT_H

#include "draw/ink.h"
#include "draw/strip.h"
#include "keel/sprite.h"

typedef struct keel_blit {
    const keel_image *image;
    keel_region part; /* within the image */
    uint32_t flips;
    keel_color tint, flash;
} keel_blit;

/* Which point of a picture each pixel's centre shows, in 16.16 texels that wrap. Whole numbers leave no doubt about
 * which of two neighbouring tiles a pixel belongs to. */
typedef struct keel_sampler {
    uint32_t u, v;           /* at pixel (0, 0) */
    uint32_t u_by_x, v_by_x; /* a step to the right */
    uint32_t u_by_y, v_by_y; /* a step down */
} keel_sampler;

/* Where a flipped part lies on screen: its top left corner, and the size of a texel across and down. */
typedef struct keel_placement {
    keel_vec2 corner, across, down;
} keel_placement;

/* The same, worked out for one canvas. */
typedef struct keel_warp {
    keel_sampler sampler; /* from the top left of the unflipped part */
    keel_region box;      /* no pixel outside it is touched */
} keel_warp;

/* Cuts the part to its image. False if nothing would show. */
bool keel_blit_prepare(keel_blit *blit);

/* The part's width and height once it is flipped. */
static inline keel_cell keel_blit_size(const keel_blit *blit)
{
    keel_region part = blit->part;
    return blit->flips & KEEL_FLIP_DIAGONAL ? (keel_cell){part.height, part.width}
                                            : (keel_cell){part.width, part.height};
}

/* Pixel for pixel, with the top left corner at (x, y). */
void keel_blit_straight(const keel_canvas *canvas, const keel_blit *blit, int32_t x, int32_t y);

/* The sampler that undoes `placement`, exact near the pixel `near`. False if the placement is flat or not finite. */
bool keel_sampler_make(keel_sampler *sampler, const keel_placement *placement, keel_cell near);

/* The pixels on and next to the canvas that the placed part may touch. */
keel_region keel_blit_box(const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement);

/* Turns a sampler of the flipped part into one of the part as it is stored. */
keel_sampler keel_sampler_unflip(keel_sampler sampler, const keel_blit *blit);

/* All three of those. False if nothing would show. */
bool keel_warp_make(keel_warp *warp, const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement);

void keel_blit_warped(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp);

/* Straight if the placement allows, and warped if not. */
void keel_blit_placed(const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement);

/* The pixels of one row that fall inside the part. */
typedef struct keel_texel_run {
    int32_t x, count;
    uint32_t u, v; /* at `x`, from the image's top left */
} keel_texel_run;

/* Narrows the steps from `*first` up to `*end` to those at which `start` + step * `slope` is from 0 to below `limit`.
 */
KEEL_SPECIALIZED void keel_narrow_steps(uint32_t start, uint32_t slope, uint32_t limit, uint32_t *first, uint32_t *end)
{
    if (slope >> 31) {
        start = limit - 1 - start;
        slope = 0u - slope;
    }
    bool before = start >> 31;
    if (start >= limit && (!before || slope == 0)) {
        *end = 0;
    } else if (slope > 0) {
        uint32_t enters = before ? ~start / slope + 1 : 0;
        uint32_t leaves = (limit - 1 - start) / slope + 1;
        *first = enters > *first ? enters : *first;
        *end = leaves < *end ? leaves : *end;
    }
}

/* Of the `width` pixels from (x, y). Every texel of the run is inside the part, whatever the sampler holds. */
KEEL_SPECIALIZED keel_texel_run keel_sampler_run(const keel_sampler *sampler, keel_region part, int32_t x, int32_t y,
                                                 int32_t width)
{
    uint32_t u = sampler->u + (uint32_t)x * sampler->u_by_x + (uint32_t)y * sampler->u_by_y;
    uint32_t v = sampler->v + (uint32_t)x * sampler->v_by_x + (uint32_t)y * sampler->v_by_y;
    uint32_t first = 0;
    uint32_t end = (uint32_t)width;
    keel_narrow_steps(u, sampler->u_by_x, (uint32_t)part.width << 16, &first, &end);
    keel_narrow_steps(v, sampler->v_by_x, (uint32_t)part.height << 16, &first, &end);
    if (first >= end) {
        return (keel_texel_run){0};
    }
    return (keel_texel_run){x + (int32_t)first, (int32_t)(end - first),
                            u + first * sampler->u_by_x + ((uint32_t)part.x << 16),
                            v + first * sampler->v_by_x + ((uint32_t)part.y << 16)};
}

/* The two canvases' halves of keel_blit_straight and keel_blit_warped. `box` is within the clip, and `from` is the
 * texel that its top left pixel shows. */
void keel_blit_straight_mono(const keel_canvas *canvas, const keel_blit *blit, keel_region box, keel_cell from);
void keel_blit_straight_color(const keel_canvas *canvas, const keel_blit *blit, keel_region box, keel_cell from);
void keel_blit_warped_mono(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp);
void keel_blit_warped_color(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp);

#endif
