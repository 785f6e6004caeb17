#include "keel/mixer.h"
#include "keel/random.h"
#include "support/listen.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const keel_synth hum = {.volume = 0.5f, .frequency = 100, .sustain = 1, .hold = 4};
static const keel_playback left = {.volume = 1, .pan = -1};

/* Twice the steepest that `hum` ever is by itself. Cutting it off at its crest would be 35 times this. */
#define CLICK (2 * 0.5 * 2 * M_PI * 100 / KEEL_MIXER_RATE)

/* A cosine of half full scale on the left, and an octave above it on any right. */
static keel_sound *make_sound(void *(*allocate)(size_t), int32_t rate, int32_t channels, int32_t frames, double pitch)
{
    int16_t *samples = test_memory((size_t)(channels * frames) * sizeof *samples);
    for (int32_t frame = 0; frame < frames; frame++) {
        for (int32_t side = 0; side < channels; side++) {
            samples[frame * channels + side] =
                (int16_t)lround(16384 * cos(2 * M_PI * pitch * (1 + side) * frame / rate));
        }
    }
    keel_sound_desc desc = {.samples = samples, .rate = rate, .channels = channels, .frames = frames};
    size_t size = keel_sound_size(&desc);
    void *memory = allocate(size);
    assert_ptr_equal(keel_sound_init(memory, size, &desc), memory);
    return memory;
}

TEST(a_stereo_sound_at_the_mixers_rate_comes_out_unchanged)
{
    const keel_sound *sound = make_sound(test_memory, KEEL_MIXER_RATE, 2, 2000, 441);
    test_tape tape = test_tape_new(0);
    keel_mixer_play(tape.mixer, sound, (keel_playback){.volume = 1});
    test_record(&tape, 0.1);
    assert_memory_equal(tape.frames + 128, keel_sound_samples(sound) + 2 * 64, sizeof(int16_t[2]) * (2000 - 64));
}

TEST(rate_and_pitch_set_a_sounds_frequency_and_length)
{
    static const int32_t rates[] = {8000, 22050, 48000, 96000};
    for (int32_t i = 0; i < KEEL_COUNT_OF(rates); i++) {
        test_tape tape = test_tape_new(0);
        const keel_sound *sound = make_sound(test_memory, rates[i], 1, rates[i] * 3 / 10, 400);
        keel_voice voice = keel_mixer_play(tape.mixer, sound, (keel_playback){.volume = 1, .pitch = 1.5f, .pan = -1});
        test_record(&tape, 0.195);
        assert_true(keel_mixer_is_playing(tape.mixer, voice));
        test_record(&tape, 0.01);
        assert_false(keel_mixer_is_playing(tape.mixer, voice));
        assert_near(test_frequency(&tape, 0.01, 0.19), 600, 0.05);
        assert_near(test_level_at(&tape, TEST_LEFT, 600, 0.01, 0.19), 0.5, 0.001);
    }
}

TEST(a_loop_plays_its_lead_in_once_and_has_no_seam)
{
    int16_t samples[500] = {0};
    memcpy(samples + 100, keel_sound_samples(make_sound(test_memory, 8000, 1, 60, 400)), 60 * sizeof *samples);
    keel_sound_desc desc = {samples, .rate = 8000, .channels = 1, .frames = 500, .loop_start = 100, .loop_end = 501};
    assert_int_equal(keel_sound_size(&desc), 0);
    desc.loop_end = 160;
    size_t size = keel_sound_size(&desc);
    const keel_sound *sound = keel_sound_init(test_memory(size), size, &desc);
    test_tape tape = test_tape_new(0);
    keel_mixer_play(tape.mixer, sound, (keel_playback){.volume = 1, .pan = -1, .loop = true});
    test_record(&tape, 1);
    assert_near(test_peak(&tape, TEST_LEFT, 0, 0.012), 0, 0);
    for (int32_t i = 1000; i < tape.count; i++) {
        double expected = 16384 * cos(2 * M_PI * 400 * (i - 64) / KEEL_MIXER_RATE);
        assert_near(tape.frames[i][TEST_LEFT], expected, 16);
    }
}

