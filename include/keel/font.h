/* Bitmap fonts, and UTF-8 text that wraps and aligns. A NULL font is the built-in one.
 *
 *     keel_text_style style = {.color = KEEL_WHITE, .outline = KEEL_BLACK, .align = KEEL_ALIGN_CENTER};
 *     keel_text_print(&canvas, &style, 200, 8, "Lap %d of %d", lap, laps); */
#ifndef KEEL_FONT_H
#define KEEL_FONT_H

#include "keel/canvas.h"

KEEL_BEGIN_DECLS

/* An asset block: this header, then glyphs, kerning pairs and bitmaps. */
typedef struct keel_font {
    uint32_t size;
    int32_t line_height; /* from the top of one line to the top of the next */
    int32_t ascent;      /* from the top of a line to its baseline */
    int32_t glyph_count;
    int32_t kerning_count;
    uint32_t smooth; /* 1 if glyphs have antialiased edges for the colour canvas */
} keel_font;

/* Both built-in faces have printable ASCII, the letters of Latin-1, digits of one width, and these. */
#define KEEL_TEXT_LEFT "\xE2\x86\x90"
#define KEEL_TEXT_UP "\xE2\x86\x91"
#define KEEL_TEXT_RIGHT "\xE2\x86\x92"
#define KEEL_TEXT_DOWN "\xE2\x86\x93"
#define KEEL_TEXT_BULLET "\xE2\x80\xA2"
#define KEEL_TEXT_POINTER "\xE2\x96\xB6"
#define KEEL_TEXT_HEART "\xE2\x99\xA5"
#define KEEL_TEXT_STAR "\xE2\x98\x85"
#define KEEL_TEXT_TIMES "\xC3\x97"
#define KEEL_TEXT_DEGREE "\xC2\xB0"

/* Capitals 7 pixels tall on a line of 9. This is the one that NULL means. */
const keel_font *keel_font_regular(void);
/* For titles and figures: capitals 9 pixels tall on a line of 12. */
const keel_font *keel_font_bold(void);

typedef enum keel_align { KEEL_ALIGN_LEFT, KEEL_ALIGN_CENTER, KEEL_ALIGN_RIGHT } keel_align;

typedef struct keel_text_style {
    const keel_font *font;
    keel_color color;
    keel_color outline; /* all round the letters, half of `scale` thick, rounded up; 0 for none */
    keel_color shadow;  /* as far again, down and to the right; 0 for none */
    int32_t scale;      /* from 1 to 64; less counts as 1 */
    keel_align align;   /* whether x is the left end of each line, its middle or its right end */
    int32_t wrap_width; /* if positive, lines break to fit it: at a space or hyphen, or failing that anywhere */
    int32_t line_gap;   /* extra pixels between lines */
} keel_text_style;

/* Width and height in pixels, without outline or shadow. A line is as wide as the pen moves, so the widths of two
 * pieces add up. A NULL style is white text in the built-in font. */
keel_cell keel_text_measure(const keel_text_style *style, const char *text);

/* `y` is the top of the first line, and "\n" starts another. A character that the font lacks shows as U+FFFD or "?".
 * Returns what keel_text_measure would. */
keel_cell keel_text_draw(keel_canvas *canvas, const keel_text_style *style, int32_t x, int32_t y, const char *text);

/* Up to 255 bytes, formatted by keel_format. */
keel_cell keel_text_print(keel_canvas *canvas, const keel_text_style *style, int32_t x, int32_t y, const char *format,
                          ...) KEEL_PRINTF(5);

/* The most that any of a font's measures may be, in pixels either way. */
enum { KEEL_FONT_MAX_METRIC = 1024, KEEL_FONT_MAX_GLYPHS = 1 << 17, KEEL_FONT_MAX_KERNINGS = 1 << 20 };

typedef struct keel_glyph_desc {
    uint32_t code;           /* Unicode */
    int32_t left, top;       /* of the bitmap, from the pen and from the top of the line */
    int32_t width, height;   /* may be 0 */
    int32_t advance;         /* not negative */
    const uint8_t *coverage; /* width * height bytes, row after row; 128 and over is ink in 1-bit */
} keel_glyph_desc;

typedef struct keel_kerning {
    uint32_t first, second; /* Unicode */
    int32_t shift;          /* added to the first's advance */
} keel_kerning;

typedef struct keel_font_desc {
    int32_t line_height, ascent;
    bool smooth;                   /* keep the coverage as well as the bits */
    const keel_glyph_desc *glyphs; /* at least one, in rising order of code */
    int32_t glyph_count;
    const keel_kerning *kernings; /* in rising order of first, then of second */
    int32_t kerning_count;
} keel_font_desc;

/* 0 if `desc` is invalid. */
size_t keel_font_size(const keel_font_desc *desc);
/* NULL if `desc` is invalid or `size` too small. */
const keel_font *keel_font_init(void *memory, size_t size, const keel_font_desc *desc);
/* Validates untrusted bytes, which are aligned to four. NULL if they are no font. */
const keel_font *keel_font_check(const void *bytes, size_t size, keel_error *error);

KEEL_END_DECLS

#endif
