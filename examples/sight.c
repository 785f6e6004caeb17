/* What can be seen from the mouse, in a forest of pillars. */
#include "keel/sight.h"
#include "keel/hash.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1, RADIUS = 34 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Sight", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 5, .height = HEIGHT / 5, .tile_size = 5};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    for (int32_t i = 0; i < plan.width * plan.height; i++) {
        keel_cell tile = {i % plan.width, i / plan.width};
        keel_grid_set(grid, tile, keel_hash_cell(7, tile.x, tile.y) % 60 == 0 ? WALL : 0);
    }
    keel_sight_desc desc = {.width = plan.width, .height = plan.height, .blocked_by = WALL, .radius = RADIUS};
    size = keel_sight_size(&desc);
    keel_sight *sight = keel_sight_init(malloc(size), size, &desc);

    while (example_frame(window)) {
        keel_vec2 eye = example_pointer(window, (keel_vec2){202, 122});
        keel_sight_cast(sight, grid, keel_grid_tile_at(grid, eye));

        int32_t seen = 0;
        for (int32_t i = 0; i < plan.width * plan.height; i++) {
            keel_cell tile = {i % plan.width, i / plan.width};
            float light = 1 - keel_vec2_distance(eye, keel_grid_center(grid, tile)) / (1.2f * RADIUS * plan.tile_size);
            bool sees = keel_sight_sees(sight, tile);
            seen += sees;
            if (keel_grid_get(grid, tile) == WALL) {
                keel_debug_fill(draw, keel_grid_rect(grid, tile), sees ? KEEL_WHITE : PAINT_STONE);
            } else if (sees) {
                keel_debug_fill(draw, keel_grid_rect(grid, tile), paint_faint(KEEL_DEBUG_ORANGE, light));
            }
        }
        example_check(window, seen > RADIUS * RADIUS && seen < 2.4 * RADIUS * RADIUS,
                      "pillars hide part of the circle");
        paint_disc(draw, eye, 3, KEEL_DEBUG_RED);
    }
    free(sight);
    free(grid);
    return example_close(window);
}
