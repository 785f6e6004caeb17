/* Turns each tick's events into sparks, shakes, flares and remains. */
#include "view.h"

enum { PARTICLES = 1500, BANNER_TICKS = 90, STREAK_TICKS = 12 };

static const keel_follow_tuning camera_tuning = {
    .lag = 0.16f, .lead = 0.15f, .shake_distance = 7, .shake_seconds = 0.5f};

size_t summoner_view_size(const summoner_floor *floor)
{
    return keel_arena_footprint(sizeof(summoner_view)) +
           keel_arena_footprint(keel_particles_size(&(keel_particles_desc){.capacity = PARTICLES})) +
           keel_arena_footprint((size_t)floor->width * (size_t)floor->height);
}

keel_region summoner_tiles_in_view(const keel_camera *camera)
{
    keel_cell first = summoner_tile_of(keel_camera_to_world(camera, (keel_vec2){0, 0}));
    return (keel_region){first.x - 1, first.y - 1, SUMMONER_WIDTH / SUMMONER_TILE + 3,
                         SUMMONER_HEIGHT / SUMMONER_TILE + 3};
}

static void begin(const summoner_siege *siege, summoner_view *view)
{
    const summoner_floor *floor = siege->floor;
    keel_arena memory = keel_arena_over(view, summoner_view_size(floor));
    keel_particles_desc particles = {.capacity = PARTICLES, .seed = siege->tick};
    size_t size = keel_particles_size(&particles);
    keel_arena_reserve(&memory, sizeof *view);
    view->particles = keel_particles_init(keel_arena_reserve(&memory, size), size, &particles);
    view->light = KEEL_ARENA_NEW(&memory, uint8_t, floor->width * floor->height);
    keel_rect bounds = {{0, 0}, {(float)(floor->width * SUMMONER_TILE), (float)(floor->height * SUMMONER_TILE)}};
    keel_follow_init(&view->follow,
                     &(keel_follow_desc){SUMMONER_WIDTH, SUMMONER_HEIGHT, 1, bounds, siege->state->hero.position});
    view->banner = floor->look->title;
    view->banner_ticks = siege->tick == 0 ? BANNER_TICKS : 0;
}

static void sparks(summoner_view *view, keel_vec2 at, int32_t count, float speed, keel_color color)
{
    keel_burst burst = {.count = count,
                        .radius = 3,
                        .spread = KEEL_TAU,
                        .speed = {speed / 4, speed},
                        .life = {0.25f, 0.55f},
                        .size = {2.4f, 1},
                        .color = {color, color},
                        .gravity = {0, 90},
                        .drag = 4};
    keel_particles_emit(view->particles, &burst, at, (keel_vec2){0, -speed / 3});
}

static void motes(summoner_view *view, keel_vec2 at, int32_t count, float radius, keel_color color)
{
    keel_burst burst = {.count = count,
                        .radius = radius,
                        .direction = -KEEL_PI / 2,
                        .spread = 0.6f,
                        .speed = {8, 36},
                        .life = {0.4f, 0.9f},
                        .size = {2, 1},
                        .color = {KEEL_WHITE, color}};
    keel_particles_emit(view->particles, &burst, at, (keel_vec2){0});
}

static void ring(summoner_view *view, keel_vec2 at, float from, float to, keel_color color)
{
    keel_burst burst = {.count = 1,
                        .shape = KEEL_PARTICLE_RING,
                        .life = {0.3f, 0.3f},
                        .size = {from, to},
                        .color = {color, keel_color_fade(color, 0.3f)}};
    keel_particles_emit(view->particles, &burst, at, (keel_vec2){0});
}

static void flare(summoner_view *view, keel_vec2 at, float strength)
{
    view->flares[view->flare_count++ % MAX_FLARES] = (summoner_flare){at, strength};
}

