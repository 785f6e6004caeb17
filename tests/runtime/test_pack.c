#include "base/bytes.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "support/maps.h"
#include "support/media.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LEVEL(name) "{'identifier':'" name "','pxWid':8,'pxHei':8,'layerInstances':[]}"

static void write_assets(const char *folder)
{
    assert_int_equal(mkdir(folder, 0777), 0);
    assert_int_equal(chdir(folder), 0);
    test_maps_write(".hidden.png", "junk");
    test_maps_copy("../tiles.png", "levels/tiles.png");
    test_maps_write("levels/bay.TMX", TEST_TMX(""));
    test_maps_write("levels/hut.ldtk", "{'defs':{},'levels':[" LEVEL("Only") "]}");
    test_maps_write("levels/keep.json", "{'defs':{},'levels':[" LEVEL("Hall") "," LEVEL("Attic") "]}");
    test_maps_copy("../tiles.png", "art/hero.v2.png");
    test_maps_write("art/import.cfg", "[hero*]\nframe_width 8\n");
    test_maps_write("art/notes.json", "{'ideas':[]}");
    test_maps_write("art/hero.psd", "layers");
    test_maps_write("small.bdf", "%s", test_media_bdf);
    test_maps_copy(test_media_write_tone("tone.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1, 80, 400), "small.wav");
    assert_int_equal(chdir(".."), 0);
}

static const keel_pack *pack_folder(const char *folder)
{
    keel_error error = {0};
    keel_pack *made = keel_import_folder(&test_maps_importer, folder, &error);
    const keel_pack *pack =
        made ? keel_pack_check(memcpy(test_memory(made->size), made, made->size), made->size, &error) : NULL;
    free(made);
    assert_string_equal(error.message, "");
    assert_non_null(pack);
    return pack;
}

static const keel_pack *pack_assets(void)
{
    write_assets("first");
    return pack_folder("first");
}

TEST(assets_are_named_by_their_paths_and_sorted)
{
    const keel_pack *pack = pack_assets();
    char listing[512] = "";
    keel_asset asset;
    for (int32_t i = 0; (asset = keel_pack_asset_at(pack, i)).name; i++) {
        size_t length = strlen(listing);
        keel_format(listing + length, sizeof listing - length, "%s %s, ", keel_asset_kind_name(asset.kind), asset.name);
        assert_ptr_equal(keel_pack_find(pack, asset.kind, asset.name, NULL), asset.bytes);
    }
    assert_string_equal(listing, "sheet art/hero.v2, map levels/bay, map levels/hut, map levels/keep/Attic, "
                                 "map levels/keep/Hall, image levels/tiles, font small, sound small, ");
    assert_string_equal(test_maps_warnings(), "first/art/hero.psd: left out, since Keel imports no .psd files\n");
    assert_contains(test_maps_dependencies(), "first/levels\n");
    assert_int_equal(keel_pack_map(pack, "levels/bay", NULL)->tiles.count, 4);
    assert_int_equal(keel_pack_image(pack, "levels/tiles", NULL)->width, 16);
    assert_true(keel_pack_sheet(pack, "art/hero.v2", NULL) && keel_pack_font(pack, "small", NULL) &&
                keel_pack_sound(pack, "small", NULL));
}

TEST(the_same_files_give_the_same_bytes_from_any_folder)
{
    const keel_pack *first = pack_assets();
    write_assets("second one");
    char path[4096];
    assert_memory_equal(pack_folder(realpath("second one", path)), first, first->size);
    assert_memory_equal(pack_folder("./first//"), first, first->size);
}

TEST(a_wrong_name_gets_the_nearest)
{
    const keel_pack *pack = pack_assets();
    keel_error error;
    assert_null(keel_pack_map(pack, "levels/bey", &error));
    assert_string_equal(error.message, "the pack has no map \"levels/bey\"; did you mean \"levels/bay\"?");
    assert_null(keel_pack_image(pack, "art/hero.v2", &error));
    assert_contains(error.message, "that is the name of its sheet");
    assert_null(keel_pack_sound(NULL, NULL, &error));
    assert_int_equal(error.status, KEEL_NOT_FOUND);
}

TEST(any_cut_or_changed_byte_is_refused)
{
    const keel_pack *pack = pack_assets();
    uint8_t *copy = memcpy(test_memory(pack->size), pack, pack->size);
    for (size_t i = 0; i < pack->size; i++) {
        assert_null(keel_pack_check(copy, i, NULL));
        copy[i] ^= 1;
        assert_null(keel_pack_check(copy, pack->size, NULL));
        copy[i] ^= 1;
    }
    keel_error error;
    copy[8]++;
    keel_pack_check(copy, pack->size, &error);
    assert_contains(error.message, "in format 2, and this Keel reads 1");
}

/* The offsets here are those that docs/formats.md gives. */
TEST(a_right_checksum_does_not_excuse_wrong_contents)
{
    const keel_pack *pack = pack_assets();
    uint8_t *copy = test_memory(pack->size);
    for (size_t at = 24; at < 28 + 16 * (size_t)pack->count; at += 4) {
        memcpy(copy, pack, pack->size);
        keel_store_u32(copy + at, pack->size + 4);
        keel_store_u64(copy + 16, keel_hash(copy + 24, pack->size - 24, 0));
        keel_error error;
        assert_null(keel_pack_check(copy, pack->size, &error));
        assert_contains(error.message, "list of assets");
    }
    for (int32_t i = 0; i < pack->count; i++) {
        memcpy(copy, pack, pack->size);
        keel_store_u32(copy + keel_load_u32(copy + 28 + 16 * i + 8), INT32_MAX);
        keel_store_u64(copy + 16, keel_hash(copy + 24, pack->size - 24, 0));
        keel_error error;
        assert_null(keel_pack_check(copy, pack->size, &error));
        assert_contains(error.message, keel_pack_asset_at(pack, i).name);
    }
}

TEST(two_files_cannot_give_one_asset)
{
    test_maps_copy("tiles.png", "tiles.jpg");
    keel_error error;
    assert_null(keel_import_folder(NULL, ".", &error));
    assert_contains(error.message, "./tiles.png: the image \"tiles\" also comes from ./tiles.jpg");
}

TEST(a_link_back_up_the_folders_is_followed_no_further)
{
    test_maps_copy("tiles.png", "art/a.png");
    assert_int_equal(symlink("..", "art/up"), 0);
    assert_int_equal(pack_folder(".")->count, 2);
    assert_contains(test_maps_warnings(), "./art/up: left out");
}

TEST(one_broken_file_fails_the_pack_and_is_named)
{
    test_maps_write("levels/b.tmx", "<map>\n<");
    keel_error error;
    assert_null(keel_import_folder(NULL, "levels", &error));
    assert_contains(error.message, "levels/b.tmx:2: broken XML");
    assert_null(keel_import_folder(NULL, "absent", &error));
    assert_int_equal(error.status, KEEL_NOT_FOUND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(assets_are_named_by_their_paths_and_sorted),
        MAP_TEST(the_same_files_give_the_same_bytes_from_any_folder),
        MAP_TEST(a_wrong_name_gets_the_nearest),
        MAP_TEST(any_cut_or_changed_byte_is_refused),
        MAP_TEST(a_right_checksum_does_not_excuse_wrong_contents),
        MAP_TEST(two_files_cannot_give_one_asset),
        MAP_TEST(a_link_back_up_the_folders_is_followed_no_further),
        MAP_TEST(one_broken_file_fails_the_pack_and_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
