#include "cli/support.h"

#include "cli/layout.h"
#include "host/headless/folder.h"
#include "host/headless/tool.h"
#include "import/source.h"

#include <stdlib.h>
#include <string.h>

static bool find_from(const char *folder, const char *name, char found[KEEL_PATH_SIZE])
{
    char path[KEEL_PATH_SIZE];
    return keel_path_join(path, folder, name, NULL) && realpath(path, found);
}

/* A build folder has a file that names its source. */
static bool find_source(const char *folder, char tree[KEEL_PATH_SIZE])
{
    char path[KEEL_PATH_SIZE];
    size_t size;
    char *named = find_from(folder, "keel_source.txt", path) ? keel_file_read(path, KEEL_PATH_SIZE, &size, NULL) : NULL;
    bool found = named && realpath(named, tree);
    free(named);
    return found;
}

static bool find_beside(const char *program, keel_support *support)
{
    char folder[KEEL_PATH_SIZE];
    if (!realpath(program, folder)) {
        return false;
    }
    *strrchr(folder, '/') = '\0';
    if (find_source(folder, support->tree)) {
        return find_from(folder, "keel_packer", support->packer);
    }
    return find_from(folder, KEEL_BIN_TO_SUPPORT, support->tree) &&
           find_from(folder, KEEL_BIN_TO_PACKER, support->packer);
}

bool keel_support_find(keel_support *support, keel_error *error)
{
    char program[KEEL_PATH_SIZE];
    if ((keel_tool_find_self(program) && find_beside(program, support)) ||
        (keel_tool_find("keel", program) && find_beside(program, support))) {
        return true;
    }
    keel_fail(error, KEEL_NOT_FOUND,
              "Keel's support files are not at " KEEL_BIN_TO_SUPPORT " from this program, nor from a keel on PATH; "
              "install all of Keel, and put its bin folder on PATH");
    return false;
}
