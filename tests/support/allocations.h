/* Counts the program's calls to the allocator. It replaces malloc, so only one file of a test may include it. */
#ifndef KEEL_TEST_ALLOCATIONS_H
#define KEEL_TEST_ALLOCATIONS_H

#include <stddef.h>

static volatile size_t allocations;
/* The call that brings the count to this fails, unless a sanitizer has the allocator. */
static volatile size_t failing_allocation;

#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier): clang's own, for compilers without it */
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-*): the names are the C library's and the sanitizer's */
#if __has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    (void)block;
    (void)size;
    allocations++;
}
#else
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static bool is_refused(void)
{
    bool refused = ++allocations == failing_allocation;
    errno = refused ? ENOMEM : errno;
    return refused;
}

void *malloc(size_t size)
{
    return is_refused() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return is_refused() ? NULL : __libc_realloc(block, size);
}
#endif
/* NOLINTEND(bugprone-reserved-identifier, readability-*) */

#endif
