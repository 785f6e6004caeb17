/* Runs the racer for its tests. */
#ifndef KEEL_TEST_RACING_H
#define KEEL_TEST_RACING_H

#include "keel/session.h"
#include "racer/race.h"

/* Races give the same results under the sanitizers, only several times more slowly, so there a sample is enough. */
#if defined(__SANITIZE_ADDRESS__)
#define RACING_SEEDS 150
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RACING_SEEDS 150
#endif
#endif
#ifndef RACING_SEEDS
#define RACING_SEEDS 1000
#endif

/* With each "name=value" of a list that ends with NULL. It is unseen, and its memory is used again by the next. */
keel_session *racing_session(const char *const *settings);
#define RACING(...) racing_session((const char *const[]){__VA_ARGS__, NULL})

const racer_race *racing_start(keel_session *session, const char *level, uint32_t seed);

/* Lets the autopilot play until the run is decided. */
keel_result racing_finish(keel_session *session);

typedef struct racing_tally {
    double wins[KEEL_CRAFT_PROFILE_COUNT]; /* shares of the races */
    double means[KEEL_MAX_METRICS];        /* over the races that have the metric */
} racing_tally;

/* Seeds 1 to `races`. */
racing_tally racing_run(keel_session *session, const char *level, int races);

#endif
