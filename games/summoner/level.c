/* Reads a floor from a map, and says what is wrong with one that could not be played. */
#include "view.h"

#include "keel/map.h"

enum { MOST_FROM_NESTS = 600 }; /* at once; a nest waits while the floor is this full */

const char *const summoner_monster_names[] = {"rat", "skeleton", "brute", NULL};
const char *const summoner_ally_names[] = {"knight", "bomber", "archer", NULL};

static const char *const map_properties[] = {"title", "about", "tip", "theme", "wisps", "dawn", "generated", NULL};
static const char *const object_properties[] = {"monster", "count", "rate", "delay", "wake", "text", NULL};

typedef struct reader {
    const keel_map *map;
    summoner_floor *floor;
    keel_path_field *from_start;
    keel_error *error;
} reader;

/* A map's tiles may be of any size; in play they are 16 pixels. */
static keel_vec2 to_world(const keel_map *map, keel_vec2 point)
{
    return (keel_vec2){(point.x / (float)map->tile_width - (float)map->bounds.x) * SUMMONER_TILE,
                       (point.y / (float)map->tile_height - (float)map->bounds.y) * SUMMONER_TILE};
}

static keel_rect area_of(const keel_map *map, const keel_map_object *object)
{
    return (keel_rect){to_world(map, object->position), to_world(map, keel_vec2_add(object->position, object->size))};
}

static keel_status read_terrain(const reader *from)
{
    static const struct {
        const char *name;
        uint8_t flags;
    } classes[] = {{"wall", TILE_WALL}, {"pillar", TILE_PILLAR}, {"trench", TILE_TRENCH}};
    const keel_map *map = from->map;
    const keel_map_layer *layer = keel_map_find_layer(map, "terrain");
    if (!layer || layer->kind != KEEL_LAYER_TILES) {
        return keel_map_fail(
            map, map->source, from->error,
            "there is no tile layer called \"terrain\"; add one, with tiles of class wall, pillar or trench");
    }
    for (int32_t i = 0; i < from->floor->width * from->floor->height; i++) {
        keel_cell at = {i % from->floor->width, i / from->floor->width};
        const keel_map_tile *tile =
            keel_map_tile_of(map, keel_map_cell_at(map, layer, map->bounds.x + at.x, map->bounds.y + at.y));
        for (int32_t kind = 0; tile && kind < KEEL_COUNT_OF(classes); kind++) {
            if (keel_map_is(map, tile->class_name, classes[kind].name)) {
                keel_grid_set(from->floor->grid, at, classes[kind].flags);
            }
        }
    }
    return KEEL_OK;
}

static keel_status read_tile(const reader *from, const keel_map_object *object, keel_cell *tile)
{
    const char *name = keel_map_string(from->map, object->class_name);
    *tile = summoner_tile_of(to_world(from->map, keel_map_object_center(object)));
    if (keel_grid_get(from->floor->grid, *tile) & STOPS_FEET) {
        return keel_map_fail(from->map, object->source, from->error, "this %s is not on open ground; move it", name);
    }
    if (tile != &from->floor->start && !keel_path_field_arrives(from->from_start, *tile)) {
        return keel_map_fail(from->map, object->source, from->error,
                             "this %s cannot be walked to from the start; open a way", name);
    }
    return KEEL_OK;
}

static keel_status read_start(const reader *from, const keel_map_object *object)
{
    keel_status status = read_tile(from, object, &from->floor->start);
    keel_path_field_build(from->from_start, from->floor->grid, &from->floor->start, 1, NULL);
    return status;
}

static keel_status read_exit(const reader *from, const keel_map_object *object)
{
    return read_tile(from, object, &from->floor->exit);
}

static keel_status read_potion(const reader *from, const keel_map_object *object)
{
    return read_tile(from, object, &from->floor->potions[from->floor->potion_count++]);
}

static keel_status check_area(const reader *from, const keel_map_object *object)
{
    return object->size.x > 0 && object->size.y > 0 ? KEEL_OK
                                                    : keel_map_fail(from->map, object->source, from->error,
                                                                    "this %s covers no ground; draw it as a rectangle",
                                                                    keel_map_string(from->map, object->class_name));
}

static keel_status read_sign(const reader *from, const keel_map_object *object)
{
    const char *text = keel_map_get_string(from->map, object->properties, "text", NULL);
    if (!text) {
        return keel_map_fail(from->map, object->source, from->error, "this sign is blank; give it a \"text\"");
    }
    from->floor->signs[from->floor->sign_count++] = (summoner_sign){area_of(from->map, object), text};
    return check_area(from, object);
}

