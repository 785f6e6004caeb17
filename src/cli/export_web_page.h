/* A game as one HTML file. It asks for nothing else, so it plays from a disk and in a sandboxed frame, where a browser
 * would refuse to fetch. */
#ifndef KEEL_CLI_EXPORT_WEB_PAGE_H
#define KEEL_CLI_EXPORT_WEB_PAGE_H

#include "cli/export.h"

/* Writes index.html into the stage. `program` is the path of a .wasm; `pack` is a Lua game's, and otherwise NULL. */
bool keel_export_web_page(keel_export *job, const char *program, const keel_pack *pack);

#endif
