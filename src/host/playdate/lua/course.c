/* A course is described a call at a time, and built when it is first used. */
#include "host/playdate/lua/binding.h"

struct keel_pd_course {
    keel_shared shared;
    keel_course_rules rules;
    keel_course_desc desc;
    keel_buoy_desc *buoys;
    keel_land_desc lands[KEEL_COURSE_MAX_LANDS];
    keel_ramp ramps[KEEL_COURSE_MAX_RAMPS];
    keel_course *built;
};

static const char *const gate_kinds[] = {
    [KEEL_GATE_DARK] = "dark", [KEEL_GATE_WHITE] = "white", [KEEL_GATE_FINISH] = "finish"};

const keel_course_rules *keel_pd_rules(const keel_pd_course *course)
{
    return &course->rules;
}

const keel_course *keel_pd_built_course(keel_call *call, keel_pd_course *course)
{
    if (call->failed || course->built) {
        return call->failed ? NULL : course->built;
    }
    size_t size = keel_course_size(&course->desc);
    if (size == 0) {
        keel_course_init(NULL, 0, &course->desc, &call->error); /* for the reason */
        call->failed = true;
    }
    void *memory = keel_call_allocate(call, NULL, size);
    course->built = memory ? keel_course_init(memory, size, &course->desc, NULL) : NULL;
    return course->built;
}

static void let_go(void *object)
{
    keel_pd_course *course = object;
    for (int32_t i = 0; i < course->desc.land_count; i++) {
        keel_shared_free((void *)course->lands[i].points);
    }
    keel_shared_free(course->buoys);
    keel_shared_free(course->built);
}

KEEL_METHOD(course, new)
{
    keel_pd_course *self = keel_call_new(call, KEEL_COURSE_CLASS, sizeof *self, let_go);
    if (self) {
        self->rules = keel_course_rules_defaults();
        self->desc = (keel_course_desc){.lands = self->lands, .ramps = self->ramps};
    }
}

KEEL_METHOD(course, collect)
{
    keel_shared_release(keel_call_object(call, KEEL_COURSE_CLASS));
}

KEEL_METHOD(course, set)
{
    keel_pd_course *self = keel_call_object(call, KEEL_COURSE_CLASS);
    if (self) {
        keel_call_set(call, (const keel_call_fields[]){{&self->rules, keel_course_rules_tunables}, {0}});
    }
}

static keel_pd_course *take_unbuilt(keel_call *call)
{
    keel_pd_course *course = keel_call_object(call, KEEL_COURSE_CLASS);
    if (course && course->built) {
        keel_call_fail(call, "the course is in use, and cannot change; lay it out first, or make a new one");
    }
    return course;
}

static bool has_room(keel_call *call, int32_t count, int32_t most, const char *things)
{
    if (count >= most) {
        keel_call_fail(call, "there may be at most %d %s", (int)most, things);
    }
    return !call->failed;
}

KEEL_METHOD(course, add_buoy)
{
    keel_pd_course *self = take_unbuilt(call);
    keel_buoy_desc buoy = {.kind = (keel_gate_kind)keel_call_choice(call, (const char *[]){"dark", "white", NULL})};
    buoy.position = keel_call_point(call);
    if (call->failed || !has_room(call, self->desc.buoy_count, KEEL_COURSE_MAX_BUOYS, "buoys")) {
        return;
    }
    keel_buoy_desc *buoys = keel_call_allocate(call, self->buoys, (size_t)(self->desc.buoy_count + 1) * sizeof buoy);
    if (buoys) {
        buoys[self->desc.buoy_count++] = buoy;
        self->desc.buoys = self->buoys = buoys;
    }
}

KEEL_METHOD(course, set_finish)
{
    keel_pd_course *self = take_unbuilt(call);
    keel_vec2 first = keel_call_point(call);
    keel_vec2 second = keel_call_point(call);
    if (!call->failed) {
        self->desc.finish[0] = first;
        self->desc.finish[1] = second;
    }
}

static void add_land(keel_call *call, bool shore)
{
    keel_pd_course *course = take_unbuilt(call);
    if (call->failed || !has_room(call, course->desc.land_count, KEEL_COURSE_MAX_LANDS, "islands and shores")) {
        return;
    }
    int32_t count = 0;
    keel_vec2 *points = keel_call_allocate(call, NULL, KEEL_COURSE_MAX_LAND_POINTS * sizeof *points);
    while (points && keel_call_has_more(call) && has_room(call, count, KEEL_COURSE_MAX_LAND_POINTS, "points")) {
        points[count++] = keel_call_point(call);
    }
    if (call->failed) {
        keel_shared_free(points);
    } else {
        course->lands[course->desc.land_count++] = (keel_land_desc){.points = points, .count = count, .shore = shore};
    }
}

KEEL_METHOD(course, add_island)
{
    add_land(call, false);
}

KEEL_METHOD(course, add_shore)
{
    add_land(call, true);
}

KEEL_METHOD(course, add_ramp)
{
    keel_pd_course *self = take_unbuilt(call);
    keel_ramp ramp = {.foot = keel_call_point(call)};
    ramp.lip = keel_call_point(call);
    ramp.width = keel_call_number(call);
    ramp.height = keel_call_number(call);
    if (!call->failed && has_room(call, self->desc.ramp_count, KEEL_COURSE_MAX_RAMPS, "ramps")) {
        self->ramps[self->desc.ramp_count++] = ramp;
    }
}

KEEL_METHOD(course, gate)
{
    const keel_course *course = keel_pd_built_course(call, keel_call_object(call, KEEL_COURSE_CLASS));
    int32_t count = 0;
    const keel_gate *gates = course ? keel_course_gates(course, &count) : NULL;
    int32_t number = keel_call_integer(call, 1, count);
    if (gates && !call->failed) {
        keel_call_push_point(call, gates[number - 1].position);
        keel_call_push_string(call, gate_kinds[gates[number - 1].kind]);
    }
}

const lua_reg keel_course_methods[] = {{"new", course_new},
                                       {"__gc", course_collect},
                                       {"set", course_set},
                                       {"add_buoy", course_add_buoy},
                                       {"set_finish", course_set_finish},
                                       {"add_island", course_add_island},
                                       {"add_shore", course_add_shore},
                                       {"add_ramp", course_add_ramp},
                                       {"gate", course_gate},
                                       {0}};
