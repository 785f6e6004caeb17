/* Keeps a damaged file out of harm's way. */
#ifndef KEEL_RUNTIME_FILES_ASIDE_H
#define KEEL_RUNTIME_FILES_ASIDE_H

#include "keel/files.h"

enum { KEEL_FILES_SUFFIX_SIZE = 16 };

/* Adds the first of ".damaged-1", ".damaged-2" and so on that no file has yet to the file's name, and says which. */
bool keel_files_set_aside(const keel_files *files, const char *name, char suffix[KEEL_FILES_SUFFIX_SIZE]);

#endif
