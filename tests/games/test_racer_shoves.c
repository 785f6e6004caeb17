#include "support/racing.h"
#include "support/test.h"

/* About every other second, each craft is thrown in some direction at up to four times its top speed. */
static void race_with_shoves(keel_session *session, uint32_t seed)
{
    const char *level = racer_levels[seed % RACER_COURSES];
    const racer_race *race = racing_start(session, level, seed);
    const keel_course *course = ((const racer_assets *)keel_session_scene(session)->assets)->course;
    keel_random random = keel_random_stream(seed, 0);
    for (int tick = 0; !race->over && tick < 300 * RACER_TICK_RATE; tick++) {
        if (keel_random_chance(&random, 0.5f / RACER_TICK_RATE)) {
            assert_int_equal(keel_session_command(session, "shove", keel_random_between(&random, 50, 640), NULL),
                             KEEL_OK);
        }
        keel_session_tick(session, keel_session_autopilot(session), NULL);
    }
    for (int i = 0; i < race->rider_count; i++) {
        const racer_rider *rider = &race->riders[i];
        if (rider->progress.status != KEEL_COURSE_FINISHED || keel_course_is_land(course, rider->craft.pose.position)) {
            fail_msg("%s, seed %u: rider %d is stuck at (%.0f, %.0f) before gate %d", level, (unsigned)seed, i,
                     rider->craft.pose.position.x, rider->craft.pose.position.y, (int)rider->progress.gate);
        }
    }
}

TEST(with_random_shoves_and_no_miss_limit_everyone_finishes)
{
    keel_session *session = RACING("race.miss_limit=0", "race.laps=1", "race.wait_seconds=3600");
    for (uint32_t seed = 0; seed < RACING_SEEDS; seed++) {
        race_with_shoves(session, seed);
    }
}

TEST(so_do_sixteen_rivals)
{
    keel_session *session = RACING("race.miss_limit=0", "race.laps=1", "race.wait_seconds=3600", "race.rivals=16");
    for (uint32_t seed = 0; seed < RACING_SEEDS / 30; seed++) {
        race_with_shoves(session, seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_random_shoves_and_no_miss_limit_everyone_finishes),
        cmocka_unit_test(so_do_sixteen_rivals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
