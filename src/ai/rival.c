#include "keel/rival.h"

#include <math.h>

#define LOOK_SECONDS 0.2f
/* A driver cannot see a slide through for longer than this. */
#define LONGEST_SLIDE 0.9f
/* Bounds on the time to the target, as the steering sees it. */
#define NEAR_SECONDS 0.35f
#define FAR_SECONDS 1.6f
/* Room between hull and buoy, and how far up the course a craft goes to try a gate again. */
#define BUOY_MARGIN 4.0f
#define RUN_UP 50.0f

const keel_tunable keel_rival_tunables[] = {
    KEEL_INTEGER(keel_rival_tuning, least_offset, 0, KEEL_RIVAL_OFFSETS - 1, "The tightest line that it may take"),
    KEEL_INTEGER(keel_rival_tuning, most_offset, 0, KEEL_RIVAL_OFFSETS - 1, "The widest line that it may take"),
    KEEL_NUMBER(keel_rival_tuning, first_offset, 10, 100, "Units from the buoy to the tightest line"),
    KEEL_NUMBER(keel_rival_tuning, offset_spacing, 0, 50, "Units from one line to the next"),
    KEEL_NUMBER(keel_rival_tuning, eagerness, 2, 20, "How hard it turns; 2 is one smooth arc to its target"),
    KEEL_NUMBER(keel_rival_tuning, foresight, 0, 3, "How early it starts a turn, in multiples of its craft's lag"),
    KEEL_NUMBER(keel_rival_tuning, aim_error, 0, 100, "Units by which its aim may stray"),
    KEEL_NUMBER(keel_rival_tuning, clearance, 10, 100, "Units that it keeps from corners of land"),
    {0}};

keel_rival_tuning keel_rival_defaults(keel_craft_profile profile)
{
    return (keel_rival_tuning){.least_offset = profile == KEEL_CRAFT_FAST ? 1 : 0,
                               .most_offset = profile == KEEL_CRAFT_NIMBLE ? 5 : 6,
                               .first_offset = 22,
                               .offset_spacing = 8,
                               .eagerness = 5,
                               .foresight = 0.8f,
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
        return (step - 3) * keel_min(tuning->offset_spacing, gate->reach / 8);
    }
    /* On a short line the offsets close up. */
    float widest = tuning->first_offset + (KEEL_RIVAL_OFFSETS - 1) * tuning->offset_spacing;
    return (tuning->first_offset + step * tuning->offset_spacing) * keel_min(0.85f * gate->reach / widest, 1.0f);
}

keel_vec2 keel_rival_offset_point(const keel_rival_tuning *tuning, const keel_gate *gate, int32_t offset)
{
    return keel_vec2_add_scaled(gate->position, gate->outward, offset_distance(tuning, gate, offset));
}

/* Seconds for which side slip goes on carrying the craft. */
static float slide_seconds(const keel_craft_tuning *handling)
{
    return 1.0f / keel_max(handling->grip + handling->acceleration / handling->top_speed, 1.0f / LONGEST_SLIDE);
}

/* Whether the craft will cross the success line whatever it does now, so that it can start on the next turn. Roll and
 * slip delay that turn until the buoy is behind it. */
static bool committed_to(const keel_gate *gate, const keel_rival_tuning *tuning, const keel_rival_situation *now)
{
    keel_vec2 from_gate = keel_vec2_sub(now->craft->pose.position, gate->position);
    float short_by = -keel_vec2_dot(from_gate, gate->forward);
    float closing = keel_vec2_dot(now->craft->velocity, gate->forward);
    float lag = now->handling->roll + slide_seconds(now->handling);
    if (!(short_by > 0.0f && short_by < closing * lag * tuning->foresight)) {
        return false;
    }
    float crosses_at =
        keel_vec2_dot(keel_vec2_add_scaled(from_gate, now->craft->velocity, short_by / closing), gate->outward);
    float berth = KEEL_BUOY_RADIUS + now->handling->radius + BUOY_MARGIN;
    float inner = gate->kind == KEEL_GATE_FINISH ? berth - gate->reach : berth;
    return crosses_at > inner && crosses_at < gate->reach - berth;
}

