#include "import/import_map.h"

#include "import/map/ldtk.h"
#include "import/map/tiled.h"
#include "import/source.h"
#include "keel/format.h"

#include <string.h>

typedef struct map_file {
    keel_map_builder builder;
    json_t *root;
    bool is_ldtk;
} map_file;

static bool is_ldtk(const json_t *root)
{
    return keel_field(root, "defs") && (keel_field(root, "levels") || keel_field(root, "worlds"));
}

static bool is_tiled(const json_t *root)
{
    return keel_field(root, "type") ? keel_field_is(root, "type", "map")
                                    : keel_field(root, "layers") && keel_field(root, "tilewidth");
}

bool keel_json_is_map(const json_t *root)
{
    return is_ldtk(root) || is_tiled(root);
}

static const char *describe_other(const json_t *root)
{
    if (keel_field_is(root, "type", "tileset") || keel_field_is(root, "type", "template")) {
        return "this is a Tiled tileset or template, not a map; open a map that uses it";
    }
    if (keel_field(root, "layerInstances")) {
        return "this is one level of an LDtk project; open the project's .ldtk file";
    }
    return "this is neither a Tiled map nor an LDtk project; save it from one of those editors";
}

/* Close the file whether or not this succeeds. */
static bool open_file(map_file *file, const keel_importer *importer, const char *path)
{
    *file = (map_file){.builder = {.importer = importer, .path = path}};
    file->root = keel_tiled_load(importer, path, &file->builder.error);
    file->is_ldtk = is_ldtk(file->root);
    keel_ldtk_walk walk = {.project = file->root};
    if (!keel_json_is_map(file->root)) {
        keel_builder_fail(&file->builder, file->root, KEEL_MALFORMED, "%s", describe_other(file->root));
    } else if (file->is_ldtk && !keel_ldtk_next_level(&walk)) {
        keel_builder_fail(&file->builder, file->root, KEEL_MALFORMED, "the project has no level; add one");
    }
    return keel_builder_ok(&file->builder);
}

static keel_status close_file(map_file *file, keel_error *error)
{
    if (error && !keel_builder_ok(&file->builder)) {
        *error = file->builder.error;
    }
    json_decref(file->root);
    keel_builder_free(&file->builder);
    return file->builder.error.status;
}

static void read_named_level(map_file *file, const char *name)
{
    keel_suggestion suggestion = {.typed = name};
    keel_ldtk_walk walk = {.project = file->root};
    while (keel_ldtk_next_level(&walk)) {
        const char *short_name = keel_field_text(walk.level, "identifier");
        if (!name || strcmp(name, walk.name) == 0 || strcmp(name, short_name) == 0) {
            keel_ldtk_read_level(&file->builder, &walk);
            return;
        }
        keel_suggestion_offer(&suggestion, short_name);
    }
    keel_builder_fail(&file->builder, NULL, KEEL_NOT_FOUND, "there is no level \"%.100s\"; did you mean \"%.100s\"?",
                      name, suggestion.nearest);
}

keel_map *keel_import_map(const keel_importer *importer, const char *path, const char *level, keel_error *error)
{
    map_file file;
    if (open_file(&file, importer, path)) {
        if (file.is_ldtk) {
            read_named_level(&file, level);
        } else {
            keel_tiled_read_map(&file.builder, file.root);
        }
    }
    keel_map *map = keel_builder_finish(&file.builder);
    close_file(&file, error);
    return map;
}

static void add_built(keel_pack_writer *writer, keel_map_builder *builder, const char *name)
{
    keel_map *map = keel_builder_finish(builder);
    if (map) {
        keel_pack_writer_add(writer, builder->path, name, KEEL_ASSET_MAP, map, &builder->error);
    }
}

/* Without a `prefix`, levels go by their own names. */
static void add_levels(keel_pack_writer *writer, map_file *file, const char *prefix)
{
    int32_t count = 0;
    for (keel_ldtk_walk walk = {.project = file->root}; keel_ldtk_next_level(&walk);) {
        count++;
    }
    for (keel_ldtk_walk walk = {.project = file->root};
         keel_builder_ok(&file->builder) && keel_ldtk_next_level(&walk);) {
        char name[KEEL_SOURCE_PATH_SIZE];
        keel_format(name, sizeof name, "%s/%s", prefix ? prefix : "", walk.name);
        keel_ldtk_read_level(&file->builder, &walk);
        add_built(writer, &file->builder, !prefix ? walk.name : count == 1 ? prefix : name);
    }
}

static keel_status add_file(keel_pack_writer *writer, const keel_importer *importer, const char *path, const char *name,
                            const char *level_prefix, keel_error *error)
{
    map_file file;
    if (open_file(&file, importer, path)) {
        if (file.is_ldtk) {
            add_levels(writer, &file, level_prefix);
        } else {
            keel_tiled_read_map(&file.builder, file.root);
            add_built(writer, &file.builder, name);
        }
    }
    return close_file(&file, error);
}

keel_status keel_pack_add_maps(keel_pack_writer *writer, const keel_importer *importer, const char *path,
                               const char *name, keel_error *error)
{
    return add_file(writer, importer, path, name, name, error);
}

keel_pack *keel_import_levels(const keel_importer *importer, const char *path, keel_error *error)
{
    const char *file = keel_path_name(path);
    char name[KEEL_SOURCE_PATH_SIZE];
    keel_format(name, sizeof name, "%.*s", (int)(keel_path_extension(file) - file), file);
    keel_pack_writer writer = {0};
    bool added = add_file(&writer, importer, path, name, NULL, error) == KEEL_OK;
    keel_pack *pack = added ? keel_pack_writer_finish(&writer, error) : NULL;
    keel_pack_writer_free(&writer);
    return pack;
}
