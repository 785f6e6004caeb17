#include "keel/nav.h"
#include "support/maps.h"

#define POLYGON(points) "<objectgroup><object x='0' y='0'><polygon points='" points "'/></object></objectgroup>"
#define NAV(value) "<properties><property name='nav' value='" value "'/></properties>"

static keel_error error;

static const keel_nav *load(const keel_map *map)
{
    keel_nav_desc desc;
    const keel_map_layer *layer = keel_map_find_layer(map, "ground");
    if (keel_nav_desc_from_map(map, layer, &desc, &error) != KEEL_OK) {
        return NULL;
    }
    keel_nav *nav = keel_nav_init(test_memory(keel_nav_size(&desc)), keel_nav_size(&desc), &desc);
    return keel_nav_load(nav, map, layer, &error) == KEEL_OK ? nav : NULL;
}

/* A map whose first cell is a tile of 8x8 with `body` in it, on line 2. */
static const keel_nav *load_tile(const char *body, uint32_t flips)
{
    test_maps_write("one.tmx",
                    TEST_TMX_OPEN
                    "<tileset firstgid='1' name='four' tilewidth='8' tileheight='8'><image source='tiles.png'/>\n"
                    "<tile id='0'>%s</tile>\n</tileset><layer name='ground' width='2' height='2' offsetx='100'>"
                    "<data encoding='csv'>%u,0,0,0</data></layer></map>",
                    body, (unsigned)(flips | 1));
    return load(test_maps_load("one.tmx"));
}

static void assert_tile(const keel_nav *nav, int32_t x, keel_nav_tile expected)
{
    assert_non_null(nav);
    keel_nav_tile tile = keel_nav_get(nav, (keel_cell){x, 0});
    assert_int_equal(tile.kind, expected.kind);
    assert_near(tile.left, expected.left, 0);
    assert_near(tile.right, expected.right, 0);
    assert_int_equal(tile.tag, expected.tag);
}

TEST(a_tile_takes_its_shape_from_its_property_or_its_collision_shape)
{
    static const struct {
        const char *body;
        keel_nav_tile tile;
    } cases[] = {
        {"", {KEEL_NAV_SOLID, 1, 1}},
        {POLYGON("0,8 8,0 8,8"), {KEEL_NAV_FLOOR, 0, 1}},
        {POLYGON("8,8 0,8 0,6 8,4"), {KEEL_NAV_FLOOR, 0.25f, 0.5f}},
        {POLYGON("0.2,7.8 7.9,3.8 8.3,8.1"), {KEEL_NAV_FLOOR, 0, 0.5f}},
        {POLYGON("0,0 8,0 0,4"), {KEEL_NAV_CEILING, 0.5f, 0}},
        {"<objectgroup><object x='0' y='4' width='8' height='4'/></objectgroup>", {KEEL_NAV_FLOOR, 0.5f, 0.5f}},
        {"<objectgroup><object x='0' y='0' width='8' height='8'/></objectgroup>", {KEEL_NAV_SOLID, 1, 1}},
        {"<objectgroup><object x='0' y='8'><polyline points='0,0 8,-4'/></object></objectgroup>",
         {KEEL_NAV_ONE_WAY, 0, 0.5f}},
        {NAV("One Way") POLYGON("0,2 8,2 8,4 0,4"), {KEEL_NAV_ONE_WAY, 0.75f, 0.75f}},
        {NAV("floor 25 75") POLYGON("3,3 5,3 4,5"), {KEEL_NAV_FLOOR, 0.25f, 0.75f}},
        {NAV("ladder"), {KEEL_NAV_LADDER}},
        {"<properties><property name='nav' value='open'/><property name='tag' value='7'/></properties>",
         {KEEL_NAV_OPEN, .tag = 7}}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        const keel_nav *nav = load_tile(cases[i].body, 0);
        assert_tile(nav, 0, cases[i].tile);
        assert_tile(nav, 1, (keel_nav_tile){KEEL_NAV_OPEN});
        assert_near(keel_nav_cell_rect(nav, (keel_cell){1, 0}).min.x, 108, 0);
    }
}

