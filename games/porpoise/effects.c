/* Spray, bubbles, debris and words: what events leave behind them. */
#include "view.h"

#include "keel/ease.h"
#include "keel/format.h"

#include <math.h>

enum { PARTICLES = 900 };

/* Parts of the debris drawing. The last is the crew, who always get away. */
static const struct {
    const char *name;
    keel_vec2 size;
    float density, ballast;
} pieces[] = {{"plank", {36, 8}, 0.5f, 0},
              {"splinter", {24, 7}, 0.5f, 0},
              {"barrel", {26, 20}, 0.45f, 0},
              {"crate", {22, 22}, 0.35f, 0},
              {"sailor", {32, 32}, 0.2f, 0.7f}};

enum { SAILOR = KEEL_COUNT_OF(pieces) - 1 };

static const keel_burst spray = {.shape = KEEL_PARTICLE_DISC,
                                 .radius = 14,
                                 .direction = -KEEL_PI / 2,
                                 .spread = 1.3f,
                                 .life = {0.3f, 0.65f},
                                 .size = {9, 2},
                                 .color = {KEEL_WHITE, PORPOISE_FOAM},
                                 .gravity = {0, 900}};
static const keel_burst bubbles = {.count = 1,
                                   .shape = KEEL_PARTICLE_DISC,
                                   .radius = 10,
                                   .spread = KEEL_TAU,
                                   .speed = {20, 130},
                                   .life = {0.4f, 1},
                                   .size = {12, 5},
                                   .color = {0x70FFFFFF, 0x20FFFFFF},
                                   .gravity = {0, -160},
                                   .drag = 4};
static const keel_burst sparks = {.count = 14,
                                  .shape = KEEL_PARTICLE_STREAK,
                                  .spread = KEEL_TAU,
                                  .speed = {250, 650},
                                  .life = {0.15f, 0.4f},
                                  .size = {4, 1},
                                  .color = {KEEL_WHITE, PORPOISE_GOLD},
                                  .drag = 5};
static const keel_burst smoke = {.count = 7,
                                 .shape = KEEL_PARTICLE_DISC,
                                 .radius = 8,
                                 .spread = KEEL_TAU,
                                 .speed = {20, 110},
                                 .life = {0.4f, 0.9f},
                                 .size = {14, 34},
                                 .color = {0xC0E8E4E0, 0x00707888},
                                 .gravity = {0, -120},
                                 .drag = 3};

size_t porpoise_effects_size(void)
{
    return keel_particles_size(&(keel_particles_desc){.capacity = PARTICLES});
}

static void *particles_of(const porpoise_view *view)
{
    return (uint8_t *)view + keel_arena_footprint(sizeof *view);
}

void porpoise_start_effects(porpoise_view *view, uint32_t seed)
{
    view->random = keel_random_stream(seed, 3);
    keel_particles_init(particles_of(view), porpoise_effects_size(),
                        &(keel_particles_desc){.capacity = PARTICLES, .seed = seed});
}

static void emit(porpoise_view *view, const keel_burst *burst, keel_vec2 position)
{
    keel_particles_emit(particles_of(view), burst, position, (keel_vec2){0, 0});
}

static porpoise_effect *add_effect(porpoise_view *view, porpoise_effect_kind kind, keel_vec2 position, float size)
{
    static const float lives[] = {[EFFECT_SPLASH] = 0.55f, [EFFECT_BURST] = 0.26f, [EFFECT_WORDS] = 1};
    porpoise_effect *effect = &view->effects[view->next_effect];
    view->next_effect = (view->next_effect + 1) % PORPOISE_MAX_EFFECTS;
    *effect = (porpoise_effect){kind, position, size, .life = lives[kind], .color = KEEL_WHITE};
    return effect;
}

static void say(porpoise_view *view, keel_vec2 position, float above, keel_color color, const char *words, float number)
{
    porpoise_effect *effect =
        add_effect(view, EFFECT_WORDS, (keel_vec2){position.x, position.y - above}, fabsf(number));
    effect->color = color;
    keel_format(effect->words, sizeof effect->words, number != 0 ? "%s%+d" : "%s", words,
                (int)keel_round_to_int(number));
}

