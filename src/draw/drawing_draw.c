/* Draws a drawing's items in order. A layer is drawn straight onto the canvas, after what lies under it has been
 * copied; putting that copy back, outside the layer's clip or in part, gives what a surface of its own would. */
#include "draw/affine.h"
#include "draw/block.h"
#include "draw/ink.h"
#include "draw/painter.h"

#include <string.h>

/* What the poses make of a run of items. */
typedef struct stance {
    keel_transform transform; /* from the drawing to the canvas */
    keel_color tint;
    int32_t end; /* of the run */
} stance;

typedef struct scene {
    keel_painter *painter;
    keel_drawing_tables tables;
    keel_transform transform;
    keel_drawing_style style;
    int32_t outermost_part; /* poses of those before it are ignored */
    int32_t depth;          /* of the open layers */
    int32_t layer_bytes;    /* that they use */
    uint32_t opacity;       /* on the 1-bit canvas, that of the open layers */
} scene;

/* The pose, of a part that holds `item`, that comes next from the outside in after `previous`. */
static const keel_drawing_pose *next_pose(const scene *view, int32_t item, const keel_drawing_pose *previous,
                                          int32_t *end)
{
    const keel_drawing_pose *best = NULL;
    for (int32_t i = 0; i < view->style.pose_count; i++) {
        const keel_drawing_pose *pose = &view->style.poses[i];
        if (!keel_within(pose->part, view->outermost_part, view->tables.header->drawing.part_count - 1)) {
            continue;
        }
        const keel_stored_part *part = &view->tables.parts[pose->part];
        if (item < part->end) {
            *end = keel_min_int(*end, item < part->first ? part->first : part->end);
        }
        bool is_later = !previous || pose->part > previous->part || (pose->part == previous->part && pose > previous);
        if (item >= part->first && item < part->end && is_later && (!best || pose->part < best->part)) {
            best = pose;
        }
    }
    return best;
}

static stance stance_at(const scene *view, int32_t item)
{
    stance result = {view->transform, view->style.tint | KEEL_BLACK, INT32_MAX};
    for (const keel_drawing_pose *pose = NULL; (pose = next_pose(view, item, pose, &result.end));) {
        result.transform = keel_transform_then(pose->transform, result.transform);
        result.tint = pose->tint ? keel_modulate(result.tint, pose->tint) : result.tint;
    }
    return result;
}

/* Stored bounds are those of lines that stray a little from their curves. */
static keel_rect placed_bounds(const keel_transform *transform, keel_rect bounds)
{
    return keel_affine_rect(transform, keel_bounds_grow(bounds, 1e-3f * keel_bounds_span(bounds)));
}

static bool is_flat(const keel_transform *transform)
{
    return keel_vec2_cross(transform->x_axis, transform->y_axis) == 0.0f;
}

/* Around the shapes from `first` to `end`, wherever their poses put them. */
static keel_region posed_box(const scene *view, int32_t first, int32_t end)
{
    keel_rect bounds = keel_bounds_none();
    stance pose = {.end = first};
    for (int32_t i = first; i < end; i++) {
        pose = i < pose.end ? pose : stance_at(view, i);
        keel_rect placed = placed_bounds(&pose.transform, view->tables.items[i].bounds);
        if (view->tables.items[i].kind != KEEL_ITEM_LAYER && !is_flat(&pose.transform) &&
            keel_is_finite(keel_bounds_span(placed))) {
            bounds = keel_bounds_union(bounds, placed);
        }
    }
    return keel_painter_box(view->painter, bounds);
}

static void load_brush(const scene *view, const keel_stored_item *item, const stance *pose)
{
    keel_brush *brush = &view->painter->brush;
    keel_color tint = view->opacity < 255 ? keel_modulate(pose->tint, view->opacity << 24 | 0xFFFFFF) : pose->tint;
    keel_color color = tint == KEEL_WHITE ? item->color : keel_modulate(item->color, tint);
    brush->even_odd = item->rule == KEEL_FILL_EVEN_ODD;
    if (item->gradient < 0) {
        keel_brush_load_color(brush, color);
        return;
    }
    const keel_stored_gradient *gradient = &view->tables.gradients[item->gradient];
    keel_paint paint = {(keel_paint_kind)gradient->kind,
                        color,
                        view->tables.stops + gradient->first_stop,
                        gradient->stop_count,
                        (keel_paint_spread)gradient->spread,
                        gradient->focus,
                        gradient->placement};
    keel_brush_load(brush, &paint, &pose->transform);
}

