/* Art, fonts and sounds to asset blocks, on the desktop; and a canvas back to a PNG file.
 *
 *     keel_png_write("shot.png", &canvas, 2, &error);
 *
 * As in keel/import.h, an importer returns one block from malloc, or NULL and an error that names the file. */
#ifndef KEEL_IMPORT_MEDIA_H
#define KEEL_IMPORT_MEDIA_H

#include "keel/canvas.h"
#include "keel/import.h"

KEEL_BEGIN_DECLS

enum { KEEL_PNG_MAX_SCALE = 64 };

/* Writes the whole canvas, of either format, with each pixel `scale` pixels wide and high. The file is written whole
 * or not at all. */
keel_status keel_png_write(const char *path, const keel_canvas *canvas, int32_t scale, keel_error *error);

KEEL_END_DECLS

#endif
