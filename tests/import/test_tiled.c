#include "keel/image.h"
#include "keel/tile_draw.h"
#include "support/look.h"
#include "support/maps.h"

#define TMJ_OPEN "{'type':'map','orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,"
#define TMJ_TILESET "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'tiles.png'}],"

static void assert_four_cells(const keel_map *map)
{
    assert_int_equal(test_maps_id_at(map, 0, 0, 0), 0);
    assert_int_equal(test_maps_id_at(map, 0, 1, 0), -1);
    assert_int_equal(test_maps_id_at(map, 0, 0, 1), 2);
    assert_int_equal(keel_map_cell_at(map, keel_map_layer_at(map, 0), 1, 1), KEEL_MAP_FLIP_X | 4);
}

TEST(every_encoding_gives_the_same_cells)
{
    /* 1, 0, 3 and 0x80000004, packed by Python's zlib and gzip and by the zstd command. */
    static const char *const packed[][2] = {{"", "AQAAAAAAAAADAAAABAAAgA=="},
                                            {"zlib", "eJxjZIAAZiBmYWBoAAAAyACJ"},
                                            {"gzip", "H4sIAAAAAAACA2NkgABmIGZhYGgAAFDJhq4QAAAA"},
                                            {"zstd", "KLUv/QRYgQAAAQAAAAAAAAADAAAABAAAgPx/OYk="}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(packed); i++) {
        test_maps_write("a.tmx", TEST_TMX("<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>"),
                        packed[i][0], packed[i][1]);
        assert_four_cells(test_maps_load("a.tmx"));
        test_maps_write("a.tmj",
                        TMJ_OPEN TMJ_TILESET "'layers':[{'type':'tilelayer','encoding':'base64','compression':'%s',"
                                             "'data':'%s'}]}",
                        packed[i][0], packed[i][1]);
        assert_four_cells(test_maps_load("a.tmj"));
    }
    assert_four_cells(
        test_maps_load_text("a.tmx", TEST_TMX("<layer><data encoding='csv'>1, 0,\n3,2147483652,\n</data></layer>")));
    assert_four_cells(test_maps_load_text(
        "a.tmx",
        TEST_TMX("<layer><data><tile gid='1'/><tile/><tile gid='3'/><tile gid='2147483652'/></data></layer>")));
    assert_four_cells(test_maps_load_text("a.tmj", TMJ_OPEN TMJ_TILESET
                                          "'layers':[{'type':'tilelayer','data':[1,0,3,2147483652]}]}"));
}

static void assert_every_shape(const keel_map *map)
{
    for (int32_t i = 0; i <= KEEL_OBJECT_CAPSULE; i++) {
        assert_int_equal(keel_map_object_at(map, i)->shape, i);
        assert_int_equal(keel_map_object_at(map, i)->source.line, i + 2);
    }
    assert_at(keel_map_object_at(map, KEEL_OBJECT_POINT)->position, 101.5, -2);
    const keel_map_object *polygon = keel_map_object_at(map, KEEL_OBJECT_POLYGON);
    assert_int_equal(polygon->points.count, 3);
    assert_at(keel_map_object_point(map, polygon, 1), 110, 24); /* a quarter turn clockwise takes right to down */
    assert_at(keel_map_object_point(map, polygon, 2), 112.5, 20);
    assert_at(keel_map_object_center(keel_map_object_at(map, KEEL_OBJECT_TILE)), 104, 4);
    assert_text(map, keel_map_object_at(map, KEEL_OBJECT_TEXT)->text, "Hello");
}

TEST(every_shape_of_object_loads_with_its_line)
{
    assert_every_shape(test_maps_load_text(
        "a.tmx", TEST_TMX("<objectgroup offsetx='100'>\n<object width='4' height='2'/>\n"
                          "<object x='1.5' y='-2'><point/></object>\n<object><ellipse/></object>\n"
                          "<object x='10' y='20' rotation='90'><polygon points='0,0 4,0 0,-2.5'/></object>\n"
                          "<object><polyline points='0,0 1,1'/></object>\n<object gid='2' rotation='90'/>\n"
                          "<object><text wrap='1'>Hello</text></object>\n<object><capsule/></object></objectgroup>")));
    assert_every_shape(test_maps_load_text(
        "a.tmj", TMJ_OPEN TMJ_TILESET
        "'layers':[{'type':'objectgroup','name':'a {\\' b','offsetx':100,'objects':[\n{'width':4,'ellipse':false},\n"
        "{'x':1.5,'y':-2,'point':true},\n{'ellipse':true},\n"
        "{'x':10,'y':20,'rotation':90,'polygon':[{'x':0,'y':0},{'x':4,'y':0},{'x':0,'y':-2.5}]},\n"
        "{'polyline':[{'x':0,'y':0},{'x':1,'y':1}]},\n{'gid':2,'rotation':90},\n"
        "{'text':{'text':'Hello'}},\n{'capsule':true}]}]}"));
}

