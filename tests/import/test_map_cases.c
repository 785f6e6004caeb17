/* The right result of each map that maps/README.md lists. */
#include "keel/image.h"
#include "support/maps.h"

/* The first letter of the colour in the middle of a cell's tile, or '.' for an empty cell. */
static char color_of(const keel_map *map, keel_map_cell cell)
{
    const keel_map_tile *tile = keel_map_tile_of(map, cell);
    if (!tile) {
        return '.';
    }
    keel_color color = keel_image_get_pixel(keel_map_image_at(map, tile->image), KEEL_CANVAS_COLOR, tile->region.x + 4,
                                            tile->region.y + 4);
    return "?bg?r?y?"[(color >> 21 & 4) | (color >> 14 & 2) | (color >> 7 & 1)];
}

static char color_at(const keel_map *map, int32_t layer, int32_t x, int32_t y)
{
    return color_of(map, keel_map_cell_at(map, keel_map_layer_at(map, layer), x, y));
}

static void assert_colors(const keel_map *map, int32_t layer, const char *expected)
{
    char colors[64] = "";
    for (int32_t i = 0; i < map->bounds.width * map->bounds.height; i++) {
        colors[i] = color_at(map, layer, i % map->bounds.width, i / map->bounds.width);
    }
    assert_string_equal(colors, expected);
}

TEST(all_eight_flips_are_kept_and_the_hexagonal_flag_is_dropped)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "flip-flags.tmx");
    const keel_map_layer *ground = keel_map_find_layer(map, "ground");
    assert_colors(map, 0, "rrrrrrrrg...");
    for (int32_t i = 0; i < 8; i++) {
        keel_map_cell flips =
            (i & 1 ? KEEL_MAP_FLIP_X : 0) | (i & 2 ? KEEL_MAP_FLIP_Y : 0) | (i & 4 ? KEEL_MAP_FLIP_DIAGONAL : 0);
        assert_int_equal(keel_map_cell_at(map, ground, i % 4, i / 4), keel_map_find_tile(map, 0, 0) | flips);
    }
    assert_int_equal(keel_map_cell_at(map, ground, 0, 2), keel_map_find_tile(map, 0, 1));
    const keel_map_object *mirrored = keel_map_object_at(map, 0);
    assert_int_equal(color_of(map, mirrored->cell), 'b');
    assert_int_equal(mirrored->cell & ~KEEL_MAP_TILE_MASK, KEEL_MAP_FLIP_X);
    assert_at(mirrored->position, 16, 16);
    assert_at(mirrored->size, 8, 8);
}

TEST(chunks_lie_at_negative_cells_and_past_the_stated_size)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "negative-chunks.tmx");
    char corners[] = {color_at(map, 0, -16, -16), color_at(map, 0, -1, -1), color_at(map, 0, 0, 0),
                      color_at(map, 0, 15, 15),   color_at(map, 0, 0, -1),  0};
    assert_string_equal(corners, "rgby.");
    assert_memory_equal(&map->bounds, (&(keel_region){-16, -16, 32, 32}), sizeof map->bounds);
}

TEST(margin_and_spacing_decide_the_columns_when_the_file_does_not)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "margin-spacing.tmx");
    assert_int_equal(keel_map_tileset_at(map, 0)->columns, 2);
    assert_int_equal(map->tiles.count, 4);
    for (int32_t i = 0; i < 4; i++) {
        keel_region expected = {i % 2 ? 13 : 2, i / 2 ? 13 : 2, 8, 8};
        assert_memory_equal(&keel_map_tile_at(map, i)->region, &expected, sizeof expected);
    }
    assert_colors(map, 0, "rgby");
}

TEST(an_image_is_found_from_its_tileset)
{
    assert_colors(test_maps_load(TEST_MAP_CASES "maps/relative-paths.tmx"), 0, "ybgr");
    assert_contains(test_maps_dependencies(), "sets/art/four tiles.png\n");
}

