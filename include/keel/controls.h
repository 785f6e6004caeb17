/* Keys, gamepads, mice and fingers, as any host reports them, and the bindings that turn them into a tick's input.
 *
 *     keel_controls controls;
 *     keel_controls_init(&controls, &(keel_controls_desc){.actions = actions, .axes = axes}, &error);
 *     keel_controls_feed(&controls, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = KEEL_KEY_SPACE});
 *     keel_input input = keel_controls_take(&controls);
 *
 * docs/input.md has every control's name and the syntax of bindings. */
#ifndef KEEL_CONTROLS_H
#define KEEL_CONTROLS_H

#include "keel/input.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

/* A key is a place on the keyboard, named for what a US layout has there. Its code is its USB HID usage, which is also
 * its SDL scancode, so any usage below KEEL_KEY_LIMIT may be cast. Pad controls follow SDL's order too. Only
 * keys keep their numbers from release to release, so store a control by its name. */
/* clang-format off */
typedef enum keel_control {
    KEEL_NO_CONTROL,

    KEEL_KEY_A = 4, KEEL_KEY_B, KEEL_KEY_C, KEEL_KEY_D, KEEL_KEY_E, KEEL_KEY_F, KEEL_KEY_G, KEEL_KEY_H, KEEL_KEY_I,
    KEEL_KEY_J, KEEL_KEY_K, KEEL_KEY_L, KEEL_KEY_M, KEEL_KEY_N, KEEL_KEY_O, KEEL_KEY_P, KEEL_KEY_Q, KEEL_KEY_R,
    KEEL_KEY_S, KEEL_KEY_T, KEEL_KEY_U, KEEL_KEY_V, KEEL_KEY_W, KEEL_KEY_X, KEEL_KEY_Y, KEEL_KEY_Z,
    KEEL_KEY_1, KEEL_KEY_2, KEEL_KEY_3, KEEL_KEY_4, KEEL_KEY_5,
    KEEL_KEY_6, KEEL_KEY_7, KEEL_KEY_8, KEEL_KEY_9, KEEL_KEY_0,
    KEEL_KEY_ENTER, KEEL_KEY_ESCAPE, KEEL_KEY_BACKSPACE, KEEL_KEY_TAB, KEEL_KEY_SPACE, KEEL_KEY_MINUS, KEEL_KEY_EQUALS,
    KEEL_KEY_LEFT_BRACKET, KEEL_KEY_RIGHT_BRACKET, KEEL_KEY_BACKSLASH,
    KEEL_KEY_SEMICOLON = 51, KEEL_KEY_QUOTE, KEEL_KEY_TILDE, KEEL_KEY_COMMA, KEEL_KEY_PERIOD, KEEL_KEY_SLASH,
    KEEL_KEY_CAPS_LOCK,
    KEEL_KEY_F1, KEEL_KEY_F2, KEEL_KEY_F3, KEEL_KEY_F4, KEEL_KEY_F5, KEEL_KEY_F6,
    KEEL_KEY_F7, KEEL_KEY_F8, KEEL_KEY_F9, KEEL_KEY_F10, KEEL_KEY_F11, KEEL_KEY_F12,
    KEEL_KEY_PAUSE = 72, KEEL_KEY_INSERT, KEEL_KEY_HOME, KEEL_KEY_PAGE_UP, KEEL_KEY_DELETE, KEEL_KEY_END,
    KEEL_KEY_PAGE_DOWN, KEEL_KEY_RIGHT, KEEL_KEY_LEFT, KEEL_KEY_DOWN, KEEL_KEY_UP,
    KEEL_KEY_KEYPAD_DIVIDE = 84, KEEL_KEY_KEYPAD_MULTIPLY, KEEL_KEY_KEYPAD_MINUS, KEEL_KEY_KEYPAD_PLUS,
    KEEL_KEY_KEYPAD_ENTER, KEEL_KEY_KEYPAD_1, KEEL_KEY_KEYPAD_2, KEEL_KEY_KEYPAD_3, KEEL_KEY_KEYPAD_4,
    KEEL_KEY_KEYPAD_5, KEEL_KEY_KEYPAD_6, KEEL_KEY_KEYPAD_7, KEEL_KEY_KEYPAD_8, KEEL_KEY_KEYPAD_9, KEEL_KEY_KEYPAD_0,
    KEEL_KEY_KEYPAD_PERIOD,
    KEEL_KEY_LEFT_CTRL = 224, KEEL_KEY_LEFT_SHIFT, KEEL_KEY_LEFT_ALT, KEEL_KEY_LEFT_META,
    KEEL_KEY_RIGHT_CTRL, KEEL_KEY_RIGHT_SHIFT, KEEL_KEY_RIGHT_ALT, KEEL_KEY_RIGHT_META,
    KEEL_KEY_LIMIT,

    /* A notch of the wheel is a press and a release. */
    KEEL_MOUSE_LEFT = KEEL_KEY_LIMIT, KEEL_MOUSE_RIGHT, KEEL_MOUSE_MIDDLE, KEEL_WHEEL_UP, KEEL_WHEEL_DOWN, KEEL_TOUCH,

    /* From -1 to 1, and they stay where they are left. Keel works out the mouse's from the pointer. The crank is 0
     * pointing up and 1 half a turn clockwise. Keel works out the lever from it: 1 from a quarter turn on. */
    KEEL_MOUSE_X, KEEL_MOUSE_Y, KEEL_CRANK, KEEL_CRANK_LEVER,

    KEEL_PAD_A, KEEL_PAD_B, KEEL_PAD_X, KEEL_PAD_Y, KEEL_PAD_BACK, KEEL_PAD_GUIDE, KEEL_PAD_START,
    KEEL_PAD_LEFT_STICK, KEEL_PAD_RIGHT_STICK, KEEL_PAD_LEFT_SHOULDER, KEEL_PAD_RIGHT_SHOULDER,
    KEEL_PAD_UP, KEEL_PAD_DOWN, KEEL_PAD_LEFT, KEEL_PAD_RIGHT,

    /* Sticks run from -1 (left, up) to 1, and triggers from 0 to 1. */
    KEEL_PAD_LEFT_X, KEEL_PAD_LEFT_Y, KEEL_PAD_RIGHT_X, KEEL_PAD_RIGHT_Y, KEEL_PAD_LEFT_TRIGGER, KEEL_PAD_RIGHT_TRIGGER,

    KEEL_CONTROL_LIMIT
} keel_control;
/* clang-format on */

