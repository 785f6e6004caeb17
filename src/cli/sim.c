#include "cli/launch.h"

#include "lab/run.h"

#include <string.h>

enum { MOST_OUTCOMES = 32 };

typedef struct tally {
    int64_t runs, timeouts, outcomes[MOST_OUTCOMES], measured[KEEL_MAX_METRICS];
    double sums[KEEL_MAX_METRICS];
} tally;

static void count_run(tally *total, const keel_run *run)
{
    total->runs++;
    total->timeouts += !run->decided;
    if (run->decided) {
        total->outcomes[keel_clamp_int(run->result.outcome, 0, MOST_OUTCOMES - 1)]++;
    }
    for (int32_t i = 0; run->decided && i < KEEL_MAX_METRICS; i++) {
        if (keel_is_finite(run->result.metrics[i])) {
            total->measured[i]++;
            total->sums[i] += run->result.metrics[i];
        }
    }
}

static void print_share(const char *name, int64_t count, int64_t runs)
{
    printf("  %-22s %10lld %6.1f%%\n", name, (long long)count, 100.0 * (double)count / (double)runs);
}

static void print_tally(const tally *total, const keel_game *game)
{
    printf("%s, %lld runs\n", game->name, (long long)total->runs);
    for (int32_t i = 0; game->outcomes && game->outcomes[i] && i < MOST_OUTCOMES; i++) {
        print_share(game->outcomes[i], total->outcomes[i], total->runs);
    }
    print_share("timeout", total->timeouts, total->runs);
    puts("means");
    for (int32_t i = 0; game->metrics && game->metrics[i]; i++) {
        if (total->measured[i] > 0) {
            printf("  %-22s %10.2f\n", game->metrics[i], total->sums[i] / (double)total->measured[i]);
        }
    }
}

/* Through the app only when recording, since the session alone is quicker. */
static keel_status play_out(keel_launch *launch, uint32_t seed, keel_error *error)
{
    keel_session *session = keel_app_session(launch->app);
    bool recorded = keel_cli_value(launch->cli, "record") != NULL;
    keel_session_set_unseen(session, !recorded);
    keel_status status = recorded ? keel_app_open(launch->app, &launch->opening, error)
                                  : keel_session_start(session, &(keel_start){launch->opening.level, seed}, error);
    while (status == KEEL_OK && !keel_run_is_over(session, launch->cli->game)) {
        status = recorded ? keel_app_step(launch->app, error)
                          : keel_session_tick(session, keel_session_autopilot(session), error);
    }
    return status;
}

static int simulate(keel_launch *launch, int64_t runs)
{
    const keel_cli *cli = launch->cli;
    bool json = keel_cli_value(cli, "json") != NULL;
    tally total = {0};
    for (int64_t i = 0; i < runs; i++) {
        keel_error error;
        if (play_out(launch, launch->opening.seed + (uint32_t)i, &error) != KEEL_OK) {
            return keel_cli_fail(cli, &error);
        }
        keel_run run = keel_run_of(keel_app_session(launch->app));
        count_run(&total, &run);
        if (json || runs == 1) {
            (json ? keel_run_print_json : keel_run_print)(stdout, &run, cli->game);
        }
    }
    if (!json && runs > 1) {
        print_tally(&total, cli->game);
    }
    return KEEL_EXIT_OK;
}

static int run(keel_cli *cli)
{
    int64_t runs = 1;
    if (!keel_cli_integer(cli, "runs", 1, INT32_MAX, &runs)) {
        return KEEL_EXIT_USAGE;
    }
    if (runs > 1 && keel_cli_value(cli, "record")) {
        return keel_cli_misuse(cli, "--record takes one run; pick it with --seed");
    }
    keel_launch launch;
    int status = keel_launch_begin(&launch, cli, KEEL_LAUNCH_HEADLESS);
    return keel_launch_end(&launch, status == KEEL_EXIT_OK ? simulate(&launch, runs) : status);
}

const keel_cli_command keel_sim_command = {
    .name = "sim",
    .summary = "Play many seeds under the autopilot, and sum them up",
    .example = "--runs 100 --seed 1",
    .game_use = KEEL_CLI_RUNS_GAME,
    .options =
        (const keel_cli_option[]){
            {"runs", "N", "How many seeds, counting up from --seed (default 1)"},
            {"json", NULL, "Print one line of JSON for each run"},
            {"record", "FILE", "Write the one run as a replay"},
            {0},
        },
    .run = run,
};
