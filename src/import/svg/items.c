/* Adds shapes and layers to the drawing. */
#include "import/svg/svg.h"

#include <string.h>

static int32_t item_count(const svg_reader *svg)
{
    return SVG_COUNT(svg->items, keel_stored_item);
}

static int32_t node_count(const svg_reader *svg)
{
    return SVG_COUNT(svg->nodes, keel_outline_node);
}

svg_output keel_svg_begin_output(const svg_reader *svg)
{
    return (svg_output){item_count(svg), SVG_COUNT(svg->parts, keel_stored_part), keel_bounds_none(),
                        keel_bounds_none()};
}

void keel_svg_merge_output(svg_output *whole, const svg_output *part)
{
    whole->drawn = keel_bounds_union(whole->drawn, part->drawn);
    whole->extent = keel_bounds_union(whole->extent, part->extent);
    whole->layer_depth = keel_max_int(whole->layer_depth, part->layer_depth);
}

static bool holds(keel_rect outer, keel_rect inner)
{
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

static bool is_in_range(svg_reader *svg, const svg_element *element, const keel_outline *outline,
                        keel_transform transform, float pen_width)
{
    bool near =
        keel_affine_is_finite(&transform) && pen_width * keel_affine_stretch(&transform) <= KEEL_SVG_COORDINATE_LIMIT;
    const keel_rect range = keel_bounds_grow((keel_rect){0}, KEEL_SVG_COORDINATE_LIMIT);
    for (int32_t i = 0; i < outline->count; i++) {
        near &= keel_rect_contains(range, outline->nodes[i].point) &&
                keel_rect_contains(range, keel_affine_point(&transform, outline->nodes[i].point));
    }
    if (!near) {
        keel_svg_fail(svg, element, KEEL_LIMIT,
                      "it reaches past the limit of %.0f units from the origin; scale it down",
                      (double)KEEL_SVG_COORDINATE_LIMIT);
    }
    return near;
}

static void store_nodes(svg_reader *svg, const keel_outline *outline, keel_transform transform)
{
    for (int32_t i = 0; i < outline->count; i++) {
        keel_outline_node node = {keel_affine_point(&transform, outline->nodes[i].point), outline->nodes[i].verb};
        keel_buffer_add(&svg->nodes, &node, sizeof node);
    }
}

/* A shape in the making. */
typedef struct shape {
    svg_element *element;
    const svg_style *style;
    keel_transform transform;
    keel_rect own_bounds; /* of its fill, before the transform; only if it has a gradient */
} shape;

static keel_color color_of(const svg_paint *paint, const svg_style *style)
{
    return keel_color_fade(paint->is_current_color ? style->color : paint->color, paint->opacity);
}

/* Gives `item` its paint and nodes, and adds it, unless none of it would show. */
static bool add_item(svg_reader *svg, const shape *source, keel_stored_item item, const keel_outline *outline,
                     svg_output *output)
{
    const svg_paint *paint = item.kind == KEEL_ITEM_FILL ? &source->style->fill : &source->style->stroke;
    item.color = color_of(paint, source->style);
    if (item.color >> 24 == 0 || item.bounds.min.x == item.bounds.max.x || item.bounds.min.y == item.bounds.max.y ||
        !keel_rect_overlaps(item.bounds, svg->page)) {
        return false;
    }
    item.gradient = paint->gradient ? keel_svg_add_gradient(svg, paint->gradient, source->own_bounds, source->transform,
                                                            source->style->viewport)
                                    : -1;
    if (paint->gradient && item.gradient < 0) {
        return false;
    }
    item.first_node = node_count(svg);
    store_nodes(svg, outline, item.kind == KEEL_ITEM_FILL ? source->transform : keel_transform_identity());
    item.node_count = node_count(svg) - item.first_node;
    keel_buffer_add(&svg->items, &item, sizeof item);
    output->drawn = keel_bounds_union(output->drawn, item.bounds);
    return true;
}

static void add_stroke(svg_reader *svg, const shape *source, keel_outline outline, svg_output *output)
{
    const keel_stroke *pen = &source->style->pen;
    if (source->style->dashes) {
        outline = keel_svg_dash(svg, source->element, outline, source->style);
    }
    keel_stored_item item = {KEEL_ITEM_STROKE, .link = SVG_COUNT(svg->strokes, keel_stored_stroke),
                             .bounds = keel_outline_bounds(&outline, source->transform, pen)};
    if (add_item(svg, source, item, &outline, output)) {
        keel_stored_stroke stroke = {source->transform, pen->width, pen->miter_limit, (uint16_t)pen->join,
                                     (uint16_t)pen->cap};
        keel_buffer_add(&svg->strokes, &stroke, sizeof stroke);
    }
}

void keel_svg_add_shape(svg_reader *svg, svg_element *element, const svg_style *style, keel_transform transform,
                        svg_output *output)
{
    keel_outline outline = keel_svg_outline(svg, element, style->viewport);
    bool is_stroked = style->pen.width > 0.0f && color_of(&style->stroke, style) >> 24;
    if (outline.count < 2 || !is_in_range(svg, element, &outline, transform, is_stroked ? style->pen.width : 0.0f)) {
        return;
    }
    shape source = {element, style, transform};
    if (style->fill.gradient || style->stroke.gradient) {
        source.own_bounds = keel_outline_bounds(&outline, keel_transform_identity(), NULL);
    }
    keel_stored_item fill = {KEEL_ITEM_FILL, (uint16_t)style->fill_rule,
                             .bounds = keel_outline_bounds(&outline, transform, NULL)};
    if (!style->hidden && outline.count > 2) {
        add_item(svg, &source, fill, &outline, output);
    }
    if (!style->hidden && is_stroked) {
        add_stroke(svg, &source, outline, output);
    }
    if (style->stroke_first && item_count(svg) - output->first_item == 2) {
        keel_stored_item *items = SVG_ITEMS(svg->items, keel_stored_item) + output->first_item, first = items[0];
        items[0] = items[1];
        items[1] = first;
    }
    output->extent = keel_bounds_union(fill.bounds, output->drawn);
    keel_svg_crop(svg, element, svg->page, keel_transform_identity(), output);
}

/* Puts the layer before the output's items, which all move up by one. */
static void add_layer(svg_reader *svg, const svg_element *element, keel_stored_item layer, svg_output *output)
{
    if (++output->layer_depth > KEEL_DRAWING_MAX_LAYER_DEPTH) {
        keel_svg_fail(svg, element, KEEL_LIMIT,
                      "clipped and translucent groups lie past the limit of %d deep; ungroup some",
                      KEEL_DRAWING_MAX_LAYER_DEPTH);
    }
    if (!keel_buffer_grow(&svg->items, sizeof layer)) {
        return;
    }
    keel_stored_item *items = SVG_ITEMS(svg->items, keel_stored_item);
    for (int32_t i = item_count(svg) - 1; i > output->first_item; i--) {
        items[i] = items[i - 1];
        items[i].link += items[i].kind == KEEL_ITEM_LAYER;
    }
    for (int32_t i = output->first_part; i < SVG_COUNT(svg->parts, keel_stored_part); i++) {
        SVG_ITEMS(svg->parts, keel_stored_part)[i].first++;
        SVG_ITEMS(svg->parts, keel_stored_part)[i].end++;
    }
    layer.kind = KEEL_ITEM_LAYER;
    layer.gradient = -1;
    layer.link = item_count(svg);
    layer.bounds = output->drawn;
    items[output->first_item] = layer;
}

void keel_svg_fade(svg_reader *svg, const svg_element *element, float opacity, svg_output *output)
{
    int32_t count = item_count(svg) - output->first_item;
    if (opacity >= 1.0f || count == 0) {
        return;
    }
    keel_stored_item *first = SVG_ITEMS(svg->items, keel_stored_item) + output->first_item;
    if (count == 1 || (first->kind == KEEL_ITEM_LAYER && first->link == item_count(svg))) {
        first->color = keel_color_fade(first->color, opacity);
    } else {
        add_layer(svg, element, (keel_stored_item){.color = keel_color_fade(KEEL_WHITE, opacity)}, output);
    }
}

svg_clip keel_svg_begin_clip(const svg_reader *svg)
{
    return (svg_clip){node_count(svg)};
}

/* Twice the area within the control points, which is positive if they run clockwise. */
static float winding_area(const keel_outline_node *nodes, int32_t count)
{
    float area = 0.0f;
    keel_vec2 start = nodes[0].point;
    for (int32_t i = 1; i < count; i++) {
        start = nodes[i].verb == KEEL_OUTLINE_MOVE ? nodes[i].point : start;
        area += keel_vec2_cross(keel_vec2_sub(nodes[i - 1].point, start), keel_vec2_sub(nodes[i].point, start));
    }
    return area;
}

/* A verb describes the way to its point, so backwards it belongs to the point before. */
static void reverse(keel_outline_node *nodes, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        uint32_t verb = i + 1 < count ? nodes[i + 1].verb : KEEL_OUTLINE_MOVE;
        nodes[i].verb = verb == KEEL_OUTLINE_CLOSE ? KEEL_OUTLINE_LINE : verb;
    }
    for (int32_t i = 0; i < count / 2; i++) {
        keel_outline_node node = nodes[i];
        nodes[i] = nodes[count - 1 - i];
        nodes[count - 1 - i] = node;
    }
}

