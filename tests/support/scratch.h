/* Folders for a test's own files. */
#ifndef KEEL_TEST_SCRATCH_H
#define KEEL_TEST_SCRATCH_H

#include <stdbool.h>

enum { TEST_SCRATCH_SIZE = 4096 };

/* Makes an empty folder under TMPDIR, and writes its absolute path. */
bool test_scratch_make(char folder[TEST_SCRATCH_SIZE]);

/* Removes it with all that it holds. */
bool test_scratch_remove(const char *folder);

/* If KEEL_SAMPLES names a folder, keeps a copy there of a small file that a test made. They seed scripts/fuzz. */
void test_scratch_keep_sample(const char *path);
bool test_scratch_keeps_samples(void);

#endif
