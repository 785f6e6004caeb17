/* Reads segment variants: maps of 4x4 tiles under assets/segments/, each drawn one way round and turned to fit. */
#include "run.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"

#include <string.h>

#define PREFIX "segment."

enum { HALL = HALL_TILES * TILE };
enum { TWO_SLIPS = 4 }; /* as a suggestion's distance */

/* What a file's "fits" may say, and the doors that it is then drawn for. */
static const char *const fit_names[] = {"any", "dead-end", "straight", "bend", "fork", "crossing", "room", NULL};
static const struct {
    uint16_t shapes;
    uint32_t doors;
    keel_maze_place place;
} fits[] = {{0, 0, KEEL_MAZE_ANYWHERE},
            {KEEL_MAZE_DEAD_ENDS, KEEL_DOOR_WEST, KEEL_MAZE_IN_CORRIDORS},
            {KEEL_MAZE_STRAIGHTS, KEEL_DOOR_WEST | KEEL_DOOR_EAST, KEEL_MAZE_IN_CORRIDORS},
            {KEEL_MAZE_BENDS, KEEL_DOOR_WEST | KEEL_DOOR_SOUTH, KEEL_MAZE_IN_CORRIDORS},
            {KEEL_MAZE_FORKS, KEEL_DOOR_WEST | KEEL_DOOR_EAST | KEEL_DOOR_SOUTH, KEEL_MAZE_IN_CORRIDORS},
            {KEEL_MAZE_CROSSINGS, 0, KEEL_MAZE_IN_CORRIDORS},
            {0, 0, KEEL_MAZE_IN_ROOMS}};

static keel_status read_terrain(const keel_map *map, labyrinth_hall *hall, keel_error *error)
{
    static const char *const classes[] = {"wall", "pit", "ice", "boost", "floor"};
    const keel_map_layer *layer = keel_map_find_layer(map, "hall");
    if (!layer || map->bounds.width != HALL_TILES || map->bounds.height != HALL_TILES || map->tile_width != TILE) {
        return keel_map_fail(map, map->source, error, "a segment needs a layer \"hall\" of 4x4 tiles of 16 pixels");
    }
    for (int32_t i = 0; i < HALL_TILES * HALL_TILES; i++) {
        int32_t x = i % HALL_TILES, y = i / HALL_TILES, terrain = 0;
        const keel_map_tile *tile = keel_map_tile_of(map, keel_map_cell_at(map, layer, x, y));
        while (tile && terrain <= TERRAIN_FLOOR && !keel_map_is(map, tile->class_name, classes[terrain])) {
            terrain++;
        }
        if (terrain > TERRAIN_FLOOR) {
            return keel_map_fail(map, layer->source, error,
                                 "the tile at %d,%d has the class \"%s\"; use wall, pit, ice, boost or floor", (int)x,
                                 (int)y, keel_map_string(map, tile->class_name));
        }
        hall->terrain[y][x] = (uint8_t)(tile ? terrain : TERRAIN_FLOOR);
    }
    return KEEL_OK;
}

static keel_status read_objects(const keel_map *map, labyrinth_variant *variant, keel_error *error)
{
    labyrinth_hall *hall = &variant->turned[0];
    for (const keel_map_object *object = NULL; (object = keel_map_next_object(map, NULL, object));) {
        keel_vec2 position = keel_map_object_center(object);
        keel_cell tile = labyrinth_tile_at(position);
        if (!keel_rect_contains((keel_rect){{0, 0}, {HALL, HALL}}, position) ||
            hall->terrain[tile.y][tile.x] == TERRAIN_WALL) {
            return keel_map_fail(map, object->source, error, "this object is in a wall or off the map; move it");
        }
        if (keel_map_is(map, object->class_name, "spark") && variant->spark_count < MOST_SPARKS) {
            hall->sparks[variant->spark_count++] = position;
        } else if (keel_map_is(map, object->class_name, "lamp") && !variant->has_lamp) {
            variant->has_lamp = true;
            hall->lamp = position;
        } else {
            return keel_map_fail(
                map, object->source, error,
                "there is no place for this \"%s\"; a segment takes three of \"spark\" and one \"lamp\"",
                keel_map_string(map, object->class_name));
        }
    }
    return KEEL_OK;
}

/* The maze promises that every cell can be reached, so a hall's ground must be one piece that meets each door. Tiles
 * are bits here, four to a row. */
static bool joins_doors(const labyrinth_hall *hall, uint32_t doors)
{
    enum { NORTH_ROW = 0x000F, EAST_COLUMN = 0x8888, SOUTH_ROW = 0xF000, WEST_COLUMN = 0x1111 };
    uint32_t ground = 0;
    for (int32_t i = 0; i < HALL_TILES * HALL_TILES; i++) {
        ground |= (uint32_t)(hall->terrain[i / HALL_TILES][i % HALL_TILES] > TERRAIN_PIT) << i;
    }
    uint32_t reached = ground & (0u - ground);
    for (int32_t i = 0; i < HALL_TILES * HALL_TILES; i++) {
        uint32_t sideways = (reached & ~(uint32_t)EAST_COLUMN) << 1 | (reached & ~(uint32_t)WEST_COLUMN) >> 1;
        reached |= (sideways | reached << HALL_TILES | reached >> HALL_TILES) & ground;
    }
    uint32_t met = (reached & NORTH_ROW ? KEEL_DOOR_NORTH : 0u) | (reached & EAST_COLUMN ? KEEL_DOOR_EAST : 0u) |
                   (reached & SOUTH_ROW ? KEEL_DOOR_SOUTH : 0u) | (reached & WEST_COLUMN ? KEEL_DOOR_WEST : 0u);
    return reached == ground && (met & doors) == doors;
}

