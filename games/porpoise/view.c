/* After each tick: the camera, and the way the porpoise carries itself. Both are all springs. */
#include "view.h"

#include <math.h>
#include <string.h>

/* Under the bed, so much may show. */
#define SAND 70.0f

size_t porpoise_view_size(void)
{
    return keel_arena_footprint(sizeof(porpoise_view)) + porpoise_effects_size();
}

static void follow(keel_spring *spring, float target, float frequency, float damping, float dt)
{
    keel_spring_follow(spring, &(keel_spring_tuning){frequency, damping, .integrator = KEEL_INTEGRATOR_RK4}, target,
                       dt);
}

/* Out with speed, and far enough out to hold both the surface and the top of a leap. */
static float wanted_zoom(const keel_scene *scene, const keel_swimmer *swimmer)
{
    const porpoise_tuning *tuning = scene->tuning;
    const keel_motion *motion = &swimmer->body.motion;
    float rising = swimmer->airborne ? keel_max(-motion->velocity.y, 0) : 0;
    float reach = fabsf(motion->position.y) + rising * rising / (2 * tuning->swimmer.gravity);
    float zoom = keel_min(1.05f / (1 + keel_vec2_length(motion->velocity) / 1900), PORPOISE_HEIGHT / (reach + 380));
    return keel_max(zoom * tuning->zoom, PORPOISE_LEAST_ZOOM);
}

static void move_camera(const keel_scene *scene, porpoise_view *view, bool fresh)
{
    const porpoise_assets *assets = scene->assets;
    const keel_swimmer *swimmer = &((const porpoise_hunt *)scene->state)->swimmer;
    keel_vec2 at = swimmer->body.motion.position, velocity = swimmer->body.motion.velocity;
    keel_vec2 target = {at.x + 0.55f * velocity.x, 0.5f * at.y + 0.08f * velocity.y - 10};
    if (fresh) { /* a level opens on a wide shot */
        view->x.value = target.x;
        view->y.value = target.y;
        view->zoom.value = scene->tick == 0 ? keel_max(PORPOISE_WIDTH / assets->width, PORPOISE_LEAST_ZOOM)
                                            : wanted_zoom(scene, swimmer);
    }
    follow(&view->x, target.x, 0.9f, 1, scene->dt);
    follow(&view->y, target.y, 1.5f, 1, scene->dt);
    follow(&view->zoom, wanted_zoom(scene, swimmer), scene->tick < PORPOISE_READY_TICKS / 2 ? 0.25f : 0.55f, 1,
           scene->dt);

    keel_camera camera = keel_camera_centered(PORPOISE_WIDTH, PORPOISE_HEIGHT);
    camera.zoom = keel_max(view->zoom.value, PORPOISE_LEAST_ZOOM);
    keel_vec2 half = keel_vec2_scale(camera.anchor, 1 / camera.zoom);
    float margin = keel_min(half.x, assets->width / 2);
    camera.position.x = keel_clamp(view->x.value, at.x - 0.7f * half.x, at.x + 0.7f * half.x);
    camera.position.x = keel_clamp(camera.position.x, margin, assets->width - margin);
    camera.position.y = keel_clamp(view->y.value, at.y - 0.75f * half.y, at.y + 0.75f * half.y);
    camera.position.y = keel_min(camera.position.y, assets->depth + SAND - half.y);

    float shake = 14 * view->trauma * view->trauma * ((const porpoise_tuning *)scene->tuning)->shake / camera.zoom;
    camera.position =
        keel_vec2_add_scaled(camera.position, keel_vec2_from_angle(2.4f * (float)(scene->tick % 1000)), shake);
    view->trauma = keel_clamp(view->trauma - 2.2f * scene->dt, 0, 1);
    view->previous_camera = fresh ? camera : view->camera;
    view->camera = camera;
}

static void pose_porpoise(const keel_scene *scene, porpoise_view *view, bool fresh)
{
    const porpoise_hunt *hunt = scene->state;
    const keel_body *body = &hunt->swimmer.body;
    /* A bounce turns the swimmer at once. The drawing gets there over a few ticks. */
    float turned = keel_wrap_angle(body->motion.angle - body->previous.angle);
    float sudden = turned - keel_clamp(turned, -0.15f, 0.15f);
    view->previous_lag = view->lag;
    view->lag = keel_wrap_angle(view->lag + sudden) * 0.75f;

    float side = copysignf(1, keel_cos(body->motion.angle) + 0.15f * view->roll.value);
    view->roll.value = fresh ? side : view->roll.value;
    follow(&view->roll, side, 3.5f, 1, scene->dt);
    follow(&view->bend, keel_clamp(-0.075f * turned / scene->dt, -0.45f, 0.45f), 4, 0.6f, scene->dt);
    follow(&view->pop, 0, 3, 0.35f, scene->dt);
    float beats = hunt->swimmer.airborne ? 0.7f : 1 + 4 * hunt->controls.thrust;
    view->stroke = keel_wrap_angle(view->stroke + KEEL_TAU * beats * scene->dt);

    memmove(view->trail + 1, view->trail, sizeof view->trail - sizeof *view->trail);
    for (int32_t i = 0; i < (fresh ? PORPOISE_TRAIL : 1); i++) {
        view->trail[i] = body->previous.position;
    }
}

/* It stays until the player has shown that they can sink a boat, within reason. */
static void dismiss_card(const keel_scene *scene, porpoise_view *view, bool fresh)
{
    enum { LEAST = 4 * PORPOISE_TICK_RATE, MOST = 12 * PORPOISE_TICK_RATE };
    if (scene->tick > (((const porpoise_hunt *)scene->state)->sunk > 0 ? LEAST : MOST)) {
        view->card_gone_ticks =
            fresh ? PORPOISE_CARD_SLIDE : keel_min_int(view->card_gone_ticks + 1, PORPOISE_CARD_SLIDE);
    }
}

void porpoise_animate(const keel_scene *scene, keel_stage *stage)
{
    porpoise_view *view = stage->view;
    float score = (float)((const porpoise_hunt *)scene->state)->score;
    if (stage->fresh) {
        porpoise_start_effects(view, scene->level->seed);
        view->shown_score = score;
    }
    view->shown_score = keel_approach(view->shown_score, score, 5 + 0.12f * fabsf(score - view->shown_score));
    view->flash = keel_max(view->flash - 3 * scene->dt, 0);
    porpoise_animate_effects(scene, stage);
    move_camera(scene, view, stage->fresh);
    pose_porpoise(scene, view, stage->fresh);
    dismiss_card(scene, view, stage->fresh);
    porpoise_keep_scores(scene, stage);
    porpoise_play_sounds(scene, stage);
}
