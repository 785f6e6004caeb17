/* The files that a launch reads, at the start and again whenever one is saved. */
#include "cli/launch.h"

#include "cli/script_folder.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/clock.h"
#include "keel/config.h"
#include "keel/format.h"
#include "runtime/app_private.h"
#include "runtime/reload.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { POLLS_A_SECOND = 5, LARGEST_CONFIG = 1 << 20 };

static const keel_map *find_level(void *user, const char *name)
{
    const keel_sources *sources = user;
    return strcmp(name, sources->level) == 0 ? sources->map : NULL;
}

keel_level_source keel_sources_levels(keel_sources *sources)
{
    return (keel_level_source){sources, find_level};
}

void keel_sources_free(keel_sources *sources)
{
    if (sources) {
        free(sources->pack);
        free(sources->map);
        free(sources);
    }
}

static bool names_a_file(const keel_game *game, const char *level)
{
    for (const char *const *name = game->levels; name && *name; name++) {
        if (strcmp(*name, level) == 0) {
            return false;
        }
    }
    struct stat facts;
    return strpbrk(level, "./\\") || stat(level, &facts) == 0;
}

static keel_map *import_level(const keel_importer *importer, const char *typed, keel_error *error)
{
    struct stat facts;
    const char *colon = stat(typed, &facts) == 0 ? NULL : strrchr(typed, ':');
    char path[KEEL_PATH_SIZE];
    keel_format(path, sizeof path, "%.*s", (int)(colon ? (size_t)(colon - typed) : strlen(typed)), typed);
    return keel_import_map(importer, path, colon ? colon + 1 : NULL, error);
}

static keel_pack *import_assets(const keel_importer *importer, const char *path, keel_error *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || S_ISDIR(facts.st_mode)) {
        return keel_import_folder(importer, path, error);
    }
    size_t size = 0;
    keel_import_depend(importer, path);
    void *bytes = keel_file_read(path, KEEL_BUFFER_LIMIT, &size, error);
    if (bytes && !keel_pack_check(bytes, size, error)) {
        keel_error_locate(error, path, 0);
        free(bytes);
        return NULL;
    }
    return bytes;
}

keel_sources *keel_sources_import(const keel_importer *importer, const keel_game *game, const char *assets,
                                  const char *level, keel_error *error)
{
    keel_sources *sources = calloc(1, sizeof *sources);
    if (!sources) {
        keel_fail_memory(error);
        return NULL;
    }
    bool imported = !assets || (sources->pack = import_assets(importer, assets, error));
    if (imported && level && names_a_file(game, level)) {
        keel_format(sources->level, sizeof sources->level, "%s", keel_path_name(level));
        imported = (sources->map = import_level(importer, level, error)) != NULL;
    }
    if (!imported) {
        keel_sources_free(sources);
        return NULL;
    }
    return sources;
}

keel_sources *keel_launch_import(keel_launch *launch, keel_error *error)
{
    const keel_cli *cli = launch->cli;
    keel_script_folder *script = cli->script;
    keel_watch_clear(&launch->watched_sources);
    keel_importer importer = {
        .warn = keel_cli_importer.warn, .depend = keel_watch_depend, .user = &launch->watched_sources};
    const char *assets = script ? script->typed : keel_cli_value(cli, "assets"), *level = keel_cli_value(cli, "level");
    if (!script || !script->pack) {
        return keel_sources_import(&importer, cli->game, assets, level, error);
    }
    launch->watched_sources = script->watch; /* the folder has just been imported, to learn what its game is */
    script->watch = (keel_watch){0};
    keel_sources *sources = keel_sources_import(&importer, cli->game, NULL, level, error);
    if (sources) {
        sources->pack = script->pack;
        script->pack = NULL;
    }
    return sources;
}

static keel_status read_configs(keel_launch *launch, keel_tunables *const *registries, keel_error *error)
{
    keel_watch_clear(&launch->watched_configs);
    keel_status status = KEEL_OK;
    int32_t place = 0;
    for (const char *path; status == KEEL_OK && (path = keel_cli_next_value(launch->cli, "config", &place));) {
        size_t size = 0;
        keel_watch_add(&launch->watched_configs, path);
        void *bytes = keel_file_read(path, LARGEST_CONFIG, &size, error);
        status = bytes ? keel_config_read(registries, path, bytes, size, error) : KEEL_IO;
        free(bytes);
    }
    return status;
}

static keel_status read_settings(const keel_cli *cli, keel_tunables *all, keel_error *error)
{
    keel_status status = KEEL_OK;
    int32_t place = 0;
    for (const char *setting; status == KEEL_OK && (setting = keel_cli_next_value(cli, "set", &place));) {
        char name[2 * KEEL_TUNABLE_NAME_SIZE];
        size_t length = strcspn(setting, "=");
        keel_format(name, sizeof name, "%.*s", (int)length, setting);
        status = keel_tunables_set(all, name, setting[length] ? setting + length + 1 : "", error);
    }
    return status;
}