static void explode(const summoner_siege *siege, summoner_view *view, keel_vec2 at)
{
    float radius = siege->tuning->blast * SUMMONER_TILE;
    keel_burst smoke = {.count = 8,
                        .shape = KEEL_PARTICLE_DISC,
                        .radius = radius * 0.6f,
                        .life = {0.4f, 0.8f},
                        .size = {12, 3},
                        .color = {0xC0584A5Eu, 0x302A2438u},
                        .gravity = {0, -50}};
    keel_burst fire = {.count = 12,
                       .shape = KEEL_PARTICLE_DISC,
                       .radius = radius * 0.45f,
                       .spread = KEEL_TAU,
                       .speed = {20, 110},
                       .life = {0.15f, 0.4f},
                       .size = {15, 1},
                       .color = {KEEL_RGB(0xFFE9A0), KEEL_RGB(0xE8432A)},
                       .drag = 6};
    keel_burst flash = {.count = 1,
                        .shape = KEEL_PARTICLE_DISC,
                        .life = {0.08f, 0.08f},
                        .size = {radius * 1.8f, radius},
                        .color = {KEEL_WHITE, SUMMONER_GOLD}};
    keel_particles_emit(view->particles, &smoke, at, (keel_vec2){0});
    keel_particles_emit(view->particles, &fire, at, (keel_vec2){0});
    keel_particles_emit(view->particles, &flash, at, (keel_vec2){0});
    sparks(view, at, 10, 170, SUMMONER_GOLD);
    ring(view, at, radius, radius * 2.2f, SUMMONER_GOLD);
    flare(view, at, 1);
    keel_follow_shake(&view->follow, keel_max(0.42f - view->follow.trauma, 0));
}

static void announce(summoner_view *view, const char *text)
{
    view->banner = text;
    view->banner_ticks = BANNER_TICKS;
}

static void show_kill(summoner_view *view, keel_event event)
{
    static const keel_color colors[MONSTER_KINDS] = {KEEL_RGB(0xC9566B), SUMMONER_CREAM, KEEL_RGB(0x93A866)};
    int32_t lying = FRAME_MONSTERS + event.subject * FRAME_ROW + 5;
    view->remains[view->remains_count++ % MAX_REMAINS] = (summoner_remains){event.position, lying};
    sparks(view, event.position, 3 + 6 * event.subject, 80, colors[event.subject]);
    view->streak++;
    view->streak_ticks = STREAK_TICKS;
    keel_follow_shake(&view->follow, event.subject == BRUTE ? 0.4f : 0.0f);
}

static void show_event(const summoner_siege *siege, keel_stage *stage, keel_event event)
{
    summoner_view *view = stage->view;
    keel_vec2 at = event.position;
    switch (event.kind) {
    case EVENT_SUMMON:
        ring(view, at, 4, 34, summoner_ally_color(event.subject));
        motes(view, at, 16, 7, summoner_ally_color(event.subject));
        flare(view, at, 0.6f);
        view->cast_ticks = 7;
        break;
    case EVENT_RECALL:
        ring(view, at, 28, 2, summoner_ally_color(event.subject));
        break;
    case EVENT_REFUSE:
        view->refusal_ticks = 8;
        break;
    case EVENT_BLAST:
        explode(siege, view, at);
        break;
    case EVENT_HIT:
    case EVENT_BITE:
        sparks(view, at, 2, 70, event.kind == EVENT_HIT ? KEEL_WHITE : summoner_ally_color(event.subject));
        break;
    case EVENT_KILL:
        show_kill(view, event);
        break;
    case EVENT_FALL:
    case EVENT_HURT:
        sparks(view, at, 24, 130, event.kind == EVENT_HURT ? SUMMONER_BLOOD : summoner_ally_color(event.subject));
        keel_follow_shake(&view->follow, 0.7f);
        view->hurt_ticks = event.kind == EVENT_HURT ? 8 : view->hurt_ticks;
        stage->rumble[0] = 0.7f;
        break;
    case EVENT_WAKE:
    case EVENT_SEAL:
        ring(view, at, 8, 48, event.kind == EVENT_WAKE ? SUMMONER_BLOOD : SUMMONER_DUSK);
        sparks(view, at, 12, 80, SUMMONER_DUSK);
        keel_follow_shake(&view->follow, 0.3f);
        break;
    case EVENT_READY:
    case EVENT_EMBER:
    case EVENT_POTION:
        motes(view, at, event.kind == EVENT_POTION ? 14 : 3, 5,
              event.kind == EVENT_POTION ? SUMMONER_BLOOD : SUMMONER_GOLD);
        break;
    case EVENT_SURGE:
    case EVENT_OPEN:
    case EVENT_ESCAPE:
        ring(view, at, 8, 150, SUMMONER_GOLD);
        motes(view, at, 24, 10, SUMMONER_GOLD);
        flare(view, at, 1);
        break;
    default:
        break;
    }
    if (event.kind == EVENT_OPEN) {
        announce(view, "The stairs are open");
    }
}

