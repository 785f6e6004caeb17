#include "keel/canvas.h"

#include "base/simd.h"
#include "draw/ink.h"

#include <string.h>

static int32_t row_bytes(keel_canvas_format format, int32_t width)
{
    return format == KEEL_CANVAS_MONO ? (width + 7) / 8 : width * 4;
}

size_t keel_canvas_size(keel_canvas_format format, int32_t width, int32_t height)
{
    if ((format != KEEL_CANVAS_MONO && format != KEEL_CANVAS_COLOR) || width < 1 || height < 1 ||
        width > KEEL_CANVAS_MAX_SIDE || height > KEEL_CANVAS_MAX_SIDE) {
        return 0;
    }
    int64_t size = (int64_t)((row_bytes(format, width) + 3) & ~3) * height;
    return size <= INT32_MAX ? (size_t)size : 0;
}

keel_status keel_canvas_init(keel_canvas *canvas, keel_canvas_format format, void *pixels, int32_t width,
                             int32_t height, int32_t stride)
{
    *canvas = (keel_canvas){0};
    size_t size = keel_canvas_size(format, width, height);
    if (!pixels || size == 0) {
        return KEEL_INVALID;
    }
    stride = stride == 0 ? (int32_t)size / height : stride;
    bool aligned = format == KEEL_CANVAS_MONO || ((uintptr_t)pixels % 4 == 0 && stride % 4 == 0);
    if (stride < row_bytes(format, width) || !aligned) {
        return KEEL_INVALID;
    }
    *canvas = (keel_canvas){.pixels = pixels,
                            .width = width,
                            .height = height,
                            .stride = stride,
                            .format = format,
                            .clip = {0, 0, width, height},
                            .simd = keel_simd_available()};
    return KEEL_OK;
}

keel_region keel_canvas_set_clip(keel_canvas *canvas, keel_region region)
{
    keel_region previous = canvas->clip;
    canvas->clip = keel_region_intersect(region, (keel_region){0, 0, canvas->width, canvas->height});
    return previous;
}

void keel_canvas_clear(keel_canvas *canvas, keel_color color)
{
    if (canvas->format == KEEL_CANVAS_MONO || color >= KEEL_BLACK) {
        keel_ink ink = {color, keel_bayer[keel_bayer_level(keel_brightness(color))], keel_bayer[64]};
        keel_ink_rect(canvas, &ink, canvas->clip);
        return;
    }
    for (int32_t y = canvas->clip.y; y < keel_clip_bottom(canvas); y++) {
        keel_color *row = keel_canvas_color_row(canvas, y);
        for (int32_t x = canvas->clip.x, right = keel_clip_right(canvas); x < right; x++) {
            row[x] = color;
        }
    }
}

keel_color keel_canvas_get_pixel(const keel_canvas *canvas, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height) {
        return 0;
    }
    if (canvas->format == KEEL_CANVAS_MONO) {
        return keel_canvas_row(canvas, y)[x >> 3] & (0x80 >> (x & 7)) ? KEEL_WHITE : KEEL_BLACK;
    }
    return keel_canvas_color_row(canvas, y)[x];
}

void keel_canvas_set_pixel(keel_canvas *canvas, int32_t x, int32_t y, keel_color color)
{
    if (keel_clip_holds(canvas, x, y)) {
        keel_ink ink = keel_ink_make(canvas, color);
        keel_ink_pixel(canvas, &ink, x, y);
    }
}

void keel_canvas_fill_rect(keel_canvas *canvas, keel_region rect, keel_color color)
{
    keel_ink ink = keel_ink_make(canvas, color);
    keel_ink_rect(canvas, &ink, rect);
    canvas->counts.shapes++;
}

void keel_canvas_fill_pattern(keel_canvas *canvas, keel_region rect, keel_pattern pattern, keel_color set,
                              keel_color unset)
{
    keel_ink set_ink = keel_ink_make(canvas, set);
    keel_ink unset_ink = keel_ink_make(canvas, unset);
    for (int y = 0; y < 8; y++) {
        set_ink.cover.rows[y] &= pattern.rows[y];
        unset_ink.cover.rows[y] &= (uint8_t)~pattern.rows[y];
    }
    keel_ink_rect(canvas, &set_ink, rect);
    keel_ink_rect(canvas, &unset_ink, rect);
    canvas->counts.shapes++;
}

void keel_canvas_to_colors(const keel_canvas *canvas, keel_color *colors, keel_color black, keel_color white)
{
    keel_color nibbles[16][4];
    for (int i = 0; i < 64; i++) {
        nibbles[i / 4][i % 4] = (i / 4) & (8 >> i % 4) ? white : black;
    }
    for (int32_t y = 0; y < canvas->height; y++, colors += canvas->width) {
        const uint8_t *row = keel_canvas_row(canvas, y);
        if (canvas->format == KEEL_CANVAS_COLOR) {
            memcpy(colors, row, (size_t)canvas->width * sizeof *colors);
            continue;
        }
        int32_t x = 0;
        for (; x + 8 <= canvas->width; x += 8, row++) {
            memcpy(colors + x, nibbles[*row >> 4], sizeof nibbles[0]);
            memcpy(colors + x + 4, nibbles[*row & 15], sizeof nibbles[0]);
        }
        for (; x < canvas->width; x++) {
            colors[x] = *row & (0x80 >> (x & 7)) ? white : black;
        }
    }
}
