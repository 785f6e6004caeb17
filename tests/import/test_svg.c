#include "keel/format.h"
#include "keel/random.h"
#include "support/look.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/vector.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <zlib.h>

#define SAMPLE(name) KEEL_SOURCE_DIR "/tests/import/svg/" name ".svg"

static const char *const samples[] = {SAMPLE("paths"),    SAMPLE("strokes"), SAMPLE("gradients"),  SAMPLE("structure"),
                                      SAMPLE("inkscape"), SAMPLE("figma"),   SAMPLE("illustrator")};

static keel_canvas as_librsvg_draws(const char *path, const char *zoom)
{
    const char *picture = test_media_path("librsvg.png");
    const char *arguments[] = {"rsvg-convert", "-b", "white", "-z", zoom, "-o", picture, path, NULL};
    pid_t child;
    int status;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, (char **)arguments, (char *[]){NULL}) != 0) {
        fail_msg("cannot run rsvg-convert; install librsvg2-bin");
    }
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    const keel_image *image = test_media_image(picture, NULL);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, image->width, image->height, KEEL_WHITE);
    keel_image_draw(&canvas, image, 0, 0);
    return canvas;
}

/* The two cut curves into different lines, so edges differ a little. A pixel where a path crosses itself may differ
 * more, but by less than any shape that was missing or misplaced by a pixel would. */
TEST(sample_files_look_as_librsvg_draws_them)
{
    for (int32_t round = 0; round < 2 * KEEL_COUNT_OF(samples); round++) {
        const keel_drawing *drawing = test_media_drawing(samples[round / 2], NULL);
        assert_string_equal(test_media_warnings(), "");
        float zoom = round % 2 ? 3.0f : 1.0f;
        keel_canvas expected = as_librsvg_draws(samples[round / 2], round % 2 ? "3" : "1");
        assert_near(drawing->width * zoom, expected.width, 1);
        assert_near(drawing->height * zoom, expected.height, 1);
        keel_canvas actual = test_canvas(KEEL_CANVAS_COLOR, expected.width, expected.height, KEEL_WHITE);
        keel_drawing_draw(test_painter(&actual, KEEL_PAINTER_SIZE), drawing,
                          keel_transform_scale((keel_vec2){zoom, zoom}), NULL);
        int32_t pixels = actual.width * actual.height, total = 0, far = 0, worst = 0;
        for (int32_t i = 0; i < pixels; i++) {
            int32_t x = i % actual.width, y = i / actual.width;
            int32_t distance =
                test_color_distance(keel_canvas_get_pixel(&actual, x, y), keel_canvas_get_pixel(&expected, x, y));
            total += distance;
            far += distance > 32;
            worst = keel_max_int(worst, distance);
        }
        print_message("%s at %.0fx: mean %.2f, %d pixels past 32, worst %d\n", strrchr(samples[round / 2], '/') + 1,
                      (double)zoom, (double)total / pixels, far, worst);
        assert_true(total < pixels * 0.6 && far < pixels / 500 && worst < 128);
    }
}

static void assert_same_look(const char *body, const char *plainly)
{
    keel_canvas actual = test_picture_of(test_svg(body), NULL), expected = test_picture_of(test_svg(plainly), NULL);
    assert_true(test_count_pixels(&expected, KEEL_WHITE) < 40 * 40);
    assert_same_picture(&actual, &expected, 1);
}

/* librsvg 2.54 departs from the specification in the first three. */
TEST(clips_unite_their_shapes_nest_and_crop_symbols)
{
    assert_same_look("<clipPath id='c'><path d='M0 0h20v9h-20z'/><path d='M10 0v9h20v-9z'/></clipPath><rect width='40' "
                     "height='40' clip-path='url(#c)'/>",
                     "<rect width='30' height='9'/>");
    assert_same_look("<clipPath id='a'><rect width='9' height='30'/></clipPath><clipPath id='b' clip-path='url(#a)'>"
                     "<rect width='30' height='7'/></clipPath><rect width='40' height='40' clip-path='url(#b)'/>",
                     "<rect width='9' height='7'/>");
    assert_same_look(
        "<symbol id='s' viewBox='0 0 1 1'><circle r='9'/></symbol><use href='#s' x='4' width='8' height='8'/>",
        "<rect x='4' width='8' height='8'/>");
    assert_same_look("<clipPath id='c'/><rect width='40' height='40' clip-path='url(#c)'/><rect width='5' height='5'/>",
                     "<rect width='5' height='5'/>");
}

TEST(a_reference_may_escape_the_letters_of_an_id)
{
    assert_same_look("<defs><circle id='d\xC3\xA9' r='9'/></defs><use href='#d%C3%A9'/>", "<circle r='9'/>");
}

