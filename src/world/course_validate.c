/* Says what is wrong with a course's description, in the terms of the person who drew it. */
#include "world/course_private.h"

#include <math.h>

/* Anything shorter has no direction to speak of. */
#define LEAST_LENGTH 1.0f
#define LEAST_FINISH_WIDTH 60.0f

static bool in_world(keel_vec2 point)
{
    return fabsf(point.x) <= KEEL_WORLD_LIMIT && fabsf(point.y) <= KEEL_WORLD_LIMIT;
}

static keel_status outside_world(const char *what, keel_error *error)
{
    return keel_fail(error, KEEL_RANGE, "%s is not within %d units of the origin; move it closer", what,
                     (int)KEEL_WORLD_LIMIT);
}

static bool on_land(const keel_course_desc *desc, keel_vec2 point)
{
    for (int32_t i = 0; i < desc->land_count; i++) {
        const keel_land_desc *land = &desc->lands[i];
        if (keel_course_polygon_holds(land->points, land->count, point) != land->shore) {
            return true;
        }
    }
    return false;
}

static keel_status check_count(const void *items, int32_t count, int32_t most, const char *what, keel_error *error)
{
    if (count < 0 || (count > 0 && !items)) {
        return keel_fail(error, KEEL_INVALID, "the course's list of %s is missing", what);
    }
    if (count > most) {
        return keel_fail(error, KEEL_LIMIT, "the course has %d %s; the most is %d", (int)count, what, (int)most);
    }
    return KEEL_OK;
}

static keel_status check_counts(const keel_course_desc *desc, keel_error *error)
{
    keel_status status = check_count(desc->buoys, desc->buoy_count, KEEL_COURSE_MAX_BUOYS, "buoys", error);
    if (status == KEEL_OK) {
        status = check_count(desc->lands, desc->land_count, KEEL_COURSE_MAX_LANDS, "islands and shores", error);
    }
    if (status == KEEL_OK) {
        status = check_count(desc->ramps, desc->ramp_count, KEEL_COURSE_MAX_RAMPS, "ramps", error);
    }
    if (status == KEEL_OK && desc->buoy_count < 2) {
        status = keel_fail(error, KEEL_INVALID, "a course needs at least 2 buoys, and this one has %d; add more",
                           (int)desc->buoy_count);
    }
    return status;
}

static keel_status check_land(const keel_land_desc *land, keel_error *error)
{
    if (!land->points || land->count < 3 || land->count > KEEL_COURSE_MAX_LAND_POINTS) {
        return keel_fail(error, KEEL_LIMIT, "this land has %d points; draw it with 3 to %d", (int)land->count,
                         KEEL_COURSE_MAX_LAND_POINTS);
    }
    const keel_vec2 *points = land->points;
    for (int32_t i = 0, before = land->count - 1; i < land->count; before = i++) {
        if (!in_world(points[i])) {
            return outside_world("a point of this land", error);
        }
        for (int32_t j = i + 1; j + 1 < land->count - (i == 0); j++) {
            if (course_crossing(points[before], points[i], points[j], points[j + 1]) >= 0.0f) {
                return keel_fail(error, KEEL_INVALID,
                                 "this land's outline crosses itself near (%.0f, %.0f); untwist it",
                                 (double)points[j].x, (double)points[j].y);
            }
        }
    }
    return KEEL_OK;
}

static keel_status check_finish(const keel_course_desc *desc, keel_error *error)
{
    if (!in_world(desc->finish[0]) || !in_world(desc->finish[1])) {
        return outside_world("the finish line", error);
    }
    float width = keel_vec2_distance(desc->finish[0], desc->finish[1]);
    if (width < LEAST_FINISH_WIDTH) {
        return keel_fail(error, KEEL_RANGE, "the finish line is %.0f units wide; make it at least %d", (double)width,
                         (int)LEAST_FINISH_WIDTH);
    }
    if (on_land(desc, keel_vec2_lerp(desc->finish[0], desc->finish[1], 0.5f))) {
        return keel_fail(error, KEEL_INVALID, "the middle of the finish line is on land; move it into the water");
    }
    return KEEL_OK;
}

static keel_status check_buoy(const keel_course_desc *desc, int32_t index, keel_error *error)
{
    const keel_buoy_desc *buoy = &desc->buoys[index];
    int number = (int)index + 1;
    if (buoy->kind != KEEL_GATE_DARK && buoy->kind != KEEL_GATE_WHITE) {
        return keel_fail(error, KEEL_INVALID, "buoy %d is neither dark nor white", number);
    }
    if (!in_world(buoy->position) || !in_world(buoy->success) || !in_world(buoy->fail) ||
        !in_world((keel_vec2){buoy->success_length, buoy->fail_length})) {
        return outside_world("this buoy or one of its lines", error);
    }
    if (index > 0 && keel_vec2_distance(buoy->position, buoy[-1].position) < LEAST_LENGTH) {
        return keel_fail(error, KEEL_INVALID, "buoy %d is on top of buoy %d; move or delete one", number, number - 1);
    }
    if (on_land(desc, buoy->position)) {
        return keel_fail(error, KEEL_INVALID, "buoy %d is on land; move it into the water", number);
    }
    return KEEL_OK;
}

static keel_status check_ramp(const keel_ramp *ramp, keel_error *error)
{
    if (!in_world(ramp->foot) || !in_world(ramp->lip)) {
        return outside_world("this ramp", error);
    }
    float length = keel_vec2_distance(ramp->foot, ramp->lip);
    if (length < LEAST_LENGTH || !(ramp->width >= LEAST_LENGTH && ramp->width <= KEEL_WORLD_LIMIT)) {
        return keel_fail(error, KEEL_RANGE, "this ramp has no length or no width; make it larger");
    }
    if (!(ramp->height > 0.0f && ramp->height <= length)) {
        return keel_fail(error, KEEL_RANGE, "this ramp's height is %g; make it above 0 and at most its length, %g",
                         (double)ramp->height, (double)length);
    }
    return KEEL_OK;
}

keel_status keel_course_validate(const keel_course_desc *desc, keel_error *error)
{
    int32_t line = 0;
    keel_status status = check_counts(desc, error);
    for (int32_t i = 0; status == KEEL_OK && i < desc->land_count; i++) {
        line = desc->lands[i].line;
        status = check_land(&desc->lands[i], error);
    }
    if (status == KEEL_OK) {
        line = desc->finish_line;
        status = check_finish(desc, error);
    }
    for (int32_t i = 0; status == KEEL_OK && i < desc->buoy_count; i++) {
        line = desc->buoys[i].line;
        status = check_buoy(desc, i, error);
    }
    for (int32_t i = 0; status == KEEL_OK && i < desc->ramp_count; i++) {
        line = desc->ramps[i].line;
        status = check_ramp(&desc->ramps[i], error);
    }
    if (status != KEEL_OK && desc->file) {
        keel_error_locate(error, desc->file, line);
    }
    return status;
}
