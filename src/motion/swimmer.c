#include "keel/swimmer.h"

#include "base/within_world.h"

#include <math.h>

#define MOST_LIFT 0.95f
/* Any slower, and a velocity is too small to face along. */
#define STILL 0.001f
/* Radians off course at which an aimed swimmer turns as hard as it can. */
#define FULL_TURN_ERROR 0.6f

const keel_tunable keel_swimmer_tunables[] = {
    KEEL_NUMBER(keel_swimmer_tuning, top_speed, 20, 2000, "Units a second at full thrust"),
    KEEL_NUMBER(keel_swimmer_tuning, acceleration, 0.1, 20, "How fast it gains the speed that its thrust asks for"),
    KEEL_NUMBER(keel_swimmer_tuning, drag, 0, 20, "How fast it loses any speed beyond that"),
    KEEL_NUMBER(keel_swimmer_tuning, turn_rate, 0.2, 15, "Radians a second at full turn"),
    KEEL_NUMBER(keel_swimmer_tuning, turn_lag, 0.01, 1, "Seconds by which the turn trails the control"),
    KEEL_NUMBER(keel_swimmer_tuning, gravity, 50, 4000, "Units a second squared, in the air"),
    KEEL_NUMBER(keel_swimmer_tuning, lift, 0, 0.95, "Share of gravity that pulling up holds off"),
    KEEL_NUMBER(keel_swimmer_tuning, dive, 0, 5, "Share of gravity that pushing down adds"),
    KEEL_NUMBER(keel_swimmer_tuning, lean, 0, 2, "Sideways acceleration in the air, as a share of gravity"),
    KEEL_NUMBER(keel_swimmer_tuning, air_drag, 0, 5, "How fast speed is lost in the air"),
    KEEL_CHOICE(keel_swimmer_tuning, integrator, keel_integrator_names, "Euler is cheaper, and RK4 more exact"),
    {0}};

keel_swimmer_tuning keel_swimmer_defaults(void)
{
    return (keel_swimmer_tuning){.top_speed = 860,
                                 .acceleration = 3,
                                 .drag = 0.9f,
                                 .turn_rate = 5.2f,
                                 .turn_lag = 0.04f,
                                 .gravity = 800,
                                 .lift = 0.75f,
                                 .dive = 1.5f,
                                 .lean = 0.4f,
                                 .air_drag = 0.05f,
                                 .integrator = KEEL_INTEGRATOR_RK4};
}

keel_swimmer keel_swimmer_at(keel_pose pose, float mass)
{
    return (keel_swimmer){.body = keel_body_at(pose, NULL, mass)};
}

static float control(float value, float low)
{
    return keel_is_finite(value) ? keel_clamp(value, low, 1) : 0.0f;
}

keel_swimmer_controls keel_swimmer_aim(const keel_swimmer *swimmer, keel_vec2 stick)
{
    stick = (keel_vec2){control(stick.x, -1), control(stick.y, -1)};
    keel_vec2 forward = keel_vec2_from_angle(swimmer->body.motion.angle), wanted = keel_vec2_unrotate(stick, forward);
    float thrust = keel_min(keel_vec2_length(stick), 1), error = keel_atan2(wanted.y, wanted.x);
    if (fabsf(error) > 0.9f * KEEL_PI && fabsf(forward.x) > fabsf(forward.y)) {
        error = copysignf(error, forward.x);
    }
    return (keel_swimmer_controls){.turn = thrust > 0.0f ? keel_clamp(error / FULL_TURN_ERROR, -1, 1) : 0.0f,
                                   .thrust = thrust,
                                   .pull = -stick.y,
                                   .lean = stick.x};
}

typedef struct effort {
    const keel_swimmer_tuning *tuning;
    keel_swimmer_controls controls;
} effort;

/* In water the motion is along the swimmer's own path: x is the distance swum. So a turn never changes its speed. */
static keel_acceleration stroke(const void *user, const keel_motion *path, float time)
{
    (void)time;
    const effort *trying = user;
    const keel_swimmer_tuning *tuning = trying->tuning;
    float lacking = trying->controls.thrust * tuning->top_speed - path->velocity.x;
    return (keel_acceleration){.linear.x = lacking * (lacking > 0.0f ? tuning->acceleration : tuning->drag),
                               .angular = (trying->controls.turn * tuning->turn_rate - path->spin) / tuning->turn_lag};
}

