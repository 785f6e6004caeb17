/* The three handling profiles, given the same steering. The arrow keys take over. */
#include "keel/craft.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Craft", 4.5f);
    const keel_debug_draw *draw = &window->draw;
    const keel_craft_surface flat_water = {0};
    keel_craft_tuning tunings[KEEL_CRAFT_PROFILE_COUNT];
    keel_craft crafts[KEEL_CRAFT_PROFILE_COUNT];
    paint_trail wakes[KEEL_CRAFT_PROFILE_COUNT] = {0};
    for (int32_t i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
        tunings[i] = keel_craft_defaults((keel_craft_profile)i);
        crafts[i] = keel_craft_at((keel_vec2){20, 25}, 0);
    }

    while (example_frame(window)) {
        keel_debug_fill(draw, draw->visible, PAINT_SEA);
        for (int32_t i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
            keel_vec2 stick = example_stick(window, (keel_vec2){window->time > 2.3f ? 0.6f : 0, -1});
            keel_craft_controls controls = {.steer = stick.x, .throttle = -stick.y};
            keel_craft_step(&crafts[i], &tunings[i], controls, &flat_water, DT);

            keel_vec2 at = crafts[i].pose.position;
            paint_trail_to(draw, &wakes[i], at, paint_hue(2 * i));
            paint_dart(draw, at, crafts[i].pose.heading, paint_hue(2 * i));
            keel_debug_text(draw, (keel_vec2){40, 195 + 12 * (float)i}, paint_hue(2 * i), "%s",
                            keel_craft_profile_names[i]);
        }
    }
    example_check(window, crafts[KEEL_CRAFT_NIMBLE].turn > crafts[KEEL_CRAFT_FAST].turn, "the nimble one turns faster");
    return example_close(window);
}
