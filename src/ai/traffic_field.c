#include "keel/traffic_field.h"

#include "world/grid_private.h"

enum { ONE = 256 }; /* the tuning is applied in fixed point */

struct keel_traffic_field {
    int32_t width, height;
    uint8_t costs[]; /* then the counts */
};

const keel_tunable keel_traffic_tunables[] = {
    KEEL_NUMBER(keel_traffic_tuning, body_cost, 0, 255, "What each body adds to the cost of its tile"),
    KEEL_NUMBER(keel_traffic_tuning, memory, 0, 0.95, "The share of its old cost that a tile keeps"),
    {0},
};

keel_traffic_tuning keel_traffic_defaults(void)
{
    return (keel_traffic_tuning){.body_cost = 6.0f, .memory = 0.7f};
}

size_t keel_traffic_field_size(const keel_traffic_field_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height)) {
        return 0;
    }
    return sizeof(keel_traffic_field) + 2 * (size_t)((desc->width * desc->height + 1) & ~1);
}

keel_traffic_field *keel_traffic_field_init(void *memory, size_t size, const keel_traffic_field_desc *desc)
{
    size_t needed = keel_traffic_field_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_traffic_field *field = memset(memory, 0, needed);
    field->width = desc->width;
    field->height = desc->height;
    return field;
}

void keel_traffic_field_add(keel_traffic_field *field, keel_cell tile)
{
    if (keel_grid_holds(field->width, field->height, tile)) {
        uint8_t *count = &field->costs[(field->height + tile.y) * field->width + tile.x];
        *count = (uint8_t)(*count + (*count < UINT8_MAX));
    }
}

void keel_traffic_field_settle(keel_traffic_field *field, const keel_traffic_tuning *tuning)
{
    int32_t body_cost = keel_round_to_int(keel_clamp(tuning->body_cost, 0.0f, 255.0f) * ONE);
    int32_t memory = keel_round_to_int(keel_clamp(tuning->memory, 0.0f, 0.95f) * ONE);
    int32_t tiles = field->width * field->height;
    uint8_t *costs = field->costs, *counts = costs + tiles;
    for (int32_t i = 0; i < tiles; i++) {
        int32_t wanted = keel_min_int(counts[i] * body_cost / ONE, UINT8_MAX);
        costs[i] = (uint8_t)(wanted + (costs[i] - wanted) * memory / ONE); /* rounds towards `wanted`, so it arrives */
    }
    memset(counts, 0, (size_t)tiles);
}

const uint8_t *keel_traffic_field_costs(const keel_traffic_field *field)
{
    return field->costs;
}

void keel_traffic_field_debug_draw(const keel_traffic_field *field, const keel_grid *grid, const keel_debug_draw *draw)
{
    keel_region shown =
        keel_region_intersect(keel_grid_shown(grid, draw), (keel_region){0, 0, field->width, field->height});
    for (int32_t i = 0; i < shown.width * shown.height; i++) {
        keel_cell tile = {shown.x + i % shown.width, shown.y + i / shown.width};
        int32_t cost = field->costs[tile.y * field->width + tile.x];
        if (cost > 0) {
            uint32_t opacity = (uint32_t)keel_min_int(0x28 + 6 * cost, 0xB0);
            keel_debug_fill(draw, keel_grid_rect(grid, tile), (KEEL_DEBUG_RED & 0xFFFFFFu) | opacity << 24);
            keel_debug_text(draw, keel_grid_center(grid, tile), KEEL_WHITE, "%d", (int)cost);
        }
    }
}
