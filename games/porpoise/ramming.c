/* What happens when the porpoise meets a hull, or one hull another. Only speed up or down does damage. */
#include "hunt.h"

#include <math.h>

enum { MOST_NEARBY = 32, MOST_PAIRS = 1024 };

#define SHAKEN_SECONDS 0.35f
#define SECONDS_TO_FILL 1.1f
/* The share of its speed that the porpoise keeps as it bursts through a wreck. */
#define BREAKTHROUGH 0.9f

static const keel_shape *hull_of(const porpoise_world *world, int32_t boat)
{
    return &world->assets->models[world->assets->berths[boat].kind].hull;
}

/* A blow from above is worth double. */
static void damage(const porpoise_world *world, int32_t index, int32_t amount, bool from_above, keel_vec2 point)
{
    porpoise_hunt *hunt = world->hunt;
    porpoise_boat *boat = &hunt->boats[index];
    const porpoise_kind *kind = &porpoise_kinds[world->assets->berths[index].kind];
    boat->health = keel_max_int(boat->health - amount, 0);
    boat->shaken = SHAKEN_SECONDS;
    hunt->freeze = keel_max_int(hunt->freeze, kind->mass < 1 ? 0 : 2 + amount);
    if (from_above) {
        keel_step_emit(world->step, (keel_event){EVENT_SLAM, index, point, 0});
    }
    float points = (float)(boat->health > 0 ? 50 : kind->points) * (from_above ? 2.0f : 1.0f);
    porpoise_score(world, (keel_event){boat->health > 0 ? EVENT_HIT : EVENT_WRECK, index, point, points});
    if (boat->health == 0) {
        keel_floater_hole(&boat->floater, SECONDS_TO_FILL);
        hunt->sunk += hunt->end_tick == 0;
        hunt->clock += hunt->end_tick ? 0.0f : kind->seconds;
    }
}

static void ram(const porpoise_world *world, int32_t index, const keel_contact *contact)
{
    const porpoise_tuning *tuning = world->tuning;
    porpoise_boat *boat = &world->hunt->boats[index];
    keel_body *porpoise = &world->hunt->swimmer.body, *hull = &boat->floater.body;
    keel_motion before = porpoise->motion;
    float speed = fabsf(before.velocity.y);
    bool from_above = before.velocity.y > 0 && contact->normal.y > 0;
    bool blow = speed >= tuning->ram_speed && boat->shaken == 0;

    float impact = keel_body_bounce(porpoise, hull, contact, &tuning->knock);
    if (blow && !from_above && porpoise_kinds[world->assets->berths[index].kind].armored) {
        boat->shaken = SHAKEN_SECONDS;
        keel_step_emit(world->step, (keel_event){EVENT_CLANG, index, contact->point, impact});
    } else if (blow) {
        damage(world, index, speed >= tuning->smash_speed ? 2 : 1, from_above, contact->point);
    } else if (impact > 80) {
        keel_step_emit(world->step, (keel_event){EVENT_BUMP, index, contact->point, impact});
    }

    if (boat->health == 0) {
        porpoise->motion = before;
        porpoise->motion.velocity = keel_vec2_scale(before.velocity, BREAKTHROUGH);
        hull->motion.spin = keel_clamp(hull->motion.spin + copysignf(2.5f, before.velocity.x), -7, 7);
    } else if (blow && from_above) { /* a deck that holds is a springboard */
        porpoise->motion.velocity.y = -keel_max(0.75f * speed, 480);
    }
}

void porpoise_ram_boats(const porpoise_world *world)
{
    keel_shape body = keel_shape_circle(PORPOISE_RADIUS);
    keel_rect box = keel_shape_bounds(&body, keel_body_pose(&world->hunt->swimmer.body));
    uint32_t nearby[MOST_NEARBY];
    int32_t count = keel_sectors_in_box(world->step->cache, box, LAYER_FRONT, nearby, MOST_NEARBY);
    for (int32_t i = 0; i < keel_min_int(count, MOST_NEARBY); i++) {
        int32_t index = (int32_t)nearby[i];
        keel_contact contact;
        if (keel_shape_collide(&body, keel_body_pose(&world->hunt->swimmer.body), hull_of(world, index),
                               keel_body_pose(&world->hunt->boats[index].floater.body), &contact)) {
            ram(world, index, &contact);
        }
    }
}

/* Hulls fend each other off, and a wreck that is flung hard enough holes the boat that it lands on. */
void porpoise_jostle_boats(const porpoise_world *world)
{
    keel_pair *pairs = keel_arena_reserve(world->step->scratch, MOST_PAIRS * sizeof *pairs);
    int32_t count = keel_sectors_pairs(world->step->cache, LAYER_FRONT | LAYER_WRECK, LAYER_FRONT, pairs, MOST_PAIRS);
    for (int32_t i = 0; i < keel_min_int(count, MOST_PAIRS); i++) {
        int32_t first = (int32_t)pairs[i].a, second = (int32_t)pairs[i].b;
        porpoise_boat *a = &world->hunt->boats[first], *b = &world->hunt->boats[second];
        keel_contact contact;
        if (a->floater.flooded > 0.5f || b->health == 0 ||
            !keel_shape_collide(hull_of(world, first), keel_body_pose(&a->floater.body), hull_of(world, second),
                                keel_body_pose(&b->floater.body), &contact)) {
            continue;
        }
        float impact = keel_body_bounce(&a->floater.body, &b->floater.body, &contact, &world->tuning->knock);
        bool armored = porpoise_kinds[world->assets->berths[second].kind].armored;
        if (a->health == 0 && impact >= world->tuning->ram_speed && b->shaken == 0 && !armored) {
            damage(world, second, 1, false, contact.point);
        }
    }
}
