/* One tick of a floor: clear it of monsters, and the stairs open. */
#include "siege.h"

#include "keel/profiler.h"

enum { SPAWN_STREAM = 1, DROP_STREAM, TRAFFIC_TICKS = 10 };

#define EMBER_PULL 40.0f   /* pixels from which the lantern draws an ember in */
#define REACH 9.0f         /* for picking things up */
#define SUNRISE_SPEED 9.0f /* pixels a tick at which dawn spreads */

void summoner_init(keel_step *step)
{
    summoner_siege siege = summoner_siege_of(step);
    const summoner_floor *floor = siege.floor;
    summoner_state *state = siege.state;
    keel_vec2 start = summoner_center_of(floor->start);
    state->spawns = keel_random_stream(step->level->seed, SPAWN_STREAM);
    state->drops = keel_random_stream(step->level->seed, DROP_STREAM);
    state->hero = (summoner_hero){start, start, .facing = {1, 0}, .hearts = siege.tuning->hearts, .chosen = KNIGHT};
    for (int32_t i = 0; i < floor->wisp_count; i++) {
        state->wisps[i].vigor = 1.0f;
    }
    for (int32_t i = 0; i < floor->nest_count; i++) {
        state->nests[i] = (summoner_nest_state){.left = floor->nests[i].count, .wait = floor->nests[i].delay};
    }
    for (int32_t i = 0; i < floor->swarm_count; i++) {
        summoner_place_swarm(&siege, floor->swarms[i]);
    }
    keel_traffic_field_desc traffic = {floor->width, floor->height};
    keel_traffic_field_init(siege.traffic, keel_traffic_field_size(&traffic), &traffic);
    summoner_rebuild(step);
}

void summoner_inherit(keel_step *step, const void *old_state)
{
    summoner_siege siege = summoner_siege_of(step);
    keel_cell tile = summoner_tile_of(((const summoner_state *)old_state)->hero.position);
    if (!(keel_grid_get(siege.floor->grid, tile) & STOPS_FEET)) {
        siege.state->hero.position = siege.state->hero.previous = summoner_center_of(tile);
        summoner_broadcast(&siege, false);
    }
}

static void take_ember(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    state->embers_taken++;
    summoner_emit(siege, EVENT_EMBER, 0, state->hero.position);
    if (++state->charge >= siege->tuning->surge_embers) {
        state->charge = 0;
        state->surge_ticks = summoner_ticks(siege->tuning->surge_seconds);
        summoner_emit(siege, EVENT_SURGE, 0, state->hero.position);
    }
}

/* Embers fall where the fighting is, so they tempt the summoner out of cover. */
static void gather_embers(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    state->surge_ticks -= state->surge_ticks > 0;
    for (summoner_ember *ember = state->embers; ember < state->embers + MAX_EMBERS; ember++) {
        if (ember->life == 0) {
            continue;
        }
        float distance = keel_vec2_distance(ember->position, state->hero.position);
        bool is_taken = distance < REACH && state->phase != PHASE_LOST;
        ember->previous = ember->position;
        if (is_taken) {
            take_ember(siege);
        } else if (distance < EMBER_PULL || state->phase == PHASE_OPEN) {
            ember->position = keel_vec2_lerp(ember->position, state->hero.position, 0.25f);
        }
        if (is_taken || --ember->life == 0) {
            *ember = (summoner_ember){0};
        }
    }
}

static void drink_potions(summoner_siege *siege)
{
    summoner_hero *hero = &siege->state->hero;
    for (int32_t i = 0; i < siege->floor->potion_count && hero->hearts < siege->tuning->hearts; i++) {
        keel_vec2 potion = summoner_center_of(siege->floor->potions[i]);
        if (!(siege->state->potions_taken >> i & 1) && keel_vec2_distance(potion, hero->position) < REACH) {
            siege->state->potions_taken |= UINT32_C(1) << i;
            hero->hearts = keel_min_int(hero->hearts + 2, siege->tuning->hearts);
            summoner_emit(siege, EVENT_POTION, 0, potion);
        }
    }
}

