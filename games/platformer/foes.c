/* All that moves by itself. None of it heeds the hero, so a player can learn it and the autopilot can foresee it. */
#include "world.h"

#define MARBLE_RADIUS 7.0f
#define WALKER_GRAVITY 700.0f
#define WALKER_FALL_SPEED 300.0f

keel_vec2 platformer_swing_at(const platformer_swing *swing, uint32_t tick)
{
    float turn = (float)((tick + (uint32_t)swing->phase) % (uint32_t)swing->period) / (float)swing->period;
    return keel_vec2_add_scaled(swing->start, swing->travel, (1 - keel_cos(KEEL_TAU * turn)) / 2);
}

void platformer_move_platforms(keel_platform *platforms, const platformer_level *level, uint32_t tick)
{
    for (int32_t i = 0; i < level->track_count; i++) {
        keel_platform_move(&platforms[FENCES + i], platformer_swing_at(&level->tracks[i].swing, tick));
    }
}

platformer_foe platformer_foe_at(int32_t kind, platformer_swing swing, float facing)
{
    platformer_foe foe = {keel_ball_at(swing.start, kind == FOE_MARBLE ? MARBLE_RADIUS : 6), swing, kind, facing};
    /* A marble's travel is its speed at the start. */
    foe.body.velocity = kind == FOE_MARBLE ? swing.travel : (keel_vec2){0, 0};
    return foe;
}

/* A little smaller than it looks, in the player's favour. */
keel_rect platformer_foe_box(const platformer_foe *foe)
{
    keel_rect box = keel_mover_rect(&foe->body.mover);
    float inset = foe->kind == FOE_MARBLE ? 2 : 1;
    return (keel_rect){{box.min.x + inset, box.min.y + inset}, {box.max.x - inset, box.max.y - inset}};
}

/* A ray from just ahead of its nose finds the ground there, if there is any. */
static bool sees_way_on(const platformer_foe *foe, const keel_nav *nav)
{
    keel_vec2 feet = keel_mover_feet(&foe->body.mover);
    keel_vec2 nose = {feet.x + foe->facing * 5, feet.y - 7};
    int32_t ahead = keel_nav_get(nav, keel_nav_cell_at(nav, nose)).tag;
    bool shunned = (ahead == TAG_SPIKES || ahead == TAG_HAVEN) &&
                   ahead != keel_nav_get(nav, keel_nav_cell_at(nav, (keel_vec2){feet.x, nose.y})).tag;
    return !shunned && keel_nav_ray(nav, nose, (keel_vec2){nose.x, feet.y + 7}, true, NULL);
}

static void walk(platformer_foe *foe, const platformer_tuning *tuning, const keel_terrain *terrain, float dt)
{
    keel_mover *mover = &foe->body.mover;
    keel_vec2 *velocity = &foe->body.velocity;
    if (mover->contacts & (foe->facing < 0 ? KEEL_CONTACT_LEFT : KEEL_CONTACT_RIGHT)) {
        foe->facing = -foe->facing;
        velocity->x = -velocity->x;
    } else if ((mover->contacts & KEEL_CONTACT_FLOOR) && !sees_way_on(foe, terrain->nav)) {
        foe->facing = -foe->facing;
    }
    if (mover->contacts & KEEL_CONTACT_FLOOR) {
        *velocity = (keel_vec2){foe->facing * tuning->walker_speed * (foe->kind == FOE_BURR ? 1.5f : 1), 0};
    }
    velocity->y = keel_min(velocity->y + WALKER_GRAVITY * dt, WALKER_FALL_SPEED);
    keel_mover_move(mover, terrain, keel_vec2_scale(*velocity, dt), KEEL_MOVE_CLING);
}

static void flutter(platformer_foe *foe, uint32_t tick)
{
    keel_mover *mover = &foe->body.mover;
    keel_cell was = mover->feet;
    mover->feet = keel_mover_at(platformer_swing_at(&foe->swing, tick), (keel_vec2){0, 0}).feet;
    mover->previous = tick == 0 ? mover->feet : was;
    if (mover->feet.x != was.x) {
        foe->facing = mover->feet.x < was.x ? -1.0f : 1.0f;
    }
}

float platformer_step_foe(platformer_foe *foe, const platformer_tuning *tuning, const platformer_level *level,
                          uint32_t tick, float dt)
{
    keel_terrain terrain = {.nav = level->nav};
    if (foe->kind == FOE_MOTH) {
        flutter(foe, tick);
    } else if (foe->kind != FOE_MARBLE) {
        walk(foe, tuning, &terrain, dt);
    } else if (foe->swing.period > 0 && (tick + (uint32_t)foe->swing.phase) % (uint32_t)foe->swing.period == 0) {
        *foe = platformer_foe_at(foe->kind, foe->swing, foe->facing);
        return -1;
    } else if (keel_mover_rect(&foe->body.mover).min.y < level->bounds.max.y + 4 * TILE) {
        return keel_ball_step(&foe->body, &tuning->marble, &terrain, dt);
    }
    return 0;
}
