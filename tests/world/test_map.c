#include "keel/format.h"
#include "keel/random.h"
#include "keel/tile_draw.h"
#include "support/maps.h"

#include <stdlib.h>
#include <string.h>

static const keel_map *load_properties(void)
{
    test_maps_write("deep/cave.tmx", TEST_TMX("<objectgroup><object id='4' name='gate'/></objectgroup><properties>\n"
                                              "<property name='keys' type='int' value='12'/>\n"
                                              "<property name='mass' type='float' value='0.1'/>\n"
                                              "<property name='Laps' value='3'/>\n"
                                              "<property name='mood' value='Grumpy'/>\n"
                                              "<property name='open' type='bool' value='true'/>\n"
                                              "<property name='glow' type='color' value='#80102030'/>\n"
                                              "<property name='unset' type='color' value=''/>\n"
                                              "<property name='gate' type='object' value='4'/>\n"
                                              "<property name='gone' type='object' value='5'/>\n"
                                              "<property name='big' type='int' value='2147483647'/></properties>"));
    test_maps_copy("tiles.png", "deep/tiles.png");
    return test_maps_load("deep/cave.tmx");
}

static const char *const moods[] = {"calm", "grumpy", "wild", NULL};

TEST(getters_give_values_and_leave_defaults_alone)
{
    const keel_map *map = load_properties();
    int32_t whole = 7;
    assert_int_equal(keel_map_get_int(map, map->properties, "absent", 0, 1, &whole, NULL), KEEL_OK);
    assert_int_equal(whole, 7);
    assert_int_equal(keel_map_get_int(map, map->properties, "laps", 3, 3, &whole, NULL), KEEL_OK);
    assert_int_equal(whole, 3);
    keel_map_get_int(map, map->properties, "big", 0, INT32_MAX, &whole, NULL);
    assert_int_equal(whole, INT32_MAX);
    keel_map_get_choice(map, map->properties, "mood", moods, &whole, NULL);
    assert_int_equal(whole, 1);
    float mass = 0;
    keel_map_get_float(map, map->properties, "mass", 0.1f, 0.1f, &mass, NULL);
    assert_near(mass, 0.1f, 0);
    bool open = false;
    keel_map_get_bool(map, map->properties, "open", &open, NULL);
    assert_true(open);
    keel_color color = 0;
    keel_map_get_color(map, map->properties, "glow", &color, NULL);
    assert_int_equal(keel_map_get_color(map, map->properties, "unset", &color, NULL), KEEL_OK);
    assert_int_equal(color, 0x80102030);
    const keel_map_object *gate = NULL;
    keel_map_get_object(map, map->properties, "gate", &gate, NULL);
    assert_ptr_equal(gate, keel_map_object_at(map, 0));
}

TEST(getters_name_the_file_line_cause_and_mend)
{
    const keel_map *map = load_properties();
    keel_error error;
    int32_t whole = 7;
    assert_int_equal(keel_map_get_int(map, map->properties, "keys", 0, 9, &whole, &error), KEEL_RANGE);
    assert_string_equal(error.message, "cave.tmx:2: \"keys\" is 12; use a whole number from 0 to 9");
    assert_int_equal(keel_map_get_int(map, map->properties, "mass", 0, 9, &whole, &error), KEEL_MALFORMED);
    assert_int_equal(keel_map_get_int(map, map->properties, "gate", 0, 9, &whole, &error), KEEL_MALFORMED);
    keel_map_get_choice(map, map->properties, "keys", moods, &whole, &error);
    assert_string_equal(error.message, "cave.tmx:2: \"keys\" is 12; use calm, grumpy or wild");
    assert_int_equal(whole, 7);
    keel_map_get_float(map, map->properties, "mood", 0, 1.5f, &(float){0}, &error);
    assert_string_equal(error.message, "cave.tmx:5: \"mood\" is \"Grumpy\"; use a number from 0 to 1.5");
    assert_int_equal(keel_map_get_float(map, map->properties, "mass", 1, 2, &(float){0}, NULL), KEEL_RANGE);
    assert_int_equal(keel_map_get_bool(map, map->properties, "keys", &(bool){0}, NULL), KEEL_MALFORMED);
    assert_int_equal(keel_map_get_color(map, map->properties, "mood", &(keel_color){0}, NULL), KEEL_MALFORMED);
    keel_map_get_object(map, map->properties, "gone", &(const keel_map_object *){0}, &error);
    assert_contains(error.message, "cave.tmx:10: \"gone\"");
    keel_map_fail(map, keel_map_object_at(map, 0)->source, &error, "needs %d posts", 2);
    assert_string_equal(error.message, "cave.tmx:1: needs 2 posts");
}

enum { SIDE = 24, CHUNK = 4 };

/* Writes some of the chunks of a square in a shuffled order, and the ids of the tiles in them to `expected`. */
static void write_chunks(keel_random *random, int32_t expected[SIDE][SIDE])
{
    int32_t order[(SIDE / CHUNK) * (SIDE / CHUNK)];
    for (int32_t i = 0; i < KEEL_COUNT_OF(order); i++) {
        order[i] = i;
    }
    keel_random_shuffle(random, order, KEEL_COUNT_OF(order), sizeof *order);
    memset(expected, -1, sizeof(int32_t[SIDE][SIDE]));
    char text[8192] = "", *end = text;
    for (int32_t i = keel_random_below(random, KEEL_COUNT_OF(order)); i < KEEL_COUNT_OF(order); i++) {
        int left = (int)order[i] % (SIDE / CHUNK) * CHUNK, top = (int)order[i] / (SIDE / CHUNK) * CHUNK;
        end += keel_format(end, 99, "<chunk x='%d' y='%d' width='4' height='4'>", left - SIDE / 2, top - SIDE / 2);
        for (int32_t cell = 0; cell < CHUNK * CHUNK; cell++) {
            int32_t id = expected[top + cell / CHUNK][left + cell % CHUNK] = keel_random_below(random, 5) - 1;
            end += keel_format(end, 9, "%d,", (int)id + 1);
        }
        end += keel_format(end, 9, "</chunk>");
    }
    test_maps_write("a.tmx",
                    "<map infinite='1' tilewidth='8' tileheight='8'>" TEST_TMX_TILESET
                    "<layer><data encoding='csv'>%s</data></layer></map>",
                    text);
}

