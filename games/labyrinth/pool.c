/* The segments near the orb. Spawning one picks its tiles' pictures and places the sparks that have not been taken. */
#include "run.h"

#include "keel/hash.h"

/* The view is wider than the screen by as much as the camera leads the orb. */
static const keel_stream_desc stream_desc = {
    .cell_size = CELL, .view = {LABYRINTH_WIDTH + 100, LABYRINTH_HEIGHT + 100}, .margin = CELL / 2.0f};

enum { FRAMED = CELL_TILES + 2 };

keel_bit_matrix *labyrinth_flags(labyrinth_run *run)
{
    return (keel_bit_matrix *)(run + 1);
}

uint32_t labyrinth_flags_at(const labyrinth_run *run, keel_cell cell)
{
    return keel_bit_matrix_get((const keel_bit_matrix *)(run + 1), cell);
}

labyrinth_segment *labyrinth_segment_at(const labyrinth_cache *cache, keel_cell cell)
{
    int32_t slot = keel_stream_slot(cache->stream, cell);
    return slot < 0 ? NULL : &cache->pool[slot];
}

/* Floor has sixteen pictures to pick from. The rest have one for each set of sides at which they end. */
static uint8_t frame_for(uint8_t terrain[FRAMED][FRAMED], int32_t x, int32_t y, uint32_t luck)
{
    uint8_t own = terrain[y][x];
    uint32_t edges =
        (terrain[y - 1][x] != own ? KEEL_DOOR_NORTH : 0u) | (terrain[y][x + 1] != own ? KEEL_DOOR_EAST : 0u) |
        (terrain[y + 1][x] != own ? KEEL_DOOR_SOUTH : 0u) | (terrain[y][x - 1] != own ? KEEL_DOOR_WEST : 0u);
    return (uint8_t)(own * 16u + (own == TERRAIN_FLOOR ? luck % 16 : edges));
}

static void pick_frames(labyrinth_segment *segment, const labyrinth_assets *assets, keel_cell cell)
{
    keel_cell corner = {cell.x * CELL_TILES - 1, cell.y * CELL_TILES - 1};
    uint8_t terrain[FRAMED][FRAMED];
    for (int32_t y = 0; y < FRAMED; y++) {
        for (int32_t x = 0; x < FRAMED; x++) {
            terrain[y][x] = (uint8_t)labyrinth_terrain_at(assets, (keel_cell){corner.x + x, corner.y + y});
        }
    }
    for (int32_t y = 1; y <= CELL_TILES; y++) {
        uint32_t luck = keel_hash_cell(assets->seed, corner.x, corner.y + y);
        for (int32_t x = 1; x <= CELL_TILES; x++) {
            segment->frames[y - 1][x - 1] = frame_for(terrain, x, y, luck >> 4 * x);
        }
    }
}

static void spawn(labyrinth_segment *segment, const labyrinth_assets *assets, keel_cell cell, uint32_t flags)
{
    const labyrinth_variant *variant = labyrinth_variant_of(assets, cell);
    const labyrinth_hall *hall = labyrinth_hall_of(assets, cell);
    keel_vec2 corner = {(float)(cell.x * CELL + TILE), (float)(cell.y * CELL + TILE)};
    pick_frames(segment, assets, cell);
    for (int32_t i = 0; i < MOST_SPARKS; i++) {
        segment->sparks[i] = keel_vec2_add(corner, hall->sparks[i]);
    }
    segment->sparks_left = ((1u << variant->spark_count) - 1) & ~(flags / FLAG_SPARK_TAKEN);
    segment->lamp = keel_vec2_add(corner, hall->lamp);
    segment->has_lamp = variant->has_lamp;
}

/* A segment owns nothing outside its slot, so there is nothing to do for one that is recycled. */
void labyrinth_stream(keel_step *step, int32_t budget)
{
    const labyrinth_run *run = step->state;
    labyrinth_cache *cache = step->cache;
    keel_stream_update(cache->stream, run->orb.position, 0, budget);
    keel_cover_tiles spawned = keel_stream_spawned(cache->stream);
    for (int32_t i = 0; i < spawned.count; i++) {
        keel_cover_tile tile = spawned.tiles[i];
        spawn(&cache->pool[tile.slot], step->assets, tile.cell, labyrinth_flags_at(run, tile.cell));
    }
}

static size_t pool_size(void)
{
    return (size_t)keel_stream_capacity(&stream_desc) * sizeof(labyrinth_segment);
}

size_t labyrinth_cache_size(void)
{
    return keel_arena_footprint(sizeof(labyrinth_cache)) + keel_arena_footprint(keel_stream_size(&stream_desc)) +
           keel_arena_footprint(pool_size()) + labyrinth_route_size();
}

/* This runs on each frame of a rewind, so it touches only what is near the orb, whatever the world's size. */
void labyrinth_rebuild(keel_step *step)
{
    const labyrinth_run *run = step->state;
    const labyrinth_assets *assets = step->assets;
    keel_arena block = keel_arena_over(step->cache, labyrinth_cache_size());
    labyrinth_cache *cache = keel_arena_reserve(&block, sizeof *cache);
    size_t size = keel_stream_size(&stream_desc);
    cache->stream = keel_stream_init(keel_arena_reserve(&block, size), size, &stream_desc);
    cache->pool = keel_arena_reserve(&block, pool_size());
    cache->route = labyrinth_route_in(&block);
    labyrinth_stream(step, KEEL_STREAM_ALL);
    keel_cell goal = labyrinth_goal(run, assets);
    labyrinth_plan(&cache->route, assets, run->arriving ? goal : run->beacons[run->lit], goal);
}
