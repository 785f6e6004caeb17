/* A game that fails before it has said what it is has no window yet, so a stand-in shows its error. */
#include "cli/script_folder.h"

#include "host/sdl/window.h"
#include "runtime/guest.h"

#include <stdlib.h>

enum { APP_SIZE = 8 << 20 };

typedef struct stand_in {
    keel_game game; /* first, so that a scene leads back here */
    keel_cli *cli;
    keel_error *error;
    keel_app *app;
} stand_in;

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)loader;
    (void)error;
    return KEEL_OK;
}

static void init(keel_step *step)
{
    (void)step;
}

static void tick(keel_step *step, const keel_input *input)
{
    (void)step;
    (void)input;
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    keel_fault_draw(frame->canvas, ((const stand_in *)scene->level->game)->error->message, "Save a fix to go on");
}

static void try_again_if_saved(void *user)
{
    stand_in *waiting = user;
    if (waiting->cli->game || !keel_watch_changed(&waiting->cli->script->watch)) {
        return;
    }
    if (keel_script_folder_retry(waiting->cli, waiting->error) == KEEL_OK) {
        keel_console_queue(keel_app_console(waiting->app), "quit");
    } else {
        keel_cli_fail(waiting->cli, waiting->error);
    }
}

bool keel_script_folder_wait(keel_cli *cli, keel_error *error)
{
    stand_in waiting = {.game = {.name = cli->script->name,
                                 .width = 400,
                                 .height = 240,
                                 .tick_rate = 1,
                                 .load = load,
                                 .init = init,
                                 .tick = tick,
                                 .draw = draw},
                        .cli = cli,
                        .error = error};
    void *memory = keel_window_available() ? malloc(APP_SIZE) : NULL;
    waiting.app = memory ? keel_app_init(memory, APP_SIZE, &(keel_app_desc){.game = &waiting.game}, NULL) : NULL;
    if (waiting.app && keel_app_open(waiting.app, &(keel_app_opening){.autopilot = true}, NULL) == KEEL_OK) {
        keel_window_run(waiting.app, &waiting.game, (keel_window_hooks){&waiting, try_again_if_saved}, NULL);
    }
    free(memory);
    return cli->game;
}
