#include "host/headless/desktop.h"

#include "keel/clock.h"
#include "keel/format.h"
#include "keel/import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static char *path_of(char path[KEEL_PATH_SIZE], const char *folder, const char *name)
{
    keel_format(path, KEEL_PATH_SIZE, "%s%s%s", folder ? folder : "", folder ? "/" : "", name);
    return path;
}

static keel_status read_file(void *folder, const char *name, void *buffer, size_t capacity, size_t *size,
                             keel_error *error)
{
    char path[KEEL_PATH_SIZE];
    struct stat facts;
    if (stat(path_of(path, folder, name), &facts) != 0) {
        return keel_fail(error, errno == ENOENT ? KEEL_NOT_FOUND : KEEL_IO, "%s: %s", path, strerror(errno));
    }
    if (S_ISREG(facts.st_mode) && (uintmax_t)facts.st_size > capacity) {
        return keel_fail(error, KEEL_FULL, "%s: it is larger than the %zu bytes kept for it", path, capacity);
    }
    void *bytes = keel_file_read(path, capacity, size, error);
    if (!bytes) {
        return KEEL_IO;
    }
    if (*size > 0) {
        memcpy(buffer, bytes, *size);
    }
    free(bytes);
    return KEEL_OK;
}

/* Failures are left for the write that follows to report. */
static void make_folders_above(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static keel_status write_file(void *folder, const char *name, const void *bytes, size_t size, keel_error *error)
{
    char path[KEEL_PATH_SIZE];
    path_of(path, folder, name);
    if (folder) {
        make_folders_above(path);
    }
    return keel_file_write(path, bytes, size, error);
}

static keel_status rename_file(void *folder, const char *from, const char *to, keel_error *error)
{
    char old_path[KEEL_PATH_SIZE], new_path[KEEL_PATH_SIZE];
    if (rename(path_of(old_path, folder, from), path_of(new_path, folder, to)) != 0) {
        return keel_fail(error, KEEL_IO, "%s: cannot rename it: %s", old_path, strerror(errno));
    }
    return KEEL_OK;
}

keel_files keel_desktop_files(char *folder)
{
    return (keel_files){.user = folder, .read = read_file, .write = write_file, .rename = rename_file};
}

bool keel_desktop_data_folder(const char *game, char folder[KEEL_PATH_SIZE])
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') {
        keel_format(folder, KEEL_PATH_SIZE, "%s/keel/%s", data, game);
    } else if (home && home[0]) {
        keel_format(folder, KEEL_PATH_SIZE, "%s/.local/share/keel/%s", home, game);
    } else {
        return false;
    }
    return true;
}

uint64_t keel_desktop_clock(void *user)
{
    (void)user;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * KEEL_NANOSECONDS_PER_SECOND + (uint64_t)now.tv_nsec;
}

size_t keel_desktop_heap(void *user)
{
    (void)user;
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}
