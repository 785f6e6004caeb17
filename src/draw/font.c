#include "keel/font.h"

#include "draw/block.h"
#include "draw/glyph.h"

#include <string.h>

static bool metrics_valid(int32_t left, int32_t top, int32_t width, int32_t height, int32_t advance)
{
    const int32_t most = KEEL_FONT_MAX_METRIC;
    return keel_within(left, -most, most) && keel_within(top, -most, most) && keel_within(width, 0, most) &&
           keel_within(height, 0, most) && keel_within(advance, 0, most);
}

static bool header_valid(const keel_font *font)
{
    return keel_within(font->line_height, 1, KEEL_FONT_MAX_METRIC) &&
           keel_within(font->ascent, -KEEL_FONT_MAX_METRIC, KEEL_FONT_MAX_METRIC) &&
           keel_within(font->glyph_count, 1, KEEL_FONT_MAX_GLYPHS) &&
           keel_within(font->kerning_count, 0, KEEL_FONT_MAX_KERNINGS) && font->smooth <= 1;
}

static uint64_t pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

static bool kernings_valid(const keel_kerning *pairs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (!keel_within(pairs[i].shift, -KEEL_FONT_MAX_METRIC, KEEL_FONT_MAX_METRIC) ||
            (i > 0 && pair_key(pairs[i].first, pairs[i].second) <= pair_key(pairs[i - 1].first, pairs[i - 1].second))) {
            return false;
        }
    }
    return true;
}

static uint32_t tables_size(const keel_font *font)
{
    return (uint32_t)(sizeof *font + (size_t)font->glyph_count * sizeof(keel_glyph) +
                      (size_t)font->kerning_count * sizeof(keel_kerning));
}

static uint32_t bitmap_size(const keel_font *font, int32_t width, int32_t height)
{
    return (uint32_t)(((width + 7) / 8 + (font->smooth ? width : 0)) * height);
}

static keel_font header_of(const keel_font_desc *desc)
{
    return (keel_font){0, desc->line_height, desc->ascent, desc->glyph_count, desc->kerning_count, desc->smooth};
}

size_t keel_font_size(const keel_font_desc *desc)
{
    keel_font font = header_of(desc);
    if (!header_valid(&font) || !desc->glyphs || (desc->kerning_count > 0 && !desc->kernings) ||
        !kernings_valid(desc->kernings, desc->kerning_count)) {
        return 0;
    }
    uint64_t size = tables_size(&font);
    for (int32_t i = 0; i < desc->glyph_count; i++) {
        const keel_glyph_desc *glyph = &desc->glyphs[i];
        if (!metrics_valid(glyph->left, glyph->top, glyph->width, glyph->height, glyph->advance) ||
            (i > 0 && glyph->code <= glyph[-1].code) || (glyph->width * glyph->height > 0 && !glyph->coverage)) {
            return 0;
        }
        size += bitmap_size(&font, glyph->width, glyph->height);
    }
    return size < INT32_MAX - 3 ? ((size_t)size + 3) / 4 * 4 : 0;
}

static void store_bitmap(uint8_t *bytes, const keel_glyph_desc *glyph, bool smooth)
{
    int32_t stride = (glyph->width + 7) / 8;
    for (int32_t y = 0; y < glyph->height; y++) {
        for (int32_t x = 0; x < glyph->width; x++) {
            uint8_t coverage = glyph->coverage[y * glyph->width + x];
            bytes[y * stride + x / 8] |= (uint8_t)((coverage & 0x80) >> (x % 8));
            if (smooth) {
                bytes[stride * glyph->height + y * glyph->width + x] = coverage;
            }
        }
    }
}

const keel_font *keel_font_init(void *memory, size_t size, const keel_font_desc *desc)
{
    size_t needed = keel_font_size(desc);
    if (!keel_block_fits(memory, size, needed)) {
        return NULL;
    }
    keel_font *font = memset(memory, 0, needed);
    *font = header_of(desc);
    font->size = (uint32_t)needed;
    keel_glyph *glyphs = (keel_glyph *)(font + 1);
    uint32_t offset = tables_size(font);
    for (int32_t i = 0; i < desc->glyph_count; i++) {
        const keel_glyph_desc *from = &desc->glyphs[i];
        glyphs[i] = (keel_glyph){
            from->code,   offset, (int16_t)from->left, (int16_t)from->top, (int16_t)from->width, (int16_t)from->height,
            from->advance};
        store_bitmap((uint8_t *)memory + offset, from, desc->smooth);
        offset += bitmap_size(font, from->width, from->height);
    }
    if (desc->kerning_count > 0) {
        memcpy(glyphs + desc->glyph_count, desc->kernings, (size_t)desc->kerning_count * sizeof(keel_kerning));
    }
    return font;
}

const keel_font *keel_font_check(const void *bytes, size_t size, keel_error *error)
{
    const keel_font *font = keel_block_open(bytes, size, sizeof *font, "font", error);
    if (!font) {
        return NULL;
    }
    if (!header_valid(font) || tables_size(font) > font->size) {
        return keel_block_refuse(error, "font", "its header is out of range");
    }
    for (int32_t i = 0; i < font->glyph_count; i++) {
        const keel_glyph *glyph = keel_font_glyphs(font) + i;
        if (!metrics_valid(glyph->left, glyph->top, glyph->width, glyph->height, glyph->advance) ||
            (i > 0 && glyph->code <= glyph[-1].code) ||
            (uint64_t)glyph->offset + bitmap_size(font, glyph->width, glyph->height) > font->size) {
            return keel_block_refuse(error, "font", "a glyph is out of range or out of order");
        }
    }
    if (!kernings_valid(keel_font_kernings(font), font->kerning_count)) {
        return keel_block_refuse(error, "font", "a kerning pair is out of range or out of order");
    }
    return font;
}

static const keel_glyph *find_exactly(const keel_font *font, uint32_t code)
{
    const keel_glyph *glyphs = keel_font_glyphs(font);
    uint32_t guess = code - glyphs[0].code; /* right for ASCII in nearly every font */
    if (guess < (uint32_t)font->glyph_count && glyphs[guess].code == code) {
        return &glyphs[guess];
    }
    for (int32_t count = font->glyph_count; count > 1; count -= count / 2) {
        glyphs += glyphs[count / 2].code <= code ? count / 2 : 0;
    }
    return glyphs->code == code ? glyphs : NULL;
}

const keel_glyph *keel_font_find(const keel_font *font, uint32_t code)
{
    const keel_glyph *glyph = find_exactly(font, code);
    if (!glyph && (code == ' ' || code == '\t' || code == 0xA0)) {
        return find_exactly(font, ' ');
    }
    glyph = glyph ? glyph : find_exactly(font, 0xFFFD);
    return glyph ? glyph : find_exactly(font, '?');
}

int32_t keel_font_kerning(const keel_font *font, uint32_t first, uint32_t second)
{
    const keel_kerning *pairs = keel_font_kernings(font);
    for (int32_t count = font->kerning_count; count > 1; count -= count / 2) {
        const keel_kerning *middle = pairs + count / 2;
        pairs = pair_key(middle->first, middle->second) <= pair_key(first, second) ? middle : pairs;
    }
    return font->kerning_count > 0 && pairs->first == first && pairs->second == second ? pairs->shift : 0;
}
