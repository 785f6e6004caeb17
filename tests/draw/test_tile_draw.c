#include "keel/tile_draw.h"

#include "keel/import.h"
#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/media.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 8, COLUMNS = 12, ROWS = 9, WIDTH = 120, HEIGHT = 90, TEXT_SIZE = 1 << 19 };
enum { TALL_WIDTH = 11, TALL_HEIGHT = 19, TALL_ID = 5, TALL_X = -3, TALL_Y = 2 };

/* Four small opaque tiles in a row, of which the last is animated, and a tall one with holes. */
static keel_color small[CELL][4 * CELL], tall[TALL_HEIGHT][TALL_WIDTH];
static uint32_t ids[ROWS][COLUMNS];
static char text[TEXT_SIZE];

#define WRITE(...) (void)snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static void begin_map(const char *attributes, int32_t columns, int32_t rows)
{
    keel_random random = keel_random_stream(1, 0);
    for (int i = 0; i < 4 * CELL * CELL; i++) {
        small[i % CELL][i / CELL] = keel_random_chance(&random, 0.5f) ? KEEL_WHITE : KEEL_BLACK;
    }
    for (int i = 0; i < TALL_WIDTH * TALL_HEIGHT; i++) {
        tall[i / TALL_WIDTH][i % TALL_WIDTH] = (keel_color[]){0, KEEL_BLACK, KEEL_WHITE}[keel_random_below(&random, 3)];
    }
    test_media_write_png("small.png", small[0], 4 * CELL, CELL);
    test_media_write_png("tall.png", tall[0], TALL_WIDTH, TALL_HEIGHT);
    text[0] = 0;
    WRITE("<map %s width='%d' height='%d' tilewidth='8' tileheight='8'>"
          "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='small.png'/><tile id='3'><animation>"
          "<frame tileid='3' duration='100'/><frame tileid='0' duration='50'/></animation></tile></tileset>"
          "<tileset firstgid='5' tilewidth='11' tileheight='19'><tileoffset x='-3' y='2'/><image source='tall.png'/>"
          "</tileset>",
          attributes, columns, rows);
}

static const keel_map *end_map(void)
{
    WRITE("</map>");
    keel_error error;
    keel_map *map = keel_import_map(NULL, test_media_write_text("map.tmx", text), NULL, &error);
    if (!map) {
        fail_msg("%s", error.message);
        return NULL;
    }
    const keel_map *kept = memcpy(test_memory(map->size), map, map->size);
    free(map);
    return kept;
}

/* Ids from `lowest` to `highest`, with any flips. */
static void write_random_layer(const char *attributes, int32_t lowest, int32_t highest)
{
    keel_random random = keel_random_stream(2, 0);
    WRITE("<layer %s width='%d' height='%d'><data encoding='csv'>", attributes, COLUMNS, ROWS);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        uint32_t id = (uint32_t)(lowest + keel_random_below(&random, highest - lowest + 1));
        ids[i / COLUMNS][i % COLUMNS] = id ? id | (keel_random_bits(&random) & 0xE0000000) : 0;
        WRITE("%s%u", i ? "," : "", ids[i / COLUMNS][i % COLUMNS]);
    }
    WRITE("</data></layer>");
}

static keel_color tile_pixel(int32_t column, int32_t row, int32_t x, int32_t y, bool second_frame)
{
    uint32_t cell = ids[row][column], id = cell & 0xFF;
    bool is_tall = id == TALL_ID, swapped = cell & KEEL_MAP_FLIP_DIAGONAL;
    int32_t width = !is_tall ? CELL : swapped ? TALL_HEIGHT : TALL_WIDTH;
    int32_t height = !is_tall ? CELL : swapped ? TALL_WIDTH : TALL_HEIGHT;
    x -= column * CELL + (is_tall ? TALL_X : 0);
    y -= (row + 1) * CELL - height + (is_tall ? TALL_Y : 0);
    if (id == 0 || x < 0 || y < 0 || x >= width || y >= height) {
        return 0;
    }
    x = cell & KEEL_MAP_FLIP_X ? width - 1 - x : x;
    y = cell & KEEL_MAP_FLIP_Y ? height - 1 - y : y;
    keel_cell at = swapped ? (keel_cell){y, x} : (keel_cell){x, y};
    return is_tall ? tall[at.y][at.x] : small[at.y][(id == 4 && second_frame ? 0 : (int32_t)id - 1) * CELL + at.x];
}