static keel_status read_nest(const reader *from, const keel_map_object *object)
{
    const keel_map *map = from->map;
    keel_map_span own = object->properties;
    summoner_nest *nest = &from->floor->nests[from->floor->nest_count++];
    *nest = (summoner_nest){.kind = RAT, .count = 12, .rate = 2, .delay = 2, .wake = 8};
    bool failed = read_tile(from, object, &nest->tile) ||
                  keel_map_get_choice(map, own, "monster", summoner_monster_names, &nest->kind, from->error) ||
                  keel_map_get_int(map, own, "count", 1, MAX_MONSTERS, &nest->count, from->error) ||
                  keel_map_get_float(map, own, "rate", 0.01f, SUMMONER_TICK_RATE, &nest->rate, from->error) ||
                  keel_map_get_float(map, own, "delay", 0, 3600, &nest->delay, from->error) ||
                  keel_map_get_int(map, own, "wake", 0, 1000, &nest->wake, from->error);
    return failed ? KEEL_MALFORMED : KEEL_OK;
}

static keel_status check_swarm(const reader *from, const keel_map_object *object, summoner_swarm swarm)
{
    int32_t room = summoner_swarm_room(from->floor, swarm), total = 0;
    if (swarm.count > room) {
        return keel_map_fail(from->map, object->source, from->error,
                             "this swarm has room for %d, not %d; enlarge it or lower its \"count\"", (int)room,
                             (int)swarm.count);
    }
    for (int32_t i = 0; i < swarm.tiles.width * swarm.tiles.height; i++) {
        keel_cell tile = {swarm.tiles.x + i % swarm.tiles.width, swarm.tiles.y + i / swarm.tiles.width};
        if (!(keel_grid_get(from->floor->grid, tile) & STOPS_FEET) &&
            !keel_path_field_arrives(from->from_start, tile)) {
            return keel_map_fail(
                from->map, object->source, from->error,
                "this swarm covers tile (%d, %d), which cannot be walked to from the start; open a way",
                (int)(tile.x + from->map->bounds.x), (int)(tile.y + from->map->bounds.y));
        }
    }
    for (int32_t i = 0; i < from->floor->swarm_count; i++) {
        total += from->floor->swarms[i].count;
    }
    return total <= MAX_MONSTERS
               ? KEEL_OK
               : keel_map_fail(from->map, object->source, from->error, "the swarms hold %d monsters; use at most %d",
                               (int)total, MAX_MONSTERS);
}

static keel_status read_swarm(const reader *from, const keel_map_object *object)
{
    keel_rect area = area_of(from->map, object);
    keel_vec2 half = {SUMMONER_TILE / 2.0f, SUMMONER_TILE / 2.0f};
    keel_cell first = summoner_tile_of(keel_vec2_add(area.min, half)),
              end = summoner_tile_of(keel_vec2_add(area.max, half));
    first = (keel_cell){keel_max_int(first.x, 0), keel_max_int(first.y, 0)};
    summoner_swarm *swarm = &from->floor->swarms[from->floor->swarm_count++];
    *swarm = (summoner_swarm){.kind = RAT, .count = 1};
    swarm->tiles = keel_region_intersect((keel_region){first.x, first.y, end.x - first.x, end.y - first.y},
                                         (keel_region){0, 0, from->floor->width, from->floor->height});
    if (check_area(from, object) ||
        keel_map_get_choice(from->map, object->properties, "monster", summoner_monster_names, &swarm->kind,
                            from->error) ||
        keel_map_get_int(from->map, object->properties, "count", 1, MAX_MONSTERS, &swarm->count, from->error)) {
        return KEEL_MALFORMED;
    }
    return check_swarm(from, object, *swarm);
}

static const struct {
    const char *name;
    int32_t least, most;
    keel_status (*read)(const reader *from, const keel_map_object *object);
} object_kinds[] = {{"start", 1, 1, read_start},
                    {"exit", 1, 1, read_exit},
                    {"nest", 0, MAX_NESTS, read_nest},
                    {"swarm", 0, MAX_SWARMS, read_swarm},
                    {"potion", 0, MAX_POTIONS, read_potion},
                    {"sign", 0, MAX_SIGNS, read_sign}};

static bool is_kind(const keel_map *map, keel_map_text text)
{
    for (int32_t i = 0; i < KEEL_COUNT_OF(object_kinds); i++) {
        if (keel_map_is(map, text, object_kinds[i].name)) {
            return true;
        }
    }
    return false;
}

/* An object with no class is the designer's own note, unless its class was typed into the box for its name. */
static keel_status check_object(const keel_map *map, const keel_map_object *object, keel_error *error)
{
    const char *class_name = keel_map_string(map, object->class_name);
    if (is_kind(map, object->class_name)) {
        return keel_map_check_spelling(map, object->properties, object_properties, error);
    }
    if (class_name[0]) {
        return keel_map_fail(map, object->source, error,
                             "there is no class \"%s\"; use start, exit, nest, swarm, potion or sign", class_name);
    }
    return is_kind(map, object->name)
               ? keel_map_fail(map, object->source, error, "\"%s\" is only this object's name; make it its class",
                               keel_map_string(map, object->name))
               : KEEL_OK;
}

static keel_status check_objects(const reader *from)
{
    keel_status status = KEEL_OK;
    const keel_map_object *object = NULL;
    while (status == KEEL_OK && (object = keel_map_next_object(from->map, NULL, object))) {
        status = check_object(from->map, object, from->error);
    }
    return status;
}

