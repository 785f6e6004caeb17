#include "support/toy_game.h"

#include "keel/import.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void declare(void *tuning, keel_tunables *tunables)
{
    static const keel_tunable table[] = {
        KEEL_NUMBER(toy_tuning, speed, 0, 600, "Units a second"),
        KEEL_INTEGER(toy_tuning, ballast, 0, 100000, "Kilobytes of extra state"),
        {0},
    };
    *(toy_tuning *)tuning = (toy_tuning){.speed = 60};
    keel_tunables_add(tunables, NULL, tuning, table);
    static const keel_tunable view_table[] = {KEEL_NUMBER(toy_tuning, zoom, 0, 4, "Looks only"), {0}};
    keel_tunables_add(tunables, "view", tuning, view_table);
}

static keel_status load(keel_loader *loader, keel_error *error)
{
    int32_t *goal = KEEL_ARENA_NEW(loader->arena, int32_t, 1);
    loader->assets = goal;
    loader->state_size = sizeof(toy_state) + 1024 * (size_t)((const toy_tuning *)loader->tuning)->ballast;
    loader->cache_size = sizeof(int32_t);
    const keel_map *map = loader->level->map;
    return goal ? keel_map_get_int(map, map->properties, "goal", 1, 100000, goal, error) : KEEL_FULL;
}

static void rebuild(keel_step *step)
{
    *(int32_t *)step->cache = keel_floor_to_int(((toy_state *)step->state)->x);
}

static void init(keel_step *step)
{
    toy_state *toy = step->state;
    toy->x = toy->previous_x = (float)-((toy_carry *)step->carry)->handicap;
    toy->luck = keel_random_stream(step->level->seed, 0);
    rebuild(step);
}

static void inherit(keel_step *step, const void *old_state)
{
    ((toy_state *)step->state)->x = ((const toy_state *)old_state)->x;
}

static void tick(keel_step *step, const keel_input *input)
{
    toy_state *toy = step->state;
    toy->previous_x = toy->x;
    toy->x += keel_input_axis(input, 0, TOY_WALK) * ((const toy_tuning *)step->tuning)->speed / 60;
    uint32_t luck = keel_random_bits(&toy->luck);
    toy->mixed = (uint32_t)keel_hash(input, sizeof *input, toy->mixed + luck + (uint32_t) * (int32_t *)step->cache);
    rebuild(step);
    if (keel_input_pressed(input, 0, TOY_HOP)) {
        ((toy_carry *)step->carry)->hops++;
        keel_step_emit(step, (keel_event){.position = {toy->x, 0}});
    }
    if (toy->x >= (float)*(const int32_t *)step->assets && step->level->index == 0) {
        keel_step_go_to(step, "far");
    }
}

static void animate(const keel_scene *scene, keel_stage *stage)
{
    static const keel_synth beep = {.volume = 0.5f, .frequency = 440, .decay = 0.1f};
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_mixer_play_synth(stage->mixer, &beep, (keel_playback){.volume = 1});
        keel_save_set_int(stage->save, stage->fair ? "hops" : "unfair_hops", ((const toy_carry *)scene->carry)->hops);
    }
}

/* One white pixel on the top row, at ten times the walker's position. */
static void draw(const keel_scene *scene, const keel_frame *frame)
{
    const toy_state *toy = scene->state;
    keel_canvas_clear(frame->canvas, KEEL_BLACK);
    keel_canvas_set_pixel(frame->canvas, keel_round_to_int(10 * keel_lerp(toy->previous_x, toy->x, frame->fraction)), 0,
                          KEEL_WHITE);
}

static void draw_corner(const keel_scene *scene, const keel_frame *frame)
{
    (void)scene;
    keel_canvas_set_pixel(frame->canvas, 0, 1, KEEL_WHITE);
}

static void autopilot(const keel_scene *scene, void *pilot, keel_input *input)
{
    (void)pilot;
    keel_input_set_axis(input, 0, TOY_WALK, 1);
    keel_input_hold(input, 0, TOY_HOP, scene->tick % 50 == 9);
}

static bool result(const keel_scene *scene, keel_result *out)
{
    out->metrics[0] = (float)((const toy_carry *)scene->carry)->hops;
    return scene->level->index != 0 && ((const toy_state *)scene->state)->x >= (float)*(const int32_t *)scene->assets;
}

static void push(keel_step *step, float distance)
{
    ((toy_state *)step->state)->x += distance;
    rebuild(step);
}

const keel_game toy_game = {
    .name = "toy",
    .rules = 1,
    .width = 400,
    .height = 240,
    .tick_rate = 60,
    .levels = (const char *const[]){"near", "far", NULL},
    .actions = (const keel_binding[]){{"hop", "space pad_a"}, {0}},
    .axes = (const keel_binding[]){{"walk", "left/right pad_left_x"}, {0}},
    .events = (const char *const[]){"hop", NULL},
    .outcomes = (const char *const[]){"won", NULL},
    .metrics = (const char *const[]){"hops", NULL},
    .overlays = (const keel_overlay[]){{"corner", "A dot", draw_corner}, {0}},
    .commands = (const keel_game_command[]){{"push", "Move the walker", push}, {0}},
    .tuning_size = sizeof(toy_tuning),
    .carry_size = sizeof(toy_carry),
    .choices = (const keel_tunable[]){KEEL_INTEGER(toy_carry, handicap, 0, 50, "Start further back"), {0}},
    .declare = declare,
    .load = load,
    .init = init,
    .rebuild = rebuild,
    .inherit = inherit,
    .tick = tick,
    .animate = animate,
    .draw = draw,
    .autopilot = autopilot,
    .result = result,
};

const keel_pack *toy_pack(void)
{
    static const keel_pack *pack;
    pack = pack ? pack : keel_import_folder(NULL, KEEL_SOURCE_DIR "/tests/support/toy_assets", NULL);
    assert_non_null(pack);
    return pack;
}

const keel_map *toy_map_with_goal(int goal)
{
    char path[64], text[256];
    keel_format(path, sizeof path, "/tmp/keel-toy-%d.tmx", (int)getpid());
    size_t size = keel_format(text, sizeof text,
                              "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>\n"
                              "<properties><property name='goal' type='int' value='%d'/></properties></map>",
                              goal);
    assert_int_equal(keel_file_write(path, text, size, NULL), KEEL_OK);
    keel_map *map = keel_import_map(NULL, path, NULL, NULL);
    unlink(path);
    assert_non_null(map);
    const keel_map *kept = memcpy(test_memory(map->size), map, map->size);
    free(map);
    return kept;
}

keel_session *toy_session(const keel_game *game)
{
    enum { SIZE = 2 << 20 };
    keel_session *session =
        keel_session_init(test_memory(SIZE), SIZE, &(keel_session_desc){.game = game, .pack = toy_pack()}, NULL);
    assert_non_null(session);
    return session;
}
