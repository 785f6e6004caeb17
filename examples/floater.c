/* Hulls afloat on a swell: a light one, a laden one, one that has capsized, and one with a hole in it. */
#include "keel/floater.h"

#include "support/paint.h"
#include "support/window.h"

/* Any water will do. This is one sine wave. */
static keel_waterline swell(float x, float time)
{
    float phase = x / 30 - 2 * time;
    return (keel_waterline){{x, 110 + 7 * keel_sin(phase)}, 7.0f / 30 * keel_cos(phase), {0, -14 * keel_cos(phase)}};
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Floater", 4);
    const keel_debug_draw *draw = &window->draw;
    enum { LIGHT, LADEN, CAPSIZED, HOLED, BOATS };
    keel_shape hull;
    keel_shape_polygon(&hull, (keel_vec2[]){{-32, -12}, {32, -12}, {20, 12}, {-20, 12}}, 4, NULL);
    keel_floater boats[BOATS];
    keel_floater_tuning tunings[BOATS];
    for (int32_t i = 0; i < BOATS; i++) {
        boats[i] = keel_floater_at((keel_pose){{55 + 95 * (float)i, 100}, 0}, &hull, 20);
        tunings[i] = keel_floater_defaults();
    }
    tunings[LIGHT].density = 0.2f;
    tunings[LADEN].density = 0.75f;
    boats[CAPSIZED].body.motion.angle = 2;
    keel_floater_hole(&boats[HOLED], 6);

    while (example_frame(window)) {
        for (int32_t i = 0; i < BOATS; i++) {
            keel_waterline line = swell(boats[i].body.motion.position.x, window->time);
            keel_floater_step(&boats[i], &tunings[i], &hull, &line, DT);
            paint_shape(draw, &hull, keel_body_pose(&boats[i].body), paint_hue(2 * i + i / 3));
        }
        for (int32_t column = 0; column < WIDTH; column++) {
            keel_vec2 top = swell((float)column, window->time).point;
            keel_debug_fill(draw, (keel_rect){top, {top.x + 1, HEIGHT}}, 0x901C62A0);
            keel_debug_fill(draw, (keel_rect){top, {top.x + 1, top.y + 1}}, PAINT_FOAM);
        }
    }
    example_check(window, boats[LIGHT].submerged < boats[LADEN].submerged, "the laden hull lies lower");
    example_check(window, keel_floater_is_sinking(&boats[HOLED], &tunings[HOLED]), "the holed one is sinking");
    return example_close(window);
}
