#include "keel/mixer.h"
#include "support/listen.h"
#include "support/test.h"

#include <math.h>

static const keel_playback once = {.volume = 1, .pan = -1};
static const keel_playback looped = {.volume = 1, .pan = -1, .loop = true};
static const keel_synth organ = {.volume = 0.4f, .frequency = 1000, .sustain = 1, .hold = 0.05f};

static test_tape record_synth(keel_synth synth, keel_playback playback, double seconds)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play_synth(tape.mixer, &synth, playback);
    test_record(&tape, seconds);
    return tape;
}

static test_tape record_tune(keel_tune tune, keel_playback playback, double seconds)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play_tune(tape.mixer, &tune, playback);
    test_record(&tape, seconds);
    return tape;
}

static keel_synth steady(keel_waveform wave, float frequency)
{
    return (keel_synth){.wave = wave, .volume = 0.5f, .frequency = frequency, .sustain = 1};
}

static double steady_level(keel_synth synth, double frequency)
{
    test_tape tape = record_synth(synth, looped, 0.25);
    return test_level_at(&tape, TEST_LEFT, frequency, 0.05, 0.25) / 0.5;
}

static double level_near(const test_tape *tape, double time)
{
    return test_level_at(tape, TEST_LEFT, 2000, time + TEST_MIXER_DELAY - 0.002, time + TEST_MIXER_DELAY + 0.002);
}

static double frequency_near(const test_tape *tape, double time)
{
    return test_frequency(tape, time + TEST_MIXER_DELAY - 0.01, time + TEST_MIXER_DELAY + 0.01);
}

TEST(each_wave_has_the_overtones_of_its_fourier_series)
{
    keel_synth pulse = steady(KEEL_WAVE_SQUARE, 220);
    pulse.narrow = 2.0f / 3; /* high for a fifth of each cycle */
    for (int32_t n = 1; n <= 5; n++) {
        assert_near(steady_level(steady(KEEL_WAVE_SINE, 220), 220.0 * n), n == 1, 0.0003);
        assert_near(steady_level(steady(KEEL_WAVE_TRIANGLE, 220), 220.0 * n), n % 2 * 8 / (M_PI * M_PI * n * n), 0.002);
        assert_near(steady_level(steady(KEEL_WAVE_SQUARE, 220), 220.0 * n), n % 2 * 4 / (M_PI * n), 0.002);
        assert_near(steady_level(steady(KEEL_WAVE_SAW, 220), 220.0 * n), 2 / (M_PI * n), 0.002);
        assert_near(steady_level(pulse, 220.0 * n), 2.5 * fabs(sin(M_PI * n / 5)) / (M_PI * n), 0.002);
    }
    assert_near(steady_level(pulse, 0), 0, 0.002);
}

TEST(high_notes_do_not_fold_back)
{
    /* The 21st overtone of 2 kHz would land on 2,100 Hz, at 0.03 for a saw and 0.06 for a square. */
    assert_true(steady_level(steady(KEEL_WAVE_SAW, 2000), 2100) < 0.0005);
    assert_true(steady_level(steady(KEEL_WAVE_SQUARE, 2000), 2100) < 0.0005);
}

TEST(the_envelope_rises_decays_holds_and_releases)
{
    keel_synth synth = {.volume = 0.8f,
                        .frequency = 2000,
                        .attack = 0.1f,
                        .decay = 0.2f,
                        .sustain = 0.5f,
                        .hold = 0.1f,
                        .release = 0.4f};
    test_tape tape = record_synth(synth, once, 0.9);
    static const double levels[][2] = {{0.025, 0.25}, {0.075, 0.75}, {0.2, 0.625}, {0.35, 0.5}, {0.6, 0.125}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(levels); i++) {
        assert_near(level_near(&tape, levels[i][0]), 0.8 * levels[i][1], 0.002);
    }
    assert_near(keel_synth_duration(&synth), 0.8, 1e-6);
    assert_near(test_peak(&tape, TEST_LEFT, 0.805, 0.9), 0, 0);
}

