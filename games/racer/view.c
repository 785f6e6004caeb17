/* Follows the race with a camera, wakes and notices, one tick at a time. */
#include "view.h"

#include <math.h>
#include <string.h>

/* The craft sits low on the screen, to see what is coming. */
#define ANCHOR_Y 182.0f
#define HULL_LENGTH 28.0f
#define HULL_WIDTH 14.0f
#define NEVER 1000.0f
#define DROPS_A_RIDER 13

size_t racer_view_size(void)
{
    size_t decorations = (size_t)keel_view_cover_capacity(&racer_cover_desc) * sizeof(racer_decoration);
    return keel_arena_footprint(sizeof(racer_view)) + keel_arena_footprint(keel_view_cover_size(&racer_cover_desc)) +
           keel_arena_footprint(decorations) +
           keel_arena_footprint(
               keel_particles_size(&(keel_particles_desc){.capacity = DROPS_A_RIDER * RACER_MAX_RIDERS}));
}

/* The parts of the view that are sized at run time lie behind it in the same block. */
static void set_up(racer_view *view, const racer_race *race)
{
    keel_arena block = keel_arena_over(view, racer_view_size());
    keel_arena_reserve(&block, sizeof *view);
    size_t size = keel_view_cover_size(&racer_cover_desc);
    view->cover = keel_view_cover_init(keel_arena_reserve(&block, size), size, &racer_cover_desc);
    view->decorations =
        keel_arena_reserve(&block, (size_t)keel_view_cover_capacity(&racer_cover_desc) * sizeof(racer_decoration));
    keel_particles_desc spray = {.capacity = DROPS_A_RIDER * keel_max_int(race->rider_count, 3)};
    size = keel_particles_size(&spray);
    view->spray = keel_particles_init(keel_arena_reserve(&block, size), size, &spray);
    view->angle = race->riders[RACER_PLAYER].craft.pose.heading;
    view->gate.age = view->banner.age = NEVER;
}

static keel_camera camera_at(const keel_scene *scene, const racer_view *view, float fraction)
{
    const racer_tuning *tuning = scene->tuning;
    const racer_race *race = scene->state;
    keel_camera camera = keel_camera_centered(RACER_WIDTH, RACER_HEIGHT);
    camera.position = keel_craft_blend(&race->riders[RACER_PLAYER].craft, fraction).position;
    camera.zoom = tuning->zoom;
    if (tuning->turning) {
        camera.angle = keel_lerp_angle(view->previous_angle, view->angle, fraction) + KEEL_PI / 2;
        camera.anchor = (keel_vec2){camera.anchor.x + keel_lerp(view->previous_sway, view->sway, fraction), ANCHOR_Y};
    }
    camera.anchor.y += view->shake * (scene->tick % 4 < 2 ? 1.0f : -1.0f);
    return camera;
}

/* The view trails the craft, so that it swings out in a turn, and shifts to show the inside of the bend. */
static void follow(racer_view *view, const keel_craft *craft, float dt)
{
    view->previous_angle = view->angle;
    view->previous_sway = view->sway;
    view->angle = keel_lerp_angle(view->angle, craft->pose.heading, 5.5f * dt);
    view->sway = keel_lerp(view->sway, keel_clamp(craft->turn * -16, -40, 40), 2.5f * dt);
    view->shake = keel_approach(view->shake, 0, 14 * dt);
}

static void trail_wake(racer_rider_view *view, const racer_rider *rider)
{
    const keel_craft *craft = &rider->craft;
    float speed = keel_vec2_length(craft->velocity);
    bool wet = craft->clearance < 3 && !rider->on_ramp;
    memmove(&view->wake[1], &view->wake[0], sizeof view->wake - sizeof view->wake[0]);
    view->wake[0] = (racer_wake_point){keel_vec2_add_scaled(craft->pose.position, craft->forward, -HULL_LENGTH / 4),
                                       keel_vec2_right(keel_vec2_normalize(craft->velocity)),
                                       wet ? keel_clamp((speed - 15) / 120, 0, 1) : 0};
}

