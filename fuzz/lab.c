/* The lab's saved runs, and what is typed after --where and --target. */
#include "fuzz.h"

#include "lab/expression.h"
#include "lab/merge.h"
#include "lab/page.h"
#include "lab/summary.h"
#include "lab/target.h"

#include <stdlib.h>
#include <string.h>

/* Time goes with the number of runs that a file says it is part of. */
enum { MOST_JOBS = 2000 };

bool fuzz_results(fuzz_input input)
{
    keel_merge merge = {0};
    keel_error error = {0};
    if (keel_merge_file(&merge, fuzz_write("input", input), &error) != KEEL_OK) {
        fuzz_require_reason(&error, "input");
    } else if (merge.first_file && keel_study_jobs(&merge.study) <= MOST_JOBS) {
        FILE *nowhere = fopen("/dev/null", "w");
        REQUIRE(nowhere);
        keel_summary_print(&merge.results, nowhere);
        keel_merge_print_faults(&merge, "keel", nowhere);
        fclose(nowhere);
        keel_page_write("/dev/null", &merge.results, NULL, &error);
    }
    bool accepted = error.status == KEEL_OK && merge.first_file;
    keel_merge_free(&merge);
    return accepted;
}

static keel_status look_up(void *user, const char *name, double *value, keel_error *error)
{
    (void)user;
    *value = (double)strlen(name);
    return name[0] < 'n' ? KEEL_OK : keel_fail(error, KEEL_NOT_FOUND, "there is no '%s'", name);
}

bool fuzz_expression(fuzz_input input)
{
    static const keel_study study = {.outcomes = {3, {"won", "timeout", "crashed"}}, .metrics = {2, {"hops", "ticks"}}};
    char *text = fuzz_copy(input, 0, 1);
    keel_error error = {0};
    bool evaluated = keel_evaluate(text, look_up, NULL, &(double){0}, &error) == KEEL_OK;
    if (!evaluated) {
        fuzz_require_reason(&error, NULL);
    }
    keel_target target;
    if (keel_target_parse(&target, text, &study, &error) == KEEL_OK) {
        REQUIRE(target.low <= target.high);
        keel_target_miss(&target, 1);
    } else {
        fuzz_require_reason(&error, NULL);
    }
    free(text);
    return evaluated;
}
