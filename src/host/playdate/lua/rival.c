#include "host/playdate/lua/binding.h"

#include "keel/rival.h"

typedef struct lua_rival {
    keel_shared shared;
    keel_rival_tuning tuning;
    keel_rival rival;
    keel_pd_craft *craft;
} lua_rival;

static void let_go(void *object)
{
    keel_shared_release(((lua_rival *)object)->craft);
}

KEEL_METHOD(rival, new)
{
    keel_pd_craft *craft = keel_call_racer(call);
    int32_t seed = keel_call_has_more(call) ? keel_call_integer(call, INT32_MIN, INT32_MAX) : 0;
    lua_rival *self = keel_call_new(call, KEEL_RIVAL_CLASS, sizeof *self, let_go);
    if (self) {
        self->craft = keel_shared_hold(craft);
        self->tuning = keel_rival_defaults(craft->profile);
        self->rival = keel_rival_start(&self->tuning, (uint32_t)seed, 0);
    }
}

KEEL_METHOD(rival, collect)
{
    keel_shared_release(keel_call_object(call, KEEL_RIVAL_CLASS));
}

KEEL_METHOD(rival, set)
{
    lua_rival *self = keel_call_object(call, KEEL_RIVAL_CLASS);
    if (self) {
        keel_call_set(call, (const keel_call_fields[]){{&self->tuning, keel_rival_tunables}, {0}});
    }
}

KEEL_METHOD(rival, drive)
{
    lua_rival *self = keel_call_object(call, KEEL_RIVAL_CLASS);
    float dt = keel_call_number(call);
    if (!call->failed) {
        const keel_pd_craft *craft = self->craft;
        keel_rival_situation situation = {keel_pd_built_course(call, craft->course), &craft->progress, &craft->craft,
                                          &craft->tuning};
        keel_craft_controls controls = keel_rival_drive(&self->rival, &self->tuning, &situation, dt);
        keel_call_push_number(call, controls.steer);
        keel_call_push_number(call, controls.throttle);
    }
}

KEEL_METHOD(rival, balance)
{
    lua_rival *self = keel_call_object(call, KEEL_RIVAL_CLASS);
    const keel_pd_craft *player = keel_call_racer(call);
    if (!call->failed) {
        keel_rival_balance(&self->rival, &self->tuning, keel_course_leads(&self->craft->progress, &player->progress));
    }
}

const lua_reg keel_rival_methods[] = {{"new", rival_new},     {"__gc", rival_collect},    {"set", rival_set},
                                      {"drive", rival_drive}, {"balance", rival_balance}, {0}};
