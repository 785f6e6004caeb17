/* A sight's layout, which the vision field reads a word at a time. */
#ifndef KEEL_AI_SIGHT_PRIVATE_H
#define KEEL_AI_SIGHT_PRIVATE_H

#include "base/simd.h"
#include "keel/sight.h"
#include "world/grid_private.h"

enum { KEEL_SIGHT_NEAR = 9 }; /* the most reach that sight_near.c can cast */

/* What was seen is two square bitmaps centred on the origin: one by rows for the quarters above and below it, and one
 * by columns for those to its sides. Either way the caster writes along a lane. The border may be marked too. */
struct keel_sight {
    int32_t width, height;
    uint32_t blocked_by;
    int32_t reach;      /* the farthest lane from the origin */
    int32_t lane_words; /* of each bitmap */
    bool has_origin, simd;
    keel_cell origin;
    uint64_t seen[]; /* then a table of rows, then a near sight's tiles or a far one's two lists of beams */
};

/* Where a lane starts in `seen`; `offset` is from the origin. */
static inline int32_t keel_sight_lane(const keel_sight *sight, bool columns, int32_t offset)
{
    return ((columns ? 3 * sight->reach + 1 : sight->reach) + offset) * sight->lane_words;
}

/* The tiles of a quarter at depth d are numbered from 0 to 2d. */
typedef struct keel_sight_quarter {
    keel_grid_lanes lanes;
    int32_t room;                  /* the depth of the border */
    int32_t grid_bit, grid_stride; /* of tile 0, at the origin and for each row on */
    int32_t seen_word, seen_stride;
} keel_sight_quarter;

/* What all four quarters share at one depth. */
typedef struct keel_sight_row {
    uint64_t half_tile;  /* as a slope */
    int32_t first, last; /* the tiles within the radius */
} keel_sight_row;

/* The slivers of light that fall on a tile, and those that touch its centre. */
typedef struct keel_sight_tile {
    uint32_t span, center;
} keel_sight_tile;

/* Fills d + 1 tiles for each depth d. */
void keel_sight_prepare_near(keel_sight_tile *tiles, int32_t reach);
void keel_sight_cast_near(keel_sight *sight, const keel_sight_quarter *quarters, const keel_sight_row *rows,
                          const keel_sight_tile *tiles);
void keel_sight_cast_near_avx2(keel_sight *sight, const keel_sight_quarter *quarters, const keel_sight_row *rows,
                               const keel_sight_tile *tiles);

#endif
