/* What follows the header of a font block. */
#ifndef KEEL_DRAW_GLYPH_H
#define KEEL_DRAW_GLYPH_H

#include "keel/font.h"

typedef struct keel_glyph {
    uint32_t code;
    /* From the start of the block: rows of bits padded to bytes, the leftmost in 0x80; then, in a smooth font, a byte
     * of coverage for each pixel. */
    uint32_t offset;
    int16_t left, top, width, height;
    int32_t advance;
} keel_glyph;

static inline const keel_glyph *keel_font_glyphs(const keel_font *font)
{
    return (const keel_glyph *)(font + 1);
}

static inline const keel_kerning *keel_font_kernings(const keel_font *font)
{
    return (const keel_kerning *)(keel_font_glyphs(font) + font->glyph_count);
}

/* The glyph for `code`, or else one that stands for a missing character, or else NULL. */
const keel_glyph *keel_font_find(const keel_font *font, uint32_t code);

int32_t keel_font_kerning(const keel_font *font, uint32_t first, uint32_t second);

#endif
