/* The way from every tile to the nearest of three targets, one of which is the mouse. */
#include "keel/path_field.h"
#include "keel/dungeon.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Path field", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 10, .height = HEIGHT / 10, .tile_size = 10};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    keel_dungeon_tuning layout = keel_dungeon_defaults();
    layout.plot = 11;
    keel_region rooms[16];
    keel_dungeon dungeon = {.wall = WALL, .pillar = WALL, .rooms = rooms, .room_capacity = KEEL_COUNT_OF(rooms)};
    keel_dungeon_generate(&dungeon, grid, &layout, 3);
    keel_path_field_desc desc = {
        .width = plan.width, .height = plan.height, .blocked_by = WALL, .moves = KEEL_PATH_EIGHT_WAY};
    size = keel_path_field_size(&desc);
    keel_path_field *field = keel_path_field_init(malloc(size), size, &desc);

    while (example_frame(window)) {
        keel_vec2 mouse = example_pointer(window, keel_grid_center(grid, keel_dungeon_room_center(rooms[0])));
        keel_cell targets[] = {keel_grid_tile_at(grid, mouse), keel_dungeon_room_center(rooms[2]),
                               keel_dungeon_room_center(rooms[4])};
        keel_path_field_build(field, grid, targets, KEEL_COUNT_OF(targets), NULL);

        keel_grid_debug_draw(grid, WALL, KEEL_RGB(0x7F96C8), draw);
        for (int32_t i = 0; i < plan.width * plan.height; i++) {
            keel_cell tile = {i % plan.width, i / plan.width};
            int32_t target = keel_path_field_target(field, tile);
            example_check(window, (target < 0) == keel_grid_get(grid, tile), "every open tile has a way");
            keel_vec2 from = keel_grid_center(grid, tile),
                      to = keel_grid_center(grid, keel_path_field_next(field, tile));
            if (target >= 0) {
                keel_debug_arrow(draw, from, keel_vec2_lerp(from, to, 0.8f), paint_hue(target));
            }
        }
        for (int32_t i = 0; i < KEEL_COUNT_OF(targets); i++) {
            paint_disc(draw, keel_grid_center(grid, targets[i]), 4, KEEL_WHITE);
        }
    }
    free(field);
    free(grid);
    return example_close(window);
}
