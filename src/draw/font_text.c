/* Breaks text into lines, and paints their glyphs. */
#include "draw/glyph.h"
#include "draw/ink.h"
#include "keel/format.h"

/* Pens stop here, so that no length of text can overflow them. */
enum { PEN_LIMIT = 1 << 28 };

typedef struct pen {
    const char *text;
    uint32_t code;           /* just read */
    const keel_glyph *glyph; /* for `code`; NULL if it shows nothing */
    int32_t x;               /* where that glyph goes, from the start of the line */
    int32_t next_x;
} pen;

typedef struct line {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    int32_t width;
} line;

/* One coat of paint over the whole text: shadow, outline or the letters themselves. */
typedef struct coat {
    keel_ink ink;
    int32_t scale;
    int32_t spread; /* pixels to grow each glyph by */
} coat;

static keel_text_style resolve(const keel_text_style *given)
{
    keel_text_style style = given ? *given : (keel_text_style){.color = KEEL_WHITE};
    style.font = style.font ? style.font : keel_font_regular();
    style.scale = keel_clamp_int(style.scale, 1, 64);
    style.line_gap = keel_clamp_int(style.line_gap, -style.font->line_height * style.scale, KEEL_CANVAS_MAX_SIDE);
    return style;
}

static void advance(pen *at, const keel_text_style *style)
{
    uint32_t previous = at->code;
    at->code = keel_utf8_next(&at->text);
    bool invisible = (at->code < ' ' && at->code != '\t') || at->code == 0xFEFF;
    at->glyph = invisible ? NULL : keel_font_find(style->font, at->code);
    at->x = at->next_x;
    if (style->font->kerning_count > 0) {
        at->x = keel_max_int(at->x + keel_font_kerning(style->font, previous, at->code) * style->scale, 0);
    }
    at->next_x = keel_min_int(at->x + (at->glyph ? at->glyph->advance * style->scale : 0), PEN_LIMIT);
}

/* A wrapped line swallows the spaces after it, and one newline after those. */
static const char *after_wrap(const char *text)
{
    while (*text == ' ' || *text == '\r') {
        text++;
    }
    return *text == '\n' ? text + 1 : *text ? text : NULL;
}

/* A minus sign, or the dashes of an option, are no place to break. */
static bool ends_in_hyphen(const char *start, const char *end)
{
    return end - start >= 2 && end[-1] == '-' && end[-2] != ' ' && end[-2] != '-';
}

static line break_line(const keel_text_style *style, const char *text)
{
    line at_word = {0};
    pen at = {.text = text};
    for (;;) {
        line so_far = {text, at.text, NULL, at.next_x};
        uint32_t previous = at.code;
        advance(&at, style);
        if (at.code == 0 || at.code == '\n') {
            so_far.next = at.code ? at.text : NULL;
            return so_far;
        }
        if (at.code == ' ' ? previous != ' ' && so_far.width > 0 : ends_in_hyphen(text, so_far.end)) {
            at_word = so_far;
        }
        if (style->wrap_width > 0 && at.next_x > style->wrap_width && at.glyph && so_far.width > 0) {
            line wrapped = at_word.width > 0 ? at_word : so_far;
            wrapped.next = after_wrap(wrapped.end);
            return wrapped;
        }
    }
}

/* `bits` begin on a byte of the 1-bit canvas, and are all within the clip. */
static inline void paint_bits_unclipped(uint8_t *bytes, const keel_ink *ink, int32_t y, uint32_t bits)
{
    uint32_t white = ink->white.rows[y & 7];
    for (bits &= ink->cover.rows[y & 7] * 0x01010101u; bits; bits <<= 8) {
        keel_merge_byte(bytes++, white, bits >> 24);
    }
}

/* At scale 1, in columns of eight pixels. An outline is each row joined with its neighbours and smeared sideways. */
static void paint_small(const keel_canvas *canvas, const coat *paint, const keel_glyph *glyph, const uint8_t *bits,
                        keel_cell at)
{
    const int32_t spread = paint->spread;
    const int32_t height = glyph->height;
    const int32_t pitch = (glyph->width + 7) / 8;
    const keel_canvas target = *canvas; /* a copy, which the compiler knows that no pixel overwrites */
    for (int32_t column = 0; column < pitch; column++) {
        int32_t x = at.x + column * 8 - spread;
        bool roomy = target.format == KEEL_CANVAS_MONO && x >= target.clip.x && x + 10 <= keel_clip_right(&target);
        uint32_t recent = 0; /* the last three rows, a byte each */
        for (int32_t i = 0, y = at.y - spread; i < height + 2 * spread; i++, y++) {
            recent = recent >> 8 | (i < height ? (uint32_t)bits[i * pitch + column] << 24 : 0);
            uint32_t row = (spread ? recent | recent << 8 | recent << 16 : recent) & 0xFF000000u;
            row |= spread ? row >> 1 | row >> 2 : 0;
            if (row == 0 || (uint32_t)(y - target.clip.y) >= (uint32_t)target.clip.height) {
                continue;
            }
            if (roomy) {
                paint_bits_unclipped(keel_canvas_row(&target, y) + (x >> 3), &paint->ink, y, row >> (x & 7));
            } else {
                keel_ink_bits(canvas, &paint->ink, x, y, row);
            }
        }
    }
}

