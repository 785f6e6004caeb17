/* Editors' files to asset blocks, on the desktop. keel/import_media.h has images, sheets, fonts and sounds.
 *
 *     keel_map *map = keel_import_map(NULL, "levels/bay.tmx", NULL, &error);
 *     ...
 *     free(map);
 *
 * An importer returns one block from malloc, or NULL and an error that names the file, the line and the cause. */
#ifndef KEEL_IMPORT_H
#define KEEL_IMPORT_H

#include "keel/map.h"
#include "keel/pack.h"

KEEL_BEGIN_DECLS

/* How to import, and whom to tell. Any field may be zero, and so may a pointer to the whole. */
typedef struct keel_importer {
    void (*warn)(void *user, const char *message);
    /* Told of each file or folder that is read or looked for in vain: a change to any of them may change the result. */
    void (*depend)(void *user, const char *path);
    void *user;
    bool images_optional; /* an image that a map lacks is a warning, and its tiles have no picture */
} keel_importer;

/* A Tiled map in XML or JSON, or a level of an LDtk project: the named one, or the first if `level` is NULL. */
keel_map *keel_import_map(const keel_importer *importer, const char *path, const char *level, keel_error *error);

/* Every level in such a file. A Tiled map is named after its file, and an LDtk level "LEVEL" or "WORLD/LEVEL". */
keel_pack *keel_import_levels(const keel_importer *importer, const char *path, keel_error *error);

/* Every asset in a folder and those below it. The same files always give the same bytes. */
keel_pack *keel_import_folder(const keel_importer *importer, const char *folder, keel_error *error);

/* A file's bytes from malloc, followed by a zero that `*size` does not count. NULL if it cannot be read, is not a
 * plain file, or holds more than `limit` bytes. */
void *keel_file_read(const char *path, size_t limit, size_t *size, keel_error *error);

/* Writes a file whole or not at all: after a failure or a power cut it holds the old bytes or the new. What a
 * killed writer leaves behind goes with the next write to that folder. A pipe or a device such as /dev/stdout is simply
 * written to. */
keel_status keel_file_write(const char *path, const void *bytes, size_t size, keel_error *error);

KEEL_END_DECLS

#endif
