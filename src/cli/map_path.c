#include "cli/cli.h"
#include "import/moving_ai.h"
#include "import/source.h"
#include "keel/path.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int print_lengths(const keel_cli *cli, const keel_grid *grid, const keel_moving_ai_scenario *scenario)
{
    keel_grid_desc map = keel_grid_describe(grid);
    keel_path_finder_desc desc = {map.width, map.height, KEEL_MOVING_AI_NOT_LAND, KEEL_PATH_EIGHT_WAY};
    size_t size = keel_path_finder_size(&desc);
    void *memory = malloc(size);
    if (!memory) {
        return keel_cli_fail(cli, &(keel_error){KEEL_FULL, "there is too little memory to search this map"});
    }
    for (int32_t i = 0; i < scenario->count; i++) {
        keel_moving_ai_journey journey = scenario->journeys[i];
        bool swims = !(keel_grid_get(grid, journey.start) & KEEL_MOVING_AI_NOT_WATER);
        desc.blocked_by = swims ? KEEL_MOVING_AI_NOT_WATER : KEEL_MOVING_AI_NOT_LAND;
        keel_path_finder *finder = keel_path_finder_init(memory, size, &desc);
        keel_path path = {0};
        if (keel_path_find(finder, grid, journey.start, journey.goal, &path) == KEEL_OK) {
            printf("%.8f\n", path.straight_steps + path.diagonal_steps * sqrt(2));
        } else {
            puts("none");
            keel_import_warn(&keel_cli_importer, keel_cli_value(cli, "scen"), journey.line,
                             "there is no way from (%d, %d) to (%d, %d)", journey.start.x, journey.start.y,
                             journey.goal.x, journey.goal.y);
        }
    }
    free(memory);
    return KEEL_EXIT_OK;
}

static int run(keel_cli *cli)
{
    keel_error error;
    keel_grid *grid = keel_moving_ai_read_map(&keel_cli_importer, cli->operands[0], &error);
    keel_moving_ai_scenario *scenario =
        grid ? keel_moving_ai_read_scenario(&keel_cli_importer, keel_cli_value(cli, "scen"), grid, &error) : NULL;
    int status = scenario ? print_lengths(cli, grid, scenario) : keel_cli_fail(cli, &error);
    free(scenario);
    free(grid);
    return status;
}

const keel_cli_command keel_map_path_command = {
    .name = "map path",
    .operands = "FILE.map",
    .summary = "Print the shortest length of each Moving AI scenario, one a line",
    .example = "arena.map --scen arena.map.scen",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const keel_cli_option[]){{"scen", "FILE", "The scenarios: a start and a goal on each line", true}, {0}},
    .run = run,
};
