#include "cli/study_options.h"

#include "keel/format.h"
#include "lab/interrupt.h"
#include "lab/page.h"
#include "lab/summary.h"
#include "runtime/session_private.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct simulation {
    keel_launch launch;
    keel_study study;
    keel_batch batch;
    keel_results results;
    const keel_tunable_entry *swept[KEEL_LAB_MAX_AXES];
    double *values;
    void (*print_run)(FILE *out, const keel_run *run, const keel_study *study); /* NULL for a summary instead */
} simulation;

static void report_crash(const simulation *sim, const keel_run *run)
{
    char point[512];
    keel_study_name_point(&sim->study, keel_study_point(&sim->study, run->job), point, sizeof point);
    const char *cause = run->signal == SIGVTALRM ? "a tick never returned"
                        : run->signal            ? strsignal(run->signal)
                                                 : "it exited, or gave an outcome that it never declared";
    fputs(isatty(STDERR_FILENO) ? "\r\033[K" : "", stderr); /* over the progress bar */
    fprintf(stderr, "%s: seed %u crashed%s%s: %s\n", sim->launch.cli->program, keel_study_seed(&sim->study, run->job),
            point[0] ? " at " : "", point, cause);
}

/* With the pipe closed or the disk full, there is no use in playing on. */
static bool take_run(void *user, const keel_run *run)
{
    simulation *sim = user;
    keel_results_add(&sim->results, run);
    if (run->outcome == keel_study_crashed(&sim->study)) {
        report_crash(sim, run);
    }
    if (sim->print_run) {
        sim->print_run(stdout, run, &sim->study);
    }
    return !ferror(stdout);
}

/* Checks every value of the sweep against its tunable before anything is played. */
static keel_status prepare_sweep(simulation *sim, keel_error *error)
{
    const keel_study *study = &sim->study;
    sim->values = calloc((size_t)(study->point_count * study->axis_count) + 1, sizeof *sim->values);
    keel_status status = sim->values ? KEEL_OK : keel_fail_memory(error);
    for (int32_t axis = 0; status == KEEL_OK && axis < study->axis_count; axis++) {
        sim->swept[axis] = keel_tunables_find(keel_session_tunables(sim->batch.session), study->axes[axis].name, error);
        status = sim->swept[axis] ? KEEL_OK : KEEL_NOT_FOUND;
        for (int32_t point = 0; status == KEEL_OK && point < study->point_count; point++) {
            status = keel_tunable_parse(sim->swept[axis], keel_study_label(study, point, axis),
                                        &sim->values[point * study->axis_count + axis], error);
        }
    }
    sim->batch.tunables = sim->swept;
    sim->batch.tunable_count = study->axis_count;
    sim->batch.values = sim->values;
    return status;
}

/* Each shard is one stretch of the jobs, so the shards' output, joined in order, is the unsharded output. */
static int choose_shard(simulation *sim)
{
    const char *text = keel_cli_value(sim->launch.cli, "shard");
    if (!text) {
        return KEEL_EXIT_OK;
    }
    char *slash, *end = NULL;
    long long index = strtoll(text, &slash, 10), count = *slash == '/' ? strtoll(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 1 || index > count || count > INT32_MAX) {
        return keel_cli_misuse(sim->launch.cli, "--shard cannot be '%s'; it takes I/N, with I from 1 to N", text);
    }
    sim->batch.first_job = keel_study_jobs(&sim->study) * (index - 1) / count;
    sim->batch.end_job = keel_study_jobs(&sim->study) * index / count;
    return KEEL_EXIT_OK;
}

/* In this process and through the app, which keeps the recording. */
static keel_status record_one(simulation *sim, keel_error *error)
{
    keel_run run;
    keel_run_begin(&run, &sim->study, 0);
    for (int32_t axis = 0; axis < sim->study.axis_count; axis++) {
        keel_tunable_put(sim->swept[axis], sim->values[axis], NULL);
    }
    keel_status status = keel_app_open(sim->launch.app, &sim->launch.opening, error);
    while (status == KEEL_OK && !keel_run_follow(&run, &sim->study, sim->batch.session)) {
        status = keel_app_step(sim->launch.app, error);
    }
    if (status == KEEL_OK) {
        take_run(sim, &run);
    }
    return status;
}

static keel_status write_report(simulation *sim, const char *path, keel_error *error)
{
    const keel_map *level = NULL;
    const char *name = sim->launch.opening.level;
    keel_session_find_map(sim->batch.session, name ? name : sim->study.level, &level, NULL);
    return keel_page_write(path, &sim->results, level, error);
}

