/* Points, combos and the clock. */
#include "hunt.h"

#define POINTS_A_SECOND 100
#define KNOCKBACK 420.0f

int32_t porpoise_multiplier(const porpoise_hunt *hunt)
{
    return keel_clamp_int(hunt->combo, 1, PORPOISE_MAX_MULTIPLIER);
}

/* The event comes with its plain points, and leaves with what they were worth. */
void porpoise_score(const porpoise_world *world, keel_event event)
{
    porpoise_hunt *hunt = world->hunt;
    if (hunt->end_tick == 0) {
        hunt->combo++;
        hunt->best_combo = keel_max_int(hunt->best_combo, hunt->combo);
        hunt->combo_left = world->tuning->combo_seconds;
    }
    event.strength *= hunt->end_tick ? 0.0f : (float)porpoise_multiplier(hunt);
    hunt->score += (int32_t)event.strength;
    keel_step_emit(world->step, event);
}

void porpoise_hurt(const porpoise_world *world, keel_vec2 from)
{
    porpoise_hunt *hunt = world->hunt;
    keel_motion *motion = &hunt->swimmer.body.motion;
    if (hunt->dazed > 0 || hunt->end_tick) {
        return;
    }
    keel_vec2 away = keel_vec2_normalize(keel_vec2_sub(motion->position, from));
    motion->velocity = keel_vec2_add_scaled(keel_vec2_scale(motion->velocity, 0.2f), away, KNOCKBACK);
    hunt->dazed = 1.5f;
    hunt->freeze = 5;
    hunt->combo = 0;
    hunt->combo_left = 0;
    hunt->hurts++;
    hunt->clock = keel_max(hunt->clock - world->tuning->hurt_seconds, 0);
    keel_step_emit(world->step, (keel_event){EVENT_HURT, 0, motion->position, world->tuning->hurt_seconds});
}

void porpoise_run_clock(const porpoise_world *world)
{
    porpoise_hunt *hunt = world->hunt;
    hunt->combo_left = keel_max(hunt->combo_left - world->dt, 0);
    hunt->combo = hunt->combo_left > 0 ? hunt->combo : 0;
    if (hunt->end_tick || world->step->tick < PORPOISE_READY_TICKS) {
        return;
    }
    hunt->clock = keel_max(hunt->clock - world->dt, 0);
    bool won = hunt->sunk >= world->assets->quota;
    if (won || hunt->clock == 0) {
        hunt->end_tick = world->step->tick;
        hunt->freeze = won ? 30 : 0;
        hunt->score += POINTS_A_SECOND * (int32_t)hunt->clock;
        keel_step_emit(world->step,
                       (keel_event){won ? EVENT_WON : EVENT_LOST, 0, hunt->swimmer.body.motion.position, 0});
    }
}

/* One for a win, two at par, and three at a quarter more. */
int32_t porpoise_stars(const porpoise_hunt *hunt, const porpoise_assets *assets)
{
    return hunt->sunk < assets->quota ? 0 : 1 + (hunt->score >= assets->par) + (hunt->score >= assets->par / 4 * 5);
}

bool porpoise_result(const keel_scene *scene, keel_result *result)
{
    const porpoise_hunt *hunt = scene->state;
    if (hunt->end_tick == 0 || scene->tick < hunt->end_tick + PORPOISE_TICK_RATE) {
        return false;
    }
    int32_t stars = porpoise_stars(hunt, scene->assets);
    *result = (keel_result){stars > 0 ? OUTCOME_WON : OUTCOME_LOST,
                            {[METRIC_SCORE] = (float)hunt->score,
                             [METRIC_SECONDS] = (float)hunt->end_tick * scene->dt,
                             [METRIC_SECONDS_LEFT] = hunt->clock,
                             [METRIC_SUNK] = (float)hunt->sunk,
                             [METRIC_BEST_COMBO] = (float)hunt->best_combo,
                             [METRIC_HURTS] = (float)hunt->hurts,
                             [METRIC_STARS] = (float)stars}};
    return true;
}
