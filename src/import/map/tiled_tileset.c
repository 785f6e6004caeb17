#include "import/map/tiled.h"

#include "import/source.h"

#include <stdlib.h>

/* What a file says of one tile. */
typedef struct description {
    int32_t id, order;
    const json_t *node;
} description;

int32_t keel_tiled_read_image(keel_map_builder *builder, const json_t *node, keel_cell *size)
{
    const json_t *element = keel_field(node, "image");
    bool is_xml = json_is_object(element);
    const json_t *owner = is_xml ? element : node;
    const char *reference = keel_field_text(owner, is_xml ? "source" : "image");
    size->x = keel_field_int(builder, owner, is_xml ? "width" : "imagewidth", 0, -1, KEEL_MAP_MAX_CELL);
    size->y = keel_field_int(builder, owner, is_xml ? "height" : "imageheight", 0, -1, KEEL_MAP_MAX_CELL);
    *size = (keel_cell){keel_max_int(size->x, 0), keel_max_int(size->y, 0)}; /* Tiled writes -1 for a lost image */
    keel_color key = keel_field_color(builder, owner, is_xml ? "trans" : "transparentcolor", 0);
    return *reference || keel_field(element, "data") ? keel_builder_image(builder, owner, reference, key, size) : -1;
}

static int compare_descriptions(const void *first, const void *second)
{
    const description *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : a->order - b->order;
}

static void describe(keel_map_builder *builder, keel_buffer *list, const json_t *node, const json_t *id)
{
    description tile = {keel_value_int(builder, node, "id", id, 0, (int32_t)KEEL_MAP_TILE_MASK),
                        KEEL_TABLE_COUNT(*list, description), node};
    keel_builder_add(builder, list, &tile, sizeof tile);
}

/* Before Tiled 1.2, JSON kept tiles by id, and their properties apart from them. This gathers each tile's parts. */
static void describe_by_id(keel_map_builder *builder, keel_buffer *list, const json_t *node, json_t *gathered)
{
    static const char *const parts[][2] = {
        {"tiles", NULL}, {"tileproperties", "properties"}, {"tilepropertytypes", "propertytypes"}};
    for (int32_t part = 0; part < KEEL_COUNT_OF(parts); part++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_object_get(node, parts[part][0]), key, value)
        {
            if (json_is_object(value) && !json_object_get(gathered, key)) {
                json_t *id = json_string(key);
                json_object_set_new(gathered, key, json_pack("{si}", KEEL_JSON_LINE, (int)keel_json_line(value)));
                keel_builder_check_memory(builder, !id);
                describe(builder, list, json_object_get(gathered, key), id);
                json_decref(id);
            }
            json_t *tile = json_object_get(gathered, key);
            int failed =
                parts[part][1] ? json_object_set(tile, parts[part][1], value) : json_object_update(tile, value);
            keel_builder_check_memory(builder, failed && json_is_object(value));
        }
    }
}

static void add_tile(keel_map_builder *builder, keel_map_tileset *set, int32_t id, int32_t image, keel_region region)
{
    keel_map_tile tile = {KEEL_TABLE_COUNT(builder->tables.tilesets, keel_map_tileset), id, image, region};
    keel_builder_add(builder, &builder->tables.tiles, &tile, sizeof tile);
    set->tiles.count++;
}