TEST(every_way_to_write_a_colour_gives_that_colour)
{
    static const char *const ways[] = {"#639",
                                       "#663399FF",
                                       "RebeccaPurple",
                                       "rgb(102 51 153 / 100%)",
                                       "rgba(40%, 20%, 60%, 1)",
                                       "hsl(270deg 50% 40%)",
                                       "var(--fill-0, #663399)",
                                       "#663399 icc-color(press, 0.1, 0.2)",
                                       "url(#absent) #639"};
    for (int32_t i = 0; i < KEEL_COUNT_OF(ways); i++) {
        char body[128];
        keel_format(body, sizeof body, "<rect width='1' height='1' style='fill: %s'/>", ways[i]);
        keel_canvas canvas = test_picture_of(test_svg(body), NULL);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 0, 0), KEEL_RGB(0x663399));
    }
}

TEST(art_is_cropped_to_the_page_unless_the_file_lets_it_overflow)
{
    keel_rect cropped = test_svg("<circle r='9'/><rect x='50' width='9' height='9'/>")->bounds;
    assert_memory_equal(&cropped, (&(keel_rect){{0, 0}, {9, 9}}), sizeof cropped);
    const char *path = test_media_write_text(
        "free.svg", "<svg viewBox='0 0 8 4' width='2in' overflow='visible'><circle r='1'/></svg>");
    const keel_drawing *free_art = test_media_drawing(path, NULL);
    assert_near(free_art->height, 96, 0);
    assert_near(free_art->bounds.min.x, -24, 0.05);
}

TEST(a_pivot_is_the_rotation_centre_set_in_inkscape)
{
    const keel_drawing *dinghy = test_media_drawing(SAMPLE("inkscape"), NULL);
    keel_vec2 foot = keel_drawing_part_at(dinghy, keel_drawing_find(dinghy, "sail")).pivot;
    assert_near(foot.x, 24 * 96 / 25.4, 0.05);
    assert_near(foot.y, 24 * 96 / 25.4, 0.05);
}

static const char *write_zipped(const char *name, const void *bytes, size_t size, int copies)
{
    gzFile file = gzopen(test_media_path(name), "wb1");
    for (int i = 0; i < copies; i++) {
        gzwrite(file, bytes, (unsigned)size);
    }
    gzclose(file);
    return test_media_path(name);
}

TEST(a_folder_packs_svg_zipped_and_utf16_files_to_the_same_drawing)
{
    size_t size;
    uint8_t *text = keel_file_read(SAMPLE("figma"), SIZE_MAX, &size, NULL), *wide = test_memory(2 * size + 2);
    for (size_t i = 0; i <= size; i++) {
        wide[2 * i] = i ? text[i - 1] : 0xFF;
        wide[2 * i + 1] = i ? 0 : 0xFE;
    }
    assert_int_equal(mkdir(test_media_path("art"), 0700), 0);
    test_media_write("art/plain.svg", text, size);
    test_media_write("art/wide.SVG", wide, 2 * size + 2);
    write_zipped("art/zipped.svgz", text, size, 1);
    keel_pack *pack = keel_import_folder(NULL, test_media_path("art"), NULL);
    assert_non_null(keel_pack_check(pack, pack->size, NULL));
    const keel_drawing *plain = keel_pack_drawing(pack, "plain", NULL);
    assert_near(plain->width, 160, 0);
    assert_memory_equal(keel_pack_drawing(pack, "wide", NULL), plain, plain->size);
    assert_memory_equal(keel_pack_drawing(pack, "zipped", NULL), plain, plain->size);
    free(pack);
    free(text);
}