/* Shapes that all run clockwise make their union under the nonzero rule. */
void keel_svg_add_to_clip(svg_reader *svg, svg_element *element, svg_clip *clip, const keel_outline *outline,
                          keel_transform transform, keel_fill_rule rule)
{
    if (outline->count < 3 || !is_in_range(svg, element, outline, transform, 0.0f)) {
        return;
    }
    if (winding_area(outline->nodes, outline->count) * keel_vec2_cross(transform.x_axis, transform.y_axis) < 0.0f) {
        reverse(outline->nodes, outline->count);
    }
    store_nodes(svg, outline, transform);
    clip->rule = rule == KEEL_FILL_EVEN_ODD ? rule : clip->rule;
    if (clip->shape_count++ > 0 && clip->rule == KEEL_FILL_EVEN_ODD) {
        keel_svg_warn(svg, element, SVG_CLIP_RULE,
                      "under clip-rule evenodd, the shapes of a clip path cancel where they overlap; unite them");
    }
}

static bool is_upright_rectangle(const keel_outline *outline, keel_rect bounds)
{
    uint32_t corners = 0;
    for (int32_t i = 0; i < outline->count; i++) {
        keel_vec2 point = outline->nodes[i].point, before = outline->nodes[i - (i > 0)].point;
        bool left = point.x == bounds.min.x, top = point.y == bounds.min.y;
        if ((!left && point.x != bounds.max.x) || (!top && point.y != bounds.max.y) ||
            (point.x != before.x && point.y != before.y) || (i > 0 && outline->nodes[i].verb == KEEL_OUTLINE_MOVE)) {
            return false;
        }
        corners |= 1u << (left + 2 * top);
    }
    return corners == 15 && outline->count <= 6;
}

