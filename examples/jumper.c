/* Running and jumping, with the arrow keys and the space bar. A longer press jumps higher. */
#include "keel/jumper.h"

#include "support/paint.h"
#include "support/window.h"

static const keel_nav_tile legend[] = {
    ['#'] = {KEEL_NAV_SOLID}, ['='] = {KEEL_NAV_ONE_WAY, 1, 1}, ['H'] = {KEEL_NAV_LADDER}};
static const uint8_t level[] = "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                       #"
                               "#                  ###H##"
                               "#                  ###H #"
                               "#            ====  ###H #"
                               "#                  ###H #"
                               "#       ====       ###H #"
                               "#                     H #"
                               "#######               H #"
                               "#########################"
                               "#########################";

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Jumper", 2.65f);
    const keel_debug_draw *draw = &window->draw;
    keel_nav_desc desc = {.bounds = {0, 0, 25, 15}, .tile_width = 16, .tile_height = 16};
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(malloc(size), size, &desc);
    keel_nav_fill(nav, level, legend, KEEL_COUNT_OF(legend));
    keel_terrain terrain = {.nav = nav};
    keel_jumper_tuning tuning = keel_jumper_defaults();
    keel_jumper hero = keel_jumper_at((keel_vec2){26, 192}, (keel_vec2){10, 14});
    keel_jumper_controls controls = {0};
    paint_trail trail = {0};

    while (example_frame(window)) {
        int32_t tick = window->tick;
        keel_vec2 stick = example_stick(window, (keel_vec2){1, 0});
        bool held = example_button(window, tick == 10 || (tick > 44 && tick % 40 > 4 && tick % 40 < 30));
        controls = (keel_jumper_controls){
            .x = stick.x, .y = stick.y, .jump_pressed = held && !controls.jump_held, .jump_held = held};
        keel_jumper_step(&hero, &tuning, controls, &terrain, DT);

        paint_terrain(draw, nav);
        keel_nav_debug_draw(nav, draw);
        keel_vec2 feet = keel_mover_feet(&hero.mover);
        paint_trail_to(draw, &trail, (keel_vec2){feet.x, feet.y - 7}, KEEL_DEBUG_ORANGE);
        keel_debug_fill(draw, keel_mover_rect(&hero.mover), KEEL_DEBUG_ORANGE);
    }
    example_check(window, keel_mover_feet(&hero.mover).y <= 96, "three jumps took it up to the ledge");
    free(nav);
    return example_close(window);
}