static void assert_typed_properties(const keel_map *map)
{
    static const struct {
        const char *name, *text;
        keel_map_type type;
    } expected[] = {
        {"word", "hi", KEEL_MAP_STRING},  {"lives", "-3", KEEL_MAP_INT},         {"mass", "0.1", KEEL_MAP_FLOAT},
        {"open", "true", KEEL_MAP_BOOL},  {"glow", "#80ff0000", KEEL_MAP_COLOR}, {"song", "a.ogg", KEEL_MAP_FILE},
        {"target", "7", KEEL_MAP_OBJECT}, {"gun.clip.size", "6", KEEL_MAP_INT},  {"waves", "2", KEEL_MAP_LIST},
        {"waves.0", "4", KEEL_MAP_INT},   {"waves.1", "boss", KEEL_MAP_STRING}};
    assert_int_equal(map->properties.count, KEEL_COUNT_OF(expected));
    for (int32_t i = 0; i < KEEL_COUNT_OF(expected); i++) {
        const keel_map_property *property = keel_map_property_at(map, map->properties, i);
        assert_text(map, property->name, expected[i].name);
        assert_text(map, property->text, expected[i].text);
        assert_int_equal(property->type, expected[i].type);
    }
}

TEST(properties_keep_their_types_and_members)
{
    assert_typed_properties(test_maps_load_text(
        "a.tmx",
        TEST_TMX("<properties><property name='word' value='hi'/><property name='lives' type='int' value='-3'/>"
                 "<property name='mass' type='float' value='0.10'/><property name='open' type='bool' value='true'/>"
                 "<property name='glow' type='color' value='#80ff0000'/>"
                 "<property name='song' type='file' value='a.ogg'/><property name='target' type='object' value='7'/>"
                 "<property name='gun' type='class'><properties><property name='clip' type='class'><properties>"
                 "<property name='size' type='int' value='6'/></properties></property></properties></property>"
                 "<property name='waves' type='list'>\n<item type='int' value='4'/><item value='boss'/></property>"
                 "</properties>")));
    assert_typed_properties(test_maps_load_text(
        "a.tmj",
        TMJ_OPEN "'properties':[{'name':'word','value':'hi'},{'name':'lives','type':'int','value':-3},"
                 "{'name':'mass','type':'float','value':0.1},{'name':'open','type':'bool','value':true},"
                 "{'name':'glow','type':'color','value':'#80ff0000'},{'name':'song','type':'file','value':'a.ogg'},"
                 "{'name':'target','type':'object','value':7},"
                 "{'name':'gun','type':'class','value':{'clip':{'size':6}}},"
                 "{'name':'waves','type':'list','value':[{'type':'int','value':4},{'value':'boss'}]}]}"));
}

TEST(an_object_inherits_from_its_template_and_then_its_tile)
{
    test_maps_write("set.tsj", "{'type':'tileset','tilewidth':8,'tileheight':8,'image':'tiles.png','tiles':[{'id':1,"
                               "'type':'crate','properties':[\n{'name':'a','value':'tile'},{'name':'b','value':'tile'},"
                               "{'name':'c','value':'tile'}]}]}");
    test_maps_write("parts/box.tx", "<template><tileset firstgid='9' source='../set.tsj'/><object gid='10'><properties>"
                                    "<property name='a' value='template'/><property name='b' value='template'/>"
                                    "</properties></object></template>");
    const keel_map *map =
        test_maps_load_text("a.tmx", TEST_TMX_OPEN
                            "<objectgroup><object template='parts/box.tx'><properties><property name='a' value='own'/>"
                            "</properties></object><object template='parts/box.tx' type='safe'/></objectgroup></map>");
    const keel_map_object *first = keel_map_object_at(map, 0), *second = keel_map_object_at(map, 1);
    assert_int_equal(first->properties.count, 3);
    assert_property(map, first->properties, "a", "own");
    assert_property(map, first->properties, "b", "template");
    assert_property(map, first->properties, "c", "tile");
    assert_property(map, second->properties, "a", "template");
    assert_text(map, first->class_name, "crate");
    assert_text(map, second->class_name, "safe");
    keel_map_source source = keel_map_find_property(map, first->properties, "c")->source;
    assert_text(map, source.file, "set.tsj");
    assert_int_equal(source.line, 2);
}

