#include "import/buffer.h"
#include "import/picture.h"
#include "keel/import_media.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_CHUNK = 0x49444154 }; /* "IDAT" */

typedef struct unread_bytes {
    const uint8_t *bytes;
    size_t size;
    size_t pixel_bytes_allowed; /* compressed ones, from here on */
} unread_bytes;

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void fail_reading(png_structp png, png_const_charp message)
{
    if (strstr(message, "memory")) {
        keel_fail_memory(png_get_error_ptr(png));
    } else {
        keel_fail(png_get_error_ptr(png), KEEL_MALFORMED, "broken PNG: %s; save it again", message);
    }
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    unread_bytes *unread = png_get_io_ptr(png);
    if (count > unread->size) {
        png_error(png, "it ends early");
    }
    bool pixels = png_get_io_chunk_type(png) == PIXEL_CHUNK && png_get_io_state(png) & PNG_IO_CHUNK_DATA;
    if (pixels && count > unread->pixel_bytes_allowed) {
        keel_fail(png_get_error_ptr(png), KEEL_LIMIT,
                  "its pixels decompress past the limit of its stated size; save it again");
        png_longjmp(png, 1);
    }
    memcpy(bytes, unread->bytes, count);
    unread->bytes += count;
    unread->size -= count;
    unread->pixel_bytes_allowed -= pixels ? count : 0;
}

/* After the last row libpng decompresses all that is left, which takes two seconds for each megabyte of zeros. */
static void allow_one_more_row(png_structp png, int32_t width)
{
    enum { MOST_BYTES_A_PIXEL = 10, SLACK = 32 << 10 };
    unread_bytes *unread = png_get_io_ptr(png);
    unread->pixel_bytes_allowed = (size_t)width * MOST_BYTES_A_PIXEL + SLACK;
}

/* Gamma and colour profiles are skipped, as map and pixel editors skip them: a pixel keeps the value it was given. */
static keel_status read_picture(png_structp png, png_infop info, keel_picture *picture, keel_error *error)
{
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Keel's own limit has the clearer message */
    png_read_info(png, info);
    keel_status status =
        keel_picture_create(picture, png_get_image_width(png, info), png_get_image_height(png, info), error);
    if (status != KEEL_OK) {
        return status;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_bgr(png); /* a keel_color's bytes, on the little-endian machines that asset blocks need */
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t y = 0; y < picture->height; y++) {
            if (pass == passes - 1 && y == picture->height - 1) {
                allow_one_more_row(png, picture->width);
            }
            png_read_row(png, (png_bytep)(picture->colors + y * picture->width), NULL);
        }
    }
    png_read_end(png, NULL);
    return KEEL_OK;
}

static keel_status try_reading(png_structp png, png_infop info, keel_picture *picture, keel_error *error)
{
    if (setjmp(png_jmpbuf(png))) {
        return KEEL_MALFORMED;
    }
    return read_picture(png, info, picture, error);
}

keel_status keel_png_decode(const uint8_t *bytes, size_t size, keel_picture *picture, keel_error *error)
{
    unread_bytes unread = {bytes, size, SIZE_MAX};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &unread, read_bytes);
    keel_status status = info ? try_reading(png, info, picture, error) : keel_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static void fail_writing(png_structp png, png_const_charp message)
{
    (void)message; /* with a valid size, only memory can fail */
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    keel_buffer_add(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* A byte for each 1-bit pixel, which libpng packs, or four for a colour. */
static void enlarge_row(const keel_canvas *canvas, int32_t y, int32_t scale, keel_color *row)
{
    for (int32_t x = 0; x < canvas->width; x++) {
        keel_color color = keel_canvas_get_pixel(canvas, x, y);
        for (int32_t at = x * scale; at < (x + 1) * scale; at++) {
            if (canvas->format == KEEL_CANVAS_MONO) {
                ((uint8_t *)row)[at] = color == KEEL_WHITE;
            } else {
                row[at] = color;
            }
        }
    }
}

static void write_canvas(png_structp png, png_infop info, const keel_canvas *canvas, int32_t scale, keel_color *row)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (uint32_t)(canvas->width * scale), (uint32_t)(canvas->height * scale), mono ? 1 : 8,
                 mono ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_packing(png);
    png_set_bgr(png);
    for (int32_t y = 0; y < canvas->height; y++) {
        enlarge_row(canvas, y, scale, row);
        for (int32_t copy = 0; copy < scale; copy++) {
            png_write_row(png, (png_bytep)row);
        }
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const keel_canvas *canvas, int32_t scale, keel_color *row)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_canvas(png, info, canvas, scale, row);
    return true;
}

keel_status keel_png_encode(const keel_canvas *canvas, int32_t scale, keel_buffer *file, keel_error *error)
{
    if (!canvas || canvas->width < 1 || canvas->height < 1) {
        return keel_fail(error, KEEL_INVALID, "there is nothing to write: the canvas is empty");
    }
    if (scale < 1 || scale > KEEL_PNG_MAX_SCALE) {
        return keel_fail(error, KEEL_RANGE, "the scale is %d; give one from 1 to %d", (int)scale, KEEL_PNG_MAX_SCALE);
    }
    if ((int64_t)canvas->width * canvas->height * scale * scale > KEEL_BUFFER_LIMIT) {
        return keel_fail(error, KEEL_LIMIT, "the picture would be past the limit of %d pixels; lower the scale",
                         KEEL_BUFFER_LIMIT);
    }
    keel_color *row = malloc((size_t)(canvas->width * scale) * sizeof *row);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_writing, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    bool encoded = row && info && try_writing(png, info, canvas, scale, row) && !file->failed;
    png_destroy_write_struct(&png, &info);
    free(row);
    return encoded ? KEEL_OK : keel_fail_memory(error);
}

keel_status keel_png_write(const char *path, const keel_canvas *canvas, int32_t scale, keel_error *error)
{
    keel_buffer file = {0};
    keel_status status = keel_png_encode(canvas, scale, &file, error);
    if (status == KEEL_OK) {
        status = keel_file_write(path, file.bytes, file.size, error);
    } else {
        keel_error_locate(error, path, 0);
    }
    keel_buffer_free(&file);
    return status;
}
