/* The summoner with ten thousand monsters, through the same session that plays it. */
#include "bench.h"

#include "keel/canvas.h"
#include "keel/import.h"
#include "keel/session.h"
#include "summoner/siege.h"
#include "summoner/summoner.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MEMORY_SIZE = 16 << 20, HORDE = 10000, GROWTH_TICKS = 20, SETTLING_TICKS = 300, FRAMES = 600 };

typedef struct horde_scene {
    keel_session *session;
    void *snapshot;
    keel_canvas canvas;
} horde_scene;

static void set(const horde_scene *scene, const char *name, const char *value)
{
    keel_error error = {0};
    bench_require(keel_tunables_set(keel_session_tunables(scene->session), name, value, &error) == KEEL_OK, "%s",
                  error.message);
}

static const keel_map *find_arena(void *map, const char *name)
{
    (void)name;
    return map;
}

/* No one dies, so the crowd keeps its size while every arrow and bomb is still looked for and thrown. */
static horde_scene start(keel_map *arena, const char *level)
{
    keel_session_desc desc = {.game = &summoner_game, .levels = {arena, find_arena}};
    horde_scene scene = {keel_session_init(bench_memory(MEMORY_SIZE), MEMORY_SIZE, &desc, NULL)};
    bench_require(scene.session != NULL, "the session does not fit");
    const char *const settings[][2] = {
        {"rat.health", "255"},        {"rat.armor", "255"},         {"skeleton.health", "255"},
        {"skeleton.armor", "255"},    {"brute.health", "255"},      {"brute.armor", "255"},
        {"knight.health", "1000000"}, {"archer.health", "1000000"}, {"bomber.health", "1000000"}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(settings); i++) {
        set(&scene, settings[i][0], settings[i][1]);
    }
    keel_error error = {0};
    bench_require(keel_session_start(scene.session, &(keel_start){level, 1}, &error) == KEEL_OK, "%s", error.message);
    return scene;
}

static void require_chasing(const horde_scene *scene, int32_t count)
{
    const summoner_siege siege = summoner_siege_in(keel_session_scene(scene->session));
    int32_t chasing = 0;
    for (int32_t i = 0; i < siege.state->monster_count; i++) {
        chasing += siege.monsters[i].mode != KEEL_CHASER_IDLE;
    }
    bench_require(chasing == count, "%d monsters are chasing, not %d", chasing, count);
    bench_require(siege.state->phase == PHASE_FIGHT, "the fight is over");
}

/* Open ground, evenly filled with rats, and the summoner in the middle. */
static keel_map *new_arena(int32_t width, int32_t height, int32_t rats)
{
    char path[] = "/tmp/keel-arena-XXXXXX";
    int descriptor = mkstemp(path);
    bench_require(descriptor >= 0, "cannot make a file in /tmp");
    dprintf(descriptor,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='1' tileheight='1'>"
            "<layer name='terrain' width='%d' height='%d'><data encoding='csv'>0",
            width, height, width, height);
    for (int32_t i = 1; i < width * height; i++) {
        dprintf(descriptor, ",0");
    }
    dprintf(descriptor,
            "</data></layer><objectgroup><object type='start' x='%d' y='%d'/><object type='exit' x='0' y='0'/>"
            "<object type='swarm' x='0' y='0' width='%d' height='%d'>"
            "<properties><property name='count' value='%d'/></properties></object></objectgroup></map>",
            width / 2, height / 2, width, height, rats);
    close(descriptor);
    keel_error error = {0};
    keel_map *map = keel_import_map(NULL, path, NULL, &error);
    unlink(path);
    bench_require(map != NULL, "%s", error.message);
    return map;
}

/* Each turn starts from the even crowd again, so that the two stay at one density. */
static void play_from_snapshot(void *data)
{
    horde_scene *scene = data;
    keel_session_restore(scene->session, scene->snapshot, keel_session_snapshot_size(scene->session), NULL);
    for (int32_t tick = 0; tick < GROWTH_TICKS; tick++) {
        keel_session_tick(scene->session, &(keel_input){0}, NULL);
    }
}

static horde_scene start_in_arena(int32_t width, int32_t height, int32_t rats)
{
    horde_scene scene = start(new_arena(width, height, rats), "arena.tmx");
    scene.snapshot = bench_memory(keel_session_snapshot_size(scene.session));
    keel_session_snapshot(scene.session, scene.snapshot);
    play_from_snapshot(&scene);
    require_chasing(&scene, rats);
    return scene;
}

/* Ten small crowds take about as long as the large one, so a busy machine disturbs both sides alike. */
static void play_ten_times(void *scene)
{
    for (int32_t i = 0; i < 10; i++) {
        play_from_snapshot(scene);
    }
}

bench_result bench_crowd_growth(void)
{
    horde_scene small = start_in_arena(28, 28, HORDE / 10), large = start_in_arena(98, 80, HORDE);
    bench_result result = bench_ratio((bench_side){"10,000", play_from_snapshot, &large},
                                      (bench_side){"ten times 1,000", play_ten_times, &small}, GROWTH_TICKS);
    result.value *= 10;
    return result;
}

static void play_frame(void *data)
{
    horde_scene *scene = data;
    keel_session_tick(scene->session, keel_session_autopilot(scene->session), NULL);
    keel_session_animate(scene->session, &(keel_stage){0});
    keel_session_draw(scene->session, (keel_frame){.canvas = &scene->canvas, .fraction = 0.5f}, 0);
}

bench_result bench_horde_frame(void)
{
    horde_scene scene = start(NULL, "horde");
    void *pixels = bench_memory(keel_canvas_size(KEEL_CANVAS_COLOR, summoner_game.width, summoner_game.height));
    keel_canvas_init(&scene.canvas, KEEL_CANVAS_COLOR, pixels, summoner_game.width, summoner_game.height, 0);
    for (int32_t tick = 0; tick < SETTLING_TICKS; tick++) {
        play_frame(&scene);
    }
    bench_result result = bench_milliseconds(play_frame, &scene, FRAMES);
    require_chasing(&scene, HORDE);
    return result;
}
