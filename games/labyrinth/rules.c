/* One tick: steer, roll, meet what is on the floor, and count down. */
#include "run.h"

#include "keel/controls.h"
#include "keel/profiler.h"

#include <math.h>

#define SPARK_REACH 15.0f
#define ARRIVING 60.0f
#define BEACON_REACH 34.0f /* right across its hall, but not through a wall */
#define PIT_MERCY 3.0f     /* how far the orb's centre may overhang a pit */
#define LONGEST_THREAD 8.0f
#define FULL_TILT 36.0f /* pixels from the middle of the screen at which a finger gives full speed */

enum { WARNING_SECONDS = 5, DOUBLE_TAP_TICKS = 12 };

static void emit(keel_step *step, int32_t kind, keel_vec2 position, float strength)
{
    keel_step_emit(step, (keel_event){.kind = kind, .position = position, .strength = strength});
}

keel_cell labyrinth_goal(const labyrinth_run *run, const labyrinth_assets *assets)
{
    return run->beacons[keel_min_int(run->lit + 1, assets->beacons)];
}

/* Time cannot be hoarded, so the last leg is as tense as the first. Returns what was added. */
static float gain_time(keel_step *step, float seconds)
{
    labyrinth_run *run = step->state;
    float gain = keel_clamp(((const labyrinth_tuning *)step->tuning)->most - run->clock, 0, seconds);
    run->clock += gain;
    return gain;
}

/* Returns the seconds that it adds. */
static float begin_leg(keel_step *step)
{
    const labyrinth_assets *assets = step->assets;
    labyrinth_run *run = step->state;
    labyrinth_route *route = &((labyrinth_cache *)step->cache)->route;
    keel_cell from = run->beacons[run->lit], next = labyrinth_next_beacon(route, assets, run);
    run->beacons[run->lit + 1] = next;
    run->arriving = 0;
    labyrinth_plan(route, assets, from, next);

    float progress = (float)run->lit / (float)keel_max_int(assets->beacons - 1, 1);
    float pace = keel_lerp(assets->first_pace, assets->last_pace, progress);
    float seconds = (float)labyrinth_steps_left(route, from) * pace * ((const labyrinth_tuning *)step->tuning)->pace;
    run->thread = keel_max(run->thread, assets->thread);
    return gain_time(step, seconds);
}

static void explore(labyrinth_run *run, keel_cell cell)
{
    uint32_t flags = labyrinth_flags_at(run, cell);
    if (!(flags & FLAG_VISITED)) {
        keel_bit_matrix_set(labyrinth_flags(run), cell, flags | FLAG_VISITED);
        run->cells++;
    }
}

static void start_at(keel_step *step, keel_vec2 position)
{
    const labyrinth_assets *assets = step->assets;
    labyrinth_run *run = step->state;
    keel_bit_matrix_desc flags = {keel_world_grid_describe(assets->world).limit, FLAG_BITS};
    keel_bit_matrix_init(labyrinth_flags(run), keel_bit_matrix_size(&flags), &flags);
    keel_cell cell = labyrinth_cell_at(position);
    *run = (labyrinth_run){.orb = keel_roller_at(position),
                           .doorway = position,
                           .heading = {1, 0},
                           .clock = assets->head_start,
                           .since_touch = DOUBLE_TAP_TICKS,
                           .beacons = {cell, cell}};
    explore(run, cell);
    labyrinth_rebuild(step);
    begin_leg(step);
}

void labyrinth_init(keel_step *step)
{
    start_at(step, labyrinth_middle_of((keel_cell){0, 0}));
}

void labyrinth_inherit(keel_step *step, const void *old_state)
{
    keel_vec2 position = ((const labyrinth_run *)old_state)->orb.position;
    if (labyrinth_terrain_at(step->assets, labyrinth_tile_at(position)) > TERRAIN_PIT) {
        start_at(step, position);
    }
}

typedef struct intent {
    keel_vec2 steer;
    bool dash, map;
} intent;

/* A finger pulls the orb its way from the middle of the screen, and a quick second touch dashes. */
static intent read_intent(labyrinth_run *run, const keel_input *input)
{
    intent wish = {{keel_input_axis(input, 0, AXIS_X), keel_input_axis(input, 0, AXIS_Y)},
                   keel_input_pressed(input, 0, ACTION_DASH),
                   keel_input_pressed(input, 0, ACTION_MAP)};
    keel_pointer finger = input->pointer;
    bool pressed = finger.pressed & KEEL_POINTER_PRIMARY, down = pressed || finger.held & KEEL_POINTER_PRIMARY;
    if (pressed && keel_region_intersect(LABYRINTH_CHART, (keel_region){finger.x, finger.y, 1, 1}).width > 0) {
        wish.map = true;
        run->touching_map = 1;
    }
    run->touching_map = run->touching_map && down;
    bool steering = down && !run->touching_map;
    if (steering) {
        wish.steer = (keel_vec2){((float)finger.x - LABYRINTH_WIDTH / 2.0f) / FULL_TILT,
                                 ((float)finger.y - LABYRINTH_HEIGHT / 2.0f) / FULL_TILT};
        wish.dash = wish.dash || (pressed && run->since_touch < DOUBLE_TAP_TICKS);
    }
    run->since_touch = steering ? 0 : keel_min_int(run->since_touch + 1, DOUBLE_TAP_TICKS);
    return wish;
}

