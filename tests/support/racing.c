#include "support/racing.h"

#include "racer/racer.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MEMORY_SIZE = 8 << 20, MOST_TICKS = 20 * 60 * RACER_TICK_RATE };

keel_session *racing_session(const char *const *settings)
{
    static void *memory;
    memory = memory ? memory : test_memory(MEMORY_SIZE);
    keel_session *session = keel_session_init(memory, MEMORY_SIZE, &(keel_session_desc){.game = &racer_game}, NULL);
    assert_non_null(session);
    keel_session_set_unseen(session, true);
    for (; *settings; settings++) {
        char name[KEEL_TUNABLE_NAME_SIZE];
        int length = (int)strcspn(*settings, "=");
        snprintf(name, sizeof name, "%.*s", length, *settings);
        assert_int_equal(keel_tunables_set(keel_session_tunables(session), name, *settings + length + 1, NULL),
                         KEEL_OK);
    }
    return session;
}

const racer_race *racing_start(keel_session *session, const char *level, uint32_t seed)
{
    assert_int_equal(keel_session_start(session, &(keel_start){level, seed}, NULL), KEEL_OK);
    return keel_session_scene(session)->state;
}

keel_result racing_finish(keel_session *session)
{
    keel_result result;
    while (!keel_session_result(session, &result)) {
        assert_true(keel_session_ticks(session) < MOST_TICKS);
        assert_int_equal(keel_session_tick(session, keel_session_autopilot(session), NULL), KEEL_OK);
    }
    return result;
}

racing_tally racing_run(keel_session *session, const char *level, int races)
{
    racing_tally tally = {0};
    int counts[KEEL_MAX_METRICS] = {0};
    for (int seed = 1; seed <= races; seed++) {
        racing_start(session, level, (uint32_t)seed);
        keel_result result = racing_finish(session);
        tally.wins[result.outcome] += 1.0 / races;
        for (int i = 0; i <= METRIC_PROFILE; i++) {
            if (!isnan(result.metrics[i])) {
                tally.means[i] += (result.metrics[i] - tally.means[i]) / ++counts[i];
            }
        }
    }
    return tally;
}
