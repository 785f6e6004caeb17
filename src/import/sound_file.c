#include "base/bytes.h"
#include "import/buffer.h"
#include "import/cursor.h"
#include "import/signature.h"
#include "import/source.h"
#include "keel/import_media.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HIGHEST_KEPT_RATE = 48000, /* what the mixer folds back from here lies above 20 kHz */
    CHANNEL_LIMIT = 64,
    SAMPLE_LIMIT = 2 * KEEL_SOUND_MAX_FRAMES, /* over all channels */
    CHUNK_SAMPLES = 64 * CHANNEL_LIMIT,
    FILTER_REACH = 24, /* frames of the result, to each side */
    LONGEST_FILTER = 2 * FILTER_REACH * (KEEL_SOUND_MAX_RATE / HIGHEST_KEPT_RATE) + 1
};

typedef struct memory_file {
    const uint8_t *bytes;
    sf_count_t size, at;
} memory_file;

static sf_count_t file_size(void *user)
{
    return ((memory_file *)user)->size;
}

static sf_count_t file_tell(void *user)
{
    return ((memory_file *)user)->at;
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *user)
{
    memory_file *file = user;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->at : file->size;
    if (offset < -from || offset > INT64_MAX - from) {
        return -1;
    }
    return file->at = from + offset;
}

static sf_count_t file_read(void *bytes, sf_count_t count, void *user)
{
    memory_file *file = user;
    count = count < file->size - file->at ? count : file->size - file->at;
    if (count <= 0) {
        return 0;
    }
    memcpy(bytes, file->bytes + file->at, (size_t)count);
    file->at += count;
    return count;
}

/* libsndfile would play the first half of a half-written file without a word, so these two look for the end. */
static bool wav_is_whole(keel_cursor file)
{
    enum { UNKNOWN_LENGTH = 0x7FFF0000 }; /* a program that writes to a pipe leaves this or more */
    bool big_endian = keel_cursor_take(&file, 12).bytes[3] == 'X';
    while (!file.ran_out) {
        keel_cursor name = keel_cursor_take(&file, 4);
        uint32_t size = big_endian ? keel_cursor_big_endian(&file, 4) : keel_cursor_number(&file, 4);
        if (!file.ran_out && memcmp(name.bytes, "data", 4) == 0) {
            return size <= file.size || size >= UNKNOWN_LENGTH;
        }
        keel_cursor_take(&file, size);
        keel_cursor_take(&file, size % 2 && file.size > 0 && *file.bytes == 0); /* some writers forget to pad */
    }
    return false;
}

enum { OGG_FLAGS_AT = 5, OGG_CHECKSUM_AT = 22, OGG_HEADER_SIZE = 26, OGG_LAST_PAGE = 4 };

/* A CRC that runs from the high bit, unlike zlib's, with its own place counted as zeros. */
static bool ogg_checksum_holds(const uint8_t *page, size_t size)
{
    uint32_t checksum = 0;
    for (size_t i = 0; i < size; i++) {
        checksum ^= i >= OGG_CHECKSUM_AT && i < OGG_HEADER_SIZE ? 0 : (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            checksum = checksum << 1 ^ (checksum >> 31) * 0x04C11DB7u;
        }
    }
    return checksum == keel_load_u32(page + OGG_CHECKSUM_AT);
}

/* libsndfile also skips a damaged page, and leaks if that one is a header. */
static bool ogg_is_whole(keel_cursor file)
{
    bool ended = false;
    while (file.size > OGG_HEADER_SIZE && memcmp(file.bytes, "OggS", 4) == 0) {
        const uint8_t *page = keel_cursor_take(&file, OGG_HEADER_SIZE).bytes;
        keel_cursor segments = keel_cursor_take(&file, keel_cursor_number(&file, 1));
        while (segments.size > 0) {
            keel_cursor_take(&file, keel_cursor_number(&segments, 1));
        }
        if (file.ran_out || !ogg_checksum_holds(page, (size_t)(file.bytes - page))) {
            return false;
        }
        ended = page[OGG_FLAGS_AT] & OGG_LAST_PAGE;
    }
    return ended;
}

