/* What can be seen from one tile, by symmetric shadowcasting: if one open tile sees another, that one sees it back.
 *
 *     keel_sight_desc desc = {.width = 64, .height = 64, .blocked_by = WALL, .radius = 8};
 *     size_t size = keel_sight_size(&desc);
 *     keel_sight *sight = keel_sight_init(malloc(size), size, &desc);
 *
 *     keel_sight_cast(sight, grid, hero);
 *     bool lit = keel_sight_sees(sight, tile);
 *
 * An open tile is seen if its centre is, and a blocking one if any of it is. keel/vision_field.h combines the sights
 * of several targets. */
#ifndef KEEL_SIGHT_H
#define KEEL_SIGHT_H

#include "keel/grid.h"

KEEL_BEGIN_DECLS

typedef struct keel_sight keel_sight;

typedef struct keel_sight_desc {
    int32_t width, height; /* those of the grid */
    uint8_t blocked_by;    /* the flags that cannot be seen through; not 0 */
    int32_t radius;        /* in tiles, centre to centre; 0 for no limit */
} keel_sight_desc;

/* Grows with the square of the radius, or of the grid's longer side if that is less. 0 if `desc` is invalid. */
size_t keel_sight_size(const keel_sight_desc *desc);
/* Starts seeing nothing. NULL if `desc` is invalid or `size` too small. */
keel_sight *keel_sight_init(void *memory, size_t size, const keel_sight_desc *desc);

/* Touches no tile beyond the radius. Nothing is seen from off the grid, or on a grid of another size. */
void keel_sight_cast(keel_sight *sight, const keel_grid *grid, keel_cell origin);

bool keel_sight_sees(const keel_sight *sight, keel_cell tile);

KEEL_END_DECLS

#endif
