#include "keel/synth.h"

#include "audio/sources.h"

#include <float.h>
#include <math.h>

#define LONGEST_STAGE 600.0f    /* seconds; a float clock that ran on for hours would stall */
#define SHORTEST_RELEASE 0.005f /* any quicker is heard as a click */
#define HIGHEST_CYCLE 0.45f     /* of a wave in one frame: just under half the sample rate */

static float seconds(float value)
{
    return keel_clamp(value, 0.0f, LONGEST_STAGE);
}

static float share(float value)
{
    return keel_clamp(value, 0.0f, 1.0f);
}

static float gate_of(const keel_synth *synth)
{
    return seconds(synth->attack) + seconds(synth->decay) + seconds(synth->hold);
}

static float release_of(const keel_synth *synth)
{
    return keel_max(seconds(synth->release), SHORTEST_RELEASE);
}

float keel_synth_duration(const keel_synth *synth)
{
    if (!synth) {
        return 0.0f;
    }
    return synth->sustain > 0.0f ? gate_of(synth) + release_of(synth) : seconds(synth->attack) + seconds(synth->decay);
}

/* From 1 to 0 over `length`. */
static float fall(float time, float length)
{
    float left = time < length ? 1.0f - time / length : 0.0f;
    return left * left;
}

static float envelope(const keel_tone *tone)
{
    const keel_synth *synth = tone->synth;
    float attack = seconds(synth->attack);
    float held = keel_min(tone->time, tone->gate);
    float level = held < attack ? keel_lerp(tone->start_level, 1.0f, held / attack)
                                : keel_lerp(share(synth->sustain), 1.0f, fall(held - attack, seconds(synth->decay)));
    return level * fall(tone->time - held, release_of(synth));
}

static float fraction_of(float value)
{
    return value - (float)keel_floor_to_int(value);
}

static float step_arpeggio(keel_tone *tone)
{
    const keel_synth *synth = tone->synth;
    if (!(synth->arpeggio_step > 0.0f)) {
        return 0.0f;
    }
    int32_t last = 0;
    while (last < KEEL_ARPEGGIO_NOTES && synth->arpeggio[last] != 0) {
        last++;
    }
    int32_t index = keel_min_int((int32_t)tone->arpeggio_position, last);
    tone->arpeggio_position += share(KEEL_BLOCK_SECONDS / synth->arpeggio_step);
    if (tone->arpeggio_position >= (float)(last + 1)) {
        tone->arpeggio_position -= synth->arpeggio_repeats ? (float)(last + 1) : 1.0f;
    }
    return index > 0 ? (float)synth->arpeggio[index - 1] : 0.0f;
}

static float step_vibrato(keel_tone *tone)
{
    const keel_synth *synth = tone->synth;
    if (synth->vibrato == 0.0f) {
        return 0.0f;
    }
    tone->vibrato_phase = fraction_of(tone->vibrato_phase + share(synth->vibrato_rate * KEEL_BLOCK_SECONDS));
    return synth->vibrato * keel_sin(tone->vibrato_phase * KEEL_TAU);
}

static float cycles_per_frame(float frequency)
{
    return keel_clamp(frequency / KEEL_MIXER_RATE, 1.0f / KEEL_MIXER_RATE, HIGHEST_CYCLE);
}

static float white_noise(keel_tone *tone)
{
    tone->noise_bits = tone->noise_bits * 1664525u + 1013904223u;
    return (float)(tone->noise_bits >> 8) * (2.0f / 16777216.0f) - 1.0f;
}

static float triangle(float phase)
{
    return 1.0f - fabsf(4.0f * (phase < 0.75f ? phase : phase - 1.0f) - 1.0f);
}

/* sin(x pi / 2) for x from -1 to 1, within 1e-4: bends a triangle into a sine. */
static float round_off(float x)
{
    return x * (1.5703200f + x * x * (-0.6421132f + x * x * 0.0718609f));
}

/* What smooths a jump from -1 to 1 at phase 0 over the two frames beside it (PolyBLEP). A bare jump has overtones
 * above half the sample rate, which fold back as a sour whine. */
static float soften_jump(float phase, float step)
{
    if (phase < step) {
        float after = 1.0f - phase / step;
        return -after * after;
    }
    if (phase > 1.0f - step) {
        float before = 1.0f - (1.0f - phase) / step;
        return before * before;
    }
    return 0.0f;
}

static float pulse(float phase, float step, float duty)
{
    float since_drop = phase < duty ? phase - duty + 1.0f : phase - duty;
    float wave = (phase < duty ? 1.0f : -1.0f) + soften_jump(phase, step) - soften_jump(since_drop, step);
    return wave + 1.0f - 2.0f * duty; /* centred, or its envelope would thump */
}

static void oscillate_noise(keel_tone *tone, float step, float *samples)
{
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        samples[i] = keel_lerp(tone->noise_from, tone->noise_to, tone->phase);
        tone->phase += 2.0f * step; /* a rise and a fall make one cycle */
        if (tone->phase >= 1.0f) {
            tone->phase -= 1.0f;
            tone->noise_from = tone->noise_to;
            tone->noise_to = white_noise(tone);
        }
    }
}

