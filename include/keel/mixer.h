/* Plays recorded sounds, synthesised effects and tunes, mixed to 44.1 kHz 16-bit stereo.
 *
 *     keel_mixer_play_synth(mixer, &coin, (keel_playback){.volume = 1, .pan = -0.5f});
 *     keel_voice engine = keel_mixer_play_synth(mixer, &motor, (keel_playback){.volume = 0.5f, .loop = true});
 *     keel_mixer_set_pitch(mixer, engine, 1 + speed / top_speed);
 *
 * What is played is not copied: it must last until its voice ends or keel_mixer_stop_all is called.
 * Every call accepts a NULL mixer, a NULL thing to play and a voice that has ended, and then does nothing.
 * There are no locks: make all calls, rendering included, from one thread at a time. */
#ifndef KEEL_MIXER_H
#define KEEL_MIXER_H

#include "keel/sound.h"
#include "keel/synth.h"

KEEL_BEGIN_DECLS

enum { KEEL_MIXER_RATE = 44100, KEEL_MIXER_MAX_VOICES = 256 };

typedef struct keel_mixer keel_mixer;

typedef struct keel_mixer_desc {
    int32_t voices; /* how many things can play at once; a tune takes one. 0 means 32. */
} keel_mixer_desc;

typedef enum keel_bus { KEEL_BUS_EFFECTS, KEEL_BUS_MUSIC } keel_bus;

/* Something that is playing. A zeroed one is no voice. Keep it in the view, never in state. */
typedef struct keel_voice {
    uint32_t id;
} keel_voice;

typedef struct keel_playback {
    float volume; /* from 0, silent, through 1, as it was made, to 4 */
    float pitch;  /* 2 is an octave up, and plays a sound or a tune twice as fast; 1/16 to 16, and 0 means 1 */
    float pan;    /* from -1, left, to 1, at constant power; a stereo sound's far side is turned down instead */
    bool loop;
    keel_bus bus;
} keel_playback;

/* 0 if `desc` is invalid. */
size_t keel_mixer_size(const keel_mixer_desc *desc);
/* NULL if `desc` is invalid or `size` too small. */
keel_mixer *keel_mixer_init(void *memory, size_t size, const keel_mixer_desc *desc);

/* When all voices are busy, the least important gives way: one that is stopping, then the quietest and oldest effect,
 * then loops, and music last. None gives way to a lesser kind; the result is then no voice, as it is for a tune that
 * fails keel_tune_check. */
keel_voice keel_mixer_play(keel_mixer *mixer, const keel_sound *sound, keel_playback playback);
keel_voice keel_mixer_play_synth(keel_mixer *mixer, const keel_synth *synth, keel_playback playback);
keel_voice keel_mixer_play_tune(keel_mixer *mixer, const keel_tune *tune, keel_playback playback);

/* True, even while paused, until the voice ends, gives way or is told to stop. */
bool keel_mixer_is_playing(const keel_mixer *mixer, keel_voice voice);

/* Each glides to the new value, so calling it every tick is smooth. */
void keel_mixer_set_volume(keel_mixer *mixer, keel_voice voice, float volume);
void keel_mixer_set_pitch(keel_mixer *mixer, keel_voice voice, float pitch);
void keel_mixer_set_pan(keel_mixer *mixer, keel_voice voice, float pan);

/* From 0 to 1; each bus starts at 1. */
void keel_mixer_set_bus_volume(keel_mixer *mixer, keel_bus bus, float volume);

/* Fades the voice out over `seconds`, or as fast as can be done without a click. */
void keel_mixer_stop(keel_mixer *mixer, keel_voice voice, float seconds);

/* Ends every voice without a click. Nothing that was playing is read after this returns, so it may be freed. */
void keel_mixer_stop_all(keel_mixer *mixer);

/* True holds every voice that is playing where it is; ones started later, such as a menu's, are heard. False lets all
 * go on. Saying the same twice does nothing. */
void keel_mixer_pause(keel_mixer *mixer, bool paused);

/* Writes the next `frames` frames, left then right; silence for a NULL mixer. A mix that is too loud is turned down
 * rather than clipped. The samples do not depend on how the calls are divided. */
void keel_mixer_render(keel_mixer *mixer, int16_t *interleaved, int32_t frames);
/* The same into separate buffers. If `right` is NULL, `left` gets the mean of both sides. */
void keel_mixer_render_split(keel_mixer *mixer, int16_t *left, int16_t *right, int32_t frames);

KEEL_END_DECLS

#endif
