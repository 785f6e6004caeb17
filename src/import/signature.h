/* What a file is, by its first bytes. Names lie: a picture saved from the web as .png is often a JPEG or a WebP. */
#ifndef KEEL_IMPORT_SIGNATURE_H
#define KEEL_IMPORT_SIGNATURE_H

#include "keel/status.h"

typedef enum keel_signature {
    KEEL_SIGNATURE_OTHER,
    KEEL_SIGNATURE_PNG,
    KEEL_SIGNATURE_JPEG,
    KEEL_SIGNATURE_ASEPRITE,
    KEEL_SIGNATURE_WAV,
    KEEL_SIGNATURE_OGG,
    KEEL_SIGNATURE_FLAC,
    KEEL_SIGNATURE_TRUETYPE,
    KEEL_SIGNATURE_FONT_COLLECTION
} keel_signature;

keel_signature keel_signature_of(const uint8_t *bytes, size_t size);

/* Fails with what the bytes seem to be instead of `wanted`, which is like "a PNG or JPEG picture". */
keel_status keel_fail_signature(keel_error *error, const uint8_t *bytes, size_t size, const char *wanted);

#endif
