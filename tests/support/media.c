#include "support/media.h"

#include "keel/format.h"
#include "keel/random.h"
#include "support/scratch.h"
#include "support/test.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char test_media_bdf[] = "STARTFONT 2.1\nFONT -keel-test-medium-r-normal--8-80-75-75-p-40-iso10646-1\n"
                              "SIZE 8 75 75\nFONTBOUNDINGBOX 9 8 0 -2\n"
                              "STARTPROPERTIES 4\nFONT_ASCENT 6\nFONT_DESCENT 2\n"
                              "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 3\n"
                              "STARTCHAR A\nENCODING 65\nSWIDTH 500 0\nDWIDTH 4 0\nBBX 3 3 0 0\n"
                              "BITMAP\n40\nE0\nA0\nENDCHAR\n"
                              "STARTCHAR g\nENCODING 103\nSWIDTH 500 0\nDWIDTH 3 0\nBBX 1 3 1 -2\n"
                              "BITMAP\n80\n00\n80\nENDCHAR\n"
                              "STARTCHAR eacute\nENCODING 233\nSWIDTH 500 0\nDWIDTH 10 0\nBBX 9 1 0 5\n"
                              "BITMAP\n8080\nENDCHAR\nENDFONT\n";

static char folder[TEST_SCRATCH_SIZE];
static char warnings[4096];

static void remove_folder(void)
{
    test_scratch_remove(folder);
}

const char *test_media_path(const char *name)
{
    if (!folder[0]) {
        assert_true(test_scratch_make(folder));
        atexit(remove_folder);
    }
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_memory(size);
    keel_format(path, size, "%s/%s", folder, name);
    return path;
}

static const char *written(const char *name)
{
    const char *path = test_media_path(name);
    test_scratch_keep_sample(path);
    return path;
}

const char *test_media_write(const char *name, const void *bytes, size_t size)
{
    const char *path = test_media_path(name);
    remove(path); /* some file systems flush a file that is written over */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return written(name);
}

const char *test_media_write_text(const char *name, const char *text)
{
    return test_media_write(name, text, strlen(text));
}

const char *test_media_write_png(const char *name, const keel_color *colors, int32_t width, int32_t height)
{
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, (void *)colors, width, height, 0);
    assert_int_equal(keel_png_write(test_media_path(name), &canvas, 1, NULL), KEEL_OK);
    return written(name);
}

const char *test_media_write_tone(const char *name, int format, int rate, int channels, int frames, double frequency)
{
    double *samples = test_memory((size_t)(frames * channels) * sizeof *samples);
    for (int frame = 0; frame < frames; frame++) {
        for (int channel = 0; channel < channels; channel++) {
            samples[frame * channels + channel] = 0.5 * sin(2 * M_PI * frequency * (channel + 1) * frame / rate);
        }
    }
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE *file = sf_open(test_media_path(name), SFM_WRITE, &info);
    assert_non_null(file);
    assert_int_equal(sf_writef_double(file, samples, frames), frames);
    sf_close(file);
    return written(name);
}

static void gather(void *user __attribute__((unused)), const char *message)
{
    size_t length = strlen(warnings);
    keel_format(warnings + length, sizeof warnings - length, "%s\n", message);
}

const keel_importer *test_media_importer(void)
{
    static const keel_importer importer = {.warn = gather};
    warnings[0] = 0;
    return &importer;
}

const char *test_media_warnings(void)
{
    return warnings;
}

static size_t size_of(const void *block)
{
    return *(const uint32_t *)block;
}

static const void *keep(void *block, bool valid)
{
    assert_true(valid || !block);
    const void *copy = block ? memcpy(test_memory(size_of(block)), block, size_of(block)) : NULL;
    free(block);
    return copy;
}

const void *test_media_image(const char *path, keel_error *error)
{
    keel_image *image = keel_import_image(test_media_importer(), path, NULL, error);
    return keep(image, image && keel_image_check(image, image->size, NULL));
}

const void *test_media_sheet(const char *path, keel_error *error)
{
    keel_sheet *sheet = keel_import_sheet(test_media_importer(), path, NULL, error);
    return keep(sheet, sheet && keel_sheet_check(sheet, sheet->size, NULL));
}

const void *test_media_font(const char *path, keel_error *error)
{
    keel_font *font = keel_import_font(test_media_importer(), path, NULL, error);
    return keep(font, font && keel_font_check(font, font->size, NULL));
}

const void *test_media_sound(const char *path, keel_error *error)
{
    keel_sound *sound = keel_import_sound(test_media_importer(), path, error);
    return keep(sound, sound && keel_sound_check(sound, sound->size, NULL));
}

void test_media_refused(test_media_reader *read, const char *path, const char *part)
{
    keel_error error = {0};
    assert_null(read(path, NULL));
    assert_null(read(path, &error));
    assert_int_not_equal(error.status, KEEL_OK);
    assert_contains(error.message, path);
    assert_contains(error.message, part);
}

void test_media_damage(test_media_reader *read, const char *path, int32_t rounds)
{
    static const uint8_t extremes[] = {0, 1, '9', 0x7F, 0x80, 0xFF};
    size_t size;
    uint8_t *good = keel_file_read(path, SIZE_MAX, &size, NULL);
    uint8_t *bad = test_memory(size);
    assert_non_null(read(path, NULL));
    keel_random random = keel_random_stream(1, 0);
    for (int32_t round = 0; round < rounds && !test_scratch_keeps_samples(); round++) {
        if (round % 4 == 0) {
            /* The last few bytes may be padding. */
            size_t length = (size - 4) * (size_t)round / (size_t)rounds;
            test_media_refused(read, test_media_write("cut", good, length), "; ");
        }
        memcpy(bad, good, size);
        for (int32_t count = round % 3; count >= 0; count--) {
            /* Headers, which are the most telling, come first. */
            int32_t at = keel_random_below(&random, keel_min_int((int32_t)size, round % 2 ? 400 : INT32_MAX));
            uint32_t bits = keel_random_bits(&random);
            bad[at] = bits & 256 ? extremes[bits / 512 % sizeof extremes] : (uint8_t)(bad[at] ^ 1u << bits % 8);
        }
        keel_error error = {0};
        if (!read(test_media_write("corrupted", bad, size), &error)) {
            assert_contains(error.message, "corrupted:");
        }
    }
    free(good);
}

void test_media_put(keel_buffer *buffer, const char *sizes, ...)
{
    va_list values;
    va_start(values, sizes);
    for (; *sizes; sizes++) {
        uint64_t value = (uint32_t)va_arg(values, int);
        keel_buffer_add(buffer, &value, (size_t)(*sizes - '0'));
    }
    va_end(values);
}
