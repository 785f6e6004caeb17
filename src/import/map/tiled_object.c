#include "import/map/tiled.h"

#include "import/source.h"
#include "keel/format.h"

#include <math.h>
#include <string.h>

static const keel_map_object plain_object = {.visible = true, .opacity = 1};

/* Reads one number of "0,0 16,-8.5", and steps past it and the separator. */
static bool next_coordinate(const char **text, float *coordinate)
{
    char word[KEEL_FIELD_TEXT_SIZE];
    size_t length = strcspn(*text, ", \t\r\n");
    double number;
    if (keel_format(word, sizeof word, "%.*s", (int)length, *text) != length || !keel_parse_number(word, &number) ||
        fabs(number) > KEEL_MAP_MAX_POSITION) {
        return false;
    }
    *coordinate = (float)(number + 0.0);
    *text += length;
    *text += strspn(*text, ", \t\r\n");
    return true;
}

static keel_map_span read_points(keel_map_builder *builder, const json_t *shape)
{
    keel_buffer *points = &builder->tables.points;
    int32_t first = KEEL_TABLE_COUNT(*points, keel_vec2);
    for (size_t i = 0; i < json_array_size(shape); i++) {
        keel_vec2 point = keel_field_vec2(builder, json_array_get(shape, i), "x", "y", (keel_vec2){0});
        keel_builder_add(builder, points, &point, sizeof point);
    }
    const char *text = keel_field_text(shape, "points");
    for (text += strspn(text, " \t\r\n"); *text && keel_builder_ok(builder);) {
        const char *start = text;
        keel_vec2 point = {0};
        if (!next_coordinate(&text, &point.x) || !next_coordinate(&text, &point.y)) {
            keel_builder_fail(builder, shape, KEEL_MALFORMED, "a point is \"%.*s\"; use two numbers, such as 16,-8.5",
                              keel_min_int((int32_t)strcspn(start, " "), 40), start);
        }
        keel_builder_add(builder, points, &point, sizeof point);
    }
    return (keel_map_span){first, KEEL_TABLE_COUNT(*points, keel_vec2) - first};
}

static void read_shape(keel_map_builder *builder, const json_t *node, keel_map_object *object)
{
    static const char *const keys[] = {
        [KEEL_OBJECT_POINT] = "point",       [KEEL_OBJECT_ELLIPSE] = "ellipse", [KEEL_OBJECT_POLYGON] = "polygon",
        [KEEL_OBJECT_POLYLINE] = "polyline", [KEEL_OBJECT_TEXT] = "text",       [KEEL_OBJECT_CAPSULE] = "capsule"};
    for (int32_t shape = 0; shape < KEEL_COUNT_OF(keys); shape++) {
        const json_t *details = keys[shape] ? keel_field(node, keys[shape]) : NULL;
        if (details && !json_is_false(details)) {
            object->shape = (uint32_t)shape;
            object->points = read_points(builder, details);
            object->text = keel_field_stored_text(builder, details, "text");
        }
    }
}

/* The object as saved: what `node` gives, over `object`. Its rotation is still in degrees. */
static keel_map_object read_over(keel_tiled *tiled, const json_t *node, keel_map_object object, bool may_show_tile)
{
    keel_map_builder *builder = tiled->builder;
    object.id = keel_field_int(builder, node, "id", 0, 0, INT32_MAX);
    object.source = keel_builder_source(builder, node);
    if (keel_field(node, "name")) {
        object.name = keel_field_stored_text(builder, node, "name");
    }
    keel_map_text class_name = keel_tiled_read_class(builder, node);
    object.class_name = class_name ? class_name : object.class_name;
    object.position = keel_field_vec2(builder, node, "x", "y", (keel_vec2){0});
    object.size = keel_field_vec2(builder, node, "width", "height", object.size);
    object.angle = keel_field_float(builder, node, "rotation", object.angle);
    object.visible = keel_field_flag(builder, node, "visible", object.visible);
    object.opacity = keel_field(node, "opacity") ? keel_field_opacity(builder, node, "opacity") : object.opacity;
    read_shape(builder, node, &object);
    if (may_show_tile && keel_field(node, "gid")) {
        /* Some versions wrote a flipped tile's id as a signed number. */
        int64_t id = keel_value_whole(builder, node, "gid", keel_field(node, "gid"), INT32_MIN, UINT32_MAX);
        object.cell = keel_tiled_cell(tiled, node, (uint32_t)id);
    }
    object.properties = keel_builder_inherit(builder, keel_tiled_read_properties(builder, node), object.properties);
    return object;
}

