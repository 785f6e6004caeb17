/* Sound without files. An effect or a tune is a constant, which keel/mixer.h plays with no buffer.
 *
 *     static const keel_synth jump = {.wave = KEEL_WAVE_SQUARE, .volume = 0.3f, .frequency = 220, .slide = 6,
 *                                     .decay = 0.2f};
 *     static const keel_tune fanfare = {.tempo = 180, .tracks = {{&horn, "C4 E4 G4 C5 - . G4 C5 - - - -"}}};
 *
 * docs/sound.md has recipes. */
#ifndef KEEL_SYNTH_H
#define KEEL_SYNTH_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef enum keel_waveform {
    KEEL_WAVE_SINE,
    KEEL_WAVE_TRIANGLE,
    KEEL_WAVE_SQUARE,
    KEEL_WAVE_SAW,
    KEEL_WAVE_NOISE /* `frequency` is how bright it is: 200 rumbles, 10,000 hisses */
} keel_waveform;

enum { KEEL_ARPEGGIO_NOTES = 4, KEEL_TUNE_TRACKS = 4 };

/* Give it a volume, a frequency, and a decay or a sustain. Any other field left at 0 has no effect. */
typedef struct keel_synth {
    keel_waveform wave;
    float volume;    /* the wave's peak, from 0 to 1 */
    float frequency; /* Hz */
    float slide;     /* octaves a second; negative falls */
    float narrow;    /* thins a square wave: from 0, even, to 1, the thinnest pulse */
    float noise;     /* the share of white noise, from 0 to 1 */

    /* The level rises to 1 over `attack`, falls to `sustain` over `decay`, stays there for `hold`, and falls to 0 over
     * `release`. Falls are quick at first, like a plucked string's. All but `sustain` are in seconds.
     * A loop stays at `sustain`, where its slide and sweep stop; a loop without sustain starts over after `hold`. */
    float attack, decay, sustain, hold, release;

    float vibrato;      /* semitones each way */
    float vibrato_rate; /* Hz */

    int8_t arpeggio[KEEL_ARPEGGIO_NOTES]; /* semitones: the steps that follow the plain note, up to the first 0 */
    float arpeggio_step;                  /* seconds on each */
    bool arpeggio_repeats;                /* or else it stays on the last */

    float low_pass;  /* Hz above which it is muffled */
    float resonance; /* how much that filter rings, from 0 to 1 */
    float sweep;     /* octaves a second by which `low_pass` moves */
    float high_pass; /* Hz below which it is thinned */
} keel_synth;

/* Seconds from its start to silence, when it is not looped. */
float keel_synth_duration(const keel_synth *synth);

/* One voice of a tune. Each word of `notes` lasts a step:
 *
 *     C4  F#3  Bb5   a note and its octave, in place of the instrument's frequency; A4 is 440 Hz
 *     x              the instrument at its own frequency, for drums
 *     -              holds the note before, in place of the instrument's `hold`
 *     .              a rest
 *
 * A bar line, |, takes no time. A track shorter than the longest repeats until that one ends. */
typedef struct keel_track {
    const keel_synth *instrument;
    const char *notes;
    float pan; /* from -1, left, to 1 */
} keel_track;

typedef struct keel_tune {
    float tempo;            /* beats a minute, from 10 to 1,000 */
    int32_t steps_per_beat; /* up to 16; 0 means 2 */
    keel_track tracks[KEEL_TUNE_TRACKS];
} keel_tune;

/* KEEL_INVALID, naming the track and the word, for a tune that the mixer would refuse. */
keel_status keel_tune_check(const keel_tune *tune, keel_error *error);

/* Seconds for one pass; 0 if it fails the check. */
float keel_tune_duration(const keel_tune *tune);

KEEL_END_DECLS

#endif