/* The rival's point on the success line, unless it has overshot the line or the buoy is in the way. */
static keel_vec2 gate_target(const keel_rival *rival, const keel_rival_tuning *tuning, const keel_gate *gate,
                             const keel_rival_situation *now)
{
    float out = offset_distance(tuning, gate, rival->offset) + rival->stray * tuning->aim_error;
    keel_vec2 target = keel_vec2_add_scaled(gate->position, gate->outward, out);
    keel_vec2 to_buoy = keel_vec2_sub(gate->position, now->craft->pose.position);
    if (keel_vec2_dot(to_buoy, gate->forward) < 0.0f) {
        return keel_vec2_add_scaled(target, gate->forward, -RUN_UP);
    }
    if (gate->kind == KEEL_GATE_FINISH || keel_vec2_dot(to_buoy, gate->outward) < 0.0f) {
        return target;
    }
    /* Coming from the fail side, it has to go round the buoy to get there. */
    keel_vec2 beside =
        keel_vec2_scale(keel_vec2_right(keel_vec2_normalize(to_buoy)), gate->kind == KEEL_GATE_DARK ? 1 : -1);
    float berth = keel_min(KEEL_BUOY_RADIUS + now->handling->radius + 2 * BUOY_MARGIN, out);
    return keel_vec2_dot(beside, gate->outward) * out < berth ? keel_vec2_add_scaled(gate->position, beside, berth)
                                                              : target;
}

static void choose_target(keel_rival *rival, const keel_rival_tuning *tuning, const keel_rival_situation *now, float dt)
{
    int32_t count;
    const keel_gate *gates = keel_course_gates(now->course, &count);
    int32_t gate = keel_clamp_int(now->progress->gate, 0, count - 1);
    if (committed_to(&gates[gate], tuning, now)) {
        gate = gate + 1 < count ? gate + 1 : 0;
    }
    if (gate != rival->gate) {
        rival->gate = gate;
        rival->stray = keel_random_between(&rival->random, -1, 1);
        rival->look_in = 0.0f;
    }

    keel_vec2 target = gate_target(rival, tuning, &gates[gate], now);
    rival->look_in -= keel_clamp(dt, 0, LOOK_SECONDS);
    if (rival->look_in <= 0.0f) {
        rival->look_in = LOOK_SECONDS;
        rival->target = keel_course_way_round(now->course, now->craft->pose.position, target, tuning->clearance);
        rival->detoured = rival->target.x != target.x || rival->target.y != target.y;
    }
    if (!rival->detoured && keel_is_finite(target.x + target.y)) {
        rival->target = target;
    }
}

keel_craft_controls keel_rival_drive(keel_rival *rival, const keel_rival_tuning *tuning,
                                     const keel_rival_situation *situation, float dt)
{
    const keel_craft *craft = situation->craft;
    const keel_craft_tuning *handling = situation->handling;
    choose_target(rival, tuning, situation, dt);

    /* It steers from where its slip will have left it, and from the heading that its roll is still turning it to. */
    keel_vec2 to_target = keel_vec2_unrotate(keel_vec2_sub(rival->target, craft->pose.position), craft->forward);
    keel_vec2 velocity = keel_vec2_unrotate(craft->velocity, craft->forward);
    float seconds_away = keel_vec2_length(to_target) / (keel_vec2_length(velocity) + 1.0f);
    float slide = keel_min(slide_seconds(handling), seconds_away);
    float error = keel_atan2(to_target.y - velocity.y * slide, to_target.x) - craft->turn * handling->roll;

    /* With time in hand, a gentle turn is enough, and costs less speed. */
    float turn = tuning->eagerness * error / keel_clamp(seconds_away, NEAR_SECONDS, FAR_SECONDS);

    /* It lifts off when the target is inside its turning circle. */
    bool too_tight = fabsf(error) > 0.7f && 2 * fabsf(error) > handling->turn_rate * seconds_away * 1.5f;
    return (keel_craft_controls){.steer = keel_clamp(turn / handling->turn_rate, -1, 1),
                                 .throttle = too_tight ? 0.0f : 1.0f};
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
    keel_debug_line(draw, craft->pose.position, rival->target, color);
    keel_debug_circle(draw, rival->target, 5, color);
    keel_debug_text(draw, keel_vec2_add_scaled(craft->pose.position, craft->forward, -20), color, "%d",
                    (int)rival->offset);
}
