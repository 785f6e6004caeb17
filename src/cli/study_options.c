#include "cli/study_options.h"

#include "cli/script_folder.h"
#include "import/buffer.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "runtime/session_private.h"

#include <stdlib.h>
#include <string.h>

/* JSON holds only UTF-8, which a file's name need not be. */
static json_t *text_of(const char *text)
{
    keel_buffer clean = {0};
    for (const char *start = text; *text; start = text) {
        bool valid = keel_utf8_next(&text) != 0xFFFD;
        keel_buffer_add(&clean, valid ? start : "?", valid ? (size_t)(text - start) : 1);
    }
    json_t *string = json_stringn(clean.size ? (const char *)clean.bytes : "", clean.size);
    keel_buffer_free(&clean);
    return string;
}

static json_t *names_of(const char *const *names, uint32_t chosen)
{
    json_t *array = json_array();
    for (int32_t i = 0; names && names[i]; i++) {
        if (chosen == 0 || (i < 32 && chosen >> i & 1)) {
            json_array_append_new(array, text_of(names[i]));
        }
    }
    return array;
}

/* The lab adds two outcomes, which a game's own of the same name must not be counted with. */
static json_t *outcomes_of(const keel_game *game)
{
    json_t *outcomes = names_of(game->outcomes, 0);
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        if (strcmp(game->outcomes[i], "timeout") == 0 || strcmp(game->outcomes[i], "crashed") == 0) {
            json_array_set_new(outcomes, i, json_sprintf("game.%s", game->outcomes[i]));
        }
    }
    return outcomes;
}

void keel_cli_fingerprint(char text[17], const void *bytes, size_t size)
{
    keel_format(text, 17, "%016llx", (unsigned long long)keel_hash(bytes, size, 0));
}

/* Every setting that differs from the game's own, and a hash that tells builds with other defaults apart. */
static void describe_tunables(json_t *settings, const keel_tunables *tunables)
{
    json_t *set = json_object();
    uint64_t defaults = 0;
    for (const keel_tunable_entry *entry = tunables->entries; entry < tunables->entries + tunables->count; entry++) {
        char value[KEEL_TUNABLE_TEXT_SIZE];
        keel_tunable_format(entry, keel_tunable_get(entry), value, sizeof value);
        if (keel_tunable_get(entry) != entry->initial) {
            json_object_set_new(set, entry->name, text_of(value));
        }
        defaults = keel_hash(&entry->initial, sizeof entry->initial, defaults);
    }
    char fingerprint[17];
    keel_cli_fingerprint(fingerprint, &defaults, sizeof defaults);
    json_object_set_new(settings, "defaults_hash", json_string(fingerprint));
    json_object_set_new(settings, "set", set);
}

static void describe_level(json_t *settings, const keel_cli *cli, const keel_level *level)
{
    char fingerprint[17];
    const char *typed = keel_cli_value(cli, "level"),
               *assets = cli->script ? cli->script->typed : keel_cli_value(cli, "assets");
    json_object_set_new(settings, "level", text_of(typed ? typed : level->name));
    keel_cli_fingerprint(fingerprint, level->map, level->map ? level->map->size : 0);
    json_object_set_new(settings, "level_hash", json_string(fingerprint));
    if (assets) {
        json_object_set_new(settings, "assets", text_of(assets));
    }
}

/* So that runs of different code are never merged. */
static void describe_scripts(json_t *settings, const keel_pack *pack)
{
    uint64_t hash = 0;
    keel_asset asset;
    for (int32_t i = 0; (asset = keel_pack_asset_at(pack, i)).name; i++) {
        hash = asset.kind == KEEL_ASSET_SCRIPT ? keel_hash(asset.bytes, asset.size, hash) : hash;
    }
    char fingerprint[17];
    keel_cli_fingerprint(fingerprint, &hash, sizeof hash);
    json_object_set_new(settings, "scripts_hash", json_string(fingerprint));
}

