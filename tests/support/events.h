/* Control events and canvases for the tests of what players see and press. */
#ifndef KEEL_TEST_EVENTS_H
#define KEEL_TEST_EVENTS_H

#include "keel/canvas.h"
#include "keel/controls.h"

#define EVENT(kind_name, ...) (&(keel_control_event){.kind = KEEL_CONTROL_##kind_name, __VA_ARGS__})

/* One of the first `controls` controls doing anything at all, with any value, anywhere near a 400x240 canvas. */
keel_control_event random_event(uint32_t seed, int32_t index, int32_t controls);

/* Cleared to black; it lasts until the program ends. */
keel_canvas blank_canvas(keel_canvas_format format, int32_t width, int32_t height);

uint64_t hash_canvas(const keel_canvas *canvas);

#endif