TEST(what_cannot_be_drawn_is_warned_about_by_element_and_line)
{
    static const char *const cases[][2] = {
        {"<text id='title'>Hi</text>", "art.svg:2: <text id=\"title\">: it is not drawn; convert the text to paths"},
        {"\n<image href='a.png'/>", "art.svg:3: <image>: it is not drawn"},
        {"<filter id='f'/>\n<g filter='url(#f)'/>",
         "art.svg:3: <g>: it is drawn without its filter, the <filter> on line 2"},
        {"<mask id='m'/><g style='mask:url(#m)'/>", "without its mask, the <mask> on line 2"},
        {"<marker id='m'/><path marker-end='url(#m)'/>", "<path>: it is drawn without its marker-end"},
        {"<pattern id='p'/><g fill='url(#p)'/>", "its fill is the <pattern> on line 2"},
        {"<g style='mix-blend-mode:multiply'/>", "without its mix-blend-mode, \"multiply\""},
        {"<rect><animate/></rect>", "<animate>: it is not drawn"},
        {"<use href='other.svg#a'/>", "its href, \"other.svg#a\", names nothing in this file"},
        {"<g fill='rde'/>", "its fill, \"rde\", is not understood"},
        {"<style>g:hover{fill:red}</style>", "art.svg:2: <style>: the rule for \"g:hover\" is ignored"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        test_svg(cases[i][0]);
        assert_contains(test_media_warnings(), cases[i][1]);
    }
}

TEST(a_malformed_file_is_refused_with_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"<g>\n</path>", ":3: broken XML: mismatched tag"},
        {"<path id='p' d='M0 0L5'/>", ":2: <path id=\"p\">: its path data is broken at character 5, \"L5\""},
        {"<path d='L1 1'/>", "start with M"},
        {"<path d='M0 0z 1 1'/>", "broken at character 7"},
        {"<path d='M0 0A1 1 0 2 0 3 3'/>", "path data is broken"},
        {"<polygon points='1 2 3'/>", "list of points is broken"},
        {"<rect width='wide'/>", "its width, \"wide\", is not a length"},
        {"<g transform='rotate(1 2)'/>", "its transform is broken at \"rotate(1 2)\""},
        {"<svg viewBox='0 0 0 5'/>", "its viewBox"},
        {"<circle r='1e20'/>", "past the limit of 1000000000 units"},
        {"<g id='a'><use href='#b'/></g><g id='b'>\n<use href='#a'/></g>",
         ":3: <use>: it copies \"#a\", which holds this same copy"},
        {"<use id='u' href='#u'/>", "break the circle"},
        {"<linearGradient id='g' href='#g'/><circle r='9' fill='url(#g)'/>", "its href leads round in a circle"},
        {"<clipPath id='c' clip-path='url(#c)'/><g clip-path='url(#c)'/>", "its clip-path leads round in a circle"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        test_media_refused(test_media_drawing, test_svg_write(cases[i][0]), cases[i][1]);
    }
    test_media_refused(test_media_drawing, test_media_write_text("a.svg", ""), "the file is empty");
    test_media_refused(test_media_drawing, test_media_write_text("a.svg", "<html/>"), "<html>, not <svg>");
    test_media_refused(test_media_drawing, test_media_write_text("a.svg", "<svg><g>"), "ends early");
    test_media_refused(test_media_drawing, test_media_write_text("a.svg", "\x89PNG\r\n"), "this is a PNG picture");
    test_media_refused(test_media_drawing, test_media_write_text("a.svg", "\x1F\x8B\x08 cut"), "gzip data is damaged");
}

/* `middle` may use the round's number and the next, as %d. */
static const char *repeated(const char *start, const char *middle, int count, const char *end)
{
    size_t room = strlen(start) + (strlen(middle) + 16) * (size_t)count + strlen(end) + 1;
    char *text = test_memory(room);
    size_t used = keel_format(text, room, "%s", start);
    for (int i = 0; i < count; i++) {
        used += keel_format(text + used, room - used, middle, i + 1, i, i);
    }
    keel_format(text + used, room - used, "%s", end);
    return text;
}

static void assert_past_limit(const char *path, const char *part)
{
    keel_error error;
    assert_null(keel_import_drawing(NULL, path, &error));
    assert_int_equal(error.status, KEEL_LIMIT);
    assert_contains(error.message, path);
    assert_contains(error.message, part);
}

TEST(an_enormous_file_is_refused_with_the_limit_that_it_passes)
{
    if (test_scratch_keeps_samples()) {
        skip(); /* slow files make poor seeds */
    }
    const char *doubling = "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>";
    assert_past_limit(test_svg_write(repeated("<g id='g0'/>", doubling, 40, "")), "200000 elements");
    assert_past_limit(test_svg_write(repeated(repeated("<path id='g0' d='M0 0", "h1", 5000, "'/>"), doubling, 40, "")),
                      "500000 points");
    assert_past_limit(test_svg_write(repeated(repeated("<path id='g0' d='M0", " ", 2000000, "0'/>"), doubling, 40, "")),
                      "100000000 characters");
    assert_past_limit(test_svg_write(repeated("", "<g/>", 200000, "")), "200000 elements");
    assert_past_limit(test_svg_write(repeated("", "<g>", 100000, "")), "256 levels");
    assert_past_limit(test_svg_write(repeated("<g id='u0'/>", "<use id='u%d' href='#u%d'/>", 300, "")), "256 levels");
    assert_past_limit(
        test_svg_write(repeated(repeated("", "<g opacity='.9'><circle r='1' cx='9' cy='9'/>", 18, ""), "</g>", 18, "")),
        "16 deep");
    assert_past_limit(test_svg_write("<path d='M0 0h1e8' stroke='red' stroke-dasharray='1e-9'/>"), "500000 points");
    const char *slow_rule = "<style>a g g g g g g g g g g{fill:red}</style>";
    assert_past_limit(test_svg_write(repeated(repeated(slow_rule, "<g>", 99, ""), "</g>", 99, "")),
                      "100000000 characters");
    static const char zeros[1 << 20];
    assert_past_limit(write_zipped("big.svgz", zeros, sizeof zeros, 33), "33554432 bytes");
}

