#include "import/map/ldtk.h"

#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>

/* A project with one world keeps its levels at the top, so the project itself counts as world 0. */
static const json_t *world_at(const json_t *project, size_t index)
{
    return index == 0 ? project : json_array_get(keel_field(project, "worlds"), index - 1);
}

static float number_at(const json_t *node, const char *key)
{
    double number = json_number_value(keel_field(node, key));
    return number > -KEEL_MAP_MAX_POSITION && number < KEEL_MAP_MAX_POSITION ? (float)number : 0;
}

/* In a linear layout LDtk saves no position, and each level follows the last. */
static keel_vec2 place_level(const keel_ldtk_walk *walk, const json_t *world, const json_t *level)
{
    bool is_row = keel_field_is(world, "worldLayout", "LinearHorizontal");
    if (!is_row && !keel_field_is(world, "worldLayout", "LinearVertical")) {
        return (keel_vec2){number_at(level, "worldX"), number_at(level, "worldY")};
    }
    if (walk->next_level == 0) {
        return (keel_vec2){0};
    }
    return keel_vec2_add(walk->position, is_row ? (keel_vec2){number_at(walk->level, "pxWid"), 0}
                                                : (keel_vec2){0, number_at(walk->level, "pxHei")});
}

bool keel_ldtk_next_level(keel_ldtk_walk *walk)
{
    for (const json_t *world; (world = world_at(walk->project, walk->world)); walk->world++, walk->next_level = 0) {
        const json_t *level = json_array_get(keel_field(world, "levels"), walk->next_level);
        if (level) {
            bool names_world = walk->world > 0 && json_array_size(keel_field(walk->project, "worlds")) > 1;
            keel_format(walk->name, sizeof walk->name, "%s%s%s",
                        names_world ? keel_field_text(world, "identifier") : "", names_world ? "/" : "",
                        keel_field_text(level, "identifier"));
            walk->position = place_level(walk, world, level);
            walk->level = level;
            walk->next_level++;
            return true;
        }
    }
    return false;
}

const json_t *keel_ldtk_definition(const keel_ldtk *ldtk, const char *list, const json_t *uid)
{
    const json_t *definitions = keel_field(keel_field(ldtk->project, "defs"), list);
    for (size_t i = 0; i < json_array_size(definitions); i++) {
        if (json_equal(keel_field(json_array_get(definitions, i), "uid"), uid)) {
            return json_array_get(definitions, i);
        }
    }
    return NULL;
}

static float item_at(keel_map_builder *builder, const json_t *node, const char *key, size_t index)
{
    return (float)keel_value_number(builder, node, key, json_array_get(keel_field(node, key), index),
                                    -KEEL_MAP_MAX_CELL, KEEL_MAP_MAX_CELL);
}

keel_vec2 keel_ldtk_pair(keel_map_builder *builder, const json_t *node, const char *key, keel_vec2 fallback)
{
    if (keel_field(node, key)) {
        fallback.x = item_at(builder, node, key, 0);
        fallback.y = item_at(builder, node, key, 1);
    }
    return fallback;
}

static keel_map_span read_value_names(keel_map_builder *builder, const json_t *definition)
{
    int32_t first = keel_builder_begin_properties(builder);
    const json_t *values = keel_field(definition, "intGridValues");
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *entry = json_array_get(values, i);
        json_t *position = json_integer((json_int_t)i + 1); /* before LDtk 0.8, that was the value */
        keel_builder_check_memory(builder, !position);
        if (*keel_field_text(entry, "identifier")) {
            keel_builder_add_property(builder, entry, keel_field_text(entry, "identifier"), KEEL_MAP_INT,
                                      keel_field(entry, "value") ? keel_field(entry, "value") : position);
        }
        json_decref(position);
    }
    return keel_builder_end_properties(builder, first);
}

static void read_definition(keel_ldtk *ldtk, const json_t *definition, keel_map_layer *layer)
{
    keel_map_builder *builder = ldtk->builder;
    const char *level_path = builder->path;
    builder->path = ldtk->project_path;
    keel_vec2 factor = keel_field_vec2(builder, definition, "parallaxFactorX", "parallaxFactorY", (keel_vec2){0});
    layer->parallax = (keel_vec2){1 - factor.x, 1 - factor.y};
    layer->properties = read_value_names(builder, definition);
    builder->path = level_path;
}

static void read_layer(keel_ldtk *ldtk, const json_t *node)
{
    keel_map_builder *builder = ldtk->builder;
    const json_t *definition = keel_ldtk_definition(ldtk, "layers", keel_field(node, "layerDefUid"));
    keel_map_layer layer = keel_builder_plain_layer(builder);
    layer.name = keel_field_stored_text(builder, node, "__identifier");
    layer.class_name = keel_field_stored_text(builder, node, "__type");
    layer.source = keel_builder_source(builder, node);
    layer.visible = keel_field_flag(builder, node, "visible", true);
    layer.opacity = keel_field_opacity(builder, node, "__opacity");
    layer.offset = keel_field_vec2(builder, node, "pxOffsetX", "pxOffsetY", (keel_vec2){0});
    layer.offset = keel_field_vec2(builder, node, "__pxTotalOffsetX", "__pxTotalOffsetY", layer.offset);
    layer.cell_width = keel_field_int(builder, node, "__gridSize", layer.cell_width, 1, KEEL_MAP_MAX_TILE_SIZE);
    layer.cell_height = layer.cell_width;
    layer.bounds.width = keel_field_int(builder, node, "__cWid", builder->map.bounds.width, 0, KEEL_MAP_MAX_CELL);
    layer.bounds.height = keel_field_int(builder, node, "__cHei", builder->map.bounds.height, 0, KEEL_MAP_MAX_CELL);
    read_definition(ldtk, definition, &layer);
    layer.kind = keel_field_is(node, "__type", "Entities") ? KEEL_LAYER_OBJECTS : KEEL_LAYER_TILES;
    layer.objects = keel_ldtk_read_entities(ldtk, node, &layer);
    keel_map_layer values = layer;
    keel_ldtk_read_tiles(ldtk, node, definition, &layer);
    keel_ldtk_read_values(builder, node, &values);
    layer.value_runs = values.value_runs;
    keel_builder_add(builder, &builder->tables.layers, &layer, sizeof layer);
}

