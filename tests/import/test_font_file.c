#include "support/media.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From fonts-dejavu-core. */
static const char *dejavu(void)
{
    static const char path[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (access(path, R_OK) != 0) {
        print_message("%s is not installed\n", path);
        skip();
    }
    return path;
}

static keel_canvas draw(const keel_font *font, const char *text)
{
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, test_memory(128 * 128 * 4), 128, 128, 0);
    keel_canvas_clear(&canvas, KEEL_BLACK);
    keel_text_draw(&canvas, &(keel_text_style){.font = font, .color = KEEL_WHITE}, 0, 0, text);
    return canvas;
}

static int32_t width_of(const keel_font *font, const char *text)
{
    return keel_text_measure(&(keel_text_style){.font = font}, text).x;
}

static const char *write_bdf_with(const char *old, const char *new)
{
    keel_buffer text = {0};
    for (const char *at = test_media_bdf; *at;) {
        bool found = strncmp(at, old, strlen(old)) == 0;
        keel_buffer_add(&text, found ? new : at, found ? strlen(new) : 1);
        at += found ? strlen(old) : 1;
    }
    const char *path = test_media_write("changed.ttf", text.bytes, text.size);
    keel_buffer_free(&text);
    return path;
}

TEST(a_bdf_font_draws_the_bits_in_its_file)
{
    static const char *const rows[] = {".......#.......#.", ".................", ".................",
                                       ".#...............", "###..............", "#.#..#...........",
                                       ".................", ".....#..........."};
    const keel_font *font = test_media_font(test_media_write_text("tiny.bdf", test_media_bdf), NULL);
    assert_int_equal(font->line_height, 8);
    assert_int_equal(width_of(font, "Ag\xC3\xA9"), 17);
    keel_canvas canvas = draw(font, "Ag\xC3\xA9");
    for (int32_t i = 0; i < 17 * 8; i++) {
        assert_int_equal(keel_canvas_get_pixel(&canvas, i % 17, i / 17) == KEEL_WHITE, rows[i / 17][i % 17] == '#');
    }
}

TEST(a_bdf_font_reads_the_same_however_it_was_saved)
{
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"STARTFONT", "\xEF\xBB\xBF\nSTARTFONT"},
                                             {"ENDFONT\n", "ENDFONT"},
                                             {"ISO10646", "ISO8859"},
                                             {"CHARS 3", "COMMENT \xA9 2026\nCHARS 3"}};
    const keel_font *clean = test_media_font(test_media_write_text("tiny.bdf", test_media_bdf), NULL);
    for (int32_t i = 0; i < KEEL_COUNT_OF(changes); i++) {
        const keel_font *font = test_media_font(write_bdf_with(changes[i][0], changes[i][1]), NULL);
        assert_non_null(font);
        assert_memory_equal(font, clean, clean->size);
    }
}

TEST(a_bdf_font_in_another_encoding_keeps_its_ascii_with_a_warning)
{
    const keel_font *font = test_media_font(write_bdf_with("ISO10646", "KOI8"), NULL);
    assert_int_equal(font->glyph_count, 2);
    assert_contains(test_media_warnings(), "only its ASCII is baked");
}

static int32_t count_pixels(const keel_canvas *canvas, bool grey, int32_t left, int32_t width)
{
    int32_t count = 0;
    for (int32_t i = 0; i < width * canvas->height; i++) {
        keel_color color = keel_canvas_get_pixel(canvas, left + i % width, i / width);
        count += color != KEEL_BLACK && (color != KEEL_WHITE) == grey;
    }
    return count;
}

TEST(a_truetype_font_has_the_measures_in_its_tables)
{
    /* In 2,048ths of an em: H is 1,540 wide and 1,493 high, the ascent is 1,901, and AV is kerned by -131. */
    keel_font *font = keel_import_font(NULL, dejavu(), &(keel_media_options){.font_size = 64, .characters = "x"}, NULL);
    assert_int_equal(font->glyph_count, 95);
    assert_near(font->ascent, 1901 / 32.0, 1);
    assert_near(width_of(font, "H"), 1540 / 32.0, 1);
    assert_near(width_of(font, "AV") - width_of(font, "A") - width_of(font, "V"), -131 / 32.0, 0.5);
    keel_canvas canvas = draw(font, "H");
    assert_near(count_pixels(&canvas, false, 9, 1), 1493 / 32.0, 1);
    assert_int_equal(keel_canvas_get_pixel(&canvas, 9, font->ascent - 1), KEEL_WHITE);
    assert_int_equal(keel_canvas_get_pixel(&canvas, 9, font->ascent), KEEL_BLACK);
    assert_int_equal(count_pixels(&canvas, true, 0, 128), 0);
    free(font);
}

