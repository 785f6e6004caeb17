#include "import/map/tiled.h"

#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

/* Parsing that many properties only to refuse them would take seconds, and 600 MB. */
static bool has_too_many_properties(const char *text, const char *mark)
{
    int32_t count = 0;
    while (count <= KEEL_MAP_PROPERTY_LIMIT && (text = strchr(text, *mark))) {
        count += strncmp(text++, mark, strlen(mark)) == 0;
    }
    return count > KEEL_MAP_PROPERTY_LIMIT;
}

json_t *keel_tiled_load(const keel_importer *importer, const char *path, keel_error *error)
{
    size_t size;
    char *text = keel_import_read_text(importer, path, &size, error);
    if (!text) {
        return NULL;
    }
    char first = text[strspn(text, " \t\r\n")];
    json_t *root = NULL;
    if (size > KEEL_MAP_PROPERTY_LIMIT && has_too_many_properties(text, first == '<' ? "<property " : "\"value\":")) {
        keel_fail(error, KEEL_LIMIT, "the file is past the limit of %d properties; split it", KEEL_MAP_PROPERTY_LIMIT);
        keel_error_locate(error, path, 0);
    } else if (first == '<' || first == '{') {
        root = (first == '<' ? keel_tiled_parse_xml : keel_json_parse_with_lines)(text, size, path, error);
    } else {
        keel_fail(error, KEEL_MALFORMED, "%s; save it from Tiled or LDtk",
                  size ? "this is neither XML nor a JSON object" : "the file is empty");
        keel_error_locate(error, path, 1);
    }
    free(text);
    return root;
}

static int32_t read_file(keel_tiled *tiled, const char *path, int32_t (*read)(keel_tiled *, const json_t *))
{
    keel_map_builder *builder = tiled->builder;
    json_t *root = keel_tiled_load(builder->importer, path, &builder->error);
    if (!root) {
        return -1;
    }
    const char *outer = builder->path;
    builder->path = path;
    int32_t index = read(tiled, root);
    builder->path = outer;
    json_decref(root);
    return index;
}

int32_t keel_tiled_include(keel_tiled *tiled, const json_t *node, const char *key, json_t *known,
                           int32_t (*read)(keel_tiled *tiled, const json_t *root))
{
    char *path = keel_builder_resolve(tiled->builder, node, keel_field_text(node, key));
    if (!path) {
        return -1;
    }
    char identity[KEEL_IDENTITY_SIZE];
    keel_path_identity(path, identity);
    const json_t *found = json_object_get(known, identity);
    int32_t index = found ? (int32_t)json_integer_value(found) : read_file(tiled, path, read);
    if (!found) {
        keel_builder_note(tiled->builder, known, identity, index);
    }
    free(path);
    return index;
}

