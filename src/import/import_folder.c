#include "keel/import.h"

#include "import/import_map.h"
#include "import/media_options.h"
#include "import/source.h"
#include "keel/format.h"
#include "runtime/script_asset.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEPTH_LIMIT = 32 };

typedef struct packing {
    const keel_importer *importer;
    keel_pack_writer writer;
    keel_error *error;
    char path[KEEL_SOURCE_PATH_SIZE]; /* of the file or folder in hand */
    char name[KEEL_SOURCE_PATH_SIZE]; /* of the asset that it becomes */
    size_t root_length;
    json_t *folders_seen; /* by keel_path_identity */
} packing;

static bool add_maps(packing *pack)
{
    return keel_pack_add_maps(&pack->writer, pack->importer, pack->path, pack->name, pack->error) == KEEL_OK;
}

static bool add_block(packing *pack, keel_asset_kind kind, void *block)
{
    return block && keel_pack_writer_add(&pack->writer, pack->path, pack->name, kind, block, pack->error) == KEEL_OK;
}

static bool add_sheet(packing *pack)
{
    return add_block(pack, KEEL_ASSET_SHEET, keel_import_sheet(pack->importer, pack->path, NULL, pack->error));
}

static bool add_font(packing *pack)
{
    return add_block(pack, KEEL_ASSET_FONT, keel_import_font(pack->importer, pack->path, NULL, pack->error));
}

static bool add_sound(packing *pack)
{
    return add_block(pack, KEEL_ASSET_SOUND, keel_import_sound(pack->importer, pack->path, pack->error));
}

static bool add_drawing(packing *pack)
{
    return add_block(pack, KEEL_ASSET_DRAWING, keel_import_drawing(pack->importer, pack->path, pack->error));
}

static bool add_script(packing *pack)
{
    size_t length = 0;
    char *text = keel_import_read_text(pack->importer, pack->path, &length, pack->error);
    keel_script_asset *script = text ? malloc(sizeof *script + length) : NULL;
    if (script) {
        script->size = (uint32_t)(sizeof *script + length);
        memcpy(script->text, text, length);
    } else if (text) {
        keel_fail_memory(pack->error);
    }
    free(text);
    return add_block(pack, KEEL_ASSET_SCRIPT, script);
}

/* A picture that is given a frame size is a sheet, and no image. */
static bool add_picture(packing *pack)
{
    keel_media_options options;
    if (keel_media_options_choose(pack->importer, pack->path, NULL, &options, pack->error) != KEEL_OK) {
        return false;
    }
    if (options.frame_width || options.frame_height) {
        return add_sheet(pack);
    }
    return add_block(pack, KEEL_ASSET_IMAGE, keel_import_image(pack->importer, pack->path, &options, pack->error));
}

static bool has_sibling(const packing *pack, const char *extension)
{
    char path[KEEL_SOURCE_PATH_SIZE];
    keel_format(path, sizeof path, "%.*s%s", (int)(keel_path_extension(pack->path) - pack->path), pack->path,
                extension);
    struct stat status;
    return stat(path, &status) == 0;
}

/* Many tools save JSON, so its contents decide. An export gives way to the file beside it that it was made from. */
static bool add_json(packing *pack)
{
    json_t *root = keel_json_load(pack->importer, pack->path, pack->error);
    if (!root) {
        return false;
    }
    bool is_map = keel_json_is_map(root), is_sheet = json_object_get(root, "frames") && json_object_get(root, "meta");
    json_decref(root);
    if (is_map) {
        return has_sibling(pack, ".tmx") || add_maps(pack);
    }
    return !is_sheet || has_sibling(pack, ".aseprite") || has_sibling(pack, ".ase") || add_sheet(pack);
}

/* What becomes of each kind of file. Those with no function are read through the files that use them, are an editor's
 * own, or are what Keel's commands write. */
static const struct {
    const char *extensions;
    bool (*add)(packing *pack);
} routes[] = {
    {".tmx .tmj .ldtk", add_maps},
    {".png .jpg .jpeg", add_picture},
    {".aseprite .ase", add_sheet},
    {".svg .svgz", add_drawing},
    {".ttf .otf .bdf", add_font},
    {".wav .ogg .opus .flac", add_sound},
    {".json", add_json},
    {".lua", add_script},
    {".tsx .tsj .tx .tj .ldtkl .world .tiled-project .tiled-session .cfg .txt .md .bak "
     ".replay .jsonl .csv .html",
     NULL},
};

