#include "cli/cli.h"

#include "cli/starter.h"
#include "host/headless/folder.h"
#include "keel/format.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A starter is a few parts of src/starter, each copied to a place in the new folder. */
typedef struct part {
    const char *from, *to;
} part;

static const part lua_starter[] = {{"lua/", ""}, {"shared/", ""}, {0}};
static const part c_starter[] = {{"c/", ""}, {"shared/", "assets/"}, {0}};

/* Writes "" for a file that is no part of this starter. False if the path is too long. */
static bool place_of(char path[KEEL_PATH_SIZE], const char *folder, const part *parts, const keel_starter_file *file,
                     keel_error *error)
{
    path[0] = '\0';
    for (; parts->from; parts++) {
        if (strncmp(file->path, parts->from, strlen(parts->from)) == 0) {
            char name[KEEL_PATH_SIZE];
            keel_format(name, sizeof name, "%s%s", parts->to, file->path + strlen(parts->from));
            return keel_path_join(path, folder, name, error);
        }
    }
    return true;
}

static bool is_free(const char *path, keel_error *error)
{
    struct stat facts;
    if (lstat(path, &facts) == 0) {
        keel_fail(error, KEEL_IO, "%s is there already, so nothing was written; name another folder", path);
        return false;
    }
    return errno == ENOENT || keel_path_fail(error, path, "write here");
}

/* Removes the file, and the folders between it and `folder` that this leaves empty. */
static void take_back(char *path, const char *folder)
{
    unlink(path);
    for (char *slash; (slash = strrchr(path, '/')) && slash > path + strlen(folder); rmdir(path)) {
        *slash = '\0';
    }
}

/* All of it, or none. */
static bool write_starter(const char *folder, const part *parts, keel_error *error)
{
    char path[KEEL_PATH_SIZE];
    const keel_starter_file *file = keel_starter_files;
    for (; file->path; file++) {
        if (!place_of(path, folder, parts, file, error) || (path[0] && !is_free(path, error))) {
            return false;
        }
    }
    bool existed = access(folder, F_OK) == 0, written = true;
    for (file = keel_starter_files; written && file->path; file++) {
        place_of(path, folder, parts, file, NULL);
        written = !path[0] || (keel_folder_make_above(path, error) &&
                               keel_file_write(path, file->bytes, file->size, error) == KEEL_OK);
    }
    while (!written && file > keel_starter_files) {
        if (place_of(path, folder, parts, --file, NULL) && path[0]) {
            take_back(path, folder);
        }
    }
    if (!written && !existed) {
        rmdir(folder);
    }
    return written;
}

/* As a shell would take it. */
static void print_word(const char *word)
{
    bool plain = !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./")];
    fputs(plain ? "" : "'", stdout);
    for (; *word; word++) {
        fputs(*word == '\'' ? "'\\''" : (char[]){*word, '\0'}, stdout);
    }
    fputs(plain ? "" : "'", stdout);
}

static int run(keel_cli *cli)
{
    const char *folder = cli->operands[0];
    keel_error error;
    if (!folder[0]) {
        return keel_cli_misuse(cli, "new needs the name of a folder");
    }
    bool in_c = keel_cli_value(cli, "c");
    if (!write_starter(folder, in_c ? c_starter : lua_starter, &error)) {
        return keel_cli_fail(cli, &error);
    }
    if (in_c) {
        printf("Made a game in %s; main.c says what is where. Build and play it:\n\n  cd %s", folder,
               folder[0] == '-' ? "./" : "");
        print_word(folder);
        puts("\n  cmake -B build\n  cmake --build build --target play");
        return KEEL_EXIT_OK;
    }
    bool mistakable = folder[0] == '-' || keel_cli_find_game(cli, folder, NULL);
    printf("Made a game in %s. Play it, and edit its main.lua as you do:\n\n  keel play %s", folder,
           mistakable ? "./" : "");
    print_word(folder);
    putchar('\n');
    return KEEL_EXIT_OK;
}

const keel_cli_command keel_new_command = {
    .name = "new",
    .operands = "DIR",
    .summary = "Start a game of your own: a small platformer in Lua or C, to change",
    .example = "mygame",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const keel_cli_option[]){{"c", NULL, "Write it in C, as a CMake project on an installed Keel"}, {0}},
    .run = run,
};
