#include "keel/font.h"

#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <string.h>

/* "A" is a 10x2 ramp of coverage, "B" one dot, and both advance 10. */
static const keel_font *ramp_font(bool smooth)
{
    static const uint8_t ramp[20] = {0, 30, 60, 90, 127, 128, 180, 210, 240, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255};
    const keel_glyph_desc glyphs[] = {{' ', .advance = 10},
                                      {'-', .advance = 10},
                                      {'A', -1, 2, 10, 2, 10, ramp},
                                      {'B', 0, 0, 1, 1, 10, ramp + 9},
                                      {0x1F600, 0, 0, 1, 1, 7, ramp + 9}};
    const keel_kerning pairs[] = {{'A', 'B', -3}, {'A', 0x1F600, 2}, {'B', 'A', -1}};
    keel_font_desc desc = {8, 6, smooth, glyphs, KEEL_COUNT_OF(glyphs), pairs, KEEL_COUNT_OF(pairs)};
    size_t size = keel_font_size(&desc);
    return keel_font_check(keel_font_init(test_memory(size), size, &desc), size, NULL);
}

static void assert_size(const keel_text_style *style, const char *text, int32_t width, int32_t lines)
{
    assert_int_equal(keel_text_measure(style, text).x, width);
    assert_int_equal(keel_text_measure(style, text).y, lines * 8);
}

TEST(widths_are_advances_plus_kerning)
{
    keel_text_style style = {.font = ramp_font(false)};
    assert_size(&style, "", 0, 1);
    assert_size(&style, "AA", 20, 1);
    assert_size(&style, "ABA", 26, 1);
    assert_size(&style, "A\xF0\x9F\x98\x80", 19, 1);
    assert_size(&style,
                "\xEF\xBB\xBF"
                "A\r\nAA\r\nA",
                20, 3);
    assert_size(&style, NULL, 0, 0);
}

TEST(lines_wrap_at_spaces_then_hyphens_then_anywhere)
{
    keel_text_style style = {.font = ramp_font(false), .wrap_width = 50};
    assert_size(&style, "AA AA", 50, 1);
    assert_size(&style, "AA AAA", 30, 2);
    assert_size(&style, "AAAAA     A", 50, 2);
    assert_size(&style, "AAAAA \nA", 50, 2);
    assert_size(&style, "AAA-AAA", 40, 2);
    assert_size(&style, "A -AAA", 40, 2);
    assert_size(&style, "AAAAAAAAAAA", 50, 3);
    style.wrap_width = 1;
    assert_size(&style, "AAA", 10, 3);
}

TEST(a_glyph_is_its_coverage_when_smooth_and_otherwise_cut_at_half)
{
    for (int mode = 0; mode < 4; mode++) {
        keel_canvas canvas = test_canvas((keel_canvas_format)(mode % 2), 40, 12, KEEL_BLACK);
        keel_text_draw(&canvas, &(keel_text_style){.font = ramp_font(mode / 2), .color = KEEL_WHITE}, 6, 1, "A");
        assert_int_equal(keel_canvas_get_pixel(&canvas, 9, 3), mode == 3 ? KEEL_RGB(0x7F7F7F) : KEEL_BLACK);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 10, 3), mode == 3 ? KEEL_RGB(0x808080) : KEEL_WHITE);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 14, 4), KEEL_WHITE);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), mode == 3 ? 3 : 7);
    }
}

TEST(each_line_is_aligned_by_itself)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 64, 32, KEEL_BLACK);
    for (int align = 0; align < 3; align++) {
        keel_text_style style = {ramp_font(false), KEEL_WHITE, .align = (keel_align)align, .line_gap = 3};
        keel_canvas_clear(&canvas, KEEL_BLACK);
        keel_text_print(&canvas, &style, 30, 2, "B\n%s", "B ");
        assert_int_equal(keel_canvas_get_pixel(&canvas, 30 - 5 * align, 2), KEEL_WHITE);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 30 - 10 * align, 13), KEEL_WHITE);
    }
    assert_int_equal(canvas.counts.glyphs, 9);
}

static bool inked_within(const keel_canvas *plain, int32_t x, int32_t y, int32_t scale, int32_t reach)
{
    for (int32_t i = 0; i < (2 * reach + 1) * (2 * reach + 1); i++) {
        int32_t near_x = x - reach + i % (2 * reach + 1), near_y = y - reach + i / (2 * reach + 1);
        if (keel_canvas_get_pixel(plain, near_x / scale, near_y / scale)) {
            return true;
        }
    }
    return false;
}

TEST(scale_outline_and_shadow_are_the_plain_letters_grown_and_moved)
{
    keel_canvas plain = test_canvas(KEEL_CANVAS_COLOR, 40, 18, 0);
    keel_text_style style = {.font = keel_font_bold(), .color = KEEL_WHITE};
    keel_text_draw(&plain, &style, 3, 3, "Wg%1");
    style.outline = KEEL_BLACK;
    style.shadow = KEEL_RGB(0x0000FF);
    for (style.scale = 1; style.scale <= 3; style.scale++) {
        int32_t scale = style.scale, edge = (scale + 1) / 2;
        keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 40 * scale, 18 * scale, 0);
        keel_text_draw(&canvas, &style, 3 * scale, 3 * scale, "Wg%1");
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            int32_t x = i % canvas.width, y = i / canvas.width;
            keel_color expected = inked_within(&plain, x, y, scale, 0)                    ? style.color
                                  : inked_within(&plain, x, y, scale, edge)               ? style.outline
                                  : inked_within(&plain, x - edge, y - edge, scale, edge) ? style.shadow
                                                                                          : 0;
            assert_int_equal(keel_canvas_get_pixel(&canvas, x, y), expected);
        }
    }
}

