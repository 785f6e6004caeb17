/* Reads the part of a course's map that affects play. */
#include "view.h"

#include "keel/map.h"

#define DEGREES (KEEL_PI / 180)

/* From a buoy's middle to the land, for a craft to get through. */
enum { LEAST_ROOM = 30 };

static const char *const property_names[] = {
    "title",       "about",          "sea_height",  "sea_length",   "sea_speed", "sea_direction", "sea_spread",
    "sea_waves",   "sea_chop",       "slickness",   "scenery",      "backdrop",  "rain",          "trough_color",
    "crest_color", "shallows_color", "beach_color", "ground_color", "foam",      "trough_tone",   "crest_tone",
    NULL};

static keel_status read_sea(const keel_map *map, racer_assets *assets, keel_error *error)
{
    keel_sea *sea = &assets->sea;
    *sea = (keel_sea){.wave_count = 4, .length = 240, .height = 5, .speed = 34, .spread = 60, .chop = 0.65f};
    const struct {
        const char *name;
        float low, high;
        float *value;
    } numbers[] = {{"sea_height", 0, 40, &sea->height},    {"sea_length", 40, 2000, &sea->length},
                   {"sea_speed", 0, 200, &sea->speed},     {"sea_direction", -360, 360, &sea->direction},
                   {"sea_spread", 0, 180, &sea->spread},   {"sea_chop", 0, 1, &sea->chop},
                   {"slickness", 0, 1, &assets->slickness}};

    keel_status status =
        keel_map_get_int(map, map->properties, "sea_waves", 1, KEEL_WATER_MAX_WAVES, &sea->wave_count, error);
    for (int32_t i = 0; status == KEEL_OK && i < KEEL_COUNT_OF(numbers); i++) {
        status = keel_map_get_float(map, map->properties, numbers[i].name, numbers[i].low, numbers[i].high,
                                    numbers[i].value, error);
    }
    sea->direction = keel_wrap_angle(sea->direction * DEGREES);
    sea->spread *= DEGREES;
    return status;
}

static keel_status check_grid(const keel_map *map, const keel_course *course, int32_t riders, keel_error *error)
{
    for (int32_t slot = 0; slot < keel_max_int(riders, 2); slot++) {
        if (keel_course_is_land(course, keel_course_grid_position(course, slot))) {
            return keel_map_fail(map, keel_map_next_object(map, "finish", NULL)->source, error,
                                 "there is water for only %d of %d craft behind the finish line; move the line or the "
                                 "land, or lower race.rivals",
                                 (int)slot, (int)riders);
        }
    }
    return KEEL_OK;
}

static const keel_map_object *buoy_at(const keel_map *map, const keel_gate *gate)
{
    const char *kind = gate->kind == KEEL_GATE_DARK ? "dark_buoy" : "white_buoy";
    const keel_map_object *buoy = keel_map_next_object(map, kind, NULL);
    while (keel_vec2_distance(keel_map_object_center(buoy), gate->position) > 0) {
        buoy = keel_map_next_object(map, kind, buoy);
    }
    return buoy;
}

/* The last gate is the finish. */
static keel_status check_buoys(const keel_map *map, const racer_assets *assets, keel_error *error)
{
    for (int32_t i = 0; i < assets->gate_count - 1; i++) {
        const keel_gate *gate = &assets->gates[i];
        if (gate->room < LEAST_ROOM) {
            return keel_map_fail(map, buoy_at(map, gate)->source, error,
                                 "no craft fits between buoy %d and the land on its %s; move it %d or more from the "
                                 "land, or change its colour",
                                 (int)i + 1, gate->kind == KEEL_GATE_DARK ? "right" : "left", LEAST_ROOM);
        }
    }
    return KEEL_OK;
}

keel_status racer_load(keel_loader *loader, keel_error *error)
{
    const keel_map *map = loader->level->map;
    racer_assets *assets = KEEL_ARENA_NEW(loader->arena, racer_assets, 1);
    if (!assets) {
        return KEEL_FULL;
    }
    keel_error cause;
    assets->course = keel_course_from_map(map, loader->arena, &cause);
    if (!assets->course) {
        return keel_fail(error, cause.status, "%s", cause.message);
    }
    assets->gates = keel_course_gates(assets->course, &assets->gate_count);

    int32_t riders = racer_rider_count(loader->tuning, loader->carry);
    loader->assets = assets;
    loader->state_size = sizeof(racer_race) + (size_t)riders * sizeof(racer_rider);
    loader->view_size = racer_view_size();
    loader->pilot_size = sizeof(racer_pilot);
    loader->scratch_size = (size_t)32 * 1024;

    keel_status status = check_grid(map, assets->course, riders, error);
    status = status == KEEL_OK ? check_buoys(map, assets, error) : status;
    status = status == KEEL_OK ? keel_map_check_spelling(map, map->properties, property_names, error) : status;
    status = status == KEEL_OK ? read_sea(map, assets, error) : status;
    return status == KEEL_OK ? racer_load_look(loader, assets, error) : status;
}
