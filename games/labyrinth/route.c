/* Where the next beacon stands, and the way there. The world is too large for one path field, so a small one moves
 * along with the beacons. */
#include "run.h"

#include "keel/hash.h"

#define ELBOW_ROOM 6.0f /* cells */

enum { REMEMBERED = 10 }; /* beacons */
enum { REACH = 12, CELLS = 2 * REACH + 1, SIDE = 2 * CELLS, WALL = 1 };
enum { FARTHEST_BEACON = REACH - 3 }; /* leaves room on the field for a player who overshoots */

static const keel_grid_desc grid_desc = {.width = SIDE, .height = SIDE};
static const keel_path_field_desc field_desc = {.width = SIDE, .height = SIDE, .blocked_by = WALL};

size_t labyrinth_route_size(void)
{
    return keel_arena_footprint(keel_grid_size(&grid_desc)) + keel_arena_footprint(keel_path_field_size(&field_desc));
}

labyrinth_route labyrinth_route_in(keel_arena *block)
{
    labyrinth_route route = {.corner = {INT32_MIN / 4, 0}}; /* where no world reaches, so the first plan maps it */
    size_t size = keel_grid_size(&grid_desc);
    route.grid = keel_grid_init(keel_arena_reserve(block, size), size, &grid_desc);
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        keel_grid_set(route.grid, (keel_cell){i % CELLS * 2, i / CELLS * 2}, WALL); /* the corners */
    }
    size = keel_path_field_size(&field_desc);
    route.field = keel_path_field_init(keel_arena_reserve(block, size), size, &field_desc);
    return route;
}

static keel_cell tile_for(const labyrinth_route *route, keel_cell cell)
{
    return (keel_cell){2 * (cell.x - route->corner.x) + 1, 2 * (cell.y - route->corner.y) + 1};
}

static void map_doors(labyrinth_route *route, const keel_world_grid *world)
{
    for (int32_t y = 0; y < CELLS; y++) {
        for (int32_t x = 0; x < CELLS; x++) {
            uint8_t id = keel_world_grid_id(world, (keel_cell){route->corner.x + x, route->corner.y + y});
            keel_grid_set(route->grid, (keel_cell){2 * x + 1, 2 * y}, id & KEEL_DOOR_NORTH ? 0 : WALL);
            keel_grid_set(route->grid, (keel_cell){2 * x, 2 * y + 1}, id & KEEL_DOOR_WEST ? 0 : WALL);
        }
    }
}

void labyrinth_plan(labyrinth_route *route, const labyrinth_assets *assets, keel_cell around, keel_cell goal)
{
    keel_cell corner = {around.x - REACH, around.y - REACH};
    if (!keel_cell_equal(corner, route->corner)) {
        route->corner = corner;
        map_doors(route, assets->world);
    } else if (keel_cell_equal(goal, route->goal)) {
        return;
    }
    route->goal = goal;
    keel_cell target = tile_for(route, goal);
    keel_path_field_build(route->field, route->grid, &target, 1, NULL);
}

int32_t labyrinth_steps_left(const labyrinth_route *route, keel_cell cell)
{
    uint32_t distance = keel_path_field_distance(route->field, tile_for(route, cell));
    return distance == KEEL_PATH_UNREACHED ? -1 : (int32_t)(distance / 2);
}

keel_cell labyrinth_step_from(const labyrinth_route *route, keel_cell cell)
{
    keel_cell tile = tile_for(route, cell), doorway = keel_path_field_next(route->field, tile);
    return (keel_cell){cell.x + doorway.x - tile.x, cell.y + doorway.y - tile.y};
}

/* Without this, beacons would go to and fro in any pocket of the maze that has no short way further out. */
static float crowding_at(const labyrinth_run *run, keel_cell cell)
{
    float crowding = 0;
    for (int32_t i = keel_max_int(run->lit - REMEMBERED, 0); i <= run->lit; i++) {
        keel_vec2 offset = {(float)(cell.x - run->beacons[i].x), (float)(cell.y - run->beacons[i].y)};
        crowding += keel_max(ELBOW_ROOM - keel_vec2_length(offset), 0);
    }
    return crowding;
}

/* A leg of about the right length comes first, then an empty hall, then distance from the start. That last also makes
 * legs fairly direct, so that the compass is worth following. */
static float appeal_of(const labyrinth_assets *assets, keel_cell cell, int32_t steps)
{
    int32_t shortfall = keel_max_int(assets->leg * 3 / 4 - steps, 0);
    bool empty = labyrinth_variant_of(assets, cell) == assets->variants;
    float whim = (float)(keel_hash_cell(~assets->seed, cell.x, cell.y) % 256) / 80;
    return keel_vec2_length((keel_vec2){(float)cell.x, (float)cell.y}) + whim + (empty ? 40.0f : 0) -
           (float)shortfall * 20;
}

keel_cell labyrinth_next_beacon(labyrinth_route *route, const labyrinth_assets *assets, const labyrinth_run *run)
{
    keel_cell from = run->beacons[run->lit];
    labyrinth_plan(route, assets, from, from);
    keel_cell best = from;
    float most = -KEEL_WORLD_LIMIT;
    for (int32_t y = from.y - FARTHEST_BEACON; y <= from.y + FARTHEST_BEACON; y++) {
        for (int32_t x = from.x - FARTHEST_BEACON; x <= from.x + FARTHEST_BEACON; x++) {
            keel_cell cell = {x, y};
            int32_t steps = labyrinth_steps_left(route, cell);
            float appeal = steps > 0 && steps <= assets->leg ? appeal_of(assets, cell, steps) : most;
            appeal -= appeal > most ? 3 * crowding_at(run, cell) : 0; /* dear, so only for a cell that could win */
            if (appeal > most) {
                most = appeal;
                best = cell;
            }
        }
    }
    return best;
}
