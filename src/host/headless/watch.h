/* Notices when any of a set of files or folders is saved, replaced, made or removed. Start with {0}. */
#ifndef KEEL_HOST_WATCH_H
#define KEEL_HOST_WATCH_H

#include "keel/common.h"

typedef struct keel_watch {
    struct keel_watched *files;
    size_t count, capacity;
} keel_watch;

/* Call it before reading the file, so that a save in between is not missed. */
void keel_watch_add(keel_watch *watch, const char *path);

/* The same, as a keel_importer's `depend`. */
void keel_watch_depend(void *watch, const char *path);

bool keel_watch_changed(const keel_watch *watch);

/* True if `path` is one of the files, under any of its names. */
bool keel_watch_holds(const keel_watch *watch, const char *path);

/* Empties it and frees its memory. */
void keel_watch_clear(keel_watch *watch);

#endif
