#include "import/signature.h"

#include <string.h>

#define MAGIC(text) (text), sizeof(text) - 1

typedef struct known_file {
    size_t offset;
    const char *magic;
    size_t length;
    const char *description;
    keel_signature signature;
} known_file;

static const known_file *recognize(const uint8_t *bytes, size_t size)
{
    static const known_file known[] = {
        {0, MAGIC("\x89PNG"), "a PNG picture", KEEL_SIGNATURE_PNG},
        {0, MAGIC("\xFF\xD8\xFF"), "a JPEG picture", KEEL_SIGNATURE_JPEG},
        {8, MAGIC("WAVE"), "a WAV sound", KEEL_SIGNATURE_WAV},
        {0, MAGIC("OggS"), "an Ogg sound", KEEL_SIGNATURE_OGG},
        {0, MAGIC("fLaC"), "a FLAC sound", KEEL_SIGNATURE_FLAC},
        {8, MAGIC("WEBP"), "a WebP picture"},
        {4, MAGIC("\xE0\xA5"), "an Aseprite file", KEEL_SIGNATURE_ASEPRITE},
        {0, MAGIC("\0\1\0\0"), "a TrueType font", KEEL_SIGNATURE_TRUETYPE},
        {0, MAGIC("true"), "a TrueType font", KEEL_SIGNATURE_TRUETYPE},
        {0, MAGIC("OTTO"), "an OpenType font", KEEL_SIGNATURE_TRUETYPE},
        {0, MAGIC("ttcf"), "a font collection", KEEL_SIGNATURE_FONT_COLLECTION},
        {0, MAGIC("wOF"), "a web font"},
        {0, MAGIC("GIF8"), "a GIF picture"},
        {0, MAGIC("BM"), "a BMP picture"},
        {0, MAGIC("8BPS"), "a Photoshop document"},
        {0, MAGIC("gimp xcf"), "a GIMP document"},
        {0, MAGIC("ASEF"), "an Adobe swatch file"},
        {0, MAGIC("ID3"), "an MP3 sound"},
        {0, MAGIC("\xFF\xFB"), "an MP3 sound"},
        {8, MAGIC("AIF"), "an AIFF sound"},
        {4, MAGIC("ftyp"), "an MP4, M4A, HEIC or AVIF file"},
        {0, MAGIC("PK\3\4"), "a ZIP archive"},
        {0, MAGIC("<"), "a web page or other markup"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(known); i++) {
        size_t length = known[i].length;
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