static keel_status read_objects(const reader *from)
{
    keel_status status = check_objects(from);
    for (int32_t i = 0; i < KEEL_COUNT_OF(object_kinds) && status == KEEL_OK; i++) {
        const char *name = object_kinds[i].name;
        int32_t count = 0;
        const keel_map_object *object = keel_map_next_object(from->map, name, NULL);
        for (; object && status == KEEL_OK; object = keel_map_next_object(from->map, name, object)) {
            status = ++count <= object_kinds[i].most
                         ? object_kinds[i].read(from, object)
                         : keel_map_fail(from->map, object->source, from->error,
                                         "this is one %s too many; use at most %d", name, (int)object_kinds[i].most);
        }
        if (count < object_kinds[i].least) {
            status = keel_map_fail(from->map, from->map->source, from->error,
                                   "there is no %s; add an object of class \"%s\"", name, name);
        }
    }
    return status;
}

static keel_status read_drawn_floor(keel_loader *loader, summoner_floor *floor, keel_error *error)
{
    keel_path_field_desc desc = {floor->width, floor->height, STOPS_FEET};
    size_t mark = loader->arena->used, size = keel_path_field_size(&desc);
    reader from = {loader->level->map, floor,
                   keel_path_field_init(keel_arena_reserve(loader->arena, size), size, &desc), error};
    keel_status status = from.from_start ? read_terrain(&from) : KEEL_FULL;
    status = status == KEEL_OK ? read_objects(&from) : status;
    keel_arena_release(loader->arena, mark);
    return status;
}

static keel_status read_properties(const keel_map *map, summoner_floor *floor, keel_error *error)
{
    *floor = (summoner_floor){.width = map->bounds.width, .height = map->bounds.height, .wisp_count = 3};
    if (keel_map_check_spelling(map, map->properties, map_properties, error) ||
        keel_map_get_int(map, map->properties, "wisps", 1, MAX_WISPS, &floor->wisp_count, error) ||
        keel_map_get_float(map, map->properties, "dawn", 0, 3600, &floor->dawn, error) ||
        keel_map_get_bool(map, map->properties, "generated", &floor->generated, error)) {
        return KEEL_MALFORMED;
    }
    int32_t least = floor->generated ? 24 : 1;
    if (keel_min_int(floor->width, floor->height) < least ||
        keel_max_int(floor->width, floor->height) > SUMMONER_MAX_SIDE) {
        return keel_map_fail(map, map->source, error, "the map is %dx%d tiles; use %d to %d each way",
                             (int)floor->width, (int)floor->height, (int)least, SUMMONER_MAX_SIDE);
    }
    return map->orientation == KEEL_MAP_ORTHOGONAL
               ? KEEL_OK
               : keel_map_fail(map, map->source, error,
                               "the tiles are not square to the screen; use an orthogonal map");
}

static void thin_swarms(summoner_floor *floor, int32_t most)
{
    int32_t total = 0;
    for (int32_t i = 0; i < floor->swarm_count; i++) {
        total += floor->swarms[i].count;
    }
    for (int32_t i = 0; most > 0 && total > most && i < floor->swarm_count; i++) {
        floor->swarms[i].count = (int32_t)((int64_t)floor->swarms[i].count * most / total);
    }
}

static void count_monsters(summoner_floor *floor)
{
    int32_t nested = 0;
    for (int32_t i = 0; i < floor->nest_count; i++) {
        nested += floor->nests[i].count;
    }
    for (int32_t i = 0; i < floor->swarm_count; i++) {
        floor->monster_total += floor->swarms[i].count;
    }
    floor->monster_capacity = floor->monster_total + keel_min_int(nested, MOST_FROM_NESTS);
    floor->monster_total += nested;
}

keel_status summoner_load(keel_loader *loader, keel_error *error)
{
    summoner_floor *floor = KEEL_ARENA_NEW(loader->arena, summoner_floor, 1);
    keel_status status = floor ? read_properties(loader->level->map, floor, error) : KEEL_FULL;
    if (status != KEEL_OK) {
        return status;
    }
    keel_grid_desc desc = {floor->width, floor->height, SUMMONER_TILE};
    floor->grid =
        keel_grid_init(keel_arena_reserve(loader->arena, keel_grid_size(&desc)), keel_grid_size(&desc), &desc);
    if (!floor->grid) {
        return KEEL_FULL;
    }
    status = floor->generated ? summoner_generate(loader, floor) : read_drawn_floor(loader, floor, error);
    if (status != KEEL_OK) {
        return status;
    }
    thin_swarms(floor, ((const summoner_carry *)loader->carry)->crowd);
    count_monsters(floor);
    loader->assets = floor;
    loader->state_size = summoner_state_size(floor);
    loader->cache_size = summoner_cache_size(floor);
    loader->pilot_size = summoner_pilot_size(floor);
    loader->view_size = summoner_view_size(floor);
    loader->scratch_size = keel_chase_scratch_size(floor->monster_capacity) + summoner_draw_scratch_size(floor);
    return summoner_load_look(loader, floor, error);
}
