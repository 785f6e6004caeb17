/* One tick: platforms, foes, the hero, and then whatever has met. */
#include "world.h"

#include "keel/profiler.h"
#include "keel/random.h"

#include <math.h>

enum { SHIELD_TICKS = 90 };

#define LOUD_CLACK 40.0f

static keel_triggers *triggers_of(const keel_step *step)
{
    return (keel_triggers *)((uint8_t *)step->state + ((const platformer_level *)step->assets)->triggers_offset);
}

static void emit_at_hero(keel_step *step, int32_t kind, float strength)
{
    const platformer_state *state = step->state;
    keel_step_emit(step, (keel_event){kind, 0, keel_mover_feet(&state->hero.jumper.mover), strength});
}

static void begin_phase(keel_step *step, int32_t phase, int32_t event)
{
    platformer_state *state = step->state;
    state->phase = phase;
    state->phase_tick = step->tick;
    emit_at_hero(step, event, 1);
}

static void index_moving_things(keel_step *step)
{
    const platformer_level *level = step->assets;
    const platformer_state *state = step->state;
    size_t mark = step->scratch->used;
    keel_thing *things = keel_arena_reserve(step->scratch, (size_t)level->sectors.capacity * sizeof *things);
    int32_t count = 0;
    things[count++] = (keel_thing){keel_mover_rect(&state->hero.jumper.mover), 0, LAYER_HERO};
    for (keel_actor_cursor at = {0}; keel_actors_next(platformer_actors(level, state), &at);) {
        things[count++] = (keel_thing){platformer_foe_box(at.item), at.actor.id, LAYER_FOE};
    }
    keel_sectors_build(step->cache, things, count);
    keel_arena_release(step->scratch, mark);
}

void platformer_rebuild(keel_step *step)
{
    const platformer_level *level = step->assets;
    keel_sectors *sectors = keel_sectors_init(step->cache, keel_sectors_size(&level->sectors), &level->sectors);
    keel_thing *things = KEEL_ARENA_NEW(step->scratch, keel_thing, level->prop_count);
    for (int32_t i = 0; i < level->prop_count; i++) {
        things[i] = (keel_thing){platformer_prop_box(&level->props[i]), (uint32_t)i, LAYER_PROP};
    }
    keel_sectors_build_still(sectors, things, level->prop_count);
    index_moving_things(step);
}

/* False if the pool is full. */
static bool add_foe(keel_actors *actors, platformer_foe foe)
{
    keel_actor actor;
    if (keel_actors_add(actors, &actor) != KEEL_OK) {
        return false;
    }
    *(platformer_foe *)keel_actors_item(actors, actor) = foe;
    return true;
}

/* Puts every foe back where it began, since some are the only way up to a star. */
static void reset_foes(keel_step *step)
{
    const platformer_level *level = step->assets;
    keel_actors *actors = platformer_actors(level, step->state);
    for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
        keel_actors_remove(actors, at.actor);
    }
    keel_actors_end_tick(actors);
    for (int32_t i = 0; i < level->foe_count; i++) {
        add_foe(actors, level->foes[i]);
    }
}

void platformer_init(keel_step *step)
{
    const platformer_level *level = step->assets;
    platformer_state *state = step->state;
    state->hero = platformer_hero_at(level->start);
    state->checkpoint = level->start;
    state->matches = ((const platformer_tuning *)step->tuning)->matches;
    state->sign = -1;

    platformer_raise_fences(state->platforms, level);
    for (int32_t i = 0; i < level->track_count; i++) {
        const platformer_track *track = &level->tracks[i];
        keel_vec2 corner = platformer_swing_at(&track->swing, 0);
        state->platforms[FENCES + i] =
            keel_platform_at((keel_rect){corner, keel_vec2_add(corner, track->size)}, !track->solid);
    }

    keel_actors_init(platformer_actors(level, state), keel_actors_size(&level->actors), &level->actors);
    reset_foes(step);
    keel_triggers_desc touches = {.capacity = MAX_TOUCHES};
    keel_triggers_init(triggers_of(step), keel_triggers_size(&touches), &touches);
    platformer_rebuild(step);
}

/* Someone who is editing the level carries on from where they stood, if there is still room there. */
void platformer_inherit(keel_step *step, const void *old_state)
{
    const platformer_level *level = step->assets;
    const platformer_state *old = old_state;
    platformer_state *state = step->state;
    platformer_hero hero = platformer_hero_at(keel_mover_feet(&old->hero.jumper.mover));
    if (old->phase == PHASE_PLAYING &&
        keel_mover_unstick(&hero.jumper.mover, &(keel_terrain){.nav = level->nav}, 4 * TILE)) {
        state->hero = hero;
        state->shield = SHIELD_TICKS;
        index_moving_things(step);
    }
}