/* What smoulders or shines for as long as it lasts. */
static void show_trails(const summoner_siege *siege, summoner_view *view)
{
    const summoner_state *state = siege->state;
    for (int32_t i = 0; i < siege->floor->nest_count; i++) {
        if (state->nests[i].awake && state->nests[i].left > 0 && (siege->tick + (uint32_t)i) % 5 == 0) {
            motes(view, summoner_center_of(siege->floor->nests[i].tile), 1, 6, SUMMONER_BLOOD);
        }
    }
    for (int32_t i = 0; i < siege->floor->wisp_count; i++) {
        if (state->surge_ticks > 0 && state->wisps[i].status == WISP_PLACED) {
            motes(view, state->wisps[i].position, 1, 7, SUMMONER_GOLD);
        }
    }
    if (state->phase == PHASE_OPEN && siege->tick % 2 == 0) {
        motes(view, summoner_center_of(siege->floor->exit), 1, 7, SUMMONER_GOLD);
    }
    if (siege->floor->dawn > 0 && siege->tick == (uint32_t)summoner_ticks(siege->floor->dawn)) {
        announce(view, "Dawn");
        keel_follow_shake(&view->follow, 1);
    }
}

static void step_timers(const summoner_siege *siege, summoner_view *view)
{
    const summoner_hero *hero = &siege->state->hero;
    int32_t *timers[] = {&view->cast_ticks, &view->hurt_ticks, &view->refusal_ticks, &view->banner_ticks,
                         &view->streak_ticks};
    for (int32_t i = 0; i < KEEL_COUNT_OF(timers); i++) {
        *timers[i] -= *timers[i] > 0;
    }
    for (int32_t i = 0; i < MAX_FLARES; i++) {
        view->flares[i].strength = keel_max(view->flares[i].strength - 0.09f, 0);
    }
    float walked = keel_vec2_distance(hero->position, hero->previous);
    view->stride = walked > 0 && view->stride < 1e4f ? view->stride + walked : 0;
    view->faces_left = hero->facing.x == 0 ? view->faces_left : hero->facing.x < 0;
    view->streak = view->streak_ticks > 0 ? view->streak : 0;
}

/* The fight is where the allies are, so the view leans that way, by whole pixels to keep the summoner steady. */
static void move_camera(const summoner_siege *siege, summoner_view *view, float dt)
{
    keel_vec2 hero = siege->state->hero.position, wanted = {0};
    for (int32_t i = 0; i < siege->floor->wisp_count; i++) {
        keel_vec2 offset = keel_vec2_sub(siege->state->wisps[i].position, hero);
        if (siege->state->wisps[i].status == WISP_PLACED && keel_vec2_length(offset) > keel_vec2_length(wanted)) {
            wanted = offset;
        }
    }
    wanted = (keel_vec2){keel_clamp(wanted.x, -100, 100), keel_clamp(wanted.y, -56, 56)};
    view->lean = keel_vec2_lerp(view->lean, wanted, 0.04f);
    keel_vec2 whole = {(float)keel_round_to_int(view->lean.x), (float)keel_round_to_int(view->lean.y)};
    keel_follow_step(&view->follow, &camera_tuning, keel_vec2_add(hero, whole), dt);
}

void summoner_animate(const keel_scene *scene, keel_stage *stage)
{
    const summoner_siege siege = summoner_siege_in(scene);
    summoner_view *view = stage->view;
    if (stage->fresh) {
        begin(&siege, view);
    }
    step_timers(&siege, view);
    keel_particles_step(view->particles, scene->dt);
    move_camera(&siege, view, scene->dt);
    for (int32_t i = 0; i < stage->event_count; i++) {
        show_event(&siege, stage, stage->events[i]);
    }
    show_trails(&siege, view);
    if (!stage->mono) {
        summoner_step_light(&siege, view, stage->fresh);
    }
    summoner_play_sounds(&siege, stage);
    summoner_save_progress(scene, stage);
}
