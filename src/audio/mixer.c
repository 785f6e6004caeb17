#include "keel/mixer.h"

#include "audio/voices.h"

#include <string.h>

enum { DEFAULT_VOICES = 32, GENERATIONS = UINT32_MAX / KEEL_MIXER_MAX_VOICES };

/* Who gives way to whom, least important first. */
typedef enum rank { RANK_FREE, RANK_STOPPING, RANK_EFFECT, RANK_LOOP, RANK_MUSIC } rank;

static int32_t count_voices(const keel_mixer_desc *desc)
{
    return desc->voices == 0 ? DEFAULT_VOICES : desc->voices;
}

size_t keel_mixer_size(const keel_mixer_desc *desc)
{
    if (!desc || desc->voices < 0 || desc->voices > KEEL_MIXER_MAX_VOICES) {
        return 0;
    }
    return sizeof(keel_mixer) + (size_t)count_voices(desc) * sizeof(keel_mixer_voice);
}

keel_mixer *keel_mixer_init(void *memory, size_t size, const keel_mixer_desc *desc)
{
    size_t needed = keel_mixer_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_mixer *mixer = memset(memory, 0, needed);
    mixer->voice_count = count_voices(desc);
    mixer->limiter_gain = 1.0f;
    for (int32_t bus = 0; bus < KEEL_BUS_COUNT; bus++) {
        mixer->bus_volumes[bus] = 1.0f;
    }
    return mixer;
}

static float valid_volume(float volume)
{
    return keel_clamp(volume, 0.0f, 4.0f);
}

static float valid_pitch(float pitch)
{
    return pitch > 0.0f ? keel_clamp(pitch, 1.0f / 16.0f, 16.0f) : 1.0f;
}

static float valid_pan(float pan)
{
    return keel_is_finite(pan) ? keel_clamp(pan, -1.0f, 1.0f) : 0.0f;
}

static rank rank_playback(keel_playback playback)
{
    return playback.bus == KEEL_BUS_MUSIC ? RANK_MUSIC : playback.loop ? RANK_LOOP : RANK_EFFECT;
}

static rank rank_voice(const keel_mixer_voice *voice)
{
    if (voice->source == KEEL_SOURCE_NONE) {
        return RANK_FREE;
    }
    return voice->fade_step > 0.0f ? RANK_STOPPING : rank_playback(voice->wanted);
}

/* Most effects die away, so an old one is missed less than its volume suggests. */
static float prominence(const keel_mixer_voice *voice)
{
    return voice->wanted.volume * voice->fade / (0.1f + voice->age);
}

static keel_mixer_voice *least_important(keel_mixer *mixer)
{
    keel_mixer_voice *least = &mixer->voices[0];
    for (int32_t i = 1; i < mixer->voice_count && rank_voice(least) != RANK_FREE; i++) {
        keel_mixer_voice *voice = &mixer->voices[i];
        if (rank_voice(voice) < rank_voice(least) ||
            (rank_voice(voice) == rank_voice(least) && prominence(voice) < prominence(least))) {
            least = voice;
        }
    }
    return least;
}

/* NULL if every voice is playing something more important. */
static keel_mixer_voice *claim_voice(keel_mixer *mixer, keel_source source, keel_playback playback)
{
    keel_mixer_voice *voice = least_important(mixer);
    if (rank_voice(voice) > rank_playback(playback)) {
        return NULL;
    }
    keel_mixer_cut(mixer, voice);
    uint32_t generation = voice->generation % GENERATIONS + 1;
    memset(voice, 0, sizeof *voice);
    voice->source = source;
    voice->generation = generation;
    voice->wanted = (keel_playback){.volume = valid_volume(playback.volume),
                                    .pitch = valid_pitch(playback.pitch),
                                    .pan = valid_pan(playback.pan),
                                    .loop = playback.loop,
                                    .bus = playback.bus == KEEL_BUS_MUSIC ? KEEL_BUS_MUSIC : KEEL_BUS_EFFECTS};
    voice->volume = voice->wanted.volume * mixer->bus_volumes[voice->wanted.bus];
    voice->pitch = voice->wanted.pitch;
    voice->pan = voice->wanted.pan;
    voice->fade = voice->presence = 1.0f;
    return voice;
}

static keel_voice handle_of(const keel_mixer *mixer, const keel_mixer_voice *voice)
{
    return (keel_voice){voice ? voice->generation * KEEL_MIXER_MAX_VOICES + (uint32_t)(voice - mixer->voices) : 0};
}

