#include "keel/craft.h"

#include "base/within_world.h"

#include <math.h>

/* A hull this close to the surface still has its jet in the water. */
#define DRAUGHT 1.0f
#define REVERSE_THRUST 0.35f

const char *const keel_craft_profile_names[] = {"balanced", "nimble", "fast", NULL};

const keel_tunable keel_craft_tunables[] = {
    KEEL_NUMBER(keel_craft_tuning, top_speed, 20, 600, "Units a second at full throttle on flat water"),
    KEEL_NUMBER(keel_craft_tuning, acceleration, 10, 1000, "Units a second squared, from rest"),
    KEEL_NUMBER(keel_craft_tuning, turn_rate, 0.2, 10, "Radians a second at full lock"),
    KEEL_NUMBER(keel_craft_tuning, turn_drag, 0, 2, "Share of speed lost for each radian turned"),
    KEEL_NUMBER(keel_craft_tuning, grip, 0, 60, "How fast side slip dies away; 0 slides for ever"),
    KEEL_NUMBER(keel_craft_tuning, roll, 0, 3, "Seconds by which the turn lags the steering"),
    KEEL_NUMBER(keel_craft_tuning, wave_push, 0, 2000, "Acceleration down a slope of 1"),
    KEEL_NUMBER(keel_craft_tuning, air_grip, 0, 1, "Share of grip, thrust and drag left in the air"),
    KEEL_NUMBER(keel_craft_tuning, gravity, 20, 2000, "Units a second squared; less gives more air time"),
    KEEL_NUMBER(keel_craft_tuning, radius, 2, 24, "Of the hitbox"),
    KEEL_NUMBER(keel_craft_tuning, overhang, 0, 48, "How far past the radius bow and stern reach, against other craft"),
    KEEL_NUMBER(keel_craft_tuning, bounce, 0, 1, "Share of a collision's speed that comes back"),
    {0}};

keel_craft_tuning keel_craft_defaults(keel_craft_profile profile)
{
    keel_craft_tuning tuning = {.top_speed = 160,
                                .acceleration = 150,
                                .turn_rate = 2.5f,
                                .turn_drag = 0.16f,
                                .grip = 5,
                                .roll = 0.16f,
                                .wave_push = 200,
                                .air_grip = 0.25f,
                                .gravity = 170,
                                .radius = 10,
                                .overhang = 6,
                                .bounce = 0.45f};
    if (profile == KEEL_CRAFT_NIMBLE) {
        tuning.top_speed = 151;
        tuning.acceleration = 210;
        tuning.turn_rate = 2.8f;
        tuning.grip = 9;
        tuning.roll = 0.07f;
    } else if (profile == KEEL_CRAFT_FAST) {
        tuning.top_speed = 175;
        tuning.acceleration = 120;
        tuning.turn_rate = 2.4f;
        tuning.grip = 3.5f;
        tuning.roll = 0.26f;
    }
    return tuning;
}

static float finite_or_zero(float value)
{
    return keel_is_finite(value) ? value : 0.0f;
}

keel_craft keel_craft_at(keel_vec2 position, float heading)
{
    keel_craft_pose pose = {.position = keel_within_world(position), .heading = keel_wrap_angle(heading)};
    return (keel_craft){.pose = pose, .previous = pose, .forward = keel_vec2_from_angle(pose.heading)};
}

bool keel_craft_is_airborne(const keel_craft *craft)
{
    return craft->clearance > DRAUGHT;
}

/* Every decay here is an implicit step, x / (1 + rate * dt), which cannot overshoot however long the step is. */
static void follow_steering(keel_craft *craft, const keel_craft_tuning *tuning, float steer, float dt)
{
    craft->steer = steer;
    craft->turn = keel_lerp(craft->turn, steer * tuning->turn_rate, dt / (tuning->roll + dt));
    craft->pose.heading = keel_wrap_angle(craft->pose.heading + craft->turn * dt);
    craft->forward = keel_vec2_from_angle(craft->pose.heading);
}

static void apply_thrust(keel_craft *craft, const keel_craft_tuning *tuning, float throttle, float dt)
{
    bool backing = throttle < 0.0f && keel_vec2_dot(craft->velocity, craft->forward) <= 0.0f;
    float thrust = tuning->acceleration * throttle * (backing ? REVERSE_THRUST : 1.0f);
    float drag = tuning->acceleration / tuning->top_speed + tuning->turn_drag * fabsf(craft->turn);
    keel_vec2 pushed = keel_vec2_add_scaled(craft->velocity, craft->forward, thrust * dt);
    craft->velocity = keel_vec2_scale(pushed, 1.0f / (1.0f + drag * dt));
}

/* A hull that points nearly where it is going carves, and keeps its speed; one that is side on scrubs it off. */
static void bleed_side_slip(keel_craft *craft, float grip, float dt)
{
    keel_vec2 local = keel_vec2_unrotate(craft->velocity, craft->forward);
    float before = keel_vec2_dot(local, local);
    local.y /= 1.0f + grip * dt;
    float after = keel_vec2_dot(local, local);
    if (after > 1e-6f) {
        float carved = local.x * local.x / before;
        local = keel_vec2_scale(local, sqrtf(keel_lerp(after, before, carved) / after));
    }
    craft->velocity = keel_vec2_rotate(local, craft->forward);
}

/* The hull keeps the climb that the surface gave it, so it flies wherever that drops away faster than it can fall. */
static void ride_surface(keel_craft *craft, const keel_craft_tuning *tuning, const keel_craft_surface *surface,
                         float dt)
{
    craft->climb -= tuning->gravity * dt;
    craft->pose.height += craft->climb * dt;
    if (!(craft->pose.height > surface->height)) {
        craft->pose.height = surface->height;
        craft->climb = keel_vec2_dot(surface->slope, craft->velocity) + surface->rise_speed;
    }
    craft->clearance = craft->pose.height - surface->height;
    if (!keel_craft_is_airborne(craft)) {
        craft->velocity = keel_vec2_add_scaled(craft->velocity, surface->slope, -tuning->wave_push * dt);
    }
}

