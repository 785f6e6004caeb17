#include "support/scratch.h"

#include "import/source.h"
#include "keel/format.h"
#include "keel/hash.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SAMPLE = 16 << 10, MOST_SAMPLES = 80 };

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

void test_scratch_keep_sample(const char *path)
{
    static int32_t seen[256]; /* by name, since some tests write one file thousands of times */
    const char *folder = getenv("KEEL_SAMPLES"), *name = keel_path_name(path);
    size_t size;
    bool wanted = folder && seen[keel_hash(name, strlen(name), 0) % 256]++ < MOST_SAMPLES;
    void *bytes = wanted ? keel_file_read(path, LARGEST_SAMPLE, &size, NULL) : NULL;
    if (!bytes) {
        return;
    }
    char copy[TEST_SCRATCH_SIZE];
    keel_format(copy, sizeof copy, "%s/%016llx-%s", folder, (unsigned long long)keel_hash(bytes, size, 0), name);
    FILE *file = fopen(copy, "wb");
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
    free(bytes);
}

bool test_scratch_keeps_samples(void)
{
    return getenv("KEEL_SAMPLES") != NULL;
}