/* The bits of keel_pointer's `held` and `pressed`. A finger counts as the primary button. */
enum { KEEL_POINTER_PRIMARY = 1, KEEL_POINTER_SECONDARY = 2, KEEL_POINTER_MIDDLE = 4 };

/* Such as "space" or "pad_a"; NULL for a code without a name. */
const char *keel_control_name(keel_control control);

/* KEEL_NO_CONTROL if there is none, and then the error names the nearest. */
keel_control keel_control_find(const char *name, keel_error *error);

typedef enum keel_control_event_kind {
    KEEL_CONTROL_DOWN,      /* `control`; with `position` for a mouse button or a touch */
    KEEL_CONTROL_UP,        /* the same */
    KEEL_CONTROL_REPEAT,    /* `control`: a key's auto-repeat */
    KEEL_CONTROL_ANALOG,    /* `control` and its raw `value` */
    KEEL_CONTROL_POINTER,   /* the mouse or the first finger moved to `position` */
    KEEL_CONTROL_TEXT,      /* `text` was typed; send it after the key that typed it */
    KEEL_CONTROL_PLUGGED,   /* a pad; optional, as its first event plugs it in too */
    KEEL_CONTROL_UNPLUGGED, /* a pad */
    KEEL_CONTROL_FOCUS_LOST
} keel_control_event_kind;

typedef struct keel_control_event {
    keel_control_event_kind kind;
    keel_control control;
    int32_t device; /* which pad: any number that is the pad's own while it is plugged in */
    float value;
    keel_cell position; /* canvas pixels */
    char text[32];      /* UTF-8, ending with a zero */
} keel_control_event;

enum {
    KEEL_MAX_PADS = 8,
    KEEL_MAX_SOURCES = 12,       /* controls or pairs in one binding */
    KEEL_BINDING_TEXT_SIZE = 576 /* holds any binding as text */
};

typedef struct keel_controls_desc {
    const keel_binding *actions; /* either table may be NULL; both must outlive the controls */
    const keel_binding *axes;
    int32_t players;       /* 0 means 1 */
    int32_t width, height; /* of the canvas, for mouse_x and mouse_y */
} keel_controls_desc;

/* What a player has in their hands. */
typedef enum keel_scheme {
    KEEL_SCHEME_KEYS, /* and the mouse */
    KEEL_SCHEME_PAD,
    KEEL_SCHEME_TOUCH,
    KEEL_SCHEME_HANDHELD /* A, B, a crank, and a d-pad that also works the left stick */
} keel_scheme;

