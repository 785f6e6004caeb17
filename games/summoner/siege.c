/* Where the parts of a siege lie in memory, and the fields that its heroes broadcast. */
#include "siege.h"

#include "keel/profiler.h"

enum { HUNTING_RADIUS = 5 };

static keel_traffic_field_desc traffic_desc(const summoner_floor *floor)
{
    return (keel_traffic_field_desc){floor->width, floor->height};
}

static keel_path_field_desc paths_desc(const summoner_floor *floor)
{
    return (keel_path_field_desc){.width = floor->width,
                                  .height = floor->height,
                                  .blocked_by = STOPS_FEET,
                                  .moves = KEEL_PATH_EIGHT_WAY,
                                  .has_costs = true,
                                  .nearest_approach = true};
}

/* The same code gives both: trenches stop a monster's straight walk, but not an arrow. */
static keel_vision_field_desc vision_desc(const summoner_floor *floor, bool for_targeting)
{
    return (keel_vision_field_desc){floor->width, floor->height, for_targeting ? STOPS_SHOTS : STOPS_FEET,
                                    for_targeting ? SUMMONER_SIGHT : HUNTING_RADIUS, MAX_HEROES};
}

size_t summoner_state_size(const summoner_floor *floor)
{
    keel_traffic_field_desc traffic = traffic_desc(floor);
    return sizeof(summoner_state) + (size_t)floor->monster_capacity * (sizeof(keel_chaser) + sizeof(summoner_vitals)) +
           keel_traffic_field_size(&traffic);
}

size_t summoner_cache_size(const summoner_floor *floor)
{
    keel_path_field_desc paths = paths_desc(floor);
    keel_vision_field_desc vision = vision_desc(floor, false), targeting = vision_desc(floor, true);
    return keel_arena_footprint(sizeof(summoner_fields)) + keel_arena_footprint(keel_path_field_size(&paths)) +
           keel_arena_footprint(keel_vision_field_size(&vision)) +
           keel_arena_footprint(keel_vision_field_size(&targeting));
}

static summoner_siege gather(const void *tuning, const summoner_floor *floor, void *state, void *cache, uint32_t tick)
{
    summoner_siege siege = {.tuning = tuning, .floor = floor, .state = state, .fields = cache, .tick = tick};
    siege.monsters = (keel_chaser *)(siege.state + 1);
    siege.vitals = (summoner_vitals *)(siege.monsters + floor->monster_capacity);
    siege.traffic = (keel_traffic_field *)(siege.vitals + floor->monster_capacity);
    return siege;
}

summoner_siege summoner_siege_of(keel_step *step)
{
    summoner_siege siege = gather(step->tuning, step->assets, step->state, step->cache, step->tick);
    siege.step = step;
    return siege;
}

summoner_siege summoner_siege_in(const keel_scene *scene)
{
    return gather(scene->tuning, scene->assets, (void *)scene->state, (void *)scene->cache, scene->tick);
}

keel_chase summoner_chase(const summoner_siege *siege)
{
    return (keel_chase){.grid = siege->floor->grid,
                        .blocked_by = STOPS_FEET,
                        .paths = siege->fields->paths,
                        .vision = siege->fields->vision,
                        .kinds = siege->tuning->bodies,
                        .kind_count = MONSTER_KINDS,
                        .blockers = siege->fields->bodies,
                        .blocker_count = 1 + siege->floor->wisp_count};
}

static keel_vision_field *new_vision(keel_arena *cache, keel_vision_field_desc desc)
{
    size_t size = keel_vision_field_size(&desc);
    return keel_vision_field_init(keel_arena_reserve(cache, size), size, &desc);
}

void summoner_rebuild(keel_step *step)
{
    summoner_siege siege = summoner_siege_of(step);
    keel_arena cache = keel_arena_over(step->cache, summoner_cache_size(siege.floor));
    keel_path_field_desc paths = paths_desc(siege.floor);
    size_t size = keel_path_field_size(&paths);
    siege.fields = KEEL_ARENA_NEW(&cache, summoner_fields, 1);
    siege.fields->paths = keel_path_field_init(keel_arena_reserve(&cache, size), size, &paths);
    siege.fields->vision = new_vision(&cache, vision_desc(siege.floor, false));
    siege.fields->targeting = new_vision(&cache, vision_desc(siege.floor, true));
    summoner_broadcast(&siege, true);
}

/* Every change of state ends with this, so the fields are always those that summoner_rebuild would give. */
void summoner_broadcast(summoner_siege *siege, bool traffic_changed)
{
    const summoner_state *state = siege->state;
    summoner_fields *fields = siege->fields;
    fields->bodies[0] = (keel_blocker){state->hero.position, SUMMONER_RADIUS};
    for (int32_t i = 0; i < MAX_WISPS; i++) {
        bool is_placed = state->wisps[i].status == WISP_PLACED;
        fields->bodies[1 + i] = (keel_blocker){state->wisps[i].position, is_placed ? ALLY_RADIUS : 0.0f};
    }
    bool moved = false;
    for (int32_t i = 0; i < MAX_HEROES; i++) {
        keel_cell tile =
            fields->bodies[i].radius > 0 ? summoner_tile_of(fields->bodies[i].position) : (keel_cell){-1, -1};
        moved |= !keel_cell_equal(tile, fields->tiles[i]);
        fields->tiles[i] = tile;
    }
    if (moved || traffic_changed) {
        const keel_grid *grid = siege->floor->grid;
        keel_profiler_begin(siege->step->profiler, "fields");
        keel_path_field_build(fields->paths, grid, fields->tiles, MAX_HEROES, keel_traffic_field_costs(siege->traffic));
        keel_vision_field_update(fields->vision, grid, fields->tiles, MAX_HEROES);
        keel_vision_field_update(fields->targeting, grid, fields->tiles, MAX_HEROES);
        keel_profiler_end(siege->step->profiler);
    }
}

void summoner_emit(summoner_siege *siege, int32_t kind, int32_t subject, keel_vec2 position)
{
    keel_step_emit(siege->step, (keel_event){kind, subject, position, 1.0f});
}

int32_t summoner_ticks(float seconds)
{
    return keel_max_int(keel_round_to_int(seconds * SUMMONER_TICK_RATE), 1);
}

keel_cell summoner_tile_of(keel_vec2 position)
{
    return (keel_cell){keel_floor_to_int(position.x / SUMMONER_TILE), keel_floor_to_int(position.y / SUMMONER_TILE)};
}

keel_vec2 summoner_center_of(keel_cell tile)
{
    return keel_vec2_scale((keel_vec2){(float)tile.x + 0.5f, (float)tile.y + 0.5f}, SUMMONER_TILE);
}