/* One registry of every tunable. The entries are copies, from malloc, but the fields are the real ones. */
static keel_tunables join(keel_tunables *const *registries)
{
    keel_buffer entries = {0};
    for (; *registries; registries++) {
        keel_buffer_add(&entries, (*registries)->entries, (size_t)(*registries)->count * sizeof(keel_tunable_entry));
    }
    int32_t count = entries.failed ? 0 : (int32_t)(entries.size / sizeof(keel_tunable_entry));
    return (keel_tunables){.entries = keel_buffer_take(&entries, NULL), .capacity = count, .count = count};
}

/* Works out what the files and --set now give, from the values that stood before any was read. Only what differs
 * from the last time is applied, so saving a config file leaves changes made at the console alone. */
static keel_status configure(keel_launch *launch, keel_tunables *all, keel_error *error)
{
    keel_configured *values = launch->configured;
    for (int32_t i = 0; i < all->count; i++) {
        values[i].present = keel_tunable_get(&all->entries[i]);
        keel_tunable_put(&all->entries[i], values[i].unconfigured, NULL);
    }
    keel_status status = read_configs(launch, (keel_tunables *[]){all, NULL}, error);
    status = status == KEEL_OK ? read_settings(launch->cli, all, error) : status;
    for (int32_t i = 0; i < all->count; i++) {
        double given = keel_tunable_get(&all->entries[i]);
        if (status == KEEL_OK && given != values[i].configured) {
            values[i].configured = given;
        } else {
            keel_tunable_put(&all->entries[i], values[i].present, NULL);
        }
    }
    return status;
}

keel_status keel_launch_configure(keel_launch *launch, keel_error *error)
{
    keel_tunables all = join(keel_app_tunables(launch->app));
    if (!launch->configured) {
        launch->configured = calloc((size_t)all.count + 1, sizeof *launch->configured);
        for (int32_t i = 0; launch->configured && i < all.count; i++) {
            launch->configured[i].unconfigured = launch->configured[i].configured = keel_tunable_get(&all.entries[i]);
        }
    }
    keel_status status = all.entries && launch->configured ? configure(launch, &all, error) : keel_fail_memory(error);
    free(all.entries);
    return status;
}

/* A pack's header holds its checksum. */
static bool are_alike(const keel_sources *a, const keel_sources *b)
{
    return a->pack && b->pack && memcmp(a->pack, b->pack, sizeof *a->pack) == 0 &&
           (a->map && b->map ? a->map->size == b->map->size && memcmp(a->map, b->map, a->map->size) == 0
                             : a->map == b->map);
}

static keel_status reload_sources(keel_launch *launch, keel_error *error)
{
    keel_sources *fresh = keel_launch_import(launch, error);
    if (!fresh) {
        return KEEL_MALFORMED;
    }
    /* An editor's swap file, or a replay written beside the scripts, must not end the recording. */
    if (launch->cli->script && are_alike(fresh, launch->sources) &&
        keel_app_session(launch->app)->fault.status == KEEL_OK) {
        keel_sources_free(fresh);
        return KEEL_OK;
    }
    void *scratch = malloc(keel_session_largest_snapshot(keel_app_session(launch->app)));
    keel_status status = scratch ? keel_app_reload(launch->app, fresh->pack, keel_sources_levels(fresh), scratch, error)
                                 : keel_fail_memory(error);
    free(scratch);
    keel_sources_free(status == KEEL_OK ? launch->sources : fresh);
    launch->sources = status == KEEL_OK ? fresh : launch->sources;
    if (launch->cli->script) { /* what is known of each tunable is kept by its place, which may have changed */
        free(launch->configured);
        launch->configured = NULL;
    }
    return status;
}

/* What the player has changed so far is saved, and what the files change now is not. */
static keel_status reload_configs(keel_launch *launch, keel_error *error)
{
    keel_app_note_changed_settings(launch->app);
    keel_status status = keel_launch_configure(launch, error);
    keel_app_keep_settings(launch->app);
    return status;
}

static void note_outcome(keel_launch *launch, keel_status status, keel_error *problem)
{
    if (status == KEEL_OK) {
        problem->message[0] = '\0';
    } else {
        keel_cli_fail(launch->cli, problem);
    }
    const char *source = launch->source_problem.message, *config = launch->config_problem.message;
    keel_app_show_problem(launch->app, source[0] ? source : config);
}

void keel_launch_reload(void *user)
{
    keel_launch *launch = user;
    uint64_t now = keel_desktop_clock(NULL);
    if (now - launch->last_poll < KEEL_NANOSECONDS_PER_SECOND / POLLS_A_SECOND) {
        return;
    }
    launch->last_poll = now;
    if (keel_watch_changed(&launch->watched_sources)) {
        note_outcome(launch, reload_sources(launch, &launch->source_problem), &launch->source_problem);
    }
    if (keel_watch_changed(&launch->watched_configs)) {
        note_outcome(launch, reload_configs(launch, &launch->config_problem), &launch->config_problem);
    }
}
