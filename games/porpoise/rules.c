/* One tick of a hunt, and the porpoise's own part in it. */
#include "hunt.h"

#include "keel/profiler.h"

#include <math.h>

#define IDLE_THRUST 0.12f
#define RING_REACH 58.0f
#define RING_BOOST 90.0f
#define SHORE 50.0f

static porpoise_world world_of(keel_step *step)
{
    void *water = (uint8_t *)step->state + porpoise_water_offset(step->assets);
    return (porpoise_world){step, step->tuning, step->assets, step->state, water, step->dt};
}

static keel_thing thing_at(keel_vec2 center, float reach, int32_t id, uint32_t layers)
{
    return (keel_thing){
        {{center.x - reach, center.y - reach}, {center.x + reach, center.y + reach}}, (uint32_t)id, layers};
}

/* The last thing that a tick does, so the sectors are always a function of the state alone. */
static void fill_sectors(const porpoise_world *world)
{
    const porpoise_assets *assets = world->assets;
    const porpoise_hunt *hunt = world->hunt;
    keel_thing *things =
        keel_arena_reserve(world->step->scratch, (size_t)porpoise_sectors_desc(assets).capacity * sizeof *things);
    int32_t count = 0;
    things[count++] = (keel_thing){keel_side_water_bounds(world->water), 0, LAYER_WATER};
    for (int32_t i = 0; i < assets->boat_count; i++) {
        const porpoise_boat *boat = &hunt->boats[i];
        uint32_t layer = boat->health <= 0 ? LAYER_WRECK : (porpoise_in_reach(boat) ? LAYER_FRONT : LAYER_BEHIND);
        float reach = assets->models[assets->berths[i].kind].reach;
        things[count++] = thing_at(boat->floater.body.motion.position, reach, i, boat->gone ? 0 : layer);
    }
    for (int32_t i = 0; i < assets->mooring_count; i++) { /* with room for the chain */
        keel_vec2 position = hunt->moorings[i].floater.body.motion.position;
        things[count++] = thing_at(position, assets->depth, i, hunt->moorings[i].gone ? 0 : LAYER_MOORING);
    }
    for (int32_t i = 0; i < assets->ring_count; i++) {
        things[count++] = thing_at(assets->rings[i], RING_REACH, i, hunt->rings_taken[i] ? 0 : LAYER_RING);
    }
    keel_sectors_build(world->step->cache, things, count);
}

void porpoise_rebuild(keel_step *step)
{
    porpoise_world world = world_of(step);
    keel_sectors_desc desc = porpoise_sectors_desc(world.assets);
    keel_sectors_init(step->cache, keel_sectors_size(&desc), &desc);
    fill_sectors(&world);
}

void porpoise_init(keel_step *step)
{
    porpoise_world world = world_of(step);
    keel_side_water_desc desc = porpoise_water_desc(world.assets);
    desc.waves = keel_water_from_sea(&world.assets->sea, step->level->seed);
    keel_side_water_init(world.water, keel_side_water_size(&desc), &desc);
    world.hunt->swimmer = keel_swimmer_at((keel_pose){world.assets->start, 0}, 1);
    world.hunt->breath = 1;
    world.hunt->clock = world.assets->seconds;
    porpoise_launch_boats(&world);
    porpoise_lay_moorings(&world);
    porpoise_rebuild(step);
}

void porpoise_inherit(keel_step *step, const void *old_state)
{
    ((porpoise_hunt *)step->state)->swimmer = ((const porpoise_hunt *)old_state)->swimmer;
}

void porpoise_add_time(keel_step *step, float seconds)
{
    porpoise_hunt *hunt = step->state;
    hunt->clock = keel_clamp(hunt->clock + (seconds == 0 ? 30 : seconds), 0, 3600);
}

void porpoise_splash(const porpoise_world *world, int32_t event, const keel_motion *motion, float width)
{
    keel_side_water_splash(world->water, motion->position.x, width, 0.45f * motion->velocity.y);
    keel_vec2 place = {motion->position.x, keel_side_water_y(world->water, motion->position.x, 1)};
    keel_step_emit(world->step, (keel_event){event, (int32_t)width, place, fabsf(motion->velocity.y)});
}

