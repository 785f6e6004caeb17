/* A game whose odds are known: it is won with chance `odds` * `luck`, and scores `offset` plus an even draw from 0 to
 * 12. Given seeds crash or never end. */
#include "keel/keel.h"
#include "keel/main.h"

#include <float.h>
#include <signal.h>
#include <stdlib.h>

typedef struct tuning {
    float odds, luck, offset, idle, unit;
    int32_t crash_seed, endless_seed, length, colour, trim;
} tuning;

typedef struct state {
    float draw, score;
} state;

static void declare(void *memory, keel_tunables *tunables)
{
    static const char *const colours[] = {"red", "green", "blue", NULL};
    static const keel_tunable table[] = {
        KEEL_NUMBER(tuning, odds, 0, 10, "Chance of winning"),
        KEEL_NUMBER(tuning, luck, 0, 1, "Multiplies it"),
        KEEL_NUMBER(tuning, offset, -100, 100, "Added to the score"),
        KEEL_NUMBER(tuning, idle, 0, 10, "Does nothing"),
        KEEL_NUMBER(tuning, unit, -1e30f, 1e30f, "Its cube multiplies the score"),
        KEEL_INTEGER(tuning, crash_seed, -1, 1000000, "It and its multiples crash"),
        KEEL_INTEGER(tuning, endless_seed, -1, 1000000, "It never ends"),
        KEEL_INTEGER(tuning, length, 1, 100000000, "Ticks in a run"),
        KEEL_CHOICE(tuning, colour, colours, "Does nothing"),
        KEEL_CHOICE(tuning, trim, colours, "Does nothing"),
        {0},
    };
    *(tuning *)memory =
        (tuning){.odds = 0.3f, .luck = 1, .idle = 5, .unit = 1, .crash_seed = -1, .endless_seed = -1, .length = 1};
    keel_tunables_add(tunables, NULL, memory, table);
}

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = sizeof(state);
    return KEEL_OK;
}

static void init(keel_step *step)
{
    state *dice = step->state;
    keel_random random = keel_random_stream(step->level->seed, 0);
    dice->draw = keel_random_unit(&random);
    dice->score = ((const tuning *)step->tuning)->offset + keel_random_between(&random, 0, 12);
}

static void tick(keel_step *step, const keel_input *input)
{
    (void)input;
    const state *dice = step->state;
    int32_t crash_seed = ((const tuning *)step->tuning)->crash_seed;
    if (crash_seed > 0 && step->level->seed % (uint32_t)crash_seed == 0) {
        raise(SIGKILL);
    }
    if (step->tick == 0) {
        keel_step_emit(step, (keel_event){.position = {dice->draw * 3000 - 1000, dice->score * 100}});
    }
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    (void)scene;
    keel_canvas_clear(frame->canvas, KEEL_BLACK);
}

static bool result(const keel_scene *scene, keel_result *out)
{
    const state *dice = scene->state;
    const tuning *rules = scene->tuning;
    *out = (keel_result){.outcome = dice->draw < rules->odds * rules->luck ? 0 : 1,
                         .metrics = {keel_min(dice->score * rules->unit * rules->unit * rules->unit, FLT_MAX)}};
    return scene->tick >= (uint32_t)rules->length && (int64_t)scene->level->seed != rules->endless_seed;
}

int main(int argc, char **argv)
{
    const char *loss = getenv("DICE_LOSS");
    const keel_game game = {
        .name = "dice",
        .width = 8,
        .height = 8,
        .tick_rate = 60,
        .events = (const char *const[]){"<b>throw</b>", NULL},
        .outcomes = (const char *const[]){"won", loss ? loss : "=lost", NULL},
        .metrics = (const char *const[]){"score", NULL},
        .tuning_size = sizeof(tuning),
        .declare = declare,
        .load = load,
        .init = init,
        .tick = tick,
        .draw = draw,
        .result = result,
    };
    return keel_main(argc, argv, &game);
}