/* Daylight spreads from the stairs, and nothing survives it. */
static void break_dawn(summoner_siege *siege)
{
    int32_t since = (int32_t)siege->tick - summoner_ticks(siege->floor->dawn);
    if (siege->floor->dawn == 0 || since < 0) {
        return;
    }
    keel_vec2 stairs = summoner_center_of(siege->floor->exit);
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        if (keel_vec2_distance(siege->monsters[i].position, stairs) < (float)since * SUNRISE_SPEED) {
            siege->vitals[i].health = 0;
        }
    }
    for (int32_t i = 0; i < siege->floor->nest_count; i++) {
        siege->state->nests[i].left = 0;
    }
}

int32_t summoner_foes_left(const summoner_siege *siege)
{
    int32_t count = siege->state->monster_count;
    for (int32_t i = 0; i < siege->floor->nest_count; i++) {
        count += siege->state->nests[i].left;
    }
    return count;
}

static void advance_phase(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    keel_vec2 stairs = summoner_center_of(siege->floor->exit);
    if (state->phase == PHASE_FIGHT && summoner_foes_left(siege) == 0) {
        state->phase = PHASE_OPEN;
        summoner_emit(siege, EVENT_OPEN, 0, stairs);
    } else if (state->phase == PHASE_OPEN && keel_vec2_distance(state->hero.position, stairs) < REACH) {
        state->phase = PHASE_WON;
        state->ended_at = siege->tick;
        summoner_emit(siege, EVENT_ESCAPE, 0, stairs);
    }
}

static void measure_traffic(summoner_siege *siege)
{
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        keel_traffic_field_add(siege->traffic, summoner_tile_of(siege->monsters[i].position));
    }
    keel_traffic_field_settle(siege->traffic, &siege->tuning->traffic);
}

void summoner_tick(keel_step *step, const keel_input *input)
{
    summoner_siege siege = summoner_siege_of(step);
    siege.state->hero.previous = siege.state->hero.position;
    if (siege.state->phase < PHASE_WON) {
        summoner_control_hero(&siege, input);
        drink_potions(&siege);
        summoner_broadcast(&siege, false);
    }

    keel_profiler_begin(step->profiler, "monsters");
    summoner_step_nests(&siege);
    summoner_step_monsters(&siege);
    keel_profiler_end(step->profiler);

    keel_profiler_begin(step->profiler, "allies");
    summoner_step_wisps(&siege);
    summoner_step_shots(&siege);
    keel_profiler_end(step->profiler);

    break_dawn(&siege);
    gather_embers(&siege);
    summoner_bury_monsters(&siege);
    advance_phase(&siege);

    bool is_census = step->tick % TRAFFIC_TICKS == 0;
    if (is_census) {
        measure_traffic(&siege);
    }
    summoner_broadcast(&siege, is_census);
}

/* One for the stairs, one for never being hurt, and one for losing no ally. */
int32_t summoner_stars(const summoner_state *state)
{
    return state->phase == PHASE_WON ? 1 + (state->wounds == 0) + (state->allies_lost == 0) : 0;
}

bool summoner_result(const keel_scene *scene, keel_result *result)
{
    const summoner_state *state = scene->state;
    *result = (keel_result){.outcome = state->phase == PHASE_WON ? OUTCOME_WON : OUTCOME_LOST,
                            .metrics = {[METRIC_SECONDS] = (float)state->ended_at / SUMMONER_TICK_RATE,
                                        [METRIC_KILLS] = (float)state->kills,
                                        [METRIC_HEARTS] = (float)state->hero.hearts,
                                        [METRIC_ALLIES_LOST] = (float)state->allies_lost,
                                        [METRIC_EMBERS] = (float)state->embers_taken,
                                        [METRIC_STARS] = (float)summoner_stars(state)}};
    return state->phase >= PHASE_WON;
}

void summoner_heal(keel_step *step, float argument)
{
    summoner_siege siege = summoner_siege_of(step);
    (void)argument;
    if (siege.state->phase != PHASE_LOST) {
        siege.state->hero.hearts = siege.tuning->hearts;
        for (int32_t i = 0; i < siege.floor->wisp_count; i++) {
            siege.state->wisps[i].vigor = 1.0f;
        }
    }
}
