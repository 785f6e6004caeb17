/* One tick of a race. The player and the rivals differ only in where their controls come from. */
#include "race.h"

#include "keel/profiler.h"

enum { STREAM_GRID = 1, STREAM_SHOVES };

/* Slower knocks than these are not worth an event. */
#define LEAST_IMPACT 25.0f
#define LEAST_SPLASH 20.0f
#define COOL_DOWN_THROTTLE 0.6f

void racer_init(keel_step *step)
{
    const racer_tuning *tuning = step->tuning;
    const racer_assets *assets = step->assets;
    const racer_carry *carry = step->carry;
    racer_race *race = step->state;
    uint32_t seed = step->level->seed + (uint32_t)carry->races_run * 0x9E3779B9u;

    keel_sea sea = assets->sea;
    sea.height *= tuning->swell;
    race->water = keel_water_from_sea(&sea, seed);
    race->shoves = keel_random_stream(seed, STREAM_SHOVES);
    race->rider_count = racer_rider_count(tuning, carry);

    int32_t slots[RACER_MAX_RIDERS] = {0};
    for (int32_t i = 0; i < race->rider_count; i++) {
        slots[i] = race->rider_count == 1 ? 1 : i; /* alone, in the middle lane */
    }
    keel_random grid = keel_random_stream(seed, STREAM_GRID);
    keel_random_shuffle(&grid, slots, race->rider_count, sizeof slots[0]);

    keel_vec2 forward = assets->gates[assets->gate_count - 1].forward;
    for (int32_t i = 0; i < race->rider_count; i++) {
        racer_rider *rider = &race->riders[i];
        keel_vec2 position = keel_course_grid_position(assets->course, slots[i]);
        rider->profile = racer_profile_of(carry, step->level->seed, i);
        rider->craft = keel_craft_at(position, keel_atan2(forward.y, forward.x));
        rider->craft.previous.height = rider->craft.pose.height = keel_water_height(&race->water, position);
        rider->progress = keel_course_start(assets->course, position);
        rider->driver = keel_rival_start(&tuning->rival[rider->profile], seed, i);
    }
}

/* Saving the course in its editor leaves the player where they were, if that is still water. */
void racer_inherit(keel_step *step, const void *old_state)
{
    const racer_assets *assets = step->assets;
    const racer_rider *old = &((const racer_race *)old_state)->riders[RACER_PLAYER];
    racer_rider *player = &((racer_race *)step->state)->riders[RACER_PLAYER];
    if (old->progress.gate < assets->gate_count && !keel_course_is_land(assets->course, old->craft.pose.position)) {
        player->craft = keel_craft_at(old->craft.pose.position, old->craft.pose.heading);
        player->progress.gate = old->progress.gate;
    }
}

keel_craft_tuning racer_handling(const racer_tuning *tuning, const racer_assets *assets, int32_t profile)
{
    keel_craft_tuning handling = tuning->craft[profile];
    handling.grip *= 1.0f - assets->slickness;
    return handling;
}

keel_course_rules racer_rules(const racer_tuning *tuning, const racer_carry *carry)
{
    keel_course_rules rules = tuning->rules;
    rules.miss_limit = carry->rivals == RIVALS_RELAXED && carry->mode != MODE_TRIAL ? 0 : rules.miss_limit;
    return rules;
}

static void emit(keel_step *step, int32_t kind, int32_t rider, float strength)
{
    const racer_race *race = step->state;
    keel_step_emit(step, (keel_event){kind, rider, race->riders[rider].craft.pose.position, strength});
}

static keel_craft_controls player_controls(const keel_input *input)
{
    float throttle = keel_input_held(input, 0, ACTION_THROTTLE) ? 1.0f : 0.0f;
    return (keel_craft_controls){.steer = keel_input_axis(input, 0, AXIS_STEER),
                                 .throttle = keel_input_held(input, 0, ACTION_BRAKE) ? -1.0f : throttle};
}

/* The handlebars take a moment to reach full lock, but spring back quickly. A stick or a crank hardly notices, and it
 * lets a tap on a key make a small correction. */
static float turn_handlebars(float now, float wanted, float crank_seconds, float dt)
{
    bool returning = (wanted - now) * now < 0.0f;
    return keel_approach(now, wanted, (returning ? 3.0f : 1.0f) * dt / keel_max(crank_seconds, dt / 2));
}

