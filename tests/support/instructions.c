#include "support/instructions.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* With valgrind's header, setting a scene up runs several times faster. */
#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#define FROM_THE_START "no"
#else
#define CALLGRIND_START_INSTRUMENTATION
#define FROM_THE_START "yes"
#endif

void test_need_valgrind(void)
{
#if TEST_SANITIZED
    print_message("skipped: valgrind cannot run a sanitized program\n");
    skip();
#endif
    if (system("command -v valgrind >/dev/null") != 0) {
        print_message("skipped: valgrind is not installed\n");
        skip();
    }
}

double test_instructions(const char *argument)
{
    test_need_valgrind();
    char command[512], count[32] = "";
    snprintf(
        command, sizeof command,
        "valgrind --tool=callgrind --instr-atstart=%s --toggle-collect='counted_call*' --callgrind-out-file=/dev/null "
        "/proc/%d/exe '%s' 2>&1 | sed -n 's/.*Collected : //p'",
        FROM_THE_START, (int)getpid(), argument);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    double instructions = fgets(count, sizeof count, output) ? strtod(count, NULL) : 0;
    pclose(output);
    assert_true(instructions > 0);
    return instructions;
}

__attribute__((noinline)) static void counted_call(void (*work)(void *scene), void *scene)
{
    work(scene);
    __asm__ volatile(""); /* no tail call, so that callgrind sees this function return */
}

void test_count(void (*work)(void *scene), void *scene)
{
    CALLGRIND_START_INSTRUMENTATION;
    counted_call(work, scene);
}
