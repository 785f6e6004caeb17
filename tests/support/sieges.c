#include "support/sieges.h"

#include "summoner/summoner.h"
#include "support/test.h"

#include <stdlib.h>

enum { SESSION_SIZE = 12 << 20, LONGEST_RUN = 15 * 60 * SUMMONER_TICK_RATE };

static const keel_map *find_map(void *map, const char *name)
{
    (void)name;
    return map;
}

keel_session *siege_session(const keel_map *map)
{
    static void *memory;
    memory = memory ? memory : test_memory(SESSION_SIZE);
    keel_session_desc desc = {.game = &summoner_game, .levels = {(void *)map, find_map}};
    keel_session *session = keel_session_init(memory, SESSION_SIZE, &desc, NULL);
    assert_non_null(session);
    keel_session_set_unseen(session, true);
    return session;
}

void siege_set(keel_session *session, const char *name, double value)
{
    const keel_tunable_entry *entry = keel_tunables_find(keel_session_tunables(session), name, NULL);
    assert_non_null(entry);
    assert_int_equal(keel_tunable_put(entry, value, NULL), KEEL_OK);
}

void siege_start(keel_session *session, const char *level, uint32_t seed)
{
    keel_error error;
    if (keel_session_start(session, &(keel_start){level, seed}, &error) != KEEL_OK) {
        fail_msg("%s", error.message);
    }
}

static int32_t count_of(const char *party, char letter)
{
    int32_t count = 0;
    for (; *party; party++) {
        count += *party == letter;
    }
    return count;
}

double siege_win_rate(keel_session *session, const char *level, const char *party, int32_t seeds)
{
    siege_set(session, "party.knights", count_of(party, 'K'));
    siege_set(session, "party.bombers", count_of(party, 'B'));
    siege_set(session, "party.archers", count_of(party, 'A'));
    int32_t wins = 0;
    for (int32_t seed = 1; seed <= seeds; seed++) {
        keel_result result;
        siege_start(session, level, (uint32_t)seed);
        while (!keel_session_result(session, &result)) {
            assert_true(keel_session_ticks(session) < LONGEST_RUN);
            keel_session_tick(session, keel_session_autopilot(session), NULL);
        }
        wins += result.outcome == OUTCOME_WON;
    }
    print_message("%s, %s: %d of %d\n", level, party, wins, seeds);
    return (double)wins / seeds;
}

int32_t siege_seeds(int32_t sample)
{
    const char *setting = getenv("KEEL_SEEDS");
    return setting ? keel_max_int((int32_t)strtol(setting, NULL, 10), 1) : sample;
}