/* Editors round their numbers, so art that fills a frame often pokes out by a hair. */
static bool nearly_holds(keel_rect outer, keel_rect inner)
{
    return holds(keel_bounds_grow(outer, 2e-4f * keel_bounds_span(outer)), inner);
}

void keel_svg_clip(svg_reader *svg, const svg_element *element, const svg_clip *clip, svg_output *output)
{
    if (node_count(svg) == clip->first_node) {
        keel_buffer_grow(&svg->nodes, sizeof(keel_outline_node)); /* a lone move, which lets nothing through */
    }
    if (svg->nodes.failed) {
        return;
    }
    keel_outline outline = {SVG_ITEMS(svg->nodes, keel_outline_node) + clip->first_node,
                            node_count(svg) - clip->first_node};
    keel_rect bounds = keel_outline_bounds(&outline, keel_transform_identity(), NULL);
    if (item_count(svg) == output->first_item ||
        (is_upright_rectangle(&outline, bounds) && nearly_holds(bounds, output->drawn))) {
        svg->nodes.size = (size_t)clip->first_node * sizeof(keel_outline_node);
        return;
    }
    keel_rect *drawn = &output->drawn;
    drawn->min = (keel_vec2){keel_clamp(bounds.min.x, drawn->min.x, drawn->max.x),
                             keel_clamp(bounds.min.y, drawn->min.y, drawn->max.y)};
    drawn->max = (keel_vec2){keel_clamp(bounds.max.x, drawn->min.x, drawn->max.x),
                             keel_clamp(bounds.max.y, drawn->min.y, drawn->max.y)};
    output->extent = *drawn;
    add_layer(
        svg, element,
        (keel_stored_item){.rule = (uint16_t)clip->rule, KEEL_WHITE, .first_node = clip->first_node, outline.count},
        output);
}

void keel_svg_crop(svg_reader *svg, svg_element *element, keel_rect rect, keel_transform transform, svg_output *output)
{
    if (!keel_is_finite(keel_bounds_span(rect))) {
        return;
    }
    keel_outline_node nodes[KEEL_OUTLINE_SHAPE_NODES];
    keel_outline outline = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_rect(&outline, rect, (keel_vec2){0});
    svg_clip clip = keel_svg_begin_clip(svg);
    keel_svg_add_to_clip(svg, element, &clip, &outline, transform, KEEL_FILL_NONZERO);
    keel_svg_clip(svg, element, &clip, output);
}
