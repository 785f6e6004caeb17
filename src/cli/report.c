#include "cli/study_options.h"

#include "import/source.h"
#include "keel/format.h"
#include "lab/merge.h"
#include "lab/page.h"
#include "lab/summary.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const keel_map *level_in(const keel_sources *sources, const keel_game *game, const char *name)
{
    char asset[sizeof "levels/" + KEEL_LEVEL_NAME_SIZE];
    keel_format(asset, sizeof asset, "levels/%s", name);
    const keel_pack *pack =
        sources->pack || !game->pack ? sources->pack : keel_pack_check(game->pack->bytes, game->pack->size, NULL);
    return sources->map ? sources->map : keel_pack_map(pack, asset, NULL);
}

/* The heat maps lie over the level only if this program has the very one that was played. */
static keel_status write_page(const keel_cli *cli, const keel_merge *merge, const char *path, keel_error *error)
{
    const keel_study *study = &merge->study;
    static const keel_game in_lua; /* all of whose maps are among the assets */
    bool scripted = json_object_get(study->settings, "scripts_hash");
    const keel_game *game = scripted ? &in_lua : keel_cli_find_game(cli, study->game, NULL);
    const char *assets = json_string_value(json_object_get(study->settings, "assets"));
    const char *played = json_string_value(json_object_get(study->settings, "level_hash"));
    keel_sources *sources = game ? keel_sources_import(NULL, game, assets, study->level, NULL) : NULL;
    const keel_map *level = sources ? level_in(sources, game, study->level) : NULL;
    char fingerprint[17];
    keel_cli_fingerprint(fingerprint, level, level ? level->size : 0);
    if (!played || strcmp(played, fingerprint) != 0) {
        fprintf(stderr, "warning: level '%s' is not here as it was played, so the heat maps have no ground\n",
                study->level);
        level = NULL;
    }
    keel_status status = keel_page_write(path, &merge->results, level, error);
    keel_sources_free(sources);
    return status;
}

/* Runs may have taken hours, so the page never goes over them. */
static keel_status check_page(const keel_cli *cli, const char *path, keel_error *error)
{
    struct stat page, runs;
    bool exists = stat(path, &page) == 0 && S_ISREG(page.st_mode);
    for (int32_t i = 0; exists && i < cli->operand_count; i++) {
        int unknown = strcmp(cli->operands[i], "-") == 0 ? fstat(STDIN_FILENO, &runs) : stat(cli->operands[i], &runs);
        if (!unknown && runs.st_dev == page.st_dev && runs.st_ino == page.st_ino) {
            return keel_fail(error, KEEL_INVALID, "%s: the report reads this file; give --out another name", path);
        }
    }
    const char *ending = strrchr(path, '.');
    if (ending && strcmp(ending, ".jsonl") == 0) {
        return keel_fail(error, KEEL_INVALID, "%s: --out takes the page to write, such as balance.html", path);
    }
    return keel_file_check_writable(path, error);
}

static int summarise(const keel_cli *cli, keel_merge *merge)
{
    keel_error error;
    const char *path = keel_cli_value(cli, "out");
    if (path && check_page(cli, path, &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    for (int32_t i = 0; i < cli->operand_count; i++) {
        if (keel_merge_file(merge, cli->operands[i], &error) != KEEL_OK) {
            return keel_cli_fail(cli, &error);
        }
    }
    if (!merge->first_file) {
        keel_fail(&error, KEEL_MALFORMED, "%s: there are no runs in it; write some with `sim --json`",
                  cli->operands[0]);
        return keel_cli_fail(cli, &error);
    }
    keel_summary_print(&merge->results, stdout);
    if (path && write_page(cli, merge, path, &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    fflush(stdout);
    return keel_merge_print_faults(merge, cli->program, stderr) ? KEEL_EXIT_FAILED : KEEL_EXIT_OK;
}

static int run(keel_cli *cli)
{
    keel_merge merge = {0};
    int status = summarise(cli, &merge);
    keel_merge_free(&merge);
    return status;
}

const keel_cli_command keel_report_command = {
    .name = "report",
    .operands = "RUNS.jsonl...",
    .summary = "Sum up runs that `sim --json` saved, merging shards",
    .example = "shard-*.jsonl --out balance.html",
    .min_operands = 1,
    .max_operands = INT32_MAX,
    .options = (const keel_cli_option[]){{"out", "FILE.html", "Write a page of charts"}, {0}},
    .run = run,
};
