#include "support/maps.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct refusal {
    const char *text;
    keel_status status;
    const char *message;
} refusal;

static void assert_all_refused(const char *path, const refusal *cases, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        test_maps_write(path, "%s", cases[i].text);
        assert_map_refused(path, cases[i].status, cases[i].message);
    }
}

static const char *repeated(const char *text, size_t count)
{
    size_t length = strlen(text);
    char *result = test_memory(length * count + 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(result + i * length, text, length + 1);
    }
    return result;
}

TEST(a_fault_in_xml_is_named_with_its_line)
{
    static const refusal cases[] = {
        {"", KEEL_MALFORMED, "a.tmx:1: the file is empty"},
        {"\x89PNG", KEEL_MALFORMED, "a.tmx:1: this is neither XML nor"},
        {"<svg/>", KEEL_MALFORMED, "neither a Tiled map nor an LDtk project"},
        {"<tileset/>", KEEL_MALFORMED, "open a map that uses it"},
        {TEST_TMX_OPEN "\n<layer>\n</map>", KEEL_MALFORMED, "a.tmx:3: broken XML: mismatched tag"},
        {TEST_TMX_OPEN "\n<layer", KEEL_MALFORMED, "a.tmx:2: broken XML: the file ends early"},
        {"\n\n<?xml version='1.0'?>\n<map/>", KEEL_MALFORMED, "a.tmx:4: \"tilewidth\" is missing"},
        {"<map width='1' height='1' tilewidth='0' tileheight='8'/>", KEEL_RANGE, "\"tilewidth\" is 0"},
        {"<map orientation='isometrik' tilewidth='8' tileheight='8'/>", KEEL_UNSUPPORTED, "did you mean \"isometric\""},
        {TEST_TMX("<objectgroup>\n<object x='1,5'/></objectgroup>"), KEEL_MALFORMED,
         "a.tmx:2: \"x\" is \"1,5\"; use a number"},
        {TEST_TMX("<objectgroup><object y='nan'/></objectgroup>"), KEEL_MALFORMED, "\"y\" is \"nan\""},
        {TEST_TMX("<objectgroup><object>\n<polygon points='0,0 1'/></object></objectgroup>"), KEEL_MALFORMED,
         "a.tmx:2: a point is \"1\""},
        {TEST_TMX("<properties>\n<property name='n' type='int' value='2.5'/></properties>"), KEEL_MALFORMED,
         "a.tmx:2: \"n\" is \"2.5\"; use a whole number"},
        {TEST_TMX("<layer>\n<data encoding='csv'>\n1,1,\n1,x</data></layer>"), KEEL_MALFORMED,
         "a.tmx:4: a cell is \"x\""},
        {TEST_TMX("<layer><data encoding='csv'>1,1,1,4294967296</data></layer>"), KEEL_MALFORMED,
         "a cell is \"4294967296\""},
        {TEST_TMX("<layer><data encoding='csv'>1,1,1</data></layer>"), KEEL_MALFORMED, "3 cells, but 2x2 needs 4"},
        {TEST_TMX("<layer><data encoding='csv'>1,1,1,1,1</data></layer>"), KEEL_MALFORMED, "5 cells, but 2x2 needs 4"},
        {TEST_TMX("<layer><data encoding='csv'/></layer>"), KEEL_MALFORMED, "0 cells, but 2x2 needs 4"},
        {TEST_TMX("<layer><data encoding='base64'>AQ*A</data></layer>"), KEEL_MALFORMED, "damaged"},
        {TEST_TMX("<layer><data encoding='base64' compression='zlib'>eJxjZIAA</data></layer>"), KEEL_MALFORMED,
         "damaged"},
        {TEST_TMX("<layer><data encoding='base64' compression='zstd'>AQAA</data></layer>"), KEEL_MALFORMED, "damaged"},
        {TEST_TMX("<layer><data encoding='base64' compression='lzma'>AQAA</data></layer>"), KEEL_UNSUPPORTED,
         "compression \"lzma\""},
        {TEST_TMX("<layer><data encoding='csv'><chunk>1,1,1,1</chunk><chunk x='1'>1,1,1,1</chunk></data></layer>"),
         KEEL_MALFORMED, "overlap at cell (1, 0)"},
        {TEST_TMX_OPEN "<layer><data encoding='csv'>0,0,7,0</data></layer></map>", KEEL_MALFORMED,
         "no tileset has the tile 7"},
        {TEST_TMX("\n<tileset firstgid='5' source='lost.tsx'/>"), KEEL_NOT_FOUND, "a.tmx:2: cannot find \"lost.tsx\""},
        {TEST_TMX("\n<tileset firstgid='5' source='.'/>"), KEEL_IO, "a.tmx:2: \".\" is a folder"},
    };
    assert_all_refused("a.tmx", cases, KEEL_COUNT_OF(cases));
}

#define TMJ(members) "{'type':'map','width':1,'height':1,'tilewidth':8,'tileheight':8,\n" members "}"

