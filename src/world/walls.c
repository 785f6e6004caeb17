#include "keel/walls.h"

#include "world/walls_private.h"

bool keel_walls_exist(const keel_walls *walls)
{
    return walls && walls->is_solid && walls->tile_size >= 1.0f / 1024 && walls->tile_size <= 1024;
}

bool keel_walls_hold(const keel_walls *walls, keel_vec2 point)
{
    return keel_walls_exist(walls) &&
           walls->is_solid(walls->user, (keel_cell){keel_floor_to_int(point.x / walls->tile_size),
                                                    keel_floor_to_int(point.y / walls->tile_size)});
}
