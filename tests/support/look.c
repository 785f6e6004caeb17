#include "support/look.h"

#include "keel/import_media.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

void test_look(const keel_canvas *canvas, int32_t scale, const char *name)
{
    const char *folder = getenv("KEEL_LOOK");
    char path[1024];
    keel_error error;
    if (folder && snprintf(path, sizeof path, "%s/%s.png", folder, name) > 0 &&
        keel_png_write(path, canvas, scale, &error) != KEEL_OK) {
        fail_msg("%s", error.message);
    }
}

keel_canvas test_canvas(keel_canvas_format format, int32_t width, int32_t height, keel_color color)
{
    keel_canvas canvas;
    void *pixels = test_memory(keel_canvas_size(format, width, height));
    assert_int_equal(keel_canvas_init(&canvas, format, pixels, width, height, 0), KEEL_OK);
    keel_canvas_clear(&canvas, color);
    return canvas;
}

int32_t test_color_distance(keel_color a, keel_color b)
{
    int32_t distance = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        distance = keel_max_int(distance, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    }
    return distance;
}

void assert_same_picture(const keel_canvas *actual, const keel_canvas *expected, int32_t tolerance)
{
    for (int32_t y = 0; y < expected->height; y++) {
        for (int32_t x = 0; x < expected->width; x++) {
            keel_color got = keel_canvas_get_pixel(actual, x, y);
            keel_color wanted = keel_canvas_get_pixel(expected, x, y);
            if (got != wanted && test_color_distance(got, wanted) > tolerance) {
                test_look(actual, 4, "actual");
                test_look(expected, 4, "expected");
                fail_msg("pixel (%d, %d) is %08X and not %08X", x, y, got, wanted);
            }
        }
    }
}

int32_t test_count_pixels(const keel_canvas *canvas, keel_color color)
{
    int32_t count = 0;
    for (int32_t i = 0; i < canvas->width * canvas->height; i++) {
        count += keel_canvas_get_pixel(canvas, i % canvas->width, i / canvas->width) == color;
    }
    return count;
}
