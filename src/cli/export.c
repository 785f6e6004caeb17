#include "cli/export.h"

#include "cli/export_stage.h"
#include "cli/layout.h"
#include "cli/support.h"
#include "host/headless/folder.h"
#include "host/headless/tool.h"
#include "import/buffer.h"
#include "keel/format.h"
#include "keel/hash.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct keel_kept_text {
    struct keel_kept_text *next;
    char text[];
} kept_text;

const char *keel_export_text(keel_export *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    kept_text *kept = length >= 0 ? malloc(sizeof *kept + (size_t)length + 1) : NULL;
    if (!kept) {
        /* Going on with a wrong path could do harm. The next export clears the stage. */
        keel_fail_memory(&job->error);
        exit(keel_cli_fail(job->cli, &job->error));
    }
    va_start(arguments, format);
    vsnprintf(kept->text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    kept->next = job->texts;
    job->texts = kept;
    return kept->text;
}

bool keel_export_need(keel_export *job, const keel_export_tool *tools)
{
    const char *names = "", *packages = " ";
    for (const keel_export_tool *tool = tools; tool->name; tool++) {
        char path[KEEL_PATH_SIZE];
        if (tool->name[0] == '/' ? access(tool->name, F_OK) != 0 : !keel_tool_find(tool->name, path)) {
            names = keel_export_text(job, "%s%s%s", names, *names ? ", " : "", tool->name);
            if (!strstr(packages, keel_export_text(job, " %s ", tool->package))) {
                packages = keel_export_text(job, "%s%s ", packages, tool->package);
            }
        }
    }
    if (*names) {
        keel_fail(&job->error, KEEL_NOT_FOUND, "%s needs %s; on Debian or Ubuntu, run: sudo apt-get install%.*s",
                  job->cli->command->name, names, (int)strlen(packages) - 1, packages);
    }
    return !*names;
}

const char *keel_export_ask_path(keel_export *job, const char *const *words, const char *name)
{
    char *answer = NULL;
    bool found = keel_tool_run(words, &answer, NULL) && answer[0] == '/';
    const char *path = found ? keel_export_text(job, "%.*s", (int)strcspn(answer, "\n"), answer) : name;
    free(answer);
    return path;
}

const char *keel_export_own_sources(keel_export *job)
{
    if (!job->cli->own_game) {
        return "";
    }
    char program[KEEL_PATH_SIZE];
    const char *path = keel_tool_find_self(program) ? keel_export_text(job, "%s.%s.cmake", program, job->target) : "";
    if (access(path, R_OK) != 0) {
        keel_fail(&job->error, KEEL_NOT_FOUND,
                  "export %s compiles the game's sources; add keel_add_%s_export(%s) to its CMakeLists.txt, build it "
                  "again, and run it from its build folder",
                  job->target, job->target, job->cli->program);
        return NULL;
    }
    return path;
}

static const char *cache_folder(keel_export *job)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && cache[0] == '/') {
        return keel_export_text(job, "%s/keel", cache);
    }
    if (home && home[0] == '/') {
        return keel_export_text(job, "%s/.cache/keel", home);
    }
    keel_fail(&job->error, KEEL_NOT_FOUND, "there is nowhere to build; set XDG_CACHE_HOME or HOME to a full path");
    return NULL;
}

bool keel_export_begin_build(keel_export *job)
{
    keel_support support;
    const char *cache = cache_folder(job);
    if (!cache || !keel_support_find(&support, &job->error)) {
        return false;
    }
    job->support = keel_export_text(job, "%s", support.tree);
    job->packer = keel_export_text(job, "%s", support.packer);
    /* An installed file keeps the date of its package, so a build tool may not see that a new version changed it. */
    const char *origin = keel_export_text(job, "%s " KEEL_VERSION_STRING, support.tree);
    job->build =
        keel_export_text(job, "%s/%s-%08x", cache, job->target, (unsigned)keel_hash(origin, strlen(origin), 0));
    if (!keel_folder_make_above(keel_export_text(job, "%s/", job->build), &job->error)) {
        return false;
    }
    job->build_lock = open(job->build, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->build_lock < 0) {
        return keel_path_fail(&job->error, job->build, "build here");
    }
    if (flock(job->build_lock, LOCK_EX | LOCK_NB) != 0) {
        fprintf(stderr, "Waiting for another export that is building in %s\n", job->build);
        flock(job->build_lock, LOCK_EX);
    }
    return true;
}

bool keel_export_run(keel_export *job, const char *const *words)
{
    char *output;
    bool succeeded = keel_tool_run(words, &output, &job->error);
    if (!succeeded && output) {
        fputs(output, stderr);
    }
    free(output);
    return succeeded;
}

bool keel_export_write(keel_export *job, const char *name, const void *bytes, size_t size)
{
    const char *path = keel_export_text(job, "%s/%s", job->stage, name);
    return keel_folder_make_above(path, &job->error) && keel_file_write(path, bytes, size, &job->error) == KEEL_OK;
}

bool keel_export_copy(keel_export *job, const char *name, const char *file_or_folder)
{
    const char *path = keel_export_text(job, "%s/%s", job->stage, name);
    return keel_folder_make_above(path, &job->error) && keel_folder_copy(file_or_folder, path, &job->error);
}

bool keel_export_write_license(keel_export *job, const char *name)
{
    return keel_export_write(job, name, KEEL_LICENSE, strlen(KEEL_LICENSE));
}

int keel_export_command(keel_cli *cli, bool (*fill)(keel_export *job))
{
    const char *out = keel_cli_value(cli, "out");
    const char *target = strchr(cli->command->name, ' ') + 1;
    keel_export_stage stage;
    keel_export job = {.cli = cli, .game = cli->game, .target = target, .stage = stage.folder, .build_lock = -1};
    if (!keel_export_stage_begin(&stage, out, &job.error)) {
        return keel_cli_fail(cli, &job.error);
    }
    bool written = fill(&job) && keel_export_stage_commit(&stage, &job.error);
    keel_export_stage_end(&stage);
    if (job.build_lock >= 0) {
        close(job.build_lock);
    }
    for (kept_text *next; job.texts; job.texts = next) {
        next = job.texts->next;
        free(job.texts);
    }
    if (!written) {
        return keel_cli_fail(cli, &job.error);
    }
    printf("%s: %s for %s\n", out, cli->game->name, target);
    return KEEL_EXIT_OK;
}
