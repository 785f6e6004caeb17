/* Finds and runs other programs. No shell takes part, so a word reaches the program as it is. */
#ifndef KEEL_HOST_TOOL_H
#define KEEL_HOST_TOOL_H

#include "host/headless/desktop.h"

/* Looks along PATH. */
bool keel_tool_find(const char *name, char path[KEEL_PATH_SIZE]);

/* The running program's own file. False on a system that does not tell. */
bool keel_tool_find_self(char path[KEEL_PATH_SIZE]);

/* Runs `words`, which end with NULL, with no input, and is true if it exits with 0. Either way `*output` is all that
 * it printed, from malloc, or NULL if it never ran. */
bool keel_tool_run(const char *const *words, char **output, keel_error *error);

#endif
