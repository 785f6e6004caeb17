#include "import/buffer.h"
#include "import/cursor.h"
#include "import/media_options.h"
#include "import/signature.h"
#include "import/source.h"
#include "keel/format.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 16,
    LAST_CODE = 0x10FFFF,
    KERNED_GLYPHS = 1024, /* every pair has to be asked for, so only this many of the lowest codes are */
    COVERAGE_LIMIT = 1 << 26
};

typedef struct baker {
    const keel_importer *importer;
    const char *path;
    const keel_media_options *options;
    keel_error *error;
    FT_Error open_fault; /* why FreeType would not open it */
    int32_t line;        /* of a fault in a BDF file, or 0 */
    FT_Library library;
    FT_Face face;
    keel_font_desc desc;
    keel_buffer glyphs, coverage, kernings;
    FT_UInt indices[KERNED_GLYPHS]; /* FreeType's, of the first glyphs */
} baker;

/* FT_Error_String is left out of most builds, but this header lays out the same words as a table. */
static const char *describe(FT_Error code)
{
#undef FTERRORS_H_
#define FT_ERROR_START_LIST {
#define FT_ERRORDEF(name, value, text) {(value), (text)},
#define FT_ERROR_END_LIST }
    static const struct {
        FT_Error code;
        const char *text;
    } errors[] =
#include FT_ERRORS_H
        ;
    for (int32_t i = 0; i < KEEL_COUNT_OF(errors); i++) {
        if (errors[i].code == FT_ERROR_BASE(code)) {
            return errors[i].text;
        }
    }
    return "unknown fault";
}

static keel_status broken(const baker *self, const char *cause)
{
    return keel_fail(self->error, KEEL_MALFORMED, "broken font: %s; save or download it again", cause);
}

static int32_t to_pixels(FT_Pos sixty_fourths)
{
    return keel_round_to_int((float)sixty_fourths / 64);
}

static keel_status choose_size(baker *self)
{
    FT_Face face = self->face;
    int32_t wanted = self->options->font_size > 0 ? self->options->font_size : DEFAULT_SIZE;
    int nearest = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        if (abs(face->available_sizes[i].height - wanted) < abs(face->available_sizes[nearest].height - wanted)) {
            nearest = i;
        }
    }
    FT_Error fault =
        FT_IS_SCALABLE(face) ? FT_Set_Pixel_Sizes(face, 0, (FT_UInt)wanted) : FT_Select_Size(face, nearest);
    if (fault) {
        return broken(self, describe(fault));
    }
    const FT_Size_Metrics *metrics = &face->size->metrics;
    self->desc.ascent = to_pixels(metrics->ascender);
    self->desc.line_height =
        keel_max_int(to_pixels(metrics->height), to_pixels(metrics->ascender - metrics->descender));
    self->desc.smooth = self->options->smooth;
    return KEEL_OK;
}

/* The highest code that is known to be Unicode's. */
static uint32_t choose_encoding(const baker *self)
{
    FT_Face face = self->face;
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) == 0 || face->num_charmaps == 0) {
        return LAST_CODE;
    }
    FT_Set_Charmap(face, face->charmaps[0]);
    return 0x7E;
}

