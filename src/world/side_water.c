#include "keel/side_water.h"

#include <math.h>
#include <string.h>

/* A spring that is lower and slower than this is put to rest, before its numbers grow denormal. */
#define CALM 0.001f
#define FASTEST_SPLASH 10000.0f

enum { MOST_SUBSTEPS = 16, MOST_DEBUG_LINES = 1024 };

/* Downwards from the waves' surface. */
typedef struct column {
    float offset, speed;
} column;

struct keel_side_water {
    keel_water waves;
    keel_rect bounds;
    float spacing;
    float highest;      /* ripple, after the last step */
    int32_t count;      /* of columns, the first at the left end and the last at the right */
    int32_t first, end; /* all outside this run are at rest */
    column columns[];
};

const keel_tunable keel_ripple_tunables[] = {
    KEEL_NUMBER(keel_ripple_tuning, speed, 0, 1000, "Units a second at which a ripple spreads"),
    KEEL_NUMBER(keel_ripple_tuning, frequency, 0.05, 10, "Swings a second of each spring by itself"),
    KEEL_NUMBER(keel_ripple_tuning, fade, 0, 20, "How fast ripples die away"),
    KEEL_NUMBER(keel_ripple_tuning, highest, 0, 1000, "No ripple is higher or deeper than this"),
    {0}};

keel_ripple_tuning keel_ripple_defaults(void)
{
    return (keel_ripple_tuning){.speed = 150, .frequency = 0.7f, .fade = 1, .highest = 48};
}

float keel_waterline_depth(const keel_waterline *line, keel_vec2 point)
{
    return point.y - line->point.y - (point.x - line->point.x) * line->slope;
}

static int32_t column_count(const keel_side_water_desc *desc)
{
    keel_rect bounds = desc->bounds;
    bool valid = bounds.min.x >= -KEEL_WORLD_LIMIT && bounds.min.y >= -KEEL_WORLD_LIMIT &&
                 bounds.max.x <= KEEL_WORLD_LIMIT && bounds.max.y <= KEEL_WORLD_LIMIT && bounds.min.y < bounds.max.y &&
                 desc->spacing >= 1.0f && desc->spacing <= bounds.max.x - bounds.min.x;
    return valid ? keel_round_to_int((bounds.max.x - bounds.min.x) / desc->spacing) + 1 : 0;
}

size_t keel_side_water_size(const keel_side_water_desc *desc)
{
    int32_t count = desc ? column_count(desc) : 0;
    return count ? sizeof(keel_side_water) + (size_t)count * sizeof(column) : 0;
}

keel_side_water *keel_side_water_init(void *memory, size_t size, const keel_side_water_desc *desc)
{
    size_t needed = keel_side_water_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_side_water *water = memset(memory, 0, needed);
    water->waves = desc->waves;
    water->bounds = desc->bounds;
    water->count = column_count(desc);
    water->spacing = (desc->bounds.max.x - desc->bounds.min.x) / (float)(water->count - 1);
    return water;
}

/* Each spring is drawn to rest, and towards its neighbours: the wave equation, by semi-implicit Euler. */
static void swing(keel_side_water *water, float coupling, float stiffness, float kept, float limit, float dt)
{
    water->first = keel_max_int(water->first - 1, 0);
    water->end = keel_min_int(water->end + 1, water->count);
    water->highest = 0;
    float left = water->columns[keel_max_int(water->first - 1, 0)].offset;
    for (int32_t i = water->first; i < water->end; i++) {
        column now = water->columns[i];
        float right = water->columns[keel_min_int(i + 1, water->count - 1)].offset;
        float speed = (now.speed + (coupling * (left + right - 2 * now.offset) - stiffness * now.offset) * dt) * kept;
        float offset = keel_clamp(now.offset + speed * dt, -limit, limit);
        bool calm = fabsf(offset) + fabsf(speed) < CALM;
        water->columns[i] = calm ? (column){0, 0} : (column){offset, fabsf(offset) < limit ? speed : 0.0f};
        water->highest = keel_max(water->highest, fabsf(offset));
        left = now.offset;
    }
}

static bool at_rest(column spring)
{
    return spring.offset == 0.0f && spring.speed == 0.0f;
}

void keel_side_water_step(keel_side_water *water, const keel_ripple_tuning *tuning, float dt)
{
    keel_water_step(&water->waves, dt);
    dt = water->waves.last_step;
    float crossing = keel_clamp(tuning->speed, 0, 1000) / water->spacing;
    float swinging = KEEL_TAU * keel_clamp(tuning->frequency, 0.05f, 10);
    /* The shortest ripple swings at this rate, and the method holds while that times the step is under 2. */
    float longest_step = 1.5f / sqrtf(4 * crossing * crossing + swinging * swinging);
    int32_t steps = keel_clamp_int(keel_floor_to_int(dt / longest_step) + 1, 1, MOST_SUBSTEPS);
    dt = keel_min(dt / (float)steps, longest_step);
    float kept = keel_exp(-2 * keel_clamp(tuning->fade, 0, 20) * dt);
    for (int32_t step = 0; step < steps && water->first < water->end; step++) {
        swing(water, crossing * crossing, swinging * swinging, kept, keel_clamp(tuning->highest, 0, 1000), dt);
    }
    while (water->first < water->end && at_rest(water->columns[water->first])) {
        water->first++;
    }
    while (water->first < water->end && at_rest(water->columns[water->end - 1])) {
        water->end--;
    }
}