static void splash(porpoise_view *view, keel_event event)
{
    float size = keel_min(event.strength / 620, 1.3f) * sqrtf((float)event.subject / 50);
    keel_burst drops = spray, under = bubbles;
    drops.count = under.count = keel_round_to_int(18 * size);
    drops.speed[0] = 0.35f * event.strength;
    drops.speed[1] = 0.75f * event.strength;
    under.radius = 30 * size;
    emit(view, &drops, event.position);
    emit(view, &under, (keel_vec2){event.position.x, event.position.y + 60 * size});
    add_effect(view, EFFECT_SPLASH, event.position, size);
}

static void scatter(porpoise_view *view, keel_vec2 position, int32_t count, bool crew)
{
    for (int32_t i = 0; i < count; i++) {
        porpoise_debris *debris = &view->debris[view->next_debris];
        view->next_debris = (view->next_debris + 1) % PORPOISE_MAX_DEBRIS;
        int32_t piece = crew && i == 0 ? SAILOR : keel_random_below(&view->random, crew ? SAILOR : 2);
        *debris = (porpoise_debris){keel_floater_at((keel_pose){position, 0}, NULL, 1), piece, 7};
        keel_motion *motion = &debris->floater.body.motion;
        motion->velocity.x = keel_random_between(&view->random, -240, 240);
        motion->velocity.y = keel_random_between(&view->random, -560, -240);
        motion->spin = keel_random_between(&view->random, -12, 12);
    }
}

static void show_blow(const keel_scene *scene, porpoise_view *view, keel_event event)
{
    float mass = porpoise_kinds[((const porpoise_assets *)scene->assets)->berths[event.subject].kind].mass;
    bool wreck = event.kind == EVENT_WRECK;
    add_effect(view, EFFECT_BURST, event.position, wreck ? 0.7f * sqrtf(mass) : 0.8f);
    emit(view, &sparks, event.position);
    scatter(view, event.position, wreck ? 2 + (int32_t)keel_min(2 * mass, 8) : 3, wreck);
    view->trauma += keel_min(0.3f + 0.12f * mass, 0.9f) * (1 - view->trauma);
}

static void show_event(const keel_scene *scene, keel_stage *stage, keel_event event)
{
    porpoise_view *view = stage->view;
    bool crowded = ((const porpoise_assets *)scene->assets)->quota > 100; /* slams are then too common to remark on */
    if (event.kind == EVENT_LEAP || event.kind == EVENT_SPLASH) {
        splash(view, event);
    } else if (event.kind == EVENT_HIT || event.kind == EVENT_WRECK) {
        show_blow(scene, view, event);
        stage->rumble[0] = 0.6f;
    } else if (event.kind == EVENT_SLAM && !crowded) {
        say(view, event.position, 130, PORPOISE_GOLD, "SLAM!", 0);
    } else if (event.kind == EVENT_CLANG) {
        emit(view, &sparks, event.position);
        say(view, event.position, -70, KEEL_WHITE, "Hit it from above!", 0);
    } else if (event.kind == EVENT_RING || event.kind == EVENT_BUOY) {
        emit(view, &sparks, event.position);
    } else if (event.kind == EVENT_SHOT || event.kind == EVENT_BLAST) {
        add_effect(view, EFFECT_BURST, event.position, event.kind == EVENT_SHOT ? 0.4f : 1.1f);
        emit(view, &smoke, event.position);
    } else if (event.kind == EVENT_HURT) {
        say(view, event.position, 50, PORPOISE_CORAL, "Time ", -event.strength);
        view->trauma = view->flash = stage->rumble[0] = 1;
    }
    if (event.kind >= EVENT_HIT && event.kind <= EVENT_RING && event.strength > 0) {
        say(view, event.position, 70, KEEL_WHITE, "", event.strength);
        view->pop.speed = 14;
    }
}

static void float_debris(const keel_scene *scene, porpoise_debris *debris)
{
    keel_floater_tuning tuning = keel_floater_defaults();
    tuning.density = pieces[debris->piece].density;
    tuning.ballast = pieces[debris->piece].ballast;
    keel_shape shape = keel_shape_box(pieces[debris->piece].size);
    keel_waterline line = keel_side_water_line(porpoise_water(scene), debris->floater.body.motion.position.x, 30);
    keel_floater_step(&debris->floater, &tuning, &shape, &line, scene->dt);
    debris->life -= scene->dt;
}

