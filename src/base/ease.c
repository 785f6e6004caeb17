#include "keel/ease.h"

#include "keel/math.h"

/* A timer counts as run out within this share of a step. */
#define TIMER_SLACK 0.01f

/* A ball that is dropped at 0 and rests at 1, each hop half as long as the one before. */
static float bounce(float fraction)
{
    float time = fraction * 2.75f;
    float hop = time < 1.0f ? 1.0f : time < 2.0f ? 0.5f : time < 2.5f ? 0.25f : 0.125f;
    float peak = time < 1.0f ? 0.0f : 3.0f - 3.0f * hop; /* when this hop is at its highest */
    return 1.0f - hop * hop + (time - peak) * (time - peak);
}

float keel_ease_in(keel_ease curve, float fraction)
{
    float t = keel_clamp(fraction, 0.0f, 1.0f);
    if (t == 0.0f || t == 1.0f) {
        return t;
    }
    switch (curve) {
    case KEEL_EASE_SINE:
        return 1.0f - keel_cos(t * KEEL_PI / 2);
    case KEEL_EASE_QUADRATIC:
        return t * t;
    case KEEL_EASE_CUBIC:
        return t * t * t;
    case KEEL_EASE_BACK:
        return t * t * (2.70158f * t - 1.70158f);
    case KEEL_EASE_ELASTIC: /* a ring of period 0.3 that doubles every tenth */
        return keel_exp(6.931472f * (t - 1.0f)) * keel_cos((t - 1.0f) * KEEL_TAU / 0.3f);
    case KEEL_EASE_BOUNCE:
        return 1.0f - bounce(1.0f - t);
    default:
        return t;
    }
}

float keel_ease_out(keel_ease curve, float fraction)
{
    return 1.0f - keel_ease_in(curve, 1.0f - keel_clamp(fraction, 0.0f, 1.0f));
}

float keel_ease_in_out(keel_ease curve, float fraction)
{
    return fraction > 0.5f ? 0.5f + keel_ease_out(curve, 2 * fraction - 1.0f) / 2
                           : keel_ease_in(curve, 2 * fraction) / 2;
}

static float sound_time(float seconds)
{
    return keel_clamp(seconds, 0.0f, 1e9f);
}

void keel_timer_start(keel_timer *timer, float seconds)
{
    *timer = (keel_timer){sound_time(seconds), sound_time(seconds)};
}

bool keel_timer_step(keel_timer *timer, float dt)
{
    bool was_running = keel_timer_is_running(timer);
    float left = timer->left - sound_time(dt);
    timer->left = left > sound_time(dt) * TIMER_SLACK ? left : 0.0f;
    return was_running && !keel_timer_is_running(timer);
}

int32_t keel_timer_repeat(keel_timer *timer, float dt)
{
    if (!(timer->duration > 0.0f)) {
        return 0;
    }
    float left = timer->left - sound_time(dt);
    float slack = keel_min(sound_time(dt), timer->duration) * TIMER_SLACK;
    int32_t laps = left > slack ? 0 : keel_floor_to_int((slack - left) / timer->duration) + 1;
    timer->left = keel_max(left + (float)laps * timer->duration, 0.0f);
    return laps;
}

bool keel_timer_is_running(const keel_timer *timer)
{
    return timer->left > 0.0f;
}

float keel_timer_fraction(const keel_timer *timer)
{
    return keel_timer_is_running(timer) ? keel_clamp(1.0f - timer->left / timer->duration, 0.0f, 1.0f) : 1.0f;
}
