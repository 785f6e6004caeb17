#include "keel/canvas.h"

#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { SIDE = 56 };

TEST(a_1_bit_canvas_has_white_as_1_and_the_leftmost_pixel_in_the_top_bit)
{
    uint8_t bytes[2][3] = {{0, 0, 0x55}, {0, 0, 0x55}};
    keel_canvas canvas;
    assert_int_equal(keel_canvas_init(&canvas, KEEL_CANVAS_MONO, bytes, 12, 2, 3), KEEL_OK);
    keel_canvas_set_pixel(&canvas, 0, 0, KEEL_WHITE);
    keel_canvas_fill_rect(&canvas, (keel_region){6, 1, 99, 99}, KEEL_WHITE);
    assert_memory_equal(bytes, ((uint8_t[]){0x80, 0, 0x55, 0x03, 0xF0, 0x55}), sizeof bytes);

    keel_color colors[24];
    keel_canvas_to_colors(&canvas, colors, 7, 9);
    for (int i = 0; i < 24; i++) {
        assert_int_equal(colors[i], i == 0 || i >= 18 ? 9 : 7);
    }
}

TEST(a_refused_canvas_is_empty_and_safe)
{
    uint32_t words[8] = {0};
    keel_canvas canvas;
    assert_int_equal(keel_canvas_init(&canvas, KEEL_CANVAS_MONO, words, 17, 1, 2), KEEL_INVALID);
    assert_int_equal(keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, words, 1, 2, 6), KEEL_INVALID);
    assert_int_equal(keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, words, 0, 2, 0), KEEL_INVALID);
    assert_int_equal(keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, NULL, 2, 2, 0), KEEL_INVALID);
    keel_canvas_clear(&canvas, KEEL_WHITE);
    keel_canvas_fill_circle(&canvas, (keel_vec2){0, 0}, 9, KEEL_WHITE);
    assert_int_equal(words[0], 0);
    assert_int_equal(keel_canvas_size(KEEL_CANVAS_MONO, 400, 240), 52 * 240);
    assert_int_equal(keel_canvas_size(KEEL_CANVAS_COLOR, KEEL_CANVAS_MAX_SIDE, KEEL_CANVAS_MAX_SIDE), 0);
}

TEST(patterns_follow_bayers_matrix)
{
    const int32_t published[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const int32_t quarters[2][2] = {{0, 2}, {3, 1}};
    for (int32_t level = 0; level <= 64; level++) {
        for (int i = 0; i < 64; i++) {
            int32_t rank = 4 * published[i / 8 % 4][i % 4] + quarters[i / 32][i % 8 / 4];
            assert_int_equal(keel_pattern_bayer(level).rows[i / 8] >> (7 - i % 8) & 1, rank < level);
        }
    }
}

TEST(on_1_bit_the_share_of_white_is_what_blending_would_give)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 8, 8, 0);
    for (uint32_t i = 0; i < 2 * 52 * 52; i++) {
        keel_color ground = i % 2 ? KEEL_WHITE : KEEL_BLACK;
        keel_color color = (i / 2 % 52 * 5) << 24 | (i / 104 * 5) * 0x010101u;
        keel_canvas_clear(&canvas, ground);
        keel_canvas_fill_rect(&canvas, canvas.clip, color);
        assert_near(test_count_pixels(&canvas, KEEL_WHITE), (test_over(ground, color) & 0xFF) * 64 / 255.0, 1.5);
    }
}

TEST(blending_is_right_on_any_ground_with_and_without_vector_code)
{
    keel_random random = keel_random_stream(1, 0);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 19, 1, 0);
    bool simd = canvas.simd;
    for (int i = 0; i < 20000; i++) {
        keel_color ground = test_random_color(&random);
        keel_color color = test_random_color(&random);
        canvas.simd = simd && i % 2;
        keel_canvas_clear(&canvas, ground);
        keel_canvas_fill_rect(&canvas, canvas.clip, color);
        keel_color first = keel_canvas_get_pixel(&canvas, 0, 0);
        assert_in_range(test_color_distance(first, test_over(ground, color)), 0, ground >= KEEL_BLACK ? 0 : 1);
        assert_int_equal(test_count_pixels(&canvas, first), 19);
    }
}

