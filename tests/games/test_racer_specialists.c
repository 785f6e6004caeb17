#include "support/racing.h"
#include "support/test.h"

static void assert_wins_most(keel_craft_profile favourite, const char *level)
{
    racing_tally tally = racing_run(RACING("race.balancing=1"), level, RACING_SEEDS);
    for (int profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        assert_true(profile == (int)favourite || tally.wins[profile] < tally.wins[favourite]);
    }
    assert_true(tally.means[METRIC_RIVALS_FINISHED] >= 0.99);
}

TEST(nimble_wins_most_on_the_slalom)
{
    assert_wins_most(KEEL_CRAFT_NIMBLE, "slalom");
}

TEST(fast_wins_most_on_the_open_sea)
{
    assert_wins_most(KEEL_CRAFT_FAST, "open-sea");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nimble_wins_most_on_the_slalom),
        cmocka_unit_test(fast_wins_most_on_the_open_sea),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
