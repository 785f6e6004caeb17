#include "keel/input.h"

#include <math.h>

#define FULL_AXIS 32767.0f

static bool exists(int32_t player, int32_t index, int32_t count)
{
    return player >= 0 && player < KEEL_MAX_PLAYERS && index >= 0 && index < count;
}

bool keel_input_held(const keel_input *input, int32_t player, int32_t action)
{
    return exists(player, action, KEEL_MAX_ACTIONS) && (input->players[player].held >> action & 1);
}

bool keel_input_pressed(const keel_input *input, int32_t player, int32_t action)
{
    return exists(player, action, KEEL_MAX_ACTIONS) && (input->players[player].pressed >> action & 1);
}

float keel_input_axis(const keel_input *input, int32_t player, int32_t axis)
{
    return exists(player, axis, KEEL_MAX_AXES) ? keel_max((float)input->players[player].axes[axis] / FULL_AXIS, -1) : 0;
}

void keel_input_hold(keel_input *input, int32_t player, int32_t action, bool held)
{
    if (exists(player, action, KEEL_MAX_ACTIONS)) {
        keel_player_input *own = &input->players[player];
        uint32_t bit = 1u << action;
        own->pressed = (uint16_t)(held ? own->pressed | (bit & ~(uint32_t)own->held) : own->pressed);
        own->held = (uint16_t)(held ? own->held | bit : own->held & ~bit);
    }
}

void keel_input_set_axis(keel_input *input, int32_t player, int32_t axis, float value)
{
    if (exists(player, axis, KEEL_MAX_AXES)) {
        input->players[player].axes[axis] = (int16_t)(isnan(value) ? 0 : keel_clamp(value, -1, 1) * FULL_AXIS);
    }
}

void keel_input_settle(keel_input *input)
{
    for (int32_t i = 0; i < KEEL_MAX_PLAYERS; i++) {
        input->players[i].pressed = 0;
    }
    input->pointer.pressed = 0;
}