TEST(explicit_patterns_and_holes_are_fixed_to_the_canvas)
{
    const keel_pattern pattern = {{0x80, 0x41, 0x22, 0x14, 0x08, 0xFF, 0x00, 0x3C}};
    for (int format = 0; format < 2; format++) {
        keel_canvas filled = test_canvas((keel_canvas_format)format, SIDE, 9, KEEL_BLACK);
        keel_canvas holed = test_canvas((keel_canvas_format)format, SIDE, 9, KEEL_BLACK);
        keel_canvas_fill_pattern(&filled, (keel_region){3, 0, SIDE, 9}, pattern, KEEL_BLACK, KEEL_WHITE);
        holed.holes = pattern;
        keel_canvas_fill_panel(&holed, (keel_region){3, 0, SIDE, 9}, 0, KEEL_WHITE);
        assert_same_picture(&holed, &filled, 0);
        for (int32_t i = 0; i < SIDE * 9; i++) {
            int32_t x = i % SIDE, y = i / SIDE;
            bool white = x >= 3 && !(pattern.rows[y % 8] & 0x80 >> x % 8);
            assert_int_equal(keel_canvas_get_pixel(&filled, x, y), white ? KEEL_WHITE : KEEL_BLACK);
        }
    }
}

/* A shape, by how far a point is outside it. */
typedef enum kind { ELLIPSE, PANEL, RING, THICK_LINE, POLYGON, KIND_COUNT } kind;

typedef struct shape {
    kind kind;
    keel_vec2 points[6];
    keel_vec2 radii;
    keel_region rect;
} shape;

static double from_segment(keel_vec2 a, keel_vec2 b, double x, double y)
{
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
    double along = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(a.x + along * dx - x, a.y + along * dy - y);
}

static double from_polygon(const shape *it, double x, double y)
{
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < 6; i++) {
        keel_vec2 a = it->points[i], b = it->points[(i + 1) % 6];
        nearest = fmin(nearest, from_segment(a, b, x, y));
        inside ^= (a.x < x) != (b.x < x) && a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x) < y;
    }
    return inside ? -nearest : nearest;
}

static double from_shape(const shape *it, double x, double y)
{
    double dx = x - it->points[0].x, dy = y - it->points[0].y;
    keel_region r = it->rect;
    double corner = fmin(floorf(it->radii.x), fmin(r.width, r.height) / 2);
    double past_x = fabs(x - r.x - r.width / 2.0) - r.width / 2.0 + corner;
    double past_y = fabs(y - r.y - r.height / 2.0) - r.height / 2.0 + corner;
    switch (it->kind) {
    case ELLIPSE:
        return hypot(dx / it->radii.x, dy / it->radii.y) - 1;
    case PANEL:
        return fmin(fmax(past_x, past_y), 0) + hypot(fmax(past_x, 0), fmax(past_y, 0)) - corner;
    case RING:
        return fmax(hypot(dx, dy) - it->radii.y, it->radii.x - hypot(dx, dy));
    case THICK_LINE:
        return from_segment(it->points[0], it->points[1], x, y) - it->radii.x / 2;
    default:
        return from_polygon(it, x, y);
    }
}

static void draw_shape(keel_canvas *canvas, const shape *it, bool outlined, keel_color color)
{
    if (it->kind == ELLIPSE) {
        (outlined ? keel_canvas_outline_ellipse : keel_canvas_fill_ellipse)(canvas, it->points[0], it->radii, color);
    } else if (it->kind == PANEL) {
        int32_t radius = keel_floor_to_int(it->radii.x);
        (outlined ? keel_canvas_outline_panel : keel_canvas_fill_panel)(canvas, it->rect, radius, color);
    } else if (it->kind == RING) {
        keel_canvas_fill_ring(canvas, it->points[0], it->radii.x, it->radii.y, color);
    } else if (it->kind == THICK_LINE) {
        keel_canvas_thick_line(canvas, it->points[0], it->points[1], it->radii.x, color);
    } else {
        (outlined ? keel_canvas_outline_polygon : keel_canvas_fill_polygon)(canvas, it->points, 6, color);
    }
}