static int32_t read_template(keel_tiled *tiled, const json_t *root)
{
    const json_t *node = keel_field(root, "object");
    if (!json_is_object(node) || keel_field(node, "template")) {
        keel_builder_fail(tiled->builder, node ? node : root, KEEL_MALFORMED, "%s; save the template again",
                          node ? "a template cannot include another" : "this is used as a template, but has no object");
        return -1;
    }
    /* A template numbers its tiles in its own way. */
    keel_buffer map_ranges = tiled->ranges;
    tiled->ranges = (keel_buffer){0};
    if (keel_field(root, "tileset")) {
        keel_tiled_add_tileset(tiled, keel_field(root, "tileset"));
    }
    keel_map_object object = read_over(tiled, node, plain_object, true);
    keel_buffer_free(&tiled->ranges);
    tiled->ranges = map_ranges;
    return keel_builder_add(tiled->builder, &tiled->templates, &object, sizeof object);
}

/* What an object starts from. */
static keel_map_object find_template(keel_tiled *tiled, const json_t *node, int32_t layer)
{
    if (!*keel_field_text(node, "template")) {
        return plain_object;
    }
    if (layer < 0) { /* the template could name this very tileset, which is still being read */
        keel_import_warn(tiled->builder->importer, tiled->builder->path, keel_json_line(node),
                         "the template of a collision shape is not applied; detach it in Tiled");
        return plain_object;
    }
    int32_t index = keel_tiled_include(tiled, node, "template", tiled->template_indices, read_template);
    return index >= 0 ? KEEL_TABLE_ENTRIES(tiled->templates, keel_map_object)[index] : plain_object;
}

/* Fills in what a tile object leaves to its tile, and moves its position to the top left corner. */
static void take_from_tile(keel_tiled *tiled, keel_map_object *object)
{
    keel_map_builder *builder = tiled->builder;
    keel_map_tile tile =
        KEEL_TABLE_ENTRIES(builder->tables.tiles, keel_map_tile)[(object->cell & KEEL_MAP_TILE_MASK) - 1];
    object->shape = KEEL_OBJECT_TILE;
    object->class_name = object->class_name ? object->class_name : tile.class_name;
    object->properties = keel_builder_inherit(builder, object->properties, tile.properties);
    object->size.x = object->size.x != 0 ? object->size.x : (float)tile.region.width;
    object->size.y = object->size.y != 0 ? object->size.y : (float)tile.region.height;
    if (builder->map.orientation != KEEL_MAP_ISOMETRIC) { /* there, positions run along the slanted axes */
        keel_vec2 anchor = KEEL_TABLE_ENTRIES(tiled->sets, keel_tiled_set)[tile.tileset].anchor;
        keel_vec2 arm = {anchor.x * object->size.x, anchor.y * object->size.y};
        object->position = keel_vec2_sub(object->position, keel_vec2_rotate(arm, keel_vec2_from_angle(object->angle)));
    }
}

keel_map_span keel_tiled_read_objects(keel_tiled *tiled, const json_t *node, int32_t layer, keel_vec2 offset)
{
    keel_map_builder *builder = tiled->builder;
    keel_buffer *table = layer >= 0 ? &builder->tables.objects : &builder->tables.shapes;
    const json_t *objects = keel_field_nodes(builder, node, "objects");
    keel_map_span span = {KEEL_TABLE_COUNT(*table, keel_map_object), 0};
    for (; (size_t)span.count < json_array_size(objects) && keel_builder_ok(builder); span.count++) {
        const json_t *entry = json_array_get(objects, (size_t)span.count);
        keel_map_object object = read_over(tiled, entry, find_template(tiled, entry, layer), layer >= 0);
        object.layer = layer;
        object.angle = fmodf(object.angle, 360) * (KEEL_PI / 180);
        object.position = keel_vec2_add(object.position, offset);
        if (object.cell && keel_builder_ok(builder)) {
            take_from_tile(tiled, &object);
        }
        object.properties = keel_tiled_add_defaults(builder, object.properties, object.class_name);
        keel_builder_add(builder, table, &object, sizeof object);
    }
    return span;
}
