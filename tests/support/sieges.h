/* For the tests of the summoner. */
#ifndef KEEL_TEST_SIEGES_H
#define KEEL_TEST_SIEGES_H

#include "keel/session.h"
#include "summoner/siege.h"

/* A fresh session in the same memory as the last. `map` may be NULL; otherwise it stands for every level. */
keel_session *siege_session(const keel_map *map);

void siege_set(keel_session *session, const char *name, double value);
void siege_start(keel_session *session, const char *level, uint32_t seed);

/* The share of seeds 1 to `seeds` that the autopilot wins. `party` has a K, B or A for each ally. Every run must end.
 */
double siege_win_rate(keel_session *session, const char *level, const char *party, int32_t seeds);

/* KEEL_SEEDS from the environment, or else `sample`. */
int32_t siege_seeds(int32_t sample);

#endif