TEST(a_slide_moves_by_octaves_and_stops_where_a_loop_sustains)
{
    keel_synth synth = {.volume = 0.5f, .frequency = 500, .slide = 2, .sustain = 1, .hold = 1};
    test_tape tape = record_synth(synth, looped, 2);
    assert_near(frequency_near(&tape, 0.25), 500 * M_SQRT2, 2);
    assert_near(frequency_near(&tape, 0.5), 1000, 2);
    assert_near(test_frequency(&tape, 1.5, 2), 2000, 0.01);
}

TEST(a_loop_without_sustain_starts_over_on_time)
{
    test_tape tape = record_synth((keel_synth){.volume = 1, .frequency = 2000, .decay = 0.1f, .hold = 0.1f}, looped, 4);
    assert_near(level_near(&tape, 3.85), 0.25, 0.003);
    assert_near(level_near(&tape, 3.95), 0, 0);
}

TEST(vibrato_swings_by_semitones)
{
    keel_synth synth = steady(KEEL_WAVE_SINE, 1000);
    synth.vibrato = 2;
    synth.vibrato_rate = 1;
    test_tape tape = record_synth(synth, looped, 2);
    assert_near(frequency_near(&tape, 1.25), 1000 * pow(2, 2 / 12.0), 0.5);
    assert_near(frequency_near(&tape, 1.75), 1000 / pow(2, 2 / 12.0), 0.5);
}

TEST(an_arpeggio_stays_on_its_last_note_or_repeats)
{
    keel_synth synth = {
        .volume = 0.5f, .frequency = 800, .sustain = 1, .hold = 1, .arpeggio = {7, -12}, .arpeggio_step = 0.1f};
    test_tape stays = record_synth(synth, once, 0.7);
    synth.arpeggio_repeats = true;
    test_tape repeats = record_synth(synth, once, 0.7);
    const double notes[] = {800, 800 * pow(2, 7 / 12.0), 400};
    for (int32_t step = 0; step < 7; step++) {
        assert_near(frequency_near(&stays, 0.05 + step * 0.1), notes[step < 2 ? step : 2], 0.1);
        assert_near(frequency_near(&repeats, 0.05 + step * 0.1), notes[step % 3], 0.1);
    }
}

TEST(the_filters_follow_their_textbook_curves)
{
    for (int32_t octave = -2; octave <= 2; octave++) {
        double ratio = pow(2, octave);
        keel_synth muffled = steady(KEEL_WAVE_SINE, (float)(400 * ratio)), thinned = muffled;
        muffled.low_pass = thinned.high_pass = 400;
        assert_near(steady_level(muffled, 400 * ratio), 1 / sqrt(1 + pow(ratio, 4)), 0.002);
        assert_near(steady_level(thinned, 400 * ratio), ratio / sqrt(1 + ratio * ratio), 0.002);
    }
    keel_synth swept = {.volume = 0.05f,
                        .frequency = 400,
                        .sustain = 1,
                        .hold = 0.01f,
                        .low_pass = 1600,
                        .sweep = -200,
                        .resonance = 1};
    assert_near(steady_level(swept, 400), 0.1 * 8, 0.005);
}

static double band_power(const test_tape *tape, double centre)
{
    double power = 0;
    for (int32_t i = -10; i < 10; i++) {
        power += pow(test_level_at(tape, TEST_LEFT, centre + 20 * i, 0.05, 0.25), 2);
    }
    return power;
}

TEST(white_noise_is_flat_and_a_low_noise_wave_is_not)
{
    keel_synth synth = steady(KEEL_WAVE_SINE, 5000);
    synth.noise = 1;
    test_tape white = record_synth(synth, looped, 0.25),
              rumble = record_synth(steady(KEEL_WAVE_NOISE, 400), looped, 0.25);
    assert_near(log2(band_power(&white, 300) / band_power(&white, 5000)), 0, 1.5);
    assert_true(band_power(&rumble, 300) > 1000 * band_power(&rumble, 5000));
}

TEST(notes_have_their_concert_pitches_and_lengths)
{
    keel_tune tune = {.tempo = 300, .tracks = {{&organ, "A4 C4 | F#5 -\n. Bb3 x"}}};
    test_tape tape = record_tune(tune, once, 0.8);
    static const double pitches[] = {440, 261.63, 739.99, 739.99, 0, 233.08, 1000, 0};
    for (int32_t step = 0; step < KEEL_COUNT_OF(pitches); step++) {
        assert_near(frequency_near(&tape, step * 0.1 + 0.03), pitches[step], 0.02);
    }
    assert_near(test_peak(&tape, TEST_LEFT, 0.28, 0.3), 0.4 * M_SQRT1_2, 0.002);
    assert_near(test_peak(&tape, TEST_LEFT, 0.192, 0.2), 0, 0);
    assert_near(keel_tune_duration(&tune), 0.7, 1e-6);
}

