#include "keel/tile_draw.h"
#include "support/look.h"
#include "support/maps.h"

#include <stdlib.h>

#define DEFINITIONS                                                                                                    \
    "'defaultGridSize':8,'defs':{'tilesets':[{'uid':1,'identifier':'four','relPath':'tiles.png','pxWid':16,'pxHei':"   \
    "16,"                                                                                                              \
    "'tileGridSize':8,'enumTags':[{'enumValueId':'Solid','tileIds':[1,2]},{'enumValueId':'Icy','tileIds':[2]}],"       \
    "'customData':[{'tileId':2,'data':'slippery'}]},{'uid':2,'relPath':'unused.png'}],"                                \
    "'layers':[{'uid':5,'parallaxFactorX':0.25,'autoTilesetDefUid':1,'intGridValues':[{'identifier':'wall'},"          \
    "{'value':7,'identifier':'water'}]}],'entities':[{'uid':9,'width':10,'height':20,'pivotX':0.5,'pivotY':1}]}"
#define LEVEL(name, layers) "{'identifier':'" name "','pxWid':24,'pxHei':12,'layerInstances':[" layers "]}"
#define PROJECT(layers) "{" DEFINITIONS ",'levels':[" LEVEL("One", layers) "]}"
#define LAYER(type, members)                                                                                           \
    "{'__identifier':'" type "','__type':'" type "','__gridSize':8,'__cWid':3,'__cHei':2," members "}"

TEST(tiles_that_share_a_cell_or_leave_the_grid_are_stacked_in_order)
{
    const keel_map *map = test_maps_load_text(
        "a.ldtk",
        PROJECT(LAYER("Tiles",
                      "'__tilesetDefUid':1,'gridTiles':[{'px':[8,8],'src':[8,0],'f':1},"
                      "{'px':[8,8],'src':[0,8],'f':2},{'px':[8,8],'src':[8,8]},"
                      "{'px':[-2,3],'src':[0,0],'a':0.5},{'px':[0,0],'src':[8,0]},{'px':[-8,8],'src':[0,0]}]")));
    const keel_map_layer *layer = keel_map_layer_at(map, 0);
    assert_true(map->bounds.width == 3 && map->bounds.height == 2);
    assert_int_equal(keel_map_cell_at(map, layer, 1, 1), keel_map_find_tile(map, 0, 1) | KEEL_MAP_FLIP_X);
    int32_t count = 0;
    const keel_map_stacked *stack = keel_map_stacked_in(map, layer, 1, 1, 1, &count);
    assert_int_equal(count, 2);
    assert_int_equal(stack[0].cell, keel_map_find_tile(map, 0, 2) | KEEL_MAP_FLIP_Y);
    assert_int_equal(stack[1].cell, keel_map_find_tile(map, 0, 3));

    assert_int_equal(keel_map_cell_at(map, layer, 0, 0), 0);
    stack = keel_map_stacked_in(map, layer, 0, 0, 3, &count);
    assert_int_equal(count, 2);
    assert_at(stack[0].offset, -2, 3);
    assert_near(stack[0].opacity, 0.5, 0);
    assert_int_equal(stack[1].cell, keel_map_find_tile(map, 0, 1));
    assert_int_equal(keel_map_stacked_in(map, layer, INT32_MIN, 1, INT32_MAX, &count)->at.x, -1);
    assert_int_equal(layer->bounds.x, -1);
}

TEST(an_intgrid_has_values_names_and_tiles_in_old_and_new_versions)
{
    static const char *const versions[] = {"'__tilesetDefUid':1,'intGridCsv':[0,1,0,0,0,7]",
                                           "'intGrid':[{'coordId':1,'v':0},{'coordId':5,'v':6}]"};
    for (int32_t i = 0; i < KEEL_COUNT_OF(versions); i++) {
        test_maps_write("a.ldtk",
                        PROJECT(LAYER("IntGrid", "'layerDefUid':5,%s,'autoLayerTiles':[{'px':[8,0],'src':[0,8]}]")),
                        versions[i]);
        const keel_map *map = test_maps_load("a.ldtk");
        const keel_map_layer *layer = keel_map_layer_at(map, 0);
        for (int32_t cell = 0; cell < 6; cell++) {
            assert_int_equal(keel_map_value_at(map, layer, cell % 3, cell / 3), "010007"[cell] - '0');
        }
        assert_property(map, layer->properties, "wall", "1");
        assert_property(map, layer->properties, "water", "7");
        assert_at(layer->parallax, 0.75, 1);
        const keel_map_tile *tile = keel_map_tile_of(map, keel_map_cell_at(map, layer, 1, 0));
        assert_text(map, tile->class_name, "Solid");
        assert_property(map, tile->properties, "Icy", "true");
        assert_property(map, tile->properties, "data", "slippery");
    }
}