TEST(a_tile_object_is_placed_by_the_alignment_of_its_tileset)
{
    static const char *const alignments[] = {"topleft", "top",        "topright", "left",       "center",
                                             "right",   "bottomleft", "bottom",   "bottomright"};
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t column = 0; column < 3; column++) {
            test_maps_write("a.tmx",
                            TEST_TMX_OPEN
                            "<tileset firstgid='1' tilewidth='8' tileheight='8' objectalignment='%s'>"
                            "<image source='tiles.png'/></tileset><objectgroup>"
                            "<object gid='1' x='100' y='100' width='20' height='40'/></objectgroup></map>",
                            alignments[row * 3 + column]);
            assert_at(keel_map_object_at(test_maps_load("a.tmx"), 0)->position, 100 - 10 * column, 100 - 20 * row);
        }
    }
}

TEST(tiles_have_animations_and_collision_shapes)
{
    const keel_map *map = test_maps_load_text(
        "a.tmx", TEST_TMX_OPEN "<tileset firstgid='1' tilewidth='8' tileheight='8'><tileoffset x='-2' y='3'/>"
                               "<image source='tiles.png'/><tile id='1'><objectgroup><object x='1' y='2' width='3'/>"
                               "<object><polygon points='0,8 8,0 8,8'/></object></objectgroup><animation>"
                               "<frame tileid='3' duration='100'/><frame tileid='0' duration='50'/></animation></tile>"
                               "<wangsets><wangset><properties><property name='x'/></properties></wangset></wangsets>"
                               "</tileset></map>");
    const keel_map_tile *tile = keel_map_tile_at(map, 1);
    static const uint32_t times[][2] = {{0, 3}, {99, 3}, {100, 0}, {149, 0}, {150, 3}, {4294967295u, 3}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(times); i++) {
        assert_int_equal(keel_map_tile_frame(map, tile, times[i][0] / 1000.0)->id, times[i][1]);
    }
    assert_int_equal(tile->shapes.count, 2);
    assert_at(keel_map_shape_at(map, tile, 0)->position, 1, 2);
    assert_at(keel_map_object_point(map, keel_map_shape_at(map, tile, 1), 1), 8, 0);
    assert_null(keel_map_shape_at(map, tile, 2));
    assert_at(keel_map_tileset_at(map, 0)->offset, -2, 3);
    assert_int_equal(map->objects.count + map->all_properties.count, 0);
}

TEST(groups_multiply_parallax_and_tint_and_share_properties)
{
    const keel_map *map = test_maps_load_text(
        "a.tmx",
        TEST_TMX("<group parallaxx='0.5' tintcolor='#ff8000'><properties><property name='wet' value='yes'/>"
                 "</properties><imagelayer parallaxx='0.5' parallaxy='2' tintcolor='#8080ffff' repeatx='1' x='3' y='4'>"
                 "<image source='tiles.png' trans='ffffff'/></imagelayer></group>"));
    const keel_map_layer *layer = keel_map_layer_at(map, 0);
    assert_int_equal(layer->kind, KEEL_LAYER_IMAGE);
    assert_at(layer->parallax, 0.25, 2);
    assert_at(layer->offset, 3, 4);
    assert_int_equal(layer->tint, 0x80808000);
    assert_true(layer->repeat_x && !layer->repeat_y);
    assert_property(map, layer->properties, "wet", "yes");
    assert_int_equal(keel_image_get_pixel(keel_map_image_at(map, layer->image), KEEL_CANVAS_COLOR, 0, 0), 0);
    assert_int_equal(keel_image_get_pixel(keel_map_image_at(map, 0), KEEL_CANVAS_COLOR, 0, 0), KEEL_WHITE);
}