void porpoise_animate_effects(const keel_scene *scene, keel_stage *stage)
{
    porpoise_view *view = stage->view;
    const porpoise_hunt *hunt = scene->state;
    for (int32_t i = 0; i < PORPOISE_MAX_EFFECTS; i++) {
        view->effects[i].age = keel_min(view->effects[i].age + scene->dt, view->effects[i].life);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        show_event(scene, stage, stage->events[i]);
    }
    for (int32_t i = 0; i < PORPOISE_MAX_DEBRIS; i++) {
        if (view->debris[i].life > 0) {
            float_debris(scene, &view->debris[i]);
        }
    }
    if (view->trail[3].y > 50 && scene->tick % (hunt->dashing ? 1 : 6) == 0) {
        emit(view, &bubbles, view->trail[3]);
    }
    for (int32_t i = 0; i < PORPOISE_MAX_SHELLS; i++) {
        if (hunt->shells[i].live && hunt->shells[i].body.motion.position.y > 50 && scene->tick % 4 == 0) {
            emit(view, &bubbles, hunt->shells[i].body.motion.position);
        }
    }
    keel_particles_step(particles_of(view), scene->dt);
}

void porpoise_draw_debris(const porpoise_painter *painter)
{
    for (const porpoise_debris *debris = painter->view->debris; debris < painter->view->debris + PORPOISE_MAX_DEBRIS;
         debris++) {
        if (debris->life > 0) {
            float size = keel_min(3 * debris->life, 1);
            porpoise_stamp(painter, ART_DEBRIS, pieces[debris->piece].name,
                           keel_body_blend(&debris->floater.body, painter->fraction), (keel_vec2){size, size}, 0);
        }
    }
}

static void draw_effect(const porpoise_painter *painter, const porpoise_effect *effect)
{
    float age = keel_min((effect->age + painter->fraction * painter->scene->dt) / effect->life, 1);
    float grown = keel_ease_out(KEEL_EASE_CUBIC, age), opacity = keel_min(3 * (1 - age), 1);
    keel_vec2 at = effect->position;
    if (effect->kind == EFFECT_SPLASH) { /* it shoots up, then spreads as it falls */
        keel_vec2 scale = {effect->size * (0.45f + 0.8f * grown), effect->size * 1.2f * keel_sin(KEEL_PI * sqrtf(age))};
        at.y = keel_side_water_y(porpoise_water(painter->scene), at.x, painter->fraction);
        at.y = keel_max(at.y, effect->position.y) + 14 * scale.y - scale.y * painter->look->art[ART_SPLASH]->height / 2;
        porpoise_stamp(painter, ART_SPLASH, NULL, (keel_pose){at, 0}, scale,
                       painter->mono ? KEEL_RGB(0x707070) : keel_color_fade(KEEL_WHITE, 0.92f * opacity));
    } else if (effect->kind == EFFECT_BURST) {
        float size = effect->size * (0.5f + 0.8f * grown) * (0.4f + 0.6f * opacity);
        porpoise_stamp(painter, ART_BURST, NULL, (keel_pose){at, at.x}, (keel_vec2){size, size}, 0);
    } else {
        keel_text_style style = {.font = effect->size >= 1000 ? painter->look->large : painter->look->body,
                                 .color = painter->mono ? KEEL_WHITE : keel_color_fade(effect->color, opacity),
                                 .outline = painter->mono ? KEEL_BLACK : keel_color_fade(PORPOISE_INK, opacity),
                                 .align = KEEL_ALIGN_CENTER};
        at = keel_transform_point(painter->to_screen, at);
        keel_text_draw(painter->canvas, &style, keel_round_to_int(at.x), keel_round_to_int(at.y - 36 * grown),
                       effect->words);
    }
}

void porpoise_draw_effects(const porpoise_painter *painter)
{
    keel_particles_draw(painter->canvas, &painter->camera, particles_of(painter->view), NULL, painter->fraction);
    for (porpoise_effect_kind kind = EFFECT_SPLASH; kind <= EFFECT_WORDS; kind++) {
        for (int32_t i = 0; i < PORPOISE_MAX_EFFECTS; i++) {
            const porpoise_effect *effect = &painter->view->effects[i];
            if (effect->kind == kind && effect->age < effect->life) {
                draw_effect(painter, effect);
            }
        }
    }
}
