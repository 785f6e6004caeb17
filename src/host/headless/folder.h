/* Whole folders on a desktop. Each call that can fail returns false and an error that names the path. */
#ifndef KEEL_HOST_FOLDER_H
#define KEEL_HOST_FOLDER_H

#include "host/headless/desktop.h"
#include "import/source.h"

/* The error for a call of the C library that has just failed: "PATH: cannot ACTION: cause". Returns false. */
bool keel_path_fail(keel_error *error, const char *path, const char *action);

/* "FOLDER/NAME". */
bool keel_path_join(char path[KEEL_PATH_SIZE], const char *folder, const char *name, keel_error *error);

/* Makes those of the folders above `path` that are missing. */
bool keel_folder_make_above(const char *path, keel_error *error);

typedef bool keel_folder_visitor(void *user, const char *path, const char *name, keel_error *error);

/* Visits what is directly in the folder, in order of name, until a visit returns false. */
bool keel_folder_visit(const char *folder, keel_folder_visitor *visit, void *user, keel_error *error);

/* Copies a file or a folder, following links; a program stays runnable. Hidden names and earlier exports are left out
 * of a folder. */
bool keel_folder_copy(const char *from, const char *to, keel_error *error);

/* Removes a file or a folder with all that it holds, if it is there. Links are not followed. */
bool keel_folder_remove(const char *path, keel_error *error);

#endif
