/* Follows the run with a camera, a trail and particles, one tick at a time. */
#include "view.h"

#include <string.h>

#define NEVER 1000.0f
#define STREAK_SECONDS 1.2f

enum { MOST_PARTICLES = 200 };

static const keel_follow_tuning camera_tuning = {
    .lag = 0.16f, .lead = 0.3f, .shake_distance = 9, .shake_seconds = 0.5f};

/* clang-format off */
static const keel_burst bursts[] = {
    [EVENT_SPARK] = {.count = 7, .shape = KEEL_PARTICLE_STREAK, .spread = KEEL_TAU, .speed = {50, 110},
                     .life = {0.2f, 0.35f}, .size = {1, 1}, .color = {KEEL_WHITE, LABYRINTH_GOLD}, .drag = 5},
    [EVENT_BEACON] = {.count = 46, .shape = KEEL_PARTICLE_STREAK, .spread = KEEL_TAU, .speed = {90, 330},
                      .life = {0.4f, 0.9f}, .size = {1, 1}, .color = {KEEL_WHITE, LABYRINTH_EMBER}, .drag = 3},
    [EVENT_BUMP] = {.count = 6, .spread = KEEL_TAU, .speed = {30, 110}, .life = {0.15f, 0.35f}, .size = {2, 1},
                    .color = {KEEL_WHITE, LABYRINTH_EMBER}, .drag = 4},
    [EVENT_BOOST] = {.count = 14, .shape = KEEL_PARTICLE_STREAK, .radius = 8, .spread = KEEL_TAU, .speed = {60, 160},
                     .life = {0.2f, 0.4f}, .size = {1, 1}, .color = {KEEL_WHITE, LABYRINTH_BLUE}, .drag = 3},
    [EVENT_DASH] = {.count = 1, .shape = KEEL_PARTICLE_RING, .life = {0.25f, 0.25f}, .size = {10, 44},
                    .color = {KEEL_WHITE, 0x40FFC857}},
    [EVENT_FALL] = {.count = 10, .radius = 6, .spread = KEEL_TAU, .speed = {5, 30}, .life = {0.4f, 0.8f},
                    .size = {2, 1}, .color = {LABYRINTH_GOLD, 0x40FF6A2B}, .gravity = {0, -60}},
    [EVENT_RETURN] = {.count = 1, .shape = KEEL_PARTICLE_RING, .life = {0.25f, 0.25f}, .size = {56, 10},
                      .color = {0x80FFC857, KEEL_WHITE}},
    [EVENT_WON] = {.count = 120, .shape = KEEL_PARTICLE_STREAK, .spread = KEEL_TAU, .speed = {60, 420},
                   .life = {0.6f, 1.6f}, .size = {1, 1}, .color = {KEEL_WHITE, LABYRINTH_GOLD}, .drag = 1.8f},
    [EVENT_LOST] = {.count = 18, .radius = 5, .spread = KEEL_TAU, .speed = {4, 22}, .life = {0.8f, 1.8f},
                    .size = {3, 1}, .color = {LABYRINTH_ASH, 0x208F93B8}, .gravity = {0, -26}}};
static const keel_burst ember = {.count = 1, .radius = 4, .spread = KEEL_TAU, .speed = {4, 18}, .life = {0.4f, 0.9f},
                                 .size = {2, 1}, .color = {LABYRINTH_GOLD, 0x50FF6A2B}, .gravity = {0, -30}, .drag = 2};
static const keel_burst shock = {.count = 1, .shape = KEEL_PARTICLE_RING, .life = {0.45f, 0.45f}, .size = {20, 260},
                                 .color = {KEEL_WHITE, 0x20FFC857}};
/* clang-format on */

static const keel_particles_desc particles_desc = {.capacity = MOST_PARTICLES};

size_t labyrinth_view_size(void)
{
    return keel_arena_footprint(sizeof(labyrinth_view)) + keel_particles_size(&particles_desc);
}

static void restart_trail(labyrinth_view *view, keel_vec2 position)
{
    for (int32_t i = 0; i < TRAIL_POINTS; i++) {
        view->trail[i] = position;
    }
}

/* The light shrinks as the clock runs down, and in a pit. */
static float wanted_glow(const labyrinth_run *run)
{
    if (run->phase == PHASE_LOST || run->falling > 0) {
        return 0.25f;
    }
    return run->phase == PHASE_WON ? 1.3f : keel_clamp(0.6f + run->clock / 15, 0, 1);
}

static void set_up(labyrinth_view *view, const labyrinth_run *run)
{
    keel_follow_init(&view->follow,
                     &(keel_follow_desc){LABYRINTH_WIDTH, LABYRINTH_HEIGHT, .target = run->orb.position});
    view->particles = keel_particles_init((uint8_t *)view + keel_arena_footprint(sizeof *view),
                                          keel_particles_size(&particles_desc), &particles_desc);
    restart_trail(view, run->orb.position);
    view->glow = wanted_glow(run);
    view->thread = keel_min(run->thread, 1);
    view->since_beacon = view->since_spark = view->since_warning = NEVER;
}

static void jolt(labyrinth_view *view, keel_stage *stage, float strength)
{
    keel_follow_shake(&view->follow, strength);
    stage->rumble[0] = keel_max(stage->rumble[0], strength);
}

