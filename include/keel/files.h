/* How the core reaches files: three callbacks that the host fills in.
 *
 *     keel_files files = {.user = folder, .read = read_file, .write = write_file, .rename = rename_file};
 *     keel_save_load(&save, &files, "progress.sav", &error);
 *
 * What a name means is up to the host. `error` may be NULL; a callback that fails fills it, naming the file. */
#ifndef KEEL_FILES_H
#define KEEL_FILES_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_files {
    void *user;

    /* Reads a whole file and sets `size`. KEEL_NOT_FOUND only if there is no such file, KEEL_FULL if it is longer than
     * `capacity`, and otherwise KEEL_IO. `capacity` is 0 when Keel only asks whether a name is free. */
    keel_status (*read)(void *user, const char *name, void *buffer, size_t capacity, size_t *size, keel_error *error);

    /* Creates or replaces a file, whole or not at all, even if the disk fills or the program is killed. */
    keel_status (*write)(void *user, const char *name, const void *bytes, size_t size, keel_error *error);

    /* Keel has made sure that `to` is free. */
    keel_status (*rename)(void *user, const char *from, const char *to, keel_error *error);
} keel_files;

KEEL_END_DECLS

#endif
