/* Walk until the level's goal is reached. Each tap draws a random number. */
#include "compat.h"

enum { ACTION_TAP };
enum { AXIS_WALK };
enum { EVENT_TAP };

typedef struct tuning {
    int32_t stride;
    float luck;
} tuning;

typedef struct carry {
    int32_t head_start, taps;
} carry;

typedef struct state {
    keel_random random;
    int32_t distance, finds;
    float sway;
} state;

static void declare(void *memory, keel_tunables *tunables)
{
    static const keel_tunable table[] = {KEEL_INTEGER(tuning, stride, 1, 9, "Units a tick"),
                                         KEEL_NUMBER(tuning, luck, 0, 1, "The chance that a tap finds something"),
                                         {0}};
    *(tuning *)memory = (tuning){.stride = 1, .luck = 0.5f};
    keel_tunables_add(tunables, "walker", memory, table);
}

static keel_status load(keel_loader *loader, keel_error *error)
{
    const keel_map *map = loader->level->map;
    int32_t *goal = KEEL_ARENA_NEW(loader->arena, int32_t, 1);
    loader->assets = goal;
    loader->state_size = sizeof(state);
    return goal ? keel_map_get_int(map, map->properties, "goal", 1, 1000, goal, error) : KEEL_FULL;
}

static void init(keel_step *step)
{
    *(state *)step->state =
        (state){.random = keel_random_stream(step->level->seed, 0), .distance = ((carry *)step->carry)->head_start};
}

static void tick(keel_step *step, const keel_input *input)
{
    state *walker = step->state;
    const tuning *rules = step->tuning;
    walker->distance += keel_input_axis(input, 0, AXIS_WALK) > 0 ? rules->stride : 0;
    walker->sway = keel_noise(step->level->seed, (keel_vec2){(float)step->tick / 8, 0.5f});
    if (keel_input_pressed(input, 0, ACTION_TAP)) {
        ((carry *)step->carry)->taps++;
        walker->finds += keel_random_chance(&walker->random, rules->luck);
        keel_step_emit(step, (keel_event){.kind = EVENT_TAP});
    }
}

static void leap(keel_step *step, float distance)
{
    ((state *)step->state)->distance += keel_round_to_int(distance);
}

static void animate(const keel_scene *scene, keel_stage *stage)
{
    if (stage->event_count > 0) {
        keel_ghost_sample samples[2];
        keel_ghost ghost = keel_ghost_over(samples, KEEL_COUNT_OF(samples));
        keel_ghost_record(&ghost, (keel_ghost_pose){.position = {-8, 4}}, (keel_ghost_pose){.position = {8, 6}}, 0.1f,
                          0.1f);
        keel_ghost_store(&ghost, stage->save, "ghost");
        keel_save_raise_int(stage->save, "taps", ((const carry *)scene->carry)->taps);
        keel_save_set_float(stage->save, "lap", 31.25f);
        keel_save_set_text(stage->save, "place", "Z\xC3\xBCrich");
    }
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    keel_canvas_clear(frame->canvas, KEEL_BLACK);
    keel_tile_draw_map(frame->canvas, scene->level->map, NULL);
}

static void autopilot(const keel_scene *scene, void *pilot, keel_input *input)
{
    (void)pilot;
    keel_input_set_axis(input, 0, AXIS_WALK, 1);
    keel_input_hold(input, 0, ACTION_TAP, scene->tick % 10 == 0);
}

static bool result(const keel_scene *scene, keel_result *out)
{
    const state *walker = scene->state;
    *out = (keel_result){.metrics = {(float)walker->distance, (float)((const carry *)scene->carry)->taps}};
    return walker->distance >= *(const int32_t *)scene->assets;
}

const keel_game tally_game = {
    .name = "tally",
    .rules = 1,
    .width = 160,
    .height = 120,
    .tick_rate = 60,
    .levels = (const char *const[]){"yard", NULL},
    .actions = (const keel_binding[]){{"tap", "space pad_a"}, {0}},
    .axes = (const keel_binding[]){{"walk", "left/right pad_left_x"}, {0}},
    .events = (const char *const[]){"tap", NULL},
    .outcomes = (const char *const[]){"won", NULL},
    .metrics = (const char *const[]){"distance", "taps", NULL},
    .commands = (const keel_game_command[]){{"leap", "Go this much further", leap}, {0}},
    .tuning_size = sizeof(tuning),
    .carry_size = sizeof(carry),
    .choices = (const keel_tunable[]){KEEL_INTEGER(carry, head_start, 0, 50, "Units already walked"), {0}},
    .declare = declare,
    .load = load,
    .init = init,
    .tick = tick,
    .animate = animate,
    .draw = draw,
    .autopilot = autopilot,
    .result = result,
};
