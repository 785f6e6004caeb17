/* A file as people really save it gives the very bytes that a clean one does. */
#include "keel/format.h"
#include "support/maps.h"

#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define BODY                                                                                                           \
    "\n<objectgroup>\n<object name='%s' x='1.5'><properties>\n<property "                                              \
    "name='note'>a\nb</property></properties></object></objectgroup>"

static const char json[] = "{\"type\":\"map\",\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\n\"layers\":["
                           "{\"type\":\"objectgroup\",\"objects\":[\n{\"name\":\"café €\",\"x\":1.5}]}]}\n";

static void assert_same(const keel_map *map, const keel_map *clean)
{
    assert_int_equal(map->size, clean->size);
    assert_memory_equal(map, clean, clean->size);
}

static const keel_map *load_encoded(const char *path, const char *mark, const char *text, const char *encoding)
{
    char marked[1024], encoded[4096], *from = marked, *to = encoded;
    size_t size = keel_format(marked, sizeof marked, "%s%s", mark, text), room = sizeof encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &size, &to, &room), 0);
    iconv_close(converter);
    test_maps_write_bytes(path, encoded, sizeof encoded - room);
    return test_maps_load(path);
}

static const keel_map *load_declared(const char *mark, const char *declared, const char *actual, const char *name)
{
    char text[1024];
    keel_format(text, sizeof text, "<?xml version='1.0' encoding='%s'?>" TEST_TMX(BODY), declared, name);
    return load_encoded("a.tmx", mark, text, actual);
}

TEST(xml_loads_in_the_encoding_that_it_declares)
{
    static const char *const cases[][2] = {{"ISO-8859-1", "café"},     {"windows-1252", "café €"}, {"ISO-8859-15", "€"},
                                           {"windows-1251", "пещера"}, {"Shift_JIS", "洞窟"},      {"UTF-16", "🌊 é"}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        const keel_map *map = load_declared("", cases[i][0], cases[i][0], cases[i][1]);
        assert_text(map, keel_map_object_at(map, 0)->name, cases[i][1]);
        assert_same(map, load_declared("", "UTF-8", "UTF-8", cases[i][1]));
    }
}

TEST(a_text_editor_may_change_the_encoding_and_leave_the_declaration)
{
    static const char *const cases[][2] = {{"\xEF\xBB\xBF", "UTF-8"},
                                           {"\xEF\xBB\xBF", "UTF-16LE"},
                                           {"\xEF\xBB\xBF", "UTF-16BE"},
                                           {"", "UTF-16LE"},
                                           {"", "UTF-16BE"},
                                           {"", "CP1252"},
                                           {"  ", "UTF-8"}};
    const keel_map *xml = load_declared("", "UTF-8", "UTF-8", "café €"),
                   *plain = load_encoded("a.tmj", "", json, "UTF-8");
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        assert_same(load_declared(cases[i][0], "UTF-8", cases[i][1], "café €"), xml);
        assert_same(load_encoded("a.tmj", cases[i][0], json, cases[i][1]), plain);
    }
}

static const keel_map *load_with_line_ends(const char *path, const char *text, const char *line_end)
{
    char changed[1024];
    size_t size = 0;
    for (; *text; text++) {
        char same[] = {*text, 0};
        size += keel_format(changed + size, sizeof changed - size, "%s", *text == '\n' ? line_end : same);
    }
    test_maps_write_bytes(path, changed, size);
    return test_maps_load(path);
}

TEST(line_ends_change_neither_text_nor_line_numbers)
{
    const char *files[][2] = {{"a.tmx", TEST_TMX(BODY)}, {"a.tmj", json}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(files); i++) {
        const keel_map *clean = load_with_line_ends(files[i][0], files[i][1], "\n");
        assert_int_equal(keel_map_object_at(clean, 0)->source.line, 3);
        assert_same(load_with_line_ends(files[i][0], files[i][1], "\r\n"), clean);
        assert_same(load_with_line_ends(files[i][0], files[i][1], "\r"), clean);
    }
}

static const keel_map *load_with_image(const char *reference)
{
    test_maps_write("my maps/a.tmx", TEST_TMX_OPEN "<imagelayer><image source='%s'/></imagelayer></map>", reference);
    return test_maps_load("my maps/a.tmx");
}

TEST(paths_from_other_systems_find_their_files)
{
    test_maps_copy("tiles.png", "my maps/Art é/Forêt.PNG");
    static const char *const references[] = {"Art é/Forêt.PNG",
                                             "Art é\\Forêt.PNG",
                                             "art É/forêt.png",
                                             "..\\My Maps\\.\\Art é\\Forêt.png",
                                             "Art e\xCC\x81/Fore\xCC\x82t.PNG",
                                             "C:\\Game\\Art é\\Forêt.PNG",
                                             "/no/such/game/Art é/Forêt.PNG"};
    const keel_map *clean = load_with_image("../tiles.png");
    for (int32_t i = 0; i < KEEL_COUNT_OF(references); i++) {
        assert_same(load_with_image(references[i]), clean);
    }
}

TEST(unknown_keys_and_elements_are_passed_over)
{
    const keel_map *clean = test_maps_load_text("a.tmx", TEST_TMX("<objectgroup><object x='1'/></objectgroup>"));
    assert_same(
        test_maps_load_text("a.tmx", TEST_TMX("<editorsettings><layer/></editorsettings><?note?><!-- c -->"
                                              "<objectgroup new='1'><object x=' 1 ' z='2'>text<bezier><point/></bezier>"
                                              "</object></objectgroup>")),
        clean);
}

TEST(the_contents_and_not_the_extension_say_what_a_file_is)
{
    assert_int_equal(test_maps_load_text("A.TMX", json)->objects.count, 1);
    assert_int_equal(test_maps_load_text("a.xml", TEST_TMX(""))->tiles.count, 4);
}

TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    const keel_map *xml = test_maps_load_text("a.tmx", TEST_TMX(BODY)), *plain = test_maps_load_text("a.tmj", json);
    if (system("localedef -i de_DE -f ISO-8859-1 ./comma >/dev/null 2>&1") != 0) {
        print_message("skipped: the sources of the locales are not installed\n");
        skip();
    }
    char folder[4096];
    setenv("LOCPATH", realpath(".", folder) ? folder : "", 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_same(test_maps_load("a.tmx"), xml);
    assert_same(test_maps_load("a.tmj"), plain);
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(xml_loads_in_the_encoding_that_it_declares),
        MAP_TEST(a_text_editor_may_change_the_encoding_and_leave_the_declaration),
        MAP_TEST(line_ends_change_neither_text_nor_line_numbers),
        MAP_TEST(paths_from_other_systems_find_their_files),
        MAP_TEST(unknown_keys_and_elements_are_passed_over),
        MAP_TEST(the_contents_and_not_the_extension_say_what_a_file_is),
        MAP_TEST(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
