#include "import/signature.h"

#include <string.h>

typedef struct known_file {
    size_t offset;
    const char *magic;
    const char *description;
    keel_signature signature;
} known_file;

static const known_file *recognize(const uint8_t *bytes, size_t size)
{
    static const known_file known[] = {
        {0, "\x89PNG", "a PNG picture", KEEL_SIGNATURE_PNG},
        {0, "\xFF\xD8\xFF", "a JPEG picture", KEEL_SIGNATURE_JPEG},
        {0, "GIF8", "a GIF picture"},
        {8, "WEBP", "a WebP picture"},
        {0, "8BPS", "a Photoshop document"},
        {0, "gimp xcf", "a GIMP document"},
        {0, "ASEF", "an Adobe swatch file"},
        {8, "WAVE", "a WAV sound"},
        {0, "OggS", "an Ogg sound"},
        {4, "ftyp", "an MP4, M4A, HEIC or AVIF file"},
        {4, "\xE0\xA5", "an Aseprite file", KEEL_SIGNATURE_ASEPRITE},
        {0, "BM", "a BMP picture"},
        {0, "PK\3\4", "a ZIP archive"},
        {0, "<", "a web page or other markup"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(known); i++) {
        size_t length = strlen(known[i].magic);
        if (size >= known[i].offset + length && memcmp(bytes + known[i].offset, known[i].magic, length) == 0) {
            return &known[i];
        }
    }
    return NULL;
}

keel_signature keel_signature_of(const uint8_t *bytes, size_t size)
{
    const known_file *file = recognize(bytes, size);
    return file ? file->signature : KEEL_SIGNATURE_OTHER;
}

keel_status keel_fail_signature(keel_error *error, const uint8_t *bytes, size_t size, const char *wanted)
{
    static const char pointer[] = "version https://git-lfs";
    const known_file *file = recognize(bytes, size);
    if (size == 0) {
        return keel_fail(error, KEEL_MALFORMED, "the file is empty; save it again");
    }
    if (size >= strlen(pointer) && memcmp(bytes, pointer, strlen(pointer)) == 0) {
        return keel_fail(error, KEEL_MALFORMED, "this is a Git LFS pointer, not the file itself; run git lfs pull");
    }
    if (file) {
        return keel_fail(error, KEEL_UNSUPPORTED, "this is %s; export it as %s", file->description, wanted);
    }
    return keel_fail(error, KEEL_MALFORMED, "this is not %s, or it is damaged; export it again", wanted);
}