static shape random_shape(keel_random *random, int index)
{
    shape it = {(kind)(index % KIND_COUNT), .radii = test_random_point(random, 1.1f, 24)};
    for (int i = 0; i < 6; i++) {
        it.points[i] = test_random_point(random, -10, SIDE + 10);
    }
    keel_vec2 size = test_random_point(random, 1, 50);
    it.rect = (keel_region){(int32_t)it.points[0].x - 9, (int32_t)it.points[0].y - 9, (int32_t)size.x, (int32_t)size.y};
    return it;
}

TEST(a_filled_shape_paints_once_each_pixel_whose_centre_it_holds)
{
    keel_random random = keel_random_stream(2, 0);
    keel_canvas mono = test_canvas(KEEL_CANVAS_MONO, SIDE, SIDE, 0);
    keel_canvas color = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    for (int round = 0; round < 300; round++) {
        shape it = random_shape(&random, round);
        keel_canvas_clear(&mono, KEEL_BLACK);
        keel_canvas_clear(&color, 0);
        draw_shape(&mono, &it, false, KEEL_WHITE);
        draw_shape(&color, &it, false, 0x80FFFFFF);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            int32_t x = i % SIDE, y = i / SIDE;
            double distance = from_shape(&it, x + 0.5, y + 0.5);
            if (fabs(distance) > 1e-3) {
                assert_int_equal(keel_canvas_get_pixel(&mono, x, y), distance < 0 ? KEEL_WHITE : KEEL_BLACK);
                assert_int_equal(keel_canvas_get_pixel(&color, x, y), distance < 0 ? 0x80FFFFFF : 0);
            }
        }
    }
}

TEST(an_outline_is_the_rim_of_the_filled_shape)
{
    keel_random random = keel_random_stream(3, 0);
    keel_canvas filled = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    keel_canvas rim = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    for (int round = 0; round < 200; round++) {
        shape it = random_shape(&random, round % 2 ? ELLIPSE : PANEL);
        keel_canvas_clear(&filled, 0);
        keel_canvas_clear(&rim, 0);
        draw_shape(&filled, &it, false, 0x80FFFFFF);
        draw_shape(&rim, &it, true, 0x80FFFFFF);
        for (int32_t i = 0; i < (SIDE - 2) * (SIDE - 2); i++) {
            int32_t x = 1 + i % (SIDE - 2), y = 1 + i / (SIDE - 2);
            bool buried = keel_canvas_get_pixel(&filled, x - 1, y) && keel_canvas_get_pixel(&filled, x + 1, y) &&
                          keel_canvas_get_pixel(&filled, x, y - 1) && keel_canvas_get_pixel(&filled, x, y + 1);
            assert_int_equal(keel_canvas_get_pixel(&rim, x, y), buried ? 0 : keel_canvas_get_pixel(&filled, x, y));
        }
    }
}

TEST(a_line_has_one_pixel_a_step_near_the_true_line_whichever_way_it_runs)
{
    keel_random random = keel_random_stream(4, 0);
    keel_canvas there = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    keel_canvas back = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    for (int round = 0; round < 300; round++) {
        keel_vec2 a = test_random_point(&random, 0, SIDE), b = test_random_point(&random, 0, SIDE);
        keel_canvas_clear(&there, 0);
        keel_canvas_clear(&back, 0);
        keel_canvas_line(&there, a, b, KEEL_WHITE);
        keel_canvas_line(&back, b, a, KEEL_WHITE);
        assert_same_picture(&back, &there, 0);
        a = (keel_vec2){floorf(a.x), floorf(a.y)};
        b = (keel_vec2){floorf(b.x), floorf(b.y)};
        assert_near(test_count_pixels(&there, KEEL_WHITE), fmaxf(fabsf(a.x - b.x), fabsf(a.y - b.y)) + 1, 0);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            int32_t x = i % SIDE, y = i / SIDE;
            assert_true(!keel_canvas_get_pixel(&there, x, y) || from_segment(a, b, x, y) <= 0.5);
        }
    }
}

