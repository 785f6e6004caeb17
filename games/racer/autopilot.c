/* Plays through the player's inputs. It thinks like a rival, but the less skill it has, the later it reacts, the worse
 * it aims, and the more room it leaves. */
#include "race.h"

#define SLOWEST_REACTION 0.22f
#define WORST_AIM 24.0f

static keel_rival_tuning with_skill(keel_rival_tuning tuning, float skill)
{
    tuning.least_offset = tuning.most_offset = 0;
    tuning.aim_error = keel_lerp(WORST_AIM, 1, skill);
    tuning.first_offset += tuning.aim_error;
    tuning.eagerness = keel_lerp(3, tuning.eagerness, skill);
    return tuning;
}

void racer_autopilot(const keel_scene *scene, void *memory, keel_input *input)
{
    const racer_tuning *tuning = scene->tuning;
    const racer_assets *assets = scene->assets;
    const racer_race *race = scene->state;
    const racer_rider *me = &race->riders[RACER_PLAYER];
    racer_pilot *pilot = memory;

    keel_rival_tuning style = with_skill(tuning->rival[me->profile], tuning->skill);
    if (!pilot->started) {
        pilot->driver = keel_rival_start(&style, scene->level->seed, RACER_MAX_RIDERS);
        pilot->started = 1;
    }
    keel_craft_tuning handling = racer_handling(tuning, assets, me->profile);
    keel_rival_situation situation = {assets->course, &me->progress, &me->craft, &handling};
    pilot->decided[scene->tick % RACER_MOST_DELAY] = keel_rival_drive(&pilot->driver, &style, &situation, scene->dt);

    uint32_t delay = (uint32_t)keel_round_to_int((1 - tuning->skill) * SLOWEST_REACTION * RACER_TICK_RATE);
    keel_craft_controls controls = pilot->decided[(scene->tick - delay) % RACER_MOST_DELAY];
    keel_input_set_axis(input, 0, AXIS_STEER, controls.steer);
    keel_input_hold(input, 0, ACTION_THROTTLE, controls.throttle > 0.5f);

    bool read_results = race->over && scene->tick - race->player_tick > 4 * RACER_TICK_RATE;
    keel_input_hold(input, 0, ACTION_CONTINUE, read_results && scene->tick % 2 == 0);
}