TEST(entities_become_objects_with_their_fields)
{
    const keel_map *map = test_maps_load_text(
        "a.ldtk",
        PROJECT(LAYER("Entities",
                      "'__pxTotalOffsetX':100,'entityInstances':[\n"
                      "{'__identifier':'Door','iid':'d-1','defUid':9,'px':[16,24]},\n"
                      "{'__identifier':'Lever','px':[8,8],'width':4,'height':6,'__pivot':[0.5,0.5],"
                      "'__tags':['metal'],'__tile':{'tilesetUid':1,'x':8,'y':8,'w':8,'h':8},'fieldInstances':["
                      "{'__identifier':'delay','__type':'Float','__value':2},"
                      "{'__identifier':'unset','__type':'Int','__value':null},"
                      "{'__identifier':'glow','__type':'Color','__value':'#FF8000'},"
                      "{'__identifier':'opens','__type':'EntityRef','__value':{'entityIid':'d-1'}},"
                      "{'__identifier':'path','__type':'Array<Point>','__value':[{'cx':0,'cy':0},{'cx':2,'cy':1}]}"
                      "]}]") "," LAYER("Tiles", "'visible':false")));
    assert_false(keel_map_layer_at(map, 0)->visible); /* the file lists the top layer first */
    const keel_map_object *door = keel_map_next_object(map, "door", NULL),
                          *lever = keel_map_next_object(map, "lever", NULL);
    assert_at(door->position, 111, 4);
    assert_at(door->size, 10, 20);
    assert_at(keel_map_object_center(lever), 108, 8);
    assert_true(lever->layer == 1 && lever->source.line == 3);
    assert_int_equal(keel_map_tile_of(map, lever->cell)->id, 3);
    assert_int_equal(keel_map_find_property(map, lever->properties, "delay")->type, KEEL_MAP_FLOAT);
    assert_null(keel_map_find_property(map, lever->properties, "unset"));
    assert_int_equal((keel_color)keel_map_find_property(map, lever->properties, "glow")->integer, KEEL_RGB(0xFF8000));
    assert_int_equal(keel_map_find_property(map, lever->properties, "path")->integer, 2);
    assert_at(keel_map_find_property(map, lever->properties, "path.1")->point, 120, 12);
    assert_property(map, lever->properties, "__tags.0", "metal");
    const keel_map_object *opened = NULL;
    assert_int_equal(keel_map_get_object(map, lever->properties, "opens", &opened, NULL), KEEL_OK);
    assert_ptr_equal(opened, door);
}

TEST(a_level_in_its_own_file_finds_images_from_the_project)
{
    test_maps_write("a.ldtk",
                    "{" DEFINITIONS ",'levels':[{'identifier':'One','pxWid':24,'pxHei':12,'layerInstances':null,"
                    "'externalRelPath':'a/One.ldtkl','bgRelPath':'tiles.png','__bgPos':{'topLeftPx':[1,2],"
                    "'scale':[1.5,1.5],'cropRect':[0,4,16,8]}}]}");
    assert_map_refused("a.ldtk", KEEL_NOT_FOUND, "a.ldtk:1: cannot find \"a/One.ldtkl\"");
    test_maps_write("a/One.ldtkl",
                    LEVEL("One", "\n" LAYER("Tiles", "'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'src':[8,0]}]")));
    const keel_map *map = test_maps_load("a.ldtk");
    assert_int_equal(test_maps_id_at(map, 1, 0, 0), 1);
    assert_text(map, keel_map_layer_at(map, 1)->source.file, "One.ldtkl");
    const keel_map_layer *background = keel_map_layer_at(map, 0);
    assert_at(background->image_scale, 1.5, 1.5);
    assert_true(background->image_region.y == 4 && background->image_region.height == 8 && map->images.count == 1);
    assert_map_refused("a/One.ldtkl", KEEL_MALFORMED, "open the project's .ldtk file");
}

