/* A grid's layout, for the modules that walk it in their inner loops.
 *
 * A border of KEEL_GRID_OUTSIDE, one tile thick, saves them every bounds check. Each flag is also kept as two planes of
 * bits, one by rows and one by columns, so that a scan in any of the four directions reads 56 tiles at a time. */
#ifndef KEEL_WORLD_GRID_PRIVATE_H
#define KEEL_WORLD_GRID_PRIVATE_H

#include "keel/grid.h"

#include <string.h>

enum {
    KEEL_GRID_BLOCK = 16,    /* arrays over the tiles are padded to a multiple of this, so loops need no tail */
    KEEL_GRID_RUN = 56,      /* the tiles in one read of a plane */
    KEEL_GRID_PLANE_PAD = 8, /* bytes at each end of a plane, for reads that hang over */
    KEEL_GRID_FLAGS = 8
};

struct keel_grid {
    uint64_t fingerprint;
    int32_t width, height;
    float tile_size;
    int32_t unused;
    int32_t padded_count; /* of `flags` */
    int32_t plane_size;   /* bytes */
    uint8_t flags[];      /* row by row, with the border; then the planes by rows, then those by columns */
};

/* The planes of one mask, along one axis. */
typedef struct keel_grid_lanes {
    const uint8_t *planes;
    int32_t plane_size;
    int32_t length; /* of a lane, with its border */
    uint32_t mask;
} keel_grid_lanes;

static inline bool keel_grid_sides_are_valid(int32_t width, int32_t height)
{
    return width >= 1 && width <= KEEL_GRID_MAX_SIDE && height >= 1 && height <= KEEL_GRID_MAX_SIDE;
}

static inline int32_t keel_grid_padded_count(int32_t width, int32_t height)
{
    return ((width + 2) * (height + 2) + KEEL_GRID_BLOCK - 1) / KEEL_GRID_BLOCK * KEEL_GRID_BLOCK;
}

static inline bool keel_grid_holds(int32_t width, int32_t height, keel_cell tile)
{
    return (uint32_t)tile.x < (uint32_t)width && (uint32_t)tile.y < (uint32_t)height;
}

/* Where a tile, or one of the border, lies in a bordered array. */
static inline int32_t keel_grid_index(int32_t width, keel_cell tile)
{
    return (tile.y + 1) * (width + 2) + tile.x + 1;
}

static inline keel_cell keel_grid_tile_of(int32_t width, int32_t index)
{
    return (keel_cell){index % (width + 2) - 1, index / (width + 2) - 1};
}

static inline keel_grid_lanes keel_grid_lanes_of(const keel_grid *grid, uint8_t mask, bool columns)
{
    int32_t start = grid->padded_count + (columns ? KEEL_GRID_FLAGS * grid->plane_size : 0) + KEEL_GRID_PLANE_PAD;
    return (keel_grid_lanes){grid->flags + start, grid->plane_size, (columns ? grid->height : grid->width) + 2, mask};
}

static inline int32_t keel_grid_lane_bit(const keel_grid_lanes *lanes, int32_t lane, int32_t along)
{
    return (lane + 1) * lanes->length + along + 1;
}

/* Which of KEEL_GRID_RUN tiles from `bit` onwards have a flag of the mask, lowest bit first; higher bits mean nothing.
 * `bit` may be as low as -64. */
static inline uint64_t keel_grid_read_run(const keel_grid_lanes *lanes, int32_t bit)
{
    uint64_t run = 0;
    for (uint32_t flags = lanes->mask; flags; flags &= flags - 1) {
        uint64_t word;
        memcpy(&word, lanes->planes + __builtin_ctz(flags) * lanes->plane_size + (bit >> 3), sizeof word);
        run |= word;
    }
    return run >> (bit & 7);
}

/* The tiles of the grid that `draw` shows. */
keel_region keel_grid_shown(const keel_grid *grid, const keel_debug_draw *draw);

#endif
