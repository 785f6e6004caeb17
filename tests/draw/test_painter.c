#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"
#include "support/vector.h"

#include <math.h>
#include <stdlib.h>

TEST(a_level_gradient_paints_each_row_as_the_canvas_paints_that_colour)
{
    const keel_gradient_stop stops[] = {{0, KEEL_BLACK}, {1, KEEL_WHITE}};
    keel_outline all = test_outline();
    keel_outline_rect(&all, (keel_rect){{-9, -9}, {99, 999}}, (keel_vec2){0, 0});
    for (int round = 0; round < 4; round++) {
        keel_canvas_format format = round / 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
        keel_canvas actual = test_canvas(format, 21, 256, KEEL_WHITE),
                    expected = test_canvas(format, 21, 256, KEEL_WHITE);
        actual.simd &= round % 2 == 0;
        keel_painter_fill(test_painter(&actual, KEEL_PAINTER_MIN_SIZE), &all, keel_transform_identity(),
                          keel_paint_linear((keel_vec2){0, 0.5f}, (keel_vec2){0, 255.5f}, stops, 2), KEEL_FILL_NONZERO);
        for (int32_t y = 0; y < 256; y++) {
            keel_canvas_fill_rect(&expected, (keel_region){0, y, 21, 1}, KEEL_RGB(y * 0x010101));
        }
        assert_same_picture(&actual, &expected, 0);
    }
}

TEST(whole_pixels_come_out_as_the_canvas_paints_them_on_either_format)
{
    keel_random random = keel_random_stream(4, 0);
    for (int round = 0; round < 200; round++) {
        keel_canvas_format format = round / 2 % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
        keel_color ground = keel_random_bits(&random) | (round % 3 ? KEEL_BLACK : 0), color = keel_random_bits(&random);
        keel_canvas actual = test_canvas(format, 45, 80, ground), expected = test_canvas(format, 45, 80, ground);
        actual.simd &= round % 2 == 0;
        actual.holes = expected.holes = keel_pattern_bayer(round % 5 ? 0 : 20);
        keel_outline box = test_outline();
        keel_outline_rect(&box, (keel_rect){{3, 2}, {50, 77}}, (keel_vec2){0, 0});
        keel_painter_fill(test_painter(&actual, KEEL_PAINTER_MIN_SIZE), &box, keel_transform_identity(),
                          keel_paint_solid(color), KEEL_FILL_NONZERO);
        keel_canvas_fill_rect(&expected, (keel_region){3, 2, 47, 75}, color);
        assert_same_picture(&actual, &expected, 1);
    }
}

TEST(part_cover_on_the_1_bit_canvas_is_a_screen_door_unless_antialiasing_is_off)
{
    for (int round = 0; round < 8; round++) {
        keel_outline slats = test_outline();
        float width = round & 2 ? 0.75f : 0.25f;
        for (int x = 0; x < 8; x++) {
            keel_outline_rect(&slats, (keel_rect){{(float)x, 0}, {(float)x + width, 8}}, (keel_vec2){0, 0});
        }
        keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 8, 8, KEEL_BLACK);
        canvas.simd &= round % 2 == 0;
        keel_painter *painter = test_painter(&canvas, KEEL_PAINTER_MIN_SIZE);
        keel_painter_set_antialias(painter, round < 4);
        keel_painter_fill(painter, &slats, keel_transform_identity(), keel_paint_solid(KEEL_WHITE), KEEL_FILL_NONZERO);
        assert_near(test_count_pixels(&canvas, KEEL_WHITE), 64 * (round < 4 ? width : roundf(width)), 0);
    }
}

static void scribble(keel_canvas *canvas, size_t painter_size, uint32_t seed)
{
    const keel_gradient_stop stops[] = {{0, 0x80FF0000}, {1, KEEL_RGB(0x20C040)}};
    keel_random random = keel_random_stream(seed, 1);
    keel_painter *painter = test_painter(canvas, painter_size);
    keel_transform fit = keel_transform_scale((keel_vec2){(float)canvas->width / 100, (float)canvas->height / 100});
    for (int i = 0; i < 4; i++) {
        keel_outline blob = test_outline();
        keel_outline_ellipse(&blob, test_random_point(&random, 0, 100), (keel_vec2){60, 35});
        keel_paint paint = i % 2 ? keel_paint_radial((keel_vec2){50, 50}, 60, stops, 2) : keel_paint_solid(0xC0336699);
        keel_painter_fill(painter, &blob, fit, paint, KEEL_FILL_NONZERO);
        keel_painter_stroke(painter, &blob, fit, keel_paint_solid(KEEL_WHITE), (keel_stroke){3});
    }
}