static float column_at(const keel_side_water *water, float x)
{
    return (x - water->bounds.min.x) / water->spacing;
}

void keel_side_water_splash(keel_side_water *water, float x, float width, float speed)
{
    float middle = column_at(water, x), reach = keel_max(1.118f * width / water->spacing, 4);
    int32_t first = keel_max_int(keel_floor_to_int(middle - reach) + 1, 0);
    int32_t end = keel_min_int(keel_floor_to_int(middle + reach) + 1, water->count);
    if (!keel_is_finite(x + width + speed) || first >= end) {
        return;
    }
    for (int32_t i = first; i < end; i++) {
        /* (1 - u^2)(1 - 5u^2) is 1 in the middle, 0 at u^2 = 1/5 and at the rim, and has no area. */
        float u = ((float)i - middle) / reach, push = speed * (1 - u * u) * (1 - 5 * u * u);
        water->columns[i].speed = keel_clamp(water->columns[i].speed + push, -FASTEST_SPLASH, FASTEST_SPLASH);
    }
    bool was_calm = water->first >= water->end;
    water->first = was_calm ? first : keel_min_int(water->first, first);
    water->end = was_calm ? end : keel_max_int(water->end, end);
}

/* The ripple and the waves together. */
static column surface_at(const keel_side_water *water, float x)
{
    keel_water_surface waves = keel_water_surface_at(&water->waves, (keel_vec2){x, 0});
    column sum = {-waves.height, -waves.rise_speed};
    float at = column_at(water, x);
    if (at >= 0.0f && at <= (float)(water->count - 1)) {
        int32_t i = keel_min_int((int32_t)at, water->count - 2);
        sum.offset += keel_lerp(water->columns[i].offset, water->columns[i + 1].offset, at - (float)i);
        sum.speed += keel_lerp(water->columns[i].speed, water->columns[i + 1].speed, at - (float)i);
    }
    return sum;
}

float keel_side_water_y(const keel_side_water *water, float x, float fraction)
{
    column surface = surface_at(water, x);
    float ago = (1 - keel_clamp(fraction, 0, 1)) * water->waves.last_step;
    return water->bounds.min.y + surface.offset - surface.speed * ago;
}

keel_waterline keel_side_water_line(const keel_side_water *water, float x, float width)
{
    /* Three Gauss points, whose fit is that of least squares for any surface up to a quartic. */
    float reach = 0.3873f * keel_clamp(width, 1, KEEL_WORLD_LIMIT);
    x = keel_clamp(x, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT);
    column left = surface_at(water, x - reach), middle = surface_at(water, x), right = surface_at(water, x + reach);
    return (keel_waterline){
        .point = {x, water->bounds.min.y + (5 * (left.offset + right.offset) + 8 * middle.offset) / 18},
        .slope = (right.offset - left.offset) / (2 * reach),
        .velocity = {0, (5 * (left.speed + right.speed) + 8 * middle.speed) / 18}};
}

keel_rect keel_side_water_bounds(const keel_side_water *water)
{
    keel_rect bounds = water->bounds;
    bounds.min.y -= keel_water_peak(&water->waves) + water->highest;
    return bounds;
}

const keel_water *keel_side_water_waves(const keel_side_water *water)
{
    return &water->waves;
}

void keel_side_water_debug_draw(const keel_side_water *water, const keel_debug_draw *draw)
{
    if (!keel_debug_shows(draw, keel_side_water_bounds(water))) {
        return;
    }
    int32_t first = 0, last = water->count - 1;
    if (draw->visible.min.x < draw->visible.max.x) {
        first = keel_max_int(first, keel_floor_to_int(column_at(water, draw->visible.min.x)));
        last = keel_min_int(last, keel_floor_to_int(column_at(water, draw->visible.max.x)) + 1);
    }
    keel_vec2 from = {0, 0};
    for (int32_t i = first, stride = (last - first) / MOST_DEBUG_LINES + 1; i <= last; i += stride) {
        float x = water->bounds.min.x + (float)i * water->spacing;
        keel_vec2 to = {x, keel_side_water_y(water, x, 1)};
        keel_debug_line(draw, i == first ? to : from, to, KEEL_DEBUG_BLUE);
        if (fabsf(water->columns[i].offset) >= 0.5f) {
            keel_debug_line(draw, (keel_vec2){x, to.y - water->columns[i].offset}, to, KEEL_DEBUG_ORANGE);
        }
        from = to;
    }
}
