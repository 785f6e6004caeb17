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

typedef struct keel_sound_desc {
    const int16_t *samples; /* `frames` * `channels` of them */
    int32_t rate;           /* from 1 to KEEL_SOUND_MAX_RATE */
    int32_t channels;       /* 1 or 2 */
    int32_t frames;         /* from 1 to KEEL_SOUND_MAX_FRAMES */
    int32_t loop_start;     /* before `loop_end` */
    int32_t loop_end;       /* up to `frames`; 0 means that */
} keel_sound_desc;

/* 0 if `desc` is invalid. It does not read the samples. */
size_t keel_sound_size(const keel_sound_desc *desc);

/* NULL if `desc` is invalid or `size` too small. */
const keel_sound *keel_sound_init(void *memory, size_t size, const keel_sound_desc *desc);

/* The sound in untrusted, 4-byte aligned bytes, or NULL. */
const keel_sound *keel_sound_check(const void *bytes, size_t size, keel_error *error);

const int16_t *keel_sound_samples(const keel_sound *sound);

KEEL_END_DECLS

#endif