TEST(a_folders_options_choose_a_fonts_size_smoothing_and_characters)
{
    assert_int_equal(symlink(dejavu(), test_media_path("title.ttf")), 0);
    test_media_write_text("import.cfg",
                          "[title.ttf]\nfont_size = 32\nsmooth = yes\ncharacters = #\xE2\x99\x9E\xE6\xB0\xB4");
    const keel_font *font = test_media_font(test_media_path("title.ttf"), NULL);
    remove(test_media_path("import.cfg"));
    assert_near(font->ascent, 1901 / 64.0, 1);
    assert_int_equal(font->glyph_count, 96);
    assert_contains(test_media_warnings(), "the font has no \"\xE6\xB0\xB4\"");
    keel_canvas canvas = draw(font, "\xE2\x99\x9E");
    assert_true(count_pixels(&canvas, true, 0, 128) > 20);
}

TEST(a_font_is_baked_with_every_mark_that_the_built_in_ones_have)
{
    static const char *const marks[] = {KEEL_TEXT_LEFT, KEEL_TEXT_UP,     KEEL_TEXT_RIGHT,
                                        KEEL_TEXT_DOWN, KEEL_TEXT_BULLET, KEEL_TEXT_POINTER,
                                        KEEL_TEXT_STAR, KEEL_TEXT_TIMES,  KEEL_TEXT_DEGREE};
    const keel_font *font = test_media_font(dejavu(), NULL);
    keel_canvas missing = draw(font, "\xE6\xB0\xB4");
    for (int32_t i = 0; i < KEEL_COUNT_OF(marks); i++) {
        assert_memory_not_equal(draw(font, marks[i]).pixels, missing.pixels, 128 * 128 * sizeof(keel_color));
    }
}

TEST(damaged_bdf_fonts_are_refused_cleanly)
{
    test_media_refused(test_media_font, test_media_write_text("a.ttf", "<!DOCTYPE html>"), "a web page");
    test_media_refused(test_media_font, write_bdf_with("BBX 1 3 1 -2\n", ""), "BBX");
    test_media_damage(test_media_font, test_media_write_text("tiny.bdf", test_media_bdf), 600);
}

TEST(damaged_truetype_fonts_are_refused_cleanly)
{
    test_media_write_text("import.cfg", "characters = x");
    test_media_damage(test_media_font, dejavu(), 60);
    remove(test_media_path("import.cfg"));
}

TEST(a_fault_in_a_bdf_font_is_named_with_its_line)
{
    test_media_refused(test_media_font, write_bdf_with("BBX 1 3 1 -2\n", ""), ":26: ");
    test_media_refused(test_media_font, write_bdf_with("ENCODING 65\n", ""), ":13: ");
    test_media_refused(test_media_font, write_bdf_with("SIZE 8 75 75\n", ""), ":3: ");
    test_media_refused(test_media_font, write_bdf_with("ENDFONT\n", ""), ":39: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bdf_font_draws_the_bits_in_its_file),
        cmocka_unit_test(a_bdf_font_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bdf_font_in_another_encoding_keeps_its_ascii_with_a_warning),
        cmocka_unit_test(a_truetype_font_has_the_measures_in_its_tables),
        cmocka_unit_test(a_folders_options_choose_a_fonts_size_smoothing_and_characters),
        cmocka_unit_test(a_font_is_baked_with_every_mark_that_the_built_in_ones_have),
        cmocka_unit_test(damaged_bdf_fonts_are_refused_cleanly),
        cmocka_unit_test(damaged_truetype_fonts_are_refused_cleanly),
        cmocka_unit_test(a_fault_in_a_bdf_font_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
