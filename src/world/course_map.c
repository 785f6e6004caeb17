/* Reads a course from a map's objects. docs/courses.md lists their classes and properties. */
#include "keel/course.h"
#include "keel/format.h"
#include "keel/map.h"

#include <string.h>

enum { ELLIPSE_POINTS = 24 };
/* Two wrong letters, as keel_suggestion counts them. Short words are left alone: a "lamp" is not a "ramp". */
enum { TYPO_DISTANCE = 4, LEAST_TYPO_LENGTH = 6 };

#define NO_ANGLE 1000.0f

typedef struct reader {
    const keel_map *map;
    keel_arena *arena;
    keel_error *error;
    keel_course_desc desc;
    keel_buoy_desc *buoys;
    float *orders; /* of the buoys */
    keel_land_desc *lands;
    keel_ramp *ramps;
    const keel_map_object *finish;
} reader;

static keel_status out_of_room(keel_error *error)
{
    return keel_fail(error, KEEL_FULL, "there is too little memory for the course");
}

/* Leaves `*value` alone if the property is missing, or if an earlier one has failed. */
static void read_number(const reader *read, const keel_map_object *object, const char *name, float low, float high,
                        float *value, keel_status *status)
{
    if (*status == KEEL_OK) {
        *status = keel_map_get_float(read->map, object->properties, name, low, high, value, read->error);
    }
}

static keel_vec2 direction_of(float degrees)
{
    return degrees == NO_ANGLE ? (keel_vec2){0} : keel_vec2_from_angle(degrees * (KEEL_PI / 180));
}

static keel_status read_buoy(reader *read, const keel_map_object *object, keel_gate_kind kind)
{
    static const char *const names[] = {"order", "success_angle", "fail_angle", "success_length", "fail_length", NULL};
    keel_buoy_desc buoy = {.kind = kind, .position = keel_map_object_center(object), .line = object->source.line};
    int32_t place = read->desc.buoy_count++;
    float order = (float)place + 1, success_angle = NO_ANGLE, fail_angle = NO_ANGLE;
    keel_status status = keel_map_check_spelling(read->map, object->properties, names, read->error);
    read_number(read, object, "order", -100000, 100000, &order, &status);
    read_number(read, object, "success_angle", -360, 360, &success_angle, &status);
    read_number(read, object, "fail_angle", -360, 360, &fail_angle, &status);
    read_number(read, object, "success_length", 40, 10000, &buoy.success_length, &status);
    read_number(read, object, "fail_length", 1, 10000, &buoy.fail_length, &status);
    buoy.success = direction_of(success_angle);
    buoy.fail = direction_of(fail_angle);

    for (; place > 0 && read->orders[place - 1] > order; place--) {
        read->buoys[place] = read->buoys[place - 1];
        read->orders[place] = read->orders[place - 1];
    }
    read->buoys[place] = buoy;
    read->orders[place] = order;
    return status;
}

static keel_status read_dark_buoy(reader *read, const keel_map_object *object)
{
    return read_buoy(read, object, KEEL_GATE_DARK);
}

static keel_status read_white_buoy(reader *read, const keel_map_object *object)
{
    return read_buoy(read, object, KEEL_GATE_WHITE);
}

static keel_status read_ends(const reader *read, const keel_map_object *object, keel_vec2 *first, keel_vec2 *second)
{
    if (object->points.count != 2) {
        return keel_map_fail(
            read->map, object->source, read->error,
            "this %s is not a line of two points; draw it with the polygon tool, and end it with Enter",
            keel_map_string(read->map, object->class_name));
    }
    *first = keel_map_object_point(read->map, object, 0);
    *second = keel_map_object_point(read->map, object, 1);
    return KEEL_OK;
}

static keel_status read_finish(reader *read, const keel_map_object *object)
{
    if (read->finish) {
        return keel_map_fail(read->map, object->source, read->error,
                             "this is a second finish line, after the one on line %d; delete one",
                             (int)read->finish->source.line);
    }
    read->finish = object;
    read->desc.finish_line = object->source.line;
    return read_ends(read, object, &read->desc.finish[0], &read->desc.finish[1]);
}

static keel_status read_ramp(reader *read, const keel_map_object *object)
{
    static const char *const names[] = {"width", "height", NULL};
    keel_ramp *ramp = &read->ramps[read->desc.ramp_count++];
    *ramp = (keel_ramp){.width = 48, .height = 16, .line = object->source.line};
    keel_status status = read_ends(read, object, &ramp->foot, &ramp->lip);
    read_number(read, object, "width", 8, 1000, &ramp->width, &status);
    read_number(read, object, "height", 1, 100, &ramp->height, &status);
    return status == KEEL_OK ? keel_map_check_spelling(read->map, object->properties, names, read->error) : status;
}

