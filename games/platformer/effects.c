/* Dust, sparks and smoke. */
#include "view.h"

#include <math.h>

#define UP (-KEEL_PI / 2)
#define EMBER_RED KEEL_RGB(0xE8402E)

static const keel_burst dust = {.count = 1,
                                .shape = KEEL_PARTICLE_DISC,
                                .radius = 2,
                                .direction = UP,
                                .spread = 3,
                                .speed = {8, 26},
                                .life = {0.22f, 0.4f},
                                .size = {5, 1},
                                .drag = 5};
static const keel_burst sparks = {.count = 8,
                                  .spread = KEEL_TAU,
                                  .speed = {30, 90},
                                  .life = {0.2f, 0.45f},
                                  .size = {2.5f, 1},
                                  .color = {KEEL_WHITE, PLATFORMER_FIRE},
                                  .drag = 5};
static const keel_burst fireworks = {.count = 26,
                                     .shape = KEEL_PARTICLE_STREAK,
                                     .spread = KEEL_TAU,
                                     .speed = {70, 190},
                                     .life = {0.4f, 0.9f},
                                     .size = {1, 1},
                                     .color = {PLATFORMER_CREAM, PLATFORMER_FIRE},
                                     .gravity = {0, 140},
                                     .drag = 2.5f};
static const keel_burst ring = {.count = 1,
                                .shape = KEEL_PARTICLE_RING,
                                .life = {0.25f, 0.25f},
                                .size = {6, 34},
                                .color = {KEEL_WHITE, 0x40FFCF4Au}};
static const keel_burst cinder = {.count = 1,
                                  .radius = 2,
                                  .direction = UP,
                                  .spread = 1.2f,
                                  .speed = {10, 30},
                                  .life = {0.3f, 0.7f},
                                  .size = {1.6f, 1},
                                  .color = {PLATFORMER_GOLD, EMBER_RED},
                                  .gravity = {0, -30},
                                  .drag = 2};
static const keel_burst comet = {.count = 4,
                                 .shape = KEEL_PARTICLE_DISC,
                                 .radius = 4,
                                 .spread = KEEL_TAU,
                                 .speed = {0, 20},
                                 .life = {0.15f, 0.32f},
                                 .size = {8, 1},
                                 .color = {PLATFORMER_GOLD, EMBER_RED},
                                 .gravity = {0, -90}};
static const keel_burst smoke = {.count = 1,
                                 .shape = KEEL_PARTICLE_DISC,
                                 .radius = 1,
                                 .direction = UP,
                                 .spread = 0.7f,
                                 .speed = {24, 44},
                                 .life = {0.5f, 0.9f},
                                 .size = {2, 7},
                                 .color = {KEEL_RGB(0x6E6680), 0x00B8B0C8u}};
static const keel_burst wax = {.count = 14,
                               .shape = KEEL_PARTICLE_DISC,
                               .radius = 4,
                               .direction = UP,
                               .spread = 2.8f,
                               .speed = {70, 170},
                               .life = {0.4f, 0.7f},
                               .size = {4, 2},
                               .color = {PLATFORMER_CREAM, PLATFORMER_CREAM},
                               .gravity = {0, 520}};
static const keel_burst shell = {.count = 1,
                                 .shape = KEEL_PARTICLE_SPRITE,
                                 .direction = UP,
                                 .spread = 0.8f,
                                 .speed = {130, 160},
                                 .life = {1.1f, 1.1f},
                                 .size = {1, 1},
                                 .color = {KEEL_WHITE, KEEL_WHITE},
                                 .gravity = {0, 620}};

static void emit(platformer_view *view, const keel_burst *burst, keel_vec2 feet, float height)
{
    keel_particles_emit(platformer_particles(view), burst, (keel_vec2){feet.x, feet.y - height}, (keel_vec2){0, 0});
}

static void puff(platformer_view *view, const platformer_art *art, keel_vec2 at, int32_t count, float drift)
{
    keel_burst burst = dust;
    burst.count = count;
    burst.color[0] = burst.color[1] = art->look->dust;
    keel_particles_emit(platformer_particles(view), &burst, at, (keel_vec2){drift, 0});
}

