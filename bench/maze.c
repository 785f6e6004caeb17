/* The cost of building a 501x501 world with the default loops and rooms, and eight weighted variants. */
#include "bench.h"

#include "keel/maze.h"

enum { LIMIT = 250, CELLS = (2 * LIMIT + 1) * (2 * LIMIT + 1) };

static const keel_world_grid_desc shape = {LIMIT, KEEL_WORLD_GRID_PACKED};
static const keel_maze_variant variants[] = {{.weight = 20},
                                             {.weight = 6},
                                             {.weight = 3},
                                             {.weight = 8, .shapes = KEEL_MAZE_STRAIGHTS},
                                             {.weight = 4, .shapes = KEEL_MAZE_BENDS},
                                             {.weight = 4, .shapes = KEEL_MAZE_FORKS | KEEL_MAZE_CROSSINGS},
                                             {.weight = 30, .shapes = KEEL_MAZE_DEAD_ENDS},
                                             {.weight = 10, .place = KEEL_MAZE_IN_ROOMS}};

static void build(void *memory)
{
    keel_world_grid *world = keel_world_grid_init(memory, keel_world_grid_size(&shape), &shape, NULL);
    keel_maze_desc desc = {.seed = 1, .variants = variants, .variant_count = KEEL_COUNT_OF(variants)};
    bench_require(keel_maze_build(world, &desc, NULL) == KEEL_OK, "the maze was refused");
}

static int32_t count_reachable(keel_world_grid *world)
{
    keel_cell *queue = bench_memory(CELLS * sizeof *queue);
    int32_t count = 1;
    keel_world_grid_set_spawned(world, queue[0], true);
    for (int32_t i = 0; i < count; i++) {
        for (uint32_t door = KEEL_DOOR_NORTH; door <= KEEL_DOOR_WEST; door *= 2) {
            keel_cell next = keel_maze_beyond(queue[i], keel_world_grid_id(world, queue[i]) & door);
            if (!keel_world_grid_is_spawned(world, next)) {
                bench_require(keel_world_grid_set_spawned(world, next, true) == KEEL_OK, "a door leads outside");
                queue[count++] = next;
            }
        }
    }
    return count;
}

bench_result bench_maze_build(void)
{
    void *memory = bench_memory(keel_world_grid_size(&shape));
    build(memory);
    bench_require(count_reachable(memory) == CELLS, "some cells cannot be reached");
    return bench_instructions(build, memory, CELLS);
}