static keel_color multiply_colors(keel_color a, keel_color b)
{
    keel_color product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

/* What every kind of layer has, on top of what `group` passes on. */
static keel_map_layer read_common(keel_map_builder *builder, const json_t *node, const keel_map_layer *group)
{
    keel_map_layer layer = *group;
    layer.name = keel_field_stored_text(builder, node, "name");
    layer.class_name = keel_field_stored_text(builder, node, "class");
    layer.source = keel_builder_source(builder, node);
    layer.visible &= keel_field_flag(builder, node, "visible", true);
    layer.opacity *= keel_field_opacity(builder, node, "opacity");
    layer.tint = multiply_colors(layer.tint, keel_field_color(builder, node, "tintcolor", KEEL_WHITE));
    layer.offset = keel_vec2_add(layer.offset, keel_field_vec2(builder, node, "offsetx", "offsety", (keel_vec2){0}));
    layer.parallax.x *= keel_field_float(builder, node, "parallaxx", 1);
    layer.parallax.y *= keel_field_float(builder, node, "parallaxy", 1);
    layer.properties = keel_builder_inherit(builder, keel_tiled_read_properties(builder, node), group->properties);
    layer.properties = keel_tiled_add_defaults(builder, layer.properties, layer.class_name);
    return layer;
}

static void read_image_layer(keel_map_builder *builder, const json_t *node, keel_map_layer *layer)
{
    keel_cell size;
    layer->kind = KEEL_LAYER_IMAGE;
    layer->image = keel_tiled_read_image(builder, node, &size);
    layer->image_region = (keel_region){0, 0, size.x, size.y};
    layer->repeat_x = keel_field_flag(builder, node, "repeatx", false);
    layer->repeat_y = keel_field_flag(builder, node, "repeaty", false);
    if (!keel_field(node, "offsetx") && !keel_field(node, "offsety")) { /* as before Tiled 0.15 */
        layer->offset = keel_vec2_add(layer->offset, keel_field_vec2(builder, node, "x", "y", (keel_vec2){0}));
    }
}

static keel_map_text join_group_names(keel_map_builder *builder, keel_map_text outer, const char *name)
{
    char joined[1024];
    const char *start = outer ? (const char *)builder->tables.strings.bytes + outer : "";
    keel_format(joined, sizeof joined, "%s%s%s", start, outer ? "/" : "", name);
    return keel_builder_text(builder, joined);
}

/* The parsers' limit on nesting bounds this recursion. */
static void read_layers(keel_tiled *tiled, const json_t *parent, const keel_map_layer *group)
{
    keel_map_builder *builder = tiled->builder;
    const json_t *nodes = keel_field_nodes(builder, parent, "layers");
    for (size_t i = 0; i < json_array_size(nodes) && keel_builder_ok(builder); i++) {
        const json_t *node = json_array_get(nodes, i);
        keel_field_require(builder, node, "type");
        keel_map_layer layer = read_common(builder, node, group);
        if (keel_field_is(node, "type", "group")) {
            layer.group = join_group_names(builder, group->group, keel_field_text(node, "name"));
            read_layers(tiled, node, &layer);
            continue;
        }
        if (keel_field_is(node, "type", "tilelayer")) {
            keel_tiled_read_cells(tiled, node, &layer);
        } else if (keel_field_is(node, "type", "objectgroup")) {
            int32_t index = KEEL_TABLE_COUNT(builder->tables.layers, keel_map_layer);
            layer.kind = KEEL_LAYER_OBJECTS;
            layer.sorted_by_y = !keel_field_is(node, "draworder", "index");
            layer.objects = keel_tiled_read_objects(tiled, node, index, layer.offset);
        } else if (keel_field_is(node, "type", "imagelayer")) {
            read_image_layer(builder, node, &layer);
        } else if (keel_builder_ok(builder)) {
            keel_import_warn(builder->importer, builder->path, keel_json_line(node),
                             "Keel knows no layer of the type \"%.60s\", and leaves it out",
                             keel_field_text(node, "type"));
            continue;
        }
        keel_builder_add(builder, &builder->tables.layers, &layer, sizeof layer);
    }
}

static void read_header(keel_map_builder *builder, const json_t *root)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique", NULL};
    keel_map *map = &builder->map;
    keel_field_require(builder, root, "tilewidth");
    keel_field_require(builder, root, "tileheight");
    map->source = keel_builder_source(builder, root);
    map->class_name = keel_field_stored_text(builder, root, "class");
    map->orientation = keel_field_choice(builder, root, "orientation", orientations);
    map->tile_width = keel_field_int(builder, root, "tilewidth", 1, 1, KEEL_MAP_MAX_TILE_SIZE);
    map->tile_height = keel_field_int(builder, root, "tileheight", 1, 1, KEEL_MAP_MAX_TILE_SIZE);
    map->infinite = keel_field_flag(builder, root, "infinite", false);
    if (!map->infinite) {
        keel_field_require(builder, root, "width");
        keel_field_require(builder, root, "height");
        map->bounds.width = keel_field_int(builder, root, "width", 0, 0, KEEL_MAP_MAX_CELL);
        map->bounds.height = keel_field_int(builder, root, "height", 0, 0, KEEL_MAP_MAX_CELL);
    }
    map->draws_leftwards = strstr(keel_field_text(root, "renderorder"), "left") != NULL;
    map->draws_upwards = strstr(keel_field_text(root, "renderorder"), "up") != NULL;
    map->hex_side = keel_field_int(builder, root, "hexsidelength", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    map->staggers_x = keel_field_is(root, "staggeraxis", "x");
    map->staggers_even = keel_field_is(root, "staggerindex", "even");
    map->background = keel_field_color(builder, root, "backgroundcolor", 0);
    map->parallax_origin = keel_field_vec2(builder, root, "parallaxoriginx", "parallaxoriginy", (keel_vec2){0});
    map->properties = keel_tiled_add_defaults(builder, keel_tiled_read_properties(builder, root), map->class_name);
}

static int compare_ranges(const void *first, const void *second)
{
    const keel_tiled_range *a = first, *b = second;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first) : a->tileset - b->tileset;
}

void keel_tiled_read_map(keel_map_builder *builder, const json_t *root)
{
    keel_tiled tiled = {.builder = builder, .set_indices = json_object(), .template_indices = json_object()};
    keel_tiled_open_project(builder);
    read_header(builder, root);
    const json_t *tilesets = keel_field_nodes(builder, root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets) && keel_builder_ok(builder); i++) {
        keel_tiled_add_tileset(&tiled, json_array_get(tilesets, i));
    }
    if (tiled.ranges.size > 0) {
        qsort(tiled.ranges.bytes, tiled.ranges.size / sizeof(keel_tiled_range), sizeof(keel_tiled_range),
              compare_ranges);
    }
    keel_map_layer top = keel_builder_plain_layer(builder);
    read_layers(&tiled, root, &top);
    keel_tiled_close_project(builder);
    keel_buffer_free(&tiled.sets);
    keel_buffer_free(&tiled.ranges);
    keel_buffer_free(&tiled.templates);
    json_decref(tiled.set_indices);
    json_decref(tiled.template_indices);
}