static void breathe(const porpoise_world *world, bool wants_dash)
{
    porpoise_hunt *hunt = world->hunt;
    /* A new dash needs some breath in hand, or an empty one would stutter. */
    bool dashing = wants_dash && !hunt->swimmer.airborne && hunt->breath > (hunt->dashing ? 0.0f : 0.2f);
    if (dashing && !hunt->dashing) {
        keel_step_emit(world->step, (keel_event){EVENT_DASH, 0, hunt->swimmer.body.motion.position, 0});
    }
    float gain = hunt->swimmer.airborne ? 1.2f : 0.12f;
    hunt->breath = keel_clamp(hunt->breath + (dashing ? -1 / world->tuning->dash_seconds : gain) * world->dt, 0, 1);
    hunt->dashing = dashing;
}

/* The shores turn the porpoise back, and the bed sends it sliding along without loss of speed. */
static void keep_in_sea(keel_motion *motion, const porpoise_assets *assets)
{
    float x = keel_clamp(motion->position.x, SHORE, assets->width - SHORE), bed = assets->depth - PORPOISE_RADIUS;
    if (x != motion->position.x) {
        motion->velocity.x = copysignf(motion->velocity.x, x - motion->position.x);
        motion->position.x = x;
    }
    if (motion->position.y > bed && motion->velocity.y > 0) {
        motion->velocity = (keel_vec2){copysignf(keel_vec2_length(motion->velocity), motion->velocity.x), 0};
    }
    motion->position.y = keel_min(motion->position.y, bed);
}

static void swim(const porpoise_world *world, const keel_input *input)
{
    porpoise_hunt *hunt = world->hunt;
    keel_motion *motion = &hunt->swimmer.body.motion;
    breathe(world, keel_input_held(input, 0, ACTION_DASH));
    keel_vec2 stick = {keel_input_axis(input, 0, AXIS_ACROSS), keel_input_axis(input, 0, AXIS_DOWN)};
    hunt->controls = keel_swimmer_aim(&hunt->swimmer, stick);
    hunt->controls.thrust = hunt->dashing ? 1 : keel_max(hunt->controls.thrust * world->tuning->cruise, IDLE_THRUST);

    keel_waterline line = keel_side_water_line(world->water, motion->position.x, 2 * PORPOISE_RADIUS);
    keel_swimmer_crossing crossing =
        keel_swimmer_step(&hunt->swimmer, &world->tuning->swimmer, hunt->controls, &line, world->dt);
    if (crossing != KEEL_SWIMMER_STAYED) {
        porpoise_splash(world, crossing == KEEL_SWIMMER_LEAPT ? EVENT_LEAP : EVENT_SPLASH, motion, 50);
    }
    keep_in_sea(motion, world->assets);
    hunt->dazed = keel_max(hunt->dazed - world->dt, 0);
}

static void take_rings(const porpoise_world *world)
{
    porpoise_hunt *hunt = world->hunt;
    keel_motion *motion = &hunt->swimmer.body.motion;
    for (int32_t i = 0; i < world->assets->ring_count; i++) {
        if (!hunt->rings_taken[i] && keel_vec2_distance(world->assets->rings[i], motion->position) < RING_REACH) {
            hunt->rings_taken[i] = 1;
            hunt->breath = 1;
            hunt->clock += hunt->end_tick ? 0.0f : 1.0f;
            motion->velocity =
                keel_vec2_add_scaled(motion->velocity, keel_vec2_normalize(motion->velocity), RING_BOOST);
            porpoise_score(world, (keel_event){EVENT_RING, i, world->assets->rings[i], 100});
        }
    }
}

void porpoise_tick(keel_step *step, const keel_input *input)
{
    porpoise_world world = world_of(step);
    if (world.hunt->freeze > 0) { /* slow motion for a few ticks, to give a blow its weight */
        world.hunt->freeze--;
        world.dt /= 8;
    }
    keel_profiler_begin(step->profiler, "porpoise");
    swim(&world, input);
    take_rings(&world);
    porpoise_ram_boats(&world);
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "boats");
    porpoise_jostle_boats(&world);
    porpoise_sail_boats(&world);
    porpoise_step_moorings(&world);
    porpoise_step_shells(&world);
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "water");
    keel_side_water_step(world.water, &world.tuning->ripples, world.dt);
    keel_profiler_end(step->profiler);

    porpoise_run_clock(&world);
    keel_profiler_begin(step->profiler, "sectors");
    fill_sectors(&world);
    keel_profiler_end(step->profiler);
}
