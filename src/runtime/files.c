#include "keel/format.h"
#include "runtime/files_aside.h"

#include <string.h>

enum { LONGEST_NAME = 1024, MOST_KEPT = 999 };

bool keel_files_set_aside(const keel_files *files, const char *name, char suffix[KEEL_FILES_SUFFIX_SIZE])
{
    if (!files->rename || strlen(name) > LONGEST_NAME) {
        return false;
    }
    for (int number = 1; number <= MOST_KEPT; number++) {
        char aside[LONGEST_NAME + KEEL_FILES_SUFFIX_SIZE];
        size_t size = 0;
        keel_format(suffix, KEEL_FILES_SUFFIX_SIZE, ".damaged-%d", number);
        keel_format(aside, sizeof aside, "%s%s", name, suffix);
        if (files->read(files->user, aside, suffix, 0, &size, NULL) == KEEL_NOT_FOUND) {
            return files->rename(files->user, name, aside, NULL) == KEEL_OK;
        }
    }
    return false;
}
