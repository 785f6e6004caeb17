/* The sides of tiles that block, and rays from the mouse that stop at them. */
#include "keel/nav.h"

#include "support/paint.h"
#include "support/window.h"

static const keel_nav_tile legend[] = {
    ['#'] = {KEEL_NAV_SOLID},         ['/'] = {KEEL_NAV_FLOOR, 0, 1},   ['L'] = {KEEL_NAV_FLOOR, 1, 0},
    ['7'] = {KEEL_NAV_CEILING, 0, 1}, ['F'] = {KEEL_NAV_CEILING, 1, 0}, ['='] = {KEEL_NAV_ONE_WAY, 1, 1},
    ['H'] = {KEEL_NAV_LADDER},
};
static const uint8_t level[] = "#########################"
                               "####F     7###F      7###"
                               "##F        7#F         7#"
                               "#                       #"
                               "#                       #"
                               "#   ===           H###  #"
                               "#                 H###  #"
                               "#                 H7#F  #"
                               "#      /#L        H     #"
                               "#      7#F        H     #"
                               "#                 H     #"
                               "#L           /#L  H    /#"
                               "##L         /###L H   /##"
                               "#########################"
                               "#########################";

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Navigation layer", 0);
    const keel_debug_draw *draw = &window->draw;
    keel_nav_desc desc = {.bounds = {0, 0, 25, 15}, .tile_width = 16, .tile_height = 16};
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(malloc(size), size, &desc);
    keel_nav_fill(nav, level, legend, KEEL_COUNT_OF(legend));

    while (example_frame(window)) {
        keel_vec2 lamp = example_pointer(window, (keel_vec2){200, 100});
        paint_terrain(draw, nav);
        for (int32_t i = 0; i < 120; i++) {
            keel_vec2 far = keel_vec2_add_scaled(lamp, keel_vec2_from_angle(KEEL_TAU * (float)i / 120), 500);
            keel_nav_hit hit = {.point = far};
            example_check(window, keel_nav_ray(nav, lamp, far, true, &hit), "no ray leaves the cave");
            keel_debug_line(draw, lamp, hit.point, paint_faint(KEEL_DEBUG_ORANGE, 0.35f));
        }
        keel_nav_debug_draw(nav, draw);
    }
    free(nav);
    return example_close(window);
}
