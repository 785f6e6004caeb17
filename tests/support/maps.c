#include "support/maps.h"

#include "keel/format.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOG_SIZE = 8192, PATH_SIZE = 4096 };

static char folder[TEST_SCRATCH_SIZE], warnings[LOG_SIZE], dependencies[LOG_SIZE];

static void add_line(char *log, const char *line)
{
    keel_format(log + strlen(log), LOG_SIZE - strlen(log), "%s\n", line);
}

static void note_warning(void *user, const char *message)
{
    (void)user;
    add_line(warnings, message);
}

static void note_dependency(void *user, const char *path)
{
    (void)user;
    add_line(dependencies, path);
}

const keel_importer test_maps_importer = {.warn = note_warning, .depend = note_dependency};

const char *test_maps_warnings(void)
{
    return warnings;
}

const char *test_maps_dependencies(void)
{
    return dependencies;
}

int test_maps_enter(void **state)
{
    (void)state;
    if (!test_scratch_make(folder) || chdir(folder) != 0) {
        return -1;
    }
    warnings[0] = dependencies[0] = 0;
    test_maps_copy(TEST_MAP_CASES "tiles.png", "tiles.png");
    return 0;
}

int test_maps_leave(void **state)
{
    (void)state;
    return chdir("..") || !test_scratch_remove(folder);
}

void test_maps_write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char parent[PATH_SIZE];
        keel_format(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0777);
    }
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size);
    assert_true(file && fclose(file) == 0);
    test_scratch_keep_sample(path);
}

void test_maps_write(const char *path, const char *format, ...)
{
    static char text[1 << 20];
    va_list arguments;
    va_start(arguments, format);
    size_t size = keel_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_true(size < sizeof text - 1);
    bool is_json = strchr(strrchr(path, '.'), 'j') || strstr(path, ".ldtk");
    for (char *quote = text; is_json && (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    test_maps_write_bytes(path, text, size);
}

void test_maps_copy(const char *from, const char *to)
{
    size_t size = 0;
    void *bytes = keel_file_read(from, SIZE_MAX / 2, &size, NULL);
    assert_non_null(bytes);
    test_maps_write_bytes(to, bytes, size);
    free(bytes);
}

const keel_map *test_maps_load(const char *path)
{
    keel_error error = {0};
    keel_map *map = keel_import_map(&test_maps_importer, path, NULL, &error);
    const keel_map *kept =
        map ? keel_pack_check_map(memcpy(test_memory(map->size), map, map->size), map->size, &error) : NULL;
    free(map);
    assert_string_equal(error.message, "");
    assert_non_null(kept);
    return kept;
}

const keel_map *test_maps_load_text(const char *path, const char *text)
{
    test_maps_write(path, "%s", text);
    return test_maps_load(path);
}

void test_maps_refused(const char *path, keel_status status, const char *part, const char *file, int line)
{
    keel_error error = {.message = "no error"};
    keel_map *map = keel_import_map(&test_maps_importer, path, NULL, &error);
    bool refused = !map;
    free(map);
    test_contains(error.message, part, file, line);
    test_contains(refused ? keel_status_name(error.status) : "a map", keel_status_name(status), file, line);
}

int32_t test_maps_id_at(const keel_map *map, int32_t layer, int32_t x, int32_t y)
{
    const keel_map_tile *tile = keel_map_tile_of(map, keel_map_cell_at(map, keel_map_layer_at(map, layer), x, y));
    return tile ? tile->id : -1;
}
