/* Writes a folder whole or not at all: it is filled under a hidden name beside its place, and then renamed. It takes
 * the place only of nothing, of an empty folder, or of an earlier export that nobody has added to or changed. */
#ifndef KEEL_CLI_EXPORT_STAGE_H
#define KEEL_CLI_EXPORT_STAGE_H

#include "host/headless/desktop.h"

typedef struct keel_export_stage {
    char place[KEEL_PATH_SIZE];
    char work[KEEL_PATH_SIZE];   /* hidden; holds the next two */
    char folder[KEEL_PATH_SIZE]; /* the one to fill */
    char old[KEEL_PATH_SIZE];
    int lock;
} keel_export_stage;

/* Call keel_export_stage_end after it, unless it fails. */
bool keel_export_stage_begin(keel_export_stage *stage, const char *place, keel_error *error);
bool keel_export_stage_commit(keel_export_stage *stage, keel_error *error);
void keel_export_stage_end(keel_export_stage *stage);

#endif
