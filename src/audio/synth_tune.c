#include "audio/sources.h"

#include <string.h>

enum { MOST_STEPS_PER_BEAT = 16, A4 = 57 /* semitones above C0 */ };

/* A note ends this much early, so that the same note again is heard as a new one. */
#define BREATH_SECONDS 0.02f
#define BREATH_STEPS 0.25f

typedef enum word_kind { WORD_END, WORD_NOTE, WORD_HIT, WORD_HOLD, WORD_REST, WORD_UNKNOWN } word_kind;

typedef struct word {
    word_kind kind;
    int32_t note; /* semitones above C0 */
    const char *text;
    int32_t length;
} word;

static bool is_gap(char character)
{
    return character == ' ' || character == '|' || character == '\n' || character == '\r' || character == '\t';
}

static word_kind read_note(word *note)
{
    static const uint8_t naturals[] = {9, 11, 0, 2, 4, 5, 7};
    const char *text = note->text;
    char octave = text[note->length - 1];
    bool sharp = note->length == 3 && text[1] == '#';
    bool flat = note->length == 3 && text[1] == 'b';
    if (text[0] < 'A' || text[0] > 'G' || octave < '0' || octave > '9' || !(note->length == 2 || sharp || flat)) {
        return WORD_UNKNOWN;
    }
    note->note = (octave - '0') * 12 + naturals[text[0] - 'A'] + sharp - flat;
    return WORD_NOTE;
}

static word next_word(const char **cursor)
{
    while (is_gap(**cursor)) {
        ++*cursor;
    }
    word found = {.text = *cursor};
    for (; **cursor && !is_gap(**cursor); ++*cursor) {
        found.length++;
    }
    if (found.length == 1) {
        char sign = found.text[0];
        found.kind = sign == 'x' ? WORD_HIT : sign == '-' ? WORD_HOLD : sign == '.' ? WORD_REST : WORD_UNKNOWN;
    } else if (found.length > 1) {
        found.kind = read_note(&found);
    }
    return found;
}

/* 0 on failure. */
static int32_t count_track_steps(const keel_track *track, int number, keel_error *error)
{
    if (!track->instrument) {
        keel_fail(error, KEEL_INVALID, "track %d has notes but no instrument", number);
        return 0;
    }
    int32_t steps = 0;
    const char *cursor = track->notes;
    for (word next = next_word(&cursor); next.kind != WORD_END; next = next_word(&cursor)) {
        steps++;
        if (next.kind == WORD_UNKNOWN) {
            keel_fail(error, KEEL_INVALID,
                      "track %d, step %d: \"%.*s\" is not a note; write one such as C4, F#3 or Bb5, or x, - or .",
                      number, (int)steps, (int)keel_min_int(next.length, 16), next.text);
            return 0;
        }
    }
    if (steps == 0) {
        keel_fail(error, KEEL_INVALID, "track %d has no notes; write some, or leave it out", number);
    }
    return steps;
}

/* 0 on failure. */
static int32_t count_steps(const keel_tune *tune, keel_error *error)
{
    if (!tune || !(tune->tempo >= 10.0f && tune->tempo <= 1000.0f) || tune->steps_per_beat < 0 ||
        tune->steps_per_beat > MOST_STEPS_PER_BEAT) {
        keel_fail(error, KEEL_INVALID, "a tune needs a tempo from 10 to 1000, and at most %d steps a beat",
                  MOST_STEPS_PER_BEAT);
        return 0;
    }
    int32_t longest = 0;
    for (int i = 0; i < KEEL_TUNE_TRACKS; i++) {
        if (tune->tracks[i].notes) {
            int32_t steps = count_track_steps(&tune->tracks[i], i + 1, error);
            if (steps == 0) {
                return 0;
            }
            longest = keel_max_int(longest, steps);
        }
    }
    if (longest == 0) {
        keel_fail(error, KEEL_INVALID, "the tune has no tracks");
    }
    return longest;
}

static float step_seconds(const keel_tune *tune)
{
    return 60.0f / (tune->tempo * (float)(tune->steps_per_beat > 0 ? tune->steps_per_beat : 2));
}

keel_status keel_tune_check(const keel_tune *tune, keel_error *error)
{
    return count_steps(tune, error) > 0 ? KEEL_OK : KEEL_INVALID;
}

float keel_tune_duration(const keel_tune *tune)
{
    int32_t steps = count_steps(tune, NULL);
    return steps > 0 ? (float)steps * step_seconds(tune) : 0.0f;
}

bool keel_sequencer_start(keel_sequencer *sequencer, const keel_tune *tune)
{
    *sequencer = (keel_sequencer){.tune = tune, .step_count = count_steps(tune, NULL)};
    for (int32_t i = 0; i < KEEL_TUNE_TRACKS; i++) {
        sequencer->tones[i].noise_bits = (uint32_t)i;
    }
    return sequencer->step_count > 0;
}

static float note_seconds(const char *after_note, float step)
{
    float length = step;
    while (next_word(&after_note).kind == WORD_HOLD) {
        length += step;
    }
    return length - keel_min(BREATH_SECONDS, step * BREATH_STEPS);
}

static void play_step(keel_sequencer *sequencer, int32_t index, float step)
{
    const keel_track *track = &sequencer->tune->tracks[index];
    const char **cursor = &sequencer->cursors[index];
    word next = sequencer->step > 0 ? next_word(cursor) : (word){.kind = WORD_END};
    if (next.kind == WORD_END) {
        *cursor = track->notes;
        next = next_word(cursor);
    }
    if (next.kind == WORD_NOTE) {
        float frequency = 440.0f * keel_octaves_to_ratio((float)(next.note - A4) / 12.0f);
        keel_tone_strike(&sequencer->tones[index], track->instrument, frequency, note_seconds(*cursor, step));
    } else if (next.kind == WORD_HIT) {
        keel_tone_start(&sequencer->tones[index], track->instrument);
    }
}

/* False once the last step is over. */
static bool keep_time(keel_sequencer *sequencer, float pitch, bool loop)
{
    float step = step_seconds(sequencer->tune) / pitch;
    while (sequencer->until_step <= 0.0f) {
        if (sequencer->step == sequencer->step_count && !loop) {
            return false;
        }
        sequencer->step %= sequencer->step_count;
        for (int32_t i = 0; i < KEEL_TUNE_TRACKS; i++) {
            if (sequencer->tune->tracks[i].notes) {
                play_step(sequencer, i, step);
            }
        }
        sequencer->step++;
        sequencer->until_step += 1.0f;
    }
    sequencer->until_step -= KEEL_BLOCK_SECONDS / step;
    return true;
}

bool keel_sequencer_render(keel_sequencer *sequencer, float pitch, bool loop, keel_audio_block *block)
{
    bool playing = keep_time(sequencer, pitch, loop);
    memset(block, 0, sizeof *block);
    for (int32_t track = 0; track < KEEL_TUNE_TRACKS; track++) {
        keel_tone *tone = &sequencer->tones[track];
        if (!tone->synth) {
            continue;
        }
        float samples[KEEL_BLOCK_FRAMES];
        if (keel_tone_render(tone, pitch, false, samples)) {
            playing = true;
        } else {
            tone->synth = NULL;
        }
        keel_vec2 gains = keel_pan_gains(sequencer->tune->tracks[track].pan);
        for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
            block->left[i] += samples[i] * gains.x;
            block->right[i] += samples[i] * gains.y;
        }
    }
    return playing;
}
