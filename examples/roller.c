/* A ball seen from above, steered with the arrow keys, among walls that one function describes. */
#include "keel/roller.h"
#include "keel/walls.h"

#include "support/paint.h"
#include "support/window.h"

enum { TILE = 20, COLUMNS = WIDTH / TILE, ROWS = HEIGHT / TILE };

static bool is_solid(const void *user, keel_cell tile)
{
    (void)user;
    bool outside = tile.x < 1 || tile.y < 1 || tile.x >= COLUMNS - 1 || tile.y >= ROWS - 1;
    return outside || (tile.x % 5 == 4 && (tile.x % 10 == 4 ? tile.y < 7 : tile.y > 4));
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Roller", 3.9f);
    const keel_debug_draw *draw = &window->draw;
    const keel_walls walls = {.is_solid = is_solid, .tile_size = TILE};
    const keel_rect ice = {{200, 20}, {380, 220}};
    keel_roller_tuning tuning = keel_roller_defaults();
    keel_roller ball = keel_roller_at((keel_vec2){40, 40});
    paint_trail trail = {0};
    int32_t bumps = 0;

    while (example_frame(window)) {
        keel_vec2 zigzag = {0.6f, ball.position.x > 100 && ball.position.x < 200 ? -0.8f : 0.8f};
        keel_roller_controls controls = {.steer = keel_vec2_normalize(example_stick(window, zigzag)),
                                         .slickness = keel_rect_contains(ice, ball.position) ? 0.7f : 0};
        bumps += keel_roller_step(&ball, &tuning, controls, &walls, DT).speed > tuning.settle;
        example_check(window, !keel_walls_hold(&walls, ball.position), "the ball stays out of the walls");

        keel_debug_fill(draw, ice, paint_faint(PAINT_FOAM, 0.12f));
        for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
            keel_cell tile = {i % COLUMNS, i / COLUMNS};
            keel_vec2 corner = {(float)tile.x * TILE, (float)tile.y * TILE};
            if (is_solid(NULL, tile)) {
                keel_debug_fill(draw, (keel_rect){corner, {corner.x + TILE - 1, corner.y + TILE - 1}}, PAINT_STONE);
            }
        }
        paint_trail_to(draw, &trail, ball.position, KEEL_DEBUG_ORANGE);
        paint_disc(draw, ball.position, tuning.radius, KEEL_DEBUG_ORANGE);
        keel_roller_debug_draw(&ball, &tuning, draw);
    }
    example_check(window, bumps >= 3, "it bounced on its way");
    return example_close(window);
}
