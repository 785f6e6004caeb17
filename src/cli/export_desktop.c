/* A folder that plays one game on a Linux machine without Keel: the running program, its libraries, and a launcher. */
#include "cli/export.h"
#include "cli/export_libraries.h"
#include "cli/script_folder.h"
#include "host/headless/folder.h"
#include "host/headless/tool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The machine's own libraries come first, because its graphics and sound drivers are built against them. The loader
 * itself expands $ORIGIN, so the folder's path may hold a colon. */
static const char launcher[] =
    "#!/bin/sh\n"
    "# Plays the game. A library in spare/ is used only if this machine lacks it.\n"
    "here=$(dirname -- \"$(readlink -f -- \"$0\")\")\n"
    "export LD_LIBRARY_PATH=\"\\$ORIGIN/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n"
    "tried=\n"
    "while [ \"$tried\" != \"$LD_LIBRARY_PATH\" ]; do\n"
    "    tried=$LD_LIBRARY_PATH\n"
    "    for name in $(LD_TRACE_LOADED_OBJECTS=1 \"$here/bin/game\" | sed -n 's/ => not found//p'); do\n"
    "        case :$LD_LIBRARY_PATH: in\n"
    "        *\"/spare/$name:\"*) ;;\n"
    "        *) LD_LIBRARY_PATH=$LD_LIBRARY_PATH:\\$ORIGIN/../spare/$name ;;\n"
    "        esac\n"
    "    done\n"
    "done\n";

static bool add_launcher(keel_export *job, const char *game)
{
    const char *text = keel_export_text(job, "%sexec \"$here/bin/game\" play %s \"$@\"\n", launcher, game);
    const char *path = keel_export_text(job, "%s/play", job->stage);
    return keel_export_write(job, "play", text, strlen(text)) &&
           (chmod(path, 0755) == 0 || keel_path_fail(&job->error, path, "make it runnable"));
}

/* The folder keeps the game's name, which its saves and replays go by. */
static bool add_script_folder(keel_export *job, const keel_script_folder *script)
{
    const char *place = keel_export_text(job, "game/%s", script->name);
    if (!keel_export_copy(job, place, script->folder)) {
        return false;
    }
    keel_pack *copy = keel_import_folder(NULL, keel_export_text(job, "%s/%s", job->stage, place), NULL);
    bool whole = copy && copy->size == script->pack->size && memcmp(copy, script->pack, copy->size) == 0;
    free(copy);
    if (!whole) {
        keel_fail(&job->error, KEEL_NOT_FOUND,
                  "%s: a level or a picture uses a file that is hidden, or outside this folder; move that file in",
                  script->typed);
    }
    return whole && add_launcher(job, keel_export_text(job, "\"$here/%s\"", place));
}

static bool add_game(keel_export *job)
{
    const keel_cli *cli = job->cli;
    return cli->script ? add_script_folder(job, cli->script) : add_launcher(job, cli->own_game ? "" : job->game->name);
}

static bool add_readme(keel_export *job)
{
    const keel_game *game = job->game;
    const char *text = keel_export_text(job,
                                        "%s\n%s%s\n"
                                        "To play on Linux, run ./play in this folder. Nothing needs installing.\n"
                                        "Esc pauses, and shows the options and controls. F11 fills the screen.\n"
                                        "Saves are in ~/.local/share/keel/%s%s.\n\n"
                                        "Made with Keel. Its licence, and those of the libraries, are in licenses/.\n",
                                        game->title ? game->title : game->name, game->summary ? game->summary : "",
                                        game->summary ? "\n" : "", job->cli->script ? "lua/" : "", game->name);
    return keel_export_write(job, "README.txt", text, strlen(text));
}

static bool fill(keel_export *job)
{
    char program[KEEL_PATH_SIZE];
    if (!keel_tool_find_self(program)) {
        keel_fail(&job->error, KEEL_UNSUPPORTED, "export desktop works on Linux only, with /proc mounted");
        return false;
    }
    return keel_export_copy(job, "bin/game", program) && add_game(job) && add_readme(job) &&
           keel_export_write_license(job, "licenses/keel.txt") && keel_export_libraries(job, program);
}

static int run(keel_cli *cli)
{
    return keel_export_command(cli, fill);
}

const keel_cli_command keel_export_desktop_command = {
    .name = "export desktop",
    .summary = "Write a folder that plays the game on a Linux machine without Keel",
    .example = "--out dist",
    .game_use = KEEL_CLI_NAMES_GAME,
    .options = (const keel_cli_option[]){KEEL_EXPORT_OUT_OPTION, {0}},
    .run = run,
};
