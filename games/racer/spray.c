/* Water in the air. */
#include "view.h"

#include <math.h>

/* Craft further than this from the player are out of sight, so they save the pool for those in view. */
#define IN_SIGHT 280.0f

static const keel_burst drops = {.count = 1,
                                 .shape = KEEL_PARTICLE_DISC,
                                 .radius = 3,
                                 .spread = 0.9f,
                                 .speed = {25, 70},
                                 .life = {0.25f, 0.45f},
                                 .size = {6, 1.5f},
                                 .color = {KEEL_WHITE, KEEL_WHITE},
                                 .drag = 4};
static const keel_burst splash = {.shape = KEEL_PARTICLE_DISC,
                                  .radius = 9,
                                  .spread = KEEL_TAU,
                                  .speed = {50, 130},
                                  .life = {0.3f, 0.55f},
                                  .size = {9, 2},
                                  .color = {KEEL_WHITE, KEEL_WHITE},
                                  .drag = 4};
static const keel_burst ring = {
    .count = 1, .shape = KEEL_PARTICLE_RING, .life = {0.5f, 0.5f}, .size = {24, 80}, .color = {KEEL_WHITE, KEEL_WHITE}};

/* Behind the jet when running straight, and off the outside of the hull in a slide. */
static void throw_from_hull(keel_particles *spray, const racer_rider *rider)
{
    const keel_craft *craft = &rider->craft;
    float slide = keel_vec2_cross(craft->forward, craft->velocity);
    if (keel_craft_is_airborne(craft) || rider->on_ramp || (rider->throttle < 0.5f && fabsf(slide) < 25)) {
        return;
    }
    keel_burst burst = drops;
    burst.count = fabsf(slide) > 25 ? 2 : 1;
    burst.direction = craft->pose.heading + KEEL_PI - keel_clamp(slide / 30, -1.4f, 1.4f);
    burst.speed[1] += fabsf(slide) * 1.5f;
    keel_particles_emit(spray, &burst, keel_vec2_add_scaled(craft->pose.position, craft->forward, -12),
                        keel_vec2_scale(craft->velocity, 0.55f));
}

void racer_throw_spray(const keel_scene *scene, keel_stage *stage)
{
    const racer_race *race = scene->state;
    keel_particles *spray = ((racer_view *)stage->view)->spray;
    keel_vec2 player = race->riders[RACER_PLAYER].craft.pose.position;
    keel_particles_step(spray, scene->dt);
    for (int32_t i = (int32_t)(scene->tick % 2); i < race->rider_count; i += 2) {
        if (keel_vec2_distance(race->riders[i].craft.pose.position, player) < IN_SIGHT) {
            throw_from_hull(spray, &race->riders[i]);
        }
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_event event = stage->events[i];
        if (event.kind < EVENT_BUMP || event.kind == EVENT_JUMP ||
            keel_vec2_distance(event.position, player) > IN_SIGHT) {
            continue;
        }
        keel_burst burst = splash;
        burst.count = keel_clamp_int(keel_round_to_int(event.strength / 5), 4, 14);
        keel_particles_emit(spray, &burst, event.position,
                            keel_vec2_scale(race->riders[event.subject].craft.velocity, 0.6f));
        if (event.kind == EVENT_SPLASH) {
            keel_particles_emit(spray, &ring, event.position, (keel_vec2){0});
        }
    }
}
