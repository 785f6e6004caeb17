#include "support/art.h"

#include "support/test.h"

#include <float.h>
#include <math.h>

keel_color test_random_color(keel_random *random)
{
    keel_color color = keel_random_bits(random);
    int32_t kind = keel_random_below(random, 3);
    return kind == 0 ? color & 0xFFFFFF : kind == 1 ? color | KEEL_BLACK : color;
}

keel_vec2 test_random_point(keel_random *random, float low, float high)
{
    float x = keel_random_between(random, low, high);
    return (keel_vec2){x, keel_random_between(random, low, high)};
}

float test_wild_number(keel_random *random)
{
    const float wild[] = {0, 1e-30f, 1e-4f, 7e4f, 3e9f, 1e20f, FLT_MAX, INFINITY, NAN};
    if (keel_random_chance(random, 0.85f)) {
        return keel_random_between(random, -20, 90);
    }
    float size = wild[keel_random_below(random, KEEL_COUNT_OF(wild))];
    return keel_random_chance(random, 0.5f) ? size : -size;
}

keel_vec2 test_wild_point(keel_random *random)
{
    float x = test_wild_number(random);
    return (keel_vec2){x, test_wild_number(random)};
}

int32_t test_wild_int(keel_random *random)
{
    const int32_t wild[] = {INT32_MIN, INT32_MIN + 9, -70000, 0, 70000, INT32_MAX - 9, INT32_MAX};
    return keel_random_chance(random, 0.85f) ? keel_random_below(random, 70) - 10
                                             : wild[keel_random_below(random, KEEL_COUNT_OF(wild))];
}

keel_region test_wild_region(keel_random *random)
{
    keel_region region;
    region.x = test_wild_int(random);
    region.y = test_wild_int(random);
    region.width = test_wild_int(random);
    region.height = test_wild_int(random);
    return region;
}

keel_color *test_random_pixels(keel_random *random, int32_t count)
{
    keel_color *pixels = test_memory((size_t)count * sizeof *pixels);
    for (int32_t i = 0; i < count; i++) {
        pixels[i] = test_random_color(random);
    }
    return pixels;
}

const keel_image *test_make_image(const keel_image_desc *desc)
{
    size_t size = keel_image_size(desc);
    const keel_image *image = keel_image_init(test_memory(size), size, desc);
    assert_non_null(image);
    return image;
}

keel_color test_over(keel_color ground, keel_color color)
{
    double above = (color >> 24) / 255.0;
    double below = (ground >> 24) / 255.0 * (1 - above);
    if (color >> 24 == 0) {
        return ground;
    }
    keel_color result = (keel_color)lround((above + below) * 255) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        double channel = ((color >> shift & 0xFF) * above + (ground >> shift & 0xFF) * below) / (above + below);
        result |= (keel_color)lround(channel) << shift;
    }
    return result;
}
