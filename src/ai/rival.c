#include "keel/rival.h"

#include "base/within_world.h"

#include <math.h>

#define LOOK_SECONDS 0.2f
/* A driver cannot see a slide through for longer than this. */
#define LONGEST_SLIDE 0.9f
/* Bounds on the time to the target, as the steering sees it. */
#define NEAR_SECONDS 0.35f
#define FAR_SECONDS 1.6f
#define LIFT_ANGLE 0.8f
#define BUOY_MARGIN 4.0f
#define LONGEST_RUN_UP 60.0f

const keel_tunable keel_rival_tunables[] = {
    KEEL_INTEGER(keel_rival_tuning, least_offset, 0, KEEL_RIVAL_OFFSETS - 1, "The tightest line that it may take"),
    KEEL_INTEGER(keel_rival_tuning, most_offset, 0, KEEL_RIVAL_OFFSETS - 1, "The widest line that it may take"),
    KEEL_NUMBER(keel_rival_tuning, first_offset, 10, 100, "Units from the buoy to the tightest line"),
    KEEL_NUMBER(keel_rival_tuning, offset_spacing, 0, 50, "Units from one line to the next"),
    KEEL_NUMBER(keel_rival_tuning, eagerness, 2, 20, "How hard it turns; 2 is one smooth arc to its target"),
    KEEL_NUMBER(keel_rival_tuning, foresight, 0, 2, "How far ahead it thinks, in multiples of its craft's lag"),
    KEEL_NUMBER(keel_rival_tuning, swing, 0, 0.6,
                "How wide it swings before a buoy, to leave it pointing the right way"),
    KEEL_NUMBER(keel_rival_tuning, aim_error, 0, 100, "Units by which its aim may stray"),
    KEEL_NUMBER(keel_rival_tuning, clearance, 10, 100, "Units that it keeps from corners of land"),
    {0}};

keel_rival_tuning keel_rival_defaults(keel_craft_profile profile)
{
    return (keel_rival_tuning){.least_offset = profile == KEEL_CRAFT_FAST ? 1 : 0,
                               .most_offset = profile == KEEL_CRAFT_BALANCED ? 6 : 5,
                               .first_offset = 23,
                               .offset_spacing = 9,
                               .eagerness = 5,
                               .foresight = 0.7f,
                               .swing = 0.33f,
                               .aim_error = 6,
                               .clearance = 28};
}

static int32_t bounded_offset(const keel_rival_tuning *tuning, int32_t offset)
{
    return keel_clamp_int(keel_clamp_int(offset, tuning->least_offset, tuning->most_offset), 0, KEEL_RIVAL_OFFSETS - 1);
}

keel_rival keel_rival_start(const keel_rival_tuning *tuning, uint32_t seed, int32_t index)
{
    int32_t middle = (bounded_offset(tuning, 0) + bounded_offset(tuning, KEEL_RIVAL_OFFSETS - 1)) / 2;
    return (keel_rival){
        .offset = middle, .gate = -1, .random = keel_random_stream(seed, 0x52490000u + (uint32_t)index)};
}

void keel_rival_balance(keel_rival *rival, const keel_rival_tuning *tuning, bool ahead)
{
    rival->offset = bounded_offset(tuning, rival->offset + (ahead ? 1 : -1));
}

static float offset_distance(const keel_rival_tuning *tuning, const keel_gate *gate, int32_t offset)
{
    float step = (float)keel_clamp_int(offset, 0, KEEL_RIVAL_OFFSETS - 1);
    if (gate->kind == KEEL_GATE_FINISH) {
        return (step - 3) * keel_min(tuning->offset_spacing, gate->room / 8);
    }
    /* Where the line is short, or runs into land, the offsets close up. */
    float widest = tuning->first_offset + (KEEL_RIVAL_OFFSETS - 1) * tuning->offset_spacing;
    return (tuning->first_offset + step * tuning->offset_spacing) * keel_min(0.75f * gate->room / widest, 1.0f);
}

