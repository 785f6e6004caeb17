/* A new dungeon every two seconds, on a grid whose flags mean wall, pillar and trench. */
#include "keel/dungeon.h"
#include "keel/grid.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1, PILLAR = 2, TRENCH = 4 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Dungeon", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 5, .height = HEIGHT / 5, .tile_size = 5};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    keel_dungeon_tuning tuning = keel_dungeon_defaults();
    tuning.plot = 15;

    while (example_frame(window)) {
        keel_region rooms[64];
        keel_dungeon dungeon = {.wall = WALL, .pillar = PILLAR, .trench = TRENCH, .rooms = rooms, .room_capacity = 64};
        keel_dungeon_generate(&dungeon, grid, &tuning, 7 + (uint32_t)(window->time / 2));
        example_check(window, dungeon.room_count > 10, "every plot has a room");

        keel_grid_debug_draw(grid, WALL, KEEL_RGB(0x7F96C8), draw);
        keel_grid_debug_draw(grid, PILLAR, KEEL_DEBUG_ORANGE, draw);
        keel_grid_debug_draw(grid, TRENCH, KEEL_DEBUG_GREEN, draw);
        for (int32_t i = 0; i < dungeon.room_count; i++) {
            keel_cell center = keel_dungeon_room_center(rooms[i]);
            example_check(window, keel_grid_get(grid, center) == 0, "a room's centre is open");
            keel_debug_text(draw, keel_grid_center(grid, center), KEEL_WHITE, "%d", i);
        }
    }
    free(grid);
    return example_close(window);
}
