/* A sample of seeds keeps these quick. KEEL_SEEDS=200 runs them on all those that docs/summoner.md reports. */
#include "support/sieges.h"
#include "support/test.h"

TEST(at_the_choke_one_of_each_does_best_and_three_of_a_kind_fail)
{
    static const char *const others[] = {"AAA", "BBB", "KKK", "KKA", "KKB", "KAA", "KBB", "BAA", "BBA"};
    keel_session *session = siege_session(NULL);
    double mixed = siege_win_rate(session, "choke", "KBA", siege_seeds(30));
    assert_true(mixed >= 0.70 && mixed <= 0.95);
    for (int32_t i = 0; i < KEEL_COUNT_OF(others); i++) {
        double rate = siege_win_rate(session, "choke", others[i], siege_seeds(5));
        assert_true(i < 3 ? rate <= 0.25 : rate < mixed);
    }
}

TEST(in_the_gallery_three_archers_beat_one_of_each)
{
    keel_session *session = siege_session(NULL);
    double archers = siege_win_rate(session, "gallery", "AAA", siege_seeds(20));
    assert_true(archers > siege_win_rate(session, "gallery", "KBA", siege_seeds(20)) + 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_the_choke_one_of_each_does_best_and_three_of_a_kind_fail),
        cmocka_unit_test(in_the_gallery_three_archers_beat_one_of_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