static keel_status check_container(const uint8_t *bytes, size_t size, keel_error *error)
{
    keel_cursor file = {.bytes = bytes, .size = size};
    keel_signature signature = keel_signature_of(bytes, size);
    if ((signature == KEEL_SIGNATURE_WAV && !wav_is_whole(file)) ||
        (signature == KEEL_SIGNATURE_OGG && !ogg_is_whole(file))) {
        return keel_fail(error, KEEL_MALFORMED, "broken sound: it ends early or is damaged; save it again");
    }
    if (signature != KEEL_SIGNATURE_WAV && signature != KEEL_SIGNATURE_OGG && signature != KEEL_SIGNATURE_FLAC) {
        return keel_fail_signature(error, bytes, size, "a WAV, Ogg or FLAC sound");
    }
    return KEEL_OK;
}

static int16_t quantize(float sample)
{
    return (int16_t)(isnan(sample) ? 0 : lrintf(keel_clamp(sample, -32768.0f, 32767.0f)));
}

/* Channels past two are laid out differently by each format, so all are mixed to one. */
static void add_frames(const float *chunk, int32_t frames, int32_t channels, keel_buffer *samples)
{
    int32_t merged = channels > 2 ? channels : 1;
    int32_t count = frames * channels / merged;
    int16_t *added = keel_buffer_grow(samples, (size_t)count * sizeof *added);
    for (int32_t i = 0; added && i < count; i++) {
        float sum = 0;
        for (int32_t channel = 0; channel < merged; channel++) {
            sum += chunk[i * merged + channel];
        }
        added[i] = quantize(sum * 32768.0f / (float)merged);
    }
}

static keel_status read_samples(SNDFILE *file, const SF_INFO *info, keel_buffer *samples, keel_error *error)
{
    if (info->frames == SF_COUNT_MAX) {
        return keel_fail(error, KEEL_UNSUPPORTED,
                         "the sound does not state its length, as when it is written to a pipe; save it to a file");
    }
    if (info->frames > KEEL_SOUND_MAX_FRAMES || info->samplerate > KEEL_SOUND_MAX_RATE ||
        info->channels > CHANNEL_LIMIT) {
        return keel_fail(error, KEEL_LIMIT, "past the limit of %d frames, %d a second or %d channels; make it smaller",
                         KEEL_SOUND_MAX_FRAMES, KEEL_SOUND_MAX_RATE, CHANNEL_LIMIT);
    }
    if (info->frames * info->channels > SAMPLE_LIMIT) {
        return keel_fail(error, KEEL_LIMIT, "past the limit of %d samples in all channels; save it as stereo",
                         SAMPLE_LIMIT);
    }
    if (info->frames < 1) {
        return keel_fail(error, KEEL_MALFORMED, "the sound has no samples; save it again");
    }
    float chunk[CHUNK_SAMPLES] = {0};
    for (sf_count_t left = info->frames; left > 0 && !samples->failed;) {
        sf_count_t frames = keel_min_int((int32_t)left, CHUNK_SAMPLES / info->channels);
        if (sf_readf_float(file, chunk, frames) != frames || sf_error(file) != SF_ERR_NO_ERROR) {
            return keel_fail(error, KEEL_MALFORMED, "broken sound: part of it is damaged or missing; save it again");
        }
        add_frames(chunk, (int32_t)frames, info->channels, samples);
        left -= frames;
    }
    return samples->failed ? keel_fail_memory(error) : KEEL_OK;
}

/* A sinc under a Blackman window, which passes what a rate `factor` times lower can hold. */
static void design_filter(int32_t factor, float *taps)
{
    int32_t reach = FILTER_REACH * factor;
    for (int32_t i = -reach; i <= reach; i++) {
        float angle = KEEL_PI * (float)i / (float)factor, edge = KEEL_PI * (float)i / (float)reach;
        float window = 0.42f + 0.5f * keel_cos(edge) + 0.08f * keel_cos(2 * edge);
        taps[i + reach] = (i == 0 ? 1.0f : keel_sin(angle) / angle) * window / (float)factor;
    }
}

