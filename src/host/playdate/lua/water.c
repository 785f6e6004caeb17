#include "host/playdate/lua/binding.h"

#include "keel/water_draw.h"

struct keel_pd_water {
    keel_shared shared;
    uint32_t seed;
    keel_sea sea;
    keel_water waves;
    keel_water_style style;
    int32_t cells;
    double seconds;
    keel_pd_backdrop *backdrop;
};

static const keel_tunable own_tunables[] = {
    KEEL_FLAG(keel_pd_water, cells, "Shade in 8x8 cells, for a third of the cost"), {0}};

const keel_water *keel_pd_waves(const keel_pd_water *water)
{
    return &water->waves;
}

static void let_go(void *object)
{
    keel_shared_release(((keel_pd_water *)object)->backdrop);
}

KEEL_METHOD(water, new)
{
    int32_t seed = keel_call_has_more(call) ? keel_call_integer(call, INT32_MIN, INT32_MAX) : 0;
    keel_pd_water *self = keel_call_new(call, KEEL_WATER_CLASS, sizeof *self, let_go);
    if (self) {
        self->seed = (uint32_t)seed;
        self->sea = keel_sea_defaults();
        self->waves = keel_water_from_sea(&self->sea, self->seed);
        self->style = keel_water_style_defaults();
    }
}

KEEL_METHOD(water, collect)
{
    keel_shared_release(keel_call_object(call, KEEL_WATER_CLASS));
}

KEEL_METHOD(water, set)
{
    keel_pd_water *self = keel_call_object(call, KEEL_WATER_CLASS);
    if (self) {
        const keel_call_fields fields[] = {
            {&self->sea, keel_sea_tunables}, {&self->style, keel_water_style_tunables}, {self, own_tunables}, {0}};
        if (keel_call_set(call, fields) == &self->sea) {
            self->waves = keel_water_from_sea(&self->sea, self->seed);
        }
    }
}

KEEL_METHOD(water, set_backdrop)
{
    keel_pd_water *self = keel_call_object(call, KEEL_WATER_CLASS);
    keel_pd_backdrop *backdrop = keel_call_has_more(call) ? keel_call_object(call, KEEL_BACKDROP_CLASS) : NULL;
    if (!call->failed) {
        keel_shared_hold(backdrop);
        keel_shared_release(self->backdrop);
        self->backdrop = backdrop;
    }
}

KEEL_METHOD(water, step)
{
    keel_pd_water *self = keel_call_object(call, KEEL_WATER_CLASS);
    float dt = keel_call_number(call);
    if (!call->failed) {
        keel_water_step(&self->waves, dt);
        self->seconds += self->waves.last_step;
    }
}

KEEL_METHOD(water, surface)
{
    const keel_pd_water *self = keel_call_object(call, KEEL_WATER_CLASS);
    keel_vec2 point = keel_call_point(call);
    if (!call->failed) {
        keel_water_surface surface = keel_water_surface_at(&self->waves, point);
        keel_call_push_number(call, surface.height);
        keel_call_push_point(call, surface.slope);
    }
}

KEEL_METHOD(water, draw)
{
    const keel_pd_water *self = keel_call_object(call, KEEL_WATER_CLASS);
    if (self) {
        keel_canvas screen = keel_pd_screen();
        (self->cells ? keel_water_draw_cells : keel_water_draw)(&screen, &keel_pd_camera, &self->waves, &self->style);
        if (self->backdrop) {
            keel_pd_draw_backdrop(&screen, self->backdrop, self->seconds);
        }
    }
}

const lua_reg keel_water_methods[] = {
    {"new", water_new},   {"__gc", water_collect},    {"set", water_set},   {"set_backdrop", water_set_backdrop},
    {"step", water_step}, {"surface", water_surface}, {"draw", water_draw}, {0}};
