/* Tile blending: picks, for each tile of a terrain, the picture whose edges meet its neighbours'.
 *
 *     keel_autotile_desc desc = {.width = 64, .height = 64, .terrain = WALL, .layout = KEEL_AUTOTILE_47_GODOT};
 *     size_t size = keel_autotile_size(&desc);
 *     keel_autotile *walls = keel_autotile_init(malloc(size), size, &desc, grid);
 *
 *     keel_grid_set(grid, dug, 0);
 *     keel_autotile_update(walls, grid, (keel_region){dug.x, dug.y, 1, 1});
 *     keel_autotile_picture blend = keel_autotile_at(walls, tile);    // draw blend.column, blend.row of the sheet */
#ifndef KEEL_AUTOTILE_H
#define KEEL_AUTOTILE_H

#include "keel/grid.h"

KEEL_BEGIN_DECLS

/* A neighbourhood has these bits, clockwise from the top, for the neighbours of the same terrain. */
enum {
    KEEL_AUTOTILE_NORTH = 1,
    KEEL_AUTOTILE_NORTH_EAST = 2,
    KEEL_AUTOTILE_EAST = 4,
    KEEL_AUTOTILE_SOUTH_EAST = 8,
    KEEL_AUTOTILE_SOUTH = 16,
    KEEL_AUTOTILE_SOUTH_WEST = 32,
    KEEL_AUTOTILE_WEST = 64,
    KEEL_AUTOTILE_NORTH_WEST = 128
};

/* How a sheet is arranged; docs/autotile.md has the tables. Sheets of 16 see four neighbours. Those of 47 see eight,
 * which takes the divots out of a solid mass. */
typedef enum keel_autotile_layout {
    KEEL_AUTOTILE_16_COUNTING, /* 4x4, numbered by north 1, east 2, south 4, west 8 */
    KEEL_AUTOTILE_16_BLOCK,    /* 4x4: a 3x3 block, a column to its left and a row below */
    KEEL_AUTOTILE_47_COUNTING, /* 8x6, in rising order of neighbourhood */
    KEEL_AUTOTILE_47_WANG,     /* 8x6, Caeles' packing of the Wang blob set */
    KEEL_AUTOTILE_47_GODOT     /* 12x4, the "3x3 minimal" template */
} keel_autotile_layout;

enum { KEEL_AUTOTILE_MAX_VARIANTS = 8 };

typedef struct keel_autotile keel_autotile;

typedef struct keel_autotile_desc {
    int32_t width, height; /* those of the grid */
    uint8_t terrain;       /* tiles with any of these flags get a picture; not 0 */
    uint8_t joins;         /* more flags that they blend into, such as a door's */
    bool ends_at_edge;     /* without this, the terrain seems to go on beyond the grid */
    keel_autotile_layout layout;
    uint32_t seed;
    uint8_t variant_weights[KEEL_AUTOTILE_MAX_VARIANTS]; /* how common each is; all 0 means only the first */
} keel_autotile_desc;

typedef struct keel_autotile_picture {
    int8_t column, row;   /* in the sheet; both -1 where the terrain is absent */
    uint8_t variant;      /* from the seed and the place alone, so edits nearby never change it */
    uint8_t neighborhood; /* as keel_autotile_simplify leaves it */
} keel_autotile_picture;

/* Clears the neighbours that make no difference to the picture, leaving one of 16 or 47 values. */
uint8_t keel_autotile_simplify(keel_autotile_layout layout, uint8_t neighborhood);
/* The column and row of a neighbourhood's picture; (-1, -1) for an unknown layout. */
keel_cell keel_autotile_place(keel_autotile_layout layout, uint8_t neighborhood);

/* 4 bytes a tile; 0 if `desc` is invalid. */
size_t keel_autotile_size(const keel_autotile_desc *desc);
/* Blends the whole grid. NULL if `desc` is invalid, `size` too small or the grid of another size. */
keel_autotile *keel_autotile_init(void *memory, size_t size, const keel_autotile_desc *desc, const keel_grid *grid);

/* Blends again the tiles that changed and those next to them. */
void keel_autotile_update(keel_autotile *autotile, const keel_grid *grid, keel_region changed);

keel_autotile_picture keel_autotile_at(const keel_autotile *autotile, keel_cell tile);

KEEL_END_DECLS

#endif
