/* Reads the part of a level's map that affects play, and the hulls that are marked in the boats' drawings. */
#include "view.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"

#include <math.h>

const porpoise_kind porpoise_kinds[BOAT_KINDS] = {
    {"dinghy", .health = 1, .points = 100, .mass = 1.2f, .speed = 30, .seconds = 1},
    {"sloop", .health = 1, .points = 150, .mass = 1.8f, .speed = 70, .seconds = 1.5f},
    {"trawler", .health = 2, .points = 250, .mass = 4, .speed = 36, .seconds = 2},
    {"gunboat", .health = 3, .points = 400, .mass = 5, .speed = 60, .seconds = 3, .armed = true},
    {"ironclad", .health = 3, .points = 600, .mass = 9, .speed = 28, .seconds = 5, .armed = true, .armored = true},
    {"skiff", .health = 1, .points = 30, .mass = 0.6f, .speed = 20, .seconds = 0.1f}};

static const char *const map_properties[] = {"title",         "about",      "seconds",  "quota",         "par",
                                             "sea_height",    "sea_length", "scene",    "shallow_color", "deep_color",
                                             "horizon_color", "horizon",    "rank_gap", "rain",          NULL};
static const char *const boat_properties[] = {"abreast", "ranks", "patrol", NULL};

typedef struct reader {
    const keel_map *map;
    porpoise_assets *assets;
    keel_vec2 origin; /* the sea's top left corner in the map */
    keel_error *error;
} reader;

static keel_status read_model(const keel_pack *pack, int32_t kind, porpoise_model *model, keel_error *error)
{
    char name[KEEL_LEVEL_NAME_SIZE];
    keel_format(name, sizeof name, "boats/%s", porpoise_kinds[kind].name);
    const keel_drawing *drawing = model->drawing = keel_pack_drawing(pack, name, error);
    if (!drawing) {
        return KEEL_NOT_FOUND;
    }
    keel_rect hull = porpoise_part(drawing, "hull").bounds, bottom = porpoise_part(drawing, "keel").bounds;
    keel_vec2 corners[] = {hull.min, {hull.max.x, hull.min.y}, {bottom.max.x, hull.max.y}, {bottom.min.x, hull.max.y}};
    if (keel_shape_polygon(&model->hull, corners, KEEL_COUNT_OF(corners), NULL) != KEEL_OK) {
        return keel_fail(error, KEEL_MALFORMED,
                         "%s.svg: the hull is not marked; draw rectangles with the ids \"hull\" and \"keel\"", name);
    }
    keel_vec2 low = keel_vec2_sub(model->hull.center, drawing->bounds.min);
    keel_vec2 high = keel_vec2_sub(drawing->bounds.max, model->hull.center);
    model->reach = keel_vec2_length((keel_vec2){keel_max(low.x, high.x), keel_max(low.y, high.y)});
    model->gun = keel_drawing_find(drawing, "gun");
    model->distant = keel_drawing_find(drawing, "distant");
    model->hinge = keel_vec2_sub(porpoise_part(drawing, "gun-hinge").pivot, model->hull.center);
    return KEEL_OK;
}

static keel_status read_sea(reader *from)
{
    const keel_map *map = from->map;
    const keel_map_object *sea = keel_map_next_object(map, "sea", NULL);
    if (!sea) {
        return keel_map_fail(map, map->source, from->error, "there is no sea; draw a rectangle of the class \"sea\"");
    }
    const keel_map_object *second = keel_map_next_object(map, "sea", sea);
    if (second) {
        return keel_map_fail(map, second->source, from->error, "this is a second sea; remove it, and widen the first");
    }
    if (!(sea->size.x >= 1000 && sea->size.x <= 50000 && sea->size.y >= 300 && sea->size.y <= 2000)) {
        return keel_map_fail(map, sea->source, from->error,
                             "the sea is %d by %d; make it 1,000 to 50,000 wide and 300 to 2,000 deep",
                             (int)keel_round_to_int(sea->size.x), (int)keel_round_to_int(sea->size.y));
    }
    porpoise_assets *assets = from->assets;
    from->origin = sea->position;
    assets->width = sea->size.x;
    assets->depth = sea->size.y;
    assets->start = (keel_vec2){260, 170};
    assets->seconds = 90;
    assets->sea = (keel_sea){.wave_count = 4, .length = 420, .height = 10, .speed = 70, .spread = 0.6f, .chop = 0.55f};
    keel_status status = keel_map_get_float(map, map->properties, "seconds", 1, 3600, &assets->seconds, from->error);
    if (status == KEEL_OK) {
        status = keel_map_get_float(map, map->properties, "sea_height", 0, 80, &assets->sea.height, from->error);
    }
    if (status == KEEL_OK) {
        status = keel_map_get_float(map, map->properties, "sea_length", 100, 4000, &assets->sea.length, from->error);
    }
    return status;
}

