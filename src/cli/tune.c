#include "cli/study_options.h"

#include "keel/config.h"
#include "keel/format.h"
#include "lab/interrupt.h"
#include "lab/table.h"
#include "lab/tuner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct tuning_job {
    keel_launch launch;
    keel_study study;
    keel_tuner tuner;
    const keel_tunable_entry *varied[KEEL_SEARCH_MAX_DIMENSIONS];
} tuning_job;

static keel_status read_bounds(const keel_tunable_entry *entry, const char *text, keel_varied *varied,
                               keel_error *error)
{
    char low[KEEL_TUNABLE_TEXT_SIZE];
    size_t length = strcspn(text, ":");
    keel_format(low, sizeof low, "%.*s", (int)length, text);
    keel_status status = text[length] ? keel_tunable_parse(entry, low, &varied->min, error) : KEEL_OK;
    status =
        status == KEEL_OK && text[length] ? keel_tunable_parse(entry, text + length + 1, &varied->max, error) : status;
    if (status == KEEL_OK && !(text[length] && varied->min < varied->max)) {
        return keel_fail(error, KEEL_INVALID, "--vary %s=%s: write MIN:MAX, with the smaller first", entry->name, text);
    }
    return status;
}

static keel_status add_varied(tuning_job *job, const char *text, keel_error *error)
{
    char name[2 * KEEL_TUNABLE_NAME_SIZE];
    size_t length = strcspn(text, "=");
    keel_format(name, sizeof name, "%.*s", (int)length, text);
    const keel_tunable_entry *entry = keel_tunables_find(keel_session_tunables(job->tuner.batch.session), name, error);
    if (!entry) {
        return KEEL_NOT_FOUND;
    }
    int32_t index = job->tuner.batch.tunable_count;
    bool repeated = false;
    for (int32_t i = 0; i < index; i++) {
        repeated |= job->varied[i] == entry;
    }
    if (repeated || index == KEEL_SEARCH_MAX_DIMENSIONS) {
        return keel_fail(error, KEEL_INVALID, "--vary %s: name each tunable once, and at most %d", name,
                         KEEL_SEARCH_MAX_DIMENSIONS);
    }
    if (!(entry->tunable->min < entry->tunable->max)) {
        return keel_fail(error, KEEL_INVALID, "--vary %s: it is not a number; compare its choices with `sim --sweep`",
                         name);
    }
    keel_varied varied = {keel_tunable_get(entry), entry->tunable->min, entry->tunable->max};
    keel_status status = text[length] ? read_bounds(entry, text + length + 1, &varied, error) : KEEL_OK;
    /* A tunable's own range is often far wider than is sensible, so its value says better what a large change is. */
    double range = varied.max - varied.min;
    varied.scale = text[length] ? range / 4 : fmin(fmax(fabs(varied.start) / 4, range / 40), range / 4);
    varied.scale = entry->tunable->kind == KEEL_TUNABLE_NUMBER ? varied.scale : fmax(varied.scale, 2);
    job->varied[index] = entry;
    job->tuner.varied[job->tuner.batch.tunable_count++] = varied;
    return status;
}

static keel_status read_goals(tuning_job *job, keel_error *error)
{
    keel_tuner *tuner = &job->tuner;
    keel_status status = KEEL_OK;
    int32_t place = 0;
    tuner->batch.tunables = job->varied;
    for (const char *text; status == KEEL_OK && (text = keel_cli_next_value(job->launch.cli, "vary", &place));) {
        status = add_varied(job, text, error);
    }
    place = 0;
    for (const char *text; status == KEEL_OK && (text = keel_cli_next_value(job->launch.cli, "target", &place));) {
        status = tuner->target_count < KEEL_TUNER_MAX_TARGETS
                     ? keel_target_parse(&tuner->targets[tuner->target_count++], text, &job->study, error)
                     : keel_fail(error, KEEL_LIMIT, "there can be at most %d targets", KEEL_TUNER_MAX_TARGETS);
    }
    return status;
}

