/* Plays with a player's pad: makes a plan, follows the first part of it, and plans again. */
#include "plan.h"

#include "keel/profiler.h"
#include "keel/random.h"

/* It plans again at the first foothold after this many moves. */
enum { PATIENCE = 3 };

/* At no skill: the chance that it is late for a move, and the most ticks by which. */
#define FUMBLE_CHANCE 0.25f
#define FUMBLE_TICKS 9.0f

typedef struct platformer_pilot {
    platformer_plan plan;
    int32_t ticks; /* into the plan */
    int32_t late;  /* ticks for which its thumbs will stay as they are */
    uint8_t move;
} platformer_pilot;

size_t platformer_pilot_size(void)
{
    return sizeof(platformer_pilot);
}

static bool needs_plan(const platformer_pilot *pilot, const keel_jumper *jumper)
{
    int32_t done = pilot->ticks / MOVE_TICKS;
    bool supported = (jumper->mover.contacts & KEEL_CONTACT_FLOOR) || jumper->climbing;
    return done >= pilot->plan.count || (done >= PATIENCE && supported);
}

static void choose_move(platformer_pilot *pilot, const keel_scene *scene)
{
    if (needs_plan(pilot, &((const platformer_state *)scene->state)->hero.jumper)) {
        keel_profiler_begin(scene->profiler, "plan");
        pilot->plan = platformer_make_plan(scene, pilot->move);
        pilot->ticks = 0;
        keel_profiler_end(scene->profiler);
    }
    float clumsiness = 1 - ((const platformer_tuning *)scene->tuning)->skill;
    keel_random random = keel_random_stream(scene->level->seed, scene->tick);
    uint8_t wanted = pilot->plan.moves[pilot->ticks / MOVE_TICKS];
    if (wanted != pilot->move && keel_random_chance(&random, clumsiness * FUMBLE_CHANCE)) {
        pilot->late = 1 + keel_floor_to_int(keel_random_unit(&random) * clumsiness * FUMBLE_TICKS);
        pilot->plan.count = 0; /* the plan no longer fits */
    } else {
        pilot->move = wanted;
    }
}

void platformer_autopilot(const keel_scene *scene, void *memory, keel_input *input)
{
    platformer_pilot *pilot = memory;
    if (((const platformer_state *)scene->state)->phase != PHASE_PLAYING) {
        *pilot = (platformer_pilot){0};
    } else {
        if (pilot->late == 0 && pilot->ticks % MOVE_TICKS == 0) {
            choose_move(pilot, scene);
        }
        pilot->ticks = pilot->late > 0 ? 0 : pilot->ticks + 1;
        pilot->late -= pilot->late > 0;
    }
    platformer_controls controls = platformer_controls_of(pilot->move, 0);
    keel_input_set_axis(input, 0, AXIS_X, controls.jumper.x);
    keel_input_set_axis(input, 0, AXIS_Y, controls.jumper.y);
    keel_input_hold(input, 0, ACTION_JUMP, controls.jumper.jump_held);
    keel_input_hold(input, 0, ACTION_DASH, controls.dash);
}
