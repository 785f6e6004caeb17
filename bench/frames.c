/* Each game's whole frame on a desktop: a tick, its sound and a picture in colour. */
#include "bench.h"

#include "cli/builtin_games.h"
#include "keel/canvas.h"
#include "keel/mixer.h"
#include "keel/session.h"

enum { MEMORY_SIZE = 64 << 20, SEED = 1, SETTLING_FRAMES = 300, FRAMES = 300 };

typedef struct frame_scene {
    const keel_game *game;
    keel_session *session;
    keel_mixer *mixer;
    keel_canvas canvas;
    keel_input inputs[SETTLING_FRAMES + FRAMES];
    int16_t samples[KEEL_MIXER_RATE][2];
} frame_scene;

static void start(const frame_scene *scene)
{
    keel_error error = {0};
    bench_require(keel_session_start(scene->session, &(keel_start){.seed = SEED}, &error) == KEEL_OK, "%s",
                  error.message);
}

static void step(frame_scene *scene, int32_t frame)
{
    keel_session_tick(scene->session, &scene->inputs[frame], NULL);
    keel_session_animate(scene->session, &(keel_stage){.mixer = scene->mixer});
    keel_mixer_render(scene->mixer, scene->samples[0], KEEL_MIXER_RATE / scene->game->tick_rate);
}

static void play_frames(void *data)
{
    frame_scene *scene = data;
    for (int32_t frame = SETTLING_FRAMES; frame < SETTLING_FRAMES + FRAMES; frame++) {
        step(scene, frame);
        keel_session_draw(scene->session, (keel_frame){.canvas = &scene->canvas, .fraction = 0.5f}, 0);
    }
}

/* The autopilot stands in for the player, so its inputs are worked out beforehand. */
static void record_inputs(frame_scene *scene)
{
    start(scene);
    for (int32_t frame = 0; frame < KEEL_COUNT_OF(scene->inputs); frame++) {
        scene->inputs[frame] = *keel_session_autopilot(scene->session);
        keel_session_tick(scene->session, &scene->inputs[frame], NULL);
    }
    keel_result result;
    bench_require(!keel_session_result(scene->session, &result), "the run ends before the last frame");
}

static bench_result count_frame(const char *name)
{
    const keel_game *game = keel_find_builtin_game(name);
    keel_error error = {0};
    frame_scene *scene = bench_memory(sizeof *scene);
    scene->game = game;
    scene->session =
        keel_session_init(bench_memory(MEMORY_SIZE), MEMORY_SIZE, &(keel_session_desc){.game = game}, &error);
    bench_require(scene->session != NULL, "%s: %s", name, error.message);
    size_t mixer_size = keel_mixer_size(&(keel_mixer_desc){0});
    scene->mixer = keel_mixer_init(bench_memory(mixer_size), mixer_size, &(keel_mixer_desc){0});
    void *pixels = bench_memory(keel_canvas_size(KEEL_CANVAS_COLOR, game->width, game->height));
    keel_canvas_init(&scene->canvas, KEEL_CANVAS_COLOR, pixels, game->width, game->height, 0);

    record_inputs(scene);
    start(scene);
    for (int32_t frame = 0; frame < SETTLING_FRAMES; frame++) {
        step(scene, frame);
    }
    return bench_instructions(play_frames, scene, FRAMES);
}

bench_result bench_racer_frame(void)
{
    return count_frame("racer");
}

bench_result bench_platformer_frame(void)
{
    return count_frame("platformer");
}

bench_result bench_summoner_frame(void)
{
    return count_frame("summoner");
}

bench_result bench_porpoise_frame(void)
{
    return count_frame("porpoise");
}

bench_result bench_labyrinth_frame(void)
{
    return count_frame("labyrinth");
}
