/* Islands whose tiles meet their neighbours. The mouse raises more land. */
#include "keel/autotile.h"
#include "keel/noise.h"

#include "support/paint.h"
#include "support/window.h"

enum { LAND = 1, TILE = 16, COLUMNS = WIDTH / TILE, TILES = COLUMNS * (HEIGHT / TILE) };

/* A game would draw a sheet's picture. This paints one in ninths, with a beach wherever a neighbour is missing. */
static void paint_tile(const keel_debug_draw *draw, keel_vec2 corner, uint8_t neighborhood)
{
    static const uint8_t ninths[] = {
        KEEL_AUTOTILE_NORTH_WEST, KEEL_AUTOTILE_NORTH,      KEEL_AUTOTILE_NORTH_EAST, KEEL_AUTOTILE_WEST,      0,
        KEEL_AUTOTILE_EAST,       KEEL_AUTOTILE_SOUTH_WEST, KEEL_AUTOTILE_SOUTH,      KEEL_AUTOTILE_SOUTH_EAST};
    static const float cuts[] = {0, 4, TILE - 4, TILE};
    for (int32_t i = 0; i < 9; i++) {
        keel_rect part = {{corner.x + cuts[i % 3], corner.y + cuts[i / 3]},
                          {corner.x + cuts[i % 3 + 1], corner.y + cuts[i / 3 + 1]}};
        keel_debug_fill(draw, part, (neighborhood & ninths[i]) == ninths[i] ? KEEL_RGB(0x4C9A55) : KEEL_RGB(0xE8D392));
    }
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Autotile", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / TILE, .height = HEIGHT / TILE, .tile_size = TILE};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    for (int32_t i = 0; i < TILES; i++) {
        keel_cell tile = {i % COLUMNS, i / COLUMNS};
        keel_grid_set(grid, tile, keel_noise(7, keel_vec2_scale(keel_grid_center(grid, tile), 0.014f)) > 0.05f);
    }
    keel_autotile_desc desc = {
        .width = plan.width, .height = plan.height, .terrain = LAND, .layout = KEEL_AUTOTILE_47_GODOT};
    size = keel_autotile_size(&desc);
    keel_autotile *land = keel_autotile_init(malloc(size), size, &desc, grid);

    while (example_frame(window)) {
        keel_cell raised = keel_grid_tile_at(grid, example_pointer(window, (keel_vec2){200, 120}));
        keel_grid_set(grid, raised, LAND);
        keel_autotile_update(land, grid, (keel_region){raised.x, raised.y, 1, 1});

        keel_debug_fill(draw, draw->visible, PAINT_SEA);
        for (int32_t i = 0; i < TILES; i++) {
            keel_cell tile = {i % COLUMNS, i / COLUMNS};
            keel_autotile_picture picture = keel_autotile_at(land, tile);
            example_check(window, (picture.column >= 0) == keel_grid_get(grid, tile), "just the land has pictures");
            if (picture.column >= 0) {
                paint_tile(draw, keel_grid_rect(grid, tile).min, picture.neighborhood);
            }
        }
    }
    free(land);
    free(grid);
    return example_close(window);
}
