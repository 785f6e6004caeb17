/* The scan converter. Each edge adds to a grid of cells how much it changes the cover from one row to the next, so a
 * running sum down a column is the exact area covered in each pixel, times the winding. Edges may come in any order.
 * Cells are kept in strips eight columns wide, and a strip is painted only between its highest and lowest edge. */
#ifndef KEEL_DRAW_PAINTER_H
#define KEEL_DRAW_PAINTER_H

#include "base/simd.h"
#include "draw/drawing_format.h"

#ifdef __GNUC__
#define KEEL_ALWAYS_INLINE __attribute__((always_inline)) static inline
#else
#define KEEL_ALWAYS_INLINE static inline
#endif

enum {
    KEEL_COVER_FULL = 1 << 15,
    KEEL_STRIP_COLUMNS = 8,
    KEEL_BAND_ROWS = 32,
    KEEL_WINDOW_STRIPS = 128,
    KEEL_WINDOW_ROWS = 31 * KEEL_BAND_ROWS, /* the last of a word's 32 bands is for the row under the window */
    KEEL_EDGE_BATCH = 128
};

/* Edges that wait to become cells, in the window's pixels and within it. */
typedef struct keel_edges {
    float from_x[KEEL_EDGE_BATCH], from_y[KEEL_EDGE_BATCH], to_x[KEEL_EDGE_BATCH], to_y[KEEL_EDGE_BATCH];
} keel_edges;

typedef struct keel_cell_strip {
    uint32_t sums[KEEL_STRIP_COLUMNS]; /* down to the last row painted; they wrap, and read as signed */
    int32_t top, bottom;               /* edges touch the rows from `top` to `bottom`, where the sums return to 0 */
    uint32_t busy_bands;               /* a bit for each band of rows that an edge touches */
} keel_cell_strip;

/* Rows of one strip, at their place on the canvas. */
typedef struct keel_cell_tile {
    int32_t x, y, rows;
    uint32_t *sums;
    uint32_t *cells; /* NULL if they are all 0; painting leaves them so */
} keel_cell_tile;

/* A gradient from one stop to the next. */
typedef struct keel_color_ramp {
    float start, rate;
    keel_color from, to;
} keel_color_ramp;

/* A copy of part of the canvas, from before a layer was drawn over it. */
typedef struct keel_underlay {
    uint8_t *pixels; /* laid out as the canvas's are, from the strip that holds the box's left edge */
    int32_t stride;
    keel_region box;
} keel_underlay;

/* A paint made ready for the canvas. */
typedef struct keel_brush {
    keel_paint_kind kind;
    keel_color color;
    bool even_odd;
    /* If set, this is painted wherever the shape is not, and through the shape as far as `color` is translucent. */
    const keel_underlay *underlay;
    keel_paint_spread spread;
    keel_transform to_gradient; /* from a pixel's column and row to its centre's offset from the focus */
    keel_vec2 focus;
    float focus_room; /* 1 less the square of the focus's distance from the centre */
    int32_t ramp_count;
    keel_color_ramp ramps[KEEL_GRADIENT_MAX_STOPS + 1];
} keel_brush;

/* A layer of a drawing that is being drawn. */
typedef struct keel_open_layer {
    const keel_stored_item *item;
    keel_transform transform;
    keel_underlay underlay;
    keel_region outer_clip;
    uint32_t outer_opacity;
} keel_open_layer;

struct keel_painter {
    keel_canvas *canvas;
    bool antialias;
    keel_region clip;   /* the canvas's, or a part of it */
    keel_region window; /* the part of the clip that the cells stand for; strip 0 holds its left edge */
    uint32_t *cells;    /* strip after strip, each a row taller than the window */
    int32_t cell_capacity;
    int32_t cells_zeroed; /* only as many are cleared as have been needed */
    uint8_t *layer_memory;
    int32_t layer_capacity;
    int32_t edge_count;
    keel_edges edges;
    keel_cell_strip strips[KEEL_WINDOW_STRIPS];
    keel_brush brush;
    keel_color row_colors[KEEL_WINDOW_ROWS]; /* down the window, while the brush is level */
    keel_open_layer layers[KEEL_DRAWING_MAX_LAYER_DEPTH + 1];
};

