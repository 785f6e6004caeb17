/* Every boat floats, front rank or far behind. Crews only add a push along the surface. */
#include "hunt.h"

#include <math.h>

/* How far apart the ranks lie on the wave field, and how many of them a boat moves up in a second. */
#define RANK_DISTANCE 70.0f
#define MOVING_UP 0.7f
#define STAGGER 64.0f

bool porpoise_in_reach(const porpoise_boat *boat)
{
    return boat->health > 0 && boat->rank == 0;
}

float porpoise_rank_height(const keel_water *waves, float x, float rank)
{
    return keel_water_height(waves, (keel_vec2){x, rank * RANK_DISTANCE});
}

keel_waterline porpoise_line_under(const keel_side_water *water, const porpoise_boat *boat, const keel_shape *hull)
{
    float x = boat->floater.body.motion.position.x;
    if (boat->rank == 0) {
        return keel_side_water_line(water, x, 1.8f * hull->radius);
    }
    /* No ripple reaches the ranks behind, which ride the same waves farther out. */
    keel_water_surface far =
        keel_water_surface_at(keel_side_water_waves(water), (keel_vec2){x, boat->rank * RANK_DISTANCE});
    return (keel_waterline){{x, -far.height}, -far.slope.x, {0, -far.rise_speed}};
}

/* Those that wait keep out of line with each other, so that all of them show. */
static float station(const porpoise_berth *berth, const porpoise_boat *boat)
{
    float stagger = (float)berth->rank * 0.618f;
    return berth->x + (stagger - floorf(stagger) - 0.5f) * STAGGER * keel_min(boat->rank, 1);
}

void porpoise_launch_boats(const porpoise_world *world)
{
    keel_random random = keel_random_stream(world->step->level->seed, 1);
    for (int32_t i = 0; i < world->assets->boat_count; i++) {
        const porpoise_berth *berth = &world->assets->berths[i];
        const porpoise_kind *kind = &porpoise_kinds[berth->kind];
        const keel_shape *hull = &world->assets->models[berth->kind].hull;
        porpoise_boat *boat = &world->hunt->boats[i];
        *boat = (porpoise_boat){.rank = (float)berth->rank, .aim = -KEEL_PI / 2, .health = kind->health};
        boat->course = boat->facing = keel_random_chance(&random, 0.5f) ? 1.0f : -1.0f;
        boat->reload = keel_random_between(&random, 0.5f, 1.5f);
        float x = station(berth, boat) + berth->patrol * keel_random_between(&random, -1, 1);
        float y = -porpoise_rank_height(keel_side_water_waves(world->water), x, boat->rank);
        boat->floater = keel_floater_at((keel_pose){{x, y}, 0}, hull, kind->mass);
    }
}

static void steer(const porpoise_world *world, porpoise_boat *boat, const porpoise_berth *berth)
{
    keel_motion *motion = &boat->floater.body.motion;
    float astray = motion->position.x - station(berth, boat), top_speed = porpoise_kinds[berth->kind].speed;
    if (berth->patrol > 0 && fabsf(astray) > berth->patrol) {
        boat->course = -copysignf(1, astray);
    }
    float speed = berth->patrol > 0 ? boat->facing * top_speed : keel_clamp(-astray, -top_speed, top_speed);
    boat->facing = keel_approach(boat->facing, boat->course, 4 * world->dt);
    if (boat->floater.submerged > 0) { /* just what drag takes away at that speed */
        motion->velocity.x += speed * world->tuning->boat.drag * world->dt;
    }
}

static void ride_water(const porpoise_world *world, porpoise_boat *boat, const keel_shape *hull)
{
    keel_floater_tuning tuning = world->tuning->boat;
    tuning.ballast *= boat->health > 0 ? 1.0f : 0.1f; /* a wreck may roll right over */
    keel_waterline line = porpoise_line_under(world->water, boat, hull);
    bool flying = boat->floater.submerged == 0;
    keel_floater_step(&boat->floater, &tuning, hull, &line, world->dt);
    const keel_motion *motion = &boat->floater.body.motion;
    if (flying && boat->floater.submerged > 0 && boat->rank == 0 && motion->velocity.y > 120) {
        porpoise_splash(world, EVENT_SPLASH, motion, 1.5f * hull->radius);
    }
}

void porpoise_sail_boats(const porpoise_world *world)
{
    int32_t ahead = 0; /* boats afloat in front of this one */
    for (int32_t i = 0; i < world->assets->boat_count; i++) {
        const porpoise_berth *berth = &world->assets->berths[i];
        const porpoise_model *model = &world->assets->models[berth->kind];
        porpoise_boat *boat = &world->hunt->boats[i];
        ahead = berth->rank == 0 ? 0 : ahead;
        if (boat->health > 0) {
            boat->rank = keel_approach(boat->rank, (float)ahead++, MOVING_UP * world->dt);
            boat->shaken = keel_max(boat->shaken - world->dt, 0);
            steer(world, boat, berth);
        }
        if (porpoise_kinds[berth->kind].armed && boat->health > 0) {
            porpoise_work_gun(world, boat, model);
        }
        if (!boat->gone) {
            ride_water(world, boat, &model->hull);
            boat->gone =
                boat->health <= 0 && boat->floater.body.motion.position.y > world->assets->depth + model->reach;
        }
    }
}