/* A point is one file of boats, and a rectangle has `abreast` of them from end to end. */
static keel_status read_boats(reader *from, const keel_map_object *object, int32_t kind)
{
    porpoise_assets *assets = from->assets;
    int32_t ranks = 1, abreast = 1;
    float patrol = 0;
    if (keel_map_check_spelling(from->map, object->properties, boat_properties, from->error) ||
        keel_map_get_int(from->map, object->properties, "ranks", 1, PORPOISE_MAX_RANKS, &ranks, from->error) ||
        keel_map_get_int(from->map, object->properties, "abreast", 1, 1000, &abreast, from->error) ||
        keel_map_get_float(from->map, object->properties, "patrol", 0, 2000, &patrol, from->error)) {
        return KEEL_MALFORMED;
    }
    if (assets->boat_count + ranks * abreast > PORPOISE_MAX_BOATS) {
        return keel_map_fail(from->map, object->source, from->error,
                             "this makes more than %d boats; lower \"ranks\" or \"abreast\"", PORPOISE_MAX_BOATS);
    }
    float needed = ceilf((float)(abreast - 1) * assets->models[kind].hull.radius);
    if (object->size.x < needed) {
        return keel_map_fail(from->map, object->source, from->error,
                             "%d boats abreast would pile up; draw a rectangle at least %d wide", (int)abreast,
                             (int)needed);
    }
    for (int32_t i = 0; i < abreast * ranks; i++) {
        int32_t file = i / ranks;
        float along = abreast > 1 ? (float)file / (float)(abreast - 1) : 0.5f;
        float x = object->position.x - from->origin.x + along * object->size.x;
        float room = keel_min(x, assets->width - x);
        if (patrol > keel_max(room, 0)) {
            return keel_map_fail(from->map, object->source, from->error,
                                 "this patrol reaches past the shore, %d away; lower \"patrol\", or move the boat",
                                 (int)keel_floor_to_int(room));
        }
        assets->berths[assets->boat_count++] = (porpoise_berth){x, patrol, kind, i % ranks};
    }
    assets->ranks = keel_max_int(assets->ranks, ranks);
    return KEEL_OK;
}

static keel_status read_object(reader *from, const keel_map_object *object)
{
    const keel_map *map = from->map;
    porpoise_assets *assets = from->assets;
    if (!object->class_name || keel_map_is(map, object->class_name, "sea")) {
        return KEEL_OK;
    }
    const char *name = keel_map_string(map, object->class_name);
    keel_vec2 place = keel_vec2_sub(keel_map_object_center(object), from->origin);
    if (fabsf(place.x - assets->width / 2) + object->size.x / 2 > assets->width / 2 || place.y > assets->depth - 40) {
        return keel_map_fail(map, object->source, from->error, "this %s is outside the sea; move it, or widen the sea",
                             name);
    }
    for (int32_t kind = 0; kind < BOAT_KINDS; kind++) {
        if (keel_map_is(map, object->class_name, porpoise_kinds[kind].name)) {
            return read_boats(from, object, kind);
        }
    }
    bool mine = keel_map_is(map, object->class_name, "mine"), ring = keel_map_is(map, object->class_name, "ring");
    bool moored = mine || keel_map_is(map, object->class_name, "buoy");
    if ((ring && assets->ring_count == PORPOISE_MAX_RINGS) ||
        (moored && assets->mooring_count == PORPOISE_MAX_MOORINGS)) {
        return keel_map_fail(map, object->source, from->error,
                             "this %s is one too many; keep to %d rings, and %d buoys and mines together", name,
                             PORPOISE_MAX_RINGS, PORPOISE_MAX_MOORINGS);
    }
    if (ring) {
        assets->rings[assets->ring_count++] = place;
    } else if (moored) {
        assets->anchors[assets->mooring_count++] = (porpoise_anchor){{place.x, mine ? keel_max(place.y, 0) : 0}, mine};
    } else if (keel_map_is(map, object->class_name, "start")) {
        assets->start = place;
    } else {
        return keel_map_fail(map, object->source, from->error,
                             "there is no such thing as a \"%s\"; use start, ring, buoy, mine, dinghy, sloop, trawler, "
                             "gunboat, ironclad or skiff",
                             name);
    }
    return KEEL_OK;
}

