#include "cli/map_report.h"

#include "keel/format.h"
#include "world/map_format.h"

const char *keel_map_orientation_name(const keel_map *map)
{
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    return names[map->orientation];
}

/* A file's name need not be UTF-8, and JSON must be. */
static json_t *level_name(const char *text)
{
    json_t *valid = json_string(text);
    if (valid) {
        return valid;
    }
    char plain[256];
    for (size_t i = keel_format(plain, sizeof plain, "%s", text); i-- > 0;) {
        plain[i] = (char)((uint8_t)plain[i] < 0x80 ? plain[i] : '?');
    }
    return json_string(plain);
}

static json_t *text(const keel_map *map, keel_map_text stored)
{
    return json_string(keel_map_string(map, stored));
}

/* With the digits that the float deserves: 0.1, not 0.10000000149. */
static json_t *number(float value)
{
    char digits[32];
    double shortest = 0;
    keel_format(digits, sizeof digits, "%g", (double)value);
    keel_parse_number(digits, &shortest);
    int32_t whole = keel_round_to_int(value);
    return shortest == whole ? json_integer(whole) : json_real(shortest);
}

static json_t *pair(keel_vec2 v)
{
    return json_pack("[oo]", number(v.x), number(v.y));
}

static json_t *property_value(const keel_map *map, const keel_map_property *property)
{
    switch (property->type) {
    case KEEL_MAP_INT:
    case KEEL_MAP_OBJECT:
    case KEEL_MAP_LIST:
        return json_integer(property->integer);
    case KEEL_MAP_FLOAT:
        return number(property->number);
    case KEEL_MAP_BOOL:
        return json_boolean(property->integer);
    case KEEL_MAP_POINT:
        return pair(property->point);
    default:
        return text(map, property->text);
    }
}

/* Takes over both. NULL once memory has run out, so that no report leaves something out in silence. */
static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0) {
        return array;
    }
    json_decref(array);
    return NULL;
}

static json_t *report_properties(const keel_map *map, keel_map_span span)
{
    json_t *report = json_object();
    for (int32_t i = 0; i < span.count; i++) {
        const keel_map_property *property = keel_map_property_at(map, span, i);
        if (json_object_set_new(report, keel_map_string(map, property->name), property_value(map, property)) != 0) {
            json_decref(report);
            return NULL;
        }
    }
    return report;
}

static json_t *report_object(const keel_map *map, const keel_map_object *object)
{
    static const char *const shapes[] = {"rectangle", "point", "ellipse", "polygon",
                                         "polyline",  "tile",  "text",    "capsule"};
    return json_pack("{si so so ss so so so sb si so}", "id", (int)object->id, "name", text(map, object->name), "class",
                     text(map, object->class_name), "shape", shapes[object->shape], "position", pair(object->position),
                     "size", pair(object->size), "angle", number(object->angle), "visible", (int)object->visible,
                     "line", (int)object->source.line, "properties", report_properties(map, object->properties));
}

static json_int_t count_tiles(const keel_map *map, const keel_map_layer *layer)
{
    json_int_t count = layer->stacked.count;
    const keel_map_run *runs = (const keel_map_run *)keel_map_entries(map, map->runs) + layer->cell_runs.first;
    const keel_map_cell *cells = keel_map_entries(map, map->cells);
    for (const keel_map_run *run = runs; run < runs + layer->cell_runs.count; run++) {
        for (int32_t i = 0; i < run->count; i++) {
            count += cells[run->first + i] != 0;
        }
    }
    return count;
}

static json_t *report_layer(const keel_map *map, const keel_map_layer *layer)
{
    static const char *const kinds[] = {"tiles", "objects", "image"};
    json_t *objects = json_array();
    for (int32_t i = 0; objects && i < layer->objects.count; i++) {
        objects = append(objects, report_object(map, keel_map_object_at(map, layer->objects.first + i)));
    }
    const char *kind = layer->value_runs.count ? "intgrid" : kinds[layer->kind];
    return json_pack("{so so so ss sb so so so sI si so so}", "name", text(map, layer->name), "group",
                     text(map, layer->group), "class", text(map, layer->class_name), "kind", kind, "visible",
                     (int)layer->visible, "opacity", number(layer->opacity), "offset", pair(layer->offset), "parallax",
                     pair(layer->parallax), "tiles", count_tiles(map, layer), "objects", (int)layer->objects.count,
                     "properties", report_properties(map, layer->properties), "object_list", objects);
}

static json_t *report_tileset(const keel_map *map, const keel_map_tileset *set)
{
    return json_pack("{so si si si si so}", "name", text(map, set->name), "tile_width", (int)set->tile_width,
                     "tile_height", (int)set->tile_height, "tile_count", (int)set->tiles.count, "columns",
                     (int)set->columns, "properties", report_properties(map, set->properties));
}

static json_int_t sum(const json_t *parts, const char *key)
{
    json_int_t total = 0;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        total += json_integer_value(json_object_get(json_array_get(parts, i), key));
    }
    return total;
}

static json_t *report_level(const char *name, const keel_map *map)
{
    json_t *layers = json_array(), *tilesets = json_array();
    for (int32_t i = 0; layers && i < map->layers.count; i++) {
        layers = append(layers, report_layer(map, keel_map_layer_at(map, i)));
    }
    for (int32_t i = 0; tilesets && i < map->tilesets.count; i++) {
        tilesets = append(tilesets, report_tileset(map, keel_map_tileset_at(map, i)));
    }
    return json_pack("{so sb si si si si sI sI so so so}", "name", level_name(name), "infinite", (int)map->infinite,
                     "x", (int)map->bounds.x, "y", (int)map->bounds.y, "width", (int)map->bounds.width, "height",
                     (int)map->bounds.height, "tiles", sum(layers, "tiles"), "objects", sum(layers, "objects"),
                     "properties", report_properties(map, map->properties), "tilesets", tilesets, "layers", layers);
}

json_t *keel_map_report(const keel_pack *levels)
{
    json_t *reports = json_array();
    for (int32_t i = 0; reports && i < levels->count; i++) {
        keel_asset level = keel_pack_asset_at(levels, i);
        reports = append(reports, report_level(level.name, level.bytes));
    }
    const keel_map *first = keel_pack_asset_at(levels, 0).bytes;
    return json_pack("{ss si si sI sI so}", "orientation", keel_map_orientation_name(first), "tile_width",
                     (int)first->tile_width, "tile_height", (int)first->tile_height, "tiles", sum(reports, "tiles"),
                     "objects", sum(reports, "objects"), "levels", reports);
}
