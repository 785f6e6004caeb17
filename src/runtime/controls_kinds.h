/* The families of control, and what the files of the controls module share. */
#ifndef KEEL_RUNTIME_CONTROLS_KINDS_H
#define KEEL_RUNTIME_CONTROLS_KINDS_H

#include "keel/controls.h"

/* A key, a mouse button or a touch. */
static inline bool keel_control_is_desk_button(keel_control control)
{
    return control > KEEL_NO_CONTROL && control < KEEL_MOUSE_X;
}

/* A control that stays where it is left. */
static inline bool keel_control_is_dial(keel_control control)
{
    return control >= KEEL_MOUSE_X && control < KEEL_PAD_A;
}

static inline bool keel_control_is_crank(keel_control control)
{
    return control == KEEL_CRANK || control == KEEL_CRANK_LEVER;
}

/* One of the d-pad's four arms. */
static inline bool keel_control_is_on_cross(keel_control control)
{
    return control >= KEEL_PAD_UP && control <= KEEL_PAD_RIGHT;
}

static inline bool keel_control_is_on_pad(keel_control control)
{
    return control >= KEEL_PAD_A && control < KEEL_CONTROL_LIMIT;
}

static inline bool keel_control_is_stick(keel_control control)
{
    return control >= KEEL_PAD_LEFT_X && control <= KEEL_PAD_RIGHT_Y;
}

static inline bool keel_control_is_left_stick(keel_control control)
{
    return control == KEEL_PAD_LEFT_X || control == KEEL_PAD_LEFT_Y;
}

static inline bool keel_control_is_button(keel_control control)
{
    return keel_control_is_desk_button(control) || (control >= KEEL_PAD_A && control < KEEL_PAD_LEFT_X);
}

/* The control that stands for a source. */
static inline keel_control keel_control_of_source(keel_control_source source)
{
    return (keel_control)(source.positive ? source.positive : source.negative);
}

enum { KEEL_CONTROL_WORDS_SIZE = 64 };

/* A binding as a hint words it. False, with `words` left alone, if it has no control in the current scheme. */
bool keel_controls_spell(char words[KEEL_CONTROL_WORDS_SIZE], const keel_controls *controls, int32_t index);

/* Returns the length written. */
size_t keel_control_format_source(keel_control_source source, char *buffer, size_t size);

/* The place of the named binding in `bindings`, or -1. */
int32_t keel_controls_index(const keel_controls *controls, const char *name);

/* Gives a rebinding in progress the control that was just pressed, or pushed in `direction`. */
void keel_controls_capture(keel_controls *controls, keel_control control, float direction);

#endif
