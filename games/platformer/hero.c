/* How the hero moves: Keel's jumper, with a dash, speed from slopes, springs and spikes. The autopilot tries out its
 * plans with the same function. */
#include "world.h"

#define DASH_REST 0.22f
/* A dash ends at this many times running speed, so that it is easy to land. */
#define DASH_EXIT 1.3f
/* The share of a tile, from the bottom, that spikes fill. */
#define SPIKE_HEIGHT 0.4f
/* Pixels by which feet may be below a foe's top and still come down on it. */
#define STOMP_MERCY 5.0f

platformer_hero platformer_hero_at(keel_vec2 feet)
{
    return (platformer_hero){.jumper = keel_jumper_at(feet, (keel_vec2){10, 15}), .facing = 1, .dash = -DASH_REST};
}

static bool is_supported(const platformer_hero *hero)
{
    return (hero->jumper.mover.contacts & KEEL_CONTACT_FLOOR) || hero->jumper.climbing;
}

/* Whether a tile with this tag is at either side of the feet, `inset` from the sides of the box and `below` them. */
static bool meets_tag(const platformer_hero *hero, const keel_nav *nav, int32_t tag, float inset, float below)
{
    keel_rect box = keel_mover_rect(&hero->jumper.mover);
    return keel_nav_get(nav, keel_nav_cell_at(nav, (keel_vec2){box.min.x + inset, box.max.y + below})).tag == tag ||
           keel_nav_get(nav, keel_nav_cell_at(nav, (keel_vec2){box.max.x - inset, box.max.y + below})).tag == tag;
}

static bool is_killed(const platformer_hero *hero, const platformer_level *level)
{
    return (hero->jumper.mover.contacts & KEEL_CONTACT_CRUSHED) ||
           keel_mover_feet(&hero->jumper.mover).y > level->bounds.max.y + 2 * TILE ||
           (meets_tag(hero, level->nav, TAG_SPIKES, 3, -1) &&
            meets_tag(hero, level->nav, TAG_SPIKES, 3, -TILE * (1 - SPIKE_HEIGHT)));
}

static uint32_t update_dash(platformer_hero *hero, const platformer_tuning *tuning, platformer_controls controls,
                            float dt)
{
    if (hero->dash > 0 && hero->dash <= dt) {
        float fastest = tuning->hero.run_speed * DASH_EXIT;
        hero->jumper.velocity.x = keel_clamp(hero->jumper.velocity.x, -fastest, fastest);
    }
    hero->dash = keel_max(hero->dash - dt, -DASH_REST);
    hero->can_dash |= is_supported(hero);
    if (hero->dash <= 0 && controls.jumper.x * hero->facing < -0.2f) {
        hero->facing = -hero->facing;
    }
    if (!controls.dash || !hero->can_dash || hero->dash > -DASH_REST) {
        return 0;
    }
    hero->dash = tuning->dash_seconds;
    hero->can_dash = false;
    hero->jumper.climbing = false;
    return HERO_DASHED;
}

uint32_t platformer_step_hero(platformer_hero *hero, const platformer_tuning *tuning, const platformer_level *level,
                              const keel_platform *platforms, platformer_controls controls, float dt)
{
    keel_terrain terrain = {level->nav, platforms, FENCES + level->track_count};
    keel_jumper *jumper = &hero->jumper;
    keel_jumper_tuning feel = tuning->hero;
    uint32_t events = update_dash(hero, tuning, controls, dt);
    float descent = jumper->mover.slope * hero->facing;
    feel.run_speed *= 1 + tuning->slope_boost * (descent > 0 ? descent : descent / 2);
    if (hero->dash > 0) {
        jumper->velocity = (keel_vec2){hero->facing * tuning->dash_speed, 0};
        controls.jumper.x = hero->facing;
        controls.jumper.y = 0;
    }
    events |= keel_jumper_step(jumper, &feel, controls.jumper, &terrain, dt);
    if ((jumper->mover.contacts & KEEL_CONTACT_FLOOR) && meets_tag(hero, level->nav, TAG_SPRING, 1, 1)) {
        keel_jumper_launch(jumper, &feel, tuning->spring_height, false);
        hero->can_dash = true;
        events |= HERO_SPRUNG;
    }
    if (events & (KEEL_JUMPER_JUMPED | HERO_SPRUNG)) {
        hero->dash = keel_min(hero->dash, 0); /* a jump out of a dash keeps its speed */
    }
    return events | (is_killed(hero, level) ? HERO_KILLED : 0);
}

bool platformer_stomps(const platformer_hero *hero, int32_t kind, keel_rect foe)
{
    float feet_were = keel_mover_blend(&hero->jumper.mover, 0).y;
    bool falling = hero->jumper.velocity.y > 0;
    return (kind == FOE_SNAIL || kind == FOE_MOTH) && falling && feet_were <= foe.min.y + STOMP_MERCY;
}
