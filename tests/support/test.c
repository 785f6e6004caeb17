#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void test_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

void *test_memory(size_t size)
{
    /* Chained from a static, so that the leak checker sees every block as in use. */
    static void *volatile newest;
    enum { LINK_SIZE = 16 };
    void **block = malloc(LINK_SIZE + size);
    if (!block) {
        abort();
    }
    *block = newest;
    newest = block;
    return memset((char *)block + LINK_SIZE, 0xA5, size);
}
