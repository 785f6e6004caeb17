#include "keel/spring.h"

#include "base/within_world.h"

const keel_tunable keel_spring_tunables[] = {
    KEEL_NUMBER(keel_spring_tuning, frequency, 0, 30, "Swings a second, were there no damping"),
    KEEL_NUMBER(keel_spring_tuning, damping, 0, 4, "0 swings for ever; 1 returns quickest without overshoot"),
    KEEL_NUMBER(keel_spring_tuning, length, 0, 10000, "Of a tether at rest"),
    KEEL_FLAG(keel_spring_tuning, rope, "A short tether goes slack instead of pushing"),
    KEEL_CHOICE(keel_spring_tuning, integrator, keel_integrator_names, "Euler is cheaper, and RK4 more exact"),
    {0}};

keel_spring_tuning keel_spring_defaults(void)
{
    return (keel_spring_tuning){.frequency = 2, .damping = 0.5f, .integrator = KEEL_INTEGRATOR_RK4};
}

static keel_vec2 pull(const keel_spring_tuning *tuning, keel_vec2 anchor, const keel_motion *motion)
{
    float rate = KEEL_TAU * tuning->frequency, stiffness = rate * rate, drag = 2 * tuning->damping * rate;
    keel_vec2 offset = keel_vec2_sub(motion->position, anchor);
    if (!(tuning->length > 0.0f)) {
        return keel_vec2_add_scaled(keel_vec2_scale(offset, -stiffness), motion->velocity, -drag);
    }
    keel_vec2 outwards = keel_vec2_normalize(offset);
    float stretch = keel_vec2_dot(offset, outwards) - tuning->length;
    float tension = stiffness * stretch + drag * keel_vec2_dot(motion->velocity, outwards);
    bool slack = tuning->rope && (stretch < 0.0f || tension < 0.0f);
    return keel_vec2_scale(outwards, slack ? 0.0f : -tension);
}

keel_vec2 keel_spring_pull(const keel_spring_tuning *tuning, keel_vec2 anchor, const keel_motion *motion)
{
    return keel_vec2_finite_or_zero(pull(tuning, anchor, motion));
}

typedef struct tether {
    const keel_spring_tuning *tuning;
    keel_vec2 anchor, push;
} tether;

static keel_acceleration accelerate(const void *user, const keel_motion *motion, float time)
{
    (void)time;
    const tether *tied = user;
    return (keel_acceleration){keel_vec2_add(pull(tied->tuning, tied->anchor, motion), tied->push), 0};
}

void keel_spring_tether(keel_motion *motion, const keel_spring_tuning *tuning, keel_vec2 anchor, keel_vec2 push,
                        float dt)
{
    keel_forces forces = {.accelerate = accelerate,
                          .user = &(tether){tuning, anchor, push},
                          .rate = KEEL_TAU * tuning->frequency * keel_max(1, 2 * tuning->damping)};
    keel_integrate(motion, (keel_integrator)tuning->integrator, &forces, dt);
}

void keel_spring_follow(keel_spring *spring, const keel_spring_tuning *tuning, float target, float dt)
{
    keel_spring_tuning direct = *tuning;
    direct.length = 0;
    keel_motion motion = {.position.x = spring->value, .velocity.x = spring->speed};
    keel_spring_tether(&motion, &direct, (keel_vec2){target, 0}, (keel_vec2){0, 0}, dt);
    *spring = (keel_spring){motion.position.x, motion.velocity.x};
}

void keel_spring_debug_draw(const keel_spring_tuning *tuning, keel_vec2 anchor, keel_vec2 end,
                            const keel_debug_draw *draw)
{
    enum { BENDS = 16, HALF_WIDTH = 4 };
    keel_color color = keel_vec2_distance(anchor, end) > tuning->length ? KEEL_DEBUG_ORANGE : KEEL_DEBUG_BLUE;
    keel_vec2 side = keel_vec2_right(keel_vec2_normalize(keel_vec2_sub(end, anchor))), from = anchor;
    for (int32_t bend = 1; bend <= BENDS; bend++) {
        float swing = bend == BENDS ? 0.0f : (float)(bend % 2 ? HALF_WIDTH : -HALF_WIDTH);
        keel_vec2 to = keel_vec2_add_scaled(keel_vec2_lerp(anchor, end, (float)bend / BENDS), side, swing);
        keel_debug_line(draw, from, to, color);
        from = to;
    }
    keel_debug_circle(draw, anchor, HALF_WIDTH, color);
}