TEST(neither_a_clip_nor_a_small_painter_nor_the_kernel_changes_the_picture)
{
    keel_random random = keel_random_stream(5, 0);
    for (uint32_t round = 0; round < 30; round++) {
        int32_t width = round == 0 ? 1100 : 1 + keel_random_below(&random, 90),
                height = round < 2 ? 1010 - 900 * !round : 70;
        keel_canvas whole = test_canvas(KEEL_CANVAS_COLOR, width, height, KEEL_BLACK);
        keel_canvas part = test_canvas(KEEL_CANVAS_COLOR, width, height, KEEL_BLACK);
        keel_region clip = {keel_random_below(&random, 20), 3, width - (int32_t)round, height - 5};
        keel_canvas_set_clip(&part, clip);
        part.simd &= round % 3 != 2;
        scribble(&whole, KEEL_PAINTER_SIZE, round);
        scribble(&part, KEEL_PAINTER_MIN_SIZE, round);
        for (int32_t i = 0; i < width * height; i++) {
            int32_t x = i % width, y = i / width;
            bool inside = keel_region_intersect(clip, (keel_region){x, y, 1, 1}).width > 0;
            keel_color expected = inside ? keel_canvas_get_pixel(&whole, x, y) : KEEL_BLACK;
            assert_in_range(test_color_distance(keel_canvas_get_pixel(&part, x, y), expected), 0, inside ? 3 : 0);
        }
    }
}

TEST(wild_numbers_leave_the_painter_clean_for_the_next_shape)
{
    keel_random random = keel_random_stream(6, 0);
    keel_outline shape = test_outline(), line = test_outline();
    keel_outline_line(&line, (keel_vec2){0, 0});
    keel_outline_line(&line, (keel_vec2){40, 40});
    keel_outline_line(&line, (keel_vec2){0, 0});
    keel_canvas canvas = test_noisy_canvas(KEEL_CANVAS_COLOR, 43, 40, 0);
    keel_painter *painter = test_painter(&canvas, KEEL_PAINTER_MIN_SIZE);
    bool has_simd = canvas.simd;
    for (int round = 0; round < 600; round++) {
        keel_vec2 v[8];
        for (int i = 0; i < 8; i++) {
            v[i].x = test_wild_number(&random);
            v[i].y = test_wild_number(&random);
        }
        canvas.simd = has_simd && round % 2;
        shape.count = 0;
        keel_outline_cubic(&shape, v[0], v[1], v[2]);
        keel_outline_arc_to(&shape, v[3], v[4].x, round & 2, round & 4, v[5]);
        const keel_gradient_stop stops[] = {{v[4].y, KEEL_WHITE}, {v[6].y, 0}};
        keel_paint paint =
            round % 3 ? keel_paint_radial(v[7], v[6].x, stops, 2) : keel_paint_linear(v[6], v[7], stops, 2);
        paint.spread = (keel_paint_spread)(round / 3 % 3);
        keel_transform transform = keel_transform_scale(round % 5 ? (keel_vec2){1, 1} : v[7]);
        keel_painter_fill(painter, &shape, transform, paint, KEEL_FILL_EVEN_ODD);
        keel_painter_stroke(painter, &shape, transform, paint,
                            (keel_stroke){v[6].x, (keel_stroke_join)(round % 3), KEEL_CAP_ROUND, v[4].y});
        keel_canvas_clear(&canvas, KEEL_BLACK);
        keel_painter_fill(painter, &line, keel_transform_identity(), keel_paint_solid(KEEL_WHITE), KEEL_FILL_NONZERO);
        assert_int_equal(test_count_pixels(&canvas, KEEL_BLACK), 43 * 40);
    }
    free(canvas.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_gradient_paints_each_row_as_the_canvas_paints_that_colour),
        cmocka_unit_test(whole_pixels_come_out_as_the_canvas_paints_them_on_either_format),
        cmocka_unit_test(part_cover_on_the_1_bit_canvas_is_a_screen_door_unless_antialiasing_is_off),
        cmocka_unit_test(neither_a_clip_nor_a_small_painter_nor_the_kernel_changes_the_picture),
        cmocka_unit_test(wild_numbers_leave_the_painter_clean_for_the_next_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
