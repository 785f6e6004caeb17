/* Makes a font block at compile time from a list of GLYPH(code, width, top, rows...), in rising order of code. A row is
 * one byte, with the leftmost pixel in 0x80. A top of -1 lets an accent use the gap between lines. */
#ifndef KEEL_DRAW_BUILTIN_FONT_H
#define KEEL_DRAW_BUILTIN_FONT_H

#include "draw/glyph.h"

#define KEEL_GLYPH_INDEX(code, ...) INDEX_##code,
#define KEEL_GLYPH_ROWS(code, width, top, ...) {__VA_ARGS__},
#define KEEL_GLYPH_ENTRY(code, width, top, ...)                                                                        \
    {(code), offsetof(font_block, rows) + INDEX_##code * sizeof(glyph_rows), 0, (top), (width), ROW_COUNT, (width) + 1},

#define KEEL_DEFINE_FONT(function, list, row_count, line_height, ascent)                                               \
    const keel_font *function(void)                                                                                    \
    {                                                                                                                  \
        enum { list(KEEL_GLYPH_INDEX) GLYPH_COUNT, ROW_COUNT = (row_count) };                                          \
        typedef uint8_t glyph_rows[ROW_COUNT];                                                                         \
        typedef struct font_block {                                                                                    \
            keel_font font;                                                                                            \
            keel_glyph glyphs[GLYPH_COUNT];                                                                            \
            glyph_rows rows[GLYPH_COUNT];                                                                              \
        } font_block;                                                                                                  \
        static const font_block block = {{sizeof(font_block), (line_height), (ascent), GLYPH_COUNT, 0, 0},             \
                                         {list(KEEL_GLYPH_ENTRY)},                                                     \
                                         {list(KEEL_GLYPH_ROWS)}};                                                     \
        return &block.font;                                                                                            \
    }

#endif
