#include "keel/random.h"
#include "support/look.h"
#include "support/test.h"
#include "support/vector.h"

#include <math.h>
#include <string.h>

#define FISH(fish, tail, tip)                                                                                          \
    "<g id='fish' opacity='.8' " fish "><circle id='body' cx='14' cy='20' r='8' fill='orange'/>"                       \
    "<g id='tail' " tail "><path d='M20 20l8-5v10z' fill='red' stroke='black'/>"                                       \
    "<rect id='tip' x='28' y='18' width='3' height='4' " tip                                                           \
    "/></g></g><circle id='hinge' cx='20' cy='21' r='1' fill='none'/>"

static void assert_looks_like(const keel_drawing *drawing, keel_drawing_style style, const char *body)
{
    keel_canvas actual = test_picture_of(drawing, &style), expected = test_picture_of(test_svg(body), NULL);
    assert_same_picture(&actual, &expected, 2);
}

TEST(parts_are_found_by_id_and_keep_their_bounds_even_without_paint)
{
    const keel_drawing *fish = test_svg(FISH("", "", ""));
    assert_int_equal(fish->part_count, 5);
    keel_drawing_part tip = keel_drawing_part_at(fish, keel_drawing_find(fish, "tip"));
    assert_string_equal(tip.name, "tip");
    assert_memory_equal(&tip.bounds, (&(keel_rect){{28, 18}, {31, 22}}), sizeof tip.bounds);
    keel_vec2 hinge = keel_drawing_part_at(fish, keel_drawing_find(fish, "hinge")).pivot;
    assert_near(keel_vec2_distance(hinge, (keel_vec2){20, 21}), 0, 1e-3);
    assert_int_equal(keel_drawing_find(fish, "fin"), -1);
    assert_null(keel_drawing_part_at(fish, -1).name);
    assert_null(keel_drawing_part_at(fish, 5).name);
}

TEST(poses_nest_as_transforms_in_the_file_do_in_whatever_order_they_are_given)
{
    const keel_drawing *fish = test_svg(FISH("", "", ""));
    const keel_drawing_pose poses[] = {
        {keel_drawing_find(fish, "tail"), keel_transform_turn((keel_vec2){20, 20}, KEEL_PI / 3)},
        {keel_drawing_find(fish, "tip"), keel_transform_move((keel_vec2){5, 0})},
        {keel_drawing_find(fish, "absent"), keel_transform_move((keel_vec2){9, 9})},
        {keel_drawing_find(fish, "fish"), keel_transform_move((keel_vec2){2, -3})},
    };
    assert_looks_like(fish, (keel_drawing_style){.poses = poses, .pose_count = 4},
                      FISH("transform='translate(2 -3)'", "transform='rotate(60 20 20)'", "transform='translate(5)'"));
}

TEST(a_zero_transform_hides_a_part_and_a_tint_colours_it)
{
    const keel_drawing *fish = test_svg(FISH("", "", "fill='white'"));
    keel_drawing_pose pose = {keel_drawing_find(fish, "tail")};
    assert_looks_like(fish, (keel_drawing_style){.poses = &pose, .pose_count = 1}, FISH("", "display='none'", ""));
    pose = (keel_drawing_pose){keel_drawing_find(fish, "tip"), keel_transform_identity(), 0x8000FF00};
    assert_looks_like(fish, (keel_drawing_style){.poses = &pose, .pose_count = 1}, FISH("", "", "fill='#00FF0080'"));
}

TEST(a_part_can_be_drawn_alone)
{
    const keel_drawing *fish = test_svg(FISH("", "", ""));
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 40, 40, KEEL_WHITE);
    keel_drawing_draw_part(test_painter(&canvas, KEEL_PAINTER_MIN_SIZE), fish, keel_drawing_find(fish, "tip"),
                           keel_transform_identity(), NULL);
    assert_int_equal(test_count_pixels(&canvas, KEEL_BLACK), 12);
    assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), 40 * 40 - 12);
}

TEST(a_fade_shows_no_shape_through_another_on_any_ground)
{
    const keel_drawing *cards =
        test_svg("<rect width='30' height='40' fill='red'/><rect x='10' width='30' height='40' fill='#8ff'/>");
    for (int round = 0; round < 12; round++) {
        keel_canvas_format format = round / 2 % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
        keel_color ground = (const keel_color[]){KEEL_RGB(0x204060), 0x80204060, 0}[round / 4];
        keel_canvas actual = test_canvas(format, 43, 40, ground), expected = test_canvas(format, 43, 40, ground);
        actual.simd &= round % 2 == 0;
        keel_drawing_draw(test_painter(&actual, KEEL_PAINTER_MIN_SIZE), cards, keel_transform_identity(),
                          &(keel_drawing_style){0x66FFFF00});
        keel_canvas_fill_rect(&expected, (keel_region){0, 0, 10, 40}, 0x66FF0000);
        keel_canvas_fill_rect(&expected, (keel_region){10, 0, 30, 40}, 0x6688FF00);
        assert_same_picture(&actual, &expected, 1);
    }
}

