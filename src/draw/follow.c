#include "keel/follow.h"

#include "keel/noise.h"

#include <float.h>
#include <math.h>

#define PIXEL_LIMIT 16000000.0f /* floats still hold every whole number, and differences fit an int32_t */
#define SHAKES_A_SECOND 23.0f
/* The whole lag changes only once it is this far from the smooth one, so it cannot flicker between two values. */
#define LAG_TOLERANCE 0.75f

const keel_tunable keel_follow_tunables[] = {
    KEEL_NUMBER(keel_follow_tuning, lag, 0, 5, "Seconds that the camera takes to catch up"),
    KEEL_NUMBER(keel_follow_tuning, lead, 0, 5, "Seconds of travel that it looks ahead"),
    KEEL_NUMBER(keel_follow_tuning, slack_x, 0, 1000, "Distance sideways that it ignores"),
    KEEL_NUMBER(keel_follow_tuning, slack_y, 0, 1000, "Distance up or down that it ignores"),
    KEEL_NUMBER(keel_follow_tuning, shake_distance, 0, 100, "Pixels that a full shake moves the view"),
    KEEL_NUMBER(keel_follow_tuning, shake_seconds, 0, 10, "Seconds that a full shake lasts"),
    {0}};

keel_follow_tuning keel_follow_defaults(void)
{
    return (keel_follow_tuning){.lag = 0.15f, .shake_distance = 8.0f, .shake_seconds = 0.7f};
}

/* Where the camera may be along one axis, in whole pixels. */
typedef struct limits {
    float low, high;
} limits;

static float in_pixels(const keel_follow *follow, float world)
{
    return keel_clamp(world * follow->zoom, -PIXEL_LIMIT, PIXEL_LIMIT);
}

static int32_t pixel_of(const keel_follow *follow, float world)
{
    return keel_round_to_int(in_pixels(follow, world));
}

static float sound_target(const keel_follow *follow, float target, float fallback)
{
    float reach = keel_min(PIXEL_LIMIT / follow->zoom, 1e30f);
    return keel_is_finite(target) ? keel_clamp(target, -reach, reach) : fallback;
}

static limits limits_of(const keel_follow *follow, float min, float max, int32_t screen)
{
    if (!(min < max)) {
        return (limits){-PIXEL_LIMIT, PIXEL_LIMIT};
    }
    int32_t low = pixel_of(follow, min) + screen / 2;
    int32_t high = pixel_of(follow, max) - (screen - screen / 2);
    int32_t middle = low + (high - low) / 2;
    return (limits){(float)keel_min_int(low, middle), (float)keel_max_int(high, middle)};
}

static keel_follow_axis start_axis(const keel_follow *follow, float target, limits range)
{
    target = sound_target(follow, target, 0.0f);
    float camera = keel_clamp(in_pixels(follow, target), range.low, range.high);
    int32_t scroll = keel_round_to_int(camera);
    return (keel_follow_axis){{target, target}, {scroll, scroll}, .gap = in_pixels(follow, target) - camera};
}

/* Keeps NaN and infinity out of the bounds, with no change to what they mean. */
static void bound_axis(float *min, float *max)
{
    bool bounded = *min < *max;
    *min = bounded ? keel_max(*min, -FLT_MAX) : 0.0f;
    *max = bounded ? keel_min(*max, FLT_MAX) : 0.0f;
}

void keel_follow_init(keel_follow *follow, const keel_follow_desc *desc)
{
    keel_rect bounds = desc->bounds;
    bound_axis(&bounds.min.x, &bounds.max.x);
    bound_axis(&bounds.min.y, &bounds.max.y);
    *follow = (keel_follow){.bounds = bounds,
                            .screen = {keel_clamp_int(desc->width, 0, KEEL_CANVAS_MAX_SIDE),
                                       keel_clamp_int(desc->height, 0, KEEL_CANVAS_MAX_SIDE)},
                            .zoom = keel_camera_projection(&(keel_camera){.zoom = desc->zoom}).turn.x};
    follow->x = start_axis(follow, desc->target.x, limits_of(follow, bounds.min.x, bounds.max.x, follow->screen.x));
    follow->y = start_axis(follow, desc->target.y, limits_of(follow, bounds.min.y, bounds.max.y, follow->screen.y));
}

/* The whole-pixel camera keeps its lag behind the body if it can, and never moves against the smooth one. */
static int32_t next_scroll(const keel_follow *follow, const keel_follow_axis *axis, float smooth_move)
{
    int32_t lag = pixel_of(follow, axis->body[0]) - axis->scroll[0];
    if (fabsf(axis->gap - (float)lag) > LAG_TOLERANCE) {
        lag = keel_round_to_int(axis->gap);
    }
    int32_t scroll = pixel_of(follow, axis->body[1]) - lag;
    return (float)(scroll - axis->scroll[0]) * smooth_move > 0.0f ? scroll : axis->scroll[0];
}

