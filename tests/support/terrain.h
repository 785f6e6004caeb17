/* Navigation layers drawn as text, with tiles of 16 pixels.
 *
 *     #  solid      / \  slopes of 1:1     a b  climb 1:2 to the right    p q r s  climb 1:4     _  a slab, half high
 *     -  one-way    ( )  one-way slopes    B A  descend 1:2               S R Q P  descend 1:4   H  a ladder
 *     7  a ceiling that comes down to the right      F  one that comes down to the left */
#ifndef KEEL_TEST_TERRAIN_H
#define KEEL_TEST_TERRAIN_H

#include "keel/nav.h"
#include "support/test.h"

keel_nav_tile test_tile(char symbol);

/* `rows` are equally long, and end with NULL. A `side` of -1 mirrors the layer about x = 0. */
keel_nav *test_nav(const char *const *rows, int side);

#define TEST_NAV(side, ...) test_nav((const char *const[]){__VA_ARGS__, NULL}, side)

/* Opens a test that runs twice: with `side` 1, and mirrored, with `side` -1. */
#define BOTH_WAYS(name)                                                                                                \
    static void name##_on(int side);                                                                                   \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        name##_on(1);                                                                                                  \
        name##_on(-1);                                                                                                 \
    }                                                                                                                  \
    static void name##_on(int side)

#endif
