/* Art, fonts and sounds to asset blocks, on the desktop; and a canvas back to a PNG file.
 *
 *     keel_sheet *hero = keel_import_sheet(NULL, "art/hero.aseprite", NULL, &error);
 *     keel_font *title = keel_import_font(NULL, "title.ttf", &(keel_media_options){.font_size = 24}, &error);
 *
 * As in keel/import.h, an importer returns one block from malloc, or NULL and an error that names the file. Each tells
 * formats apart by content, not by extension. docs/assets.md says what is read of each. */
#ifndef KEEL_IMPORT_MEDIA_H
#define KEEL_IMPORT_MEDIA_H

#include "keel/drawing.h"
#include "keel/font.h"
#include "keel/import.h"
#include "keel/sheet.h"
#include "keel/sound.h"

KEEL_BEGIN_DECLS

enum { KEEL_PNG_MAX_SCALE = 64 };

/* Any field may be 0. Given NULL instead, an importer reads them from the import.cfg in the file's folder, if any. */
typedef struct keel_media_options {
    int32_t mono;      /* a keel_image_mono. This and the next two are as in keel_image_desc. */
    int32_t brighten;  /* from -255 to 255 */
    int32_t mono_only; /* 0 or 1 */

    int32_t frame_width, frame_height; /* of the grid that a picture is cut along to make a sheet; 0 is all of it */
    int32_t frame_milliseconds;        /* of each such frame; 0 means 100 */

    int32_t font_size; /* pixels to the em, up to 256; 0 means 16. A bitmap font gives the nearest that it has. */
    int32_t smooth;    /* 1 antialiases the letters; 0 fits them to whole pixels */
    /* UTF-8: what to bake besides ASCII, or "all". Left empty, it is Latin, Greek, Cyrillic, punctuation and the
     * KEEL_TEXT_ marks, and all of a bitmap font. */
    char characters[4096];
} keel_media_options;

/* A PNG, a JPEG, or the first frame of an Aseprite file. */
keel_image *keel_import_image(const keel_importer *importer, const char *path, const keel_media_options *options,
                              keel_error *error);

/* An Aseprite file, the JSON that Aseprite exports beside a picture, or a picture to cut along a grid. A frame's pivot
 * is that of the first slice that has one, or else its centre. */
keel_sheet *keel_import_sheet(const keel_importer *importer, const char *path, const keel_media_options *options,
                              keel_error *error);

/* An SVG file, plain or gzipped. What cannot be drawn is warned about; docs/vector.md has the list. */
keel_drawing *keel_import_drawing(const keel_importer *importer, const char *path, keel_error *error);

/* A TrueType, OpenType or BDF font. */
keel_font *keel_import_font(const keel_importer *importer, const char *path, const keel_media_options *options,
                            keel_error *error);

/* A WAV, Ogg (Vorbis or Opus) or FLAC sound. Rates above 48 kHz are divided down, and channels past two mixed in. */
keel_sound *keel_import_sound(const keel_importer *importer, const char *path, keel_error *error);

/* Writes the whole canvas, of either format, with each pixel `scale` pixels wide and high. The file is written whole
 * or not at all. */
keel_status keel_png_write(const char *path, const keel_canvas *canvas, int32_t scale, keel_error *error);

KEEL_END_DECLS

#endif