static void print_changes(const tuning_job *job, const keel_tuning_outcome *outcome, const char *heading)
{
    keel_table table = {.title = "Tunables", .columns = 3, .left_aligned = 1};
    keel_table_add(&table, "tunable");
    keel_table_add(&table, "before");
    keel_table_add(&table, "%s", heading);
    for (int32_t i = 0; i < job->tuner.batch.tunable_count; i++) {
        char before[KEEL_TUNABLE_TEXT_SIZE], after[KEEL_TUNABLE_TEXT_SIZE];
        keel_tunable_format(job->varied[i], outcome->before.values[i], before, sizeof before);
        keel_tunable_format(job->varied[i], outcome->after.values[i], after, sizeof after);
        keel_table_add(&table, "%s", job->varied[i]->name);
        keel_table_add(&table, "%s", before);
        keel_table_add(&table, "%s", strcmp(before, after) == 0 ? "same" : after);
    }
    keel_table_print(&table, stdout);
}

static void add_figure(keel_table *table, const keel_target *target, keel_estimate estimate)
{
    if (target->statistic == KEEL_STATISTIC_RATE) {
        keel_table_add_rate(table, estimate, false);
    } else {
        keel_table_add_estimate(table, estimate);
    }
}

static void print_targets(const tuning_job *job, const keel_tuning_outcome *outcome, const char *heading)
{
    char title[128];
    keel_format(title, sizeof title, "On seeds %u to %u, which the search never saw, with 95%% intervals",
                job->study.first_seed, keel_study_seed(&job->study, job->study.runs - 1));
    keel_table table = {.title = title, .columns = 5, .left_aligned = 0x13};
    const char *heads[] = {"target", "accepts", "before", heading, "verdict"};
    for (int32_t i = 0; i < table.columns; i++) {
        keel_table_add(&table, "%s", heads[i]);
    }
    for (int32_t i = 0; i < job->tuner.target_count; i++) {
        const keel_target *target = &job->tuner.targets[i];
        keel_table_add(&table, "%s", target->text);
        if (isinf(target->low) || isinf(target->high)) {
            keel_table_add(&table, isinf(target->low) ? "at most %g" : "at least %g",
                           isinf(target->low) ? target->high : target->low);
        } else {
            bool is_rate = target->statistic == KEEL_STATISTIC_RATE;
            keel_table_add(&table, "%g to %g", is_rate ? fmax(target->low, 0) : target->low,
                           is_rate ? fmin(target->high, 1) : target->high);
        }
        add_figure(&table, target, outcome->before.estimates[i]);
        add_figure(&table, target, outcome->after.estimates[i]);
        keel_table_add(&table, keel_target_miss(target, outcome->after.estimates[i].value) <= 1 ? "met" : "MISSED");
    }
    keel_table_print(&table, stdout);
}

static void warn_of_crashes(const tuning_job *job, const keel_tuning_outcome *outcome)
{
    if (outcome->crashes == 0) {
        return;
    }
    fprintf(stderr, "warning: %lld runs crashed, the first with --seed %u", (long long)outcome->crashes,
            outcome->crashed_seed);
    for (int32_t i = 0; i < job->tuner.batch.tunable_count; i++) {
        char value[KEEL_TUNABLE_TEXT_SIZE];
        keel_tunable_format(job->varied[i], outcome->crashed_values[i], value, sizeof value);
        fprintf(stderr, " --set %s=%s", job->varied[i]->name, value);
    }
    fputc('\n', stderr);
}

/* With whatever --set and --config changed too, so that the file alone gives the result. */
static keel_status write_config(const tuning_job *job, const keel_trial *tuned, const char *path, keel_error *error)
{
    for (int32_t i = 0; i < job->tuner.batch.tunable_count; i++) {
        keel_tunable_put(job->varied[i], tuned->values[i], NULL);
    }
    keel_tunables *registries[] = {keel_session_tunables(job->tuner.batch.session), NULL};
    size_t size = ((size_t)registries[0]->count + 1) * KEEL_CONFIG_LINE_SIZE, length = 0;
    char *text = malloc(size);
    keel_status status = text ? keel_config_write(registries, text, size, &length, error) : keel_fail_memory(error);
    status = status == KEEL_OK ? keel_file_write(path, text, length, error) : status;
    free(text);
    return status;
}

