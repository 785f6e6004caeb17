/* Lua's own source, which the browser's build compiles. Keel holds no copy of it. */
#ifndef KEEL_CLI_EXPORT_WEB_LUA_H
#define KEEL_CLI_EXPORT_WEB_LUA_H

#include "cli/export.h"

/* The full path of the folder of lua.h and lapi.c: under --lua-source, or else in the cache, where it is put the first
 * time from the distribution's source package. Adds Lua's licence to the stage. NULL on failure. */
const char *keel_export_web_lua(keel_export *job);

#endif
