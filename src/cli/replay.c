#include "cli/picture.h"
#include "cli/script_folder.h"

#include "host/sdl/window.h"
#include "runtime/replay_format.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_REPLAY = 128 << 20 };

static int refuse(const keel_cli *cli, keel_error *error)
{
    keel_error_locate(error, cli->operands[0], 0);
    return keel_cli_fail(cli, error);
}

static int verify(keel_launch *launch, keel_replay *replay)
{
    keel_session *session = keel_app_session(launch->app);
    keel_error error;
    if (keel_replay_verify(replay, session, &error) != KEEL_OK) {
        return refuse(launch->cli, &error);
    }
    char summary[sizeof error.message];
    keel_replay_summarize(replay, session, summary, sizeof summary);
    printf("%s %s\n", launch->cli->operands[0], summary);
    return KEEL_EXIT_OK;
}

static int watch(keel_launch *launch)
{
    keel_error error;
    int status = keel_launch_open(launch);
    bool failed = status == KEEL_EXIT_OK &&
                  keel_window_run(launch->app, launch->cli->game, (keel_window_hooks){0}, &error) != KEEL_OK;
    return failed ? keel_cli_fail(launch->cli, &error) : status;
}

static int use(keel_cli *cli, keel_replay *replay)
{
    bool verifying = keel_cli_value(cli, "verify"), filming = keel_cli_value(cli, "out"),
         watching = !verifying && !filming;
    keel_error error;
    if (!verifying && !replay->intact) {
        keel_fail(&error, KEEL_MALFORMED,
                  "its checksum is wrong, so the file is corrupt or was edited; --verify tells where");
        return refuse(cli, &error);
    }
    if (watching && !keel_window_available()) {
        keel_fail(&error, KEEL_IO, "there is no display to play it on; use --verify, or --out FILE.gif");
        return refuse(cli, &error);
    }
    if (!verifying && replay->rules != cli->game->rules) {
        fprintf(stderr, "warning: %s was recorded under other rules, so it may not play as it did\n", cli->operands[0]);
    }
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, watching ? KEEL_LAUNCH_WINDOW : KEEL_LAUNCH_HEADLESS);
    launch.opening.replay = replay;
    status = status == KEEL_EXIT_OK && verifying ? verify(&launch, replay) : status;
    status = status == KEEL_EXIT_OK && filming ? keel_cli_write_picture(&launch, replay->ticks, replay->ticks) : status;
    status = status == KEEL_EXIT_OK && watching ? watch(&launch) : status;
    return keel_launch_end(&launch, status);
}

static bool find_game(keel_cli *cli, const keel_replay *replay, keel_error *error)
{
    if (replay->folder || keel_cli_value(cli, "game")) {
        return keel_script_folder_find(cli, replay, cli->operands[0], error) == KEEL_OK;
    }
    cli->game = keel_cli_find_game(cli, replay->game, error);
    return cli->game;
}

static int run(keel_cli *cli)
{
    keel_error error;
    size_t size = 0;
    void *bytes = keel_file_read(cli->operands[0], LARGEST_REPLAY, &size, &error);
    if (!bytes) {
        return keel_cli_fail(cli, &error);
    }
    keel_replay replay;
    bool found = keel_replay_open(&replay, bytes, size, &error) == KEEL_OK && find_game(cli, &replay, &error);
    int status = found ? use(cli, &replay) : refuse(cli, &error);
    free(bytes);
    return status;
}

const keel_cli_command keel_replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Watch, verify or film a recorded run",
    .example = "run.replay --verify",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const keel_cli_option[]){
            {"verify", NULL, "Play it with no window, and name the first checked tick that differs"},
            {"out", "FILE", "Write it as a .gif, or its last tick as a .png"},
            {"ticks", "N", "Stop the picture at this tick"},
            KEEL_PICTURE_OPTIONS,
            {"set", "NAME=VALUE", "Change a setting, such as display.mono; the game's tunables are the replay's"},
            {"game", "DIR", "The folder of a game in Lua, if it has moved since"},
            {"assets", "DIR|FILE", "Use the assets in a folder or a pack, not the built-in ones"},
            {0},
        },
    .run = run,
};