/* Looks through every cell, from the last drawn. `order` has 1 for leftwards and 2 for upwards. */
static keel_color layer_pixel(int32_t x, int32_t y, int order, bool second_frame)
{
    keel_color color = 0;
    for (int i = ROWS * COLUMNS - 1; i >= 0 && !color; i--) {
        color = tile_pixel(order & 1 ? COLUMNS - 1 - i % COLUMNS : i % COLUMNS,
                           order & 2 ? ROWS - 1 - i / COLUMNS : i / COLUMNS, x, y, second_frame);
    }
    return color;
}

TEST(flipped_oversize_and_animated_tiles_match_a_per_pixel_reference_under_any_camera)
{
    const char *orders[] = {"renderorder='right-down'", "renderorder='left-down'", "renderorder='right-up'",
                            "renderorder='left-up'"};
    keel_random random = keel_random_stream(3, 0);
    for (int pass = 0; pass < 24; pass++) {
        begin_map(orders[pass % 4], COLUMNS, ROWS);
        write_random_layer("offsetx='5' offsety='-7'", 0, TALL_ID);
        keel_camera camera = {.position = {40, 30}, .anchor = {60, 45}, .zoom = pass < 8 ? 1 : 3};
        camera.angle = pass < 16 ? 0 : keel_random_between(&random, -3, 3);
        keel_canvas canvas = test_canvas((keel_canvas_format)(pass / 4 % 2), WIDTH, HEIGHT, KEEL_BLACK);
        keel_tile_view view = {&camera, .seconds = pass % 3 ? 0.16 : 0.11};
        assert_int_equal(keel_tile_draw_map(&canvas, end_map(), &view), KEEL_OK);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            int32_t x = i % WIDTH, y = i / WIDTH;
            double at[2];
            test_screen_to_world(&camera, x + 0.5, y + 0.5, at);
            if (fabs(at[0] - round(at[0])) > 2e-3 && fabs(at[1] - round(at[1])) > 2e-3) {
                keel_color color =
                    layer_pixel((int32_t)floor(at[0]) - 5, (int32_t)floor(at[1]) + 7, pass % 4, pass % 3 == 0);
                assert_int_equal(keel_canvas_get_pixel(&canvas, x, y), color | KEEL_BLACK);
            }
        }
    }
}

TEST(tiles_and_repeated_images_paint_each_pixel_once_at_any_angle_and_zoom)
{
    begin_map("", COLUMNS, ROWS);
    write_random_layer("tintcolor='#80000000' offsetx='90000' offsety='90000'", 1, 4);
    WRITE("<imagelayer tintcolor='#000000' opacity='0.5' repeatx='1' repeaty='1'><image "
          "source='small.png'/></imagelayer>");
    const keel_map *map = end_map();
    keel_random random = keel_random_stream(4, 0);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, 0);
    for (int i = 0; i < 300; i++) {
        keel_camera camera = test_random_camera(&random, i % 4 == 1 ? KEEL_WORLD_LIMIT : 4);
        camera.angle = i % 3 ? camera.angle : 0;
        if (i % 2 == 0) {
            camera.position = keel_vec2_add(camera.position, (keel_vec2){90048, 90036});
            camera.anchor = (keel_vec2){60, 45};
            camera.zoom = keel_random_between(&random, 2.7f, 9);
        }
        keel_canvas_clear(&canvas, 0);
        keel_tile_draw_layer(&canvas, map, keel_map_layer_at(map, i % 2), &(keel_tile_view){&camera});
        assert_int_equal(test_count_pixels(&canvas, 0x80000000), WIDTH * HEIGHT);
    }
}

TEST(an_image_one_pixel_wide_repeats_across_a_wide_canvas)
{
    const keel_color sky = KEEL_RGB(0x80C0FF);
    test_media_write_png("sky.png", &sky, 1, 1);
    begin_map("", COLUMNS, ROWS);
    WRITE("<imagelayer repeatx='1'><image source='sky.png'/></imagelayer>");
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 3840, 2, 0);
    keel_tile_draw_map(&canvas, end_map(), NULL);
    assert_int_equal(test_count_pixels(&canvas, sky), 3840);
}

TEST(only_the_tiles_in_view_are_visited)
{
    begin_map("", 400, 400);
    WRITE("<layer width='400' height='400'><data encoding='csv'>1");
    for (char *end = text + strlen(text), *last = end + 2 * (400 * 400 - 1); end < last; end += 2) {
        memcpy(end, ",1", 3);
    }
    WRITE("</data></layer>");
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 80, 80, 0);
    keel_tile_draw_map(&canvas, end_map(), &(keel_tile_view){&(keel_camera){.position = {1600, 1600}}});
    assert_in_range(canvas.counts.tiles, 10 * 10, 14 * 14);
}

