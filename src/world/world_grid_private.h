/* The layout of a world grid, which the maze generator carves in place. */
#ifndef KEEL_WORLD_WORLD_GRID_PRIVATE_H
#define KEEL_WORLD_WORLD_GRID_PRIVATE_H

#include "keel/world_grid.h"

/* A spare byte ends each row, and a spare row lies above and below, so every cell has four neighbours in memory. */
struct keel_world_grid {
    int32_t limit;
    uint32_t id_mask;
    uint8_t cells[];
};

static inline int32_t keel_world_grid_stride(const keel_world_grid *world)
{
    return 2 * world->limit + 2;
}

/* The cell must be within the limit. */
static inline int32_t keel_world_grid_index(const keel_world_grid *world, keel_cell cell)
{
    return (cell.y + world->limit + 1) * keel_world_grid_stride(world) + cell.x + world->limit;
}

static inline bool keel_within_limit(int32_t limit, keel_cell cell)
{
    uint32_t reach = (uint32_t)limit;
    return (uint32_t)cell.x + reach <= 2 * reach && (uint32_t)cell.y + reach <= 2 * reach;
}

#endif
