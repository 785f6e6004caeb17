/* A box that walks over slopes and rides a lift. The arrow keys take over. */
#include "keel/mover.h"

#include "support/paint.h"
#include "support/window.h"

static const keel_nav_tile legend[] = {
    ['#'] = {KEEL_NAV_SOLID},          ['/'] = {KEEL_NAV_FLOOR, 0, 1},    ['L'] = {KEEL_NAV_FLOOR, 1, 0},
    ['a'] = {KEEL_NAV_FLOOR, 0, 0.5f}, ['b'] = {KEEL_NAV_FLOOR, 0.5f, 1}, ['c'] = {KEEL_NAV_FLOOR, 1, 0.5f},
    ['d'] = {KEEL_NAV_FLOOR, 0.5f, 0},
};
static const uint8_t level[] = "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                   #####"
                               "#                   #####"
                               "#                   #####"
                               "#                   #####"
                               "#       /##L        #####"
                               "#     ab####cd      #####"
                               "#   ab########cd    #####"
                               "#################   #####"
                               "#########################"
                               "#########################";

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Mover", 5.3f);
    const keel_debug_draw *draw = &window->draw;
    keel_nav_desc desc = {.bounds = {0, 0, 25, 15}, .tile_width = 16, .tile_height = 16};
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(malloc(size), size, &desc);
    keel_nav_fill(nav, level, legend, KEEL_COUNT_OF(legend));
    keel_platform lift = keel_platform_at((keel_rect){{272, 192}, {320, 200}}, false);
    keel_terrain terrain = {.nav = nav, .platforms = &lift, .platform_count = 1};
    keel_mover box = keel_mover_at((keel_vec2){30, 192}, (keel_vec2){12, 16});
    paint_trail trail = {0};
    float fall = 0, lift_y = 192;

    while (example_frame(window)) {
        lift_y = keel_approach(lift_y, box.platform == 0 ? 80 : 192, 70 * DT);
        keel_platform_move(&lift, (keel_vec2){272, lift_y});
        fall += 600 * DT;
        keel_vec2 velocity = {75 * example_stick(window, (keel_vec2){1, 0}).x, fall};
        keel_mover_move(&box, &terrain, keel_vec2_scale(velocity, DT), KEEL_MOVE_CLING);
        if (box.contacts & KEEL_CONTACT_FLOOR) {
            fall = 0;
        }
        example_check(window, fall == 0, "it never leaves the ground");

        paint_terrain(draw, nav);
        keel_debug_fill(draw, keel_platform_blend(&lift, 1), KEEL_DEBUG_BLUE);
        keel_vec2 feet = keel_mover_feet(&box);
        paint_trail_to(draw, &trail, (keel_vec2){feet.x, feet.y - 8}, KEEL_DEBUG_ORANGE);
        keel_debug_fill(draw, keel_mover_rect(&box), KEEL_DEBUG_ORANGE);
        keel_mover_debug_draw(&box, draw);
    }
    example_check(window, keel_mover_feet(&box).y == 80, "the lift took it to the ledge");
    free(nav);
    return example_close(window);
}