static void move_foes(keel_step *step)
{
    const platformer_level *level = step->assets;
    keel_actors *actors = platformer_actors(level, step->state);
    for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
        platformer_foe *foe = at.item;
        keel_vec2 was = keel_mover_feet(&foe->body.mover);
        float impact = platformer_step_foe(foe, step->tuning, level, step->tick, step->dt);
        if (impact < 0 || impact > LOUD_CLACK) {
            keel_step_emit(step, (keel_event){impact < 0 ? EVENT_POP : EVENT_CLACK, foe->kind, was, impact});
        }
        if (foe->kind <= FOE_BURR && was.y > level->bounds.max.y + 2 * TILE) {
            keel_actors_remove(actors, at.actor);
        }
    }
}

static void snuff(keel_step *step)
{
    platformer_state *state = step->state;
    state->deaths++;
    begin_phase(step, PHASE_SNUFFED, EVENT_DEATH);
}

static void move_hero(keel_step *step, const keel_input *input)
{
    static const struct {
        uint32_t bit;
        int32_t event;
    } reported[] = {{KEEL_JUMPER_JUMPED, EVENT_JUMP},
                    {KEEL_JUMPER_LANDED, EVENT_LAND},
                    {KEEL_JUMPER_BUMPED, EVENT_BUMP},
                    {HERO_DASHED, EVENT_DASH},
                    {HERO_SPRUNG, EVENT_SPRING}};
    platformer_state *state = step->state;
    platformer_controls controls = {{.x = keel_input_axis(input, 0, AXIS_X),
                                     .y = keel_input_axis(input, 0, AXIS_Y),
                                     .jump_pressed = keel_input_pressed(input, 0, ACTION_JUMP),
                                     .jump_held = keel_input_held(input, 0, ACTION_JUMP)},
                                    keel_input_pressed(input, 0, ACTION_DASH)};
    uint32_t events =
        platformer_step_hero(&state->hero, step->tuning, step->assets, state->platforms, controls, step->dt);
    for (int32_t i = 0; i < KEEL_COUNT_OF(reported); i++) {
        if (events & reported[i].bit) {
            emit_at_hero(step, reported[i].event, state->hero.jumper.impact);
        }
    }
    if ((events & HERO_KILLED) && state->phase == PHASE_PLAYING) {
        snuff(step);
    }
}

/* A stomp on any one of them saves the hero from the rest. */
static void meet_foes(keel_step *step)
{
    const platformer_tuning *tuning = step->tuning;
    platformer_state *state = step->state;
    keel_actors *actors = platformer_actors(step->assets, state);
    uint32_t ids[MAX_TOUCHES];
    int32_t count =
        keel_sectors_in_box(step->cache, keel_mover_rect(&state->hero.jumper.mover), LAYER_FOE, ids, MAX_TOUCHES);
    int32_t stomps = state->stomps;
    for (int32_t i = 0; i < keel_min_int(count, MAX_TOUCHES); i++) {
        const platformer_foe *foe = keel_actors_item(actors, (keel_actor){ids[i]});
        if (platformer_stomps(&state->hero, foe->kind, platformer_foe_box(foe))) {
            state->stomps++;
            keel_step_emit(step, (keel_event){EVENT_STOMP, foe->kind, keel_mover_feet(&foe->body.mover), foe->facing});
            keel_actors_remove(actors, (keel_actor){ids[i]});
        }
    }
    if (state->stomps > stomps) {
        keel_jumper_launch(&state->hero.jumper, &tuning->hero, tuning->stomp_height, true);
        state->hero.can_dash = true;
        index_moving_things(step);
    } else if (count > 0 && state->shield == 0) {
        snuff(step);
    }
}

static void touch_prop(keel_step *step, int32_t index)
{
    static const int32_t events[] = {
        [PROP_EMBER] = EVENT_EMBER, [PROP_STAR] = EVENT_STAR, [PROP_LANTERN] = EVENT_LANTERN};
    const platformer_prop *prop = &((const platformer_level *)step->assets)->props[index];
    platformer_state *state = step->state;
    bool first_time = !state->used[index];
    state->used[index] = true;
    state->checkpoint = prop->kind == PROP_LANTERN ? prop->feet : state->checkpoint;
    if (prop->kind == PROP_SIGN) {
        state->sign = index;
    } else if (prop->kind == PROP_GOAL) {
        begin_phase(step, PHASE_WON, EVENT_GOAL);
    } else if (first_time) {
        keel_step_emit(step, (keel_event){events[prop->kind], index, prop->feet, 1});
        state->stars |= prop->kind == PROP_STAR ? 1u << prop->number : 0;
        if (prop->kind == PROP_EMBER &&
            ++state->embers % ((const platformer_tuning *)step->tuning)->embers_a_match == 0) {
            state->matches++;
            emit_at_hero(step, EVENT_MATCH, 1);
        }
    }
}

