/* What the players do during one tick. It is all that a replay needs to store, so it knows nothing of devices.
 *
 *     if (keel_input_pressed(input, 0, ACTION_JUMP)) { ... }
 *     float steer = keel_input_axis(input, 0, AXIS_STEER); */
#ifndef KEEL_INPUT_H
#define KEEL_INPUT_H

#include "keel/math.h"

KEEL_BEGIN_DECLS

enum { KEEL_MAX_PLAYERS = 4, KEEL_MAX_ACTIONS = 16, KEEL_MAX_AXES = 4 };

/* A named action or axis, and the controls that work it until the player rebinds it. A table of these ends with {0},
 * and an entry's place in its table is the number that the calls below take. docs/input.md lists the controls. */
typedef struct keel_binding {
    const char *name;
    const char *controls; /* an action: "space z pad_a"; an axis: "left/right a/d pad_left_x mouse_x" */
} keel_binding;

typedef struct keel_player_input {
    uint16_t held;    /* a bit for each action */
    uint16_t pressed; /* went down since the last tick, even if it came up again */
    int16_t axes[KEEL_MAX_AXES];
} keel_player_input;

/* The mouse or the first finger. keel_camera_to_world turns its position into a place in the world. */
typedef struct keel_pointer {
    int16_t x, y; /* canvas pixels, whatever the window's size */
    uint16_t held, pressed;
} keel_pointer;

typedef struct keel_input {
    keel_player_input players[KEEL_MAX_PLAYERS];
    keel_pointer pointer;
} keel_input;

/* Players count from 0. One that does not exist, like an action or axis that does not, is at rest. */
bool keel_input_held(const keel_input *input, int32_t player, int32_t action);
bool keel_input_pressed(const keel_input *input, int32_t player, int32_t action);
/* From -1 to 1. */
float keel_input_axis(const keel_input *input, int32_t player, int32_t axis);

/* For autopilots and tests. Holding an action that was not held presses it too. */
void keel_input_hold(keel_input *input, int32_t player, int32_t action, bool held);
void keel_input_set_axis(keel_input *input, int32_t player, int32_t axis, float value);

/* Readies `input` for the next tick: what is held stays held, and nothing is newly pressed. */
void keel_input_settle(keel_input *input);

KEEL_END_DECLS

#endif