/* Keeps every `factor`th frame, having filtered out what would fold back into hearing. */
static void decimate(const int16_t *source, int32_t source_frames, int32_t factor, keel_sound *sound)
{
    float taps[LONGEST_FILTER] = {0};
    design_filter(factor, taps);
    int32_t reach = FILTER_REACH * factor, channels = sound->channels;
    int16_t *samples = (int16_t *)(sound + 1);
    for (int32_t i = 0; i < sound->frames * channels; i++) {
        int32_t center = i / channels * factor;
        float sum = 0;
        for (int32_t tap = -reach; tap <= reach; tap++) {
            sum += taps[tap + reach] *
                   source[keel_clamp_int(center + tap, 0, source_frames - 1) * channels + i % channels];
        }
        samples[i] = quantize(sum);
    }
}

/* A WAV's sampler chunk may mark a loop that leaves out the lead-in. */
static void read_loop(SNDFILE *file, int32_t factor, keel_sound_desc *sound)
{
    SF_INSTRUMENT instrument = {0};
    if (sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) && instrument.loop_count > 0) {
        uint32_t start = instrument.loops[0].start / (uint32_t)factor, end = instrument.loops[0].end / (uint32_t)factor;
        end = end < (uint32_t)sound->frames ? end : (uint32_t)sound->frames;
        if (start < end) {
            sound->loop_start = (int32_t)start;
            sound->loop_end = (int32_t)end;
        }
    }
}

static keel_sound *make_sound(SNDFILE *file, const SF_INFO *info, const int16_t *samples, keel_error *error)
{
    int32_t factor = (info->samplerate + HIGHEST_KEPT_RATE - 1) / HIGHEST_KEPT_RATE;
    keel_sound_desc desc = {.samples = samples,
                            .rate = (info->samplerate + factor / 2) / factor,
                            .channels = info->channels == 2 ? 2 : 1,
                            .frames = ((int32_t)info->frames + factor - 1) / factor};
    read_loop(file, factor, &desc);
    size_t size = keel_sound_size(&desc);
    keel_sound *sound = malloc(size);
    if (!sound) {
        keel_fail_memory(error);
        return NULL;
    }
    keel_sound_init(sound, size, &desc);
    if (factor > 1) {
        decimate(samples, (int32_t)info->frames, factor, sound);
    }
    return sound;
}

static keel_sound *decode(const keel_importer *importer, const char *path, memory_file memory, keel_error *error)
{
    SF_VIRTUAL_IO access = {.get_filelen = file_size, .seek = file_seek, .read = file_read, .tell = file_tell};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&access, SFM_READ, &info, &memory);
    if (!file) {
        keel_fail(error, KEEL_MALFORMED, "cannot read the sound (%s); save it again as 16-bit WAV", sf_strerror(NULL));
        return NULL;
    }
    keel_buffer samples = {0};
    keel_sound *sound = read_samples(file, &info, &samples, error) == KEEL_OK && samples.bytes
                            ? make_sound(file, &info, (const int16_t *)samples.bytes, error)
                            : NULL;
    if (sound && info.channels > 2) {
        keel_import_warn(importer, path, 0,
                         "its %d channels are mixed to one; save it as stereo to keep left and right", info.channels);
    }
    keel_buffer_free(&samples);
    sf_close(file);
    return sound;
}

keel_sound *keel_import_sound(const keel_importer *importer, const char *path, keel_error *error)
{
    size_t size;
    uint8_t *bytes = keel_import_read(importer, path, &size, error);
    if (!bytes) {
        return NULL;
    }
    keel_sound *sound = check_container(bytes, size, error) == KEEL_OK
                            ? decode(importer, path, (memory_file){bytes, (sf_count_t)size, 0}, error)
                            : NULL;
    free(bytes);
    if (!sound) {
        keel_error_locate(error, path, 0);
    }
    return sound;
}
