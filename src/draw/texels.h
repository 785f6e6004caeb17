/* What follows the header of an image block: the 1-bit rows, then the colours if it has them. */
#ifndef KEEL_DRAW_TEXELS_H
#define KEEL_DRAW_TEXELS_H

#include "keel/image.h"

/* 32 pixels, the leftmost in the top bit. */
typedef struct keel_mono_word {
    uint32_t white, mask;
} keel_mono_word;

static inline int32_t keel_image_row_words(int32_t width)
{
    return (width + 31) / 32;
}

/* A spare word follows the last row, so that 32 pixels can be read starting from any pixel. */
static inline const keel_mono_word *keel_image_mono_row(const keel_image *image, int32_t y)
{
    return (const keel_mono_word *)(image + 1) + y * keel_image_row_words(image->width);
}

static inline keel_color keel_mono_color(const keel_mono_word *row, int32_t x)
{
    keel_mono_word word = row[x >> 5];
    uint32_t bit = 0x80000000u >> (x & 31);
    return word.mask & bit ? (word.white & bit ? KEEL_WHITE : KEEL_BLACK) : 0;
}

#endif