keel_vec2 keel_rival_offset_point(const keel_rival_tuning *tuning, const keel_gate *gate, int32_t offset)
{
    return keel_vec2_add_scaled(gate->position, gate->outward,
                                keel_finite_or_zero(offset_distance(tuning, gate, offset)));
}

/* Where the craft is already bound. Steering acts on that, since roll and slip delay whatever the driver does now. */
typedef struct forecast {
    keel_vec2 position;
    float turned; /* radians that the roll has yet to add to the heading */
    float speed;
} forecast;

static forecast foresee(const keel_rival_tuning *tuning, const keel_rival_situation *now)
{
    const keel_craft *craft = now->craft;
    const keel_craft_tuning *handling = now->handling;
    float slide = 1.0f / keel_max(handling->grip + handling->acceleration / handling->top_speed, 1.0f / LONGEST_SLIDE);
    float side_slip = keel_vec2_cross(craft->forward, craft->velocity), speed = keel_vec2_length(craft->velocity);
    float seconds = (handling->roll + slide) * tuning->foresight;
    keel_vec2 moved = {keel_vec2_dot(craft->forward, craft->velocity) * seconds, side_slip * slide};
    return (forecast){keel_vec2_add(craft->pose.position, keel_vec2_rotate(moved, craft->forward)),
                      craft->turn * handling->roll, speed};
}

/* Whether the craft will cross the success line whatever it does now, so that it can start on the next turn. */
static bool committed_to(const keel_gate *gate, const keel_rival_situation *now, const forecast *soon)
{
    keel_vec2 from_gate = keel_vec2_sub(now->craft->pose.position, gate->position);
    float short_by = -keel_vec2_dot(from_gate, gate->forward);
    float past_by = keel_vec2_dot(keel_vec2_sub(soon->position, gate->position), gate->forward);
    if (!(short_by > 0.0f && past_by > -soon->speed * NEAR_SECONDS / 2)) {
        return false;
    }
    /* How far out along the line its present course takes it, times the speed at which it nears the line. */
    float closing = keel_vec2_dot(now->craft->velocity, gate->forward);
    float out = keel_vec2_dot(from_gate, gate->outward) * closing +
                keel_vec2_dot(now->craft->velocity, gate->outward) * short_by;
    float berth = KEEL_BUOY_RADIUS + now->handling->radius + BUOY_MARGIN;
    float inner = gate->kind == KEEL_GATE_FINISH ? berth - gate->reach : berth;
    return closing > 0.0f && out > inner * closing && out < (gate->reach - berth) * closing;
}

static void choose_gate(keel_rival *rival, const keel_gate *gates, int32_t count, const keel_rival_situation *now,
                        const forecast *soon)
{
    int32_t gate = keel_clamp_int(now->progress->gate, 0, count - 1);
    if (committed_to(&gates[gate], now, soon)) {
        gate = gate + 1 < count ? gate + 1 : 0;
    }
    if (gate != rival->gate) {
        rival->gate = gate;
        rival->stray = keel_random_between(&rival->random, -1, 1);
        rival->look_in = 0.0f;
    }
}

/* The way to the point on the success line. Heading for a spot up the course from it, which slides onto it as the craft
 * closes in, bends the path so that most of the turn is done before the buoy. After an overshoot, the same spot brings
 * the craft back for another try. */
static keel_vec2 approach(const keel_gate *gate, keel_vec2 point, const keel_rival_tuning *tuning,
                          const keel_rival_situation *now, const forecast *soon)
{
    bool overshot = keel_vec2_dot(keel_vec2_sub(now->craft->pose.position, gate->position), gate->forward) > 0.0f;
    float run_up = keel_min(keel_vec2_distance(soon->position, point) * tuning->swing, LONGEST_RUN_UP);
    return keel_vec2_add_scaled(point, gate->forward, overshot ? -LONGEST_RUN_UP : -run_up);
}

