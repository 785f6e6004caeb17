/* The navigation layer: a tile map as collision sees it. Each tile blocks entry on each of its four sides on its own,
 * as its neighbours decide, so the faces inside a wall or behind a slope are not there to snag on.
 *
 *     static const keel_nav_tile legend[] = {{KEEL_NAV_OPEN}, {KEEL_NAV_SOLID}, {KEEL_NAV_FLOOR, 0, 1}};
 *     keel_nav_desc desc = {.bounds = {0, 0, 40, 15}, .tile_width = 16, .tile_height = 16};
 *     size_t size = keel_nav_size(&desc);
 *     keel_nav *nav = keel_nav_init(malloc(size), size, &desc);
 *     keel_nav_fill(nav, cells, legend, KEEL_COUNT_OF(legend));
 *
 * All is open outside its bounds. keel/mover.h moves boxes over it. */
#ifndef KEEL_NAV_H
#define KEEL_NAV_H

#include "keel/debug_draw.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_nav keel_nav;
typedef struct keel_map keel_map;
typedef struct keel_map_layer keel_map_layer;

enum {
    KEEL_SUBPIXELS = 256, /* collision counts in whole steps, this many to a world unit, so it is exact everywhere */
    KEEL_NAV_MAX_TILE_SIZE = 255,
    KEEL_NAV_MAX_CELLS = 1 << 26,
    KEEL_NAV_MAX_TAG = 65535
};

typedef enum keel_nav_kind {
    KEEL_NAV_OPEN,
    KEEL_NAV_SOLID,
    KEEL_NAV_FLOOR,   /* solid from its surface down: a slope or a slab */
    KEEL_NAV_CEILING, /* solid from its surface up */
    KEEL_NAV_ONE_WAY, /* a floor's surface alone, which holds only what comes from above */
    KEEL_NAV_LADDER   /* open, but the top of a ladder is a one-way floor */
} keel_nav_kind;

typedef struct keel_nav_tile {
    uint32_t kind; /* keel_nav_kind */
    /* How thick a floor, ceiling or one-way tile is at each edge, from 0 to 1. {0, 1} climbs a whole tile, {0, 0.5}
     * beside {0.5, 1} climbs it in two, and {1, 1} is level with the tile's top. */
    float left, right;
    int32_t tag; /* the game's own, such as ice or spikes */
} keel_nav_tile;

enum { KEEL_SIDE_TOP = 1, KEEL_SIDE_BOTTOM = 2, KEEL_SIDE_LEFT = 4, KEEL_SIDE_RIGHT = 8 };

typedef struct keel_nav_desc {
    keel_region bounds; /* in cells, all within KEEL_WORLD_LIMIT */
    int32_t tile_width, tile_height;
    keel_vec2 offset; /* where the corner of cell (0, 0) lies */
} keel_nav_desc;

/* 0 if `desc` is invalid. */
size_t keel_nav_size(const keel_nav_desc *desc);

/* Starts all open. NULL if `desc` is invalid or the memory is missing or too small. The block has no pointers. */
keel_nav *keel_nav_init(void *memory, size_t size, const keel_nav_desc *desc);

/* Sets every cell, row by row, to `legend[cell]`. KEEL_RANGE, and no change, for a cell that the legend lacks or a
 * tile that keel_nav_set would refuse. */
keel_status keel_nav_fill(keel_nav *nav, const uint8_t *cells, const keel_nav_tile *legend, int32_t legend_count);

/* Changes one tile, and the sides of those around it. KEEL_RANGE for a cell out of bounds, or a kind, thickness or
 * tag out of range. */
keel_status keel_nav_set(keel_nav *nav, keel_cell cell, keel_nav_tile tile);

/* A floor or ceiling that fills its tile comes back solid, and one with no thickness open. */
keel_nav_tile keel_nav_get(const keel_nav *nav, keel_cell cell);

/* The KEEL_SIDE_ bits through which the tile cannot be entered. A slope is its tile's top or bottom. */
uint32_t keel_nav_sides(const keel_nav *nav, keel_cell cell);

keel_cell keel_nav_cell_at(const keel_nav *nav, keel_vec2 point);
keel_rect keel_nav_cell_rect(const keel_nav *nav, keel_cell cell);

/* From a Tiled tile layer or an LDtk IntGrid; docs/mover.md says how each marks its slopes. The first call gives the
 * descriptor for a layer, and the second fills a block made from it. An error names the file and line. */
keel_status keel_nav_desc_from_map(const keel_map *map, const keel_map_layer *layer, keel_nav_desc *desc,
                                   keel_error *error);
keel_status keel_nav_load(keel_nav *nav, const keel_map *map, const keel_map_layer *layer, keel_error *error);

typedef struct keel_nav_hit {
    float fraction; /* of the way from start to end */
    keel_vec2 point;
    keel_vec2 normal; /* zero for a ray that starts inside */
    keel_cell cell;
} keel_nav_hit;

/* Whether anything solid lies between two points, and if `hit` is not NULL, the first such place. One-way floors stop
 * a ray that comes from above if `one_way` is true. A ray passes a corner that it only touches, but not between
 * two that meet. One with an end that is not finite hits nothing. */
bool keel_nav_ray(const keel_nav *nav, keel_vec2 from, keel_vec2 to, bool one_way, keel_nav_hit *hit);

/* Blocking sides: floors green, ceilings blue, walls red. Slopes are yellow, one-way floors and ladders purple. */
void keel_nav_debug_draw(const keel_nav *nav, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