static void notice(labyrinth_view *view, keel_stage *stage, keel_event event)
{
    keel_particles_emit(view->particles, &bursts[event.kind], event.position, (keel_vec2){0, 0});
    switch (event.kind) {
    case EVENT_SPARK:
        view->streak = view->since_spark < STREAK_SECONDS ? view->streak + 1 : 0;
        view->since_spark = 0;
        view->flare = keel_min(view->flare + 0.15f, 0.5f);
        break;
    case EVENT_BEACON:
    case EVENT_WON:
        view->since_beacon = 0;
        view->gained = event.strength;
        keel_particles_emit(view->particles, &shock, event.position, (keel_vec2){0, 0});
        jolt(view, stage, 0.5f);
        break;
    case EVENT_BUMP:
        jolt(view, stage, keel_min(event.strength / 700, 0.5f));
        break;
    case EVENT_BOOST:
    case EVENT_DASH:
        view->flare = 0.5f;
        break;
    case EVENT_FALL:
        jolt(view, stage, 0.6f);
        break;
    case EVENT_RETURN:
        restart_trail(view, event.position);
        break;
    case EVENT_WARNING:
        view->since_warning = 0;
        break;
    default:
        break;
    }
}

static void shed_embers(labyrinth_view *view, const keel_scene *scene)
{
    const labyrinth_run *run = scene->state;
    if (scene->tick % 3 == 0 && run->falling == 0 && run->phase != PHASE_LOST) {
        keel_particles_emit(view->particles, &ember, run->orb.position, keel_vec2_scale(run->orb.velocity, 0.1f));
    }
    if (scene->tick % 5 == 0 && run->lit > 0) {
        keel_particles_emit(view->particles, &ember, labyrinth_middle_of(run->beacons[run->lit]), (keel_vec2){0, -40});
    }
}

void labyrinth_animate(const keel_scene *scene, keel_stage *stage)
{
    const labyrinth_run *run = scene->state;
    labyrinth_view *view = stage->view;
    float dt = scene->dt;
    if (stage->fresh) {
        set_up(view, run);
    }
    keel_follow_step(&view->follow, &camera_tuning, run->orb.position, dt);
    memmove(&view->trail[1], &view->trail[0], sizeof view->trail - sizeof view->trail[0]);
    view->trail[0] = run->orb.previous;
    view->spin = keel_wrap_angle(view->spin + keel_vec2_length(run->orb.velocity) * dt / 12);
    view->glow = keel_lerp(view->glow, wanted_glow(run), 5 * dt);
    view->flare = keel_approach(view->flare, 0, 1.2f * dt);
    view->thread = keel_approach(view->thread, run->phase <= PHASE_ROLLING ? keel_min(run->thread * 2, 1) : 0, 5 * dt);
    view->since_beacon = keel_min(view->since_beacon + dt, NEVER);
    view->since_spark = keel_min(view->since_spark + dt, NEVER);
    view->since_warning = keel_min(view->since_warning + dt, NEVER);
    for (int32_t i = 0; i < stage->event_count; i++) {
        notice(view, stage, stage->events[i]);
    }
    shed_embers(view, scene);
    keel_particles_step(view->particles, dt);
    labyrinth_keep_records(scene, stage);
    labyrinth_play_sounds(scene, stage);
}

labyrinth_painter labyrinth_painter_for(const keel_scene *scene, const keel_frame *frame)
{
    const labyrinth_assets *assets = scene->assets;
    const labyrinth_run *run = scene->state;
    const labyrinth_view *view = frame->view;
    keel_camera camera = keel_follow_camera(&view->follow, frame->fraction);
    camera.anchor.x += frame->behind_menu ? 64 : 0; /* out from behind the panel */
    keel_projection projection = keel_camera_projection(&camera);
    return (labyrinth_painter){.canvas = frame->canvas,
                               .controls = frame->controls,
                               .mono = frame->canvas->format == KEEL_CANVAS_MONO,
                               .scene = scene,
                               .assets = assets,
                               .look = assets->look,
                               .run = run,
                               .cache = scene->cache,
                               .view = view,
                               .camera = camera,
                               .origin = keel_project_to_pixel(&projection, (keel_vec2){0, 0}),
                               .orb = keel_vec2_lerp(run->orb.previous, run->orb.position, frame->fraction),
                               .fraction = frame->fraction,
                               .seconds =
                                   ((float)(scene->tick % (600 * LABYRINTH_TICK_RATE)) + frame->fraction) * scene->dt};
}

keel_region labyrinth_cells_shown(const labyrinth_painter *painter, float margin)
{
    keel_vec2 far_corner = {LABYRINTH_WIDTH + margin, LABYRINTH_HEIGHT + margin};
    keel_cell first = labyrinth_cell_at(keel_vec2_sub((keel_vec2){-margin, -margin}, painter->origin));
    keel_cell last = labyrinth_cell_at(keel_vec2_sub(far_corner, painter->origin));
    return (keel_region){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

keel_color labyrinth_bright(const labyrinth_painter *painter, keel_color color)
{
    return painter->mono ? KEEL_WHITE : color;
}
