/* Polls rather than asking the system for events: that also follows editors that save by renaming, and network disks.
 */
#include "host/headless/watch.h"

#include "keel/hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct keel_watched {
    char *path;
    uint64_t stamp;
};

static uint64_t stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return 0;
    }
    int64_t marks[] = {facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_size, (int64_t)facts.st_ino};
    return keel_hash(marks, sizeof marks, 0);
}

void keel_watch_add(keel_watch *watch, const char *path)
{
    if (watch->count == watch->capacity) {
        size_t capacity = 2 * watch->capacity + 16;
        struct keel_watched *files = realloc(watch->files, capacity * sizeof *files);
        if (!files) {
            return;
        }
        watch->files = files;
        watch->capacity = capacity;
    }
    char *copy = strdup(path);
    if (copy) {
        watch->files[watch->count++] = (struct keel_watched){copy, stamp_of(path)};
    }
}

void keel_watch_depend(void *watch, const char *path)
{
    keel_watch_add(watch, path);
}

bool keel_watch_changed(const keel_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        if (stamp_of(watch->files[i].path) != watch->files[i].stamp) {
            return true;
        }
    }
    return false;
}

bool keel_watch_holds(const keel_watch *watch, const char *path)
{
    uint64_t stamp = stamp_of(path);
    for (size_t i = 0; stamp != 0 && i < watch->count; i++) {
        if (watch->files[i].stamp == stamp) {
            return true;
        }
    }
    return false;
}

void keel_watch_clear(keel_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        free(watch->files[i].path);
    }
    free(watch->files);
    *watch = (keel_watch){0};
}
