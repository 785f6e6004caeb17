#include "support/scratch.h"

#include "keel/format.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

bool test_scratch_make(char folder[TEST_SCRATCH_SIZE])
{
    const char *temporary = getenv("TMPDIR");
    char pattern[TEST_SCRATCH_SIZE];
    keel_format(pattern, sizeof pattern, "%s/keel-test-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(pattern) && realpath(pattern, folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool test_scratch_remove(const char *folder)
{
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}