static void draw_shape(const scene *view, const keel_stored_item *item, const stance *pose)
{
    keel_region box = keel_painter_box(view->painter, placed_bounds(&pose->transform, item->bounds));
    if (box.width == 0) {
        return;
    }
    view->painter->canvas->counts.shapes++;
    load_brush(view, item, pose);
    keel_figure figure = {view->tables.nodes + item->first_node, item->node_count, &pose->transform};
    keel_transform placement;
    keel_stroke stroke;
    if (item->kind == KEEL_ITEM_STROKE) {
        const keel_stored_stroke *stored = &view->tables.strokes[item->link];
        placement = keel_transform_then(stored->placement, pose->transform);
        stroke = (keel_stroke){stored->width, (keel_stroke_join)stored->join, (keel_stroke_cap)stored->cap,
                               stored->miter_limit};
        figure.transform = &placement;
        figure.stroke = &stroke;
    }
    keel_painter_paint(view->painter, &figure, box);
}

static int32_t underlay_stride(const keel_canvas *canvas, keel_region box)
{
    int32_t columns = box.x % KEEL_STRIP_COLUMNS + box.width;
    return canvas->format == KEEL_CANVAS_MONO ? (columns + 7) / 8 : columns * (int32_t)sizeof(keel_color);
}

static keel_underlay copy_underlay(scene *view, keel_region box)
{
    const keel_canvas *canvas = view->painter->canvas;
    keel_underlay underlay = {view->painter->layer_memory + view->layer_bytes, underlay_stride(canvas, box), box};
    int32_t strip = box.x / KEEL_STRIP_COLUMNS;
    int32_t offset =
        canvas->format == KEEL_CANVAS_MONO ? strip : strip * (int32_t)sizeof(keel_color[KEEL_STRIP_COLUMNS]);
    for (int32_t row = 0; row < box.height; row++) {
        memcpy(underlay.pixels + (ptrdiff_t)row * underlay.stride, keel_canvas_row(canvas, box.y + row) + offset,
               (size_t)underlay.stride);
    }
    view->layer_bytes += box.height * underlay.stride;
    return underlay;
}

/* On the 1-bit canvas opacity needs no copy: every shape has the same screen door, so each hides those under it. */
static void open_layer(scene *view, const keel_stored_item *item, const keel_transform *transform, keel_region box)
{
    keel_painter *painter = view->painter;
    keel_open_layer *layer = &painter->layers[view->depth++];
    *layer = (keel_open_layer){item, *transform, .outer_clip = painter->clip, .outer_opacity = view->opacity};
    if (painter->canvas->format == KEEL_CANVAS_MONO) {
        view->opacity = keel_divide_255(view->opacity * (item->color >> 24));
    }
    if (painter->canvas->format == KEEL_CANVAS_COLOR || item->node_count > 0) {
        layer->underlay = copy_underlay(view, box);
    }
    painter->clip = box;
}

static void close_layer(scene *view)
{
    keel_painter *painter = view->painter;
    const keel_open_layer *layer = &painter->layers[--view->depth];
    if (layer->underlay.pixels) {
        static const keel_outline_node all[] = {{{0, 0}, KEEL_OUTLINE_MOVE},
                                                {{KEEL_CANVAS_MAX_SIDE, 0}, KEEL_OUTLINE_LINE},
                                                {{KEEL_CANVAS_MAX_SIDE, KEEL_CANVAS_MAX_SIDE}, KEEL_OUTLINE_LINE},
                                                {{0, KEEL_CANVAS_MAX_SIDE}, KEEL_OUTLINE_LINE}};
        const keel_transform identity = keel_transform_identity();
        const keel_stored_item *item = layer->item;
        keel_figure clip = {view->tables.nodes + item->first_node, item->node_count, &layer->transform};
        keel_brush_load_color(&painter->brush, painter->canvas->format == KEEL_CANVAS_MONO ? KEEL_WHITE : item->color);
        painter->brush.even_odd = item->rule == KEEL_FILL_EVEN_ODD;
        painter->brush.underlay = &layer->underlay;
        keel_painter_paint(painter, clip.count ? &clip : &(keel_figure){all, 4, &identity}, layer->underlay.box);
        view->layer_bytes -= layer->underlay.box.height * layer->underlay.stride;
    }
    painter->clip = layer->outer_clip;
    view->opacity = layer->outer_opacity;
}