static void puff_both_ways(platformer_view *view, const platformer_art *art, keel_vec2 at, float speed)
{
    puff(view, art, at, 3, speed);
    puff(view, art, at, 3, -speed);
}

static void show_stomp(platformer_view *view, const platformer_art *art, keel_event event)
{
    keel_burst remains = shell;
    remains.tag = art->tags[ART_SHELL];
    remains.count = event.subject == FOE_SNAIL;
    emit(view, &remains, event.position, 4);
    emit(view, &ring, event.position, 8);
    puff_both_ways(view, art, event.position, 70);
    keel_follow_shake(&view->follow, 0.35f);
    view->squash = 0.3f;
}

void platformer_show_event(platformer_view *view, const keel_scene *scene, keel_event event)
{
    const platformer_art *art = ((const platformer_level *)scene->assets)->art;
    switch (event.kind) {
    case EVENT_JUMP:
        view->squash = -0.28f;
        puff_both_ways(view, art, event.position, 25);
        break;
    case EVENT_LAND:
        view->squash = keel_min(event.strength / 800, 0.4f);
        puff_both_ways(view, art, event.position, event.strength / 4);
        break;
    case EVENT_DASH:
    case EVENT_BUMP:
        view->squash = 0.25f;
        keel_follow_shake(&view->follow, 0.2f);
        break;
    case EVENT_SPRING:
        view->squash = -0.45f;
        emit(view, &ring, event.position, 0);
        puff_both_ways(view, art, event.position, 90);
        break;
    case EVENT_EMBER:
        view->streak = view->ember_flash > 0 ? view->streak + 1 : 0;
        view->ember_flash = 0.6f;
        emit(view, &sparks, event.position, 8);
        break;
    case EVENT_MATCH:
        view->match_flash = 1.2f;
        break;
    case EVENT_STAR:
    case EVENT_LANTERN:
    case EVENT_RELIGHT:
        emit(view, &ring, event.position, event.kind == EVENT_LANTERN ? 24 : 10);
        emit(view, &fireworks, event.position, event.kind == EVENT_LANTERN ? 24 : 10);
        break;
    case EVENT_STOMP:
        show_stomp(view, art, event);
        break;
    case EVENT_DEATH:
        emit(view, &wax, event.position, 8);
        keel_follow_shake(&view->follow, 0.75f);
        break;
    case EVENT_GOAL:
        keel_follow_shake(&view->follow, 0.5f);
        break;
    case EVENT_CLACK:
    case EVENT_POP:
        puff_both_ways(view, art, event.position, 35);
        break;
    default:
        break;
    }
}

/* What the hero leaves behind from tick to tick. */
void platformer_trail_hero(platformer_view *view, const keel_scene *scene)
{
    const platformer_level *level = scene->assets;
    const platformer_state *state = scene->state;
    const keel_jumper *jumper = &state->hero.jumper;
    keel_vec2 feet = keel_mover_feet(&jumper->mover);
    bool grounded = (jumper->mover.contacts & KEEL_CONTACT_FLOOR) != 0;
    if (state->phase == PHASE_SNUFFED || state->phase == PHASE_LOST) {
        if (scene->tick % 3 == 0) {
            emit(view, &smoke, feet, 12);
        }
        return;
    }
    if (state->hero.dash > 0) {
        emit(view, &comet, feet, 8);
    } else if (scene->tick % 9 == 0) {
        emit(view, &cinder, feet, 21);
    }
    bool skidding = jumper->velocity.x * state->hero.facing < -20;
    if (grounded && (skidding || (fabsf(jumper->velocity.x) > 100 && scene->tick % 8 == 0))) {
        puff(view, level->art, feet, 1, skidding ? jumper->velocity.x : 0);
    }
    if (state->phase == PHASE_WON) {
        keel_vec2 beacon = level->props[level->goal].feet;
        uint32_t since = scene->tick - state->phase_tick;
        emit(view, &cinder, beacon, 52);
        if (since % 24 == 1) {
            emit(view, &fireworks, (keel_vec2){beacon.x + 90 * keel_sin((float)(since % 960)), beacon.y},
                 since < 24 ? 48 : 90);
        }
    }
}
