/* Finds the files that a cross build needs: those installed with the keel command, or the source tree of a build. */
#ifndef KEEL_CLI_SUPPORT_H
#define KEEL_CLI_SUPPORT_H

#include "host/headless/desktop.h"

typedef struct keel_support {
    char tree[KEEL_PATH_SIZE]; /* laid out as Keel's source */
    char packer[KEEL_PATH_SIZE];
} keel_support;

/* Looks beside the running program, then beside the `keel` on PATH, which serves a user's own game. */
bool keel_support_find(keel_support *support, keel_error *error);

#endif
