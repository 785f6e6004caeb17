/* Pictures to image blocks. Sheets are in sheet_draft.c, fonts in font_file.c and sounds in sound_file.c. */
#include "keel/import_media.h"

#include "import/buffer.h"
#include "import/media_options.h"
#include "import/picture.h"

#include <stdlib.h>

keel_image_desc keel_picture_describe(const keel_picture *picture, const keel_media_options *options)
{
    return (keel_image_desc){.pixels = picture->colors,
                             .width = picture->width,
                             .height = picture->height,
                             .mono = (keel_image_mono)options->mono,
                             .brighten = options->brighten,
                             .mono_only = options->mono_only != 0};
}

keel_image *keel_picture_to_image(const keel_importer *importer, const char *path, const keel_picture *picture,
                                  const keel_media_options *options, keel_error *error)
{
    keel_media_options chosen;
    if (keel_media_options_choose(importer, path, options, &chosen, error) != KEEL_OK) {
        return NULL;
    }
    keel_image_desc desc = keel_picture_describe(picture, &chosen);
    size_t size = keel_image_size(&desc);
    keel_image *image = malloc(size);
    if (!image) {
        keel_fail_memory(error);
        keel_error_locate(error, path, 0);
        return NULL;
    }
    keel_image_init(image, size, &desc);
    return image;
}

keel_image *keel_import_image(const keel_importer *importer, const char *path, const keel_media_options *options,
                              keel_error *error)
{
    keel_picture picture;
    keel_image *image = keel_picture_load(importer, path, &picture, error) == KEEL_OK
                            ? keel_picture_to_image(importer, path, &picture, options, error)
                            : NULL;
    keel_picture_free(&picture);
    return image;
}
