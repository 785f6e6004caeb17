/* Square walls in a world of any size, as one question: is this tile solid? keel/roller.h bounces off them, and
 * keel/lighting.h casts their shadows.
 *
 *     static bool is_solid(const void *grid, keel_cell tile) { return keel_grid_get(grid, tile) & WALL; }
 *     keel_walls walls = {.user = grid, .is_solid = is_solid, .tile_size = 16}; */
#ifndef KEEL_WALLS_H
#define KEEL_WALLS_H

#include "keel/math.h"

KEEL_BEGIN_DECLS

/* Tile (0, 0) has its top left corner at the world's origin. It holds pointers, so make one where it is needed.
 * A NULL one, or one without its function or with its size out of range, counts as no walls. */
typedef struct keel_walls {
    const void *user;
    bool (*is_solid)(const void *user, keel_cell tile); /* is asked about negative tiles too */
    float tile_size;                                    /* 1/1024 to 1024 world units */
} keel_walls;

/* Whether a solid tile holds `point`. */
bool keel_walls_hold(const keel_walls *walls, keel_vec2 point);

KEEL_END_DECLS

#endif
