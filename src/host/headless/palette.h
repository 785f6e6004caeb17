/* Reduces a picture to at most 256 colours. */
#ifndef KEEL_HOST_PALETTE_H
#define KEEL_HOST_PALETTE_H

#include "keel/common.h"

enum { KEEL_PALETTE_SIZE = 256 };

/* Fills `palette` and an index for each pixel, and returns how many colours it used; 0 if memory ran out. A picture
 * that has few enough keeps them exactly. Alpha is ignored. */
int32_t keel_palette_reduce(const keel_color *pixels, size_t count, keel_color palette[KEEL_PALETTE_SIZE],
                            uint8_t *indices);

#endif