TEST(json_from_before_tiled_1_2_loads)
{
    const keel_map *map = test_maps_load_text(
        "a.json", "{'version':1,'width':1,'height':1,'tilewidth':8,'tileheight':8,'properties':{'g':9.5,'n':'3'},"
                  "'propertytypes':{'g':'float','n':'int'},'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,"
                  "'image':'tiles.png','tileproperties':{'2':{'hurts':true},'3':{'depth':'2'}},"
                  "'tilepropertytypes':{'3':{'depth':'int'}},'tiles':{'2':{'type':'lava'}}}],"
                  "'layers':[{'type':'tilelayer','data':[3]}]}");
    assert_int_equal(map->properties.count, 2);
    assert_int_equal(keel_map_find_property(map, map->properties, "n")->integer, 3);
    assert_text(map, keel_map_tile_at(map, 2)->class_name, "lava");
    assert_property(map, keel_map_tile_at(map, 2)->properties, "hurts", "true");
    assert_int_equal(keel_map_property_at(map, keel_map_tile_at(map, 3)->properties, 0)->type, KEEL_MAP_INT);
}

TEST(chunks_far_apart_cost_only_their_own_cells)
{
    const keel_map *map = test_maps_load_text(
        "a.tmx", "<map infinite='1' tilewidth='8' tileheight='8'>" TEST_TMX_TILESET "<layer><data encoding='csv'>"
                 "<chunk x='8000000' y='8000000' width='2' height='1'>1,2</chunk>"
                 "<chunk x='-8000000' y='-8000000' width='1' height='2'>3,4</chunk></data></layer>"
                 "<layer width='9' height='9'><data encoding='csv'>\n</data></layer></map>");
    assert_int_equal(test_maps_id_at(map, 0, 8000001, 8000000), 1);
    assert_int_equal(test_maps_id_at(map, 0, -8000000, -7999999), 3);
    assert_int_equal(test_maps_id_at(map, 0, 0, 0), -1);
    assert_int_equal(map->cells.count, 4);
}

TEST(tiles_may_be_parts_of_one_image_or_be_embedded)
{
    const keel_map *map = test_maps_load_text(
        "a.tmx", TEST_TMX_OPEN
        "<tileset firstgid='1'><tile id='5' x='8' y='4' width='20' height='3'>"
        "<image source='tiles.png'/></tile><tile id='0'><image source='./tiles.png'/></tile>"
        "<tile id='6'><image format='png'><data "
        "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGMQUDAAAACkAGE0Zn1yAAAAAElFTkSuQmCC"
        "</data></image></tile></tileset></map>");
    assert_int_equal(map->images.count, 2);
    assert_memory_equal(&keel_map_tile_at(map, 1)->region, (&(keel_region){8, 4, 8, 3}), sizeof(keel_region));
    const keel_image *embedded = keel_map_image_at(map, keel_map_tile_at(map, 2)->image);
    assert_int_equal(keel_image_get_pixel(embedded, KEEL_CANVAS_COLOR, 0, 0), KEEL_RGB(0x102030));
}

TEST(a_tile_that_its_tileset_lacks_is_kept_with_a_warning)
{
    const keel_map *map =
        test_maps_load_text("a.tmx", TEST_TMX("\n<layer><data encoding='csv'>9,9,1,0</data></layer>"));
    assert_int_equal(keel_map_tile_of(map, keel_map_cell_at(map, keel_map_layer_at(map, 0), 1, 0))->image, -1);
    assert_string_equal(test_maps_warnings(),
                        "a.tmx:2: the tileset \"four\" has no tile 8, so nothing is drawn there\n");
}

TEST(hexagonal_maps_report_their_layout)
{
    const keel_map *map =
        test_maps_load_text("a.tmx", "<map orientation='hexagonal' width='2' height='2' tilewidth='14' "
                                     "tileheight='12' hexsidelength='6' staggeraxis='x' staggerindex='odd'/>");
    assert_int_equal(map->orientation, KEEL_MAP_HEXAGONAL);
    assert_true(map->hex_side == 6 && map->staggers_x && !map->staggers_even);
}

