#include "cli/launch.h"

#include "cli/script_folder.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"
#include "keel/seed.h"
#include "runtime/session_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Address space, not memory: pages are touched only as they are used. */
enum { APP_SIZE = 320 << 20, HISTORY_SIZE = 64 << 20, RECORDING_SIZE = 32 << 20, SAVE_SIZE = 1 << 20 };

const keel_cli_option keel_launch_options[] = {
    {"level", "NAME|FILE", "A built-in level, or a Tiled or LDtk file (FILE:LEVEL picks one of several)"},
    {"seed", "N|WORD", "From 0 to 4294967295, or a word"},
    {"set", "NAME=VALUE", "Set a tunable; repeatable"},
    {"config", "FILE", "Set tunables from a file; repeatable"},
    {"assets", "DIR|FILE", "Use the assets in a folder or a pack, not the built-in ones"},
    {0},
};

static void print_message(void *user, keel_log_level level, const char *text)
{
    if (level >= KEEL_LOG_WARNING) {
        fprintf(stderr, "%s: %s\n", ((const keel_launch *)user)->cli->program, text);
    }
}

static keel_status make_app(keel_launch *launch, keel_launch_kind kind, keel_error *error)
{
    const keel_game *game = launch->cli->game;
    bool window = kind == KEEL_LAUNCH_WINDOW;
    keel_files saves = keel_desktop_files(launch->data_folder), files = keel_desktop_files(NULL);
    char save_name[KEEL_PATH_SIZE]; /* a folder named "racer" must not reach the racer's saves */
    keel_format(save_name, sizeof save_name, "%s%s", launch->cli->script ? "lua/" : "", game->name);
    keel_app_desc desc = {
        .game = game,
        .pack = launch->sources->pack,
        .levels = keel_sources_levels(launch->sources),
        .saves = window && keel_desktop_data_folder(save_name, launch->data_folder) ? &saves : NULL,
        .files = &files,
        .record_to = keel_cli_value(launch->cli, "record"),
        .history_size = window ? HISTORY_SIZE : 0,
        .recording_size = RECORDING_SIZE,
        .save_size = SAVE_SIZE,
        .user = launch,
        .clock = keel_desktop_clock,
        .heap = keel_desktop_heap,
        .log = print_message,
    };
    launch->memory = malloc(APP_SIZE);
    if (!launch->memory) {
        return keel_fail_memory(error);
    }
    launch->app = keel_app_init(launch->memory, APP_SIZE, &desc, error);
    return launch->app ? KEEL_OK : KEEL_INVALID;
}

static keel_status show_overlays(const keel_launch *launch, keel_error *error)
{
    keel_status status = KEEL_OK;
    int32_t place = 0;
    for (const char *name; status == KEEL_OK && (name = keel_cli_next_value(launch->cli, "overlay", &place));) {
        status = keel_app_show_overlay(launch->app, name, true, error);
    }
    return status;
}

keel_status keel_launch_check_output(const keel_launch *launch, const char *option, keel_error *error)
{
    const char *path = keel_cli_value(launch->cli, option);
    if (!path) {
        return KEEL_OK;
    }
    if (keel_file_check_writable(path, error) != KEEL_OK) {
        return KEEL_IO;
    }
    if (keel_watch_holds(&launch->watched_sources, path) || keel_watch_holds(&launch->watched_configs, path)) {
        return keel_fail(error, KEEL_INVALID, "%s: the run reads this file; give --%s another name", path, option);
    }
    return KEEL_OK;
}

/* What starts like a number must be one, so that a slip such as "12x" is reported and not taken for a word. */
static bool read_seed(const keel_cli *cli, int64_t *seed)
{
    const char *text = keel_cli_value(cli, "seed");
    if (text && (unsigned char)text[0] >= 'A') {
        *seed = keel_seed_from_text(text);
        return true;
    }
    return keel_cli_integer(cli, "seed", 0, UINT32_MAX, seed);
}

int keel_launch_begin(keel_launch *launch, const keel_cli *cli, keel_launch_kind kind)
{
    *launch = (keel_launch){.cli = cli, .kind = kind};
    if (cli->script && keel_cli_value(cli, "assets")) {
        return keel_cli_misuse(cli, "a game in Lua takes no --assets, since they are in its folder");
    }
    int64_t seed = kind == KEEL_LAUNCH_WINDOW ? time(NULL) % 1000000 : 1;
    if (!read_seed(cli, &seed)) {
        return KEEL_EXIT_USAGE;
    }
    keel_error error;
    launch->sources = keel_launch_import(launch, &error);
    if (!launch->sources || make_app(launch, kind, &error) != KEEL_OK ||
        keel_launch_configure(launch, &error) != KEEL_OK || show_overlays(launch, &error) != KEEL_OK ||
        keel_launch_check_output(launch, "record", &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    launch->opening = (keel_app_opening){
        .level = launch->sources->map ? launch->sources->level : keel_cli_value(cli, "level"),
        .seed = (uint32_t)seed,
        .fixed_seed = keel_cli_value(cli, "seed") != NULL,
        .autopilot = kind == KEEL_LAUNCH_HEADLESS || keel_cli_value(cli, "autopilot"),
    };
    return KEEL_EXIT_OK;
}

int keel_launch_open(keel_launch *launch)
{
    keel_error error;
    keel_status status = keel_app_open(launch->app, &launch->opening, &error);
    bool shown = launch->kind == KEEL_LAUNCH_WINDOW && keel_app_session(launch->app)->fault.status != KEEL_OK;
    return status == KEEL_OK || shown ? KEEL_EXIT_OK : keel_cli_fail(launch->cli, &error);
}

int keel_launch_end(keel_launch *launch, int status)
{
    keel_error error;
    if (launch->app && status == KEEL_EXIT_OK && keel_app_close(launch->app, &error) != KEEL_OK) {
        status = keel_cli_fail(launch->cli, &error);
    }
    if (launch->app && status == KEEL_EXIT_OK && launch->kind == KEEL_LAUNCH_HEADLESS &&
        keel_session_check(keel_app_session(launch->app), &error) != KEEL_OK) {
        status = keel_cli_fail(launch->cli, &error);
    }
    keel_watch_clear(&launch->watched_sources);
    keel_watch_clear(&launch->watched_configs);
    keel_sources_free(launch->sources);
    free(launch->configured);
    free(launch->memory);
    return status;
}
