/* Draws a map as its editor shows it, at the cost of what is in view.
 *
 *     keel_tile_view view = {.camera = &camera, .seconds = tick / 60.0};
 *     keel_tile_draw_layer(&canvas, map, keel_map_find_layer(map, "ground"), &view);
 *     draw_actors(&canvas, &camera);
 *     keel_tile_draw_layer(&canvas, map, keel_map_find_layer(map, "treetops"), &view);
 *
 * Tiles meet without a seam at any angle and zoom. Only orthogonal maps are drawn: others give KEEL_UNSUPPORTED. */
#ifndef KEEL_TILE_DRAW_H
#define KEEL_TILE_DRAW_H

#include "keel/map.h"
#include "keel/sprite.h"

KEEL_BEGIN_DECLS

/* May be all zero, and a pointer to it NULL. */
typedef struct keel_tile_view {
    const keel_camera *camera; /* NULL puts the map's origin at the canvas's */
    double seconds;            /* the clock of animated tiles */
    bool no_parallax;          /* else a layer lags by how far the canvas's middle is from the map's parallax origin */
    bool tiles_only;           /* leaves out image layers and tile objects */
} keel_tile_view;

/* Every visible layer, from the bottom up. The map's background colour is left to the caller. */
keel_status keel_tile_draw_map(keel_canvas *canvas, const keel_map *map, const keel_tile_view *view);

/* One layer of any kind, even a hidden one. A NULL layer draws nothing. */
keel_status keel_tile_draw_layer(keel_canvas *canvas, const keel_map *map, const keel_map_layer *layer,
                                 const keel_tile_view *view);

/* A cell's tile as a sprite with its pivot in the middle, for tiles that the game moves or makes itself. */
keel_sprite keel_sprite_of_cell(const keel_map *map, keel_map_cell cell, double seconds);

KEEL_END_DECLS

#endif
