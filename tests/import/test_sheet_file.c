#include "keel/format.h"
#include "support/media.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PUBLIC KEEL_SOURCE_DIR "/../shared/corpus/public/"

/* Hash keys that sort in another order than they are written. */
static const char hash_sheet[] =
    "{\"frames\": {\n"
    " \"walk 9\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 2, \"h\": 3}, \"trimmed\": true, \"duration\": 80,\n"
    "   \"spriteSourceSize\": {\"x\": 5, \"y\": 6, \"w\": 2, \"h\": 3}, \"sourceSize\": {\"w\": 16, \"h\": 10}},\n"
    " \"walk 10\": {\"frame\": {\"x\": 4, \"y\": 0, \"w\": 4, \"h\": 3}, \"rotated\": false,\n"
    "   \"spriteSourceSize\": {\"x\": 0, \"y\": 1, \"w\": 2, \"h\": 1}, \"sourceSize\": {\"w\": 16, \"h\": 10}}},\n"
    " \"meta\": {\"image\": \"C:\\\\Art\\\\Strip.PNG\", \"frameTags\": [\n"
    "  {\"name\": \"walk\", \"from\": 0, \"to\": 1, \"direction\": \"pingpong_reverse\", \"repeat\": \"3\"},\n"
    "  {\"name\": \"gone\", \"from\": 2, \"to\": 5}],\n"
    " \"slices\": [{\"keys\": [{\"frame\": 0, \"bounds\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]},\n"
    "  {\"keys\": [{\"frame\": 1, \"bounds\": {\"x\": 2, \"y\": 3, \"w\": 9, \"h\": 9}, \"pivot\": {\"x\": 4, \"y\": "
    "7}}]}]}}";

static const char *write_strip(void)
{
    static const keel_color colors[8 * 4];
    return test_media_write_png("strip.png", colors, 8, 4);
}

TEST(a_hash_gives_trimmed_and_padded_frames_in_the_order_of_the_file)
{
    write_strip();
    const keel_sheet *sheet = test_media_sheet(test_media_write_text("walk.json", hash_sheet), NULL);
    const keel_sheet_frame frames[] = {{{1, 0, 2, 3}, {5, 6}, 16, 10, {8, 5}, 80},
                                       {{5, 1, 2, 1}, {0, 1}, 16, 10, {6, 10}, 100}};
    assert_int_equal(sheet->frame_count, 2);
    assert_memory_equal(keel_sheet_frames(sheet), frames, sizeof frames);
    assert_int_equal(sheet->tag_count, 1);
    assert_memory_equal(keel_sheet_tags(sheet), (&(keel_sheet_tag){"walk", 0, 2, KEEL_SHEET_PING_PONG_REVERSE, 3}),
                        sizeof(keel_sheet_tag));
    assert_contains(test_media_warnings(), "tag \"gone\" does not lie within the 2 frames, and is left out");
}

TEST(a_faulty_sheet_is_refused_with_its_line)
{
    static const char *const faults[][2] = {
        {"[{\"frame\": {\"x\": 7, \"y\": 0, \"w\": 2, \"h\": 1}}]", "strip.json:2: a frame lies outside the picture"},
        {"[{\"frame\": {\"x\": 0.5, \"y\": 0, \"w\": 2, \"h\": 1}}]", ":2: \"x\" must be a whole number"},
        {"[{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 1}, \"rotated\": true}]", ":2: a frame is stored rotated"},
        {"[{\"duration\": 1}]", ":2: \"frame\" is missing"},
        {"{\"a\": {},\n\"a\": {}}", ":3: a name is used twice"},
        {"[]", "no \"frames\""},
        {"[1], \"meta\": {\"image\": \"lost.png\"}", ":2: cannot find \"lost.png\""},
        {"[1], \"meta\": {\"image\": \"./\"}", "strip.json:2: \"./\" is a folder"},
        {"[1], \"meta\": {\"image\": \"strip.json\"}", "strip.json:2: "},
    };
    write_strip();
    for (int32_t i = 0; i < KEEL_COUNT_OF(faults); i++) {
        char text[256];
        keel_format(text, sizeof text, "{\"frames\":\n%s}", faults[i][0]);
        test_media_refused(test_media_sheet, test_media_write_text("strip.json", text), faults[i][1]);
    }
    test_media_damage(test_media_sheet, test_media_write_text("walk.json", hash_sheet), 800);
}

