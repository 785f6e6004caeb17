/* For the modules that are handed walls. */
#ifndef KEEL_WORLD_WALLS_PRIVATE_H
#define KEEL_WORLD_WALLS_PRIVATE_H

#include "keel/walls.h"

/* False if `walls` is NULL, lacks its function, or has a tile size outside 1/1024 to 1024. */
bool keel_walls_exist(const keel_walls *walls);

#endif
