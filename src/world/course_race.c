/* Gates, laps and standings. */
#include "world/course_private.h"

#define RACING_STRETCH 90.0f

const keel_tunable keel_course_rules_tunables[] = {
    KEEL_INTEGER(keel_course_rules, laps, 1, 99, "Laps in a race"),
    KEEL_INTEGER(keel_course_rules, miss_limit, 0, 99, "Misses that put a racer out; 0 for no limit"),
    KEEL_NUMBER(keel_course_rules, penalty_seconds, 0, 10, "How long the engine falters after a miss"),
    KEEL_NUMBER(keel_course_rules, penalty_power, 0, 1, "Share of the throttle that is left meanwhile"),
    {0}};

keel_course_rules keel_course_rules_defaults(void)
{
    return (keel_course_rules){.laps = 3, .miss_limit = 5, .penalty_seconds = 1.5f, .penalty_power = 0.25f};
}

/* To the stretch of the success line where racers cross, so that one on a wide line is not taken to be behind. */
static float distance_to(const keel_gate *gate, keel_vec2 position)
{
    keel_vec2 local = keel_vec2_unrotate(keel_vec2_sub(position, gate->position), gate->outward);
    float stretch = keel_min(gate->reach, RACING_STRETCH);
    local.x -= keel_clamp(local.x, gate->kind == KEEL_GATE_FINISH ? -stretch : 0.0f, stretch);
    return keel_clamp(keel_vec2_length(local), 0, 4 * KEEL_WORLD_LIMIT);
}

keel_course_progress keel_course_start(const keel_course *course, keel_vec2 position)
{
    return (keel_course_progress){.distance = distance_to(COURSE_ARRAY(course, keel_gate, gates), position)};
}

/* How far along the move it crosses `line` forwards, or -1. */
static float forward_crossing(keel_gate_line line, keel_vec2 from, keel_vec2 to)
{
    bool forwards = course_side(line.left, line.right, from) > 0.0f && course_side(line.left, line.right, to) <= 0.0f;
    return forwards ? course_crossing(from, to, line.left, line.right) : -1.0f;
}

static uint32_t count_miss(const keel_course_rules *rules, keel_course_progress *progress)
{
    progress->misses++;
    progress->penalty = keel_max(rules->penalty_seconds, 0.0f);
    if (rules->miss_limit > 0 && progress->misses >= rules->miss_limit) {
        progress->status = KEEL_COURSE_OUT;
    }
    return KEEL_COURSE_MISSED;
}

/* The line was crossed `since` seconds ago. */
static uint32_t count_lap(const keel_course_rules *rules, keel_course_progress *progress, float since)
{
    progress->last_lap = progress->this_lap - since;
    progress->best_lap = progress->laps == 0 ? progress->last_lap : keel_min(progress->best_lap, progress->last_lap);
    progress->total += progress->last_lap;
    progress->this_lap = since;
    if (++progress->laps >= rules->laps) {
        progress->status = KEEL_COURSE_FINISHED;
        progress->this_lap = 0.0f;
    }
    return KEEL_COURSE_LAPPED;
}

uint32_t keel_course_advance(const keel_course *course, const keel_course_rules *rules, keel_course_progress *progress,
                             keel_vec2 from, keel_vec2 to, float dt)
{
    const keel_gate *gates = COURSE_ARRAY(course, keel_gate, gates);
    dt = keel_clamp(dt, 0, 3600);
    progress->gate = keel_clamp_int(progress->gate, 0, course->gate_count - 1);
    progress->penalty = keel_max(progress->penalty - dt, 0.0f);
    progress->this_lap += progress->status == KEEL_COURSE_RACING ? dt : 0.0f;

    uint32_t news = 0;
    /* One long move can take several gates, though never a whole lap. */
    float used = 0.0f;
    for (int32_t taken = 1; taken < course->gate_count; taken++) {
        const keel_gate *gate = &gates[progress->gate];
        float passed = forward_crossing(gate->success, from, to);
        float crossed = passed >= used ? passed : forward_crossing(gate->fail, from, to);
        if (!(crossed >= used)) {
            break;
        }
        used = crossed;
        if (progress->status == KEEL_COURSE_RACING) {
            news |= crossed == passed ? KEEL_COURSE_PASSED : count_miss(rules, progress);
            if (gate->kind == KEEL_GATE_FINISH && progress->status == KEEL_COURSE_RACING) {
                news |= count_lap(rules, progress, dt * (1.0f - crossed));
            }
            news |= progress->status == KEEL_COURSE_RACING ? 0 : KEEL_COURSE_ENDED;
        }
        progress->gate = (progress->gate + 1) % course->gate_count;
    }
    progress->distance = distance_to(&gates[progress->gate], to);
    return news;
}

float keel_course_power(const keel_course_rules *rules, const keel_course_progress *progress)
{
    return progress->penalty > 0.0f ? keel_clamp(rules->penalty_power, 0, 1) : 1.0f;
}

bool keel_course_leads(const keel_course_progress *a, const keel_course_progress *b)
{
    if (a->status != b->status) {
        return a->status == KEEL_COURSE_FINISHED || b->status == KEEL_COURSE_OUT;
    }
    if (a->status == KEEL_COURSE_FINISHED) {
        return a->total < b->total;
    }
    if (a->laps != b->laps) {
        return a->laps > b->laps;
    }
    if (a->status == KEEL_COURSE_OUT) {
        return a->this_lap > b->this_lap; /* they drive on, so only the clock says who lasted longer */
    }
    return a->gate != b->gate ? a->gate > b->gate : a->distance < b->distance;
}

void keel_course_standings(const keel_course_progress *racers, int32_t count, int32_t *order)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t place = i;
        for (; place > 0 && keel_course_leads(&racers[i], &racers[order[place - 1]]); place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}
