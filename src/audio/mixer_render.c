#include "audio/voices.h"

#include <math.h>
#include <string.h>

#define GLIDE 0.09f /* of the way in each block: a time constant of 15 ms, about one tick */
#define QUICKEST_FADE (1.0f / KEEL_FADE_BLOCKS)
#define CEILING (32767.0f / 32768.0f)
#define LIMITER_RECOVERY 0.01f /* of the way in each block: 150 ms */

/* 30 ms outlasts a cycle of the lowest note, so that the gain does not follow the wave and distort it. */
enum { LIMITER_HOLD_BLOCKS = 20 };

static float glide(float value, float target, float rate)
{
    return fabsf(target - value) < 1e-4f ? target : keel_lerp(value, target, rate);
}

static void follow_controls(const keel_mixer *mixer, keel_mixer_voice *voice)
{
    voice->volume = glide(voice->volume, voice->wanted.volume * mixer->bus_volumes[voice->wanted.bus], GLIDE);
    voice->pitch = glide(voice->pitch, voice->wanted.pitch, GLIDE);
    voice->pan = glide(voice->pan, voice->wanted.pan, GLIDE);
    voice->presence = keel_approach(voice->presence, voice->paused ? 0.0f : 1.0f, QUICKEST_FADE);
    voice->fade = keel_approach(voice->fade, 0.0f, voice->fade_step);
    voice->age += KEEL_BLOCK_SECONDS;
}

static bool is_stereo(const keel_mixer_voice *voice)
{
    return voice->source == KEEL_SOURCE_TUNE ||
           (voice->source == KEEL_SOURCE_SOUND && voice->sampler.sound->channels == 2);
}

static keel_vec2 gains_of(const keel_mixer_voice *voice)
{
    keel_vec2 balance = {keel_min(1.0f - voice->pan, 1.0f), keel_min(1.0f + voice->pan, 1.0f)};
    keel_vec2 sides = is_stereo(voice) ? balance : keel_pan_gains(voice->pan);
    return keel_vec2_scale(sides, voice->volume * voice->fade * voice->presence);
}

static void render_source(keel_mixer_voice *voice, keel_audio_block *block)
{
    bool loop = voice->wanted.loop;
    if (voice->source == KEEL_SOURCE_SOUND) {
        /* A recording may end far from zero, so its last frame is faded rather than dropped. */
        voice->fade = keel_sampler_render(&voice->sampler, voice->pitch, loop, block) ? voice->fade : 0.0f;
        return;
    }
    bool playing = voice->source == KEEL_SOURCE_SYNTH
                       ? keel_tone_render(&voice->tone, voice->pitch, loop, block->left)
                       : keel_sequencer_render(&voice->sequencer, voice->pitch, loop, block);
    voice->fade = playing ? voice->fade : 0.0f;
}

static void add_ramped(float *restrict mix, const float *restrict samples, float from, float to)
{
    float slope = (to - from) / KEEL_BLOCK_FRAMES;
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        mix[i] += samples[i] * (from + slope * (float)i);
    }
}

static void mix_voice(const keel_mixer *mixer, keel_mixer_voice *voice, keel_audio_block *mix)
{
    if (voice->source == KEEL_SOURCE_NONE || (voice->paused && voice->presence == 0.0f)) {
        return;
    }
    if (voice->age == 0.0f && voice->source != KEEL_SOURCE_SOUND) {
        voice->gains = gains_of(voice); /* a recording is faded in, but an envelope rises by itself */
    }
    keel_audio_block block;
    follow_controls(mixer, voice);
    render_source(voice, &block);
    keel_vec2 gains = gains_of(voice);
    add_ramped(mix->left, block.left, voice->gains.x, gains.x);
    add_ramped(mix->right, is_stereo(voice) ? block.right : block.left, voice->gains.y, gains.y);
    voice->gains = gains;
    if (voice->fade == 0.0f) {
        voice->source = KEEL_SOURCE_NONE;
    }
}

void keel_mixer_cut(keel_mixer *mixer, keel_mixer_voice *voice)
{
    bool audible = voice->gains.x != 0.0f || voice->gains.y != 0.0f;
    voice->fade_step = QUICKEST_FADE;
    for (int32_t ahead = 1; audible && ahead <= KEEL_FADE_BLOCKS; ahead++) {
        mix_voice(mixer, voice, &mixer->ring[(mixer->newest + ahead) % KEEL_RING_BLOCKS]);
    }
    voice->source = KEEL_SOURCE_NONE;
}

/* The most by which the block can be multiplied without clipping. */
static float headroom(const keel_audio_block *block)
{
    float peak = CEILING;
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        peak = keel_max(peak, keel_max(fabsf(block->left[i]), fabsf(block->right[i])));
    }
    return CEILING / peak;
}

/* The gain ramps across the waiting block, to a value that suits the next one too. So neither end of any ramp is too
 * loud for the block under it, and nothing clips. */
static float next_limiter_gain(keel_mixer *mixer, const keel_audio_block *next)
{
    float allowed = headroom(next);
    float recovered = glide(mixer->limiter_gain, 1.0f, LIMITER_RECOVERY);
    if (allowed < recovered) {
        mixer->limiter_hold = LIMITER_HOLD_BLOCKS;
        return keel_min(allowed, mixer->limiter_gain);
    }
    if (mixer->limiter_hold > 0) {
        mixer->limiter_hold--;
        return mixer->limiter_gain;
    }
    return keel_min(recovered, headroom(&mixer->ring[mixer->newest]));
}

static int16_t quantize(float sample)
{
    float scaled = keel_clamp(sample * 32768.0f, -32767.0f, 32767.0f);
    return (int16_t)(scaled + copysignf(0.5f, scaled));
}

static void mix_block(keel_mixer *mixer)
{
    int32_t next = (mixer->newest + 1) % KEEL_RING_BLOCKS;
    for (int32_t i = 0; i < mixer->voice_count; i++) {
        mix_voice(mixer, &mixer->voices[i], &mixer->ring[next]);
    }

    keel_audio_block *waiting = &mixer->ring[mixer->newest];
    float from = mixer->limiter_gain;
    float to = next_limiter_gain(mixer, &mixer->ring[next]);
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        float gain = keel_lerp(from, to, (float)i / KEEL_BLOCK_FRAMES);
        mixer->output[i][0] = quantize(waiting->left[i] * gain);
        mixer->output[i][1] = quantize(waiting->right[i] * gain);
    }
    memset(waiting, 0, sizeof *waiting);
    mixer->limiter_gain = to;
    mixer->newest = next;
    mixer->output_left = KEEL_BLOCK_FRAMES;
}

static const int16_t *next_frame(keel_mixer *mixer)
{
    static const int16_t silence[2] = {0, 0};
    if (!mixer) {
        return silence;
    }
    if (mixer->output_left == 0) {
        mix_block(mixer);
    }
    return mixer->output[KEEL_BLOCK_FRAMES - mixer->output_left--];
}

void keel_mixer_render(keel_mixer *mixer, int16_t *interleaved, int32_t frames)
{
    for (int32_t i = 0; interleaved && i < frames; i++, interleaved += 2) {
        memcpy(interleaved, next_frame(mixer), 2 * sizeof *interleaved);
    }
}

void keel_mixer_render_split(keel_mixer *mixer, int16_t *left, int16_t *right, int32_t frames)
{
    for (int32_t i = 0; left && i < frames; i++) {
        const int16_t *frame = next_frame(mixer);
        if (right) {
            left[i] = frame[0];
            right[i] = frame[1];
        } else {
            left[i] = (int16_t)((frame[0] + frame[1]) / 2);
        }
    }
}