static void step_axis(const keel_follow *follow, keel_follow_axis *axis, const keel_follow_tuning *tuning, float target,
                      float slack, limits range, float dt)
{
    axis->body[0] = axis->body[1];
    axis->body[1] = sound_target(follow, target, axis->body[0]);
    axis->scroll[0] = axis->scroll[1];
    float body = in_pixels(follow, axis->body[1]);
    float travel = body - in_pixels(follow, axis->body[0]);
    float pull = tuning->lag > 0.0f ? 1.0f - keel_exp(-dt / tuning->lag) : 1.0f;
    axis->speed = keel_lerp(axis->speed, travel / dt, pull);

    float gap = axis->gap + travel;
    float wanted = gap + axis->speed * keel_clamp(tuning->lead, 0.0f, 60.0f);
    float room = keel_max(in_pixels(follow, slack), 0.0f);
    float move = (wanted - keel_clamp(wanted, -room, room)) * pull;
    axis->gap = keel_clamp(gap - move, body - range.high, body - range.low);

    float scroll = axis->gap >= body - range.low    ? range.low
                   : axis->gap <= body - range.high ? range.high
                                                    : (float)next_scroll(follow, axis, move);
    axis->scroll[1] = (int32_t)keel_clamp(scroll, range.low, range.high);
}

static void shake_axis(const keel_follow *follow, keel_follow_axis *axis, float distance, uint32_t seed)
{
    /* Noise seldom passes a half, and the offset keeps clear of the lattice, where it is 0. */
    float noise = 2.0f * keel_noise(seed, (keel_vec2){follow->shake_phase, 0.4f});
    axis->shake[0] = axis->shake[1];
    axis->shake[1] = keel_clamp(noise, -1.0f, 1.0f) * follow->trauma * follow->trauma * keel_clamp(distance, 0, 1000);
}

void keel_follow_step(keel_follow *follow, const keel_follow_tuning *tuning, keel_vec2 target, float dt)
{
    keel_rect bounds = follow->bounds;
    dt = keel_clamp(dt, 1e-6f, 60.0f);
    step_axis(follow, &follow->x, tuning, target.x, tuning->slack_x,
              limits_of(follow, bounds.min.x, bounds.max.x, follow->screen.x), dt);
    step_axis(follow, &follow->y, tuning, target.y, tuning->slack_y,
              limits_of(follow, bounds.min.y, bounds.max.y, follow->screen.y), dt);

    follow->shake_phase = follow->shake_phase < 1000.0f ? follow->shake_phase + dt * SHAKES_A_SECOND : 0.0f;
    shake_axis(follow, &follow->x, tuning->shake_distance, 1);
    shake_axis(follow, &follow->y, tuning->shake_distance, 2);
    follow->trauma = keel_clamp(follow->trauma - dt / keel_max(tuning->shake_seconds, 1e-6f), 0.0f, 1.0f);
}

void keel_follow_shake(keel_follow *follow, float strength)
{
    follow->trauma = keel_min(follow->trauma + keel_clamp(strength, 0.0f, 1.0f), 1.0f);
}

/* Between ticks, neither the world nor the body may step back on screen. So two of scroll, lag and the body's pixel
 * that move the same way are rounded, and the third is their sum; or else the body's steps are shared out. */
static int32_t scroll_between(const keel_follow *follow, const keel_follow_axis *axis, float fraction)
{
    int32_t start = pixel_of(follow, axis->body[0]);
    int32_t travel = pixel_of(follow, axis->body[1]) - start;
    int32_t so_far = pixel_of(follow, keel_lerp(axis->body[0], axis->body[1], fraction)) - start;
    so_far = keel_clamp_int(so_far, keel_min_int(travel, 0), keel_max_int(travel, 0));
    int32_t move = axis->scroll[1] - axis->scroll[0];
    if (travel == 0 || (travel < 0) != (move < 0)) {
        return keel_round_to_int((float)move * fraction);
    }
    float share = (float)move / (float)travel;
    return share > 1.0f ? so_far + keel_round_to_int((float)(move - travel) * fraction)
                        : keel_round_to_int((float)so_far * share);
}

static float camera_along(const keel_follow *follow, const keel_follow_axis *axis, float fraction)
{
    int32_t shake = keel_round_to_int(keel_lerp(axis->shake[0], axis->shake[1], fraction));
    return (float)(axis->scroll[0] + scroll_between(follow, axis, fraction) + shake) / follow->zoom;
}

keel_camera keel_follow_camera(const keel_follow *follow, float fraction)
{
    fraction = keel_clamp(fraction, 0.0f, 1.0f);
    keel_cell middle = {follow->screen.x / 2, follow->screen.y / 2};
    return (keel_camera){
        .position = {camera_along(follow, &follow->x, fraction), camera_along(follow, &follow->y, fraction)},
        .anchor = {(float)middle.x, (float)middle.y},
        .zoom = follow->zoom};
}
