/* How a drawing is stored: the header, then the tables in the order of their counts, then the parts' names. */
#ifndef KEEL_DRAW_DRAWING_FORMAT_H
#define KEEL_DRAW_DRAWING_FORMAT_H

#include "keel/drawing.h"

enum { KEEL_DRAWING_MAX_LAYER_DEPTH = 16 };

typedef struct keel_drawing_header {
    keel_drawing drawing; /* which ends in the count of parts */
    int32_t item_count, stroke_count, gradient_count, stop_count, node_count, name_bytes;
    int32_t layer_depth; /* the most that are open at once */
} keel_drawing_header;

typedef struct keel_stored_part {
    int32_t name;       /* an offset among the names */
    int32_t first, end; /* its items */
    keel_rect bounds;
    keel_vec2 pivot;
} keel_stored_part;

typedef enum keel_item_kind {
    KEEL_ITEM_FILL,
    KEEL_ITEM_STROKE,
    KEEL_ITEM_LAYER /* the items after it show as one: through its path, if it has one, and at its colour's alpha */
} keel_item_kind;

typedef struct keel_stored_item {
    uint16_t kind, rule;
    keel_color color;
    int32_t gradient; /* or -1 */
    int32_t link;     /* a stroke's index among the strokes, or the item before which a layer ends */
    int32_t first_node, node_count;
    keel_rect bounds;
} keel_stored_item;

/* A stroked path keeps its own space, in which the pen is round. Other paths are in the drawing's. */
typedef struct keel_stored_stroke {
    keel_transform placement;
    float width, miter_limit;
    uint16_t join, cap;
} keel_stored_stroke;

typedef struct keel_stored_gradient {
    keel_transform placement; /* to the drawing's space */
    keel_vec2 focus;
    uint16_t kind, spread;
    int32_t first_stop, stop_count;
} keel_stored_gradient;

typedef struct keel_drawing_tables {
    const keel_drawing_header *header;
    const keel_stored_part *parts;
    const keel_stored_item *items;
    const keel_stored_stroke *strokes;
    const keel_stored_gradient *gradients;
    const keel_gradient_stop *stops;
    const keel_outline_node *nodes;
    const char *names;
} keel_drawing_tables;

static inline keel_drawing_tables keel_drawing_open(const keel_drawing *drawing)
{
    keel_drawing_tables tables = {(const keel_drawing_header *)drawing};
    tables.parts = (const keel_stored_part *)(tables.header + 1);
    tables.items = (const keel_stored_item *)(tables.parts + drawing->part_count);
    tables.strokes = (const keel_stored_stroke *)(tables.items + tables.header->item_count);
    tables.gradients = (const keel_stored_gradient *)(tables.strokes + tables.header->stroke_count);
    tables.stops = (const keel_gradient_stop *)(tables.gradients + tables.header->gradient_count);
    tables.nodes = (const keel_outline_node *)(tables.stops + tables.header->stop_count);
    tables.names = (const char *)(tables.nodes + tables.header->node_count);
    return tables;
}

#endif