static labyrinth_hall quarter_turn(const labyrinth_hall *hall)
{
    labyrinth_hall turned = {.lamp = {HALL - hall->lamp.y, hall->lamp.x}};
    for (int32_t y = 0; y < HALL_TILES; y++) {
        for (int32_t x = 0; x < HALL_TILES; x++) {
            turned.terrain[x][HALL_TILES - 1 - y] = hall->terrain[y][x];
        }
    }
    for (int32_t i = 0; i < MOST_SPARKS; i++) {
        turned.sparks[i] = (keel_vec2){HALL - hall->sparks[i].y, hall->sparks[i].x};
    }
    return turned;
}

static keel_status read_variant(const keel_map *map, labyrinth_variant *variant, keel_maze_variant *weight,
                                keel_error *error)
{
    int32_t fit = 0;
    keel_status status = keel_map_get_choice(map, map->properties, "fits", fit_names, &fit, error);
    status = status == KEEL_OK ? read_terrain(map, &variant->turned[0], error) : status;
    status = status == KEEL_OK ? read_objects(map, variant, error) : status;
    if (status != KEEL_OK) {
        return status;
    }
    variant->doors = fits[fit].doors;
    weight->shapes = fits[fit].shapes;
    weight->place = fits[fit].place;
    if (!joins_doors(&variant->turned[0], variant->doors ? variant->doors : KEEL_DOOR_ALL)) {
        return keel_map_fail(map, keel_map_find_layer(map, "hall")->source, error,
                             "walls or pits cut this hall in two, or off from a door; leave a way through");
    }
    for (int32_t turn = 1; turn < TURNS; turn++) {
        variant->turned[turn] = quarter_turn(&variant->turned[turn - 1]);
    }
    return KEEL_OK;
}

static keel_status load_named(const keel_level *level, const keel_map_property *property, labyrinth_variant *variant,
                              keel_maze_variant *weight, keel_error *error)
{
    const keel_map *map = level->map;
    const char *name = keel_map_string(map, property->name);
    char path[KEEL_LEVEL_NAME_SIZE];
    keel_format(path, sizeof path, "segments/%s", name + strlen(PREFIX));
    keel_error cause;
    const keel_map *file = keel_pack_map(level->pack, path, &cause);
    if (!file) {
        return keel_map_fail(map, property->source, error, "%s", cause.message);
    }
    *weight = (keel_maze_variant){0};
    keel_status status = keel_map_get_int(map, map->properties, name, 0, KEEL_MAZE_MAX_WEIGHT, &weight->weight, error);
    return status == KEEL_OK ? read_variant(file, variant, weight, error) : status;
}

/* 0 for a name that starts with PREFIX in any case, and little for a slip such as "segments.gate" or "segment_gate". */
static int32_t distance_from_prefix(const char *name)
{
    char start[sizeof PREFIX];
    keel_format(start, sizeof start, "%s", name);
    keel_suggestion suggestion = {.typed = start};
    keel_suggestion_offer(&suggestion, PREFIX);
    return suggestion.distance;
}

int32_t labyrinth_load_variants(const keel_level *level, labyrinth_variant *variants, keel_maze_variant *weights,
                                keel_error *error)
{
    const keel_map *map = level->map;
    for (int32_t turn = 0; turn < TURNS; turn++) {
        memset(variants[0].turned[turn].terrain, TERRAIN_FLOOR, sizeof variants[0].turned[turn].terrain);
    }
    weights[0] = (keel_maze_variant){.weight = 10};
    keel_status status =
        keel_map_get_int(map, map->properties, "empty", 1, KEEL_MAZE_MAX_WEIGHT, &weights[0].weight, error);

    int32_t count = 1;
    for (int32_t i = 0; status == KEEL_OK && i < map->properties.count; i++) {
        const keel_map_property *property = keel_map_property_at(map, map->properties, i);
        const char *name = keel_map_string(map, property->name);
        int32_t distance = distance_from_prefix(name);
        if (distance > TWO_SLIPS) {
            continue;
        }
        if (distance > 0) {
            keel_map_fail(map, property->source, error,
                          "there is no property \"%s\"; a segment's weight goes in \"" PREFIX "NAME\"", name);
            return 0;
        }
        if (count == KEEL_MAZE_MAX_VARIANTS) {
            keel_map_fail(map, property->source, error, "a level takes %d segments; remove one", (int)count - 1);
            return 0;
        }
        status = load_named(level, property, &variants[count], &weights[count], error);
        count++;
    }
    return status == KEEL_OK ? count : 0;
}
