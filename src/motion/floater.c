#include "keel/floater.h"

#include <math.h>

#define LEAST_DENSITY 0.02f

const keel_tunable keel_floater_tunables[] = {
    KEEL_NUMBER(keel_floater_tuning, gravity, 10, 4000, "Units a second squared"),
    KEEL_NUMBER(keel_floater_tuning, density, 0.02, 8, "Share of the hull that is under water at rest"),
    KEEL_NUMBER(keel_floater_tuning, flooded_density, 0.02, 8, "Density once full of water; over 1 sinks"),
    KEEL_NUMBER(keel_floater_tuning, drag, 0, 20, "How fast speed through the water dies away"),
    KEEL_NUMBER(keel_floater_tuning, spin_drag, 0, 20, "How fast rocking dies away"),
    KEEL_NUMBER(keel_floater_tuning, ballast, 0, 1, "How low the weight hangs; more rights a hull harder"),
    KEEL_CHOICE(keel_floater_tuning, integrator, keel_integrator_names, "Euler is cheaper, and RK4 more exact"),
    {0}};

keel_floater_tuning keel_floater_defaults(void)
{
    return (keel_floater_tuning){
        .gravity = 800, .density = 0.45f, .flooded_density = 1.6f, .drag = 2.5f, .spin_drag = 3};
}

keel_floater keel_floater_at(keel_pose pose, const keel_shape *hull, float mass)
{
    return (keel_floater){.body = keel_body_at(pose, hull, mass)};
}

static float density_of(const keel_floater *floater, const keel_floater_tuning *tuning)
{
    return keel_max(keel_lerp(tuning->density, tuning->flooded_density, floater->flooded), LEAST_DENSITY);
}

static keel_vec2 into_water(const keel_waterline *line)
{
    return keel_vec2_normalize((keel_vec2){-line->slope, 1});
}

typedef struct afloat {
    const keel_floater_tuning *tuning;
    const keel_shape *hull;
    const keel_waterline *line;
    keel_vec2 down;
    float density;
    float *submerged;
} afloat;

static keel_acceleration accelerate(const void *user, const keel_motion *motion, float time)
{
    const afloat *boat = user;
    const keel_floater_tuning *tuning = boat->tuning;
    keel_vec2 surface = keel_vec2_add_scaled(boat->line->point, boat->line->velocity, time);
    keel_shape_slice wet =
        keel_shape_cut(boat->hull, (keel_pose){motion->position, motion->angle}, surface, boat->down);
    if (time == 0.0f) {
        *boat->submerged = keel_clamp(wet.area / boat->hull->area, 0, 1);
    }
    /* Archimedes: the weight of the water pushed aside, over the hull's own. It is 1 at rest. */
    float lift = wet.area / (boat->hull->area * boat->density);
    keel_vec2 through_water = keel_vec2_sub(motion->velocity, boat->line->velocity);
    /* Buoyancy pushes up at the middle of the wet part, and turns the hull about its weight. */
    float weight_x = -tuning->ballast * boat->hull->radius * keel_sin(motion->angle);
    float righting = tuning->gravity * lift * (weight_x - wet.center.x) / boat->hull->inertia;
    return (keel_acceleration){.linear = keel_vec2_add_scaled((keel_vec2){0, tuning->gravity * (1 - lift)},
                                                              through_water, -tuning->drag * lift),
                               .angular = righting - tuning->spin_drag * lift * motion->spin};
}

/* No chord of the hull is longer than twice its radius, which bounds how stiffly it can bob and rock. */
static float fastest_rate(const keel_floater_tuning *tuning, const keel_shape *hull, float density)
{
    float bobbing = 2 * hull->radius / hull->area + tuning->ballast * hull->radius / hull->inertia;
    return keel_max(sqrtf(tuning->gravity * bobbing / density), keel_max(tuning->drag, tuning->spin_drag) / density);
}

void keel_floater_step(keel_floater *floater, const keel_floater_tuning *tuning, const keel_shape *hull,
                       const keel_waterline *line, float dt)
{
    afloat boat = {tuning, hull, line, into_water(line), density_of(floater, tuning), &floater->submerged};
    keel_forces forces = {accelerate, &boat, fastest_rate(tuning, hull, boat.density)};
    keel_body_integrate(&floater->body, (keel_integrator)tuning->integrator, &forces, dt);
    if (floater->submerged > 0.0f && dt > 0.0f && floater->leak > 0.0f) {
        floater->flooded = keel_min(floater->flooded + floater->leak * dt, 1);
    }
}

void keel_floater_hole(keel_floater *floater, float seconds)
{
    if (seconds > 0.0f) {
        floater->leak = keel_min(floater->leak + 1 / seconds, 1e6f);
    }
}

bool keel_floater_is_sinking(const keel_floater *floater, const keel_floater_tuning *tuning)
{
    return density_of(floater, tuning) > 1.0f;
}

void keel_floater_debug_draw(const keel_floater *floater, const keel_floater_tuning *tuning, const keel_shape *hull,
                             const keel_waterline *line, const keel_debug_draw *draw)
{
    keel_pose pose = keel_body_pose(&floater->body);
    if (!(hull->area > 0.0f) || !keel_debug_shows(draw, keel_shape_bounds(hull, pose))) {
        return;
    }
    keel_shape_debug_draw(hull, pose, keel_floater_is_sinking(floater, tuning) ? KEEL_DEBUG_RED : KEEL_DEBUG_GREEN,
                          draw);
    keel_vec2 along = {hull->radius, hull->radius * line->slope};
    keel_debug_line(draw, keel_vec2_sub(line->point, along), keel_vec2_add(line->point, along), KEEL_DEBUG_BLUE);

    keel_vec2 keelwards = keel_vec2_right(keel_vec2_from_angle(pose.angle));
    keel_vec2 weight = keel_vec2_add_scaled(pose.position, keelwards, tuning->ballast * hull->radius);
    keel_debug_arrow(draw, weight, (keel_vec2){weight.x, weight.y + hull->radius}, KEEL_DEBUG_ORANGE);
    keel_shape_slice wet = keel_shape_cut(hull, pose, line->point, into_water(line));
    if (wet.area > 0.0f) {
        keel_vec2 center = keel_vec2_add(pose.position, wet.center);
        float lift = wet.area / (hull->area * density_of(floater, tuning));
        keel_debug_arrow(draw, center, (keel_vec2){center.x, center.y - lift * hull->radius}, KEEL_DEBUG_YELLOW);
    }
}
