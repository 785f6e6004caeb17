#include "support/aseprite_file.h"
#include "support/test.h"

#include <sndfile.h>
#include <stdlib.h>

static void write_one_of_each(void)
{
    static const keel_color colors[] = {KEEL_BLACK, KEEL_WHITE, KEEL_RGB(0xFF0000), 0};
    test_media_write_png("Logo.PNG", colors, 2, 2);
    test_media_write_png("coin.png", colors, 4, 1);
    test_media_write_text("import.cfg", "[coin.png]\nframe_width = 1");
    test_media_write_text("flag.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 2}}],"
                                       " \"meta\": {\"image\": \"Logo.PNG\"}}");
    test_aseprite sprite = test_aseprite_begin(3, 3, 32, 1);
    test_aseprite_frame(&sprite, 50);
    test_aseprite_save(&sprite, "hero.aseprite");
    test_media_write_text("tiny.bdf", test_media_bdf);
    test_media_write_tone("beep.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1, 100, 440);
    test_media_write_tone("theme.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 22050, 2, 3000, 440);
}

TEST(a_folder_with_one_of_each_kind_packs_to_the_same_bytes_twice)
{
    write_one_of_each();
    keel_error error = {0};
    keel_pack *pack = keel_import_folder(test_media_importer(), test_media_path(""), &error);
    assert_string_equal(error.message, "");
    assert_string_equal(test_media_warnings(), "");
    assert_non_null(keel_pack_check(pack, pack->size, NULL));
    assert_int_equal(pack->count, 7);
    assert_int_equal(keel_image_get_pixel(keel_pack_image(pack, "Logo", NULL), KEEL_CANVAS_COLOR, 0, 1), 0xFFFF0000);
    assert_int_equal(keel_pack_sheet(pack, "coin", NULL)->frame_count, 4);
    assert_int_equal(keel_pack_sheet(pack, "flag", NULL)->frame_count, 1);
    assert_int_equal(keel_pack_sheet(pack, "hero", NULL)->frame_count, 2);
    assert_int_equal(keel_pack_font(pack, "tiny", NULL)->glyph_count, 3);
    assert_int_equal(keel_pack_sound(pack, "beep", NULL)->frames, 100);
    assert_int_equal(keel_pack_sound(pack, "theme", NULL)->frames, 3000);

    keel_pack *again = keel_import_folder(NULL, test_media_path(""), NULL);
    assert_memory_equal(again, pack, pack->size);
    free(again);
    free(pack);
}

TEST(one_broken_file_fails_the_pack_and_is_named)
{
    write_one_of_each();
    test_media_write_text("theme.ogg", "OggS");
    keel_error error;
    assert_null(keel_import_folder(NULL, test_media_path(""), &error));
    assert_contains(error.message, "theme.ogg: broken sound: it ends early");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_with_one_of_each_kind_packs_to_the_same_bytes_twice),
        cmocka_unit_test(one_broken_file_fails_the_pack_and_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
