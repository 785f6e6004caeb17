/* Rats from the other rooms close in on the mouse, without entering a wall or each other. */
#include "keel/chaser.h"
#include "keel/dungeon.h"

#include "support/paint.h"
#include "support/window.h"

enum { WALL = 1, RATS = 240 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Chaser", 6);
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
    keel_path_field *paths = keel_path_field_init(malloc(size), size, &desc);
    size = keel_chase_scratch_size(RATS);
    keel_arena scratch = keel_arena_over(malloc(size), size);

    keel_chaser_tuning kind = {.speed = 36, .radius = 2.5f};
    keel_chaser rats[RATS];
    for (int32_t i = 0; i < RATS; i++) {
        keel_vec2 nest = keel_grid_center(grid, keel_dungeon_room_center(rooms[(2 + i % 5) % 6]));
        rats[i] = (keel_chaser){.position = keel_vec2_add_scaled(nest, keel_vec2_from_angle((float)i), 2)};
    }
    keel_blocker hero = {keel_grid_center(grid, keel_dungeon_room_center(rooms[1])), 4};
    keel_chase chase = {.grid = grid,
                        .blocked_by = WALL,
                        .paths = paths,
                        .kinds = &kind,
                        .kind_count = 1,
                        .blockers = &hero,
                        .blocker_count = 1};

    int32_t near = 0;
    while (example_frame(window)) {
        keel_vec2 move = keel_vec2_sub(example_pointer(window, hero.position), hero.position);
        hero.position = keel_chase_slide(&chase, rats, RATS, hero, move);
        keel_cell target = keel_grid_tile_at(grid, hero.position);
        keel_path_field_build(paths, grid, &target, 1, NULL);
        keel_chase_step(&chase, rats, RATS, (uint32_t)window->tick, DT, &scratch);

        keel_grid_debug_draw(grid, WALL, KEEL_RGB(0x7F96C8), draw);
        near = 0;
        for (int32_t i = 0; i < RATS; i++) {
            example_check(window, !keel_grid_get(grid, keel_grid_tile_at(grid, rats[i].position)), "none is in a wall");
            near += keel_vec2_distance(rats[i].position, hero.position) < 30;
            paint_disc(draw, rats[i].position, 2.2f, paint_hue(i % 5));
        }
        paint_disc(draw, hero.position, hero.radius, KEEL_WHITE);
    }
    example_check(window, near > 10, "a crowd has gathered round the hero");
    free(scratch.memory);
    free(paths);
    free(grid);
    return example_close(window);
}
