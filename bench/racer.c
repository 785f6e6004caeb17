/* The cost of the racer's tick: a whole race on the default course, with the autopilot's inputs recorded beforehand. */
#include "bench.h"

#include "keel/session.h"
#include "racer/racer.h"

enum { MEMORY_SIZE = 8 << 20, MOST_TICKS = 20000, SEED = 1 };

typedef struct race_scene {
    keel_session *session;
    keel_input inputs[MOST_TICKS];
    int32_t ticks;
} race_scene;

static void start(race_scene *scene)
{
    keel_error error = {0};
    keel_status status = keel_session_start(scene->session, &(keel_start){.seed = SEED}, &error);
    bench_require(status == KEEL_OK, "%s", error.message);
}

static void play_inputs(void *memory)
{
    race_scene *scene = memory;
    for (int32_t tick = 0; tick < scene->ticks; tick++) {
        keel_session_tick(scene->session, &scene->inputs[tick], NULL);
    }
}

bench_result bench_racer_tick(void)
{
    race_scene *scene = bench_memory(sizeof *scene);
    scene->session =
        keel_session_init(bench_memory(MEMORY_SIZE), MEMORY_SIZE, &(keel_session_desc){.game = &racer_game}, NULL);
    bench_require(scene->session != NULL, "the session does not fit");

    start(scene);
    keel_result result;
    for (; !keel_session_result(scene->session, &result); scene->ticks++) {
        bench_require(scene->ticks < MOST_TICKS, "the race does not end");
        scene->inputs[scene->ticks] = *keel_session_autopilot(scene->session);
        keel_session_tick(scene->session, &scene->inputs[scene->ticks], NULL);
    }
    uint64_t hash = keel_session_hash(scene->session);
    start(scene);
    play_inputs(scene);
    bench_require(keel_session_hash(scene->session) == hash, "the recorded inputs give another race");

    start(scene);
    return bench_instructions(play_inputs, scene, scene->ticks);
}
