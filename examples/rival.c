/* Three rivals race round an island, each with the two controls that a player has. */
#include "keel/rival.h"

#include "support/paint.h"
#include "support/window.h"

typedef struct racer {
    keel_craft_tuning handling;
    keel_rival_tuning habits;
    keel_craft craft;
    keel_rival driver;
    keel_course_progress progress;
    paint_trail wake;
} racer;

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Rival", 11);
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
    racer racers[KEEL_CRAFT_PROFILE_COUNT] = {0};
    for (int32_t i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
        racer *it = &racers[i];
        it->handling = keel_craft_defaults((keel_craft_profile)i);
        it->handling.top_speed *= 0.6f; /* for so small a pond */
        it->habits = keel_rival_defaults((keel_craft_profile)i);
        it->habits.offset_spacing = 3;
        it->craft = keel_craft_at((keel_vec2){170, 175 + 20 * (float)i}, 0);
        it->driver = keel_rival_start(&it->habits, 7, i);
        it->progress = keel_course_start(course, it->craft.pose.position);
    }

    while (example_frame(window)) {
        keel_debug_fill(draw, draw->visible, PAINT_SEA);
        paint_convex(draw, corners, island.count, KEEL_RGB(0x3E7D4F));
        keel_course_debug_hitboxes(course, draw);
        for (int32_t i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
            racer *it = &racers[i];
            keel_rival_situation now = {course, &it->progress, &it->craft, &it->handling};
            keel_craft_controls controls = keel_rival_drive(&it->driver, &it->habits, &now, DT);
            keel_craft_step(&it->craft, &it->handling, controls, &(keel_craft_surface){0}, DT);
            keel_course_advance(course, &rules, &it->progress, it->craft.previous.position, it->craft.pose.position,
                                DT);

            paint_trail_to(draw, &it->wake, it->craft.pose.position, paint_hue(2 * i));
            keel_rival_debug_target(&it->driver, &it->craft, draw);
            paint_dart(draw, it->craft.pose.position, it->craft.pose.heading, paint_hue(2 * i));
        }
    }
    for (int32_t i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
        example_check(window, racers[i].progress.laps == 1 && racers[i].progress.misses == 0, "each drove a clean lap");
    }
    free(course);
    return example_close(window);
}