TEST(panning_keeps_the_power_of_a_mono_sound)
{
    for (int32_t step = -4; step <= 4; step++) {
        test_tape tape = test_tape_new(0);
        keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 0.8f, .pan = (float)step / 4});
        test_record(&tape, 0.1);
        double angle = (step + 4) * M_PI / 16;
        assert_near(test_peak(&tape, TEST_LEFT, 0, 0.1), 0.4 * cos(angle), 0.0002);
        assert_near(test_peak(&tape, TEST_RIGHT, 0, 0.1), 0.4 * sin(angle), 0.0002);
    }
}

TEST(panning_a_stereo_sound_turns_its_far_side_down)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play(tape.mixer, make_sound(test_memory, 44100, 2, 9000, 441),
                    (keel_playback){.volume = 1, .pan = 0.75f});
    test_record(&tape, 0.2);
    assert_near(test_level_at(&tape, TEST_LEFT, 441, 0.01, 0.2), 0.125, 0.001);
    assert_near(test_level_at(&tape, TEST_RIGHT, 882, 0.01, 0.2), 0.5, 0.001);
    assert_near(test_level_at(&tape, TEST_RIGHT, 441, 0.01, 0.2), 0, 0.001);
}

TEST(a_bus_turns_down_only_its_own_voices)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play_synth(tape.mixer, &hum, left);
    keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 1, .pan = 1, .bus = KEEL_BUS_MUSIC});
    test_record(&tape, 0.1025);
    keel_mixer_set_bus_volume(tape.mixer, KEEL_BUS_MUSIC, 0.25f);
    test_record(&tape, 0.3);
    assert_near(test_peak(&tape, TEST_LEFT, 0.3, 0.4), 0.5, 0.001);
    assert_near(test_peak(&tape, TEST_RIGHT, 0.3, 0.4), 0.125, 0.001);
    assert_true(test_steepest_step(&tape) < CLICK);
}

TEST(a_playing_voice_glides_to_new_settings)
{
    test_tape tape = test_tape_new(0);
    keel_voice voice = keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 1, .pan = 1});
    test_record(&tape, 0.1025);
    keel_mixer_set_volume(tape.mixer, voice, 0.5f);
    keel_mixer_set_pitch(tape.mixer, voice, 2);
    keel_mixer_set_pan(tape.mixer, voice, -1);
    test_record(&tape, 0.4);
    assert_near(test_frequency(&tape, 0.3, 0.5), 200, 0.01);
    assert_near(test_peak(&tape, TEST_LEFT, 0.3, 0.5), 0.25, 0.001);
    assert_near(test_peak(&tape, TEST_RIGHT, 0.3, 0.5), 0, 0);
    assert_true(test_steepest_step(&tape) < CLICK);
}

TEST(a_sound_that_starts_and_ends_at_its_crest_does_not_click)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play(tape.mixer, make_sound(test_memory, 44100, 1, 4410, 100), left);
    test_record(&tape, 0.2);
    assert_true(test_steepest_step(&tape) < CLICK);
    assert_near(test_peak(&tape, TEST_LEFT, 0.105, 0.2), 0, 0);
}

TEST(stopping_fades_in_a_straight_line)
{
    test_tape tape = test_tape_new(0);
    keel_voice voice = keel_mixer_play_synth(tape.mixer, &hum, left);
    test_record(&tape, 0.1);
    keel_mixer_stop(tape.mixer, voice, 1);
    assert_false(keel_mixer_is_playing(tape.mixer, voice));
    test_record(&tape, 1.1);
    assert_near(test_level_at(&tape, TEST_LEFT, 100, 0.3, 0.4), 0.375, 0.003);
    assert_near(test_level_at(&tape, TEST_LEFT, 100, 0.8, 0.9), 0.125, 0.003);
    assert_near(test_peak(&tape, TEST_LEFT, 1.11, 1.2), 0, 0);
}

