#include "import/map/tiled.h"

#include "keel/format.h"

#include <string.h>

enum { NAME_SIZE = 1024, MOST_CLASSES = 1024 };

/* The name of the property being read, to which members and items add their own. */
typedef struct naming {
    keel_map_builder *builder;
    int32_t classes_read; /* bounds the work, should classes hold each other */
    char name[NAME_SIZE];
} naming;

static void read_members(naming *path, const json_t *node, const json_t *members, const json_t *types);

/* A type that a later Tiled may add keeps its value, as whatever that is of itself. */
static keel_map_type find_type(const char *name, const json_t *value)
{
    static const char *const names[] = {
        [KEEL_MAP_STRING] = "string", [KEEL_MAP_INT] = "int",   [KEEL_MAP_FLOAT] = "float",   [KEEL_MAP_BOOL] = "bool",
        [KEEL_MAP_COLOR] = "color",   [KEEL_MAP_FILE] = "file", [KEEL_MAP_OBJECT] = "object",
    };
    for (int32_t type = 0; type < KEEL_COUNT_OF(names); type++) {
        if (strcmp(name, names[type]) == 0) {
            return (keel_map_type)type;
        }
    }
    return keel_map_type_of(value);
}

/* The parsers' limit on nesting bounds this recursion. */
static void read_value(naming *path, const json_t *node, const char *name, const char *type, const json_t *value)
{
    size_t length = strlen(path->name);
    if (length + strlen(name) + 2 > NAME_SIZE) {
        keel_builder_fail(path->builder, node, KEEL_LIMIT, "a property's name is past the limit of %d bytes",
                          NAME_SIZE - 2);
    }
    if (!keel_builder_ok(path->builder)) {
        return;
    }
    keel_format(path->name + length, NAME_SIZE - length, "%s%s", length ? "." : "", name);
    if (strcmp(type, "list") == 0 || json_is_array(value)) {
        const json_t *items = json_is_array(value) ? value : keel_field(node, "items");
        keel_builder_add_list(path->builder, node, path->name, json_array_size(items));
        for (size_t i = 0; i < json_array_size(items); i++) {
            char index[KEEL_FIELD_TEXT_SIZE];
            keel_format(index, sizeof index, "%zu", i);
            const json_t *item = json_array_get(items, i);
            bool is_typed = json_is_object(item);
            read_value(path, item, index, keel_field_text(item, "type"), is_typed ? keel_field(item, "value") : item);
        }
    } else if (json_is_object(value)) {
        read_members(path, node, value, NULL);
    } else if (strcmp(type, "class") == 0) {
        read_members(path, node, keel_field(node, "properties"), NULL);
    } else {
        keel_builder_add_property(path->builder, node, path->name, find_type(type, value), value);
    }
    path->name[length] = 0;
}

/* Members come as a list of nodes, or by name: in JSON for a class, and everywhere before Tiled 1.2. */
static void read_members(naming *path, const json_t *node, const json_t *members, const json_t *types)
{
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        read_value(path, member, keel_field_text(member, "name"), keel_field_text(member, "type"),
                   keel_field(member, "value"));
    }
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)members, name, value)
    {
        if (strcmp(name, KEEL_JSON_LINE) != 0) {
            read_value(path, keel_json_line(members) ? members : node, name, keel_field_text(types, name), value);
        }
    }
}

static keel_map_span read_defaults(naming *path, const char *class_name);

/* The members' own values, then the defaults of those that are of a class. */
static keel_map_span read_filled(naming *path, const json_t *node, const json_t *members, const json_t *types)
{
    keel_map_builder *builder = path->builder;
    int32_t first = keel_builder_begin_properties(builder);
    read_members(path, node, members, types);
    keel_map_span span = keel_builder_end_properties(builder, first);
    size_t length = strlen(path->name);
    for (size_t i = 0; builder->classes && i < json_array_size(members) && keel_builder_ok(builder); i++) {
        const json_t *member = json_array_get(members, i);
        if (keel_field_is(member, "type", "class")) {
            const char *key = keel_field(member, "propertyType") ? "propertyType" : "propertytype";
            keel_format(path->name + length, NAME_SIZE - length, "%s%s", length ? "." : "",
                        keel_field_text(member, "name"));
            span = keel_builder_inherit(builder, span, read_defaults(path, keel_field_text(member, key)));
            path->name[length] = 0;
        }
    }
    return span;
}

static keel_map_span read_defaults(naming *path, const char *class_name)
{
    keel_map_builder *builder = path->builder;
    const json_t *members = json_object_get(builder->classes, class_name);
    if (json_array_size(members) == 0) {
        return (keel_map_span){0};
    }
    const char *outer = builder->path;
    builder->path = builder->project_path;
    if (++path->classes_read > MOST_CLASSES) {
        keel_builder_fail(builder, json_array_get(members, 0), KEEL_LIMIT,
                          "the class \"%.60s\" holds itself, or is past the limit of %d classes within one", class_name,
                          MOST_CLASSES);
    }
    keel_map_span span = read_filled(path, NULL, members, NULL);
    builder->path = outer;
    return span;
}

static void begin_naming(naming *path, keel_map_builder *builder)
{
    path->builder = builder;
    path->classes_read = 0;
    path->name[0] = 0;
}

keel_map_span keel_tiled_read_properties(keel_map_builder *builder, const json_t *node)
{
    naming path;
    begin_naming(&path, builder);
    return read_filled(&path, node, keel_field(node, "properties"), keel_field(node, "propertytypes"));
}

keel_map_span keel_tiled_add_defaults(keel_map_builder *builder, keel_map_span own, keel_map_text class_name)
{
    if (!class_name || !builder->classes || !keel_builder_ok(builder)) {
        return own;
    }
    naming path;
    begin_naming(&path, builder);
    return keel_builder_inherit(builder, own,
                                read_defaults(&path, (const char *)builder->tables.strings.bytes + class_name));
}

keel_map_text keel_tiled_read_class(keel_map_builder *builder, const json_t *node)
{
    return keel_field_stored_text(builder, node, *keel_field_text(node, "class") ? "class" : "type");
}