keel_voice keel_mixer_play(keel_mixer *mixer, const keel_sound *sound, keel_playback playback)
{
    keel_mixer_voice *voice = mixer && sound ? claim_voice(mixer, KEEL_SOURCE_SOUND, playback) : NULL;
    if (voice) {
        voice->sampler.sound = sound;
    }
    return handle_of(mixer, voice);
}

keel_voice keel_mixer_play_synth(keel_mixer *mixer, const keel_synth *synth, keel_playback playback)
{
    keel_mixer_voice *voice = mixer && synth ? claim_voice(mixer, KEEL_SOURCE_SYNTH, playback) : NULL;
    if (voice) {
        /* Two bursts of the same noise, a moment apart, would ring like a pipe. */
        voice->tone.noise_bits = ++mixer->plays * 2654435761u;
        keel_tone_start(&voice->tone, synth);
    }
    return handle_of(mixer, voice);
}

keel_voice keel_mixer_play_tune(keel_mixer *mixer, const keel_tune *tune, keel_playback playback)
{
    keel_sequencer sequencer;
    bool playable = mixer && keel_sequencer_start(&sequencer, tune);
    keel_mixer_voice *voice = playable ? claim_voice(mixer, KEEL_SOURCE_TUNE, playback) : NULL;
    if (voice) {
        voice->sequencer = sequencer;
    }
    return handle_of(mixer, voice);
}

static rank rank_handle(const keel_mixer *mixer, keel_voice voice)
{
    uint32_t index = voice.id % KEEL_MIXER_MAX_VOICES;
    bool current = mixer && index < (uint32_t)mixer->voice_count &&
                   mixer->voices[index].generation == voice.id / KEEL_MIXER_MAX_VOICES;
    return current ? rank_voice(&mixer->voices[index]) : RANK_FREE;
}

static keel_mixer_voice *find_voice(keel_mixer *mixer, keel_voice voice)
{
    return rank_handle(mixer, voice) != RANK_FREE ? &mixer->voices[voice.id % KEEL_MIXER_MAX_VOICES] : NULL;
}

bool keel_mixer_is_playing(const keel_mixer *mixer, keel_voice voice)
{
    return rank_handle(mixer, voice) > RANK_STOPPING;
}

void keel_mixer_set_volume(keel_mixer *mixer, keel_voice voice, float volume)
{
    keel_mixer_voice *found = find_voice(mixer, voice);
    if (found) {
        found->wanted.volume = valid_volume(volume);
    }
}

void keel_mixer_set_pitch(keel_mixer *mixer, keel_voice voice, float pitch)
{
    keel_mixer_voice *found = find_voice(mixer, voice);
    if (found) {
        found->wanted.pitch = valid_pitch(pitch);
    }
}

void keel_mixer_set_pan(keel_mixer *mixer, keel_voice voice, float pan)
{
    keel_mixer_voice *found = find_voice(mixer, voice);
    if (found) {
        found->wanted.pan = valid_pan(pan);
    }
}

void keel_mixer_set_bus_volume(keel_mixer *mixer, keel_bus bus, float volume)
{
    if (mixer && (uint32_t)bus < KEEL_BUS_COUNT) {
        mixer->bus_volumes[bus] = keel_clamp(volume, 0.0f, 1.0f);
    }
}

void keel_mixer_stop(keel_mixer *mixer, keel_voice voice, float seconds)
{
    keel_mixer_voice *found = find_voice(mixer, voice);
    if (found && found->paused) {
        keel_mixer_cut(mixer, found);
    } else if (found) {
        float blocks = keel_clamp(seconds / KEEL_BLOCK_SECONDS, KEEL_FADE_BLOCKS, 60.0f / KEEL_BLOCK_SECONDS);
        found->fade_step = keel_max(found->fade_step, 1.0f / blocks);
    }
}

void keel_mixer_stop_all(keel_mixer *mixer)
{
    for (int32_t i = 0; mixer && i < mixer->voice_count; i++) {
        keel_mixer_cut(mixer, &mixer->voices[i]);
    }
}

void keel_mixer_pause(keel_mixer *mixer, bool paused)
{
    if (!mixer || mixer->paused == paused) {
        return;
    }
    mixer->paused = paused;
    for (int32_t i = 0; i < mixer->voice_count; i++) {
        mixer->voices[i].paused = paused;
    }
}