TEST(triangles_that_share_edges_cover_each_pixel_once)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, 0);
    keel_vec2 middle = {20.5f, 30.5f};
    for (int i = 0; i < 24; i++) {
        keel_vec2 a = keel_vec2_add_scaled(middle, keel_vec2_from_angle((float)i * KEEL_TAU / 24), 99);
        keel_vec2 b = keel_vec2_add_scaled(middle, keel_vec2_from_angle((float)((i + 1) % 24) * KEEL_TAU / 24), 99);
        keel_canvas_fill_triangle(&canvas, middle, a, b, 0x80FFFFFF);
    }
    assert_int_equal(test_count_pixels(&canvas, 0x80FFFFFF), SIDE * SIDE);
    assert_int_equal(canvas.counts.shapes, 24);
}

TEST(enormous_shapes_still_cross_the_canvas_where_they_should)
{
    const float sizes[] = {1e3f, 1e7f, 1e15f, 1e30f};
    for (int i = 0; i < KEEL_COUNT_OF(sizes); i++) {
        keel_vec2 a = {-sizes[i], -sizes[i]}, b = {sizes[i], sizes[i]};
        keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, SIDE, SIDE, KEEL_BLACK);
        keel_canvas_line(&canvas, a, b, KEEL_WHITE);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), SIDE);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 17, 17), KEEL_WHITE);
        keel_canvas_fill_triangle(&canvas, a, b, (keel_vec2){a.x, b.y}, KEEL_WHITE);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), SIDE * (SIDE + 1) / 2);
        keel_canvas_fill_circle(&canvas, (keel_vec2){0, 0}, sizes[i], KEEL_BLACK);
        keel_canvas_outline_rect(&canvas, (keel_region){INT32_MIN / 2, 5, INT32_MAX, INT32_MAX}, KEEL_WHITE);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), SIDE);
    }
}

static void draw_wild_shapes(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    if (seed % 7 == 0) {
        keel_canvas_clear(canvas, test_random_color(&random));
    }
    for (int round = 0; round < 20; round++) {
        shape it = {(kind)(round % KIND_COUNT), .radii = test_wild_point(&random)};
        it.rect = test_wild_region(&random);
        for (int i = 0; i < 6; i++) {
            it.points[i] = test_wild_point(&random);
        }
        keel_color color = keel_random_bits(&random);
        draw_shape(canvas, &it, round % 2, color);
        keel_canvas_line(canvas, it.points[1], it.points[2], ~color);
        keel_canvas_set_pixel(canvas, it.rect.x, it.rect.y, color);
        keel_canvas_fill_pattern(canvas, test_wild_region(&random), keel_pattern_bayer(round), color, 0);
    }
}

TEST(no_shape_leaves_the_clip_or_changes_with_it)
{
    assert_honors_clip(draw_wild_shapes);
}

TEST(colours_mix_and_fade)
{
    assert_int_equal(keel_color_lerp(0x00000000, 0xFF64C80A, 0.2f), 0x33142802);
    assert_int_equal(keel_color_lerp(1, 2, NAN), 1);
    assert_int_equal(keel_color_fade(0xC8123456, 0.2f), 0x28123456);
    assert_int_equal(keel_color_brightness(KEEL_WHITE), 255);
    assert_near(keel_color_brightness(KEEL_RGB(0x00FF00)), 0.587 * 255, 1);
}