TEST(a_hash_whose_keys_a_tool_has_sorted_is_warned_of)
{
    static const char *const names[][3] = {{"a 19.ase", "a 2.ase", "!"}, {"a 10", "a 1", "!"},    {"a 5", "a 4", "!"},
                                           {"a 9", "a 10", ""},          {"run 7", "jump 0", ""}, {"a1", "ab", ""}};
    write_strip();
    for (int32_t i = 0; i < KEEL_COUNT_OF(names); i++) {
        const char *frame = "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}";
        char text[256];
        keel_format(text, sizeof text, "{\"frames\": {\"%s\": %s, \"%s\": %s}}", names[i][0], frame, names[i][1],
                    frame);
        assert_non_null(test_media_sheet(test_media_write_text("strip.json", text), NULL));
        assert_int_equal(strstr(test_media_warnings(), "sorted the keys") != NULL, *names[i][2] == '!');
    }
}

TEST(a_picture_is_cut_along_a_grid)
{
    test_media_write_text("import.cfg", "frame_width = 4\nframe_height = 2\nframe_milliseconds = 50");
    const keel_sheet *sheet = test_media_sheet(write_strip(), NULL);
    assert_int_equal(sheet->frame_count, 4);
    assert_memory_equal(keel_sheet_frames(sheet) + 2, (&(keel_sheet_frame){{0, 2, 4, 2}, {0, 0}, 4, 2, {2, 1}, 50}),
                        sizeof(keel_sheet_frame));
    test_media_write_text("import.cfg", "frame_width = 3");
    test_media_refused(test_media_sheet, write_strip(), "8 by 4 pixels do not divide into frames of 3 by 4");
    remove(test_media_path("import.cfg"));
}

TEST(real_sheets_have_the_frames_and_tags_that_their_authors_made)
{
    static const struct {
        const char *path;
        int32_t frames, width, tags;
        keel_sheet_tag last;
    } sheets[] = {
        {PUBLIC "aseprite/peachy/countAndColours.json", 19, 608, 4, {"PingPong", 15, 4, KEEL_SHEET_PING_PONG}},
        {PUBLIC "aseprite/goaseprite/16x16Deliveryman.json", 6, 96, 2, {"walk", 2, 4, KEEL_SHEET_FORWARD}},
        {PUBLIC "aseprite/excalibur-aseprite/beetle.json", 3, 128, 2, {"Animation 2", 1, 2, KEEL_SHEET_REVERSE}},
    };
    if (access(PUBLIC "aseprite", R_OK) != 0) {
        print_message("there is no ../shared/corpus beside the project\n");
        skip();
    }
    for (int32_t i = 0; i < KEEL_COUNT_OF(sheets); i++) {
        const keel_sheet *sheet = test_media_sheet(sheets[i].path, NULL);
        assert_int_equal(sheet->frame_count, sheets[i].frames);
        assert_int_equal(keel_sheet_image(sheet)->width, sheets[i].width);
        assert_int_equal(sheet->tag_count, sheets[i].tags);
        assert_memory_equal(keel_sheet_tags(sheet) + sheet->tag_count - 1, &sheets[i].last, sizeof(keel_sheet_tag));
        assert_string_equal(test_media_warnings(), "");
    }
    test_media_damage(test_media_image, PUBLIC "ldtk/ldtk-samples/atlas/NuclearBlaze_by_deepnight.aseprite", 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hash_gives_trimmed_and_padded_frames_in_the_order_of_the_file),
        cmocka_unit_test(a_faulty_sheet_is_refused_with_its_line),
        cmocka_unit_test(a_hash_whose_keys_a_tool_has_sorted_is_warned_of),
        cmocka_unit_test(a_picture_is_cut_along_a_grid),
        cmocka_unit_test(real_sheets_have_the_frames_and_tags_that_their_authors_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
