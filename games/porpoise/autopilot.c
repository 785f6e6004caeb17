/* Plays with the stick and the dash button: dives for a run-up, charges the nearest hull, and falls on the next. */
#include "hunt.h"

#include <math.h>

#define RUN_UP 210.0f
#define MINE_BERTH 130.0f

typedef struct quarry {
    float x;
    float half_length;
    bool armored, tough;
} quarry;

/* The nearest boat to `x` that is in the front rank or on its way there. */
static quarry choose(const keel_scene *scene, float x)
{
    const porpoise_assets *assets = scene->assets;
    const porpoise_hunt *hunt = scene->state;
    quarry best = {.x = assets->width / 2};
    float least = INFINITY;
    for (int32_t i = 0; i < assets->boat_count; i++) {
        const porpoise_boat *boat = &hunt->boats[i];
        const keel_motion *motion = &boat->floater.body.motion;
        float cost = fabsf(motion->position.x - x) + 500 * boat->rank;
        if (boat->health > 0 && cost < least) {
            int32_t kind = assets->berths[i].kind;
            least = cost;
            best = (quarry){motion->position.x + 0.3f * motion->velocity.x, assets->models[kind].hull.radius,
                            porpoise_kinds[kind].armored, boat->health > 1};
        }
    }
    return best;
}

static void fly(const keel_scene *scene, porpoise_pilot *pilot, const keel_motion *motion)
{
    const keel_swimmer_tuning *tuning = &((const porpoise_tuning *)scene->tuning)->swimmer;
    float height = keel_max(-motion->position.y, 0), rising = -motion->velocity.y;
    float seconds = (rising + sqrtf(rising * rising + 2 * tuning->gravity * height)) / tuning->gravity;
    float landing = motion->position.x + motion->velocity.x * seconds;
    quarry boat = choose(scene, landing);
    float miss = boat.x + pilot->error - landing;
    bool over = fabsf(boat.x - motion->position.x - motion->velocity.x * seconds * 0.7f) < 0.7f * boat.half_length;
    bool short_of_it = miss * motion->velocity.x > 0 && fabsf(miss) > boat.half_length;
    pilot->stick = (keel_vec2){keel_clamp(miss / 60, -1, 1), rising < 0 && over ? 1.0f : (short_of_it ? -1.0f : 0.0f)};
    pilot->charging = 0;
}

static keel_vec2 clear_of_mines(const keel_scene *scene, const keel_motion *motion, keel_vec2 stick)
{
    const porpoise_assets *assets = scene->assets;
    const porpoise_hunt *hunt = scene->state;
    keel_vec2 soon = keel_vec2_add_scaled(motion->position, motion->velocity, 0.2f);
    for (int32_t i = 0; i < assets->mooring_count; i++) {
        keel_vec2 away = keel_vec2_sub(soon, hunt->moorings[i].floater.body.motion.position);
        if (assets->anchors[i].mine && !hunt->moorings[i].gone && keel_vec2_length(away) < MINE_BERTH) {
            stick = keel_vec2_add(stick, keel_vec2_normalize(away));
        }
    }
    return keel_vec2_normalize(stick);
}

static void swim(const keel_scene *scene, porpoise_pilot *pilot, const keel_motion *motion)
{
    quarry boat = choose(scene, motion->position.x + 0.25f * motion->velocity.x);
    float x = boat.x + pilot->error, depth = motion->position.y;
    if (boat.armored) { /* come up beside it, to fall on its deck */
        x -= copysignf(boat.half_length + 90, boat.x - motion->position.x);
    }
    float across = x - motion->position.x;
    if (depth > 0.7f * RUN_UP && fabsf(across) < 1.1f * depth) {
        pilot->charging = 1;
    } else if (depth < 90 && motion->velocity.y > -150) {
        pilot->charging = 0;
    }
    keel_vec2 way = {across, -depth};
    if (!pilot->charging) {
        way = (keel_vec2){keel_clamp(across, -200, 200), RUN_UP + 30 - depth};
    } else if (boat.armored && depth < RUN_UP) {
        way = (keel_vec2){copysignf(0.22f, boat.x - motion->position.x), -1};
    }
    pilot->stick = clear_of_mines(scene, motion, keel_vec2_normalize(way));
    bool lined_up = keel_vec2_dot(pilot->stick, keel_vec2_normalize(motion->velocity)) > 0.7f;
    pilot->dash = lined_up && (pilot->charging ? boat.tough || depth < 150 : fabsf(across) > 700);
}

void porpoise_autopilot(const keel_scene *scene, void *memory, keel_input *input)
{
    porpoise_pilot *pilot = memory;
    const keel_swimmer *swimmer = &((const porpoise_hunt *)scene->state)->swimmer;
    float clumsiness = 1 - ((const porpoise_tuning *)scene->tuning)->skill;
    if (!pilot->started) {
        *pilot = (porpoise_pilot){.random = keel_random_stream(scene->level->seed, 2), .started = 1};
    }
    if (scene->tick % PORPOISE_TICK_RATE == 0) {
        pilot->error = 150 * clumsiness * keel_random_between(&pilot->random, -1, 1);
    }
    if (--pilot->wait <= 0) {
        pilot->wait = 1 + keel_round_to_int(20 * clumsiness);
        (swimmer->airborne ? fly : swim)(scene, pilot, &swimmer->body.motion);
    }
    keel_input_set_axis(input, 0, AXIS_ACROSS, pilot->stick.x);
    keel_input_set_axis(input, 0, AXIS_DOWN, pilot->stick.y);
    keel_input_hold(input, 0, ACTION_DASH, pilot->dash);
}
