/* Sounds made without files. For a recording, add assets/sounds/NAME.wav or .ogg, find it with keel_pack_sound and
 * play it with keel_mixer_play. */
#include "game.h"

const keel_synth sound_effects[EVENT_COUNT] = {
    [EVENT_JUMP] = {KEEL_WAVE_SQUARE, .volume = 0.14f, .frequency = 260, .slide = 6, .decay = 0.16f, .low_pass = 3000},
    [EVENT_LAND] = {KEEL_WAVE_NOISE, .volume = 0.12f, .frequency = 900, .decay = 0.06f},
    [EVENT_COIN] = {KEEL_WAVE_TRIANGLE, .volume = 0.3f, .frequency = 988, .decay = 0.25f, .slide = 3},
    [EVENT_STOMP] = {KEEL_WAVE_SQUARE, .volume = 0.2f, .frequency = 320, .slide = -9, .noise = 0.2f, .decay = 0.16f},
    [EVENT_HURT] = {KEEL_WAVE_SAW, .volume = 0.22f, .frequency = 420, .slide = -4, .decay = 0.5f, .low_pass = 2400},
    [EVENT_GOAL] = {KEEL_WAVE_TRIANGLE, .volume = 0.35f, .frequency = 587, .decay = 1.2f, .arpeggio = {4, 7, 12},
                    .arpeggio_step = 0.1f},
};

static const keel_synth lead = {KEEL_WAVE_TRIANGLE, .volume = 0.13f, .decay = 0.2f, .sustain = 0.5f, .release = 0.08f};
static const keel_synth bass = {KEEL_WAVE_SINE, .volume = 0.18f, .decay = 0.4f};
static const keel_synth brush = {KEEL_WAVE_NOISE, .volume = 0.025f, .frequency = 9000, .decay = 0.04f};

/* A word is a step: a note, "-" to hold it, or "." to rest. */
const keel_tune sound_music = {
    .tempo = 112,
    .steps_per_beat = 3,
    .tracks = {{&lead, "D5 - A4 F#4 - A4 | B4 - D5 A4 - . | G4 - B4 F#4 - A4 | E4 F#4 G4 A4 - . | "
                       "D5 - A4 F#4 - A4 | B4 C#5 D5 E5 - . | F#5 - D5 E5 - C#5 | D5 - - - . ."},
               {&bass, "D3 . . A3 . . | G3 . . D3 . . | E3 . . D3 . . | A2 . . A3 . . | "
                       "D3 . . A3 . . | G3 . . E3 . . | A3 . . A2 . . | D3 . . D3 . ."},
               {&brush, ". . x"}},
};
