/* A sea of travelling waves, shaded by its slope, and a boat that pitches and rolls on it. */
#include "keel/water.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Water", 3);
    const keel_debug_draw *draw = &window->draw;
    keel_sea sea = keel_sea_defaults();
    sea.length = 130;
    keel_water water = keel_water_from_sea(&sea, 7);

    while (example_frame(window)) {
        keel_water_step(&water, DT);
        keel_vec2 boat = example_pointer(window, (keel_vec2){200, 120});
        keel_water_tilt tilt = keel_water_tilt_under(&water, boat, (keel_vec2){1, 0}, 17, 8);
        example_check(window, tilt.height * tilt.height <= sea.height * sea.height, "no crest passes the sea's height");

        for (int32_t i = 0; draw->fill && i < WIDTH * HEIGHT / 4; i++) {
            keel_cell block = {i % (WIDTH / 2), i / (WIDTH / 2)};
            keel_vec2 point = {2 * (float)block.x, 2 * (float)block.y};
            keel_vec2 slope = keel_water_slope(&water, point);
            float light = (float)keel_round_to_int(4 + 11 * (slope.x + slope.y)) / 12;
            keel_debug_fill(draw, (keel_rect){point, {point.x + 2, point.y + 2}}, paint_faint(0x3C9BE0, 0.2f + light));
        }
        paint_dart(draw, (keel_vec2){boat.x + 2, boat.y + 3}, 0, 0x60000000);
        paint_dart(draw, (keel_vec2){boat.x, boat.y - tilt.height / 2}, 0, KEEL_DEBUG_ORANGE);
        keel_debug_text(draw, (keel_vec2){boat.x, boat.y + 16}, KEEL_WHITE, "height %.1f", (double)tilt.height);
    }
    example_check(window, keel_water_height(&water, (keel_vec2){0, 0}) != keel_water_height(&water, (keel_vec2){65, 0}),
                  "the sea is not flat");
    return example_close(window);
}
