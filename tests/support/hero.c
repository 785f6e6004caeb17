#include "support/hero.h"

void test_hero_init(test_hero *hero, const char *prefix)
{
    static const char *const modes[] = {"easy", "hard", "very hard", NULL};
    static const keel_tunable table[] = {
        KEEL_NUMBER(test_hero, speed, -400, 400, "Pixels a second"),
        KEEL_NUMBER(test_hero, spring, 0, 1, "How much of a fall comes back as a bounce"),
        KEEL_INTEGER(test_hero, lives, 1, 9, "Tries before the game is over"),
        KEEL_FLAG(test_hero, ghost, "Walk through walls"),
        KEEL_CHOICE(test_hero, mode, modes, "How hard the game is"),
        {0},
    };
    *hero = (test_hero){.speed = 100, .spring = 0.5f, .lives = 3};
    hero->tunables = (keel_tunables){.entries = hero->entries, .capacity = KEEL_COUNT_OF(hero->entries)};
    keel_tunables_add(&hero->tunables, prefix, hero, table);
}
