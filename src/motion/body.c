#include "keel/body.h"

#include "base/within_world.h"

const keel_tunable keel_material_tunables[] = {
    KEEL_NUMBER(keel_material, bounce, 0, 1, "Share of a collision's speed that comes back"),
    KEEL_NUMBER(keel_material, friction, 0, 2, "How hard two surfaces catch on each other; 0 slides"),
    {0}};

keel_material keel_material_defaults(void)
{
    return (keel_material){.bounce = 0.3f, .friction = 0.3f};
}

static float inverse_or_zero(float value)
{
    return value > 1e-12f ? 1 / value : 0.0f;
}

keel_body keel_body_at(keel_pose pose, const keel_shape *shape, float mass)
{
    pose = (keel_pose){keel_within_world(pose.position), keel_wrap_angle(pose.angle)};
    return (keel_body){.motion = {.position = pose.position, .angle = pose.angle},
                       .previous = pose,
                       .inverse_mass = inverse_or_zero(mass),
                       .inverse_inertia = shape ? inverse_or_zero(mass * shape->inertia) : 0.0f};
}

keel_pose keel_body_pose(const keel_body *body)
{
    return (keel_pose){body->motion.position, body->motion.angle};
}

keel_pose keel_body_blend(const keel_body *body, float fraction)
{
    fraction = keel_clamp(fraction, 0, 1);
    return (keel_pose){keel_vec2_lerp(body->previous.position, body->motion.position, fraction),
                       keel_lerp_angle(body->previous.angle, body->motion.angle, fraction)};
}

keel_vec2 keel_body_velocity_at(const keel_body *body, keel_vec2 point)
{
    keel_vec2 arm = keel_vec2_sub(point, body->motion.position);
    return keel_vec2_add_scaled(body->motion.velocity, keel_vec2_right(keel_vec2_finite_or_zero(arm)),
                                body->motion.spin);
}

void keel_body_integrate(keel_body *body, keel_integrator method, const keel_forces *forces, float dt)
{
    body->previous = keel_body_pose(body);
    if (keel_integrate(&body->motion, method, forces, dt)) {
        body->motion.position = keel_within_world(body->motion.position);
        body->motion.angle = keel_wrap_angle(body->motion.angle);
    }
}

static keel_acceleration fall(const void *gravity, const keel_motion *motion, float time)
{
    (void)motion, (void)time;
    return (keel_acceleration){*(const keel_vec2 *)gravity, 0};
}

void keel_body_step(keel_body *body, keel_vec2 gravity, float dt)
{
    keel_body_integrate(body, KEEL_INTEGRATOR_EULER, &(keel_forces){.accelerate = fall, .user = &gravity}, dt);
}

void keel_body_push(keel_body *body, keel_vec2 impulse, keel_vec2 point)
{
    keel_motion *motion = &body->motion;
    keel_vec2 velocity = keel_vec2_add_scaled(motion->velocity, impulse, body->inverse_mass);
    float spin =
        motion->spin + keel_vec2_cross(keel_vec2_sub(point, motion->position), impulse) * body->inverse_inertia;
    if (keel_is_finite(velocity.x + velocity.y + spin)) {
        motion->velocity = velocity;
        motion->spin = spin;
    }
}

/* The speed that `point` gains along `direction` from a unit impulse there. */
static float give(const keel_body *body, keel_vec2 point, keel_vec2 direction)
{
    float lever = keel_vec2_cross(keel_vec2_sub(point, body->motion.position), direction);
    return body->inverse_mass + lever * lever * body->inverse_inertia;
}

static float closing_speed(const keel_body *a, const keel_body *b, keel_vec2 point, keel_vec2 direction)
{
    return keel_vec2_dot(keel_vec2_sub(keel_body_velocity_at(a, point), keel_body_velocity_at(b, point)), direction);
}

static float impulse_to_stop(const keel_body *a, const keel_body *b, keel_vec2 point, keel_vec2 direction)
{
    return closing_speed(a, b, point, direction) / (give(a, point, direction) + give(b, point, direction));
}

static void trade(keel_body *a, keel_body *b, keel_vec2 point, keel_vec2 direction, float impulse)
{
    keel_body_push(a, keel_vec2_scale(direction, -impulse), point);
    keel_body_push(b, keel_vec2_scale(direction, impulse), point);
}

float keel_body_bounce(keel_body *a, keel_body *b, const keel_contact *contact, const keel_material *material)
{
    keel_vec2 point = contact->point, normal = contact->normal, tangent = keel_vec2_right(normal);
    float impact = keel_max(closing_speed(a, b, point, normal), 0);
    float parting = contact->depth / (a->inverse_mass + b->inverse_mass);
    if (!keel_is_finite(impact + parting + normal.x + normal.y)) {
        return 0.0f;
    }
    if (impact > 0.0f) {
        float impulse = impulse_to_stop(a, b, point, normal) * (1 + keel_clamp(material->bounce, 0, 1));
        float grip = keel_max(material->friction, 0) * impulse;
        trade(a, b, point, normal, impulse);
        trade(a, b, point, tangent, keel_clamp(impulse_to_stop(a, b, point, tangent), -grip, grip));
    }
    a->motion.position =
        keel_within_world(keel_vec2_add_scaled(a->motion.position, normal, -parting * a->inverse_mass));
    b->motion.position = keel_within_world(keel_vec2_add_scaled(b->motion.position, normal, parting * b->inverse_mass));
    return impact;
}
