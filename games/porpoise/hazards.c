/* Buoys and mines on their chains, and guns with their shells. */
#include "hunt.h"

#include <math.h>

#define MOORING_DENSITY 0.45f
#define GUN_RANGE 720.0f
#define GUN_TURN_RATE 3.0f
#define BARREL 44.0f
#define SHELL_FLIGHT 1.15f
#define SHELL_REACH (PORPOISE_RADIUS + 12)

void porpoise_lay_moorings(const porpoise_world *world)
{
    keel_shape ball = keel_shape_circle(PORPOISE_MOORING_RADIUS);
    for (int32_t i = 0; i < world->assets->mooring_count; i++) {
        world->hunt->moorings[i].floater = keel_floater_at((keel_pose){world->assets->anchors[i].rest, 0}, &ball, 1.5f);
    }
}

/* A little short, so that it is always taut and draws its float back over the anchor. */
keel_spring_tuning porpoise_chain(const porpoise_tuning *tuning, const porpoise_assets *assets, int32_t mooring)
{
    return (keel_spring_tuning){.frequency = tuning->mooring,
                                .damping = 0.1f,
                                .length = assets->depth - assets->anchors[mooring].rest.y - 2,
                                .rope = 1};
}

static void blast(const porpoise_world *world, keel_vec2 position)
{
    keel_side_water_splash(world->water, position.x, 90, -420 / (1 + fabsf(position.y) / 120));
    keel_step_emit(world->step, (keel_event){EVENT_BLAST, 0, position, 0});
}

static void touch_mooring(const porpoise_world *world, int32_t index, const keel_shape *ball)
{
    porpoise_mooring *mooring = &world->hunt->moorings[index];
    keel_body *porpoise = &world->hunt->swimmer.body, *moored = &mooring->floater.body;
    keel_shape body = keel_shape_circle(PORPOISE_RADIUS);
    keel_contact contact;
    if (!keel_shape_collide(&body, keel_body_pose(porpoise), ball, keel_body_pose(moored), &contact)) {
        return;
    }
    if (world->assets->anchors[index].mine) {
        mooring->gone = 1;
        blast(world, moored->motion.position);
        porpoise_hurt(world, moored->motion.position);
        return;
    }
    /* A buoy is a bumper: it gives back all the speed that it took, and keeps a combo alive. */
    float speed = keel_vec2_length(porpoise->motion.velocity);
    float impact = keel_body_bounce(porpoise, moored, &contact, &(keel_material){.bounce = 1, .friction = 0.2f});
    if (impact > 60) {
        porpoise->motion.velocity = keel_vec2_scale(keel_vec2_normalize(porpoise->motion.velocity), speed);
        world->hunt->combo_left = world->hunt->combo > 0 ? world->tuning->combo_seconds : 0;
        keel_step_emit(world->step, (keel_event){EVENT_BUOY, index, contact.point, impact});
    }
}

void porpoise_step_moorings(const porpoise_world *world)
{
    keel_shape ball = keel_shape_circle(PORPOISE_MOORING_RADIUS);
    keel_floater_tuning tuning = keel_floater_defaults();
    tuning.density = MOORING_DENSITY;
    tuning.drag = 0.9f;
    tuning.ballast = 0.5f;
    for (int32_t i = 0; i < world->assets->mooring_count; i++) {
        porpoise_mooring *mooring = &world->hunt->moorings[i];
        keel_motion *motion = &mooring->floater.body.motion;
        if (mooring->gone) {
            continue;
        }
        keel_spring_tuning chain = porpoise_chain(world->tuning, world->assets, i);
        keel_vec2 anchor = {world->assets->anchors[i].rest.x, world->assets->depth};
        motion->velocity = keel_vec2_add_scaled(motion->velocity, keel_spring_pull(&chain, anchor, motion), world->dt);
        keel_waterline line = keel_side_water_line(world->water, motion->position.x, 2 * ball.radius);
        line.velocity.x = 1.2f * keel_side_water_y(world->water, anchor.x, 1); /* the swell's sway */
        keel_floater_step(&mooring->floater, &tuning, &ball, &line, world->dt);
        touch_mooring(world, i, &ball);
    }
}

