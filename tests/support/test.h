/* What every C test includes: cmocka, and a few helpers. */
#ifndef KEEL_TEST_H
#define KEEL_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test function, whose name states the behaviour. */
#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

#if defined(__SANITIZE_ADDRESS__)
#define TEST_SANITIZED 1
#elif defined(__has_feature)
#define TEST_SANITIZED __has_feature(address_sanitizer)
#else
#define TEST_SANITIZED 0
#endif

/* The exit status with which a test program says that it was skipped. */
enum { TEST_SKIPPED = 77 };

/* Unlike cmocka's own comparison, this one fails on NaN and prints both values in full. */
#define assert_near(actual, expected, tolerance) test_near((actual), (expected), (tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) test_contains((text), (part), __FILE__, __LINE__)

void test_near(double actual, double expected, double tolerance, const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);

/* `size` bytes of junk that last until the program ends, so that code which counts on zeroed memory fails. */
void *test_memory(size_t size);

#endif
