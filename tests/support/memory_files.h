/* A folder in memory behind keel_files, which can be told to fail. */
#ifndef KEEL_TEST_MEMORY_FILES_H
#define KEEL_TEST_MEMORY_FILES_H

#include "keel/files.h"

typedef struct memory_file {
    char name[64]; /* empty for a free slot */
    uint8_t bytes[4096];
    size_t size;
} memory_file;

typedef struct memory_files {
    keel_files callbacks;
    memory_file files[12];
    bool refuse_reads, refuse_writes, refuse_renames;
    int writes;
} memory_files;

void memory_files_init(memory_files *folder);

/* NULL if there is none. */
memory_file *memory_files_find(memory_files *folder, const char *name);

void memory_files_put(memory_files *folder, const char *name, const void *bytes, size_t size);

#endif
