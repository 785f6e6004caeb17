#include "cli/picture.h"
#include "cli/study_options.h"

#include "host/headless/film.h"
#include "host/sdl/window.h"
#include "keel/format.h"

enum { PICTURE_SECONDS = 12 };

static keel_status play_out(keel_launch *launch, const keel_study *study, const char *picture, keel_error *error)
{
    keel_run run;
    keel_run_begin(&run, study, 0);
    keel_status status = KEEL_OK;
    for (bool over = false, pictured = false; status == KEEL_OK && !over;) {
        status = keel_app_step(launch->app, error);
        over = status == KEEL_OK && keel_run_follow(&run, study, keel_app_session(launch->app));
        if (!pictured && (over || run.ticks == (uint32_t)(PICTURE_SECONDS * launch->cli->game->tick_rate))) {
            status =
                status == KEEL_OK ? keel_film_write(launch->app, &(keel_film){picture, .scale = 2}, error) : status;
            pictured = true;
        }
    }
    if (status == KEEL_OK) {
        keel_run_print(stdout, &run, study);
        fprintf(stderr, "Wrote a picture of it to %s\n", picture);
    }
    return status;
}

static int play_blind(keel_launch *launch)
{
    char picture[128];
    keel_format(picture, sizeof picture, "keel-%s.png", launch->cli->game->name);
    fputs("There is no display to open a window on, so the autopilot plays.\n", stderr);
    keel_error error;
    keel_study study;
    int status = keel_cli_open_study(launch, 1, &study, &(keel_batch){0});
    status = status == KEEL_EXIT_OK && play_out(launch, &study, picture, &error) != KEEL_OK
                 ? keel_cli_fail(launch->cli, &error)
                 : status;
    keel_study_close(&study);
    return status;
}

static int play_in_window(keel_launch *launch)
{
    keel_error error;
    keel_status status =
        keel_window_run(launch->app, launch->cli->game, (keel_window_hooks){launch, keel_launch_reload}, &error);
    return status == KEEL_OK ? KEEL_EXIT_OK : keel_cli_fail(launch->cli, &error);
}

static int run(keel_cli *cli)
{
    bool window = keel_window_available();
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, window ? KEEL_LAUNCH_WINDOW : KEEL_LAUNCH_HEADLESS);
    status = status == KEEL_EXIT_OK ? keel_launch_open(&launch) : status;
    status = status == KEEL_EXIT_OK ? (window ? play_in_window : play_blind)(&launch) : status;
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
            {"autopilot", NULL, "Watch the autopilot play, as it does for `sim`"},
            KEEL_OVERLAY_OPTION,
            {0},
        },
    .run = run,
    .waits_for_fix = true,
};
