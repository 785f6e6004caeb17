/* From events to a tick's input. Each event updates what the devices are doing, and the input is then worked out
 * afresh from that, so no order of events can leave an action stuck. */
#include "runtime/controls_kinds.h"

#include <math.h>
#include <string.h>

/* An analogue control works an action once past the first, and lets go below the second, so that it cannot chatter. */
#define PRESS_THRESHOLD 0.5f
#define RELEASE_THRESHOLD 0.3f

/* How far a source must move to take over an axis: more than a stick's noise or a nudged desk. */
#define TAKEOVER_TRAVEL 0.04f

#define CAPTURE_THRESHOLD 0.6f

static int32_t pad_player(const keel_controls *controls, const keel_control_pad *pad)
{
    return controls->desc.players == 1 ? 0 : pad->seat;
}

static float past_dead_zone(float value, float dead_zone)
{
    dead_zone = keel_clamp(dead_zone, 0, 0.95f);
    return copysignf(keel_max(fabsf(value) - dead_zone, 0) / (1 - dead_zone), value);
}

/* A handheld has no stick, so its d-pad stands in. */
static float read_pad(const keel_controls *controls, const keel_control_pad *pad, keel_control control)
{
    if (controls->scheme == KEEL_SCHEME_HANDHELD && keel_control_is_left_stick(control)) {
        const float *arms = &pad->values[(control == KEEL_PAD_LEFT_X ? KEEL_PAD_LEFT : KEEL_PAD_UP) - KEEL_PAD_A];
        return arms[1] - arms[0];
    }
    return pad->values[control - KEEL_PAD_A];
}

/* What `control` does for `player`, when it is bound for `owner`. */
static float read_control(const keel_controls *controls, keel_control control, int32_t owner, int32_t player)
{
    if (!keel_control_is_on_pad(control)) {
        if (control == KEEL_NO_CONTROL || (controls->desc.players > 1 && owner != player)) {
            return 0;
        }
        return keel_control_is_dial(control) ? controls->dials[control - KEEL_MOUSE_X] : (float)controls->down[control];
    }
    float strongest = 0;
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        const keel_control_pad *pad = &controls->pads[i];
        float value = read_pad(controls, pad, control);
        if (pad->plugged && pad_player(controls, pad) == player && fabsf(value) > fabsf(strongest)) {
            strongest = value;
        }
    }
    return past_dead_zone(strongest, controls->dead_zone);
}

static float read_source(const keel_controls *controls, keel_control_source source, int32_t player)
{
    return read_control(controls, (keel_control)source.positive, source.player, player) -
           read_control(controls, (keel_control)source.negative, source.player, player);
}

static void update_action(keel_controls *controls, int32_t player, int32_t action)
{
    const keel_control_sources *sources = &controls->bindings[action];
    float threshold = keel_input_held(&controls->input, player, action) ? RELEASE_THRESHOLD : PRESS_THRESHOLD;
    bool held = false;
    for (int32_t i = 0; i < sources->count && !held; i++) {
        held = read_source(controls, sources->items[i], player) > threshold;
    }
    keel_input_hold(&controls->input, player, action, held);
}

static void drop_anchors(keel_controls *controls, int32_t player, int32_t axis)
{
    const keel_control_sources *sources = &controls->bindings[controls->action_count + axis];
    for (int32_t i = 0; i < sources->count; i++) {
        controls->axes[player][axis].anchors[i] = read_source(controls, sources->items[i], player);
    }
}

static void update_axis(keel_controls *controls, int32_t player, int32_t axis)
{
    const keel_control_sources *sources = &controls->bindings[controls->action_count + axis];
    struct keel_control_axis *state = &controls->axes[player][axis];
    for (int32_t i = 0; i < sources->count; i++) {
        float value = read_source(controls, sources->items[i], player);
        if (fabsf(value - state->anchors[i]) > TAKEOVER_TRAVEL) {
            /* Letting go of a key or a stick is no claim on the axis. */
            bool dial = keel_control_is_dial(keel_control_of_source(sources->items[i]));
            state->leader = dial || value != 0 ? i : state->leader;
            state->tap = !dial && fabsf(value) == 1 ? value : state->tap;
            drop_anchors(controls, player, axis);
        }
    }
}

static float read_axis(const keel_controls *controls, int32_t player, int32_t axis)
{
    const keel_control_sources *sources = &controls->bindings[controls->action_count + axis];
    const struct keel_control_axis *state = &controls->axes[player][axis];
    float value = 0;
    if (state->leader >= 0 && state->leader < sources->count) {
        keel_control_source leader = sources->items[state->leader];
        value = read_source(controls, leader, player);
        if (keel_control_is_dial(keel_control_of_source(leader))) {
            return value;
        }
    }
    /* Once the leader is let go, whatever is still being held has its say. */
    for (int32_t i = 0; i < sources->count && value == 0; i++) {
        if (!keel_control_is_dial(keel_control_of_source(sources->items[i]))) {
            value = read_source(controls, sources->items[i], player);
        }
    }
    return value != 0 ? value : state->tap;
}

