/* Tiled saves only the members that differ from their class's defaults, and keeps those in the project's file. */
#include "import/map/tiled.h"

#include "import/source.h"
#include "keel/format.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FOLDERS_UP = 4 };

static int is_project(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && keel_path_has_extension(entry->d_name, ".tiled-project");
}

/* Adds the name of the first project in the folder `path`, which is empty or ends in a slash. */
static bool add_project_name(char path[KEEL_SOURCE_PATH_SIZE])
{
    size_t length = strlen(path);
    struct dirent **entries;
    int count = scandir(length ? path : ".", &entries, is_project, NULL);
    for (int i = 0; i < count; i++) {
        if (i == 0 || strcmp(entries[i]->d_name, path + length) < 0) {
            keel_format(path + length, KEEL_SOURCE_PATH_SIZE - length, "%s", entries[i]->d_name);
        }
        free(entries[i]);
    }
    if (count >= 0) {
        free((void *)entries);
    }
    return count > 0;
}

static bool find_project(const char *map, char path[KEEL_SOURCE_PATH_SIZE])
{
    keel_format(path, KEEL_SOURCE_PATH_SIZE, "%.*s", (int)(keel_path_name(map) - map), map);
    for (int32_t up = 0; up <= MOST_FOLDERS_UP; up++) {
        if (add_project_name(path)) {
            return true;
        }
        size_t length = strlen(path);
        keel_format(path + length, KEEL_SOURCE_PATH_SIZE - length, "../");
    }
    return false;
}

void keel_tiled_open_project(keel_map_builder *builder)
{
    char path[KEEL_SOURCE_PATH_SIZE];
    if (!find_project(builder->path, path)) {
        return;
    }
    keel_error error;
    json_t *root = keel_json_load_with_lines(builder->importer, path, &error);
    if (!root) { /* no failure, since the map never asked for this file */
        keel_import_warn(builder->importer, builder->path, 0, "classes get no defaults: %s", error.message);
        return;
    }
    builder->project_path = strdup(path);
    builder->classes = builder->project_path ? json_object() : NULL;
    keel_builder_check_memory(builder, !builder->classes);
    const json_t *types = keel_field(root, "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i);
        const char *name = keel_field_text(type, "name");
        json_t *members = json_object_get(type, "members");
        if (*name && members && keel_field_is(type, "type", "class")) {
            keel_builder_check_memory(builder, json_object_set(builder->classes, name, members) != 0);
        }
    }
    json_decref(root);
}

void keel_tiled_close_project(keel_map_builder *builder)
{
    json_decref(builder->classes);
    free(builder->project_path);
    builder->classes = NULL;
    builder->project_path = NULL;
}
