/* A craft remembers its water and its course, so that one short call rides the waves and takes the gates. */
#include "host/playdate/lua/binding.h"

static void let_go(void *object)
{
    keel_pd_craft *craft = object;
    keel_shared_release(craft->water);
    keel_shared_release(craft->course);
}

keel_pd_craft *keel_call_racer(keel_call *call)
{
    keel_pd_craft *craft = keel_call_object(call, KEEL_CRAFT_CLASS);
    if (craft && !craft->course) {
        keel_call_fail(call, "argument %d is on no course; call its join first", call->taken);
    }
    return craft;
}

KEEL_METHOD(craft, new)
{
    keel_craft_profile profile = (keel_craft_profile)keel_call_choice(call, keel_craft_profile_names);
    keel_pd_water *water = keel_call_has_more(call) ? keel_call_object(call, KEEL_WATER_CLASS) : NULL;
    keel_pd_craft *self = keel_call_new(call, KEEL_CRAFT_CLASS, sizeof *self, let_go);
    if (self) {
        self->profile = profile;
        self->tuning = keel_craft_defaults(profile);
        self->craft = keel_craft_at((keel_vec2){0}, 0);
        self->water = keel_shared_hold(water);
    }
}

KEEL_METHOD(craft, collect)
{
    keel_shared_release(keel_call_object(call, KEEL_CRAFT_CLASS));
}

KEEL_METHOD(craft, set)
{
    keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    if (self) {
        keel_call_set(call, (const keel_call_fields[]){{&self->tuning, keel_craft_tunables}, {0}});
    }
}

static void place(keel_pd_craft *craft, keel_vec2 position, float heading)
{
    craft->craft = keel_craft_at(position, heading);
    craft->judged_at = position;
    craft->craft.pose.height = craft->water ? keel_water_height(keel_pd_waves(craft->water), position) : 0;
}

KEEL_METHOD(craft, place)
{
    keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    keel_vec2 position = keel_call_point(call);
    float heading = keel_call_number(call);
    if (!call->failed) {
        place(self, position, heading);
    }
}

KEEL_METHOD(craft, join)
{
    enum { MOST_SLOTS = 255 };
    keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    keel_pd_course *joined = keel_call_object(call, KEEL_COURSE_CLASS);
    int32_t slot = keel_call_integer(call, 1, MOST_SLOTS), count = 0;
    const keel_course *course = keel_pd_built_course(call, joined);
    if (course) {
        const keel_gate *gates = keel_course_gates(course, &count);
        keel_vec2 forward = gates[count - 1].forward;
        place(self, keel_course_grid_position(course, slot - 1), keel_atan2(forward.y, forward.x));
        self->progress = keel_course_start(course, self->craft.pose.position);
        keel_shared_hold(joined);
        keel_shared_release(self->course);
        self->course = joined;
    }
}

/* Ramps float, so a deck's height adds to the water's. */
static keel_craft_surface surface_under(const keel_pd_craft *craft, const keel_course *course)
{
    keel_vec2 position = craft->craft.pose.position, deck_slope = {0};
    keel_water_surface water =
        craft->water ? keel_water_surface_at(keel_pd_waves(craft->water), position) : (keel_water_surface){0};
    float deck = course ? keel_course_ramp_height(course, position, &deck_slope) : 0;
    return deck > 0
               ? (keel_craft_surface){.height = water.height + deck, .slope = deck_slope}
               : (keel_craft_surface){.height = water.height, .slope = water.slope, .rise_speed = water.rise_speed};
}

static void keep_off_land(keel_pd_craft *self, const keel_course *course, keel_vec2 from)
{
    keel_craft *craft = &self->craft;
    keel_course_contact contact;
    if (keel_course_collide(course, from, craft->pose.position, self->tuning.radius, craft->clearance, &contact)) {
        craft->pose.position = contact.position;
        keel_craft_bounce(craft, &self->tuning, contact.normal);
    }
}

/* The most that a step brought, or NULL. */
static const char *follow_course(keel_pd_craft *self, const keel_course *course, float dt)
{
    keel_vec2 from = self->judged_at;
    keep_off_land(self, course, self->craft.previous.position);
    self->judged_at = self->craft.pose.position;
    uint32_t news =
        keel_course_advance(course, keel_pd_rules(self->course), &self->progress, from, self->craft.pose.position, dt);
    if (news & KEEL_COURSE_ENDED) {
        return self->progress.status == KEEL_COURSE_OUT ? "out" : "finished";
    }
    return news & KEEL_COURSE_MISSED ? "missed" : news & KEEL_COURSE_LAPPED ? "lap" : news ? "passed" : NULL;
}