TEST(a_comb_fills_the_same_however_many_teeth_a_row_crosses)
{
    enum { TEETH = SIDE / 4 };
    keel_vec2 points[4 * TEETH];
    for (int tooth = 0; tooth < TEETH; tooth++) {
        float left = 4.0f * (float)tooth, top = 3.0f * (float)tooth;
        keel_vec2 corners[] = {{left, SIDE}, {left, top}, {left + 2, top}, {left + 2, SIDE}};
        memcpy(&points[4 * tooth], corners, sizeof corners);
    }
    uint8_t pixels[SIDE][SIDE / 8] = {{0}};
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pixels, SIDE, SIDE, SIDE / 8);
    keel_canvas_fill_polygon(&canvas, points, 4 * TEETH, KEEL_WHITE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(keel_canvas_get_pixel(&canvas, x, y) == KEEL_WHITE, x % 4 < 2 && y >= x / 4 * 3);
        }
    }
}

TEST(a_polygon_of_thousands_of_points_fills_across_a_wide_canvas)
{
    /* Teeth three pixels wide and five apart, which start left of the canvas and hang from a bar on its top row. */
    enum { TEETH = 1000, WIDTH = 4500 };
    static keel_vec2 points[4 * TEETH + 2] = {{5 * TEETH, 0}, {-11, 0}};
    for (int i = 0; i < 4 * TEETH; i++) {
        int x = i / 4 * 5 - 11 + (i % 4 >= 2 ? 3 : 0);
        points[2 + i] = (keel_vec2){(float)x, i % 4 == 1 || i % 4 == 2 ? 3.0f : 1.0f};
    }
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, WIDTH, 4, KEEL_BLACK);
    keel_canvas_fill_polygon(&canvas, points, KEEL_COUNT_OF(points), KEEL_WHITE);
    for (int i = 0; i < 4 * WIDTH; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        bool inside = y == 0 || (y < 3 && (x + 11) % 5 < 3);
        assert_int_equal(keel_canvas_get_pixel(&canvas, x, y), inside ? KEEL_WHITE : KEEL_BLACK);
    }
}

TEST(on_1_bit_translucent_colours_over_a_grey_come_near_to_blending)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 8, 8, 0);
    for (uint32_t i = 0; i < 3 * 52 * 52; i++) {
        keel_color ground = KEEL_BLACK | (i / 3 / 52 * 5) * 0x010101u;
        keel_color color = (i / 3 % 52 * 5) << 24 | (i % 3 * 255 / 2) * 0x010101u;
        keel_canvas_clear(&canvas, ground);
        keel_canvas_fill_rect(&canvas, canvas.clip, color);
        assert_near(test_count_pixels(&canvas, KEEL_WHITE), (test_over(ground, color) & 0xFF) * 64 / 255.0, 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_1_bit_canvas_has_white_as_1_and_the_leftmost_pixel_in_the_top_bit),
        cmocka_unit_test(a_refused_canvas_is_empty_and_safe),
        cmocka_unit_test(patterns_follow_bayers_matrix),
        cmocka_unit_test(on_1_bit_the_share_of_white_is_what_blending_would_give),
        cmocka_unit_test(blending_is_right_on_any_ground_with_and_without_vector_code),
        cmocka_unit_test(explicit_patterns_and_holes_are_fixed_to_the_canvas),
        cmocka_unit_test(a_filled_shape_paints_once_each_pixel_whose_centre_it_holds),
        cmocka_unit_test(an_outline_is_the_rim_of_the_filled_shape),
        cmocka_unit_test(a_line_has_one_pixel_a_step_near_the_true_line_whichever_way_it_runs),
        cmocka_unit_test(triangles_that_share_edges_cover_each_pixel_once),
        cmocka_unit_test(enormous_shapes_still_cross_the_canvas_where_they_should),
        cmocka_unit_test(no_shape_leaves_the_clip_or_changes_with_it),
        cmocka_unit_test(colours_mix_and_fade),
        cmocka_unit_test(a_comb_fills_the_same_however_many_teeth_a_row_crosses),
        cmocka_unit_test(a_polygon_of_thousands_of_points_fills_across_a_wide_canvas),
        cmocka_unit_test(on_1_bit_translucent_colours_over_a_grey_come_near_to_blending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