/* Each triangle is known by the corner that it fills, and a flip moves that as it would a pixel. */
TEST(all_eight_flips_turn_a_slope_as_they_turn_its_picture)
{
    static const char *const triangles[2][2] = {{NAV("ceiling_100_0"), NAV("ceiling_0_100")},
                                                {NAV("floor_100_0"), NAV("floor_0_100")}};
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t x = i & 1, y = i >> 1 & 1, flips = i >> 2 << 29;
        bool right = (flips & KEEL_MAP_FLIP_DIAGONAL ? y : x) != ((flips & KEEL_MAP_FLIP_X) != 0);
        bool bottom = (flips & KEEL_MAP_FLIP_DIAGONAL ? x : y) != ((flips & KEEL_MAP_FLIP_Y) != 0);
        assert_tile(load_tile(triangles[y][x], flips), 0,
                    (keel_nav_tile){bottom ? KEEL_NAV_FLOOR : KEEL_NAV_CEILING, !right, right});
    }
}

TEST(a_shape_that_cannot_be_used_is_named_with_its_line)
{
    static const char *const cases[][2] = {{POLYGON("2,0 6,0 6,8 2,8"), "no block, slab or slope"},
                                           {POLYGON("0,8 4,0 8,8"), "no block, slab or slope"},
                                           {POLYGON("0,3 8,3 8,5 0,5"), "no block, slab or slope"},
                                           {NAV("slope"), "\"nav\" is \"slope\"; use open"},
                                           {NAV("floor_0_150"), "floor_0_150"},
                                           {NAV("floor_50"), "floor_50"},
                                           {NAV("floor 0 0.5"), "floor 0 0.5"}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        assert_null(load_tile(cases[i][0], 0));
        assert_contains(error.message, "one.tmx:2: ");
        assert_contains(error.message, cases[i][1]);
    }
    assert_null(load_tile(NAV("floor_0_50"), KEEL_MAP_FLIP_DIAGONAL));
    assert_contains(error.message, "(0, 0) is turned on end");
    assert_null(load(test_maps_load_text("bare.tmx", TEST_TMX(""))));
    assert_contains(error.message, "bare.tmx:1: there is no layer");
}

TEST(an_intgrid_value_takes_its_shape_from_its_name_and_is_its_own_tag)
{
    const keel_nav *nav = load(test_maps_load_text(
        "grid.ldtk", "{'jsonVersion':'1.5.3','defaultGridSize':8,'defs':{'layers':[{'uid':1,'intGridValues':["
                     "{'value':1,'identifier':'dirt'},{'value':2,'identifier':'Floor_50_100_ice'},"
                     "{'value':3,'identifier':'open_water'},{'value':4,'identifier':'floorboards'},{'value':5}]}]},"
                     "'levels':[{'identifier':'a','pxWid':48,'pxHei':8,'layerInstances':[{'__identifier':'Ground','__"
                     "type':'IntGrid',"
                     "'layerDefUid':1,'__gridSize':8,'__cWid':6,'__cHei':1,'intGridCsv':[0,1,2,3,4,5]}]}]}"));
    static const keel_nav_tile expected[] = {
        {KEEL_NAV_OPEN},           {KEEL_NAV_SOLID, 1, 1, 1}, {KEEL_NAV_FLOOR, 0.5f, 1, 2},
        {KEEL_NAV_OPEN, .tag = 3}, {KEEL_NAV_SOLID, 1, 1, 4}, {KEEL_NAV_SOLID, 1, 1, 5}};
    for (int32_t x = 0; x < KEEL_COUNT_OF(expected); x++) {
        assert_tile(nav, x, expected[x]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_tile_takes_its_shape_from_its_property_or_its_collision_shape),
        MAP_TEST(all_eight_flips_turn_a_slope_as_they_turn_its_picture),
        MAP_TEST(a_shape_that_cannot_be_used_is_named_with_its_line),
        MAP_TEST(an_intgrid_value_takes_its_shape_from_its_name_and_is_its_own_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