static void update(keel_controls *controls)
{
    for (int32_t player = 0; player < controls->desc.players; player++) {
        for (int32_t action = 0; action < controls->action_count; action++) {
            update_action(controls, player, action);
        }
        for (int32_t axis = 0; axis < controls->axis_count; axis++) {
            update_axis(controls, player, axis);
        }
    }
    const bool *down = controls->down;
    uint32_t held = (down[KEEL_MOUSE_LEFT] || down[KEEL_TOUCH] ? KEEL_POINTER_PRIMARY : 0u) |
                    (down[KEEL_MOUSE_RIGHT] ? KEEL_POINTER_SECONDARY : 0u) |
                    (down[KEEL_MOUSE_MIDDLE] ? KEEL_POINTER_MIDDLE : 0u);
    keel_pointer *pointer = &controls->input.pointer;
    pointer->pressed = (uint16_t)(pointer->pressed | (held & ~(uint32_t)pointer->held));
    pointer->held = (uint16_t)held;
}

static int32_t find_pad(const keel_controls *controls, int32_t device)
{
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        if (controls->pads[i].plugged && controls->pads[i].device == device) {
            return i;
        }
    }
    return -1;
}

static int32_t pad_in_seat(const keel_controls *controls, int32_t seat)
{
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        if (controls->pads[i].plugged && controls->pads[i].seat == seat) {
            return i;
        }
    }
    return -1;
}

static void take_free_seat(const keel_controls *controls, keel_control_pad *pad)
{
    for (int32_t seat = 0; seat < controls->desc.players && pad->seat < 0; seat++) {
        pad->seat = pad_in_seat(controls, seat) < 0 ? seat : -1;
    }
}

/* NULL if there is no room for another pad. */
static keel_control_pad *plug_in(keel_controls *controls, int32_t device)
{
    int32_t index = find_pad(controls, device);
    for (int32_t i = 0; i < KEEL_MAX_PADS && index < 0; i++) {
        if (!controls->pads[i].plugged) {
            controls->pads[i] = (keel_control_pad){.device = device, .seat = -1, .plugged = true};
            take_free_seat(controls, &controls->pads[i]);
            index = i;
        }
    }
    return index < 0 ? NULL : &controls->pads[index];
}

static float across(int32_t pixel, int32_t size)
{
    return size > 1 ? keel_clamp(2 * (float)pixel / (float)(size - 1) - 1, -1, 1) : 0;
}

static void move_pointer(keel_controls *controls, keel_cell position)
{
    controls->input.pointer.x = (int16_t)keel_clamp_int(position.x, INT16_MIN, INT16_MAX);
    controls->input.pointer.y = (int16_t)keel_clamp_int(position.y, INT16_MIN, INT16_MAX);
    controls->dials[0] = across(position.x, controls->desc.width);
    controls->dials[1] = across(position.y, controls->desc.height);
}

static void set_button(keel_controls *controls, const keel_control_event *event, bool down)
{
    keel_control control = event->control;
    if (keel_control_is_desk_button(control)) {
        controls->down[control] = down;
        if ((control >= KEEL_MOUSE_LEFT && control <= KEEL_MOUSE_MIDDLE) || control == KEEL_TOUCH) {
            move_pointer(controls, event->position);
        }
        return;
    }
    keel_control_pad *pad = keel_control_is_on_pad(control) ? plug_in(controls, event->device) : NULL;
    if (pad && (down || pad->values[control - KEEL_PAD_A] != 0)) {
        /* A spare pad joins by pressing a button, not by lying on the sofa when a seat comes free. */
        take_free_seat(controls, pad);
        pad->values[control - KEEL_PAD_A] = (float)down;
    }
}

static void set_analogue(keel_controls *controls, const keel_control_event *event)
{
    float value = isnan(event->value) ? 0 : keel_clamp(event->value, -1, 1);
    if (keel_control_is_dial(event->control)) {
        controls->dials[event->control - KEEL_MOUSE_X] = value;
    }
    if (event->control == KEEL_CRANK) {
        controls->dials[KEEL_CRANK_LEVER - KEEL_MOUSE_X] = keel_clamp(2 * value, -1, 1);
    }
    keel_control_pad *pad = keel_control_is_on_pad(event->control) ? plug_in(controls, event->device) : NULL;
    if (pad) {
        float before = pad->values[event->control - KEEL_PAD_A];
        pad->values[event->control - KEEL_PAD_A] = value;
        if (keel_controls_listening(controls) && fabsf(before) <= CAPTURE_THRESHOLD &&
            fabsf(value) > CAPTURE_THRESHOLD) {
            keel_controls_capture(controls, event->control, keel_control_is_stick(event->control) ? value : 1);
        }
    }
}

