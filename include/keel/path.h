/* The shortest path between two tiles. Straight and diagonal steps are counted, never summed as floats, so a path
 * through a maze of any length is exactly the shortest.
 *
 *     keel_path_finder_desc desc = {.width = 512, .height = 512, .blocked_by = WALL, .moves = KEEL_PATH_EIGHT_WAY};
 *     size_t size = keel_path_finder_size(&desc);
 *     keel_path_finder *finder = keel_path_finder_init(malloc(size), size, &desc);
 *
 *     keel_path path = {.tiles = tiles, .capacity = 256};
 *     if (keel_path_find(finder, grid, start, goal, &path) == KEEL_OK) {
 *         double length = path.straight_steps + path.diagonal_steps * sqrt(2);
 *     } */
#ifndef KEEL_PATH_H
#define KEEL_PATH_H

#include "keel/path_field.h"

KEEL_BEGIN_DECLS

/* Room to search in. It carries nothing from one search to the next. */
typedef struct keel_path_finder keel_path_finder;

typedef struct keel_path_finder_desc {
    int32_t width, height; /* those of the grid */
    uint8_t blocked_by;    /* the flags that cannot be walked on; not 0 */
    keel_path_moves moves;
    bool nearest_approach; /* a goal out of reach gives the path to the tile nearest to it, as the crow flies */
} keel_path_finder_desc;

typedef struct keel_path {
    keel_cell *tiles; /* the caller's, and may be NULL: receives where each of the first `capacity` steps lands */
    int32_t capacity;

    int32_t straight_steps, diagonal_steps;
    keel_cell end; /* the goal, or the nearest approach to it */
} keel_path;

/* About 20 bytes a tile; 0 if `desc` is invalid. */
size_t keel_path_finder_size(const keel_path_finder_desc *desc);
/* NULL if `desc` is invalid or `size` too small. */
keel_path_finder *keel_path_finder_init(void *memory, size_t size, const keel_path_finder_desc *desc);

/* KEEL_NOT_FOUND if the start is blocked or there is no way, KEEL_RANGE if either end is off the grid, and KEEL_INVALID
 * for a grid of another size. The path then has no steps. */
keel_status keel_path_find(keel_path_finder *finder, const keel_grid *grid, keel_cell start, keel_cell goal,
                           keel_path *path);

KEEL_END_DECLS

#endif