TEST(a_fault_in_json_is_named_with_its_line)
{
    static const refusal cases[] = {
        {TMJ("'layers':[],\n"), KEEL_MALFORMED, "a.tmj:3: broken JSON"},
        {"{'type':'map',\n'layers':[", KEEL_MALFORMED, "ends early"},
        {TMJ("'layers':3"), KEEL_MALFORMED, "\"layers\" is \"3\"; use a list"},
        {TMJ("'layers':[{'name':'a'}]"), KEEL_MALFORMED, "a.tmj:2: \"type\" is missing"},
        {TMJ("'layers':[{'type':'tilelayer','data':[-1]}]"), KEEL_RANGE, "\"data\" is -1"},
        {TMJ("'layers':[{'type':'tilelayer','data':[0.5]}]"), KEEL_MALFORMED, "\"data\" is \"0.5\""},
        {TMJ("'layers':[{'type':'tilelayer'}]"), KEEL_MALFORMED, "0 cells, but 1x1 needs 1"},
        {TMJ("'layers':[{'type':'objectgroup','objects':[\n{'x':[]}]}]"), KEEL_MALFORMED,
         "a.tmj:3: \"x\" is \"[...]\""},
    };
    assert_all_refused("a.tmj", cases, KEEL_COUNT_OF(cases));
}

TEST(a_fault_in_an_included_file_is_named_there)
{
    test_maps_write("sets/bad.tsx", "<tileset tileheight='8'\n tilewidth='8'>\n<image source='lost.png'/></tileset>");
    test_maps_write("a.tmx", TEST_TMX_OPEN "<tileset firstgid='1' source='sets/bad.tsx'/></map>");
    assert_map_refused("a.tmx", KEEL_NOT_FOUND, "sets/bad.tsx:3: cannot find \"lost.png\"");
    assert_string_equal(test_maps_dependencies(), "a.tmx\nsets/bad.tsx\nsets/lost.png\n");
}

TEST(a_missing_image_may_be_only_a_warning)
{
    test_maps_write("a.tmx",
                    TEST_TMX_OPEN "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='lost.png'/>"
                                  "</tileset><layer><data encoding='csv'>1,2,0,0</data></layer></map>");
    keel_importer importer = test_maps_importer;
    importer.images_optional = true;
    keel_map *map = keel_import_map(&importer, "a.tmx", NULL, NULL);
    assert_non_null(keel_map_tile_of(map, keel_map_cell_at(map, keel_map_layer_at(map, 0), 1, 0)));
    assert_string_equal(test_maps_warnings(),
                        "a.tmx:1: cannot find \"lost.png\"; put the file there, or mend the path\n");
    free(map);
}

