/* Puts the shared libraries that a Linux program needs into an export, with their licences. */
#ifndef KEEL_CLI_EXPORT_LIBRARIES_H
#define KEEL_CLI_EXPORT_LIBRARIES_H

#include "cli/export.h"

/* Keel's and the game's own go in lib/. Each of the system's goes in a folder of its own, spare/NAME/, so that a
 * launcher can pick those that another machine lacks. The C library stays behind. */
bool keel_export_libraries(keel_export *job, const char *program);

#endif
