/* For tests that write map files and import them. */
#ifndef KEEL_TEST_MAPS_H
#define KEEL_TEST_MAPS_H

#include "keel/import.h"
#include "support/test.h"

/* The small maps that the tests keep, each made after a fault that other loaders have had. */
#define TEST_MAP_CASES KEEL_SOURCE_DIR "/tests/import/maps/"

/* Pieces of a map in XML, on line 1: 2x2 cells of 8 pixels, and the four tiles of tiles.png. */
#define TEST_TMX_OPEN "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>"
#define TEST_TMX_TILESET                                                                                               \
    "<tileset firstgid='1' name='four' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>"
#define TEST_TMX(body) TEST_TMX_OPEN TEST_TMX_TILESET body "</map>"

/* A cmocka set-up and tear-down: the test runs in a new folder that holds only tiles.png. */
int test_maps_enter(void **state);
int test_maps_leave(void **state);
#define MAP_TEST(name) cmocka_unit_test_setup_teardown(name, test_maps_enter, test_maps_leave)

/* These make the folders that they need. In a file named like JSON, each ' is written as ". */
void test_maps_write(const char *path, const char *format, ...) KEEL_PRINTF(2);
void test_maps_write_bytes(const char *path, const void *bytes, size_t size);
void test_maps_copy(const char *from, const char *to);

/* Gathers what it is told, a line each, in the two texts below. */
extern const keel_importer test_maps_importer;
const char *test_maps_warnings(void);
const char *test_maps_dependencies(void);

/* Imports a file, or writes one and imports that. The map passes its check, and lasts until the program ends. */
const keel_map *test_maps_load(const char *path);
const keel_map *test_maps_load_text(const char *path, const char *text);

/* The import fails with that status, and a message that has `part` in it. */
#define assert_map_refused(path, status, part) test_maps_refused((path), (status), (part), __FILE__, __LINE__)
void test_maps_refused(const char *path, keel_status status, const char *part, const char *file, int line);

/* The id, in its tileset, of the tile in a cell of a layer, or -1 for an empty cell. */
int32_t test_maps_id_at(const keel_map *map, int32_t layer, int32_t x, int32_t y);

#define assert_text(map, text, expected) assert_string_equal(keel_map_string((map), (text)), (expected))
#define assert_property(map, span, name, expected)                                                                     \
    assert_string_equal(keel_map_get_string((map), (span), (name), "(absent)"), (expected))
#define assert_at(v, expected_x, expected_y)                                                                           \
    (assert_near((v).x, (expected_x), 1e-3), assert_near((v).y, (expected_y), 1e-3))

#endif
