/* Walkers cross a wall with three doors. Crowded tiles grow costly, so they use more than the nearest. */
#include "keel/traffic_field.h"
#include "keel/path_field.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1, WALKERS = 300 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Traffic field", 12);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 16, .height = HEIGHT / 16, .tile_size = 16};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    for (int32_t y = 0; y < plan.height; y++) {
        keel_grid_set(grid, (keel_cell){12, y}, y % 5 == 2 ? 0 : WALL);
    }
    keel_traffic_field_desc desc = {.width = plan.width, .height = plan.height};
    size = keel_traffic_field_size(&desc);
    keel_traffic_field *traffic = keel_traffic_field_init(malloc(size), size, &desc);
    keel_traffic_tuning tuning = keel_traffic_defaults();
    keel_path_field_desc field = {.width = plan.width,
                                  .height = plan.height,
                                  .blocked_by = WALL,
                                  .moves = KEEL_PATH_EIGHT_WAY,
                                  .has_costs = true};
    size = keel_path_field_size(&field);
    keel_path_field *paths = keel_path_field_init(malloc(size), size, &field);
    const keel_cell nest = {1, 7}, goal = {23, 7};
    keel_vec2 walkers[WALKERS] = {0};
    int32_t by_side_doors = 0;

    while (example_frame(window)) {
        int32_t count = keel_min_int(window->tick / 2, WALKERS);
        if (window->tick % 15 == 0) {
            for (int32_t i = 0; i < count; i++) {
                keel_traffic_field_add(traffic, keel_grid_tile_at(grid, walkers[i]));
            }
            keel_traffic_field_settle(traffic, &tuning);
            keel_path_field_build(paths, grid, &goal, 1, keel_traffic_field_costs(traffic));
        }
        keel_grid_debug_draw(grid, WALL, KEEL_RGB(0x7F96C8), draw);
        keel_traffic_field_debug_draw(traffic, grid, &(keel_debug_draw){.user = draw->user, .fill = draw->fill});
        for (int32_t i = 0; i < count; i++) {
            keel_cell tile = keel_grid_tile_at(grid, walkers[i]);
            if (tile.x == 0 || keel_path_field_distance(paths, tile) == 0) {
                walkers[i] = keel_grid_center(grid, tile = nest);
            }
            keel_vec2 way = keel_vec2_sub(keel_grid_center(grid, keel_path_field_next(paths, tile)), walkers[i]);
            walkers[i] = keel_vec2_add_scaled(walkers[i], keel_vec2_normalize(way), (float)(40 + i % 20) * DT);
            by_side_doors += tile.x == 12 && tile.y != nest.y;
            paint_disc(draw, walkers[i], 1.5f, KEEL_WHITE);
        }
        paint_disc(draw, keel_grid_center(grid, goal), 5, KEEL_DEBUG_GREEN);
    }
    example_check(window, by_side_doors > 0, "some went by the side doors");
    free(paths);
    free(traffic);
    free(grid);
    return example_close(window);
}