/* Private. */
typedef struct keel_control_source {
    uint16_t negative, positive; /* controls; either may be KEEL_NO_CONTROL */
    uint16_t player;
} keel_control_source;

/* Private. */
typedef struct keel_control_sources {
    keel_control_source items[KEEL_MAX_SOURCES];
    int32_t count;
} keel_control_sources;

/* Private. */
typedef struct keel_control_pad {
    int32_t device, seat;
    bool plugged;
    float values[KEEL_CONTROL_LIMIT - KEEL_PAD_A];
} keel_control_pad;

typedef struct keel_controls {
    float dead_zone;    /* the part of a stick's or trigger's travel that counts as rest; 0.2 to begin with */
    uint32_t revision;  /* rises whenever a binding changes, so that its owner knows when to save */
    keel_scheme scheme; /* follows the last press, unless it is set to KEEL_SCHEME_HANDHELD */

    /* The rest is private. */
    keel_controls_desc desc;
    int32_t action_count, axis_count;
    keel_control_sources bindings[KEEL_MAX_ACTIONS + KEEL_MAX_AXES];
    bool down[KEEL_MOUSE_X];
    float dials[KEEL_PAD_A - KEEL_MOUSE_X];
    keel_control_pad pads[KEEL_MAX_PADS];
    struct keel_control_axis {
        int32_t leader;                  /* the source that moved last, or -1 */
        float anchors[KEEL_MAX_SOURCES]; /* where each source stood when the leader last moved */
        float tap;
    } axes[KEEL_MAX_PLAYERS][KEEL_MAX_AXES];
    struct {
        int32_t binding, player;
        keel_control first;
    } listening;
    keel_input input;
} keel_controls;

/* Fails, naming the binding, if a table is too long, repeats a name or does not parse. */
keel_status keel_controls_init(keel_controls *controls, const keel_controls_desc *desc, keel_error *error);

/* Give it every event, even under a menu. True if a rebinding took the event, which nothing else should then see. */
bool keel_controls_feed(keel_controls *controls, const keel_control_event *event);

/* The input for the next tick. A press since the last call is in it, however brief. */
keel_input keel_controls_take(keel_controls *controls);

/* Lets go of everything and forgets presses not yet taken. Call it when a menu or the console hands back to play. */
void keel_controls_release(keel_controls *controls);

/* Changes how many play, from 1 to 4, and seats the pads afresh. With one, every device drives player 0. */
void keel_controls_set_players(keel_controls *controls, int32_t players);

/* The player whom a pad drives, or -1: for rumble, and to show who has joined. */
int32_t keel_controls_pad_player(const keel_controls *controls, int32_t device);

/* Moves a pad to a player's seat. A pad that was there gets the seat that it leaves. */
keel_status keel_controls_seat(keel_controls *controls, int32_t device, int32_t player);

/* The name of each action and then each axis; NULL past the last. */
const char *keel_controls_name(const keel_controls *controls, int32_t index);

/* Replaces the controls of the named action or axis. On failure they stay as they were. */
keel_status keel_controls_bind(keel_controls *controls, const char *name, const char *text, keel_error *error);

/* A binding as text that keel_controls_bind reads back; empty for an unknown name. */
void keel_controls_format(const keel_controls *controls, const char *name, char *buffer, size_t size);

typedef struct keel_hint {
    char text[256];
} keel_hint;

/* `text`, with each {name} of an action or axis replaced by its first control in the current scheme: "{jump}: jump"
 * gives "Space: jump" or "A: jump". {accept}, {pause} and {restart} give what an app answers to. Any other name, as
 * is every binding's if `controls` is NULL, is shown with a capital. What does not fit is cut. */
keel_hint keel_controls_hint(const keel_controls *controls, const char *text);

/* Goes back to the game's own controls for one binding, or for all if `name` is NULL. */
void keel_controls_reset(keel_controls *controls, const char *name);
bool keel_controls_is_default(const keel_controls *controls, const char *name);

/* Binds the next control pressed. A key or mouse button replaces that player's keys and buttons, and a pad control
 * the pad's. An axis takes one stick, or two buttons in turn: negative, then positive. Escape cancels, as does a NULL
 * `name`. */
keel_status keel_controls_listen(keel_controls *controls, const char *name, int32_t player);

typedef enum keel_listening {
    KEEL_NOT_LISTENING,
    KEEL_LISTENING_FOR_ACTION,
    KEEL_LISTENING_FOR_NEGATIVE,
    KEEL_LISTENING_FOR_POSITIVE
} keel_listening;

keel_listening keel_controls_listening(const keel_controls *controls);

KEEL_END_DECLS

#endif
