/* A .pdx for the Playdate and its simulator, built against the user's own SDK. src/host/playdate is the project. */
#include "cli/export.h"
#include "host/headless/desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SCREEN_WIDTH = 400, SCREEN_HEIGHT = 240 };

static bool can_go(keel_export *job)
{
    const keel_game *game = job->game;
    if (job->cli->script) {
        keel_fail(&job->error, KEEL_UNSUPPORTED,
                  "%s is a Lua game, whose interpreter and heap need more memory than the Playdate has; write it in C "
                  "(keel new --c), or in the device's own Lua with keel_playdate_register_lua (docs/playdate.md)",
                  game->name);
        return false;
    }
    if (game->width > SCREEN_WIDTH || game->height > SCREEN_HEIGHT) {
        keel_fail(&job->error, KEEL_UNSUPPORTED,
                  "%s draws %dx%d pixels, and the Playdate's screen has %dx%d; export it for the desktop or the web",
                  game->name, (int)game->width, (int)game->height, SCREEN_WIDTH, SCREEN_HEIGHT);
        return false;
    }
    return true;
}

/* Its full path, or NULL. */
static const char *find_sdk(keel_export *job)
{
    static const char *const parts[] = {"C_API/pd_api.h", "C_API/buildsupport/setup.c",
                                        "C_API/buildsupport/link_map.ld", "bin/pdc"};
    const char *given = getenv("PLAYDATE_SDK_PATH");
    const char *problem = given && *given ? NULL : "PLAYDATE_SDK_PATH is not set";
    for (int32_t i = 0; !problem && i < KEEL_COUNT_OF(parts); i++) {
        if (access(keel_export_text(job, "%s/%s", given, parts[i]), R_OK) != 0) {
            problem = keel_export_text(job, "PLAYDATE_SDK_PATH is %s, which has no %s", given, parts[i]);
        }
    }
    char path[KEEL_PATH_SIZE];
    if (problem || !realpath(given, path)) {
        keel_fail(&job->error, KEEL_NOT_FOUND,
                  "%s; install the Playdate SDK from https://play.date/dev, under Panic's own terms, and set "
                  "PLAYDATE_SDK_PATH to its folder",
                  problem ? problem : "PLAYDATE_SDK_PATH cannot be read");
        return NULL;
    }
    return keel_export_text(job, "%s", path);
}

/* All that is missing is named at once. */
static const char *need_sdk_and_toolchain(keel_export *job)
{
    const char *find_newlib[] = {"arm-none-eabi-gcc", "-print-file-name=libc.a", NULL};
    const keel_export_tool tools[] = {{"cmake", "cmake"},
                                      {"ninja", "ninja-build"},
                                      {"cc", "gcc"},
                                      {"arm-none-eabi-gcc", "gcc-arm-none-eabi"},
                                      {keel_export_ask_path(job, find_newlib, "newlib"), "libnewlib-arm-none-eabi"},
                                      {0}};
    bool equipped = keel_export_need(job, tools);
    keel_error lack = job->error;
    const char *sdk = find_sdk(job);
    if (!sdk && !equipped) {
        keel_error_append(&job->error, ". Also, %s", lack.message);
    }
    return equipped ? sdk : NULL;
}

static int first_line(const char *text)
{
    return (int)strcspn(text, "\r\n");
}

static bool write_pdxinfo(keel_export *job)
{
    const keel_game *game = job->game;
    const char *title = game->title ? game->title : game->name, *summary = game->summary ? game->summary : "";
    const char *text = keel_export_text(
        job, "name=%.*s\nauthor=\ndescription=%.*s\nbundleID=local.keel.%s\nversion=1.0\nbuildNumber=1\n",
        first_line(title), title, first_line(summary), summary, game->name);
    return keel_export_write(job, "Source/pdxinfo", text, strlen(text));
}

static bool fill_source(keel_export *job)
{
    const char *extras = keel_cli_value(job->cli, "source");
    return (!extras || keel_export_copy(job, "Source", extras)) &&
           (access(keel_export_text(job, "%s/Source/pdxinfo", job->stage), F_OK) == 0 || write_pdxinfo(job)) &&
           keel_export_write_license(job, "Source/keel-license.txt");
}

static bool fill(keel_export *job)
{
    if (!can_go(job)) {
        return false;
    }
    const char *own_game = keel_export_own_sources(job);
    const char *sdk = own_game ? need_sdk_and_toolchain(job) : NULL;
    if (!sdk || !fill_source(job) || !keel_export_begin_build(job)) {
        return false;
    }
    if (access(keel_export_text(job, "%s/simulator", job->build), F_OK) != 0) {
        fputs("Compiling Keel for the Playdate and its simulator. Later exports reuse it.\n", stderr);
    }
    return keel_export_run(
        job, (const char *[]){"cmake", keel_export_text(job, "-DSDK=%s", sdk),
                              keel_export_text(job, "-DBUILD=%s", job->build),
                              keel_export_text(job, "-DPROGRAM=%s", job->cli->own_game ? "own" : job->game->name),
                              keel_export_text(job, "-DSOURCE=%s/Source", job->stage),
                              keel_export_text(job, "-DPDX=%s/%s.pdx", job->stage, job->game->name),
                              keel_export_text(job, "-DKEEL_PACKER=%s", job->packer),
                              keel_export_text(job, "-DKEEL_OWN_GAME=%s", own_game), "-P",
                              keel_export_text(job, "%s/src/host/playdate/build.cmake", job->support), NULL});
}

static int run(keel_cli *cli)
{
    return keel_export_command(cli, fill);
}

const keel_cli_command keel_export_playdate_command = {
    .name = "export playdate",
    .summary = "Build a .pdx for the Playdate and its simulator, with the SDK in PLAYDATE_SDK_PATH",
    .example = "--out playdate",
    .game_use = KEEL_CLI_NAMES_GAME,
    .options =
        (const keel_cli_option[]){KEEL_EXPORT_OUT_OPTION,
                                  {"source", "DIR", "More files for pdc, such as your own pdxinfo and launcher art"},
                                  {0}},
    .run = run,
};