/* Afloat, the hull lies on the water and lifts its bow under power; in the air it points where it is going. */
static void settle_hull(racer_rider_view *view, const racer_rider *rider, const keel_water *water, float dt)
{
    const keel_craft *craft = &rider->craft;
    float speed = keel_vec2_length(craft->velocity);
    keel_water_tilt tilt = keel_water_tilt_under(water, craft->pose.position, craft->forward, HULL_LENGTH, HULL_WIDTH);
    bool flying = keel_craft_is_airborne(craft) || rider->on_ramp;
    float pitch = flying ? craft->climb / (speed + 40) : 1.5f * tilt.slope_ahead + 0.08f * rider->throttle;
    float lean = craft->turn * keel_min(speed, 160) / 620 - (flying ? 0 : tilt.slope_right);
    view->pitch = keel_lerp(view->pitch, keel_clamp(pitch, -0.5f, 0.5f), 14 * dt);
    view->lean = keel_lerp(view->lean, keel_clamp(lean, -0.6f, 0.6f), 14 * dt);
    view->boost = keel_max(view->boost - dt, 0);
}

static void notice(racer_view *view, keel_stage *stage, keel_event event)
{
    if (event.kind == EVENT_SHAVE || event.kind == EVENT_JUMP) {
        view->riders[event.subject].boost = 0.5f;
    }
    if (event.subject != RACER_PLAYER) {
        return;
    }
    racer_notice news = {event.kind, 0, event.strength, event.position};
    if (event.kind == EVENT_PASS || event.kind == EVENT_SHAVE || event.kind == EVENT_MISS) {
        view->gate = news;
        view->streak = event.kind == EVENT_SHAVE ? view->streak + 1 : 0;
    } else if (event.kind < EVENT_BUMP) {
        view->banner = news;
    }
    if (event.kind == EVENT_MISS || (event.kind >= EVENT_BUMP && event.kind != EVENT_JUMP && event.strength > 50)) {
        view->shake = event.kind == EVENT_MISS ? 3 : keel_min(event.strength / 50, 3);
        stage->rumble[0] = view->shake / 3;
    }
}

void racer_animate(const keel_scene *scene, keel_stage *stage)
{
    const racer_race *race = scene->state;
    racer_view *view = stage->view;
    if (stage->fresh) {
        set_up(view, race);
    }
    follow(view, &race->riders[RACER_PLAYER].craft, scene->dt);
    view->gate.age = keel_min(view->gate.age + scene->dt, NEVER);
    view->banner.age = keel_min(view->banner.age + scene->dt, NEVER);
    for (int32_t i = 0; i < stage->event_count; i++) {
        notice(view, stage, stage->events[i]);
    }
    for (int32_t i = 0; i < race->rider_count; i++) {
        settle_hull(&view->riders[i], &race->riders[i], &race->water, scene->dt);
        if (scene->tick % WAKE_TICKS == 0) {
            trail_wake(&view->riders[i], &race->riders[i]);
        }
    }
    keel_camera camera = camera_at(scene, view, 1);
    racer_decorate(scene, view, &camera);
    racer_throw_spray(scene, stage);
    racer_keep_records(scene, stage);
    racer_play_sounds(scene, stage);
}

racer_painter racer_painter_for(const keel_scene *scene, const keel_frame *frame)
{
    const racer_assets *assets = scene->assets;
    const racer_race *race = scene->state;
    keel_camera camera = camera_at(scene, frame->view, frame->fraction);
    return (racer_painter){.canvas = frame->canvas,
                           .controls = frame->controls,
                           .mono = frame->canvas->format == KEEL_CANVAS_MONO,
                           .scene = scene,
                           .tuning = scene->tuning,
                           .assets = assets,
                           .look = assets->look,
                           .race = race,
                           .view = frame->view,
                           .camera = camera,
                           .projection = keel_camera_projection(&camera),
                           .water = keel_water_blend(&race->water, frame->fraction),
                           .fraction = frame->fraction,
                           .seconds = ((float)(scene->tick % (600 * RACER_TICK_RATE)) + frame->fraction) * scene->dt};
}

keel_vec2 racer_to_screen(const racer_painter *painter, keel_vec2 position, float height)
{
    keel_vec2 screen = keel_project(&painter->projection, position);
    return (keel_vec2){screen.x, screen.y - height * painter->camera.zoom};
}

bool racer_on_screen(keel_vec2 screen, float margin)
{
    return fabsf(screen.x - RACER_WIDTH / 2.0f) < RACER_WIDTH / 2.0f + margin &&
           fabsf(screen.y - RACER_HEIGHT / 2.0f) < RACER_HEIGHT / 2.0f + margin;
}

keel_color racer_tone(const racer_painter *painter, keel_color color, keel_color mono)
{
    return painter->mono ? mono : color;
}