static void swim(keel_motion *motion, const effort *trying, float dt)
{
    const keel_swimmer_tuning *tuning = trying->tuning;
    keel_motion path = {.velocity.x = keel_vec2_length(motion->velocity), .spin = motion->spin};
    keel_forces forces = {stroke, trying, keel_max(1 / tuning->turn_lag, keel_max(tuning->acceleration, tuning->drag))};
    if (keel_integrate(&path, (keel_integrator)tuning->integrator, &forces, dt)) {
        keel_vec2 chord = keel_vec2_from_angle(motion->angle + path.angle / 2);
        motion->position = keel_vec2_add_scaled(motion->position, chord, path.position.x);
        motion->angle = keel_wrap_angle(motion->angle + path.angle);
        motion->velocity = keel_vec2_scale(keel_vec2_from_angle(motion->angle), path.velocity.x);
        motion->spin = path.spin;
    }
}

/* Lift is at right angles to the flight, as a wing's is, so it turns a fall into a glide and adds no energy. */
static keel_acceleration glide(const void *user, const keel_motion *motion, float time)
{
    (void)time;
    const effort *trying = user;
    const keel_swimmer_tuning *tuning = trying->tuning;
    keel_vec2 forward = keel_vec2_normalize(motion->velocity);
    float lift = keel_clamp(tuning->lift, 0, MOST_LIFT) * keel_max(trying->controls.pull, 0);
    keel_vec2 steered = {tuning->lean * trying->controls.lean, 1 + tuning->dive * keel_max(-trying->controls.pull, 0)};
    keel_vec2 in_gravities = keel_vec2_add_scaled(steered, keel_vec2_right(forward), -lift * forward.x);
    return (keel_acceleration){
        keel_vec2_add_scaled(keel_vec2_scale(in_gravities, tuning->gravity), motion->velocity, -tuning->air_drag), 0};
}

static void face_velocity(keel_motion *motion)
{
    if (keel_vec2_length(motion->velocity) > STILL) {
        motion->angle = keel_atan2(motion->velocity.y, motion->velocity.x);
    }
}

static void fly(keel_motion *motion, const effort *trying, float dt)
{
    motion->spin = 0;
    keel_forces forces = {glide, trying, trying->tuning->air_drag};
    keel_integrate(motion, (keel_integrator)trying->tuning->integrator, &forces, dt);
    face_velocity(motion);
}

static keel_motion moved(keel_motion motion, bool airborne, const effort *trying, float dt)
{
    (airborne ? fly : swim)(&motion, trying, dt);
    return motion;
}

keel_swimmer_crossing keel_swimmer_step(keel_swimmer *swimmer, const keel_swimmer_tuning *tuning,
                                        keel_swimmer_controls controls, const keel_waterline *line, float dt)
{
    effort trying = {tuning,
                     {control(controls.turn, -1), control(controls.thrust, 0), control(controls.pull, -1),
                      control(controls.lean, -1)}};
    keel_motion start = swimmer->body.motion;
    swimmer->body.previous = keel_body_pose(&swimmer->body);
    face_velocity(&start);

    bool airborne = swimmer->airborne;
    keel_motion end = moved(start, airborne, &trying, dt);
    float depth_before = keel_waterline_depth(line, start.position);
    float depth_after = keel_waterline_depth(line, keel_vec2_add_scaled(end.position, line->velocity, -dt));
    bool crossed = airborne ? depth_after > 0.0f : depth_after < 0.0f;
    if (crossed) {
        float share = depth_before * depth_after < 0.0f ? depth_before / (depth_before - depth_after) : 0.0f;
        end = moved(moved(start, airborne, &trying, share * dt), !airborne, &trying, (1 - share) * dt);
    }
    if (!(dt > 0.0f && keel_is_finite(end.position.x + end.position.y + depth_after))) {
        return KEEL_SWIMMER_STAYED;
    }
    end.position = keel_within_world(end.position);
    swimmer->body.motion = end;
    swimmer->airborne = airborne != crossed;
    return crossed ? (airborne ? KEEL_SWIMMER_DIVED : KEEL_SWIMMER_LEAPT) : KEEL_SWIMMER_STAYED;
}

void keel_swimmer_debug_draw(const keel_swimmer *swimmer, const keel_swimmer_tuning *tuning,
                             keel_swimmer_controls controls, const keel_waterline *line, const keel_debug_draw *draw)
{
    enum { STEPS = 30 };
    keel_swimmer ahead = *swimmer;
    keel_waterline level = {.point = line->point};
    for (int32_t step = 0; step < STEPS; step++) {
        keel_swimmer_step(&ahead, tuning, controls, &level, 1.0f / STEPS);
        keel_debug_line(draw, ahead.body.previous.position, ahead.body.motion.position,
                        ahead.airborne ? KEEL_DEBUG_YELLOW : KEEL_DEBUG_BLUE);
    }
    const keel_motion *motion = &swimmer->body.motion;
    keel_debug_arrow(draw, motion->position, keel_vec2_add_scaled(motion->position, motion->velocity, 0.15f),
                     KEEL_DEBUG_GREEN);
}
