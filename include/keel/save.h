/* Named values that outlast the program: progress, records, ghost laps and settings.
 *
 *     keel_save save;
 *     keel_save_init(&save, memory, sizeof memory);
 *     keel_save_load(&save, &files, "progress.sav", &error);
 *     if (lap < keel_save_get_float(&save, "best_lap", 999)) {
 *         keel_save_set_float(&save, "best_lap", lap);
 *     }
 *     keel_save_store(&save, &files, "progress.sav", &error); */
#ifndef KEEL_SAVE_H
#define KEEL_SAVE_H

#include "keel/files.h"

KEEL_BEGIN_DECLS

enum {
    KEEL_SAVE_NAME_SIZE = 128, /* a name has 1 to 127 bytes */
    KEEL_SAVE_HEADER_SIZE = 24 /* each value then takes 7 bytes, its name and itself */
};

/* Its fields are private. */
typedef struct keel_save {
    uint8_t *memory;
    uint32_t capacity, size;
    bool changed;
    bool locked; /* the file holds something that was not loaded, so it must not be replaced */
} keel_save;

/* An empty save in `memory`. KEEL_FULL if that cannot hold a header, and the save then stays empty. */
keel_status keel_save_init(keel_save *save, void *memory, size_t size);

/* Each gives `fallback` if `save` is NULL, the name is missing, or its value is of another type. */
int32_t keel_save_get_int(const keel_save *save, const char *name, int32_t fallback);
float keel_save_get_float(const keel_save *save, const char *name, float fallback);
/* The pointer lasts until the save next changes. */
const char *keel_save_get_text(const keel_save *save, const char *name, const char *fallback);
/* The same, with NULL and a `size` of 0 as the fallback. The bytes are not aligned: copy them out. */
const void *keel_save_get_bytes(const keel_save *save, const char *name, size_t *size);

/* Each does nothing to a NULL save. On failure the old value stays: KEEL_FULL without room, and KEEL_INVALID for a
 * bad name or a float that is not finite. Setting the value that is already there is not a change. */
keel_status keel_save_set_int(keel_save *save, const char *name, int32_t value);
keel_status keel_save_set_float(keel_save *save, const char *name, float value);
keel_status keel_save_set_text(keel_save *save, const char *name, const char *text);
keel_status keel_save_set_bytes(keel_save *save, const char *name, const void *bytes, size_t size);
/* For a best score: sets the integer, unless it is already at least `value`. */
keel_status keel_save_raise_int(keel_save *save, const char *name, int32_t value);

void keel_save_remove(keel_save *save, const char *name);

/* The name of each value in turn; NULL past the last. */
const char *keel_save_name(const keel_save *save, int32_t index);

/* Since it was last loaded or stored. */
bool keel_save_has_changed(const keel_save *save);

/* Replaces the values with a file's. A missing file is an empty save, and KEEL_OK. After any failure the save is
 * empty but usable, and the error is one to show the player. A damaged file (KEEL_MALFORMED) is renamed to
 * NAME.damaged-1, or the next free number. A file that is of a newer version, too large, unreadable or cannot be
 * renamed stays where it is, and keel_save_store will not replace it. */
keel_status keel_save_load(keel_save *save, const keel_files *files, const char *name, keel_error *error);

/* Writes the save if it has changed. After a failure it still counts as changed. */
keel_status keel_save_store(keel_save *save, const keel_files *files, const char *name, keel_error *error);

KEEL_END_DECLS

#endif
