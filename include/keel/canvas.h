/* Pixels in the caller's memory, 1-bit or colour, and the shapes that go on them. Every call works on both formats.
 *
 *     static uint8_t pixels[240][52];
 *     keel_canvas canvas;
 *     keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pixels, 400, 240, 52);
 *     keel_canvas_clear(&canvas, KEEL_WHITE);
 *     keel_canvas_fill_circle(&canvas, (keel_vec2){200, 120}, 40, KEEL_RGB(0x808080));
 *
 * Pixel (x, y) spans x to x + 1, and a filled shape takes the pixels whose centres it holds. A shape paints each pixel
 * once, so translucent ones are even. On the 1-bit canvas a colour's brightness becomes an 8x8 Bayer pattern, and its
 * alpha a screen door. Nothing is drawn outside the clip, and a shape with a NaN or infinity in it is left out. */
#ifndef KEEL_CANVAS_H
#define KEEL_CANVAS_H

#include "keel/math.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

enum { KEEL_CANVAS_MAX_SIDE = 32768 };

typedef enum keel_canvas_format {
    KEEL_CANVAS_MONO, /* eight pixels a byte, the leftmost in bit 0x80; 1 is white */
    KEEL_CANVAS_COLOR /* a keel_color a pixel */
} keel_canvas_format;

/* 8x8 bits that repeat from the canvas's top left corner, the leftmost in bit 0x80. */
typedef struct keel_pattern {
    uint8_t rows[8];
} keel_pattern;

/* What was drawn since the caller last zeroed it. */
typedef struct keel_draw_counts {
    uint32_t shapes, sprites, tiles, glyphs;
} keel_draw_counts;

typedef struct keel_canvas {
    uint8_t *pixels;
    int32_t width, height;
    int32_t stride; /* bytes from one row to the next */
    keel_canvas_format format;
    keel_region clip;   /* always within the canvas: set it with keel_canvas_set_clip */
    keel_pattern holes; /* shapes and text leave alone the pixels whose bits are set here; all zero at first */
    bool simd;          /* vector instructions may be used; clear it to force the portable paths */
    keel_draw_counts counts;
} keel_canvas;

/* Bytes for a canvas whose `stride` is left at 0. 0 unless both sides are from 1 to KEEL_CANVAS_MAX_SIDE and the
 * bytes number under 2^31. */
size_t keel_canvas_size(keel_canvas_format format, int32_t width, int32_t height);

/* Leaves the pixels as they are. A `stride` of 0 means rows padded to four bytes. A 1-bit canvas takes any stride that
 * holds a row, and a colour one needs `pixels` and `stride` aligned to four bytes. After KEEL_INVALID the canvas is
 * 0 by 0, and safe to draw on. */
keel_status keel_canvas_init(keel_canvas *canvas, keel_canvas_format format, void *pixels, int32_t width,
                             int32_t height, int32_t stride);

/* Clips to the part of `region` that is on the canvas. Returns the clip that it replaces, to be set again later. */
keel_region keel_canvas_set_clip(keel_canvas *canvas, keel_region region);

/* Replaces all within the clip, alpha too, without blending. */
void keel_canvas_clear(keel_canvas *canvas, keel_color color);

/* 0 outside the canvas. */
keel_color keel_canvas_get_pixel(const keel_canvas *canvas, int32_t x, int32_t y);
/* Blends, as every shape does. */
void keel_canvas_set_pixel(keel_canvas *canvas, int32_t x, int32_t y, keel_color color);

/* One pixel wide, from the pixel that holds `from` to the one that holds `to`, both included. */
void keel_canvas_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, keel_color color);
/* With round ends. A `width` of 1 or less gives keel_canvas_line. */
void keel_canvas_thick_line(keel_canvas *canvas, keel_vec2 from, keel_vec2 to, float width, keel_color color);

/* The outline of a rectangle, panel, circle or ellipse is the outermost pixels of the filled shape. */
void keel_canvas_fill_rect(keel_canvas *canvas, keel_region rect, keel_color color);
void keel_canvas_outline_rect(keel_canvas *canvas, keel_region rect, keel_color color);
/* A panel is a rectangle with corners rounded to `radius`. */
void keel_canvas_fill_panel(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color color);
void keel_canvas_outline_panel(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color color);
void keel_canvas_fill_circle(keel_canvas *canvas, keel_vec2 center, float radius, keel_color color);
void keel_canvas_outline_circle(keel_canvas *canvas, keel_vec2 center, float radius, keel_color color);
void keel_canvas_fill_ellipse(keel_canvas *canvas, keel_vec2 center, keel_vec2 radii, keel_color color);
void keel_canvas_outline_ellipse(keel_canvas *canvas, keel_vec2 center, keel_vec2 radii, keel_color color);
/* The part of a circle that lies outside a smaller one. */
void keel_canvas_fill_ring(keel_canvas *canvas, keel_vec2 center, float inner_radius, float outer_radius,
                           keel_color color);

/* A panel for words to stand on, with an edge unless `border` is 0. Text cannot be read over dither, so on the 1-bit
 * canvas it is black, and its edge white. */
void keel_canvas_plate(keel_canvas *canvas, keel_region rect, int32_t radius, keel_color ground, keel_color border);

/* Triangles and polygons that share an edge leave no gap and do not overlap. A polygon may be concave or cross itself
 * (even-odd rule), and have any number of points; past 128, filling it costs its points times its rows. An outline is
 * a line along each edge, so where two edges meet at a sharp angle or cross, they share pixels. */
void keel_canvas_fill_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color);
void keel_canvas_outline_triangle(keel_canvas *canvas, keel_vec2 a, keel_vec2 b, keel_vec2 c, keel_color color);
void keel_canvas_fill_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color);
void keel_canvas_outline_polygon(keel_canvas *canvas, const keel_vec2 *points, int32_t count, keel_color color);

/* Paints `set` where the pattern's bits are set and `unset` elsewhere. For other shapes, use `holes`. */
void keel_canvas_fill_pattern(keel_canvas *canvas, keel_region rect, keel_pattern pattern, keel_color set,
                              keel_color unset);

/* Writes the whole canvas to `width` * `height` colours, row after row. A 1-bit canvas comes out as `black` and
 * `white`. */
void keel_canvas_to_colors(const keel_canvas *canvas, keel_color *colors, keel_color black, keel_color white);

/* The Bayer pattern with `level` of its 64 bits set. Each level holds the bits of the one below. */
keel_pattern keel_pattern_bayer(int32_t level);

/* From 0 to 255, by the weights of Rec. 601, ignoring alpha. */
int32_t keel_color_brightness(keel_color color);
/* Blends all four channels; `fraction` is clamped to 0..1. */
keel_color keel_color_lerp(keel_color a, keel_color b, float fraction);
/* Scales alpha by `opacity`, which is clamped to 0..1. */
keel_color keel_color_fade(keel_color color, float opacity);

KEEL_END_DECLS

#endif
