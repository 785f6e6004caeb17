/* Counts instructions with callgrind, which gives the same figure on a busy machine as on a quiet one. The test runs
 * its own program again with one argument; that run sets up a scene and hands the work to test_count. */
#ifndef KEEL_TEST_INSTRUCTIONS_H
#define KEEL_TEST_INSTRUCTIONS_H

/* Skips the test without valgrind, or under a sanitizer. */
void test_need_valgrind(void);

/* What the run with `argument` spent inside test_count. It needs valgrind. */
double test_instructions(const char *argument);

void test_count(void (*work)(void *scene), void *scene);

#endif