static void meet_props(keel_step *step)
{
    platformer_state *state = step->state;
    keel_pair pairs[MAX_TOUCHES];
    int32_t count = keel_sectors_pairs(step->cache, LAYER_HERO, LAYER_PROP, pairs, MAX_TOUCHES);
    keel_triggers_update(triggers_of(step), pairs, keel_min_int(count, MAX_TOUCHES));
    keel_pair_list left = keel_triggers_left(triggers_of(step)), entered = keel_triggers_entered(triggers_of(step));
    for (int32_t i = 0; i < left.count; i++) {
        state->sign = (int32_t)left.pairs[i].b == state->sign ? -1 : state->sign;
    }
    for (int32_t i = 0; i < entered.count; i++) {
        touch_prop(step, (int32_t)entered.pairs[i].b);
    }
}

static void relight(keel_step *step)
{
    platformer_state *state = step->state;
    if (state->matches == 0) {
        begin_phase(step, PHASE_LOST, EVENT_OUT);
        return;
    }
    state->matches--;
    reset_foes(step);
    state->hero = platformer_hero_at(state->checkpoint);
    state->shield = SHIELD_TICKS;
    begin_phase(step, PHASE_PLAYING, EVENT_RELIGHT);
}

void platformer_tick(keel_step *step, const keel_input *input)
{
    platformer_state *state = step->state;
    state->shield -= state->shield > 0;
    platformer_move_platforms(state->platforms, step->assets, step->tick);

    keel_profiler_begin(step->profiler, "foes");
    move_foes(step);
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "hero");
    if (state->phase == PHASE_PLAYING || state->phase == PHASE_WON) {
        move_hero(step, state->phase == PHASE_WON ? &(keel_input){0} : input);
    } else if (state->phase == PHASE_SNUFFED && step->tick - state->phase_tick >= RELIGHT_TICKS) {
        relight(step);
    }
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "meetings");
    index_moving_things(step);
    if (state->phase == PHASE_PLAYING) {
        meet_props(step);
    }
    if (state->phase == PHASE_PLAYING) {
        meet_foes(step);
    }
    keel_actors_end_tick(platformer_actors(step->assets, state));
    keel_profiler_end(step->profiler);
}

void platformer_swarm(keel_step *step, float count)
{
    const platformer_level *level = step->assets;
    platformer_state *state = step->state;
    keel_random random = keel_random_stream(step->level->seed, step->tick);
    keel_mover spout =
        platformer_foe_at(FOE_SNAIL, (platformer_swing){keel_mover_feet(&state->hero.jumper.mover)}, 1).body.mover;
    keel_mover_unstick(&spout, &(keel_terrain){.nav = level->nav}, TILE);
    keel_mover_move(&spout, &(keel_terrain){.nav = level->nav}, (keel_vec2){0, -3 * TILE}, 0);
    for (int32_t left = count >= 1 ? keel_floor_to_int(count) : SWARM; left > 0; left--) {
        keel_vec2 fling;
        fling.x = keel_random_between(&random, -260, 260);
        fling.y = keel_random_between(&random, -380, -60);
        platformer_foe foe =
            platformer_foe_at(FOE_SNAIL, (platformer_swing){keel_mover_feet(&spout)}, copysignf(1, fling.x));
        foe.body.velocity = fling;
        if (!add_foe(platformer_actors(level, state), foe)) {
            break;
        }
    }
    state->shield = 10 * PLATFORMER_TICK_RATE;
    index_moving_things(step);
}

int32_t platformer_count_stars(uint32_t stars)
{
    return (int32_t)((stars & 1) + (stars >> 1 & 1) + (stars >> 2 & 1));
}

bool platformer_result(const keel_scene *scene, keel_result *result)
{
    const platformer_state *state = scene->state;
    result->outcome = state->phase == PHASE_WON ? OUTCOME_WON : OUTCOME_LOST;
    result->metrics[METRIC_SECONDS] = state->phase == PHASE_WON ? (float)state->phase_tick * scene->dt : NAN;
    result->metrics[METRIC_DEATHS] = (float)state->deaths;
    result->metrics[METRIC_EMBERS] = (float)state->embers;
    result->metrics[METRIC_STARS] = (float)platformer_count_stars(state->stars);
    result->metrics[METRIC_STOMPS] = (float)state->stomps;
    return state->phase == PHASE_WON || state->phase == PHASE_LOST;
}