TEST(levels_of_several_worlds_are_named_and_placed)
{
    test_maps_write(
        "a.ldtk",
        "{" DEFINITIONS ",'levels':[],'worlds':[{'identifier':'Up','worldLayout':'LinearHorizontal',"
        "'levels':[" LEVEL("One", "") "," LEVEL(
            "Two", "") "]},{'identifier':'Down','levels':["
                       "{'identifier':'One','pxWid':8,'pxHei':8,'worldX':-5,'worldY':7,'layerInstances':[]}]}]}");
    keel_pack *levels = keel_import_levels(NULL, "a.ldtk", NULL);
    assert_int_equal(levels->count, 3);
    assert_at(keel_pack_map(levels, "Up/Two", NULL)->world_position, 24, 0);
    assert_at(keel_pack_map(levels, "Down/One", NULL)->world_position, -5, 7);
    free(levels);
    keel_map *second = keel_import_map(NULL, "a.ldtk", "Two", NULL);
    assert_text(second, second->name, "Two");
    free(second);
    keel_error error;
    assert_null(keel_import_map(NULL, "a.ldtk", "Twoo", &error));
    assert_string_equal(error.message, "a.ldtk: there is no level \"Twoo\"; did you mean \"Two\"?");
}

TEST(faults_are_named_with_their_line)
{
    test_maps_write("a.ldtk", PROJECT("\n" LAYER("IntGrid", "'intGridCsv':[1,2]")));
    assert_map_refused("a.ldtk", KEEL_MALFORMED, "a.ldtk:2: there are 2 values, but 3x2 needs 6");
    test_maps_write("a.ldtk", PROJECT(LAYER("Tiles", "'__tilesetDefUid':4,'gridTiles':[{'px':[0,0],'src':[0,0]}]")));
    assert_map_refused("a.ldtk", KEEL_MALFORMED, "no tileset with the uid \"4\"");
    test_maps_write("a.ldtk", PROJECT(LAYER("Tiles", "'__tilesetDefUid':1,'gridTiles':[\n\n{'px':[0],'src':[0,0]}]")));
    assert_map_refused("a.ldtk", KEEL_MALFORMED, "a.ldtk:3: \"px\"");
    test_maps_write("a.ldtk", "{" DEFINITIONS ",'levels':[]}");
    assert_map_refused("a.ldtk", KEEL_MALFORMED, "the project has no level");
}

TEST(stacked_tiles_are_drawn_in_order_where_they_lie_and_as_faint_as_they_are)
{
    const keel_map *map = test_maps_load_text(
        "a.ldtk", PROJECT(LAYER("Tiles", "'__tilesetDefUid':1,'gridTiles':[{'px':[8,0],'src':[8,0]},"
                                         "{'px':[8,0],'src':[0,8],'f':1,'a':0.5},{'px':[13,3],'src':[8,8],'f':2}]")));
    const keel_color ground = KEEL_RGB(0x204060);
    keel_canvas actual = test_canvas(KEEL_CANVAS_COLOR, 24, 16, ground);
    keel_canvas expected = test_canvas(KEEL_CANVAS_COLOR, 24, 16, ground);
    assert_int_equal(keel_tile_draw_map(&actual, map, NULL), KEEL_OK);
    const keel_image *tiles = keel_map_image_at(map, 0);
    for (int32_t i = 0; i < 3 * 64; i++) {
        int32_t x = i % 8, y = i / 8 % 8, turn = i / 64;
        const keel_cell from[] = {{8 + x, y}, {7 - x, 8 + y}, {8 + x, 15 - y}}, to[] = {{8, 0}, {8, 0}, {13, 3}};
        keel_color texel = keel_image_get_pixel(tiles, KEEL_CANVAS_COLOR, from[turn].x, from[turn].y);
        keel_canvas_fill_rect(&expected, (keel_region){to[turn].x + x, to[turn].y + y, 1, 1},
                              keel_color_fade(texel, turn == 1 ? 0.5f : 1));
    }
    assert_true(test_count_pixels(&expected, ground) < 24 * 16 - 64);
    assert_same_picture(&actual, &expected, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(tiles_that_share_a_cell_or_leave_the_grid_are_stacked_in_order),
        MAP_TEST(an_intgrid_has_values_names_and_tiles_in_old_and_new_versions),
        MAP_TEST(entities_become_objects_with_their_fields),
        MAP_TEST(a_level_in_its_own_file_finds_images_from_the_project),
        MAP_TEST(levels_of_several_worlds_are_named_and_placed),
        MAP_TEST(faults_are_named_with_their_line),
        MAP_TEST(stacked_tiles_are_drawn_in_order_where_they_lie_and_as_faint_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