void keel_craft_step(keel_craft *craft, const keel_craft_tuning *tuning, keel_craft_controls controls,
                     const keel_craft_surface *surface, float dt)
{
    keel_craft next = *craft;
    next.previous = craft->pose;
    ride_surface(&next, tuning, surface, dt);
    float wet_dt = keel_craft_is_airborne(&next) ? dt * tuning->air_grip : dt;
    follow_steering(&next, tuning, keel_clamp(finite_or_zero(controls.steer), -1, 1), dt);
    apply_thrust(&next, tuning, keel_clamp(finite_or_zero(controls.throttle), -1, 1), wet_dt);
    bleed_side_slip(&next, tuning->grip * (1.0f - keel_clamp(surface->slickness, 0, 1)), wet_dt);
    next.pose.position = keel_within_world(keel_vec2_add_scaled(next.pose.position, next.velocity, dt));

    if (dt > 0.0f && keel_is_finite(next.velocity.x + next.velocity.y + next.turn + next.climb + next.clearance)) {
        *craft = next;
    }
}

float keel_craft_slip(const keel_craft *craft)
{
    keel_vec2 local = keel_vec2_unrotate(craft->velocity, craft->forward);
    return keel_atan2(local.y, local.x);
}

keel_craft_pose keel_craft_blend(const keel_craft *craft, float fraction)
{
    fraction = keel_clamp(fraction, 0, 1);
    return (keel_craft_pose){.position = keel_vec2_lerp(craft->previous.position, craft->pose.position, fraction),
                             .heading = keel_lerp_angle(craft->previous.heading, craft->pose.heading, fraction),
                             .height = keel_lerp(craft->previous.height, craft->pose.height, fraction)};
}

/* How deep the craft is in a circle of radius `reach`, and the way out. Dead centre, that is to its right. */
static float overlap(const keel_craft *craft, keel_vec2 center, float reach, keel_vec2 *normal)
{
    keel_vec2 away = keel_vec2_sub(craft->pose.position, center);
    float distance = keel_vec2_length(away);
    if (!(distance < reach && reach < KEEL_WORLD_LIMIT)) {
        return 0.0f;
    }
    *normal = distance > 1e-6f ? keel_vec2_scale(away, 1.0f / distance) : keel_vec2_right(craft->forward);
    return reach - distance;
}

/* From a craft's middle to where its centre line comes nearest to `point`. */
static keel_vec2 reach_towards(const keel_craft *craft, const keel_craft_tuning *tuning, keel_vec2 point)
{
    float along = keel_vec2_dot(keel_vec2_sub(point, craft->pose.position), craft->forward);
    return keel_vec2_scale(craft->forward, keel_clamp(along, -tuning->overhang, tuning->overhang));
}

float keel_craft_collide(keel_craft *a, const keel_craft_tuning *a_tuning, keel_craft *b,
                         const keel_craft_tuning *b_tuning)
{
    keel_vec2 normal = {0};
    float reach = a_tuning->radius + b_tuning->radius;
    keel_vec2 apart = keel_vec2_sub(b->pose.position, a->pose.position);
    float farthest = reach + a_tuning->overhang + b_tuning->overhang;
    if (!(keel_vec2_dot(apart, apart) < farthest * farthest)) {
        return 0.0f;
    }
    /* Each hull is a circle that slides along its centre line to meet the other. */
    keel_vec2 on_a = keel_vec2_add(a->pose.position, reach_towards(a, a_tuning, b->pose.position));
    keel_vec2 on_b = keel_vec2_add(b->pose.position, reach_towards(b, b_tuning, on_a));
    float depth = overlap(a, keel_vec2_sub(on_b, reach_towards(a, a_tuning, on_b)), reach, &normal);
    if (depth == 0.0f || fabsf(a->pose.height - b->pose.height) > reach) {
        return 0.0f;
    }
    a->pose.position = keel_vec2_add_scaled(a->pose.position, normal, depth / 2);
    b->pose.position = keel_vec2_add_scaled(b->pose.position, normal, -depth / 2);

    float impact = keel_max(keel_vec2_dot(keel_vec2_sub(b->velocity, a->velocity), normal), 0.0f);
    float kick = impact * (1.0f + keel_clamp((a_tuning->bounce + b_tuning->bounce) / 2, 0, 1)) / 2;
    a->velocity = keel_vec2_add_scaled(a->velocity, normal, kick);
    b->velocity = keel_vec2_add_scaled(b->velocity, normal, -kick);
    return impact;
}

float keel_craft_collide_post(keel_craft *craft, const keel_craft_tuning *tuning, keel_vec2 center, float radius)
{
    keel_vec2 normal = {0};
    float depth = overlap(craft, center, tuning->radius + radius, &normal);
    craft->pose.position = keel_vec2_add_scaled(craft->pose.position, normal, depth);
    return keel_craft_bounce(craft, tuning, normal);
}

float keel_craft_bounce(keel_craft *craft, const keel_craft_tuning *tuning, keel_vec2 normal)
{
    float impact = -keel_vec2_dot(craft->velocity, normal);
    if (!(impact > 0.0f && keel_is_finite(impact))) {
        return 0.0f;
    }
    craft->velocity = keel_vec2_add_scaled(craft->velocity, normal, impact * (1.0f + keel_clamp(tuning->bounce, 0, 1)));
    return impact;
}