static bool is_listed(const char *text, uint32_t code)
{
    while (*text) {
        if (keel_utf8_next(&text) == code) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const baker *self, uint32_t code)
{
    /* Latin; Greek and Cyrillic; punctuation; the euro; the trade mark; every KEEL_TEXT_ mark; U+FFFD. */
    static const uint32_t usual[][2] = {{0xA0, 0x17F},    {0x218, 0x21B},   {0x384, 0x3CE},   {0x400, 0x45F},
                                        {0x490, 0x491},   {0x2010, 0x2026}, {0x20AC, 0x20AC}, {0x2122, 0x2122},
                                        {0x2190, 0x2193}, {0x25B6, 0x25B6}, {0x2605, 0x2605}, {0xFFFD, 0xFFFD}};
    const char *listed = self->options->characters;
    if (code <= '~' || strcmp(listed, "all") == 0 || (!*listed && !FT_IS_SCALABLE(self->face))) {
        return code >= ' ';
    }
    for (int32_t i = 0; !*listed && i < KEEL_COUNT_OF(usual); i++) {
        if (code >= usual[i][0] && code <= usual[i][1]) {
            return true;
        }
    }
    return is_listed(listed, code);
}

static FT_Error add_coverage(baker *self, const FT_Bitmap *bitmap)
{
    FT_Bitmap levels;
    FT_Bitmap_Init(&levels);
    FT_Error fault = FT_Bitmap_Convert(self->library, bitmap, &levels, 1);
    size_t size = fault ? 0 : (size_t)levels.width * levels.rows;
    uint8_t *coverage = size > 0 ? keel_buffer_grow(&self->coverage, size) : NULL;
    for (size_t i = 0; coverage && i < size; i++) {
        coverage[i] = (uint8_t)(levels.buffer[i] * 255 / (levels.num_grays - 1));
    }
    FT_Bitmap_Done(self->library, &levels);
    return fault;
}

static keel_status add_glyph(baker *self, uint32_t code, FT_UInt index)
{
    bool smooth = self->desc.smooth;
    FT_GlyphSlot slot = self->face->glyph;
    FT_Error fault = FT_Load_Glyph(self->face, index, smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO);
    if (!fault && (slot->bitmap.width > KEEL_FONT_MAX_METRIC || slot->bitmap.rows > KEEL_FONT_MAX_METRIC ||
                   self->coverage.size > COVERAGE_LIMIT || self->desc.glyph_count == KEEL_FONT_MAX_GLYPHS)) {
        return keel_fail(self->error, KEEL_LIMIT,
                         "past the limit of %d glyphs, %d pixels a side or %d in all; lower font_size, or list fewer "
                         "characters",
                         KEEL_FONT_MAX_GLYPHS, KEEL_FONT_MAX_METRIC, COVERAGE_LIMIT);
    }
    fault = fault ? fault : FT_Render_Glyph(slot, smooth ? FT_RENDER_MODE_LIGHT : FT_RENDER_MODE_MONO);
    bool inked = slot->bitmap.width > 0 && slot->bitmap.rows > 0 && slot->bitmap.buffer;
    fault = fault || !inked ? fault : add_coverage(self, &slot->bitmap);
    if (fault) {
        return broken(self, describe(fault));
    }
    keel_glyph_desc glyph = {.code = code,
                             .left = slot->bitmap_left,
                             .top = self->desc.ascent - slot->bitmap_top,
                             .width = inked ? (int32_t)slot->bitmap.width : 0,
                             .height = inked ? (int32_t)slot->bitmap.rows : 0,
                             .advance = keel_max_int(to_pixels(slot->advance.x), 0)};
    keel_buffer_add(&self->glyphs, &glyph, sizeof glyph);
    if (self->desc.glyph_count < KERNED_GLYPHS) {
        self->indices[self->desc.glyph_count] = index;
    }
    self->desc.glyph_count++;
    return self->glyphs.failed || self->coverage.failed ? keel_fail_memory(self->error) : KEEL_OK;
}

static void warn_of_missing(const baker *self)
{
    for (const char *text = self->options->characters, *start = text; *text; start = text) {
        uint32_t code = keel_utf8_next(&text);
        if (code > '~' && FT_Get_Char_Index(self->face, code) == 0) {
            keel_import_warn(self->importer, self->path, 0, "the font has no \"%.*s\"", (int)(text - start), start);
        }
    }
}

static keel_status add_glyphs(baker *self)
{
    enum { SYMBOL_BASE = 0xF000 }; /* where a Windows symbol font keeps what is typed as ASCII */
    uint32_t last_code = choose_encoding(self);
    bool symbols = self->face->charmap && self->face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    FT_ULong base = symbols && FT_Get_Char_Index(self->face, 'A') == 0 ? SYMBOL_BASE : 0;
    keel_status status = KEEL_OK;
    FT_UInt index = 0;
    FT_ULong code = FT_Get_Next_Char(self->face, base + ' ' - 1, &index);
    for (; index != 0 && code - base <= last_code && status == KEEL_OK;
         code = FT_Get_Next_Char(self->face, code, &index)) {
        status = is_wanted(self, (uint32_t)(code - base)) ? add_glyph(self, (uint32_t)(code - base), index) : KEEL_OK;
    }
    if (status == KEEL_OK && index != 0) {
        keel_import_warn(self->importer, self->path, 0,
                         "only its ASCII is baked: the rest is not in Unicode or Latin-1");
    }
    if (status == KEEL_OK && self->desc.glyph_count == 0) {
        return keel_fail(self->error, KEEL_MALFORMED,
                         "the font has none of the characters wanted; set characters = all");
    }
    warn_of_missing(self);
    return status;
}

static void add_kernings(baker *self, const keel_glyph_desc *glyphs)
{
    int32_t count = FT_HAS_KERNING(self->face) ? keel_min_int(self->desc.glyph_count, KERNED_GLYPHS) : 0;
    for (int32_t first = 0; first < count; first++) {
        for (int32_t second = 0; second < count; second++) {
            FT_Vector shift = {0};
            FT_Get_Kerning(self->face, self->indices[first], self->indices[second], FT_KERNING_UNFITTED, &shift);
            keel_kerning pair = {glyphs[first].code, glyphs[second].code, to_pixels(shift.x)};
            if (pair.shift != 0) {
                keel_buffer_add(&self->kernings, &pair, sizeof pair);
            }
        }
    }
    self->desc.kernings = (const keel_kerning *)self->kernings.bytes;
    self->desc.kerning_count = (int32_t)(self->kernings.size / sizeof(keel_kerning));
}

static keel_font *finish(baker *self)
{
    keel_glyph_desc *glyphs = (keel_glyph_desc *)self->glyphs.bytes;
    size_t offset = 0;
    for (int32_t i = 0; i < self->desc.glyph_count; i++) {
        glyphs[i].coverage = glyphs[i].width > 0 ? self->coverage.bytes + offset : NULL;
        offset += (size_t)(glyphs[i].width * glyphs[i].height);
    }
    self->desc.glyphs = glyphs;
    add_kernings(self, glyphs);
    size_t size = keel_font_size(&self->desc);
    if (size == 0) {
        keel_fail(self->error, KEEL_LIMIT, "its lines have no height, or a measure is past the limit of %d pixels",
                  KEEL_FONT_MAX_METRIC);
        return NULL;
    }
    keel_font *font = self->kernings.failed ? NULL : malloc(size);
    if (!font) {
        keel_fail_memory(self->error);
        return NULL;
    }
    keel_font_init(font, size, &self->desc);
    return font;
}

static keel_font *bake(baker *self, const uint8_t *bytes, size_t size)
{
    FT_Error fault = FT_Init_FreeType(&self->library);
    fault = fault ? fault : FT_New_Memory_Face(self->library, bytes, (FT_Long)size, 0, &self->face);
    keel_font *font = NULL;
    self->open_fault = fault;
    if (fault) {
        broken(self, describe(fault));
    } else if (choose_size(self) == KEEL_OK && add_glyphs(self) == KEEL_OK) {
        font = finish(self);
    }
    FT_Done_FreeType(self->library); /* and the face with it */
    keel_buffer_free(&self->glyphs);
    keel_buffer_free(&self->coverage);
    keel_buffer_free(&self->kernings);
    return font;
}

/* FreeType passes over a table that a cut-off file has lost, and would bake blanks. */
static bool has_all_tables(keel_cursor file)
{
    size_t size = file.size;
    keel_cursor_take(&file, 4);
    uint32_t count = keel_cursor_big_endian(&file, 2);
    keel_cursor_take(&file, 6);
    for (; count > 0 && !file.ran_out; count--) {
        keel_cursor_take(&file, 8);
        uint64_t offset = keel_cursor_big_endian(&file, 4);
        if (offset + keel_cursor_big_endian(&file, 4) > size) {
            return false;
        }
    }
    return !file.ran_out;
}

static keel_font *bake_binary(baker *self, const uint8_t *bytes, size_t size)
{
    if (keel_signature_of(bytes, size) == KEEL_SIGNATURE_TRUETYPE && !has_all_tables((keel_cursor){bytes, size})) {
        broken(self, "it ends early");
        return NULL;
    }
    return bake(self, bytes, size);
}

/* FreeType names no line, but it stops at the first fault: that lies at the end of the shortest start of the file
 * which has the same one. */
static size_t find_fault(const char *text, size_t size, FT_Error fault)
{
    FT_Library library;
    if (FT_Init_FreeType(&library)) {
        return 0;
    }
    size_t low = 0, high = size - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const char *end = memchr(text + middle, '\n', size - middle);
        FT_Face face = NULL;
        bool same = FT_New_Memory_Face(library, (const FT_Byte *)text, end + 1 - text, 0, &face) == fault;
        FT_Done_Face(face);
        low = same ? low : middle + 1;
        high = same ? middle : high;
    }
    FT_Done_FreeType(library);
    return low;
}

