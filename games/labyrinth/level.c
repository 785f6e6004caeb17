/* A level is a map's properties. With the seed, they give the whole world. */
#include "view.h"

#include "keel/map.h"

/* At 80 units a cell, this keeps within KEEL_WORLD_LIMIT. */
enum { LEAST_LIMIT = 3, MOST_LIMIT = 1200 };

static const char *const property_names[] = {"limit",        "room_size", "beacons",    "leg",        "loops",
                                             "straightness", "rooms",     "head_start", "first_pace", "last_pace",
                                             "thread",       "empty",     "title",      "about",      "art",
                                             "ambient",      "lamp",      "glow",       "music",      NULL};

static keel_status read_limit(const keel_map *map, int32_t *limit, keel_error *error)
{
    keel_status status = keel_map_get_int(map, map->properties, "limit", LEAST_LIMIT, MOST_LIMIT, limit, error);
    int32_t asked = 0;
    if (status != KEEL_OK &&
        keel_map_get_int(map, map->properties, "limit", MOST_LIMIT, INT32_MAX, &asked, NULL) == KEEL_OK) {
        unsigned long long side = 2 * (unsigned long long)asked + 1, bits_a_cell = 8 + FLAG_BITS; /* id and flags */
        keel_error_append(error, "; a world that large would need %llu MB of memory",
                          side * side / 1024 * bits_a_cell / 8 / 1024 + 1);
    }
    return status;
}

static keel_status read_numbers(const keel_map *map, labyrinth_assets *assets, keel_maze_tuning *maze,
                                keel_error *error)
{
    const struct {
        const char *name;
        int32_t low, high, *value;
    } counts[] = {{"room_size", 2, 16, &maze->room_size},
                  {"beacons", 1, MOST_BEACONS, &assets->beacons},
                  {"leg", 2, 60, &assets->leg}};
    const struct {
        const char *name;
        float low, high, *value;
    } numbers[] = {{"loops", 0, 0.5f, &maze->loops},
                   {"straightness", 0, 1, &maze->straightness},
                   {"rooms", 0, 1, &maze->rooms},
                   {"head_start", 0, 600, &assets->head_start},
                   {"first_pace", 0.05f, 10, &assets->first_pace},
                   {"last_pace", 0.05f, 10, &assets->last_pace},
                   {"thread", 0, 600, &assets->thread}};
    keel_status status = KEEL_OK;
    for (int32_t i = 0; status == KEEL_OK && i < KEEL_COUNT_OF(counts); i++) {
        status = keel_map_get_int(map, map->properties, counts[i].name, counts[i].low, counts[i].high, counts[i].value,
                                  error);
    }
    for (int32_t i = 0; status == KEEL_OK && i < KEEL_COUNT_OF(numbers); i++) {
        status = keel_map_get_float(map, map->properties, numbers[i].name, numbers[i].low, numbers[i].high,
                                    numbers[i].value, error);
    }
    return status;
}

static keel_status build_world(keel_loader *loader, labyrinth_assets *assets, const keel_maze_tuning *maze,
                               int32_t limit, keel_error *error)
{
    keel_maze_variant weights[KEEL_MAZE_MAX_VARIANTS];
    int32_t variant_count = labyrinth_load_variants(loader->level, assets->variants, weights, error);
    if (variant_count == 0) {
        return KEEL_MALFORMED;
    }
    keel_world_grid_desc desc = {limit, KEEL_WORLD_GRID_WIDE};
    size_t size = keel_world_grid_size(&desc);
    keel_world_grid *world = keel_world_grid_init(keel_arena_reserve(loader->arena, size), size, &desc, error);
    if (!world) {
        return KEEL_FULL;
    }
    assets->world = world;
    keel_status status = keel_maze_build(world, &(keel_maze_desc){maze, weights, variant_count, assets->seed}, error);
    keel_cell start = {0, 0};
    keel_world_grid_set_id(world, start, keel_world_grid_id(world, start) & KEEL_DOOR_ALL); /* an empty hall */
    return status;
}

keel_status labyrinth_load(keel_loader *loader, keel_error *error)
{
    labyrinth_assets *assets = KEEL_ARENA_NEW(loader->arena, labyrinth_assets, 1);
    if (!assets) {
        return KEEL_FULL;
    }
    assets->seed = loader->level->seed;
    assets->beacons = 8;
    assets->leg = 12;
    assets->head_start = 10;
    assets->first_pace = assets->last_pace = 1;
    assets->thread = 4;
    keel_maze_tuning maze = keel_maze_defaults();
    int32_t limit = 100;

    const keel_map *map = loader->level->map;
    keel_status status = keel_map_check_spelling(map, map->properties, property_names, error);
    status = status == KEEL_OK ? read_limit(map, &limit, error) : status;
    status = status == KEEL_OK ? read_numbers(map, assets, &maze, error) : status;
    status = status == KEEL_OK ? labyrinth_load_look(loader, assets, error) : status;
    status = status == KEEL_OK ? build_world(loader, assets, &maze, limit, error) : status;

    loader->assets = assets;
    loader->state_size = sizeof(labyrinth_run) + keel_bit_matrix_size(&(keel_bit_matrix_desc){limit, FLAG_BITS});
    loader->cache_size = labyrinth_cache_size();
    loader->view_size = labyrinth_view_size();
    loader->pilot_size = labyrinth_pilot_size();
    loader->scratch_size = labyrinth_lighting_size();
    return status;
}
