#include "harness/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A turn is long enough to time and to warm the caches, and short enough that some escape the scheduler. */
#define TURN_SECONDS 0.001
#define RATIO_SECONDS 1.0
enum { FEWEST_TURNS = 5, CACHE_LINE = 64 };

void bench_require(bool holds, const char *format, ...)
{
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        fprintf(stderr, "%s: ", bench_this_job.row);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
        va_end(arguments);
        _Exit(BENCH_FAILED);
    }
}

void *bench_memory(size_t size)
{
    void *memory = aligned_alloc(CACHE_LINE, (size / CACHE_LINE + 1) * CACHE_LINE);
    bench_require(memory != NULL, "no memory for %zu bytes", size);
    return memory ? memset(memory, 0, size) : NULL;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds_a_call(bench_work *work, void *scene, int32_t calls)
{
    double start = now();
    for (int32_t i = 0; i < calls; i++) {
        work(scene);
    }
    return (now() - start) / calls;
}

static int32_t calls_a_turn(bench_side side)
{
    int32_t calls = 1;
    while (calls < 1 << 24 && seconds_a_call(side.work, side.scene, calls) * calls < TURN_SECONDS) {
        calls *= 2;
    }
    return calls;
}

static void describe_time(char *text, size_t size, const char *name, double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    int unit = 0;
    for (; seconds < 1 && unit < KEEL_COUNT_OF(units) - 1; unit++) {
        seconds *= 1000;
    }
    snprintf(text, size, "%s %.3g %s", name, seconds, units[unit]);
}

bench_result bench_ratio(bench_side over, bench_side under, int32_t items)
{
    int32_t over_calls = calls_a_turn(over), under_calls = calls_a_turn(under);
    double over_best = INFINITY, under_best = INFINITY, start = now();
    for (int turn = 0; turn < FEWEST_TURNS || now() - start < RATIO_SECONDS; turn++) {
        over_best = fmin(over_best, seconds_a_call(over.work, over.scene, over_calls));
        under_best = fmin(under_best, seconds_a_call(under.work, under.scene, under_calls));
    }
    char over_time[56], under_time[56];
    describe_time(over_time, sizeof over_time, over.name, over_best / items);
    describe_time(under_time, sizeof under_time, under.name, under_best / items);
    bench_result result = {over_best / under_best};
    snprintf(result.detail, sizeof result.detail, "%s, %s", over_time, under_time);
    return result;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bench_result bench_milliseconds(bench_work *work, void *scene, int32_t calls)
{
    bench_require(calls > 0, "nothing to time");
    double *times = bench_memory((size_t)calls * sizeof *times);
    for (int32_t i = 0; i < calls; i++) {
        times[i] = 1000 * seconds_a_call(work, scene, 1);
    }
    qsort(times, (size_t)calls, sizeof *times, compare_doubles);
    bench_result result = {(times[(calls - 1) / 2] + times[calls / 2]) / 2};
    snprintf(result.detail, sizeof result.detail, "median of %d; least %.3g, most %.3g", (int)calls, times[0],
             times[calls - 1]);
    free(times);
    return result;
}