static keel_status tune(tuning_job *job, keel_error *error)
{
    keel_tuning_outcome outcome;
    keel_status status = read_goals(job, error);
    status = status == KEEL_OK ? keel_launch_check_output(&job->launch, "out", error) : status;
    keel_interrupt_catch();
    status = status == KEEL_OK ? keel_tuner_run(&job->tuner, &outcome, error) : status;
    if (status != KEEL_OK) {
        return status;
    }
    const char *path = keel_cli_value(job->launch.cli, "out");
    bool met = !outcome.interrupted && outcome.after.worst_miss <= 1;
    warn_of_crashes(job, &outcome);
    printf("%s: searched for %d generations, %lld runs\n", job->study.game, outcome.generations,
           (long long)outcome.runs);
    print_changes(job, &outcome, met ? "after" : "nearest");
    if (outcome.interrupted) {
        fflush(stdout);
        return keel_fail(error, KEEL_IO, "interrupted; those values are not confirmed, and %s was not written", path);
    }
    print_targets(job, &outcome, met ? "after" : "nearest");
    if (outcome.before.unfinished > 0 || outcome.after.unfinished > 0) {
        printf("\nRuns that timed out or crashed, and so have no metrics: %lld before, %lld after\n",
               (long long)outcome.before.unfinished, (long long)outcome.after.unfinished);
    }
    fflush(stdout);
    if (!met) {
        return keel_fail(error, KEEL_MISMATCH,
                         "the targets were not met, so %s was not written; vary other tunables, widen the bounds, or "
                         "raise --generations, --runs or --confirm",
                         path);
    }
    status = write_config(job, &outcome.after, path, error);
    if (status == KEEL_OK) {
        fprintf(stderr, "Wrote %s; load it with --config\n", path);
    }
    return status;
}

static int run(keel_cli *cli)
{
    int64_t runs = 100, confirming = 1000, generations = 40;
    if (!keel_cli_integer(cli, "runs", 1, 1000000, &runs) ||
        !keel_cli_integer(cli, "confirm", 2, 1000000, &confirming) ||
        !keel_cli_integer(cli, "generations", 1, 1000, &generations)) {
        return KEEL_EXIT_USAGE;
    }
    tuning_job job = {.tuner = {.trial_runs = runs, .generations = (int32_t)generations}};
    keel_error error;
    int status = keel_launch_begin(&job.launch, cli, KEEL_LAUNCH_HEADLESS);
    status =
        status == KEEL_EXIT_OK ? keel_cli_open_study(&job.launch, confirming, &job.study, &job.tuner.batch) : status;
    status = status == KEEL_EXIT_OK && tune(&job, &error) != KEEL_OK ? keel_cli_fail(cli, &error) : status;
    fflush(stdout);
    keel_interrupt_release();
    keel_study_close(&job.study);
    return keel_launch_end(&job.launch, status);
}

const keel_cli_command keel_tune_command = {
    .name = "tune",
    .summary = "Search for values of tunables that meet targets, and write them as a config file",
    .example = "--vary nimble.top_speed --target 'rate(nimble)=0.4' --out tuned.cfg",
    .game_use = KEEL_CLI_RUNS_GAME,
    .options =
        (const keel_cli_option[]){
            {"vary", "NAME[=MIN:MAX]", "A tunable that may change; repeatable", true},
            {"target", "EXPR",
             "rate(OUTCOME), or mean, median or p90(METRIC); then =N, =LOW:HIGH, <=N or >=N; repeatable", true},
            {"out", "FILE", "The config file to write", true},
            {"runs", "N", "Seeds for each candidate (default 100)"},
            {"confirm", "N", "Seeds for each check, and for the last one (default 1000)"},
            {"generations", "N", "Give up after this many (default 40)"},
            KEEL_STUDY_OPTIONS,
            {0},
        },
    .run = run,
};