/* A path as it is to be traced. */
typedef struct keel_figure {
    const keel_outline_node *nodes;
    int32_t count;
    const keel_transform *transform;
    const keel_stroke *stroke; /* NULL for a fill */
} keel_figure;

/* The pixels of the painter's clip under `bounds`, widened to whole strips as far as the clip allows. */
keel_region keel_painter_box(const keel_painter *painter, keel_rect bounds);

/* Paints the part of the figure that is in `box` with the painter's brush. */
void keel_painter_paint(keel_painter *painter, const keel_figure *figure, keel_region box);

/* Turns the waiting edges into cells. */
void keel_painter_flush(keel_painter *painter);

/* `transform` takes the path that the paint belongs to onto the canvas. */
void keel_brush_load(keel_brush *brush, const keel_paint *paint, const keel_transform *transform);

static inline void keel_brush_load_color(keel_brush *brush, keel_color color)
{
    brush->kind = KEEL_PAINT_SOLID;
    brush->color = color;
    brush->underlay = NULL;
}

/* True for a gradient that changes only from row to row, as a sky's does. */
static inline bool keel_brush_is_level(const keel_brush *brush)
{
    return brush->kind == KEEL_PAINT_LINEAR && brush->to_gradient.x_axis.x == 0.0f;
}

/* The colour of a gradient at a pixel. */
keel_color keel_brush_gradient_at(const keel_brush *brush, int32_t x, int32_t y);

/* Notes that an edge changes the cells of a strip from row `top` to row `bottom`, which lie in `bands`. */
static inline void keel_strip_touch(keel_cell_strip *strip, int32_t top, int32_t bottom, uint32_t bands)
{
    strip->top = keel_min_int(strip->top, top);
    strip->bottom = keel_max_int(strip->bottom, bottom);
    strip->busy_bands |= bands;
}

/* False where the clip cuts through the strip. */
static inline bool keel_tile_is_whole(const keel_painter *painter, keel_cell_tile tile)
{
    return tile.x >= painter->window.x && tile.x + KEEL_STRIP_COLUMNS <= painter->window.x + painter->window.width;
}

/* Hands `paint` each tile that a shape covers, band by band so that a large one stays in the cache, and leaves the
 * strips empty. It is inline so that each kernel gets its own copy. */
KEEL_ALWAYS_INLINE void keel_painter_each_tile(keel_painter *painter,
                                               void (*paint)(const keel_painter *painter, keel_cell_tile tile))
{
    keel_region window = painter->window;
    int32_t left = window.x & -KEEL_STRIP_COLUMNS;
    for (int32_t band = 0, band_top = 0; band_top < window.height; band++, band_top += KEEL_BAND_ROWS) {
        keel_cell_strip *strip = painter->strips;
        uint32_t *cells = painter->cells;
        for (int32_t x = left; x < window.x + window.width; x += KEEL_STRIP_COLUMNS) {
            int32_t top = keel_max_int(strip->top, band_top);
            int32_t bottom = keel_min_int(strip->bottom, band_top + KEEL_BAND_ROWS);
            if (top < bottom) {
                uint32_t *busy = strip->busy_bands >> band & 1 ? cells + top * KEEL_STRIP_COLUMNS : NULL;
                paint(painter, (keel_cell_tile){x, window.y + top, bottom - top, strip->sums, busy});
                if (bottom == strip->bottom) {
                    for (int32_t i = 0; i < KEEL_STRIP_COLUMNS; i++) {
                        cells[bottom * KEEL_STRIP_COLUMNS + i] = 0;
                    }
                    *strip = (keel_cell_strip){.top = KEEL_WINDOW_ROWS};
                }
            }
            strip++;
            cells += (window.height + 1) * KEEL_STRIP_COLUMNS;
        }
    }
}

/* The kernels. The first of each pair turns the waiting edges into cells, and the second the cells into pixels. */
void keel_accumulate_portable(keel_painter *painter);
void keel_sweep_portable(keel_painter *painter);
#if KEEL_HAS_AVX2
void keel_accumulate_avx2(keel_painter *painter);
void keel_sweep_avx2(keel_painter *painter);
#endif

/* Handles every case, so the vector kernel leaves the rare ones to it. */
void keel_paint_tile_portable(const keel_painter *painter, keel_cell_tile tile);

#endif
