#include "host/headless/gif.h"

#include "host/headless/palette.h"
#include "import/buffer.h"
#include "keel/import.h"

#include <gif_lib.h>
#include <stdlib.h>

struct keel_gif {
    GifFileType *file;
    keel_buffer bytes;
    int32_t width, height, scale;
    keel_color *colors;
    uint8_t *indices, *row;
};

static int append(GifFileType *file, const GifByteType *bytes, int size)
{
    keel_buffer *buffer = file->UserData;
    keel_buffer_add(buffer, bytes, (size_t)size);
    return buffer->failed ? 0 : size;
}

static bool put_header(keel_gif *gif)
{
    static const uint8_t forever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width * gif->scale, gif->height * gif->scale, 8, 0, NULL) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, sizeof forever, forever) && EGifPutExtensionTrailer(gif->file);
}

keel_gif *keel_gif_begin(int32_t width, int32_t height, int32_t scale, keel_error *error)
{
    if (width < 1 || height < 1 || scale < 1 || width > UINT16_MAX / scale || height > UINT16_MAX / scale) {
        keel_fail(error, KEEL_LIMIT, "a GIF's sides are from 1 to 65535 pixels; use a smaller scale");
        return NULL;
    }
    keel_gif *gif = malloc(sizeof *gif);
    if (gif) {
        size_t count = (size_t)width * (size_t)height;
        *gif = (keel_gif){.width = width,
                          .height = height,
                          .scale = scale,
                          .colors = malloc(count * sizeof(keel_color)),
                          .indices = malloc(count),
                          .row = malloc((size_t)width * (size_t)scale)};
        gif->file = EGifOpen(&gif->bytes, append, NULL);
        if (gif->colors && gif->indices && gif->row && gif->file && put_header(gif)) {
            return gif;
        }
        keel_gif_end(gif, NULL, NULL);
    }
    keel_fail_memory(error);
    return NULL;
}

static bool put_frame_header(keel_gif *gif, const keel_color *palette, int32_t used, int32_t hundredths)
{
    GifColorType colors[KEEL_PALETTE_SIZE] = {0};
    for (int32_t i = 0; i < used; i++) {
        colors[i] = (GifColorType){(uint8_t)(palette[i] >> 16), (uint8_t)(palette[i] >> 8), (uint8_t)palette[i]};
    }
    ColorMapObject map = {.ColorCount = 1 << GifBitSize(used), .BitsPerPixel = GifBitSize(used), .Colors = colors};
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = hundredths, .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif->file, 0, 0, gif->width * gif->scale, gif->height * gif->scale, false, &map);
}

keel_status keel_gif_add(keel_gif *gif, const keel_canvas *canvas, int32_t hundredths, keel_error *error)
{
    if (canvas->width != gif->width || canvas->height != gif->height) {
        return keel_fail(error, KEEL_INVALID, "every frame of a GIF has the same size");
    }
    keel_color palette[KEEL_PALETTE_SIZE];
    keel_canvas_to_colors(canvas, gif->colors, KEEL_BLACK, KEEL_WHITE);
    int32_t used = keel_palette_reduce(gif->colors, (size_t)gif->width * (size_t)gif->height, palette, gif->indices);
    bool written = used > 0 && put_frame_header(gif, palette, used, hundredths);
    for (int32_t y = 0; written && y < gif->height * gif->scale; y++) {
        const uint8_t *source = gif->indices + (size_t)(y / gif->scale) * (size_t)gif->width;
        for (int32_t x = 0; x < gif->width * gif->scale; x++) {
            gif->row[x] = source[x / gif->scale];
        }
        written = EGifPutLine(gif->file, gif->row, gif->width * gif->scale);
    }
    return written ? KEEL_OK : keel_fail(error, KEEL_LIMIT, "the GIF has outgrown memory, or 1 GB; film fewer ticks");
}

keel_status keel_gif_end(keel_gif *gif, const char *path, keel_error *error)
{
    if (gif->file) {
        EGifCloseFile(gif->file, NULL);
    }
    keel_status status = !path               ? KEEL_OK
                         : gif->bytes.failed ? keel_fail_memory(error)
                                             : keel_file_write(path, gif->bytes.bytes, gif->bytes.size, error);
    keel_buffer_free(&gif->bytes);
    free(gif->colors);
    free(gif->indices);
    free(gif->row);
    free(gif);
    return status;
}
