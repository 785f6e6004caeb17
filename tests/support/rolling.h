/* Runs of the labyrinth, for tests that reach into its state. */
#ifndef KEEL_TEST_ROLLING_H
#define KEEL_TEST_ROLLING_H

#include "keel/session.h"
#include "labyrinth/view.h"

/* Every call uses the same memory, so it ends the run before. */
keel_session *test_labyrinth(const char *level, uint32_t seed);

labyrinth_run *test_labyrinth_run(keel_session *session);

/* Puts the orb there, at rest, with the clock running and full. */
void test_labyrinth_place(keel_session *session, keel_vec2 position);

/* Plays one tick with the stick at (x, y). */
void test_labyrinth_steer(keel_session *session, float x, float y);

#endif
