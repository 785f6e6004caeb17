/* How a backdrop is stored, and the kernels that draw it in blocks of 8x8 pixels.
 *
 * The frames lie side by side in a strip, and the world is paved with strips as a wall is with bricks, each course
 * shifted by a whole number of frames. So neighbouring tiles differ, and the next frame is a step of one tile to the
 * right. An apron along the right and the bottom repeats what comes next, so nothing wraps inside a block. */
#ifndef KEEL_DRAW_BACKDROP_LAYOUT_H
#define KEEL_DRAW_BACKDROP_LAYOUT_H

#include "base/simd.h"
#include "keel/backdrop.h"

enum { KEEL_BACKDROP_BLOCK = 8, KEEL_BACKDROP_APRON = 32 };

/* The bits of a 1-bit texel. They are a nibble apart so that four texels gather into one byte. */
enum { KEEL_TEXEL_WHITE = 0x01, KEEL_TEXEL_SHOWN = 0x10 };

/* Planes of `stride` by `rows` follow, at these offsets in bytes. An offset of 0 means that there is no such plane. */
struct keel_backdrop {
    int32_t width, height; /* of the strip */
    int32_t frame_width;
    int32_t course_shift; /* texels: (x, y + height) is the same texel as (x + course_shift, y) */
    int32_t stride, rows; /* with the apron */
    uint32_t layered;     /* 1 unless every texel is opaque */
    uint32_t colors;      /* a keel_color a texel */
    uint32_t texels;      /* a byte of KEEL_TEXEL bits */
    uint32_t flat_sides;  /* a byte: the side of the square of equal texels whose top left this is */
    uint32_t white_runs;  /* for AVX2, column after column: the bits of this texel and the seven to its right */
    uint32_t shown_runs;  /* the same; not in an opaque backdrop */
};

static inline const void *keel_backdrop_plane(const keel_backdrop *backdrop, uint32_t offset)
{
    return (const uint8_t *)backdrop + offset;
}

/* A place in the strip, or a step across it, in 1/65536 texels. */
typedef struct keel_spot {
    uint32_t u, v;
} keel_spot;

/* Walks across the paved world while staying within the strip. */
typedef struct keel_walk {
    keel_spot at, step, size;
    uint32_t course_shift;
} keel_walk;

static inline void keel_walk_on(keel_walk *walk)
{
    uint32_t u = walk->at.u + walk->step.u, v = walk->at.v + walk->step.v;
    if (v >= walk->size.v) {
        v -= walk->size.v;
        u += walk->course_shift;
        u -= u >= walk->size.u ? walk->size.u : 0;
    }
    walk->at = (keel_spot){u >= walk->size.u ? u - walk->size.u : u, v};
}

/* Blocks to draw. Each block's texels are found from the top left of their bounding box, its corner. */
typedef struct keel_backdrop_blocks {
    const keel_backdrop *backdrop;
    uint8_t *pixels;
    int32_t stride;
    int32_t across, down;
    keel_walk rows;         /* from the first block's corner, down the canvas */
    keel_spot next_block;   /* from one corner to the next across */
    keel_spot first;        /* from a corner to its block's first pixel */
    keel_spot right, below; /* from a pixel to the next; these two may be negative */
    uint32_t reach;         /* the most texels that a block spans either way */
} keel_backdrop_blocks;

static inline keel_walk keel_backdrop_walk_across(const keel_backdrop_blocks *blocks, keel_walk rows)
{
    rows.step = blocks->next_block;
    return rows;
}

static inline uint32_t keel_backdrop_index(const keel_backdrop *backdrop, keel_spot spot)
{
    return (spot.v >> 16) * (uint32_t)backdrop->stride + (spot.u >> 16);
}

/* Whether all the texels of a block are the same as the one at its corner. */
static inline bool keel_backdrop_is_flat(const keel_backdrop_blocks *blocks, uint32_t corner_index)
{
    const uint8_t *flat_sides = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->flat_sides);
    return flat_sides[corner_index] >= blocks->reach;
}

/* Whether a block leaves a colour canvas as it is. */
static inline bool keel_backdrop_is_clear(const keel_backdrop_blocks *blocks, keel_spot corner)
{
    const keel_color *colors = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->colors);
    uint32_t index = keel_backdrop_index(blocks->backdrop, corner);
    return keel_backdrop_is_flat(blocks, index) && colors[index] == 0;
}

void keel_backdrop_draw_mono(const keel_backdrop_blocks *blocks);
void keel_backdrop_draw_color(const keel_backdrop_blocks *blocks);

#if KEEL_HAS_AVX2
/* The 1-bit kernel reads a window of this many texels each way, so the blocks' reach must be no more. */
enum { KEEL_BACKDROP_WINDOW = 16 };

void keel_backdrop_draw_mono_avx2(const keel_backdrop_blocks *blocks);
void keel_backdrop_draw_color_avx2(const keel_backdrop_blocks *blocks);
#endif

#endif
