/* The files of src/starter, built into the program. */
#ifndef KEEL_CLI_STARTER_H
#define KEEL_CLI_STARTER_H

#include <stddef.h>

typedef struct keel_starter_file {
    const char *path; /* from src/starter, such as "lua/main.lua" */
    const char *bytes;
    size_t size;
} keel_starter_file;

/* Ends with {0}. */
extern const keel_starter_file keel_starter_files[];

#endif
