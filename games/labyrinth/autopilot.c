/* Plays through the player's inputs. The route's path field says which cell is next, and a second, finer one leads
 * round the walls and pits on the way there. With less skill it looks less often, aims worse, and takes more wrong
 * turns when the thread is out. */
#include "run.h"

#include "keel/random.h"

#define WORST_AIM 0.8f
#define MOST_WRONG_TURNS 0.6f
#define CLEARANCE 7.0f

enum { REACH = 2, SIDE = (2 * REACH + 1) * CELL_TILES, BLOCKED = 1, LOOK_AHEAD = 7, SLOWEST_LOOK = 24 };

static const keel_grid_desc grid_desc = {.width = SIDE, .height = SIDE};
static const keel_path_field_desc field_desc = {
    .width = SIDE, .height = SIDE, .blocked_by = BLOCKED, .moves = KEEL_PATH_EIGHT_WAY};

typedef struct pilot {
    keel_grid *grid;
    keel_path_field *field;
    keel_cell corner; /* the world's tile at the grid's first */
    keel_cell cell, came_from;
    int32_t lit;
    int32_t next_look; /* ticks */
    keel_random random;
} pilot;

size_t labyrinth_pilot_size(void)
{
    return keel_arena_footprint(sizeof(pilot)) + keel_arena_footprint(keel_grid_size(&grid_desc)) +
           keel_arena_footprint(keel_path_field_size(&field_desc));
}

static void set_up(pilot *me, uint32_t seed)
{
    keel_arena block = keel_arena_over(me, labyrinth_pilot_size());
    keel_arena_reserve(&block, sizeof *me);
    size_t size = keel_grid_size(&grid_desc);
    me->grid = keel_grid_init(keel_arena_reserve(&block, size), size, &grid_desc);
    size = keel_path_field_size(&field_desc);
    me->field = keel_path_field_init(keel_arena_reserve(&block, size), size, &field_desc);
    me->random = keel_random_stream(seed, 1);
    me->lit = -1;
}

static keel_cell pick_cell(pilot *me, const keel_scene *scene)
{
    const labyrinth_run *run = scene->state;
    const labyrinth_route *route = &((const labyrinth_cache *)scene->cache)->route;
    uint32_t doors = keel_world_grid_id(((const labyrinth_assets *)scene->assets)->world, me->cell);
    float doubt = (1 - ((const labyrinth_tuning *)scene->tuning)->skill) * MOST_WRONG_TURNS;
    int32_t steps = labyrinth_steps_left(route, me->cell);
    if (steps < 0 || (steps > 2 && run->thread == 0 && keel_random_chance(&me->random, doubt))) {
        int32_t first = keel_random_below(&me->random, 4);
        for (int32_t i = 0; i < 4; i++) {
            uint32_t door = doors & 1u << (first + i) % 4;
            keel_cell guess = keel_maze_beyond(me->cell, door);
            if (door && (steps < 0 || !keel_cell_equal(guess, me->came_from))) {
                return guess;
            }
        }
    }
    return labyrinth_step_from(route, labyrinth_step_from(route, me->cell));
}

/* Aims for the middle four tiles of the hall, or for any of it if those are blocked. */
static void plan(pilot *me, const labyrinth_assets *assets, keel_cell goal)
{
    me->corner = (keel_cell){(me->cell.x - REACH) * CELL_TILES, (me->cell.y - REACH) * CELL_TILES};
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            bool blocked = labyrinth_terrain_at(assets, (keel_cell){me->corner.x + x, me->corner.y + y}) <= TERRAIN_PIT;
            keel_grid_set(me->grid, (keel_cell){x, y}, blocked ? BLOCKED : 0);
        }
    }
    keel_cell targets[HALL_TILES * HALL_TILES];
    int32_t count = 0;
    for (int32_t inset = 1; count == 0 && inset >= 0; inset--) {
        for (int32_t i = 0, side = HALL_TILES - 2 * inset; i < side * side; i++) {
            targets[count] = (keel_cell){goal.x * CELL_TILES - me->corner.x + 1 + inset + i % side,
                                         goal.y * CELL_TILES - me->corner.y + 1 + inset + i / side};
            count += keel_grid_get(me->grid, targets[count]) == 0;
        }
    }
    keel_path_field_build(me->field, me->grid, targets, count, NULL);
}

static keel_cell grid_tile(const pilot *me, keel_vec2 point)
{
    keel_cell tile = labyrinth_tile_at(point);
    return (keel_cell){tile.x - me->corner.x, tile.y - me->corner.y};
}

static bool is_clear(const pilot *me, keel_vec2 from, keel_vec2 direction, float length)
{
    keel_vec2 side = keel_vec2_scale(keel_vec2_right(direction), CLEARANCE);
    for (int32_t step = 1; (float)step * CLEARANCE < length; step++) {
        keel_vec2 point = keel_vec2_add_scaled(from, direction, (float)step * CLEARANCE);
        if (keel_grid_get(me->grid, grid_tile(me, keel_vec2_add(point, side))) ||
            keel_grid_get(me->grid, grid_tile(me, keel_vec2_sub(point, side)))) {
            return false;
        }
    }
    return true;
}

/* To the farthest of the next few tiles of the path that can be reached in a straight line. */
static keel_vec2 way_ahead(const pilot *me, keel_vec2 position)
{
    keel_cell tile = grid_tile(me, position);
    keel_vec2 best = {0, 0};
    for (int32_t i = 0; i < LOOK_AHEAD; i++) {
        tile = keel_path_field_next(me->field, tile);
        keel_vec2 middle = labyrinth_middle_of_tile((keel_cell){me->corner.x + tile.x, me->corner.y + tile.y});
        keel_vec2 way = keel_vec2_sub(middle, position);
        best = i == 0 || is_clear(me, position, keel_vec2_normalize(way), keel_vec2_length(way)) ? way : best;
    }
    return best;
}

void labyrinth_autopilot(const keel_scene *scene, void *memory, keel_input *input)
{
    const labyrinth_tuning *tuning = scene->tuning;
    const labyrinth_run *run = scene->state;
    pilot *me = memory;
    if (!me->grid) {
        set_up(me, scene->level->seed);
    }
    keel_input_hold(input, 0, ACTION_DASH, false);
    if (--me->next_look > 0) {
        return;
    }
    me->next_look = 1 + keel_round_to_int((1 - tuning->skill) * SLOWEST_LOOK);

    keel_cell cell = labyrinth_cell_at(run->orb.position);
    if (!keel_cell_equal(cell, me->cell) || run->lit != me->lit) {
        me->came_from = me->cell;
        me->cell = cell;
        me->lit = run->lit;
        plan(me, scene->assets, pick_cell(me, scene));
    }
    keel_vec2 way = way_ahead(me, run->orb.position), direction = keel_vec2_normalize(way);
    float slip = keel_vec2_cross(direction, run->orb.velocity) / tuning->orb.top_speed;
    float error = keel_random_between(&me->random, -WORST_AIM, WORST_AIM) * (1 - tuning->skill);
    keel_vec2 steer = keel_vec2_rotate(direction, keel_vec2_from_angle(error - keel_clamp(slip, -1, 1) * 0.7f));
    keel_input_set_axis(input, 0, AXIS_X, steer.x);
    keel_input_set_axis(input, 0, AXIS_Y, steer.y);

    bool long_run = keel_vec2_length(way) > CELL && is_clear(me, run->orb.position, steer, 1.5f * CELL);
    keel_input_hold(input, 0, ACTION_DASH, long_run && keel_random_chance(&me->random, tuning->skill * tuning->skill));
}
