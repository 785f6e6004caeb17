/* An SVG file to a drawing. */
#define ZLIB_CONST

#include "import/svg/svg.h"

#include "import/signature.h"
#include "import/source.h"
#include "keel/import_media.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Stops at the limit, however much more the stream would give. */
static uint8_t *gunzip(const uint8_t *packed, size_t *size, keel_error *error)
{
    enum { GZIP_HEADER = 16, CHUNK = 1 << 16 };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)*size};
    keel_buffer text = {0};
    int result = inflateInit2(&stream, MAX_WBITS + GZIP_HEADER);
    while (result == Z_OK && text.size <= KEEL_SVG_TEXT_LIMIT) {
        stream.next_out = keel_buffer_grow(&text, CHUNK);
        stream.avail_out = CHUNK;
        result = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    *size = text.size = stream.total_out;
    if (*size > KEEL_SVG_TEXT_LIMIT) {
        keel_fail(error, KEEL_LIMIT, "unzipped, it is past the limit of %d bytes; simplify it", KEEL_SVG_TEXT_LIMIT);
    } else if (result == Z_MEM_ERROR) {
        keel_fail_memory(error);
    } else if (result != Z_STREAM_END && !text.failed) {
        keel_fail(error, KEEL_MALFORMED, "its gzip data is damaged or cut short; save it again");
    } else {
        return keel_buffer_take(&text, error);
    }
    keel_buffer_free(&text);
    return NULL;
}

static char *read_text(const keel_importer *importer, const char *path, size_t *size, keel_error *error)
{
    keel_import_depend(importer, path);
    uint8_t *bytes = keel_file_read(path, KEEL_SVG_TEXT_LIMIT, size, error);
    if (!bytes) {
        return NULL;
    }
    if (*size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B) {
        uint8_t *packed = bytes;
        bytes = gunzip(packed, size, error);
        free(packed);
    }
    if (!bytes) {
        keel_error_locate(error, path, 0);
        return NULL;
    }
    keel_error not_svg;
    keel_fail_signature(&not_svg, bytes, *size, "an SVG drawing");
    char *text = keel_import_decode_text(bytes, path, size, error);
    if (text && text[strspn(text, KEEL_SVG_BLANKS)] != '<') {
        keel_fail(error, not_svg.status, "%s", not_svg.message);
        keel_error_locate(error, path, 0);
        free(text);
        return NULL;
    }
    return text;
}

static keel_drawing *assemble(svg_reader *svg, keel_drawing_header header)
{
    const keel_buffer *tables[] = {&svg->parts, &svg->items, &svg->strokes, &svg->gradients,
                                   &svg->stops, &svg->nodes, &svg->names};
    keel_buffer_align(&svg->names);
    header.drawing.part_count = SVG_COUNT(svg->parts, keel_stored_part);
    header.item_count = SVG_COUNT(svg->items, keel_stored_item);
    header.stroke_count = SVG_COUNT(svg->strokes, keel_stored_stroke);
    header.gradient_count = SVG_COUNT(svg->gradients, keel_stored_gradient);
    header.stop_count = SVG_COUNT(svg->stops, keel_gradient_stop);
    header.node_count = SVG_COUNT(svg->nodes, keel_outline_node);
    header.name_bytes = SVG_COUNT(svg->names, char);
    keel_buffer block = {0};
    keel_buffer_add(&block, &header, sizeof header);
    for (int32_t i = 0; i < KEEL_COUNT_OF(tables); i++) {
        block.failed |= tables[i]->failed;
        keel_buffer_add(&block, tables[i]->bytes, tables[i]->size);
    }
    uint32_t size = (uint32_t)block.size;
    keel_drawing *drawing = keel_buffer_take(&block, &svg->error);
    if (drawing) {
        drawing->size = size;
    } else {
        keel_error_locate(&svg->error, svg->path, 0);
    }
    return drawing;
}

static void release(svg_reader *svg)
{
    keel_buffer *buffers[] = {&svg->strings, &svg->elements, &svg->attributes, &svg->css,   &svg->outline, &svg->parts,
                              &svg->items,   &svg->strokes,  &svg->gradients,  &svg->stops, &svg->nodes,   &svg->names};
    for (int32_t i = 0; i < KEEL_COUNT_OF(buffers); i++) {
        keel_buffer_free(buffers[i]);
    }
    json_decref(svg->ids);
}

static keel_drawing *convert(svg_reader *svg, const char *text, size_t size)
{
    keel_svg_parse(svg, text, size);
    if (svg->error.status == KEEL_OK) {
        keel_svg_cascade(svg);
    }
    if (svg->error.status != KEEL_OK) {
        return NULL;
    }
    keel_drawing_header header = keel_svg_walk(svg);
    if (svg->warnings > KEEL_SVG_WARNING_LIMIT) {
        keel_import_warn(svg->importer, svg->path, 0, "%d more warnings are not shown",
                         (int)svg->warnings - KEEL_SVG_WARNING_LIMIT);
    }
    return svg->error.status == KEEL_OK ? assemble(svg, header) : NULL;
}

keel_drawing *keel_import_drawing(const keel_importer *importer, const char *path, keel_error *error)
{
    size_t size;
    char *text = read_text(importer, path, &size, error);
    if (!text) {
        return NULL;
    }
    svg_reader svg = {importer, path};
    keel_drawing *drawing = convert(&svg, text, size);
    if (!drawing && error) {
        *error = svg.error;
    }
    release(&svg);
    free(text);
    return drawing;
}
