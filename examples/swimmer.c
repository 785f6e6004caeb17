/* A swimmer that leaps, glides and dives. The arrow keys point the way. */
#include "keel/swimmer.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Swimmer", 2.35f);
    const keel_debug_draw *draw = &window->draw;
    const keel_waterline surface = {.point = {0, 140}};
    keel_swimmer_tuning tuning = keel_swimmer_defaults();
    tuning.top_speed = 260;
    tuning.gravity = 300;
    tuning.turn_rate = 7;
    tuning.lift = 0.2f;
    keel_swimmer swimmer = keel_swimmer_at((keel_pose){{20, 220}, -0.8f}, 1);
    keel_motion *motion = &swimmer.body.motion;
    paint_trail trail = {0};
    int32_t leaps = 0;

    while (example_frame(window)) {
        keel_vec2 stick = example_stick(window, (keel_vec2){0.4f, swimmer.airborne ? 0 : -0.9f});
        keel_swimmer_controls controls = keel_swimmer_aim(&swimmer, stick);
        leaps += keel_swimmer_step(&swimmer, &tuning, controls, &surface, DT) == KEEL_SWIMMER_LEAPT;
        if (motion->position.x < 0 || motion->position.x > WIDTH) {
            motion->position.x += motion->position.x < 0 ? WIDTH : -WIDTH;
            trail.count = 0;
        }

        keel_debug_fill(draw, (keel_rect){surface.point, {WIDTH, HEIGHT}}, PAINT_SEA);
        keel_debug_line(draw, surface.point, (keel_vec2){WIDTH, surface.point.y}, PAINT_FOAM);
        paint_trail_to(draw, &trail, motion->position, KEEL_WHITE);
        keel_swimmer_debug_draw(&swimmer, &tuning, controls, &surface, draw);
        paint_dart(draw, motion->position, motion->angle, KEEL_DEBUG_ORANGE);
    }
    example_check(window, leaps == 2, "it dived, turned and leapt again");
    return example_close(window);
}