static int32_t line_of(const char *text, const char *place)
{
    int32_t line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

/* BDF is text, and reaches us in whatever encoding an editor left it in. */
static keel_font *bake_text(baker *self, const uint8_t *bytes, size_t size)
{
    size_t length;
    char *text = keel_import_read_text(self->importer, self->path, &length, NULL);
    const char *start = text ? text + strspn(text, " \t\r\n") : "";
    keel_font *font = NULL;
    if (strncmp(start, "STARTFONT", 9) != 0) {
        keel_fail_signature(self->error, bytes, size, "a TrueType, OpenType or BDF font");
    } else if (!strstr(start, "ENDFONT")) {
        broken(self, "it ends early");
        self->line = line_of(text, text + length - 1);
    } else {
        text[length] = '\n'; /* FreeType drops a last line that has no end */
        length = length + 1 - (size_t)(start - text);
        font = bake(self, (const uint8_t *)start, length);
        self->line = self->open_fault ? line_of(text, start + find_fault(start, length, self->open_fault)) : 0;
    }
    free(text);
    return font;
}

keel_font *keel_import_font(const keel_importer *importer, const char *path, const keel_media_options *options,
                            keel_error *error)
{
    keel_media_options chosen;
    size_t size;
    uint8_t *bytes = keel_media_options_choose(importer, path, options, &chosen, error) == KEEL_OK
                         ? keel_import_read(importer, path, &size, error)
                         : NULL;
    if (!bytes) {
        return NULL;
    }
    baker self = {.importer = importer, .path = path, .options = &chosen, .error = error};
    keel_signature signature = keel_signature_of(bytes, size);
    bool binary = signature == KEEL_SIGNATURE_TRUETYPE || signature == KEEL_SIGNATURE_FONT_COLLECTION;
    keel_font *font = binary ? bake_binary(&self, bytes, size) : bake_text(&self, bytes, size);
    free(bytes);
    if (!font) {
        keel_error_locate(error, path, self.line);
    }
    return font;
}
