/* Plays one level of a built-in game (`frame GAME [LEVEL]`), and prints the instructions of the worst frame: a tick,
 * the view's following it, and a 1-bit picture. The autopilot stands in for the player, so it is not counted. */
#include "board/board.h"
#include "cli/builtin_games.h"
#include "keel/canvas.h"
#include "keel/session.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_SIZE = 4 << 20, WIDTH = 400, HEIGHT = 240, STRIDE = 52, MOST_TICKS = 20000 };

static keel_error error;

static void require(bool holds)
{
    if (!holds) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static uint32_t count_frame(keel_session *session, keel_canvas *canvas)
{
    const keel_input *input = keel_session_autopilot(session);
    uint32_t start = board_timer();
    require(keel_session_tick(session, input, &error) == KEEL_OK);
    keel_session_animate(session, &(keel_stage){.mono = true});
    keel_session_draw(session, (keel_frame){.canvas = canvas, .fraction = 0.5f}, 0);
    return board_instructions_since(start);
}

int main(int argc, char **argv)
{
    static _Alignas(KEEL_ARENA_ALIGNMENT) uint8_t memory[MEMORY_SIZE], pixels[HEIGHT][STRIDE];
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pixels, WIDTH, HEIGHT, STRIDE);
    keel_session_desc desc = {.game = keel_find_builtin_game(argc > 1 ? argv[1] : "racer")};
    keel_session *session = keel_session_init(memory, sizeof memory, &desc, &error);
    require(session != NULL);
    keel_tunables_set(keel_session_tunables(session), "race.rivals", "2", NULL);   /* the racer's row has three craft */
    keel_tunables_set(keel_session_tunables(session), "start.crowd", "300", NULL); /* as the summoner's menu does */
    require(keel_session_start(session, &(keel_start){argc > 2 ? argv[2] : NULL, 1}, &error) == KEEL_OK);
    keel_session_animate(session, &(keel_stage){0}); /* the view's first call is part of loading */

    unsigned worst = 0, worst_tick = 0, ticks = 0;
    double total = 0;
    for (keel_result result; !keel_session_result(session, &result);) {
        unsigned instructions = count_frame(session, &canvas);
        total += instructions;
        ticks++;
        if (instructions > worst) {
            worst = instructions;
            worst_tick = ticks;
        }
        if (ticks == MOST_TICKS) {
            fputs("the run never ends\n", stderr);
            return EXIT_FAILURE;
        }
    }
    printf("%u tick %u of %u on %s, whose mean is %.0f\n", worst, worst_tick, ticks,
           keel_session_scene(session)->level->name, total / ticks);
    return EXIT_SUCCESS;
}