static void paint_scaled(const keel_canvas *canvas, const coat *paint, const keel_glyph *glyph, const uint8_t *bits,
                         keel_cell at)
{
    int32_t scale = paint->scale;
    int32_t spread = paint->spread;
    for (int32_t y = 0; y < glyph->height; y++, bits += (glyph->width + 7) / 8) {
        for (int32_t x = 0; x < glyph->width; x++) {
            int32_t start = x;
            while (x < glyph->width && bits[x / 8] & (0x80 >> x % 8)) {
                x++;
            }
            if (x > start) {
                keel_ink_rect(canvas, &paint->ink,
                              (keel_region){at.x + start * scale - spread, at.y + y * scale - spread,
                                            (x - start) * scale + 2 * spread, scale + 2 * spread});
            }
        }
    }
}

static void paint_smooth(const keel_canvas *canvas, const coat *paint, const keel_glyph *glyph, const uint8_t *coverage,
                         keel_cell at)
{
    keel_region box = {at.x, at.y, glyph->width * paint->scale, glyph->height * paint->scale};
    box = keel_region_intersect(box, canvas->clip);
    const keel_color color = paint->ink.color;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const uint8_t *row = coverage + (y - at.y) / paint->scale * glyph->width;
        const uint32_t doors = paint->ink.cover.rows[y & 7];
        keel_color *pixels = keel_canvas_color_row(canvas, y);
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            uint32_t share = row[paint->scale == 1 ? x - at.x : (x - at.x) / paint->scale];
            if (share && doors & 0x80u >> (x & 7)) {
                pixels[x] = keel_blend(pixels[x], keel_divide_255((color >> 24) * share) << 24 | (color & 0xFFFFFF));
            }
        }
    }
}

static void paint_line(keel_canvas *canvas, const keel_text_style *style, const coat *paint, line text, keel_cell start)
{
    for (pen at = {.text = text.start}; at.text < text.end;) {
        advance(&at, style);
        const keel_glyph *glyph = at.glyph;
        if (!glyph) {
            continue;
        }
        keel_cell corner = {start.x + at.x + glyph->left * style->scale, start.y + glyph->top * style->scale};
        if (corner.x - paint->spread >= keel_clip_right(canvas) ||
            corner.y - paint->spread >= keel_clip_bottom(canvas) ||
            corner.x + glyph->width * style->scale + paint->spread <= canvas->clip.x ||
            corner.y + glyph->height * style->scale + paint->spread <= canvas->clip.y) {
            continue;
        }
        const uint8_t *bits = (const uint8_t *)style->font + glyph->offset;
        if (style->font->smooth && canvas->format == KEEL_CANVAS_COLOR && paint->spread == 0) {
            paint_smooth(canvas, paint, glyph, bits + (glyph->width + 7) / 8 * glyph->height, corner);
        } else if (style->scale == 1) {
            paint_small(canvas, paint, glyph, bits, corner);
        } else {
            paint_scaled(canvas, paint, glyph, bits, corner);
        }
        canvas->counts.glyphs++;
    }
}

/* Measures the text, and paints it too if there is a canvas. */
static keel_cell lay_out(keel_canvas *canvas, const keel_text_style *style, const coat *paint, keel_cell origin,
                         const char *text)
{
    keel_cell size = {0, 0};
    for (int32_t top = 0; text;) {
        line next = break_line(style, text);
        if (canvas) {
            int32_t before = style->align == KEEL_ALIGN_RIGHT    ? next.width
                             : style->align == KEEL_ALIGN_CENTER ? next.width / 2
                                                                 : 0;
            paint_line(canvas, style, paint, next, (keel_cell){origin.x - before, origin.y + top});
        }
        size = (keel_cell){keel_max_int(size.x, next.width), top + style->font->line_height * style->scale};
        top = keel_min_int(size.y + style->line_gap, PEN_LIMIT);
        text = next.next;
    }
    return size;
}

keel_cell keel_text_measure(const keel_text_style *style, const char *text)
{
    keel_text_style resolved = resolve(style);
    return lay_out(NULL, &resolved, NULL, (keel_cell){0, 0}, text);
}

keel_cell keel_text_draw(keel_canvas *canvas, const keel_text_style *style, int32_t x, int32_t y, const char *text)
{
    keel_text_style resolved = resolve(style);
    keel_cell origin = {keel_clamp_int(x, -2 * PEN_LIMIT, 2 * PEN_LIMIT),
                        keel_clamp_int(y, -2 * PEN_LIMIT, 2 * PEN_LIMIT)};
    int32_t edge = (resolved.scale + 1) / 2;
    coat paint = {.scale = resolved.scale, .spread = resolved.outline >> 24 ? edge : 0};
    uint32_t glyphs = canvas->counts.glyphs;
    if (resolved.shadow >> 24) {
        paint.ink = keel_ink_make(canvas, resolved.shadow);
        lay_out(canvas, &resolved, &paint, (keel_cell){origin.x + edge, origin.y + edge}, text);
    }
    if (resolved.outline >> 24) {
        paint.ink = keel_ink_make(canvas, resolved.outline);
        lay_out(canvas, &resolved, &paint, origin, text);
    }
    canvas->counts.glyphs = glyphs;
    paint = (coat){keel_ink_make(canvas, resolved.color), resolved.scale, 0};
    return lay_out(canvas, &resolved, &paint, origin, text);
}

keel_cell keel_text_print(keel_canvas *canvas, const keel_text_style *style, int32_t x, int32_t y, const char *format,
                          ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    return keel_text_draw(canvas, style, x, y, text);
}
