/* Which of three heroes each tile can see, and how near. One of them is the mouse. */
#include "keel/vision_field.h"
#include "keel/hash.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1, HEROES = 3, RADIUS = 12 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Vision field", 0.1f);
    const keel_debug_draw *draw = &window->draw;
    keel_grid_desc plan = {.width = WIDTH / 8, .height = HEIGHT / 8, .tile_size = 8};
    size_t size = keel_grid_size(&plan);
    keel_grid *grid = keel_grid_init(malloc(size), size, &plan);
    for (int32_t i = 0; i < plan.width * plan.height; i++) {
        keel_cell tile = {i % plan.width, i / plan.width};
        keel_grid_set(grid, tile, keel_hash_cell(7, tile.x, tile.y) % 36 == 0 ? WALL : 0);
    }
    keel_vision_field_desc desc = {
        .width = plan.width, .height = plan.height, .blocked_by = WALL, .radius = RADIUS, .max_targets = HEROES};
    size = keel_vision_field_size(&desc);
    keel_vision_field *field = keel_vision_field_init(malloc(size), size, &desc);

    while (example_frame(window)) {
        keel_cell heroes[HEROES] = {
            keel_grid_tile_at(grid, example_pointer(window, (keel_vec2){200, 160})), {11, 11}, {38, 10}};
        int32_t casts = keel_vision_field_update(field, grid, heroes, HEROES);
        example_check(window, casts == (window->tick == 0 ? HEROES : 0), "heroes who stand still cost nothing");

        for (int32_t i = 0; i < plan.width * plan.height; i++) {
            keel_cell tile = {i % plan.width, i / plan.width};
            keel_sighting sighting = keel_vision_field_at(field, tile);
            if (keel_grid_get(grid, tile) == WALL) {
                keel_debug_fill(draw, keel_grid_rect(grid, tile), KEEL_RGB(0xB8C4DE));
            } else if (sighting.target >= 0) {
                float nearness = (float)sighting.priority / (RADIUS * RADIUS);
                keel_debug_fill(draw, keel_grid_rect(grid, tile),
                                paint_faint(paint_hue(sighting.target), 0.1f + nearness / 2));
            }
        }
        for (int32_t i = 0; i < HEROES; i++) {
            example_check(window, keel_vision_field_at(field, heroes[i]).target == i, "each hero is nearest to itself");
            paint_disc(draw, keel_grid_center(grid, heroes[i]), 4, KEEL_WHITE);
        }
    }
    free(field);
    free(grid);
    return example_close(window);
}