static keel_vec2 outline_point(const keel_map *map, const keel_map_object *object, int32_t index)
{
    static const keel_vec2 box[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (object->points.count > 0) {
        return keel_map_object_point(map, object, index);
    }
    keel_vec2 unit = object->shape == KEEL_OBJECT_ELLIPSE
                         ? keel_vec2_from_angle((float)index * KEEL_TAU / ELLIPSE_POINTS)
                         : box[index % 4];
    keel_vec2 offset = {unit.x * object->size.x / 2, unit.y * object->size.y / 2};
    return keel_vec2_add(keel_map_object_center(object), keel_vec2_rotate(offset, keel_vec2_from_angle(object->angle)));
}

static keel_status read_land(reader *read, const keel_map_object *object)
{
    if (object->points.count == 0 && !(object->size.x > 0.0f && object->size.y > 0.0f)) {
        return keel_map_fail(read->map, object->source, read->error,
                             "this land has no area; draw it as a polygon, a rectangle or an ellipse");
    }
    int32_t count =
        object->points.count > 0 ? object->points.count : (object->shape == KEEL_OBJECT_ELLIPSE ? ELLIPSE_POINTS : 4);
    keel_vec2 *points = KEEL_ARENA_NEW(read->arena, keel_vec2, count);
    if (!points) {
        return out_of_room(read->error);
    }
    for (int32_t i = 0; i < count; i++) {
        points[i] = outline_point(read->map, object, i);
    }
    bool shore = keel_map_is(read->map, object->class_name, "shore");
    read->lands[read->desc.land_count++] = (keel_land_desc){points, count, shore, object->source.line};
    return KEEL_OK;
}

static const struct {
    const char *name;
    keel_status (*read)(reader *read, const keel_map_object *object);
} classes[] = {{"dark_buoy", read_dark_buoy}, {"white_buoy", read_white_buoy},
               {"finish", read_finish},       {"island", read_land},
               {"shore", read_land},          {"ramp", read_ramp}};

/* Objects of other classes are the game's business, unless they look like a slip of the pen. */
static keel_status read_object(reader *read, const keel_map_object *object)
{
    keel_suggestion suggestion = {.typed = keel_map_string(read->map, object->class_name)};
    for (int32_t i = 0; i < KEEL_COUNT_OF(classes); i++) {
        if (keel_map_is(read->map, object->class_name, classes[i].name)) {
            return classes[i].read(read, object);
        }
    }
    for (int32_t i = 0; i < KEEL_COUNT_OF(classes); i++) {
        if (!suggestion.typed[0] && keel_map_is(read->map, object->name, classes[i].name)) {
            return keel_map_fail(read->map, object->source, read->error,
                                 "this object has \"%s\" as its name, and no class; set its class to that",
                                 classes[i].name);
        }
        keel_suggestion_offer(&suggestion, classes[i].name);
    }
    if (keel_map_is(read->map, object->class_name, "buoy")) {
        return keel_map_fail(read->map, object->source, read->error,
                             "this buoy has no colour; set its class to \"dark_buoy\" or \"white_buoy\"");
    }
    if (strlen(suggestion.typed) >= LEAST_TYPO_LENGTH && suggestion.distance <= TYPO_DISTANCE) {
        return keel_map_fail(read->map, object->source, read->error,
                             "a course has no class \"%s\"; did you mean \"%s\"?", suggestion.typed,
                             suggestion.nearest);
    }
    return KEEL_OK;
}

static keel_status describe(reader *read)
{
    const keel_map *map = read->map;
    int32_t buoys = keel_map_count_objects(map, "dark_buoy") + keel_map_count_objects(map, "white_buoy");
    int32_t lands = keel_map_count_objects(map, "island") + keel_map_count_objects(map, "shore");
    if (buoys > KEEL_COURSE_MAX_BUOYS) {
        return keel_map_fail(map, map->source, read->error, "the course has %d buoys; the most is %d", (int)buoys,
                             KEEL_COURSE_MAX_BUOYS);
    }
    read->desc.buoys = read->buoys = KEEL_ARENA_NEW(read->arena, keel_buoy_desc, buoys + 1);
    read->orders = KEEL_ARENA_NEW(read->arena, float, buoys + 1);
    read->desc.lands = read->lands = KEEL_ARENA_NEW(read->arena, keel_land_desc, lands + 1);
    read->desc.ramps = read->ramps = KEEL_ARENA_NEW(read->arena, keel_ramp, keel_map_count_objects(map, "ramp") + 1);
    keel_status status = read->buoys && read->orders && read->lands && read->ramps ? KEEL_OK : out_of_room(read->error);

    for (int32_t i = 0; status == KEEL_OK && i < map->objects.count; i++) {
        status = read_object(read, keel_map_object_at(map, i));
    }
    if (status == KEEL_OK && !read->finish) {
        return keel_map_fail(
            map, map->source, read->error,
            "the course has no finish line; draw a line of two points, and set its class to \"finish\"");
    }
    if (status == KEEL_OK && buoys < 2) {
        return keel_map_fail(map, map->source, read->error,
                             "a course needs at least 2 buoys, and this one has %d; add points of the class "
                             "\"dark_buoy\" or \"white_buoy\"",
                             (int)buoys);
    }
    return status;
}

const keel_course *keel_course_from_map(const keel_map *map, keel_arena *arena, keel_error *error)
{
    if (!map) {
        keel_fail(error, KEEL_INVALID, "there is no map to read a course from");
        return NULL;
    }
    size_t mark = arena->used;
    reader read = {.map = map, .arena = arena, .error = error, .desc.file = keel_map_string(map, map->source.file)};
    bool described = describe(&read) == KEEL_OK;
    size_t size = described ? keel_course_size(&read.desc) : 0;
    keel_course *course = described ? keel_course_init(keel_arena_reserve(arena, size), size, &read.desc, error) : NULL;
    if (size > 0 && !course) {
        out_of_room(error);
    }
    /* The course holds no pointers, so it can slide down over its description. */
    keel_arena_release(arena, mark);
    return course ? memmove(keel_arena_reserve(arena, size), course, size) : NULL;
}
