/* Plays with a player's controls: behind the title, and for `sim`, `shot` and `tune`. */
#include "game.h"

#include <math.h>

enum { ANY_DEPTH = 240 };

static bool crab_ahead(const game_state *state, keel_vec2 hero)
{
    for (int32_t i = 0; i < state->crab_count; i++) {
        keel_vec2 gap = keel_vec2_sub(keel_mover_feet(&state->crabs[i].body), hero);
        if (gap.x > 0 && gap.x < 36 && fabsf(gap.y) < 24) {
            return true;
        }
    }
    return false;
}

/* Runs right, and jumps at gaps, walls and crabs. */
void autopilot(const keel_scene *scene, void *pilot, keel_input *input)
{
    (void)pilot;
    const game_state *state = scene->state;
    const keel_mover *body = &state->hero.mover;
    keel_vec2 feet = keel_mover_feet(body);
    float move = 1;
    bool jump = state->hero.rising;
    if (body->contacts & KEEL_CONTACT_FLOOR) {
        bool gap = !rules_has_ground(scene->assets, feet.x + 4, feet.y - 8, ANY_DEPTH);
        /* It lets go between jumps, since only a new press counts. */
        jump = (gap || body->contacts & KEEL_CONTACT_RIGHT || crab_ahead(state, feet)) &&
               !keel_input_held(input, 0, ACTION_JUMP);
    } else if (!state->hero.rising && rules_has_ground(scene->assets, feet.x, feet.y, ANY_DEPTH)) {
        /* Coming down over ground, it brakes rather than fly past the far edge. */
        move = rules_has_ground(scene->assets, feet.x + 24, feet.y, ANY_DEPTH) ? 1 : -0.2f;
    }
    keel_input_set_axis(input, 0, AXIS_MOVE, move);
    keel_input_hold(input, 0, ACTION_JUMP, jump);
}