TEST(stopping_stealing_and_pausing_never_click)
{
    for (int32_t trial = 0; trial < 16; trial++) {
        test_tape tape = test_tape_new(1);
        keel_voice voice = keel_mixer_play_synth(tape.mixer, &hum, left);
        test_record(&tape, 0.05 + trial * 0.0015);
        switch (trial % 4) {
        case 0:
            keel_mixer_stop(tape.mixer, voice, 0);
            break;
        case 1:
            keel_mixer_stop_all(tape.mixer);
            break;
        case 2:
            keel_mixer_pause(tape.mixer, true);
            break;
        default:
            keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 0});
            break;
        }
        test_record(&tape, 0.1);
        assert_true(test_steepest_step(&tape) < CLICK);
        assert_near(test_peak(&tape, TEST_LEFT, 0.06 + trial * 0.0015, 0.15), 0, 0);
    }
}

TEST(nothing_is_read_after_stop_all)
{
    keel_sound *sound = make_sound(malloc, 44100, 1, 44100, 100);
    test_tape tape = test_tape_new(0);
    keel_mixer_play(tape.mixer, sound, left);
    test_record(&tape, 0.05);
    keel_mixer_stop_all(tape.mixer);
    memset(sound, 0x7F, sound->size);
    free(sound);
    test_record(&tape, 0.05);
    assert_true(test_steepest_step(&tape) < CLICK);
}

TEST(pause_holds_what_is_playing_but_not_what_starts_later)
{
    static const keel_synth beep = {.volume = 0.5f, .frequency = 1000, .sustain = 1, .hold = 0.2f};
    test_tape tape = test_tape_new(0);
    keel_voice held = keel_mixer_play_synth(tape.mixer, &beep, left);
    test_record(&tape, 0.1);
    keel_mixer_pause(tape.mixer, true);
    keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 1, .pan = 1});
    keel_mixer_pause(tape.mixer, true);
    test_record(&tape, 0.5);
    assert_true(keel_mixer_is_playing(tape.mixer, held));
    keel_mixer_pause(tape.mixer, false);
    test_record(&tape, 0.2);
    assert_near(test_peak(&tape, TEST_LEFT, 0.11, 0.6), 0, 0);
    assert_near(test_peak(&tape, TEST_RIGHT, 0.5, 0.6), 0.5, 0.001);
    assert_near(test_peak(&tape, TEST_LEFT, 0.68, 0.69), 0.5, 0.002);
    assert_near(test_peak(&tape, TEST_LEFT, 0.71, 0.8), 0, 0);
}

TEST(the_least_important_voice_gives_way)
{
    test_tape tape = test_tape_new(4);
    keel_mixer *mixer = tape.mixer;
    keel_playback as_loop = {.volume = 0.1f, .loop = true}, as_music = {.volume = 0.1f, .bus = KEEL_BUS_MUSIC};
    keel_voice music = keel_mixer_play_synth(mixer, &hum, as_music);
    keel_voice engine = keel_mixer_play_synth(mixer, &hum, as_loop);
    keel_voice old = keel_mixer_play_synth(mixer, &hum, left);
    test_record(&tape, 0.1);
    keel_voice young = keel_mixer_play_synth(mixer, &hum, left);
    keel_voice quiet = keel_mixer_play_synth(mixer, &hum, (keel_playback){.volume = 0.2f});
    assert_false(keel_mixer_is_playing(mixer, old));
    keel_mixer_play_synth(mixer, &hum, as_loop);
    assert_false(keel_mixer_is_playing(mixer, quiet));
    assert_true(keel_mixer_is_playing(mixer, young));
    keel_mixer_play_synth(mixer, &hum, as_music);
    assert_int_equal(keel_mixer_play_synth(mixer, &hum, left).id, 0);
    assert_true(keel_mixer_is_playing(mixer, music) && keel_mixer_is_playing(mixer, engine));
}

TEST(an_old_handle_does_not_reach_the_voice_that_took_its_place)
{
    test_tape tape = test_tape_new(1);
    keel_voice old = keel_mixer_play_synth(tape.mixer, &hum, left);
    keel_mixer_play_synth(tape.mixer, &hum, left);
    const keel_voice strays[] = {old, {0}, {UINT32_MAX}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(strays); i++) {
        keel_mixer_set_volume(tape.mixer, strays[i], 0);
        keel_mixer_stop(tape.mixer, strays[i], 0);
    }
    test_record(&tape, 0.2);
    assert_near(test_peak(&tape, TEST_LEFT, 0.1, 0.2), 0.5, 0.001);
}

