#include "cli/script_folder.h"

#include "host/headless/folder.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static void folder_above(const char *path, char folder[KEEL_PATH_SIZE])
{
    int length = (int)(keel_path_name(path) - path);
    keel_format(folder, KEEL_PATH_SIZE, "%.*s%s", length, path, length > 0 ? "" : ".");
}

static void folder_meant(const char *path, char folder[KEEL_PATH_SIZE])
{
    if (strcmp(keel_path_name(path), "main.lua") == 0) {
        folder_above(path, folder);
    } else {
        keel_format(folder, KEEL_PATH_SIZE, "%s", path);
    }
}

bool keel_script_folder_is(const char *path)
{
    char folder[KEEL_PATH_SIZE], main_file[KEEL_PATH_SIZE];
    struct stat facts;
    folder_meant(path, folder);
    return path[0] && keel_path_join(main_file, folder, "main.lua", NULL) && stat(main_file, &facts) == 0;
}

/* The name goes into file names, commands and pages, so "My Game!" becomes "my-game". */
static void name_after(const char *folder, char name[KEEL_REPLAY_NAME_SIZE])
{
    char whole[KEEL_PATH_SIZE];
    size_t length = 0;
    for (const char *at = keel_path_name(folder); *at; at++) {
        char letter = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' || letter & 0x80) {
            whole[length++] = letter;
        } else if (length > 0 && whole[length - 1] != '-') {
            whole[length++] = '-';
        }
    }
    whole[length - (length > 0 && whole[length - 1] == '-')] = '\0';
    keel_format(name, KEEL_REPLAY_NAME_SIZE, "%s", whole[0] ? whole : "game");
}

/* Results go to standard output, so what a script prints does not. */
static void print_line(void *user, const char *line)
{
    (void)user;
    fprintf(stderr, "%s\n", line);
}

static double processor_seconds(void *user)
{
    (void)user;
    return (double)clock() / CLOCKS_PER_SEC;
}

/* A replay is made to be shared, so it says "~" in place of the home folder, which holds a person's name. */
static void hide_home(const char *path, char hidden[KEEL_PATH_SIZE])
{
    char home[KEEL_PATH_SIZE];
    size_t length = getenv("HOME") && realpath(getenv("HOME"), home) ? strlen(home) : 0;
    bool inside = length > 1 && strncmp(path, home, length) == 0 && (path[length] == '/' || !path[length]);
    keel_format(hidden, KEEL_PATH_SIZE, "%s%s", inside ? "~" : "", path + (inside ? length : 0));
}

static void restore_home(const char *hidden, char path[KEEL_PATH_SIZE])
{
    const char *home = hidden[0] == '~' ? getenv("HOME") : NULL;
    keel_format(path, KEEL_PATH_SIZE, "%s%s", home ? home : "", hidden + (home != NULL));
}

keel_status keel_script_folder_retry(keel_cli *cli, keel_error *error)
{
    keel_script_folder *folder = cli->script;
    keel_watch_clear(&folder->watch);
    free(folder->pack);
    keel_importer importer = {.warn = keel_cli_importer.warn, .depend = keel_watch_depend, .user = &folder->watch};
    folder->pack = keel_import_folder(&importer, folder->typed, error);
    keel_script_desc desc = {.name = folder->name,
                             .pack = folder->pack,
                             .folder = folder->recorded,
                             .print = print_line,
                             .clock = processor_seconds};
    if (!folder->pack || !keel_script_init(folder->script, keel_script_size(), &desc, error)) {
        return error->status;
    }
    cli->game = keel_script_game(folder->script);
    return KEEL_OK;
}

keel_status keel_script_folder_open(keel_cli *cli, const char *path, const char *name, keel_error *error)
{
    if (!keel_script_folder_is(path)) {
        return keel_fail(error, KEEL_NOT_FOUND, "%s: there is no main.lua here; 'keel new DIR' starts a game", path);
    }
    keel_script_folder *folder = calloc(1, sizeof *folder);
    if (!folder || !(folder->script = malloc(keel_script_size()))) {
        free(folder);
        return keel_fail_memory(error);
    }
    folder_meant(path, folder->typed);
    if (!realpath(folder->typed, folder->folder)) {
        keel_path_fail(error, path, "read the folder");
        keel_script_folder_free(folder);
        return KEEL_IO;
    }
    name_after(name ? name : folder->folder, folder->name);
    hide_home(folder->folder, folder->recorded);
    cli->script = folder;
    return keel_script_folder_retry(cli, error);
}

static bool holds_game(const char *path, const char *name)
{
    char folder[KEEL_PATH_SIZE], own_name[KEEL_REPLAY_NAME_SIZE];
    if (!keel_script_folder_is(path) || !realpath(path, folder)) {
        return false;
    }
    name_after(folder, own_name);
    return strcmp(own_name, name) == 0;
}

keel_status keel_script_folder_find(keel_cli *cli, const keel_replay *replay, const char *replay_path,
                                    keel_error *error)
{
    const char *given = keel_cli_value(cli, "game");
    if (given) {
        return keel_script_folder_open(cli, given, replay->game, error);
    }
    /* Where it was; then, for a replay from another machine, the folder of that name here or by the replay. */
    const char *recorded = replay->folder ? replay->folder : replay->game, *bare = keel_path_name(recorded);
    char original[KEEL_PATH_SIZE], around[KEEL_PATH_SIZE], beside[KEEL_PATH_SIZE];
    restore_home(recorded, original);
    folder_above(replay_path, around);
    keel_format(beside, sizeof beside, "%s/%s", around, bare);
    const char *places[] = {original, ".", bare, around, beside};
    for (int32_t i = 0; i < KEEL_COUNT_OF(places); i++) {
        if (holds_game(places[i], replay->game)) {
            return keel_script_folder_open(cli, places[i], replay->game, error);
        }
    }
    return keel_fail(error, KEEL_NOT_FOUND, "its game '%s' is not at %.300s; give the game's folder with --game DIR",
                     replay->game, recorded);
}

void keel_script_folder_free(keel_script_folder *folder)
{
    if (folder) {
        keel_watch_clear(&folder->watch);
        free(folder->pack);
        free(folder->script);
        free(folder);
    }
}