static keel_status read_goals(const reader *from)
{
    const keel_map *map = from->map;
    porpoise_assets *assets = from->assets;
    if (assets->boat_count == 0) {
        return keel_map_fail(map, map->source, from->error,
                             "there is nothing to sink; add a point of the class \"dinghy\"");
    }
    assets->quota = assets->boat_count;
    keel_status status =
        keel_map_get_int(map, map->properties, "quota", 1, assets->boat_count, &assets->quota, from->error);
    assets->par = 1000 * assets->quota;
    return status ? status : keel_map_get_int(map, map->properties, "par", 1, 100000000, &assets->par, from->error);
}

keel_side_water_desc porpoise_water_desc(const porpoise_assets *assets)
{
    return (keel_side_water_desc){.bounds = {{0, 0}, {assets->width, assets->depth}}, .spacing = 10};
}

size_t porpoise_water_offset(const porpoise_assets *assets)
{
    size_t end = sizeof(porpoise_hunt) + (size_t)assets->boat_count * sizeof(porpoise_boat);
    return (end + KEEL_ARENA_ALIGNMENT - 1) / KEEL_ARENA_ALIGNMENT * KEEL_ARENA_ALIGNMENT;
}

const keel_side_water *porpoise_water(const keel_scene *scene)
{
    return (const void *)((const uint8_t *)scene->state + porpoise_water_offset(scene->assets));
}

keel_sectors_desc porpoise_sectors_desc(const porpoise_assets *assets)
{
    return (keel_sectors_desc){.bounds = {{0, -1000}, {assets->width, assets->depth}},
                               .sector_size = 256,
                               .capacity = assets->boat_count + assets->mooring_count + assets->ring_count + 1};
}

keel_status porpoise_load(keel_loader *loader, keel_error *error)
{
    porpoise_assets *assets = KEEL_ARENA_NEW(loader->arena, porpoise_assets, 1);
    porpoise_berth *berths = keel_arena_reserve(loader->arena, PORPOISE_MAX_BOATS * sizeof *berths);
    if (!assets || !berths) {
        return KEEL_FULL;
    }
    assets->berths = berths;
    reader from = {.map = loader->level->map, .assets = assets, .error = error};
    keel_status status = keel_map_check_spelling(from.map, from.map->properties, map_properties, error);
    status = status == KEEL_OK ? read_sea(&from) : status;
    for (int32_t kind = 0; status == KEEL_OK && kind < BOAT_KINDS; kind++) {
        status = read_model(loader->level->pack, kind, &assets->models[kind], error);
    }
    for (int32_t i = 0; status == KEEL_OK && i < from.map->objects.count; i++) {
        status = read_object(&from, keel_map_object_at(from.map, i));
    }
    status = status == KEEL_OK ? read_goals(&from) : status;
    if (status != KEEL_OK) {
        return status;
    }
    keel_side_water_desc water = porpoise_water_desc(assets);
    keel_sectors_desc sectors = porpoise_sectors_desc(assets);
    loader->assets = assets;
    loader->state_size = porpoise_water_offset(assets) + keel_side_water_size(&water);
    loader->cache_size = keel_sectors_size(&sectors);
    loader->view_size = porpoise_view_size();
    loader->pilot_size = sizeof(porpoise_pilot);
    loader->scratch_size = KEEL_PAINTER_SIZE + 32 * 1024 + (size_t)sectors.capacity * sizeof(keel_thing);
    return porpoise_load_look(loader, assets, error);
}