static void launch(keel_roller *orb, keel_vec2 direction, float speed)
{
    orb->velocity = keel_vec2_scale(direction, keel_max(speed, keel_vec2_dot(orb->velocity, direction)));
}

static void dash(keel_step *step)
{
    const labyrinth_tuning *tuning = step->tuning;
    labyrinth_run *run = step->state;
    launch(&run->orb, run->heading, tuning->dash_speed);
    run->leaping = tuning->dash_seconds;
    run->resting = tuning->dash_rest;
    emit(step, EVENT_DASH, run->orb.position, 0);
}

static labyrinth_terrain terrain_under(const keel_step *step, float x, float y)
{
    const labyrinth_run *run = step->state;
    keel_cell tile = labyrinth_tile_at(keel_vec2_add(run->orb.position, (keel_vec2){x, y}));
    return run->leaping > 0 ? TERRAIN_FLOOR : labyrinth_terrain_at(step->assets, tile);
}

static void roll(keel_step *step, keel_vec2 steer)
{
    const labyrinth_tuning *tuning = step->tuning;
    labyrinth_run *run = step->state;
    keel_walls walls = labyrinth_walls(step->assets);
    keel_roller_controls controls = {steer, terrain_under(step, 0, 0) == TERRAIN_ICE ? tuning->ice : 0};
    keel_roller_bump bump = keel_roller_step(&run->orb, &tuning->orb, controls, &walls, step->dt);
    if (bump.speed > tuning->orb.settle) {
        emit(step, EVENT_BUMP, bump.point, bump.speed);
    }
}

/* A pad throws the orb along whichever axis it was nearer to following, so that it leaves down the corridor. */
static void meet_floor(keel_step *step)
{
    const labyrinth_tuning *tuning = step->tuning;
    labyrinth_run *run = step->state;
    labyrinth_terrain terrain = terrain_under(step, 0, 0);
    if (terrain == TERRAIN_BOOST && !run->on_boost) {
        keel_vec2 velocity = run->orb.velocity;
        bool across = fabsf(velocity.x) > fabsf(velocity.y);
        keel_vec2 axis = {across ? copysignf(1, velocity.x) : 0, across ? 0 : copysignf(1, velocity.y)};
        launch(&run->orb, axis, tuning->boost_speed);
        emit(step, EVENT_BOOST, run->orb.position, 0);
    }
    run->on_boost = terrain == TERRAIN_BOOST;

    bool falls = terrain == TERRAIN_PIT;
    for (int32_t i = 0; falls && i < 4; i++) {
        falls = terrain_under(step, i % 2 ? PIT_MERCY : -PIT_MERCY, i / 2 ? PIT_MERCY : -PIT_MERCY) <= TERRAIN_PIT;
    }
    if (falls) {
        run->falling = tuning->fall_seconds;
        run->falls++;
        emit(step, EVENT_FALL, run->orb.position, 0);
    }
    keel_cell tile = labyrinth_tile_at(run->orb.position);
    if (tile.x % CELL_TILES == 0 || tile.y % CELL_TILES == 0) {
        run->doorway = labyrinth_middle_of_tile(tile);
    }
}

static void fall(keel_step *step)
{
    labyrinth_run *run = step->state;
    keel_vec2 position = run->orb.position;
    run->orb = keel_roller_at(position);
    run->orb.position = keel_vec2_lerp(position, labyrinth_middle_of_tile(labyrinth_tile_at(position)), 0.15f);
    run->falling = keel_max(run->falling - step->dt, 0);
    if (run->falling == 0) {
        run->orb = keel_roller_at(run->doorway);
        emit(step, EVENT_RETURN, run->doorway, 0);
    }
}

/* The stream spawns the nearest cell first, so the orb's own is in the pool on any budget. A spark goes from there and
 * from the flags, which are what a segment remembers when it comes back. */