TEST(an_embedded_image_that_breaks_off_is_refused_and_freed)
{
    /* A PNG of one pixel, as far as the name of the chunk that would hold it. */
    test_maps_write("a.tmx", TEST_TMX("<imagelayer><image source='data:image/png;base64,"
                                      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVQ='/></imagelayer>"));
    assert_map_refused("a.tmx", KEEL_MALFORMED, "broken PNG: it ends early");
}

TEST(a_url_is_refused_and_only_plain_files_are_read)
{
    assert_int_equal(mkfifo("pipe.tsx", 0600), 0);
    static const refusal cases[] = {
        {TEST_TMX("<tileset firstgid='5' source='scheme://a.tsx'/>"), KEEL_UNSUPPORTED, "is a URL"},
        {TEST_TMX("<tileset firstgid='5' source='pipe.tsx'/>"), KEEL_IO, "a device or pipe"},
        {TEST_TMX("<tileset firstgid='5' source='.'/>"), KEEL_IO, "a folder"},
    };
    assert_all_refused("a.tmx", cases, KEEL_COUNT_OF(cases));
}

TEST(a_file_cannot_include_itself)
{
    test_maps_write("loop.tsx", "<tileset firstgid='1' source='loop.tsx'/>");
    test_maps_write("loop.tx", "<template><object template='loop.tx'/></template>");
    static const refusal cases[] = {
        {TEST_TMX("<tileset firstgid='5' source='a.tmx'/>"), KEEL_MALFORMED, "is used as a tileset"},
        {TEST_TMX("<tileset firstgid='5' source='loop.tsx'/>"), KEEL_MALFORMED,
         "loop.tsx:1: a tileset file cannot include"},
        {TEST_TMX("<objectgroup><object template='a.tmx'/></objectgroup>"), KEEL_MALFORMED, "is used as a template"},
        {TEST_TMX("<objectgroup><object template='loop.tx'/></objectgroup>"), KEEL_MALFORMED,
         "loop.tx:1: a template cannot include"},
    };
    assert_all_refused("a.tmx", cases, KEEL_COUNT_OF(cases));
}

TEST(a_collision_shape_cannot_lead_back_to_its_tileset)
{
    test_maps_write("set.tsx",
                    "<tileset><tile id='0'><objectgroup>\n<object template='a.tx'/></objectgroup></tile></tileset>");
    test_maps_write("a.tx", "<template><tileset firstgid='1' source='set.tsx'/><object gid='1'/></template>");
    const keel_map *map =
        test_maps_load_text("a.tmx", TEST_TMX_OPEN "<objectgroup><object template='a.tx'/></objectgroup></map>");
    assert_int_equal(map->shapes.count, 1);
    assert_contains(test_maps_warnings(), "set.tsx:2: the template of a collision shape is not applied");
}

TEST(each_limit_is_named)
{
    static const refusal cases[] = {
        {"<!DOCTYPE map [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]><map class='&b;'/>", KEEL_LIMIT, "entity \"a\""},
        {"<!DOCTYPE map [<!ENTITY a SYSTEM 'tiles.png'>]><map>&a;</map>", KEEL_LIMIT, "entity \"a\""},
        {"<map width='2000000000' height='1' tilewidth='8' tileheight='8'/>", KEEL_LIMIT, "at most 16777216"},
        {TEST_TMX("<layer width='65536' height='65536'><data encoding='csv'>1</data></layer>"), KEEL_LIMIT,
         "limit of 67108864 cells"},
        {TEST_TMX("<layer x='16777216'><data encoding='csv'>1,1,1,1</data></layer>"), KEEL_LIMIT,
         "limit of 16777216 from the origin"},
        {TEST_TMX("<objectgroup offsetx='1e9'><object x='1e9'/></objectgroup>"), KEEL_LIMIT,
         "limit of 1073741824 pixels"},
        /* 64 KiB of zeros, for four cells */
        {TEST_TMX("<layer><data encoding='base64' "
                  "compression='zlib'>eNrtwQEBAAAAgJD+r+"
                  "4ICgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAGoADwAB</"
                  "data></layer>"),
         KEEL_LIMIT, "limit of their stated 2x2"},
        {TEST_TMX("<layer><data encoding='base64' compression='zstd'>KLUv/QRYVQAAEAAAAQD7fx1gAaQVV/E=</data></layer>"),
         KEEL_LIMIT, "limit of their stated 2x2"},
    };
    assert_all_refused("a.tmx", cases, KEEL_COUNT_OF(cases));
    assert_int_equal(truncate("a.tmx", 257 << 20), 0);
    assert_map_refused("a.tmx", KEEL_LIMIT, "limit of 268435456");
    test_maps_write(
        "a.ldtk", "{'defs':{'tilesets':[{'uid':1,'tileGridSize':1,'pxWid':99999,'pxHei':99999}]},'levels':[{'pxWid':1,"
                  "'pxHei':1,'layerInstances':[{'__tilesetDefUid':1,'gridTiles':[{}]}]}]}");
    assert_map_refused("a.ldtk", KEEL_LIMIT, "limit of 1048576 tiles");
}

TEST(nesting_is_refused_past_its_limit_and_not_before)
{
    test_maps_write("a.tmx", TEST_TMX("%s<layer/>%s"), repeated("<group>", 254), repeated("</group>", 254));
    assert_int_equal(test_maps_load("a.tmx")->layers.count, 1);
    test_maps_write("a.tmx", TEST_TMX("%s<layer/>%s"), repeated("<group>", 255), repeated("</group>", 255));
    assert_map_refused("a.tmx", KEEL_LIMIT, "limit of 256 levels");
    test_maps_write("a.tmj", "{'layers':%s", repeated("[", 100000));
    assert_map_refused("a.tmj", KEEL_LIMIT, "limit of 256 levels");
}

TEST(inheritance_cannot_multiply_a_small_file_without_bound)
{
    test_maps_write("big.tx", "<template><object><properties>%s</properties></object></template>",
                    repeated("<property name='a'/>", 2100));
    test_maps_write("a.tmx", TEST_TMX("<objectgroup>%s</objectgroup>"),
                    repeated("<object template='big.tx'><properties><property name='b'/></properties></object>", 2100));
    assert_map_refused("a.tmx", KEEL_LIMIT, "limit of 1048576 properties");
}

TEST(a_half_written_file_is_refused_wherever_it_stops)
{
    size_t size = 0;
    char *whole = keel_file_read(TEST_MAP_CASES "empty-elements.tmx", 4096, &size, NULL);
    for (size_t length = 0; length < size - 1; length++) {
        test_maps_write_bytes("a.tmx", whole, length);
        assert_map_refused("a.tmx", KEEL_MALFORMED, "a.tmx:");
    }
    free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_fault_in_xml_is_named_with_its_line),
        MAP_TEST(a_fault_in_json_is_named_with_its_line),
        MAP_TEST(a_fault_in_an_included_file_is_named_there),
        MAP_TEST(a_missing_image_may_be_only_a_warning),
        MAP_TEST(an_embedded_image_that_breaks_off_is_refused_and_freed),
        MAP_TEST(a_url_is_refused_and_only_plain_files_are_read),
        MAP_TEST(a_file_cannot_include_itself),
        MAP_TEST(a_collision_shape_cannot_lead_back_to_its_tileset),
        MAP_TEST(each_limit_is_named),
        MAP_TEST(nesting_is_refused_past_its_limit_and_not_before),
        MAP_TEST(inheritance_cannot_multiply_a_small_file_without_bound),
        MAP_TEST(a_half_written_file_is_refused_wherever_it_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
