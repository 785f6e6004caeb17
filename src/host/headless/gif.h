/* Builds a looping GIF in memory, a canvas at a time. */
#ifndef KEEL_HOST_GIF_H
#define KEEL_HOST_GIF_H

#include "keel/canvas.h"

typedef struct keel_gif keel_gif;

/* For canvases of this size, each pixel drawn `scale` wide and high. */
keel_gif *keel_gif_begin(int32_t width, int32_t height, int32_t scale, keel_error *error);

keel_status keel_gif_add(keel_gif *gif, const keel_canvas *canvas, int32_t hundredths, keel_error *error);

/* Frees the GIF, first writing it unless `path` is NULL. */
keel_status keel_gif_end(keel_gif *gif, const char *path, keel_error *error);

#endif