static int simulate(simulation *sim)
{
    const keel_cli *cli = sim->launch.cli;
    const char *report = keel_cli_value(cli, "report");
    bool single = keel_study_jobs(&sim->study) == 1, csv = keel_cli_value(cli, "csv"), interrupted = false;
    bool record = keel_cli_value(cli, "record");
    if (record && !(single && sim->batch.end_job > sim->batch.first_job)) {
        return keel_cli_misuse(cli, "--record takes one run; pick it with --seed");
    }
    sim->print_run = keel_cli_value(cli, "json") ? keel_run_print_json
                     : csv                       ? keel_run_print_csv
                     : single                    ? keel_run_print
                                                 : NULL;
    if (sim->print_run && !single && isatty(STDOUT_FILENO)) {
        sim->batch.activity = NULL; /* a bar would land among the rows */
    }
    sim->batch.user = sim;
    sim->batch.finished = take_run;

    keel_error error;
    if (keel_launch_check_output(&sim->launch, "report", &error) != KEEL_OK || prepare_sweep(sim, &error) != KEEL_OK ||
        keel_results_init(&sim->results, &sim->study, &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    if (csv && sim->batch.first_job == 0 && sim->batch.end_job > 0) {
        keel_run_print_csv(stdout, NULL, &sim->study);
    }
    if (!record) {
        keel_interrupt_catch();
    }
    if ((record ? record_one(sim, &error) : keel_pool_run(&sim->batch, &interrupted, &error)) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    if (!sim->print_run) {
        keel_summary_print(&sim->results, stdout);
    }
    fflush(stdout);
    if (report && write_report(sim, report, &error) != KEEL_OK) {
        return keel_cli_fail(cli, &error);
    }
    if (interrupted) {
        keel_fail(&error, KEEL_IO, "interrupted; the %lld runs that had finished are kept",
                  (long long)sim->results.count);
        return keel_cli_fail(cli, &error);
    }
    return KEEL_EXIT_OK;
}

static int run(keel_cli *cli)
{
    int64_t runs = 1;
    if (!keel_cli_integer(cli, "runs", 1, KEEL_LAB_MAX_JOBS, &runs)) {
        return KEEL_EXIT_USAGE;
    }
    if (keel_cli_value(cli, "json") && keel_cli_value(cli, "csv")) {
        return keel_cli_misuse(cli, "choose one of --json and --csv");
    }
    if (keel_cli_value(cli, "where") && !keel_cli_value(cli, "sweep")) {
        return keel_cli_misuse(cli, "--where picks among the points of a --sweep, and there is none");
    }
    simulation sim = {0};
    int status = keel_launch_begin(&sim.launch, cli, KEEL_LAUNCH_HEADLESS);
    status = status == KEEL_EXIT_OK ? keel_cli_open_study(&sim.launch, runs, &sim.study, &sim.batch) : status;
    status = status == KEEL_EXIT_OK ? choose_shard(&sim) : status;
    status = status == KEEL_EXIT_OK ? simulate(&sim) : status;
    keel_interrupt_release();
    free(sim.values);
    keel_results_free(&sim.results);
    keel_study_close(&sim.study);
    return keel_launch_end(&sim.launch, status);
}

const keel_cli_command keel_sim_command = {
    .name = "sim",
    .summary = "Play many seeds under the autopilot, and sum them up",
    .example = "--runs 1000 --report balance.html",
    .game_use = KEEL_CLI_RUNS_GAME,
    .options =
        (const keel_cli_option[]){
            {"runs", "N", "How many seeds, counting up from --seed (default 1)"},
            {"sweep", "NAME=FROM:TO:STEP", "Play those seeds at each value, or at NAME=A,B,C; repeat it for a grid"},
            {"where", "EXPR", "Keep only the points where this holds, such as 'a + b == 3'"},
            {"json", NULL, "Print a line of JSON for each run, which `report` can read"},
            {"csv", NULL, "Print a row for each run"},
            {"report", "FILE.html", "Write a page of charts"},
            {"events", "A,B|none", "The kinds of event to keep the places of, for heat maps"},
            {"shard", "I/N", "Play only the Ith of N parts"},
            KEEL_STUDY_OPTIONS,
            {"record", "FILE", "Write the one run as a replay"},
            {0},
        },
    .run = run,
};
