#include "support/listen.h"
#include "support/media.h"
#include "support/test.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

enum { WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16, VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS };

static test_tape play(const char *path)
{
    const keel_sound *sound = test_media_sound(path, NULL);
    assert_non_null(sound);
    test_tape tape = test_tape_new(1);
    keel_mixer_play(tape.mixer, sound, (keel_playback){.volume = 1, .pan = sound->channels == 1 ? -1.0f : 0.0f});
    test_record(&tape, 0.25);
    return tape;
}

TEST(every_encoding_at_any_rate_keeps_its_pitch_level_and_length)
{
    static const int kinds[][2] = {{SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000},
                                   {WAV, 11025},
                                   {WAV | SF_ENDIAN_BIG, 44100},
                                   {SF_FORMAT_WAV | SF_FORMAT_ULAW, 16000},
                                   {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000},
                                   {SF_FORMAT_WAV | SF_FORMAT_PCM_32, 50001},
                                   {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 192000},
                                   {SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, 48000},
                                   {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 88200},
                                   {VORBIS, 22050},
                                   {SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(kinds); i++) {
        test_tape tape = play(test_media_write_tone("tone.wav", kinds[i][0], kinds[i][1], 2, kinds[i][1] / 5, 440));
        assert_near(test_frequency(&tape, 0.03, 0.19), 440, 0.2);
        assert_near(test_level_at(&tape, TEST_LEFT, 440, 0.03, 0.19), 0.5, 0.02);
        assert_near(test_level_at(&tape, TEST_RIGHT, 880, 0.03, 0.19), 0.5, 0.02);
        assert_true(test_peak(&tape, TEST_LEFT, 0.195, 0.2) > 0.3);
        assert_near(test_peak(&tape, TEST_LEFT, 0.205, 0.25), 0, 0);
    }
}

TEST(sound_too_high_to_hear_does_not_fold_back)
{
    test_tape tape = play(test_media_write_tone("bat.wav", WAV, 96000, 1, 19200, 40000));
    assert_near(test_peak(&tape, TEST_LEFT, 0.01, 0.19), 0, 0.0002);
}

TEST(surround_sound_is_mixed_to_one_channel_with_a_warning)
{
    test_tape tape = play(test_media_write_tone("room.wav", WAV, 44100, 5, 8820, 200));
    assert_contains(test_media_warnings(), "room.wav: its 5 channels are mixed to one");
    assert_near(test_level_at(&tape, TEST_LEFT, 1000, 0.01, 0.19), 0.1, 0.001);
}

static const char *write_by_hand(int rate, int data_size)
{
    keel_buffer file = {0};
    keel_buffer_add_text(&file, "RIFF\x72");
    keel_buffer_add(&file, "\0\0\0WAVEfmt ", 11);
    test_media_put(&file, "4224422", 16, 1, 1, rate, 2 * rate, 2, 16);
    keel_buffer_add_text(&file, "smpl");
    test_media_put(&file, "4888444444444", 60, 0, 0, 0, 0, 1, 0, 0, 0, /* first and last frame */ 1, 3, 0, 0);
    keel_buffer_add_text(&file, "data");
    test_media_put(&file, "422222", data_size, 0, 1, -1, 32767, -32768);
    const char *path = test_media_write("hand.wav", file.bytes, file.size);
    keel_buffer_free(&file);
    return path;
}

TEST(a_wav_keeps_its_exact_samples_and_its_loop_even_if_written_to_a_pipe)
{
    for (int piped = 0; piped < 2; piped++) {
        const keel_sound *sound = test_media_sound(write_by_hand(12345, piped ? -1 : 10), NULL);
        assert_memory_equal(sound, (&(keel_sound){36, 12345, 1, 5, 1, 4}), sizeof *sound);
        assert_memory_equal(keel_sound_samples(sound), ((int16_t[]){0, 1, -1, 32767, -32768}), 10);
    }
}

TEST(what_cannot_be_played_is_refused_with_the_cause)
{
    test_media_refused(test_media_sound, write_by_hand(8000, 12), "ends early");
    test_media_refused(test_media_sound, write_by_hand(768001, 10), "past the limit");
    test_media_refused(test_media_sound, test_media_write_tone("none.wav", WAV, 8000, 1, 0, 1), "no samples");
    test_media_refused(test_media_sound, test_media_write_text("song.ogg", "ID3\4"), "this is an MP3 sound");
}

/* Only the header, of eight channels at 44.1 kHz. The length is in frames, high byte first. */
static const char *write_flac_of_length(const char length[static 4])
{
    char bytes[42] = "fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0\x0A\xC4\x4E\xF0";
    memcpy(bytes + 22, length, 4);
    return test_media_write("a.flac", bytes, sizeof bytes);
}

TEST(a_length_that_is_missing_or_enormous_is_refused_before_decoding)
{
    test_media_refused(test_media_sound, write_flac_of_length("\0\0\0\0"), "does not state its length");
    test_media_refused(test_media_sound, write_flac_of_length("\2\0\0\1"), "limit of 268435456 samples");
}

TEST(damaged_sounds_are_refused_cleanly)
{
    test_media_damage(test_media_sound, write_by_hand(96000, 10), 600);
    test_media_damage(test_media_sound, test_media_write_tone("a.ogg", VORBIS, 8000, 1, 2000, 440), 200);
    test_media_damage(test_media_sound,
                      test_media_write_tone("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 8000, 2, 500, 440), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_at_any_rate_keeps_its_pitch_level_and_length),
        cmocka_unit_test(sound_too_high_to_hear_does_not_fold_back),
        cmocka_unit_test(surround_sound_is_mixed_to_one_channel_with_a_warning),
        cmocka_unit_test(a_wav_keeps_its_exact_samples_and_its_loop_even_if_written_to_a_pipe),
        cmocka_unit_test(what_cannot_be_played_is_refused_with_the_cause),
        cmocka_unit_test(a_length_that_is_missing_or_enormous_is_refused_before_decoding),
        cmocka_unit_test(damaged_sounds_are_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
