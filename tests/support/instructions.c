#include "support/instructions.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier): clang's own, for compilers without it */
#endif

double test_instructions(const char *argument)
{
#if __has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
    print_message("skipped: valgrind cannot run a sanitized program\n");
    skip();
#endif
    if (system("command -v valgrind >/dev/null") != 0) {
        print_message("skipped: valgrind is not installed\n");
        skip();
    }
    char command[512], count[32] = "";
    snprintf(command, sizeof command,
             "valgrind --tool=callgrind --toggle-collect=test_count --callgrind-out-file=/dev/null "
             "/proc/%d/exe '%s' 2>&1 | sed -n 's/.*Collected : //p'",
             (int)getpid(), argument);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    double instructions = fgets(count, sizeof count, output) ? strtod(count, NULL) : 0;
    pclose(output);
    assert_true(instructions > 0);
    return instructions;
}

void test_count(void (*work)(void *scene), void *scene)
{
    work(scene);
    __asm__ volatile(""); /* no tail call, so that callgrind sees this function return */
}