TEST(a_layer_moves_by_its_parallax_and_never_steps_back)
{
    begin_map("", COLUMNS, ROWS);
    WRITE("<imagelayer parallaxx='0.25' parallaxy='0' offsetx='20'><image source='small.png'/></imagelayer>");
    const keel_map *map = end_map();
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, WIDTH, 20, 0);
    keel_camera camera = keel_camera_centered(WIDTH, 20);
    for (int32_t step = 0, last = WIDTH; step < 200; step++) {
        camera.position = (keel_vec2){(float)step * 1.3f, (float)step};
        keel_canvas_clear(&canvas, 0);
        keel_tile_draw_map(&canvas, map, &(keel_tile_view){&camera});
        int32_t left = 0;
        while (left < WIDTH && !keel_canvas_get_pixel(&canvas, left, 10)) {
            left++;
        }
        assert_near(left, 80 - camera.position.x / 4, 0.501);
        assert_true(left <= last);
        last = left;
    }
}

TEST(tile_objects_are_stretched_and_drawn_by_their_feet)
{
    begin_map("", COLUMNS, ROWS);
    WRITE("<objectgroup offsetx='4'>");
    for (int i = 0; i < 150; i++) { /* every foot from 0 to 149, shuffled */
        int foot = i * 67 % 150;
        WRITE("<object gid='%d' x='%d' y='%d' width='16' height='24'/>", 1 + foot % 3, foot % 7 * 5, foot);
    }
    WRITE("</objectgroup>");
    const keel_map *map = end_map();
    keel_canvas actual = test_canvas(KEEL_CANVAS_COLOR, 60, 150, 0);
    keel_canvas expected = test_canvas(KEEL_CANVAS_COLOR, 60, 150, 0);
    keel_tile_draw_map(&actual, map, &(keel_tile_view){.tiles_only = true});
    assert_same_picture(&actual, &expected, 0);
    keel_tile_draw_map(&actual, map, NULL);
    for (int32_t foot = 0; foot < 150; foot++) {
        keel_sprite sprite = keel_sprite_of_cell(map, keel_map_find_tile(map, 0, foot % 3), 0);
        sprite.scale = (keel_vec2){2, 3};
        sprite.position = (keel_vec2){(float)(foot % 7 * 5 + 4 + 8), (float)foot - 12};
        keel_sprite_draw(&expected, NULL, &sprite);
    }
    assert_same_picture(&actual, &expected, 0);
}

TEST(other_orientations_are_refused)
{
    begin_map("orientation='isometric'", COLUMNS, ROWS);
    write_random_layer("", 1, 4);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 9, 9, 0);
    assert_int_equal(keel_tile_draw_map(&canvas, end_map(), NULL), KEEL_UNSUPPORTED);
    assert_int_equal(test_count_pixels(&canvas, 0), 81);
}

static const keel_map *busy_map;

static void draw_busy_map(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    keel_camera camera = test_random_camera(&random, 50);
    camera.angle = seed % 3 ? camera.angle : 0;
    keel_tile_draw_map(canvas, busy_map, &(keel_tile_view){&camera, seed / 1000.0});
    camera.position = test_wild_point(&random);
    camera.zoom = seed % 3 ? 1 : test_wild_number(&random);
    keel_tile_draw_map(canvas, busy_map, &(keel_tile_view){&camera, seed / 1000.0});
}

TEST(no_layer_leaves_the_clip_or_changes_with_it)
{
    begin_map("", COLUMNS, ROWS);
    WRITE("<imagelayer repeatx='1' parallaxx='0.3'><image source='tall.png'/></imagelayer>");
    write_random_layer("opacity='0.7' tintcolor='#ff8040' offsetx='0.5'", 0, TALL_ID);
    WRITE("<objectgroup><object gid='5' x='30' y='40' width='40' height='9' rotation='30'/></objectgroup>");
    busy_map = end_map();
    assert_honors_clip(draw_busy_map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_oversize_and_animated_tiles_match_a_per_pixel_reference_under_any_camera),
        cmocka_unit_test(tiles_and_repeated_images_paint_each_pixel_once_at_any_angle_and_zoom),
        cmocka_unit_test(an_image_one_pixel_wide_repeats_across_a_wide_canvas),
        cmocka_unit_test(only_the_tiles_in_view_are_visited),
        cmocka_unit_test(a_layer_moves_by_its_parallax_and_never_steps_back),
        cmocka_unit_test(tile_objects_are_stretched_and_drawn_by_their_feet),
        cmocka_unit_test(other_orientations_are_refused),
        cmocka_unit_test(no_layer_leaves_the_clip_or_changes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
