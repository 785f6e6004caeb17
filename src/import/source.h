/* What every importer does with its source files. Errors come back with the file's name already in them. */
#ifndef KEEL_IMPORT_SOURCE_H
#define KEEL_IMPORT_SOURCE_H

#include "keel/import.h"

enum { KEEL_IMPORT_FILE_LIMIT = 256 << 20, KEEL_SOURCE_PATH_SIZE = 4096 };

/* A file of this name marks a folder that `keel export` wrote. */
#define KEEL_EXPORT_MARK ".keel-export"

/* Warns "PATH:LINE: message", or "PATH: message" if `line` is 0. */
void keel_import_warn(const keel_importer *importer, const char *path, int32_t line, const char *format, ...)
    KEEL_PRINTF(4);

void keel_import_depend(const keel_importer *importer, const char *path);

/* keel_file_read within the limit above, telling the importer. */
uint8_t *keel_import_read(const keel_importer *importer, const char *path, size_t *size, keel_error *error);

/* The same for text, as UTF-8 with no byte-order mark: from UTF-8 or UTF-16, else from the encoding that an XML
 * declaration names, else from Windows-1252. */
char *keel_import_read_text(const keel_importer *importer, const char *path, size_t *size, keel_error *error);

/* Its second half. It takes over `bytes`, which are from malloc and followed by a zero. */
char *keel_import_decode_text(uint8_t *bytes, const char *path, size_t *size, keel_error *error);

/* The path, from malloc, of the file that the file `from` calls `reference`. Backslashes and a wrong case are
 * forgiven, and a path from another machine is tried by its last parts. NULL for a URL or a missing file; that error
 * has no place in it, since only the caller knows the line. */
char *keel_import_resolve(const keel_importer *importer, const char *from, const char *reference, keel_error *error);

enum { KEEL_IDENTITY_SIZE = 48 };

/* Writes a word that is the same for every path to one file. */
void keel_path_identity(const char *path, char identity[KEEL_IDENTITY_SIZE]);

/* What follows the last slash. */
const char *keel_path_name(const char *path);
/* The last dot of the name and what follows, or the "" at its end. */
const char *keel_path_extension(const char *path);
/* In either case. `extension` is like ".png". */
bool keel_path_has_extension(const char *path, const char *extension);

/* Fails, as keel_file_write would, where it can be told beforehand. Writes nothing. */
keel_status keel_file_check_writable(const char *path, keel_error *error);

#endif
