#include "keel/drawing.h"

#include "draw/affine.h"
#include "draw/block.h"
#include "draw/drawing_format.h"

#include <string.h>

static bool is_slice(int32_t first, int32_t count, int32_t total)
{
    return keel_within(first, 0, total) && keel_within(count, 0, total - first);
}

static bool is_rect(keel_rect rect)
{
    return keel_point_is_finite(rect.min) && keel_point_is_finite(rect.max) && rect.min.x <= rect.max.x &&
           rect.min.y <= rect.max.y;
}

static bool tables_fit(const keel_drawing_header *header)
{
    const struct {
        int32_t count;
        uint32_t each;
    } tables[] = {
        {header->drawing.part_count, sizeof(keel_stored_part)},
        {header->item_count, sizeof(keel_stored_item)},
        {header->stroke_count, sizeof(keel_stored_stroke)},
        {header->gradient_count, sizeof(keel_stored_gradient)},
        {header->stop_count, sizeof(keel_gradient_stop)},
        {header->node_count, sizeof(keel_outline_node)},
        {header->name_bytes, 1},
    };
    uint64_t size = sizeof *header;
    for (int32_t i = 0; i < KEEL_COUNT_OF(tables); i++) {
        if (tables[i].count < 0) {
            return false;
        }
        size += (uint64_t)tables[i].count * tables[i].each;
    }
    return size == header->drawing.size;
}

static bool parts_are_sound(const keel_drawing_tables *tables)
{
    const keel_drawing_header *header = tables->header;
    for (int32_t i = 0; i < header->drawing.part_count; i++) {
        const keel_stored_part *part = &tables->parts[i];
        if (!keel_within(part->name, 0, header->name_bytes - 1) || !keel_within(part->end, 0, header->item_count) ||
            !keel_within(part->first, 0, part->end) || !is_rect(part->bounds) || !keel_point_is_finite(part->pivot)) {
            return false;
        }
    }
    return header->name_bytes == 0 || tables->names[header->name_bytes - 1] == 0;
}

static bool styles_are_sound(const keel_drawing_tables *tables)
{
    for (int32_t i = 0; i < tables->header->stroke_count; i++) {
        const keel_stored_stroke *stroke = &tables->strokes[i];
        if (!keel_affine_is_finite(&stroke->placement) || !keel_is_finite(stroke->width) || stroke->width <= 0.0f ||
            stroke->join > KEEL_JOIN_BEVEL || stroke->cap > KEEL_CAP_SQUARE) {
            return false;
        }
    }
    for (int32_t i = 0; i < tables->header->gradient_count; i++) {
        const keel_stored_gradient *gradient = &tables->gradients[i];
        if (gradient->kind > KEEL_PAINT_RADIAL || gradient->spread > KEEL_SPREAD_REFLECT ||
            !is_slice(gradient->first_stop, gradient->stop_count, tables->header->stop_count)) {
            return false;
        }
    }
    return true;
}

static bool nodes_are_sound(const keel_drawing_tables *tables)
{
    for (int32_t i = 0; i < tables->header->node_count; i++) {
        if (tables->nodes[i].verb > KEEL_OUTLINE_CLOSE || !keel_point_is_finite(tables->nodes[i].point)) {
            return false;
        }
    }
    return true;
}

static bool item_is_sound(const keel_drawing_header *header, const keel_stored_item *item)
{
    return item->kind <= KEEL_ITEM_LAYER && item->rule <= KEEL_FILL_EVEN_ODD && is_rect(item->bounds) &&
           keel_within(item->gradient, -1, header->gradient_count - 1) &&
           is_slice(item->first_node, item->node_count, header->node_count) &&
           (item->kind != KEEL_ITEM_STROKE || keel_within(item->link, 0, header->stroke_count - 1));
}

/* Layers must nest, and no deeper than the header says. */
static bool items_are_sound(const keel_drawing_tables *tables)
{
    const keel_drawing_header *header = tables->header;
    int32_t ends[KEEL_DRAWING_MAX_LAYER_DEPTH + 1] = {header->item_count};
    int32_t depth = 0;
    for (int32_t i = 0; i < header->item_count; i++) {
        const keel_stored_item *item = &tables->items[i];
        while (depth > 0 && ends[depth] == i) {
            depth--;
        }
        if (!item_is_sound(header, item)) {
            return false;
        }
        if (item->kind == KEEL_ITEM_LAYER) {
            if (depth >= header->layer_depth || !keel_within(item->link, i + 1, ends[depth])) {
                return false;
            }
            ends[++depth] = item->link;
        }
    }
    return true;
}

const keel_drawing *keel_drawing_check(const void *bytes, size_t size, keel_error *error)
{
    const keel_drawing_header *header = keel_block_open(bytes, size, sizeof *header, "drawing", error);
    if (!header) {
        return NULL;
    }
    const keel_drawing *drawing = &header->drawing;
    if (!tables_fit(header) || !keel_within(header->layer_depth, 0, KEEL_DRAWING_MAX_LAYER_DEPTH) ||
        !is_rect(drawing->bounds) || !is_rect((keel_rect){.max = {drawing->width, drawing->height}})) {
        return keel_block_refuse(error, "drawing", "its header does not add up");
    }
    keel_drawing_tables tables = keel_drawing_open(drawing);
    if (!parts_are_sound(&tables)) {
        return keel_block_refuse(error, "drawing", "a part is out of range");
    }
    if (!styles_are_sound(&tables) || !nodes_are_sound(&tables) || !items_are_sound(&tables)) {
        return keel_block_refuse(error, "drawing", "a shape is out of range");
    }
    return drawing;
}

keel_drawing_part keel_drawing_part_at(const keel_drawing *drawing, int32_t part)
{
    if (!drawing || !keel_within(part, 0, drawing->part_count - 1)) {
        return (keel_drawing_part){0};
    }
    keel_drawing_tables tables = keel_drawing_open(drawing);
    const keel_stored_part *stored = &tables.parts[part];
    return (keel_drawing_part){tables.names + stored->name, stored->bounds, stored->pivot};
}

int32_t keel_drawing_find(const keel_drawing *drawing, const char *name)
{
    for (int32_t i = 0; drawing && name && i < drawing->part_count; i++) {
        if (strcmp(keel_drawing_part_at(drawing, i).name, name) == 0) {
            return i;
        }
    }
    return -1;
}
