/* What is at any tile of the world, worked out from its cell's id. */
#include "run.h"

#include "keel/hash.h"

keel_cell labyrinth_tile_at(keel_vec2 point)
{
    return (keel_cell){keel_floor_to_int(point.x / TILE), keel_floor_to_int(point.y / TILE)};
}

static int32_t cell_of_tile(int32_t tile)
{
    return (tile < 0 ? tile - HALL_TILES : tile) / CELL_TILES;
}

keel_cell labyrinth_cell_at(keel_vec2 point)
{
    keel_cell tile = labyrinth_tile_at(point);
    return (keel_cell){cell_of_tile(tile.x), cell_of_tile(tile.y)};
}

keel_vec2 labyrinth_middle_of_tile(keel_cell tile)
{
    return (keel_vec2){((float)tile.x + 0.5f) * TILE, ((float)tile.y + 0.5f) * TILE};
}

keel_vec2 labyrinth_middle_of(keel_cell cell)
{
    const float inset = TILE + HALL_TILES * TILE / 2.0f;
    return (keel_vec2){(float)cell.x * CELL + inset, (float)cell.y * CELL + inset};
}

const labyrinth_variant *labyrinth_variant_of(const labyrinth_assets *assets, keel_cell cell)
{
    return &assets->variants[keel_world_grid_id(assets->world, cell) >> KEEL_MAZE_VARIANT_SHIFT];
}

static uint32_t turn_doors(uint32_t doors, uint32_t turn)
{
    return (doors << turn | doors >> (TURNS - turn)) & KEEL_DOOR_ALL;
}

/* Starting from a turn of the cell's own, the first that fits its doors. */
static const labyrinth_hall *hall_for(const labyrinth_assets *assets, keel_cell cell, uint32_t id)
{
    const labyrinth_variant *variant = &assets->variants[id >> KEEL_MAZE_VARIANT_SHIFT];
    uint32_t turn = variant == assets->variants ? 0 : keel_hash_cell(assets->seed, cell.x, cell.y) % TURNS;
    for (int32_t i = 0; variant->doors && i < TURNS && turn_doors(variant->doors, turn) != (id & KEEL_DOOR_ALL); i++) {
        turn = (turn + 1) % TURNS;
    }
    return &variant->turned[turn];
}

const labyrinth_hall *labyrinth_hall_of(const labyrinth_assets *assets, keel_cell cell)
{
    return hall_for(assets, cell, keel_world_grid_id(assets->world, cell));
}

static bool has_doors(uint32_t id, uint32_t doors)
{
    return (id & doors) == doors;
}

labyrinth_terrain labyrinth_terrain_at(const labyrinth_assets *assets, keel_cell tile)
{
    keel_cell cell = {cell_of_tile(tile.x), cell_of_tile(tile.y)};
    int32_t x = tile.x - cell.x * CELL_TILES, y = tile.y - cell.y * CELL_TILES;
    uint32_t id = keel_world_grid_id(assets->world, cell);
    if (x > 0 && y > 0 && id != KEEL_WORLD_GRID_WALL) {
        return (labyrinth_terrain)hall_for(assets, cell, id)->terrain[y - 1][x - 1];
    }
    bool open = has_doors(id, (x == 0 ? KEEL_DOOR_WEST : 0u) | (y == 0 ? KEEL_DOOR_NORTH : 0u));
    if (open && x == 0 && y == 0) { /* a corner stands unless all four walls that meet there are gone */
        uint32_t diagonal = keel_world_grid_id(assets->world, (keel_cell){cell.x - 1, cell.y - 1});
        open = has_doors(diagonal, KEEL_DOOR_EAST | KEEL_DOOR_SOUTH);
    }
    return open && id != KEEL_WORLD_GRID_WALL ? TERRAIN_FLOOR : TERRAIN_WALL;
}

static bool is_wall(const void *assets, keel_cell tile)
{
    return labyrinth_terrain_at(assets, tile) == TERRAIN_WALL;
}

keel_walls labyrinth_walls(const labyrinth_assets *assets)
{
    return (keel_walls){.user = assets, .is_solid = is_wall, .tile_size = TILE};
}
