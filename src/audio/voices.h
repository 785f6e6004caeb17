/* The mixer's insides: mixer.c hands out and steers voices, and mixer_render.c turns them into samples. */
#ifndef KEEL_AUDIO_VOICES_H
#define KEEL_AUDIO_VOICES_H

#include "audio/sources.h"

enum {
    KEEL_FADE_BLOCKS = 4, /* the quickest fade that does not click: 6 ms */
    KEEL_RING_BLOCKS = KEEL_FADE_BLOCKS + 1
};

typedef enum keel_source { KEEL_SOURCE_NONE, KEEL_SOURCE_SOUND, KEEL_SOURCE_SYNTH, KEEL_SOURCE_TUNE } keel_source;

typedef struct keel_mixer_voice {
    keel_source source;
    uint32_t generation;
    keel_playback wanted;
    float volume, pitch, pan; /* gliding towards `wanted`; this volume includes the bus's */
    float fade, fade_step;    /* falls from 1 once it is told to stop */
    float presence;           /* falls from 1 while it is paused */
    bool paused;
    keel_vec2 gains; /* left and right, as the last block ended */
    float age;       /* seconds */
    union {
        keel_sound_sampler sampler;
        keel_tone tone;
        keel_sequencer sequencer;
    };
} keel_mixer_voice;

enum { KEEL_BUS_COUNT = KEEL_BUS_MUSIC + 1 };

struct keel_mixer {
    float bus_volumes[KEEL_BUS_COUNT];
    bool paused;
    uint32_t plays;

    /* ring[newest] is mixed, and waits a block so that the limiter can see what follows it. The others are the blocks
     * to come, which hold the last moments of voices that were cut off. */
    keel_audio_block ring[KEEL_RING_BLOCKS];
    int32_t newest;
    float limiter_gain;
    int32_t limiter_hold; /* blocks until the gain may rise */

    int16_t output[KEEL_BLOCK_FRAMES][2];
    int32_t output_left; /* frames at its end that the host has yet to take */

    int32_t voice_count;
    keel_mixer_voice voices[];
};

/* Frees the voice now, having mixed its fade-out ahead of time. */
void keel_mixer_cut(keel_mixer *mixer, keel_mixer_voice *voice);

#endif
