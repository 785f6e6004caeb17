/* Buoys, a finish line and an island, and a judge for whatever goes round them: here, the mouse. */
#include "keel/course.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Course", 7.2f);
    const keel_debug_draw *draw = &window->draw;
    static const keel_buoy_desc buoys[] = {
        {KEEL_GATE_DARK, {300, 160}, .success_length = 70, .fail_length = 40},
        {KEEL_GATE_DARK, {300, 75}, .success_length = 70, .fail_length = 40},
        {KEEL_GATE_DARK, {95, 75}, .success_length = 70, .fail_length = 40},
        {KEEL_GATE_DARK, {95, 160}, .success_length = 70, .fail_length = 40},
    };
    static const keel_vec2 corners[] = {{150, 105}, {200, 92}, {250, 105}, {245, 135}, {195, 143}, {155, 130}};
    keel_land_desc island = {.points = corners, .count = KEEL_COUNT_OF(corners)};
    keel_course_desc desc = {.buoys = buoys,
                             .buoy_count = KEEL_COUNT_OF(buoys),
                             .finish = {{200, 155}, {200, 235}},
                             .lands = &island,
                             .land_count = 1};
    size_t size = keel_course_size(&desc);
    keel_course *course = keel_course_init(malloc(size), size, &desc, NULL);
    keel_course_rules rules = keel_course_rules_defaults();
    keel_vec2 racer = {200, 210};
    keel_course_progress progress = keel_course_start(course, racer);
    paint_trail wake = {0};

    while (example_frame(window)) {
        keel_vec2 round = keel_vec2_from_angle(KEEL_TAU * window->time / 4), before = racer;
        racer = example_pointer(window, (keel_vec2){200 + 160 * round.y, 120 + 90 * round.x});
        keel_course_advance(course, &rules, &progress, before, racer, DT);

        keel_debug_fill(draw, draw->visible, PAINT_SEA);
        paint_convex(draw, corners, island.count, KEEL_RGB(0x3E7D4F));
        keel_course_debug_gates(course, draw);
        keel_course_debug_hitboxes(course, draw);
        paint_trail_to(draw, &wake, racer, PAINT_FOAM);
        paint_disc(draw, racer, 4, KEEL_WHITE);
        keel_debug_text(draw, (keel_vec2){200, 118}, KEEL_WHITE, "lap %d, %d missed", progress.laps + 1,
                        progress.misses);
    }
    example_check(window, progress.laps == 1 && progress.misses == 0, "one clean lap is done");
    example_check(window, progress.best_lap > 3.9f && progress.best_lap < 4.1f, "it took four seconds");
    free(course);
    return example_close(window);
}
