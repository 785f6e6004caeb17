#include "cli/launch.h"

#include "base/tunable_range.h"

#include <stdio.h>

static void print_names(const char *heading, const char *const *names)
{
    if (names && names[0]) {
        printf("\n%s\n ", heading);
        for (; *names; names++) {
            printf(" %s", *names);
        }
        putchar('\n');
    }
}

static void print_row(bool first, const char *heading, const char *name, const char *text)
{
    if (first) {
        printf("\n%s\n", heading);
    }
    printf("  %-14s %s\n", name, text ? text : "");
}

static void print_tunables(const char *heading, const keel_tunables *tunables)
{
    for (int32_t i = 0; i < tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i];
        char value[KEEL_TUNABLE_TEXT_SIZE], range[200];
        keel_tunable_format(entry, entry->initial, value, sizeof value);
        keel_tunable_format_range(entry, range, sizeof range);
        if (i == 0) {
            printf("\n%s\n", heading);
        }
        printf("  %-28s %-9s %-16s %s\n", entry->name, value, range, entry->tunable->help ? entry->tunable->help : "");
    }
}

static void describe(const keel_game *game, keel_tunables *const *registries)
{
    printf("%s%s%s\n", game->name, game->summary ? ": " : "", game->summary ? game->summary : "");
    print_names("levels", game->levels);
    print_names("outcomes", game->outcomes);
    print_names("metrics", game->metrics);
    const keel_binding *tables[] = {game->axes, game->actions};
    for (int32_t i = 0, shown = 0; i < KEEL_COUNT_OF(tables); i++) {
        for (const keel_binding *binding = tables[i]; binding && binding->name; binding++) {
            print_row(shown++ == 0, "controls", binding->name, binding->controls);
        }
    }
    for (const keel_overlay *overlay = game->overlays; overlay && overlay->name; overlay++) {
        print_row(overlay == game->overlays, "overlays", overlay->name, overlay->help);
    }
    for (const keel_game_command *command = game->commands; command && command->name; command++) {
        print_row(command == game->commands, "console commands", command->name, command->help);
    }
    print_tunables("tunables", registries[0]);
    print_tunables("settings", registries[1]);
    print_tunables("switches", registries[2]);
}

static int run(keel_cli *cli)
{
    if (!cli->game) {
        for (const keel_game *const *game = cli->games; *game; game++) {
            printf("%-12s %s\n", (*game)->name, (*game)->summary ? (*game)->summary : "");
        }
        return KEEL_EXIT_OK;
    }
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, KEEL_LAUNCH_HEADLESS);
    if (status == KEEL_EXIT_OK) {
        describe(cli->game, keel_app_tunables(launch.app));
    }
    return keel_launch_end(&launch, status);
}

const keel_cli_command keel_list_command = {
    .name = "list",
    .summary = "List the games, or one game's levels, controls, overlays and tunables",
    .game_use = KEEL_CLI_MAY_NAME_GAME,
    .run = run,
};
