/* A recorded sound, as an asset block: this header, then 16-bit samples with the channels of each frame side by side.
 *
 *     const keel_sound *splash = keel_sound_check(bytes, size, &error);
 *     keel_mixer_play(mixer, splash, (keel_playback){.volume = 1}); */
#ifndef KEEL_SOUND_H
#define KEEL_SOUND_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

enum { KEEL_SOUND_MAX_RATE = 768000, KEEL_SOUND_MAX_FRAMES = 1 << 27 };

typedef struct keel_sound {
    uint32_t size;    /* of the whole block, in bytes */
    int32_t rate;     /* frames a second */
    int32_t channels; /* 1, or 2 for left and right */
    int32_t frames;
    int32_t loop_start, loop_end; /* a loop plays from frame 0, and goes back to `loop_start` on reaching `loop_end` */
} keel_sound;

/* 0 unless there are 1 or 2 channels and 1 to KEEL_SOUND_MAX_FRAMES frames. */
size_t keel_sound_size(int32_t channels, int32_t frames);

/* Makes a block of `frames` * `channels` samples, which loops from end to start. NULL if `size` is too small or a
 * number is out of range. */
keel_sound *keel_sound_init(void *memory, size_t size, int32_t rate, int32_t channels, int32_t frames,
                            const int16_t *samples);

/* The sound in untrusted, 4-byte aligned bytes, or NULL. */
const keel_sound *keel_sound_check(const void *bytes, size_t size, keel_error *error);

const int16_t *keel_sound_samples(const keel_sound *sound);

KEEL_END_DECLS

#endif