static void read_background(keel_map_builder *builder, const json_t *level)
{
    if (!*keel_field_text(level, "bgRelPath")) {
        return;
    }
    keel_cell size = {0};
    keel_map_layer layer = keel_builder_plain_layer(builder);
    layer.kind = KEEL_LAYER_IMAGE;
    layer.name = keel_builder_text(builder, "__background");
    layer.source = keel_builder_source(builder, level);
    layer.image = keel_builder_image(builder, level, keel_field_text(level, "bgRelPath"), 0, &size);
    layer.image_region = (keel_region){0, 0, size.x, size.y};
    layer.repeat_x = layer.repeat_y = keel_field_is(level, "bgPos", "Repeat");
    const json_t *placing = keel_field(level, "__bgPos");
    layer.offset = keel_ldtk_pair(builder, placing, "topLeftPx", (keel_vec2){0});
    layer.image_scale = keel_ldtk_pair(builder, placing, "scale", layer.image_scale);
    if (keel_field(placing, "cropRect") && !layer.repeat_x) {
        int32_t crop[4];
        for (size_t i = 0; i < 4; i++) {
            crop[i] = keel_round_to_int(item_at(builder, placing, "cropRect", i));
        }
        layer.image_region =
            keel_region_intersect(layer.image_region, (keel_region){crop[0], crop[1], crop[2], crop[3]});
    }
    keel_builder_add(builder, &builder->tables.layers, &layer, sizeof layer);
}

/* This much the project has, even when the level is in a file of its own. */
static void read_header(keel_map_builder *builder, const keel_ldtk_walk *walk)
{
    keel_map *map = &builder->map;
    int32_t grid = keel_field_int(builder, walk->project, "defaultGridSize", 16, 1, KEEL_MAP_MAX_TILE_SIZE);
    keel_field_require(builder, walk->level, "pxWid");
    keel_field_require(builder, walk->level, "pxHei");
    map->name = keel_field_stored_text(builder, walk->level, "identifier");
    map->tile_width = map->tile_height = grid;
    map->bounds.width = (keel_field_int(builder, walk->level, "pxWid", 0, 0, KEEL_MAP_MAX_CELL) + grid - 1) / grid;
    map->bounds.height = (keel_field_int(builder, walk->level, "pxHei", 0, 0, KEEL_MAP_MAX_CELL) + grid - 1) / grid;
    map->background = keel_field_color(builder, walk->project, "bgColor", 0);
    map->background = keel_field_color(builder, walk->level, "__bgColor", map->background);
    map->world_position = walk->position;
    read_background(builder, walk->level);
}

static void read_contents(keel_ldtk *ldtk, const json_t *level)
{
    keel_map_builder *builder = ldtk->builder;
    keel_map_layer grid = keel_builder_plain_layer(builder);
    builder->map.source = keel_builder_source(builder, level);
    builder->map.properties = keel_ldtk_read_fields(builder, level, &grid);
    keel_field_require(builder, level, "layerInstances");
    const json_t *layers = keel_field_nodes(builder, level, "layerInstances");
    for (size_t i = json_array_size(layers); i > 0 && keel_builder_ok(builder); i--) { /* LDtk lists the top first */
        read_layer(ldtk, json_array_get(layers, i - 1));
    }
}

/* Or a small project could have one large file read without end. */
static bool claim_file(keel_map_builder *builder, const json_t *level, const char *path)
{
    char identity[KEEL_IDENTITY_SIZE];
    keel_path_identity(path, identity);
    builder->level_files = builder->level_files ? builder->level_files : json_object();
    if (json_object_get(builder->level_files, identity)) {
        keel_builder_fail(builder, level, KEEL_LIMIT,
                          "\"%.100s\" is another level's file too, and the limit is one; save the project again",
                          keel_path_name(path));
    }
    keel_builder_note(builder, builder->level_files, identity, 1);
    return keel_builder_ok(builder);
}

void keel_ldtk_read_level(keel_map_builder *builder, const keel_ldtk_walk *walk)
{
    keel_ldtk ldtk = {builder, walk->project, builder->path, .sheet_indices = json_object()};
    read_header(builder, walk);
    const char *reference = keel_field_text(walk->level, "externalRelPath");
    if (keel_field(walk->level, "layerInstances") || !*reference) {
        read_contents(&ldtk, walk->level);
    } else {
        char *path = keel_builder_resolve(builder, walk->level, reference);
        json_t *level = path && claim_file(builder, walk->level, path)
                            ? keel_json_load_with_lines(builder->importer, path, &builder->error)
                            : NULL;
        if (level) {
            builder->path = path;
            read_contents(&ldtk, level);
            builder->path = ldtk.project_path;
        }
        json_decref(level);
        free(path);
    }
    keel_buffer_free(&ldtk.sheets);
    json_decref(ldtk.sheet_indices);
}
