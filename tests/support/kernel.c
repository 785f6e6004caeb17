#include "support/kernel.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

static int32_t row_bytes(keel_canvas_format format, int32_t width)
{
    return format == KEEL_CANVAS_MONO ? (width + 7) / 8 : width * 4;
}

static size_t exact_size(keel_canvas_format format, int32_t width, int32_t height, int32_t stride)
{
    return (size_t)stride * (size_t)(height - 1) + (size_t)row_bytes(format, width);
}

keel_canvas test_noisy_canvas(keel_canvas_format format, int32_t width, int32_t height, int32_t padding)
{
    int32_t stride = row_bytes(format, width) + padding * row_bytes(format, 1);
    size_t size = exact_size(format, width, height, stride);
    uint8_t *pixels = malloc(size);
    assert_non_null(pixels);
    for (uint32_t i = 0; pixels && i < size; i++) {
        pixels[i] = (uint8_t)(i * i * 2654435761u >> 24);
    }
    keel_canvas canvas;
    assert_int_equal(keel_canvas_init(&canvas, format, pixels, width, height, stride), KEEL_OK);
    return canvas;
}

keel_camera test_random_camera(keel_random *random, float reach)
{
    keel_camera camera;
    camera.position.x = keel_random_between(random, -reach, reach);
    camera.position.y = keel_random_between(random, -reach, reach);
    camera.anchor.x = keel_random_between(random, 0, 200);
    camera.anchor.y = keel_random_between(random, 0, 120);
    camera.angle = keel_random_between(random, -KEEL_PI, KEEL_PI);
    camera.zoom = keel_random_chance(random, 0.3f) ? 1.0f : exp2f(keel_random_between(random, -2, 2));
    return camera;
}

void test_screen_to_world(const keel_camera *camera, double x, double y, double world[2])
{
    double right = (x - camera->anchor.x) / camera->zoom, down = (y - camera->anchor.y) / camera->zoom;
    double cosine = cos((double)camera->angle), sine = sin((double)camera->angle);
    world[0] = camera->position.x + right * cosine - down * sine;
    world[1] = camera->position.y + right * sine + down * cosine;
}

static keel_region random_clip(keel_random *random, int32_t width, int32_t height)
{
    keel_region clip;
    clip.x = keel_random_below(random, width) / 2;
    clip.y = keel_random_below(random, height) / 2;
    clip.width = keel_random_below(random, width + 8);
    clip.height = keel_random_below(random, height + 8);
    return clip;
}

void assert_honors_clip(void (*draw)(keel_canvas *canvas, uint32_t seed))
{
    for (uint32_t seed = 0; seed < 240; seed++) {
        keel_random random = keel_random_stream(seed, 99);
        keel_canvas_format format = seed & 1 ? KEEL_CANVAS_COLOR : KEEL_CANVAS_MONO;
        int32_t width = 1 + keel_random_below(&random, seed % 5 == 0 ? 700 : 150);
        int32_t height = 1 + keel_random_below(&random, seed % 5 == 1 ? 400 : 30);
        int32_t padding = keel_random_below(&random, 4);
        keel_canvas whole = test_noisy_canvas(format, width, height, padding);
        keel_canvas clipped = test_noisy_canvas(format, width, height, padding);
        keel_canvas expected = test_noisy_canvas(format, width, height, padding);
        whole.simd = clipped.simd = whole.simd && seed & 2;
        keel_canvas_set_clip(&clipped, random_clip(&random, width, height));
        draw(&whole, seed);
        draw(&clipped, seed);
        int32_t bits = format == KEEL_CANVAS_MONO ? 1 : 32;
        for (int32_t y = clipped.clip.y; y < clipped.clip.y + clipped.clip.height; y++) {
            for (int32_t bit = clipped.clip.x * bits;
                 bit<(clipped.clip.x + clipped.clip.width) * bits; bit += bits> 1 ? 8 : 1) {
                int32_t at = y * whole.stride + bit / 8, mask = bits > 1 ? 0xFF : 0x80 >> bit % 8;
                expected.pixels[at] = (uint8_t)((expected.pixels[at] & ~mask) | (whole.pixels[at] & mask));
            }
        }
        assert_memory_equal(clipped.pixels, expected.pixels, exact_size(format, width, height, whole.stride));
        free(whole.pixels);
        free(clipped.pixels);
        free(expected.pixels);
    }
}