static void draw_items(scene *view, int32_t first, int32_t end)
{
    const int32_t outer_depth = view->depth;
    stance pose = {.end = first};
    for (int32_t i = first; i < end;) {
        const keel_stored_item *item = &view->tables.items[i];
        pose = i < pose.end ? pose : stance_at(view, i);
        if (is_flat(&pose.transform)) {
            i = item->kind == KEEL_ITEM_LAYER ? item->link : i + 1;
        } else if (item->kind == KEEL_ITEM_LAYER) {
            keel_region box = item->link <= pose.end
                                  ? keel_painter_box(view->painter, placed_bounds(&pose.transform, item->bounds))
                                  : posed_box(view, i, item->link);
            if (box.width > 0) {
                open_layer(view, item, &pose.transform, box);
            }
            i = box.width > 0 ? i + 1 : item->link;
        } else {
            draw_shape(view, item, &pose);
            i++;
        }
        while (view->depth > outer_depth && (view->painter->layers[view->depth - 1].item->link <= i || i >= end)) {
            close_layer(view);
        }
    }
}

/* Goes over the drawing once for each block of pixels whose layers fit in the painter's memory. */
static void draw_in_blocks(scene *view, int32_t first, int32_t end, keel_region box)
{
    keel_painter *painter = view->painter;
    const keel_stored_item fade = {KEEL_ITEM_LAYER, .color = view->style.tint};
    const bool fades = view->style.tint < KEEL_BLACK;
    int32_t bytes_a_layer = painter->layer_capacity / (view->tables.header->layer_depth + fades);
    int32_t columns = keel_min_int(box.width, (bytes_a_layer / (int32_t)sizeof(keel_color) & -KEEL_STRIP_COLUMNS) -
                                                  KEEL_STRIP_COLUMNS);
    int32_t rows = bytes_a_layer / underlay_stride(painter->canvas, (keel_region){box.x, 0, columns, 1});
    for (int32_t y = box.y; y < box.y + box.height; y += rows) {
        for (int32_t x = box.x; x < box.x + box.width; x += columns) {
            painter->clip = keel_region_intersect(box, (keel_region){x, y, columns, keel_min_int(rows, box.height)});
            if (fades) {
                open_layer(view, &fade, &view->transform, painter->clip);
            }
            draw_items(view, first, end);
            if (fades) {
                close_layer(view);
            }
        }
    }
}

static void draw_part(keel_painter *painter, const keel_drawing *drawing, const keel_stored_part *part, int32_t index,
                      const keel_transform *transform, const keel_drawing_style *style)
{
    scene view = {painter, keel_drawing_open(drawing), *transform, .outermost_part = index, .opacity = 255};
    view.style = style ? *style : view.style;
    view.style.tint = view.style.tint ? view.style.tint : KEEL_WHITE;
    view.style.pose_count = view.style.poses ? view.style.pose_count : 0;
    painter->clip = painter->canvas->clip;
    bool has_layers = view.tables.header->layer_depth > 0 || view.style.tint < KEEL_BLACK;
    keel_region box = painter->clip;
    if (view.style.pose_count <= 0) {
        box = keel_painter_box(painter, placed_bounds(transform, part->bounds));
    } else if (has_layers) {
        box = posed_box(&view, part->first, part->end);
    }
    if (box.width == 0 || view.style.tint >> 24 == 0) {
        return;
    }
    if (has_layers) {
        draw_in_blocks(&view, part->first, part->end, box);
    } else {
        draw_items(&view, part->first, part->end);
    }
}

void keel_drawing_draw(keel_painter *painter, const keel_drawing *drawing, keel_transform transform,
                       const keel_drawing_style *style)
{
    if (painter && drawing) {
        keel_stored_part whole = {.end = keel_drawing_open(drawing).header->item_count, .bounds = drawing->bounds};
        draw_part(painter, drawing, &whole, 0, &transform, style);
    }
}

void keel_drawing_draw_part(keel_painter *painter, const keel_drawing *drawing, int32_t part, keel_transform transform,
                            const keel_drawing_style *style)
{
    if (painter && drawing && keel_within(part, 0, drawing->part_count - 1)) {
        draw_part(painter, drawing, &keel_drawing_open(drawing).parts[part], part, &transform, style);
    }
}
