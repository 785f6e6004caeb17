#include "support/listen.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { TAPE_FRAMES = 5 * KEEL_MIXER_RATE };

static int32_t frame_at(double seconds)
{
    return (int32_t)lround(seconds * KEEL_MIXER_RATE);
}

test_tape test_tape_new(int32_t voices)
{
    keel_mixer_desc desc = {.voices = voices};
    size_t size = keel_mixer_size(&desc);
    return (test_tape){.mixer = keel_mixer_init(test_memory(size), size, &desc),
                       .frames = test_memory(TAPE_FRAMES * sizeof(int16_t[2]))};
}

void test_record(test_tape *tape, double seconds)
{
    int32_t count = frame_at(seconds);
    assert_true(tape->count + count <= TAPE_FRAMES);
    keel_mixer_render(tape->mixer, (int16_t *)(tape->frames + tape->count), count);
    tape->count += count;
}

static int32_t end_frame(const test_tape *tape, double seconds)
{
    assert_true(frame_at(seconds) <= tape->count);
    return frame_at(seconds);
}

double test_frequency(const test_tape *tape, double from, double to)
{
    double first = 0, last = 0;
    int32_t cycles = -1;
    for (int32_t i = frame_at(from) + 1, end = end_frame(tape, to); i < end; i++) {
        double before = tape->frames[i - 1][TEST_LEFT], after = tape->frames[i][TEST_LEFT];
        if (before < 0 && after >= 0) {
            last = i + before / (before - after);
            first = ++cycles == 0 ? last : first;
        }
    }
    return cycles > 0 ? cycles * (double)KEEL_MIXER_RATE / (last - first) : 0;
}

double test_level_at(const test_tape *tape, int side, double frequency, double from, double to)
{
    int32_t start = frame_at(from), count = end_frame(tape, to) - start;
    double real = 0, imaginary = 0;
    for (int32_t i = 0; i < count; i++) {
        double windowed = tape->frames[start + i][side] * (1 - cos(2 * M_PI * i / count));
        real += windowed * cos(2 * M_PI * frequency * i / KEEL_MIXER_RATE);
        imaginary += windowed * sin(2 * M_PI * frequency * i / KEEL_MIXER_RATE);
    }
    return 2 * hypot(real, imaginary) / count / 32768;
}

double test_peak(const test_tape *tape, int side, double from, double to)
{
    double peak = 0;
    for (int32_t i = frame_at(from), end = end_frame(tape, to); i < end; i++) {
        peak = fmax(peak, abs(tape->frames[i][side]) / 32768.0);
    }
    return peak;
}

double test_steepest_step(const test_tape *tape)
{
    double steepest = 0;
    for (int32_t i = 0; i < tape->count; i++) {
        for (int side = 0; side < 2; side++) {
            int before = i > 0 ? tape->frames[i - 1][side] : 0;
            steepest = fmax(steepest, abs(tape->frames[i][side] - before) / 32768.0);
        }
    }
    return steepest;
}
