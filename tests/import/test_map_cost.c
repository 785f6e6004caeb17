/* Ten times the cells cost at most twelve times as much to load. The program runs itself under valgrind, which counts
 * instructions and heap bytes the same on a busy machine as on a quiet one. */
#include "import/buffer.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "support/instructions.h"
#include "support/maps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum { WIDTH = 32, FEW_ROWS = 48, MOST_GROWTH = 12 };

static char program[4096];

static void add(keel_buffer *text, const char *format, ...) KEEL_PRINTF(2);

static void add(keel_buffer *text, const char *format, ...)
{
    char piece[512];
    va_list arguments;
    va_start(arguments, format);
    keel_buffer_add(text, piece, keel_format_list(piece, sizeof piece, format, arguments));
    va_end(arguments);
}

static int id_of(int cell)
{
    return (int)(keel_hash_cell(1, cell, 0) % 5);
}

static void add_ids(keel_buffer *text, int count)
{
    for (int i = 0; i < count; i++) {
        add(text, i ? ",%d" : "%d", id_of(i));
    }
}

static void open_xml(keel_buffer *text, int rows, int infinite)
{
    add(text, "<map width='%d' height='%d' infinite='%d' tilewidth='8' tileheight='8'>" TEST_TMX_TILESET, WIDTH, rows,
        infinite);
}

static void make_csv(keel_buffer *text, int rows)
{
    open_xml(text, rows, 0);
    add(text, "<layer><data encoding='csv'>");
    add_ids(text, WIDTH * rows);
    add(text, "</data></layer></map>");
}

static void make_zlib(keel_buffer *text, int rows)
{
    static uint32_t ids[WIDTH * FEW_ROWS * 10];
    static uint8_t packed[sizeof ids];
    for (int i = 0; i < WIDTH * rows; i++) {
        ids[i] = (uint32_t)id_of(i);
    }
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const uint8_t *)ids, (uLong)rows * WIDTH * sizeof *ids), Z_OK);
    open_xml(text, rows, 0);
    add(text, "<layer><data encoding='base64' compression='zlib'>");
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        int digit = (packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63;
        add(text, "%c", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit]);
    }
    add(text, "</data></layer></map>");
}

static void make_chunks(keel_buffer *text, int rows)
{
    open_xml(text, rows, 1);
    add(text, "<layer><data encoding='csv'>");
    for (int i = WIDTH * rows / 256; i > 0; i--) {
        add(text, "<chunk x='%d' y='%d' width='16' height='16'>", i % 2 * 16, i / 2 * -16);
        add_ids(text, 256);
        add(text, "</chunk>");
    }
    add(text, "</data></layer></map>");
}

static void make_objects(keel_buffer *text, int rows)
{
    open_xml(text, rows, 0);
    add(text, "<objectgroup>");
    for (int i = 0; i < rows * 2; i++) {
        add(text, "<object name='o%d' gid='1'><properties><property name='p%d' value='1'/></properties></object>", i,
            i);
    }
    add(text, "</objectgroup></map>");
}

static void make_json(keel_buffer *text, int rows)
{
    add(text,
        "{'width':%d,'height':%d,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1,'tilewidth':8,"
        "'tileheight':8,'image':'tiles.png'}],'layers':[{'type':'tilelayer','data':[",
        WIDTH, rows);
    add_ids(text, WIDTH * rows);
    add(text, "]}]}");
}

static void make_ldtk(keel_buffer *text, int rows)
{
    add(text,
        "{'defs':{'tilesets':[{'uid':1,'relPath':'tiles.png'}]},'levels':[{'pxWid':64,'pxHei':%d,"
        "'layerInstances':[{'__tilesetDefUid':1,'gridTiles':[",
        rows * 16);
    for (int i = 0; i < rows * 4; i++) {
        add(text, "%s{'px':[%d,%d],'src':[0,0]}", i ? "," : "", id_of(i) % 4 * 16, i / 4 * 16);
    }
    add(text, "]}]}]}");
}

static const struct {
    const char *name;
    void (*make)(keel_buffer *text, int rows);
} kinds[] = {{"csv.tmx", make_csv},         {"zlib.tmx", make_zlib},  {"chunks.tmx", make_chunks},
             {"objects.tmx", make_objects}, {"array.tmj", make_json}, {"stacked.ldtk", make_ldtk}};

static void write_maps(void)
{
    for (int32_t i = 0; i < 2 * KEEL_COUNT_OF(kinds); i++) {
        keel_buffer text = {0};
        kinds[i / 2].make(&text, i % 2 ? FEW_ROWS * 10 : FEW_ROWS);
        char path[64], *whole = keel_buffer_take(&text, NULL);
        keel_format(path, sizeof path, "%d-%s", (int)i % 2, kinds[i / 2].name);
        test_maps_write(path, "%s", whole);
        free(whole);
    }
}

/* Loads each file in a process of its own, so that valgrind writes a report for each. */
static int load_all(void)
{
    int failures = 0;
    for (int32_t i = 0; i < 2 * KEEL_COUNT_OF(kinds); i++) {
        char path[64], report[64];
        keel_format(path, sizeof path, "%d-%s", (int)i % 2, kinds[i / 2].name);
        pid_t child = fork();
        if (child == 0) {
            _exit(keel_import_map(NULL, path, NULL, NULL) == NULL);
        }
        int status = 1;
        waitpid(child, &status, 0);
        keel_format(report, sizeof report, "report.%d", (int)child);
        keel_format(path, sizeof path, "report-%d", (int)i);
        failures += status != 0 || rename(report, path) != 0;
    }
    return failures;
}

/* The largest number that follows `key` in a report. */
static double read_report(int32_t index, const char *key)
{
    char path[64];
    keel_format(path, sizeof path, "report-%d", (int)index);
    size_t size = 0;
    char *text = keel_file_read(path, 1 << 26, &size, NULL);
    double largest = 0;
    for (const char *found = text; found && (found = strstr(found + 1, key));) {
        largest = fmax(largest, strtod(found + strlen(key), NULL));
    }
    free(text);
    return largest;
}

static void assert_growth(const char *tool, const char *key, const char *unit)
{
    test_need_valgrind();
    write_maps();
    char command[512];
    setenv("PROGRAM", program, 1);
    keel_format(command, sizeof command, "valgrind -q %s \"$PROGRAM\" load", tool);
    assert_int_equal(system(command), 0);
    for (int32_t i = 0; i < KEEL_COUNT_OF(kinds); i++) {
        double few = read_report(2 * i, key), many = read_report(2 * i + 1, key);
        print_message("%-13s %9.0f and %9.0f %s: %.1f times\n", kinds[i].name, few, many, unit, many / few);
        assert_true(many > few && many <= MOST_GROWTH * few);
    }
}

TEST(instructions_grow_with_the_cells_and_no_faster)
{
    assert_growth("--tool=callgrind --toggle-collect=keel_import_map --callgrind-out-file=report.%p",
                  "\ntotals: ", "instructions");
}

TEST(peak_memory_grows_with_the_cells_and_no_faster)
{
    assert_growth("--tool=massif --depth=1 --massif-out-file=report.%p", "\nmem_heap_B=", "bytes");
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        return load_all();
    }
    const struct CMUnitTest tests[] = {
        MAP_TEST(instructions_grow_with_the_cells_and_no_faster),
        MAP_TEST(peak_memory_grows_with_the_cells_and_no_faster),
    };
    return realpath(argv[0], program) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
