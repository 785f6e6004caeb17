#include "import/picture.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten. Each one walks the whole picture, so thousands in a small file would take minutes. */
enum { SCAN_LIMIT = 100 };

typedef struct decoder {
    struct jpeg_decompress_struct jpeg; /* first, since the library's callbacks are given its address */
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    keel_error *error;
    keel_status status;
} decoder;

static void fail(j_common_ptr jpeg)
{
    decoder *self = (decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    int code = jpeg->err->msg_code;
    self->status = code == JERR_OUT_OF_MEMORY ? keel_fail_memory(self->error)
                                              : keel_fail(self->error, KEEL_MALFORMED, "broken JPEG: %s; save it again",
                                                          code == JWRN_JPEG_EOF ? "it ends early" : message);
    longjmp(self->escape, 1);
}

/* The library only warns when it fills lost parts with grey. Cameras' harmless quirks get warnings too. */
static void judge_warning(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        code != JWRN_NOT_SEQUENTIAL) {
        fail(jpeg);
    }
}

/* A marker is 0xFF and a code. Within a scan's data, 0xFF is followed only by 0 or a restart, which have no length. */
static int32_t count_scans(const uint8_t *bytes, size_t size)
{
    enum { START_OF_SCAN = 0xDA, START_OF_IMAGE = 0xD8 };
    int32_t scans = 0;
    for (size_t at = 0; at + 3 < size && !(bytes[at] == 0xFF && bytes[at + 1] == JPEG_EOI); at++) {
        int code = bytes[at] == 0xFF ? bytes[at + 1] : 0;
        if (code > 1 && code < 0xFF && (code < JPEG_RST0 || code > START_OF_IMAGE)) {
            scans += code == START_OF_SCAN;
            at += 1 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
        }
    }
    return scans;
}

/* A number in a TIFF block, which says its own byte order; 0 past the end. */
static uint32_t tiff_number(const uint8_t *tiff, size_t size, uint64_t offset, uint32_t length)
{
    uint32_t number = 0;
    for (uint32_t i = 0; i < length && offset + length <= size; i++) {
        number = number << 8 | tiff[offset + (tiff[0] == 'M' ? i : length - 1 - i)];
    }
    return number;
}

/* EXIF's number from 1 to 8 for how the camera was held. */
static uint32_t find_orientation(jpeg_saved_marker_ptr marker)
{
    enum { EXIF_HEADER = 6, ENTRY_SIZE = 12, ORIENTATION_TAG = 0x0112 };
    while (marker && (marker->data_length < EXIF_HEADER || memcmp(marker->data, "Exif", 5) != 0)) {
        marker = marker->next;
    }
    if (!marker) {
        return 1;
    }
    const uint8_t *tiff = marker->data + EXIF_HEADER;
    size_t size = marker->data_length - EXIF_HEADER;
    uint64_t directory = tiff_number(tiff, size, 4, 4);
    for (uint32_t i = 0; i < tiff_number(tiff, size, directory, 2); i++) {
        uint64_t entry = directory + 2 + i * ENTRY_SIZE;
        uint32_t value = tiff_number(tiff, size, entry + 8, 2);
        if (tiff_number(tiff, size, entry, 2) == ORIENTATION_TAG && value >= 1 && value <= 8) {
            return value;
        }
    }
    return 1;
}

static keel_color color_of(const struct jpeg_decompress_struct *jpeg, const uint8_t *pixel)
{
    if (jpeg->out_color_space == JCS_RGB) {
        return KEEL_RGB(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    }
    /* Adobe's programs store the light that an ink leaves, rather than the ink. */
    uint32_t invert = jpeg->saw_Adobe_marker ? 0 : 0xFF;
    keel_color color = 0xFF;
    for (int ink = 0; ink < 3; ink++) {
        color = color << 8 | ((pixel[ink] ^ invert) * (pixel[3] ^ invert) + 127) / 255;
    }
    return color;
}

static void read_rows(struct jpeg_decompress_struct *jpeg, uint32_t orientation, keel_picture *picture)
{
    bool mirror_x = orientation % 4 >= 2;
    bool mirror_y = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    uint32_t components = (uint32_t)jpeg->output_components;
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * components, 1);
    for (int32_t line = 0; line < (int32_t)jpeg->output_height; line++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (int32_t column = 0; column < (int32_t)jpeg->output_width; column++) {
            int32_t x = orientation > 4 ? line : column;
            int32_t y = orientation > 4 ? column : line;
            x = mirror_x ? picture->width - 1 - x : x;
            y = mirror_y ? picture->height - 1 - y : y;
            picture->colors[y * picture->width + x] = color_of(jpeg, row[0] + (uint32_t)column * components);
        }
    }
}

static void read_picture(decoder *self, const uint8_t *bytes, size_t size, keel_picture *picture)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    uint32_t orientation = find_orientation(jpeg->marker_list);
    bool sideways = orientation > 4;
    self->status = keel_picture_create(picture, sideways ? jpeg->image_height : jpeg->image_width,
                                       sideways ? jpeg->image_width : jpeg->image_height, self->error);
    if (self->status == KEEL_OK) {
        jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
        jpeg_start_decompress(jpeg);
        read_rows(jpeg, orientation, picture);
    }
}

static void try_reading(decoder *self, const uint8_t *bytes, size_t size, keel_picture *picture)
{
    if (!setjmp(self->escape)) {
        read_picture(self, bytes, size, picture);
    }
}

keel_status keel_jpeg_decode(const uint8_t *bytes, size_t size, keel_picture *picture, keel_error *error)
{
    if (count_scans(bytes, size) > SCAN_LIMIT) {
        return keel_fail(error, KEEL_LIMIT, "past the limit of %d scans; save it again", SCAN_LIMIT);
    }
    decoder self = {.error = error};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = fail;
    self.errors.emit_message = judge_warning;
    try_reading(&self, bytes, size, picture);
    jpeg_destroy_decompress(&self.jpeg);
    return self.status;
}
