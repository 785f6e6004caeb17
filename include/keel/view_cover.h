/* The square world tiles that a turned view touches, kept up to date as it moves. Each tile holds a slot, an index
 * into arrays of your own, from when it enters the view until it leaves.
 *
 *     keel_view_cover_desc desc = {.tile_size = 64, .largest_view = {400, 240}};
 *     size_t size = keel_view_cover_size(&desc);
 *     keel_view_cover *cover = keel_view_cover_init(malloc(size), size, &desc);
 *
 *     keel_view_cover_update(cover, center, (keel_vec2){400, 240}, angle);
 *     keel_cover_tiles entered = keel_view_cover_entered(cover);
 *     for (int32_t i = 0; i < entered.count; i++) {
 *         keel_cover_tile tile = entered.tiles[i];
 *         reeds[tile.slot] = grow_reeds(keel_hash_cell(seed, tile.cell.x, tile.cell.y));
 *     } */
#ifndef KEEL_VIEW_COVER_H
#define KEEL_VIEW_COVER_H

#include "keel/debug_draw.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_view_cover keel_view_cover;

typedef struct keel_view_cover_desc {
    float tile_size;        /* world units, at least 1 */
    keel_vec2 largest_view; /* width and height in world units; its diagonal may span up to 1,000 tiles */
} keel_view_cover_desc;

typedef struct keel_cover_tile {
    keel_cell cell; /* covers the world from cell * tile_size to (cell + 1) * tile_size */
    int32_t slot;
} keel_cover_tile;

/* Points into the cover, and holds until its next update. */
typedef struct keel_cover_tiles {
    const keel_cover_tile *tiles;
    int32_t count;
} keel_cover_tiles;

/* Enough slots for the largest view at any place and angle; 0 if `desc` is invalid. A freed slot is used again before
 * a fresh one, so slots stay below the most tiles that have been in view at once. */
int32_t keel_view_cover_capacity(const keel_view_cover_desc *desc);

/* 0 if `desc` is invalid. */
size_t keel_view_cover_size(const keel_view_cover_desc *desc);

/* Starts with no tiles. NULL if `desc` is invalid or the memory is missing or too small. The block has no pointers. */
keel_view_cover *keel_view_cover_init(void *memory, size_t size, const keel_view_cover_desc *desc);

/* Moves the view to a rectangle of `view_size` about `center`, whose width lies along `angle`. However far it moved,
 * the cover is whole on return. KEEL_RANGE, with the tiles as they were and no events, for a size that is not positive
 * or is past `largest_view`, or a centre that is not within ten times KEEL_WORLD_LIMIT. */
keel_status keel_view_cover_update(keel_view_cover *cover, keel_vec2 center, keel_vec2 view_size, float angle);

/* Every tile that shares some area with the view, in no particular order. */
keel_cover_tiles keel_view_cover_tiles(const keel_view_cover *cover);

/* The last update's events. Deal with the tiles that left first: those that entered may have taken their slots. */
keel_cover_tiles keel_view_cover_left(const keel_view_cover *cover);
keel_cover_tiles keel_view_cover_entered(const keel_view_cover *cover);

/* -1 if the tile is not in view. */
int32_t keel_view_cover_slot(const keel_view_cover *cover, keel_cell cell);

/* Outlines each tile and writes its slot in it. Those that have just entered are green. */
void keel_view_cover_debug_draw(const keel_view_cover *cover, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
