#include "cli/export_web_lua.h"

#include "host/headless/tool.h"
#include "import/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *download(keel_export *job)
{
    const char *folder = keel_export_text(job, "%s/lua-source", job->build);
    if (access(folder, F_OK) == 0) {
        return folder;
    }
    char apt[KEEL_PATH_SIZE];
    if (keel_tool_find("apt-get", apt)) {
        fputs("Downloading the source package of Lua 5.4.\n", stderr);
        const char *script = keel_export_text(job, "%s/src/host/web/lua/get_source.sh", job->support);
        if (keel_export_run(job, (const char *[]){"sh", script, folder, NULL})) {
            return folder;
        }
    }
    keel_fail(&job->error, KEEL_NOT_FOUND,
              "export web needs the source of Lua 5.4, and could not get the package lua5.4 with apt-get; unpack a "
              "copy, and name its folder with --lua-source");
    return NULL;
}

/* A release of Lua keeps its C files in src/. */
static const char *find_sources(keel_export *job, const char *folder)
{
    for (const char *const *under = (const char *const[]){"/src", "", NULL}; *under; under++) {
        char path[KEEL_PATH_SIZE];
        if (realpath(keel_export_text(job, "%s%s", folder, *under), path) &&
            access(keel_export_text(job, "%s/lapi.c", path), R_OK) == 0) {
            return keel_export_text(job, "%s", path);
        }
    }
    keel_fail(&job->error, KEEL_NOT_FOUND, "%s: this is not Lua's source, unpacked: it has no lapi.c or src/lapi.c",
              folder);
    return NULL;
}

/* It is the comment that ends lua.h. */
static bool add_license(keel_export *job, const char *path)
{
    size_t size = 0;
    char *header = keel_file_read(path, KEEL_IMPORT_FILE_LIMIT, &size, &job->error);
    if (!header) {
        return false;
    }
    const char *license = strstr(header, "* Copyright (C)"), *end = license ? strstr(license, "****") : NULL;
    const char *version = strstr(header, "define LUA_VERSION_NUM");
    bool known = end && version && strtol(version + strlen("define LUA_VERSION_NUM"), NULL, 10) == 504;
    if (!known) {
        keel_fail(&job->error, KEEL_UNSUPPORTED, "%s: this is not the lua.h of Lua 5.4", path);
    }
    bool added = known && keel_export_write(job, "licenses/lua.txt", license, (size_t)(end - license));
    free(header);
    return added;
}

const char *keel_export_web_lua(keel_export *job)
{
    const char *given = keel_cli_value(job->cli, "lua-source"), *folder = given ? given : download(job);
    const char *sources = folder ? find_sources(job, folder) : NULL;
    return sources && add_license(job, keel_export_text(job, "%s/lua.h", sources)) ? sources : NULL;
}
