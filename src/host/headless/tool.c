#include "host/headless/tool.h"

#include "host/headless/folder.h"
#include "import/buffer.h"
#include "keel/format.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool keel_tool_find(const char *name, char path[KEEL_PATH_SIZE])
{
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
        int length = (int)strcspn(at, ":");
        keel_format(path, KEEL_PATH_SIZE, "%.*s%s%s", length, at, length > 0 ? "/" : "./", name);
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && access(path, X_OK) == 0) {
            return true;
        }
        at += length;
        if (!*at) {
            return false;
        }
    }
}

bool keel_tool_find_self(char path[KEEL_PATH_SIZE])
{
    return realpath("/proc/self/exe", path) != NULL;
}

/* Returns 0, or the reason as an errno. */
static int start(pid_t *child, const char *const *words, const int pipe_ends[2])
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause == 0) {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDERR_FILENO);
        cause = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return cause;
}

static char *read_to_end(int file, keel_error *error)
{
    keel_buffer text = {0};
    char piece[4096];
    for (ssize_t count; (count = read(file, piece, sizeof piece)) > 0 || (count < 0 && errno == EINTR);) {
        keel_buffer_add(&text, piece, count > 0 ? (size_t)count : 0);
    }
    return keel_buffer_take(&text, error);
}

static bool ends_well(pid_t child, const char *name, keel_error *error)
{
    int status;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return keel_path_fail(error, name, "wait for it");
        }
    }
    if (WIFSIGNALED(status)) {
        keel_fail(error, KEEL_IO, "%s was stopped by signal %d", name, WTERMSIG(status));
    } else if (WEXITSTATUS(status) != 0) {
        keel_fail(error, KEEL_IO, "%s failed with status %d", name, WEXITSTATUS(status));
    }
    return status == 0;
}

bool keel_tool_run(const char *const *words, char **output, keel_error *error)
{
    *output = NULL;
    int pipe_ends[2];
    if (pipe(pipe_ends) != 0) {
        return keel_path_fail(error, words[0], "run it");
    }
    /* A daemon that the program leaves behind must not hold the pipe open. */
    fcntl(pipe_ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(pipe_ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child;
    int cause = start(&child, words, pipe_ends);
    close(pipe_ends[1]);
    *output = cause == 0 ? read_to_end(pipe_ends[0], error) : NULL;
    close(pipe_ends[0]);
    errno = cause;
    return cause == 0 ? ends_well(child, words[0], error) && *output : keel_path_fail(error, words[0], "run it");
}