static porpoise_shell *spare_shell(porpoise_hunt *hunt)
{
    for (int32_t i = 0; i < PORPOISE_MAX_SHELLS; i++) {
        if (!hunt->shells[i].live) {
            return &hunt->shells[i];
        }
    }
    return NULL;
}

/* Gunners lob a shell at where the porpoise is heading, or at the surface over that, whence it sinks. */
void porpoise_work_gun(const porpoise_world *world, porpoise_boat *boat, const porpoise_model *model)
{
    keel_body *hull = &boat->floater.body;
    const keel_motion *prey = &world->hunt->swimmer.body.motion;
    keel_vec2 offset = keel_vec2_rotate((keel_vec2){model->hinge.x * boat->facing, model->hinge.y},
                                        keel_vec2_from_angle(hull->motion.angle));
    keel_vec2 hinge = keel_vec2_add(hull->motion.position, offset);
    keel_vec2 target = {prey->position.x + 0.5f * SHELL_FLIGHT * prey->velocity.x, keel_min(prey->position.y, 0)};
    keel_vec2 muzzle = keel_vec2_add_scaled(hinge, keel_vec2_from_angle(boat->aim), BARREL);
    keel_vec2 velocity = keel_vec2_scale(keel_vec2_sub(target, muzzle), 1 / SHELL_FLIGHT);
    velocity.y -= world->tuning->swimmer.gravity * SHELL_FLIGHT / 2;

    bool alert = boat->rank == 0 && fabsf(prey->position.x - hinge.x) < GUN_RANGE && world->hunt->end_tick == 0;
    float wanted = alert ? keel_atan2(velocity.y, velocity.x) : -KEEL_PI / 2 + 1.3f * boat->facing;
    boat->aim = keel_approach(boat->aim, wanted, GUN_TURN_RATE * world->dt);
    boat->reload = keel_max(boat->reload - world->dt, alert ? 0.0f : 0.6f);
    porpoise_shell *shell = boat->reload == 0 && boat->aim == wanted ? spare_shell(world->hunt) : NULL;
    if (shell) {
        *shell = (porpoise_shell){keel_body_at((keel_pose){muzzle, 0}, NULL, 1), .live = 1};
        shell->body.motion.velocity = velocity;
        boat->reload = world->tuning->reload_seconds;
        keel_body_push(hull, keel_vec2_scale(velocity, -0.5f), hinge);
        keel_step_emit(world->step, (keel_event){EVENT_SHOT, 0, muzzle, 0});
    }
}

void porpoise_step_shells(const porpoise_world *world)
{
    for (porpoise_shell *shell = world->hunt->shells; shell < world->hunt->shells + PORPOISE_MAX_SHELLS; shell++) {
        keel_motion *motion = &shell->body.motion;
        if (!shell->live) {
            continue;
        }
        float surface = keel_side_water_y(world->water, motion->position.x, 1);
        bool wet = motion->position.y > surface;
        keel_vec2 fall = {0, world->tuning->swimmer.gravity};
        keel_body_step(&shell->body, keel_vec2_add_scaled(fall, motion->velocity, wet ? -4.0f : 0.0f), world->dt);
        if (!wet && motion->position.y > surface) {
            porpoise_splash(world, EVENT_SPLASH, motion, 20);
        }
        bool hit = keel_vec2_distance(motion->position, world->hunt->swimmer.body.motion.position) < SHELL_REACH;
        if (hit) {
            porpoise_hurt(world, motion->position);
        }
        if (hit || motion->position.y > world->assets->depth - 20) {
            blast(world, motion->position);
            *shell = (porpoise_shell){0};
        }
    }
}