TEST(the_built_in_faces_tell_all_ascii_apart_and_have_even_digits)
{
    const keel_font *faces[] = {keel_font_regular(), keel_font_bold()};
    for (int face = 0; face < 2; face++) {
        assert_non_null(keel_font_check(faces[face], faces[face]->size, NULL));
        keel_text_style style = {.font = faces[face], .color = KEEL_WHITE};
        uint8_t pictures[96][12] = {{0}};
        for (int i = 0; i < 96; i++) { /* the last, 127, is the box for missing characters */
            keel_canvas canvas;
            keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pictures[i], 8, 12, 1);
            int32_t width = keel_text_print(&canvas, &style, 0, 0, "%c", ' ' + i).x;
            assert_true(i < 16 || i > 25 || width == keel_text_measure(&style, "0").x);
            for (int other = 0; other < i; other++) {
                assert_memory_not_equal(pictures[i], pictures[other], 12);
            }
        }
    }
}

TEST(a_builder_refuses_glyphs_out_of_order_or_range)
{
    keel_glyph_desc glyphs[] = {{'B'}, {'A'}};
    keel_font_desc desc = {.line_height = 8, .glyphs = glyphs, .glyph_count = 2};
    assert_int_equal(keel_font_size(&desc), 0);
    glyphs[1].code = 'C';
    assert_int_not_equal(keel_font_size(&desc), 0);
    assert_null(keel_font_init(test_memory(99), keel_font_size(&desc) - 1, &desc));
    glyphs[1].advance = KEEL_FONT_MAX_METRIC + 1;
    assert_int_equal(keel_font_size(&desc), 0);
}

TEST(a_damaged_font_is_refused_or_safe_to_draw)
{
    const keel_font *font = ramp_font(true);
    uint8_t *bytes = test_memory(font->size);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 40, 20, 0);
    int refused = 0;
    for (uint32_t bit = 0; bit < font->size * 8; bit++) {
        memcpy(bytes, font, font->size);
        assert_null(keel_font_check(bytes, bit / 8, NULL));
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        keel_text_style style = {keel_font_check(bytes, font->size, NULL), KEEL_WHITE, KEEL_BLACK};
        keel_text_draw(&canvas, &style, 2, 2, "AB -\xF0\x9F\x98\x80?");
        refused += !style.font;
    }
    assert_in_range(refused, 100, font->size * 8 - 100);
}

static void draw_wild_text(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    const keel_font *fonts[] = {NULL, keel_font_bold(), ramp_font(true)};
    for (int i = 0; i < 9; i++) {
        keel_region numbers = test_wild_region(&random);
        keel_text_style style = {fonts[i % 3], .scale = 1 + i / 6 * 2, .align = (keel_align)(i / 3),
                                 .wrap_width = numbers.width, .line_gap = numbers.height};
        style.color = test_random_color(&random);
        style.outline = test_random_color(&random);
        style.shadow = test_random_color(&random);
        keel_text_draw(canvas, &style, numbers.x, numbers.y, "AB Wg\n\xFF\xE2 A-A" KEEL_TEXT_HEART "\xE2\x99");
    }
}

TEST(text_never_leaves_the_clip_or_changes_with_it)
{
    assert_honors_clip(draw_wild_text);
}

TEST(the_built_in_faces_tell_the_letters_of_latin_1_from_each_other_and_from_ascii)
{
    const keel_font *faces[] = {keel_font_regular(), keel_font_bold()};
    for (int face = 0; face < 2; face++) {
        uint8_t pictures[256][13] = {{0}};
        for (int code = ' '; code < 256; code++) {
            keel_canvas canvas;
            keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pictures[code], 8, 13, 1);
            char text[] = {(char)(code < 128 ? code : 0xC0 | code >> 6), (char)(code < 128 ? 0 : code & 0xBF), 0};
            keel_text_draw(&canvas, &(keel_text_style){.font = faces[face], .color = KEEL_WHITE}, 0, 1, text);
            bool is_letter = code >= 0xC0 && code != 0xF7;
            for (int other = ' '; is_letter && other < code; other++) {
                assert_memory_not_equal(pictures[code], pictures[other], 13);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_are_advances_plus_kerning),
        cmocka_unit_test(lines_wrap_at_spaces_then_hyphens_then_anywhere),
        cmocka_unit_test(a_glyph_is_its_coverage_when_smooth_and_otherwise_cut_at_half),
        cmocka_unit_test(each_line_is_aligned_by_itself),
        cmocka_unit_test(scale_outline_and_shadow_are_the_plain_letters_grown_and_moved),
        cmocka_unit_test(the_built_in_faces_tell_all_ascii_apart_and_have_even_digits),
        cmocka_unit_test(a_builder_refuses_glyphs_out_of_order_or_range),
        cmocka_unit_test(a_damaged_font_is_refused_or_safe_to_draw),
        cmocka_unit_test(text_never_leaves_the_clip_or_changes_with_it),
        cmocka_unit_test(the_built_in_faces_tell_the_letters_of_latin_1_from_each_other_and_from_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