/* A relaxed rival eases off for each gate that it is ahead of the player, so a beginner has company. */
static float relaxed_throttle(const keel_course_progress *rival, const keel_course_progress *player, int32_t gate_count)
{
    const float level = 0.74f, easing = 0.2f, least = 0.5f, most = 0.88f;
    int32_t lead = (rival->laps - player->laps) * gate_count + rival->gate - player->gate;
    return keel_clamp(level - easing * (float)lead, least, most);
}

static keel_craft_controls choose_controls(keel_step *step, int32_t index, const keel_craft_tuning *handling,
                                           const keel_input *input)
{
    const racer_tuning *tuning = step->tuning;
    const racer_assets *assets = step->assets;
    racer_race *race = step->state;
    racer_rider *rider = &race->riders[index];
    bool racing = rider->progress.status == KEEL_COURSE_RACING;

    keel_rival_situation situation = {assets->course, &rider->progress, &rider->craft, handling};
    keel_craft_controls controls =
        index == RACER_PLAYER && racing
            ? player_controls(input)
            : keel_rival_drive(&rider->driver, &tuning->rival[rider->profile], &situation, step->dt);
    controls.steer = turn_handlebars(rider->craft.steer, controls.steer, tuning->crank_seconds, step->dt);
    if (index != RACER_PLAYER && ((const racer_carry *)step->carry)->rivals == RIVALS_RELAXED) {
        controls.throttle *=
            relaxed_throttle(&rider->progress, &race->riders[RACER_PLAYER].progress, assets->gate_count);
    }
    controls.throttle *= racing ? keel_course_power(&tuning->rules, &rider->progress) : COOL_DOWN_THROTTLE;
    return controls;
}

static void boost(keel_craft *craft, float speed)
{
    craft->velocity = keel_vec2_add_scaled(craft->velocity, craft->forward, speed);
}

/* Ramps float, so a deck's height adds to the water's. */
static void ride(keel_step *step, int32_t index, const keel_input *input)
{
    const racer_tuning *tuning = step->tuning;
    const racer_assets *assets = step->assets;
    racer_race *race = step->state;
    racer_rider *rider = &race->riders[index];
    keel_craft *craft = &rider->craft;

    keel_craft_tuning handling = racer_handling(tuning, assets, rider->profile);
    keel_craft_controls controls = choose_controls(step, index, &handling, input);
    rider->throttle = controls.throttle;

    keel_water_surface water = keel_water_surface_at(&race->water, craft->pose.position);
    keel_craft_surface surface = {.height = water.height, .slope = water.slope, .rise_speed = water.rise_speed};
    keel_vec2 deck_slope;
    float deck = keel_course_ramp_height(assets->course, craft->pose.position, &deck_slope);
    if (deck > 0.0f) {
        surface = (keel_craft_surface){.height = water.height + deck, .slope = deck_slope};
    }

    bool flying = keel_craft_is_airborne(craft);
    float falling = -craft->climb;
    keel_craft_step(craft, &handling, controls, &surface, step->dt);

    if (rider->on_ramp && deck == 0.0f && craft->climb > LEAST_SPLASH && craft->clearance > KEEL_BUOY_HEIGHT / 2) {
        boost(craft, tuning->ramp_boost);
        emit(step, EVENT_JUMP, index, craft->climb);
    } else if (flying && !keel_craft_is_airborne(craft) && falling + craft->climb > LEAST_SPLASH) {
        emit(step, EVENT_SPLASH, index, falling + craft->climb);
    }
    rider->on_ramp = deck > 0.0f;
}

static void bump_each_other(keel_step *step)
{
    const racer_tuning *tuning = step->tuning;
    racer_race *race = step->state;
    for (int32_t i = 0; i < race->rider_count; i++) {
        for (int32_t j = i + 1; j < race->rider_count; j++) {
            racer_rider *a = &race->riders[i], *b = &race->riders[j];
            float impact =
                keel_craft_collide(&a->craft, &tuning->craft[a->profile], &b->craft, &tuning->craft[b->profile]);
            if (impact > LEAST_IMPACT) {
                emit(step, EVENT_BUMP, i, impact);
            }
        }
    }
}