TEST(classes_take_their_defaults_from_the_project_above_the_map)
{
    test_maps_write(
        "game.tiled-project",
        "{\"propertyTypes\":[{\"name\":\"Gun\",\"type\":\"class\",\"members\":[\n"
        "{\"name\":\"clip\",\"type\":\"int\",\"value\":6},{\"name\":\"range\",\"type\":\"float\",\"value\":2.5}]},"
        "{\"name\":\"Guard\",\"type\":\"class\",\"members\":[\n{\"name\":\"lives\",\"type\":\"int\",\"value\":3},"
        "{\"name\":\"gun\",\"type\":\"class\",\"propertyType\":\"Gun\",\"value\":{\"clip\":8}}]},"
        "{\"name\":\"Loop\",\"type\":\"class\",\"members\":[\n{\"type\":\"class\",\"propertyType\":\"Loop\"}]}]}");
    const char *guards = TEST_TMX_OPEN
        "<objectgroup class='Gun'><object type='Guard'/><object type='Guard'><properties>"
        "<property name='lives' type='int' value='1'/><property name='spare' type='class' propertytype='Gun'/>"
        "</properties></object><object/></objectgroup></map>";
    const keel_map *map = test_maps_load_text("levels/one/a.tmx", guards);
    keel_map_span plain = keel_map_object_at(map, 0)->properties, changed = keel_map_object_at(map, 1)->properties;
    assert_int_equal(plain.count, 3);
    assert_property(map, plain, "lives", "3");
    assert_property(map, plain, "gun.clip", "8");
    assert_property(map, plain, "gun.range", "2.5");
    assert_property(map, changed, "lives", "1");
    assert_property(map, changed, "spare.clip", "6");
    assert_int_equal(keel_map_object_at(map, 2)->properties.count, 0);
    assert_property(map, keel_map_layer_at(map, 0)->properties, "clip", "6");
    assert_contains(test_maps_dependencies(), "game.tiled-project");

    test_maps_write("b.tmx", TEST_TMX("<objectgroup><object type='Loop'/></objectgroup>"));
    assert_map_refused("b.tmx", KEEL_LIMIT, "game.tiled-project:4: the class \"Loop\" holds itself");

    test_maps_write("game.tiled-project", "{");
    map = test_maps_load("levels/one/a.tmx");
    assert_int_equal(keel_map_object_at(map, 0)->properties.count, 0);
    assert_contains(test_maps_warnings(), "classes get no defaults");
}

TEST(a_fitted_tile_is_stretched_over_its_cell_or_centred_in_it)
{
    for (int32_t keeps_aspect = 0; keeps_aspect < 2; keeps_aspect++) {
        test_maps_write("a.tmx",
                        "<map orientation='orthogonal' width='1' height='1' tilewidth='32' tileheight='16'>"
                        "<tileset firstgid='1' tilewidth='8' tileheight='8' tilerendersize='grid' fillmode='%s'>"
                        "<image source='tiles.png'/></tileset><layer><data encoding='csv'>2</data></layer></map>",
                        keeps_aspect ? "preserve-aspect-fit" : "stretch");
        const keel_map *map = test_maps_load("a.tmx");
        keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 32, 16, 0);
        keel_tile_draw_map(&canvas, map, NULL);
        assert_true(test_count_pixels(&canvas, 0) < 32 * 16);
        for (int32_t i = 0; i < 32 * 16; i++) {
            int32_t x = i % 32, y = i / 32, across = keeps_aspect ? x / 2 - 4 : x / 4;
            keel_color texel = keel_image_get_pixel(keel_map_image_at(map, 0), KEEL_CANVAS_COLOR, 8 + across, y / 2);
            assert_int_equal(keel_canvas_get_pixel(&canvas, x, y), across >= 0 && across < 8 ? texel : 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(every_encoding_gives_the_same_cells),
        MAP_TEST(every_shape_of_object_loads_with_its_line),
        MAP_TEST(properties_keep_their_types_and_members),
        MAP_TEST(an_object_inherits_from_its_template_and_then_its_tile),
        MAP_TEST(a_tile_object_is_placed_by_the_alignment_of_its_tileset),
        MAP_TEST(tiles_have_animations_and_collision_shapes),
        MAP_TEST(groups_multiply_parallax_and_tint_and_share_properties),
        MAP_TEST(json_from_before_tiled_1_2_loads),
        MAP_TEST(chunks_far_apart_cost_only_their_own_cells),
        MAP_TEST(tiles_may_be_parts_of_one_image_or_be_embedded),
        MAP_TEST(a_tile_that_its_tileset_lacks_is_kept_with_a_warning),
        MAP_TEST(hexagonal_maps_report_their_layout),
        MAP_TEST(classes_take_their_defaults_from_the_project_above_the_map),
        MAP_TEST(a_fitted_tile_is_stretched_over_its_cell_or_centred_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
