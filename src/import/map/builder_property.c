#include "import/map/builder.h"

#include "import/map/field.h"
#include "keel/format.h"

#include <float.h>

static void add(keel_map_builder *builder, const json_t *node, const keel_map_property *property)
{
    if (keel_builder_begin_properties(builder) >= KEEL_MAP_PROPERTY_LIMIT) {
        keel_builder_fail(builder, node, KEEL_LIMIT,
                          "the map is past the limit of %d properties, inherited ones included",
                          KEEL_MAP_PROPERTY_LIMIT);
        return;
    }
    keel_builder_add(builder, &builder->tables.properties, property, sizeof *property);
}

static void add_named(keel_map_builder *builder, const json_t *node, const char *name, const char *text,
                      keel_map_property property)
{
    property.name = keel_builder_text(builder, name);
    property.text = keel_builder_text(builder, text);
    property.source = keel_builder_source(builder, node);
    add(builder, node, &property);
}

keel_map_type keel_map_type_of(const json_t *value)
{
    if (json_is_number(value)) {
        return json_is_integer(value) ? KEEL_MAP_INT : KEEL_MAP_FLOAT;
    }
    return json_is_boolean(value) ? KEEL_MAP_BOOL : KEEL_MAP_STRING;
}

void keel_builder_add_property(keel_map_builder *builder, const json_t *node, const char *name, keel_map_type type,
                               const json_t *value)
{
    char written[KEEL_FIELD_TEXT_SIZE];
    const char *text = keel_value_text(value, written);
    keel_map_property property = {.type = type};
    if (type == KEEL_MAP_INT || type == KEEL_MAP_OBJECT) {
        property.integer = *text ? keel_value_int(builder, node, name, value, INT32_MIN, INT32_MAX) : 0;
        property.number = (float)property.integer;
        keel_format(written, sizeof written, "%d", (int)property.integer);
        text = written;
    } else if (type == KEEL_MAP_FLOAT) {
        property.number = *text ? (float)keel_value_number(builder, node, name, value, -FLT_MAX, FLT_MAX) : 0;
        keel_format(written, sizeof written, "%g", (double)property.number);
        text = written;
    } else if (type == KEEL_MAP_BOOL) {
        property.integer = *text && keel_value_flag(builder, node, name, value);
        text = property.integer ? "true" : "false";
    } else if (type == KEEL_MAP_COLOR) {
        property.integer = (int32_t)keel_value_color(builder, node, name, value, 0);
    }
    add_named(builder, node, name, text, property);
}

void keel_builder_add_list(keel_map_builder *builder, const json_t *node, const char *name, size_t count)
{
    char text[KEEL_FIELD_TEXT_SIZE];
    keel_format(text, sizeof text, "%zu", count);
    add_named(builder, node, name, text, (keel_map_property){.type = KEEL_MAP_LIST, .integer = (int32_t)count});
}

void keel_builder_add_point(keel_map_builder *builder, const json_t *node, const char *name, keel_vec2 point)
{
    char text[2 * KEEL_FIELD_TEXT_SIZE];
    keel_format(text, sizeof text, "%g,%g", (double)point.x, (double)point.y);
    add_named(builder, node, name, text, (keel_map_property){.type = KEEL_MAP_POINT, .point = point});
}

int32_t keel_builder_begin_properties(const keel_map_builder *builder)
{
    return KEEL_TABLE_COUNT(builder->tables.properties, keel_map_property);
}

keel_map_span keel_builder_end_properties(const keel_map_builder *builder, int32_t first)
{
    int32_t count = keel_builder_begin_properties(builder) - first;
    return (keel_map_span){count ? first : 0, count};
}

static void mark_names(keel_map_tables *tables, keel_map_span span, uint8_t mark)
{
    for (int32_t i = 0; i < span.count; i++) {
        tables->marks.bytes[KEEL_TABLE_ENTRIES(tables->properties, keel_map_property)[span.first + i].name] = mark;
    }
}

static void copy_unmarked(keel_map_builder *builder, keel_map_span span)
{
    for (int32_t i = 0; i < span.count; i++) {
        keel_map_property property = KEEL_TABLE_ENTRIES(builder->tables.properties, keel_map_property)[span.first + i];
        if (!builder->tables.marks.bytes[property.name]) {
            add(builder, NULL, &property);
        }
    }
}

keel_map_span keel_builder_inherit(keel_map_builder *builder, keel_map_span own, keel_map_span inherited)
{
    keel_map_tables *tables = &builder->tables;
    if (own.count == 0 || inherited.count == 0 || !keel_builder_ok(builder)) {
        return own.count ? own : inherited;
    }
    if (!keel_buffer_grow(&tables->marks, tables->strings.size - tables->marks.size)) {
        keel_builder_check_memory(builder, true);
        return own;
    }
    int32_t first = keel_builder_begin_properties(builder);
    if (own.first + own.count == first) {
        first = own.first; /* they end the table, so it can simply go on */
    } else {
        copy_unmarked(builder, own);
    }
    mark_names(tables, own, 1);
    copy_unmarked(builder, inherited);
    mark_names(tables, own, 0);
    return keel_builder_end_properties(builder, first);
}