TEST(cells_and_rows_agree_with_a_plain_array_however_chunks_lie)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t round = 0; round < 40; round++) {
        int32_t expected[SIDE][SIDE];
        write_chunks(&random, expected);
        const keel_map *map = test_maps_load("a.tmx");
        const keel_map_layer *layer = keel_map_layer_at(map, 0);
        for (int32_t y = 0; y < SIDE; y++) {
            int32_t walked[SIDE];
            memset(walked, -1, sizeof walked);
            for (keel_map_row row = {.x = INT32_MIN};
                 (row = keel_map_row_from(map, layer, row.x + row.count, y - SIDE / 2)).count;) {
                for (int32_t i = 0; i < row.count; i++) {
                    walked[row.x + i + SIDE / 2] = (int32_t)row.cells[i] - 1;
                }
            }
            assert_memory_equal(walked, expected[y], sizeof walked);
            for (int32_t x = 0; x < SIDE; x++) {
                assert_int_equal(test_maps_id_at(map, 0, x - SIDE / 2, y - SIDE / 2), expected[y][x]);
            }
        }
    }
}

TEST(whatever_is_out_of_range_is_empty)
{
    const keel_map *map = test_maps_load(TEST_MAP_CASES "flip-flags.tmx");
    static const int32_t outside[] = {INT32_MIN, -1, 4, INT32_MAX};
    for (int32_t i = 0; i < KEEL_COUNT_OF(outside); i++) {
        assert_int_equal(test_maps_id_at(map, 0, outside[i], 0) + test_maps_id_at(map, 0, 0, outside[i]), -2);
        assert_int_equal(test_maps_id_at(map, outside[i], 0, 0), -1);
        assert_null(keel_map_object_at(map, outside[i]));
        assert_null(keel_map_tile_at(map, outside[i]));
        assert_null(keel_map_image_at(map, outside[i]));
        assert_int_equal(keel_map_find_tile(map, 0, outside[i]), 0);
    }
    assert_null(keel_map_find_layer(map, "groun"));
    assert_int_equal(keel_map_value_at(map, NULL, 0, 0), 0);
    assert_string_equal(keel_map_string(map, UINT32_MAX), "");
}

/* Follows every reference as a game would, without a check. The sanitizers see any that leads outside. */
static size_t use_everything(const keel_map *map)
{
    size_t length = 0;
    for (const keel_map_object *object = NULL; (object = keel_map_next_object(map, NULL, object));) {
        length += strlen(keel_map_string(map, keel_map_layer_at(map, object->layer)->name));
        length += strlen(keel_map_get_string(map, object->properties, "hp", ""));
        assert_true(keel_is_finite(keel_map_object_point(map, object, object->points.count - 1).x));
    }
    static keel_color pixels[32 * 32];
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, pixels, 32, 32, 0);
    keel_tile_draw_map(&canvas, map, &(keel_tile_view){.seconds = 0.15});
    return length;
}

TEST(a_damaged_block_is_refused_or_safe_to_use)
{
    static const char *const names[] = {TEST_MAP_CASES "template-gid.tmx", TEST_MAP_CASES "large-tiles.tmx"};
    static const uint32_t words[] = {0, 1, 5, 1000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    int32_t refused = 0, accepted = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(names); i++) {
        const keel_map *good = test_maps_load(names[i]);
        uint32_t *copy = malloc(good->size);
        for (size_t at = 0; copy && at < good->images.offset / 4 + 12; at++) {
            for (int32_t j = 0; j < KEEL_COUNT_OF(words); j++) {
                memcpy(copy, good, good->size);
                copy[at] = words[j];
                const keel_map *map = keel_pack_check_map(copy, good->size, NULL);
                refused += !map;
                accepted += map && use_everything(map) < good->size;
            }
        }
        free(copy);
        assert_null(keel_map_check(good, good->size - 1, NULL));
        assert_null(keel_map_check((const char *)good + 1, good->size - 1, NULL));
    }
    assert_true(refused > 1000 && accepted > 1000);
}

TEST(the_stored_format_stays_as_it_is)
{
    const size_t sizes[] = {sizeof(keel_map),         sizeof(keel_map_layer), sizeof(keel_map_object),
                            sizeof(keel_map_tileset), sizeof(keel_map_tile),  sizeof(keel_map_property),
                            sizeof(keel_map_stacked), sizeof(keel_map_frame)};
    const size_t documented[] = {208, 156, 80, 48, 56, 36, 24, 8};
    assert_memory_equal(sizes, documented, sizeof sizes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(getters_give_values_and_leave_defaults_alone),
        MAP_TEST(getters_name_the_file_line_cause_and_mend),
        MAP_TEST(cells_and_rows_agree_with_a_plain_array_however_chunks_lie),
        MAP_TEST(whatever_is_out_of_range_is_empty),
        MAP_TEST(a_damaged_block_is_refused_or_safe_to_use),
        MAP_TEST(the_stored_format_stays_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
