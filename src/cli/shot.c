#include "cli/picture.h"

enum { USUAL_SECONDS = 10 };

static int run(keel_cli *cli)
{
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, KEEL_LAUNCH_HEADLESS);
    if (status == KEEL_EXIT_OK) {
        status = keel_cli_write_picture(&launch, (uint32_t)(USUAL_SECONDS * cli->game->tick_rate), INT32_MAX);
    }
    return keel_launch_end(&launch, status);
}

const keel_cli_command keel_shot_command = {
    .name = "shot",
    .summary = "Write a PNG of one tick of the autopilot's play, or a GIF up to it",
    .example = "--ticks 900 --scale 2 --out shot.png",
    .game_use = KEEL_CLI_RUNS_GAME,
    .options =
        (const keel_cli_option[]){
            {"out", "FILE", "Ends in .png or .gif", true},
            {"ticks", "N", "The tick to draw (default: ten seconds in)"},
            {"record", "FILE", "Also write the run up to that tick as a replay"},
            KEEL_PICTURE_OPTIONS,
            {0},
        },
    .run = run,
};
