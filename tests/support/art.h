/* Seeded pictures and numbers for tests of drawing, and plain arithmetic to check it against. */
#ifndef KEEL_TEST_ART_H
#define KEEL_TEST_ART_H

#include "keel/image.h"
#include "keel/random.h"

/* Clear, opaque and translucent about equally often. */
keel_color test_random_color(keel_random *random);
keel_vec2 test_random_point(keel_random *random, float low, float high);

/* Mostly on or near a small canvas, but now and then huge, infinite or NaN. */
float test_wild_number(keel_random *random);
keel_vec2 test_wild_point(keel_random *random);
int32_t test_wild_int(keel_random *random);
keel_region test_wild_region(keel_random *random);

/* Random colours; they last until the program ends. */
keel_color *test_random_pixels(keel_random *random, int32_t count);
const keel_image *test_make_image(const keel_image_desc *desc);

/* Porter and Duff's "over", in double precision. */
keel_color test_over(keel_color ground, keel_color color);

#endif