static bool is_listed(const char *path, const char *extensions)
{
    while (*extensions) {
        char extension[32];
        extensions += keel_format(extension, sizeof extension, "%.*s", (int)strcspn(extensions, " "), extensions);
        extensions += *extensions == ' ';
        if (keel_path_has_extension(path, extension)) {
            return true;
        }
    }
    return false;
}

static bool add_file(packing *pack)
{
    const char *name = pack->path + pack->root_length + 1;
    keel_format(pack->name, sizeof pack->name, "%.*s", (int)(keel_path_extension(name) - name), name);
    for (int32_t i = 0; i < KEEL_COUNT_OF(routes); i++) {
        if (is_listed(name, routes[i].extensions)) {
            return !routes[i].add || routes[i].add(pack);
        }
    }
    if (*keel_path_extension(name)) {
        keel_import_warn(pack->importer, pack->path, 0, "left out, since Keel imports no %.20s files",
                         keel_path_extension(name));
    }
    return true;
}

/* Leaves out hidden files, editors' backups, and what archives from macOS bring along. */
static int is_wanted(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && name[strlen(name) - 1] != '~' && strcmp(name, "backups") != 0 &&
           strcmp(name, "__MACOSX") != 0;
}

static int compare_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool fail_here(packing *pack, keel_status status, const char *message, const char *detail)
{
    keel_fail(pack->error, status, "%s%s", message, detail);
    keel_error_locate(pack->error, pack->path, 0);
    return false;
}

static bool add_folder(packing *pack, int32_t depth);

/* A game in Lua is often exported to a folder inside its own. */
static bool is_export(const char *folder)
{
    char mark[KEEL_SOURCE_PATH_SIZE];
    struct stat status;
    keel_format(mark, sizeof mark, "%s/" KEEL_EXPORT_MARK, folder);
    return stat(mark, &status) == 0;
}

static bool add_entry(packing *pack, const char *name, int32_t depth)
{
    size_t length = strlen(pack->path);
    if (depth > DEPTH_LIMIT || length + strlen(name) + 2 > sizeof pack->path) {
        return fail_here(pack, KEEL_LIMIT, "folders are past the limit of 32 levels or 4095 bytes; move them up", "");
    }
    keel_format(pack->path + length, sizeof pack->path - length, "/%s", name);
    struct stat status;
    bool is_folder = stat(pack->path, &status) == 0 && S_ISDIR(status.st_mode);
    bool added = is_folder ? is_export(pack->path) || add_folder(pack, depth + 1) : add_file(pack);
    pack->path[length] = 0;
    return added;
}

static bool add_folder(packing *pack, int32_t depth)
{
    char identity[KEEL_IDENTITY_SIZE];
    keel_path_identity(pack->path, identity);
    if (json_object_get(pack->folders_seen, identity)) {
        keel_import_warn(pack->importer, pack->path, 0, "left out, since it links to a folder that is packed already");
        return true;
    }
    if (!keel_json_note(pack->folders_seen, identity, 1)) {
        return fail_here(pack, KEEL_LIMIT, "cannot read the folder: ", strerror(ENOMEM));
    }
    keel_import_depend(pack->importer, pack->path);
    struct dirent **entries;
    int count = scandir(pack->path, &entries, is_wanted, compare_bytes);
    if (count < 0) {
        return fail_here(pack, errno == ENOENT ? KEEL_NOT_FOUND : KEEL_IO, "cannot read the folder: ", strerror(errno));
    }
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added && add_entry(pack, entries[i]->d_name, depth);
        free(entries[i]);
    }
    free((void *)entries);
    return added;
}

keel_pack *keel_import_folder(const keel_importer *importer, const char *folder, keel_error *error)
{
    packing pack = {.importer = importer, .error = error, .folders_seen = json_object()};
    pack.root_length = keel_format(pack.path, sizeof pack.path, "%s", folder);
    while (pack.root_length > 1 && pack.path[pack.root_length - 1] == '/') {
        pack.path[--pack.root_length] = 0;
    }
    keel_pack *result = add_folder(&pack, 0) ? keel_pack_writer_finish(&pack.writer, error) : NULL;
    keel_pack_writer_free(&pack.writer);
    json_decref(pack.folders_seen);
    return result;
}
