/* Follows the game with the camera and the hero's wobble, and hands events to effects, sounds and the save. */
#include "view.h"

#include "keel/pack.h"

#include <math.h>

enum { MOST_PARTICLES = 600 };

/* The camera looks this far above the hero's feet, and lets a jump rise this far before it follows. */
#define EYE_LEVEL 42.0f
#define HEADROOM 66.0f
#define SQUASH_STIFFNESS 420.0f
#define SQUASH_DAMPING 20.0f

static const char *const art_names[ART_COUNT] = {
    "idle",        "run",     "jump",        "fall", "climb",  "dash",  "cheer", "snuffed", "flame",
    "spent_flame", "snail",   "burr",        "moth", "marble", "shine", "shell", "chute",   "ember",
    "star",        "lantern", "lit_lantern", "sign", "beacon", "blaze", "plank", "block",   "match"};

keel_status platformer_find_art(platformer_art *art, const keel_pack *pack, const platformer_look *look,
                                keel_error *error)
{
    art->look = look;
    art->sprites = keel_pack_sheet(pack, "art/sprites", error);
    art->clouds = keel_pack_image(pack, "art/clouds", error);
    bool found = art->sprites && art->clouds;
    for (int32_t i = 0; i < BACKDROP_LAYERS && found; i++) {
        art->layers[i] = keel_pack_image(pack, art->look->layers[i].image, error);
        found = art->layers[i] != NULL;
    }
    for (int32_t i = 0; i < ART_COUNT && found; i++) {
        art->tags[i] = keel_sheet_find_tag(art->sprites, art_names[i]);
        if (art->tags[i] < 0) {
            return keel_fail(error, KEEL_NOT_FOUND, "art/sprites has no tag \"%s\"; add one", art_names[i]);
        }
    }
    return found ? KEEL_OK : KEEL_NOT_FOUND;
}

keel_status platformer_load_art(platformer_level *level, const keel_loader *loader, keel_error *error)
{
    platformer_art *art = KEEL_ARENA_NEW(loader->arena, platformer_art, 1);
    level->art = art;
    return art ? platformer_find_art(art, loader->level->pack, &platformer_look_table[level->look], error) : KEEL_FULL;
}

static const keel_particles_desc particles_desc = {.capacity = MOST_PARTICLES};

size_t platformer_view_size(void)
{
    return keel_arena_footprint(sizeof(platformer_view)) + keel_particles_size(&particles_desc);
}

keel_particles *platformer_particles(const platformer_view *view)
{
    return (keel_particles *)((uint8_t *)view + keel_arena_footprint(sizeof *view));
}

static void aim_camera(platformer_view *view, const keel_scene *scene)
{
    const platformer_level *level = scene->assets;
    keel_vec2 feet = keel_mover_feet(&((const platformer_state *)scene->state)->hero.jumper.mover);
    view->ground = feet.y;
    keel_follow_init(
        &view->follow,
        &(keel_follow_desc){PLATFORMER_WIDTH, PLATFORMER_HEIGHT, 1, level->bounds, {feet.x, feet.y - EYE_LEVEL}});
}

static void follow_hero(platformer_view *view, const keel_scene *scene)
{
    const platformer_tuning *tuning = scene->tuning;
    const keel_jumper *jumper = &((const platformer_state *)scene->state)->hero.jumper;
    keel_vec2 feet = keel_mover_feet(&jumper->mover);
    if ((jumper->mover.contacts & KEEL_CONTACT_FLOOR) || jumper->climbing) {
        view->ground = keel_approach(view->ground, feet.y, (40 + 4 * fabsf(feet.y - view->ground)) * scene->dt);
    }
    view->ground = keel_clamp(view->ground, feet.y - TILE, feet.y + HEADROOM);
    keel_follow_step(&view->follow, &tuning->camera, (keel_vec2){feet.x, view->ground - EYE_LEVEL}, scene->dt);
}

static void wobble(platformer_view *view, const keel_scene *scene)
{
    const keel_jumper *jumper = &((const platformer_state *)scene->state)->hero.jumper;
    float dt = scene->dt;
    view->spring -= (SQUASH_STIFFNESS * view->squash + SQUASH_DAMPING * view->spring) * dt;
    view->squash += view->spring * dt;
    float pace = jumper->climbing ? keel_vec2_length(jumper->velocity) / 70 : fabsf(jumper->velocity.x) / 110;
    view->stride = pace > 0 && view->stride < 3600 ? view->stride + pace * dt : 0;
    view->lean = keel_lerp(view->lean, keel_clamp(jumper->velocity.x / -190, -1.3f, 1.3f), 0.25f);
    view->ember_flash = keel_max(view->ember_flash - dt, 0);
    view->match_flash = keel_max(view->match_flash - dt, 0);
}

static float rumble_of(int32_t event)
{
    return event == EVENT_DEATH ? 0.8f : (event == EVENT_STOMP || event == EVENT_SPRING ? 0.3f : 0);
}

void platformer_animate(const keel_scene *scene, keel_stage *stage)
{
    platformer_view *view = stage->view;
    if (stage->fresh) {
        keel_particles_init(platformer_particles(view), keel_particles_size(&particles_desc),
                            &(keel_particles_desc){.capacity = MOST_PARTICLES, .seed = scene->level->seed});
        view->best = platformer_saved_record(stage->save, scene->level->save_name);
        aim_camera(view, scene);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        const keel_event *event = &stage->events[i];
        if (event->kind == EVENT_RELIGHT) {
            aim_camera(view, scene);
        } else if (event->kind == EVENT_GOAL) {
            platformer_save_win(stage->save, scene, stage->fair);
        }
        platformer_show_event(view, scene, *event);
        stage->rumble[0] = keel_max(stage->rumble[0], rumble_of(event->kind));
    }
    follow_hero(view, scene);
    wobble(view, scene);
    platformer_trail_hero(view, scene);
    keel_particles_step(platformer_particles(view), scene->dt);
    platformer_play_sounds(scene, stage);
}
