/* Numbers chase a target with three amounts of damping, and a lantern swings from the mouse. */
#include "keel/spring.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Spring", 1.9f);
    const keel_debug_draw *draw = &window->draw;
    const float dampings[] = {0.12f, 0.4f, 1};
    keel_spring springs[3] = {0};
    paint_trail curves[3] = {0}, swing = {0};
    const keel_spring_tuning coil = {
        .frequency = 1.3f, .damping = 0.03f, .length = 70, .integrator = KEEL_INTEGRATOR_RK4};
    keel_motion lantern = {.position = {385, 130}};

    while (example_frame(window)) {
        int32_t phase = window->tick % 120;
        float target = window->tick / 120 % 2 ? 0 : 1;
        for (int32_t i = 0; i < KEEL_COUNT_OF(springs); i++) {
            keel_spring_follow(
                &springs[i],
                &(keel_spring_tuning){.frequency = 2, .damping = dampings[i], .integrator = KEEL_INTEGRATOR_RK4},
                target, DT);
            keel_vec2 point = {15 + 1.7f * (float)phase, 220 - 115 * springs[i].value};
            curves[i].count = keel_min_int(curves[i].count, phase);
            paint_trail_to(draw, &curves[i], point, paint_hue(i));
            paint_disc(draw, point, 3, paint_hue(i));
            keel_debug_text(draw, (keel_vec2){150, 185 + 12 * (float)i}, paint_hue(i), "damping %.2f",
                            (double)dampings[i]);
        }
        example_check(window, springs[2].value <= 1.0001f, "a damping of 1 never overshoots");

        keel_vec2 hook = example_pointer(window, (keel_vec2){310, 20});
        keel_spring_tether(&lantern, &coil, hook, (keel_vec2){0, 2500}, DT);
        paint_trail_to(draw, &swing, lantern.position, KEEL_DEBUG_PURPLE);
        keel_spring_debug_draw(&coil, hook, lantern.position, draw);
        paint_disc(draw, lantern.position, 7, KEEL_DEBUG_YELLOW);
    }
    example_check(window, springs[2].value > 0.999f, "and it arrives");
    return example_close(window);
}
