#include "keel/autotile.h"

#include "keel/hash.h"
#include "world/grid_private.h"

enum { SIDES = 0x55, MOST_PICTURES = 48 };

typedef struct sheet {
    int32_t columns;
    bool has_corners;
    uint8_t neighborhoods[MOST_PICTURES]; /* row by row; the first of a repeat is the one used */
} sheet;

/* clang-format off */
static const sheet sheets[] = {
    [KEEL_AUTOTILE_16_COUNTING] = {4, false, {
          0,   1,   4,   5,
         16,  17,  20,  21,
         64,  65,  68,  69,
         80,  81,  84,  85}},
    [KEEL_AUTOTILE_16_BLOCK] = {4, false, {
         16,  20,  84,  80,
         17,  21,  85,  81,
          1,   5,  69,  65,
          0,   4,  68,  64}},
    [KEEL_AUTOTILE_47_COUNTING] = {8, true, {
          0,   1,   4,   5,   7,  16,  17,  20,
         21,  23,  28,  29,  31,  64,  65,  68,
         69,  71,  80,  81,  84,  85,  87,  92,
         93,  95, 112, 113, 116, 117, 119, 124,
        125, 127, 193, 197, 199, 209, 213, 215,
        221, 223, 241, 245, 247, 253, 255}},
    [KEEL_AUTOTILE_47_WANG] = {8, true, {
          0,   4,  92, 112,  28, 124, 116,  64,
         20,  84,  87, 221, 127, 255, 245,  80,
         29, 117,  85,  95, 247, 215, 209,   1,
         23, 213,  81,  31, 253, 125, 113,  16,
         21,  69,  93, 119, 223, 255, 241,  17,
          5,  68,  71, 193,   7, 199, 197,  65}},
    /* Its one blank holds a corner without sides, which nothing simplifies to. */
    [KEEL_AUTOTILE_47_GODOT] = {12, true, {
         16,  20,  84,  80, 213,  92, 116,  87,  28, 125, 124, 112,
         17,  21,  85,  81,  29, 127, 253, 113,  31, 119,   2, 245,
          1,   5,  69,  65,  23, 223, 247, 209,  95, 255, 221, 241,
          0,   4,  68,  64, 117,  71, 197,  93,   7, 199, 215, 193}},
};
/* clang-format on */

static const keel_autotile_picture absent = {-1, -1, 0, 0};

struct keel_autotile {
    int32_t width, height;
    uint32_t seed;
    uint8_t terrain, joins, ends_at_edge, layout;
    uint8_t variant_weights[KEEL_AUTOTILE_MAX_VARIANTS];
    keel_autotile_picture tiles[];
};

static bool is_known(keel_autotile_layout layout)
{
    return (uint32_t)layout < (uint32_t)KEEL_COUNT_OF(sheets);
}

uint8_t keel_autotile_simplify(keel_autotile_layout layout, uint8_t neighborhood)
{
    int32_t sides = neighborhood & SIDES;
    int32_t between_sides = sides << 1 & (sides >> 1 | sides << 7);
    return (uint8_t)(is_known(layout) && sheets[layout].has_corners ? sides | (neighborhood & between_sides) : sides);
}

keel_cell keel_autotile_place(keel_autotile_layout layout, uint8_t neighborhood)
{
    if (!is_known(layout)) {
        return (keel_cell){-1, -1};
    }
    uint8_t simple = keel_autotile_simplify(layout, neighborhood);
    int32_t index = 0;
    while (sheets[layout].neighborhoods[index] != simple) {
        index++;
    }
    return (keel_cell){index % sheets[layout].columns, index / sheets[layout].columns};
}

size_t keel_autotile_size(const keel_autotile_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height) || desc->terrain == 0 ||
        !is_known(desc->layout)) {
        return 0;
    }
    return sizeof(keel_autotile) + (size_t)(desc->width * desc->height) * sizeof(keel_autotile_picture);
}

keel_autotile *keel_autotile_init(void *memory, size_t size, const keel_autotile_desc *desc, const keel_grid *grid)
{
    size_t needed = keel_autotile_size(desc);
    if (!memory || needed == 0 || size < needed || grid->width != desc->width || grid->height != desc->height) {
        return NULL;
    }
    keel_autotile *autotile = memory;
    *autotile = (keel_autotile){.width = desc->width,
                                .height = desc->height,
                                .seed = desc->seed,
                                .terrain = desc->terrain,
                                .joins = desc->joins,
                                .ends_at_edge = desc->ends_at_edge,
                                .layout = (uint8_t)desc->layout};
    memcpy(autotile->variant_weights, desc->variant_weights, sizeof autotile->variant_weights);
    keel_autotile_update(autotile, grid, (keel_region){0, 0, desc->width, desc->height});
    return autotile;
}

static uint8_t neighborhood_of(const keel_autotile *autotile, const keel_grid *grid, keel_cell tile)
{
    static const keel_cell around[8] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    int32_t neighborhood = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(around); i++) {
        keel_cell other = {tile.x + around[i].x, tile.y + around[i].y};
        bool joins = keel_grid_holds(autotile->width, autotile->height, other)
                         ? keel_grid_get(grid, other) & (autotile->terrain | autotile->joins)
                         : !autotile->ends_at_edge;
        neighborhood |= joins << i;
    }
    return keel_autotile_simplify((keel_autotile_layout)autotile->layout, (uint8_t)neighborhood);
}

static uint8_t variant_of(const keel_autotile *autotile, keel_cell tile)
{
    uint32_t total = 0;
    for (int32_t i = 0; i < KEEL_AUTOTILE_MAX_VARIANTS; i++) {
        total += autotile->variant_weights[i];
    }
    uint8_t variant = 0;
    if (total > 0) {
        uint32_t draw = keel_hash_cell(autotile->seed, tile.x, tile.y) % total;
        for (; draw >= autotile->variant_weights[variant]; variant++) {
            draw -= autotile->variant_weights[variant];
        }
    }
    return variant;
}

static keel_autotile_picture blend_of(const keel_autotile *autotile, const keel_grid *grid, keel_cell tile)
{
    if (!(keel_grid_get(grid, tile) & autotile->terrain)) {
        return absent;
    }
    uint8_t neighborhood = neighborhood_of(autotile, grid, tile);
    keel_cell place = keel_autotile_place((keel_autotile_layout)autotile->layout, neighborhood);
    return (keel_autotile_picture){(int8_t)place.x, (int8_t)place.y, variant_of(autotile, tile), neighborhood};
}

void keel_autotile_update(keel_autotile *autotile, const keel_grid *grid, keel_region changed)
{
    keel_region whole = {0, 0, autotile->width, autotile->height};
    changed = keel_region_intersect(changed, whole);
    changed = keel_region_intersect((keel_region){changed.x - 1, changed.y - 1, changed.width + 2, changed.height + 2},
                                    whole);
    for (int32_t y = changed.y; y < changed.y + changed.height; y++) {
        for (int32_t x = changed.x; x < changed.x + changed.width; x++) {
            autotile->tiles[y * autotile->width + x] = blend_of(autotile, grid, (keel_cell){x, y});
        }
    }
}

keel_autotile_picture keel_autotile_at(const keel_autotile *autotile, keel_cell tile)
{
    return keel_grid_holds(autotile->width, autotile->height, tile) ? autotile->tiles[tile.y * autotile->width + tile.x]
                                                                    : absent;
}