/* Releases the keys, each pad's controls below `pad_limit`, and the mouse's hold on any axis. */
static void let_go(keel_controls *controls, keel_control pad_limit)
{
    memset(controls->down, 0, sizeof controls->down);
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        memset(controls->pads[i].values, 0, (size_t)(pad_limit - KEEL_PAD_A) * sizeof(float));
    }
    for (int32_t axis = 0; axis < controls->axis_count; axis++) {
        const keel_control_sources *sources = &controls->bindings[controls->action_count + axis];
        for (int32_t player = 0; player < KEEL_MAX_PLAYERS; player++) {
            int32_t *leader = &controls->axes[player][axis].leader;
            /* The crank is in the player's hand, and is where they want it. */
            bool crank = *leader >= 0 && keel_control_is_crank(keel_control_of_source(sources->items[*leader]));
            *leader = crank ? *leader : -1;
            drop_anchors(controls, player, axis);
        }
    }
}

/* A mouse that is nudged, or a stick that drifts, is not a change of hands. */
static void follow_scheme(keel_controls *controls, const keel_control_event *event)
{
    bool on_pad = keel_control_is_on_pad(event->control);
    bool pushed = event->kind == KEEL_CONTROL_ANALOG && on_pad && fabsf(event->value) > CAPTURE_THRESHOLD;
    if (controls->scheme != KEEL_SCHEME_HANDHELD && (pushed || event->kind == KEEL_CONTROL_DOWN)) {
        controls->scheme = on_pad                         ? KEEL_SCHEME_PAD
                           : event->control == KEEL_TOUCH ? KEEL_SCHEME_TOUCH
                                                          : KEEL_SCHEME_KEYS;
    }
}

bool keel_controls_feed(keel_controls *controls, const keel_control_event *event)
{
    follow_scheme(controls, event);
    bool listening = keel_controls_listening(controls) != KEEL_NOT_LISTENING;
    switch (event->kind) {
    case KEEL_CONTROL_DOWN:
        if (!listening) {
            set_button(controls, event, true);
        } else if (keel_control_name(event->control) && !keel_control_is_dial(event->control)) {
            keel_controls_capture(controls, event->control, 1);
        }
        break;
    case KEEL_CONTROL_UP:
        /* A release does not plug a pad back in. */
        if (!keel_control_is_on_pad(event->control) || find_pad(controls, event->device) >= 0) {
            set_button(controls, event, false);
        }
        listening = false;
        break;
    case KEEL_CONTROL_ANALOG:
        set_analogue(controls, event);
        break;
    case KEEL_CONTROL_POINTER:
        move_pointer(controls, event->position);
        break;
    case KEEL_CONTROL_PLUGGED:
        plug_in(controls, event->device);
        listening = false;
        break;
    case KEEL_CONTROL_UNPLUGGED:
        for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
            controls->pads[i].plugged &= controls->pads[i].device != event->device;
        }
        listening = false;
        break;
    case KEEL_CONTROL_FOCUS_LOST:
        let_go(controls, KEEL_CONTROL_LIMIT);
        controls->listening.binding = -1;
        listening = false;
        break;
    default:
        return listening;
    }
    update(controls);
    return listening;
}

static void forget_presses(keel_controls *controls)
{
    keel_input_settle(&controls->input);
    for (int32_t player = 0; player < KEEL_MAX_PLAYERS; player++) {
        for (int32_t axis = 0; axis < KEEL_MAX_AXES; axis++) {
            controls->axes[player][axis].tap = 0;
        }
    }
}

keel_input keel_controls_take(keel_controls *controls)
{
    keel_input input = controls->input;
    for (int32_t player = 0; player < controls->desc.players; player++) {
        for (int32_t axis = 0; axis < controls->axis_count; axis++) {
            keel_input_set_axis(&input, player, axis, read_axis(controls, player, axis));
        }
    }
    forget_presses(controls);
    return input;
}

void keel_controls_release(keel_controls *controls)
{
    /* Sticks and triggers keep their values, as a host reports them only when they change. */
    let_go(controls, KEEL_PAD_LEFT_X);
    memset(controls->input.players, 0, sizeof controls->input.players);
    update(controls);
    forget_presses(controls);
}

void keel_controls_set_players(keel_controls *controls, int32_t players)
{
    controls->desc.players = keel_clamp_int(players, 1, KEEL_MAX_PLAYERS);
    for (int32_t i = 0, seat = 0; i < KEEL_MAX_PADS; i++) {
        controls->pads[i].seat = controls->pads[i].plugged && seat < controls->desc.players ? seat++ : -1;
    }
    keel_controls_release(controls);
}

int32_t keel_controls_pad_player(const keel_controls *controls, int32_t device)
{
    int32_t index = find_pad(controls, device);
    return index < 0 ? -1 : pad_player(controls, &controls->pads[index]);
}

keel_status keel_controls_seat(keel_controls *controls, int32_t device, int32_t player)
{
    int32_t index = find_pad(controls, device);
    if (index < 0 || player < 0 || player >= controls->desc.players) {
        return index < 0 ? KEEL_NOT_FOUND : KEEL_RANGE;
    }
    int32_t displaced = pad_in_seat(controls, player);
    if (displaced >= 0) {
        controls->pads[displaced].seat = controls->pads[index].seat;
    }
    controls->pads[index].seat = player;
    update(controls);
    return KEEL_OK;
}