KEEL_METHOD(craft, step)
{
    keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    keel_craft_controls controls = {.steer = keel_call_number(call)};
    controls.throttle = keel_call_number(call);
    float dt = keel_call_number(call);
    if (call->failed || dt <= 0) {
        return;
    }
    const keel_course *course = self->course ? keel_pd_built_course(call, self->course) : NULL;
    if (course) {
        controls.throttle = keel_clamp(controls.throttle, -1, 1);
        controls.throttle *= keel_course_power(keel_pd_rules(self->course), &self->progress);
    }
    keel_craft_surface surface = surface_under(self, course);
    keel_craft_step(&self->craft, &self->tuning, controls, &surface, dt);
    keel_call_push_string(call, course ? follow_course(self, course, dt) : NULL);
}

KEEL_METHOD(craft, collide)
{
    keel_pd_craft *pair[2] = {keel_call_object(call, KEEL_CRAFT_CLASS)};
    pair[1] = keel_call_object(call, KEEL_CRAFT_CLASS);
    if (pair[0] == pair[1]) {
        keel_call_fail(call, "a craft cannot run into itself");
    }
    if (call->failed) {
        return;
    }
    keel_vec2 before[] = {pair[0]->craft.pose.position, pair[1]->craft.pose.position};
    keel_call_push_number(call,
                          keel_craft_collide(&pair[0]->craft, &pair[0]->tuning, &pair[1]->craft, &pair[1]->tuning));
    for (int32_t i = 0; i < 2; i++) {
        keel_vec2 after = pair[i]->craft.pose.position;
        if (pair[i]->course && (after.x != before[i].x || after.y != before[i].y)) {
            keep_off_land(pair[i], keel_pd_built_course(call, pair[i]->course), before[i]);
        }
    }
}

KEEL_METHOD(craft, pose)
{
    const keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    if (self) {
        keel_call_push_point(call, self->craft.pose.position);
        keel_call_push_number(call, self->craft.pose.heading);
        keel_call_push_number(call, self->craft.pose.height);
    }
}

KEEL_METHOD(craft, velocity)
{
    const keel_pd_craft *self = keel_call_object(call, KEEL_CRAFT_CLASS);
    if (self) {
        keel_call_push_point(call, self->craft.velocity);
    }
}

KEEL_METHOD(craft, progress)
{
    static const char *const statuses[] = {
        [KEEL_COURSE_RACING] = "racing", [KEEL_COURSE_FINISHED] = "finished", [KEEL_COURSE_OUT] = "out"};
    const keel_pd_craft *self = keel_call_racer(call);
    if (!call->failed) {
        keel_call_push_string(call, statuses[self->progress.status]);
        keel_call_push_integer(call, self->progress.gate + 1);
        keel_call_push_integer(call, self->progress.laps);
        keel_call_push_integer(call, self->progress.misses);
    }
}

KEEL_METHOD(craft, times)
{
    const keel_pd_craft *self = keel_call_racer(call);
    if (!call->failed) {
        keel_call_push_number(call, self->progress.this_lap);
        keel_call_push_number(call, self->progress.last_lap);
        keel_call_push_number(call, self->progress.best_lap);
        keel_call_push_number(call, self->progress.total);
    }
}

KEEL_METHOD(craft, leads)
{
    const keel_pd_craft *self = keel_call_racer(call);
    const keel_pd_craft *other = keel_call_racer(call);
    if (!call->failed) {
        keel_call_push_bool(call, keel_course_leads(&self->progress, &other->progress));
    }
}

const lua_reg keel_craft_methods[] = {{"new", craft_new},
                                      {"__gc", craft_collect},
                                      {"set", craft_set},
                                      {"place", craft_place},
                                      {"join", craft_join},
                                      {"step", craft_step},
                                      {"collide", craft_collide},
                                      {"pose", craft_pose},
                                      {"velocity", craft_velocity},
                                      {"progress", craft_progress},
                                      {"times", craft_times},
                                      {"leads", craft_leads},
                                      {0}};
