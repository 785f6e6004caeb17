#include "audio/sources.h"

#define ONE_FRAME 4294967296.0f

/* Catmull-Rom: it passes through the samples, and dulls a resampled sound far less than straight lines do. */
static float interpolate(float before, float from, float to, float after, float fraction)
{
    float cubic = 3.0f * (from - to) + after - before;
    float square = 2.0f * before - 5.0f * from + 4.0f * to - after;
    return (from + 0.5f * fraction * (to - before + fraction * (square + fraction * cubic))) * (1.0f / 32768.0f);
}

static float fraction_of(uint64_t position)
{
    return (float)(uint32_t)position * (1.0f / ONE_FRAME);
}

/* Where a frame beyond either end of the sound, or of its loop, is found. */
static int32_t wrap_frame(const keel_sound_sampler *sampler, bool loop, int32_t frame)
{
    const keel_sound *sound = sampler->sound;
    if (loop && frame >= sound->loop_end) {
        return sound->loop_start + (frame - sound->loop_start) % (sound->loop_end - sound->loop_start);
    }
    if (sampler->has_looped && frame < sound->loop_start) {
        return sound->loop_end - 1;
    }
    return keel_clamp_int(frame, 0, sound->frames - 1);
}

static void read_at_edge(const keel_sound_sampler *sampler, bool loop, uint64_t step, int32_t channel, float *samples)
{
    const int16_t *source = keel_sound_samples(sampler->sound) + channel;
    uint64_t position = sampler->position;
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++, position += step) {
        float near[4];
        for (int32_t tap = 0; tap < 4; tap++) {
            int32_t frame = wrap_frame(sampler, loop, (int32_t)(position >> 32) + tap - 1);
            near[tap] = source[frame * sampler->sound->channels];
        }
        samples[i] = interpolate(near[0], near[1], near[2], near[3], fraction_of(position));
    }
}

static void read_inside(const keel_sound_sampler *sampler, uint64_t step, int32_t channel, float *samples)
{
    const int16_t *source = keel_sound_samples(sampler->sound) + channel;
    int32_t stride = sampler->sound->channels;
    uint64_t position = sampler->position;
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++, position += step) {
        const int16_t *at = source + (int32_t)(position >> 32) * stride;
        samples[i] = interpolate(at[-stride], at[0], at[stride], at[2 * stride], fraction_of(position));
    }
}

bool keel_sampler_render(keel_sound_sampler *sampler, float pitch, bool loop, keel_audio_block *block)
{
    const keel_sound *sound = sampler->sound;
    uint64_t step = (uint64_t)(pitch * ((float)sound->rate / KEEL_MIXER_RATE) * ONE_FRAME);
    uint64_t next = sampler->position + step * KEEL_BLOCK_FRAMES;
    int32_t first_frame = (int32_t)(sampler->position >> 32);
    int32_t next_frame = (int32_t)(next >> 32);
    int32_t start = sampler->has_looped ? sound->loop_start : 0;
    int32_t end = loop ? sound->loop_end : sound->frames;

    for (int32_t channel = 0; channel < sound->channels; channel++) {
        float *samples = channel == 0 ? block->left : block->right;
        if (first_frame > start && next_frame + 2 < end) {
            read_inside(sampler, step, channel, samples);
        } else {
            read_at_edge(sampler, loop, step, channel, samples);
        }
    }

    sampler->position = next;
    if (loop && next_frame >= end) {
        sampler->position = (uint64_t)wrap_frame(sampler, loop, next_frame) << 32 | (uint32_t)next;
        sampler->has_looped = true;
    }
    return first_frame < end;
}