/* As in Tiled, the image decides how many tiles there are, whatever the file says. Gives whether it was found. */
static bool cut_sheet(keel_map_builder *builder, const json_t *node, keel_map_tileset *set, int32_t highest_id)
{
    keel_field_require(builder, node, "tilewidth");
    keel_field_require(builder, node, "tileheight");
    keel_cell size;
    int32_t image = keel_tiled_read_image(builder, node, &size);
    int32_t margin = keel_field_int(builder, node, "margin", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    int32_t spacing = keel_field_int(builder, node, "spacing", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    keel_cell step = {set->tile_width + spacing, set->tile_height + spacing};
    set->columns = keel_max_int(size.x - margin + spacing, 0) / step.x;
    int64_t count = (int64_t)set->columns * (keel_max_int(size.y - margin + spacing, 0) / step.y);
    if (image < 0 && count == 0) {
        count = keel_max_int(keel_field_int(builder, node, "tilecount", 0, 0, INT32_MAX), highest_id + 1);
    }
    keel_builder_allow_tiles(builder, node, count);
    for (int32_t id = 0; id < count && keel_builder_ok(builder); id++) {
        keel_region region = {0, 0, set->tile_width, set->tile_height};
        if (image >= 0) {
            region.x = margin + id % set->columns * step.x;
            region.y = margin + id / set->columns * step.y;
        }
        add_tile(builder, set, id, image, region);
    }
    return image >= 0;
}

static void collect_tile(keel_map_builder *builder, description tile, keel_map_tileset *set)
{
    keel_cell size;
    int32_t image = keel_tiled_read_image(builder, tile.node, &size);
    keel_region region;
    region.x = keel_field_int(builder, tile.node, "x", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    region.y = keel_field_int(builder, tile.node, "y", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    region.width = keel_field_int(builder, tile.node, "width", size.x, 0, KEEL_MAP_MAX_TILE_SIZE);
    region.height = keel_field_int(builder, tile.node, "height", size.y, 0, KEEL_MAP_MAX_TILE_SIZE);
    if (image >= 0) {
        region = keel_region_intersect(region, (keel_region){0, 0, size.x, size.y});
    }
    if (region.width == 0 || region.height == 0) {
        region = (keel_region){0};
    }
    if (region.width > KEEL_MAP_MAX_TILE_SIZE || region.height > KEEL_MAP_MAX_TILE_SIZE) {
        keel_builder_fail(builder, tile.node, KEEL_LIMIT, "a tile is past the limit of %d pixels each way",
                          KEEL_MAP_MAX_TILE_SIZE);
    }
    set->tile_width = keel_max_int(set->tile_width, region.width);
    set->tile_height = keel_max_int(set->tile_height, region.height);
    add_tile(builder, set, tile.id, image, region);
}

static int32_t find_tile(const keel_map_builder *builder, const keel_map_tileset *set, int32_t id)
{
    return keel_map_search_tiles(KEEL_TABLE_ENTRIES(builder->tables.tiles, keel_map_tile), set->tiles, id);
}

static keel_map_span read_frames(keel_map_builder *builder, const json_t *node, const keel_map_tileset *set)
{
    const json_t *frames = keel_field_nodes(builder, node, "animation");
    keel_map_span span = {KEEL_TABLE_COUNT(builder->tables.frames, keel_map_frame), 0};
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *entry = json_array_get(frames, i);
        keel_map_frame frame;
        frame.tile = find_tile(builder, set, keel_field_int(builder, entry, "tileid", 0, 0, INT32_MAX));
        frame.milliseconds = keel_field_int(builder, entry, "duration", 0, 0, INT32_MAX);
        if (frame.tile >= 0) {
            keel_builder_add(builder, &builder->tables.frames, &frame, sizeof frame);
            span.count++;
        }
    }
    return span;
}

static void annotate_tile(keel_tiled *tiled, description described, const keel_map_tileset *set)
{
    keel_map_builder *builder = tiled->builder;
    int32_t index = keel_builder_ok(builder) ? find_tile(builder, set, described.id) : -1;
    if (index >= 0) {
        keel_map_tile *tile = KEEL_TABLE_ENTRIES(builder->tables.tiles, keel_map_tile) + index;
        tile->class_name = keel_tiled_read_class(builder, described.node);
        tile->properties =
            keel_tiled_add_defaults(builder, keel_tiled_read_properties(builder, described.node), tile->class_name);
        tile->frames = read_frames(builder, described.node, set);
        tile->shapes = keel_tiled_read_objects(tiled, keel_field(described.node, "objectgroup"), -1, (keel_vec2){0});
    }
}

static void read_tiles(keel_tiled *tiled, const json_t *node, keel_map_tileset *set, keel_tiled_set *extra)
{
    keel_map_builder *builder = tiled->builder;
    keel_buffer list = {0};
    json_t *gathered = json_object();
    const json_t *nodes = keel_field(node, "tiles");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        describe(builder, &list, json_array_get(nodes, i), keel_field(json_array_get(nodes, i), "id"));
    }
    describe_by_id(builder, &list, node, gathered);
    description *tiles = KEEL_TABLE_ENTRIES(list, description);
    int32_t count = KEEL_TABLE_COUNT(list, description);
    if (count > 0) {
        qsort(tiles, (size_t)count, sizeof *tiles, compare_descriptions);
    }
    if (keel_field(node, "image")) {
        extra->lacks_image = !cut_sheet(builder, node, set, count ? tiles[count - 1].id : -1);
    } else {
        for (int32_t i = 0; i < count && keel_builder_allow_tiles(builder, node, 1); i++) {
            if (i == count - 1 || tiles[i].id != tiles[i + 1].id) {
                collect_tile(builder, tiles[i], set);
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        annotate_tile(tiled, tiles[i], set);
    }
    keel_buffer_free(&list);
    json_decref(gathered);
}

static keel_vec2 read_anchor(keel_map_builder *builder, const json_t *node)
{
    static const char *const alignments[] = {"unspecified", "topleft",    "top",    "topright",    "left", "center",
                                             "right",       "bottomleft", "bottom", "bottomright", NULL};
    uint32_t choice = keel_field_choice(builder, node, "objectalignment", alignments);
    uint32_t column = choice ? (choice - 1) % 3 : 0, row = choice ? (choice - 1) / 3 : 2;
    return (keel_vec2){(float)column / 2, (float)row / 2};
}

static int32_t read_tileset(keel_tiled *tiled, const json_t *node)
{
    keel_map_builder *builder = tiled->builder;
    keel_map_tileset set = {.tiles.first = KEEL_TABLE_COUNT(builder->tables.tiles, keel_map_tile)};
    keel_tiled_set extra = {.anchor = read_anchor(builder, node)};
    int32_t least = keel_field(node, "image") ? 1 : 0; /* an empty collection states a size of 0 */
    set.name = keel_field_stored_text(builder, node, "name");
    set.class_name = keel_field_stored_text(builder, node, "class");
    set.tile_width = keel_max_int(1, keel_field_int(builder, node, "tilewidth", 1, least, KEEL_MAP_MAX_TILE_SIZE));
    set.tile_height = keel_max_int(1, keel_field_int(builder, node, "tileheight", 1, least, KEEL_MAP_MAX_TILE_SIZE));
    const json_t *offset = keel_field(node, "tileoffset");
    set.offset.x = keel_field_int(builder, offset, "x", 0, -KEEL_MAP_MAX_TILE_SIZE, KEEL_MAP_MAX_TILE_SIZE);
    set.offset.y = keel_field_int(builder, offset, "y", 0, -KEEL_MAP_MAX_TILE_SIZE, KEEL_MAP_MAX_TILE_SIZE);
    if (keel_field_is(node, "tilerendersize", "grid")) {
        set.fit = keel_field_is(node, "fillmode", "preserve-aspect-fit") ? KEEL_MAP_KEEP_ASPECT : KEEL_MAP_STRETCH;
    }
    set.properties = keel_tiled_read_properties(builder, node);
    set.properties = keel_tiled_add_defaults(builder, set.properties, keel_field_stored_text(builder, node, "class"));
    read_tiles(tiled, node, &set, &extra);
    keel_builder_add(builder, &tiled->sets, &extra, sizeof extra);
    return keel_builder_add(builder, &builder->tables.tilesets, &set, sizeof set);
}

static int32_t read_tileset_file(keel_tiled *tiled, const json_t *root)
{
    bool is_tileset = keel_field(root, "type") ? keel_field_is(root, "type", "tileset")
                                               : keel_field(root, "tilewidth") && !keel_field(root, "layers");
    if (!is_tileset || keel_field(root, "source")) {
        keel_builder_fail(tiled->builder, root, KEEL_MALFORMED, "%s; point the map at the tileset itself",
                          is_tileset ? "a tileset file cannot include another"
                                     : "this is used as a tileset, but is none");
        return -1;
    }
    return read_tileset(tiled, root);
}

void keel_tiled_add_tileset(keel_tiled *tiled, const json_t *node)
{
    keel_field_require(tiled->builder, node, "firstgid");
    keel_tiled_range range;
    range.first = (uint32_t)keel_field_int(tiled->builder, node, "firstgid", 1, 1, (int32_t)KEEL_MAP_TILE_MASK);
    range.tileset = keel_field(node, "source")
                        ? keel_tiled_include(tiled, node, "source", tiled->set_indices, read_tileset_file)
                        : read_tileset(tiled, node);
    keel_builder_add(tiled->builder, &tiled->ranges, &range, sizeof range);
}

/* Tiled keeps such a cell too, and marks it, since the tile may come back with a larger image. */
static keel_map_cell unknown_tile(keel_tiled *tiled, const json_t *node, int32_t tileset, int32_t id)
{
    keel_map_builder *builder = tiled->builder;
    keel_tiled_set *extra = KEEL_TABLE_ENTRIES(tiled->sets, keel_tiled_set) + tileset;
    if (!extra->unknown) {
        const keel_map_tileset *set = KEEL_TABLE_ENTRIES(builder->tables.tilesets, keel_map_tileset) + tileset;
        keel_map_tile tile = {tileset, -1, -1, {0, 0, set->tile_width, set->tile_height}};
        if (!extra->lacks_image) {
            keel_import_warn(builder->importer, builder->path, keel_json_line(node),
                             "the tileset \"%.60s\" has no tile %d, so nothing is drawn there",
                             (const char *)builder->tables.strings.bytes + set->name, (int)id);
        }
        extra->unknown = (keel_map_cell)(keel_builder_add(builder, &builder->tables.tiles, &tile, sizeof tile) + 1);
    }
    return extra->unknown;
}

keel_map_cell keel_tiled_cell(keel_tiled *tiled, const json_t *node, uint32_t id)
{
    keel_map_builder *builder = tiled->builder;
    uint32_t flips = id & (KEEL_MAP_FLIP_X | KEEL_MAP_FLIP_Y | KEEL_MAP_FLIP_DIAGONAL);
    id &= KEEL_MAP_TILE_MASK;
    if (id == 0 || !keel_builder_ok(builder)) {
        return 0;
    }
    const keel_tiled_range *range = KEEL_TABLE_ENTRIES(tiled->ranges, keel_tiled_range);
    int32_t count = KEEL_TABLE_COUNT(tiled->ranges, keel_tiled_range);
    if (count == 0 || id < range->first) {
        keel_builder_fail(builder, node, KEEL_MALFORMED, "no tileset has the tile %u; add its tileset", (unsigned)id);
        return 0;
    }
    for (; count > 1; count -= count / 2) {
        range += range[count / 2].first <= id ? count / 2 : 0;
    }
    int32_t local = (int32_t)(id - range->first);
    int32_t index =
        find_tile(builder, KEEL_TABLE_ENTRIES(builder->tables.tilesets, keel_map_tileset) + range->tileset, local);
    return flips | (index >= 0 ? (keel_map_cell)index + 1 : unknown_tile(tiled, node, range->tileset, local));
}
