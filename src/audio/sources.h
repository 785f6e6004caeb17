/* The three things that a voice can play. Each fills one block of samples, from -1 to 1, and returns false once it has
 * ended. Pitch, envelopes and filters move once a block. */
#ifndef KEEL_AUDIO_SOURCES_H
#define KEEL_AUDIO_SOURCES_H

#include "keel/math.h"
#include "keel/mixer.h"

enum { KEEL_BLOCK_FRAMES = 64 };

#define KEEL_BLOCK_SECONDS ((float)KEEL_BLOCK_FRAMES / KEEL_MIXER_RATE)

typedef struct keel_audio_block {
    float left[KEEL_BLOCK_FRAMES], right[KEEL_BLOCK_FRAMES];
} keel_audio_block;

static inline float keel_octaves_to_ratio(float octaves)
{
    return keel_exp(octaves * 0.69314718f);
}

/* The gains of the left (x) and right (y) sides, whose squares add up to 1. */
static inline keel_vec2 keel_pan_gains(float pan)
{
    return keel_vec2_from_angle((keel_clamp(pan, -1.0f, 1.0f) + 1.0f) * (KEEL_PI / 4.0f));
}

typedef struct keel_sound_sampler {
    const keel_sound *sound;
    uint64_t position; /* frames, with 32 bits of fraction */
    bool has_looped;
} keel_sound_sampler;

/* A mono sound fills only `left`. Past the end it repeats the last frame, so that there is something to fade. */
bool keel_sampler_render(keel_sound_sampler *sampler, float pitch, bool loop, keel_audio_block *block);

/* One oscillator, with its envelope and filters. */
typedef struct keel_tone {
    const keel_synth *synth; /* NULL until the first note */
    float frequency;
    float time;        /* since the note began */
    float gate;        /* when its release begins */
    float level;       /* of the envelope */
    float start_level; /* where the note before had got to */
    float phase, vibrato_phase, arpeggio_position;
    float noise_from, noise_to;
    uint32_t noise_bits;
    float band, low, rumble; /* what the filters remember */
} keel_tone;

/* Begins a note that is released after `gate` seconds. The wave carries on from any note before it. */
void keel_tone_strike(keel_tone *tone, const keel_synth *synth, float frequency, float gate);
/* Begins an effect as it was written. */
void keel_tone_start(keel_tone *tone, const keel_synth *synth);
bool keel_tone_render(keel_tone *tone, float pitch, bool loop, float *samples);

typedef struct keel_sequencer {
    const keel_tune *tune;
    int32_t step, step_count;
    float until_step; /* in steps */
    const char *cursors[KEEL_TUNE_TRACKS];
    keel_tone tones[KEEL_TUNE_TRACKS];
} keel_sequencer;

/* False for a tune that fails its check. */
bool keel_sequencer_start(keel_sequencer *sequencer, const keel_tune *tune);
bool keel_sequencer_render(keel_sequencer *sequencer, float pitch, bool loop, keel_audio_block *block);

#endif
