/* Named numbers, flags and choices that people can change, and that code reads as plain fields.
 *
 *     typedef struct jump { float height; } jump;
 *     static const keel_tunable jump_tunables[] = {
 *         KEEL_NUMBER(jump, height, 1, 200, "Pixels that a full jump rises"), {0}};
 *
 *     jump hero = {.height = 48};
 *     keel_tunables_add(&tunables, "hero", &hero, jump_tunables);
 *     keel_tunables_set(&tunables, "hero.height", "64", &error); */
#ifndef KEEL_TUNABLE_H
#define KEEL_TUNABLE_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef enum keel_tunable_kind {
    KEEL_TUNABLE_NUMBER,  /* a float */
    KEEL_TUNABLE_INTEGER, /* an int32_t */
    KEEL_TUNABLE_FLAG,    /* an int32_t, 0 or 1 */
    KEEL_TUNABLE_CHOICE   /* an int32_t index into `choices` */
} keel_tunable_kind;

/* Describes one field of a struct. A table of these ends with {0}. */
typedef struct keel_tunable {
    const char *name;
    const char *help;
    keel_tunable_kind kind;
    size_t offset;
    double min, max;            /* of a number or an integer, inclusive */
    const char *const *choices; /* ends with NULL */
} keel_tunable;

/* clang-format off */
#define KEEL_NUMBER(type, field, min, max, help) {#field, help, KEEL_TUNABLE_NUMBER, offsetof(type, field), min, max, NULL}
#define KEEL_INTEGER(type, field, min, max, help) {#field, help, KEEL_TUNABLE_INTEGER, offsetof(type, field), min, max, NULL}
#define KEEL_FLAG(type, field, help) {#field, help, KEEL_TUNABLE_FLAG, offsetof(type, field), 0, 1, NULL}
#define KEEL_CHOICE(type, field, choices, help) {#field, help, KEEL_TUNABLE_CHOICE, offsetof(type, field), 0, 0, choices}
/* clang-format on */

enum { KEEL_TUNABLE_NAME_SIZE = 48, KEEL_TUNABLE_TEXT_SIZE = 48 };

/* One registered field. */
typedef struct keel_tunable_entry {
    char name[KEEL_TUNABLE_NAME_SIZE];
    const keel_tunable *tunable;
    void *field;
    double initial; /* its value when it was added */
} keel_tunable_entry;

/* A registry over the caller's array: `keel_tunables tunables = {.entries = array, .capacity = 64};` */
typedef struct keel_tunables {
    keel_tunable_entry *entries;
    int32_t capacity;
    int32_t count;
    keel_status status; /* the first failure to add, so that a run of adds needs one check */
} keel_tunables;

/* Registers each field of `table` in `object` as "prefix.field", or as "field" if `prefix` is NULL. Adds all or none:
 * KEEL_FULL without room, KEEL_INVALID for a name that is taken or too long, KEEL_RANGE for a value out of range. */
keel_status keel_tunables_add(keel_tunables *tunables, const char *prefix, void *object, const keel_tunable *table);

/* Forgets the `size` bytes of fields at `object`. */
void keel_tunables_remove(keel_tunables *tunables, const void *object, size_t size);

/* NULL if there is none, and then the error names the nearest. */
const keel_tunable_entry *keel_tunables_find(const keel_tunables *tunables, const char *name, keel_error *error);

/* Finds, parses and stores. On failure the field keeps its value. */
keel_status keel_tunables_set(keel_tunables *tunables, const char *name, const char *text, keel_error *error);

/* Reads a number, a choice's name, or for a flag 0/1, on/off, true/false or yes/no. A refusal gives the range. */
keel_status keel_tunable_parse(const keel_tunable_entry *entry, const char *text, double *value, keel_error *error);

double keel_tunable_get(const keel_tunable_entry *entry);

/* KEEL_RANGE, and no change, for a value that the field does not allow. */
keel_status keel_tunable_put(const keel_tunable_entry *entry, double value, keel_error *error);

/* `value` as text that keel_tunable_parse reads back exactly. */
void keel_tunable_format(const keel_tunable_entry *entry, double value, char *buffer, size_t size);

KEEL_END_DECLS

#endif
