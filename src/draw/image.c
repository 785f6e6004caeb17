#include "keel/image.h"

#include "draw/block.h"
#include "draw/ink.h"
#include "draw/texels.h"

#include <string.h>

static size_t colors_offset(int32_t width, int32_t height)
{
    return sizeof(keel_image) + (size_t)(keel_image_row_words(width) * height + 1) * sizeof(keel_mono_word);
}

static size_t block_size(int32_t width, int32_t height, bool has_color)
{
    if (!keel_within(width, 1, KEEL_IMAGE_MAX_SIDE) || !keel_within(height, 1, KEEL_IMAGE_MAX_SIDE)) {
        return 0;
    }
    return colors_offset(width, height) + (has_color ? (size_t)(width * height) * sizeof(keel_color) : 0);
}

size_t keel_image_size(const keel_image_desc *desc)
{
    if ((desc->mono != KEEL_IMAGE_DITHER && desc->mono != KEEL_IMAGE_THRESHOLD) ||
        !keel_within(desc->brighten, -255, 255)) {
        return 0;
    }
    return block_size(desc->width, desc->height, !desc->mono_only);
}

static void make_mono_row(keel_mono_word *row, const keel_image_desc *desc, int32_t y)
{
    for (int32_t x = 0; x < desc->width; x++) {
        keel_color color = desc->pixels[y * desc->width + x];
        uint32_t alpha = color >> 24;
        uint32_t brightness = (uint32_t)keel_clamp_int((int32_t)keel_brightness(color) + desc->brighten, 0, 255);
        uint32_t shown = alpha >> 7;
        uint32_t white = shown & brightness >> 7;
        if (desc->mono == KEEL_IMAGE_DITHER) {
            shown = keel_door_opening(alpha)->rows[y & 7] >> (7 - (x & 7)) & 1u;
            white = keel_door_white(alpha, brightness)->rows[y & 7] >> (7 - (x & 7)) & 1u;
        }
        row[x >> 5].mask |= shown << (31 - (x & 31));
        row[x >> 5].white |= white << (31 - (x & 31));
    }
}

const keel_image *keel_image_init(void *memory, size_t size, const keel_image_desc *desc)
{
    size_t needed = keel_image_size(desc);
    if (!keel_block_fits(memory, size, needed) || !desc->pixels) {
        return NULL;
    }
    size_t offset = colors_offset(desc->width, desc->height);
    keel_image *image = memset(memory, 0, offset);
    for (int32_t y = 0; y < desc->height; y++) {
        make_mono_row((keel_mono_word *)(image + 1) + y * keel_image_row_words(desc->width), desc, y);
    }
    keel_color *colors = (keel_color *)memory + offset / sizeof *colors;
    keel_color common_bits = KEEL_WHITE;
    for (int32_t i = 0; i < desc->width * desc->height; i++) {
        common_bits &= desc->pixels[i];
        if (!desc->mono_only) {
            colors[i] = desc->pixels[i] >> 24 ? desc->pixels[i] : 0;
        }
    }
    uint32_t flags =
        (desc->mono_only ? 0u : KEEL_IMAGE_HAS_COLOR) | (common_bits >= KEEL_BLACK ? KEEL_IMAGE_OPAQUE : 0u);
    *image = (keel_image){(uint32_t)needed, desc->width, desc->height, flags};
    return image;
}

const keel_image *keel_image_check(const void *bytes, size_t size, keel_error *error)
{
    const keel_image *image = keel_block_open(bytes, size, sizeof *image, "image", error);
    if (image && (image->flags > (KEEL_IMAGE_HAS_COLOR | KEEL_IMAGE_OPAQUE) ||
                  image->size != block_size(image->width, image->height, image->flags & KEEL_IMAGE_HAS_COLOR))) {
        return keel_block_refuse(error, "image", "its width, height and flags do not match its size");
    }
    return image;
}

const keel_color *keel_image_colors(const keel_image *image)
{
    if (!(image->flags & KEEL_IMAGE_HAS_COLOR)) {
        return NULL;
    }
    return (const keel_color *)(keel_image_mono_row(image, image->height) + 1);
}

keel_color keel_image_get_pixel(const keel_image *image, keel_canvas_format format, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return 0;
    }
    const keel_color *colors = keel_image_colors(image);
    if (colors && format == KEEL_CANVAS_COLOR) {
        return colors[y * image->width + x];
    }
    return keel_mono_color(keel_image_mono_row(image, y), x);
}
