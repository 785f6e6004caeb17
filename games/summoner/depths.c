/* Generated floors. The engine digs the rooms, and this stocks them: more, and worse, at each depth. */
#include "siege.h"

#include "keel/hash.h"

enum { MOST_ROOMS = 24, STOCK_STREAM = 3, WAKE_STEPS = 8 };

/* The tiles along a room's walls are always open. */
static keel_cell corner_of(keel_region room, int32_t corner)
{
    return (keel_cell){room.x + (corner & 1 ? room.width - 1 : 0), room.y + (corner & 2 ? room.height - 1 : 0)};
}

static void add_nest(summoner_floor *floor, keel_cell tile, int32_t kind, int32_t count, float rate)
{
    if (floor->nest_count < MAX_NESTS && count > 0) {
        floor->nests[floor->nest_count++] = (summoner_nest){tile, kind, count, rate, 2.5f, WAKE_STEPS};
    }
}

static void stock_room(summoner_floor *floor, keel_region room, int32_t depth, bool is_last, keel_random *random)
{
    keel_cell center = keel_dungeon_room_center(room);
    int32_t corner = keel_random_below(random, 4), danger = depth + is_last * 2;
    int32_t rats = 14 + 5 * danger + keel_random_below(random, 12);
    add_nest(floor, corner_of(room, corner), RAT, rats, keel_min(2.5f + 0.4f * (float)danger, 10.0f));
    if (keel_random_below(random, 3) < danger) {
        add_nest(floor, corner_of(room, corner ^ 3), SKELETON, 2 + danger,
                 keel_min(0.4f + 0.05f * (float)danger, 3.0f));
    }
    if (is_last) {
        floor->exit = center;
        add_nest(floor, corner_of(room, corner ^ 1), BRUTE, (depth + 1) / 2, 0.15f);
    } else if (keel_random_chance(random, 0.3f)) {
        floor->potions[floor->potion_count++] = corner_of(room, corner ^ 2);
    }
}

keel_status summoner_generate(keel_loader *loader, summoner_floor *floor)
{
    const summoner_tuning *tuning = loader->tuning;
    int32_t depth = 1 + ((const summoner_carry *)loader->carry)->depth;
    uint32_t seed = keel_hash_cell(loader->level->seed, depth, 0);
    keel_region rooms[MOST_ROOMS];
    keel_dungeon dungeon = {TILE_WALL, TILE_PILLAR, TILE_TRENCH, rooms, MOST_ROOMS};
    keel_status status = keel_dungeon_generate(&dungeon, floor->grid, &tuning->dungeon, seed);
    if (status != KEEL_OK) {
        return status;
    }
    int32_t count = keel_min_int(dungeon.room_count, MOST_ROOMS);
    keel_random random = keel_random_stream(seed, STOCK_STREAM);
    floor->start = count > 1 ? keel_dungeon_room_center(rooms[0]) : corner_of(rooms[0], 0);
    floor->wisp_count = keel_min_int(floor->wisp_count + depth / 4, MAX_WISPS);
    for (int32_t i = count > 1; i < count; i++) {
        stock_room(floor, rooms[i], depth, i == count - 1, &random);
    }
    return KEEL_OK;
}
