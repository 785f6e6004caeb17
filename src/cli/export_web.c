/* A static folder that plays one game in a browser. src/host/web is the project that it builds. */
#include "cli/export_web_lua.h"
#include "cli/export_web_page.h"
#include "cli/script_folder.h"
#include "host/headless/tool.h"

#include <stdio.h>
#include <unistd.h>

static const char *ask_clang(keel_export *job, const char *question, const char *name)
{
    return keel_export_ask_path(job, (const char *[]){"clang", "--target=wasm32-wasi", question, NULL}, name);
}

/* It generates the binding, and systems name it differently. */
static const char *find_lua(void)
{
    char path[KEEL_PATH_SIZE];
    return keel_tool_find("lua", path) ? "lua" : keel_tool_find("lua54", path) ? "lua54" : "lua5.4";
}

static bool need_toolchain(keel_export *job)
{
    const keel_export_tool tools[] = {
        {"cmake", "cmake"},
        {"ninja", "ninja-build"},
        {"clang", "clang"},
        {ask_clang(job, "-print-prog-name=wasm-ld", "wasm-ld"), "lld"},
        {ask_clang(job, "-print-prog-name=llvm-ar", "llvm-ar"), "llvm"},
        {ask_clang(job, "-print-file-name=crt1-reactor.o", "WASI's C library"), "wasi-libc"},
        {ask_clang(job, "-print-libgcc-file-name", "clang's runtime for wasm32"), "libclang-rt-dev-wasm32"},
        {job->cli->script ? find_lua() : NULL, "lua5.4"},
        {0},
    };
    return keel_export_need(job, tools);
}

/* The flags are set in full, since any in the environment are meant for the desktop. */
static bool build(keel_export *job, const char *target, const char *own_game, const char *lua_source)
{
    const char *configure[] = {"cmake",
                               "-GNinja",
                               keel_export_text(job, "-S%s/src/host/web", job->support),
                               keel_export_text(job, "-B%s", job->build),
                               keel_export_text(job, "--toolchain=%s/cmake/toolchains/wasm32.cmake", job->support),
                               "-DCMAKE_BUILD_TYPE=Release",
                               "-DCMAKE_C_FLAGS=",
                               "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--stack-first",
                               keel_export_text(job, "-DKEEL_PACKER=%s", job->packer),
                               keel_export_text(job, "-DKEEL_OWN_GAME=%s", own_game),
                               keel_export_text(job, "-DKEEL_LUA_SOURCE=%s", lua_source),
                               NULL};
    if (access(keel_export_text(job, "%s/keel/libkeel_core.a", job->build), F_OK) != 0) {
        fputs("Compiling Keel for the browser. Later exports reuse it.\n", stderr);
    }
    return keel_export_run(job, configure) &&
           keel_export_run(job,
                           (const char *[]){"cmake", "--build", job->build, "--target", target, "--", "--quiet", NULL});
}

/* A little of the C library is linked in. */
static bool add_licenses(keel_export *job)
{
    const char *c_library = "/usr/share/doc/wasi-libc/copyright";
    return keel_export_write_license(job, "licenses/keel.txt") &&
           (access(c_library, R_OK) != 0 || keel_export_copy(job, "licenses/wasi-libc.txt", c_library));
}

static bool fill(keel_export *job)
{
    const keel_cli *cli = job->cli;
    const char *own_game = keel_export_own_sources(job);
    if (!own_game || !need_toolchain(job) || !keel_export_begin_build(job)) {
        return false;
    }
    const char *lua_source = cli->script ? keel_export_web_lua(job) : "";
    const char *target = cli->script ? "script" : cli->own_game ? "own" : job->game->name;
    return lua_source && build(job, target, own_game, lua_source) &&
           keel_export_web_page(job, keel_export_text(job, "%s/%s.wasm", job->build, target),
                                cli->script ? cli->script->pack : NULL) &&
           add_licenses(job);
}

static int run(keel_cli *cli)
{
    return keel_export_command(cli, fill);
}

const keel_cli_command keel_export_web_command = {
    .name = "export web",
    .summary = "Write a static folder that plays the game in a browser, ready for itch.io",
    .example = "--out web",
    .game_use = KEEL_CLI_NAMES_GAME,
    .options =
        (const keel_cli_option[]){
            KEEL_EXPORT_OUT_OPTION,
            {"lua-source", "DIR", "For a game in Lua: the source of Lua 5.4, if apt is not to fetch it"},
            {0},
        },
    .run = run,
};
