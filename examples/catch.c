/* A whole game in one file: catch ten drops before you miss three. */
#include "keel/keel.h"
#include "keel/main.h"

enum { WIDTH = 400, HEIGHT = 240, FLOOR = 220, REACH = 24, TO_WIN = 10, TO_LOSE = 3 };
enum { AXIS_MOVE };
enum { EVENT_CATCH };
enum { WON, LOST };

typedef struct tuning {
    float speed, fall;
} tuning;

typedef struct state {
    keel_random random;
    float bowl, previous_bowl;
    keel_vec2 drop, previous_drop;
    int32_t caught, missed;
} state;

static void declare(void *memory, keel_tunables *tunables)
{
    static const keel_tunable table[] = {
        KEEL_NUMBER(tuning, speed, 0, 1000, "Pixels a second that the bowl moves"),
        KEEL_NUMBER(tuning, fall, 10, 1000, "Pixels a second that a drop falls"),
        {0},
    };
    *(tuning *)memory = (tuning){.speed = 240, .fall = 140};
    keel_tunables_add(tunables, NULL, memory, table);
}

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = sizeof(state);
    return KEEL_OK;
}

static void let_drop(state *game)
{
    game->drop = game->previous_drop = (keel_vec2){keel_random_between(&game->random, 0, WIDTH), 0};
}

static void init(keel_step *step)
{
    state *game = step->state;
    game->random = keel_random_stream(step->level->seed, 0);
    game->bowl = game->previous_bowl = WIDTH / 2.0f;
    let_drop(game);
}

static bool is_over(const state *game)
{
    return game->caught == TO_WIN || game->missed == TO_LOSE;
}

static void tick(keel_step *step, const keel_input *input)
{
    state *game = step->state;
    const tuning *rules = step->tuning;
    game->previous_bowl = game->bowl;
    game->previous_drop = game->drop;
    game->bowl = keel_clamp(game->bowl + keel_input_axis(input, 0, AXIS_MOVE) * rules->speed * step->dt, 0, WIDTH);
    game->drop.y += is_over(game) ? 0 : rules->fall * step->dt;
    if (game->drop.y < FLOOR) {
        return;
    }
    if (game->drop.x > game->bowl - REACH && game->drop.x < game->bowl + REACH) {
        game->caught++;
        keel_step_emit(step, (keel_event){.kind = EVENT_CATCH, .position = game->drop});
    } else {
        game->missed++;
    }
    let_drop(game);
}

static void animate(const keel_scene *scene, keel_stage *stage)
{
    (void)scene;
    static const keel_synth plink = {.volume = 0.4f, .frequency = 700, .slide = 8, .decay = 0.15f};
    if (stage->event_count > 0) {
        keel_mixer_play_synth(stage->mixer, &plink, (keel_playback){.volume = 1});
    }
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    const state *game = scene->state;
    int32_t bowl = keel_round_to_int(keel_lerp(game->previous_bowl, game->bowl, frame->fraction));
    keel_canvas_clear(frame->canvas, KEEL_RGB(0x14203A));
    keel_canvas_fill_circle(frame->canvas, keel_vec2_lerp(game->previous_drop, game->drop, frame->fraction), 5,
                            KEEL_RGB(0x8FDCFF));
    keel_canvas_fill_panel(frame->canvas, (keel_region){bowl - REACH, FLOOR, 2 * REACH, 10}, 4, KEEL_RGB(0xFFD27A));
    keel_text_print(frame->canvas, NULL, 8, 8, "Caught %d, missed %d", (int)game->caught, (int)game->missed);
    if (is_over(game)) {
        keel_text_draw(frame->canvas, NULL, 8, 20, keel_controls_hint(frame->controls, "{restart}: play again").text);
    }
}

static void autopilot(const keel_scene *scene, void *pilot, keel_input *input)
{
    (void)pilot;
    const state *game = scene->state;
    keel_input_set_axis(input, 0, AXIS_MOVE, (game->drop.x - game->bowl) / 10);
}

static bool result(const keel_scene *scene, keel_result *out)
{
    const state *game = scene->state;
    *out = (keel_result){.outcome = game->caught == TO_WIN ? WON : LOST, .metrics = {(float)game->caught}};
    return is_over(game);
}

int main(int argc, char **argv)
{
    const keel_game game = {
        .name = "catch",
        .title = "Catch",
        .rules = 1,
        .width = WIDTH,
        .height = HEIGHT,
        .tick_rate = 60,
        .axes = (const keel_binding[]){{"move", "left/right a/d pad_left_x"}, {0}},
        .events = (const char *const[]){"catch", NULL},
        .outcomes = (const char *const[]){"won", "lost", NULL},
        .metrics = (const char *const[]){"caught", NULL},
        .tuning_size = sizeof(tuning),
        .declare = declare,
        .load = load,
        .init = init,
        .tick = tick,
        .animate = animate,
        .draw = draw,
        .autopilot = autopilot,
        .result = result,
    };
    return keel_main(argc, argv, &game);
}
