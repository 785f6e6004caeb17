/* Water seen from the side. Stones fall in below the mouse, and their ripples spread and die. */
#include "keel/side_water.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Side water", 2.55f);
    const keel_debug_draw *draw = &window->draw;
    keel_ripple_tuning ripples = keel_ripple_defaults();
    keel_side_water_desc desc = {.bounds = {{0, 140}, {WIDTH, HEIGHT}}, .spacing = 4};
    size_t size = keel_side_water_size(&desc);
    keel_side_water *pond = keel_side_water_init(malloc(size), size, &desc);
    keel_vec2 stone = {90, 0};
    float fall = 0;

    while (example_frame(window)) {
        bool was_dry = stone.y < keel_side_water_y(pond, stone.x, 1);
        fall = was_dry ? fall + 500 * DT : 120;
        stone.y += fall * DT;
        if (was_dry && stone.y >= keel_side_water_y(pond, stone.x, 1)) {
            keel_side_water_splash(pond, stone.x, 40, 2 * fall);
            stone.y += 20;
        } else if (stone.y > HEIGHT) {
            stone = (keel_vec2){example_pointer(window, (keel_vec2){220, 0}).x, 0};
            fall = 0;
        }
        keel_side_water_step(pond, &ripples, DT);

        for (int32_t column = 0; column < WIDTH; column++) {
            float x = (float)column, y = keel_side_water_y(pond, x, 1);
            keel_debug_fill(draw, (keel_rect){{x, y}, {x + 1, HEIGHT}}, PAINT_SEA);
            keel_debug_fill(draw, (keel_rect){{x, y}, {x + 1, y + 2}}, PAINT_FOAM);
        }
        paint_disc(draw, stone, 7, KEEL_DEBUG_ORANGE);
    }
    example_check(window, keel_side_water_y(pond, 330, 1) != 140, "ripples have spread");
    free(pond);
    return example_close(window);
}
