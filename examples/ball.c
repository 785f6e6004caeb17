/* Marbles trade height for speed on a ski jump, and bounce. */
#include "keel/ball.h"

#include "support/paint.h"
#include "support/window.h"

static const keel_nav_tile legend[] = {
    ['#'] = {KEEL_NAV_SOLID},          ['/'] = {KEEL_NAV_FLOOR, 0, 1},    ['L'] = {KEEL_NAV_FLOOR, 1, 0},
    ['a'] = {KEEL_NAV_FLOOR, 0, 0.5f}, ['b'] = {KEEL_NAV_FLOOR, 0.5f, 1}, ['c'] = {KEEL_NAV_FLOOR, 1, 0.5f},
    ['d'] = {KEEL_NAV_FLOOR, 0.5f, 0},
};
static const uint8_t level[] = "#                       #"
                               "#                       #"
                               "#L                      #"
                               "##L                     #"
                               "###L                    #"
                               "####L                   #"
                               "#####L                  #"
                               "######L                 #"
                               "#######cd    a          #"
                               "#########cdab#          #"
                               "##############          #"
                               "##############          #"
                               "##############L        /#"
                               "###############cd    ab##"
                               "#########################";

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Ball", 1.75f);
    const keel_debug_draw *draw = &window->draw;
    keel_nav_desc desc = {.bounds = {0, 0, 25, 15}, .tile_width = 16, .tile_height = 16};
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(malloc(size), size, &desc);
    keel_nav_fill(nav, level, legend, KEEL_COUNT_OF(legend));
    keel_terrain terrain = {.nav = nav};
    keel_ball_tuning tuning = keel_ball_defaults();
    enum { MARBLES = 3, RADIUS = 6 };
    keel_ball marbles[MARBLES];
    paint_trail trails[MARBLES];

    while (example_frame(window)) {
        paint_terrain(draw, nav);
        for (int32_t i = 0; i < MARBLES; i++) {
            keel_vec2 start = {24 + 28 * (float)i, 40 + 28 * (float)i};
            if (window->tick % 360 == 0) {
                marbles[i] = keel_ball_at(start, RADIUS);
                trails[i].count = 0;
            }
            keel_ball_step(&marbles[i], &tuning, &terrain, DT);

            keel_vec2 feet = keel_mover_feet(&marbles[i].mover), center = {feet.x, feet.y - RADIUS};
            float speed = keel_vec2_length(marbles[i].velocity);
            example_check(window, speed * speed / 2 <= tuning.gravity * (feet.y - start.y + 1), "it gains no energy");
            paint_trail_to(draw, &trails[i], center, paint_hue(i));
            paint_disc(draw, center, RADIUS, paint_hue(i));
            keel_debug_line(draw, center, keel_vec2_add_scaled(center, keel_vec2_from_angle(marbles[i].angle), 5),
                            KEEL_BLACK);
        }
    }
    example_check(window, keel_mover_feet(&marbles[0].mover).x > 250, "the highest marble flew off the jump");
    free(nav);
    return example_close(window);
}
