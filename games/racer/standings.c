/* Who rides, who leads, and when a race or a cup is over. */
#include "race.h"

#include "keel/hash.h"

#include <math.h>
#include <string.h>

int32_t racer_rider_count(const racer_tuning *tuning, const racer_carry *carry)
{
    return carry->mode == MODE_TRIAL ? 1 : tuning->rivals + 1;
}

/* The rivals take the other profiles in turn. */
int32_t racer_profile_of(const racer_carry *carry, uint32_t seed, int32_t rider)
{
    int32_t players =
        carry->profile > 0 ? carry->profile - 1 : (int32_t)(keel_hash_cell(seed, 0, 0) % KEEL_CRAFT_PROFILE_COUNT);
    return (players + rider) % KEEL_CRAFT_PROFILE_COUNT;
}

void racer_standings(const racer_race *race, int32_t order[RACER_MAX_RIDERS])
{
    if (race->over) {
        memcpy(order, race->order, sizeof race->order);
        return;
    }
    keel_course_progress progress[RACER_MAX_RIDERS] = {0};
    for (int32_t i = 0; i < race->rider_count; i++) {
        progress[i] = race->riders[i].progress;
    }
    keel_course_standings(progress, race->rider_count, order);
}

/* A tie on points goes to whoever did better in the latest race. */
void racer_cup_standings(const racer_race *race, const racer_carry *carry, int32_t order[RACER_MAX_RIDERS])
{
    racer_standings(race, order);
    for (int32_t i = 1; i < race->rider_count; i++) {
        int32_t rider = order[i], place = i;
        for (; place > 0 && carry->points[order[place - 1]] < carry->points[rider]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = rider;
    }
}

int32_t racer_place_of(const int32_t order[RACER_MAX_RIDERS], int32_t rider)
{
    int32_t place = 0;
    while (place < RACER_MAX_RIVALS && order[place] != rider) {
        place++;
    }
    return place;
}

/* One for turning up, two for each rider beaten, and one more for the win. */
int32_t racer_points_for(const racer_race *race, int32_t place)
{
    bool out = race->riders[race->order[place]].progress.status == KEEL_COURSE_OUT;
    return out ? 0 : 1 + 2 * (race->rider_count - 1 - place) + (place == 0);
}

bool racer_cup_goes_on(const racer_carry *carry)
{
    return carry->mode == MODE_CUP && carry->races_run < RACER_COURSES;
}

static void end_race(keel_step *step)
{
    racer_race *race = step->state;
    racer_carry *carry = step->carry;
    keel_course_progress *player = &race->riders[RACER_PLAYER].progress;
    if (player->status == KEEL_COURSE_RACING) {
        player->status = KEEL_COURSE_OUT;
        race->player_tick = step->tick;
        keel_step_emit(step, (keel_event){EVENT_OUT, RACER_PLAYER, race->riders[RACER_PLAYER].craft.pose.position, 1});
    }
    racer_standings(race, race->order);
    race->over = 1;
    carry->races_run++;
    for (int32_t place = 0; place < race->rider_count; place++) {
        carry->points[race->order[place]] += racer_points_for(race, place);
    }
    if (carry->mode == MODE_CUP && !racer_cup_goes_on(carry)) {
        int32_t order[RACER_MAX_RIDERS] = {0};
        racer_cup_standings(race, carry, order);
        keel_step_emit(step, (keel_event){EVENT_CUP, order[0], race->riders[order[0]].craft.pose.position, 1});
    }
}

/* A race is over when everyone is in, when the stragglers have had their time, or when a player who is in has seen
 * enough. */
void racer_settle(keel_step *step, const keel_input *input)
{
    const racer_tuning *tuning = step->tuning;
    racer_race *race = step->state;
    bool at_results = race->player_tick > 0 && step->tick - race->player_tick > RACER_FINISH_TICKS;
    bool moving_on = at_results && keel_input_pressed(input, 0, ACTION_CONTINUE);
    if (race->over) {
        if (moving_on && racer_cup_goes_on(step->carry)) {
            keel_step_go_to(step, racer_levels[(step->level->index + 1) % RACER_COURSES]);
        }
        return;
    }

    int32_t racing = 0;
    for (int32_t i = 0; i < race->rider_count; i++) {
        int32_t status = race->riders[i].progress.status;
        racing += status == KEEL_COURSE_RACING;
        if (status == KEEL_COURSE_FINISHED && race->winner_tick == 0) {
            race->winner_tick = step->tick;
        }
        if (status != KEEL_COURSE_RACING && i == RACER_PLAYER && race->player_tick == 0) {
            race->player_tick = step->tick;
        }
    }
    bool waited = race->winner_tick > 0 && (float)(step->tick - race->winner_tick) * step->dt > tuning->wait_seconds;
    if ((racing == 0 && at_results) || waited || moving_on) {
        end_race(step);
    }
}

static float ratio(float sum, int32_t count)
{
    return count > 0 ? sum / (float)count : NAN;
}

/* In a cup the outcome and the place are the cup's, and the other figures are the last race's. */
bool racer_result(const keel_scene *scene, keel_result *result)
{
    const racer_race *race = scene->state;
    if (!race->over || racer_cup_goes_on(scene->carry)) {
        return false;
    }
    const keel_course_progress *player = &race->riders[RACER_PLAYER].progress;
    int32_t order[RACER_MAX_RIDERS] = {0}, finishers = 0;
    racer_cup_standings(race, scene->carry, order);
    float gaps = 0.0f;
    for (int32_t i = RACER_PLAYER + 1; i < race->rider_count; i++) {
        if (race->riders[i].progress.status == KEEL_COURSE_FINISHED) {
            gaps += fabsf(race->riders[i].progress.total - player->total);
            finishers++;
        }
    }

    bool finished = player->status == KEEL_COURSE_FINISHED;
    result->outcome = race->riders[order[0]].profile;
    result->metrics[METRIC_LAP_SECONDS] = ratio(player->total, player->laps);
    result->metrics[METRIC_RACE_SECONDS] = finished ? player->total : NAN;
    result->metrics[METRIC_PLACE] = (float)racer_place_of(order, RACER_PLAYER) + 1;
    result->metrics[METRIC_MISSES] = (float)player->misses;
    result->metrics[METRIC_GAP_SECONDS] = finished ? ratio(gaps, finishers) : NAN;
    result->metrics[METRIC_RIVALS_FINISHED] = ratio((float)finishers, race->rider_count - 1);
    result->metrics[METRIC_PROFILE] = (float)race->riders[RACER_PLAYER].profile;
    return true;
}
