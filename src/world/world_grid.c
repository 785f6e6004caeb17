#include "world/world_grid_private.h"

#include <string.h>

enum { SPAWNED = 0x80, SEVEN_BITS = 0x7F, EIGHT_BITS = 0xFF };

static uint64_t bytes_for(int32_t limit)
{
    uint64_t side = 2 * (uint64_t)limit + 1;
    return sizeof(keel_world_grid) + (side + 1) * (side + 2);
}

static bool makes_sense(const keel_world_grid_desc *desc)
{
    return desc && desc->limit >= 0 && (desc->form == KEEL_WORLD_GRID_PACKED || desc->form == KEEL_WORLD_GRID_WIDE);
}

size_t keel_world_grid_size(const keel_world_grid_desc *desc)
{
    return makes_sense(desc) && desc->limit <= KEEL_WORLD_GRID_MAX_LIMIT ? (size_t)bytes_for(desc->limit) : 0;
}

keel_world_grid *keel_world_grid_init(void *memory, size_t size, const keel_world_grid_desc *desc, keel_error *error)
{
    if (!makes_sense(desc)) {
        keel_fail(error, KEEL_INVALID, "a world needs a limit of 0 or more, and the packed or the wide form");
        return NULL;
    }
    size_t needed = keel_world_grid_size(desc), given = memory ? size : 0;
    if (needed == 0) {
        unsigned long long side = 2 * (unsigned long long)desc->limit + 1;
        keel_fail(error, KEEL_LIMIT, "a world with a limit of %d needs over %llu bytes; use a limit of at most %d",
                  (int)desc->limit, side * side, KEEL_WORLD_GRID_MAX_LIMIT);
        return NULL;
    }
    if (given < needed) {
        keel_fail(error, KEEL_FULL, "a world with a limit of %d needs %zu bytes, and there are %zu; lower the limit",
                  (int)desc->limit, needed, given);
        return NULL;
    }
    keel_world_grid *world = memset(memory, 0, needed);
    world->limit = desc->limit;
    world->id_mask = desc->form == KEEL_WORLD_GRID_WIDE ? EIGHT_BITS : SEVEN_BITS;
    return world;
}

keel_world_grid_desc keel_world_grid_describe(const keel_world_grid *world)
{
    return (keel_world_grid_desc){world->limit,
                                  world->id_mask == EIGHT_BITS ? KEEL_WORLD_GRID_WIDE : KEEL_WORLD_GRID_PACKED};
}

static uint32_t byte_at(const keel_world_grid *world, keel_cell cell)
{
    return keel_within_limit(world->limit, cell) ? world->cells[keel_world_grid_index(world, cell)]
                                                 : KEEL_WORLD_GRID_WALL;
}

static keel_status set_bits(keel_world_grid *world, keel_cell cell, uint32_t mask, uint32_t bits)
{
    if (!keel_within_limit(world->limit, cell) || (bits & ~mask)) {
        return KEEL_RANGE;
    }
    uint8_t *byte = &world->cells[keel_world_grid_index(world, cell)];
    *byte = (uint8_t)((*byte & ~mask) | bits);
    return KEEL_OK;
}

uint8_t keel_world_grid_id(const keel_world_grid *world, keel_cell cell)
{
    return (uint8_t)(byte_at(world, cell) & world->id_mask);
}

keel_status keel_world_grid_set_id(keel_world_grid *world, keel_cell cell, int32_t id)
{
    return set_bits(world, cell, world->id_mask, (uint32_t)id);
}

bool keel_world_grid_is_spawned(const keel_world_grid *world, keel_cell cell)
{
    return (byte_at(world, cell) & ~world->id_mask) != 0;
}

keel_status keel_world_grid_set_spawned(keel_world_grid *world, keel_cell cell, bool spawned)
{
    return world->id_mask & SPAWNED ? KEEL_UNSUPPORTED : set_bits(world, cell, SPAWNED, spawned ? SPAWNED : 0);
}
