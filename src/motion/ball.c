/* Motion gives the ball its direction, but its speed is capped by its energy, so that no error can add up to a gain. */
#include "keel/ball.h"
#include "motion/mover_private.h"

/* A rebound that gravity would undo within this time is not worth leaving the ground for. */
#define SHORTEST_HOP 0.06f

const keel_tunable keel_ball_tunables[] = {
    KEEL_NUMBER(keel_ball_tuning, gravity, 0, 4000, "Pixels a second squared"),
    KEEL_NUMBER(keel_ball_tuning, friction, 0, 10, "Share of its speed lost in a second of rolling"),
    KEEL_NUMBER(keel_ball_tuning, bounce, 0, 1, "Share of its speed into a floor that comes back"),
    KEEL_NUMBER(keel_ball_tuning, wall_bounce, 0, 1, "Share of its speed into a wall that comes back"),
    KEEL_NUMBER(keel_ball_tuning, cling_speed, 0, 2000, "Faster than this, it flies off a crest"),
    {0}};

keel_ball_tuning keel_ball_defaults(void)
{
    return (keel_ball_tuning){
        .gravity = 500, .friction = 0.05f, .bounce = 0.4f, .wall_bounce = 0.8f, .cling_speed = 160};
}

keel_ball keel_ball_at(keel_vec2 feet, float radius)
{
    return (keel_ball){.mover = keel_mover_at(feet, (keel_vec2){2 * radius, 2 * radius})};
}

/* Along the ground, to the right. */
static keel_vec2 tangent_of(const keel_mover *mover)
{
    return keel_vec2_normalize((keel_vec2){1, mover->slope});
}

/* However slow, the ball moves, or it could never turn height into speed. */
static int32_t at_least_a_step(float pixels)
{
    int32_t steps = nav_subpixels(pixels);
    return steps != 0 ? steps : (pixels > 0) - (pixels < 0);
}

static void roll(keel_ball *ball, const keel_ball_tuning *tuning, const keel_terrain *terrain, float dt)
{
    keel_vec2 tangent = tangent_of(&ball->mover);
    float before = keel_vec2_dot(ball->velocity, tangent), after = before + tuning->gravity * tangent.y * dt;
    keel_vec2 motion = keel_vec2_scale(tangent, (before + after) / 2 * dt);
    keel_cell step = {at_least_a_step(motion.x), 0};
    bool clings = fabsf(after) < tuning->cling_speed;
    /* Aiming a little into the ground keeps rounding from lifting it off a straight slope. */
    step.y = clings ? 0 : nav_subpixels(motion.y) + 2;
    int32_t from = ball->mover.feet.y;
    keel_mover_sweep(&ball->mover, terrain, step, clings ? KEEL_MOVE_CLING : 0);
    if (ball->mover.contacts & KEEL_CONTACT_FLOOR) {
        /* Round a bend it has met two slopes, so only its height can tell its speed. */
        float squared = before * before + 2 * tuning->gravity * nav_pixels(ball->mover.feet.y - from);
        after = copysignf(sqrtf(keel_max(squared, 0)), after);
        tangent = tangent_of(&ball->mover);
    }
    ball->velocity = keel_vec2_scale(tangent, after * keel_max(1 - tuning->friction * dt, 0));
}

/* Returns the speed of its landing, or 0. */
static float fly(keel_ball *ball, const keel_ball_tuning *tuning, const keel_terrain *terrain, float dt)
{
    float drop = (ball->velocity.y + tuning->gravity * dt / 2) * dt;
    keel_mover_sweep(&ball->mover, terrain, (keel_cell){nav_subpixels(ball->velocity.x * dt), at_least_a_step(drop)},
                     0);
    ball->velocity.y += tuning->gravity * dt;
    keel_vec2 normal = keel_mover_normal(&ball->mover);
    float impact = keel_max(-keel_vec2_dot(ball->velocity, normal), 0), rebound = impact * tuning->bounce;
    ball->velocity =
        keel_vec2_add_scaled(ball->velocity, normal, impact + (rebound > tuning->gravity * SHORTEST_HOP ? rebound : 0));
    return impact;
}

static float rebound_from_walls(keel_ball *ball, const keel_ball_tuning *tuning, bool rolling)
{
    uint32_t contacts = ball->mover.contacts;
    float impact = 0;
    if (contacts & (ball->velocity.x < 0 ? KEEL_CONTACT_LEFT : KEEL_CONTACT_RIGHT)) {
        impact = fabsf(ball->velocity.x);
        ball->velocity.x *= -tuning->wall_bounce;
        ball->velocity.y *= rolling ? -tuning->wall_bounce : 1;
    }
    if ((contacts & KEEL_CONTACT_CEILING) && ball->velocity.y < 0) {
        impact = keel_max(impact, -ball->velocity.y);
        ball->velocity.y *= -tuning->bounce;
    }
    return impact;
}

/* A move to a height that the ball could not afford is taken back. */
static void balance_energy(keel_ball *ball, const keel_ball *before, float gravity)
{
    float fallen = nav_pixels(ball->mover.feet.y - before->mover.feet.y);
    float allowed = keel_vec2_dot(before->velocity, before->velocity) + 2 * gravity * fallen;
    float squared = keel_vec2_dot(ball->velocity, ball->velocity);
    if (!(allowed >= 0) || !keel_is_finite(squared)) {
        ball->mover = before->mover;
        ball->velocity = (keel_vec2){0, 0};
    } else if (squared > allowed) {
        ball->velocity = keel_vec2_scale(ball->velocity, sqrtf(allowed / squared));
    }
}

float keel_ball_step(keel_ball *ball, const keel_ball_tuning *tuning, const keel_terrain *terrain, float dt)
{
    if (!(dt > 0) || !keel_is_finite(dt)) {
        return 0;
    }
    bool rolling = (ball->mover.contacts & KEEL_CONTACT_FLOOR) &&
                   fabsf(keel_vec2_dot(ball->velocity, keel_mover_normal(&ball->mover))) < 1;
    uint32_t crushed = mover_begin(&ball->mover, terrain);
    keel_ball before = *ball;
    float impact = 0;
    if (rolling) {
        roll(ball, tuning, terrain, dt);
    } else {
        impact = fly(ball, tuning, terrain, dt);
    }
    impact = keel_max(impact, rebound_from_walls(ball, tuning, rolling && (ball->mover.contacts & KEEL_CONTACT_FLOOR)));
    balance_energy(ball, &before, tuning->gravity);
    ball->mover.contacts |= crushed;
    float travelled = (float)(ball->mover.feet.x - before.mover.feet.x) / tangent_of(&ball->mover).x;
    ball->angle = keel_wrap_angle(ball->angle + travelled / (float)ball->mover.half_width);
    return keel_is_finite(impact) ? impact : 0;
}
