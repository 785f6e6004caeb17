#include "draw/strip.h"

#include <string.h>

void keel_strip_put_bits(const keel_canvas *canvas, int32_t x, int32_t y, const uint8_t *bits, int32_t width)
{
    keel_region part = keel_region_intersect(canvas->clip, (keel_region){x, y, width, 1});
    uint8_t *row = canvas->pixels + part.y * canvas->stride;
    for (int32_t start = part.x & ~7, end = part.x + part.width; start < end; start += 8) {
        int32_t mask = (0xFF >> keel_max_int(part.x - start, 0)) & ~(0xFF >> keel_min_int(end - start, 8));
        row[start >> 3] = (uint8_t)((row[start >> 3] & ~mask) | (bits[(start - x) >> 3] & mask));
    }
}

void keel_strip_put_colors(const keel_canvas *canvas, int32_t x, int32_t y, const keel_color *colors, int32_t width)
{
    keel_region part = keel_region_intersect(canvas->clip, (keel_region){x, y, width, 1});
    if (part.width > 0) {
        memcpy(canvas->pixels + y * canvas->stride + part.x * 4, colors + (part.x - x), (size_t)part.width * 4);
    }
}