TEST(a_mix_that_is_too_loud_is_turned_down_without_distortion_and_recovers)
{
    test_tape tape = test_tape_new(0);
    keel_mixer_play_synth(tape.mixer, &hum, left);
    keel_voice loud = keel_mixer_play_synth(tape.mixer, &hum, (keel_playback){.volume = 4, .pan = -1});
    test_record(&tape, 0.5);
    keel_mixer_stop(tape.mixer, loud, 0);
    test_record(&tape, 1.5);
    assert_near(test_level_at(&tape, TEST_LEFT, 100, 0.1, 0.5), 1, 0.002);
    assert_true(test_level_at(&tape, TEST_LEFT, 300, 0.1, 0.5) < 0.001); /* clipping would give 0.33 */
    assert_near(test_peak(&tape, TEST_LEFT, 1.9, 2), 0.5, 0.001);
    for (int32_t i = 2; i < 1000; i++) {
        assert_false(tape.frames[i][0] == 32767 && tape.frames[i - 1][0] == 32767 && tape.frames[i - 2][0] == 32767);
    }
}

TEST(samples_do_not_depend_on_how_rendering_is_divided)
{
    test_tape whole = test_tape_new(0), pieces = test_tape_new(0);
    keel_mixer_play_synth(whole.mixer, &hum, (keel_playback){.volume = 4, .pan = 0.3f});
    keel_mixer_play_synth(pieces.mixer, &hum, (keel_playback){.volume = 4, .pan = 0.3f});
    test_record(&whole, 0.2);
    for (int32_t at = 0, count = 1; count < 130; at += count++) {
        int16_t lefts[130], rights[130];
        bool mono = count % 3 == 0;
        keel_mixer_render_split(pieces.mixer, lefts, mono ? NULL : rights, count);
        for (int32_t i = 0; i < count; i++) {
            const int16_t *expected = whole.frames[at + i];
            assert_int_equal(lefts[i], mono ? (expected[0] + expected[1]) / 2 : expected[0]);
            assert_true(mono || rights[i] == expected[1]);
        }
    }
}

TEST(no_mixer_means_silence)
{
    static const keel_tune tune = {.tempo = 100, .tracks = {{&hum, "C4"}}};
    keel_voice voice = {256};
    assert_int_equal(keel_mixer_play(NULL, make_sound(test_memory, 8000, 1, 1, 1), left).id, 0);
    assert_int_equal(keel_mixer_play_synth(NULL, &hum, left).id | keel_mixer_play_tune(NULL, &tune, left).id, 0);
    keel_mixer_set_volume(NULL, voice, 1);
    keel_mixer_set_pitch(NULL, voice, 1);
    keel_mixer_set_pan(NULL, voice, 1);
    keel_mixer_set_bus_volume(NULL, KEEL_BUS_MUSIC, 1);
    keel_mixer_stop(NULL, voice, 1);
    keel_mixer_stop_all(NULL);
    keel_mixer_pause(NULL, true);
    assert_false(keel_mixer_is_playing(NULL, voice));
    int16_t samples[2] = {1, 1};
    keel_mixer_render(NULL, samples, 1);
    assert_int_equal(samples[0] | samples[1], 0);
    assert_int_equal(keel_mixer_size(&(keel_mixer_desc){.voices = KEEL_MIXER_MAX_VOICES + 1}), 0);
    assert_null(keel_mixer_init(samples, sizeof samples, &(keel_mixer_desc){0}));
}

static float wild(keel_random *random)
{
    static const float values[] = {NAN, INFINITY, -INFINITY, 0, 0, -1, 1e-40f, 0.01f, 0.5f, 1, 7, 440, 1e9f, 3e38f};
    return values[keel_random_below(random, KEEL_COUNT_OF(values))];
}

