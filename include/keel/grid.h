/* A grid of tiles with eight flags each, whose meanings the game chooses. Paths, sight, chasers and tile blending all
 * read one, through a mask of the flags that matter to them.
 *
 *     enum { WALL = 1, TRENCH = 2 };
 *     keel_grid_desc desc = {.width = 64, .height = 64, .tile_size = 16};
 *     size_t size = keel_grid_size(&desc);
 *     keel_grid *grid = keel_grid_init(malloc(size), size, &desc);
 *     keel_grid_set(grid, (keel_cell){3, 2}, TRENCH);
 *
 * Tile (0, 0) has its top left corner at the world's origin. A grid holds no pointer, and its bytes depend on its flags
 * alone, so one that changes during play can be part of a game's state. */
#ifndef KEEL_GRID_H
#define KEEL_GRID_H

#include "keel/debug_draw.h"

KEEL_BEGIN_DECLS

enum {
    KEEL_GRID_MAX_SIDE = 4096,
    KEEL_GRID_OUTSIDE = 0xFF /* the flags of every tile off the grid, so that any mask stops there */
};

typedef struct keel_grid keel_grid;

typedef struct keel_grid_desc {
    int32_t width, height; /* 1 to KEEL_GRID_MAX_SIDE */
    float tile_size;       /* 1/1024 to 1024 world units; 0 means 1 */
} keel_grid_desc;

/* About 3 bytes a tile; 0 if `desc` is invalid. */
size_t keel_grid_size(const keel_grid_desc *desc);
/* Every tile starts with no flags. NULL if `desc` is invalid or `size` too small. */
keel_grid *keel_grid_init(void *memory, size_t size, const keel_grid_desc *desc);

keel_grid_desc keel_grid_describe(const keel_grid *grid);

uint8_t keel_grid_get(const keel_grid *grid, keel_cell tile);
/* Both leave alone what lies off the grid. */
void keel_grid_set(keel_grid *grid, keel_cell tile, uint8_t flags);
void keel_grid_fill(keel_grid *grid, keel_region tiles, uint8_t flags);

/* A hash of all the flags, kept up to date as they are set: compare two to learn whether the map has changed. */
uint64_t keel_grid_fingerprint(const keel_grid *grid);

/* The tile that holds `point`, which may be off the grid. */
keel_cell keel_grid_tile_at(const keel_grid *grid, keel_vec2 point);
keel_vec2 keel_grid_center(const keel_grid *grid, keel_cell tile);
keel_rect keel_grid_rect(const keel_grid *grid, keel_cell tile);

/* Tints the tiles that have a flag of `mask`, and outlines each mass of them. */
void keel_grid_debug_draw(const keel_grid *grid, uint8_t mask, keel_color color, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
