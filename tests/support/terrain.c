#include "support/terrain.h"
#include "support/test.h"

#include <string.h>

keel_nav_tile test_tile(char symbol)
{
    static const struct {
        char symbol;
        keel_nav_tile tile;
    } legend[] = {{'#', {KEEL_NAV_SOLID, 1, 1}},        {'/', {KEEL_NAV_FLOOR, 0, 1}},
                  {'\\', {KEEL_NAV_FLOOR, 1, 0}},       {'a', {KEEL_NAV_FLOOR, 0, 0.5f}},
                  {'b', {KEEL_NAV_FLOOR, 0.5f, 1}},     {'B', {KEEL_NAV_FLOOR, 1, 0.5f}},
                  {'A', {KEEL_NAV_FLOOR, 0.5f, 0}},     {'p', {KEEL_NAV_FLOOR, 0, 0.25f}},
                  {'q', {KEEL_NAV_FLOOR, 0.25f, 0.5f}}, {'r', {KEEL_NAV_FLOOR, 0.5f, 0.75f}},
                  {'s', {KEEL_NAV_FLOOR, 0.75f, 1}},    {'S', {KEEL_NAV_FLOOR, 1, 0.75f}},
                  {'R', {KEEL_NAV_FLOOR, 0.75f, 0.5f}}, {'Q', {KEEL_NAV_FLOOR, 0.5f, 0.25f}},
                  {'P', {KEEL_NAV_FLOOR, 0.25f, 0}},    {'_', {KEEL_NAV_FLOOR, 0.5f, 0.5f}},
                  {'-', {KEEL_NAV_ONE_WAY, 1, 1}},      {'(', {KEEL_NAV_ONE_WAY, 0, 1}},
                  {')', {KEEL_NAV_ONE_WAY, 1, 0}},      {'H', {KEEL_NAV_LADDER}},
                  {'7', {KEEL_NAV_CEILING, 0, 1}},      {'F', {KEEL_NAV_CEILING, 1, 0}}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(legend); i++) {
        if (legend[i].symbol == symbol) {
            return legend[i].tile;
        }
    }
    assert_int_equal(symbol, ' ');
    return (keel_nav_tile){KEEL_NAV_OPEN};
}

keel_nav *test_nav(const char *const *rows, int side)
{
    int32_t width = (int32_t)strlen(rows[0]), height = 0;
    while (rows[height]) {
        assert_int_equal(strlen(rows[height++]), width);
    }
    keel_nav_desc desc = {.bounds = {side < 0 ? -width : 0, 0, width, height}, .tile_width = 16, .tile_height = 16};
    keel_nav *nav = keel_nav_init(test_memory(keel_nav_size(&desc)), keel_nav_size(&desc), &desc);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            keel_nav_tile tile = test_tile(rows[y][x]), mirrored = {tile.kind, tile.right, tile.left};
            assert_int_equal(keel_nav_set(nav, (keel_cell){side < 0 ? -1 - x : x, y}, side < 0 ? mirrored : tile),
                             KEEL_OK);
        }
    }
    return nav;
}
