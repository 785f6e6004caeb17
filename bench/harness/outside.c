/* Rows that another program measures: callgrind, or a script. */
#include "harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs a command with its standard output going to `output`, and returns its exit status. */
static int run(const char *folder, const char *const *command, FILE *output)
{
    pid_t child = fork();
    if (child == 0) {
        if (chdir(folder) == 0 && dup2(fileno(output), STDOUT_FILENO) >= 0) {
            execvp(command[0], (char *const *)command);
        }
        perror(command[0]);
        _Exit(BENCH_FAILED);
    }
    int status = 0;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    rewind(output);
    return exited ? WEXITSTATUS(status) : BENCH_FAILED;
}

static FILE *temporary_file(void)
{
    FILE *file = tmpfile();
    bench_require(file != NULL, "cannot make a temporary file");
    return file;
}

/* Callgrind counts only within this function, which it finds by name. */
void bench_counted_call(bench_work *work, void *scene);
__attribute__((noinline)) void bench_counted_call(bench_work *work, void *scene)
{
    work(scene);
    _Exit(0);
}

static double count_in_profile(const char *path)
{
    static const char label[] = "totals:";
    double count = 0;
    FILE *profile = fopen(path, "r");
    if (profile) {
        for (char line[256]; fgets(line, sizeof line, profile);) {
            count = strncmp(line, label, strlen(label)) == 0 ? strtod(line + strlen(label), NULL) : count;
        }
        fclose(profile);
    }
    return count;
}

bench_result bench_instructions(bench_work *work, void *scene, int64_t items)
{
    if (bench_this_job.counted) {
        bench_counted_call(work, scene);
    }
    char option[sizeof KEEL_BUILD_DIR + 128];
    snprintf(option, sizeof option, "--callgrind-out-file=%s/bench/%s.callgrind", KEEL_BUILD_DIR, bench_this_job.row);
    const char *command[] = {"valgrind",
                             "--tool=callgrind",
                             "--quiet",
                             "--toggle-collect=bench_counted_call*",
                             option,
                             bench_this_job.program,
                             BENCH_COUNTED_OPTION,
                             bench_this_job.row,
                             NULL};
    bench_require(run(".", command, temporary_file()) == 0, "the run under callgrind failed");
    double count = count_in_profile(strchr(option, '=') + 1);
    bench_require(count > 0, "callgrind counted nothing");
    bench_result result = {count / (double)items};
    snprintf(result.detail, sizeof result.detail, "mean of %lld; profile in bench/%s.callgrind of the build",
             (long long)items, bench_this_job.row);
    return result;
}

bench_result bench_script(const char *path)
{
    FILE *output = temporary_file();
    int status = run(KEEL_SOURCE_DIR, (const char *[]){"bash", path, bench_this_job.row, KEEL_BUILD_DIR, NULL}, output);
    if (status == BENCH_SKIPPED) {
        _Exit(BENCH_SKIPPED);
    }
    bench_require(status == 0, "%s failed", path);
    char line[256] = "", *detail = line;
    bench_result result = {fgets(line, sizeof line, output) ? strtod(line, &detail) : 0};
    bench_require(detail != line, "%s printed no number", path);
    detail += strspn(detail, " \t");
    snprintf(result.detail, sizeof result.detail, "%.*s", (int)strcspn(detail, "\n"), detail);
    return result;
}