static void choose_target(keel_rival *rival, const keel_rival_tuning *tuning, const keel_rival_situation *now,
                          const forecast *soon, float dt)
{
    int32_t count;
    const keel_gate *gates = keel_course_gates(now->course, &count);
    choose_gate(rival, gates, count, now, soon);
    const keel_gate *gate = &gates[rival->gate];
    float out = offset_distance(tuning, gate, rival->offset) + rival->stray * tuning->aim_error;
    keel_vec2 point = keel_vec2_add_scaled(gate->position, gate->outward, keel_min(out, 0.85f * gate->room));
    keel_vec2 way = approach(gate, point, tuning, now, soon);
    if (!keel_is_finite(way.x + way.y)) {
        return;
    }
    rival->target = point;

    rival->look_in -= keel_clamp(dt, 0, LOOK_SECONDS);
    if (rival->look_in <= 0.0f) {
        rival->look_in = LOOK_SECONDS;
        rival->way = keel_course_way_round(now->course, now->craft->pose.position, way, tuning->clearance);
        rival->detoured = rival->way.x != way.x || rival->way.y != way.y;
        if (rival->detoured) { /* the run-up may itself be on land, which the point never is */
            rival->way = keel_course_way_round(now->course, now->craft->pose.position, point, tuning->clearance);
        }
    }
    rival->way = rival->detoured ? rival->way : way;
}

keel_craft_controls keel_rival_drive(keel_rival *rival, const keel_rival_tuning *tuning,
                                     const keel_rival_situation *situation, float dt)
{
    const keel_craft *craft = situation->craft;
    forecast soon = foresee(tuning, situation);
    choose_target(rival, tuning, situation, &soon, dt);

    keel_vec2 ahead = keel_vec2_unrotate(keel_vec2_sub(rival->way, soon.position), craft->forward);
    float seconds_away = keel_vec2_length(ahead) / (soon.speed + 1.0f);
    /* A point that the forecast has run past is still in front of the craft, and no reason to turn round. */
    float in_front = keel_vec2_dot(keel_vec2_sub(rival->way, craft->pose.position), craft->forward);
    float error = keel_atan2(ahead.y, keel_max(ahead.x, keel_min(in_front, soon.speed * NEAR_SECONDS))) - soon.turned;

    /* With time in hand a gentle turn is enough, and costs less speed. With too little, it lifts off. */
    float steer = tuning->eagerness * error /
                  (keel_clamp(seconds_away, NEAR_SECONDS, FAR_SECONDS) * situation->handling->turn_rate);
    bool too_tight = fabsf(error) > LIFT_ANGLE && fabsf(error) > situation->handling->turn_rate * seconds_away * 0.75f;
    return (keel_craft_controls){.steer = keel_clamp(steer, -1, 1), .throttle = too_tight ? 0.0f : 1.0f};
}

void keel_rival_debug_offsets(const keel_rival_tuning *tuning, const keel_course *course, const keel_debug_draw *draw)
{
    int32_t count;
    const keel_gate *gates = keel_course_gates(course, &count);
    for (int32_t i = 0; i < count; i++) {
        for (int32_t offset = 0; offset < KEEL_RIVAL_OFFSETS; offset++) {
            keel_debug_circle(draw, keel_rival_offset_point(tuning, &gates[i], offset), 2, KEEL_DEBUG_YELLOW);
        }
    }
}

void keel_rival_debug_target(const keel_rival *rival, const keel_craft *craft, const keel_debug_draw *draw)
{
    keel_color color = rival->detoured ? KEEL_DEBUG_ORANGE : KEEL_DEBUG_PURPLE;
    keel_debug_line(draw, craft->pose.position, rival->way, color);
    keel_debug_line(draw, rival->way, rival->target, color);
    keel_debug_circle(draw, rival->target, 5, color);
    keel_debug_text(draw, keel_vec2_add_scaled(craft->pose.position, craft->forward, -20), color, "%d",
                    (int)rival->offset);
}