static keel_status describe_sweep(json_t *settings, const keel_cli *cli, keel_error *error)
{
    json_t *sweep = json_object();
    keel_status status = KEEL_OK;
    int32_t place = 0;
    for (const char *text; status == KEEL_OK && (text = keel_cli_next_value(cli, "sweep", &place));) {
        size_t length = strcspn(text, "=");
        if (!text[length] || json_object_getn(sweep, text, length) ||
            json_object_setn_new(sweep, text, length, text_of(text + length + 1)) != 0) {
            status = keel_fail(error, KEEL_INVALID,
                               "--sweep '%s': write NAME=FROM:TO:STEP or NAME=A,B,C, once for each tunable", text);
        }
    }
    if (json_object_size(sweep) > 0) {
        json_object_set(settings, "sweep", sweep);
    }
    json_decref(sweep);

    keel_buffer where = {0};
    place = 0;
    for (const char *text; (text = keel_cli_next_value(cli, "where", &place));) {
        keel_buffer_add_text(&where, where.size ? " and (" : "(");
        keel_buffer_add_text(&where, text);
        keel_buffer_add_text(&where, ")");
    }
    char *joined = keel_buffer_take(&where, NULL);
    if (joined && joined[0]) {
        json_object_set_new(settings, "where", text_of(joined));
    }
    free(joined);
    return status;
}

static keel_status describe_events(json_t *settings, const keel_cli *cli, keel_error *error)
{
    const char *list = keel_cli_value(cli, "events");
    keel_names known = {0};
    while (cli->game->events && cli->game->events[known.count] && known.count < KEEL_LAB_MAX_NAMES) {
        known.items[known.count] = cli->game->events[known.count];
        known.count++;
    }
    uint32_t chosen = list ? 0 : cli->game->charted_events;
    bool none = list && strcmp(list, "none") == 0;
    for (const char *at = none ? NULL : list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        char name[64];
        keel_format(name, sizeof name, "%.*s", (int)strcspn(at, ","), at);
        int32_t event = keel_names_require(&known, "event", name, error);
        if (event < 0) {
            return KEEL_NOT_FOUND;
        }
        chosen |= 1u << event;
    }
    json_object_set_new(settings, "events", names_of(none ? NULL : known.items, chosen));
    return KEEL_OK;
}

int keel_cli_open_study(keel_launch *launch, int64_t runs, keel_study *study, keel_batch *batch)
{
    const keel_cli *cli = launch->cli;
    const keel_game *game = cli->game;
    keel_session *session = keel_app_session(launch->app);
    int64_t workers = keel_pool_cores(), tick_limit = (int64_t)KEEL_RUN_LIMIT_SECONDS * game->tick_rate;
    *study = (keel_study){0};
    if (!keel_cli_integer(cli, "jobs", 1, KEEL_POOL_MAX_WORKERS, &workers) ||
        !keel_cli_integer(cli, "max-ticks", 1, INT32_MAX, &tick_limit)) {
        return KEEL_EXIT_USAGE;
    }
    keel_error error;
    keel_level level = {.name = launch->opening.level             ? launch->opening.level
                                : game->levels && game->levels[0] ? game->levels[0]
                                                                  : ""};
    if (keel_session_find_map(session, level.name, &level.map, &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    json_t *settings = json_pack("{so so sI}", "program", text_of(cli->program), "game", text_of(game->name), "rules",
                                 (json_int_t)game->rules);
    describe_level(settings, cli, &level);
    if (cli->script) {
        describe_scripts(settings, session->pack);
    }
    describe_tunables(settings, keel_session_tunables(session));
    json_object_update_new(settings, json_pack("{sI sI sI so so}", "seed", (json_int_t)launch->opening.seed, "runs",
                                               (json_int_t)runs, "tick_limit", (json_int_t)tick_limit, "outcomes",
                                               outcomes_of(game), "metrics", names_of(game->metrics, 0)));
    bool opened = describe_events(settings, cli, &error) == KEEL_OK &&
                  describe_sweep(settings, cli, &error) == KEEL_OK &&
                  keel_study_open(study, settings, &error) == KEEL_OK;
    json_decref(settings);
    *batch = (keel_batch){.session = session,
                          .study = study,
                          .level = launch->opening.level,
                          .end_job = keel_study_jobs(study),
                          .workers = (int32_t)workers,
                          .activity = game->name};
    return opened ? KEEL_EXIT_OK : keel_cli_fail(cli, &error);
}
