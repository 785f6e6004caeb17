#include "import/picture.h"

#include "import/aseprite.h"
#include "import/buffer.h"
#include "import/signature.h"
#include "import/source.h"

#include <stdlib.h>

keel_status keel_picture_create(keel_picture *picture, int64_t width, int64_t height, keel_error *error)
{
    *picture = (keel_picture){0};
    if (width < 1 || height < 1) {
        return keel_fail(error, KEEL_MALFORMED, "a picture of %lld by %lld pixels is empty; save it again",
                         (long long)width, (long long)height);
    }
    if (width > KEEL_PICTURE_SIDE_LIMIT || height > KEEL_PICTURE_SIDE_LIMIT ||
        width * height > KEEL_PICTURE_PIXEL_LIMIT) {
        return keel_fail(
            error, KEEL_LIMIT,
            "a picture of %lld by %lld pixels is past the limit of %d a side and %d in all; make it smaller",
            (long long)width, (long long)height, KEEL_PICTURE_SIDE_LIMIT, KEEL_PICTURE_PIXEL_LIMIT);
    }
    keel_color *colors = calloc((size_t)(width * height), sizeof *colors);
    if (!colors) {
        return keel_fail_memory(error);
    }
    *picture = (keel_picture){(int32_t)width, (int32_t)height, colors};
    return KEEL_OK;
}

void keel_picture_free(keel_picture *picture)
{
    free(picture->colors);
    *picture = (keel_picture){0};
}

static keel_status decode_first_frame(const keel_importer *importer, const char *path, const uint8_t *bytes,
                                      size_t size, keel_picture *picture, keel_error *error)
{
    keel_aseprite sprite;
    keel_status status = keel_aseprite_read(importer, path, bytes, size, 1, &sprite, error);
    if (status == KEEL_OK) {
        status = keel_aseprite_draw(&sprite, 0, picture, error);
    }
    keel_aseprite_free(&sprite);
    return status;
}

keel_status keel_picture_decode(const keel_importer *importer, const char *path, const uint8_t *bytes, size_t size,
                                keel_picture *picture, keel_error *error)
{
    switch (keel_signature_of(bytes, size)) {
    case KEEL_SIGNATURE_PNG:
        return keel_png_decode(bytes, size, picture, error);
    case KEEL_SIGNATURE_JPEG:
        return keel_jpeg_decode(bytes, size, picture, error);
    case KEEL_SIGNATURE_ASEPRITE:
        return decode_first_frame(importer, path, bytes, size, picture, error);
    default:
        return keel_fail_signature(error, bytes, size, "a PNG or JPEG picture");
    }
}

keel_status keel_picture_load(const keel_importer *importer, const char *path, keel_picture *picture, keel_error *error)
{
    keel_error unread;
    error = error ? error : &unread;
    *picture = (keel_picture){0};
    size_t size;
    uint8_t *bytes = keel_import_read(importer, path, &size, error);
    if (!bytes) {
        return error->status;
    }
    keel_status status = keel_picture_decode(importer, path, bytes, size, picture, error);
    free(bytes);
    if (status != KEEL_OK) {
        keel_picture_free(picture);
        keel_error_locate(error, path, 0);
    }
    return status;
}

void keel_picture_key_out(keel_picture *picture, keel_color key)
{
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        picture->colors[i] = picture->colors[i] == KEEL_RGB(key) ? 0 : picture->colors[i];
    }
}
