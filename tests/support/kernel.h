/* For tests of kernels that fill the clip. */
#ifndef KEEL_TEST_KERNEL_H
#define KEEL_TEST_KERNEL_H

#include "keel/camera.h"
#include "keel/random.h"

/* Filled with seeded noise, with `padding` spare units on every row but the last. Its pixels are exactly as many bytes
 * as it needs, so that ASan sees any step outside; free them. */
keel_canvas test_noisy_canvas(keel_canvas_format format, int32_t width, int32_t height, int32_t padding);

/* Anywhere within `reach` of the origin, at any angle, with a zoom from 1/4 to 4. */
keel_camera test_random_camera(keel_random *random, float reach);

/* The point of the world that shows at a point of the screen, in double precision. */
void test_screen_to_world(const keel_camera *camera, double x, double y, double world[2]);

/* Calls `draw` on canvases of many sizes and strides, in both formats, with and without vector instructions. Within a
 * clip it must give the pixels that it gives without one, and it must leave every other bit alone. `seed` is the same
 * for the two calls that are compared. */
void assert_honors_clip(void (*draw)(keel_canvas *canvas, uint32_t seed));

#endif