TEST(a_short_track_repeats_and_a_looped_tune_keeps_time)
{
    keel_tune tune = {.tempo = 75, .steps_per_beat = 4, .tracks = {{&organ, "A4 A5", -1}, {0}, {&organ, ". . A3", 1}}};
    test_tape tape = record_tune(tune, (keel_playback){.volume = 1, .pitch = 2, .loop = true}, 4.8);
    for (int32_t step = 0; step < 48; step++) {
        assert_near(frequency_near(&tape, step * 0.1 + 0.016), step % 3 == 1 ? 1760 : 880, 0.1);
        assert_near(test_peak(&tape, TEST_RIGHT, step * 0.1, step * 0.1 + 0.05), step % 3 == 2 ? 0.4 : 0, 0.002);
    }
}

TEST(a_tune_ends_once_its_last_note_has_died_away)
{
    static const keel_synth bell = {.volume = 0.5f, .sustain = 1, .release = 0.3f};
    static const keel_tune tune = {.tempo = 300, .tracks = {{&bell, "A2 E2 A2"}}};
    test_tape tape = test_tape_new(0);
    keel_voice voice = keel_mixer_play_tune(tape.mixer, &tune, once);
    test_record(&tape, 0.56);
    assert_true(keel_mixer_is_playing(tape.mixer, voice));
    test_record(&tape, 0.04);
    assert_false(keel_mixer_is_playing(tape.mixer, voice));
    assert_true(test_steepest_step(&tape) < 2 * 0.5 * 2 * M_PI * 110 / KEEL_MIXER_RATE);
}

TEST(a_faulty_tune_is_explained_and_not_played)
{
    static const struct {
        keel_tune tune;
        const char *message;
    } faults[] = {
        {{.tempo = 100, .tracks = {{&organ, "C4"}, {&organ, "C4 | H4"}}}, "track 2, step 2: \"H4\" is not a note"},
        {{.tempo = 100, .tracks = {{&organ, "C4-- D4"}}}, "\"C4--\" is not"},
        {{.tempo = 100, .tracks = {{&organ, "C"}}}, "\"C\" is not"},
        {{.tempo = 100, .tracks = {{&organ, " | "}}}, "track 1 has no notes"},
        {{.tempo = 100, .tracks = {{NULL, "C4"}}}, "no instrument"},
        {{.tempo = 100}, "no tracks"},
        {{.tracks = {{&organ, "C4"}}}, "needs a tempo"},
    };
    keel_mixer *mixer = test_tape_new(0).mixer;
    for (int32_t i = 0; i < KEEL_COUNT_OF(faults); i++) {
        keel_error error;
        assert_int_equal(keel_tune_check(&faults[i].tune, &error), KEEL_INVALID);
        assert_contains(error.message, faults[i].message);
        assert_int_equal(keel_mixer_play_tune(mixer, &faults[i].tune, once).id, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wave_has_the_overtones_of_its_fourier_series),
        cmocka_unit_test(high_notes_do_not_fold_back),
        cmocka_unit_test(the_envelope_rises_decays_holds_and_releases),
        cmocka_unit_test(a_slide_moves_by_octaves_and_stops_where_a_loop_sustains),
        cmocka_unit_test(a_loop_without_sustain_starts_over_on_time),
        cmocka_unit_test(vibrato_swings_by_semitones),
        cmocka_unit_test(an_arpeggio_stays_on_its_last_note_or_repeats),
        cmocka_unit_test(the_filters_follow_their_textbook_curves),
        cmocka_unit_test(white_noise_is_flat_and_a_low_noise_wave_is_not),
        cmocka_unit_test(notes_have_their_concert_pitches_and_lengths),
        cmocka_unit_test(a_short_track_repeats_and_a_looped_tune_keeps_time),
        cmocka_unit_test(a_tune_ends_once_its_last_note_has_died_away),
        cmocka_unit_test(a_faulty_tune_is_explained_and_not_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
