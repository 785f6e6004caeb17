/* For looking at what a test drew: KEEL_LOOK=/tmp/pictures build/tests/test_draw_font */
#ifndef KEEL_TEST_LOOK_H
#define KEEL_TEST_LOOK_H

#include "keel/canvas.h"

/* Saves NAME.png, enlarged by `scale`, in the folder that KEEL_LOOK names. Without that variable it does nothing. */
void test_look(const keel_canvas *canvas, int32_t scale, const char *name);

/* Filled with one colour; it lasts until the program ends. */
keel_canvas test_canvas(keel_canvas_format format, int32_t width, int32_t height, keel_color color);

/* Fails at the first pixel that differs by more than `tolerance` in a channel. */
void assert_same_picture(const keel_canvas *actual, const keel_canvas *expected, int32_t tolerance);

/* The largest difference in any channel. */
int32_t test_color_distance(keel_color a, keel_color b);

int32_t test_count_pixels(const keel_canvas *canvas, keel_color color);

#endif
