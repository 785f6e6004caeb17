/* Picks the rows, runs each in a process of its own, and prints the table. */
#include "harness/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct bench_row {
    const char *name;
    bench_unit unit;
    double must, goal;
    bench_result (*function)(void);
    const char *script;
} bench_row;

static const bench_row rows[] = {
#define BENCH_ROW(name, unit, must, goal, function) {name, BENCH_##unit, must, goal, function, NULL},
#define BENCH_SCRIPT(name, unit, must, goal, path) {name, BENCH_##unit, must, goal, NULL, path},
#include "rows.h"
};

enum { ROW_COUNT = KEEL_COUNT_OF(rows) };

bench_job bench_this_job;

static void print_usage(FILE *stream)
{
    fputs("Usage: scripts/bench [--json] [NAME...]\n"
          "Measures the rows named, or all. For example: scripts/bench water-mono\n\nRows:\n",
          stream);
    for (int i = 0; i < ROW_COUNT; i++) {
        fprintf(stream, "  %s\n", rows[i].name);
    }
}

/* -1 if there is none. */
static int find_row(const char *name)
{
    for (int i = 0; i < ROW_COUNT; i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool meets(const bench_row *row, double value, double target)
{
    return row->unit == BENCH_TIMES_FASTER ? value >= target : value <= target;
}

#define TABLE_LINE(value_format, target_format)                                                                        \
    "%-20s " value_format " %-13s " target_format " " target_format "  %-7s %s\n"

static void print_row(const bench_row *row, bench_result result, bool json)
{
    static const char *const units[] = {[BENCH_TIMES_FASTER] = "times faster",
                                        [BENCH_TIMES_LONGER] = "times longer",
                                        [BENCH_INSTRUCTIONS] = "instructions",
                                        [BENCH_MILLISECONDS] = "ms",
                                        [BENCH_BYTES] = "bytes"};
    int decimals = result.value < 100 ? 2 : 0;
    if (json) {
        printf("{\"name\":\"%s\",\"value\":%.*f}\n", row->name, decimals, result.value);
        return;
    }
    const char *met = meets(row, result.value, row->goal)   ? "Goal"
                      : meets(row, result.value, row->must) ? "Must"
                                                            : "NEITHER";
    printf(TABLE_LINE("%9.*f", "%8.8g"), row->name, decimals, result.value, units[row->unit], row->must, row->goal, met,
           result.detail);
}

/* False if the row could not be measured. A figure that misses its Must is still a measurement. */
static bool run_row(const bench_row *row, bool json)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        bench_this_job.row = row->name;
        bench_result result = row->script ? bench_script(row->script) : row->function();
        bench_require(isfinite(result.value), "the result is not a number");
        print_row(row, result, json);
        _Exit(fflush(stdout) == 0 ? 0 : BENCH_FAILED);
    }
    int status = 0;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    bool skipped = exited && WEXITSTATUS(status) == BENCH_SKIPPED, measured = exited && WEXITSTATUS(status) == 0;
    if (!measured) {
        fprintf(stderr, "%-20s %s\n", row->name, skipped ? "skipped: this machine cannot measure it" : "FAILED");
    }
    return measured || skipped;
}

static int run_counted(const char *name)
{
    int index = find_row(name);
    bench_this_job = (bench_job){.row = name, .counted = true};
    if (index >= 0 && rows[index].function) {
        rows[index].function(); /* bench_instructions ends the process */
    }
    return BENCH_FAILED;
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], BENCH_COUNTED_OPTION) == 0) {
        return run_counted(argv[2]);
    }
    bench_this_job.program = argv[0];
    bool json = false, any_named = false, named[ROW_COUNT] = {0};
    for (int i = 1; i < argc; i++) {
        int index = find_row(argv[i]);
        if (index >= 0) {
            any_named = named[index] = true;
        } else if (strcmp(argv[i], "--json") == 0) {
            json = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        } else {
            fprintf(stderr, "There is no row or option '%s'.\n\n", argv[i]);
            print_usage(stderr);
            return BENCH_USAGE;
        }
    }
    if (!json) {
        printf(TABLE_LINE("%9s", "%8s"), "Row", "Value", "", "Must", "Goal", "Meets", "Detail");
    }
    bool all_ran = true;
    for (int i = 0; i < ROW_COUNT; i++) {
        if (named[i] || !any_named) {
            all_ran &= run_row(&rows[i], json);
        }
    }
    return all_ran ? 0 : BENCH_FAILED;
}
