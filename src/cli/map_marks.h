#ifndef KEEL_CLI_MAP_MARKS_H
#define KEEL_CLI_MAP_MARKS_H

#include "keel/camera.h"
#include "keel/map.h"

/* Draws what an editor shows of a layer and a game does not: objects without a tile, and an IntGrid without tiles. */
void keel_map_draw_marks(keel_canvas *canvas, const keel_camera *camera, const keel_map *map,
                         const keel_map_layer *layer);

#endif
