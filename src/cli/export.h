/* What every `keel export TARGET` shares. A target is one command in export_TARGET.c, whose `run` calls
 * keel_export_command with a function that fills `job->stage`:
 *
 *     static bool fill(keel_export *job)
 *     {
 *         return keel_export_need(job, (const keel_export_tool[]){{"clang", "clang"}, {0}}) &&
 *                keel_export_begin_build(job) &&
 *                keel_export_run(job, (const char *[]){"clang", keel_export_text(job, "%s/x.c", job->support), NULL});
 *     }
 *
 * A call that returns false has filled `job->error`. */
#ifndef KEEL_CLI_EXPORT_H
#define KEEL_CLI_EXPORT_H

#include "cli/cli.h"

typedef struct keel_export {
    const keel_cli *cli;
    const keel_game *game;
    const char *target; /* such as "web" */
    const char *stage;  /* an empty folder, by its full path, that becomes --out if all goes well */
    keel_error error;

    /* Set by keel_export_begin_build; all are full paths. */
    const char *support; /* laid out as Keel's source tree: CMakeLists.txt, cmake/, include/, src/, games/ */
    const char *packer;  /* keel_packer, for CMake's KEEL_PACKER */
    const char *build;   /* this target's folder in the user's cache: kept between exports, and locked during one */

    struct keel_kept_text *texts;
    int build_lock;
} keel_export;

/* The row that every target has among its options. */
#define KEEL_EXPORT_OUT_OPTION                                                                                         \
    {                                                                                                                  \
        "out", "DIR", "The folder to write: new, empty, or an earlier export", true                                    \
    }

/* Returns the exit status. */
int keel_export_command(keel_cli *cli, bool (*fill)(keel_export *job));

/* Formats as printf does. The text lasts until the export ends. */
const char *keel_export_text(keel_export *job, const char *format, ...) KEEL_PRINTF(2);

/* A table of these ends with {0}. */
typedef struct keel_export_tool {
    const char *name;    /* a program on PATH, or the full path of any file */
    const char *package; /* Debian's */
} keel_export_tool;

/* Names all that are missing at once, with the command that installs them. */
bool keel_export_need(keel_export *job, const keel_export_tool *tools);

/* The full path that a compiler answers `words` with, or else `name`, which keel_export_need will then not find. */
const char *keel_export_ask_path(keel_export *job, const char *const *words, const char *name);

/* For a user's game in C, the list of its sources that keel_add_TARGET_export left beside it; for any other, "".
 * NULL after an error. */
const char *keel_export_own_sources(keel_export *job);

bool keel_export_begin_build(keel_export *job);

/* Runs a program, with no shell. `words` ends with NULL. What it prints is shown only if it fails. */
bool keel_export_run(keel_export *job, const char *const *words);

/* Each makes `name` within the stage, and the folders above it. A folder is copied as keel_folder_copy does it. */
bool keel_export_write(keel_export *job, const char *name, const void *bytes, size_t size);
bool keel_export_copy(keel_export *job, const char *name, const char *file_or_folder);

/* Keel's own licence, which must go with every export. */
bool keel_export_write_license(keel_export *job, const char *name);

#endif
