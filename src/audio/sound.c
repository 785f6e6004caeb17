#include "keel/sound.h"

#include <string.h>

static size_t block_size(int32_t channels, int32_t frames)
{
    if (channels < 1 || channels > 2 || frames < 1 || frames > KEEL_SOUND_MAX_FRAMES) {
        return 0;
    }
    size_t words = ((size_t)channels * (size_t)frames + 1) / 2;
    return sizeof(keel_sound) + words * sizeof(uint32_t);
}

static bool is_valid_rate(int32_t rate)
{
    return rate >= 1 && rate <= KEEL_SOUND_MAX_RATE;
}

static bool is_valid_loop(int32_t start, int32_t end, int32_t frames)
{
    return start >= 0 && start < end && end <= frames;
}

static int32_t loop_end_of(const keel_sound_desc *desc)
{
    return desc->loop_end ? desc->loop_end : desc->frames;
}

size_t keel_sound_size(const keel_sound_desc *desc)
{
    bool valid = desc && is_valid_rate(desc->rate) && is_valid_loop(desc->loop_start, loop_end_of(desc), desc->frames);
    return valid ? block_size(desc->channels, desc->frames) : 0;
}

const keel_sound *keel_sound_init(void *memory, size_t size, const keel_sound_desc *desc)
{
    size_t needed = keel_sound_size(desc);
    if (!memory || needed == 0 || size < needed || !desc->samples) {
        return NULL;
    }
    keel_sound *sound = memset(memory, 0, needed);
    *sound = (keel_sound){.size = (uint32_t)needed,
                          .rate = desc->rate,
                          .channels = desc->channels,
                          .frames = desc->frames,
                          .loop_start = desc->loop_start,
                          .loop_end = loop_end_of(desc)};
    memcpy(sound + 1, desc->samples, (size_t)desc->channels * (size_t)desc->frames * sizeof *desc->samples);
    return sound;
}

static const char *find_fault(const keel_sound *sound, size_t size)
{
    if (size < sizeof *sound || size < sound->size) {
        return "it is cut short";
    }
    if (sound->size == 0 || sound->size != block_size(sound->channels, sound->frames)) {
        return "its size does not match its channels and frames";
    }
    if (!is_valid_rate(sound->rate)) {
        return "its sample rate is out of range";
    }
    if (!is_valid_loop(sound->loop_start, sound->loop_end, sound->frames)) {
        return "its loop lies outside it";
    }
    return NULL;
}

const keel_sound *keel_sound_check(const void *bytes, size_t size, keel_error *error)
{
    if (!bytes || (uintptr_t)bytes % _Alignof(keel_sound) != 0) {
        keel_fail(error, KEEL_INVALID, "a sound must lie at an address that is a multiple of 4");
        return NULL;
    }
    const char *fault = find_fault(bytes, size);
    if (fault) {
        keel_fail(error, KEEL_MALFORMED, "the sound is damaged: %s; pack it again", fault);
        return NULL;
    }
    return bytes;
}

const int16_t *keel_sound_samples(const keel_sound *sound)
{
    return (const int16_t *)(sound + 1);
}