static void take_sparks(keel_step *step, keel_cell cell)
{
    const labyrinth_tuning *tuning = step->tuning;
    labyrinth_run *run = step->state;
    labyrinth_segment *segment = labyrinth_segment_at(step->cache, cell);
    for (int32_t i = 0; segment && i < MOST_SPARKS; i++) {
        if (segment->sparks_left >> i & 1 && keel_vec2_distance(segment->sparks[i], run->orb.position) < SPARK_REACH) {
            segment->sparks_left &= ~(1u << i);
            uint32_t flags = labyrinth_flags_at(run, cell) | (uint32_t)FLAG_SPARK_TAKEN << i;
            keel_bit_matrix_set(labyrinth_flags(run), cell, flags);
            run->sparks++;
            gain_time(step, tuning->spark_seconds);
            run->thread = keel_max(run->thread, keel_min(run->thread + tuning->spark_thread, LONGEST_THREAD));
            emit(step, EVENT_SPARK, segment->sparks[i], 0);
        }
    }
}

/* Choosing the next beacon starts with a field round this one. Building that on the way in spreads the cost over two
 * ticks. */
static void look_ahead(keel_step *step)
{
    labyrinth_run *run = step->state;
    keel_cell goal = labyrinth_goal(run, step->assets);
    if (keel_vec2_distance(labyrinth_middle_of(goal), run->orb.position) < ARRIVING) {
        run->arriving = 1;
        labyrinth_plan(&((labyrinth_cache *)step->cache)->route, step->assets, goal, goal);
    }
}

static void race_the_clock(keel_step *step)
{
    const labyrinth_assets *assets = step->assets;
    labyrinth_run *run = step->state;
    int32_t whole_seconds = keel_floor_to_int(run->clock);
    run->ticks++;
    run->clock = keel_max(run->clock - step->dt, 0);
    run->thread = keel_max(run->thread - step->dt, 0);

    keel_vec2 beacon = labyrinth_middle_of(labyrinth_goal(run, assets));
    if (keel_vec2_distance(beacon, run->orb.position) < BEACON_REACH) {
        run->lit++;
        bool last = run->lit == assets->beacons;
        run->phase = last ? PHASE_WON : PHASE_ROLLING;
        emit(step, last ? EVENT_WON : EVENT_BEACON, beacon, last ? 0 : begin_leg(step));
    } else if (run->clock == 0) {
        run->phase = PHASE_LOST;
        emit(step, EVENT_LOST, run->orb.position, 0);
    } else if (whole_seconds <= WARNING_SECONDS && keel_floor_to_int(run->clock) < whole_seconds) {
        emit(step, EVENT_WARNING, run->orb.position, (float)whole_seconds);
    }
}

static void play(keel_step *step, intent wish)
{
    labyrinth_run *run = step->state;
    run->leaping = keel_max(run->leaping - step->dt, 0);
    run->resting = keel_max(run->resting - step->dt, 0);
    keel_profiler_begin(step->profiler, "orb");
    if (run->falling > 0) {
        fall(step);
    } else {
        if (wish.dash && run->resting == 0) {
            dash(step);
        }
        roll(step, wish.steer);
        meet_floor(step);
    }
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "stream");
    labyrinth_stream(step, ((const labyrinth_tuning *)step->tuning)->budget);
    keel_profiler_end(step->profiler);

    keel_cell cell = labyrinth_cell_at(run->orb.position);
    explore(run, cell);
    take_sparks(step, cell);
    look_ahead(step);
    race_the_clock(step);
}

void labyrinth_tick(keel_step *step, const keel_input *input)
{
    labyrinth_run *run = step->state;
    intent wish = read_intent(run, input);
    run->map_open ^= wish.map;
    if (keel_vec2_length(wish.steer) > 0.1f) {
        run->heading = keel_vec2_normalize(wish.steer);
        run->phase = run->phase == PHASE_READY ? PHASE_ROLLING : run->phase;
    }
    if (run->phase == PHASE_ROLLING) {
        play(step, wish);
    } else if (run->phase != PHASE_READY) {
        run->ended_ticks = keel_min_int(run->ended_ticks + 1, 600 * LABYRINTH_TICK_RATE);
        run->orb.velocity = keel_vec2_scale(run->orb.velocity, 0.8f);
        roll(step, (keel_vec2){0, 0});
    }
}

bool labyrinth_result(const keel_scene *scene, keel_result *result)
{
    const labyrinth_run *run = scene->state;
    *result = (keel_result){.outcome = run->phase == PHASE_WON ? OUTCOME_WON : OUTCOME_LOST,
                            .metrics = {[METRIC_SECONDS] = (float)run->ticks * scene->dt,
                                        [METRIC_SECONDS_LEFT] = run->clock,
                                        [METRIC_BEACONS] = (float)run->lit,
                                        [METRIC_SPARKS] = (float)run->sparks,
                                        [METRIC_FALLS] = (float)run->falls,
                                        [METRIC_CELLS] = (float)run->cells}};
    return run->phase > PHASE_ROLLING;
}

void labyrinth_add_time(keel_step *step, float seconds)
{
    labyrinth_run *run = step->state;
    run->clock = keel_clamp(run->clock + (seconds == 0 ? 30 : seconds), 0, 36000);
}
