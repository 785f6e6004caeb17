/* Records what a mixer plays, and measures it. Times are seconds from the start of the recording. */
#ifndef KEEL_TEST_LISTEN_H
#define KEEL_TEST_LISTEN_H

#include "keel/mixer.h"

enum { TEST_LEFT, TEST_RIGHT };

/* By how much the limiter delays everything. */
#define TEST_MIXER_DELAY (64.0 / KEEL_MIXER_RATE)

typedef struct test_tape {
    keel_mixer *mixer;
    int16_t (*frames)[2];
    int32_t count;
} test_tape;

/* A new mixer, with room to record five seconds of it. */
test_tape test_tape_new(int32_t voices);
void test_record(test_tape *tape, double seconds);

/* From the rising zero crossings on the left, in Hz. */
double test_frequency(const test_tape *tape, double from, double to);
/* These three are shares of full scale. The first is the amplitude of one frequency. */
double test_level_at(const test_tape *tape, int side, double frequency, double from, double to);
double test_peak(const test_tape *tape, int side, double from, double to);
/* The largest change from one frame to the next, on either side. A click shows as a large one. */
double test_steepest_step(const test_tape *tape);

#endif
