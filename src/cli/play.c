#include "cli/picture.h"

#include "host/sdl/window.h"
#include "keel/format.h"
#include "keel/import_media.h"
#include "lab/run.h"

enum { PICTURE_SECONDS = 12 };

static keel_status play_blind(keel_launch *launch, keel_error *error)
{
    const keel_game *game = launch->cli->game;
    keel_session *session = keel_app_session(launch->app);
    char path[128];
    keel_format(path, sizeof path, "keel-%s.png", game->name);
    keel_status status = KEEL_OK;
    for (bool over = false, pictured = false; status == KEEL_OK && !over;) {
        status = keel_app_step(launch->app, error);
        over = keel_run_is_over(session, game);
        if (status == KEEL_OK && !pictured &&
            (over || keel_session_ticks(session) == (uint32_t)(PICTURE_SECONDS * game->tick_rate))) {
            status = keel_png_write(path, keel_app_draw(launch->app), 2, error);
            pictured = true;
        }
    }
    if (status == KEEL_OK) {
        keel_run run = keel_run_of(session);
        keel_run_print(stdout, &run, game);
        fprintf(stderr, "Wrote a picture of it to %s\n", path);
    }
    return status;
}

static int run(keel_cli *cli)
{
    bool window = keel_window_available();
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, window ? KEEL_LAUNCH_WINDOW : KEEL_LAUNCH_HEADLESS);
    status = status == KEEL_EXIT_OK ? keel_launch_open(&launch) : status;
    if (status == KEEL_EXIT_OK) {
        keel_error error;
        if (!window) {
            fputs("There is no display to open a window on, so the autopilot plays.\n", stderr);
        }
        keel_status played =
            window ? keel_window_run(launch.app, cli->game, (keel_window_hooks){&launch, keel_launch_reload}, &error)
                   : play_blind(&launch, &error);
        status = played == KEEL_OK ? KEEL_EXIT_OK : keel_cli_fail(cli, &error);
    }
    return keel_launch_end(&launch, status);
}

const keel_cli_command keel_play_command = {
    .name = "play",
    .summary = "Play in a window",
    .example = "--record run.replay",
    .game_use = KEEL_CLI_RUNS_GAME,
    .options =
        (const keel_cli_option[]){
            {"record", "FILE", "Write the latest run as a replay"},
            KEEL_OVERLAY_OPTION,
            {0},
        },
    .run = run,
};
