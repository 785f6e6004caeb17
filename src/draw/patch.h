/* A small 1-bit picture on the stack, gathered from the front backwards. A pixel that is hidden is never sampled, and
 * an outline is a few shifts of the mask.
 *
 *     for (keel_patch patch = {0}; keel_patch_next(&patch, area);) {
 *         keel_patch_gather(&patch, canvas, &blit, &warp);
 *         keel_patch_outline(&patch, canvas, &ink);
 *     } */
#ifndef KEEL_DRAW_PATCH_H
#define KEEL_DRAW_PATCH_H

#include "draw/blit.h"
#include "draw/texels.h"

enum { KEEL_PATCH_WIDTH = 30, KEEL_PATCH_HEIGHT = 62 };

typedef struct keel_patch {
    keel_region inside;                         /* on the canvas */
    keel_mono_word rows[KEEL_PATCH_HEIGHT + 2]; /* with a margin of a pixel all round */
} keel_patch;

/* Empties the patch and moves it to the next piece of `area`, which is within the clip. False when there is none. */
bool keel_patch_next(keel_patch *patch, keel_region area);

/* Adds a part behind what the patch holds. For a colour canvas only the mask is of use. */
void keel_patch_gather(keel_patch *patch, const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp);

/* Paints the empty pixels that share an edge with a full one. */
void keel_patch_outline(const keel_patch *patch, const keel_canvas *canvas, const keel_ink *ink);

/* Only on the 1-bit canvas. */
void keel_patch_paint(const keel_patch *patch, const keel_canvas *canvas, keel_color tint, keel_color flash);

/* The part of the clip that an outline of anything in `box` may touch. */
static inline keel_region keel_patch_area(const keel_canvas *canvas, keel_region box)
{
    return keel_region_intersect((keel_region){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, canvas->clip);
}

#endif
