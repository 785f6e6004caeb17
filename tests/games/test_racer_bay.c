#include "support/racing.h"
#include "support/test.h"

/* Both tests read the same races, which take seconds to run. */
static racing_tally balanced_races(void)
{
    static racing_tally tally;
    static bool run;
    if (!run) {
        tally = racing_run(RACING("race.balancing=1"), "bay", RACING_SEEDS);
        run = true;
    }
    return tally;
}

TEST(on_the_bay_every_profile_wins_its_share_and_the_rivals_finish)
{
    racing_tally tally = balanced_races();
    for (int profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        assert_near(tally.wins[profile], (0.20 + 0.47) / 2, (0.47 - 0.20) / 2);
    }
    assert_true(tally.means[METRIC_RIVALS_FINISHED] >= 0.99);
}

TEST(balancing_narrows_the_finishing_gap)
{
    racing_tally on = balanced_races();
    racing_tally off = racing_run(RACING("race.balancing=0"), "bay", RACING_SEEDS / 10);
    assert_true(on.means[METRIC_GAP_SECONDS] < off.means[METRIC_GAP_SECONDS] / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_bay_every_profile_wins_its_share_and_the_rivals_finish),
        cmocka_unit_test(balancing_narrows_the_finishing_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
