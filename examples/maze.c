/* The middle of a seeded maze of 501 by 501 cells, at one byte each. Dead ends may hold a vault. */
#include "keel/maze.h"

#include "support/paint.h"
#include "support/window.h"

enum { CELL = 16, COLUMNS = WIDTH / CELL, CELLS = COLUMNS * (HEIGHT / CELL) };

static void paint_square(const keel_debug_draw *draw, keel_vec2 center, float half, keel_color color)
{
    keel_debug_fill(draw, (keel_rect){{center.x - half, center.y - half}, {center.x + half, center.y + half}}, color);
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Maze", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_world_grid_desc desc = {.limit = 250};
    size_t size = keel_world_grid_size(&desc);
    keel_world_grid *world = keel_world_grid_init(malloc(size), size, &desc, NULL);
    enum { PLAIN, VAULT };
    keel_maze_variant variants[] = {[PLAIN] = {.weight = 1}, [VAULT] = {.weight = 1, .shapes = KEEL_MAZE_DEAD_ENDS}};
    keel_maze_build(world, &(keel_maze_desc){.variants = variants, .variant_count = 2, .seed = 7}, NULL);
    keel_cell corner = {0, 0};

    while (example_frame(window)) {
        keel_vec2 stick = example_stick(window, (keel_vec2){0, 0});
        corner = (keel_cell){corner.x + (int32_t)stick.x, corner.y + (int32_t)stick.y};
        for (int32_t i = 0; i < CELLS; i++) {
            keel_cell place = {i % COLUMNS, i / COLUMNS}, cell = {corner.x + place.x, corner.y + place.y};
            keel_vec2 at = {((float)place.x + 0.5f) * CELL, ((float)place.y + 0.5f) * CELL};
            uint8_t id = keel_world_grid_id(world, cell);
            for (uint32_t door = KEEL_DOOR_NORTH; door <= KEEL_DOOR_WEST; door *= 2) {
                keel_cell way = keel_maze_beyond((keel_cell){0, 0}, door);
                keel_vec2 towards = {(float)way.x, (float)way.y};
                paint_square(draw, keel_vec2_add_scaled(at, towards, id & door ? 3 : 0), 5, KEEL_RGB(0x46639B));
            }
            if (id >> KEEL_MAZE_VARIANT_SHIFT == VAULT) {
                paint_disc(draw, at, 3, KEEL_DEBUG_YELLOW);
            }
            uint8_t east = keel_world_grid_id(world, keel_maze_beyond(cell, KEEL_DOOR_EAST));
            example_check(window, id && !(id & KEEL_DOOR_EAST) == !(east & KEEL_DOOR_WEST),
                          "neighbours agree on doors");
        }
    }
    free(world);
    return example_close(window);
}