TEST(an_element_may_have_a_thousand_attributes_and_no_more)
{
    const char *attribute = " a%d=\"'>'\"";
    assert_non_null(test_svg(repeated("<g", attribute, 1000, "/>")));
    assert_past_limit(test_svg_write(repeated("\n<g\n", attribute, 1001, "/>")),
                      ":3: an element is past the limit of 1000 attributes");
    /* Quotes in text and comments are not values. */
    assert_non_null(test_svg(repeated("<desc>", attribute, 2000, "</desc>")));
    assert_non_null(test_svg(repeated("<!--", " a%d=''", 2000, "-->")));
}

TEST(entities_that_grow_or_read_files_are_refused)
{
    const char *nested =
        repeated("<!DOCTYPE svg [<!ENTITY e0 'ha'>", "<!ENTITY e%d '&e%d;&e%d;'>", 40, "]><svg>&e40;</svg>");
    assert_past_limit(test_media_write_text("a.svg", nested), "the entity \"e1\"");
    assert_past_limit(test_media_write_text("a.svg", "<!DOCTYPE svg [<!ENTITY e SYSTEM 'art.svg'>]><svg>&e;</svg>"),
                      "the entity \"e\"");
    const char *wide =
        repeated(repeated("<!DOCTYPE svg [<!ENTITY e '", "ha", 20000, "'>]><svg id='"), "&e;", 20000, "'/>");
    assert_past_limit(test_media_write_text("a.svg", wide), "entities expand past the limit");
}

TEST(a_damaged_file_is_refused_or_gives_a_sound_drawing)
{
    for (int32_t i = 0; i < KEEL_COUNT_OF(samples); i++) {
        test_media_damage(test_media_drawing, samples[i], 60);
    }
}

/* Flipped bits mostly break the XML. These changes keep it whole, and so reach what lies behind it. */
TEST(a_file_with_wild_values_is_refused_or_gives_a_sound_drawing)
{
    static const char *const wild[] = {"",   "0", "-1", "1e-30", "9e8", "1e29", "3e38", ".", "e",  "%",
                                       " z", "(", ")",  "{",     "}",   ";",    ",",    "#", "/*", "url(#"};
    keel_random random = keel_random_stream(1, 0);
    const char *more = getenv("KEEL_ROUNDS"); /* for a longer search */
    int32_t rounds = more ? (int32_t)strtol(more, NULL, 10) : 700, accepted = 0;
    for (int32_t round = 0; round < rounds; round++) {
        size_t size;
        char *good = keel_file_read(samples[round % KEEL_COUNT_OF(samples)], SIZE_MAX, &size, NULL);
        keel_buffer bad = {0};
        for (const char *at = good; *at;) {
            size_t digits = strspn(at, "0123456789."), length = digits ? digits : 1;
            if (digits && at > good + 200 && keel_random_chance(&random, 0.01f)) {
                keel_buffer_add_text(&bad, wild[keel_random_below(&random, round % 2 ? 7 : KEEL_COUNT_OF(wild))]);
            } else {
                keel_buffer_add(&bad, at, length);
            }
            at += length;
        }
        keel_error error;
        if (test_media_drawing(test_media_write("wild.svg", bad.bytes, bad.size), &error)) {
            accepted++;
        } else {
            assert_contains(error.message, "wild.svg:");
        }
        keel_buffer_free(&bad);
        free(good);
    }
    assert_in_range(accepted, rounds / 10, rounds - rounds / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sample_files_look_as_librsvg_draws_them),
        cmocka_unit_test(clips_unite_their_shapes_nest_and_crop_symbols),
        cmocka_unit_test(a_reference_may_escape_the_letters_of_an_id),
        cmocka_unit_test(every_way_to_write_a_colour_gives_that_colour),
        cmocka_unit_test(art_is_cropped_to_the_page_unless_the_file_lets_it_overflow),
        cmocka_unit_test(a_pivot_is_the_rotation_centre_set_in_inkscape),
        cmocka_unit_test(a_folder_packs_svg_zipped_and_utf16_files_to_the_same_drawing),
        cmocka_unit_test(what_cannot_be_drawn_is_warned_about_by_element_and_line),
        cmocka_unit_test(a_malformed_file_is_refused_with_its_line_and_cause),
        cmocka_unit_test(an_enormous_file_is_refused_with_the_limit_that_it_passes),
        cmocka_unit_test(an_element_may_have_a_thousand_attributes_and_no_more),
        cmocka_unit_test(entities_that_grow_or_read_files_are_refused),
        cmocka_unit_test(a_damaged_file_is_refused_or_gives_a_sound_drawing),
        cmocka_unit_test(a_file_with_wild_values_is_refused_or_gives_a_sound_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