TEST(a_template_numbers_its_tiles_in_its_own_way)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "template-gid.tmx");
    const char *names[] = {"crate", "strong", "crate"}, *strengths[] = {"3", "9", "3"};
    assert_int_equal(keel_map_count_objects(map, "box"), 3);
    assert_int_equal(map->tilesets.count, 2);
    for (int32_t i = 0; i < 3; i++) {
        const keel_map_object *object = keel_map_find_object(map, i + 1);
        assert_text(map, object->name, names[i]);
        assert_int_equal(color_of(map, object->cell), "ggy"[i]);
        assert_at(object->size, 8, 8);
        assert_property(map, object->properties, "hp", strengths[i]);
        assert_property(map, object->properties, "loot", "coin");
    }
}

TEST(a_collection_may_have_gaps_in_its_ids)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "collection-id-gaps.tmx");
    assert_colors(map, 0, "rbyg");
    assert_int_equal(color_of(map, keel_map_find_tile(map, 0, 40)), 'y');
    assert_int_equal(keel_map_find_tile(map, 0, 39), 0);
}

TEST(empty_elements_and_a_doctype_are_harmless)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "empty-elements.tmx");
    assert_int_equal(map->layers.count, 3);
    assert_colors(map, 1, "r.g..y");
    const keel_map_object *start = keel_map_object_at(map, 0);
    assert_text(map, start->name, "start");
    assert_false(start->visible);
    assert_at(start->position, 8, 8);
    assert_at(start->size, 0, 0);
}

TEST(a_property_may_be_the_text_of_its_element)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "multiline-property.tmx");
    keel_map_span all = {0, map->all_properties.count};
    assert_property(map, all, "text", "Salt & \"pepper\"\n  café <open>");
    assert_property(map, all, "blank", "");
    assert_int_equal(keel_map_find_property(map, all, "uses")->integer, -2);
}

TEST(groups_pass_on_offset_opacity_and_visibility)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "group-inheritance.tmx");
    const keel_map_layer *deep = keel_map_find_layer(map, "deep");
    assert_text(map, deep->group, "outer/inner");
    assert_at(deep->offset, 16, 8);
    assert_near(deep->opacity, 0.25, 0);
    assert_true(deep->visible);
    assert_at(keel_map_find_layer(map, "base")->offset, 0, 0);
    assert_false(keel_map_find_layer(map, "unseen")->visible);
    assert_false(keel_map_find_layer(map, "unseen things")->visible);
    assert_colors(map, 2, ".b......");
    assert_int_equal(color_of(map, keel_map_object_at(map, 0)->cell), 'y');
}

TEST(class_and_type_mean_the_same)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "class-or-type.tmx");
    assert_text(map, keel_map_next_object(map, "enemy", NULL)->name, "a");
    assert_text(map, keel_map_next_object(map, "door", NULL)->name, "b");
    assert_text(map, keel_map_tile_at(map, 0)->class_name, "lava");
    assert_text(map, keel_map_tile_at(map, 1)->class_name, "grass");
    assert_text(map, keel_map_layer_at(map, 0)->class_name, "terrain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_flips_are_kept_and_the_hexagonal_flag_is_dropped),
        cmocka_unit_test(chunks_lie_at_negative_cells_and_past_the_stated_size),
        cmocka_unit_test(margin_and_spacing_decide_the_columns_when_the_file_does_not),
        cmocka_unit_test(an_image_is_found_from_its_tileset),
        cmocka_unit_test(a_template_numbers_its_tiles_in_its_own_way),
        cmocka_unit_test(a_collection_may_have_gaps_in_its_ids),
        cmocka_unit_test(empty_elements_and_a_doctype_are_harmless),
        cmocka_unit_test(a_property_may_be_the_text_of_its_element),
        cmocka_unit_test(groups_pass_on_offset_opacity_and_visibility),
        cmocka_unit_test(class_and_type_mean_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
