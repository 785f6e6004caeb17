/* A folder with main.lua, as a game. */
#ifndef KEEL_CLI_SCRIPT_FOLDER_H
#define KEEL_CLI_SCRIPT_FOLDER_H

#include "cli/cli.h"
#include "host/headless/desktop.h"
#include "host/headless/watch.h"
#include "keel/replay.h"
#include "lua/script/script.h"

struct keel_script_folder {
    char typed[KEEL_PATH_SIZE];    /* as the user named it */
    char folder[KEEL_PATH_SIZE];   /* its full path */
    char recorded[KEEL_PATH_SIZE]; /* as replays name it */
    char name[KEEL_REPLAY_NAME_SIZE];
    keel_script *script;

    /* A launch takes these two over. */
    keel_pack *pack;
    keel_watch watch;
};

/* True for a folder that has main.lua, and for the path of that file. */
bool keel_script_folder_is(const char *path);

/* Sets the command line's `script` and `game`. `name` may be NULL for the folder's own. After a failure to load, the
 * `script` is there to try again with. */
keel_status keel_script_folder_open(keel_cli *cli, const char *path, const char *name, keel_error *error);
keel_status keel_script_folder_retry(keel_cli *cli, keel_error *error);

/* Opens the game of a replay: in the folder that --game names, or else wherever it can be found. */
keel_status keel_script_folder_find(keel_cli *cli, const keel_replay *replay, const char *replay_path,
                                    keel_error *error);

/* Shows `error` in a window until the folder's files have been mended, or the window is closed. True if they were. */
bool keel_script_folder_wait(keel_cli *cli, keel_error *error);

void keel_script_folder_free(keel_script_folder *folder);

#endif