TEST(wild_numbers_leave_the_mixer_working)
{
    keel_random random = keel_random_stream(1, 0);
    test_tape tape = test_tape_new(3);
    const keel_sound *sounds[] = {make_sound(test_memory, 1, 1, 1, 1), make_sound(test_memory, 768000, 2, 3, 1)};
    for (int32_t trial = 0; trial < 600; trial++) {
        keel_synth synth = {.wave = (keel_waveform)(trial % 6), .arpeggio = {127, -128}, .arpeggio_repeats = trial & 8};
        keel_playback how = {.loop = trial & 1, .bus = (keel_bus)(trial % 3)};
        keel_tune tune = {.tempo = 1000, .steps_per_beat = 16, .tracks = {{&synth, "Cb0 x - B#9"}}};
        float *fields[] = {&synth.volume,    &synth.frequency,    &synth.slide,         &synth.narrow,
                           &synth.noise,     &synth.attack,       &synth.decay,         &synth.sustain,
                           &synth.hold,      &synth.release,      &synth.vibrato,       &synth.vibrato_rate,
                           &synth.low_pass,  &synth.resonance,    &synth.arpeggio_step, &synth.sweep,
                           &synth.high_pass, &tune.tracks[0].pan, &how.volume,          &how.pitch,
                           &how.pan};
        for (int32_t i = 0; i < KEEL_COUNT_OF(fields); i++) {
            *fields[i] = wild(&random);
        }
        keel_mixer_play_synth(tape.mixer, &synth, how);
        keel_mixer_play_tune(tape.mixer, &tune, how);
        keel_mixer_stop(tape.mixer, keel_mixer_play(tape.mixer, sounds[trial / 2 % 2], how), wild(&random));
        tape.count = 0;
        test_record(&tape, 0.02);
        keel_mixer_stop_all(tape.mixer);
    }
    keel_mixer_play_synth(tape.mixer, &hum, left);
    test_record(&tape, 2);
    assert_near(test_peak(&tape, TEST_LEFT, 1.9, 2), 0.5, 0.001);
}

TEST(a_damaged_sound_block_is_refused)
{
    keel_sound *sound = make_sound(test_memory, 8000, 1, 11, 400);
    const keel_sound good = *sound;
    assert_int_equal(good.size, 24 + 24);
    assert_ptr_equal(keel_sound_check(sound, good.size, NULL), sound);
    for (size_t size = 0; size < good.size; size++) {
        assert_null(keel_sound_check(sound, size, NULL));
    }
    const keel_sound damaged[] = {{48, 0, 1, 11, 0, 11},    {48, 8000, 2, 11, 0, 11}, {48, 8000, 1, 13, 0, 11},
                                  {48, 8000, 1, 11, 0, 12}, {48, 8000, 1, 11, 5, 5},  {48, 8000, 1, 11, -1, 5},
                                  {0, 8000, 3, 11, 0, 11}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(damaged); i++) {
        keel_error error;
        *sound = damaged[i];
        assert_null(keel_sound_check(sound, good.size, &error));
        assert_contains(error.message, "the sound is damaged");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stereo_sound_at_the_mixers_rate_comes_out_unchanged),
        cmocka_unit_test(rate_and_pitch_set_a_sounds_frequency_and_length),
        cmocka_unit_test(a_loop_plays_its_lead_in_once_and_has_no_seam),
        cmocka_unit_test(panning_keeps_the_power_of_a_mono_sound),
        cmocka_unit_test(panning_a_stereo_sound_turns_its_far_side_down),
        cmocka_unit_test(a_bus_turns_down_only_its_own_voices),
        cmocka_unit_test(a_playing_voice_glides_to_new_settings),
        cmocka_unit_test(a_sound_that_starts_and_ends_at_its_crest_does_not_click),
        cmocka_unit_test(stopping_fades_in_a_straight_line),
        cmocka_unit_test(stopping_stealing_and_pausing_never_click),
        cmocka_unit_test(nothing_is_read_after_stop_all),
        cmocka_unit_test(pause_holds_what_is_playing_but_not_what_starts_later),
        cmocka_unit_test(the_least_important_voice_gives_way),
        cmocka_unit_test(an_old_handle_does_not_reach_the_voice_that_took_its_place),
        cmocka_unit_test(a_mix_that_is_too_loud_is_turned_down_without_distortion_and_recovers),
        cmocka_unit_test(samples_do_not_depend_on_how_rendering_is_divided),
        cmocka_unit_test(no_mixer_means_silence),
        cmocka_unit_test(wild_numbers_leave_the_mixer_working),
        cmocka_unit_test(a_damaged_sound_block_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
