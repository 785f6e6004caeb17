/* Decoded pixels, between a file and an asset block. */
#ifndef KEEL_IMPORT_PICTURE_H
#define KEEL_IMPORT_PICTURE_H

#include "import/buffer.h"
#include "keel/import_media.h"

enum { KEEL_PICTURE_SIDE_LIMIT = 16384, KEEL_PICTURE_PIXEL_LIMIT = 1 << 26 };

typedef struct keel_picture {
    int32_t width, height;
    keel_color *colors; /* from malloc, row after row */
} keel_picture;

/* All transparent. After any failure here a picture is empty, and may still be freed. */
keel_status keel_picture_create(keel_picture *picture, int64_t width, int64_t height, keel_error *error);
void keel_picture_free(keel_picture *picture);

/* A PNG, a JPEG or the first frame of an Aseprite file, whatever its name says. Errors name the file. */
keel_status keel_picture_load(const keel_importer *importer, const char *path, keel_picture *picture,
                              keel_error *error);

/* Makes the opaque pixels of one colour transparent, as Tiled does for a tileset's "trans". Ignores `key`'s alpha. */
void keel_picture_key_out(keel_picture *picture, keel_color key);

/* How a picture becomes an image block. It points into the picture. */
keel_image_desc keel_picture_describe(const keel_picture *picture, const keel_media_options *options);

/* The image block, from malloc, of a picture that was loaded from `path`. `options` may be NULL, as for an importer. */
keel_image *keel_picture_to_image(const keel_importer *importer, const char *path, const keel_picture *picture,
                                  const keel_media_options *options, keel_error *error);

/* These errors do not name the file. */
keel_status keel_picture_decode(const keel_importer *importer, const char *path, const uint8_t *bytes, size_t size,
                                keel_picture *picture, keel_error *error);
keel_status keel_png_decode(const uint8_t *bytes, size_t size, keel_picture *picture, keel_error *error);
keel_status keel_png_encode(const keel_canvas *canvas, int32_t scale, keel_buffer *file, keel_error *error);
keel_status keel_jpeg_decode(const uint8_t *bytes, size_t size, keel_picture *picture, keel_error *error);

#endif
