/* One tunable of each kind: hero.speed, hero.spring, hero.lives, hero.ghost and hero.mode. */
#ifndef KEEL_TEST_HERO_H
#define KEEL_TEST_HERO_H

#include "keel/tunable.h"

typedef struct test_hero {
    float speed, spring;
    int32_t lives, ghost, mode;
    keel_tunable_entry entries[5];
    keel_tunables tunables;
} test_hero;

/* Speed 100, spring 0.5, 3 lives, no ghost, and the first of easy, hard and "very hard". */
void test_hero_init(test_hero *hero, const char *prefix);

#endif
