/* What a row is measured with. A row's function sets up its scene, checks the answers, and returns one measurement:
 *
 *     bench_result bench_sort(void)
 *     {
 *         scene *scene = make_scene();
 *         bench_require(same_order(scene), "Keel and qsort disagree");
 *         return bench_ratio((bench_side){"qsort", run_qsort, scene}, (bench_side){"Keel", run_keel, scene}, 1);
 *     }
 *
 * Each row has a process to itself, so it need free nothing. */
#ifndef KEEL_BENCH_H
#define KEEL_BENCH_H

#include "keel/common.h"

/* Higher is better for the first, and lower for the rest. */
typedef enum bench_unit {
    BENCH_TIMES_FASTER,
    BENCH_TIMES_LONGER,
    BENCH_INSTRUCTIONS,
    BENCH_MILLISECONDS,
    BENCH_BYTES
} bench_unit;

typedef struct bench_result {
    double value;
    char detail[120];
} bench_result;

typedef void bench_work(void *scene);

typedef struct bench_side {
    const char *name;
    bench_work *work;
    void *scene;
} bench_side;

/* The time of `over` divided by that of `under`; for a speed-up, `over` is the baseline. The two take turns for about
 * a second, and each keeps its best. The detail divides each time by `items`, the frames or queries in one call. */
bench_result bench_ratio(bench_side over, bench_side under, int32_t items);

/* The median milliseconds of `calls` calls. */
bench_result bench_milliseconds(bench_work *work, void *scene, int32_t calls);

/* The instructions of one call, divided by `items`. This runs the row again under callgrind, where the call counts
 * and the set-up before it does not. Once a row. */
bench_result bench_instructions(bench_work *work, void *scene, int64_t items);

/* Unless `holds`, fails the row with this message. */
void bench_require(bool holds, const char *format, ...) KEEL_PRINTF(2);

/* Zeroed, and aligned to a cache line. */
void *bench_memory(size_t size);

#define BENCH_ROW(name, unit, must, goal, function) bench_result function(void);
#define BENCH_SCRIPT(name, unit, must, goal, path)
#include "rows.h"
#undef BENCH_ROW
#undef BENCH_SCRIPT

#endif