static void oscillate(keel_tone *tone, float step, float *restrict samples)
{
    keel_waveform wave = tone->synth->wave;
    if (wave == KEEL_WAVE_NOISE) {
        oscillate_noise(tone, step, samples);
        return;
    }
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        float phase = tone->phase + step * (float)i;
        samples[i] = phase - (float)(int32_t)phase;
    }
    tone->phase = fraction_of(tone->phase + step * KEEL_BLOCK_FRAMES);

    if (wave == KEEL_WAVE_SQUARE) {
        float duty = keel_lerp(0.5f, 0.05f, share(tone->synth->narrow));
        float scale = 0.5f / (1.0f - duty);
        for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
            samples[i] = pulse(samples[i], step, duty) * scale;
        }
    } else if (wave == KEEL_WAVE_SAW) {
        for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
            samples[i] = 2.0f * samples[i] - 1.0f - soften_jump(samples[i], step);
        }
    } else {
        for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
            samples[i] = wave == KEEL_WAVE_TRIANGLE ? triangle(samples[i]) : round_off(triangle(samples[i]));
        }
    }
}

static void add_noise(keel_tone *tone, float amount, float *restrict samples)
{
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        samples[i] = keel_lerp(samples[i], white_noise(tone), amount);
    }
}

/* Both filters integrate by trapezoids, which stays stable at any cutoff and however fast it moves. */
static float integrator_gain(float cutoff)
{
    keel_vec2 turn = keel_vec2_from_angle(KEEL_PI * cycles_per_frame(cutoff));
    return turn.y / turn.x;
}

/* A state-variable filter: 12 dB an octave. */
static void low_pass(keel_tone *tone, float cutoff, float *restrict samples)
{
    float gain = integrator_gain(cutoff);
    float damping = keel_lerp(1.41421356f, 0.125f, share(tone->synth->resonance));
    float scale = 1.0f / (1.0f + gain * (gain + damping));
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        float band = (tone->band + gain * (samples[i] - tone->low)) * scale;
        samples[i] = tone->low + gain * band;
        tone->band = 2.0f * band - tone->band;
        tone->low = 2.0f * samples[i] - tone->low;
    }
}

/* One pole: 6 dB an octave. */
static void high_pass(keel_tone *tone, float cutoff, float *restrict samples)
{
    float gain = integrator_gain(cutoff);
    float scale = gain / (1.0f + gain);
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        float change = (samples[i] - tone->rumble) * scale;
        samples[i] -= tone->rumble + change;
        tone->rumble += 2.0f * change;
    }
}

static void amplify(keel_tone *tone, float level, float *restrict samples)
{
    float volume = share(tone->synth->volume);
    float from = tone->level * volume;
    float slope = (level * volume - from) / KEEL_BLOCK_FRAMES;
    for (int32_t i = 0; i < KEEL_BLOCK_FRAMES; i++) {
        samples[i] *= from + slope * (float)i;
    }
    tone->level = level;
}

void keel_tone_strike(keel_tone *tone, const keel_synth *synth, float frequency, float gate)
{
    tone->synth = synth;
    tone->frequency = keel_clamp(frequency, 0.0f, FLT_MAX);
    tone->gate = seconds(gate);
    tone->start_level = tone->level;
    tone->time = tone->arpeggio_position = 0.0f;
}

void keel_tone_start(keel_tone *tone, const keel_synth *synth)
{
    keel_tone_strike(tone, synth, synth->frequency, gate_of(synth));
}

static void advance(keel_tone *tone, bool loop)
{
    if (loop && tone->time >= tone->gate && !(tone->synth->sustain > 0.0f)) {
        float late = keel_min(tone->time - tone->gate, KEEL_BLOCK_SECONDS);
        keel_tone_start(tone, tone->synth);
        tone->time = late;
    }
    tone->time += KEEL_BLOCK_SECONDS;
    if (loop && tone->synth->sustain > 0.0f) {
        tone->time = keel_min(tone->time, tone->gate);
    }
}

bool keel_tone_render(keel_tone *tone, float pitch, bool loop, float *samples)
{
    const keel_synth *synth = tone->synth;
    advance(tone, loop);
    float semitones = step_arpeggio(tone) + step_vibrato(tone);
    float bend = keel_octaves_to_ratio(synth->slide * tone->time + semitones / 12.0f);
    oscillate(tone, cycles_per_frame(tone->frequency * pitch * bend), samples);
    if (synth->noise > 0.0f) {
        add_noise(tone, share(synth->noise), samples);
    }
    if (synth->low_pass > 0.0f) {
        low_pass(tone, synth->low_pass * pitch * keel_octaves_to_ratio(synth->sweep * tone->time), samples);
    }
    if (synth->high_pass > 0.0f) {
        high_pass(tone, synth->high_pass * pitch, samples);
    }
    amplify(tone, envelope(tone), samples);
    return loop || tone->level > 0.0f;
}
