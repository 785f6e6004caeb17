/* The shortest way from the first room to the mouse. */
#include "keel/path.h"
#include "keel/dungeon.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Path", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 8, .height = HEIGHT / 8, .tile_size = 8};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    keel_dungeon_tuning layout = keel_dungeon_defaults();
    layout.plot = 9;
    keel_region rooms[16];
    keel_dungeon dungeon = {.wall = WALL, .pillar = WALL, .rooms = rooms, .room_capacity = KEEL_COUNT_OF(rooms)};
    keel_dungeon_generate(&dungeon, grid, &layout, 3);
    keel_path_finder_desc desc = {.width = plan.width,
                                  .height = plan.height,
                                  .blocked_by = WALL,
                                  .moves = KEEL_PATH_EIGHT_WAY,
                                  .nearest_approach = true};
    size = keel_path_finder_size(&desc);
    keel_path_finder *finder = keel_path_finder_init(malloc(size), size, &desc);
    keel_cell start = keel_dungeon_room_center(rooms[0]),
              last = keel_dungeon_room_center(rooms[dungeon.room_count - 1]);

    while (example_frame(window)) {
        keel_cell goal = keel_grid_tile_at(grid, example_pointer(window, keel_grid_center(grid, last))), tiles[256];
        keel_path path = {.tiles = tiles, .capacity = KEEL_COUNT_OF(tiles)};
        keel_path_find(finder, grid, start, goal, &path);
        example_check(window, path.end.x == goal.x && path.end.y == goal.y, "the path arrives");

        keel_grid_debug_draw(grid, WALL, KEEL_RGB(0x7F96C8), draw);
        keel_vec2 at = keel_grid_center(grid, start);
        paint_disc(draw, at, 4, KEEL_DEBUG_GREEN);
        for (int32_t i = 0; i < keel_min_int(path.straight_steps + path.diagonal_steps, path.capacity); i++) {
            example_check(window, keel_grid_get(grid, tiles[i]) != WALL, "it keeps out of the walls");
            keel_debug_line(draw, at, keel_grid_center(grid, tiles[i]), KEEL_DEBUG_YELLOW);
            at = keel_grid_center(grid, tiles[i]);
            paint_disc(draw, at, 2, KEEL_DEBUG_YELLOW);
        }
        paint_disc(draw, at, 4, KEEL_DEBUG_RED);
    }
    free(finder);
    free(grid);
    return example_close(window);
}