/* This comes after the craft have jostled, so that none is left pushed into the land. */
static void bump_course(keel_step *step, int32_t index)
{
    const racer_assets *assets = step->assets;
    racer_rider *rider = &((racer_race *)step->state)->riders[index];
    const keel_craft_tuning *handling = &((const racer_tuning *)step->tuning)->craft[rider->profile];
    keel_craft *craft = &rider->craft;
    keel_course_contact contact;
    if (keel_course_collide(assets->course, craft->previous.position, craft->pose.position, handling->radius,
                            craft->clearance, &contact)) {
        craft->pose.position = contact.position;
        float impact = keel_craft_bounce(craft, handling, contact.normal);
        if (impact > LEAST_IMPACT) {
            emit(step, contact.land ? EVENT_GROUNDING : EVENT_BUMP, index, impact);
        }
    }
}

static void take_gates(keel_step *step, int32_t index)
{
    const racer_tuning *tuning = step->tuning;
    const racer_assets *assets = step->assets;
    racer_race *race = step->state;
    racer_rider *rider = &race->riders[index];
    keel_craft *craft = &rider->craft;
    const keel_gate *gate = &assets->gates[rider->progress.gate];

    keel_course_rules rules = racer_rules(tuning, step->carry);
    uint32_t news = keel_course_advance(assets->course, &rules, &rider->progress, craft->previous.position,
                                        craft->pose.position, step->dt);
    if (news == 0) {
        return;
    }
    bool buoy = gate->kind != KEEL_GATE_FINISH;
    if (news & KEEL_COURSE_MISSED) {
        keel_step_emit(step, (keel_event){EVENT_MISS, index, gate->position, 1});
    } else if (buoy) {
        bool shaved = keel_vec2_distance(craft->pose.position, gate->position) < tuning->shave_distance;
        boost(craft, shaved ? tuning->shave_boost : 0.0f);
        keel_step_emit(step, (keel_event){shaved ? EVENT_SHAVE : EVENT_PASS, index, gate->position, 1});
    }
    if (news & KEEL_COURSE_LAPPED) {
        emit(step, EVENT_LAP, index, rider->progress.last_lap);
    }
    if (news & KEEL_COURSE_ENDED) {
        emit(step, rider->progress.status == KEEL_COURSE_OUT ? EVENT_OUT : EVENT_FINISH, index, rider->progress.total);
    }
    if (buoy && tuning->balancing && index != RACER_PLAYER) {
        bool ahead = keel_course_leads(&rider->progress, &race->riders[RACER_PLAYER].progress);
        bool ruthless = ((const racer_carry *)step->carry)->rivals == RIVALS_RUTHLESS;
        keel_rival_balance(&rider->driver, &tuning->rival[rider->profile], ahead && !ruthless);
    }
}

/* On the grid the craft only bob, though their riders can rev. */
static void count_down(keel_step *step, const keel_input *input)
{
    racer_race *race = step->state;
    for (int32_t i = 0; i < race->rider_count; i++) {
        keel_craft *craft = &race->riders[i].craft;
        craft->previous = craft->pose;
        craft->pose.height = keel_water_height(&race->water, craft->pose.position);
    }
    race->riders[RACER_PLAYER].throttle = player_controls(input).throttle;
}

void racer_tick(keel_step *step, const keel_input *input)
{
    racer_race *race = step->state;
    keel_water_step(&race->water, step->dt);
    if (step->tick <= RACER_COUNTDOWN_TICKS && step->tick % RACER_TICK_RATE == 0) {
        uint32_t number = (RACER_COUNTDOWN_TICKS - step->tick) / RACER_TICK_RATE;
        emit(step, EVENT_COUNTDOWN, RACER_PLAYER, (float)number);
    }
    if (step->tick < RACER_COUNTDOWN_TICKS) {
        count_down(step, input);
        return;
    }

    keel_profiler_begin(step->profiler, "riders");
    for (int32_t i = 0; i < race->rider_count; i++) {
        ride(step, i, input);
    }
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "course");
    bump_each_other(step);
    for (int32_t i = 0; i < race->rider_count; i++) {
        bump_course(step, i);
        take_gates(step, i);
    }
    keel_profiler_end(step->profiler);
    racer_settle(step, input);
}

void racer_shove(keel_step *step, float speed)
{
    racer_race *race = step->state;
    speed = speed > 0.0f ? keel_min(speed, 2000) : 250;
    for (int32_t i = 0; i < race->rider_count; i++) {
        keel_craft *craft = &race->riders[i].craft;
        keel_vec2 direction = keel_vec2_from_angle(keel_random_between(&race->shoves, -KEEL_PI, KEEL_PI));
        craft->velocity = keel_vec2_add_scaled(craft->velocity, direction, speed);
        craft->turn = keel_random_between(&race->shoves, -8, 8);
    }
}
