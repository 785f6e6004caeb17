/* Each allocation of an import fails in turn. The result is then the usual one or an error about memory, and never an
 * asset with something left out. */
#include "support/allocations.h"
#include "support/maps.h"
#include "support/media.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *import(const char *path, keel_error *error)
{
    const keel_media_options options = {0};
    return strstr(path, ".tmx")   ? (void *)keel_import_map(NULL, path, NULL, error)
           : strstr(path, ".svg") ? (void *)keel_import_drawing(NULL, path, error)
                                  : (void *)keel_import_sheet(NULL, path, &options, error);
}

/* Expat has the other name for a namespace that it could not store. */
static bool blames_memory(const keel_error *error)
{
    return strstr(error->message, "memory") || strstr(error->message, "unbound prefix");
}

static void fail_each_allocation(const char *path)
{
    uint32_t *usual = import(path, NULL); /* every asset begins with its size */
    assert_non_null(usual);
    size_t refusals = 0;
    for (size_t nth = 1, made = 1; nth <= made; nth++) {
        keel_error error = {0};
        allocations = 0;
        failing_allocation = nth;
        uint32_t *block = import(path, &error);
        failing_allocation = 0;
        made = allocations + 1;
        if (block ? *block != *usual || memcmp(block, usual, *usual) != 0 : !blames_memory(&error)) {
            fail_msg("%s, with allocation %zu failing: %s", path, nth, block ? "it differs" : error.message);
        }
        refusals += !block;
        free(block);
    }
    assert_true(refusals > 0);
    free(usual);
}

TEST(a_map_is_whole_or_refused)
{
    fail_each_allocation(TEST_MAP_CASES "template-gid.tmx");
    fail_each_allocation(TEST_MAP_CASES "group-inheritance.tmx");
    fail_each_allocation(TEST_MAP_CASES "negative-chunks.tmx");
    fail_each_allocation(TEST_MAP_CASES "collection-id-gaps.tmx");
    test_maps_write("a.tmx",
                    TEST_TMX("<layer><data encoding='base64' compression='zlib'>eJxjYEAFAAAQAAE=</data></layer>"));
    fail_each_allocation("a.tmx");
}

TEST(a_drawing_is_whole_or_refused)
{
    fail_each_allocation(KEEL_SOURCE_DIR "/tests/import/svg/illustrator.svg");
    fail_each_allocation(KEEL_SOURCE_DIR "/tests/import/svg/structure.svg");
    fail_each_allocation(KEEL_SOURCE_DIR "/tests/import/svg/strokes.svg");
}

TEST(a_sheet_is_whole_or_refused)
{
    fail_each_allocation(KEEL_SOURCE_DIR "/games/platformer/assets/art/logo.aseprite");
    fail_each_allocation(TEST_MAP_CASES "tiles.png");
}

int main(void)
{
    if (TEST_SANITIZED) {
        puts("skipped: the sanitizer has its own allocator");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_map_is_whole_or_refused),
        cmocka_unit_test(a_drawing_is_whole_or_refused),
        cmocka_unit_test(a_sheet_is_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
