#include "import/map/ldtk.h"

#include "keel/format.h"

#include <string.h>

/* `type` is like "Color" or "Array<Color>". */
static bool is_type(const char *type, const char *name)
{
    type += strncmp(type, "Array<", 6) == 0 ? 6 : 0;
    return strcspn(type, ">") == strlen(name) && strncmp(type, name, strlen(name)) == 0;
}

static void read_members(keel_map_builder *builder, const json_t *field, const char *name, const json_t *members)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)members, key, value)
    {
        if (strcmp(key, KEEL_JSON_LINE) != 0) {
            char member[KEEL_LDTK_NAME_SIZE];
            keel_format(member, sizeof member, "%s.%s", name, key);
            keel_builder_add_property(builder, field, member, keel_map_type_of(value), value);
        }
    }
}

static void read_value(keel_map_builder *builder, const json_t *field, const char *name, const json_t *value,
                       const keel_map_layer *layer)
{
    const char *type = keel_field_text(field, "__type");
    if (!value || json_is_null(value)) {
        return; /* an unset field is an absent one, so that the game's default holds */
    }
    if (is_type(type, "Point")) {
        keel_vec2 cell =
            keel_vec2_add(keel_field_vec2(builder, value, "cx", "cy", (keel_vec2){0}), (keel_vec2){0.5f, 0.5f});
        keel_builder_add_point(builder, field, name,
                               keel_vec2_add_scaled(layer->offset, cell, (float)layer->cell_width));
    } else if (is_type(type, "EntityRef")) {
        keel_builder_add_property(builder, field, name, KEEL_MAP_STRING, keel_field(value, "entityIid"));
    } else if (json_is_object(value)) {
        read_members(builder, field, name, value);
    } else {
        keel_map_type stored = is_type(type, "Float")      ? KEEL_MAP_FLOAT
                               : is_type(type, "Color")    ? KEEL_MAP_COLOR
                               : is_type(type, "FilePath") ? KEEL_MAP_FILE
                                                           : keel_map_type_of(value);
        keel_builder_add_property(builder, field, name, stored, value);
    }
}

static void read_field(keel_map_builder *builder, const json_t *field, const char *name, const json_t *value,
                       const keel_map_layer *layer)
{
    if (!json_is_array(value)) {
        read_value(builder, field, name, value, layer);
        return;
    }
    keel_builder_add_list(builder, field, name, json_array_size(value));
    for (size_t i = 0; i < json_array_size(value) && keel_builder_ok(builder); i++) {
        char item[KEEL_LDTK_NAME_SIZE];
        keel_format(item, sizeof item, "%s.%zu", name, i);
        read_value(builder, field, item, json_array_get(value, i), layer);
    }
}

keel_map_span keel_ldtk_read_fields(keel_map_builder *builder, const json_t *node, const keel_map_layer *layer)
{
    int32_t first = keel_builder_begin_properties(builder);
    const json_t *fields = keel_field_nodes(builder, node, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        read_field(builder, field, keel_field_text(field, "__identifier"), keel_field(field, "__value"), layer);
    }
    if (json_array_size(keel_field(node, "__tags")) > 0) {
        read_field(builder, node, "__tags", keel_field(node, "__tags"), layer);
    }
    return keel_builder_end_properties(builder, first);
}

/* An entity shows a rectangle of a tileset, and a cell can stand for that only if it is exactly one tile. */
static keel_map_cell read_icon(keel_ldtk *ldtk, const json_t *icon)
{
    const json_t *uid = keel_field(icon, "tilesetUid");
    const json_t *definition = keel_ldtk_definition(ldtk, "tilesets", uid);
    const json_t *grid = keel_field(definition, "tileGridSize");
    if (!*keel_field_text(definition, "relPath") || !json_equal(keel_field(icon, "w"), grid) ||
        !json_equal(keel_field(icon, "h"), grid)) {
        return 0;
    }
    keel_ldtk_sheet sheet = keel_ldtk_use_tileset(ldtk, icon, uid);
    return keel_ldtk_cell(sheet, keel_field_vec2(ldtk->builder, icon, "x", "y", (keel_vec2){0}));
}

static keel_map_object read_entity(keel_ldtk *ldtk, const json_t *node, const keel_map_layer *layer)
{
    keel_map_builder *builder = ldtk->builder;
    keel_map_object object = {.id = KEEL_TABLE_COUNT(builder->tables.objects, keel_map_object) + 1,
                              .visible = true,
                              .opacity = 1,
                              .layer = KEEL_TABLE_COUNT(builder->tables.layers, keel_map_layer)};
    object.name = keel_field_stored_text(builder, node, "iid");
    object.class_name = keel_field_stored_text(builder, node, "__identifier");
    object.source = keel_builder_source(builder, node);
    /* Before LDtk 0.8, size and pivot were only in the definition. */
    const json_t *definition = keel_ldtk_definition(ldtk, "entities", keel_field(node, "defUid"));
    object.size = keel_field_vec2(builder, definition, "width", "height", (keel_vec2){0});
    object.size = keel_field_vec2(builder, node, "width", "height", object.size);
    keel_vec2 pivot = keel_field_vec2(builder, definition, "pivotX", "pivotY", (keel_vec2){0});
    pivot = keel_ldtk_pair(builder, node, "__pivot", pivot);
    keel_field_require(builder, node, "px");
    keel_vec2 anchor = keel_vec2_add(keel_ldtk_pair(builder, node, "px", (keel_vec2){0}), layer->offset);
    object.position = keel_vec2_sub(anchor, (keel_vec2){pivot.x * object.size.x, pivot.y * object.size.y});
    object.cell = read_icon(ldtk, keel_field(node, "__tile"));
    object.properties = keel_ldtk_read_fields(builder, node, layer);
    return object;
}

keel_map_span keel_ldtk_read_entities(keel_ldtk *ldtk, const json_t *node, const keel_map_layer *layer)
{
    keel_map_builder *builder = ldtk->builder;
    const json_t *entities = keel_field_nodes(builder, node, "entityInstances");
    keel_map_span span = {KEEL_TABLE_COUNT(builder->tables.objects, keel_map_object), 0};
    for (; (size_t)span.count < json_array_size(entities) && keel_builder_ok(builder); span.count++) {
        keel_map_object object = read_entity(ldtk, json_array_get(entities, (size_t)span.count), layer);
        keel_builder_add(builder, &builder->tables.objects, &object, sizeof object);
    }
    return span;
}