TEST(a_clip_path_cuts_on_the_1_bit_canvas_too)
{
    const keel_drawing *cut = test_svg("<clipPath id='c'><path d='M3 5h18v10h-9v10h-9z'/></clipPath><circle cx='20' "
                                       "cy='20' r='30' clip-path='url(#c)'/>");
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 40, 40, KEEL_WHITE);
    keel_drawing_draw(test_painter(&canvas, KEEL_PAINTER_MIN_SIZE), cut, keel_transform_identity(), NULL);
    assert_int_equal(test_count_pixels(&canvas, KEEL_BLACK), 18 * 10 + 9 * 10);
}

TEST(layers_too_large_for_the_painter_give_the_same_picture_in_blocks)
{
    const keel_drawing *art = test_media_drawing(KEEL_SOURCE_DIR "/tests/import/svg/structure.svg", NULL);
    keel_canvas pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = test_canvas(KEEL_CANVAS_COLOR, 3001, 60, KEEL_WHITE);
        keel_canvas_set_clip(&pictures[i], (keel_region){5, 1, 2990, 58});
        keel_drawing_draw(test_painter(&pictures[i], i ? KEEL_PAINTER_SIZE : KEEL_PAINTER_MIN_SIZE), art,
                          keel_transform_scale((keel_vec2){15, 0.4f}), &(keel_drawing_style){0xE0FFFFFF});
    }
    assert_true(test_count_pixels(&pictures[0], KEEL_WHITE) < 3001 * 50);
    assert_same_picture(&pictures[0], &pictures[1], 1);
}

TEST(a_damaged_block_is_refused_or_safe_to_draw)
{
    static const uint32_t extremes[] = {0,          1,          2,          40,         0xFFFFFFFF,
                                        0x7FFFFFFF, 0x80000000, 0x7F7FFFFF, 0x7F800000, 0x4F000000};
    const keel_drawing *good =
        test_svg("<radialGradient id='g'><stop/><stop offset='1' stop-color='red'/></radialGradient>"
                 "<path d='M-9 5q50 0 9 20' fill='url(#g)' stroke='blue'/>" FISH("", "opacity='.5'", ""));
    uint32_t *words = test_memory(good->size);
    keel_random random = keel_random_stream(1, 0);
    keel_canvas canvases[] = {test_canvas(KEEL_CANVAS_MONO, 37, 40, KEEL_WHITE),
                              test_canvas(KEEL_CANVAS_COLOR, 37, 40, KEEL_WHITE)};
    int32_t refused = 0;
    for (int round = 0; round < 4000; round++) {
        memcpy(words, good, good->size);
        for (int count = round % 3; count >= 0; count--) {
            uint32_t *word = &words[keel_random_below(&random, (int32_t)good->size / 4)],
                     bits = keel_random_bits(&random);
            *word = bits & 32 ? extremes[bits / 64 % (uint32_t)KEEL_COUNT_OF(extremes)] : *word ^ 1u << bits % 32;
        }
        const keel_drawing *drawing = keel_drawing_check(words, good->size, NULL);
        keel_painter *painter = test_painter(&canvases[round % 2], KEEL_PAINTER_MIN_SIZE);
        keel_drawing_pose pose = {keel_drawing_find(drawing, "tail"),
                                  keel_transform_move((keel_vec2){round % 7 ? 3 : NAN, 1})};
        keel_drawing_draw(painter, drawing, keel_transform_identity(),
                          &(keel_drawing_style){0x80FFFFFF, &pose, round % 4 / 2});
        keel_drawing_draw_part(painter, drawing, round % 5, keel_transform_identity(), NULL);
        refused += !drawing;
    }
    assert_in_range(refused, 1000, 3500);
    keel_error error;
    assert_null(keel_drawing_check(good, good->size - 4, &error));
    assert_contains(error.message, "damaged drawing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_are_found_by_id_and_keep_their_bounds_even_without_paint),
        cmocka_unit_test(poses_nest_as_transforms_in_the_file_do_in_whatever_order_they_are_given),
        cmocka_unit_test(a_zero_transform_hides_a_part_and_a_tint_colours_it),
        cmocka_unit_test(a_part_can_be_drawn_alone),
        cmocka_unit_test(a_fade_shows_no_shape_through_another_on_any_ground),
        cmocka_unit_test(a_clip_path_cuts_on_the_1_bit_canvas_too),
        cmocka_unit_test(layers_too_large_for_the_painter_give_the_same_picture_in_blocks),
        cmocka_unit_test(a_damaged_block_is_refused_or_safe_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
